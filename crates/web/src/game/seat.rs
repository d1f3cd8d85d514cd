//! What a player does besides ordering: votes, absences, stand-ins and resigning.

use askama::Template;
use chancery_game::judge::Power;
use chancery_office::{Command, Desk, Draws, Motion, Overview, Part, Role};
use jiff::Timestamp;
use jiff::civil::Time;

use crate::failure::Failure;
use crate::fields;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, power_choice};
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/seat.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    overview: Overview,
    own: Vec<Choice>,
    /// Those of `own`, with what is booked for each.
    parts: Vec<Part>,
    /// A seat votes by its public power.
    voters: Vec<Choice>,
    secret: Vec<Choice>,
    /// The powers that a proposal may name.
    nameable: Vec<Choice>,
}

impl Page<'_> {
    fn draws_are_named(&self) -> bool {
        self.at.game.desk.settings().draws == Draws::Named
    }

    fn resignation(&self) -> String {
        match self.voters.as_slice() {
            [_] if self.own.len() > 1 && self.secret.is_empty() => {
                format!(
                    "I give up {} for good",
                    chancery_document::list(self.own.iter().map(|power| &power.label), "and")
                )
            }
            _ => "I give up this seat for good".to_owned(),
        }
    }

    fn has_bookings(&self) -> bool {
        let has_any = |part: &Part| {
            part.substitute.is_some()
                || part.deputy.is_some()
                || part.absences.iter().any(|absence| absence.to > self.at.now)
        };
        self.at.is_playing() && self.parts.iter().any(has_any)
    }

    fn day(&self, moment: &Timestamp) -> String {
        self.at
            .zone()
            .wall(*moment)
            .strftime("%A %-d %B")
            .to_string()
    }

    fn may_name_people(&self) -> bool {
        self.at.game.desk.names_its_players() || self.at.game.desk.sees_all(&self.at.game.reader)
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let (overview, mut parts, variant) =
        (at.game.overview(), at.game.parts(), at.game.desk.variant());
    parts.retain(|part| part.role == Role::Player);
    let secret = parts.iter().filter(|part| part.secret);
    let nameable = overview.powers.iter();
    let nameable = nameable
        .filter(|standing| !standing.secret && (standing.centers > 0 || variant.has_secrets()));
    at.page(Page {
        at,
        own: at.choices(at.game.own_powers()),
        voters: at.choices(at.game.voting_powers()),
        secret: secret
            .map(|part| power_choice(variant, part.power))
            .collect(),
        nameable: nameable
            .map(|standing| Choice::new(&standing.power, &standing.name))
            .collect(),
        overview,
        parts,
    })
}

/// Votes are shown on the table too.
fn back(at: &GameVisit) -> &'static str {
    if at.form.has("at-table") {
        "standings"
    } else {
        "seat"
    }
}

/// A vote that all agree to ends the game at once.
fn decide(at: &GameVisit, command: Command, note: &str) -> Answer {
    let desk = at.execute(command)?.desk;
    let clock = |desk: &Desk| (desk.is_paused(), desk.deadline());
    match desk.is_over() {
        true => at.go_to("", "All have agreed, so the game is over."),
        false if clock(&desk) != clock(&at.game.desk) => {
            at.go_to(back(at), "The proposal has passed.")
        }
        false => at.go_to(back(at), note),
    }
}

#[derive(Template)]
#[template(path = "game/concede.html")]
struct Concession<'a> {
    at: &'a GameVisit<'a>,
    power: Power,
    winner: Power,
}

/// The buttons that propose them: each one's field, value and label.
pub fn clock_motions(at: &GameVisit) -> Vec<(&'static str, String, String)> {
    let button = |motion| match motion {
        Motion::Extend(length) => (
            "length",
            length.to_string(),
            format!("Propose {length} more"),
        ),
        Motion::Resume => ("clock", "resume".to_owned(), "Propose to resume".to_owned()),
        _ => ("clock", "pause".to_owned(), "Propose a pause".to_owned()),
    };
    at.game
        .desk
        .clock_motions()
        .into_iter()
        .map(button)
        .collect()
}

pub fn propose(at: &GameVisit) -> Answer {
    let power = at.power("power")?;
    let of_the_clock = match at.form.text("clock") {
        "pause" => Some(Motion::Pause),
        "resume" => Some(Motion::Resume),
        _ => at.form.optional(fields::EXTENSION)?.map(Motion::Extend),
    };
    if let Some(motion) = of_the_clock {
        return decide(
            at,
            Command::Support { power, motion },
            "It is proposed, with your vote for it.",
        );
    }
    let motion = match at.power_if_any("to")? {
        Some(winner) if !at.form.has("sure") && at.game.voting_powers().contains(&power) => {
            return at.page(Concession { at, power, winner });
        }
        Some(winner) => Motion::Concession(winner),
        None if at.form.sent("to").is_some() => {
            return Err(Failure::refused("choose the power to concede to"));
        }
        None => Motion::Draw(at.powers("among")?),
    };
    decide(
        at,
        Command::Propose { power, motion },
        "It is proposed, with your vote for it.",
    )
}

pub fn withdraw_proposal(at: &GameVisit) -> Answer {
    let (power, number) = (at.power("power")?, at.form.needed("number")?);
    at.ask(
        Command::WithdrawProposal { power, number },
        back(at),
        "Your proposal is withdrawn.",
    )
}

pub fn vote(at: &GameVisit) -> Answer {
    let vote = Command::Vote {
        power: at.power("power")?,
        number: at.form.needed("number")?,
        yes: at.form.text("vote") == "yes",
    };
    decide(at, vote, "Your vote is entered, in secret.")
}

pub fn book_absence(at: &GameVisit) -> Answer {
    let moment = |field, time| {
        let date = at.form.required::<String>(field)?;
        at.zone().parse(&date, time).map_err(Failure::refused)
    };
    let absence = Command::BookAbsence {
        power: at.power("power")?,
        from: moment(fields::FIRST_DAY, Time::MIN)?,
        to: moment(fields::LAST_DAY, Time::constant(23, 59, 59, 0))?,
    };
    at.ask(
        absence,
        "seat",
        "The absence is booked, and deadlines will avoid it.",
    )
}

pub fn cancel_absence(at: &GameVisit) -> Answer {
    let (power, from) = (at.power("power")?, at.form.needed("booked")?);
    at.ask(
        Command::CancelAbsence { power, from },
        "seat",
        "The absence is cancelled. A deadline that it has already moved stays where it is.",
    )
}

pub fn dismiss_deputy(at: &GameVisit) -> Answer {
    at.ask(
        Command::DismissDeputy {
            power: at.power("power")?,
        },
        "seat",
        "You now have no deputy.",
    )
}

pub fn name_substitute(at: &GameVisit) -> Answer {
    let (power, person) = (at.power("power")?, at.form.optional(fields::SUBSTITUTE)?);
    let note = match &person {
        Some(person) => {
            format!("{person} is the substitute. The gamesmaster can give them a link.")
        }
        None => "There is now no substitute.".to_owned(),
    };
    at.ask(Command::NameSubstitute { power, person }, "seat", &note)
}

pub fn name_deputy(at: &GameVisit) -> Answer {
    let command = Command::NameDeputy {
        power: at.power("power")?,
        deputy: at.form.required(fields::DEPUTY)?,
        guidance: at.form.text("text").to_owned(),
    };
    let note = "Your deputy is named. The gamesmaster can give them a link.";
    at.ask(command, "seat", note)
}

pub fn resign(at: &GameVisit) -> Answer {
    if !at.form.has("sure") {
        return Err(Failure::refused("to resign, tick the box that says so"));
    }
    let power = at.power("power")?;
    at.ask(Command::Resign { power }, "", "The seat is given up.")
}

pub fn reveal(at: &GameVisit) -> Answer {
    let power = at.power("power")?;
    at.ask(
        Command::Reveal { power },
        "",
        "The end-game report now names its player.",
    )
}
