//! The options that say which position and rules a text is read under, and the reading of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use chancery_atlas::Geometry;
use chancery_game::judge::Space;
use chancery_game::{Game, Orders, Preset, Rulebook, Ruling, Variant};
use chancery_notation::Notation;

use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::position_file::{self, PositionFile};
use crate::variant;

#[derive(Default, clap::Args)]
pub struct RuleArgs {
    /// A preset such as 1971 (see `chancery rules list`), or a TOML file of house rules
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,

    /// One house rule, laid over the others; may be given many times
    #[arg(long, value_name = "KEY=VALUE", value_parser = ruling)]
    pub rule: Vec<Ruling>,
}

pub fn ruling(text: &str) -> Result<Ruling> {
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    Ok(Ruling::named(key, value)?)
}

impl RuleArgs {
    /// `usual` applies unless other rules are named.
    pub fn rulebook(&self, variant: &Variant, usual: Rulebook) -> Result<Rulebook> {
        let named = self.rules.as_deref().map(rulebook).transpose()?;
        let named = named.map(|rulebook| variant.adapt(rulebook));
        let rulings = self.rule.iter().copied();
        Ok(rulings.fold(named.unwrap_or(usual), Rulebook::with))
    }
}

pub fn rulebook(name: &str) -> Result<Rulebook> {
    match Preset::named(name) {
        Ok(preset) => Ok(Rulebook::new(preset)),
        Err(_) if files::looks_like_path(name) => {
            let source = files::read(Some(Path::new(name)))?;
            let rulebook = Rulebook::from_toml(&source.text);
            Ok(rulebook.map_err(|error| Diagnostic::in_file(&source, error))?)
        }
        Err(error) => Err(error.into()),
    }
}

#[derive(Clone, clap::Args)]
pub struct SettingArgs {
    /// The position, as JSON; without it, the units are those that the orders name
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,

    /// The variant, by its name or its file; without it, the position's or else `standard`
    #[arg(long, value_name = "NAME|FILE")]
    pub variant: Option<String>,
}

/// What is known before any orders are read.
pub struct Setting {
    pub notation: Notation,
    /// The variant's name or file, as it was given.
    pub variant_name: String,
    pub rulebook: Rulebook,
    position: Option<(Source, PositionFile)>,
}

impl Setting {
    pub fn new(args: &SettingArgs, rules: &RuleArgs) -> Result<Self> {
        let position = args.position.as_deref().map(|path| files::read(Some(path)));
        Self::with_position(args, rules, position.transpose()?)
    }

    /// As [`Setting::new`], with a position that has been read already.
    pub fn with_position(
        args: &SettingArgs,
        rules: &RuleArgs,
        source: Option<Source>,
    ) -> Result<Self> {
        let file = source.as_ref().map(PositionFile::parse).transpose()?;
        let position = source.zip(file);
        let none = PositionFile::default();
        let terms = &position
            .as_ref()
            .map_or(&none, |position| &position.1)
            .terms;
        let variant_name = args.variant.as_ref().or(terms.variant.as_ref());
        let variant_name = variant_name.map_or("standard", String::as_str).to_owned();
        let variant = variant::load(&variant_name)?;
        let usual = terms.rulebook(&variant).context("in the position file")?;
        Ok(Self {
            rulebook: rules.rulebook(&variant, usual)?,
            notation: Notation::new(variant),
            variant_name,
            position,
        })
    }

    pub fn geometry(&self) -> Result<Arc<Geometry>> {
        let variant = self.notation.variant();
        Ok(Geometry::of(variant)
            .map_err(|error| variant::mistake(&self.variant_name, variant, error))?)
    }

    pub fn space(&self, name: &str) -> Result<Space> {
        Ok(self.notation.one_space(name)?)
    }

    pub fn seed(&self) -> Option<u64> {
        self.position.as_ref()?.1.seed
    }

    pub fn opening(&self) -> Game {
        Game::new(self.notation.variant().clone(), self.rulebook.rules())
    }

    /// The game in the position file. If that names no phase, `phase` is taken.
    pub fn game(&self, phase: Option<chancery_game::Phase>) -> Result<Option<Game>> {
        let Some((source, file)) = &self.position else {
            return Ok(None);
        };
        let (variant, mut setup) = (self.notation.variant(), file.setup.clone());
        setup.phase = setup
            .phase
            .or(phase.map(|phase| variant.calendar().code(phase)));
        let game = setup.start(variant.clone(), self.rulebook.rules());
        Ok(Some(game.map_err(|error| {
            position_file::impossible(source, &error)
        })?))
    }
}

#[derive(clap::Args)]
pub struct SeasonArgs {
    /// The orders; standard input if absent or `-`
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub setting: SettingArgs,
}

/// A game, and the orders for its open phase.
pub struct Season {
    pub setting: Setting,
    pub game: Game,
    pub orders: Orders,
    pub problems: Vec<Diagnostic>,
    /// Something that looked like an order was not understood.
    pub misread: bool,
}

impl Season {
    /// Reads the files, and shows what is wrong in them.
    pub fn read(args: &SeasonArgs, rules: &RuleArgs) -> Result<Self> {
        let setting = Setting::new(&args.setting, rules)?;
        let source = files::read(args.file.as_deref())?;
        let placed = |problem| Diagnostic::new(&source, &problem);
        let sheet = setting.notation.read(&source.text).map_err(placed)?;
        let (game, mut problems) = match setting.game(sheet.phase())? {
            Some(game) => (game, Vec::new()),
            None => sheet.game(setting.rulebook.rules()).map_err(placed)?,
        };
        let reading = sheet.orders(game.full_view()).map_err(placed)?;
        problems.extend_from_slice(reading.problems());
        let misread = problems
            .iter()
            .any(|problem| problem.severity == chancery_notation::Severity::Error);
        let mut problems = Diagnostic::all(problems.iter().map(|problem| (&source, problem)));
        problems.extend(caution(&game, setting.position.is_some()).map(Diagnostic::warning));
        problems.iter().for_each(Diagnostic::show);
        let orders = reading.orders().clone();
        Ok(Self {
            setting,
            game,
            orders,
            problems,
            misread,
        })
    }
}

fn caution(game: &Game, has_position: bool) -> Option<String> {
    let (view, variant) = (game.full_view(), game.full_view().variant());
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
