//! The gamesmaster enters somebody's address, or takes it out.

use chancery_desk::{DeskError, MailAddress, Name, Recipient};

use super::Execution;
use crate::{Done, GameContext, require};

fn recipient(game: &GameContext, name: Option<Name>) -> Done<Recipient> {
    name.map_or(Ok(Recipient::Gamesmaster), |name| {
        game.player_named(&name).map(Recipient::Player)
    })
}

pub fn invite(
    Execution { game, .. }: &mut Execution,
    name: Option<Name>,
    address: &MailAddress,
) -> Done {
    let (office, who) = (game.office, recipient(game, name)?);
    if let Recipient::Player(player) = &who {
        // A gamesmaster who plays must not be able to turn another's mail to their own address.
        if !office.is_outside(game.name(), player)? {
            game.desk.check_gamesmaster_sees_all()?;
        }
        let has_part = office.mail_subscription(game.name(), &who)?.is_some()
            || game.desk.people().contains(player);
        require(has_part, DeskError::NoPart(player.name.clone()))?;
    }
    office.invite(&game.desk, &who, address, game.now)
}

pub fn remove(Execution { game, .. }: &mut Execution, name: Option<Name>) -> Done {
    if name.is_some() {
        game.desk.check_gamesmaster_sees_all()?;
    }
    game.office
        .remove_address(game.name(), &recipient(game, name)?)
}
