//! An account's API keys.

use askama::Template;
use chancery_office::{KeyScope, Zone};

use super::Handout;
use crate::failure::Failure;
use crate::parts::Choice;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "parts/keys.html")]
pub struct Keys<'a> {
    at: &'a Visit<'a>,
    /// Each with when it was made.
    keys: Vec<(KeyScope, String)>,
    games: Vec<Choice>,
}

impl<'a> Keys<'a> {
    pub fn new(at: &'a Visit<'a>) -> Result<Self, Failure> {
        let account = at.own_account()?;
        let (clock, games) = (
            account.zone.clone().unwrap_or(Zone::UTC),
            at.office.games_of(account)?,
        );
        Ok(Self {
            at,
            keys: at
                .office
                .api_keys(account)?
                .into_iter()
                .map(|(scope, made)| (scope, clock.words(made)))
                .collect(),
            games: Choice::or_none(
                "All my games",
                games.iter().map(|game| Choice::new(game, game)),
            ),
        })
    }
}

fn scope(at: &Visit) -> KeyScope {
    KeyScope {
        game: at.form.given("game").map(str::to_owned),
        only_reads: at.form.has("only-reads"),
    }
}

pub fn make(at: &Visit) -> Answer {
    Handout {
        at,
        title: "API key".to_owned(),
        secret: at
            .office
            .make_api_key(at.own_account()?, &scope(at), at.now)?
            .reveal()
            .to_owned(),
        advice: "A program sends it as “Authorization: Bearer” and the key.",
        next: "/account#api".to_owned(),
    }
    .show()
}

pub fn revoke(at: &Visit) -> Answer {
    at.office.revoke_api_key(at.own_account()?, &scope(at))?;
    at.done("/account#api", "It is revoked.")
}
