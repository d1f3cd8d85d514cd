use chancery_game::{SeatingError, SetupError};
use chancery_notation::Problem;

use crate::Name;

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeskError {
    #[error("this is for {sent}, but the game is at {open}")]
    StalePhase { sent: String, open: String },
    #[error("the game has been judged or corrected since this was prepared")]
    StaleRevision,
    #[error("only the gamesmaster may do that")]
    NotGamesmaster,
    #[error("you do not run that power")]
    NotYours,
    #[error("this game has no gamesmaster who does not play, so that is withheld until it ends")]
    Withheld,
    #[error("the game has not started")]
    NotStarted,
    #[error("the game has already started")]
    Started,
    #[error("the game is over")]
    Over,
    #[error("{season} is closed, and its results will come out in {zine}")]
    Closed { season: String, zine: String },
    #[error("this game has no {0}")]
    NotInThisGame(&'static str),
    #[error("nobody plays {0}")]
    Unplayed(String),

    #[error("{0} must be one line of at most {1} characters")]
    NotOneLine(&'static str, usize),
    #[error("{0} cannot be left empty")]
    Blank(&'static str),
    #[error("an e-mail address is written like name@example.org, with nothing else")]
    BadAddress,
    #[error("a message may hold at most {0} KiB")]
    TooLong(usize),
    #[error("the text is empty")]
    Empty,
    #[error("{0}")]
    Unreadable(Problem),
    #[error("no orders were found")]
    NoOrders,
    #[error("{0} has no orders on file, so it cannot be ready")]
    NothingOnFile(String),
    #[error("a power may have at most {0} orders on file for one season")]
    TooManyOrders(usize),

    #[error("{0} already has a seat in this game, or has had one")]
    HasSeat(Name),
    #[error("{0} is not in this game")]
    NoPart(Name),
    #[error("{0} is not on the waiting list")]
    NotListed(Name),
    #[error("the list is full, with {0} names")]
    ListFull(usize),
    #[error("in this variant a preference list may not rank two powers equally")]
    Tie,
    #[error("in this variant, give every seat by hand or none")]
    PartSeating,
    #[error(transparent)]
    Seating(#[from] SeatingError),
    #[error("no standby has been called for {0}")]
    NoStandby(String),
    #[error("{0} has no missed turn to strike")]
    NoMiss(String),
    #[error("in a game with unnamed players, ask the gamesmaster to enter that")]
    ThroughGamesmaster,
    #[error("an anonymous game stays anonymous until it ends")]
    StaysAnonymous,

    #[error("a gamesmaster who plays sees no secrets until the game ends, so that setting stays")]
    StaysBlind,
    #[error("{0}; shorten those, or start from the settings `live`")]
    Clash(String),
    #[error("the game would wait for a gamesmaster, and has none: {0}")]
    NeedsGamesmaster(&'static str),
    #[error("a game with a `start-time` needs a waiting list, so its `start` cannot be `at-once`")]
    StartsAtOnce,
    #[error(
        "a practice game is private, and has no gamesmaster; start from the settings `practice`"
    )]
    PracticeIsPrivate,
    #[error(transparent)]
    Beyond(#[from] chancery_tactics::Beyond),
    #[error("{0} is played by a computer; to change that, seat a player there")]
    PlayedByComputer(String),
    #[error("every seat has a named player")]
    NoEmptySeat,
    #[error("whether a game has a gamesmaster is settled when it is opened")]
    GamesmasterStays,
    #[error("a private game cannot be in a zine")]
    PrivateInZine,
    #[error("{0} is not open to a new player, or has just been taken")]
    NotVacant(String),
    #[error(
        "give each player with all their powers, as in `France+Spain=Ann`: they cannot be dealt again in mid-game"
    )]
    SeatsUnknown,
    #[error("in the past of {0}, {1}")]
    BadPast(String, String),

    #[error("nobody has ordered for {0}; to judge it anyway, force it")]
    NobodyOrdered(String),
    #[error("all the orders for {0} came before the last results; to judge it, name its phase")]
    NothingNew(String),
    #[error("the game has no deadline to move; give a date")]
    NoDeadline,
    #[error("that time has passed")]
    InThePast,
    #[error("an absence must end after it begins, and last at most {0}")]
    BadAbsence(crate::Length),
    #[error("no such absence is booked")]
    NoSuchAbsence,
    #[error("the game is not paused")]
    NotPaused,
    #[error("the game is paused")]
    Paused,
    #[error("the gamesmaster has paused the game, and only the gamesmaster can resume it")]
    GamesmastersPause,
    #[error("a vote may extend a deadline by at most {0}")]
    LongExtension(crate::Length),

    #[error("in this game all press is signed")]
    PressIsSigned,
    #[error("in this game press may not use another power's dateline")]
    ForeignDateline,
    #[error("a writer may send at most {0} items of press for one deadline")]
    TooMuchPress(usize),
    #[error("there is no press numbered {0} that can still be changed")]
    NoSuchPress(u32),
    #[error("that press has already appeared, or has been withdrawn")]
    PressIsGone,
    #[error("a letter may hold at most {0} characters")]
    LetterTooLong(usize),
    #[error("in the plan: {0}")]
    BadPlan(Problem),
    #[error("a plan holds only orders for {0}, with no conditions")]
    PlanIsPlain(String),
    #[error("a letter needs another power to go to")]
    NoAddressee,
    #[error("{0} is played by a computer, which does not read letters")]
    ReadsNoLetters(String),
    #[error("{0} has no player at present")]
    Vacant(String),

    #[error("only a surviving player who is not in civil disorder has a vote")]
    NoVote,
    #[error("{0} is out of the game")]
    Eliminated(String),
    #[error("in this game a draw includes all the survivors")]
    DrawIncludesAll,
    #[error("a draw needs two players or more")]
    LoneDraw,
    #[error("that has already been proposed")]
    AlreadyProposed,
    #[error("only the player who proposed it may withdraw it")]
    NotProposer,
    #[error("no proposal numbered {0} is open")]
    NoSuchProposal(u32),

    #[error("{0} has not been judged here")]
    NotJudged(String),
    #[error(
        "the season after {0} has been judged, so by this game's settings it cannot be corrected"
    )]
    Stands(String),
    #[error("a correction needs new orders, a position or a rule")]
    NothingToCorrect,
    #[error("give all the builds or removals of {0}, since these replace the ones that it made")]
    PartAdjustment(String),
    #[error("the position must be the one at the start of {0}")]
    WrongPosition(String),
    #[error("this position is impossible: {0}")]
    Position(#[from] SetupError),

    #[error("the game's history is damaged: {0}")]
    Damaged(&'static str),
}
