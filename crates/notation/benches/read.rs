//! Reading takes time in proportion to the text, however awkward that is.

use chancery_game::{Game, Variant};
use chancery_notation::Notation;
use divan::Bencher;
use divan::counter::BytesCount;

const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];

fn main() {
    divan::main();
}

fn read(bencher: Bencher, piece: &str, size: usize) {
    let standard = Variant::standard();
    let notation = Notation::new(standard.clone());
    let game = Game::new(standard.clone(), standard.rules());
    let text = format!("Spring 1901\nFrance:\n{}", piece.repeat(size / piece.len()));
    bencher.counter(BytesCount::of_str(&text)).bench(|| {
        let sheet = notation.read(&text).expect("every power is known");
        sheet.orders(game.view())
    });
}

#[divan::bench(args = SIZES, sample_count = 3)]
fn orders(bencher: Bencher, size: usize) {
    read(
        bencher,
        "A Par-Bur S by A Mar, F Brest to the English Channel\n",
        size,
    );
}

#[divan::bench(args = SIZES, sample_count = 3)]
fn prose(bencher: Bencher, size: usize) {
    read(
        bencher,
        "This is a war of nerves, and Paris is safe from it. ",
        size,
    );
}

#[divan::bench(args = SIZES, sample_count = 3)]
fn one_endless_chain(bencher: Bencher, size: usize) {
    read(bencher, "Par & ", size);
}

#[divan::bench(args = SIZES, sample_count = 3)]
fn brackets_never_closed(bencher: Bencher, size: usize) {
    read(bencher, "A Par ((( ", size);
}
