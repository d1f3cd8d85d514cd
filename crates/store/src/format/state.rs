//! Where a game stands. It follows from the log, and is kept so that no request need read that.

use std::collections::{BTreeMap, BTreeSet};

use chancery_desk::assignment::{Assignment, Call, File};
use chancery_desk::event::{Applicant, Contact, Press};
use chancery_desk::state::{Absence, Clock, Proposal};
use chancery_desk::{
    Carrier, Ending, Hold, Motion, News, Player, Report, Settings, Skill, Stage, State, Tenure,
};
use chancery_game::{Phase, Snapshot};
use chancery_judge::Power;
use chancery_notation::order_set::Incident;
use jiff::Timestamp;

use super::{stored_enum, stored_struct};

stored_struct! {
    State {
        "length" length: usize, "revision" revision: u32, "settings" settings: Settings,
        "preset" preset: String, "rules_title" rules_title: Option<String>, "seed" seed: u64,
        "stage" stage: Stage, "game" game: Snapshot, "deeds" incidents: Vec<Incident>,
        "applicants" applicants: Vec<Applicant>, "berths" assignments: Vec<Assignment>,
        "standbys" standbys: Vec<Player>, "files" files: BTreeMap<Power, File>,
        "heard_anew" heard_anew: bool, "clock" clock: Clock,
        "carrier" carrier: Option<Box<Carrier>>, "press" press: Vec<Press>,
        "press_sent" press_sent: u32, "withdrawn" withdrawn: BTreeSet<u32>,
        "contacts" contacts: Vec<Contact>, "proposals" proposals: Vec<Proposal>,
        "proposed" proposed: u32, "news" news: Vec<News>, "reports" reports: Vec<Report>,
        "counts" counts: BTreeMap<u32, Vec<Option<usize>>>,
    } optional {
        "departed" departed: Vec<Player>, "computer_spells" computer_spells: BTreeMap<Power, (Phase, Phase)>,
    }
}

stored_enum! {
    Stage { "forming" Forming, "playing" Playing, "ended" Ended(value: Ending) }
}

stored_struct! {
    Clock {} optional {
        "started" started: Option<Timestamp>, "deadline" deadline: Option<Timestamp>,
        "paused" paused: bool, "restored" restored: bool, "reminded" reminded: bool,
        "graces" graces: u32, "last_call" last_call: Option<Timestamp>, "hold" hold: Option<Hold>,
        "closed" closed: bool, "away" absences: Vec<Absence>,
        "start_has_passed" start_has_passed: bool, "paused_by_vote" paused_by_vote: Option<Timestamp>,
    }
}

stored_struct! {
    Absence { "power" power: Power, "from" from: Timestamp, "to" to: Timestamp }
}

stored_struct! {
    Proposal {
        "number" number: u32, "motion" motion: Motion, "published" published: bool,
        "votes" votes: BTreeMap<Power, bool>,
    } optional {
        "proposer" proposer: Option<Power>,
    }
}

stored_struct! {
    Report {
        "published" published: usize, "judged" judged: Option<usize>, "from" from: Phase,
        "to" to: Phase, "struck" struck: bool,
    }
}

stored_struct! {
    Assignment {} optional {
        "powers" powers: Vec<Power>, "secret" secret: bool, "tenures" tenures: Vec<Tenure>,
        "vacant" vacant: bool, "computer" computer: Option<Skill>, "substitute" substitute: Option<(Player, Phase)>,
        "misses" misses: u32, "call" call: Option<Call>, "disorder" disorder: bool,
        "ready" ready: Option<bool>, "asks_separation" asks_separation: bool,
        "revealed" revealed: bool, "unfinished" is_unfinished: bool, "awaited_tap" awaited_tap: Option<Timestamp>,
    }
}

stored_struct! {
    Call { "asked" asked: Vec<Option<Player>> }
}
