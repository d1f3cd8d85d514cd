//! Text to orders as written.
//!
//! `token` cuts the text up, and `passages` and `script` take out what is no order. `walk` goes
//! through the rest and tries, at each token, a heading, a line of a centre chart and a `clause`;
//! `prose` decides whether a clause was meant. What fits nothing is passed over one token at a
//! time, so that one bad order costs no other. Last, `account` weighs the words that were passed
//! over, since they may change an order or take it back.

mod account;
mod action;
mod chart;
mod clause;
mod condition;
mod cues;
mod cursor;
mod ending;
mod ferry;
mod finish;
mod glued;
mod heading;
mod lead;
mod leftover;
mod lists;
mod marks;
mod markup;
mod para_time;
mod passages;
mod prose;
pub(crate) mod script;
mod season;
mod second_thought;
mod special;
mod subjects;
mod tail;
mod terms;
mod token;
mod verb;
mod vocabulary;
mod walk;
pub(crate) mod written;

use chancery_judge::{Power, Space};

use self::account::Use;
use self::clause::Adjust;
use self::cursor::Cursor;
use self::prose::Context;
pub(crate) use self::vocabulary::is_reserved;
use self::written::{Name, Section};
use crate::{Notation, Problem};

fn walk(cursor: Cursor) -> Vec<Section> {
    let mut walk = Walk {
        cursor,
        uses: vec![Use::None; cursor.tokens.len()],
        finished: Vec::new(),
        section: Section::default(),
        interrupted: None,
        power: None,
        after_heading: false,
        carried: None,
        is_carried_inline: false,
        context: Context::default(),
        last_indent: None,
        helpers_end: None,
    };
    while walk.cursor.peek().is_some() {
        walk.step();
    }
    walk.end_history();
    walk.finished.push(walk.section);
    for section in &mut walk.finished {
        finish::weigh_letter_case(cursor.notation, section);
        account::settle(cursor, &walk.uses, section);
        finish::doubt_listed_units(cursor, section);
        finish::settle_phase(section);
    }
    walk.finished
}

struct Walk<'a> {
    cursor: Cursor<'a>,
    /// What has been made of each token.
    uses: Vec<Use>,
    finished: Vec<Section>,
    section: Section,
    /// The section and power to go back to after a line of history.
    interrupted: Option<(Section, Option<Power>)>,
    power: Option<Power>,
    after_heading: bool,
    carried: Option<Adjust>,
    /// That verb was part of an order, and no label.
    is_carried_inline: bool,
    context: Context,
    /// The indentation of the last order, if it began its line.
    last_indent: Option<usize>,
    /// The token just after the last list of helpers.
    helpers_end: Option<usize>,
}

/// The readings of a text that is one name and nothing more.
pub(crate) fn space_name(notation: &Notation, text: &str) -> Vec<Space> {
    let tokens = token::tokenize(notation, text);
    let mut cursor = Cursor::new(notation, text, &tokens);
    let name = cursor.piece().filter(|_| cursor.peek().is_none());
    name.map(|piece| piece.name.readings).unwrap_or_default()
}

/// The first `A Xyz` in `text`. Among orders it would pass for prose.
pub(crate) fn unknown_unit(notation: &Notation, text: &str) -> Option<Problem> {
    let tokens = token::tokenize(notation, text);
    let places = (0..tokens.len()).map(|at| Cursor::new(notation, text, &tokens).ahead(at));
    let mut units = places.filter_map(|mut cursor| cursor.lettered_piece());
    let unknown = units.find(|piece| piece.name.readings.is_empty())?;
    Some(unknown_space(text, &unknown.name))
}

fn unknown_space(text: &str, name: &Name) -> Problem {
    let message = format!(
        "`{}` is not a space on this board",
        &text[name.span.clone()]
    );
    Problem::error(name.span.clone(), message)
}
