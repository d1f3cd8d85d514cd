//! Which entries each audience may follow, in order.

use chancery_desk::{Audience, Desk, Entry};

use crate::{Done, Store};

pub(crate) fn id_of(audience: Audience) -> i64 {
    match audience {
        Audience::Everybody => -1,
        Audience::Staff => 0,
        Audience::Player(id) => id.0.into(),
    }
}

impl Store {
    pub(crate) fn add_to_feeds(&self, game: i64, number: i64, entry: &Entry) -> Done {
        let query = "INSERT INTO feed SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3 FROM feed WHERE game = ?1 AND audience = ?2";
        let mut audiences = entry.event.audiences().into_iter();
        audiences.try_for_each(|audience| self.run(query, (game, id_of(audience), number)))
    }

    /// The places in the log of at most `limit` entries, after the first `skip` that `audience` has.
    pub fn feed(&self, desk: &Desk, audience: Audience, skip: u32, limit: u32) -> Done<Vec<usize>> {
        let query = "SELECT entry FROM feed WHERE game = ? AND audience = ? AND number > ? AND entry < ? ORDER BY number LIMIT ?";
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
