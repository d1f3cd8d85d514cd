//! A visitor begins a game against computers, with or without an account.

use askama::Template;
use chancery_office::{Beyond, GUESTS_KEEP_DAYS, NewPractice, Skill};

use crate::failure::{Failure, sentence};
use crate::game_visit::game_path;
use crate::limits::network_of;
use crate::parts::{Choice, power_choice};
use crate::variants::Listing;
use crate::visit::{Answer, Visit};

/// A board, and the field in which one of its powers is chosen.
struct Board {
    listing: Listing,
    field: String,
    powers: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "practice.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    boards: Vec<Board>,
    /// For each variant that is not offered, why not.
    left_out: Vec<String>,
}

fn power_field(variant: &str) -> String {
    format!("power-{variant}")
}

pub fn page(at: &Visit) -> Answer {
    if !at.offers_practice() {
        return Err(Failure::forbidden("this site offers no practice games"));
    }
    let mut page = Page {
        at,
        boards: Vec::new(),
        left_out: Vec::new(),
    };
    for listing in Listing::all(at)? {
        let Ok((variant, _)) = at.office.variant(&listing.key) else {
            continue;
        };
        let powers = Choice::or_none(
            "By lot",
            variant
                .board()
                .played_powers()
                .map(|power| power_choice(&variant, power)),
        );
        match Beyond::check(&variant) {
            Ok(()) => page.boards.push(Board {
                field: power_field(&listing.key),
                powers,
                listing,
            }),
            Err(beyond) => page.left_out.push(sentence(format!(
                "{} is not here, because {beyond}",
                listing.title
            ))),
        }
    }
    at.page(page)
}

pub fn begin(at: &Visit) -> Answer {
    let key = at.form.given("variant").unwrap_or("standard");
    let variant = at.notation(key)?.variant().clone();
    let power = at
        .form
        .given(&power_field(key))
        .map(|name| variant.power_named(name))
        .transpose()?;
    let new = NewPractice {
        variant,
        power,
        skill: at.form.parsed("level")?.unwrap_or(Skill::Easy),
    };
    let (account, desk) = at.office.begin_practice(
        at.account.as_ref(),
        &network_of(at.head.visitor).to_string(),
        new,
        at.now,
    )?;
    let own = desk
        .practising_power()
        .map(|power| desk.seat_name(power))
        .unwrap_or_default();
    let response = at.done(
        &game_path(desk.name()),
        &format!("You are {own}. Order your units, and press Ready."),
    )?;
    match at.account {
        Some(_) => Ok(response),
        None => at.switch_to(Some(&account), response),
    }
}
