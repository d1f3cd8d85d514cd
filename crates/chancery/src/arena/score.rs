//! How the player did, in all the games and in each seat.

use std::time::Duration;

use chancery_document::{Document, Table, list};
use chancery_game::View;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Unfinished,
}

pub struct Played {
    pub seat: usize,
    pub outcome: Outcome,
    pub centers: usize,
    /// For each season of moves.
    pub times: Vec<Duration>,
}

#[derive(Serialize)]
pub struct Score {
    #[serde(flatten)]
    all: Tally,
    seats: Vec<Tally>,
    last_year: u32,
    mean_seconds: f64,
    most_seconds: f64,
}

#[derive(Serialize)]
struct Tally {
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<String>,
    games: usize,
    won: usize,
    lost: usize,
    /// The chance of a win lies between these, with 95% confidence.
    interval: [f64; 2],
    mean_centers: f64,
}

impl Tally {
    fn of(seat: Option<String>, games: &[&Played]) -> Self {
        let count = |outcome| games.iter().filter(|game| game.outcome == outcome).count();
        let (won, centers) = (
            count(Outcome::Won),
            games.iter().map(|game| game.centers).sum::<usize>(),
        );
        Self {
            seat,
            games: games.len(),
            won,
            lost: count(Outcome::Lost),
            interval: wilson(won as f64, games.len() as f64),
            mean_centers: centers as f64 / games.len() as f64,
        }
    }

    fn row(&self) -> Vec<String> {
        let [least, most] = self.interval.map(|share| (100.0 * share).round());
        let counts = [self.games, self.won, self.lost].map(|count| count.to_string());
        let figures = [
            format!("{:.1}", self.mean_centers),
            format!("{least}% to {most}%"),
        ];
        [self.seat.clone().unwrap_or("All".to_owned())]
            .into_iter()
            .chain(counts)
            .chain(figures)
            .collect()
    }
}

/// Wilson's interval, which stays sound when nearly every game is won.
fn wilson(won: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (won * (games - won) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((won + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

impl Score {
    pub fn of(start: View, games: &[Played], last_year: u32) -> Self {
        let seats = start
            .seats()
            .iter()
            .enumerate()
            .take(games.len())
            .map(|(number, seat)| {
                let name = list(
                    seat.powers()
                        .map(|power| &start.variant().power_names(power).name),
                    "and",
                );
                Tally::of(
                    Some(name),
                    &Vec::from_iter(games.iter().filter(|game| game.seat == number)),
                )
            });
        let times = Vec::from_iter(
            games
                .iter()
                .flat_map(|game| &game.times)
                .map(Duration::as_secs_f64),
        );
        Self {
            all: Tally::of(None, &Vec::from_iter(games)),
            seats: seats.collect(),
            last_year,
            mean_seconds: times.iter().sum::<f64>() / times.len().max(1) as f64,
            most_seconds: times.into_iter().fold(0.0, f64::max),
        }
    }

    pub fn doc(&self, title: String) -> Document {
        let (mut doc, head) = (
            Document::new(title),
            ["Seat", "Games", "Won", "Lost", "Centres", "Chance to win"],
        );
        doc.add(Table::of_text(
            head.map(String::from).into(),
            1,
            self.seats
                .iter()
                .chain([&self.all])
                .map(Tally::row)
                .collect(),
        ));
        doc.text(format!("Any other game had no winner by the end of {}. The chances are 95% confidence intervals.", self.last_year));
        doc.text(format!(
            "A season's moves took {:.2} s on average, and {:.2} s at most.",
            self.mean_seconds, self.most_seconds
        ));
        doc
    }
}

#[test]
fn the_interval_is_the_published_one() {
    // Newcombe's examples, in Statistics in Medicine 17 (1998).
    for (won, games, expected) in [
        (81.0, 263.0, [0.2553, 0.3662]),
        (0.0, 20.0, [0.0, 0.1611]),
        (29.0, 29.0, [0.8830, 1.0]),
    ] {
        assert_eq!(
            wilson(won, games).map(|share| (share * 1e4).round() / 1e4),
            expected
        );
    }
}
