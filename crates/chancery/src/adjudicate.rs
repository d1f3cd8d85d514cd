//! `chancery adjudicate`

use std::path::PathBuf;

use anyhow::Result;
use chancery_game::judge::Judge;
use chancery_game::{Setup, View, Viewer};
use chancery_notation::{Explanation, Notation, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::map::{Look, picture_file};
use crate::position_file::PositionFile;
use crate::season::{RuleArgs, Season, SeasonArgs, Setting};
use crate::viewer::ViewerArg;
use crate::{Format, Status, files, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    season: SeasonArgs,

    /// Write the next position here, for the next season's --position
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    /// The style of the report
    #[arg(long, value_name = "STYLE", default_value = "plain", ignore_case = true, value_parser = styles())]
    notation: Style,

    /// Explain the results: all of them, or those that touch one space
    #[arg(long, value_name = "SPACE")]
    why: Option<Option<String>>,

    #[command(flatten)]
    viewer: ViewerArg,

    /// What lots and dice are drawn from; without it, the position's or else a new one. Keep it secret
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,

    /// Exit with 1 if any order cannot be read, even with nothing to save
    #[arg(long)]
    strict: bool,

    /// Save even if an order cannot be read
    #[arg(long, requires = "save", conflicts_with = "strict")]
    force: bool,

    /// Draw the season in this file, ending in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_file)]
    map: Option<PathBuf>,

    #[command(flatten)]
    look: Look,
}

pub fn styles() -> impl TypedValueParser<Value = Style> {
    let names = Style::ALL.iter().map(|style| style.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}

/// One step as `replay` prints it, and more.
#[derive(Serialize)]
pub struct Judged<'a> {
    #[serde(flatten)]
    step: Setup,
    next: Option<String>,
    results: Vec<OrderResult<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Vec<Explanation>>,
    problems: &'a [Diagnostic],
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct OrderResult<'a> {
    power: &'a str,
    order: String,
    succeeded: bool,
    result: String,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let (source, about) = args.file_and_space();
    let mut season = Season::read(&source, &args.rules)?;
    let notation = &season.setting.notation;
    let about = about.map(|name| season.setting.space(name)).transpose()?;
    let viewer = args.viewer.viewer(notation.variant())?;
    let seed = args.seed(&season.setting)?;
    season.orders.set_seed(seed.unwrap_or_default());
    season.game.play(&mut Judge::new(), &season.orders);

    let view = season.game.view_for(viewer);
    if let Some(path) = &args.map {
        let svg = args
            .look
            .svg(&season.setting, &*season.setting.geometry()?, view)?;
        args.look.write(path, &svg)?;
    }
    // Saved last, so that a failure above leaves the game where it was.
    let refused = season.misread && (args.strict || (args.save.is_some() && !args.force));
    if let Some(path) = args.save.as_ref().filter(|_| !refused) {
        let mut position = PositionFile::of(season.game.full_view(), &season.setting);
        position.seed = seed;
        files::write_json(path, &position)?;
    }
    let why = args.why.as_ref().map(|_| notation.explain(view, about));
    // They quote the orders, secret ones too.
    let private = notation.variant().has_secrets() && viewer != Viewer::Gamesmaster;
    let problems = if private { &[] } else { &season.problems[..] };
    match format {
        Format::Json => print_json(&Judged {
            seed: seed.filter(|_| viewer == Viewer::Gamesmaster),
            ..judged(notation, view, why, problems)
        })?,
        Format::Text => {
            print(&notation.report(view, args.notation))?;
            why.map_or(Ok(()), |why| print(&explained(&why, about.is_some(), view)))?;
        }
    }
    if refused && args.save.is_some() {
        let advice = "Mend the order, or add --force to go on without it.";
        eprintln!("Nothing was saved, because an order could not be read. {advice}");
    }
    Ok(Status::failed_if(refused))
}

impl Args {
    /// Nothing, where nothing is left to chance.
    fn seed(&self, setting: &Setting) -> Result<Option<u64>> {
        let known = self.seed.or(setting.seed());
        if known.is_some() || !setting.notation.variant().has_dice() {
            return Ok(known);
        }
        let seed = chancery_office::new_seed()?;
        eprintln!("The dice are drawn from --seed {seed}. Keep it from the players.");
        Ok(Some(seed))
    }

    /// In `--why orders.txt`, the word after the flag is the file and not a space.
    fn file_and_space(&self) -> (SeasonArgs, Option<&str>) {
        let (mut file, setting) = (self.season.file.clone(), self.season.setting.clone());
        let mut about = self.why.as_ref().and_then(Option::as_deref);
        if file.is_none() {
            let is_file = |text: &mut &str| *text == "-" || std::path::Path::new(text).is_file();
            file = about.take_if(is_file).map(PathBuf::from);
        }
        (SeasonArgs { file, setting }, about)
    }
}

pub fn explained(why: &[Explanation], one_space: bool, view: View) -> String {
    let parts: Vec<_> = why.iter().map(Explanation::to_string).collect();
    let text = match (parts.is_empty(), one_space) {
        (true, _) if view.is_fogged() => {
            "There is nothing to explain in what can be seen from here.\n".to_owned()
        }
        (true, true) => "That space had no unit, and none was ordered into it.\n".to_owned(),
        (true, false) => "Nothing was contested, and no order failed.\n".to_owned(),
        (false, _) => parts.join("\n"),
    };
    format!("\nWHY\n\n{text}")
}

pub fn judged<'a>(
    notation: &'a Notation,
    view: View<'a>,
    why: Option<Vec<Explanation>>,
    problems: &'a [Diagnostic],
) -> Judged<'a> {
    let (variant, mut step) = (view.variant(), Setup::of(view));
    let judged = view
        .last_turn()
        .map(|turn| variant.calendar().code(turn.phase()));
    let results = notation.results(view).into_iter().map(|line| OrderResult {
        power: &variant.power_names(line.verdict.order.power).key,
        succeeded: line.verdict.outcome.succeeded(),
        order: line.order,
        result: line.result,
    });
    Judged {
        next: std::mem::replace(&mut step.phase, judged),
        step,
        results: results.collect(),
        why,
        problems,
        seed: None,
    }
}
