//! Where a game's procedure stands.
//!
//! It holds what the next command needs, and not the history, so it barely grows with the years.

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::{Phase, Snapshot};
use chancery_judge::Power;
use chancery_notation::order_set::Incident;
use jiff::Timestamp;

use crate::assignment::{Assignment, File};
use crate::event::*;
use crate::{Carrier, Player, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// How many entries of the log it has taken in.
    pub length: usize,
    /// How many times the position has been set.
    pub revision: u32,
    pub settings: Settings,
    pub preset: String,
    pub rules_title: Option<String>,
    pub seed: u64,
    pub stage: Stage,
    pub game: Snapshot,
    pub incidents: Vec<Incident>,

    pub applicants: Vec<Applicant>,
    pub assignments: Vec<Assignment>,
    pub standbys: Vec<Player>,
    pub departed: Vec<Player>,
    /// The first and the last phase in which a computer ordered for each power.
    pub computer_spells: BTreeMap<Power, (Phase, Phase)>,
    pub files: BTreeMap<Power, File>,
    /// Orders have come since the last results.
    pub heard_anew: bool,
    pub clock: Clock,
    pub carrier: Option<Box<Carrier>>,

    pub press: Vec<Press>,
    pub press_sent: u32,
    pub withdrawn: BTreeSet<u32>,
    pub contacts: Vec<Contact>,
    pub proposals: Vec<Proposal>,
    pub proposed: u32,

    pub news: Vec<News>,
    pub reports: Vec<Report>,
    /// By year, each power's centres at its end, where that is known.
    pub counts: BTreeMap<u32, Vec<Option<usize>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Forming,
    Playing,
    Ended(Ending),
}

impl Stage {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Forming => "forming",
            Self::Playing => "playing",
            Self::Ended(_) => "ended",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub started: Option<Timestamp>,
    pub start_has_passed: bool,
    pub deadline: Option<Timestamp>,
    pub paused: bool,
    /// When the players voted for this pause, if they did.
    pub paused_by_vote: Option<Timestamp>,
    /// It is paused because it came out of a backup.
    pub restored: bool,
    pub reminded: bool,
    pub graces: u32,
    pub last_call: Option<Timestamp>,
    pub hold: Option<Hold>,
    pub closed: bool,
    pub absences: Vec<Absence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Absence {
    pub power: Power,
    pub from: Timestamp,
    pub to: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub number: u32,
    pub motion: Motion,
    /// It has gone out with results, so the next moves close it.
    pub published: bool,
    pub votes: BTreeMap<Power, bool>,
    /// The seat that cast its first vote.
    pub proposer: Option<Power>,
}

/// Where to find the results of one deadline, or an erratum, in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub published: usize,
    pub judged: Option<usize>,
    /// The phase that was open before it, and the one that was open after.
    pub from: Phase,
    pub to: Phase,
    /// A correction has taken its place.
    pub struck: bool,
}

impl Report {
    pub fn covers(&self, phase: Phase) -> bool {
        self.judged.is_some() && (self.from..self.to).contains(&phase)
    }
}
