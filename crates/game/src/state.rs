//! Where a game stands, and how it passes from one phase to the next.

use std::sync::Arc;

use chancery_judge::{CenterCapture, Judge, PhaseKind, Position, Power, Rules, Situation, Space};

use crate::mechanics::{Mine, SpecialVerdict};
use crate::victory::{self, Win};
use crate::{Chart, Orders, Phase, Seat, Turn, Variant, Viewer};

/// The whole truth about a game, or as much of it as one viewer knows.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub variant: Arc<Variant>,
    pub rules: Rules,
    pub phase: Phase,
    pub position: Position,
    pub seats: Arc<[Seat]>,
    pub win: Option<Win>,
    pub concluded: bool,
    pub last_turn: Option<Turn>,
    /// The starting units that their owners may still change.
    pub undecided: Vec<Space>,
    /// Every mine that was laid, the oldest first.
    pub mines: Vec<Mine>,
    /// Units and owners are missing from `position`, because the viewer cannot see them.
    pub fogged: bool,
}

impl State {
    pub fn new(variant: Arc<Variant>, rules: Rules, phase: Phase, position: Position) -> Self {
        Self {
            seats: variant.seat_plan().before_dealing(),
            variant,
            rules,
            phase,
            position,
            win: None,
            concluded: false,
            last_turn: None,
            undecided: Vec::new(),
            mines: Vec::new(),
            fogged: false,
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        self.situation_in(&self.position)
    }

    /// The open phase, if the position were another.
    pub fn situation_in<'a>(&'a self, position: &'a Position) -> Situation<'a> {
        let (board, kind) = (self.variant.board(), self.phase.kind());
        Situation::new(board, &self.rules, kind, position)
            .varied(self.variant.variations(self.phase))
    }

    pub fn awaits(&self, power: Power) -> bool {
        self.situation().awaits(power) || self.awaits_special(power)
    }

    pub fn is_idle(&self) -> bool {
        !self.variant.board().powers().any(|it| self.awaits(it))
    }

    pub fn play(&mut self, judge: &mut Judge, orders: &Orders) {
        let specials = self.obey_specials(orders);
        let mut turn = Turn::judge(judge, self.phase, self.situation(), orders.standard());
        self.position.clone_from(turn.after());
        turn.specials = specials;
        turn.blasts = self.detonate();
        turn.judgement.position.clone_from(&self.position);
        turn.chart = self.captures().then(|| Chart::new(self, turn.before()));
        self.move_on(&turn.specials);
        turn.arrivals = self.reinforce();
        self.last_turn = Some(turn);
    }

    pub fn advance(&mut self, judge: &mut Judge, orders: &Orders) {
        let specials = self.obey_specials(orders);
        let mut next = Position::empty(self.variant.board());
        judge.resolve(self.situation(), orders.standard(), &mut next);
        self.position = next;
        self.detonate();
        self.last_turn = None;
        self.move_on(&specials);
        self.reinforce();
    }

    /// Whether centres change hands when the open season ends.
    fn captures(&self) -> bool {
        let always = self.rules.center_capture == CenterCapture::EverySeason;
        self.phase.kind() != PhaseKind::Adjustment
            && (always || self.variant.calendar().precedes_adjustment(self.phase))
    }

    fn move_on(&mut self, specials: &[SpecialVerdict]) {
        if self.win.is_none() {
            self.win = self.allied_win(specials);
        }
        self.undecided.clear();
        self.close_phase();
        while self.phase.kind() != PhaseKind::Movement && self.is_idle() {
            self.close_phase();
        }
    }

    fn close_phase(&mut self) {
        if self.phase.kind() == PhaseKind::Retreat && self.captures() {
            self.position.capture_centers(self.variant.board());
        }
        if self.win.is_none() {
            self.win = victory::win(self);
        }
        self.phase = self.variant.calendar().after(self.phase);
    }

    /// A copy with nothing in it that `viewer` may not know.
    pub fn known_to(&self, viewer: Viewer) -> Self {
        let own = match viewer {
            Viewer::Gamesmaster => return self.clone(),
            Viewer::Spectator => Vec::new(),
            Viewer::Power(power) => vec![power],
            Viewer::Seat(power) => match self.seats.iter().find(|it| it.runs(power)) {
                Some(seat) => seat.powers().collect(),
                None => vec![power],
            },
        };
        let revealed = self.win.as_ref().map_or(&[][..], |win| &win.powers);
        let hide = |seat: &Seat| match viewer {
            Viewer::Seat(power) if seat.runs(power) => seat.clone(),
            _ => seat.revealing(revealed),
        };
        let mut known = self.clone();
        known.seats = self.seats.iter().map(hide).collect();
        known.hide_mechanics(&own);
        known
    }
}
