//! Any bytes can be read, judged, printed and audited, and every problem points at real text.
#![no_main]

use std::sync::LazyLock;

use chancery_game::judge::Judge;
use chancery_game::{Game, Variant};
use chancery_notation::{Notation, Problem, Style, decode};

static NOTATION: LazyLock<Notation> = LazyLock::new(|| Notation::new(Variant::standard()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = decode(bytes) {
        exercise(&text);
    }
});

fn exercise(text: &str) {
    let points_at_text = |problem: &Problem| {
        let mut span = problem.span.iter();
        assert!(span.all(|span| text.get(span.clone()).is_some()));
    };
    let sheet = match NOTATION.read(text) {
        Ok(sheet) => sheet,
        Err(problem) => return points_at_text(&problem),
    };
    let (variant, rules) = (NOTATION.variant(), NOTATION.variant().rules());
    let phase = sheet.phase().unwrap_or(variant.calendar().start());
    let opening = Game::at(variant.clone(), rules, phase, variant.start().clone());
    let mut game = sheet.game(rules).map_or(opening, |(game, _)| game);
    if let Ok(reading) = sheet.orders(game.view()) {
        reading.problems().iter().for_each(points_at_text);
        game.play(&mut Judge::new(), reading.orders());
        NOTATION.report(game.view(), Style::ALL[text.len() % Style::ALL.len()]);
        NOTATION.explain(game.view(), None);
    }
    if let Ok(audit) = NOTATION.audit(&[sheet], rules, None) {
        let remarks = audit.discrepancies().iter().chain(audit.gaps());
        remarks.for_each(|remark| points_at_text(&remark.problem));
    }
}
