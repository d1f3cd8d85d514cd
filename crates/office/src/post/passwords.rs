//! The passwords of `SIGNON`. One that was chosen is hashed as an account's is; one that was sent
//! with an invitation is a token.

use chancery_desk::Recipient;
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use super::key_of;
use crate::accounts::{hashed, is_hash_of};
use crate::tokens::Grant;
use crate::{Done, Office, Purpose, Secret};

/// It may be shorter than an account's, since mail allows few guesses.
pub const MAIL_PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 6..=200;

impl Office {
    pub(super) fn grant_to<'a>(&self, game: &str, who: &'a Recipient) -> Done<Grant<'a>> {
        self.grant(game, who.person())
    }

    /// Every earlier one stops working.
    pub fn set_mail_password(&self, game: &str, who: &Recipient, password: Option<&str>) -> Done {
        let hash = password
            .map(|it| hashed(it, MAIL_PASSWORD_LENGTH))
            .transpose()?;
        self.writing(|| {
            let query = "UPDATE addresses SET password = ? WHERE game = ? AND key = ?";
            self.db
                .execute(query, (hash, self.game_id(game)?, key_of(who)))?;
            self.withdraw(Purpose::Password, self.grant_to(game, who)?)
        })
    }

    /// A password or a seat's link, to go in an invitation. Earlier ones stay good, since a message
    /// that seemed to fail may have arrived.
    pub fn mint(
        &self,
        game: &str,
        who: &Recipient,
        purpose: Purpose,
        now: Timestamp,
    ) -> Done<Secret> {
        self.issue_token(purpose, self.grant_to(game, who)?, now)
    }

    pub fn is_mail_password(
        &self,
        game: &str,
        who: &Recipient,
        password: &str,
        now: Timestamp,
    ) -> Done<bool> {
        let query = "SELECT password FROM addresses WHERE game = ? AND key = ?";
        let key = (self.game_id(game)?, key_of(who));
        let found = self
            .db
            .query_row(query, key, |row| row.get::<_, Option<String>>(0));
        let Some(hash) = found.optional()? else {
            return Ok(false);
        };
        let was_sent = self.token(password, now)?.is_some_and(|it| {
            let is_here = it
                .game
                .is_some_and(|it| it.to_lowercase() == game.to_lowercase());
            it.purpose == Purpose::Password && is_here && it.person.as_ref() == who.person()
        });
        Ok(was_sent || hash.is_some_and(|it| is_hash_of(&it, password)))
    }
}
