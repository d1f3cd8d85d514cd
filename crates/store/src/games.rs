//! Each game's row, its variant and its roster.

use std::sync::Arc;

use chancery_desk::{Desk, Roster, State};
use chancery_game::Variant;
use chancery_notation::Notation;
use jiff::Timestamp;

use crate::format::{self, Legend};
use crate::sql::parsed;
use crate::{Done, Store, StoreError, fingerprint, to_json};

/// Which of the listed games to find.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter<'a> {
    /// `forming`, `playing` or `ended`; all, if absent.
    pub stage: Option<&'a str>,
    /// A part of the name.
    pub search: &'a str,
    /// Only those with a seat that anybody may take.
    pub has_open_seat: bool,
    pub skip: u32,
    pub limit: u32,
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Store {
    pub(crate) fn game_id(&self, name: &str) -> Done<i64> {
        let id = self.value("SELECT id FROM games WHERE key = ?", [key(name)])?;
        id.ok_or_else(|| StoreError::NoSuchGame(name.to_owned()))
    }

    /// Its place among all the games that have been opened here.
    pub fn game_number(&self, name: &str) -> Done<i64> {
        self.game_id(name)
    }

    /// The name as its game has it, if there is such a game.
    pub fn game_name(&self, name: &str) -> Done<Option<String>> {
        self.value("SELECT name FROM games WHERE key = ?", [key(name)])
    }

    pub fn game_names(&self) -> Done<Vec<String>> {
        self.column("SELECT name FROM games ORDER BY key", [])
    }

    /// Their names, the newest game first.
    pub fn find_games(&self, filter: GameFilter) -> Done<Vec<String>> {
        let query = match filter.stage {
            Some(_) => {
                "SELECT name FROM games WHERE stage = ?1 AND listed AND instr(key, ?2) AND (NOT ?5 OR open AND has_open_seat)
                 ORDER BY id DESC LIMIT ?3 OFFSET ?4"
            }
            None => {
                "SELECT name FROM games WHERE listed AND instr(key, ?2) AND (NOT ?5 OR open AND has_open_seat)
                 ORDER BY id DESC LIMIT ?3 OFFSET ?4"
            }
        };
        self.column(
            query,
            (
                filter.stage,
                key(filter.search),
                filter.limit,
                filter.skip,
                filter.has_open_seat,
            ),
        )
    }

    pub(crate) fn notation(&self, name: &str) -> Done<Arc<Notation>> {
        let id = self.value("SELECT variant FROM games WHERE key = ?", [key(name)])?;
        let id: i64 = id.ok_or_else(|| StoreError::NoSuchGame(name.to_owned()))?;
        if let Some(known) = self.notations.borrow().get(&id) {
            return Ok(known.clone());
        }
        let sources: Option<String> =
            self.value("SELECT sources FROM variants WHERE id = ?", [id])?;
        let sources = serde_json::from_str(&sources.unwrap_or_default());
        let variant =
            Variant::from_sources(sources.map_err(|cause| StoreError::damaged(name, cause))?);
        let notation = Arc::new(Notation::new(Arc::new(
            variant.map_err(|cause| StoreError::damaged(name, cause))?,
        )));
        self.notations.borrow_mut().insert(id, notation.clone());
        Ok(notation)
    }

    pub(crate) fn roster(&self, game: i64) -> Done<Roster> {
        let names: Vec<String> = self.column(
            "SELECT name FROM players WHERE game = ? ORDER BY id",
            [game],
        )?;
        names.iter().map(|name| parsed(name)).collect()
    }

    pub fn desk(&self, name: &str) -> Done<Desk> {
        // The state comes first, so that the roster has all whom it names.
        let row = self.row(
            "SELECT id, name, trouble, state FROM games WHERE key = ?",
            [key(name)],
        )?;
        let (id, name, trouble, state): (i64, String, Option<String>, String) =
            row.ok_or_else(|| StoreError::NoSuchGame(name.to_owned()))?;
        if let Some(cause) = trouble {
            return Err(StoreError::damaged(&name, cause));
        }
        let (notation, roster) = (self.notation(&name)?, self.roster(id)?);
        let state = Legend::new(notation.variant(), &roster).read(&state);
        let state: State = state.map_err(|cause| StoreError::damaged(&name, cause))?;
        state
            .check(notation.variant())
            .map_err(|cause| StoreError::damaged(&name, cause))?;
        Ok(Desk::resume(&name, notation, roster, state))
    }

    /// Adds the rows of a game and its variant. [`Store::save`] must follow.
    pub fn insert_game(&self, desk: &Desk) -> Done {
        let sources = to_json(&desk.variant().sources());
        let fingerprint = fingerprint(&sources);
        self.run(
            "INSERT OR IGNORE INTO variants (fingerprint, sources) VALUES (?, ?)",
            (&fingerprint, sources),
        )?;
        let query = "INSERT INTO games (key, name, variant, state) SELECT ?, ?, id, '' FROM variants WHERE fingerprint = ?";
        self.run(query, (key(desk.name()), desk.name(), fingerprint))
    }

    pub(crate) fn save_state(&self, game: i64, desk: &Desk) -> Done {
        let (state, due) = (
            format::write(desk.state(), desk.variant()),
            desk.due().map(Timestamp::as_second),
        );
        let query = "UPDATE games SET state = ?, stage = ?, due = ?, trouble = NULL WHERE id = ?";
        self.run(query, (state, desk.stage().name(), due, game))
    }

    /// What the lists go by.
    pub(crate) fn save_listing(&self, game: i64, desk: &Desk) -> Done {
        let is_listed = desk
            .settings()
            .visibility
            .is_listed(self.is_open(desk.name())?);
        let row = (
            is_listed,
            !desk.open_seats().is_empty(),
            desk.shows_turnout(),
            game,
        );
        self.run(
            "UPDATE games SET listed = ?, has_open_seat = ?, shows_turnout = ? WHERE id = ?",
            row,
        )
    }

    /// Stores those who have been added to the roster.
    pub fn save_roster(&self, game: &str, roster: &Roster) -> Done {
        let game = self.game_id(game)?;
        let known: Option<u32> =
            self.value("SELECT max(id) FROM players WHERE game = ?", [game])?;
        for (id, name) in (1_u32..)
            .zip(roster.names())
            .skip(known.unwrap_or(0) as usize)
        {
            self.run(
                "INSERT INTO players VALUES (?, ?, ?)",
                (game, id, name.as_str()),
            )?;
        }
        Ok(())
    }

    /// Whether anybody may sign up for the game, with no invitation.
    pub fn is_open(&self, game: &str) -> Done<bool> {
        self.exists(
            "SELECT 1 FROM games WHERE id = ? AND open",
            [self.game_id(game)?],
        )
    }

    pub fn set_open(&self, desk: &Desk, is_open: bool) -> Done {
        let row = (
            is_open,
            desk.settings().visibility.is_listed(is_open),
            self.game_id(desk.name())?,
        );
        self.run("UPDATE games SET open = ?, listed = ? WHERE id = ?", row)
    }

    /// The games for which the clock has work by `now`, the longest due first.
    pub fn due_games(&self, now: Timestamp) -> Done<Vec<String>> {
        self.column(
            "SELECT name FROM games WHERE due <= ? ORDER BY due, id",
            [now.as_second()],
        )
    }

    pub fn games_due_after(&self, now: Timestamp) -> Done<Vec<String>> {
        self.column("SELECT name FROM games WHERE due > ?", [now.as_second()])
    }

    /// The game no longer opens, until it is repaired.
    pub fn set_aside(&self, game: &str, cause: &str) -> Done {
        self.run(
            "UPDATE games SET trouble = ?, due = NULL WHERE key = ?",
            (cause, key(game)),
        )
    }

    pub fn count_set_aside(&self) -> Done<usize> {
        Ok(self
            .column::<i64>("SELECT id FROM games WHERE trouble IS NOT NULL", [])?
            .len())
    }

    pub fn delete_game(&self, name: &str) -> Done {
        let id = self.game_id(name)?;
        let tables = [
            "outbox",
            "subscriptions",
            "reply_codes",
            "held",
            "members",
            "tokens",
            "staff",
            "records",
            "bourses",
            "letters",
            "mutes",
            "reported_letters",
            "pushes",
            "turnout",
            "thoughts",
            "discord_games",
            "discord_channels",
            "discord_webhooks",
            "discord_posts",
            "feed",
            "entries",
            "players",
        ];
        for table in tables {
            self.run(&format!("DELETE FROM {table} WHERE game = ?"), [id])?;
        }
        self.run("DELETE FROM games WHERE id = ?", [id])
    }
}
