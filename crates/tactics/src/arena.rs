//! A game between programs, with no deadlines and no letters.

use chancery_game::{Game, Orders, Viewer};
use chancery_judge::{Judge, Order, PhaseKind};

use crate::Briefing;

/// A game that goes on as fast as its players answer.
pub struct Match {
    game: Game,
    /// The game as its latest moves left it.
    after_moves: Option<Game>,
    last_year: u32,
    judge: Judge,
}

impl Match {
    /// It stops when `last_year` is over, if nobody has won.
    pub fn new(game: Game, last_year: u32) -> Self {
        Self {
            game,
            after_moves: None,
            last_year,
            judge: Judge::new(),
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether somebody has won, or time is up.
    pub fn is_over(&self) -> bool {
        let view = self.game.full_view();
        view.winner().is_some() || view.phase().year() > self.last_year
    }

    /// Asks each seat that has something to order, and judges the phase. Orders for other seats' powers are dropped.
    pub fn play<E>(
        &mut self,
        mut ask: impl FnMut(Briefing) -> Result<Vec<Order>, E>,
    ) -> Result<(), E> {
        let (whole, mut orders) = (self.game.full_view(), Orders::new());
        for seat in whole.seats() {
            let Some(power) = seat
                .powers()
                .next()
                .filter(|_| seat.powers().any(|it| whole.awaits(it)))
            else {
                continue;
            };
            let viewer = Viewer::Seat(power);
            let briefing = Briefing {
                last_moves: self
                    .after_moves
                    .as_ref()
                    .and_then(|game| game.view_for(viewer).last_turn()),
                ..Briefing::new(self.game.view_for(viewer), power)
            };
            orders.extend(
                ask(briefing)?
                    .into_iter()
                    .filter(|order| seat.runs(order.power)),
            );
        }
        let has_moves = whole.phase().kind() == PhaseKind::Movement;
        self.game.play(&mut self.judge, &orders);
        if has_moves {
            self.after_moves = Some(self.game.clone());
        }
        Ok(())
    }
}
