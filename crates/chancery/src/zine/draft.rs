//! Headlines, commentary, and what the editor asks to have printed.

use std::path::PathBuf;

use anyhow::Result;
use chancery_zine::Extra;

use super::Open;
use crate::{Status, files, variant};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give a game's report a headline in the draft; an empty one removes it
    Headline { game: String, text: String },
    /// Give a game's report commentary in the draft
    Commentary {
        game: String,

        /// In Markdown; standard input if absent or `-`
        file: Option<PathBuf>,

        /// Take the commentary out
        #[arg(long, conflicts_with = "file")]
        remove: bool,
    },
    /// Print something more in this issue
    #[command(subcommand)]
    Include(Included),
    /// Leave out what was included, by its number in `zine show`
    Exclude { number: u32 },
}

#[derive(clap::Subcommand)]
pub enum Included {
    /// A variant's rules, with its blank map
    Rules {
        #[arg(value_name = "NAME|FILE")]
        variant: String,
    },
    /// The house rules of one of the zine's games
    HouseRules { game: String },
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::Headline { game, text } => {
            open.edit(|it| it.listing(game)?.set_headline(text))?;
            open.say("The headline is saved.")
        }
        Command::Commentary { game, file, remove } => {
            let source = (!remove)
                .then(|| files::read(file.as_deref()))
                .transpose()?;
            let text = source.map(|it| it.text).unwrap_or_default();
            open.edit(|it| it.listing(game)?.set_commentary(&text))?;
            open.say(if *remove {
                "It is taken out."
            } else {
                "The commentary is saved."
            })
        }
        Command::Include(what) => {
            let extra = match what {
                Included::Rules { variant } => Extra::rules_of(&*variant::load(variant)?),
                Included::HouseRules { game } => Extra::HouseRules { game: game.clone() },
            };
            open.edit(|it| it.include(extra.clone()))?;
            open.say(format!(
                "Issue {} will have this: {}.",
                open.zine.number(),
                extra.words()
            ))
        }
        Command::Exclude { number } => {
            open.edit(|it| it.exclude(*number))?;
            open.say("It is left out.")
        }
    }
}
