//! Who may send each command, and when. The same checks refuse a command and say what to offer.

use chancery_judge::Power;
use strum::IntoEnumIterator;

use super::{Done, require};
use crate::assignment::Assignment;
use crate::{Actor, Beyond, Command, CommandKind, Desk, DeskError, Hold, OrderKind, Reader, Stage};

/// A command that somebody may send now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permit {
    pub kind: CommandKind,
    /// In whose name, if it is in a power's.
    pub power: Option<Power>,
}

/// The gamesmaster may also do anything on a player's behalf.
#[derive(Clone, Copy, PartialEq)]
enum Who {
    /// No person asks for it.
    Program,
    Gamesmaster,
    /// Anybody, for their own name.
    Oneself,
    /// The player of the power that it names.
    Power,
    /// It depends on more, and may name no power.
    Writer,
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    Always,
    Forming,
    Playing,
    UntilTheEnd,
    FromTheStart,
}

/// A season is closed while a zine holds its results.
#[derive(Clone, Copy, PartialEq)]
enum IfClosed {
    Allowed,
    /// The zine's editors may have seen the results, so it takes a gamesmaster who does not play.
    Neutral,
    Refused,
}

fn terms(kind: CommandKind) -> (Who, When, IfClosed) {
    use CommandKind::*;
    use IfClosed::*;
    use When::*;
    match kind {
        Tick | MendClock | Restore | Carry | Release => (Who::Program, Always, Allowed),
        Join | Leave => (Who::Oneself, Forming, Refused),
        Volunteer | StandDown => (Who::Oneself, UntilTheEnd, Allowed),
        TakeSeat => (Who::Oneself, Playing, Refused),
        Submit => (Who::Writer, Playing, Neutral),
        Press | RevisePress => (Who::Writer, FromTheStart, Allowed),
        Letter | ShareContact | BookAbsence | CancelAbsence => (Who::Power, Playing, Allowed),
        NameDeputy | DismissDeputy | Ready | AskSeparation | Resign | NameSubstitute => {
            (Who::Power, Playing, Refused)
        }
        Propose | Support | Vote | WithdrawProposal => (Who::Power, Playing, Refused),
        Reveal => (Who::Power, FromTheStart, Refused),
        Start => (Who::Gamesmaster, Forming, Refused),
        Configure | Cancel | SeatComputer => (Who::Gamesmaster, UntilTheEnd, Refused),
        ListStandbys => (Who::Gamesmaster, UntilTheEnd, Allowed),
        Judge | ExtendBy | SetDeadline | Pause | Resume => (Who::Gamesmaster, Playing, Refused),
        Seat | StrikeMiss | DeclareDisorder => (Who::Gamesmaster, Playing, Refused),
        Rule => (Who::Gamesmaster, Playing, Neutral),
        Correct => (Who::Gamesmaster, FromTheStart, Neutral),
        CutPress => (Who::Gamesmaster, FromTheStart, Allowed),
        WithdrawPress => (Who::Gamesmaster, Always, Allowed),
    }
}

impl CommandKind {
    pub fn is_only_for_gamesmaster(self) -> bool {
        terms(self).0 == Who::Gamesmaster
    }
}

impl Command {
    /// The power in whose name it is sent.
    fn power(&self) -> Option<Power> {
        match *self {
            Self::Submit { power, .. }
            | Self::Press { power, .. }
            | Self::RevisePress { power, .. } => power,
            Self::NameDeputy { power, .. }
            | Self::DismissDeputy { power }
            | Self::CancelAbsence { power, .. }
            | Self::WithdrawProposal { power, .. }
            | Self::Ready { power, .. }
            | Self::AskSeparation { power, .. }
            | Self::BookAbsence { power, .. }
            | Self::Resign { power }
            | Self::NameSubstitute { power, .. }
            | Self::Letter { from: power, .. }
            | Self::ShareContact { from: power, .. }
            | Self::Propose { power, .. }
            | Self::Support { power, .. }
            | Self::Vote { power, .. }
            | Self::Reveal { power } => Some(power),
            Self::Join { .. }
            | Self::Leave { .. }
            | Self::Start { .. }
            | Self::Configure(_)
            | Self::Rule { .. }
            | Self::Judge { .. }
            | Self::Correct(_)
            | Self::Carry(_)
            | Self::Release
            | Self::Tick
            | Self::ExtendBy(_)
            | Self::SetDeadline(_)
            | Self::Pause
            | Self::Resume
            | Self::Restore
            | Self::MendClock
            | Self::Seat { .. }
            | Self::TakeSeat { .. }
            | Self::SeatComputer { .. }
            | Self::ListStandbys(_)
            | Self::Volunteer { .. }
            | Self::StandDown { .. }
            | Self::StrikeMiss { .. }
            | Self::DeclareDisorder { .. }
            | Self::CutPress { .. }
            | Self::WithdrawPress { .. }
            | Self::Cancel { .. } => None,
        }
    }
}

impl Desk {
    /// What `by` may send now. Each may still be refused for what it holds.
    pub fn permits(&self, by: &Actor) -> Vec<Permit> {
        let powers = self.variant().board().played_powers().map(Some);
        let senders = Vec::from_iter([None].into_iter().chain(powers));
        let mut permits = Vec::new();
        for kind in CommandKind::iter() {
            let senders = match terms(kind).0 {
                Who::Program => &[],
                Who::Gamesmaster | Who::Oneself => &senders[..1],
                Who::Power => &senders[1..],
                Who::Writer => &senders[..],
            };
            let all = senders.iter().map(|&power| Permit { kind, power });
            permits.extend(all.filter(|&permit| self.check_permit(by, permit).is_ok()));
        }
        permits
    }

    pub(super) fn check_right(&self, by: &Actor, command: &Command) -> Done {
        let (kind, power) = (command.kind(), command.power());
        self.check_permit(by, Permit { kind, power })?;
        match (command, by) {
            (
                Command::Join { person, .. }
                | Command::Leave { person }
                | Command::TakeSeat { person, .. }
                | Command::Volunteer { person }
                | Command::StandDown { person },
                Actor::Player(own),
            ) => require(own.name == *person, DeskError::NotGamesmaster),
            _ => Ok(()),
        }
    }

    fn check_permit(&self, by: &Actor, Permit { kind, power }: Permit) -> Done {
        let (who, when, if_closed) = terms(kind);
        match (self.stage(), when) {
            (Stage::Ended(_), When::Forming | When::Playing | When::UntilTheEnd) => {
                Err(DeskError::Over)
            }
            (Stage::Playing, When::Forming) => Err(DeskError::Started),
            (Stage::Forming, When::Playing | When::FromTheStart) => Err(DeskError::NotStarted),
            _ => Ok(()),
        }?;
        match (who, by, power) {
            (Who::Writer, _, Some(power)) if kind == CommandKind::Submit => {
                self.order_kind_for(by, power, OrderKind::Orders).map(drop)
            }
            (Who::Power | Who::Writer, _, Some(power)) => self.own_assignment(by, power).map(drop),
            (_, Actor::Gamesmaster, _) | (Who::Program, Actor::Clock, _) => Ok(()),
            (Who::Oneself | Who::Writer, Actor::Player(_), _) => Ok(()),
            _ => Err(DeskError::NotGamesmaster),
        }?;
        let is_neutral = *by == Actor::Gamesmaster && self.sees_all(&Reader::Gamesmaster);
        let ignores_closure =
            if_closed == IfClosed::Allowed || (if_closed == IfClosed::Neutral && is_neutral);
        self.closure()
            .filter(|_| !ignores_closure)
            .map_or(Ok(()), Err)?;
        self.check_game_has(by, kind, power)
    }

    /// Refuses what this game's settings or its position rule out.
    fn check_game_has(&self, by: &Actor, kind: CommandKind, power: Option<Power>) -> Done {
        use CommandKind::*;
        let needs_a_person = matches!(
            kind,
            Propose | Support | Vote | Ready | BookAbsence | NameSubstitute | NameDeputy | Resign
        );
        if let Some(power) = power.filter(|&it| {
            needs_a_person
                && self
                    .assignment(it)
                    .is_ok_and(|seat| seat.computer.is_some())
        }) {
            return Err(DeskError::PlayedByComputer(
                self.power_name(power).to_owned(),
            ));
        }
        match (kind, power, by) {
            (Letter | ShareContact, ..) => require(
                self.allows_letters(),
                DeskError::NotInThisGame("private letters"),
            ),
            (AskSeparation, ..) => require(
                self.can_be_separated(),
                DeskError::NotInThisGame("seasons to separate at this deadline"),
            ),
            (Press | RevisePress, ..) => self.press_author(by, power).map(drop),
            // One player could put the game off for ever.
            (BookAbsence, ..) if !self.settings().gamesmaster => Err(DeskError::NotInThisGame(
                "gamesmaster, and so no absences; propose a pause",
            )),
            // Nobody could give them a link.
            (NameDeputy | NameSubstitute, ..) if !self.settings().gamesmaster => Err(
                DeskError::NotInThisGame("gamesmaster, and so no deputies or substitutes"),
            ),
            (SeatComputer, ..) => Ok(Beyond::check(self.variant())?),
            (Resign | Volunteer | TakeSeat, ..) if self.is_practice() => {
                Err(DeskError::NotInThisGame("other people; end it instead"))
            }
            (NameDeputy, ..) => self.check_may_nominate(by),
            (Propose | Support | Vote | WithdrawProposal, Some(power), _) => {
                self.voter(by, power).map(drop)
            }
            (Submit, None, Actor::Player(player)) => {
                let mut assignments = self.state.assignments.iter();
                require(
                    assignments
                        .any(|assignment| !assignment.secret && assignment.is_run_by(player)),
                    DeskError::NotYours,
                )
            }
            _ => Ok(()),
        }
    }

    /// Where players are not all known, a refusal would tell who is one, so only the gamesmaster
    /// may put a name forward.
    pub(super) fn check_may_nominate(&self, by: &Actor) -> Done {
        let may_ask = *by == Actor::Gamesmaster || self.names_its_players();
        require(may_ask, DeskError::ThroughGamesmaster)
    }

    pub(super) fn own_assignment(&self, by: &Actor, power: Power) -> Done<&Assignment> {
        let assignment = self.assignment(power)?;
        match by {
            Actor::Gamesmaster => Ok(assignment),
            Actor::Player(player) if assignment.is_run_by(player) => Ok(assignment),
            _ => Err(DeskError::NotYours),
        }
    }

    /// Checks the right of `by` to order for `power`, and says where those orders are filed.
    pub(super) fn order_kind_for(
        &self,
        by: &Actor,
        power: Power,
        order_kind: OrderKind,
    ) -> Done<OrderKind> {
        let assignment = self.assignment(power)?;
        let deputy_is_awaited = matches!(&self.state.clock.hold, Some(Hold::Deputies(powers)) if powers.contains(&power));
        match (by, order_kind) {
            (Actor::Gamesmaster, OrderKind::Standby) if assignment.standby().is_none() => {
                Err(DeskError::NoStandby(self.power_name(power).to_owned()))
            }
            (Actor::Gamesmaster, _) => Ok(order_kind),
            (Actor::Player(player), OrderKind::Orders | OrderKind::Standby)
                if assignment.standby() == Some(player) =>
            {
                Ok(OrderKind::Standby)
            }
            (Actor::Player(player), OrderKind::Orders)
                if deputy_is_awaited && self.file(power).deputy() == Some(player) =>
            {
                Ok(order_kind)
            }
            (_, OrderKind::Standby) => Err(DeskError::NotYours),
            _ => self.own_assignment(by, power).map(|_| order_kind),
        }
    }
}
