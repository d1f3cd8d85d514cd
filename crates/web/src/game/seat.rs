//! What a player does besides ordering: votes, absences, stand-ins and resigning.

use askama::Template;
use chancery_office::{Command, Draws, Motion, Overview, Part, Role};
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

    fn may_name_people(&self) -> bool {
        self.at.game.desk.names_its_players() || self.at.game.desk.sees_all(&self.at.game.reader)
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let (overview, parts, variant) = (at.game.overview(), at.game.parts(), at.game.desk.variant());
    let own = |secret: bool| {
        let is_wanted = |part: &&Part| part.role == Role::Player && part.secret == secret;
        let own = parts.iter().filter(is_wanted);
        own.map(|part| power_choice(variant, part.power)).collect()
    };
    let nameable = overview.powers.iter();
    let nameable = nameable
        .filter(|standing| !standing.secret && (standing.centers > 0 || variant.has_secrets()));
    at.page(Page {
        at,
        own: at.choices(at.game.own_powers()),
        voters: own(false),
        secret: own(true),
        nameable: nameable
            .map(|standing| Choice::new(&standing.power, &standing.name))
            .collect(),
        overview,
    })
}

/// A vote that all agree to ends the game at once.
fn decide(at: &GameVisit, command: Command, note: &str) -> Answer {
    match at.execute(command)?.desk.is_over() {
        true => at.go_to("", "All have agreed, so the game is over."),
        false => at.go_to("seat", note),
    }
}

pub fn propose(at: &GameVisit) -> Answer {
    let motion = match at.power_if_any("to")? {
        Some(winner) => Motion::Concession(winner),
        None => Motion::Draw(at.powers("among")?),
    };
    let (power, note) = (at.power("power")?, "It is proposed, with your vote for it.");
    decide(at, Command::Propose { power, motion }, note)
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
