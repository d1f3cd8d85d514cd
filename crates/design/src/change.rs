//! What a designer can do to a board.

use std::collections::BTreeSet;

use chancery_judge::UnitKind;

use crate::board::{Board, Kind, Nation, Place, Province, Unit, pair, spaces_of};
use crate::{DesignError, Done, require};

/// A longitude and a latitude.
type Site = [f64; 2];

/// With `follows`, borders come and go as they do in the picture.
#[derive(Clone, Debug)]
pub enum Change {
    Add {
        marks: Marks,
        site: Option<Site>,
        follows: bool,
    },
    Move {
        space: String,
        site: Site,
        follows: bool,
    },
    Describe {
        space: String,
        marks: Marks,
        borders: Vec<Crossing>,
    },
    Remove {
        space: String,
        follows: bool,
    },
    /// Parts two neighbours, or joins two spaces for whatever units could pass.
    ToggleBorder([String; 2]),
    TakeBordersFromPicture,
    /// With no `key`, it is a new one.
    SetPower {
        key: Option<String>,
        nation: Nation,
    },
    RemovePower(String),
    SetDetails(Details),
    Rewrite(String),
}

/// All of a space but its place and its borders.
#[derive(Clone, Debug)]
pub struct Marks {
    pub name: String,
    pub kind: Kind,
    pub is_center: bool,
    /// Whose home it is, and whose unit stands there.
    pub power: Option<String>,
    pub unit: Option<(UnitKind, Option<String>)>,
}

/// Who may pass from a space to one neighbour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub to: String,
    pub armies: bool,
    pub fleets: bool,
    /// The space's own coasts from which fleets do.
    pub coasts: BTreeSet<String>,
    pub is_weak: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub title: String,
    pub designer: String,
    pub about: String,
    pub miller: Option<String>,
    pub victory: usize,
    pub first_year: u32,
    pub builds_anywhere: bool,
}

/// The letters of `name` that a code can have.
fn letters(name: &str) -> Vec<char> {
    name.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_uppercase())
        .collect()
}

/// Three letters that suggest `name`, and are not `taken`.
pub(crate) fn code_for(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let own = letters(name);
    let initials = letters(&String::from_iter(
        name.split_whitespace()
            .filter_map(|word| word.chars().next()),
    ));
    let pool: Vec<_> = own.iter().copied().chain('A'..='Z').collect();
    let pool = pool.as_slice();
    let any = (0..pool.len()).flat_map(|first| {
        (first + 1..pool.len()).flat_map(move |second| {
            (second + 1..pool.len()).map(move |third| [first, second, third])
        })
    });
    let last_word = letters(name.split_whitespace().last().unwrap_or_default());
    // North Atlantic is NAT, which leaves NOR for Norway.
    let of_words = (initials.len() > 1).then(|| {
        String::from_iter(
            initials[..initials.len() - 1]
                .iter()
                .chain(&last_word)
                .take(3),
        )
    });
    let codes = of_words
        .into_iter()
        .chain(any.map(|places| String::from_iter(places.map(|place| pool[place]))));
    codes
        .into_iter()
        .find(|code| code.len() == 3 && !is_taken(code))
        .unwrap_or_default()
}

impl Board {
    pub(crate) fn province(&self, space: &str) -> Done<&Province> {
        self.spaces
            .get(space)
            .ok_or_else(|| DesignError::NoSuchSpace(space.to_owned()))
    }

    pub(crate) fn mark(&mut self, space: &str, marks: Marks) -> Done {
        require(
            marks.name.contains(char::is_alphanumeric),
            DesignError::Nameless("space"),
        )?;
        require(
            marks.unit.is_none() || marks.power.is_some(),
            DesignError::OwnerlessUnit,
        )?;
        if let Some(power) = marks
            .power
            .as_ref()
            .filter(|power| !self.powers.contains_key(*power))
        {
            return Err(DesignError::NoSuchPower(power.clone()));
        }
        // One power stands for three in the form, so any that differ are kept until it is changed.
        let old = self
            .spaces
            .get(space)
            .filter(|old| old.power() == marks.power.as_ref());
        let center = old.filter(|old| old.is_center);
        let whose = old
            .and_then(|old| Some(old.unit.as_ref()?.power.clone()))
            .or(marks.power.clone());
        let province = Province {
            home: center.map_or(marks.power.clone(), |old| old.home.clone()),
            owner: center.map_or(marks.power.clone(), |old| old.owner.clone()),
            unit: marks
                .unit
                .zip(whose)
                .map(|((kind, coast), power)| Unit { power, kind, coast }),
            name: marks.name.trim().to_owned(),
            kind: marks.kind,
            is_center: marks.is_center,
        };
        self.spaces.insert(space.to_owned(), province);
        Ok(())
    }

    /// The borders of `space`, in the order of its neighbours' codes.
    pub fn crossings(&self, space: &str) -> Vec<Crossing> {
        let crossing = |to: String| {
            let (ends, sailings) = (pair([space.to_owned(), to.clone()]), || {
                self.sailings(space)
                    .filter(|sailing| sailing[1].space == to)
            });
            let (fleets, coasts) = (
                sailings().next().is_some(),
                sailings()
                    .filter_map(|[from, _]| from.coast.clone())
                    .collect(),
            );
            Crossing {
                armies: self.army.contains(&ends),
                is_weak: self.weak.contains(&ends),
                fleets,
                coasts,
                to,
            }
        };
        self.neighbors(space).into_iter().map(crossing).collect()
    }

    pub(crate) fn set_crossings(&mut self, space: &str, crossings: Vec<Crossing>) -> Done {
        let sailings = || crossings.iter().filter(|crossing| crossing.fleets);
        let is_mixed =
            sailings().any(|it| it.coasts.is_empty()) && sailings().any(|it| !it.coasts.is_empty());
        require(
            !is_mixed,
            DesignError::CoastNeeded(self.province(space)?.name.clone()),
        )?;
        let old = self.crossings(space);
        crossings
            .iter()
            .filter(|crossing| !old.contains(crossing))
            .try_for_each(|crossing| self.set_crossing(space, crossing))
    }

    fn set_crossing(&mut self, space: &str, crossing: &Crossing) -> Done {
        self.province(&crossing.to)?;
        let ends = pair([space.to_owned(), crossing.to.clone()]);
        let mut far: BTreeSet<_> = self
            .sailings(space)
            .map(|[_, to]| to.clone())
            .filter(|to| to.space == crossing.to)
            .collect();
        far.insert(self.facing(&crossing.to, space));
        self.fleet.retain(|border| spaces_of(border) != ends);
        let coasts = crossing
            .coasts
            .iter()
            .cloned()
            .map(Some)
            .chain(crossing.coasts.is_empty().then_some(None));
        for coast in coasts.filter(|_| crossing.fleets) {
            self.fleet.extend(far.iter().map(|to| {
                pair([
                    Place {
                        space: space.to_owned(),
                        coast: coast.clone(),
                    },
                    to.clone(),
                ])
            }));
        }
        for (borders, has) in [
            (&mut self.army, crossing.armies),
            (&mut self.weak, crossing.is_weak),
        ] {
            borders.remove(&ends);
            borders.extend(has.then(|| ends.clone()));
        }
        Ok(())
    }

    pub(crate) fn toggle_border(&mut self, [space, to]: [String; 2]) -> Done {
        let is_at_sea = [self.province(&space)?, self.province(&to)?]
            .iter()
            .any(|province| province.kind == Kind::Sea);
        let (own, theirs) = (self.neighbors(&space), self.neighbors(&to));
        let shares_a_sea = own
            .intersection(&theirs)
            .any(|common| self.spaces[common].kind == Kind::Sea);
        let is_new = !own.contains(&to);
        let crossing = Crossing {
            armies: is_new && !is_at_sea,
            fleets: is_new && (is_at_sea || shares_a_sea),
            coasts: self.facing(&space, &to).coast.into_iter().collect(),
            is_weak: false,
            to,
        };
        self.set_crossing(&space, &crossing)
    }

    /// A blank adjective or letter is made from the name.
    pub(crate) fn set_power(
        &mut self,
        key: Option<String>,
        nation: Nation,
        is_taken: impl Fn(&str) -> bool,
        may_rekey: bool,
    ) -> Done {
        let (name, own) = (
            nation.name.trim().to_owned(),
            Vec::from_iter(
                nation
                    .name
                    .chars()
                    .filter(|letter| letter.is_alphanumeric()),
            ),
        );
        require(!own.is_empty(), DesignError::Nameless("power"))?;
        // An adjective that was only the old name goes with it, and so does the letter.
        let old = key
            .as_ref()
            .and_then(|key| self.powers.get(key))
            .filter(|old| old.name != name && old.adjective == old.name);
        let nation = Nation {
            adjective: Some(nation.adjective)
                .filter(|new| old.is_none_or(|old| old.adjective != *new))
                .unwrap_or_default(),
            letter: Some(nation.letter)
                .filter(|new| old.is_none_or(|old| old.letter != *new))
                .unwrap_or_default(),
            ..nation
        };
        let stem = String::from_iter(&own).to_uppercase();
        let key = match key {
            Some(key) if !self.powers.contains_key(&key) => {
                return Err(DesignError::NoSuchPower(key));
            }
            Some(key)
                if !may_rekey
                    || self.powers[&key].name == name
                    || self.powers.contains_key(&stem)
                    || is_taken(&stem) =>
            {
                key
            }
            // Orders and saved games name a power by its key, so that follows a new name where it can.
            Some(key) => self.rekey(&key, stem),
            None => (1..)
                .map(|nth| {
                    if nth == 1 {
                        stem.clone()
                    } else {
                        format!("{stem}{nth}")
                    }
                })
                .find(|key| !self.powers.contains_key(key) && !is_taken(key))
                .unwrap_or(stem),
        };
        let is_free = |letter: &String| {
            self.powers.iter().all(|(other, nation)| {
                *other == key || nation.letter.to_uppercase() != letter.to_uppercase()
            })
        };
        let initial = String::from_iter(own[0].to_uppercase());
        let mut letters = [initial.clone()]
            .into_iter()
            .chain(own[1..].iter().map(|second| format!("{initial}{second}")));
        let or_else = |given: &str, usual: String| {
            if given.trim().is_empty() {
                usual
            } else {
                given.trim().to_owned()
            }
        };
        let letter = or_else(&nation.letter, letters.find(is_free).unwrap_or_default());
        self.powers.insert(
            key,
            Nation {
                adjective: or_else(&nation.adjective, name.clone()),
                letter,
                name,
                color: nation.color,
            },
        );
        Ok(())
    }

    fn rekey(&mut self, old: &str, new: String) -> String {
        self.powers.remove(old);
        for province in self.spaces.values_mut() {
            let keys = province
                .home
                .iter_mut()
                .chain(&mut province.owner)
                .chain(province.unit.as_mut().map(|unit| &mut unit.power));
            keys.filter(|key| *key == old)
                .for_each(|key| key.clone_from(&new));
        }
        new
    }
}
