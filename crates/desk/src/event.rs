//! What happens to a game. Old logs must replay as they did, so new behaviour needs a new case.

use std::collections::BTreeMap;

use chancery_game::{Phase, Snapshot};
use chancery_judge::Power;
use chancery_notation::order_set::{Incident, OrderSet};
use chancery_tactics::Skill;
use jiff::Timestamp;

use crate::assignment::{File, OrderSets};
use crate::{Actor, Carrier, Length, OrderKind, Past, Plan, Player, Receipt, Settings, Via};

/// One line of a game's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub at: Timestamp,
    pub by: Actor,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Opened(Box<Opening>),
    Configured(Box<Settings>),
    Joined(Applicant),
    Left(Player),
    /// The game could not begin at its `start-time`.
    StartPassed,
    /// The list is full, and these are asked to say that they are here.
    Summoned(Vec<Player>),
    /// `lots` holds each number that was drawn.
    Started {
        game: Box<Snapshot>,
        players: Vec<(Power, Player)>,
        lots: Vec<usize>,
    },
    PastRecorded {
        power: Power,
        past: Past,
    },
    Repositioned(Box<Snapshot>),
    StandbysListed(Vec<Player>),
    /// They have given up a seat, even if before its first turn.
    Departed(Player),

    /// `text` is exactly what was sent, and `via` how it came. A paste names each power itself.
    Submitted {
        text: String,
        via: Via,
        pasted: bool,
        order_kind: OrderKind,
        filings: Vec<Filing>,
        provenance: Provenance,
    },
    /// A correction made the orders on file worth another look.
    Rechecked(Box<Filing>),
    Readied {
        power: Power,
        ready: bool,
    },
    /// The power is put in civil disorder, so nothing that it has on file is played.
    OrdersDropped {
        power: Power,
    },
    SeparationAsked {
        power: Power,
        asked: bool,
    },
    Judged(Box<Adjudication>),
    Published(Box<Publication>),

    Scheduled {
        deadline: Option<Timestamp>,
        cause: Cause,
    },
    Paused,
    PausedByVote,
    /// The game came out of a backup, and may lack orders, so it is paused.
    Restored,
    AbsenceBooked {
        power: Power,
        from: Timestamp,
        to: Timestamp,
    },
    AbsenceCancelled {
        power: Power,
        from: Timestamp,
    },
    Reminded {
        powers: Vec<Power>,
    },
    LastCall {
        powers: Vec<Power>,
        until: Timestamp,
    },
    Held(Hold),
    Carried(Option<Box<Carrier>>),
    /// The orders are final, and are judged when the zine comes out.
    Closed,

    PressSent(Press),
    /// By its own writer.
    PressRevised {
        number: u32,
        text: String,
    },
    PressCut {
        number: u32,
        text: String,
    },
    PressWithdrawn {
        number: u32,
    },
    /// `people` are those who ran the powers then, so that no later player reads it.
    LetterSent {
        from: Power,
        to: Vec<Power>,
        people: Vec<Player>,
        text: String,
        plan: Option<Box<Plan>>,
    },
    ContactOffered(Contact),

    Voted {
        power: Power,
        number: u32,
        yes: bool,
    },
    /// The seat has changed hands, and its votes are for the newcomer to cast.
    VotesDropped {
        power: Power,
    },
    Ended(Ending),
    Revealed {
        power: Power,
    },

    /// Something has changed in what everybody may know of who plays and who has ordered. It says
    /// no more, so that the feed can follow that without showing the events behind it.
    StandingsChanged,

    /// It is also printed with the next results.
    News(News),
}

/// All that is fixed when a game is opened, but for its variant's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub settings: Settings,
    pub preset: String,
    pub rules_title: Option<String>,
    /// Every lot follows from it, so it is secret.
    pub seed: u64,
    pub game: Snapshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applicant {
    pub person: Player,
    pub preferences: Vec<Vec<Power>>,
    /// They count as present until then, in a game that waits for all to be.
    pub present_until: Option<Timestamp>,
}

/// What a message of orders came with, so that it can be put in its place among the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The phase that it was sent for.
    pub phase: Option<Phase>,
    /// A power of the player who wrote it for all of theirs.
    pub seat: Option<Power>,
    /// It is the whole set.
    pub replace: bool,
    /// When it came, if that was before it was read.
    pub arrived: Option<Timestamp>,
}

/// One power's file after a message, and what its sender was told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filing {
    pub power: Power,
    pub file: File,
    /// Whose orders they are, if that player has a name.
    pub author: Option<Player>,
    pub receipt: Receipt,
    /// Its player was ready, and is so no longer.
    pub unreadies: bool,
    /// It came by a tap, and might otherwise have let the season go ahead.
    pub is_unfinished: bool,
    /// It is such a tap, and an overdue season was waiting for its seat.
    pub is_awaited: bool,
}

/// The orders by which one power is judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrdersUsed {
    pub order_sets: OrderSets,
    /// Perpetual or sealed orders, for the units that have no other.
    pub fallback: OrderSet,
}

/// The judging of one deadline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjudication {
    pub before: Snapshot,
    pub incidents: Vec<Incident>,
    /// The phases that shared the deadline.
    pub round: Vec<Phase>,
    pub orders_by_power: BTreeMap<Power, OrdersUsed>,
    /// The powers for which a computer gave the orders that nobody had sent.
    pub computers: BTreeMap<Power, Skill>,
    /// The game after each phase that was judged, with its results.
    pub seasons: Vec<Snapshot>,
}

/// All that goes out together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Publication {
    /// Where its [`Event::Judged`] is in the log, if it has results.
    pub judged: Option<usize>,
    pub news: Vec<News>,
    pub press: Vec<Press>,
    pub next: Vec<Phase>,
    pub deadline: Option<Timestamp>,
    pub ending: Option<Ending>,
}

/// Why a deadline was set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NewSeason,
    Gamesmaster,
    Resumed,
    Absence,
    /// The deadline was noticed late.
    Grace,
    Zine,
    /// A seat changed hands just before the deadline.
    Newcomer,
    /// The last deadline was set by a clock that was ahead.
    WrongClock,
    /// The players have voted for more time.
    Vote,
}

/// Why a season whose deadline has passed is not judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hold {
    Gamesmaster,
    FullSet,
    Deputies(Vec<Power>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub number: u32,
    /// Who wrote it. This is published only if it is `signed`.
    pub author: Author,
    pub signed: bool,
    pub dateline: Option<String>,
    pub text: String,
    /// The gamesmaster has shortened it.
    pub cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Author {
    Power(Power),
    Spectator(Player),
    Gamesmaster,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    pub from: Player,
    pub to: Player,
    pub details: String,
}

/// A seat is named by its first public power.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Motion {
    /// With no seats named, it includes all who survive until the vote is counted.
    Draw(Vec<Power>),
    Concession(Power),
    Pause,
    Resume,
    Extend(Length),
}

impl Motion {
    pub fn ends_the_game(&self) -> bool {
        matches!(self, Self::Draw(_) | Self::Concession(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The winner's public powers, and the secret ones that the win needed.
    Win(Vec<Power>),
    Concession(Power),
    Draw(Vec<Power>),
    /// The last year was played, and these seats survived it.
    LastYear(Vec<Power>),
    /// Every player was in debt, and these seats survived.
    Stalemate(Vec<Power>),
    /// No person had a unit left, or could build one.
    OnlyComputers,
    Cancelled(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Of(Power, SeatNews),
    Separated,
    /// Every player has left, so the game is paused.
    Deserted,
    Ruling(String),
    Erratum {
        phase: Phase,
        reason: String,
    },
    SettingsChanged(Vec<(String, String)>),
    Proposed {
        number: u32,
        motion: Motion,
    },
    ProposalWithdrawn {
        number: u32,
        motion: Motion,
    },
    VoteCounted {
        number: u32,
        motion: Motion,
        passed: bool,
    },
}

/// News of one power.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatNews {
    /// No orders came. It `counts` towards losing the seat if they were moves.
    Missed {
        counts: bool,
    },
    MissStruck,
    SealedUsed,
    Proxied {
        unit: String,
        to: Power,
    },
    /// With nobody, none was free or none is sought.
    StandbyCalled(Option<Player>),
    /// One is found for the season in which none was free.
    StandbyFound(Player),
    /// The standby's retreats or adjustments were used. Only moves win the seat.
    StandbyUsed,
    /// Its player has ordered again, so this standby's orders are dropped.
    Returned(Option<Player>),
    StandbySeated(Player),
    Seated(Player),
    Resigned,
    Substitute(Option<Player>),
    SubstituteSeated(Player),
    Disorder,
    ComputerSeated(Skill),
    /// A computer orders for it from now on, for as long as it is in civil disorder.
    Minded(Skill),
}
