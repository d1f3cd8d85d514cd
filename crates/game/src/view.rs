use chancery_judge::{Illegal, Order, Position, Power, Rules, Situation, Space};

use crate::{Chart, Game, Phase, Turn, Variant};

/// What may be seen of a game. Every report is made from a view, never from the game itself.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    game: &'a Game,
}

impl<'a> View<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game }
    }

    /// The variant in play.
    pub fn variant(self) -> &'a Variant {
        &self.game.variant
    }

    /// The rules in force.
    pub fn rules(self) -> Rules {
        self.game.rules
    }

    /// The phase that is open for orders.
    pub fn phase(self) -> Phase {
        self.game.phase
    }

    /// The position at the start of the open phase.
    pub fn position(self) -> &'a Position {
        &self.game.position
    }

    /// The open phase, as the judge would see it.
    pub fn situation(self) -> Situation<'a> {
        self.game.situation()
    }

    /// Whether nobody has anything to order in the open phase.
    pub fn is_idle(self) -> bool {
        let mut powers = self.variant().board().powers();
        !powers.any(|power| self.situation().awaits(power))
    }

    /// The order as the judge would understand it, or why it would not be obeyed.
    pub fn check(self, order: Order) -> Result<Order, Illegal> {
        self.situation().check(order)
    }

    /// Every legal order for the unit in `space`, or every legal build there.
    pub fn legal_orders(self, space: Space) -> Vec<Order> {
        self.situation().legal_orders(space)
    }

    /// The phase that [`Game::play`] judged last.
    pub fn last_turn(self) -> Option<&'a Turn> {
        self.game.last_turn.as_ref()
    }

    /// The centre chart, if centres change hands in the season of the last turn.
    pub fn chart(self) -> Option<Chart> {
        let turn = self.last_turn()?;
        let due = self.game.captures_in(turn.phase());
        due.then(|| Chart::new(self, turn))
    }

    /// The power that has won.
    pub fn winner(self) -> Option<Power> {
        self.game.victory.map(|(power, _)| power)
    }

    /// The phase at whose close the game was won.
    pub fn won_in(self) -> Option<Phase> {
        self.game.victory.map(|(_, phase)| phase)
    }
}
