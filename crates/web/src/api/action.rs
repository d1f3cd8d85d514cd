//! The body of `POST …/actions`: whatever can be done to a game and has no route of its own.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use chancery_game::Setup;
use chancery_office::{
    Action, Command, Correction, Edit, Link, Motion, OwnMail, PassedOn, Post, Secret, Skill,
};
use jiff::Timestamp;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{join, play, stateless};
use crate::failure::Failure;
use crate::game_visit::GameVisit;

/// Each has the name that `GET …/actions` gives it.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum NewAction {
    /// Ask that the seasons of this deadline be judged apart, or take that back.
    AskSeparation {
        power: String,
        asked: bool,
    },
    NameDeputy {
        power: String,
        deputy: String,
        guidance: String,
    },
    DismissDeputy {
        power: String,
    },
    /// With no `person`, there is no substitute any more.
    NameSubstitute {
        power: String,
        person: Option<String>,
    },
    BookAbsence {
        power: String,
        #[schema(value_type = String, format = DateTime)]
        from: Timestamp,
        #[schema(value_type = String, format = DateTime)]
        to: Timestamp,
    },
    CancelAbsence {
        power: String,
        #[schema(value_type = String, format = DateTime)]
        from: Timestamp,
    },
    Resign {
        power: String,
    },
    /// Leave the waiting list, or the list of standbys.
    Withdraw,
    Propose {
        power: String,
        motion: NewMotion,
    },
    /// Vote for the motion if it is open, and otherwise propose it.
    Support {
        power: String,
        motion: NewMotion,
    },
    WithdrawProposal {
        power: String,
        number: u32,
    },
    /// Let the end-game report name the player of a secret power.
    Reveal {
        power: String,
    },
    /// Change press that has not appeared, by its `place`. With no `text`, it is withdrawn.
    RevisePress {
        power: Option<String>,
        place: usize,
        text: Option<String>,
    },
    ShareContact {
        from: String,
        to: String,
        details: String,
    },
    Mute {
        power: String,
        muted: bool,
    },
    ReportLetter {
        letter: String,
        reason: String,
    },
    ChangeOwnMail {
        change: MailChange,
    },
    /// An order on the Bourse.
    Trade {
        order: String,
    },

    /// A founder's: end a game that has not started, or a practice game.
    CallOff,
    StartWithComputers {
        #[schema(value_type = String)]
        level: Skill,
    },
    RenewInvitation,

    /// The gamesmaster's: put somebody on the waiting list.
    Join {
        person: String,
        #[serde(default)]
        preferences: Vec<Vec<String>>,
    },
    Leave {
        person: String,
    },
    Volunteer {
        person: String,
    },
    StandDown {
        person: String,
    },
    ListStandbys {
        people: Vec<String>,
    },
    /// These `players` get their powers by hand, and the rest are dealt.
    Start {
        #[serde(default)]
        players: BTreeMap<String, Vec<String>>,
    },
    Seat {
        power: String,
        person: String,
    },
    /// With no `power`, it is every empty seat.
    SeatComputer {
        power: Option<String>,
        #[schema(value_type = String)]
        level: Skill,
    },
    StrikeMiss {
        power: String,
    },
    DeclareDisorder {
        power: String,
    },
    /// It is printed with the results. `orders` are filed for `power`.
    Rule {
        ruling: String,
        power: Option<String>,
        orders: Option<String>,
    },
    /// Judge a season again: the last, unless `phase` names one. What is left out was right.
    Correct {
        reason: String,
        phase: Option<String>,
        orders: Option<String>,
        position: Option<Box<Setup>>,
        #[serde(default)]
        options: BTreeMap<String, String>,
    },
    /// Such as `2 days`.
    ExtendBy {
        length: String,
    },
    SetDeadline {
        #[schema(value_type = String, format = DateTime)]
        deadline: Timestamp,
    },
    Pause,
    Resume,
    Cancel {
        reason: String,
    },
    CutPress {
        number: u32,
        text: String,
    },
    WithdrawPress {
        number: u32,
    },
    CloseReportedLetter {
        number: u32,
    },
    ChangeSettings {
        set: BTreeMap<String, String>,
    },
    SetOpen {
        open: bool,
    },
    MakeLink {
        link: NewLink,
    },
    RevokeInvitation,
    ShutOut {
        person: String,
    },
    DismissOmbudsman,
    /// With no `person`, it is the gamesmaster's own address.
    InviteByMail {
        person: Option<String>,
        address: String,
    },
    RemoveAddress {
        person: Option<String>,
    },
    RetryMail,
    /// The first `count` of the waiting messages, of which the newest was queued at `until`.
    MarkPassedOn {
        #[schema(value_type = String, format = DateTime)]
        until: Timestamp,
        count: usize,
    },
    /// Act on a message that is held, or else drop it.
    TakeHeld {
        number: i64,
        accept: bool,
    },
    OpenBourse {
        keeps_cash: bool,
    },
    LeaveZine,
    /// With no `address`, nothing more is posted.
    SetWebhook {
        address: Option<String>,
    },
    LeaveDiscord,
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum NewMotion {
    /// With none named, it is among all the survivors.
    Draw {
        #[serde(default)]
        among: Vec<String>,
    },
    Concession {
        to: String,
    },
    Pause,
    Resume,
    Extend {
        length: String,
    },
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum NewLink {
    Invitation,
    Seat { person: String },
    Gamesmaster,
    Ombudsman,
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum MailChange {
    /// The address is sent a code.
    Offer {
        address: String,
    },
    Confirm {
        code: String,
    },
    Quiet {
        quiet: bool,
    },
    Password {
        password: String,
    },
    Stop,
}

fn parsed<T: FromStr<Err: Display>>(text: impl AsRef<str>) -> Result<T, Failure> {
    text.as_ref().parse().map_err(Failure::refused)
}

impl NewAction {
    pub fn action(self, at: &GameVisit) -> Result<Action, Failure> {
        let named = |name: String| play::power(at, &name);
        let all_named =
            |names: Vec<String>| names.into_iter().map(named).collect::<Result<Vec<_>, _>>();
        let motion_of = |motion| {
            Ok::<_, Failure>(match motion {
                NewMotion::Draw { among } => Motion::Draw(all_named(among)?),
                NewMotion::Concession { to } => Motion::Concession(named(to)?),
                NewMotion::Pause => Motion::Pause,
                NewMotion::Resume => Motion::Resume,
                NewMotion::Extend { length } => Motion::Extend(parsed(length)?),
            })
        };
        Ok(match self {
            Self::AskSeparation { power, asked } => Command::AskSeparation {
                power: named(power)?,
                asked,
            }
            .into(),
            Self::NameDeputy {
                power,
                deputy,
                guidance,
            } => Command::NameDeputy {
                power: named(power)?,
                deputy: parsed(deputy)?,
                guidance,
            }
            .into(),
            Self::DismissDeputy { power } => Command::DismissDeputy {
                power: named(power)?,
            }
            .into(),
            Self::NameSubstitute { power, person } => Command::NameSubstitute {
                power: named(power)?,
                person: person.map(parsed).transpose()?,
            }
            .into(),
            Self::BookAbsence { power, from, to } => Command::BookAbsence {
                power: named(power)?,
                from,
                to,
            }
            .into(),
            Self::CancelAbsence { power, from } => Command::CancelAbsence {
                power: named(power)?,
                from,
            }
            .into(),
            Self::Resign { power } => Command::Resign {
                power: named(power)?,
            }
            .into(),
            Self::Withdraw => Action::Withdraw,
            Self::Propose { power, motion } => Command::Propose {
                power: named(power)?,
                motion: motion_of(motion)?,
            }
            .into(),
            Self::Support { power, motion } => Command::Support {
                power: named(power)?,
                motion: motion_of(motion)?,
            }
            .into(),
            Self::WithdrawProposal { power, number } => Command::WithdrawProposal {
                power: named(power)?,
                number,
            }
            .into(),
            Self::Reveal { power } => Command::Reveal {
                power: named(power)?,
            }
            .into(),
            Self::RevisePress { power, place, text } => Command::RevisePress {
                power: power.map(named).transpose()?,
                place,
                text,
            }
            .into(),
            Self::ShareContact { from, to, details } => Command::ShareContact {
                from: named(from)?,
                to: named(to)?,
                details,
            }
            .into(),
            Self::Mute { power, muted } => Action::Mute {
                power: named(power)?,
                is_muted: muted,
            },
            Self::ReportLetter { letter, reason } => Action::ReportLetter {
                letter: parsed(letter)?,
                reason,
            },
            Self::ChangeOwnMail { change } => Action::ChangeOwnMail(match change {
                MailChange::Offer { address } => OwnMail::Offer(parsed(address)?),
                MailChange::Confirm { code } => OwnMail::Confirm { code },
                MailChange::Quiet { quiet } => OwnMail::Quiet(quiet),
                MailChange::Password { password } => OwnMail::Password(password),
                MailChange::Stop => OwnMail::Stop,
            }),
            Self::Trade { order } => Action::Trade {
                trader: None,
                order,
                moves: None,
            },
            Self::CallOff => Action::CallOff,
            Self::StartWithComputers { level } => Action::StartWithComputers(level),
            Self::RenewInvitation => Action::RenewInvitation,
            Self::Join {
                person,
                preferences,
            } => Command::Join {
                person: parsed(person)?,
                preferences: join::preferences(at, &preferences)?,
            }
            .into(),
            Self::Leave { person } => Command::Leave {
                person: parsed(person)?,
            }
            .into(),
            Self::Volunteer { person } => Command::Volunteer {
                person: parsed(person)?,
            }
            .into(),
            Self::StandDown { person } => Command::StandDown {
                person: parsed(person)?,
            }
            .into(),
            Self::ListStandbys { people } => {
                Command::ListStandbys(people.iter().map(parsed).collect::<Result<_, _>>()?).into()
            }
            Self::Start { players } => {
                let seats = players
                    .into_iter()
                    .map(|(person, powers)| Ok((parsed(person)?, all_named(powers)?)));
                Command::Start {
                    seats: seats.collect::<Result<_, Failure>>()?,
                }
                .into()
            }
            Self::Seat { power, person } => Command::Seat {
                power: named(power)?,
                person: parsed(person)?,
            }
            .into(),
            Self::SeatComputer { power, level } => Command::SeatComputer {
                power: power.map(named).transpose()?,
                skill: level,
            }
            .into(),
            Self::StrikeMiss { power } => Command::StrikeMiss {
                power: named(power)?,
            }
            .into(),
            Self::DeclareDisorder { power } => Command::DeclareDisorder {
                power: named(power)?,
            }
            .into(),
            Self::Rule {
                ruling,
                power,
                orders,
            } => {
                let whose =
                    || named(power.ok_or_else(|| Failure::refused("`orders` need a `power`"))?);
                Command::Rule {
                    ruling,
                    orders: orders
                        .map(|orders| whose().map(|power| (power, orders)))
                        .transpose()?,
                }
                .into()
            }
            Self::Correct {
                reason,
                phase,
                orders,
                position,
                options,
            } => Command::Correct(Box::new(Correction {
                phase: phase
                    .map(|phase| at.game.desk.variant().phase_named(&phase))
                    .transpose()?,
                reason,
                orders,
                position: position.map(|position| *position),
                rulings: stateless::rulings(&options)?,
            }))
            .into(),
            Self::ExtendBy { length } => Command::ExtendBy(parsed(length)?).into(),
            Self::SetDeadline { deadline } => Command::SetDeadline(deadline).into(),
            Self::Pause => Command::Pause.into(),
            Self::Resume => Command::Resume.into(),
            Self::Cancel { reason } => Command::Cancel { reason }.into(),
            Self::CutPress { number, text } => Command::CutPress { number, text }.into(),
            Self::WithdrawPress { number } => Command::WithdrawPress { number }.into(),
            Self::CloseReportedLetter { number } => Action::CloseReportedLetter(number),
            Self::ChangeSettings { set } => Action::ChangeSettings(Edit::all(&Vec::from_iter(set))),
            Self::SetOpen { open } => Action::SetOpen(open),
            Self::MakeLink { link } => Action::MakeLink(match link {
                NewLink::Invitation => Link::Invitation,
                NewLink::Seat { person } => Link::Seat(parsed(person)?),
                NewLink::Gamesmaster => Link::Post(Post::Gamesmaster),
                NewLink::Ombudsman => Link::Post(Post::Ombudsman),
            }),
            Self::RevokeInvitation => Action::RevokeInvitation,
            Self::ShutOut { person } => Action::ShutOut(parsed(person)?),
            Self::DismissOmbudsman => Action::DismissOmbudsman,
            Self::InviteByMail { person, address } => Action::InviteByMail {
                name: person.map(parsed).transpose()?,
                address: parsed(address)?,
            },
            Self::RemoveAddress { person } => Action::RemoveAddress {
                name: person.map(parsed).transpose()?,
            },
            Self::RetryMail => Action::RetryMail,
            Self::MarkPassedOn { until, count } => Action::MarkPassedOn(PassedOn { until, count }),
            Self::TakeHeld { number, .. } => Action::TakeHeld(number),
            Self::OpenBourse { keeps_cash } => Action::OpenBourse { keeps_cash },
            Self::LeaveZine => Action::LeaveZine,
            Self::SetWebhook { address } => Action::SetWebhook(address.as_deref().map(Secret::of)),
            Self::LeaveDiscord => Action::LeaveDiscord,
        })
    }
}
