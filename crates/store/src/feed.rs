//! Which entries each audience may follow, in order.

use chancery_desk::{Audience, Desk, Entry, PlayerId};

use crate::{Done, Store};

pub(crate) fn id_of(audience: Audience) -> i64 {
    match audience {
        Audience::Everybody => -1,
        Audience::Staff => 0,
        Audience::Player(id) => id.0.into(),
    }
}

fn audience_of(id: i64) -> Audience {
    match u32::try_from(id) {
        Ok(0) => Audience::Staff,
        Ok(id) => Audience::Player(PlayerId(id)),
        Err(_) => Audience::Everybody,
    }
}

impl Store {
    /// It grows with each entry of any game, whichever process has added it.
    pub fn newest_entry(&self) -> Done<i64> {
        Ok(self
            .value("SELECT max(rowid) FROM entries", [])?
            .unwrap_or(0))
    }

    /// The games and audiences whose feeds have grown between two values of [`Store::newest_entry`].
    pub fn grown_feeds(&self, after: i64, until: i64) -> Done<Vec<(String, Audience)>> {
        let query = "SELECT DISTINCT name, audience FROM entries
                     CROSS JOIN feed INDEXED BY feed_entry ON feed.game = entries.game AND feed.entry = entries.number
                     JOIN games ON id = entries.game
                     WHERE entries.rowid > ? AND entries.rowid <= ?";
        let rows = self.rows(query, (after, until))?.into_iter();
        Ok(rows
            .map(|(game, audience)| (game, audience_of(audience)))
            .collect())
    }

    /// How many entries `audience` has had, of those that `desk` has taken in.
    pub fn feed_length(&self, desk: &Desk, audience: Audience) -> Done<u32> {
        // Without the `+`, SQLite walks the entries of all audiences.
        let query = "SELECT number FROM feed WHERE game = ? AND audience = ? AND +entry < ? ORDER BY number DESC LIMIT 1";
        let wanted = (
            self.game_id(desk.name())?,
            id_of(audience),
            desk.log_length() as i64,
        );
        Ok(self.value(query, wanted)?.unwrap_or(0))
    }

    pub(crate) fn add_to_feeds(&self, game: i64, number: i64, entry: &Entry) -> Done {
        let query = "INSERT INTO feed SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3 FROM feed WHERE game = ?1 AND audience = ?2";
        let mut audiences = entry.audiences().into_iter();
        audiences.try_for_each(|audience| self.run(query, (game, id_of(audience), number)))
    }

    /// The places in the log of at most `limit` entries, after the first `skip` that `audience` has.
    pub fn feed(&self, desk: &Desk, audience: Audience, skip: u32, limit: u32) -> Done<Vec<usize>> {
        let query = "SELECT entry FROM feed WHERE game = ? AND audience = ? AND number > ? AND +entry < ? ORDER BY number LIMIT ?";
        let wanted = (
            self.game_id(desk.name())?,
            id_of(audience),
            skip,
            desk.log_length() as i64,
            limit,
        );
        let entries: Vec<u32> = self.column(query, wanted)?;
        Ok(entries.into_iter().map(|number| number as usize).collect())
    }
}
