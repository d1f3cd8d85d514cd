//! Headlines, commentary, and what the editor asks to have printed.

use std::path::PathBuf;

use anyhow::Result;
use chancery_office::ZineAction;
use chancery_records::{Filter, Subject};
use chancery_zine::Extra;

use super::Open;
use crate::records::{Selection, TermsArgs};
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
    /// A table of ratings
    Ratings {
        #[command(flatten)]
        terms: TermsArgs,

        /// Only from this zine's games
        #[arg(long)]
        own: bool,
    },
    /// A list of the games on record
    Games {
        #[command(flatten)]
        selection: Selection,

        /// Only this zine's
        #[arg(long)]
        own: bool,
    },
    /// The directory of zines, and their openings
    Directory,
    /// A tournament's standings and boards
    Tournament { name: String },
    /// A poll, with its results once it has closed
    Poll { name: String },
    /// A game's Bourse
    Bourse { game: String },
}

impl Included {
    fn extra(&self, zine: &str) -> Result<Extra> {
        let only = |own: bool| own.then(|| zine.to_owned());
        Ok(Extra::Records(match self {
            Self::Rules { variant } => return Ok(Extra::rules_of(&*variant::load(variant)?)),
            Self::HouseRules { game } => return Ok(Extra::HouseRules { game: game.clone() }),
            Self::Ratings { terms, own } => {
                let mut terms = terms.terms();
                terms.filter.zine = only(*own);
                Subject::Ratings(terms)
            }
            Self::Games { selection, own } => Subject::Games(Filter {
                zine: only(*own),
                ..selection.filter()
            }),
            Self::Directory => Subject::Directory,
            Self::Tournament { name } => Subject::Tournament(name.clone()),
            Self::Poll { name } => Subject::Poll(name.clone()),
            Self::Bourse { game } => Subject::Bourse(game.clone()),
        }))
    }
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::Headline { game, text } => open.tell(
            ZineAction::Remark {
                game: game.clone(),
                headline: Some(text.clone()),
                commentary: None,
            },
            "The headline is saved.",
        ),
        Command::Commentary { game, file, remove } => {
            let source = (!remove)
                .then(|| files::read(file.as_deref()))
                .transpose()?;
            let text = source.map(|source| source.text).unwrap_or_default();
            open.execute(ZineAction::Remark {
                game: game.clone(),
                headline: None,
                commentary: Some(text),
            })?;
            open.say(if *remove {
                "It is taken out."
            } else {
                "The commentary is saved."
            })
        }
        Command::Include(what) => {
            let extra = what.extra(open.name())?;
            open.execute(ZineAction::Include(extra.clone()))?;
            open.say(format!(
                "Issue {} will have this: {}.",
                open.zine.number(),
                extra.words()
            ))
        }
        Command::Exclude { number } => open.tell(ZineAction::Exclude(*number), "It is left out."),
    }
}
