//! `chancery audit`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use chancery_notation::{Audit, Notation, Remark, Severity, Sheet};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::season::{RuleArgs, Setting, SettingArgs};
use crate::{Format, Status, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// The reports of one game, in any order; standard input if there are none
    files: Vec<PathBuf>,

    #[command(flatten)]
    setting: SettingArgs,

    /// Write the game that was recovered here, as saved-game JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Also exit with 1 if any order cannot be read
    #[arg(long)]
    strict: bool,
}

#[derive(Serialize)]
struct Findings {
    phases: Vec<String>,
    discrepancies: Vec<Finding>,
    problems: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Finding {
    phase: Option<String>,
    #[serde(flatten)]
    diagnostic: Diagnostic,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let setting = Setting::new(&args.setting, &args.rules)?;
    let (notation, calendar) = (&setting.notation, setting.notation.variant().calendar());
    let sources = match args.files.is_empty() {
        true => vec![files::read(None)?],
        false => args
            .files
            .iter()
            .map(|path| files::read(Some(path)))
            .collect::<Result<_>>()?,
    };
    let sheets = sheets(notation, &sources)?;
    let start = setting.game(sheets.iter().filter_map(|sheet| sheet.phase()).min())?;
    let audit = notation.audit(&sheets, setting.rulebook.rules(), start.as_ref());
    let audit = audit.map_err(|error| Diagnostic::new(&sources[error.sheet], &error.problem))?;

    if let Some(path) = &args.save {
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        files::write_json(path, &audit.saved_game(notation, &id))?;
    }
    let problems = placed(&sources, audit.gaps());
    problems.iter().for_each(Diagnostic::show);
    let found = placed(&sources, audit.discrepancies())
        .into_iter()
        .zip(audit.discrepancies());
    if format == Format::Json {
        let finding = |(diagnostic, remark): (_, &Remark)| Finding {
            phase: remark.phase.map(|phase| calendar.code(phase)),
            diagnostic,
        };
        print_json(&Findings {
            phases: audit.phases().map(|phase| calendar.code(phase)).collect(),
            discrepancies: found.map(finding).collect(),
            problems,
        })?;
    } else {
        for (diagnostic, remark) in found {
            let title = remark.phase.map(|phase| calendar.title(phase));
            anstream::stdout().write_all(diagnostic.render(title.as_deref()).as_bytes())?;
        }
        print(&summary(notation, &audit, setting.rulebook.preset().name()))?;
    }
    let misread = audit
        .gaps()
        .iter()
        .any(|remark| remark.problem.severity == Severity::Error);
    Ok(Status::failed_if(
        !audit.discrepancies().is_empty() || (args.strict && misread),
    ))
}

pub fn sheets<'a>(notation: &'a Notation, sources: &'a [Source]) -> Result<Vec<Sheet<'a>>> {
    let mut sheets = Vec::new();
    for source in sources {
        let sheet = notation.read(&source.text);
        sheets.push(sheet.map_err(|problem| Diagnostic::new(source, &problem))?);
    }
    Ok(sheets)
}

pub fn placed(sources: &[Source], remarks: &[Remark]) -> Vec<Diagnostic> {
    Diagnostic::all(
        remarks
            .iter()
            .map(|remark| (&sources[remark.sheet], &remark.problem)),
    )
}

fn summary(notation: &Notation, audit: &Audit, rules: &str) -> String {
    let calendar = notation.variant().calendar();
    let titles: Vec<_> = audit.phases().map(|phase| calendar.title(phase)).collect();
    let checked = match &titles[..] {
        [first, .., last] => format!("{} phases, {first} to {last},", titles.len()),
        [only] => only.clone(),
        [] => "nothing".to_owned(),
    };
    let found = match audit.discrepancies().len() {
        0 => "no discrepancies".to_owned(),
        1 => "1 discrepancy".to_owned(),
        many => format!("{many} discrepancies"),
    };
    format!("Audited {checked} under the {rules} rules: {found}.\n")
}
