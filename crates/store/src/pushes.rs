//! The browsers that take Web Push, and what waits to go to them.

use chancery_desk::PlayerId;
use jiff::Timestamp;

use crate::{Done, Store};

/// What a browser hands out so that it can be pushed to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    pub endpoint: String,
    /// A point of P-256, uncompressed.
    pub public_key: [u8; 65],
    pub auth: [u8; 16],
}

#[derive(Clone, Debug)]
pub struct QueuedPush {
    pub device: Device,
    pub account: i64,
    pub game: String,
    pub subject: String,
    pub entry: usize,
    pub attempts: u32,
    key: (i64, i64),
}

impl Store {
    /// It takes the place of the session's last device, and is taken from any other session.
    /// The account keeps only its `most` latest.
    pub fn add_device(&self, session: i64, device: &Device, most: u32) -> Done {
        let row = (session, &device.endpoint, device.public_key, device.auth);
        if self.exists(
            "SELECT 1 FROM devices WHERE (session, endpoint, public_key, auth) = (?, ?, ?, ?)",
            row,
        )? {
            return Ok(());
        }
        self.run(
            "DELETE FROM devices WHERE session = ? OR endpoint = ?",
            (session, &device.endpoint),
        )?;
        self.run(
            "INSERT INTO devices (session, endpoint, public_key, auth) VALUES (?, ?, ?, ?)",
            row,
        )?;
        let query = "DELETE FROM devices WHERE id IN (
                         SELECT devices.id FROM devices JOIN tokens ON tokens.id = session
                         WHERE account = (SELECT account FROM tokens WHERE id = ?) ORDER BY devices.id DESC LIMIT -1 OFFSET ?)";
        self.run(query, (session, most))
    }

    pub fn delete_device_of(&self, session: i64) -> Done {
        self.run("DELETE FROM devices WHERE session = ?", [session])
    }

    /// For each of the account's devices. If one on that subject is waiting, this joins it.
    pub fn queue_push(
        &self,
        account: i64,
        game: &str,
        subject: &str,
        entry: usize,
        due: Timestamp,
    ) -> Done {
        let query = "INSERT INTO pushes (device, game, subject, entry, due)
                     SELECT devices.id, ?2, ?3, ?4, ?5 FROM tokens JOIN devices ON session = tokens.id WHERE account = ?1 AND expires > ?5
                     ON CONFLICT DO UPDATE SET entry = ?4, due = coalesce(due, max(?5, rests))";
        self.run(
            query,
            (
                account,
                self.game_id(game)?,
                subject,
                entry as i64,
                due.as_second(),
            ),
        )
    }

    /// Drops what waits for `player` on `subject`, and lets the next go without a rest.
    pub fn reset_pushes(&self, game: &str, player: PlayerId, subject: &str) -> Done {
        let query = "DELETE FROM pushes WHERE game = ?1 AND subject = ?3 AND device IN (
                         SELECT devices.id FROM members JOIN tokens USING (account) JOIN devices ON session = tokens.id
                         WHERE members.game = ?1 AND members.player = ?2)";
        self.run(query, (self.game_id(game)?, player.0, subject))
    }

    pub fn due_pushes(&self, now: Timestamp, limit: u32) -> Done<Vec<QueuedPush>> {
        let query = "SELECT device, pushes.game, endpoint, public_key, auth, account, games.name, subject, entry, attempts
                     FROM pushes JOIN devices ON devices.id = device JOIN tokens ON tokens.id = session JOIN games ON games.id = pushes.game
                     WHERE pushes.due <= ? ORDER BY pushes.due LIMIT ?";
        let push = |row: (_, _, _, _, _, _, _, _, u32, _)| {
            let (
                device,
                game_id,
                endpoint,
                public_key,
                auth,
                account,
                game,
                subject,
                entry,
                attempts,
            ) = row;
            QueuedPush {
                key: (device, game_id),
                device: Device {
                    endpoint,
                    public_key,
                    auth,
                },
                account,
                game,
                subject,
                entry: entry as usize,
                attempts,
            }
        };
        Ok(self
            .rows(query, (now.as_second(), limit))?
            .into_iter()
            .map(push)
            .collect())
    }

    /// Counts an attempt, and puts off the next.
    pub fn postpone_push(&self, push: &QueuedPush, due: Timestamp) -> Done {
        let query = "UPDATE pushes SET due = ?, attempts = attempts + 1 WHERE device = ? AND game = ? AND subject = ?";
        self.run(
            query,
            (due.as_second(), push.key.0, push.key.1, &push.subject),
        )
    }

    /// No other on its subject goes before `rests`. One that has come meanwhile is due then.
    pub fn finish_push(&self, push: &QueuedPush, rests: Timestamp) -> Done {
        let query = "UPDATE pushes SET due = iif(entry = ?2, NULL, ?1), rests = ?1, attempts = 0
                     WHERE device = ?3 AND game = ?4 AND subject = ?5";
        self.run(
            query,
            (
                rests.as_second(),
                push.entry as i64,
                push.key.0,
                push.key.1,
                &push.subject,
            ),
        )
    }

    /// Its push service no longer knows it.
    pub fn delete_device(&self, push: &QueuedPush) -> Done {
        self.run("DELETE FROM devices WHERE id = ?", [push.key.0])
    }
}
