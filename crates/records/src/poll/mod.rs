//! Polls, by secret ballot.

mod ballot;

use std::collections::{BTreeMap, BTreeSet};

use chancery_desk::{DeskError, Zone, one_line};
use chancery_document::{Cell, Document, Table, count};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::subject::places;
use crate::{Done, People, RecordsError, is_better_cased, key, require};

const MAX_NAMES: usize = 300;
const MAX_BALLOTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PollKind {
    /// The first on a list of `length` has that many points, and the last has 1.
    Ranked {
        length: usize,
    },
    /// Out of ten. A mean needs `least` marks to count.
    Marks {
        least: usize,
    },
    Approval,
}

impl PollKind {
    pub const NAMES: [(&str, &str); 3] = [
        ("ranked", "A ranked list"),
        ("marks", "Marks out of ten"),
        ("approval", "Approval"),
    ];

    /// `size` is the length of a ranked list, or the least number of marks.
    pub fn named(name: &str, size: Option<usize>) -> Done<Self> {
        match (name, size) {
            (_, Some(size)) if !(1..=MAX_NAMES).contains(&size) => Err(RecordsError::Unreadable(
                format!("the number must be from 1 to {MAX_NAMES}"),
            )),
            ("ranked", _) => Ok(Self::Ranked {
                length: size.unwrap_or(14),
            }),
            ("marks", _) => Ok(Self::Marks {
                least: size.unwrap_or(1),
            }),
            ("approval", _) => Ok(Self::Approval),
            _ => Err(RecordsError::NoSuch("kind of poll", name.to_owned())),
        }
    }
}

/// Each name on it, with its points in tenths.
type Ballot = Vec<(String, u32)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Poll {
    name: String,
    kind: PollKind,
    /// With none, a voter may name anybody.
    candidates: Vec<String>,
    deadline: Timestamp,
    time_zone: Zone,
    /// Until the poll closes, by each voter's key, so that a ballot can be changed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unsealed: BTreeMap<String, Unsealed>,
    /// Both are kept sorted, so that then not even the stored poll tells whose a ballot is.
    voters: BTreeSet<String>,
    ballots: Vec<Ballot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Unsealed {
    ballot: Ballot,
    /// Its voter cast it, so the organiser can neither read it nor replace it.
    is_own: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Voter<'a> {
    InPerson(&'a str),
    /// The organiser enters their ballot.
    ByPost(&'a str),
}

impl Poll {
    pub fn new(
        name: &str,
        kind: PollKind,
        candidates: &[&str],
        deadline: Timestamp,
        time_zone: Zone,
        now: Timestamp,
    ) -> Done<Self> {
        require(deadline > now, DeskError::InThePast.into())?;
        require(
            candidates.len() <= MAX_NAMES,
            RecordsError::TooMany(MAX_NAMES, "candidates"),
        )?;
        let mut seen = BTreeSet::new();
        let candidates = candidates
            .iter()
            .filter(|candidate| !candidate.trim().is_empty() && seen.insert(key(candidate)));
        Ok(Self {
            name: one_line("a poll's name", name)?,
            kind,
            candidates: candidates
                .map(|candidate| one_line("a candidate", candidate))
                .collect::<Result<_, _>>()?,
            deadline,
            time_zone,
            unsealed: BTreeMap::new(),
            voters: BTreeSet::new(),
            ballots: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> PollKind {
        self.kind
    }

    pub fn candidates(&self) -> &[String] {
        &self.candidates
    }

    pub fn is_open(&self, now: Timestamp) -> bool {
        now < self.deadline
    }

    pub fn has_voted(&self, voter: &str, people: &People) -> bool {
        self.voters.iter().any(|it| people.are_one(it, voter))
    }

    pub fn instructions(&self) -> String {
        match self.kind {
            PollKind::Ranked { length } => {
                format!("List up to {length}, one a line, the best first.")
            }
            PollKind::Marks { .. } => {
                "Give each a mark out of ten, one a line: a name and then its mark.".to_owned()
            }
            PollKind::Approval => "List all whom you approve, one a line.".to_owned(),
        }
    }

    pub fn deadline(&self) -> Timestamp {
        self.deadline
    }

    /// The key of the ballot that `voter` may read and replace.
    fn unsealed_key(&self, voter: Voter, people: &People) -> Option<&String> {
        let (Voter::InPerson(name) | Voter::ByPost(name)) = voter;
        let found = self.unsealed.iter().find(|it| people.are_one(it.0, name));
        found
            .filter(|it| !it.1.is_own || matches!(voter, Voter::InPerson(_)))
            .map(|it| it.0)
    }

    /// As it was read, a line for each name.
    pub fn ballot_of(&self, voter: Voter, people: &People) -> Option<Vec<String>> {
        let ballot = &self.unsealed[self.unsealed_key(voter, people)?].ballot;
        let line = |(place, (name, tenths)): (usize, &(String, u32))| match self.kind {
            PollKind::Ranked { .. } => format!("{place}. {name}"),
            PollKind::Marks { .. } => format!("{name}: {}", f64::from(*tenths) / 10.0),
            PollKind::Approval => name.clone(),
        };
        Some((1..).zip(ballot).map(line).collect())
    }

    /// A second ballot takes the place of the first.
    pub fn vote(&mut self, voter: Voter, text: &str, people: &People, now: Timestamp) -> Done {
        let (Voter::InPerson(name) | Voter::ByPost(name)) = voter;
        let (name, earlier) = (
            one_line("a name", name)?,
            self.unsealed_key(voter, people).cloned(),
        );
        require(self.is_open(now), RecordsError::PollClosed)?;
        if earlier.is_none() {
            require(
                !self.has_voted(&name, people),
                RecordsError::HasVoted(name.clone()),
            )?;
            require(
                self.voters.len() < MAX_BALLOTS,
                RecordsError::TooMany(MAX_BALLOTS, "ballots"),
            )?;
        }
        let (ballot, is_own) = (
            self.read(text, people)?,
            matches!(voter, Voter::InPerson(_)),
        );
        let key = earlier.unwrap_or(key(&name));
        self.voters.insert(key.clone());
        self.unsealed.insert(key, Unsealed { ballot, is_own });
        Ok(())
    }

    /// Takes no more ballots, and forgets whose each is.
    pub fn close(&mut self, now: Timestamp) {
        self.deadline = self.deadline.min(now);
        self.ballots.extend(
            std::mem::take(&mut self.unsealed)
                .into_values()
                .map(|unsealed| unsealed.ballot),
        );
        self.ballots.sort();
    }

    /// Each name with its score and its votes, the best first.
    fn tally<'a>(&'a self, people: &'a People) -> Vec<(&'a str, f64, usize)> {
        let mut sums = BTreeMap::<String, (&str, u32, usize)>::new();
        sums.extend(
            self.candidates
                .iter()
                .map(|candidate| (key(people.resolve(candidate)), (candidate.as_str(), 0, 0))),
        );
        for ballot in self
            .ballots
            .iter()
            .chain(self.unsealed.values().map(|unsealed| &unsealed.ballot))
        {
            // Two names on one ballot may since have become aliases.
            let mut counted = BTreeSet::new();
            for (name, tenths) in ballot
                .iter()
                .filter(|it| counted.insert(key(people.resolve(&it.0))))
            {
                let name = people.resolve(name);
                let sum = sums.entry(key(name)).or_insert((name, 0, 0));
                if is_better_cased(name, sum.0) {
                    sum.0 = name;
                }
                (sum.1, sum.2) = (sum.1 + tenths, sum.2 + 1);
            }
        }
        let score = |(name, tenths, votes): (&'a str, u32, usize)| match self.kind {
            PollKind::Marks { .. } => (name, f64::from(tenths) / (10 * votes.max(1)) as f64, votes),
            _ => (name, f64::from(tenths / 10), votes),
        };
        let mut tally: Vec<_> = sums.into_values().map(score).collect();
        tally.sort_by(|one, other| other.1.total_cmp(&one.1));
        tally
    }

    /// It has no figures until the poll closes.
    pub fn document(&self, people: &People, now: Timestamp) -> Document {
        let (mut document, ballots) = (
            Document::new(&self.name),
            count(self.voters.len(), "ballot"),
        );
        let deadline = self.time_zone.words(self.deadline);
        if self.is_open(now) {
            document.note(format!(
                "{} It closes on {deadline}, and has {ballots} so far.",
                self.instructions()
            ));
            document.add(Table::new(
                &["Candidate"],
                self.candidates
                    .iter()
                    .map(|candidate| vec![Cell::text(candidate)]),
            ));
            return document;
        }
        document.note(format!("It closed on {deadline}, with {ballots}."));
        let least = match self.kind {
            PollKind::Marks { least } => least,
            _ => 0,
        };
        let (placed, short): (Vec<_>, Vec<_>) =
            self.tally(people).into_iter().partition(|it| it.2 >= least);
        let rows = places(placed.iter().map(|it| it.1)).zip(&placed).map(
            |(place, &(name, score, votes))| {
                let [points, mean, share] = match self.kind {
                    PollKind::Ranked { .. } => [Cell::Number(score, 0), Cell::Blank, Cell::Blank],
                    PollKind::Marks { .. } => [Cell::Blank, Cell::Number(score, 2), Cell::Blank],
                    PollKind::Approval => [
                        Cell::Blank,
                        Cell::Blank,
                        Cell::Number((100.0 * score / self.voters.len().max(1) as f64).round(), 0),
                    ],
                };
                vec![
                    place,
                    Cell::text(name),
                    Cell::whole(votes),
                    points,
                    mean,
                    share,
                ]
            },
        );
        document.add(Table::new(
            &["Place", "Name", "Votes", "Points", "Mean", "Per cent"],
            rows,
        ));
        // The mean of one or two marks would give away a ballot.
        let mut short: Vec<_> = short.iter().map(|it| (it.0, it.2)).collect();
        short.sort_unstable();
        let rows = short
            .iter()
            .map(|it| vec![Cell::text(it.0), Cell::whole(it.1)]);
        document.add(
            Table::new(&["Name", "Votes"], rows)
                .under(format!("With fewer than {}", count(least, "vote"))),
        );
        document
    }
}
