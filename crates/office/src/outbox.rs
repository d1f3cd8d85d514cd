//! The notices that have yet to reach their players.

use chancery_desk::{Desk, Doc, Event, Notice, Recipient, Zone};
use jiff::Timestamp;

use crate::games::from_json;
use crate::{Done, Office};

#[derive(Clone, Debug)]
pub struct Waiting {
    pub id: i64,
    pub since: Timestamp,
    pub to: Recipient,
    pub doc: Doc,
}

impl Office {
    /// The waiting notices that the gamesmaster may read, and so pass on by hand.
    pub fn waiting(&self, desk: &Desk, zone: &Zone) -> Done<Vec<Waiting>> {
        let query = "SELECT outbox.id, entry, notice FROM outbox JOIN games ON game = games.id
                     WHERE key = ? ORDER BY outbox.id";
        let mut query = self.db.prepare(query)?;
        let rows = query.query_map([desk.name().to_lowercase()], |row| row.try_into())?;
        let mut waiting = Vec::new();
        for row in rows {
            let (id, number, notice): (i64, u32, String) = row?;
            let notice: Notice = from_json(desk.name(), &notice)?;
            let entry = self.entry(desk, number as usize)?;
            if desk.gamesmaster_may_read(&notice, &entry) {
                let judged = match &entry.event {
                    Event::Published(publication) => publication.judged,
                    _ => None,
                };
                let judged = judged.map(|it| self.entry(desk, it)).transpose()?;
                let doc = desk.notice(&notice, &entry, judged.as_ref(), zone)?;
                waiting.push(Waiting {
                    id,
                    since: entry.at,
                    to: notice.to,
                    doc,
                });
            }
        }
        Ok(waiting)
    }

    pub fn mark_delivered(&self, notices: &[Waiting]) -> Done {
        self.writing(|| {
            for notice in notices {
                self.db
                    .execute("DELETE FROM outbox WHERE id = ?", [notice.id])?;
            }
            Ok(())
        })
    }
}
