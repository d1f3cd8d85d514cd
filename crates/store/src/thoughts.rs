//! The queue of games whose computers have moves to think about, and the orders that they have found.

use chancery_desk::Desk;
use chancery_judge::Order;

use crate::format::{self, Legend};
use crate::{Done, Store, fingerprint};

/// Thoughts serve only the position, and the computers, that they were for.
fn occasion(desk: &Desk) -> String {
    let thinkers = Vec::from_iter(desk.thinkers().iter().map(|power| power.index()));
    fingerprint(&format!(
        "{} {} {thinkers:?}",
        desk.state().seed,
        desk.revision()
    ))
}

impl Store {
    pub(crate) fn queue_thinking(&self, game: i64, desk: &Desk) -> Done {
        if desk.thinkers().is_empty() {
            return self.run("DELETE FROM thoughts WHERE game = ?", [game]);
        }
        let row = (game, occasion(desk));
        self.run(
            "DELETE FROM thoughts WHERE game = ? AND occasion != ?",
            row.clone(),
        )?;
        self.run("INSERT OR IGNORE INTO thoughts (game, occasion, is_due, orders) VALUES (?, ?, 1, '[]')", row)
    }

    /// The game that has waited longest.
    pub fn next_to_think(&self) -> Done<Option<String>> {
        self.value(
            "SELECT name FROM thoughts JOIN games ON id = game WHERE is_due ORDER BY turn LIMIT 1",
            [],
        )
    }

    /// Any that cannot be read are as good as none.
    pub fn thoughts(&self, desk: &Desk) -> Done<Vec<Order>> {
        if desk.thinkers().is_empty() {
            return Ok(Vec::new());
        }
        let key = (self.game_id(desk.name())?, occasion(desk));
        let stored: Option<String> = self.value(
            "SELECT orders FROM thoughts WHERE game = ? AND occasion = ?",
            key,
        )?;
        Ok(stored
            .and_then(|json| Legend::of(desk).read(&json).ok())
            .unwrap_or_default())
    }

    /// It does nothing if the game has moved on from `desk`.
    pub fn keep_thoughts(&self, desk: &Desk, orders: Vec<Order>, has_more: bool) -> Done {
        let row = (
            format::write(&orders, desk.variant()),
            has_more,
            occasion(desk),
            desk.name(),
        );
        self.run("UPDATE thoughts SET orders = ?, is_due = ? WHERE occasion = ? AND game = (SELECT id FROM games WHERE name = ?)", row)
    }

    pub fn stop_thinking(&self, game: &str) -> Done {
        self.run(
            "UPDATE thoughts SET is_due = 0 WHERE game = (SELECT id FROM games WHERE name = ?)",
            [game],
        )
    }
}
