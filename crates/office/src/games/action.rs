//! Whatever a person can do to a game.

use chancery_desk::{Command, MailAddress, Name, OrderKind, Skill, Via};
use chancery_game::Phase;
use chancery_judge::Power;
use chancery_store::discord::Snowflake;
use chancery_store::{Account, LetterId, Post};
use jiff::Timestamp;
use strum::{EnumDiscriminants, EnumIter, IntoStaticStr};

use crate::{Edit, Revision, Secret, Waiting};

/// Who may do each is in `rights.rs`, and what it does is in `actions/`.
#[derive(Clone, Debug, EnumDiscriminants)]
#[strum_discriminants(
    name(ActionKind),
    derive(EnumIter, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum Action {
    /// All that goes into the game's log. The desk has those rules.
    Play(Command),
    /// Files a whole set, and says that its power is ready if all of it was read and can be obeyed.
    SubmitAndReady {
        power: Power,
        text: String,
        via: Via,
    },
    /// Changes some of the orders on file, and leaves the others. It never brings the season on.
    Tap {
        power: Power,
        order_kind: OrderKind,
        tap: Tap,
    },
    ChangeSettings(Vec<Edit>),
    /// Puts the caller on the waiting list, or on the list of standbys.
    SignUp {
        preferences: Vec<Vec<Power>>,
        as_standby: bool,
        invitation: Option<String>,
    },
    /// The same for somebody who is known only by an address, and may want only the results.
    SignUpByMail {
        name: Name,
        address: MailAddress,
        password: String,
        preferences: Vec<Vec<Power>>,
        observes: bool,
    },
    /// Gives the caller a seat that its player has given up.
    TakeSeat {
        power: Power,
        invitation: Option<String>,
    },
    /// Its founder ends a game that has not started, or its player a practice game.
    CallOff,
    /// Its founder starts the game, with computers in the seats that nobody has taken.
    StartWithComputers(Skill),
    /// Its founder replaces the invitation, which may have reached the wrong people.
    RenewInvitation,
    /// Takes the caller off whichever list they are on.
    Withdraw,
    /// Whether anybody may sign up.
    SetOpen(bool),
    MakeLink(Link),
    RevokeInvitation,
    /// Nobody can act as that player until there is a new link.
    ShutOut(Name),
    DismissOmbudsman,
    /// With no name, it is the gamesmaster's own address.
    InviteByMail {
        name: Option<Name>,
        address: MailAddress,
    },
    RemoveAddress {
        name: Option<Name>,
    },
    ChangeOwnMail(OwnMail),
    RetryMail,
    MarkPassedOn(PassedOn),
    /// Takes a message out of those that are held.
    TakeHeld(i64),
    /// The caller has seen this letter, and those before it.
    MarkRead(LetterId),
    /// The caller gets no notice or count of that power's letters. Nobody else is told.
    Mute {
        power: Power,
        is_muted: bool,
    },
    /// Shows one of the caller's letters to the gamesmaster.
    ReportLetter {
        letter: LetterId,
        reason: String,
    },
    /// The reported letter of this number has been dealt with.
    CloseReportedLetter(u32),
    OpenBourse {
        keeps_cash: bool,
    },
    /// A gamesmaster names the `trader`. `moves` is how many seasons of moves its sender had seen judged.
    Trade {
        trader: Option<Name>,
        order: String,
        moves: Option<usize>,
    },
    LeaveZine,
    /// Gives a seat to this account, in place of whoever has it.
    SeatAccount {
        power: Power,
        account: Account,
    },
    /// The address of a Discord channel's webhook, at which a spectator's news is to appear. With none, that stops.
    SetWebhook(Option<Secret>),
    /// The bot is to run the game in this server.
    JoinDiscord(Snowflake),
    LeaveDiscord,
}

impl Action {
    pub(super) fn invitation(&self) -> Option<&str> {
        match self {
            Self::SignUp { invitation, .. } | Self::TakeSeat { invitation, .. } => {
                invitation.as_deref()
            }
            _ => None,
        }
    }
}

/// The waiting mail that has been passed on by hand. It has no ids, since the gaps between those would
/// tell a gamesmaster who plays how many letters the others have written.
#[derive(Clone, Copy, Debug)]
pub struct PassedOn {
    /// When the newest of it was queued.
    pub until: Timestamp,
    pub count: usize,
}

impl PassedOn {
    pub const ALL: Self = Self {
        until: Timestamp::MAX,
        count: usize::MAX,
    };

    pub fn of(waiting: &[Waiting]) -> Option<Self> {
        Some(Self {
            until: waiting.iter().map(|mail| mail.queued.since).max()?,
            count: waiting.len(),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Tap {
    /// In place of what its unit had.
    Give { phase: Phase, order: String },
    /// Leaves that order's unit with none.
    TakeBack { phase: Phase, order: String },
    /// Gives those of a plan's orders that are for the power's own units.
    TakePlan { phase: Phase, plan: String },
    /// Puts back a whole set, as [`Sheet::message`](chancery_desk::Sheet::message) gave it.
    Restore(String),
}

#[derive(Clone, Debug)]
pub enum Link {
    /// Lets its bearer sign up.
    Invitation,
    /// Lets its bearer be this player.
    Seat(Name),
    /// Puts its bearer in the post.
    Post(Post),
}

#[derive(Clone, Debug)]
pub enum OwnMail {
    /// The address is asked whether it wants the game's mail.
    Offer(MailAddress),
    /// For somebody who has given their password by mail.
    Move(MailAddress),
    Confirm {
        code: String,
    },
    Quiet(bool),
    Password(String),
    Stop,
}

/// A thing that an action replaces, and that may change while a page stays open.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Orders {
        power: Power,
        order_kind: OrderKind,
        phase: Phase,
    },
    Standbys,
    Deadline,
    PendingPress(u32),
    /// The caller's own, by its power and its place.
    OwnPress(Option<Power>, usize),
}

/// What the sender saw. The action is refused if any of it has changed.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// A phase of the open deadline, or for orders the one that they are for.
    pub phase: Option<Phase>,
    /// [`Desk::revision`](chancery_desk::Desk::revision).
    pub position: Option<u32>,
    /// That of the action's [`Subject`].
    pub subject: Option<Revision>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub action: Action,
    pub seen: Seen,
    /// A gamesmaster who plays acts as a player, unless this is set or only a gamesmaster may do it.
    pub as_gamesmaster: bool,
    /// When it came, if it is only being read now. It then ranks before what has come since.
    pub arrived: Option<Timestamp>,
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self {
            action,
            seen: Seen::default(),
            as_gamesmaster: false,
            arrived: None,
        }
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Play(command)
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Action::Play(command).into()
    }
}

impl Request {
    pub fn having_seen(action: impl Into<Action>, seen: Seen) -> Self {
        Self {
            seen,
            ..action.into().into()
        }
    }
}
