//! Does what the clock calls for, game by game.

use std::time::{Duration, Instant};

use chancery_desk::{Actor, CLOCK_ERROR, Command, Request};
use jiff::Timestamp;

use crate::database::RETRY;
use crate::{Done, Office, OfficeError, Outcome};

/// After so long, a long list of games makes way for other writers: SQLite keeps no queue of them.
const STINT: Duration = Duration::from_millis(25);

const LATEST: &str = "clock";

impl Office {
    /// Gives each game that was due to `tell`, with what came of it. Each has a transaction of its
    /// own. One that is damaged is set aside, and the others go on.
    pub fn tick(&self, now: Timestamp, mut tell: impl FnMut(&str, Done<Outcome>)) -> Done {
        self.mend_clocks(now, &mut tell)?;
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
        match self.seal_polls(now) {
            // `verify` reports that, and no deadline waits for it.
            Err(OfficeError::BrokenRecords) => Ok(()),
            sealed => sealed,
        }
    }

    /// Keeps the latest time at which a deadline has been set.
    pub(crate) fn note_clock(&self, at: Timestamp) -> Done {
        let latest = self.fact::<i64>(LATEST)?.max(Some(at.as_second()));
        self.set_fact(LATEST, latest)
    }

    /// If that time is still to come, the clock was wrong, and so are the deadlines that it set.
    fn mend_clocks(&self, now: Timestamp, tell: &mut impl FnMut(&str, Done<Outcome>)) -> Done {
        if self
            .fact::<i64>(LATEST)?
            .is_some_and(|it| it <= CLOCK_ERROR.after(now).as_second())
        {
            return Ok(());
        }
        let mut query = self.db.prepare("SELECT name FROM games WHERE due > ?")?;
        let names = query.query_map([now.as_second()], |row| row.get::<_, String>(0))?;
        for name in names.collect::<Result<Vec<_>, _>>()? {
            match self.act(&name, Request::new(Actor::Clock, Command::MendClock), now) {
                Ok(outcome) if !outcome.entries.is_empty() => tell(&name, Ok(outcome)),
                Ok(_) | Err(OfficeError::Broken { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        self.set_fact(LATEST, now.as_second())
    }
}
