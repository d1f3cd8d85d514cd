//! A player's own address, and what goes to it.

use chancery_store::Content;

use super::Execution;
use crate::{AccessError, Caller, Done, OwnMail, require};

pub fn change(Execution { game, .. }: &mut Execution, change: OwnMail) -> Done {
    let (office, name, who, now) = (game.office, game.name(), &game.recipient(), game.now);
    match change {
        OwnMail::Offer(address) => {
            office.count_confirmation(&format!("{name} {who}"), &address, now)?;
            office.set_address(name, who, &address, now)?;
            office.notify(&game.desk, who, &Content::Confirmation, now)
        }
        OwnMail::Move(address) => {
            require(
                matches!(game.caller, Caller::Correspondent(_)),
                AccessError::OnlyFor("those who write by mail"),
            )?;
            match office
                .mail_subscription(name, who)?
                .is_some_and(|own| own.address == address)
            {
                true => Ok(()),
                false => office.set_address(name, who, &address, now),
            }
        }
        OwnMail::Confirm { code } => {
            let is_theirs = office
                .reply_to(&code)?
                .is_some_and(|(sent_in, reply)| sent_in == name && reply.who == *who);
            require(is_theirs, AccessError::WrongCode)?;
            office.confirm_address(name, who)
        }
        OwnMail::Quiet(quiet) => office.edit_subscription(name, who, |own| own.quiet = quiet),
        OwnMail::Password(password) => office.set_mail_password(name, who, Some(&password)),
        OwnMail::Stop => office.remove_address(name, who),
    }
}
