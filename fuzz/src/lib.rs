//! What the fuzz targets share.

use std::sync::Arc;

use chancery_desk::{Founding, Settings};
use chancery_game::judge::Judge;
use chancery_game::{FileError, Game, Orders, Rulebook, Variant};
use chancery_notation::{Notation, Style};
use jiff::Timestamp;

/// The clock stands still, so that an input always does the same.
pub const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

/// A weekly game in which each seat has a player, named by its number.
pub fn founding(variant: &Variant) -> Founding {
    let settings = Settings::named("weekly").expect("it is a named set");
    let mut founding = Founding::new(Rulebook::new(variant.preset()), settings, 1);
    let plan = variant.seat_plan();
    let seats = plan
        .deal(&vec![Vec::new(); plan.players()], |_| 0)
        .expect("each has a player");
    for (number, seat) in seats.iter().enumerate() {
        let player = format!("Player {number}").parse().expect("it is a name");
        founding.seats.push((player, seat.powers().collect()));
    }
    founding
}

/// A span outside the text would fail when it is shown.
pub fn assert_points_at(text: &str, mistake: &FileError) {
    assert!(text.get(mistake.span.clone()).is_some(), "{mistake:?}");
}

/// A variant file is either refused at places that it has, or can be played and printed.
pub fn try_variant(text: &str) -> Option<Arc<Variant>> {
    let variant = match Variant::from_toml(text) {
        Ok(variant) => Arc::new(variant),
        Err(error) => {
            (error.mistakes().iter()).for_each(|it| assert_points_at(text, it));
            return None;
        }
    };
    let (notation, judge) = (Notation::new(variant.clone()), &mut Judge::new());
    let mut game = Game::new(variant.clone(), variant.rules());
    for _ in 0..3 {
        let view = game.full_view();
        let spaces = variant.board().spaces().take(20);
        let orders = spaces.filter_map(|it| view.legal_orders(it).pop());
        let orders = Orders::from(Vec::from_iter(orders));
        game.play(judge, &orders);
        notation.report(game.full_view(), Style::Plain);
    }
    Some(variant)
}
