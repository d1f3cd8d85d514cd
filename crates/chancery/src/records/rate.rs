//! `chancery records rate`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chancery_records::{
    DateOrder, Filter, MAX_RESULTS, Rated, Record, Registry, Replacements, Results, System, Terms,
    rate,
};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Call;
use crate::diagnostic::Diagnostic;
use crate::{Format, Status, files, print_json};

/// Takes one of `choices`, each of which has its name and its meaning.
pub fn one_of<T>(choices: &'static [(T, &str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = String> + Clone + Send + Sync,
{
    let values = choices
        .iter()
        .map(|choice| PossibleValue::new(choice.1).help(choice.2));
    PossibleValuesParser::new(values).try_map(|text| text.parse::<T>())
}

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only games that ended in this year or later; a game with no end goes by its start
    #[arg(long, value_name = "YEAR")]
    from_year: Option<u32>,

    /// Only games up to this year
    #[arg(long, value_name = "YEAR")]
    to_year: Option<u32>,

    /// Only games of this variant, which may be `standard`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        Filter {
            from_year: self.from_year,
            to_year: self.to_year,
            variant: self.variant.clone(),
            ..Filter::default()
        }
    }
}

#[derive(clap::Args)]
pub struct TermsArgs {
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(&System::ALL))]
    system: System,

    /// Whom to rate; players, but powers under `overall`
    #[arg(long, value_name = "WHOM", value_parser = one_of(&Rated::ALL))]
    by: Option<Rated>,

    /// Who has the credit for a power that changed hands
    #[arg(long, value_name = "WHO", default_value = "last")]
    #[arg(value_parser = one_of(&Replacements::ALL))]
    replacements: Replacements,

    #[command(flatten)]
    filter: FilterArgs,

    /// Leave out games in progress, which Brobdingnag would rate
    #[arg(long)]
    finished: bool,

    /// List only those with this many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    least_games: usize,
}

impl TermsArgs {
    pub fn terms(&self) -> Terms {
        let status = self.finished.then_some(chancery_records::Status::Finished);
        Terms {
            system: self.system,
            by: self.by,
            replacements: self.replacements,
            filter: Filter {
                status,
                ..self.filter.filter()
            },
            least_games: self.least_games,
        }
    }
}

#[derive(clap::Args)]
pub struct Dates {
    /// How to read a date such as 03/04/1981, if the file does not show it
    #[arg(long, value_name = "ORDER", value_parser = one_of(&DateOrder::ALL))]
    dates: Option<DateOrder>,
}

impl Dates {
    pub fn read(&self, file: Option<&Path>) -> Result<Vec<Record>> {
        let (name, bytes) = files::read_bytes(file, MAX_RESULTS)?;
        let results =
            Results::read(&bytes, self.dates).with_context(|| format!("cannot read {name}"))?;
        results
            .warnings
            .iter()
            .for_each(|it| Diagnostic::warning(it).show());
        Ok(results.records)
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Results in CSV or xlsx, or `-` for standard input; the registry if absent
    file: Option<PathBuf>,

    #[command(flatten)]
    terms: TermsArgs,

    /// Only the games of this zine
    #[arg(long, value_name = "TITLE")]
    zine: Option<String>,

    /// Show the games behind this player's or power's rating
    #[arg(long, value_name = "NAME")]
    trace: Option<String>,

    #[command(flatten)]
    dates: Dates,
}

fn registry(args: &Args, call: Call) -> Result<Registry> {
    let office = args
        .file
        .is_none()
        .then(|| call.data.open_if_any())
        .transpose()?;
    match office {
        Some(Some(office)) => Ok(office.registry()?),
        Some(None) if std::io::stdin().is_terminal() => {
            anyhow::bail!("there is no registry yet; give a file of results")
        }
        _ => Ok(Registry {
            records: args.dates.read(args.file.as_deref())?,
            ..Registry::default()
        }),
    }
}

pub fn run(args: &Args, call: Call) -> Result<Status> {
    let (registry, mut terms) = (registry(args, call)?, args.terms.terms());
    terms.filter.zine.clone_from(&args.zine);
    match (&args.trace, call.format) {
        (Some(name), _) => call.print(&registry.trace(&terms, name)?),
        (None, Format::Text) => call.print(&registry.ratings(&terms)),
        (None, Format::Json) => print_json(&rate(&registry, &terms)).map(|()| Status::Done),
    }
}
