//! Does what the clock calls for, game by game.

use chancery_desk::{Actor, Command, Request};
use jiff::Timestamp;

use crate::{Done, Office, OfficeError, Outcome};

impl Office {
    /// Gives each game that was due to `tell`, with what came of it. Each has a transaction of its
    /// own. One that is damaged is set aside, and the others go on.
    pub fn tick(&self, now: Timestamp, mut tell: impl FnMut(&str, Done<Outcome>)) -> Done {
        let mut query = self
            .db
            .prepare_cached("SELECT name FROM games WHERE due <= ? ORDER BY due, id")?;
        let names = query.query_map([now.as_second()], |row| row.get::<_, String>(0))?;
        for name in names.collect::<Result<Vec<_>, _>>()? {
            let outcome = self.act(&name, Request::new(Actor::Clock, Command::Tick), now);
            if let Err(OfficeError::Broken { cause, .. }) = &outcome {
                let query = "UPDATE games SET trouble = ?, due = NULL WHERE key = ?";
                self.db.execute(query, (cause, name.to_lowercase()))?;
            }
            tell(&name, outcome);
        }
        Ok(())
    }
}
