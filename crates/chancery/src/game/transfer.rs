//! `chancery game export` and `import`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use chancery_game::Variant;
use chancery_notation::SavedGame;
use chancery_office::{Caller, Export, NewGame, Reader, saved_games};

use super::found::{self, Choices};
use super::outlet::Eyes;
use super::{Call, Named, adopt};
use crate::files::Source;
use crate::season::{Setting, SettingArgs};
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
    /// Take in an export, or saved games of Python's `diplomacy`: one, or one to a line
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
            let usual = if saved_game {
                Reader::Spectator
            } else {
                Reader::Gamesmaster
            };
            let game = eyes.look(&call.data.game(&game.name)?, usual)?;
            let json = match game.reader {
                _ if saved_game => serde_json::to_string(&game.saved_game()?)?,
                Reader::Gamesmaster => serde_json::to_string(&game.export()?)?,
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
            let Source { name: file, text } = files::read_json(file.as_deref(), MAX_IMPORT_BYTES)?;
            let imported =
                Export::read(&text)
                    .map_err(Into::into)
                    .and_then(|export| match export {
                        Some(export) => {
                            drop(text);
                            import(call, export, name.as_deref())
                        }
                        None => import_saved_games(
                            call,
                            &text,
                            name.as_deref(),
                            variant.as_deref(),
                            &choices,
                        ),
                    });
            imported.with_context(|| format!("cannot import {file}"))
        }
    }
}

fn import(call: Call, export: Export, name: Option<&str>) -> Result<Status> {
    let desk = call
        .data
        .create()?
        .import_game(&Caller::Operator, export, name, call.data.now())?;
    let phase = desk.variant().calendar().title(desk.phase());
    call.say(format!("{} is imported, at {phase}.", desk.name()))
}

/// Of several games, all are taken in or none. `name` then gets a number for each.
fn import_saved_games(
    call: Call,
    text: &str,
    name: Option<&str>,
    variant: Option<&str>,
    choices: &Choices,
) -> Result<Status> {
    let mut games = saved_games(text).peekable();
    let first = games.next().context("it is empty")??;
    if games.peek().is_none() {
        return found::open(
            call,
            new_game(
                name.map_or_else(|| own_name(&first), Ok)?,
                &first,
                variant,
                choices,
            )?,
        );
    }
    let (office, mut names) = (call.data.create()?, Vec::new());
    office.together(call.data.now(), || {
        for (number, saved) in (1..).zip([Ok(first)].into_iter().chain(games)) {
            let import = || {
                let saved = saved?;
                let name = name.map_or_else(
                    || own_name(&saved).map(str::to_owned),
                    |text| Ok(format!("{text}-{number}")),
                )?;
                office.create_game(
                    &Caller::Operator,
                    new_game(&name, &saved, variant, choices)?,
                    call.data.now(),
                )?;
                anyhow::Ok(name)
            };
            names.push(import().with_context(|| format!("in game {number} of the file"))?);
        }
        anyhow::Ok(())
    })?;
    call.say(format!(
        "{} games are imported: {}.",
        names.len(),
        names.join(", ")
    ))
}

/// Python's ids are random, and may begin with a sign.
fn own_name(saved: &SavedGame) -> Result<&str> {
    let id = saved
        .id()
        .trim_start_matches(|letter: char| !letter.is_alphanumeric());
    (!id.is_empty())
        .then_some(id)
        .context("it has no name; give one with --name")
}

fn new_game(
    name: &str,
    saved: &SavedGame,
    variant: Option<&str>,
    choices: &Choices,
) -> Result<NewGame> {
    let variant = variant
        .map(str::to_owned)
        .or_else(|| Variant::built_in(saved.variant()).map(|variant| variant.name().to_owned()));
    let variant = variant.with_context(|| {
        format!(
            "its map, `{}`, is not built in; give its file with --variant",
            saved.variant()
        )
    })?;
    let setting = Setting::new(
        &SettingArgs {
            position: None,
            variant: Some(variant),
        },
        &choices.rules,
    )?;
    let mut game = choices.new_game(name, setting.notation.variant(), setting.rulebook.clone())?;
    adopt::recover(saved, &mut game).map(|()| game)
}
