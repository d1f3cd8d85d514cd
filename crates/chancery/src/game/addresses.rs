//! Where a game's mail goes.

use anyhow::Result;
use chancery_desk::{Doc, Recipient};
use chancery_office::{Correspondent, MailAddress};
use serde_json::json;

use super::outlet::Paste;
use super::{Call, Named};
use crate::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Enter somebody's e-mail address, and send them an invitation with a new password
    Address {
        #[command(flatten)]
        game: Named,
        /// A player's name, or `gamesmaster`
        #[arg(value_parser = recipient)]
        who: Recipient,
        #[arg(required_unless_present = "none")]
        address: Option<MailAddress>,
        /// Send them no more mail, and take none from them
        #[arg(long, conflicts_with = "address")]
        none: bool,
    },
    /// List the e-mail addresses
    Addresses(Named),
    /// Let anybody sign up, by mail or on the site
    Open {
        #[command(flatten)]
        game: Named,
        /// Take players by invitation only, as a new game does
        #[arg(long)]
        no: bool,
    },
}

fn recipient(name: &str) -> Result<Recipient> {
    match ["gamesmaster", "gm"].contains(&&*name.to_lowercase()) {
        true => Ok(Recipient::Gamesmaster),
        false => Ok(Recipient::Person(name.parse()?)),
    }
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Address {
            game,
            who,
            address: Some(address),
            ..
        } => {
            (call.data.open()?).invite_by_mail(&game.name, &who, &address, call.data.now())?;
            call.say(format!(
                "The mail of {who} goes to {address}, and an invitation is in the outbox."
            ))
        }
        Command::Address { game, who, .. } => {
            let game = call.open(&game.name)?;
            if who != Recipient::Gamesmaster {
                game.desk.check_gamesmaster_sees_all()?;
            }
            game.office.remove_address(game.desk.name(), &who)?;
            call.say(format!("There is now no address for {who}."))
        }
        Command::Addresses(game) => {
            let game = call.open(&game.name)?;
            if game.desk.is_anonymous() {
                game.desk.check_gamesmaster_sees_all()?;
            }
            let records = game.office.correspondents(game.desk.name())?;
            let row =
                |it: &Correspondent| [it.who.to_string(), it.address.to_string(), it.remarks()];
            let rows: Vec<_> = records.iter().map(row).collect();
            let mut doc = Doc::new(format!("{}: addresses", game.desk.name()));
            doc.table(&Vec::from_iter(rows.iter().map(|it| it.to_vec())));
            let facts = rows
                .iter()
                .map(|it| json!({ "who": it[0], "address": it[1], "remarks": it[2] }));
            Paste::default().show(
                call.format,
                &[doc],
                json!({ "addresses": Vec::from_iter(facts) }),
            )
        }
        Command::Open { game, no } => {
            call.data.open()?.set_open(&game.name, !no)?;
            call.say(if no {
                "It takes players by invitation only."
            } else {
                "Anybody may sign up."
            })
        }
    }
}
