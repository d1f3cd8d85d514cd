//! A player's own address, to which the game's mail goes.

use askama::Template;
use chancery_office::{Action, OwnMail, Subscription};

use crate::fields;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/post.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    /// Absent if the site has no mail.
    own_address: Option<String>,
    record: Option<Subscription>,
}

pub fn page(at: &GameVisit) -> Answer {
    at.page(Page {
        at,
        own_address: at.office.own_address()?,
        record: at.game.own_subscription()?,
    })
}

pub fn change(at: &GameVisit) -> Answer {
    let form = &at.form;
    let (change, note) = match form.text("do") {
        "confirm" => (
            OwnMail::Confirm {
                code: form.text("code").to_owned(),
            },
            "Your address is confirmed.",
        ),
        "remove" => (OwnMail::Stop, "You will get no mail."),
        "remind" => (OwnMail::Quiet(false), "You will get them again."),
        "password" => (
            OwnMail::Password(form.text("password").trim().to_owned()),
            "Your password for mail is set.",
        ),
        _ => (
            OwnMail::Offer(form.required(fields::ADDRESS)?),
            "A message is on its way, to confirm the address.",
        ),
    };
    at.ask(Action::ChangeOwnMail(change), "mail", note)
}
