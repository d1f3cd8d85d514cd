//! Any bytes can be read, judged, printed and audited, or filed with their conditions. Every
//! problem points at real text.
#![no_main]

use std::sync::{Arc, LazyLock};

use chancery_desk::{Actor, Command, Context, Desk, OrderKind, Reader, Request, Via};
use chancery_fuzz::{NOW, founding};
use chancery_game::judge::Judge;
use chancery_game::{Game, Variant};
use chancery_notation::{Notation, Problem, Style, decode};

/// The standard game comes most often, and each mechanic has its turn.
const VARIANTS: [&str; 7] = [
    "standard",
    "standard",
    "standard",
    "standard",
    "pig",
    "blowup",
    "para-time",
];

static DESKS: LazyLock<[Desk; 7]> = LazyLock::new(|| {
    VARIANTS.map(|name| {
        let variant = Variant::built_in(name).unwrap();
        let notation = Arc::new(Notation::new(variant.clone()));
        Desk::open(name, notation, founding(&variant), Context::at(NOW))
            .unwrap()
            .0
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = decode(bytes) {
        let desk = &DESKS[text.len() % DESKS.len()];
        adjudicate(desk.notation(), &text);
        chat(desk, &text);
        file(desk.clone(), text);
    }
});

fn chat(desk: &Desk, text: &str) {
    let (reader, power) = (
        Reader::Gamesmaster,
        desk.variant().board().powers().nth(2).unwrap(),
    );
    desk.filed_sheets(&reader, power, OrderKind::Orders, desk.phase())
        .unwrap()[0]
        .editor
        .gist(text);
    let (old, new) = text.split_at(text.floor_char_boundary(text.len() / 2));
    desk.edit_of_orders(&reader, power, [old, new], Via::Discord)
        .unwrap();
}

fn file(mut desk: Desk, text: String) {
    let submit = Command::Submit {
        power: desk.variant().board().powers().nth(2),
        order_kind: OrderKind::Orders,
        text,
        via: Via::Site,
        replace: false,
    };
    let judge = Command::Judge { force: true };
    for command in [submit, judge.clone(), judge] {
        if desk
            .handle(Request::new(Actor::Gamesmaster, command), Context::at(NOW))
            .is_err()
        {
            return;
        }
        let _ = desk.orders(&Reader::Gamesmaster, None);
    }
}

fn adjudicate(notation: &Notation, text: &str) {
    let points_at_text = |problem: &Problem| {
        let mut span = problem.span.iter();
        assert!(span.all(|span| text.get(span.clone()).is_some()));
    };
    let sheet = match notation.read(text) {
        Ok(sheet) => sheet,
        Err(problem) => return points_at_text(&problem),
    };
    let (variant, rules) = (notation.variant(), notation.variant().rules());
    let phase = sheet.phase().unwrap_or(variant.calendar().start());
    let opening = Game::at(variant.clone(), rules, phase, variant.start().clone());
    let mut game = sheet.game(rules).map_or(opening, |(game, _)| game);
    if let Ok(reading) = sheet.orders(game.view()) {
        reading.problems().iter().for_each(points_at_text);
        game.play(&mut Judge::new(), reading.orders());
        notation.report(game.view(), Style::ALL[text.len() % Style::ALL.len()]);
        notation.explain(game.view(), None);
    }
    if let Ok(audit) = notation.audit(&[sheet], rules, None) {
        let remarks = audit.discrepancies().iter().chain(audit.gaps());
        remarks.for_each(|remark| points_at_text(&remark.problem));
    }
}
