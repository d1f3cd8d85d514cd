//! Does what the clock calls for, game by game.

use std::time::{Duration, Instant};

use chancery_desk::{Actor, Command, Request};
use jiff::Timestamp;

use crate::database::RETRY;
use crate::{Done, Office, OfficeError, Outcome};

/// After so long, a long list of games makes way for other writers: SQLite keeps no queue of them.
const STINT: Duration = Duration::from_millis(25);

impl Office {
    /// Gives each game that was due to `tell`, with what came of it. Each has a transaction of its
    /// own. One that is damaged is set aside, and the others go on.
    pub fn tick(&self, now: Timestamp, mut tell: impl FnMut(&str, Done<Outcome>)) -> Done {
        let mut query = self
            .db
            .prepare_cached("SELECT name FROM games WHERE due <= ? ORDER BY due, id")?;
        let names = query.query_map([now.as_second()], |row| row.get::<_, String>(0))?;
        let mut stint = Instant::now();
        for name in names.collect::<Result<Vec<_>, _>>()? {
            if stint.elapsed() > STINT {
                std::thread::sleep(2 * RETRY);
                stint = Instant::now();
            }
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
