//! The variants, played through the library: from text to report and map.

mod army_fleets;
mod blowup;
mod calendars;
mod dpjudge;
mod files;
mod fog;
mod germany;
mod nineteen_hundred;
mod others;
mod para_time;
mod random_games;
mod secrets;
mod stored;
mod woolworth;

use std::sync::Arc;

use chancery_game::judge::{Judge, Power};
use chancery_game::{Game, Setup, Variant, Viewer};
use chancery_notation::{Notation, Style};
use serde_json::{Value, json};

/// A game, played by writing orders.
#[derive(Clone)]
struct Match {
    notation: Notation,
    game: Game,
}

impl Match {
    fn new(variant: &str) -> Self {
        Self::at(variant, json!({}))
    }

    fn at(variant: &str, position: Value) -> Self {
        Self::on(Variant::built_in(variant).unwrap(), position)
    }

    fn on(variant: Arc<Variant>, position: Value) -> Self {
        let setup: Setup = serde_json::from_value(position).unwrap();
        Self {
            game: setup.start(variant.clone(), variant.rules()).unwrap(),
            notation: Notation::new(variant),
        }
    }

    /// Judges the open phase, and gives the problems in `orders`.
    fn play(&mut self, orders: &str) -> Vec<String> {
        let text = format!("{}\n{orders}", self.phase());
        let sheet = self.notation.read(&text).unwrap();
        let reading = sheet.orders(self.game.full_view()).unwrap();
        self.game.play(&mut Judge::new(), reading.orders());
        let problems = reading
            .problems()
            .iter()
            .filter(|problem| problem.span.is_some());
        problems.map(|problem| problem.message.clone()).collect()
    }

    fn skip_to(&mut self, phase: &str) {
        while self.phase() != phase {
            assert!(self.game.view().phase().year() < 1930, "{phase} never came");
            self.play("");
        }
    }

    fn phase(&self) -> String {
        self.setup().phase.unwrap()
    }

    fn setup(&self) -> Setup {
        Setup::of(self.game.full_view())
    }

    fn power(&self, key: &str) -> Power {
        self.notation.variant().power(key).unwrap()
    }

    fn seat(&self, key: &str) -> Viewer {
        Viewer::Seat(self.power(key))
    }

    fn units(&self, power: &str) -> String {
        self.setup()
            .units
            .unwrap()
            .remove(power)
            .unwrap_or_default()
            .join(", ")
    }

    fn centers(&self, power: &str) -> String {
        self.setup()
            .centers
            .unwrap()
            .remove(power)
            .unwrap_or_default()
            .join(", ")
    }

    fn report(&self, viewer: Viewer) -> String {
        self.notation
            .report(self.game.view_for(viewer), Style::Plain)
    }
}
