//! The end-game report.

use std::collections::BTreeMap;

use chancery_judge::Power;
use serde::Serialize;

use super::{Doc, PressItem, Reader};
use crate::berth::Berth;
use crate::{Desk, Person, Stage, Tenure};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EndGame {
    pub name: String,
    pub variant: String,
    pub result: String,
    pub powers: Vec<Career>,
    pub statements: Vec<PressItem>,
}

/// Powers that change hands together, and who has had them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub powers: Vec<Power>,
    pub secret: bool,
    /// Empty if the reader may not know.
    pub tenures: Vec<Tenure>,
}

/// How somebody's part in a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// They were there at the end, or when their power was eliminated.
    SawItOut,
    DroppedOut,
    /// The game is over, and they never had a seat.
    NeverPlayed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Career {
    pub power: String,
    /// Each with when they played. Empty for a secret power that stays secret.
    pub players: Vec<String>,
    /// By year.
    pub centers: BTreeMap<u32, usize>,
    pub eliminated: Option<u32>,
}

impl Desk {
    /// The centres of `power` at the end of each year. In a fog, only its own player has them.
    pub fn center_counts(&self, reader: &Reader, power: Power) -> BTreeMap<u32, usize> {
        let is_own = self.berth(power).is_ok_and(|it| self.is_privy(reader, it));
        let is_known = is_own || !self.view(reader).is_fogged();
        let counts = self.state.counts.iter().filter(|_| is_known);
        let known = counts.filter_map(|it| Some((*it.0, (*it.1.get(power.index())?)?)));
        known.collect()
    }

    pub fn lineups(&self, reader: &Reader) -> Vec<Lineup> {
        let lineup = |berth: &Berth| Lineup {
            powers: berth.powers.clone(),
            secret: berth.secret,
            tenures: berth
                .tenures
                .iter()
                .filter(|_| self.may_name(reader, berth))
                .cloned()
                .collect(),
        };
        self.state.berths.iter().map(lineup).collect()
    }

    /// Nothing while `person` plays on, or while a spectator may not know.
    pub fn fate(&self, person: &Person) -> Option<Fate> {
        let reader = Reader::Spectator;
        if !self.names_its_players() && !self.is_over() {
            return None;
        }
        let mut public = self.state.berths.iter().filter(|it| !it.secret);
        let held = public.find_map(|berth| {
            let tenure = berth.tenures.iter().rfind(|it| it.person == *person)?;
            Some((berth, tenure))
        });
        let Some((berth, tenure)) = held else {
            return self.is_over().then_some(Fate::NeverPlayed);
        };
        let is_out =
            |&power: &Power| self.center_counts(&reader, power).values().last() == Some(&0);
        match tenure.to {
            Some(_) => Some(Fate::DroppedOut),
            None if !self.is_over() && !berth.powers.iter().all(is_out) => None,
            None if berth.disorder => Some(Fate::DroppedOut),
            None => Some(Fate::SawItOut),
        }
    }

    pub fn when_press_appears(&self) -> &'static str {
        match self.is_over() {
            true => "in the end-game report",
            false => "with the next results",
        }
    }

    /// The press that has come since the game ended, each item with its number.
    pub fn statements(&self, reader: &Reader) -> Vec<(u32, PressItem)> {
        let press = self.state.press.iter().filter(|_| self.is_over());
        press
            .map(|it| (it.number, self.press_item(it, reader)))
            .collect()
    }

    /// Nothing, until the game is over.
    pub fn end_game(&self, reader: &Reader) -> Option<EndGame> {
        let Stage::Ended(ending) = self.stage() else {
            return None;
        };
        let tenure = |it: &Tenure| match it.to {
            Some(to) => format!(
                "{}, from {} until {}",
                it.person,
                self.title(it.from),
                self.title(to)
            ),
            None => format!("{}, from {}", it.person, self.title(it.from)),
        };
        let career = |power: Power| {
            let berth = self
                .berth(power)
                .ok()
                .filter(|it| self.may_name(reader, it));
            let centers = self.center_counts(reader, power);
            Career {
                power: self.power_name(power).to_owned(),
                players: berth
                    .iter()
                    .flat_map(|it| &it.tenures)
                    .map(tenure)
                    .collect(),
                eliminated: centers
                    .iter()
                    .rev()
                    .take_while(|it| *it.1 == 0)
                    .last()
                    .map(|it| *it.0),
                centers,
            }
        };
        Some(EndGame {
            name: self.name.clone(),
            variant: self.variant().title().to_owned(),
            result: self.ending_words(ending),
            powers: self.variant().board().played_powers().map(career).collect(),
            statements: self.statements(reader).into_iter().map(|it| it.1).collect(),
        })
    }
}

impl EndGame {
    pub fn doc(&self) -> Doc {
        let mut doc = Doc::new(format!("{}: end-game report", self.name));
        doc.text(format!("{}. {}", self.variant, self.result));
        let mut years: Vec<_> = self
            .powers
            .iter()
            .flat_map(|it| it.centers.keys().copied())
            .collect();
        years.sort_unstable();
        years.dedup();
        for years in years.chunks(15) {
            let head = [String::new()]
                .into_iter()
                .chain(years.iter().map(|it| format!("{:02}", it % 100)));
            let row = |career: &Career| {
                let count = |year| {
                    career
                        .centers
                        .get(year)
                        .map_or(" ?".to_owned(), |it| format!("{it:2}"))
                };
                Vec::from_iter(
                    [career.power.clone()]
                        .into_iter()
                        .chain(years.iter().map(count)),
                )
            };
            doc.table(&Vec::from_iter(
                [head.collect()]
                    .into_iter()
                    .chain(self.powers.iter().map(row)),
            ));
        }
        let story = |career: &Career| {
            let out = career.eliminated.map(|it| format!("out in {it}"));
            let parts: Vec<_> = career.players.iter().cloned().chain(out).collect();
            (!parts.is_empty()).then(|| format!("{}: {}.", career.power, parts.join("; ")))
        };
        doc.list(
            Some("Who played"),
            self.powers.iter().filter_map(story).collect(),
        );
        if !self.statements.is_empty() {
            doc.heading("End-game statements");
        }
        for item in &self.statements {
            doc.quote(item.head(), &item.text);
        }
        doc
    }
}
