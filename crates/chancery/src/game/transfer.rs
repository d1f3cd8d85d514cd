//! `chancery game export` and `import`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use chancery_desk::Reader;
use chancery_notation::SavedGame;
use chancery_office::Export;
use serde_json::Value;

use super::found::{self, Choices};
use super::outlet::Eyes;
use super::{Call, Named, adopt};
use crate::season::{Table, TableArgs};
use crate::{Status, files};

/// A game of a hundred years takes about a tenth of it.
const MAX_IMPORT_BYTES: usize = 128 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a whole game, secrets included, as JSON
    Export {
        #[command(flatten)]
        game: Named,

        /// Write it here, and not to standard output
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,

        /// Write only its published seasons, as the saved-game JSON of Python's `diplomacy`
        #[arg(long)]
        saved_game: bool,

        #[command(flatten)]
        eyes: Eyes,
    },
    /// Take in an export, or the saved-game JSON of Python's `diplomacy`
    Import {
        /// Standard input if absent or `-`
        file: Option<PathBuf>,

        /// Call the game this, and not what the file calls it
        #[arg(long)]
        name: Option<String>,

        /// The variant of a saved game, if its map is not a built-in one
        #[arg(long, value_name = "NAME|FILE", help_heading = "For a saved game")]
        variant: Option<String>,

        #[command(flatten, next_help_heading = "For a saved game")]
        choices: Choices,
    },
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Export {
            game,
            out,
            saved_game,
            eyes,
        } => {
            let office = call.data.open()?;
            let (desk, log) = office.history(&game.name)?;
            let usual = if saved_game {
                Reader::Spectator
            } else {
                Reader::Gamesmaster
            };
            let json = match eyes.reader(&desk, usual)? {
                reader if saved_game => serde_json::to_string(&desk.saved_game(&log, &reader)?)?,
                Reader::Gamesmaster => serde_json::to_string(&office.export(&game.name)?)?,
                _ => bail!("a full export holds every secret; for anybody else, add --saved-game"),
            };
            files::deliver(out.as_deref(), (json + "\n").as_bytes(), call.format)
        }
        Command::Import {
            file,
            name,
            variant,
            choices,
        } => {
            let (source, json) = files::read_json(file.as_deref(), MAX_IMPORT_BYTES)?;
            let imported = match Export::is_one(&json) {
                true => import(call, json, name.as_deref()),
                false => import_saved_game(call, json, name, variant, &choices),
            };
            imported.with_context(|| format!("cannot import {source}"))
        }
    }
}

fn import(call: Call, json: Value, name: Option<&str>) -> Result<Status> {
    let export = Export::from_json(json)?;
    let desk = call.data.create()?.import(export, name, call.data.now())?;
    let phase = desk.variant().calendar().title(desk.phase());
    call.say(format!("{} is imported, at {phase}.", desk.name()))
}

fn import_saved_game(
    call: Call,
    json: Value,
    name: Option<String>,
    variant: Option<String>,
    choices: &Choices,
) -> Result<Status> {
    let saved: SavedGame =
        serde_json::from_value(json).context("it is neither an export nor a saved game")?;
    let variant = variant.or_else(|| {
        chancery_game::Variant::built_in(saved.variant()).map(|it| it.name().to_owned())
    });
    let variant = variant.with_context(|| {
        format!(
            "its map, `{}`, is not built in; give its file with --variant",
            saved.variant()
        )
    })?;
    let table = Table::new(
        &TableArgs {
            position: None,
            variant: Some(variant),
        },
        &choices.rules,
    )?;
    let variant = table.notation.variant();
    let mut founding = choices.founding(variant, table.rulebook.clone())?;
    adopt::recover(&table, &saved, &mut founding)?;
    // Python's ids are random, and may begin with a sign.
    let id = saved
        .id()
        .trim_start_matches(|it: char| !it.is_alphanumeric());
    let name = name
        .or((!id.is_empty()).then(|| id.to_owned()))
        .context("it has no name; give one with --name")?;
    found::open(call, &name, variant, founding)
}
