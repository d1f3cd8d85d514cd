//! Polls.

use askama::Template;
use chancery_desk::Zone;
use chancery_records::{Poll, PollKind, Subject, Voter};
use jiff::civil::time;

use super::showing;
use crate::failure::Failure;
use crate::pages::outcome::Outcome;
use crate::parts::{Choice, Showing};
use crate::visit::{Answer, Visit, segment};

fn path_of(name: &str) -> String {
    format!("/records/poll?name={}", segment(name))
}

#[derive(Template)]
#[template(path = "records/polls.html")]
struct All<'a> {
    at: &'a Visit<'a>,
    polls: Vec<Poll>,
}

pub fn all(at: &Visit) -> Answer {
    at.page(All {
        at,
        polls: at.office.contests()?,
    })
}

pub fn found(at: &Visit) -> Answer {
    let (account, form) = (at.own_account()?, &at.form);
    let zone = account.zone.clone().unwrap_or(Zone::UTC);
    let deadline = zone
        .parse(form.text("deadline"), time(23, 59, 0, 0))
        .map_err(Failure::refused)?;
    let (kind, candidates) = (
        PollKind::named(form.text("kind"), form.parsed("size")?)?,
        Vec::from_iter(form.text("text").lines()),
    );
    let poll = Poll::new(form.text("name"), kind, &candidates, deadline, zone, at.now)?;
    at.office.create_contest(&poll, Some(account))?;
    at.done(&path_of(poll.name()), "The poll is open.")
}

#[derive(Template)]
#[template(path = "records/poll.html")]
struct One<'a> {
    at: &'a Visit<'a>,
    showing: Showing,
    poll: Poll,
    has_voted: bool,
    /// The visitor's own, while it can be changed.
    ballot: Option<Vec<String>>,
    is_organizer: bool,
}

pub fn one(at: &Visit) -> Answer {
    let (name, people) = (at.form.text("name"), at.office.register()?);
    let (poll, account) = (at.office.contest::<Poll>(name)?, at.account.as_ref());
    at.page(One {
        at,
        showing: showing(at, "/records/poll", &Subject::Poll(name.to_owned()))?,
        has_voted: account.is_some_and(|it| poll.has_voted(it.name.name(), &people)),
        ballot: account
            .filter(|_| at.is_named())
            .and_then(|it| poll.ballot_of(Voter::InPerson(it.name.name()), &people)),
        is_organizer: account
            .map(|it| at.office.organizes::<Poll>(name, it))
            .transpose()?
            .unwrap_or_default(),
        poll,
    })
}

/// The organiser may also enter the ballots that come by post.
pub fn vote(at: &Visit) -> Answer {
    let (account, name) = (at.own_account()?, at.form.text("name"));
    let voter = match at.form.given("voter") {
        Some(voter) if at.office.organizes::<Poll>(name, account)? => Voter::ByPost(voter),
        Some(_) => {
            return Err(Failure::forbidden(
                "only its organiser may enter another's ballot",
            ));
        }
        None if at.is_named() => Voter::InPerson(account.name.name()),
        None => {
            return Err(Failure::forbidden(
                "a guest must first choose a name on this site",
            ));
        }
    };
    let read = at.office.vote(name, voter, at.form.text("text"), at.now)?;
    let (words, lines) = match voter {
        Voter::InPerson(_) => ("Your ballot is in the box.".to_owned(), Vec::new()),
        Voter::ByPost(name) => (
            format!("The ballot of {name} is in the box. To change it, enter it again."),
            read,
        ),
    };
    Outcome {
        at,
        words,
        lines,
        asks: false,
        next: path_of(name),
    }
    .show()
}

pub fn end(at: &Visit) -> Answer {
    let name = at.form.text("name");
    if !at.office.organizes::<Poll>(name, at.own_account()?)? {
        return Err(Failure::forbidden("that is only for this poll's organiser"));
    }
    if at.form.has("delete") {
        at.office.delete_contest::<Poll>(name)?;
        return at.done("/records/polls", "The poll is deleted.");
    }
    at.office.close_poll(name, at.now)?;
    at.done(&path_of(name), "The poll is closed.")
}
