//! `chancery game adopt`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chancery_game::judge::Power;
use chancery_game::{FileError, Game, Variant};
use chancery_notation::SavedGame;
use chancery_office::{Name, NewGame, Past, Tenure};
use serde::Deserialize;
use toml::Spanned;

use super::Call;
use super::found::{self, Terms};
use crate::Status;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Source};
use crate::season::{Setting, SettingArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    terms: Terms,

    /// Printed reports in any order, or one position; standard input if there is nothing else
    files: Vec<PathBuf>,

    /// The position, as JSON or typed; with reports, the one before the first
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,

    /// A TOML file of each power's past players, centre counts, misses, standby and orders on file
    #[arg(long, value_name = "FILE")]
    past: Option<PathBuf>,
}

fn setting(terms: &Terms, position: Option<Source>) -> Result<Setting> {
    let args = SettingArgs {
        position: None,
        variant: terms.variant.clone(),
    };
    Setting::with_position(&args, &terms.choices.rules, position)
}

fn position_in(terms: &Terms, source: Source) -> Result<(Setting, Game)> {
    if source.is_json() {
        let setting = setting(terms, Some(source))?;
        let game = setting.game(None)?.unwrap_or_else(|| setting.opening());
        return Ok((setting, game));
    }
    let setting = setting(terms, None)?;
    let game = setting
        .notation
        .read(&source.text)
        .and_then(|sheet| sheet.position(setting.rulebook.rules()));
    let game = game.map_err(|error| Diagnostic::new(&source, &error))?;
    Ok((setting, game))
}

pub fn position(terms: &Terms, path: &Path) -> Result<(Setting, Game)> {
    position_in(terms, files::read(Some(path))?)
}

pub fn run(args: &Args, call: Call) -> Result<Status> {
    let terms = &args.terms;
    let mut sources = args
        .files
        .iter()
        .map(|path| files::read(Some(path)))
        .collect::<Result<Vec<_>>>()?;
    if sources.is_empty() && args.position.is_none() {
        sources.push(files::read(None)?);
    }
    let plain = setting(terms, None)?;
    let is_position = |source: &mut Source| {
        source.is_json()
            || plain
                .notation
                .read(&source.text)
                .is_ok_and(|sheet| sheet.is_position())
    };
    let given = match &args.position {
        Some(path) => Some(files::read(Some(path))?),
        None => sources.extract_if(.., is_position).next(),
    };
    let (setting, start) = match given {
        Some(source) => position_in(terms, source).map(|it| (it.0, Some(it.1)))?,
        None => (plain, None),
    };
    let variant = setting.notation.variant();
    let mut game = terms
        .choices
        .new_game(&terms.name, variant, setting.rulebook.clone())?;
    match sources.is_empty() {
        true => game.founding.position = start,
        false => recover(&recovered(&setting, &sources, start.as_ref())?, &mut game)?,
    }
    game.founding.is_orphan = true;
    if let Some(path) = &args.past {
        let source = files::read(Some(path))?;
        game.founding.past =
            past(&source.text, variant).map_err(|error| Diagnostic::in_file(&source, error))?;
    }
    found::open(call, game)
}

/// Gives `game` the seasons and the last position of `saved`.
pub fn recover(saved: &SavedGame, game: &mut NewGame) -> Result<()> {
    Diagnostics::first_of(&game.recover(saved)?, Diagnostic::warning)
        .0
        .iter()
        .for_each(Diagnostic::show);
    Ok(())
}

/// Audits the reports, and shows where they differ from the rules.
fn recovered(setting: &Setting, sources: &[Source], start: Option<&Game>) -> Result<SavedGame> {
    let notation = &setting.notation;
    let sheets = crate::audit::sheets(notation, sources)?;
    let audit = notation.audit(&sheets, setting.rulebook.rules(), start);
    let audit = audit.map_err(|error| Diagnostic::new(&sources[error.sheet], &error.problem))?;
    for remark in crate::audit::placed(sources, &[audit.gaps(), audit.discrepancies()].concat()) {
        remark.softened().show();
    }
    if let Some(shortfall) = audit.shortfall(notation) {
        bail!(shortfall);
    }
    Ok(audit.saved_game(notation, ""))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PastEntry {
    #[serde(default)]
    players: Vec<PlayerEntry>,
    #[serde(default, alias = "centres")]
    centers: BTreeMap<Spanned<String>, usize>,
    #[serde(default)]
    misses: u32,
    standby: Option<Spanned<String>>,
    #[serde(default)]
    orders: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerEntry {
    name: Spanned<String>,
    from: Option<Spanned<String>>,
    to: Option<Spanned<String>>,
}

fn parsed<T, E: std::fmt::Display>(
    text: &Spanned<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<T, FileError> {
    parse(text.get_ref()).map_err(|error| FileError::at(text, error))
}

fn past(text: &str, variant: &Variant) -> Result<Vec<(Power, Past<Name>, String)>, FileError> {
    let phase = |text: &Option<Spanned<String>>| {
        text.as_ref()
            .map(|it| parsed(it, |text| variant.phase_named(text)))
            .transpose()
    };
    let mut powers = Vec::new();
    for (key, entry) in toml::from_str::<BTreeMap<Spanned<String>, PastEntry>>(text)? {
        let mut players = Vec::<Tenure<Name>>::new();
        for player in &entry.players {
            let last = players.last_mut();
            let from = phase(&player.from)?.or(last
                .as_ref()
                .map_or(Some(variant.calendar().start()), |tenure| tenure.to));
            let from = from.ok_or_else(|| {
                FileError::at(&player.name, "say `from` when this player took over")
            })?;
            last.into_iter()
                .for_each(|tenure| tenure.to = tenure.to.or(Some(from)));
            players.push(Tenure {
                person: parsed(&player.name, str::parse)?,
                from,
                to: phase(&player.to)?,
            });
        }
        let year = |text| parsed(text, |text| text.parse().map_err(|_| "this is not a year"));
        let past = Past {
            players,
            centers: entry
                .centers
                .iter()
                .map(|center| Ok((year(center.0)?, *center.1)))
                .collect::<Result<_, FileError>>()?,
            misses: entry.misses,
            standby: entry
                .standby
                .as_ref()
                .map(|standby| parsed(standby, str::parse))
                .transpose()?,
        };
        powers.push((
            parsed(&key, |text| variant.power_named(text))?,
            past,
            entry.orders,
        ));
    }
    Ok(powers)
}
