//! Where the enemy can get to without a fight.

use std::collections::{BTreeMap, VecDeque};

use chancery_game::View;
use chancery_judge::variations::Variations;
use chancery_judge::{Board, BuildRule, Command, Location, Position, Power, Space, Unit, UnitKind};

/// A place where the enemy can have a unit at once, or build one.
pub(super) type Origin = (UnitKind, Location);

/// A unit on its way. An army that is at sea is being convoyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Traveler {
    Standing(UnitKind, Location),
    Convoyed(Space),
}

fn is_enemy(view: View, side: &[Power], power: Power) -> bool {
    view.variant().board().is_played(power) && !side.contains(&power)
}

/// Where the enemy's units stand, or may retreat to.
pub(super) fn real_units(view: View, side: &[Power]) -> Vec<Origin> {
    let position = view.position();
    let retreats = position.dislodged().flat_map(|unit| {
        position
            .retreats_from(unit.space())
            .map(move |to| unit.at(to))
    });
    let enemies = position
        .units()
        .chain(retreats)
        .filter(|unit| is_enemy(view, side, unit.power));
    enemies.map(|unit| (unit.kind, unit.location)).collect()
}

/// What the enemy could build outside the line.
pub(super) fn sites(view: View, side: &[Power], no_fleets_from: &[Space]) -> Vec<Origin> {
    let (board, position) = (view.variant().board(), view.position());
    let Variations {
        emergencies,
        shipyards,
        ..
    } = view.variant().variations(view.phase());
    let is_enemy = |power| is_enemy(view, side, power);
    let is_outside = |&space: &Space| {
        let holders = [
            position.owner(space),
            position.unit_at(space).map(|unit| unit.power),
        ];
        !holders.iter().flatten().any(|power| side.contains(power))
    };
    let mut sites = Vec::new();
    for space in board.spaces().filter(is_outside) {
        let builds = board.home_of(space).is_some()
            || (board.is_center(space) && board.build_rule() != BuildRule::Homes)
            || emergencies
                .iter()
                .any(|emergency| is_enemy(emergency.power) && emergency.sites.contains(&space));
        let is_yard = shipyards
            .iter()
            .any(|yard| is_enemy(yard.power) && yard.site == space);
        let builds_fleets = (builds || is_yard) && !no_fleets_from.contains(&space);
        for kind in [
            builds.then_some(UnitKind::Army),
            builds_fleets.then_some(UnitKind::Fleet),
        ]
        .into_iter()
        .flatten()
        {
            sites.extend(board.footholds(kind, space).map(|at| (kind, at)));
        }
    }
    sites
}

pub(super) struct Reach {
    /// Each place that is reached, and the one before it on a shortest way there.
    trail: BTreeMap<Traveler, Option<Traveler>>,
}

impl Reach {
    /// Floods the board from `origins`, round the units of `defenders`.
    pub fn new(board: &Board, defenders: &Position, origins: &[Origin]) -> Self {
        let mut reach = Self {
            trail: BTreeMap::new(),
        };
        // Fleets go first, since armies go wherever those can convoy them.
        for kind in [UnitKind::Fleet, UnitKind::Army] {
            let starts = origins.iter().filter(|origin| origin.0 == kind);
            let mut queue: VecDeque<_> = starts
                .map(|&(kind, at)| (Traveler::Standing(kind, at), None))
                .collect();
            while let Some((traveler, from)) = queue.pop_front() {
                if defenders.unit_at(traveler.space()).is_none()
                    && !reach.trail.contains_key(&traveler)
                {
                    reach.trail.insert(traveler, from);
                    queue.extend(
                        reach
                            .steps(board, traveler)
                            .into_iter()
                            .map(|next| (next, Some(traveler))),
                    );
                }
            }
        }
        reach
    }

    fn steps(&self, board: &Board, traveler: Traveler) -> Vec<Traveler> {
        let mut steps = Vec::new();
        if let Traveler::Standing(kind, at) = traveler {
            steps.extend(
                board
                    .moves(kind, at)
                    .iter()
                    .map(|&to| Traveler::Standing(kind, to)),
            );
            if kind == UnitKind::Fleet {
                return steps;
            }
        }
        let coasts = board.footholds(UnitKind::Fleet, traveler.space());
        for to in coasts.flat_map(|coast| board.moves(UnitKind::Fleet, coast)) {
            let terrain = board.terrain(to.space);
            if terrain.carries_convoys()
                && self
                    .trail
                    .contains_key(&Traveler::Standing(UnitKind::Fleet, *to))
            {
                steps.push(Traveler::Convoyed(to.space));
            }
            if terrain.is_shore() && matches!(traveler, Traveler::Convoyed(_)) {
                steps.push(Traveler::Standing(UnitKind::Army, to.space.into()));
            }
        }
        steps
    }

    /// Each place where an enemy unit can stand.
    pub fn places(&self) -> impl Iterator<Item = Origin> {
        self.trail.keys().filter_map(|traveler| match *traveler {
            Traveler::Standing(kind, at) => Some((kind, at)),
            Traveler::Convoyed(_) => None,
        })
    }

    pub fn way_to(&self, (kind, at): Origin) -> Way {
        let trail = std::iter::successors(Some(Traveler::Standing(kind, at)), |traveler| {
            self.trail[traveler]
        });
        let mut steps: Vec<_> = trail.collect();
        steps.reverse();
        Way { kind, steps }
    }
}

/// A shortest way from an origin.
pub(super) struct Way {
    pub kind: UnitKind,
    steps: Vec<Traveler>,
}

impl Way {
    pub fn places(&self) -> Vec<Location> {
        self.steps.iter().map(|step| step.location()).collect()
    }

    /// A unit of `power` at each step but the last, ordered on to the next or to convoy.
    pub fn column(&self, power: Power) -> Vec<(Unit, Command)> {
        let is_standing = |step: &&Traveler| matches!(step, Traveler::Standing(..));
        let order = |(index, &step): (usize, &Traveler)| {
            let (before, after) = self.steps.split_at(index + 1);
            let (from, to) = (
                before.iter().rfind(is_standing)?.space(),
                after.iter().find(is_standing),
            );
            Some(match (step, to) {
                (Traveler::Convoyed(unit), _) => (
                    Unit::fleet(power, unit),
                    Command::Convoy {
                        unit,
                        from,
                        to: to?.space(),
                    },
                ),
                (Traveler::Standing(kind, at), Some(to)) => (
                    Unit::new(power, kind, at),
                    Command::move_to(from, to.location()),
                ),
                // It stands in the centre from the start.
                (Traveler::Standing(kind, at), None) if index == 0 => {
                    (Unit::new(power, kind, at), Command::Hold { unit: from })
                }
                (Traveler::Standing(..), None) => return None,
            })
        };
        self.steps.iter().enumerate().filter_map(order).collect()
    }
}

impl Traveler {
    fn location(self) -> Location {
        match self {
            Self::Standing(_, at) => at,
            Self::Convoyed(sea) => sea.into(),
        }
    }

    fn space(self) -> Space {
        self.location().space
    }
}
