//! Lists of games, and what is known of one game or one player.

use std::borrow::Borrow;
use std::collections::BTreeSet;

use chancery_document::{Cell, Document, Link, Table, count, list};
use serde::{Deserialize, Serialize};

use crate::sheet::folded;
use crate::{Career, Done, People, Record, RecordsError, Status, Stint, key};

/// How many years of a centre chart go in one table.
const YEARS_ACROSS: usize = 11;

/// Which games count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub status: Option<Status>,
    pub only_orphans: bool,
    /// By the year that a game ended, or else began.
    pub from_year: Option<u32>,
    pub to_year: Option<u32>,
    pub zine: Option<String>,
    pub variant: Option<String>,
    /// A part of its name or its number.
    pub name: Option<String>,
}

impl Filter {
    pub fn admits(&self, record: &Record) -> bool {
        let is = |wanted: &Option<String>, own: &str| {
            wanted
                .as_ref()
                .is_none_or(|text| folded(text) == folded(own))
        };
        let variant = self.variant.as_ref().map(|name| {
            let built_in = chancery_game::Variant::built_in(name);
            built_in.map_or(name.clone(), |variant| variant.title().to_owned())
        });
        self.status.is_none_or(|status| status == record.status)
            && (record.is_orphaned || !self.only_orphans)
            && self
                .from_year
                .is_none_or(|from| record.year().is_some_and(|it| it >= from))
            && self
                .to_year
                .is_none_or(|to| record.year().is_some_and(|it| it <= to))
            && is(&self.zine, record.zine.as_deref().unwrap_or_default())
            && (is(&self.variant, record.variant_name()) || is(&variant, record.variant_name()))
            && self
                .name
                .as_ref()
                .is_none_or(|name| key(&record.title()).contains(&key(name)))
    }

    /// Keeps those that it admits: by number, and those that have none last.
    pub fn select(&self, records: &mut Vec<impl Borrow<Record>>) {
        records.retain(|record| self.admits(record.borrow()));
        records.sort_by(|one, other| {
            let [one, other] = [one, other].map(|it| &it.borrow().number);
            (one.is_none(), one).cmp(&(other.is_none(), other))
        });
    }

    pub fn title(&self) -> String {
        let games = match self.status {
            _ if self.only_orphans => "Orphaned games",
            None => "Games",
            Some(Status::Playing) => "Games in progress",
            Some(Status::Finished) => "Finished games",
            Some(Status::Cancelled) => "Cancelled games",
        };
        games.to_owned() + &self.limits()
    }

    /// ` in Erehwon, from 1970`.
    pub(crate) fn limits(&self) -> String {
        let limits = [
            self.variant
                .as_ref()
                .map(|variant| format!(" of {variant}")),
            self.zine.as_ref().map(|zine| format!(" in {zine}")),
            self.from_year.map(|from_year| format!(" from {from_year}")),
            self.to_year.map(|to_year| format!(" up to {to_year}")),
        ];
        limits.into_iter().flatten().collect()
    }
}

/// The games, in the order in which they were entered, and who is who.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    pub records: Vec<Record>,
    pub people: People,
}

pub(crate) fn game_cell(record: &Record) -> Cell {
    Cell::Linked(record.title(), Link::Game(record.name.clone()))
}

fn centers_cell(career: &Career) -> Cell {
    career.centers.map_or(Cell::Blank, Cell::whole)
}

const LOCAL: &str = "A number that is marked local was issued here, and is not an official one.";

impl Stint {
    /// `from S1903 to F1905`. Somebody who played throughout needs no dates.
    fn span(&self, career: &Career) -> Option<String> {
        let dates = [("from", &self.from), ("to", &self.to)].into_iter();
        let dates = dates.filter_map(|date| Some(format!("{} {}", date.0, date.1.as_ref()?)));
        let span = Vec::from_iter(dates).join(" ");
        (!span.is_empty() && (career.players.len() > 1 || self.to.is_some())).then_some(span)
    }
}

impl Record {
    pub fn document(&self) -> Document {
        let mut document = Document::new(self.title());
        let zine = self
            .zine
            .as_ref()
            .map(|zine| format!(", in {zine}"))
            .unwrap_or_default();
        let ended = self
            .ended
            .map(|day| format!(" It ended {day}."))
            .unwrap_or_default();
        document.note(format!(
            "{}{zine}: {}.{ended}",
            self.variant_name(),
            self.outcome()
        ));
        match &self.number {
            None => document.note("It has no number yet."),
            Some(_) if self.is_local_number => document.note(LOCAL),
            Some(_) => {}
        }
        let rows = self.powers.iter().flat_map(|career| {
            let stints = career
                .players
                .iter()
                .map(Some)
                .chain(career.players.is_empty().then_some(None));
            stints.enumerate().map(move |(index, stint)| {
                let first = |cell| if index == 0 { cell } else { Cell::Blank };
                vec![
                    first(Cell::text(&career.power)),
                    stint.map_or(Cell::Blank, |stint| {
                        Cell::Linked(stint.player.clone(), Link::Player)
                    }),
                    Cell::maybe(stint.and_then(|stint| stint.span(career))),
                    first(Cell::text(career.fate(self.status))),
                    first(centers_cell(career)),
                ]
            })
        });
        document.add(Table::new(
            &["Power", "Player", "Played", "Fate", "Centres"],
            rows,
        ));
        let years = self
            .powers
            .iter()
            .flat_map(|career| career.centers_by_year.keys());
        for years in Vec::from_iter(BTreeSet::from_iter(years)).chunks(YEARS_ACROSS) {
            let head = ["Power".to_owned()]
                .into_iter()
                .chain(years.iter().map(ToString::to_string));
            let row = |career: &Career| {
                let count = |year| {
                    career
                        .centers_by_year
                        .get(year)
                        .map_or(Cell::Blank, |&it| Cell::whole(it))
                };
                Vec::from_iter(
                    [Cell::text(&career.power)]
                        .into_iter()
                        .chain(years.iter().copied().map(count)),
                )
            };
            document.add(
                Table::new(&Vec::from_iter(head), self.powers.iter().map(row))
                    .under("Centres by year"),
            );
        }
        document
    }
}

impl Registry {
    pub fn games(&self, filter: &Filter) -> Document {
        let mut records = Vec::from_iter(&self.records);
        filter.select(&mut records);
        let mut document = Document::new(filter.title());
        document.note(format!(
            "The registry has {} of this kind.",
            count(records.len(), "game")
        ));
        if let Some(note) = records
            .iter()
            .any(|record| record.is_local_number)
            .then(|| LOCAL.to_owned())
        {
            document.note(note);
        }
        let row = |record: &&Record| {
            let variant = Some(record.variant_name()).filter(|&record| record != "Standard");
            vec![
                game_cell(record),
                Cell::maybe(variant),
                Cell::maybe(record.zine.as_ref()),
                Cell::text(record.outcome()),
            ]
        };
        document.add(Table::new(
            &["Game", "Variant", "Zine", "Result"],
            records.iter().map(row),
        ));
        document
    }

    /// Every power that `name` has played, under any alias.
    pub fn player(&self, name: &str) -> Done<Document> {
        let (people, mut rows, mut spelling) = (&self.people, Vec::new(), None);
        for record in &self.records {
            for career in &record.powers {
                for stint in career
                    .players
                    .iter()
                    .filter(|stint| people.are_one(&stint.player, name))
                {
                    spelling.get_or_insert(people.resolve(&stint.player));
                    rows.push(vec![
                        game_cell(record),
                        Cell::text(&career.power),
                        Cell::maybe(stint.span(career)),
                        Cell::text(career.fate(record.status)),
                        centers_cell(career),
                    ]);
                }
            }
        }
        let name = spelling.ok_or_else(|| RecordsError::NoSuch("player", name.to_owned()))?;
        let mut document = Document::new(name);
        let aliases: Vec<_> = people
            .aliases()
            .filter(|alias| key(alias.1) == key(name))
            .map(|alias| alias.0)
            .collect();
        if let Some(note) =
            (!aliases.is_empty()).then(|| format!("Also known as {}.", list(aliases, "and")))
        {
            document.note(note);
        }
        document.add(Table::new(
            &["Game", "Power", "Played", "Fate", "Centres"],
            rows,
        ));
        Ok(document)
    }
}
