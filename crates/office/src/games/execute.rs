//! The one door: rights, staleness and early judging are seen to here, for every front.

use chancery_desk::{Actor, Command};
use chancery_store::StoreError;
use jiff::Timestamp;

use super::{Action, GameContext, Outcome, Request, Seen, actions};
use crate::{AccessError, Caller, Done, Office, OfficeError};

/// One action on its way. Each use case is a function of it.
pub(super) struct Execution<'a> {
    pub game: GameContext<'a>,
    pub seen: Seen,
    pub as_gamesmaster: bool,
    pub arrived: Option<Timestamp>,
    pub outcome: Outcome,
}

impl Office {
    /// Carries out an action in one transaction. When this returns, its effect is on the disk.
    pub fn execute(
        &self,
        caller: &Caller,
        game: &str,
        request: impl Into<Request>,
        now: Timestamp,
    ) -> Done<Outcome> {
        self.writing(|| {
            let request: Request = request.into();
            let mut outcome = self
                .game_by_invitation(caller, game, request.action.invitation(), now)?
                .perform(request)?;
            if outcome.desk.is_complete() && !outcome.entries.is_empty() {
                let deferred = self
                    .batch
                    .borrow_mut()
                    .as_mut()
                    .map(|games| games.push(game.to_owned()));
                if deferred.is_none() {
                    outcome.extend(self.judge_early(game, now)?);
                }
            }
            Ok(outcome)
        })
    }

    /// Runs several actions in one transaction. No season is judged early before the last of them, which
    /// may be a request to wait.
    pub fn together<T, E: From<OfficeError> + From<StoreError>>(
        &self,
        now: Timestamp,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.store.writing(|| {
            let outer = self.batch.replace(Some(Vec::new()));
            let result = work();
            let games = self.batch.replace(outer);
            let result = result?;
            for game in games.into_iter().flatten() {
                if self.desk(&game)?.is_complete() {
                    self.judge_early(&game, now)?;
                }
            }
            Ok(result)
        })
    }

    /// If that fails, the action that made the season complete still stands. The scheduler tries again, and reports.
    fn judge_early(&self, game: &str, now: Timestamp) -> Done<Option<Outcome>> {
        match self.run_clock(game, Command::Tick, now) {
            Err(error) if error.is_local() => Ok(None),
            judged => judged.map(Some),
        }
    }
}

impl<'a> GameContext<'a> {
    /// [`Office::execute`], for this caller and this game.
    pub fn execute(&self, request: impl Into<Request>) -> Done<Outcome> {
        self.office
            .execute(&self.caller, self.name(), request, self.now)
    }

    fn perform(
        self,
        Request {
            action,
            seen,
            as_gamesmaster,
            arrived,
        }: Request,
    ) -> Done<Outcome> {
        self.check_right((&action).into())?;
        let (outcome, arrived) = (
            Outcome::new(self.desk.clone(), Vec::new()),
            arrived.map(|at| at.min(self.now)),
        );
        let mut execution = Execution {
            game: self,
            seen,
            as_gamesmaster,
            arrived,
            outcome,
        };
        execution.dispatch(action)?;
        execution.outcome.desk = execution.game.desk;
        Ok(execution.outcome)
    }

    /// The desk's own request for `command`, as this caller.
    pub(super) fn request(
        &self,
        command: Command,
        seen: &Seen,
        as_gamesmaster: bool,
    ) -> Done<chancery_desk::Request> {
        let by = self.actor(as_gamesmaster || command.kind().is_only_for_gamesmaster());
        let stranger = || match self.caller {
            Caller::Stranger => OfficeError::from(AccessError::NotSignedIn),
            _ => AccessError::OnlyFor("this game's players and gamesmaster").into(),
        };
        Ok(chancery_desk::Request {
            by: by.ok_or_else(stranger)?,
            phase: seen.phase,
            revision: seen.position,
            command,
        })
    }
}

impl Execution<'_> {
    fn dispatch(&mut self, action: Action) -> Done {
        use actions::*;
        match action {
            Action::Play(command) => play::play(self, command),
            Action::SubmitAndReady { power, text, via } => {
                play::submit_and_ready(self, power, text, via)
            }
            Action::Tap {
                power,
                order_kind,
                tap,
            } => taps::tap(self, power, order_kind, tap),
            Action::ChangeSettings(edits) => settings::change(self, edits),
            Action::SignUp {
                preferences,
                as_standby,
                invitation,
            } => sign_up::sign_up(self, preferences, as_standby, invitation),
            Action::SignUpByMail {
                name,
                address,
                password,
                preferences,
                observes,
            } => sign_up::by_mail(self, &name, &address, &password, preferences, observes),
            Action::TakeSeat { power, invitation } => sign_up::take_seat(self, power, invitation),
            Action::CallOff => founder::call_off(self),
            Action::StartWithComputers(skill) => founder::start_with_computers(self, skill),
            Action::RenewInvitation => founder::renew_invitation(self),
            Action::Withdraw => sign_up::withdraw(self),
            Action::SetOpen(is_open) => settings::set_open(self, is_open),
            Action::MakeLink(link) => links::make(self, link),
            Action::RevokeInvitation => links::revoke_invitation(self),
            Action::ShutOut(name) => links::shut_out(self, &name),
            Action::DismissOmbudsman => links::dismiss_ombudsman(self),
            Action::InviteByMail { name, address } => addresses::invite(self, name, &address),
            Action::RemoveAddress { name } => addresses::remove(self, name),
            Action::ChangeOwnMail(change) => own_mail::change(self, change),
            Action::RetryMail => outbox::retry(self),
            Action::MarkPassedOn(mail) => outbox::mark_passed_on(self, mail),
            Action::TakeHeld(id) => outbox::take_held(self, id),
            Action::MarkRead(letter) => letters::mark_read(self, &letter),
            Action::Mute { power, is_muted } => letters::mute(self, power, is_muted),
            Action::ReportLetter { letter, reason } => letters::report(self, &letter, &reason),
            Action::CloseReportedLetter(number) => letters::close_reported(self, number),
            Action::OpenBourse { keeps_cash } => bourse::open(self, keeps_cash),
            Action::Trade {
                trader,
                order,
                moves,
            } => bourse::trade(self, trader, &order, moves),
            Action::LeaveZine => settings::leave_zine(self),
            Action::SeatAccount { power, account } => sign_up::seat_account(self, power, &account),
            Action::SetWebhook(address) => discord::set_webhook(self, address.as_ref()),
            Action::JoinDiscord(server) => discord::join(self, server),
            Action::LeaveDiscord => discord::leave(self),
        }
    }

    /// Has the desk carry out `command` for the caller.
    pub fn run(&mut self, command: Command) -> Done {
        let request = self
            .game
            .request(command, &self.seen, self.as_gamesmaster)?;
        self.run_as(request)
    }

    /// The same, for a player who may be new to the game.
    pub fn run_for(&mut self, player: chancery_desk::Player, command: Command) -> Done {
        self.run_as(chancery_desk::Request::new(Actor::Player(player), command))
    }

    pub fn run_as(&mut self, request: chancery_desk::Request) -> Done {
        let game = &mut self.game;
        self.outcome.entries.extend(game.office.record(
            &mut game.desk,
            request,
            self.arrived,
            game.now,
        )?);
        Ok(())
    }
}
