//! What only a whole section can show about its orders.

use chancery_judge::{PhaseKind, Terrain};

use super::cursor::Cursor;
use super::token::Case;
use super::written::{Action, Evidence, Section, Written};
use crate::{Notation, Span};

/// Letter case is a result only where nearly every move has one end in capitals, and those
/// capitals are not just the common habit of writing seas so.
pub(super) fn weigh_letter_case(notation: &Notation, section: &mut Section) {
    let board = notation.variant.board();
    let is_move = |written: &&Written| matches!(written.action, Action::Move { .. });
    let is_cased = |written: &&Written| {
        written
            .claims
            .iter()
            .any(|claim| claim.shown_by == Evidence::NameCase)
    };
    let moves = || section.orders.iter().filter(is_move);
    let names = || moves().filter(is_cased).flat_map(Written::names);
    let lower = names().any(|name| name.case == Case::Lower);
    let is_land = |&space| board.terrain(space) != Terrain::Sea;
    let land = names().any(|name| name.case == Case::Upper && name.readings.iter().all(is_land));
    let cased = (lower || land) && moves().filter(is_cased).count() * 4 >= moves().count() * 3;
    for order in &mut section.orders {
        order.claims.retain(|claim| match claim.shown_by {
            Evidence::Mark => true,
            Evidence::NameCase => cased,
            Evidence::VerbCase => cased && lower,
        });
    }
}

/// In `A Kie, A Ruh S A Mun`, Kiel may hold or may support too, if it is near enough to.
pub(super) fn doubt_listed_units(cursor: Cursor, section: &mut Section) {
    let board = cursor.notation.variant.board();
    let mut shared: Option<(Span, Action)> = None;
    for order in section.orders.iter_mut().rev() {
        let is_listed = |it: &(Span, Action)| {
            cursor
                .text
                .get(order.span.end..it.0.start)
                .is_some_and(|text| [",", "/"].contains(&text.trim_matches(' ')))
        };
        let next = shared.take().filter(is_listed);
        let Some((span, action)) =
            next.filter(|_| matches!(order.action, Action::Alone) && order.claims.is_empty())
        else {
            let helps = order.action.other().is_some() && order.claims.is_empty();
            let is_mutual = cursor.text[order.span.clone()]
                .split(' ')
                .any(|part| part.eq_ignore_ascii_case("ms"));
            shared = (helps && !is_mutual).then(|| (order.span.clone(), order.action.clone()));
            continue;
        };
        let places = || order.piece.iter().flat_map(|piece| &piece.name.readings);
        let target = action
            .destination()
            .or(action.other().map(|piece| &piece.name));
        let could_help = match action {
            Action::Convoy(..) => places().any(|&it| board.terrain(it).carries_convoys()),
            _ => (places().flat_map(|&it| board.neighbors(it)))
                .any(|space| target.is_some_and(|name| name.readings.contains(&space))),
        };
        if could_help {
            order.doubt(span.clone());
        }
        shared = Some((order.span.start..span.end, action));
    }
}

/// Under `Fall 1901`, nothing but retreats and disbands means the retreat phase.
pub(super) fn settle_phase(section: &mut Section) {
    let retreats =
        |written: &Written| matches!(written.action, Action::Retreat(_) | Action::Disband);
    if let Some(heading) = &mut section.heading
        && heading.phase.kind() == PhaseKind::Movement
        && !heading.exact
        && !section.orders.is_empty()
        && section.orders.iter().all(retreats)
    {
        heading.phase = heading.phase.retreats();
    }
}
