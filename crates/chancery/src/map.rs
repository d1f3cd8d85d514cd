//! `chancery map`, and the options of every command that draws one.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chancery_atlas::{Geometry, Picture, Subject, Theme};
use chancery_game::judge::Judge;
use chancery_game::{Level, Variant, View};
use clap::ValueEnum;

use crate::season::{RuleArgs, Season, SeasonArgs, Setting};
use crate::viewer::ViewerArg;
use crate::{Format, Status, files, print, print_json};

#[derive(clap::Args)]
#[command(mut_arg("file", |arg| arg.help("Orders to judge and draw, or `-` for standard input; without them, the position is drawn")))]
pub struct Args {
    #[command(flatten)]
    season: SeasonArgs,

    /// The file to write, ending in .svg or .png; without it, SVG goes to standard output
    #[arg(long, short, value_name = "FILE", value_parser = picture_file)]
    out: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    viewer: ViewerArg,

    #[command(flatten)]
    look: Look,
}

#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    /// A muted colour atlas
    #[value(alias = "colour")]
    Color,
    /// Black and white
    Print,
}

#[derive(Clone, Copy, ValueEnum)]
enum SubjectName {
    /// The orders and what came of them
    Orders,
    /// The position that they lead to
    Position,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The map")]
pub struct Look {
    /// How it is coloured
    #[arg(long, value_enum, default_value = "color")]
    theme: ThemeName,

    /// What it shows
    #[arg(long, value_enum, default_value = "orders")]
    show: SubjectName,

    /// Show only the neighbourhood of these spaces
    #[arg(long, value_name = "SPACE,...", value_delimiter = ',')]
    crop: Vec<String>,

    /// Show one level of a variant that has several, and not all of them small
    #[arg(long, value_name = "NUMERAL")]
    level: Option<String>,

    /// How many pixels wide a PNG is
    #[arg(long, default_value_t = 1600, value_parser = clap::value_parser!(u32).range(100..=8000))]
    width: u32,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

pub fn picture_file(name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name);
    if !has_extension(&path, "svg") && !has_extension(&path, "png") {
        bail!("a map's file must end in .svg or .png");
    }
    Ok(path)
}

pub fn level(variant: &Variant, name: Option<&str>) -> Result<Option<Level>> {
    let levels = chancery_document::list(variant.levels().map(|level| level.to_string()), "and");
    match name.map(|name| (name, variant.level(name))) {
        Some(_) if levels.is_empty() => bail!("{} has no levels", variant.title()),
        Some((name, None)) => bail!("`{name}` is not a level; the levels are {levels}"),
        found => Ok(found.and_then(|it| it.1)),
    }
}

impl Look {
    pub fn svg(&self, setting: &Setting, geometry: &Geometry, view: View) -> Result<String> {
        let picture = Picture {
            shapes: None,
            has_places: false,
            hides_chart: false,
            plans: None,
            level: level(view.variant(), self.level.as_deref())?,
            theme: match self.theme {
                ThemeName::Color => Theme::Color,
                ThemeName::Print => Theme::Print,
            },
            subject: match self.show {
                SubjectName::Orders => Subject::Orders,
                SubjectName::Position => Subject::Position,
            },
            crop: self
                .crop
                .iter()
                .map(|name| setting.space(name))
                .collect::<Result<_>>()?,
        };
        Ok(picture.svg(geometry, view))
    }

    pub fn write(&self, path: &Path, svg: &str) -> Result<()> {
        write_picture(path, svg, self.width)
    }
}

pub fn write_picture(path: &Path, svg: &str, width: u32) -> Result<()> {
    match has_extension(path, "png") {
        true => files::write(path, &chancery_atlas::png(svg, width)?),
        false => files::write(path, svg.as_bytes()),
    }
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let (setting, game) = match args.season.file {
        Some(_) => {
            let mut season = Season::read(&args.season, &args.rules)?;
            season.game.play(&mut Judge::new(), &season.orders);
            (season.setting, season.game)
        }
        None => {
            let setting = Setting::new(&args.season.setting, &args.rules)?;
            let game = setting.game(None)?.unwrap_or_else(|| setting.opening());
            (setting, game)
        }
    };
    let view = game.view_for(args.viewer.viewer(setting.notation.variant())?);
    let svg = args.look.svg(&setting, &*setting.geometry()?, view)?;
    if let Some(path) = &args.out {
        args.look.write(path, &svg)?;
    }
    match (format, &args.out) {
        (Format::Text, Some(_)) => {}
        (Format::Text, None) => print(&svg)?,
        (Format::Json, Some(path)) => print_json(&serde_json::json!({ "file": path }))?,
        (Format::Json, None) => print_json(&serde_json::json!({ "svg": svg }))?,
    }
    Ok(Status::Done)
}
