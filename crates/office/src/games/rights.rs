//! Who may do each action. The same checks refuse an action and say what to offer.

use chancery_desk::{Actor, Beyond, CommandKind, DeskError, Stage};
use chancery_judge::Power;
use chancery_records::RecordsError;
use chancery_store::{Post, Rank};
use strum::IntoEnumIterator;

use super::{ActionKind, GameContext};
use crate::{AccessError, Caller, Done, require};

/// Something that the caller may do now. It may still be refused for what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed {
    /// The name of its [`ActionKind`] or its [`CommandKind`].
    pub action: &'static str,
    /// In whose name, if it is in a power's.
    pub power: Option<Power>,
}

#[derive(Clone, Debug, Default)]
pub struct AllowedActions(pub Vec<Allowed>);

impl AllowedActions {
    pub fn has(&self, kind: impl Into<&'static str>) -> bool {
        !self.senders(kind).is_empty()
    }

    /// In whose name it may be done. Nothing stands for the caller's own.
    pub fn senders(&self, kind: impl Into<&'static str>) -> Vec<Option<Power>> {
        let action = kind.into();
        self.0
            .iter()
            .filter(|allowed| allowed.action == action)
            .map(|allowed| allowed.power)
            .collect()
    }

    pub fn powers(&self, kind: impl Into<&'static str>) -> Vec<Power> {
        self.senders(kind).into_iter().flatten().collect()
    }
}

impl GameContext<'_> {
    pub fn allowed_actions(&self) -> AllowedActions {
        let mut permits = self
            .actor(false)
            .map(|actor| self.desk.permits(&actor))
            .unwrap_or_default();
        if self.is_gamesmaster() && self.actor(false) != Some(Actor::Gamesmaster) {
            let at_the_desk = self
                .desk
                .permits(&Actor::Gamesmaster)
                .into_iter()
                .filter(|permit| permit.power.is_none());
            permits.extend(Vec::from_iter(
                at_the_desk.filter(|permit| !permits.contains(permit)),
            ));
        }
        if let Some(newcomer) = self.newcomer().filter(|_| self.may_watch()) {
            let as_spectator = self.desk.permits(&Actor::Player(newcomer)).into_iter();
            permits.extend(as_spectator.filter(|permit| permit.kind == CommandKind::Press));
        }
        // A player puts themselves on a list by `SignUp` and `Withdraw`, and settings go by `ChangeSettings`.
        let may_play = self.check_right(ActionKind::Play).is_ok();
        permits.retain(|permit| {
            may_play
                && permit.kind != CommandKind::Configure
                && self.check_command(permit.kind).is_ok()
        });
        let commands = permits.iter().map(|permit| Allowed {
            action: permit.kind.into(),
            power: permit.power,
        });
        // The first four are other ways to send a command, and the last is offered by Discord's own rights.
        let unlisted = [
            ActionKind::Play,
            ActionKind::SubmitAndReady,
            ActionKind::Tap,
            ActionKind::SeatAccount,
            ActionKind::JoinDiscord,
        ];
        let others = ActionKind::iter().filter(|kind| !unlisted.contains(kind));
        let others = others.filter(|&kind| self.check_right(kind).is_ok());
        AllowedActions(
            commands
                .chain(others.map(|kind| Allowed {
                    action: kind.into(),
                    power: None,
                }))
                .collect(),
        )
    }

    /// The desk checks the rest.
    pub(super) fn check_command(&self, kind: CommandKind) -> Done {
        use CommandKind::*;
        match kind {
            // A newcomer takes a seat by `Action::TakeSeat`, and a gamesmaster gives one by `Seat`.
            Tick | MendClock | Restore | Carry | Release | TakeSeat => {
                Err(AccessError::OnlyFor("the program itself").into())
            }
            Join | Volunteer => require(self.is_gamesmaster(), DeskError::NotGamesmaster),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_right(&self, kind: ActionKind) -> Done {
        use ActionKind::*;
        let (caller, desk, store) = (&self.caller, &self.desk, &self.office.store);
        let gamesmaster = || caller.require(self.is_gamesmaster(), "this game's gamesmaster");
        let not_over = || require(!desk.is_over(), DeskError::Over);
        let sees_all = || Ok(desk.check_gamesmaster_sees_all()?);
        let steward = || match desk.settings().gamesmaster {
            true => gamesmaster(),
            false => gamesmaster()
                .or(caller.require(self.is_founder()?, "the member who opened this game")),
        };
        caller.require_writer(Some(desk.name()))?;
        match kind {
            Play | SubmitAndReady | Tap => Ok(()),
            SeatAccount => gamesmaster(),
            SetWebhook | JoinDiscord if desk.is_practice() => {
                Err(DeskError::NotInThisGame("other people").into())
            }
            SetWebhook => steward(),
            JoinDiscord => steward().and(not_over()),
            LeaveDiscord => steward().and(require(
                self.office.discord_home(desk.name())?.is_some(),
                DeskError::NotInThisGame("bot on Discord"),
            )),
            ChangeSettings => gamesmaster().and(not_over()),
            SetOpen | RevokeInvitation | DismissOmbudsman | RemoveAddress => gamesmaster(),
            // Anybody can become a member, and must not be able to send mail to strangers.
            InviteByMail if self.is_founder()? => gamesmaster().and(caller.require_host()),
            InviteByMail => gamesmaster(),
            CallOff if desk.is_practice() => caller
                .require(self.place.player.is_some(), "its player")
                .and(not_over()),
            SignUp | SignUpByMail | RenewInvitation if desk.is_practice() => {
                Err(DeskError::NotInThisGame("other people").into())
            }
            CallOff | RenewInvitation | StartWithComputers => {
                caller.require(
                    self.is_founder()? && !desk.settings().gamesmaster,
                    "the member who opened this game",
                )?;
                if kind == StartWithComputers {
                    Beyond::check(desk.variant()).map_err(DeskError::from)?;
                }
                not_over().and(require(
                    kind == RenewInvitation || *desk.stage() == Stage::Forming,
                    DeskError::Started,
                ))
            }
            ReportLetter if !desk.settings().gamesmaster => {
                Err(DeskError::NotInThisGame("gamesmaster").into())
            }
            TakeSeat => {
                self.check_right(SignUp)?;
                require(
                    !desk.open_seats().is_empty(),
                    DeskError::NotInThisGame("open seat"),
                )
            }
            RetryMail | MarkPassedOn | CloseReportedLetter => gamesmaster(),
            // The site's owner can hand over a game whose gamesmaster has vanished, and can make no other link.
            MakeLink => gamesmaster()
                .or(caller.require(caller.has_rank(Rank::Owner), "this game's gamesmaster")),
            // A gamesmaster who plays could take another's seat, or read their orders.
            ShutOut | TakeHeld => gamesmaster().and(sees_all()),
            LeaveZine => gamesmaster().and(require(
                desk.carrier().is_some(),
                DeskError::NotInThisGame("zine"),
            )),
            OpenBourse => {
                let taken = RecordsError::Taken("Bourse for the game", desk.name().to_owned());
                gamesmaster()
                    .and(not_over())
                    .and(require(!store.has_bourse(desk.name())?, taken))
            }
            Trade => {
                require(
                    store.has_bourse(desk.name())?,
                    RecordsError::NoBourse(desk.name().to_owned()),
                )?;
                not_over().and(caller.require(
                    matches!(caller, Caller::Operator) || self.may_watch(),
                    "spectators",
                ))
            }
            ChangeOwnMail => caller.require(self.may_act(), "this game's players and gamesmaster"),
            MarkRead | Mute | ReportLetter => {
                caller.require(self.place.player.is_some(), "this game's players")
            }
            SignUp => {
                not_over()?;
                self.place
                    .post
                    .filter(|&post| !self.may_play(post))
                    .map_or(Ok(()), |post| Err(AccessError::Holds(post.name())))?;
                caller.require(
                    self.place.player.is_some() || self.newcomer().is_some(),
                    "those with a name on this site",
                )
            }
            SignUpByMail => not_over().and(require(
                matches!(caller, Caller::Stranger),
                AccessError::OnlyFor("newcomers"),
            )),
            Withdraw => {
                let is_on_a_list = self.is_listed() || *desk.stage() == Stage::Forming;
                caller.require(
                    self.place.player.is_some() && is_on_a_list,
                    "those on a list of this game",
                )
            }
        }
    }

    pub fn may_play(&self, post: Post) -> bool {
        super::members::may_play(&self.desk, post)
    }

    /// Whether they could write or trade as a spectator.
    fn may_watch(&self) -> bool {
        self.place.post.is_none() && (self.place.player.is_some() || self.newcomer().is_some())
    }

    /// A stand-in for an account that has a name on the site, and is not yet a player of this game.
    fn newcomer(&self) -> Option<chancery_desk::Player> {
        let account = self
            .caller
            .account()
            .filter(|account| account.rank > Rank::Guest && self.place.player.is_none())?;
        Some(chancery_desk::Player {
            id: chancery_desk::PlayerId(0),
            name: account.name.clone(),
        })
    }
}
