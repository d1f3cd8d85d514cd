//! What may be asked of a desk.

use std::collections::BTreeMap;
use std::fmt;

use chancery_game::{Phase, Ruling, Setup};
use chancery_judge::{Order, Power};
use chancery_tactics::Skill;
use jiff::Timestamp;
use serde::Serialize;
use strum::{EnumDiscriminants, EnumIter, EnumString, IntoStaticStr};

use crate::{Carrier, Length, Log, Motion, Name, Player, Settings, Tenure};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    /// May do anything on a player's behalf.
    Gamesmaster,
    Player(Player),
    Clock,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub by: Actor,
    /// A phase of the open deadline, as its sender saw it.
    pub phase: Option<Phase>,
    /// [`Desk::revision`](crate::Desk::revision), as its sender saw it.
    pub revision: Option<u32>,
    pub command: Command,
}

impl Request {
    pub fn new(by: Actor, command: Command) -> Self {
        Self {
            by,
            phase: None,
            revision: None,
            command,
        }
    }
}

/// All that a desk needs from outside.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub now: Timestamp,
    /// Orders sent up to this time have all arrived, so no later deadline is due yet.
    pub heard_until: Timestamp,
    /// When the request came, if it is only being read now.
    pub arrived: Option<Timestamp>,
    /// The standbys to ask once the game's own list has run out.
    pub pool: &'a [Name],
    pub log: &'a dyn Log,
    /// The open moves of those computers that have finished thinking.
    pub thoughts: &'a [Order],
}

impl Context<'_> {
    /// With no history, which only corrections, late orders and a wrong clock need.
    pub fn at(now: Timestamp) -> Self {
        Self {
            now,
            heard_until: now,
            arrived: None,
            pool: &[],
            thoughts: &[],
            log: const { &Vec::new() },
        }
    }
}

/// How orders came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Via {
    Site,
    /// One tap on the site's map. More may follow, so it never brings the season on.
    Tap,
    Api,
    Mail,
    Discord,
    CommandLine,
    Ruling,
    LastGamesmaster,
    /// In the gamesmaster's own words, which may be none.
    Other(String),
}

impl fmt::Display for Via {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Site => "the site",
            Self::Tap => "taps on the map",
            Self::Api => "the API",
            Self::Mail => "e-mail",
            Self::Discord => "Discord",
            Self::CommandLine => "the command line",
            Self::Ruling => "a ruling",
            Self::LastGamesmaster => "the last gamesmaster",
            Self::Other(words) => words,
        })
    }
}

/// Where a message of orders is filed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OrderKind {
    #[default]
    Orders,
    /// Used only if the player misses again. A called standby's own orders always go here.
    Standby,
    /// Used once, against a future miss.
    Sealed,
    /// Used in every season of moves, for the units that have no other order.
    Perpetual,
}

/// Who may send each, and when, is in `procedure/rights.rs`.
#[derive(Clone, Debug, EnumDiscriminants)]
#[strum_discriminants(
    name(CommandKind),
    derive(EnumIter, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum Command {
    /// Each group in `preferences` is a tie.
    Join {
        person: Name,
        preferences: Vec<Vec<Power>>,
    },
    Leave {
        person: Name,
    },
    /// Starts now. These seats are given by hand, public powers first, and the rest are dealt.
    Start {
        seats: Vec<(Name, Vec<Power>)>,
    },
    Configure(Box<Settings>),

    /// With no `power`, the text names each: any for the gamesmaster, and for a player their public
    /// ones. With `replace`, it is the whole set.
    Submit {
        power: Option<Power>,
        order_kind: OrderKind,
        text: String,
        via: Via,
        replace: bool,
    },
    /// Sealed orders that are guidance for somebody else.
    NameDeputy {
        power: Power,
        deputy: Name,
        guidance: String,
    },
    DismissDeputy {
        power: Power,
    },
    Ready {
        power: Power,
        ready: bool,
    },
    AskSeparation {
        power: Power,
        asked: bool,
    },
    /// Files `orders`, if there are any, and prints `ruling` with the results.
    Rule {
        ruling: String,
        orders: Option<(Power, String)>,
    },
    Judge {
        force: bool,
    },
    Correct(Box<Correction>),

    /// Puts the game on a zine's calendar, or takes it off.
    Carry(Option<Box<Carrier>>),
    /// Judges the season that was closed for the zine, if there is one.
    Release,

    /// Does whatever the time calls for.
    Tick,
    ExtendBy(Length),
    SetDeadline(Timestamp),
    Pause,
    Resume,
    /// Pauses a game that has come out of a backup, if it would go on by itself.
    Restore,
    /// Sets the deadline again, if a clock that was ahead has set it.
    MendClock,
    BookAbsence {
        power: Power,
        from: Timestamp,
        to: Timestamp,
    },
    /// Of the one that begins at `from`. A deadline that it has already moved stays.
    CancelAbsence {
        power: Power,
        from: Timestamp,
    },

    Seat {
        power: Power,
        person: Name,
    },
    /// Of a power that [`Desk::open_seats`](crate::Desk::open_seats) offers.
    TakeSeat {
        power: Power,
        person: Name,
    },
    /// With no `power`, it is every seat that has no named player, and a game that is forming starts.
    SeatComputer {
        power: Option<Power>,
        skill: Skill,
    },
    Resign {
        power: Power,
    },
    NameSubstitute {
        power: Power,
        person: Option<Name>,
    },
    ListStandbys(Vec<Name>),
    Volunteer {
        person: Name,
    },
    /// Leaves the list of standbys.
    StandDown {
        person: Name,
    },
    StrikeMiss {
        power: Power,
    },
    DeclareDisorder {
        power: Power,
    },

    /// With no `power`, it is from a spectator or the gamesmaster. Once the game is over, it is an
    /// end-game statement.
    Press {
        power: Option<Power>,
        dateline: Option<String>,
        signed: Option<bool>,
        text: String,
    },
    /// Changes the item at `place` among its writer's own that have not appeared. With no text, it is withdrawn.
    RevisePress {
        power: Option<Power>,
        place: usize,
        text: Option<String>,
    },
    CutPress {
        number: u32,
        text: String,
    },
    /// Withholds it if it has not appeared, and otherwise leaves a mark.
    WithdrawPress {
        number: u32,
    },
    /// `plan` is orders for any units, or else empty.
    Letter {
        from: Power,
        to: Vec<Power>,
        text: String,
        plan: String,
    },
    ShareContact {
        from: Power,
        to: Power,
        details: String,
    },

    Propose {
        power: Power,
        motion: Motion,
    },
    /// Votes for the motion if it is open, and otherwise proposes it.
    Support {
        power: Power,
        motion: Motion,
    },
    Vote {
        power: Power,
        number: u32,
        yes: bool,
    },
    WithdrawProposal {
        power: Power,
        number: u32,
    },
    Cancel {
        reason: String,
    },
    /// Agrees to the publishing of whose secret power this is, once the game is over.
    Reveal {
        power: Power,
    },
}

impl Command {
    pub fn kind(&self) -> CommandKind {
        self.into()
    }
}

/// What was wrong in a season. Anything left out was right.
#[derive(Clone, Debug, Default)]
pub struct Correction {
    /// The last that was judged, if absent.
    pub phase: Option<Phase>,
    /// Printed as the erratum.
    pub reason: String,
    /// Under each power's name, the orders as they should have been read.
    pub orders: Option<String>,
    /// The position before the season, for the powers that it names. One at the open phase is set
    /// without judging anything.
    pub position: Option<Setup>,
    pub rulings: Vec<Ruling>,
}

/// What is known of one power of an orphaned game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Past<P = Player> {
    /// The last is its player now, unless that tenure has ended.
    pub players: Vec<Tenure<P>>,
    /// By year.
    pub centers: BTreeMap<u32, usize>,
    /// The move seasons that it has just missed.
    pub misses: u32,
    /// Who has been asked for orders.
    pub standby: Option<P>,
}

impl<P> Default for Past<P> {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            centers: BTreeMap::new(),
            misses: 0,
            standby: None,
        }
    }
}
