use std::sync::Arc;

use chancery_judge::{
    CenterCapture, Judge, Order, PhaseKind, Position, Power, Rules, Situation, Victory,
};

use crate::{Phase, Turn, Variant, View};

/// A game in play: where it stands, and what happened last.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) variant: Arc<Variant>,
    pub(crate) rules: Rules,
    pub(crate) phase: Phase,
    pub(crate) position: Position,
    pub(crate) victory: Option<(Power, Phase)>,
    pub(crate) last_turn: Option<Turn>,
}

impl Game {
    /// A game at its start.
    pub fn new(variant: Arc<Variant>, rules: Rules) -> Self {
        let (phase, position) = (variant.calendar().start(), variant.start().clone());
        Self::at(variant, rules, phase, position)
    }

    /// A game in mid-play. The position must be one on the variant's board.
    pub fn at(variant: Arc<Variant>, rules: Rules, phase: Phase, position: Position) -> Self {
        Self {
            variant,
            rules,
            phase,
            position,
            victory: None,
            last_turn: None,
        }
    }

    /// What anybody may see of the game. Reports and legal orders are made from this.
    pub fn view(&self) -> View<'_> {
        View::new(self)
    }

    /// Judges the open phase, and opens the next in which anybody has something to decide.
    /// The view then tells what came of each order.
    ///
    /// A win does not stop play: that is for whoever runs the game.
    pub fn play(&mut self, judge: &mut Judge, orders: &[Order]) {
        let turn = Turn::judge(judge, self.phase, self.situation(), orders);
        self.position.clone_from(turn.after());
        self.last_turn = Some(turn);
        self.move_on();
    }

    /// As [`Game::play`], but much faster, because it keeps no reasons.
    pub fn advance(&mut self, judge: &mut Judge, orders: &[Order]) {
        let mut next = Position::empty(self.variant.board());
        judge.resolve(self.situation(), orders, &mut next);
        self.position = next;
        self.last_turn = None;
        self.move_on();
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        let (board, kind) = (self.variant.board(), self.phase.kind());
        Situation::new(board, &self.rules, kind, &self.position)
    }

    /// Whether centres change hands when the season of `phase` ends.
    pub(crate) fn captures_in(&self, phase: Phase) -> bool {
        let always = self.rules.center_capture == CenterCapture::EverySeason;
        phase.kind() != PhaseKind::Adjustment
            && (always || self.variant.calendar().precedes_adjustment(phase))
    }

    fn move_on(&mut self) {
        self.close_phase();
        while self.phase.kind() != PhaseKind::Movement && self.view().is_idle() {
            self.close_phase();
        }
    }

    fn close_phase(&mut self) {
        if self.phase.kind() == PhaseKind::Retreat && self.captures_in(self.phase) {
            self.position.capture_centers(self.variant.board());
        }
        if self.victory.is_none() {
            self.victory = self.winner_now().map(|power| (power, self.phase));
        }
        self.phase = self.variant.calendar().after(self.phase);
    }

    /// Who wins as the open phase closes. A lead that is shared wins nothing.
    fn winner_now(&self) -> Option<Power> {
        let position = &self.position;
        let by_centers = self.rules.victory == Victory::Centers;
        let counted_now = match self.phase.kind() {
            PhaseKind::Movement => false,
            PhaseKind::Retreat => {
                by_centers && self.variant.calendar().precedes_adjustment(self.phase)
            }
            PhaseKind::Adjustment => !by_centers,
        };
        if !counted_now {
            return None;
        }
        let score = |power| match by_centers {
            true => position.centers_of(power).count(),
            false => position.units_of(power).count(),
        };
        let needed = match self.rules.victory {
            Victory::UnitMajority => position.units().count() / 2 + 1,
            _ => self.variant.victory_count(),
        };
        let powers = self.variant.board().powers();
        let best = powers.clone().map(score).max()?;
        let mut leaders = powers.filter(|&power| best >= needed && score(power) == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}
