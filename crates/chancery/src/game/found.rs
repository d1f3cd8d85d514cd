//! Opens a game, and changes its settings.

use std::sync::Arc;

use anyhow::{Context, Result};
use chancery_document::Document;
use chancery_game::judge::Power;
use chancery_game::{Rulebook, Variant};
use chancery_office::{Action, Caller, Edit, Keyed, Name, NewGame, Reader, Settings};
use serde_json::json;

use super::outlet::Paste;
use super::{Call, Named};
use crate::season::RuleArgs;
use crate::{Status, variant};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open a new game
    New {
        #[command(flatten)]
        terms: Terms,

        /// Start from this position, as JSON or typed
        #[arg(long, value_name = "FILE")]
        position: Option<std::path::PathBuf>,
    },
    /// List the named sets of settings, or all the settings of a game
    Settings {
        /// The game
        name: Option<String>,
    },
    /// Change a game's settings
    Set {
        #[command(flatten)]
        game: Named,

        #[arg(value_name = "KEY=VALUE", required = true, value_parser = pair)]
        changes: Vec<(String, String)>,
    },
}

pub fn pair(text: &str) -> Result<(String, String)> {
    let (left, right) = text.split_once('=').context("it needs an `=`")?;
    Ok((left.trim().to_owned(), right.trim().to_owned()))
}

/// How a game is to be played.
#[derive(clap::Args)]
pub struct Terms {
    /// The game's name
    pub name: String,

    /// The variant, by its name or its file [default: standard]
    #[arg(long, value_name = "NAME|FILE")]
    pub variant: Option<String>,

    #[command(flatten)]
    pub choices: Choices,
}

#[derive(clap::Args)]
pub struct Choices {
    #[command(flatten)]
    pub rules: RuleArgs,

    /// A named set of settings: by-hand, live, daily, gunboat, weekly, american or british
    #[arg(long, value_name = "SET", default_value = "by-hand")]
    settings: String,

    /// One setting, laid over the set; may be given many times
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,

    /// Seat a player, and start at once; join a seat's powers with +, the public one first
    #[arg(long, value_name = "POWER=NAME", value_parser = pair)]
    player: Vec<(String, String)>,

    /// Draw the game's lots from this number, and not from chance
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
}

pub fn seats(variant: &Variant, pairs: &[(String, String)]) -> Result<Vec<(Name, Vec<Power>)>> {
    let seat = |(powers, name): &(String, String)| {
        let powers = powers.split('+').map(|part| variant.power_named(part));
        Ok((name.parse()?, powers.collect::<Result<_, _>>()?))
    };
    pairs.iter().map(seat).collect()
}

impl Choices {
    pub fn new_game(
        &self,
        name: &str,
        variant: &Arc<Variant>,
        rulebook: Rulebook,
    ) -> Result<NewGame> {
        let mut game = NewGame::new(
            name,
            variant,
            rulebook,
            Settings::named(&self.settings)?.with_all(&self.set)?,
        )?;
        game.founding.seed = self.seed.unwrap_or(game.founding.seed);
        game.founding.seats = seats(variant, &self.player)?;
        Ok(game)
    }

    pub fn rulebook(&self, variant: &Variant) -> Result<Rulebook> {
        self.rules
            .rulebook(variant, variant.adapt(Rulebook::new(variant.preset())))
    }
}

/// Stores the game, and prints its front page.
pub fn open(call: Call, game: NewGame) -> Result<Status> {
    let desk = call
        .data
        .create()?
        .create_game(&Caller::Operator, game, call.data.now())?;
    let page = desk.front_page(&Reader::Spectator, &desk.settings().time_zone);
    Paste::default().show(
        call.format,
        &[page],
        json!(desk.overview(&Reader::Spectator)),
    )
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::New {
            terms,
            position: Some(path),
        } => {
            let (table, position) = super::adopt::position(&terms, &path)?;
            let mut game = terms.choices.new_game(
                &terms.name,
                table.notation.variant(),
                table.rulebook.clone(),
            )?;
            game.founding.position = Some(position);
            open(call, game)
        }
        Command::New {
            terms,
            position: None,
        } => {
            let name = terms.variant.as_deref().unwrap_or("standard");
            let banked = || {
                call.data
                    .open()
                    .ok()?
                    .variant(name)
                    .ok()
                    .map(|(variant, _)| variant)
            };
            let variant = variant::load(name).or_else(|error| banked().ok_or(error))?;
            open(
                call,
                terms
                    .choices
                    .new_game(&terms.name, &variant, terms.choices.rulebook(&variant)?)?,
            )
        }
        Command::Settings { name } => {
            let (title, rows) = match name {
                Some(name) => (
                    format!("{name}: settings"),
                    call.open(&name)?.desk.settings().entries(),
                ),
                None => (
                    "Sets of settings".to_owned(),
                    Settings::sets()
                        .map(|set| (set.0.to_owned(), set.1.to_owned()))
                        .collect(),
                ),
            };
            let mut doc = Document::new(title);
            doc.table(&Vec::from_iter(
                rows.iter().map(|row| vec![row.0.clone(), row.1.clone()]),
            ));
            Paste::default().show(call.format, &[doc], serde_json::Value::from_iter(rows))
        }
        Command::Set { game, changes } => {
            let outcome = call
                .open(&game.name)?
                .act(Action::ChangeSettings(Edit::all(&changes)))?;
            call.say(format!(
                "The settings are changed.{}",
                super::clock::deadline_words(&outcome.desk)
            ))
        }
    }
}
