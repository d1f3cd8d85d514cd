//! The secrets in links, cookies and keys. Only their hashes are stored.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_desk::Person;
use jiff::{SignedDuration, Timestamp};
use rusqlite::OptionalExtension;

use crate::games::fingerprint;
use crate::{Account, Done, Office, OfficeError};

/// It can be read only where it is made, and never shows in a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub(crate) fn new() -> Done<Self> {
        let mut bytes = [0; 24];
        getrandom::fill(&mut bytes).map_err(OfficeError::NoRandomness)?;
        // A mail or chat program would cut a sign from the end of a link.
        let text = URL_SAFE_NO_PAD.encode(bytes).replace(['-', '_'], "x");
        Ok(Self(text))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// These four are used once, and give a rank or a post.
    Owner,
    Host,
    Gamesmaster,
    Ombudsman,
    /// Signs in to an account.
    Personal,
    /// Lets its bearer be one person of one game, and nothing else.
    Seat,
    /// Lets its bearer sign up for one game.
    Invitation,
    Session,
    Calendar,
    Api,
    /// For `SIGNON`, and sent with an invitation.
    Password,
}

const PURPOSES: [(Purpose, &str); 11] = [
    (Purpose::Owner, "owner"),
    (Purpose::Host, "host"),
    (Purpose::Gamesmaster, "gamesmaster"),
    (Purpose::Ombudsman, "ombudsman"),
    (Purpose::Personal, "personal"),
    (Purpose::Seat, "seat"),
    (Purpose::Invitation, "invitation"),
    (Purpose::Session, "session"),
    (Purpose::Calendar, "calendar"),
    (Purpose::Api, "api"),
    (Purpose::Password, "password"),
];

impl Purpose {
    pub fn name(self) -> &'static str {
        PURPOSES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        PURPOSES.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    pub fn lifetime(self) -> Option<SignedDuration> {
        let days = |days: i64| Some(SignedDuration::from_hours(24 * days));
        match self {
            Self::Owner | Self::Host | Self::Gamesmaster | Self::Ombudsman => days(14),
            Self::Session => days(365),
            Self::Personal | Self::Seat | Self::Invitation => None,
            Self::Calendar | Self::Api | Self::Password => None,
        }
    }
}

/// What a secret stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub(crate) id: i64,
    pub(crate) account: Option<i64>,
    pub purpose: Purpose,
    pub game: Option<String>,
    /// Whom it lets in.
    pub person: Option<Person>,
}

/// Whom and what a token is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grant<'a> {
    pub account: Option<i64>,
    pub game: Option<i64>,
    pub person: Option<&'a Person>,
}

impl Grant<'_> {
    pub fn to(account: &Account) -> Self {
        Self {
            account: Some(account.id),
            ..Self::default()
        }
    }

    fn columns(self, purpose: Purpose) -> impl rusqlite::Params + use<> {
        let key = self.person.map(Person::key);
        (purpose.name(), self.account, self.game, key)
    }
}

impl Office {
    pub(crate) fn issue_token(&self, purpose: Purpose, to: Grant, now: Timestamp) -> Done<Secret> {
        let secret = Secret::new()?;
        let lifetime = purpose.lifetime();
        let query = "INSERT INTO tokens (hash, purpose, account, game, key, person, made, expires)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let columns = (
            fingerprint(&secret.0),
            purpose.name(),
            to.account,
            to.game,
            to.person.map(Person::key),
            to.person.map(Person::name),
            now.as_second(),
            lifetime.map(|it| now.as_second() + it.as_secs()),
        );
        self.db.prepare_cached(query)?.execute(columns)?;
        Ok(secret)
    }

    pub(crate) fn withdraw(&self, purpose: Purpose, grant: Grant) -> Done {
        let query =
            "DELETE FROM tokens WHERE purpose = ? AND account IS ? AND game IS ? AND key IS ?";
        self.db.execute(query, grant.columns(purpose))?;
        Ok(())
    }

    pub(crate) fn reissue(&self, purpose: Purpose, grant: Grant, now: Timestamp) -> Done<Secret> {
        self.writing(|| {
            self.withdraw(purpose, grant)?;
            self.issue_token(purpose, grant, now)
        })
    }

    pub(crate) fn made(&self, purpose: Purpose, grant: Grant) -> Done<Option<Timestamp>> {
        let query = "SELECT max(made) FROM tokens
                     WHERE purpose = ? AND account IS ? AND game IS ? AND key IS ?";
        let mut query = self.db.prepare_cached(query)?;
        let made: Option<i64> = query.query_row(grant.columns(purpose), |row| row.get(0))?;
        Ok(made.and_then(|it| Timestamp::from_second(it).ok()))
    }

    /// What `secret` stands for, if it still works. Looking changes nothing.
    pub fn token(&self, secret: &str, now: Timestamp) -> Done<Option<Token>> {
        let query =
            "SELECT tokens.id, purpose, account, games.name, coalesce(person, accounts.name)
                     FROM tokens
                     LEFT JOIN games ON game = games.id
                     LEFT JOIN accounts ON account = accounts.id
                     WHERE hash = ? AND (expires IS NULL OR expires > ?)";
        let mut query = self.db.prepare_cached(query)?;
        let token = query.query_row((fingerprint(secret), now.as_second()), |row| {
            let (id, purpose, account, game, person): (_, String, _, _, Option<String>) =
                row.try_into()?;
            Ok(Purpose::named(&purpose).map(|purpose| Token {
                id,
                account,
                purpose,
                game,
                person: person.and_then(|it| it.parse().ok()),
            }))
        });
        Ok(token.optional()?.flatten())
    }

    /// Makes `secret` worthless.
    pub fn discard(&self, secret: &str) -> Done {
        let query = "DELETE FROM tokens WHERE hash = ?";
        self.db.execute(query, [fingerprint(secret)])?;
        Ok(())
    }
}

#[test]
fn each_purpose_is_stored_under_its_own_name() {
    for (purpose, name) in PURPOSES {
        assert_eq!(
            (purpose.name(), Purpose::named(name)),
            (name, Some(purpose))
        );
    }
}
