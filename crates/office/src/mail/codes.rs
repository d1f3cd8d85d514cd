//! How a sender is known: by the code in the message that they answer, or by the password of `SIGNON`.

use std::ops::RangeInclusive;

use chancery_desk::{Desk, MailAddress, Recipient};
use chancery_store::{Fact, Grant, Purpose, Queued, Reply, Subscription, fingerprint};
use jiff::Timestamp;

use crate::accounts::{hashed, is_hash_of};
use crate::{Done, Office, Secret};

/// Every code is this and 20 hexadecimal digits, so that any can be found in a text and taken out.
pub const CODE_PREFIX: &str = "chy";
/// It may be shorter than an account's, since mail allows few guesses.
pub const MAIL_PASSWORD_LENGTH: RangeInclusive<usize> = 6..=200;

impl Office {
    /// Nobody can guess it, and it is the same each time that `queued` is tried.
    pub fn code_of(&self, queued: &Queued) -> Done<String> {
        // A database that is restored from a backup gives out its ids again.
        let (reader, address) = (
            queued.reader().unwrap_or_default(),
            queued.address.as_ref().map_or("", MailAddress::as_str),
        );
        let facts = format!(
            "{} {} {} {address} {reader}",
            self.lasting_secret(Fact::ReplyKey)?,
            queued.id,
            queued.since
        );
        Ok(format!("{CODE_PREFIX}{}", &fingerprint(&facts)[..20]))
    }

    pub fn expect_reply(&self, desk: &Desk, code: &str, reply: &Reply) -> Done {
        Ok(self.store.add_reply_code(desk, code, reply)?)
    }

    /// The game that `code` was sent for, and to whom.
    pub fn reply_to(&self, code: &str) -> Done<Option<(String, Reply)>> {
        Ok(self.store.reply_to(code)?)
    }

    /// Every earlier one stops working.
    pub(crate) fn set_mail_password(
        &self,
        game: &str,
        who: &Recipient,
        password: Option<&str>,
    ) -> Done {
        let hash = password
            .map(|password| hashed(password, MAIL_PASSWORD_LENGTH))
            .transpose()?;
        self.edit_subscription(game, who, |own| own.password = hash)?;
        Ok(self
            .store
            .delete_tokens(Grant::in_game(Purpose::Password, game, who.person()))?)
    }

    /// A password or a seat's link, to go in an invitation. Earlier ones stay good, since a message
    /// that seemed to fail may have arrived.
    pub fn invitation_key(
        &self,
        game: &str,
        who: &Recipient,
        purpose: Purpose,
        now: Timestamp,
    ) -> Done<Secret> {
        self.issue(Grant::in_game(purpose, game, who.person()), now)
    }

    pub fn is_mail_password(
        &self,
        own: &Subscription,
        password: &str,
        now: Timestamp,
    ) -> Done<bool> {
        let was_sent = self.token(password, now)?.is_some_and(|token| {
            token.purpose == Purpose::Password
                && token.game.as_ref() == Some(&own.game)
                && token.player.as_ref() == own.who.person()
        });
        Ok(was_sent
            || own
                .password
                .as_ref()
                .is_some_and(|hash| is_hash_of(hash, password)))
    }
}
