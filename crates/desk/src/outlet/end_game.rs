//! The end-game report.

use std::collections::{BTreeMap, BTreeSet};

use chancery_document::{Document, Table};
use chancery_judge::Power;
use serde::Serialize;

use super::{PressItem, Reader};
use crate::assignment::Assignment;
use crate::{Desk, Name, Stage, Tenure};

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
        let is_own = self
            .assignment(power)
            .is_ok_and(|assignment| self.is_privy(reader, assignment));
        let is_known = is_own || !self.view(reader).is_fogged();
        let counts = self.state.counts.iter().filter(|_| is_known);
        let known = counts.filter_map(|count| Some((*count.0, (*count.1.get(power.index())?)?)));
        known.collect()
    }

    pub fn lineups(&self, reader: &Reader) -> Vec<Lineup> {
        let lineup = |assignment: &Assignment| Lineup {
            powers: assignment.powers.clone(),
            secret: assignment.secret,
            tenures: assignment
                .tenures
                .iter()
                .filter(|_| self.may_name(reader, assignment))
                .cloned()
                .collect(),
        };
        self.state.assignments.iter().map(lineup).collect()
    }

    /// Nothing while the player of that `name` plays on, or while a spectator may not know.
    pub fn fate(&self, name: &Name) -> Option<Fate> {
        let reader = Reader::Spectator;
        if !self.names_its_players() && !self.is_over() {
            return None;
        }
        let mut public = self
            .state
            .assignments
            .iter()
            .filter(|assignment| !assignment.secret);
        let held = public.find_map(|assignment| {
            let tenure = assignment
                .tenures
                .iter()
                .rfind(|tenure| tenure.person.name == *name)?;
            Some((assignment, tenure))
        });
        let Some((assignment, tenure)) = held else {
            return self.is_over().then_some(Fate::NeverPlayed);
        };
        let is_out =
            |&power: &Power| self.center_counts(&reader, power).values().last() == Some(&0);
        match tenure.to {
            Some(_) => Some(Fate::DroppedOut),
            None if !self.is_over() && !assignment.powers.iter().all(is_out) => None,
            None if assignment.disorder => Some(Fate::DroppedOut),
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
            .map(|press| (press.number, self.press_item(press, reader)))
            .collect()
    }

    /// Nothing, until the game is over.
    pub fn end_game(&self, reader: &Reader) -> Option<EndGame> {
        let Stage::Ended(ending) = self.stage() else {
            return None;
        };
        let tenure = |tenure: &Tenure| match tenure.to {
            Some(to) => format!(
                "{}, from {} until {}",
                tenure.person,
                self.title(tenure.from),
                self.title(to)
            ),
            None => format!("{}, from {}", tenure.person, self.title(tenure.from)),
        };
        let career = |power: Power| {
            let assignment = self
                .assignment(power)
                .ok()
                .filter(|assignment| self.may_name(reader, assignment));
            let mut players = Vec::from_iter(
                assignment
                    .iter()
                    .flat_map(|it| &it.tenures)
                    .map(|it| (it.from, tenure(it))),
            );
            if let Some(&(first, last)) = assignment.and(self.state.computer_spells.get(&power)) {
                players.push((
                    first,
                    format!(
                        "a computer, first in {} and last in {}",
                        self.title(first),
                        self.title(last)
                    ),
                ));
                players.sort_by_key(|player| player.0);
            }
            let centers = self.center_counts(reader, power);
            Career {
                power: self.power_name(power).to_owned(),
                players: players.into_iter().map(|player| player.1).collect(),
                eliminated: centers
                    .iter()
                    .rev()
                    .take_while(|center| *center.1 == 0)
                    .last()
                    .map(|center| *center.0),
                centers,
            }
        };
        Some(EndGame {
            name: self.name.clone(),
            variant: self.variant().title().to_owned(),
            result: self.ending_words(ending),
            powers: self.variant().board().played_powers().map(career).collect(),
            statements: self
                .statements(reader)
                .into_iter()
                .map(|statement| statement.1)
                .collect(),
        })
    }
}

impl EndGame {
    /// Each power's centres year by year, in tables of at most `across` years. `corner` heads the powers.
    pub fn center_chart(&self, corner: &str, across: usize) -> Vec<Table> {
        let years =
            BTreeSet::from_iter(self.powers.iter().flat_map(|career| career.centers.keys()));
        let table = |years: &[&u32]| {
            let head = [corner.to_owned()]
                .into_iter()
                .chain(years.iter().map(|&year| format!("{:02}", year % 100)));
            let row = |career: &Career| {
                let count = |&year| {
                    career
                        .centers
                        .get(year)
                        .map_or("?".to_owned(), usize::to_string)
                };
                [career.power.clone()]
                    .into_iter()
                    .chain(years.iter().map(count))
                    .collect()
            };
            Table::of_text(head.collect(), 1, self.powers.iter().map(row).collect())
        };
        Vec::from_iter(years).chunks(across).map(table).collect()
    }

    pub fn doc(&self) -> Document {
        let mut doc = Document::new(format!("{}: end-game report", self.name));
        doc.text(format!("{}. {}", self.variant, self.result));
        self.center_chart("", 15)
            .into_iter()
            .for_each(|table| doc.add(table));
        let story = |career: &Career| Some(format!("{}: {}", career.power, career.story()?));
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

impl Career {
    /// `Ann; Bob from Fall 1903; out in 1907.`
    pub fn story(&self) -> Option<String> {
        let parts = Vec::from_iter(
            self.players
                .iter()
                .cloned()
                .chain(self.eliminated.map(|year| format!("out in {year}"))),
        );
        (!parts.is_empty()).then(|| parts.join("; ") + ".")
    }
}
