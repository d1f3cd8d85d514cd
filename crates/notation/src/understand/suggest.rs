//! Finds the legal order that is most like what was written.

use std::cmp::Reverse;

use chancery_game::View;
use chancery_judge::Order;

use super::Entry;
use super::meaning::prefer;
use crate::Sheet;
use crate::lexicon::fold;

/// Only so many problems in one text get a suggestion: each costs a search.
pub(super) const MAX_SUGGESTIONS: usize = 50;
/// Only so much of a bad order is compared.
const MAX_COMPARED: usize = 60;

fn letters(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(fold);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(MAX_COMPARED).collect()
}

pub(super) fn nearest(sheet: &Sheet, view: View, entry: &Entry) -> Option<String> {
    let (notation, power) = (sheet.notation, entry.power?);
    let orders_in = |space| {
        let orders = view.legal_orders(space).into_iter();
        orders.filter(move |order| order.power == power)
    };
    let mut orders: Vec<_> = entry.unit.into_iter().flat_map(orders_in).collect();
    if orders.is_empty() {
        // Another power's unit is named on purpose far more often than by a slip.
        if entry.unit.is_some_and(|space| {
            view.situation()
                .actor_at(space)
                .is_some_and(|unit| unit.power != power)
        }) {
            return None;
        }
        orders.extend(view.variant().board().spaces().flat_map(orders_in));
    }
    let written = &sheet.text[entry.written.span.clone()];
    let verb = first_verb(written);
    let same_verb = |&order: &Order| first_verb(&notation.order(view, order)) == verb;
    prefer(&mut orders, |order| verb.is_some() && same_verb(order));
    let written = letters(written);
    let likeness = |&order: &Order| {
        let forms = [
            notation.order(view, order),
            notation.order_in_full(view, order),
        ];
        let [short, full] = forms.map(|form| strsim::jaro(&written, &letters(&form)));
        (short.max(full) * 1e6) as u32
    };
    let nearest = orders
        .into_iter()
        .min_by_key(|order| Reverse(likeness(order)))?;
    Some(format!(
        "the nearest legal order is `{}`",
        notation.order(view, nearest)
    ))
}

/// Whether the text first moves (`-`), supports (`s`) or convoys (`c`).
fn first_verb(text: &str) -> Option<char> {
    let text = text
        .to_lowercase()
        .replace(['-', '–', '—', '>', '→'], " - ");
    let mut words = text.split(|c: char| !c.is_alphabetic() && c != '-');
    words.find_map(|word| match word {
        "-" | "to" => Some('-'),
        _ if word == "s" || word.starts_with("sup") => Some('s'),
        _ if word == "c" || word.starts_with("conv") => Some('c'),
        _ => None,
    })
}
