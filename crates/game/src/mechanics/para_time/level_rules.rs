//! The rule set of each level: given by the variant, or proposed by the players and drawn by lot.

use chancery_judge::variations::{ArmyFleets, Convention};
use chancery_judge::{Position, Power, Rules, Space};
use serde::{Deserialize, Serialize};

use crate::mechanics::{Happening, Refusal, Session, Special, require};
use crate::state::State;
use crate::{Level, Preset, RulesError, Ruling};

/// The variants that change nothing but how the standard board is played.
const VARIANTS: [&str; 3] = ["blowup", "pig", "davis"];

/// A rulebook or a variant that a player may propose for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct RuleSet(&'static str);

impl RuleSet {
    pub fn all() -> impl Iterator<Item = Self> {
        let presets = Preset::all().map(Preset::name);
        presets.chain(VARIANTS).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("standard") {
            Preset::modern().name()
        } else {
            name
        };
        let preset = || Some(Self(Preset::named(name).ok()?.name()));
        let variant = VARIANTS
            .into_iter()
            .find(|variant| variant.eq_ignore_ascii_case(name));
        variant.map(Self).or_else(preset)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        Self::named(&name).ok_or_else(|| serde::de::Error::custom("there is no such rule set"))
    }
}

/// How one level is played, where that differs from the game's own rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRules {
    /// What [`LevelRules::read`] made it from.
    pub name: String,
    pub rules: Rules,
    pub mines: bool,
    pub army_fleets: Option<Convention>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelRulesError {
    #[error("`{0}` is not a rule set; choose from: {names}", names = Vec::from_iter(RuleSet::all().map(RuleSet::name)).join(", "))]
    Unknown(String),
    #[error(transparent)]
    Ruling(#[from] RulesError),
}

impl LevelRules {
    /// Rule sets and house rules, each laid over those before it: `1971, pig, coastal-crawl=allowed`.
    pub fn read(words: &str) -> Result<Self, LevelRulesError> {
        let mut level = Self::default();
        for word in words.split(',').map(str::trim) {
            match word.split_once('=') {
                Some((key, value)) => {
                    level.rules = Ruling::named(key.trim(), value.trim())?.applied_to(level.rules);
                }
                None => {
                    let unknown = || LevelRulesError::Unknown(word.to_owned());
                    level.adopt(RuleSet::named(word).ok_or_else(unknown)?);
                }
            }
        }
        level.name = words.trim().to_owned();
        Ok(level)
    }

    fn of(set: RuleSet) -> Self {
        let mut level = Self::default();
        level.adopt(set);
        level.name = set.name().to_owned();
        level
    }

    fn adopt(&mut self, set: RuleSet) {
        match set.name() {
            "blowup" => self.mines = true,
            "pig" => self.army_fleets = Some(Convention::Pig),
            "davis" => self.army_fleets = Some(Convention::Davis),
            preset => self.rules = Preset::named(preset).map_or(self.rules, Preset::rules),
        }
    }
}

impl State {
    pub(crate) fn level_rules(&self, level: Option<Level>) -> Option<&LevelRules> {
        self.levels.get(level?.index())?.as_ref()
    }

    pub(crate) fn rules_on(&self, level: Option<Level>) -> &Rules {
        self.level_rules(level)
            .map_or(&self.rules, |rules| &rules.rules)
    }

    pub(crate) fn army_fleets_on(&self, level: Option<Level>) -> Option<ArmyFleets> {
        let own = self.level_rules(level).and_then(|rules| rules.army_fleets);
        (own.map(ArmyFleets::usual)).or(self.variant.variations(self.phase).army_fleets)
    }

    /// Whether mines may lie in `space`, or else anywhere.
    pub(crate) fn has_mines(&self, space: Option<Space>) -> bool {
        let is_mined = |level| self.level_rules(level).is_some_and(|rules| rules.mines);
        self.variant.mechanics().mines
            || match space {
                Some(space) => is_mined(self.variant.level_of(space)),
                None => self.variant.levels().map(Some).any(is_mined),
            }
    }

    /// The part of `position` that is on `level`.
    pub(crate) fn part_on(&self, position: &Position, level: Level) -> Position {
        position.within(|space| self.variant.level_of(space) == Some(level))
    }

    pub(crate) fn check_proposal(&self, power: Power) -> Result<(), Refusal> {
        require(self.variant.takes_proposals(), Refusal::NotInVariant)?;
        let is_first = self.phase == self.variant.calendar().start();
        require(is_first, Refusal::WrongPhase)?;
        require(self.variant.board().is_played(power), Refusal::OutOfPlay)
    }
}

impl Session<'_> {
    /// Draws a nation. Each level that has no rules of its own takes those that were proposed by
    /// whoever runs that nation there.
    pub(crate) fn draw_rule_sets(&mut self) {
        let proposals = self.admit(|special| match special {
            Special::Propose(set) => Some(set),
            _ => None,
        });
        if proposals.is_empty() {
            return;
        }
        let variant = self.state.variant.clone();
        let players: Vec<_> = variant.board().played_powers().collect();
        let lot = self.dice.draw(players.len());
        self.note(Happening::NationDrawn {
            first: players[lot],
        });
        for level in variant.levels() {
            // On each level, a nation passes to the player before.
            let power =
                players[(lot + players.len() - level.index() % players.len()) % players.len()];
            let proposal = proposals.iter().find(|admitted| admitted.power == power);
            let own = &mut self.state.levels[level.index()];
            if let Some(proposal) = proposal.filter(|_| own.is_none()) {
                let set = proposal.order;
                *own = Some(LevelRules::of(set));
                self.note(Happening::RulesChosen { level, power, set });
            }
        }
    }
}
