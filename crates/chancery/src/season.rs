//! The options that say which position and rules a text is read under, and the reading of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chancery_game::{Game, Preset, Rulebook, Ruling};
use chancery_judge::Order;
use chancery_notation::Notation;

use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::position_file::{self, PositionFile};

#[derive(Default, clap::Args)]
pub struct RuleArgs {
    /// A preset such as 1971 (see `chancery rules list`), or a TOML file of house rules
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,

    /// One house rule, laid over the others; may be given many times
    #[arg(long, value_name = "KEY=VALUE", value_parser = ruling)]
    pub rule: Vec<Ruling>,
}

fn ruling(text: &str) -> Result<Ruling> {
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    Ok(Ruling::named(key, value)?)
}

impl RuleArgs {
    /// `usual` applies unless other rules are named.
    pub fn rulebook(&self, usual: Rulebook) -> Result<Rulebook> {
        let named = self.rules.as_deref().map(rulebook).transpose()?;
        let rulings = self.rule.iter().copied();
        Ok(rulings.fold(named.unwrap_or(usual), Rulebook::with))
    }
}

pub fn rulebook(name: &str) -> Result<Rulebook> {
    let path = Path::new(name);
    match Preset::named(name) {
        Ok(preset) => Ok(Rulebook::new(preset)),
        Err(_) if path.is_file() || path.extension().is_some() || name.contains('/') => {
            let source = files::read(Some(path))?;
            let rulebook = Rulebook::from_toml(&source.text);
            Ok(rulebook.map_err(|it| Diagnostic::error(&source, Some(it.span), it.message))?)
        }
        Err(error) => Err(error.into()),
    }
}

/// What is known before any orders are read.
pub struct Table {
    pub notation: Notation,
    pub rulebook: Rulebook,
    position: Option<(Source, PositionFile)>,
}

impl Table {
    pub fn new(position: Option<&Path>, rules: &RuleArgs) -> Result<Self> {
        let position = position.map(PositionFile::read).transpose()?;
        let (name, none) = (
            position.as_ref().map(|it| &it.0.name),
            PositionFile::default(),
        );
        let terms = &position.as_ref().map_or(&none, |it| &it.1).terms;
        let place = || format!("in {}", name.map_or("the position", String::as_str));
        let variant = terms.variant().with_context(place)?;
        Ok(Self {
            rulebook: rules.rulebook(terms.rulebook(&variant).with_context(place)?)?,
            notation: Notation::new(variant),
            position,
        })
    }

    /// The game in the position file. If that names no phase, `phase` is taken.
    pub fn game(&self, phase: Option<chancery_game::Phase>) -> Result<Option<Game>> {
        let Some((source, file)) = &self.position else {
            return Ok(None);
        };
        let (variant, mut setup) = (self.notation.variant(), file.setup.clone());
        setup.phase = setup.phase.or(phase.map(|it| variant.calendar().code(it)));
        let game = setup.start(variant.clone(), self.rulebook.rules());
        Ok(Some(
            game.map_err(|it| position_file::impossible(source, &it))?,
        ))
    }
}

#[derive(clap::Args)]
pub struct SeasonArgs {
    /// The orders; standard input if absent or `-`
    pub file: Option<PathBuf>,

    /// The position, as JSON; without it, the units are those that the orders name
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,
}

/// A game, and the orders for its open phase.
pub struct Season {
    pub table: Table,
    pub game: Game,
    pub orders: Vec<Order>,
    pub problems: Vec<Diagnostic>,
    /// Something that looked like an order was not understood.
    pub misread: bool,
}

impl Season {
    /// Reads the files, and shows what is wrong in them.
    pub fn read(args: &SeasonArgs, rules: &RuleArgs) -> Result<Self> {
        let table = Table::new(args.position.as_deref(), rules)?;
        let source = files::read(args.file.as_deref())?;
        let placed = |problem| Diagnostic::new(&source, &problem);
        let sheet = table.notation.read(&source.text).map_err(placed)?;
        let (game, mut problems) = match table.game(sheet.phase())? {
            Some(game) => (game, Vec::new()),
            None => sheet.game(table.rulebook.rules()).map_err(placed)?,
        };
        let reading = sheet.orders(game.view()).map_err(placed)?;
        problems.extend_from_slice(reading.problems());
        let misread = problems
            .iter()
            .any(|it| it.severity == chancery_notation::Severity::Error);
        let mut problems = Diagnostic::all(problems.iter().map(|it| (&source, it)));
        problems.extend(caution(&game, table.position.is_some()).map(Diagnostic::warning));
        problems.iter().for_each(Diagnostic::show);
        let orders = reading.orders().to_vec();
        Ok(Self {
            table,
            game,
            orders,
            problems,
            misread,
        })
    }
}

fn caution(game: &Game, has_position: bool) -> Option<String> {
    let (view, variant) = (game.view(), game.view().variant());
    if let Some(winner) = view.winner() {
        return Some(format!(
            "{} has already won this game",
            variant.power_names(winner).name
        ));
    }
    let calendar = variant.calendar();
    let guessed = !has_position && view.phase().year() != calendar.start().year();
    (guessed && calendar.precedes_adjustment(view.phase())).then(|| {
        "with no position, the centre chart assumes that each power began with just its home centres".to_owned()
    })
}
