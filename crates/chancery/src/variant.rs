//! `chancery variant`, and finding a variant by its name or its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use chancery_game::{FileError, Game, Variant};

use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::map::{Look, picture_file};
use crate::season::{RuleArgs, Table, TableArgs};
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a variant's map from its file, and list where the drawing and the rules disagree
    Draw(DrawArgs),
}

#[derive(clap::Args)]
pub struct DrawArgs {
    /// A built-in variant, or a variant file
    #[arg(value_name = "NAME|FILE", default_value = "standard")]
    variant: String,

    /// Draw the opening position in this file, ending in .svg or .png
    #[arg(long, short, value_name = "FILE", value_parser = picture_file)]
    out: Option<PathBuf>,

    /// Write the finished outlines here, as the built-in variants keep them
    #[arg(long, value_name = "FILE")]
    geometry: Option<PathBuf>,

    #[command(flatten)]
    look: Look,
}

pub fn load(name: &str) -> Result<Arc<Variant>> {
    if let Some(variant) = Variant::built_in(name) {
        return Ok(variant);
    }
    if !files::looks_like_path(name) {
        bail!("`{name}` is not a variant; choose `standard`, or give a variant file");
    }
    let source = files::read(Some(Path::new(name)))?;
    let variant = Variant::from_toml(&source.text);
    Ok(Arc::new(
        variant.map_err(|it| Diagnostic::in_file(&source, it))?,
    ))
}

/// Points at a mistake in the file of the variant called `name`.
pub fn mistake(name: &str, variant: &Variant, error: FileError) -> Diagnostic {
    let (name, text) = (name.to_owned(), variant.source().to_owned());
    Diagnostic::in_file(&Source { name, text }, error)
}

pub fn run(Command::Draw(args): &Command, format: Format) -> Result<Status> {
    let choice = TableArgs {
        variant: Some(args.variant.clone()),
        position: None,
    };
    let table = Table::new(&choice, &RuleArgs::default())?;
    let variant = table.notation.variant();
    let geometry =
        chancery_atlas::survey(variant).map_err(|it| mistake(&args.variant, variant, it))?;
    if let Some(path) = &args.out {
        let opening = Game::new(variant.clone(), variant.rules());
        let svg = args.look.svg(&table, &geometry, opening.view())?;
        args.look.write(path, &svg)?;
    }
    if let Some(path) = &args.geometry {
        files::write(path, &serde_json::to_vec(&geometry)?)?;
    }
    let faults = geometry.disagreements(variant);
    if format == Format::Json {
        print_json(
            &serde_json::json!({ "diagram": geometry.is_diagram(), "disagreements": faults }),
        )?;
    } else {
        let kind = if geometry.is_diagram() {
            "diagram"
        } else {
            "map"
        };
        let lines: String = faults.iter().map(|fault| format!("- {fault}\n")).collect();
        let verdict = if faults.is_empty() {
            "agrees with its rules."
        } else {
            "disagrees with its rules:"
        };
        print(&format!(
            "The {kind} of {} {verdict}\n{lines}",
            variant.title()
        ))?;
    }
    Ok(Status::failed_if(!faults.is_empty()))
}
