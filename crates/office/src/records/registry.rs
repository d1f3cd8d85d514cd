//! The registry's games: those from elsewhere, and the desk's own.

use std::ops::Range;

use chancery_desk::{Desk, Event, Recorded};
use chancery_notation::count;
use chancery_records::{
    Exhibit, Filter, Number, People, Record, RecordsError, Registry, Status, key,
};
use rusqlite::{Connection, OptionalExtension, Params};
use serde::Serialize;

use super::from_json;
use crate::games::to_json;
use crate::{Done, Office};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ImportedResults {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// They are played here, so the file's word is not taken for them.
    pub kept: usize,
    /// What was not changed, for want of a yes.
    pub withheld: Vec<String>,
}

impl ImportedResults {
    pub fn words(&self) -> String {
        let Self {
            added,
            changed,
            unchanged,
            kept,
            ..
        } = *self;
        let kept =
            (kept > 0).then(|| format!(" Passed over, because they are played here: {kept}."));
        format!(
            "{} added, {changed} changed, and {unchanged} as they were.{}",
            count(added, "game"),
            kept.unwrap_or_default()
        )
    }
}

fn is_news(recorded: &Recorded) -> bool {
    use Event::*;
    let event = &recorded.entry.event;
    matches!(
        event,
        Started { .. } | Published(_) | News(_) | Revealed { .. } | Carried(_) | Configured(_)
    )
}

fn index(db: &Connection, record: &Record) -> Done {
    let query = "DELETE FROM record_players WHERE record = (SELECT id FROM records WHERE key = ?)";
    db.prepare_cached(query)?.execute([record.key()])?;
    let mut add = db.prepare_cached(
        "INSERT OR IGNORE INTO record_players SELECT ?, id FROM records WHERE key = ?",
    )?;
    for stint in record.powers.iter().flat_map(|it| &it.players) {
        add.execute((key(&stint.player), record.key()))?;
    }
    Ok(())
}

/// A damaged record must not stop an upgrade. `verify` reports it.
pub(crate) fn index_players(db: &Connection) -> Done {
    let mut query = db.prepare("SELECT record FROM records")?;
    for text in query.query_map([], |row| row.get::<_, String>(0))? {
        from_json(&text?).map_or(Ok(()), |it| index(db, &it))?;
    }
    Ok(())
}

impl Office {
    fn record_where(&self, test: &str, values: impl Params) -> Done<Option<Record>> {
        let mut query = self
            .db
            .prepare_cached(&format!("SELECT record FROM records WHERE {test}"))?;
        let json: Option<String> = query.query_row(values, |row| row.get(0)).optional()?;
        json.map(|it| from_json(&it)).transpose()
    }

    pub(super) fn holder_of(&self, number: &Number) -> Done<Option<Record>> {
        self.record_where("slot = ?", [number.slot()])
    }

    /// By its name or its number.
    pub fn find_record(&self, name: &str) -> Done<Option<Record>> {
        match (
            self.record_where("key = ?", [key(name)])?,
            name.parse::<Number>(),
        ) {
            (None, Ok(number)) => Ok(self
                .holder_of(&number)?
                .filter(|it| it.number == Some(number))),
            (found, _) => Ok(found),
        }
    }

    pub fn record(&self, name: &str) -> Done<Record> {
        Ok(self
            .find_record(name)?
            .ok_or_else(|| RecordsError::NoSuch("game on record", name.to_owned()))?)
    }

    /// That of a game at the desk.
    pub fn record_of(&self, game: &str) -> Done<Option<Record>> {
        self.record_where("game = ?", [self.game_id(game)?])
    }

    pub fn registry(&self) -> Done<Registry> {
        let mut query = self
            .db
            .prepare_cached("SELECT record FROM records ORDER BY id")?;
        let texts = query.query_map([], |row| row.get::<_, String>(0))?;
        Ok(Registry {
            records: texts.map(|it| from_json(&it?)).collect::<Done<_>>()?,
            people: self.register()?,
        })
    }

    /// The list of games, in which only the `rows` that are to be shown have been read whole.
    pub fn games_on_record(&self, filter: &Filter, rows: Range<usize>) -> Done<Exhibit> {
        self.reading(|| {
            let mut query = self.db.prepare_cached(
                "SELECT json_remove(record, '$.powers') FROM records ORDER BY id",
            )?;
            let texts = query.query_map([], |row| row.get::<_, String>(0))?;
            let mut records = texts
                .map(|it| from_json(&it?))
                .collect::<Done<Vec<Record>>>()?;
            filter.select(&mut records);
            for record in records.iter_mut().take(rows.end).skip(rows.start) {
                *record = self.record(&record.name)?;
            }
            Ok(Registry {
                records,
                people: People::default(),
            }
            .games(filter))
        })
    }

    /// Only the games that `player` has played, under any alias.
    pub(super) fn registry_of(&self, player: &str) -> Done<Registry> {
        let people: People = self.register()?;
        let aliases = people
            .aliases()
            .flat_map(|it| [it.0, it.1])
            .filter(|it| people.are_one(it, player));
        let keys = Vec::from_iter(aliases.chain([player]).map(key));
        let mut query = self.db.prepare_cached(
            "SELECT record FROM records WHERE id IN (
                 SELECT record FROM record_players WHERE key IN (SELECT value FROM json_each(?)))
             ORDER BY id",
        )?;
        let texts = query.query_map([to_json(&keys)], |row| row.get::<_, String>(0))?;
        let records = texts.map(|it| from_json(&it?)).collect::<Done<_>>()?;
        Ok(Registry { records, people })
    }

    pub(super) fn store_record(&self, record: &Record) -> Done {
        let slot = record.number.as_ref().map(Number::slot);
        if let Some(number) = &record.number {
            if self
                .holder_of(number)?
                .is_some_and(|it| it.key() != record.key())
            {
                return Err(RecordsError::NumberUsed(number.clone()).into());
            }
            self.db
                .prepare_cached("INSERT OR IGNORE INTO numbers VALUES (?)")?
                .execute([&slot])?;
        }
        let query = "INSERT INTO records (key, slot, game, record) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT (key) DO UPDATE SET slot = ?2, game = ?3, record = ?4";
        let game = record
            .desk
            .as_ref()
            .map(|it| self.game_id(it))
            .transpose()?;
        self.db
            .prepare_cached(query)?
            .execute((record.key(), slot, game, to_json(record)))?;
        index(&self.db, record)
    }

    /// Enters a game that is played elsewhere, of which no more is known yet.
    pub fn add_record(&self, name: &str, fields: &[(String, String)]) -> Done<Record> {
        self.writing(|| {
            if self.find_record(name)?.is_some() {
                return Err(RecordsError::Taken("game on record", name.to_owned()).into());
            }
            self.store_record(&Record::new(name)?)?;
            self.set_record(&Record::new(name)?.name, fields)
        })
    }

    pub fn set_record(&self, name: &str, fields: &[(String, String)]) -> Done<Record> {
        self.writing(|| {
            let mut record = self.record(name)?;
            fields.iter().try_for_each(|it| record.set(&it.0, &it.1))?;
            self.store_record(&record).map(|()| record)
        })
    }

    /// Its number is never issued again.
    pub fn remove_record(&self, name: &str) -> Done {
        let record = self.record(name)?;
        if record.desk.is_some() {
            return Err(RecordsError::KeptByDesk(record.name).into());
        }
        self.db.execute(
            "DELETE FROM records WHERE key = ? AND game IS NULL",
            [record.key()],
        )?;
        Ok(())
    }

    /// Adds each that is new. One that differs from its record is changed only if it `may_change`.
    /// After an error, nothing is done.
    pub fn import_results(&self, records: Vec<Record>, may_change: bool) -> Done<ImportedResults> {
        self.writing(|| {
            let mut imported = ImportedResults::default();
            for mut record in records {
                let mut old = self.find_record(&record.name)?;
                if old.as_ref().is_some_and(|it| record.is_namesake_of(it)) {
                    record.name = format!(
                        "{} ({})",
                        record.name,
                        record.zine.as_deref().unwrap_or_default()
                    );
                    old = self.find_record(&record.name)?;
                }
                if let Some(old) = old.as_ref().filter(|it| it.desk.is_none()) {
                    record.complete_from(old)?;
                }
                let (tally, is_stored) = match old {
                    None => (&mut imported.added, true),
                    Some(old) if old.desk.is_some() => (&mut imported.kept, false),
                    Some(old) if old == record => (&mut imported.unchanged, false),
                    Some(old) if may_change || old.powers.is_empty() => {
                        (&mut imported.changed, true)
                    }
                    Some(old) => {
                        imported.withheld.push(record.change_from(&old));
                        continue;
                    }
                };
                *tally += 1;
                is_stored.then(|| self.store_record(&record)).transpose()?;
            }
            Ok(imported)
        })
    }

    /// Keeps the record of `desk` true, after `recorded`.
    pub(crate) fn enter_in_registry(&self, desk: &Desk, recorded: &[Recorded]) -> Done {
        let Some(last) = recorded.iter().rfind(|it| is_news(it)) else {
            return Ok(());
        };
        let ending = recorded
            .iter()
            .rfind(|it| matches!(it.entry.event, Event::Ended(_)));
        let Some(mut record) = Record::of(desk, ending.unwrap_or(last).entry.at) else {
            self.db.execute(
                "DELETE FROM records WHERE game = ?",
                [self.game_id(desk.name())?],
            )?;
            return Ok(());
        };
        match self.record_of(desk.name())? {
            Some(old) => {
                record.number = None;
                record.inherit(&old);
                record.ended = record.ended.and(old.ended.or(record.ended));
            }
            None => self.admit(&mut record, desk)?,
        }
        self.store_record(&record)
    }

    /// An orphan that is adopted under its own name goes on with its record. Any other name or
    /// number that is taken stays with the game that has it.
    fn admit(&self, record: &mut Record, desk: &Desk) -> Done {
        let is_fresh =
            desk.reports().is_empty() && desk.phase() == desk.variant().calendar().start();
        match self.find_record(&record.name)? {
            Some(old)
                if old.desk.is_none()
                    && old.status == Status::Playing
                    && (!is_fresh || old.powers.is_empty() || record.number.is_some()) =>
            {
                record.inherit(&old);
            }
            Some(_) => {
                let id = self.game_id(desk.name())?;
                (record.name, record.number) = (format!("{} (no. {id} here)", record.name), None);
            }
            None => {
                let holder = record
                    .number
                    .as_ref()
                    .map(|it| self.holder_of(it))
                    .transpose()?;
                record.number.take_if(|_| holder.flatten().is_some());
            }
        }
        if record.number.is_none() && (is_fresh || desk.is_anonymous()) {
            record.number = self.free_number(record, desk.variant().miller_code())?;
            record.is_local_number = record.number.is_some();
        }
        Ok(())
    }
}
