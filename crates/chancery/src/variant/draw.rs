//! `chancery variant draw`

use std::path::PathBuf;

use anyhow::Result;

use super::mistake;
use crate::map::{Look, picture_file};
use crate::season::{RuleArgs, Setting, SettingArgs};
use crate::{Format, Status, files, print, print_json};

#[derive(clap::Args)]
pub struct Args {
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

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let choice = SettingArgs {
        variant: Some(args.variant.clone()),
        position: None,
    };
    let setting = Setting::new(&choice, &RuleArgs::default())?;
    let variant = setting.notation.variant();
    let geometry =
        chancery_atlas::survey(variant).map_err(|error| mistake(&args.variant, variant, error))?;
    if let Some(path) = &args.out {
        let opening = setting.opening();
        let svg = args.look.svg(&setting, &geometry, opening.full_view())?;
        args.look.write(path, &svg)?;
    }
    if let Some(path) = &args.geometry {
        files::write(path, &serde_json::to_vec(&geometry)?)?;
    }
    let faults = Vec::from_iter(
        geometry
            .disagreements(variant)
            .into_iter()
            .map(|fault| fault.message),
    );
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
