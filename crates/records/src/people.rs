//! One person's several spellings and pseudonyms.

use std::collections::BTreeMap;

use chancery_desk::one_line;
use serde::{Deserialize, Serialize};

use crate::{Done, RecordsError, key};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct People {
    /// By the key of each alias: the alias, and the name that it stands for.
    aliases: BTreeMap<String, (String, String)>,
}

impl People {
    /// The name that `name` is rated under.
    pub fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        match self.aliases.is_empty() {
            true => name,
            false => self.aliases.get(&key(name)).map_or(name, |alias| &alias.1),
        }
    }

    pub fn are_one(&self, one: &str, other: &str) -> bool {
        key(self.resolve(one)) == key(self.resolve(other))
    }

    /// Each alias, with the name that it stands for.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.aliases
            .values()
            .map(|value| (value.0.as_str(), value.1.as_str()))
    }

    /// From now on `alias`, and any aliases of its own, stand for `name`.
    pub fn join(&mut self, name: &str, alias: &str) -> Done {
        let (mut name, alias) = (one_line("a name", name)?, one_line("a name", alias)?);
        match key(self.resolve(&name)) == key(&alias) {
            true => drop(self.aliases.remove(&key(&name))),
            false => name = self.resolve(&name).to_owned(),
        }
        for known in self
            .aliases
            .values_mut()
            .filter(|it| key(&it.1) == key(&alias))
        {
            known.1.clone_from(&name);
        }
        self.aliases.insert(key(&alias), (alias, name));
        Ok(())
    }

    pub fn part(&mut self, alias: &str) -> Done {
        let known = self.aliases.remove(&key(alias)).map(drop);
        known.ok_or_else(|| RecordsError::NoSuch("alias", alias.to_owned()))
    }
}
