//! Polls.

use askama::Template;
use chancery_desk::Zone;
use chancery_records::{Poll, PollKind, Subject};
use jiff::civil::time;

use super::showing;
use crate::failure::Failure;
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
    is_organizer: bool,
}

pub fn one(at: &Visit) -> Answer {
    let (name, people) = (at.form.text("name"), at.office.register()?);
    let (poll, account) = (at.office.contest::<Poll>(name)?, at.account.as_ref());
    at.page(One {
        at,
        showing: showing(at, "/records/poll", &Subject::Poll(name.to_owned()))?,
        has_voted: account.is_some_and(|it| poll.has_voted(it.name.name(), &people)),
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
        Some(voter) if at.office.organizes::<Poll>(name, account)? => voter,
        Some(_) => {
            return Err(Failure::forbidden(
                "only its organiser may enter another's ballot",
            ));
        }
        None if at.is_named() => account.name.name(),
        None => {
            return Err(Failure::forbidden(
                "a guest must first choose a name on this site",
            ));
        }
    };
    at.office.vote(name, voter, at.form.text("text"), at.now)?;
    at.done(&path_of(name), "The ballot is in the box.")
}
