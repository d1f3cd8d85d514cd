//! Which units go first when a power fails to order its removals.

use std::cmp::Reverse;

use crate::space::{PerSpace, Sides};
use crate::{
    Board, Command, Ferry, Location, Position, Power, RemovalOrder, Situation, Space, Unit,
    UnitKind,
};

/// One unit's claim to be removed. The fields are in the order in which they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    distance: Reverse<usize>,
    is_army: bool,
    space: Space,
    /// An army aboard ranks as its fleet does, and goes just before it.
    stands: bool,
}

/// Working memory for the ranking.
#[derive(Clone, Debug, Default)]
pub(crate) struct Removals {
    candidates: Vec<Candidate>,
    seen: PerSpace<Sides>,
    /// The places reached, with the steps that each took.
    reached: Vec<(Location, usize)>,
}

impl Removals {
    /// An order to remove each unit that `power` has in `position`, the first to go first.
    pub fn rank(
        &mut self,
        situation: Situation,
        position: &Position,
        power: Power,
    ) -> impl Iterator<Item = Command> + use<'_> {
        let aboard = position.passengers().filter(|it| it.army.power == power);
        let aboard = aboard.map(|it| (Unit::fleet(power, it.sea()), false));
        self.candidates.clear();
        for (unit, stands) in aboard.chain(position.units_of(power).map(|unit| (unit, true))) {
            let distance = Reverse(self.distance_from_base(situation, unit));
            self.candidates.push(Candidate {
                distance,
                is_army: unit.is_army(),
                space: unit.space(),
                stands,
            });
        }
        self.candidates.sort_unstable();
        self.candidates.iter().map(|it| match it.stands {
            true => Command::Disband { unit: it.space },
            false => Command::Ferry(Ferry::Disband { army: it.space }),
        })
    }

    fn distance_from_base(&mut self, situation: Situation, unit: Unit) -> usize {
        let board = situation.board;
        let is_base = |space| match situation.rules.removal_order {
            RemovalOrder::OwnedCenters => situation.position.owner(space) == Some(unit.power),
            RemovalOrder::HomeCenters => situation.position.is_home(board, unit.power, space),
        };
        if situation.rules.removal_order == RemovalOrder::HomeCenters && !unit.is_army() {
            let sail = |from| board.moves(UnitKind::Fleet, from).iter().copied();
            self.distance(board, unit.location, sail, is_base)
        } else {
            let cross = |from: Location| board.adjacent(from.space).iter().map(|&to| to.into());
            self.distance(board, unit.space().into(), cross, is_base)
        }
    }

    /// The fewest steps to a goal, or `usize::MAX` if there is no way.
    fn distance<I: Iterator<Item = Location>>(
        &mut self,
        board: &Board,
        start: Location,
        steps_from: impl Fn(Location) -> I,
        is_goal: impl Fn(Space) -> bool,
    ) -> usize {
        if is_goal(start.space) {
            return 0;
        }
        self.seen.reset(board.size(), Sides::default());
        self.reached.clear();
        self.reached.push((start, 0));
        let mut done = 0;
        while let Some(&(from, steps)) = self.reached.get(done) {
            for to in steps_from(from) {
                if is_goal(to.space) {
                    return steps + 1;
                }
                if !self.seen[to.space].contains(to.coast) {
                    self.seen[to.space].insert(to.coast);
                    self.reached.push((to, steps + 1));
                }
            }
            done += 1;
        }
        usize::MAX
    }
}
