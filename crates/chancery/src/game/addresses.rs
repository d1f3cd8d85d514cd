//! Where a game's mail goes.

use anyhow::Result;
use chancery_document::Document;
use chancery_office::{Action, MailAddress, Name, Subscription};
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
        who: Name,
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

/// Nothing, for the gamesmaster.
fn player(who: Name) -> (Option<Name>, String) {
    match ["gamesmaster", "gm"].contains(&&*who.key()) {
        true => (None, "the gamesmaster".to_owned()),
        false => (Some(who.clone()), who.to_string()),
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
            let (name, who) = player(who);
            let words =
                format!("The mail of {who} goes to {address}, and an invitation is in the outbox.");
            call.open(&game.name)?
                .tell(Action::InviteByMail { name, address }, words)
        }
        Command::Address { game, who, .. } => {
            let (name, who) = player(who);
            call.open(&game.name)?.tell(
                Action::RemoveAddress { name },
                format!("There is now no address for {who}."),
            )
        }
        Command::Addresses(game) => {
            let game = call.open(&game.name)?;
            if game.desk.is_anonymous() {
                game.desk.check_gamesmaster_sees_all()?;
            }
            let records = game.subscriptions()?;
            let row = |subscription: &Subscription| {
                [
                    subscription.who.to_string(),
                    subscription.address.to_string(),
                    subscription.remarks(),
                ]
            };
            let rows: Vec<_> = records.iter().map(row).collect();
            let mut doc = Document::new(format!("{}: addresses", game.desk.name()));
            doc.table(&Vec::from_iter(rows.iter().map(|row| row.to_vec())));
            let facts = rows
                .iter()
                .map(|row| json!({ "who": row[0], "address": row[1], "remarks": row[2] }));
            Paste::default().show(
                call.format,
                &[doc],
                json!({ "addresses": Vec::from_iter(facts) }),
            )
        }
        Command::Open { game, no } => {
            call.open(&game.name)?.act(Action::SetOpen(!no))?;
            call.say(if no {
                "It takes players by invitation only."
            } else {
                "Anybody may sign up."
            })
        }
    }
}
