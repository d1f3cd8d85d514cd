//! The links that let somebody into a game, and shutting them out again.

use chancery_desk::{DeskError, Name, Recipient};
use chancery_store::{Grant, Post, Purpose};

use super::Execution;
use crate::{Done, Link, require};

/// A game has one link for each purpose and player, so the one before it is revoked.
pub fn make(Execution { game, outcome, .. }: &mut Execution, link: Link) -> Done {
    let (office, name) = (game.office, game.name());
    let is_handover = matches!(link, Link::Post(Post::Gamesmaster));
    game.caller.require(
        is_handover || game.is_gamesmaster(),
        "this game's gamesmaster",
    )?;
    let grant = match link {
        Link::Invitation => Grant::in_game(Purpose::Invitation, name, None),
        Link::Post(Post::Gamesmaster) => Grant::in_game(Purpose::Gamesmaster, name, None),
        Link::Post(Post::Ombudsman) => Grant::in_game(Purpose::Ombudsman, name, None),
        Link::Seat(person) => {
            let player = game.player_named(&person)?;
            require(
                game.desk.people().contains(&player),
                DeskError::NoPart(person),
            )?;
            // A gamesmaster who plays may let somebody in, and may not take their place.
            if !office.is_outside(name, &player)? {
                game.desk.check_gamesmaster_sees_all()?;
            }
            let grant = Grant::in_game(Purpose::Seat, name, Some(&player));
            // Whoever had the last link may have given an address.
            if office.store.token_made(grant)?.is_some() {
                office.stop_mail(name, &Recipient::Player(player), game.now)?;
            }
            grant
        }
    };
    outcome.link = Some(office.reissue(grant, game.now)?);
    Ok(())
}

pub fn revoke_invitation(Execution { game, .. }: &mut Execution) -> Done {
    Ok(game
        .office
        .store
        .delete_tokens(Grant::in_game(Purpose::Invitation, game.name(), None))?)
}

/// Revokes their link, and shuts out every account and address that could act as them.
pub fn shut_out(Execution { game, .. }: &mut Execution, name: &Name) -> Done {
    let (store, player) = (&game.office.store, game.player_named(name)?);
    store.remove_members(game.name(), &player)?;
    store.delete_tokens(Grant::in_game(Purpose::Seat, game.name(), Some(&player)))?;
    game.office
        .remove_address(game.name(), &Recipient::Player(player))
}

pub fn dismiss_ombudsman(Execution { game, .. }: &mut Execution) -> Done {
    game.office
        .store
        .end_term(game.name(), Post::Ombudsman, game.now)?;
    Ok(game
        .office
        .store
        .delete_tokens(Grant::in_game(Purpose::Ombudsman, game.name(), None))?)
}
