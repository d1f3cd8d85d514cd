//! What an account is told, by push and by mail, in all its games.

use askama::Template;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_office::{AccountAddress, Channel, Device, Topic, channels_of};

use crate::failure::Failure;
use crate::fields;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "parts/notices.html")]
pub struct Notices<'a> {
    at: &'a Visit<'a>,
    wanted: Vec<(Topic, Channel)>,
    has_mail: bool,
    address: Option<AccountAddress>,
}

fn field(topic: Topic, channel: Channel) -> String {
    format!("{}-{}", topic.name(), channel.name())
}

fn label(topic: Topic) -> &'static str {
    match topic {
        Topic::Letters => "Letters",
        Topic::Results => "Results and votes",
        Topic::Deadlines => "Reminders and new deadlines",
        Topic::Receipts => "Receipts for typed orders",
    }
}

impl<'a> Notices<'a> {
    fn is_wanted(&self, topic: Topic, channel: Channel) -> bool {
        self.wanted.contains(&(topic, channel))
    }

    pub fn new(at: &'a Visit<'a>) -> Result<Self, Failure> {
        let (office, account) = (at.office, at.own_account()?);
        Ok(Self {
            at,
            wanted: office.wanted_notices(account)?,
            has_mail: office.own_address()?.is_some(),
            address: office.account_address(account)?,
        })
    }
}

pub fn choose(at: &Visit) -> Answer {
    let all = channels_of()
        .flat_map(|(topic, channels)| channels.iter().map(move |&channel| (topic, channel)));
    let wanted =
        Vec::from_iter(all.filter(|&(topic, channel)| at.form.has(&field(topic, channel))));
    at.office.choose_notices(at.own_account()?, &wanted)?;
    at.done("/account", "Your choice is saved, for all your games.")
}

pub fn change_address(at: &Visit) -> Answer {
    let (office, account) = (at.office, at.own_account()?);
    office
        .own_address()?
        .ok_or_else(|| Failure::refused("this site sends no mail"))?;
    let note = match at.form.text("do") {
        "confirm" => office
            .confirm_account_address(account, at.form.text("code"), at.now)
            .map(|()| "Your games’ mail now goes to that address."),
        "remove" => office
            .remove_account_address(account)
            .map(|()| "No more mail goes to that address."),
        _ => office
            .offer_account_address(account, &at.form.required(fields::ADDRESS)?, at.now)
            .map(|()| "A code is on its way to that address."),
    };
    at.done("/account", note?)
}

/// The script sends what its browser has given it. With no `endpoint`, this device gets no more pushes.
pub fn set_device(at: &Visit) -> Answer {
    let device = |endpoint: &str| {
        let bytes = |field| {
            URL_SAFE_NO_PAD
                .decode(at.form.text(field).trim_end_matches('='))
                .ok()
        };
        Some(Device {
            endpoint: endpoint.to_owned(),
            public_key: bytes("p256dh")?.try_into().ok()?,
            auth: bytes("auth")?.try_into().ok()?,
        })
    };
    let device = at.form.given("endpoint").map(|endpoint| {
        device(endpoint).ok_or_else(|| Failure::refused("this device’s keys are not whole"))
    });
    at.office.set_device(
        &at.session().unwrap_or_default(),
        device.transpose()?.as_ref(),
        at.now,
    )?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
