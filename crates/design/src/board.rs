//! What a designer can change on the map: spaces, powers and borders, all known by their codes.

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::Variant;
use chancery_judge::{Control, Location, Space, Terrain, UnitKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is a coast if fleets can reach it, or one starts there.
    Land,
    Sea,
    Port,
    Impassable,
}

/// A space, or one coast of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub space: String,
    pub coast: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub power: String,
    pub kind: UnitKind,
    pub coast: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Province {
    pub name: String,
    pub kind: Kind,
    pub is_center: bool,
    pub home: Option<String>,
    pub owner: Option<String>,
    pub unit: Option<Unit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nation {
    pub name: String,
    pub adjective: String,
    pub letter: String,
    /// `#c0401e`.
    pub color: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub spaces: BTreeMap<String, Province>,
    pub powers: BTreeMap<String, Nation>,
    /// Each border once, with the lesser end first.
    pub army: BTreeSet<[String; 2]>,
    pub fleet: BTreeSet<[Place; 2]>,
    pub weak: BTreeSet<[String; 2]>,
}

pub(crate) fn pair<T: Ord>(mut ends: [T; 2]) -> [T; 2] {
    ends.sort();
    ends
}

pub(crate) fn spaces_of(border: &[Place; 2]) -> [String; 2] {
    border.each_ref().map(|end| end.space.clone())
}

impl Place {
    pub(crate) fn of(variant: &Variant, at: Location) -> Self {
        let code = variant.location_code(at);
        let (space, coast) = code
            .split_once('/')
            .map_or((&*code, None), |(space, coast)| (space, Some(coast)));
        Self {
            space: space.to_owned(),
            coast: coast.map(str::to_owned),
        }
    }

    pub(crate) fn whole(space: &str) -> Self {
        Self {
            space: space.to_owned(),
            coast: None,
        }
    }

    /// `SPA/NC`.
    pub(crate) fn code(&self) -> String {
        self.coast.as_ref().map_or(self.space.clone(), |coast| {
            format!("{}/{coast}", self.space)
        })
    }
}

impl Province {
    /// The one power that a form shows for it.
    pub fn power(&self) -> Option<&String> {
        self.home
            .as_ref()
            .or(self.owner.as_ref())
            .or(self.unit.as_ref().map(|unit| &unit.power))
    }

    fn of(variant: &Variant, space: Space) -> Self {
        let (board, key) = (variant.board(), |power| {
            variant.power_names(power).key.clone()
        });
        let unit = variant
            .start()
            .unit_at(space)
            .filter(|unit| board.control(unit.power) != Control::Neutral);
        Self {
            name: variant.space_names(space).name.clone(),
            kind: match board.terrain(space) {
                Terrain::Sea => Kind::Sea,
                Terrain::Port => Kind::Port,
                Terrain::Impassable => Kind::Impassable,
                _ => Kind::Land,
            },
            is_center: board.is_center(space),
            home: board.home_of(space).map(key),
            owner: variant.start().owner(space).map(key),
            unit: unit.map(|unit| Unit {
                power: key(unit.power),
                kind: unit.kind,
                coast: Place::of(variant, unit.location).coast,
            }),
        }
    }
}

impl Board {
    pub fn of(variant: &Variant) -> Self {
        let (board, code) = (variant.board(), |space| {
            variant.space_names(space).code.clone()
        });
        let mut own = Self::default();
        for space in board.spaces() {
            own.spaces.insert(code(space), Province::of(variant, space));
            own.army.extend(
                board
                    .moves(UnitKind::Army, space.into())
                    .iter()
                    .map(|to| pair([code(space), code(to.space)])),
            );
            for from in board.footholds(UnitKind::Fleet, space) {
                own.fleet.extend(
                    board
                        .moves(UnitKind::Fleet, from)
                        .iter()
                        .map(|&to| pair([from, to].map(|end| Place::of(variant, end)))),
                );
            }
            let weak = board
                .neighbors(space)
                .filter(|&other| variant.is_weak_border(space, other));
            own.weak
                .extend(weak.map(|other| pair([code(space), code(other)])));
        }
        for names in board
            .powers()
            .filter(|&power| board.control(power) != Control::Neutral)
            .map(|power| variant.power_names(power))
        {
            let color = names
                .color
                .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
            let nation = Nation {
                name: names.name.clone(),
                adjective: names.adjective.clone(),
                letter: names.letter.clone(),
                color,
            };
            own.powers.insert(names.key.clone(), nation);
        }
        own
    }

    /// Where armies go from `space`.
    pub fn marches(&self, space: &str) -> impl Iterator<Item = &String> {
        self.army
            .iter()
            .filter_map(move |ends| Some(&ends[1 - ends.iter().position(|end| end == space)?]))
    }

    /// Each way that fleets leave `space`: from where in it, and to where.
    pub fn sailings(&self, space: &str) -> impl Iterator<Item = [&Place; 2]> {
        self.fleet.iter().filter_map(move |ends| {
            ends.iter()
                .position(|end| end.space == space)
                .map(|own| [&ends[own], &ends[1 - own]])
        })
    }

    pub fn neighbors(&self, space: &str) -> BTreeSet<String> {
        self.marches(space)
            .chain(self.sailings(space).map(|[_, to]| &to.space))
            .cloned()
            .collect()
    }

    pub fn coasts(&self, space: &str) -> BTreeSet<String> {
        self.sailings(space)
            .filter_map(|[from, _]| from.coast.clone())
            .collect()
    }

    pub(crate) fn center_count(&self) -> usize {
        self.spaces
            .values()
            .filter(|province| province.is_center)
            .count()
    }

    /// Where in `space` a fleet would leave for `toward`: a coast that already leads near it, if it has named ones.
    pub(crate) fn facing(&self, space: &str, toward: &str) -> Place {
        let near = self.neighbors(toward);
        let sailing = self
            .sailings(space)
            .max_by_key(|[_, to]| (to.space == toward, near.contains(&to.space)));
        sailing.map_or(Place::whole(space), |[from, _]| from.clone())
    }

    /// Takes out whatever a change has made impossible.
    pub(crate) fn mend(&mut self) {
        let kind = |code: &String| {
            self.spaces
                .get(code)
                .map_or(Kind::Impassable, |province| province.kind)
        };
        self.army.retain(|ends| {
            ends[0] != ends[1]
                && ends
                    .iter()
                    .all(|end| matches!(kind(end), Kind::Land | Kind::Port))
        });
        self.fleet.retain(|ends| {
            ends[0].space != ends[1].space
                && ends.iter().all(|end| kind(&end.space) != Kind::Impassable)
        });
        let with_coast = |end: &Place| {
            let coasts = Some(self.coasts(&end.space))
                .filter(|coasts| coasts.len() > 1 && kind(&end.space) == Kind::Land);
            Place {
                coast: coasts.and_then(|mut coasts| end.coast.clone().or(coasts.pop_first())),
                ..end.clone()
            }
        };
        self.fleet = self
            .fleet
            .iter()
            .map(|ends| pair(ends.each_ref().map(with_coast)))
            .collect();
        self.weak = self
            .weak
            .iter()
            .filter(|[one, other]| self.neighbors(one).contains(other))
            .cloned()
            .collect();
        for code in Vec::from_iter(self.spaces.keys().cloned()) {
            let coasts = self.coasts(&code);
            self.spaces
                .entry(code)
                .and_modify(|province| province.mend(&self.powers, coasts));
        }
    }
}

impl Province {
    fn mend(&mut self, powers: &BTreeMap<String, Nation>, mut coasts: BTreeSet<String>) {
        self.is_center &= self.kind != Kind::Impassable;
        for power in [&mut self.home, &mut self.owner] {
            power.take_if(|power| !self.is_center || !powers.contains_key(power));
        }
        self.unit
            .take_if(|unit| self.kind == Kind::Impassable || !powers.contains_key(&unit.power));
        if let Some(unit) = &mut self.unit {
            unit.kind = if self.kind == Kind::Sea {
                UnitKind::Fleet
            } else {
                unit.kind
            };
            let kept = unit.coast.take().filter(|coast| coasts.contains(coast));
            unit.coast = kept
                .or(coasts.pop_first())
                .filter(|_| unit.kind == UnitKind::Fleet);
        }
    }
}
