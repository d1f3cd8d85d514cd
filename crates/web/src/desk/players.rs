//! Who plays, and how each of them gets in.

use askama::Template;
use chancery_desk::{Command, Overview, Person, Reader, Recipient};
use chancery_notation::list;
use chancery_office::Purpose;

use super::recount;
use crate::failure::Failure;
use crate::pages::Handout;
use crate::parts::Choice;
use crate::table::Table;
use crate::visit::Answer;

const PAGE: &str = "desk/players";

struct Member {
    person: Person,
    part: String,
    is_waiting: bool,
    /// How many accounts can act as them.
    holders: u32,
    has_address: bool,
}

#[derive(Template)]
#[template(path = "desk/players.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    overview: Overview,
    is_open: bool,
    members: Vec<Member>,
}

impl Page<'_> {
    fn applicants(&self) -> Vec<Choice> {
        let waiting = self.members.iter().filter(|it| it.is_waiting);
        Choice::or_none(
            "By lot",
            waiting.map(|it| Choice::new(&it.person, &it.person)),
        )
    }

    fn changes(&self) -> Vec<Choice> {
        Choice::list(&[
            ("seat", "Give it to the player named here"),
            ("resign", "Take its player out, and call a standby"),
            ("strike", "Strike its last miss"),
            ("disorder", "Put it in civil disorder"),
        ])
    }
}

fn part(at: &Table, overview: &Overview, person: &Person) -> String {
    let (desk, is_them) = (&at.desk, |name: &Option<String>| {
        name.as_deref() == Some(person.name())
    });
    let mut parts = Vec::new();
    for it in &overview.powers {
        parts.extend(is_them(&it.player).then(|| it.name.clone()));
        parts.extend(is_them(&it.substitute).then(|| format!("substitute for {}", it.name)));
        parts.extend(is_them(&it.standby).then(|| format!("standby for {}", it.name)));
    }
    let wishes = desk
        .preferences(&Reader::Gamesmaster, person)
        .unwrap_or_default();
    let tie =
        |powers: &Vec<_>| Vec::from_iter(powers.iter().map(|&it| desk.power_name(it))).join("/");
    match list(parts, "and") {
        parts if !parts.is_empty() => parts,
        _ if !wishes.is_empty() => format!(
            "wants {}",
            Vec::from_iter(wishes.iter().map(tie)).join(", ")
        ),
        _ if desk.lists_as_standby(person) => "on the standby list".to_owned(),
        _ if at.is_forming() => "waiting".to_owned(),
        _ if desk.knows(person) && !at.staff_see_all() => "player".to_owned(),
        _ => "deputy".to_owned(),
    }
}

pub fn page(at: &Table) -> Answer {
    let (desk, mut members) = (&at.desk, Vec::new());
    let overview = desk.overview(&Reader::Gamesmaster);
    // Who is in the game, and who is whose deputy, is no business of a gamesmaster who plays.
    for person in desk.people() {
        let needs_link = desk.knows(&person) && at.office.is_outside(desk.name(), &person)?;
        if !(at.staff_see_all() || at.is_forming() || needs_link) {
            continue;
        }
        members.push(Member {
            part: part(at, &overview, &person),
            is_waiting: overview.applicants.iter().any(|it| it == person.name()),
            has_address: (at
                .office
                .correspondent(desk.name(), &Recipient::Person(person.clone()))?)
            .is_some(),
            holders: at.office.holders(desk.name(), &person)?,
            person,
        });
    }
    at.page(Page {
        at,
        is_open: at.office.is_open(desk.name())?,
        overview,
        members,
    })
}

pub fn open(at: &Table) -> Answer {
    let is_open = at.form.text("open") == "yes";
    at.office.set_open(at.desk.name(), is_open)?;
    match is_open {
        true => at.go_to(PAGE, "Anybody may now sign up."),
        false => at.go_to(PAGE, "Only those whom you invite may now sign up."),
    }
}

/// Reads `France, England/Turkey`.
fn preferences(at: &Table) -> Result<Vec<Vec<chancery_judge::Power>>, Failure> {
    let ranks = at
        .form
        .text("preferences")
        .split(',')
        .filter(|it| !it.trim().is_empty());
    let tie = |names: &str| {
        names
            .split('/')
            .map(|it| at.desk.variant().power_named(it))
            .collect()
    };
    Ok(ranks.map(tie).collect::<Result<_, _>>()?)
}

pub fn add(at: &Table) -> Answer {
    let (person, preferences): (Person, _) = (at.form.needed("person")?, preferences(at)?);
    let note = format!("{person} is on the waiting list.");
    recount(
        at,
        Command::Join {
            person,
            preferences,
        },
        PAGE,
        &note,
    )
}

pub fn remove(at: &Table) -> Answer {
    let person: Person = at.form.needed("person")?;
    let note = format!("{person} is off the waiting list.");
    recount(at, Command::Leave { person }, PAGE, &note)
}

pub fn start(at: &Table) -> Answer {
    let (variant, mut seats) = (at.desk.variant(), Vec::<(Person, Vec<_>)>::new());
    let mut powers: Vec<_> = variant.board().played_powers().collect();
    let secret = at.powers("secret")?;
    powers.sort_by_key(|it| secret.contains(it));
    for power in powers {
        let field = format!("seat-{}", variant.power_names(power).key);
        let Some(person) = at.form.parsed::<Person>(&field)? else {
            continue;
        };
        match seats.iter_mut().find(|it| it.0 == person) {
            Some(seat) => seat.1.push(power),
            None => seats.push((person, vec![power])),
        }
    }
    recount(at, Command::Start { seats }, PAGE, "The game has started.")
}

pub fn change_seat(at: &Table) -> Answer {
    let power = at.power("power")?;
    let command = match at.form.text("change") {
        "seat" => Command::Seat {
            power,
            person: at.form.needed("person")?,
        },
        "resign" => Command::Resign { power },
        "strike" => Command::StrikeMiss { power },
        "disorder" => Command::DeclareDisorder { power },
        _ => return Err(Failure::refused("choose what is to be done with the power")),
    };
    recount(at, command, PAGE, "It is done.")
}

pub fn list_standbys(at: &Table) -> Answer {
    let names = at
        .form
        .text("text")
        .lines()
        .filter(|it| !it.trim().is_empty());
    let people = names.map(str::parse).collect::<Result<_, _>>()?;
    recount(
        at,
        Command::ListStandbys(people),
        PAGE,
        "The list of standbys is set.",
    )
}

/// With no `person`, it is the invitation.
pub fn link(at: &Table) -> Answer {
    let (name, person) = (at.desk.name(), at.form.parsed::<Person>("person")?);
    let (purpose, title, advice) = match &person {
        Some(person) => {
            if !at.desk.people().contains(person) {
                return Err(Failure::refused(format!(
                    "{person} has no part in this game"
                )));
            }
            let advice = match at.staff_see_all() {
                true => "Send it in private. It lets them in on any device, to this game alone.",
                false => {
                    "Send it in private. It works once, since you play: if you open it, they cannot."
                }
            };
            (Purpose::Seat, format!("The link of {person}"), advice)
        }
        None => {
            let advice =
                "Whoever has it may sign up, as a player or as a standby, until you revoke it.";
            (
                Purpose::Invitation,
                format!("An invitation to {name}"),
                advice,
            )
        }
    };
    let secret = at
        .office
        .game_link(name, purpose, person.as_ref(), at.now)?;
    let handout = Handout {
        at,
        title,
        secret: at.address()?.entrance(&secret),
        advice,
        next: at.link(PAGE),
    };
    handout.show()
}

pub fn revoke(at: &Table) -> Answer {
    let Some(person) = at.form.parsed::<Person>("person")? else {
        (at.office).revoke_link(at.desk.name(), Purpose::Invitation, None)?;
        return at.go_to(PAGE, "The invitation is revoked.");
    };
    at.office.shut_out(at.desk.name(), &person)?;
    at.go_to(
        PAGE,
        &format!("Nobody can act as {person} until you make a new link."),
    )
}
