//! The folder of stored games, and `chancery backup`, `restore` and `chancery verify`.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chancery_document::count;
use chancery_office::{
    BACKUPS, Caller, DATABASE, GameContext, Office, OfficeError, Reader, RecordsAction,
    RecordsOutcome,
};
use jiff::Timestamp;

use crate::{Format, Status, print, print_json};

#[derive(clap::Args)]
pub struct Data {
    /// The folder of stored games, for the commands that keep any
    #[arg(
        long = "data",
        global = true,
        env = "CHANCERY_DATA",
        value_name = "DIR"
    )]
    folder: Option<PathBuf>,

    /// Take this for the time, in place of the clock's
    #[arg(long, global = true, env = "CHANCERY_NOW", hide = true)]
    now: Option<Timestamp>,
    #[arg(skip)]
    office: OnceCell<Office>,
}

impl Data {
    pub fn now(&self) -> Timestamp {
        self.now.unwrap_or_else(Timestamp::now)
    }

    pub fn clock(&self) -> chancery_web::Clock {
        let fixed = self.now;
        Box::new(move || fixed.unwrap_or_else(Timestamp::now))
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "chancery")?
                    .data_dir()
                    .to_owned(),
            )
        };
        self.folder
            .clone()
            .or_else(usual)
            .context("this system has no data folder; give one with --data")
    }

    fn office(&self, open: fn(&Path) -> Result<Office, OfficeError>) -> Result<&Office> {
        match self.office.get() {
            Some(office) => Ok(office),
            None => open(&self.folder()?)
                .map(|office| self.office.get_or_init(|| office))
                .map_err(Into::into),
        }
    }

    pub fn create(&self) -> Result<&Office> {
        self.office(Office::open)
    }

    /// For a list, to which no folder is an empty one.
    pub fn open_if_any(&self) -> Result<Option<&Office>> {
        self.folder()?
            .join(DATABASE)
            .exists()
            .then(|| self.open())
            .transpose()
    }

    pub fn open(&self) -> Result<&Office> {
        self.office(Office::open_existing)
    }

    pub fn game(&self, name: &str) -> Result<GameContext<'_>> {
        Ok(self.open()?.game(&Caller::Operator, name, self.now())?)
    }

    /// All but the damaged ones.
    pub fn games(&self) -> Result<impl Iterator<Item = GameContext<'_>>> {
        let names = self.open_if_any()?.map(Office::game_names).transpose()?;
        Ok(names
            .into_iter()
            .flatten()
            .filter_map(|name| self.game(&name).ok()))
    }

    pub fn change_records(&self, action: RecordsAction) -> Result<RecordsOutcome> {
        Ok(self
            .open()?
            .execute_on_records(&Caller::Operator, action, self.now())?)
    }
}

#[derive(clap::Args)]
pub struct BackupArgs {
    /// A new file, or a folder to put one in; the data folder's `backups` if absent
    #[arg(value_name = "FILE|DIR")]
    to: Option<PathBuf>,
}

pub fn backup(args: &BackupArgs, data: &Data, format: Format) -> Result<Status> {
    let office = data.open()?;
    let dated = data
        .now()
        .strftime("chancery-%Y-%m-%d-%H%M%S.db")
        .to_string();
    let path = match &args.to {
        Some(folder) if folder.is_dir() => folder.join(dated),
        Some(file) => file.clone(),
        None => office.folder().join(BACKUPS).join(dated),
    };
    office.backup(&path)?;
    match format {
        Format::Json => print_json(&serde_json::json!({ "file": path }))?,
        Format::Text => print(&format!(
            "Backed up to {}.\nKeep a copy on another machine; `chancery restore` takes it in.\n",
            path.display()
        ))?,
    }
    Ok(Status::Done)
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// What `chancery backup` wrote
    file: PathBuf,
}

pub fn restore(args: &RestoreArgs, data: &Data, format: Format) -> Result<Status> {
    let office = Office::restore(&args.file, &data.folder()?, data.now())?;
    if format == Format::Text {
        print(&format!("Restored to {}.\n", office.folder().display()))?;
        for GameContext { desk, .. } in data.games()? {
            if desk.overview(&Reader::Spectator).paused {
                print(&format!(
                    "{} is paused, and waits for its gamesmaster to resume it.\n",
                    desk.name()
                ))?;
            }
        }
    }
    verify(&VerifyArgs { repair: false }, data, format)
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Make a game's state again from its history, if the two differ
    #[arg(long)]
    repair: bool,
}

pub fn verify(args: &VerifyArgs, data: &Data, format: Format) -> Result<Status> {
    let verified = data.open()?.verify(args.repair)?;
    if format == Format::Json {
        print_json(&verified)?;
    } else {
        for fault in &verified.faults {
            let place = fault.game.as_deref().unwrap_or("The database");
            let mended = if fault.repaired {
                "; it has been repaired"
            } else {
                ""
            };
            print(&format!("{place}: {}{mended}.\n", fault.cause))?;
        }
        let faults = match verified.faults.len() {
            0 => "no faults".to_owned(),
            found => count(found, "fault"),
        };
        print(&format!(
            "Checked the database and {}: {faults}.\n",
            count(verified.games, "game")
        ))?;
    }
    Ok(Status::failed_if(
        verified.faults.iter().any(|fault| !fault.repaired),
    ))
}
