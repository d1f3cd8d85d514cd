//! Finds games without opening the others.

use chancery_document::Document;
use chancery_records::Record;
use chancery_store::{Account, GameFilter};

use crate::{AccessError, Caller, Done, GameContext, Office};

impl Office {
    pub fn game_names(&self) -> Done<Vec<String>> {
        Ok(self.store.game_names()?)
    }

    /// Their names, the newest game first.
    pub fn find_games(&self, filter: GameFilter) -> Done<Vec<String>> {
        Ok(self.store.find_games(filter)?)
    }

    /// Those of their account's games in which they can be what it is.
    pub fn games_within_reach(&self, caller: &Caller) -> Done<Vec<String>> {
        let mut games = self.games_of(caller.account().ok_or(AccessError::NotSignedIn)?)?;
        games.retain(|game| caller.reaches(game));
        Ok(games)
    }

    /// The games in which the account is a player or has a post.
    pub fn games_of(&self, account: &Account) -> Done<Vec<String>> {
        Ok(self.store.games_of(account)?)
    }
}

impl GameContext<'_> {
    /// Whether anybody may sign up, with no invitation.
    pub fn is_open(&self) -> Done<bool> {
        Ok(self.office.store.is_open(self.name())? && !self.desk.is_private())
    }

    /// Its entry in the registry, if it has one yet.
    pub fn record(&self) -> Option<Record> {
        self.office.store.record_of(self.name()).ok().flatten()
    }

    pub fn has_bourse(&self) -> bool {
        self.office
            .store
            .has_bourse(self.name())
            .unwrap_or_default()
    }

    /// With the trades of so many `seasons`, and the caller's own order.
    pub fn bourse(&self, seasons: usize) -> Done<(Document, Option<String>)> {
        let bourse = self.office.bourse(self.name())?;
        let own = self
            .place
            .player
            .as_ref()
            .and_then(|player| bourse.receipt(&player.name));
        Ok((bourse.document(&self.desk, seasons), own))
    }
}
