//! The owner chooses who may open games, and lets members back in.

use askama::Template;
use chancery_office::{Account, Rank};

use super::Handout;
use crate::fields;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "owner.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    hosts: Vec<Account>,
}

pub fn page(at: &Visit) -> Answer {
    let hosts = at.office.hosts()?;
    at.page(Page { at, hosts })
}

pub fn invite(at: &Visit) -> Answer {
    let handout = Handout {
        at,
        title: "A link for a new gamesmaster".to_owned(),
        secret: at
            .address()?
            .entrance(&at.office.host_link(&at.caller(), at.now)?),
        advice: "Whoever uses it may open games here. It works once, within two weeks.",
        next: "/site".to_owned(),
    };
    handout.show()
}

/// With no name, the links that have not been used are revoked.
pub fn dismiss(at: &Visit) -> Answer {
    let Some(name) = at.form.parsed("name")? else {
        at.office.revoke_host_links(&at.caller())?;
        return at.done("/site", "The links that were not yet used are revoked.");
    };
    at.office.dismiss_host(&at.caller(), &name)?;
    at.done("/site", &format!("{name} may open no more games."))
}

pub fn limit(at: &Visit) -> Answer {
    at.office
        .set_games_per_member(&at.caller(), at.form.required(fields::GAMES_PER_MEMBER)?)?;
    at.done("/site", "It is saved.")
}

pub fn link(at: &Visit) -> Answer {
    let name = at.form.required(fields::MEMBER)?;
    if name.key() == at.own_account()?.name.key() {
        return at.done("/account#personal", "Your own link is made here.");
    }
    Handout {
        at,
        title: format!("The new link of {name}"),
        secret: at.address()?.entrance(&at.office.link_for(&at.caller(), &name, at.now)?),
        advice: "Send it in private, and only if you are sure who asked. Their old link, password, keys and mail have stopped.",
        next: "/site".to_owned(),
    }
    .show()
}
