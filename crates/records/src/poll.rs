//! Polls, by secret ballot.

use std::collections::{BTreeMap, BTreeSet};

use chancery_desk::{DeskError, Zone, one_line};
use chancery_notation::count;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::exhibit::places;
use crate::{Cell, Done, Exhibit, People, RecordsError, Table, is_better_cased, key, require};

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
    /// Both are kept sorted, so that not even the stored poll tells whose a ballot is.
    voters: BTreeSet<String>,
    ballots: Vec<Ballot>,
}

/// Without its number or its bullet.
fn bare(line: &str) -> &str {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let numbered = rest
        .strip_prefix(['.', ')'])
        .filter(|it| it.starts_with(' ') && rest != line);
    numbered.or(line.strip_prefix("- ")).unwrap_or(line).trim()
}

/// `Erehwon: 7.5`.
fn marked(line: &str) -> Result<(&str, u32), String> {
    let refusal = || format!("`{line}` must end in a mark from 0 to 10");
    let (name, mark) = line
        .trim_end_matches("/10")
        .rsplit_once([' ', '\t', ':', '='])
        .ok_or_else(refusal)?;
    let mark = mark
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|it| (0.0..=10.0).contains(it));
    Ok((
        name.trim_end_matches([' ', '\t', ':', '=', '-']),
        (mark.ok_or_else(refusal)? * 10.0).round() as u32,
    ))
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
            .filter(|it| !it.trim().is_empty() && seen.insert(key(it)));
        Ok(Self {
            name: one_line("a poll's name", name)?,
            kind,
            candidates: candidates
                .map(|it| one_line("a candidate", it))
                .collect::<Result<_, _>>()?,
            deadline,
            time_zone,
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

    fn choice(
        &self,
        line: &str,
        ballot: &Ballot,
        people: &People,
    ) -> Result<(String, u32), String> {
        let (name, tenths) = match self.kind {
            PollKind::Ranked { length } if ballot.len() >= length => {
                return Err(format!("the list may have only {length}"));
            }
            PollKind::Ranked { length } => (line, 10 * (length - ballot.len()) as u32),
            PollKind::Marks { .. } => marked(line)?,
            PollKind::Approval => (line, 10),
        };
        let name = match self.candidates.iter().find(|it| people.are_one(it, name)) {
            Some(candidate) => candidate.clone(),
            None if self.candidates.is_empty() => {
                one_line("a name", name).map_err(|it| it.to_string())?
            }
            None => return Err(format!("`{name}` is not a candidate")),
        };
        match ballot.iter().any(|it| people.are_one(&it.0, &name)) {
            true => Err(format!("{name} is named twice")),
            false => Ok((name, tenths)),
        }
    }

    pub fn vote(&mut self, voter: &str, text: &str, people: &People, now: Timestamp) -> Done {
        let voter = one_line("a name", voter)?;
        require(self.is_open(now), RecordsError::PollClosed)?;
        require(
            !self.has_voted(&voter, people),
            RecordsError::HasVoted(voter.clone()),
        )?;
        require(
            self.ballots.len() < MAX_BALLOTS,
            RecordsError::TooMany(MAX_BALLOTS, "ballots"),
        )?;
        let mut ballot = Ballot::new();
        for (number, line) in (1..).zip(text.lines()).filter(|it| !it.1.trim().is_empty()) {
            require(
                ballot.len() < MAX_NAMES,
                RecordsError::TooMany(MAX_NAMES, "names on a ballot"),
            )?;
            let choice = self.choice(bare(line.trim()), &ballot, people);
            ballot.push(choice.map_err(|it| RecordsError::BadLine(number, it))?);
        }
        require(!ballot.is_empty(), DeskError::Empty.into())?;
        self.voters.insert(key(&voter));
        self.ballots.push(ballot);
        self.ballots.sort();
        Ok(())
    }

    /// Each name with its score and its votes, the best first.
    fn tally<'a>(&'a self, people: &'a People) -> Vec<(&'a str, f64, usize)> {
        let mut sums = BTreeMap::<String, (&str, u32, usize)>::new();
        sums.extend(
            self.candidates
                .iter()
                .map(|it| (key(people.resolve(it)), (it.as_str(), 0, 0))),
        );
        for ballot in &self.ballots {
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
    pub fn exhibit(&self, people: &People, now: Timestamp) -> Exhibit {
        let (mut exhibit, ballots) = (
            Exhibit::new(&self.name),
            count(self.ballots.len(), "ballot"),
        );
        let deadline = self.time_zone.words(self.deadline);
        if self.is_open(now) {
            exhibit.note(format!(
                "{} It closes on {deadline}, and has {ballots} so far.",
                self.instructions()
            ));
            exhibit.add(Table::new(
                &["Candidate"],
                self.candidates.iter().map(|it| vec![Cell::text(it)]),
            ));
            return exhibit;
        }
        exhibit.note(format!("It closed on {deadline}, with {ballots}."));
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
                        Cell::Number(
                            (100.0 * score / self.ballots.len().max(1) as f64).round(),
                            0,
                        ),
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
        exhibit.add(Table::new(
            &["Place", "Name", "Votes", "Points", "Mean", "Per cent"],
            rows,
        ));
        // The mean of one or two marks would give away a ballot.
        let mut short: Vec<_> = short.iter().map(|it| (it.0, it.2)).collect();
        short.sort_unstable();
        let rows = short
            .iter()
            .map(|it| vec![Cell::text(it.0), Cell::whole(it.1)]);
        exhibit.add(
            Table::new(&["Name", "Votes"], rows)
                .under(format!("With fewer than {}", count(least, "vote"))),
        );
        exhibit
    }
}
