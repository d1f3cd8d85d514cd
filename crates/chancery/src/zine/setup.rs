//! Starts a zine, and chooses its settings, its games and its standbys.

use anyhow::Result;
use chancery_desk::{Doc, Keyed, Person};
use chancery_notation::list as listed;
use chancery_office::{Office, OfficeError};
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
        people: Vec<Person>,

        /// Empty the pool
        #[arg(long, conflicts_with = "people")]
        none: bool,
    },
}

fn games_of(zine: &Zine) -> Vec<&str> {
    zine.games().iter().map(|it| it.game.as_str()).collect()
}

pub fn new(args: &New, data: &Data, format: Format) -> Result<Status> {
    let mut changes = vec![("number".to_owned(), args.number.to_string())];
    changes.extend(args.editor.clone().map(|it| ("editor".to_owned(), it)));
    let settings = Settings::default()
        .with_all(&changes)?
        .with_all(&args.set)?;
    let office = data.create()?;
    let zine = office.all_or_nothing(|| {
        office.create_zine(&args.name, settings)?;
        let takes_all = args.game.is_empty() && !args.no_games;
        for game in if takes_all {
            office.uncarried()?
        } else {
            args.game.clone()
        } {
            office.carry(&args.name, &game, data.now())?;
        }
        office.zine(&args.name)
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
    let all = |office: Office| {
        let zines = office.zine_slugs()?.into_iter().map(|it| office.zine(&it));
        zines.collect::<Result<Vec<_>, OfficeError>>()
    };
    let zines = data
        .open_if_any()?
        .map(all)
        .transpose()?
        .unwrap_or_default();
    let mut doc = Doc::new("Zines");
    let row = |it: &Zine| {
        vec![
            it.name().to_owned(),
            it.number().to_string(),
            games_of(it).join(", "),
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
    let facts =
        |it: &Zine| json!({ "name": it.name(), "draft": it.number(), "games": games_of(it) });
    show(format, &doc, &Vec::from_iter(zines.iter().map(facts)))
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    let Open {
        office, zine, now, ..
    } = open;
    match command {
        Command::Settings => {
            let (mut doc, rows) = (
                Doc::new(format!("{}: settings", zine.name())),
                zine.settings().entries(),
            );
            doc.table(&Vec::from_iter(
                rows.iter().map(|it| vec![it.0.clone(), it.1.clone()]),
            ));
            show(open.format, &doc, &Value::from_iter(rows))
        }
        Command::Set { changes } => {
            open.edit(|it| it.configure(it.settings().clone().with_all(changes)?))?;
            open.say("The settings are changed.")
        }
        Command::Rename { name } => {
            open.edit(|it| it.rename(name))?;
            open.say(format!("{} is now {name}.", zine.name()))
        }
        Command::Carry {
            games,
            fee,
            deposit,
        } => {
            let carry = |game: &String| {
                let game = office.carry(zine.name(), game, *now)?;
                open.edit(|zine| {
                    let listing = zine.listing(&game)?;
                    listing.set_charges(fee.or(listing.fee), deposit.or(listing.deposit))
                })?;
                anyhow::Ok(game)
            };
            let games: Vec<_> = office.all_or_nothing(|| games.iter().map(carry).collect())?;
            open.say(format!("{} carries {}.", zine.name(), listed(games, "and")))
        }
        Command::Drop { game } => {
            open.edit(|it| it.drop_game(game))?;
            open.say("It is out of the zine.")
        }
        Command::Standbys { people, none } => {
            if *none || !people.is_empty() {
                open.edit(|it| it.list_standbys(people.clone()))?;
            }
            let zine = office.zine(zine.name())?;
            let mut doc = Doc::new(format!("{}: standbys", zine.name()));
            doc.text(match zine.standbys() {
                [] => "There are none.".to_owned(),
                pool => listed(pool.iter().map(Person::name), "and") + ".",
            });
            show(open.format, &doc, &zine.standbys())
        }
    }
}
