//! `chancery variant`

mod check;
mod draw;
mod find;
mod import;

use anyhow::Result;
use chancery_game::{Setup, Variant};
use chancery_notation::Notation;
use serde_json::{Value, json};

pub use self::find::{load, mistake};
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in variants
    List,
    /// Print a variant's rules, rulings and start, as a page for players
    Show {
        /// A built-in variant, or a variant file
        #[arg(value_name = "NAME|FILE")]
        variant: String,

        /// Print its file instead, to start a variant of your own from
        #[arg(long)]
        source: bool,
    },
    /// Find the mistakes in a variant file
    Check {
        /// A variant file, or a built-in variant; standard input if absent or `-`
        #[arg(value_name = "NAME|FILE", default_value = "-")]
        variant: String,
    },
    /// Turn a DPjudge .map file into a variant file
    Import(import::Args),
    /// Make a variant's map from its file, and list where the drawing and the rules disagree
    Draw(draw::Args),
}

pub fn run(command: &Command, format: Format) -> Result<Status> {
    match (command, format) {
        (Command::List, Format::Text) => print(&list())?,
        (Command::List, Format::Json) => {
            let variants: Vec<_> = Variant::all_built_in()
                .map(|variant| facts(&variant))
                .collect();
            print_json(&json!({ "variants": variants }))?;
        }
        (Command::Show { variant, source }, _) => match (load(variant)?, format) {
            (variant, Format::Text) if *source => print(variant.source())?,
            (variant, Format::Text) => print(&Notation::new(variant).variant_page(1))?,
            (variant, Format::Json) => {
                let mut facts = facts(&variant);
                facts["start"] = json!(Setup::of_position(&variant, variant.start()));
                facts["start"]["phase"] =
                    json!(variant.calendar().code(variant.calendar().start()));
                facts["rulings"] = json!(variant.rulings());
                facts["source"] = json!(source.then(|| variant.source()));
                print_json(&facts)?;
            }
        },
        (Command::Check { variant }, _) => return check::run(variant, format),
        (Command::Import(args), _) => return import::run(args, format),
        (Command::Draw(args), _) => return draw::run(args, format),
    }
    Ok(Status::Done)
}

fn list() -> String {
    let width = Variant::built_in_names().map(str::len).max().unwrap_or(0);
    let row = |variant: std::sync::Arc<Variant>| {
        let (name, title) = (variant.name(), variant.title());
        let (players, centers) = (
            variant.seat_plan().players(),
            variant.board().centers().count(),
        );
        format!("{name:width$} {players:7} {centers:7}  {title}\n")
    };
    let rows: String = Variant::all_built_in().map(row).collect();
    format!("{:width$} players centres  title\n{rows}", "name")
}

fn facts(variant: &Variant) -> Value {
    let board = variant.board();
    let powers: Vec<_> = board
        .played_powers()
        .map(|power| &variant.power_names(power).key)
        .collect();
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "designer": variant.designer(),
        "miller": variant.miller_code(),
        "about": variant.about(),
        "rules": variant.preset().name(),
        "players": variant.seat_plan().players(),
        "powers": powers,
        "spaces": variant.passable_spaces(),
        "centers": board.centers().count(),
        "victory": variant.victory_count(),
    })
}
