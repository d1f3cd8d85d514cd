//! Finds the legal order that is most like what was written.

use chancery_game::View;
use chancery_judge::{Command, Order};

use super::Entry;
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
        orders.extend(view.variant().board().spaces().flat_map(orders_in));
    }
    let written = &sheet.text[entry.written.span.clone()];
    // A failed move is best mended by another move, however short a hold is to write.
    let points = written.contains(['-', '–', '>', '→']);
    let holds = |order: &Order| matches!(order.command, Command::Hold { .. });
    super::meaning::prefer(&mut orders, |order| !(points && holds(order)));
    let written = letters(written);
    let distance = |&order: &Order| {
        let forms = [
            notation.order(view, order),
            notation.order_in_full(view, order),
        ];
        let distances = forms.map(|form| strsim::osa_distance(&written, &letters(&form)));
        distances[0].min(distances[1])
    };
    let nearest = orders.into_iter().min_by_key(distance)?;
    Some(format!(
        "the nearest legal order is `{}`",
        notation.order(view, nearest)
    ))
}
