//! The words for a game on several boards.

use chancery_game::mechanics::Special;
use chancery_game::{Level, View};
use chancery_judge::Space;

use crate::Notation;
use crate::mechanics::Form;

pub(crate) const PROPOSE: &[Form] = &[
    Form {
        phrases: &["propose|proposes the? RULES rules?"],
        season: None,
        order: |terms| Some(Special::Propose(terms.rules?)),
    },
    Form {
        phrases: &["propose"],
        season: None,
        order: |_| None,
    },
];

impl Notation {
    /// The same notation, for a text that is all about one level and need not name it again.
    pub fn within_level(&self) -> Self {
        Self {
            names_levels: false,
            ..self.clone()
        }
    }

    /// `III: A Mun - Bur`. An order that spans levels names one after each space instead.
    pub(crate) fn prefixed(
        &self,
        spaces: impl IntoIterator<Item = Space>,
        words: impl FnOnce(&Self) -> String,
    ) -> String {
        let levels = spaces.into_iter().map(|space| self.variant.level_of(space));
        let level = levels.reduce(|one, other| one.filter(|_| one == other));
        match level.flatten().filter(|_| self.names_levels) {
            Some(level) => format!("{level}: {}", words(&self.within_level())),
            None => words(self),
        }
    }

    /// `Level III`, and its rule set if it has its own.
    pub fn level_title(&self, view: View, level: Level) -> String {
        match view.level_rules(level) {
            Some(rules) => format!("Level {level} ({})", rules.name),
            None => format!("Level {level}"),
        }
    }

    /// `Austria is Blue's, England Crimson's…`, where that differs from level to level.
    pub(crate) fn nations_on(&self, level: Level) -> Option<String> {
        let players = self.variant.board().played_powers();
        let pairs = players.map(|power| {
            let nation = self.variant.nation(power, level)?;
            Some(format!(
                "{} for {}",
                self.variant.power_names(power).name,
                nation.name
            ))
        });
        let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
        Some(format!("It is played by {}.", crate::list(pairs, "and")))
    }
}
