//! `chancery advise`

use anyhow::{Result, ensure};
use chancery_tactics::Skill;

use crate::season::{RuleArgs, Setting, SettingArgs};
use crate::{Format, Status, print, print_json};

#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.help("The position, as JSON, or `-` for standard input; without it, the variant's start")))]
pub struct Args {
    /// The power to order for
    #[arg(long)]
    power: String,

    #[command(flatten)]
    level: LevelArg,

    /// The same seed gives the same orders; use one that your opponents cannot guess
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    setting: SettingArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
pub struct LevelArg {
    /// How well the computer plays
    #[arg(long = "level", value_name = "easy|strong", default_value_t)]
    pub skill: Skill,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let setting = Setting::new(&args.setting, &args.rules)?;
    let (game, variant) = (
        setting.game(None)?.unwrap_or_else(|| setting.opening()),
        setting.notation.variant(),
    );
    let power = variant.power_named(&args.power)?;
    let (name, season) = (
        &variant.power_names(power).name,
        variant.calendar().title(game.full_view().phase()),
    );
    ensure!(variant.board().is_played(power), "nobody plays {name}");
    let advice = setting
        .notation
        .advise(&game, power, args.level.skill, args.seed)?;
    match format {
        Format::Json => print_json(&advice)?,
        Format::Text if advice.lines.is_empty() => {
            print(&format!("{name} has nothing to order in {season}.\n"))?;
        }
        Format::Text => print(&format!("{season}\n{}\n", advice.lines.join("\n")))?,
    }
    Ok(Status::Done)
}
