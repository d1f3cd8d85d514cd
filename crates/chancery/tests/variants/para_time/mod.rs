//! Para-Time. On level I the players run Austria to Turkey in the order Blue, Crimson, Jade, Navy,
//! Onyx, Purple, Yellow, and on each later level they move one nation along.

mod levels;
mod market;
mod purse;
mod random_games;
mod reading;
mod travel;

use chancery_game::Viewer;
use serde_json::{Value, json};

use crate::Match;

/// A game in Spring 1901, unless `position` says otherwise.
fn spring(mut position: Value) -> Match {
    let keys = position.as_object_mut().unwrap();
    keys.entry("phase").or_insert(json!("S1901M"));
    Match::at("para-time", position)
}

/// `("NAVY", "T MUN_I")`.
fn devices(list: &[(&str, &str)]) -> Value {
    let device = |(power, piece): &(&str, &str)| json!({"power": power, "piece": piece});
    list.iter().map(device).collect()
}

impl Match {
    /// Plays orders that must all be understood, and gives the report on one line.
    fn season(&mut self, orders: &str) -> String {
        self.seeded_season(orders, 0)
    }

    fn seeded_season(&mut self, orders: &str, seed: u64) -> String {
        let text = format!("{}\n{orders}", self.phase());
        let sheet = self.notation.read(&text).unwrap();
        let reading = sheet.orders(self.game.full_view()).unwrap();
        assert!(!reading.has_errors(), "{:?}", reading.problems());
        let mut orders = reading.orders().clone();
        orders.set_seed(seed);
        self.game
            .play(&mut chancery_game::judge::Judge::new(), &orders);
        Vec::from_iter(self.report(Viewer::Spectator).split_whitespace()).join(" ")
    }

    /// What has come into a purse since the start, or gone out of it.
    fn gain(&self, power: &str) -> i64 {
        self.setup().purses[power] - 914
    }

    fn devices(&self, power: &str) -> String {
        let own = self
            .setup()
            .devices
            .into_iter()
            .filter(|device| device.power == power);
        Vec::from_iter(own.map(|device| device.piece)).join(", ")
    }

    fn hyperspace(&self) -> String {
        Vec::from_iter(
            self.setup()
                .hyperspace
                .into_iter()
                .map(|drifter_setup| drifter_setup.unit),
        )
        .join(", ")
    }
}

#[track_caller]
fn says(report: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(report.contains(phrase), "`{phrase}` is not in: {report}");
    }
}
