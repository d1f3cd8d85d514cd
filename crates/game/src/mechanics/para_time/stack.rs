//! The `[levels]` table: copies a board, and deals each copy's nations to the players.

use std::collections::BTreeMap;

use toml::Spanned;

use crate::Level;
use crate::mechanics::LevelRules;
use crate::variant::file::{LevelsEntry, PlayerEntry, PowerEntry, SpaceEntry, Text, VariantFile};
use crate::variant::mistakes::Mistakes;

/// What stands between a space's code and its level.
const JOINT: char = '_';

/// `PAR`, `SPA/SC` or `A PAR`, on `level`.
fn on(level: Level, text: &Text) -> Text {
    let words = text.get_ref().trim();
    let (space, coast) = words.split_at(words.find('/').unwrap_or(words.len()));
    Spanned::new(
        text.span(),
        format!("{}{JOINT}{level}{coast}", space.trim()),
    )
}

fn all_on(level: Level, texts: &[Text]) -> Vec<Text> {
    texts.iter().map(|text| on(level, text)).collect()
}

fn space_on(level: Level, original: &SpaceEntry) -> SpaceEntry {
    let mut copy = original.clone();
    copy.level = Some(level);
    let lists = copy.army.iter_mut().chain(&mut copy.fleet);
    for list in lists.chain(copy.coasts.values_mut()) {
        *list.get_mut() = all_on(level, list.get_ref());
    }
    copy
}

impl PowerEntry {
    /// The same power, with nothing on the board.
    fn bare(&self) -> Self {
        Self {
            homes: Vec::new(),
            centers: Some(Vec::new()),
            units: Vec::new(),
            choices: Vec::new(),
            regions: Vec::new(),
            shipyards: BTreeMap::new(),
            arrivals: Vec::new(),
            ..self.clone()
        }
    }

    fn named_for(self, player: &PlayerEntry) -> Self {
        Self {
            name: player.name.clone(),
            adjective: player.name.clone(),
            letter: player.letter.clone(),
            aliases: Vec::new(),
            build_ratio: None,
            ..self
        }
    }

    fn take_over(&mut self, nation: &Self, level: Level) {
        let centers = nation.centers.as_ref().unwrap_or(&nation.homes);
        (self.centers.get_or_insert_default()).extend(all_on(level, centers));
        self.homes.extend(all_on(level, &nation.homes));
        self.units.extend(all_on(level, &nation.units));
        self.choices.extend(all_on(level, &nation.choices));
        (self.regions).extend(
            nation
                .countries()
                .iter()
                .map(|country| all_on(level, country)),
        );
        for (site, center) in &nation.shipyards {
            self.shipyards.insert(on(level, site), on(level, center));
        }
        for mut arrival in nation.arrivals.iter().cloned() {
            arrival.unit = on(level, &arrival.unit);
            self.arrivals.push(arrival);
        }
    }
}

impl LevelsEntry {
    pub fn levels(&self) -> impl Iterator<Item = Level> + Clone + use<> {
        Level::first(*self.count.get_ref())
    }

    pub fn check(&self, file: &VariantFile, mistakes: &mut Mistakes) {
        if !(2..=Level::MAX).contains(self.count.get_ref()) {
            let message = format!("a variant has from 2 to {} levels", Level::MAX);
            mistakes.add(&self.count, message);
        }
        let nations = file
            .powers
            .values()
            .filter(|entry| entry.is_played())
            .count();
        if let Some(players) = &self.players {
            if players.get_ref().len() != nations {
                let message = format!("there must be {nations} players, one for each nation");
                mistakes.add(players, message);
            }
            mistakes.check_names("player's key", players.get_ref().keys());
        }
    }

    /// Each level's own rules, where the file gives them.
    pub fn rules(&self, mistakes: &mut Mistakes) -> Vec<Option<LevelRules>> {
        let mut rules: Vec<_> = self.levels().map(|_| None).collect();
        for (name, words) in &self.rules {
            match self.levels().find(|level| level.is_named(name.get_ref())) {
                Some(level) => {
                    rules[level.index()] = mistakes.check(words, LevelRules::read(words.get_ref()));
                }
                None => mistakes.add(name, "the variant has no such level"),
            }
        }
        rules
    }

    /// Each player moves one place along the list of nations from each level to the next.
    pub fn multiply(&self, file: &mut VariantFile) {
        let spaces = std::mem::take(&mut file.spaces);
        let neutrals = std::mem::take(&mut file.neutral_units);
        let weak = std::mem::take(&mut file.weak_borders);
        for level in self.levels() {
            let copies = spaces.iter();
            (file.spaces).extend(copies.map(|(code, it)| (on(level, code), space_on(level, it))));
            file.neutral_units.extend(all_on(level, &neutrals));
            (file.weak_borders).extend(
                weak.iter()
                    .map(|ends| ends.each_ref().map(|end| on(level, end))),
            );
        }
        let nations = std::mem::take(&mut file.powers);
        let (dealt, kept): (Vec<_>, Vec<_>) = (nations.into_iter())
            .partition(|nation| self.players.is_some() && nation.1.is_played());
        for (key, nation) in kept {
            let mut power = nation.bare();
            (self.levels()).for_each(|level| power.take_over(&nation, level));
            file.powers.insert(key, power);
        }
        let players = self.players.iter().flat_map(Spanned::get_ref);
        for (place, (key, player)) in players.enumerate() {
            let mut power = dealt[place].1.bare().named_for(player);
            for level in self.levels() {
                power.take_over(&dealt[(place + level.index()) % dealt.len()].1, level);
            }
            file.powers.insert(key.clone(), power);
        }
    }
}
