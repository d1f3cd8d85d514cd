//! Everybody whom a game has ever known.

use std::collections::HashMap;
use std::fmt;

use crate::Name;

/// It counts from 1 in each game, and is never shown: in an anonymous game it would tell who came when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u32);

/// Somebody with a part in one game, or who only watches it. The id alone says who.
#[derive(Clone, Debug, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// A game's players, in the order of their ids. No two have one name, and nobody is ever taken off.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    names: Vec<Name>,
    ids: HashMap<String, PlayerId>,
}

impl Roster {
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub fn get(&self, id: PlayerId) -> Option<Player> {
        let name = self.names.get((id.0 as usize).checked_sub(1)?)?.clone();
        Some(Player { id, name })
    }

    pub fn named(&self, name: &Name) -> Option<Player> {
        self.get(*self.ids.get(&name.key())?)
    }

    /// The player that [`Roster::enroll`] would give.
    pub fn candidate(&self, name: &Name) -> Player {
        self.named(name).unwrap_or_else(|| Player {
            id: PlayerId(self.names.len() as u32 + 1),
            name: name.clone(),
        })
    }

    /// The player of that name, who is added if the name is new.
    pub fn enroll(&mut self, name: &Name) -> Player {
        let player = self.candidate(name);
        if self.ids.insert(name.key(), player.id).is_none() {
            self.names.push(name.clone());
        }
        player
    }
}

impl FromIterator<Name> for Roster {
    fn from_iter<T: IntoIterator<Item = Name>>(names: T) -> Self {
        let mut roster = Self::default();
        for name in names {
            roster.enroll(&name);
        }
        roster
    }
}
