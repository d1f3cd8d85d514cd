//! An account's sessions, its personal link, its calendar feed and its API keys.

use chancery_desk::Recipient;
use chancery_store::{Account, Grant, Post, Purpose, Rank};
use jiff::Timestamp;

use super::Secret;
use crate::{AccessError, Caller, Done, KeyScope, Office, require};

fn grant_of<'a>(account: &Account, scope: &'a KeyScope) -> Grant<'a> {
    let purpose = match scope {
        KeyScope {
            only_reads: true, ..
        } => Purpose::ReadingKey,
        KeyScope { game: Some(_), .. } => Purpose::GameKey,
        _ => Purpose::Api,
    };
    Grant::to_account(purpose, account).within(scope.game.as_deref())
}

impl Office {
    /// The secret by which a browser is known from now on.
    pub fn open_session(&self, account: &Account, now: Timestamp) -> Done<Secret> {
        self.issue(Grant::to_account(Purpose::Session, account), now)
    }

    /// Whoever next uses that browser must not be shown the account's earlier answers.
    pub fn close_session(&self, secret: &str, now: Timestamp) -> Done {
        if let Some(account) = self.bearer(Purpose::Session, secret, now)? {
            self.store.hide_answers_of(account.id)?;
            self.store.delete_token(secret)?;
        }
        Ok(())
    }

    /// Whose session, calendar or API key `secret` is.
    pub fn bearer(&self, purpose: Purpose, secret: &str, now: Timestamp) -> Done<Option<Account>> {
        Ok(self
            .token(secret, now)?
            .filter(|token| token.purpose == purpose)
            .and_then(|token| token.account))
    }

    /// Who calls with this API key.
    pub fn key_bearer(&self, secret: &str, now: Timestamp) -> Done<Option<Caller>> {
        Ok(self
            .token(secret, now)?
            .and_then(|token| match token.purpose {
                Purpose::Api => token.account.map(Caller::Account),
                Purpose::GameKey | Purpose::ReadingKey => Some(Caller::LimitedKey(
                    token.account?,
                    KeyScope {
                        game: token.game,
                        only_reads: token.purpose == Purpose::ReadingKey,
                    },
                )),
                _ => None,
            }))
    }

    /// Each with when it was made.
    pub fn api_keys(&self, account: &Account) -> Done<Vec<(KeyScope, Timestamp)>> {
        let whole = self
            .issued(account, Purpose::Api)?
            .map(|made| (KeyScope::default(), made));
        let limited = self.store.limited_keys(account)?.into_iter();
        let limited = limited.map(|(purpose, game, made)| {
            (
                KeyScope {
                    game,
                    only_reads: purpose == Purpose::ReadingKey,
                },
                made,
            )
        });
        Ok(whole.into_iter().chain(limited).collect())
    }

    /// An account has one key for each scope, so the one before it stops working.
    pub fn make_api_key(
        &self,
        account: &Account,
        scope: &KeyScope,
        now: Timestamp,
    ) -> Done<Secret> {
        if let Some(name) = &scope.game {
            let game = self.game(&Caller::Account(account.clone()), name, now)?;
            require(
                game.is_insider(),
                AccessError::OnlyFor("those who are in this game"),
            )?;
        }
        self.reissue(grant_of(account, scope), now)
    }

    pub fn revoke_api_key(&self, account: &Account, scope: &KeyScope) -> Done {
        // Whether any other game exists is not told.
        match self.api_keys(account)?.iter().any(|(own, _)| own == scope) {
            true => Ok(self.store.delete_tokens(grant_of(account, scope))?),
            false => Ok(()),
        }
    }

    /// When the account's link or key for `purpose` was made, if it has one.
    pub fn issued(&self, account: &Account, purpose: Purpose) -> Done<Option<Timestamp>> {
        Ok(self.store.token_made(Grant::to_account(purpose, account))?)
    }

    /// Makes the account's one link or key for `purpose`. The one before it stops working, and with
    /// a personal link so does every other way in.
    pub fn renew(&self, account: &Account, purpose: Purpose, now: Timestamp) -> Done<Secret> {
        self.writing(|| {
            if purpose == Purpose::Personal {
                // A guest's way in must stay in the gamesmaster's hands, and so must end with that link.
                require(account.rank > Rank::Guest, AccessError::Guest)?;
                self.store.set_password_hash(account.id, None)?;
                self.shut_others_out(account, now)?;
            }
            self.reissue(Grant::to_account(purpose, account), now)
        })
    }

    /// With a personal link goes every other way in but the password.
    pub fn revoke(&self, account: &Account, purpose: Purpose, now: Timestamp) -> Done {
        if purpose != Purpose::Personal {
            return Ok(self
                .store
                .delete_tokens(Grant::to_account(purpose, account))?);
        }
        require(account.has_password, AccessError::LastWayIn)?;
        self.writing(|| self.shut_others_out(account, now))
    }

    /// Ends all but its password that an intruder could have left behind in the account.
    pub(super) fn shut_others_out(&self, account: &Account, now: Timestamp) -> Done {
        self.store.delete_tokens_of(account)?;
        self.store.delete_account_address(account)?;
        self.store.unlink_discord_user(account, true)?;
        self.store.hide_answers_of(account.id)?;
        for game in self.store.games_of(account)? {
            let place = self.store.place(&game, account.id)?;
            let post = (place.post == Some(Post::Gamesmaster)).then_some(Recipient::Gamesmaster);
            for who in place.player.map(Recipient::Player).into_iter().chain(post) {
                self.stop_mail(&game, &who, now)?;
            }
        }
        Ok(())
    }
}
