//! The owner chooses who may open games.

use askama::Template;
use chancery_office::{Account, Rank};

use super::Handout;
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
