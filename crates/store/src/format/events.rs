//! The entries of a game's log.

use std::collections::BTreeMap;

use chancery_desk::assignment::{File, OrderSets};
use chancery_desk::event::*;
use chancery_desk::{
    Actor, Carrier, Length, OrderKind, Pace, Past, Plan, Player, Receipt, Settings, Skill, Tenure,
    Via, Zone,
};
use chancery_game::{Phase, Snapshot};
use chancery_judge::Power;
use chancery_notation::order_set::{Incident, OrderSet};
use jiff::Timestamp;
use jiff::civil::DateTime;

use super::{stored_enum, stored_struct};

stored_struct! {
    Entry { "at" at: Timestamp, "by" by: Actor, "event" event: Event }
}

stored_enum! {
    Event {
        "opened" Opened(value: Box<Opening>),
        "configured" Configured(value: Box<Settings>),
        "joined" Joined(value: Applicant),
        "left" Left(value: Player),
        "departed" Departed(value: Player),
        "summoned" Summoned(value: Vec<Player>),
        "start_passed" StartPassed,
        "started" Started {
            "game" game: Box<Snapshot>, "players" players: Vec<(Power, Player)>,
            "lots" lots: Vec<usize>,
        },
        "past_recorded" PastRecorded { "power" power: Power, "past" past: Past },
        "repositioned" Repositioned(value: Box<Snapshot>),
        "standbys_listed" StandbysListed(value: Vec<Player>),
        "submitted" Submitted {
            "text" text: String, "via" via: Via, "pasted" pasted: bool, "tray" order_kind: OrderKind,
            "filings" filings: Vec<Filing>, "cover" provenance: Provenance,
        },
        "rechecked" Rechecked(value: Box<Filing>),
        "readied" Readied { "power" power: Power, "ready" ready: bool },
        "orders_dropped" OrdersDropped { "power" power: Power },
        "separation_asked" SeparationAsked { "power" power: Power, "asked" asked: bool },
        "judged" Judged(value: Box<Adjudication>),
        "published" Published(value: Box<Publication>),
        "scheduled" Scheduled { "deadline" deadline: Option<Timestamp>, "cause" cause: Cause },
        "paused" Paused,
        "paused_by_vote" PausedByVote,
        "restored" Restored,
        "absence_booked" AbsenceBooked {
            "power" power: Power, "from" from: Timestamp, "to" to: Timestamp,
        },
        "absence_cancelled" AbsenceCancelled { "power" power: Power, "from" from: Timestamp },
        "reminded" Reminded { "powers" powers: Vec<Power> },
        "last_call" LastCall { "powers" powers: Vec<Power>, "until" until: Timestamp },
        "held" Held(value: Hold),
        "carried" Carried(value: Option<Box<Carrier>>),
        "closed" Closed,
        "press_sent" PressSent(value: Press),
        "press_revised" PressRevised { "number" number: u32, "text" text: String },
        "press_cut" PressCut { "number" number: u32, "text" text: String },
        "press_withdrawn" PressWithdrawn { "number" number: u32 },
        "letter_sent" LetterSent {
            "from" from: Power, "to" to: Vec<Power>, "people" people: Vec<Player>,
            "text" text: String, "plan" plan: Option<Box<Plan>>,
        },
        "contact_offered" ContactOffered(value: Contact),
        "voted" Voted { "power" power: Power, "number" number: u32, "yes" yes: bool },
        "votes_dropped" VotesDropped { "power" power: Power },
        "ended" Ended(value: Ending),
        "revealed" Revealed { "power" power: Power },
        "standings_changed" StandingsChanged,
        "news" News(value: News),
    }
}

stored_struct! {
    Opening {
        "settings" settings: Settings, "preset" preset: String,
        "rules_title" rules_title: Option<String>, "seed" seed: u64, "game" game: Snapshot,
    }
}

stored_struct! {
    Applicant { "person" person: Player, "preferences" preferences: Vec<Vec<Power>> }
    optional { "present_until" present_until: Option<Timestamp> }
}

stored_struct! {
    Provenance {} optional {
        "phase" phase: Option<Phase>, "seat" seat: Option<Power>, "replace" replace: bool,
        "arrived" arrived: Option<Timestamp>,
    }
}

stored_struct! {
    Filing {
        "power" power: Power, "file" file: File, "author" author: Option<Player>,
        "receipt" receipt: Receipt,
    } optional {
        "unreadies" unreadies: bool, "unfinished" is_unfinished: bool, "awaited" is_awaited: bool,
    }
}

stored_struct! {
    OrdersUsed {
        "papers" order_sets: OrderSets,
    } optional {
        "fallback" fallback: OrderSet,
    }
}

stored_struct! {
    Adjudication {
        "before" before: Snapshot, "deeds" incidents: Vec<Incident>, "round" round: Vec<Phase>,
        "hands" orders_by_power: BTreeMap<Power, OrdersUsed>, "seasons" seasons: Vec<Snapshot>,
    } optional {
        "computers" computers: BTreeMap<Power, Skill>,
    }
}

stored_enum! {
    Skill { "easy" Easy, "strong" Strong }
}

stored_struct! {
    Publication {
        "judged" judged: Option<usize>, "news" news: Vec<News>, "press" press: Vec<Press>,
        "next" next: Vec<Phase>, "deadline" deadline: Option<Timestamp>,
        "ending" ending: Option<Ending>,
    }
}

stored_enum! {
    Cause {
        "new_season" NewSeason, "gamesmaster" Gamesmaster, "resumed" Resumed, "absence" Absence,
        "grace" Grace, "zine" Zine, "newcomer" Newcomer, "wrong_clock" WrongClock, "vote" Vote,
    }
}

stored_enum! {
    Hold { "gamesmaster" Gamesmaster, "full_set" FullSet, "deputies" Deputies(value: Vec<Power>) }
}

stored_struct! {
    Press {
        "number" number: u32, "author" author: Author, "signed" signed: bool,
        "dateline" dateline: Option<String>, "text" text: String, "cut" cut: bool,
    }
}

stored_enum! {
    Author {
        "power" Power(value: Power),
        "spectator" Spectator(value: Player),
        "gamesmaster" Gamesmaster,
    }
}

stored_struct! {
    Plan { "phase" phase: Phase, "orders" orders: Vec<(Power, OrderSet)> }
}

stored_struct! {
    Contact { "from" from: Player, "to" to: Player, "details" details: String }
}

stored_enum! {
    Motion {
        "draw" Draw(value: Vec<Power>), "concession" Concession(value: Power),
        "pause" Pause, "resume" Resume, "extend" Extend(value: Length),
    }
}

stored_enum! {
    Ending {
        "win" Win(value: Vec<Power>),
        "concession" Concession(value: Power),
        "draw" Draw(value: Vec<Power>),
        "last_year" LastYear(value: Vec<Power>),
        "stalemate" Stalemate(value: Vec<Power>),
        "only_computers" OnlyComputers,
        "cancelled" Cancelled(value: String),
    }
}

stored_enum! {
    News {
        "of" Of(first: Power, second: SeatNews),
        "separated" Separated,
        "deserted" Deserted,
        "ruling" Ruling(value: String),
        "erratum" Erratum { "phase" phase: Phase, "reason" reason: String },
        "settings_changed" SettingsChanged(value: Vec<(String, String)>),
        "proposed" Proposed { "number" number: u32, "motion" motion: Motion },
        "proposal_withdrawn" ProposalWithdrawn { "number" number: u32, "motion" motion: Motion },
        "vote_counted" VoteCounted {
            "number" number: u32, "motion" motion: Motion, "passed" passed: bool,
        },
    }
}

stored_enum! {
    SeatNews {
        "missed" Missed { "counts" counts: bool },
        "miss_struck" MissStruck,
        "sealed_used" SealedUsed,
        "proxied" Proxied { "unit" unit: String, "to" to: Power },
        "standby_called" StandbyCalled(value: Option<Player>),
        "standby_found" StandbyFound(value: Player),
        "standby_used" StandbyUsed,
        "returned" Returned(value: Option<Player>),
        "standby_seated" StandbySeated(value: Player),
        "seated" Seated(value: Player),
        "resigned" Resigned,
        "substitute" Substitute(value: Option<Player>),
        "substitute_seated" SubstituteSeated(value: Player),
        "disorder" Disorder,
        "computer_seated" ComputerSeated(value: Skill),
        "minded" Minded(value: Skill),
    }
}

stored_enum! {
    Actor { "gamesmaster" Gamesmaster, "person" Player(value: Player), "clock" Clock }
}

stored_struct! {
    Past {
        "players" players: Vec<Tenure<Player>>, "centers" centers: BTreeMap<u32, usize>,
        "misses" misses: u32, "standby" standby: Option<Player>,
    }
}

stored_struct! {
    Tenure { "person" person: Player, "from" from: Phase, "to" to: Option<Phase> }
}

stored_struct! {
    Carrier {
        "zine" zine: String, "time_zone" time_zone: Zone, "deadline" deadline: Option<DateTime>,
        "schedule" schedule: Option<Pace>, "minimum" minimum: Option<Length>,
        "holds_results" holds_results: bool,
    }
}
