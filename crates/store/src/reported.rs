//! Letters that a player has shown to the gamesmaster.

use chancery_desk::PlayerId;

use crate::{Done, Store};

pub struct ReportedRow {
    /// From 1 in each game.
    pub number: u32,
    /// The letter's place in the log.
    pub entry: usize,
    pub reporter: PlayerId,
    pub reason: String,
}

impl Store {
    /// Says whether it is new.
    pub fn add_reported(
        &self,
        game: &str,
        entry: usize,
        reporter: PlayerId,
        reason: &str,
    ) -> Done<bool> {
        let query = "INSERT OR IGNORE INTO reported_letters (game, number, entry, reporter, reason)
                     SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4 FROM reported_letters WHERE game = ?1";
        Ok(self.change(
            query,
            (self.game_id(game)?, entry as i64, reporter.0, reason),
        )? > 0)
    }

    /// Those that have not been dealt with, the oldest first.
    pub fn reported(&self, game: &str) -> Done<Vec<ReportedRow>> {
        let query = "SELECT number, entry, reporter, reason FROM reported_letters WHERE game = ? AND is_open ORDER BY number";
        let row = |(number, entry, reporter, reason): (_, u32, _, _)| ReportedRow {
            number,
            entry: entry as usize,
            reporter: PlayerId(reporter),
            reason,
        };
        Ok(self
            .rows(query, [self.game_id(game)?])?
            .into_iter()
            .map(row)
            .collect())
    }

    /// Says whether there is one of that number.
    pub fn close_reported(&self, game: &str, number: u32) -> Done<bool> {
        let query = "UPDATE reported_letters SET is_open = 0 WHERE game = ? AND number = ?";
        Ok(self.change(query, (self.game_id(game)?, number))? > 0)
    }
}
