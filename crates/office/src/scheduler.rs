//! Does what the clock calls for, game by game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use chancery_desk::{Actor, CLOCK_ERROR, Command, Request};
use chancery_store::{Fact, RETRY, StoreError};
use jiff::Timestamp;

use crate::{Done, Office, OfficeError, Outcome};

/// After so long, a long list of games makes way for other writers: SQLite keeps no queue of them.
const STINT: Duration = Duration::from_millis(25);

impl Office {
    /// Gives each game that was due to `tell`, with what came of it. Each has a transaction of its
    /// own. One that is damaged is set aside, and the others go on.
    pub fn tick(&self, now: Timestamp, mut tell: impl FnMut(&str, Done<Outcome>)) -> Done {
        self.mend_clocks(now, &mut tell)?;
        let mut stint = Instant::now();
        for name in self.store.due_games(now)? {
            if stint.elapsed() > STINT {
                std::thread::sleep(2 * RETRY);
                stint = Instant::now();
            }
            // A fault of the program's own in one game must not stop the deadlines of all the others.
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                self.run_clock(&name, Command::Tick, now)
            }));
            let outcome = outcome.unwrap_or_else(|_| {
                Err(StoreError::damaged(&name, "Chancery failed on it").into())
            });
            if let Err(OfficeError::Store(StoreError::DamagedGame { cause, .. })) = &outcome {
                self.store.set_aside(&name, cause)?;
            }
            tell(&name, outcome);
        }
        self.forget_idle_practice(now)?;
        match self.seal_polls(now) {
            // `verify` reports that, and no deadline waits for it.
            Err(OfficeError::Store(StoreError::DamagedRecords)) => Ok(()),
            sealed => sealed,
        }
    }

    pub(crate) fn run_clock(&self, game: &str, command: Command, now: Timestamp) -> Done<Outcome> {
        self.run(game, Request::new(Actor::Clock, command), now)
    }

    /// Keeps the latest time at which a deadline has been set.
    pub(crate) fn note_clock(&self, at: Timestamp) -> Done {
        let latest = self
            .store
            .time(Fact::LatestClock)?
            .map_or(at, |latest| latest.max(at));
        Ok(self.store.set_time(Fact::LatestClock, latest)?)
    }

    /// If that time is still to come, the clock was wrong, and so are the deadlines that it set.
    fn mend_clocks(&self, now: Timestamp, tell: &mut impl FnMut(&str, Done<Outcome>)) -> Done {
        if self
            .store
            .time(Fact::LatestClock)?
            .is_some_and(|latest| latest <= CLOCK_ERROR.after(now))
        {
            return Ok(());
        }
        for name in self.store.games_due_after(now)? {
            match self.run_clock(&name, Command::MendClock, now) {
                Ok(outcome) if !outcome.entries.is_empty() => tell(&name, Ok(outcome)),
                Err(error) if error.damaged_game().is_none() => return Err(error),
                _ => {}
            }
        }
        Ok(self.store.set_time(Fact::LatestClock, now)?)
    }
}
