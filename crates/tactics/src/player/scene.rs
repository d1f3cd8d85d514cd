//! What a computer makes of its briefing before it decides anything.

use chancery_game::View;
use chancery_judge::{Board, Order, Outcome, PhaseKind, Position, Power, Situation, Unit};

use super::Briefing;
use super::places::Places;

/// The number of the computer's own side.
pub(super) const OWN: usize = 0;

/// The powers that are still in play, by who is known to run them.
pub(super) struct Sides {
    powers: Vec<Vec<Power>>,
    by_power: Vec<usize>,
}

impl Sides {
    pub fn new(view: View, position: &Position, own: Power) -> Self {
        let board = view.variant().board();
        let mut sides = Self {
            powers: Vec::new(),
            by_power: vec![usize::MAX; board.powers().len()],
        };
        let is_alive = |&power: &Power| {
            position.forces_of(power).next().is_some()
                || position.centers_of(power).next().is_some()
        };
        for power in [own].into_iter().chain(board.powers().filter(is_alive)) {
            if sides.by_power[power.index()] == usize::MAX {
                let seat = view.seats().iter().find(|seat| seat.runs(power));
                let powers = seat.map_or(vec![power], |seat| seat.powers().collect());
                powers
                    .iter()
                    .for_each(|it| sides.by_power[it.index()] = sides.powers.len());
                sides.powers.push(powers);
            }
        }
        sides
    }

    pub fn count(&self) -> usize {
        self.powers.len()
    }

    pub fn of(&self, power: Power) -> usize {
        self.by_power[power.index()]
    }

    pub fn powers(&self, side: usize) -> &[Power] {
        &self.powers[side]
    }
}

pub(super) struct Scene<'a> {
    pub view: View<'a>,
    /// The open phase, with a guess at whatever is hidden.
    pub situation: Situation<'a>,
    pub places: Places,
    pub sides: Sides,
    /// The sides that helped its units in the latest moves, and attacked none.
    pub friends: Vec<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(briefing: Briefing<'a>, position: &'a Position) -> Self {
        let Briefing { view, power, .. } = briefing;
        let mut situation = view.situation();
        situation.position = position;
        let sides = Sides::new(view, position, power);
        let friends = friends(briefing, &sides);
        Self {
            view,
            situation,
            places: Places::of(situation.board),
            sides,
            friends,
        }
    }

    pub fn board(&self) -> &'a Board {
        self.situation.board
    }

    pub fn position(&self) -> &'a Position {
        self.situation.position
    }

    pub fn units(&self, side: usize) -> impl Iterator<Item = Unit> {
        self.position()
            .units()
            .filter(move |unit| self.sides.of(unit.power) == side)
    }

    pub fn is_played(&self, side: usize) -> bool {
        self.board().is_played(self.sides.powers(side)[0])
    }

    /// Whether centres change hands when the open season ends.
    pub fn captures(&self) -> bool {
        self.view
            .variant()
            .calendar()
            .captures(self.view.phase(), self.situation.rules)
    }

    /// As the judge would understand it, if it is legal.
    pub fn check(&self, order: Order) -> Option<Order> {
        self.situation.check(order).ok()
    }

    pub fn kind(&self) -> PhaseKind {
        self.situation.kind
    }
}

fn friends(briefing: Briefing, sides: &Sides) -> Vec<usize> {
    let Some(turn) = briefing.last_moves else {
        return Vec::new();
    };
    let is_own = |power| sides.of(power) == OWN;
    let has_own_unit = |space| {
        turn.before()
            .unit_at(space)
            .is_some_and(|unit| is_own(unit.power))
    };
    let (mut helpers, mut attackers) = (Vec::new(), Vec::new());
    for verdict in turn
        .verdicts()
        .iter()
        .filter(|it| !matches!(it.outcome, Outcome::Illegal(_)))
    {
        let Order { power, command, .. } = verdict.order;
        match super::target_of(command) {
            _ if command.beneficiary().is_some_and(has_own_unit) => helpers.push(sides.of(power)),
            Some(to) if has_own_unit(to) || turn.before().owner(to).is_some_and(is_own) => {
                attackers.push(sides.of(power));
            }
            _ => {}
        }
    }
    let others = 1..sides.count();
    others
        .filter(|side| helpers.contains(side) && !attackers.contains(side))
        .collect()
}

/// The position in the view. Where that is hidden, the other powers are taken to be as they began.
pub(super) fn fill_in(Briefing { view, .. }: Briefing) -> Position {
    let (board, start, mut position) = (
        view.variant().board(),
        view.variant().start(),
        view.position().clone(),
    );
    let is_hidden = |&space: &_| {
        let is_unseen = view.is_in_fog(space) || view.variant().mechanics().blind;
        view.is_fogged() && is_unseen && view.position().owner(space).is_none()
    };
    let is_foreign = |&power: &Power| !view.sees_all_of(power);
    for space in board.spaces().filter(is_hidden) {
        // A guess that the known units and retreats leave no room for is refused.
        if let Some(unit) = start.unit_at(space).filter(|unit| is_foreign(&unit.power)) {
            let _ = position.place(board, unit);
        }
        if let Some(owner) = start.owner(space).filter(is_foreign) {
            let _ = position.set_owner(board, space, Some(owner));
        }
    }
    position
}
