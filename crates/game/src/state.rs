//! Where a game stands, and how it passes from one phase to the next.

use std::sync::Arc;

use chancery_judge::{Judge, PhaseKind, Position, Power, Rules, Situation, Space};

use crate::mechanics::fog::Sight;
use crate::mechanics::{Assets, LevelRules, Mine, Session, SideEffects, SpecialVerdict};
use crate::screening::Depth;
use crate::victory::{self, Win};
use crate::{Chart, Level, Orders, Phase, Seat, Turn, Variant, Viewer};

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
    /// Under fog, who holds each province that is no centre, in the order of the spaces.
    pub provinces: Vec<(Space, Power)>,
    /// What the viewer can see, if the other units and owners are missing from `position`.
    pub sight: Option<Sight>,
    /// For each level, its own rules if it has any.
    pub levels: Vec<Option<LevelRules>>,
    /// The other levels are left out.
    pub focus: Option<Level>,
    pub assets: Assets,
    pub stalemate: bool,
}

impl State {
    pub fn new(variant: Arc<Variant>, rules: Rules, phase: Phase, position: Position) -> Self {
        Self {
            seats: variant.seat_plan().before_dealing(),
            levels: variant.level_rules().to_vec(),
            focus: None,
            assets: Assets {
                purses: variant.economy().opening.clone(),
                ..Assets::default()
            },
            stalemate: false,
            provinces: variant.provinces().to_vec(),
            variant,
            rules,
            phase,
            position,
            win: None,
            concluded: false,
            last_turn: None,
            undecided: Vec::new(),
            mines: Vec::new(),
            sight: None,
        }
    }

    /// Becomes `source`. Unlike a derived `clone_from`, it keeps the memory that a standard game uses.
    pub fn copy_from(&mut self, source: &Self) {
        let Self {
            variant,
            rules,
            phase,
            position,
            seats,
            win,
            concluded,
            last_turn,
            undecided,
            mines,
            provinces,
            sight,
            levels,
            focus,
            assets,
            stalemate,
        } = self;
        share(variant, &source.variant);
        share(seats, &source.seats);
        (*rules, *phase, *focus) = (source.rules, source.phase, source.focus);
        (*concluded, *stalemate) = (source.concluded, source.stalemate);
        position.clone_from(&source.position);
        win.clone_from(&source.win);
        last_turn.clone_from(&source.last_turn);
        undecided.clone_from(&source.undecided);
        mines.clone_from(&source.mines);
        provinces.clone_from(&source.provinces);
        sight.clone_from(&source.sight);
        levels.clone_from(&source.levels);
        assets.clone_from(&source.assets);
    }

    pub fn situation(&self) -> Situation<'_> {
        self.situation_on(&self.position, self.focus)
    }

    /// The open phase under the rules of `level`, in any position.
    pub fn situation_on<'a>(
        &'a self,
        position: &'a Position,
        level: Option<Level>,
    ) -> Situation<'a> {
        let (board, kind) = (self.variant.board(), self.phase.kind());
        let mut situation = Situation::new(board, self.rules_on(level), kind, position)
            .varied(self.variant.variations(self.phase));
        situation.army_fleets = self.army_fleets_on(level);
        situation
    }

    /// The same, under the rules of the level that `space` is on.
    pub fn situation_at<'a>(
        &'a self,
        position: &'a Position,
        space: Option<Space>,
    ) -> Situation<'a> {
        self.situation_on(
            position,
            space.and_then(|space| self.variant.level_of(space)),
        )
    }

    pub fn awaits(&self, power: Power) -> bool {
        (self.situation().awaits(power) && !self.is_too_poor_to_build(power))
            || self.awaits_special(power)
    }

    pub fn is_idle(&self) -> bool {
        !self
            .variant
            .board()
            .powers()
            .any(|power| self.awaits(power))
    }

    pub fn play(&mut self, judge: &mut Judge, orders: &Orders, depth: Depth) -> Turn {
        let mut turn = Session::open(self, orders).hold(judge, depth);
        turn.chart = self.captures().then(|| Chart::new(self, turn.before()));
        self.move_on(&turn.specials, &mut turn.side_effects);
        turn.arrivals = self.reinforce();
        turn
    }

    pub fn advance(&mut self, judge: &mut Judge, orders: &Orders) {
        self.last_turn = None;
        if self.variant.has_levels() || self.variant.has_purse() {
            self.play(judge, orders, Depth::Results);
            return;
        }
        let specials = self.obey_specials(orders);
        let next = judge.step(self.situation(), orders.standard());
        std::mem::swap(&mut self.position, next);
        self.detonate();
        self.move_on(&specials, &mut SideEffects::default());
        self.reinforce();
    }

    /// The open phase to the end of its season, with no other orders and no luck.
    pub fn rehearse(&mut self, orders: &Orders) -> Turn {
        self.assets.hyperspace.clear();
        let mut turn = self.play(&mut Judge::new(), orders, Depth::Results);
        if self.phase == turn.phase().retreats() {
            self.close_phase(&mut turn.side_effects);
        }
        turn
    }

    pub fn precedes_adjustment(&self) -> bool {
        self.variant.calendar().precedes_adjustment(self.phase)
    }

    /// Whether any centres change hands when the open season ends.
    fn captures(&self) -> bool {
        let whole = (!self.variant.has_levels()).then_some(None);
        let mut levels = self.variant.levels().map(Some).chain(whole);
        levels.any(|level| self.captures_on(level))
    }

    fn captures_on(&self, level: Option<Level>) -> bool {
        self.variant
            .calendar()
            .captures(self.phase, self.rules_on(level))
    }

    /// The position, once centres have changed hands.
    pub fn captured(&self) -> Position {
        let captures = |space| self.captures_on(self.variant.level_of(space));
        let mut captured = self.position.within(captures);
        captured.capture_centers(self.variant.board());
        captured.absorb(&self.position.within(|space| !captures(space)));
        captured
    }

    fn move_on(&mut self, specials: &[SpecialVerdict], side_effects: &mut SideEffects) {
        if self.win.is_none() {
            self.win = self.allied_win(specials);
        }
        self.undecided.clear();
        self.close_phase(side_effects);
        while self.phase.kind() != PhaseKind::Movement && self.is_idle() {
            self.close_phase(side_effects);
        }
    }

    fn close_phase(&mut self, side_effects: &mut SideEffects) {
        if self.phase.kind() == PhaseKind::Retreat {
            self.close_season(side_effects);
        }
        self.prune_lots();
        if self.win.is_none() && !self.stalemate {
            self.win = victory::win(self);
        }
        self.phase = self.variant.calendar().after(self.phase);
    }

    fn close_season(&mut self, side_effects: &mut SideEffects) {
        self.occupy_provinces();
        if !self.variant.has_levels() {
            if self.captures() {
                self.position.capture_centers(self.variant.board());
            }
        } else {
            let captured = self.captured();
            let centers = self.variant.board().centers();
            let taken = centers.filter(|&it| captured.owner(it) != self.position.owner(it));
            self.capture_devices(side_effects, &Vec::from_iter(taken));
            self.position = captured;
        }
        if self.variant.has_purse() && self.precedes_adjustment() {
            self.pay_income(side_effects);
        }
    }

    /// A copy with nothing in it that `viewer` may not know.
    pub fn known_to(&self, viewer: Viewer) -> Self {
        let own = match viewer {
            Viewer::Gamesmaster => return self.clone(),
            Viewer::Spectator => Vec::new(),
            Viewer::Power(power) => vec![power],
            Viewer::Seat(power) => match self.seats.iter().find(|seat| seat.runs(power)) {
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

/// Leaves the count alone if it can, since the threads of a search would all contend for it.
fn share<T: ?Sized>(copy: &mut Arc<T>, source: &Arc<T>) {
    if !Arc::ptr_eq(copy, source) {
        copy.clone_from(source);
    }
}
