//! Each person's address of record, game by game.

use chancery_desk::{Desk, DeskError, Doc, MailAddress, Recipient};
use jiff::Timestamp;

use super::{Answer, Parcel, key_of};
use crate::games::{from_json, to_json};
use crate::{Done, Office, Purpose};

/// Confirmations in a day: for one person, and to one address.
const CONFIRMATIONS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correspondent {
    pub game: String,
    pub who: Recipient,
    pub address: MailAddress,
    /// The gamesmaster entered it, or its owner has answered. Until then it gets no notice.
    pub confirmed: bool,
    /// They want no optional mail.
    pub quiet: bool,
    /// They get the results, and have no part.
    pub observes: bool,
    /// Why mail to it has come back.
    pub trouble: Option<String>,
}

impl Correspondent {
    /// What is out of the ordinary about it.
    pub fn remarks(&self) -> String {
        let remarks = [
            (self.observes, "observer"),
            (!self.confirmed, "not yet confirmed"),
            (self.quiet, "no optional mail"),
            (self.trouble.is_some(), "mail has come back"),
        ];
        Vec::from_iter(remarks.iter().filter(|it| it.0).map(|it| it.1)).join(", ")
    }
}

impl Office {
    fn correspondents_where(
        &self,
        test: &str,
        values: impl rusqlite::Params,
    ) -> Done<Vec<Correspondent>> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT name, who, address, confirmed, quiet, observes, addresses.trouble
             FROM addresses JOIN games ON game = id WHERE {test} ORDER BY addresses.key"
        ))?;
        let rows = query.query_map(values, |row| row.try_into())?;
        let read = |row: rusqlite::Result<(String, String, _, _, _, _, _)>| {
            let (game, who, address, confirmed, quiet, observes, trouble) = row?;
            Ok(Correspondent {
                who: from_json(&game, &who)?,
                address: MailAddress::stored(address),
                game,
                confirmed,
                quiet,
                observes,
                trouble,
            })
        };
        rows.map(read).collect()
    }

    pub fn correspondents(&self, game: &str) -> Done<Vec<Correspondent>> {
        self.correspondents_where("game = ?", [self.game_id(game)?])
    }

    pub fn correspondent(&self, game: &str, who: &Recipient) -> Done<Option<Correspondent>> {
        let key = (self.game_id(game)?, key_of(who));
        Ok(self
            .correspondents_where("game = ? AND addresses.key = ?", key)?
            .pop())
    }

    /// Whoever has this address, in any game that is not over.
    pub fn correspondents_at(&self, address: &MailAddress) -> Done<Vec<Correspondent>> {
        self.correspondents_where("address = ? AND stage != 'ended'", [address.as_str()])
    }

    /// An earlier address is told, and the codes that went to it are worthless from now on.
    pub fn set_address(
        &self,
        game: &str,
        who: &Recipient,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        self.writing(|| {
            let old = self.correspondent(game, who)?;
            if let Some(old) = old.filter(|it| it.confirmed && it.address != *address) {
                let mut doc = Doc::new(format!("{}: your address has been changed", old.game));
                doc.text(
                    "The game's mail now goes elsewhere. \
                    If that was not your wish, tell the gamesmaster.",
                );
                let answer = Answer {
                    doc,
                    ..Answer::default()
                };
                self.queue_for_stranger(&old.address, answer, now)?;
            }
            let key = (self.game_id(game)?, key_of(who));
            self.db.execute(
                "DELETE FROM replies WHERE game = ? AND key = ?",
                key.clone(),
            )?;
            let query = "UPDATE outbox SET next_try = NULL, refusal = NULL, attempts = 0
                         WHERE game = ? AND recipient = ?";
            self.db.execute(query, key.clone())?;
            let query = "INSERT INTO addresses (game, key, who, address) VALUES (?1, ?2, ?3, ?4)
                         ON CONFLICT DO UPDATE SET address = ?4, confirmed = 0, trouble = NULL";
            self.db
                .execute(query, (key.0, key.1, to_json(who), address.as_str()))?;
            Ok(())
        })
    }

    /// Lets their waiting mail go, from the latest results on.
    pub fn confirm_address(&self, game: &str, who: &Recipient) -> Done {
        self.writing(|| {
            let (id, key) = (self.game_id(game)?, key_of(who));
            let query = "UPDATE addresses SET trouble = NULL WHERE game = ? AND key = ?";
            self.db.execute(query, (id, &key))?;
            let query =
                "UPDATE addresses SET confirmed = 1 WHERE game = ? AND key = ? AND NOT confirmed";
            if self.db.execute(query, (id, &key))? == 0 {
                return Ok(());
            }
            let desk = self.desk(game)?;
            let first = desk
                .reports()
                .last()
                .map_or(0, |it| it.judged.unwrap_or(it.published));
            let query = "DELETE FROM outbox WHERE game = ? AND recipient = ? AND entry < ?";
            self.db.execute(query, (id, &key, first as i64))?;
            let query = "UPDATE outbox SET next_try = 0 WHERE game = ? AND recipient = ?";
            self.db.execute(query, (id, &key))?;
            Ok(())
        })
    }

    /// The gamesmaster enters somebody's address, and they are sent a new password.
    pub fn invite_by_mail(
        &self,
        game: &str,
        who: &Recipient,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        self.writing(|| {
            let desk = self.desk(game)?;
            self.check_may_address(&desk, who)?;
            self.set_address(game, who, address, now)?;
            self.set_mail_password(game, who, None)?;
            self.confirm_address(game, who)?;
            self.queue(&desk, who, &Parcel::Invitation, now)
        })
    }

    /// A gamesmaster who plays must not be able to turn another's mail to their own address.
    fn check_may_address(&self, desk: &Desk, who: &Recipient) -> Done {
        let Recipient::Person(person) = who else {
            return Ok(());
        };
        let has_address = self.correspondent(desk.name(), who)?.is_some();
        if has_address || self.holders(desk.name(), person)? > 0 {
            desk.check_gamesmaster_sees_all()?;
        }
        match has_address || desk.people().contains(person) {
            true => Ok(()),
            false => Err(DeskError::NoPart(person.clone()).into()),
        }
    }

    /// Somebody gives their own address. It is asked whether it wants the game's mail.
    pub fn offer_address(
        &self,
        game: &str,
        who: &Recipient,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        self.writing(|| {
            let tally = |what: String| self.tally(&what, CONFIRMATIONS, now);
            if !(tally(format!("offered {game} {who}"))? && tally(format!("confirm {address}"))?) {
                return Err(crate::AccessError::EnoughConfirmations.into());
            }
            self.set_address(game, who, address, now)?;
            self.queue(&self.desk(game)?, who, &Parcel::Confirmation, now)
        })
    }

    /// Removes an address that an intruder may have given, and tells it so, in case it is the player's.
    pub(crate) fn stop_mail(&self, game: &str, who: &Recipient, now: Timestamp) -> Done {
        let Some(old) = self.correspondent(game, who)? else {
            return Ok(());
        };
        let mut doc = Doc::new(format!("{}: your mail has stopped", old.game));
        doc.text(
            "Your way into the game has been replaced, so its mail no longer comes here. \
            To get it again, give your address on the game's site.",
        );
        if old.confirmed {
            self.queue_for_stranger(
                &old.address,
                Answer {
                    doc,
                    ..Answer::default()
                },
                now,
            )?;
        }
        self.remove_address(game, who)
    }

    /// With it go their password and their reply codes.
    pub fn remove_address(&self, game: &str, who: &Recipient) -> Done {
        self.writing(|| {
            let key = (self.game_id(game)?, key_of(who));
            let query = "UPDATE outbox SET next_try = NULL, refusal = NULL
                         WHERE game = ? AND recipient = ?";
            self.db.execute(query, key.clone())?;
            self.db
                .execute("DELETE FROM addresses WHERE game = ? AND key = ?", key)?;
            self.withdraw(Purpose::Password, self.grant_to(game, who)?)
        })
    }

    pub fn set_quiet(&self, game: &str, who: &Recipient, quiet: bool) -> Done {
        let query = "UPDATE addresses SET quiet = ? WHERE game = ? AND key = ?";
        self.db
            .execute(query, (quiet, self.game_id(game)?, key_of(who)))?;
        Ok(())
    }

    pub fn set_observing(&self, game: &str, who: &Recipient) -> Done {
        let query = "UPDATE addresses SET observes = 1 WHERE game = ? AND key = ?";
        self.db.execute(query, (self.game_id(game)?, key_of(who)))?;
        Ok(())
    }

    pub fn note_bounce(&self, game: &str, who: &Recipient, cause: &str) -> Done {
        let query = "UPDATE addresses SET trouble = ? WHERE game = ? AND key = ?";
        self.db
            .execute(query, (cause, self.game_id(game)?, key_of(who)))?;
        Ok(())
    }
}
