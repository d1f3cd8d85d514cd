//! Joining a game's waiting list, or its list of standbys.

use askama::Template;
use chancery_desk::{Command, Person, Reader};
use chancery_judge::Power;
use chancery_office::{Admission, Post, Purpose};

use crate::failure::Failure;
use crate::pages::door;
use crate::parts::Choice;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "parts/sign_up.html")]
pub struct SignUp<'a> {
    at: &'a Table<'a>,
    invitation: &'a str,
}

/// One power's line in a preference list.
struct Wish {
    field: String,
    power: String,
    rank: String,
}

impl<'a> SignUp<'a> {
    pub fn new(at: &'a Table<'a>, invitation: &'a str) -> Self {
        Self { at, invitation }
    }

    fn preferences(&self) -> Option<&[Vec<Power>]> {
        let person = self.at.place.person.as_ref()?;
        (self.at.desk).preferences(&Reader::Person(person.clone()), person)
    }

    fn stands_by(&self) -> bool {
        let person = self.at.place.person.as_ref();
        person.is_some_and(|it| self.at.desk.lists_as_standby(it))
    }

    pub fn is_listed(&self) -> bool {
        self.preferences().is_some() || self.stands_by()
    }

    pub fn is_possible(&self) -> bool {
        let at = self.at;
        let may_play = match at.place.post {
            Some(Post::Gamesmaster) => at.desk.settings().gamesmaster_plays,
            Some(Post::Ombudsman) => false,
            None => true,
        };
        may_play && !at.desk.is_over() && at.own_powers().is_empty()
    }

    fn needs_name(&self) -> bool {
        self.at.place.person.is_none() && !self.at.is_named()
    }

    fn allows_ties(&self) -> bool {
        self.at.desk.variant().seat_plan().fixed_seats().is_some()
    }

    fn wishes(&self) -> Vec<Wish> {
        let (variant, list) = (
            self.at.desk.variant(),
            self.preferences().unwrap_or_default(),
        );
        let wish = |power| {
            let (names, rank) = (
                variant.power_names(power),
                list.iter().position(|it| it.contains(&power)),
            );
            Wish {
                field: format!("rank-{}", names.key),
                power: names.name.clone(),
                rank: rank.map(|it| (it + 1).to_string()).unwrap_or_default(),
            }
        };
        variant.board().played_powers().map(wish).collect()
    }

    fn ranks(&self) -> Vec<Choice> {
        let count = self.at.desk.variant().board().played_powers().count();
        Choice::or_none("–", (1..=count).map(|it| Choice::new(it, it)))
    }
}

/// The powers that the form ranks, with those of one rank together.
fn preferences(at: &Table) -> Result<Vec<Vec<Power>>, Failure> {
    let (variant, mut ranked) = (at.desk.variant(), Vec::new());
    for power in variant.board().played_powers() {
        let field = format!("rank-{}", variant.power_names(power).key);
        ranked.extend(at.form.parsed::<u8>(&field)?.map(|rank| (rank, power)));
    }
    ranked.sort();
    let ties = ranked.chunk_by(|one, other| one.0 == other.0);
    Ok(ties
        .map(|tie| tie.iter().map(|it| it.1).collect())
        .collect())
}

fn check_welcome(at: &Table) -> Result<(), Failure> {
    let token = at.office.token(at.form.text("invitation"), at.now)?;
    let is_invited = token.is_some_and(|it| {
        it.purpose == Purpose::Invitation && it.game.as_deref() == Some(at.desk.name())
    });
    let is_welcome =
        is_invited || SignUp::new(at, "").is_listed() || at.office.is_open(at.desk.name())?;
    let refusal = || Failure::forbidden("this game takes players by invitation only");
    is_welcome.then_some(()).ok_or_else(refusal)
}

pub fn join(at: &Table) -> Answer {
    check_welcome(at)?;
    let (preferences, as_standby) = (preferences(at)?, at.form.text("as") == "standby");
    let command = |person: Person| match as_standby {
        true => Command::Volunteer { person },
        false => Command::Join {
            person,
            preferences,
        },
    };
    let office = at.office;
    let (admission, outcome) = office.all_or_nothing(|| {
        let admission = match at.account.clone().filter(|_| at.place.person.is_some()) {
            Some(account) => Admission {
                account,
                link: None,
                game: None,
            },
            None => office.named_account(door::entrant(at), at.now)?,
        };
        let outcome = office.enrol(at.desk.name(), &admission.account, command, at.now)?;
        Ok::<_, Failure>((admission, outcome))
    })?;
    let note = match outcome.desk.stage() == at.desk.stage() {
        _ if as_standby => "You are on the list of standbys.",
        true => "You are on the waiting list.",
        false => "You have filled the game, and it has started.",
    };
    door::welcome(at, &admission, &at.path, note)
}

pub fn leave(at: &Table) -> Answer {
    let unknown = || Failure::forbidden("you are on no list of this game");
    let person = at.place.person.clone().ok_or_else(unknown)?;
    let command = match at.desk.lists_as_standby(&person) {
        true => Command::StandDown { person },
        false => Command::Leave { person },
    };
    at.ask(command, "", "You are off the list.")
}
