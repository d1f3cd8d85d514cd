//! Each game's history. Entries are only ever added.

use chancery_desk::{Desk, DeskError, Entry, Event, Log};

use crate::format::{self, Legend};
use crate::{Done, Store, StoreError};

pub struct GameLog<'a> {
    store: &'a Store,
    desk: &'a Desk,
}

impl Log for GameLog<'_> {
    fn entry(&self, number: usize) -> Result<Entry, DeskError> {
        let entry = self.store.entry(self.desk, number);
        entry.map_err(|_| DeskError::Damaged("an entry of its history cannot be read"))
    }
}

/// The entries that are looked for by their kind.
pub(crate) fn kind_of(event: &Event) -> Option<&'static str> {
    match event {
        Event::Submitted { .. } => Some("orders"),
        Event::Judged(_) => Some("results"),
        Event::PressSent(_) => Some("press"),
        Event::LetterSent { .. } => Some("letter"),
        _ => None,
    }
}

pub(crate) fn read_entry(desk: &Desk, json: &str) -> Done<Entry> {
    Legend::of(desk)
        .read(json)
        .map_err(|cause| StoreError::damaged(desk.name(), cause))
}

impl Store {
    /// Stores `desk`, and the `entries` at the end of its log that are new.
    pub fn save<'a>(&self, desk: &Desk, entries: impl ExactSizeIterator<Item = &'a Entry>) -> Done {
        let (game, variant) = (self.game_id(desk.name())?, desk.variant());
        self.save_roster(desk.name(), desk.roster())?;
        for (number, entry) in (desk.log_length() - entries.len()..).zip(entries) {
            let row = (
                game,
                number as i64,
                format::write(entry, variant),
                kind_of(&entry.event),
            );
            self.run(
                "INSERT INTO entries (game, number, entry, kind) VALUES (?, ?, ?, ?)",
                row,
            )?;
            self.add_to_feeds(game, number as i64, entry)?;
            self.add_letter(game, number as i64, entry, variant)?;
        }
        self.save_listing(game, desk)?;
        self.queue_thinking(game, desk)?;
        self.save_state(game, desk)
    }

    pub fn log<'a>(&'a self, desk: &'a Desk) -> GameLog<'a> {
        GameLog { store: self, desk }
    }

    pub fn entry(&self, desk: &Desk, number: usize) -> Done<Entry> {
        let key = (self.game_id(desk.name())?, number as i64);
        let json: Option<String> = self.value(
            "SELECT entry FROM entries WHERE game = ? AND number = ?",
            key,
        )?;
        let missing = || StoreError::damaged(desk.name(), "an entry of its history is missing");
        read_entry(desk, &json.ok_or_else(missing)?)
    }

    /// The messages of orders, the latest first. Each is read only when it is wanted.
    pub fn sent_orders<'a>(&'a self, desk: &'a Desk) -> Done<impl Iterator<Item = Done<Entry>>> {
        let query = "SELECT number FROM entries WHERE game = ? AND kind = 'orders' AND number < ? ORDER BY number DESC";
        let numbers: Vec<u32> = self.column(
            query,
            (self.game_id(desk.name())?, desk.log_length() as i64),
        )?;
        Ok(numbers
            .into_iter()
            .map(|number| self.entry(desk, number as usize)))
    }

    /// Whether it has had any orders, results, press or letters.
    pub fn has_been_played(&self, game: &str) -> Done<bool> {
        self.exists(
            "SELECT 1 FROM entries WHERE game = ? AND kind IS NOT NULL",
            [self.game_id(game)?],
        )
    }

    /// The desk that the whole log leads to, with that log. Only a check of the database needs it.
    pub fn replay(&self, name: &str) -> Done<(Desk, Vec<Entry>)> {
        let (game, notation) = (self.game_id(name)?, self.notation(name)?);
        let roster = self.roster(game)?;
        let texts: Vec<String> = self.column(
            "SELECT entry FROM entries WHERE game = ? ORDER BY number",
            [game],
        )?;
        let mut legend = Legend::new(notation.variant(), &roster);
        let log = texts
            .into_iter()
            .map(|json| legend.read(&json))
            .collect::<Result<Vec<Entry>, _>>();
        let log = log.map_err(|cause| StoreError::damaged(name, cause))?;
        match Desk::replay(name, notation, roster, &log) {
            Ok(desk) => Ok((desk, log)),
            Err(DeskError::Damaged(cause)) => Err(StoreError::damaged(name, cause)),
            Err(cause) => Err(StoreError::damaged(name, cause)),
        }
    }
}
