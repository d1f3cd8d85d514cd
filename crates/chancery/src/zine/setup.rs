//! Starts a zine, and chooses its settings, its games and its standbys.

use anyhow::Result;
use chancery_document::{Document, list as listed};
use chancery_office::{Caller, Edit, Keyed, Name, Office, OfficeError, ZineAction};
use chancery_zine::{Money, Settings, Zine};
use serde_json::{Value, json};

use super::{Open, show, table};
use crate::data::Data;
use crate::game::pair;
use crate::{Format, Status};

#[derive(clap::Args)]
pub struct New {
    /// Its title
    name: String,

    /// The number of its first issue here
    #[arg(long, default_value_t = 1)]
    number: u32,

    /// The editor's name
    #[arg(long, value_name = "NAME")]
    editor: Option<String>,

    /// One setting; may be given many times
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,

    /// A game for it to carry; with none named, every unfinished game that is in no zine
    #[arg(long)]
    game: Vec<String>,

    /// Carry no game for now
    #[arg(long, conflicts_with = "game")]
    no_games: bool,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the zine's settings
    Settings,
    /// Change the zine's settings, such as its next deadline
    Set {
        #[arg(value_name = "KEY=VALUE", required = true, value_parser = pair)]
        changes: Vec<(String, String)>,
    },
    /// Give the zine another name, and with it another address on the site
    Rename { name: String },
    /// Carry games in the zine, or change what they cost
    Carry {
        #[arg(value_name = "GAME", required = true)]
        games: Vec<String>,

        /// Their game fee, if not the zine's
        #[arg(long, value_name = "SUM")]
        fee: Option<Money>,

        /// Their NMR deposit, if not the zine's
        #[arg(long, value_name = "SUM")]
        deposit: Option<Money>,
    },
    /// Take a game out of the zine; results that were held go out at once
    Drop { game: String },
    /// Show the pool of standbys, or replace it
    Standbys {
        /// In the order in which they are to be asked
        #[arg(value_name = "NAME")]
        people: Vec<Name>,

        /// Empty the pool
        #[arg(long, conflicts_with = "people")]
        none: bool,
    },
}

fn games_of(zine: &Zine) -> Vec<&str> {
    zine.games()
        .iter()
        .map(|listing| listing.game.as_str())
        .collect()
}

pub fn new(args: &New, data: &Data, format: Format) -> Result<Status> {
    let mut changes = vec![("number".to_owned(), args.number.to_string())];
    changes.extend(
        args.editor
            .clone()
            .map(|editor| ("editor".to_owned(), editor)),
    );
    let settings = Settings::default()
        .with_all(&changes)?
        .with_all(&args.set)?;
    let office = data.create()?;
    let zine = office.together(data.now(), || {
        let mut zine = office.create_zine(&Caller::Operator, &args.name, settings)?;
        let takes_all = args.game.is_empty() && !args.no_games;
        for game in if takes_all {
            office.uncarried()?
        } else {
            args.game.clone()
        } {
            let carry = ZineAction::Carry {
                game,
                fee: None,
                deposit: None,
            };
            zine = office
                .execute_on_zine(&Caller::Operator, &args.name, carry, data.now())?
                .zine;
        }
        anyhow::Ok(zine)
    })?;
    let games = match games_of(&zine)[..] {
        [] => "Give it games with `chancery zine carry`.".to_owned(),
        ref games => format!("It carries {}.", listed(games, "and")),
    };
    format.say(format!(
        "{} begins with issue {}. {games}",
        zine.name(),
        zine.number()
    ))
}

pub fn list(data: &Data, format: Format) -> Result<Status> {
    let all = |office: &Office| {
        let zines = office
            .zine_slugs()?
            .into_iter()
            .map(|slug| Ok(office.zine(&Caller::Operator, &slug, data.now())?.zine));
        zines.collect::<Result<Vec<_>, OfficeError>>()
    };
    let zines = data
        .open_if_any()?
        .map(all)
        .transpose()?
        .unwrap_or_default();
    let mut doc = Document::new("Zines");
    let row = |zine: &Zine| {
        vec![
            zine.name().to_owned(),
            zine.number().to_string(),
            games_of(zine).join(", "),
        ]
    };
    table(
        &mut doc,
        &["zine", "draft", "games"],
        zines.iter().map(row).collect(),
    );
    if zines.is_empty() {
        doc.text("There are none.");
    }
    let facts = |zine: &Zine| json!({ "name": zine.name(), "draft": zine.number(), "games": games_of(zine) });
    show(format, &doc, &Vec::from_iter(zines.iter().map(facts)))
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    let zine = &open.zine;
    match command {
        Command::Settings => {
            let (mut doc, rows) = (
                Document::new(format!("{}: settings", zine.name())),
                zine.settings().entries(),
            );
            doc.table(&Vec::from_iter(
                rows.iter().map(|row| vec![row.0.clone(), row.1.clone()]),
            ));
            show(open.format, &doc, &Value::from_iter(rows))
        }
        Command::Set { changes } => open.tell(
            ZineAction::Configure {
                edits: Edit::all(changes),
                name: None,
            },
            "The settings are changed.",
        ),
        Command::Rename { name } => open.tell(
            ZineAction::Configure {
                edits: Vec::new(),
                name: Some(name.clone()),
            },
            format!("{} is now {name}.", zine.name()),
        ),
        Command::Carry {
            games,
            fee,
            deposit,
        } => {
            let carry = |game: &String| {
                let (old_fee, old_deposit) = zine
                    .listed(game)
                    .map(|listing| (listing.fee, listing.deposit))
                    .unwrap_or_default();
                let carry = ZineAction::Carry {
                    game: game.clone(),
                    fee: fee.or(old_fee),
                    deposit: deposit.or(old_deposit),
                };
                anyhow::Ok(open.execute(carry)?.zine.listed(game)?.game.clone())
            };
            let games: Vec<_> = open
                .office
                .together(open.now, || games.iter().map(carry).collect())?;
            open.say(format!("{} carries {}.", zine.name(), listed(games, "and")))
        }
        Command::Drop { game } => {
            open.tell(ZineAction::DropGame(game.clone()), "It is out of the zine.")
        }
        Command::Standbys { people, none } => {
            let zine = match *none || !people.is_empty() {
                true => open.execute(ZineAction::ListStandbys(people.clone()))?.zine,
                false => zine.clone(),
            };
            let mut doc = Document::new(format!("{}: standbys", zine.name()));
            doc.text(match zine.standbys() {
                [] => "There are none.".to_owned(),
                pool => listed(pool.iter().map(Name::as_str), "and") + ".",
            });
            show(open.format, &doc, &zine.standbys())
        }
    }
}
