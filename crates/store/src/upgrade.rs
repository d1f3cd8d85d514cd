//! Brings an older database up to date. What is damaged is left as it is, for `verify` to report.

use chancery_desk::{Entry, Roster, State};
use chancery_game::{Phase, Variant};
use chancery_records::Record;

use crate::format::{self, Legend, Storable};
use crate::log::kind_of;
use crate::{Claim, Content, Done, Reply, Store, StoreError};

impl Store {
    pub(crate) fn add_index_of_players(&self) -> Done {
        self.db.execute_batch(include_str!("../migrations/2.sql"))?;
        for json in self.column::<String>("SELECT record FROM records", [])? {
            serde_json::from_str::<Record>(&json)
                .map_or(Ok(()), |record| self.index_players(&record))?;
        }
        Ok(())
    }

    pub(crate) fn upgrade_to_format_2(&self) -> Done {
        self.db.execute_batch(include_str!("../migrations/3.sql"))?;
        for (id, name) in self.rows::<(i64, String)>("SELECT id, name FROM games", [])? {
            let mut roster = match self.notation(&name) {
                Ok(notation) => self.upgrade_game(id, notation.variant())?,
                Err(StoreError::DamagedGame { .. }) => Roster::default(),
                Err(error) => return Err(error),
            };
            self.enroll_the_rest(id, &mut roster)?;
            self.save_roster(&name, &roster)?;
            for (player, name) in (1_u32..).zip(roster.names()) {
                self.run(
                    "INSERT INTO old_names VALUES (?, ?, ?)",
                    (id, name.key(), player),
                )?;
            }
        }
        self.rewrite::<Content>(
            "outbox",
            "content",
            None,
            &mut Legend::for_format_1(&Variant::standard()),
            &Variant::standard(),
        )?;
        Ok(self
            .db
            .execute_batch(include_str!("../migrations/3-done.sql"))?)
    }

    /// A state now also says whose each absence and proposal is, which its log can tell.
    pub(crate) fn index_letters_by_reader(&self) -> Done {
        self.db.execute_batch(include_str!("../migrations/4.sql"))?;
        for (id, name) in self.rows::<(i64, String)>("SELECT id, name FROM games", [])? {
            match self
                .index_letters_of(id, &name)
                .and_then(|()| self.refresh_state(id, &name))
            {
                Ok(()) | Err(StoreError::DamagedGame { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self
            .db
            .execute_batch(include_str!("../migrations/4-done.sql"))?)
    }

    fn index_letters_of(&self, game: i64, name: &str) -> Done {
        let (notation, roster) = (self.notation(name)?, self.roster(game)?);
        let query =
            "SELECT number, entry FROM entries WHERE game = ? AND kind = 'letter' ORDER BY number";
        for (number, json) in self.rows::<(i64, String)>(query, [game])? {
            if let Ok(entry) = Legend::new(notation.variant(), &roster).read(&json) {
                self.add_letter(game, number, &entry, notation.variant())?;
            }
        }
        Ok(())
    }

    fn refresh_state(&self, game: i64, name: &str) -> Done {
        let (stored, (desk, _)) = (self.desk(name)?, self.replay(name)?);
        match stored.log_length() == desk.log_length() {
            true => self.save_state(game, &desk),
            false => Ok(()),
        }
    }

    /// Gives everybody whom it met.
    fn upgrade_game(&self, game: i64, variant: &Variant) -> Done<Roster> {
        let legend = &mut Legend::for_format_1(variant);
        for number in self.column::<i64>(
            "SELECT number FROM entries WHERE game = ? ORDER BY number",
            [game],
        )? {
            let json: Option<String> = self.value(
                "SELECT entry FROM entries WHERE game = ? AND number = ?",
                (game, number),
            )?;
            let Ok(entry) = legend.read::<Entry>(&json.unwrap_or_default()) else {
                continue;
            };
            let row = (
                format::write(&entry, variant),
                kind_of(&entry.event),
                game,
                number,
            );
            self.run(
                "UPDATE entries SET entry = ?, kind = ? WHERE game = ? AND number = ?",
                row,
            )?;
            self.add_to_feeds(game, number, &entry)?;
        }
        let state: Option<String> = self.value("SELECT state FROM games WHERE id = ?", [game])?;
        if let Ok(state) = legend.read::<State>(&state.unwrap_or_default()) {
            self.run(
                "UPDATE games SET state = ? WHERE id = ?",
                (format::write(&state, variant), game),
            )?;
        }
        self.rewrite::<Content>("outbox", "content", Some(game), legend, variant)?;
        self.rewrite::<Phase>("outbox", "phase", Some(game), legend, variant)?;
        self.rewrite::<Reply>("replies", "reply", Some(game), legend, variant)?;
        self.rewrite::<Claim>("held", "claim", Some(game), legend, variant)?;
        Ok(legend.roster.clone().into_owned())
    }

    fn rewrite<T: Storable>(
        &self,
        table: &str,
        column: &str,
        game: Option<i64>,
        legend: &mut Legend,
        variant: &Variant,
    ) -> Done {
        let query =
            format!("SELECT rowid, {column} FROM {table} WHERE game IS ? AND {column} IS NOT NULL");
        for (row, json) in self.rows::<(i64, String)>(&query, [game])? {
            if let Ok(value) = legend.read::<T>(&json) {
                self.run(
                    &format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"),
                    (format::write(&value, variant), row),
                )?;
            }
        }
        Ok(())
    }

    /// Adds those whom the log does not name: spectators, observers and traders.
    fn enroll_the_rest(&self, game: i64, roster: &mut Roster) -> Done {
        let query = "SELECT person FROM members WHERE game = ?1
                     UNION ALL SELECT person FROM tokens WHERE game = ?1
                     UNION ALL SELECT who ->> 'person' FROM addresses WHERE game = ?1 AND json_valid(who)
                     UNION ALL SELECT who ->> 'person' FROM outbox WHERE game = ?1 AND json_valid(who)
                     UNION ALL SELECT value ->> 'name' FROM bourses, json_each(bourse, '$.traders') WHERE game = ?1 AND json_valid(bourse)";
        let names = self
            .column::<Option<String>>(query, [game])?
            .into_iter()
            .flatten();
        for name in names.filter_map(|name| name.parse().ok()) {
            roster.enroll(&name);
        }
        Ok(())
    }
}
