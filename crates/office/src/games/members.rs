//! Which account is which player of a game, and who runs it.
//!
//! A name in a game belongs to that game alone. Nobody gets a seat by choosing a name, and a
//! gamesmaster's link opens no other game.

use chancery_desk::{Desk, DeskError, Name, Player, Recipient};
use chancery_store::{Account, Post, Rank, fingerprint};
use jiff::Timestamp;

use super::GameContext;
use crate::{AccessError, Done, Office, require};

pub(super) fn may_play(desk: &Desk, post: Post) -> bool {
    post == Post::Gamesmaster && desk.settings().gamesmaster_plays
}

impl Office {
    /// Puts `account` in the post, in place of whoever held it.
    pub(crate) fn appoint(
        &self,
        game: &str,
        account: &Account,
        post: Post,
        now: Timestamp,
    ) -> Done {
        let (desk, place) = (self.desk(game)?, self.store.place(game, account.id)?);
        let plays = place
            .player
            .is_some_and(|player| desk.people().contains(&player));
        require(
            !plays || desk.is_over() || may_play(&desk, post),
            AccessError::Plays(post.name()),
        )?;
        let steps_down = (place.post, post) == (Some(Post::Gamesmaster), Post::Ombudsman);
        require(!steps_down, AccessError::Holds(Post::Gamesmaster.name()))?;
        for ended in place.post.into_iter().chain([post]) {
            self.store.end_term(game, ended, now)?;
        }
        self.store.begin_term(game, account, post, now)?;
        // The last gamesmaster has seen the links. Those who came in by them stay.
        if post == Post::Gamesmaster {
            self.store.expire_links(game)?;
            self.remove_address(game, &Recipient::Gamesmaster)?;
        }
        Ok(())
    }

    /// Lets `account` be `player`, for as long as the token `link` lasts.
    pub(crate) fn bind(
        &self,
        desk: &Desk,
        account: &Account,
        player: &Player,
        link: Option<i64>,
        now: Timestamp,
    ) -> Done {
        let place = self.store.place(desk.name(), account.id)?;
        if let Some(post) = place.post.filter(|&post| !may_play(desk, post)) {
            return Err(AccessError::Holds(post.name()).into());
        }
        match place.player {
            Some(known) if known == *player => Ok(()),
            Some(other) if desk.knows(&other) || desk.people().contains(&other) => {
                Err(AccessError::KnownAs(other.name).into())
            }
            _ => {
                self.store.add_member(desk.name(), account, player, link)?;
                let who = Recipient::Player(player.clone());
                match self.mail_subscription(desk.name(), &who)? {
                    Some(_) => Ok(()),
                    None => self.give_account_address(account, desk.name(), &who, now),
                }
            }
        }
    }

    /// Whether `player` has no way into the game yet, by the site or by mail.
    pub(crate) fn is_outside(&self, game: &str, player: &Player) -> Done<bool> {
        let address = self.mail_subscription(game, &Recipient::Player(player.clone()))?;
        Ok(address.is_none() && self.store.count_members(game, player)? == 0)
    }
}

impl GameContext<'_> {
    pub(super) fn player_named(&self, name: &Name) -> Done<Player> {
        Ok(self
            .desk
            .roster()
            .named(name)
            .ok_or_else(|| DeskError::NoPart(name.clone()))?)
    }

    pub(super) fn enroll(&mut self, name: &Name) -> Done<Player> {
        let player = self.desk.enroll(name);
        self.office
            .store
            .save_roster(self.name(), self.desk.roster())?;
        Ok(player)
    }

    /// The caller as a player. An account that is new to the game gets a name that the game has never used.
    pub(super) fn enroll_caller(&mut self) -> Done<Player> {
        let Some(account) = self.caller.account().cloned() else {
            return Ok(self.place.player.clone().ok_or(AccessError::NotSignedIn)?);
        };
        let player = match self.place.player.clone() {
            Some(player) => player,
            None if account.rank == Rank::Guest => return Err(AccessError::Guest.into()),
            None => self.enroll(&self.unused_name(&account.name)?)?,
        };
        self.office
            .bind(&self.desk, &account, &player, None, self.now)?;
        self.place.player = Some(player.clone());
        Ok(player)
    }

    /// `wish`, with a number if the game has known that name.
    pub(super) fn unused_name(&self, wish: &Name) -> Done<Name> {
        let (desk, stem) = (
            &self.desk,
            String::from_iter(wish.as_str().chars().take(70)),
        );
        // Where the players are unknown, a number that only some got would confirm a guessed name.
        let lot = |after: u32| {
            let digest = fingerprint(&format!("{} {} {after}", desk.state().seed, wish.key()));
            1000 + u32::from_str_radix(&digest[..6], 16).unwrap_or_default() % 9000
        };
        let (mut name, mut tries) = (wish.clone(), 1);
        while desk.roster().named(&name).is_some() || (desk.is_anonymous() && tries == 1) {
            tries += 1;
            name = format!(
                "{stem} ({})",
                if desk.is_anonymous() {
                    lot(tries)
                } else {
                    tries
                }
            )
            .parse()?;
        }
        Ok(name)
    }
}
