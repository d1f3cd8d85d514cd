//! The words for transmitters, receivers and travel between levels.

use chancery_game::mechanics::{Piece, Special, Work};
use chancery_judge::{PhaseKind, Space};

use crate::mechanics::{Form, Terms};

const fn form(phrases: &'static [&'static str], order: fn(Terms) -> Option<Special>) -> Form {
    Form {
        phrases,
        season: Some(PhaseKind::Movement),
        order,
    }
}

pub(crate) const FORMS: &[Form] = &[
    form(&["build|builds|b DEVICE", "DEVICE b"], |terms| {
        Some(Special::Work(Work::Build(terms.piece()?)))
    }),
    form(
        &[
            "send|transmit UNIT TO LEVEL",
            "UNIT travels|travel|jumps|goes|moves? TO LEVEL",
        ],
        |terms| {
            let (unit, to) = (terms.piece()?, terms.level?);
            Some(Special::Work(Work::Travel { unit, to }))
        },
    ),
    form(
        &[
            "TRANSMITTER sends|send|transmits|transmit|operates TO LEVEL",
            "TRANSMITTER sends|send|transmits|transmit|operates",
            "TRANSMITTER TO LEVEL",
            "operate TRANSMITTER",
        ],
        |terms| {
            let (at, to) = (terms.space?, terms.level);
            Some(Special::Work(Work::Send { at, to }))
        },
    ),
    form(
        &[
            "RECEIVER receives|receive|operates? from LEVEL",
            "RECEIVER receives|receive|operates",
            "operate RECEIVER",
        ],
        |terms| {
            let (at, from) = (terms.space?, terms.level);
            Some(Special::Work(Work::Receive { at, from }))
        },
    ),
    form(&["move? DEVICE moves? TO GOAL"], |terms| {
        let (device, to) = (terms.piece()?, terms.goal?);
        Some(Special::Work(Work::Move { device, to }))
    }),
    form(&["DEVICE h|hold|holds|stands|stays"], |terms| {
        Some(Special::Work(Work::Hold(terms.piece()?)))
    }),
    form(&["dismantle|dismantles DEVICE"], |terms| {
        Some(Special::Demobilize(terms.piece()?))
    }),
    // Otherwise a slip in the rest would make prose of it.
    form(&["TRANSMITTER", "RECEIVER"], |_| None),
];

pub(crate) fn words(
    work: Work,
    piece: impl Fn(Piece) -> String,
    place: impl Fn(Space) -> String,
) -> String {
    let who = piece(work.piece());
    match work {
        Work::Build(_) => format!("Build {who}"),
        Work::Hold(_) => format!("{who} H"),
        Work::Move { to, .. } => format!("{who} - {}", place(to)),
        Work::Travel { to, .. } => format!("{who} to level {to}"),
        Work::Send { to: None, .. } => format!("{who} sends"),
        Work::Send { to: Some(to), .. } => format!("{who} sends to level {to}"),
        Work::Receive { from: None, .. } => format!("{who} receives"),
        Work::Receive {
            from: Some(from), ..
        } => format!("{who} receives from level {from}"),
    }
}
