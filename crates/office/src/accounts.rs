//! The people who use the site, and how they get in.

use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use chancery_desk::{Person, Recipient, Zone};
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use crate::tokens::Grant;
use crate::{AccessError, Done, Office, Post, Purpose, Secret};

/// The fewest and the most characters in a password.
pub const PASSWORD_LENGTH: RangeInclusive<usize> = 10..=200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Came in by a gamesmaster's link, and has no name on the site.
    Guest,
    Player,
    /// May open games.
    Host,
    Owner,
}

impl Rank {
    const ALL: [Self; 4] = [Self::Guest, Self::Player, Self::Host, Self::Owner];

    fn name(self) -> &'static str {
        ["guest", "player", "host", "owner"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: i64,
    pub name: Person,
    pub rank: Rank,
    pub zone: Option<Zone>,
    pub has_password: bool,
}

pub(crate) fn hashed(password: &str, lengths: RangeInclusive<usize>) -> Done<String> {
    let fits = lengths.contains(&password.chars().count());
    let hash = fits.then(|| Argon2::default().hash_password(password.as_bytes()).ok());
    let hash = hash.flatten().ok_or(AccessError::BadPassword(lengths))?;
    Ok(hash.to_string())
}

pub(crate) fn is_hash_of(hash: &str, password: &str) -> bool {
    let verified = |it| Argon2::default().verify_password(password.as_bytes(), &it);
    PasswordHash::new(hash).is_ok_and(|it| verified(it).is_ok())
}

impl Office {
    pub(crate) fn account(&self, id: i64) -> Done<Account> {
        let query = "SELECT name, rank, zone, password IS NOT NULL FROM accounts WHERE id = ?";
        let (name, rank, zone, has_password): (String, String, Option<String>, bool) =
            (self.db.prepare_cached(query)?).query_row([id], |row| row.try_into())?;
        let rank = Rank::ALL.into_iter().find(|it| it.name() == rank);
        Ok(Account {
            id,
            name: name.parse()?,
            rank: rank.unwrap_or(Rank::Guest),
            zone: zone.and_then(|it| it.parse().ok()),
            has_password,
        })
    }

    pub fn account_named(&self, name: &Person) -> Done<Option<Account>> {
        let query = "SELECT id FROM accounts WHERE key = ?";
        let id = self.db.query_row(query, [name.key()], |row| row.get(0));
        id.optional()?.map(|id| self.account(id)).transpose()
    }

    /// Those who may open games, the owner among them.
    pub fn hosts(&self) -> Done<Vec<Account>> {
        let query = "SELECT id FROM accounts WHERE rank IN ('host', 'owner') ORDER BY key";
        let mut query = self.db.prepare(query)?;
        let ids = query.query_map([], |row| row.get(0))?;
        ids.map(|id| self.account(id?)).collect()
    }

    pub(crate) fn add_guest(&self, name: &Person) -> Done<Account> {
        let query = "INSERT INTO accounts (name, rank) VALUES (?, 'guest')";
        self.db.execute(query, [name.name()])?;
        self.account(self.db.last_insert_rowid())
    }

    /// Gives `name` to `guest`, or else to a new account. The secret is its personal link.
    pub fn sign_up(
        &self,
        name: &Person,
        guest: Option<&Account>,
        now: Timestamp,
    ) -> Done<(Account, Secret)> {
        self.writing(|| {
            if let Some(taken) = self.account_named(name)? {
                return Err(AccessError::NameTaken(taken.name).into());
            }
            let id = match guest.filter(|it| it.rank == Rank::Guest) {
                Some(guest) => guest.id,
                None => self.add_guest(name)?.id,
            };
            let query = "UPDATE accounts SET key = ?, name = ?, rank = 'player' WHERE id = ?";
            self.db.execute(query, (name.key(), name.name(), id))?;
            let account = self.account(id)?;
            let link = self.reissue(Purpose::Personal, Grant::to(&account), now)?;
            Ok((account, link))
        })
    }

    pub fn set_rank(&self, account: &Account, rank: Rank) -> Done {
        let query = "UPDATE accounts SET rank = ? WHERE id = ? AND rank NOT IN ('guest', 'owner')";
        self.db.execute(query, (rank.name(), account.id))?;
        Ok(())
    }

    pub fn set_zone(&self, account: &Account, zone: Option<&Zone>) -> Done {
        let query = "UPDATE accounts SET zone = ? WHERE id = ?";
        (self.db).execute(query, (zone.map(Zone::to_string), account.id))?;
        Ok(())
    }

    /// With none, the account is left with its personal link alone.
    pub fn set_password(&self, account: &Account, password: Option<&str>) -> Done {
        if account.rank == Rank::Guest {
            return Err(AccessError::Guest.into());
        }
        let hash = password.map(|it| hashed(it, PASSWORD_LENGTH)).transpose()?;
        let query = "UPDATE accounts SET password = ? WHERE id = ?";
        (self.db).execute(query, (hash, account.id))?;
        Ok(())
    }

    pub fn check_password(&self, name: &Person, password: &str) -> Done<Account> {
        let query = "SELECT id, password FROM accounts WHERE key = ? AND password IS NOT NULL";
        let found = (self.db).query_row(query, [name.key()], |row| row.try_into());
        let found: Option<(i64, String)> = found.optional()?;
        match found {
            Some((id, hash)) if is_hash_of(&hash, password) => return self.account(id),
            Some(_) => {}
            // It takes as long, so that the time does not tell who has a password.
            None => drop(hashed(password, 0..=usize::MAX)),
        }
        Err(AccessError::WrongPassword.into())
    }

    /// Makes the account's one link or key for `purpose`. The one before it stops working, and with
    /// a personal link so does every other way in.
    pub fn renew(&self, account: &Account, purpose: Purpose, now: Timestamp) -> Done<Secret> {
        // A guest's way in must stay in the gamesmaster's hands, and so must end with that link.
        if account.rank == Rank::Guest && purpose == Purpose::Personal {
            return Err(AccessError::Guest.into());
        }
        self.writing(|| {
            if purpose == Purpose::Personal {
                self.set_password(account, None)?;
                self.shut_others_out(account, now)?;
            }
            self.reissue(purpose, Grant::to(account), now)
        })
    }

    /// Ends all but its password that an intruder could have left behind in the account.
    pub fn shut_others_out(&self, account: &Account, now: Timestamp) -> Done {
        self.writing(|| {
            self.db
                .execute("DELETE FROM tokens WHERE account = ?", [account.id])?;
            for game in self.games_of(account)? {
                let place = self.place(&game, account)?;
                let post =
                    (place.post == Some(Post::Gamesmaster)).then_some(Recipient::Gamesmaster);
                for who in place.person.map(Recipient::Person).into_iter().chain(post) {
                    self.stop_mail(&game, &who, now)?;
                }
            }
            Ok(())
        })
    }

    pub fn revoke(&self, account: &Account, purpose: Purpose) -> Done {
        self.withdraw(purpose, Grant::to(account))
    }

    /// When the account's link or key for `purpose` was made, if it has one.
    pub fn issued(&self, account: &Account, purpose: Purpose) -> Done<Option<Timestamp>> {
        self.made(purpose, Grant::to(account))
    }

    /// The secret by which a browser is known from now on.
    pub fn open_session(&self, account: &Account, now: Timestamp) -> Done<Secret> {
        self.issue_token(Purpose::Session, Grant::to(account), now)
    }

    /// Whose session, calendar or API key `secret` is.
    pub fn bearer(&self, purpose: Purpose, secret: &str, now: Timestamp) -> Done<Option<Account>> {
        let token = self.token(secret, now)?.filter(|it| it.purpose == purpose);
        let id = token.and_then(|it| it.account);
        id.map(|it| self.account(it)).transpose()
    }
}
