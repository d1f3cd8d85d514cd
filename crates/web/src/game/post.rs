//! A player's own address, to which the game's mail goes.

use askama::Template;
use chancery_desk::Recipient;
use chancery_office::{Correspondent, MailAddress};

use crate::failure::Failure;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/post.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    /// Absent if the site has no mail.
    own_address: Option<String>,
    record: Option<Correspondent>,
}

/// A gamesmaster who plays has the player's mail here, and the gamesmaster's at the desk.
fn recipient(at: &Table) -> Recipient {
    let person = at.place.person.clone();
    person.map_or(Recipient::Gamesmaster, Recipient::Person)
}

pub fn page(at: &Table) -> Answer {
    at.page(Page {
        at,
        own_address: at.office.own_address()?,
        record: at.office.correspondent(at.desk.name(), &recipient(at))?,
    })
}

pub fn change(at: &Table) -> Answer {
    let (office, game, who) = (at.office, at.desk.name(), recipient(at));
    let note = match at.form.text("do") {
        "confirm" => {
            let sent = office.reply_to(at.form.text("code"))?;
            if !sent.is_some_and(|it| it.0 == game && it.1.who == who) {
                return Err(Failure::refused(
                    "that is not the reply code of the message",
                ));
            }
            office.confirm_address(game, &who)?;
            "Your address is confirmed."
        }
        "remove" => office
            .remove_address(game, &who)
            .map(|()| "You will get no mail.")?,
        "quiet" => office
            .set_quiet(game, &who, !at.form.has("optional"))
            .map(|()| "It is saved.")?,
        "password" => {
            office.set_mail_password(game, &who, Some(at.form.text("password").trim()))?;
            "Your password for mail is set."
        }
        _ => {
            let address: MailAddress = at.form.needed("address")?;
            office.offer_address(game, &who, &address, at.now)?;
            "A message is on its way, to confirm the address."
        }
    };
    at.go_to("mail", note)
}
