//! Stores games, and carries out requests on them.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use chancery_desk::{
    Actor, Command, Context, Desk, DeskError, Entry, Event, Founding, Recorded, Report, Request,
};
use chancery_game::Variant;
use chancery_notation::Notation;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{Done, Office, OfficeError};

/// What came of a request.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub desk: Desk,
    /// What it added to the log.
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Listing {
    pub name: String,
    pub desk: Done<Desk>,
}

/// A game's row.
pub(crate) struct Row {
    pub id: i64,
    pub name: String,
    pub variant: i64,
    pub trouble: Option<String>,
    pub state: String,
}

/// A seed for a game's lots, small enough that any JSON tool keeps it exactly.
pub fn new_seed() -> Done<u64> {
    Ok(getrandom::u64().map_err(OfficeError::NoRandomness)? >> 11)
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have no maps that JSON cannot key")
}

pub(crate) fn from_json<T: DeserializeOwned>(game: &str, json: &str) -> Done<T> {
    serde_json::from_str(json).map_err(|cause| OfficeError::broken(game, cause))
}

pub(crate) fn fingerprint(text: &str) -> String {
    hex(&Sha256::digest(text))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would become an error that says that a game is damaged.
pub fn catches_panics() -> bool {
    IS_GUARDED.get()
}

/// Keeps a fault in one game from stopping whatever serves the others.
pub(crate) fn guarded<T>(game: &str, work: impl FnOnce() -> Result<T, DeskError>) -> Done<T> {
    let was_guarded = IS_GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    match result {
        Ok(Err(DeskError::Damaged(cause))) => Err(OfficeError::broken(game, cause)),
        Ok(result) => Ok(result?),
        Err(_) => Err(OfficeError::broken(game, "what is stored makes no sense")),
    }
}

fn checked_name(name: &str) -> Done<&str> {
    let name = name.trim();
    let is_plain = name
        .chars()
        .all(|it| it.is_alphanumeric() || " -_.".contains(it));
    let fits = is_plain && name.starts_with(char::is_alphanumeric) && name.chars().count() <= 40;
    fits.then_some(name).ok_or(OfficeError::BadName)
}

impl Office {
    pub fn create(
        &self,
        name: &str,
        variant: &Arc<Variant>,
        founding: Founding,
        now: Timestamp,
    ) -> Done<Outcome> {
        let notation = Arc::new(Notation::new(variant.clone()));
        let (desk, recorded) =
            Desk::open(checked_name(name)?, notation, founding, Context::at(now))?;
        self.writing(|| self.append(self.insert(&desk)?, &desk, &recorded))?;
        Ok(outcome(desk, recorded))
    }

    /// Adds the rows of a game and its variant, and gives the game's id.
    pub(crate) fn insert(&self, desk: &Desk) -> Done<i64> {
        let (name, sources) = (
            checked_name(desk.name())?,
            to_json(&desk.variant().sources()),
        );
        if let Some(taken) = self.find(name)? {
            return Err(OfficeError::NameTaken(taken.name));
        }
        let fingerprint = fingerprint(&sources);
        let query = "INSERT OR IGNORE INTO variants (fingerprint, sources) VALUES (?, ?)";
        self.db.execute(query, (&fingerprint, sources))?;
        let query = "INSERT INTO games (key, name, variant, state)
                     SELECT ?, ?, id, '' FROM variants WHERE fingerprint = ?";
        self.db
            .execute(query, (name.to_lowercase(), name, fingerprint))?;
        Ok(self.db.last_insert_rowid())
    }

    /// Stores what has led to `desk`, and queues its notices.
    pub(crate) fn append(&self, game: i64, desk: &Desk, recorded: &[Recorded]) -> Done {
        let first = desk.log_length() - recorded.len();
        let mut add = self
            .db
            .prepare_cached("INSERT INTO entries (game, number, entry) VALUES (?, ?, ?)")?;
        for (number, recorded) in (first..).zip(recorded) {
            add.execute((game, number as i64, to_json(&recorded.entry)))?;
            self.queue_notices(desk, number, recorded)?;
            if let Event::Scheduled { .. } | Event::LastCall { .. } = recorded.entry.event {
                self.note_clock(recorded.entry.at)?;
            }
        }
        let mut update = self.db.prepare_cached(
            "UPDATE games SET state = ?, stage = ?, due = ?, trouble = NULL WHERE id = ?",
        )?;
        update.execute(params![
            to_json(desk.state()),
            desk.stage().name(),
            desk.due().map(Timestamp::as_second),
            game
        ])?;
        match self.enter_in_registry(desk, recorded) {
            // No game must wait for the registry to be mended.
            Err(OfficeError::BrokenRecords | OfficeError::Records(_)) => Ok(()),
            entered => entered,
        }
    }

    fn find(&self, name: &str) -> Done<Option<Row>> {
        let mut query = self
            .db
            .prepare_cached("SELECT id, name, variant, trouble, state FROM games WHERE key = ?")?;
        let row = query.query_row([name.trim().to_lowercase()], |row| {
            let (id, name, variant, trouble, state) = row.try_into()?;
            Ok(Row {
                id,
                name,
                variant,
                trouble,
                state,
            })
        });
        Ok(row.optional()?)
    }

    pub(crate) fn row(&self, name: &str) -> Done<Row> {
        self.find(name)?
            .ok_or_else(|| OfficeError::NoSuchGame(name.to_owned()))
    }

    pub(crate) fn notation(&self, row: &Row) -> Done<Arc<Notation>> {
        if let Some(known) = self.notations.borrow().get(&row.variant) {
            return Ok(known.clone());
        }
        let query = "SELECT sources FROM variants WHERE id = ?";
        let sources: String = self.db.query_row(query, [row.variant], |it| it.get(0))?;
        let variant = Variant::from_sources(from_json(&row.name, &sources)?);
        let variant = variant.map_err(|cause| OfficeError::broken(&row.name, cause))?;
        let notation = Arc::new(Notation::new(Arc::new(variant)));
        self.notations
            .borrow_mut()
            .insert(row.variant, notation.clone());
        Ok(notation)
    }

    pub(crate) fn load(&self, row: &Row) -> Done<Desk> {
        if let Some(cause) = &row.trouble {
            return Err(OfficeError::broken(&row.name, cause));
        }
        let desk = Desk::resume(
            &row.name,
            self.notation(row)?,
            from_json(&row.name, &row.state)?,
        );
        Ok(match self.name_of_gamesmaster(row.id)? {
            Some(person) => desk.with_gamesmaster_as(&person),
            None => desk,
        })
    }

    pub fn desk(&self, name: &str) -> Done<Desk> {
        self.load(&self.row(name)?)
    }

    pub fn names(&self) -> Done<Vec<String>> {
        let mut query = self.db.prepare("SELECT name FROM games ORDER BY key")?;
        Ok(query
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// Every game by name, each with its desk or with what is wrong with it.
    pub fn list(&self) -> Done<impl Iterator<Item = Listing>> {
        let listing = |name: String| Listing {
            desk: self.desk(&name),
            name,
        };
        Ok(self.names()?.into_iter().map(listing))
    }

    pub(crate) fn log_of(&self, row: &Row) -> Done<Vec<Entry>> {
        let mut query = self
            .db
            .prepare_cached("SELECT entry FROM entries WHERE game = ? ORDER BY number")?;
        let texts = query.query_map([row.id], |it| it.get::<_, String>(0))?;
        texts.map(|text| from_json(&row.name, &text?)).collect()
    }

    /// A game, and its whole history.
    pub fn history(&self, name: &str) -> Done<(Desk, Vec<Entry>)> {
        self.reading(|| {
            let row = self.row(name)?;
            Ok((self.load(&row)?, self.log_of(&row)?))
        })
    }

    pub fn entry(&self, desk: &Desk, number: usize) -> Done<Entry> {
        let query =
            "SELECT entry FROM entries JOIN games ON game = id WHERE key = ? AND number = ?";
        let key = (desk.name().to_lowercase(), number as i64);
        let text: Option<String> = self
            .db
            .prepare_cached(query)?
            .query_row(key, |it| it.get(0))
            .optional()?;
        let text = text.ok_or_else(|| {
            OfficeError::broken(desk.name(), "an entry of its history is missing")
        })?;
        from_json(desk.name(), &text)
    }

    /// The entries that [`Desk::bulletin`] needs.
    pub fn report(&self, desk: &Desk, report: Report) -> Done<(Entry, Option<Entry>)> {
        let judged = report.judged.map(|it| self.entry(desk, it)).transpose()?;
        Ok((self.entry(desk, report.published)?, judged))
    }

    /// The entry numbered `number`, and the results that it publishes, if any.
    pub fn with_results(&self, desk: &Desk, number: usize) -> Done<(Entry, Option<Entry>)> {
        let entry = self.entry(desk, number)?;
        let judged = match &entry.event {
            Event::Published(publication) => publication.judged,
            _ => None,
        };
        Ok((entry, judged.map(|it| self.entry(desk, it)).transpose()?))
    }

    fn decide(&self, row: &Row, request: Request, context: Context) -> Done<(Desk, Vec<Recorded>)> {
        let mut desk = self.load(row)?;
        if matches!(request.command, Command::Tick) && self.awaits_mail(&desk)? {
            return Ok((desk, Vec::new()));
        }
        let is_unheard = self.unheard_since(&desk, context.now)?.is_some();
        if is_unheard && matches!(request.command, Command::Judge { force: false }) {
            return Err(OfficeError::MailUnread);
        }
        let log = match request.command.needs_log() || context.arrived.is_some() {
            true => self.log_of(row)?,
            false => Vec::new(),
        };
        let context = Context {
            log: &log,
            pool: &self.pool(&desk)?,
            heard_until: self.heard_until()?.unwrap_or(context.now),
            ..context
        };
        let recorded = guarded(&row.name, || desk.handle(request, context))?;
        Ok((desk, recorded))
    }

    /// Carries out a request. When this returns, its effect is on the disk.
    pub fn act(&self, name: &str, request: Request, now: Timestamp) -> Done<Outcome> {
        self.act_within(name, request, Context::at(now))
    }

    /// The same for a request that `arrived` earlier, and so ranks before what has come since.
    pub fn act_late(
        &self,
        name: &str,
        request: Request,
        arrived: Timestamp,
        now: Timestamp,
    ) -> Done<Outcome> {
        let arrived = Some(arrived.min(now));
        self.act_within(
            name,
            request,
            Context {
                arrived,
                ..Context::at(now)
            },
        )
    }

    fn act_within(&self, name: &str, request: Request, context: Context) -> Done<Outcome> {
        self.writing(|| {
            let row = self.row(name)?;
            let (desk, recorded) = self.decide(&row, request, context)?;
            if !recorded.is_empty() {
                self.append(row.id, &desk, &recorded)?;
                if recorded
                    .iter()
                    .any(|it| matches!(it.entry.event, Event::Published(_)))
                {
                    self.run_bourse(&desk, context.now)?;
                }
                let pool = self.pool(&desk)?;
                (recorded.iter()).try_for_each(|it| self.follow_up(&desk, it, &pool))?;
            }
            Ok(outcome(desk, recorded))
        })
    }

    /// What [`Office::act`] would do. It shows others' orders, so a gamesmaster who plays has none.
    /// Results that a zine would hold are shown too.
    pub fn preview(&self, name: &str, request: Request, now: Timestamp) -> Done<Outcome> {
        self.reading(|| {
            let row = self.row(name)?;
            self.load(&row)?.check_gamesmaster_sees_all()?;
            let (mut desk, mut recorded) = (self.load(&row)?, Vec::new());
            if !(desk.is_closed() && matches!(request.command, Command::Judge { .. })) {
                (desk, recorded) = self.decide(&row, request, Context::at(now))?;
            }
            let (release, pool) = (
                Request::new(Actor::Gamesmaster, Command::Release),
                self.pool(&desk)?,
            );
            let context = Context {
                pool: &pool,
                ..Context::at(now)
            };
            recorded.extend(guarded(name, || desk.handle(release, context))?);
            Ok(outcome(desk, recorded))
        })
    }
}

fn outcome(desk: Desk, recorded: Vec<Recorded>) -> Outcome {
    let entries = recorded.into_iter().map(|it| it.entry).collect();
    Outcome { desk, entries }
}

impl Outcome {
    /// The entries of the results that the request led to, as [`Office::report`] gives them.
    pub fn report(&self) -> Option<(&Entry, Option<&Entry>)> {
        let first = self.desk.log_length() - self.entries.len();
        let entry = |number: usize| self.entries.get(number.checked_sub(first)?);
        let report = self.desk.reports().last()?;
        Some((entry(report.published)?, report.judged.and_then(entry)))
    }
}
