//! Polls.

use askama::Template;
use chancery_office::{RecordsAction, Zone};
use chancery_records::{Poll, PollKind, Subject, Voter};
use jiff::civil::time;

use super::paged;
use crate::failure::Failure;
use crate::fields;
use crate::pages::outcome::Outcome;
use crate::parts::{Choice, PagedDocument};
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
        PollKind::named(form.text("kind"), form.optional(fields::LIST_LENGTH)?)?,
        Vec::from_iter(form.text("text").lines()),
    );
    let poll = Poll::new(form.text("name"), kind, &candidates, deadline, zone, at.now)?;
    let path = path_of(poll.name());
    at.change_records(RecordsAction::OpenPoll(poll))?;
    at.done(&path, "The poll is open.")
}

#[derive(Template)]
#[template(path = "records/poll.html")]
struct One<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
    poll: Poll,
    has_voted: bool,
    /// The visitor's own, while it can be changed.
    ballot: Option<Vec<String>>,
    is_organizer: bool,
}

pub fn one(at: &Visit) -> Answer {
    let (name, people) = (at.form.text("name"), at.office.people()?);
    let (poll, account) = (at.office.contest::<Poll>(name)?, at.account.as_ref());
    at.page(One {
        at,
        paged: paged(at, "/records/poll", &Subject::Poll(name.to_owned()))?,
        has_voted: account.is_some_and(|account| poll.has_voted(account.name.as_str(), &people)),
        ballot: account
            .filter(|_| at.is_named())
            .and_then(|account| poll.ballot_of(Voter::InPerson(account.name.as_str()), &people)),
        is_organizer: at.office.organizes::<Poll>(&at.caller(), name)?,
        poll,
    })
}

/// The organiser may also enter the ballots that come by post.
pub fn vote(at: &Visit) -> Answer {
    let (name, voter) = (at.form.text("name"), at.form.parsed::<String>("voter")?);
    let vote = RecordsAction::Vote {
        poll: name.to_owned(),
        voter: voter.clone(),
        ballot: at.form.text("text").to_owned(),
    };
    let read = at.change_records(vote)?.ballot;
    let (words, lines) = match voter {
        None => ("Your ballot is in the box.".to_owned(), Vec::new()),
        Some(voter) => (
            format!("The ballot of {voter} is in the box. To change it, enter it again."),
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
    if at.form.has("delete") {
        at.change_records(RecordsAction::DeletePoll(name.to_owned()))?;
        return at.done("/records/polls", "The poll is deleted.");
    }
    at.change_records(RecordsAction::ClosePoll(name.to_owned()))?;
    at.done(&path_of(name), "The poll is closed.")
}
