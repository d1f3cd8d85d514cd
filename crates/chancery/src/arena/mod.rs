//! `chancery arena`

mod entrant;
mod score;

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use chancery_game::Game;
use chancery_game::judge::PhaseKind;
use chancery_tactics::Match;
use indicatif::ProgressBar;

use self::entrant::Entrant;
use self::score::{Outcome, Played, Score};
use crate::season::{RuleArgs, Setting, SettingArgs};
use crate::{Format, Status, print, print_json};

/// A game with no last year could go on for ever.
const USUAL_YEARS: u32 = 30;

#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.help("The position to begin from, as JSON; without it, the variant's start")))]
pub struct Args {
    /// Who takes one seat, and the next in each game: `easy`, `strong`, or a program's command
    ///
    /// A program is run for each decision, with `{power}` and `{seed}` in its command filled in. It reads the position,
    /// as JSON, from standard input, and prints its orders as `chancery advise --format json` does.
    #[arg(default_value = "strong")]
    player: Entrant,

    /// Who takes all the other seats
    #[arg(default_value = "easy")]
    others: Entrant,

    /// How many games to play; without it, one in each seat
    #[arg(long, value_name = "N")]
    games: Option<NonZero<usize>>,

    /// Stop each game after this year; without it, after 30 years
    #[arg(long, value_name = "YEAR")]
    last_year: Option<u32>,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    setting: SettingArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

struct Arena<'a> {
    args: &'a Args,
    setting: Setting,
    start: Game,
    last_year: u32,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let setting = Setting::new(&args.setting, &args.rules)?;
    let start = setting.game(None)?.unwrap_or_else(|| setting.opening());
    let (year, seats) = (
        start.full_view().phase().year(),
        start.full_view().seats().len(),
    );
    let last_year = args.last_year.unwrap_or(year + USUAL_YEARS - 1);
    ensure!(
        last_year >= year,
        "the games begin in {year}, so they cannot stop in {last_year}"
    );
    let arena = Arena {
        args,
        setting,
        start,
        last_year,
    };
    let games = arena.play_all(args.games.map_or(seats, NonZero::get))?;
    let score = Score::of(arena.start.full_view(), &games, last_year);
    match format {
        Format::Json => print_json(&score)?,
        Format::Text => print(
            &score
                .doc(format!("{} against {}", args.player, args.others))
                .plain(),
        )?,
    }
    Ok(Status::Done)
}

impl Arena<'_> {
    /// On every core.
    fn play_all(&self, count: usize) -> Result<Vec<Played>> {
        let (next, bar) = (AtomicUsize::new(0), ProgressBar::new(count as u64));
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < count);
            let games: Result<Vec<_>> = numbers
                .map(|number| self.play(number))
                .inspect(|_| bar.inc(1))
                .collect();
            // After a failure, the other threads begin no more games.
            next.store(count, Relaxed);
            games
        };
        let games = thread::scope(|scope| {
            let workers = Vec::from_iter(
                (0..thread::available_parallelism().map_or(1, NonZero::get))
                    .map(|_| scope.spawn(work)),
            );
            let games = workers.into_iter().map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            games.collect::<Result<Vec<_>>>()
        });
        bar.finish_and_clear();
        Ok(games?.into_iter().flatten().collect())
    }

    fn play(&self, number: usize) -> Result<Played> {
        let seats = self.start.full_view().seats();
        let (seat, seed) = (
            number % seats.len(),
            self.args.seed.wrapping_add(number as u64),
        );
        let (mut game, mut times) = (Match::new(self.start.clone(), self.last_year), Vec::new());
        while !game.is_over() {
            game.play(|briefing| {
                let (is_player, began) = (seats[seat].runs(briefing.power), Instant::now());
                let entrant = if is_player {
                    &self.args.player
                } else {
                    &self.args.others
                };
                let (variant, phase) = (briefing.view.variant(), briefing.view.phase());
                let orders = entrant
                    .orders(&self.setting, briefing, seed)
                    .with_context(|| {
                        let (power, season) = (
                            &variant.power_names(briefing.power).name,
                            variant.calendar().title(phase),
                        );
                        format!(
                            "`{entrant}` gave no orders for {power} in {season} of game {}",
                            number + 1
                        )
                    });
                times.extend(
                    (is_player && phase.kind() == PhaseKind::Movement).then(|| began.elapsed()),
                );
                orders
            })?;
        }
        let end = game.game().full_view();
        let outcome = match end.winner() {
            Some(winner) if seats[seat].runs(winner) => Outcome::Won,
            Some(_) => Outcome::Lost,
            None => Outcome::Unfinished,
        };
        let centers = seats[seat]
            .powers()
            .flat_map(|power| end.position().centers_of(power))
            .count();
        Ok(Played {
            seat,
            outcome,
            centers,
            times,
        })
    }
}
