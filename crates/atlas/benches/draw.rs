//! The time to draw a season on the standard map, beside that of making the map itself.

use chancery_atlas::{Geometry, Picture, png, survey};
use chancery_game::{Game, Variant};
use chancery_judge::Judge;
use chancery_testkit::{Dice, coherent_orders, crowded_position};
use divan::Bencher;

fn main() {
    divan::main();
}

/// Draws a crowded season's orders each time that it is called.
fn drawing() -> impl Fn() -> String + Sync {
    let (standard, dice) = (Variant::standard(), &mut Dice::new(1));
    let (phase, position) = (
        standard.calendar().start(),
        crowded_position(dice, standard.board()),
    );
    let mut game = Game::at(standard.clone(), standard.rules(), phase, position);
    game.play(
        &mut Judge::new(),
        &coherent_orders(dice, game.view().situation()).into(),
    );
    let geometry = Geometry::of(&standard).expect("it is built in");
    move || Picture::default().svg(&geometry, game.view())
}

#[divan::bench]
fn svg(bencher: Bencher) {
    bencher.bench(drawing());
}

#[divan::bench(args = [800, 1600], sample_count = 10)]
fn svg_and_png(bencher: Bencher, width: u32) {
    let draw = drawing();
    bencher.bench(|| png(&draw(), width));
}

#[divan::bench(sample_count = 5)]
fn survey_from_sites(bencher: Bencher) {
    bencher.bench(|| survey(&Variant::standard()));
}

#[divan::bench(args = ["hundred", "modern-ii", "youngstown"], sample_count = 3)]
fn survey_by_fitting(bencher: Bencher, name: &str) {
    let variant = Variant::built_in(name).expect("it is built in");
    bencher.bench(|| survey(&variant));
}
