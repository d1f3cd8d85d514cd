//! `chancery prove`

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use chancery_atlas::Picture;
use chancery_game::Game;
use chancery_game::judge::Order;
use chancery_notation::proof::{Ask, Effort, Finding, Goal, Inquiry, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::map::{picture_file, write_picture};
use crate::season::{RuleArgs, Season, SeasonArgs, Setting, SettingArgs};
use crate::signal::stop_signal;
use crate::viewer::ViewerArg;
use crate::{Format, Status, print, print_json};

/// How many pixels wide a PNG of the answer is.
const WIDTH: u32 = 1200;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Can the side be sure to get a unit into a space?
    Take(GoalArgs),
    /// Can it keep every other power's unit out of a space?
    Keep(GoalArgs),
    /// Can it be sure to dislodge the unit that is now in a space?
    Dislodge(GoalArgs),
    /// Can it be sure to dislodge that unit and leave it no retreat?
    Destroy(GoalArgs),
    /// Do its orders hold for ever, against any number of units? With no orders, find some
    Line(LineArgs),
}

#[derive(clap::Args)]
pub struct GoalArgs {
    /// The space, by any of its names
    space: String,

    #[command(flatten)]
    common: Common,

    /// How many seasons of moves it may take
    #[arg(long, value_name = "N", default_value_t = 1)]
    seasons: u8,
}

#[derive(clap::Args)]
pub struct LineArgs {
    #[command(flatten)]
    common: Common,

    /// Take it that the enemy never builds a fleet in these centres
    #[arg(long, value_name = "SPACE,...", value_delimiter = ',')]
    no_fleets_from: Vec<String>,
}

#[derive(clap::Args)]
struct Common {
    /// The side's orders, to be tested, or `-` for standard input
    orders: Option<PathBuf>,

    /// One power, or several that work together against all the others
    #[arg(long, value_name = "POWER,...", value_delimiter = ',', required = true)]
    side: Vec<String>,

    #[command(flatten)]
    setting: SettingArgs,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    viewer: ViewerArg,

    /// Answer `unknown` after judging this many seasons
    #[arg(long, value_name = "N", default_value_t = 20_000_000)]
    steps: u64,

    /// Draw the answer in this file, ending in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_file)]
    map: Option<PathBuf>,
}

pub fn run(command: &Command, format: Format) -> Result<Status> {
    let (common, inquiry) = match command {
        Command::Take(args) => args.inquiry(Goal::Take),
        Command::Keep(args) => args.inquiry(Goal::Keep),
        Command::Dislodge(args) => args.inquiry(Goal::Dislodge),
        Command::Destroy(args) => args.inquiry(Goal::Destroy),
        Command::Line(LineArgs {
            common,
            no_fleets_from,
        }) => {
            let no_fleets_from = no_fleets_from.clone();
            (
                common,
                Inquiry {
                    no_fleets_from,
                    ..Inquiry::new(Ask::Line, common.side.clone())
                },
            )
        }
    };
    let (setting, game, orders) = common.read()?;
    let (notation, inquiry) = (&setting.notation, Inquiry { orders, ..inquiry });
    let view = game.view_for(common.viewer.viewer(notation.variant())?);
    let Finding {
        words,
        data,
        diagram,
    } = watched(common.steps, |effort| {
        notation.prove(view, &inquiry, effort)
    })??;
    if let Some(path) = &common.map {
        let picture = Picture::of_plans(diagram.orders, diagram.spaces);
        write_picture(
            path,
            &picture.svg(&*setting.geometry()?, diagram.game.full_view()),
            WIDTH,
        )?;
    }
    match format {
        Format::Json => print_json(&data)?,
        Format::Text => print(&words.plain())?,
    }
    Ok(Status::Done)
}

impl GoalArgs {
    fn inquiry(&self, goal: Goal) -> (&Common, Inquiry) {
        let inquiry = Inquiry {
            space: Some(self.space.clone()),
            seasons: self.seasons,
            ..Inquiry::new(Ask::Goal(goal), self.common.side.clone())
        };
        (&self.common, inquiry)
    }
}

impl Common {
    fn read(&self) -> Result<(Setting, Game, Vec<Order>)> {
        if self.orders.is_none() {
            let setting = Setting::new(&self.setting, &self.rules)?;
            let game = setting.game(None)?.unwrap_or_else(|| setting.opening());
            return Ok((setting, game, Vec::new()));
        }
        let (file, setting) = (self.orders.clone(), self.setting.clone());
        let season = Season::read(&SeasonArgs { file, setting }, &self.rules)?;
        let (variant, orders) = (season.setting.notation.variant(), season.orders.standard());
        if season.misread {
            bail!("nothing was tested, because an order could not be read");
        }
        let side = self
            .side
            .iter()
            .map(|name| variant.power_named(name.trim()));
        let side = side.collect::<Result<Vec<_>, _>>()?;
        if !orders.iter().any(|order| side.contains(&order.power)) {
            bail!("none of the orders is the side's; leave the file out to have orders found");
        }
        Ok((season.setting, season.game, orders.to_vec()))
    }
}

/// Does `work` on every core, shows how far it is, and stops it on Ctrl-C.
fn watched<T: Send>(steps: u64, work: impl FnOnce(Effort) -> T + Send) -> Result<T> {
    let progress = &Progress::default();
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let stop = runtime.block_on(async { stop_signal() })?;
    let style = ProgressStyle::with_template(
        "{spinner} {human_pos} of at most {human_len} steps. Ctrl-C stops it.",
    )?;
    let bar = ProgressBar::new(steps).with_style(style);
    let watch = async {
        loop {
            tokio::time::sleep(Duration::from_millis(200)).await;
            bar.set_position(progress.steps());
        }
    };
    let (done, ended) = tokio::sync::oneshot::channel::<()>();
    let result = thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _done = done;
            work(Effort {
                steps,
                threads,
                progress,
            })
        });
        runtime.block_on(async {
            tokio::select! {
                () = stop => progress.stop(),
                () = watch => {}
                _ = ended => {}
            }
        });
        worker.join()
    });
    bar.finish_and_clear();
    Ok(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
