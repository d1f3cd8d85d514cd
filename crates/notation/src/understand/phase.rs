//! What only the phase and the position can settle about the shape of an order.

use std::collections::HashSet;

use chancery_game::View;
use chancery_judge::{Order, PhaseKind, Space};

use super::meaning::Meaning;
use crate::Problem;
use crate::read::written::{Action, Assertion, Piece, Section, Sign, Standing, Written};

/// More units than this, with no verb, are a list of those on the board.
const MAX_REMOVALS: usize = 6;

impl Meaning<'_> {
    /// The section's orders, with each sign and each doubtful `Eng` given its meaning.
    pub fn for_this_phase(&self, section: &Section) -> Vec<Written> {
        let kind = self.view.phase().kind();
        // A report of the moves, with the retreats printed beside them.
        let only_afterthoughts =
            kind == PhaseKind::Retreat && section.orders.iter().any(|written| written.afterthought);
        let pieces = section
            .orders
            .iter()
            .filter_map(|written| written.piece.as_ref());
        let ordered: HashSet<_> = pieces
            .flat_map(|piece| piece.name.readings.iter().copied())
            .collect();
        let mut orders = Vec::new();
        for written in section
            .orders
            .iter()
            .filter(|written| written.afterthought || !only_afterthoughts)
            .chain(section.hints.iter().filter(|_| kind == PhaseKind::Movement))
        {
            let mut written = written.clone();
            match (kind, written.sign, &written.action) {
                (PhaseKind::Adjustment, Some(Sign::Plus), Action::Alone) => {
                    written.action = Action::Build;
                }
                (PhaseKind::Adjustment, _, Action::Alone)
                    if self.view.situation().is_placement() =>
                {
                    written.action = Action::Build;
                }
                (PhaseKind::Adjustment, None | Some(Sign::Minus), Action::Alone)
                    if is_plain_build(self.view, &written) =>
                {
                    written.action = Action::Build;
                }
                (PhaseKind::Adjustment, Some(_), Action::Alone) => written.action = Action::Disband,
                (_, Some(Sign::Removed), Action::Alone) => continue,
                // `I have A Par` is no hold.
                (PhaseKind::Movement, _, Action::Alone)
                    if written.is_introduced && written.standing.is_given() =>
                {
                    written.standing = Standing::Hinted;
                }
                _ => {}
            }
            let cut_short = || self.without_its_object(&written, &ordered);
            match self.support_of_a_space(&written).or_else(cut_short) {
                Some(both) => orders.extend(both),
                None => orders.push(written),
            }
        }
        if kind == PhaseKind::Adjustment {
            self.drop_standing_units(&mut orders);
        }
        if kind == PhaseKind::Adjustment && self.view.variant().has_levels() {
            // A report lists them by level, and not in their sequence.
            orders.sort_by_key(|written| {
                written.is_marked_as_failing()
                    || written.claims(|assertion| matches!(assertion, Assertion::Illegal))
            });
        }
        self.name_landers(&mut orders);
        orders
    }

    /// Beside builds or removals, the units that stay may be listed too.
    fn drop_standing_units(&self, orders: &mut Vec<Written>) {
        let adjusts = |written: &Written| {
            matches!(
                written.action,
                Action::Build | Action::Disband | Action::Waive
            )
        };
        let stays = |written: &Written| {
            let mut spaces = written.piece.iter().flat_map(|piece| &piece.name.readings);
            matches!(written.action, Action::Hold | Action::Alone)
                && spaces.any(|&written| self.view.position().unit_at(written).is_some())
        };
        // In `A Sil` alone, a power that owes a removal may mean that unit.
        let is_listing = orders.iter().filter(|written| stays(written)).count() > MAX_REMOVALS;
        if orders.iter().any(adjusts) || is_listing {
            orders.retain(|written| !stays(written));
        }
    }

    /// Splits `A Mar supports` from the line below it, if that line is all that is said of one of
    /// the power's own units, and so is that unit's order.
    fn without_its_object(
        &self,
        written: &Written,
        ordered: &HashSet<Space>,
    ) -> Option<[Written; 2]> {
        let (at, other) = (written.wraps_at?, written.action.other()?);
        let unit = |piece: &Piece| {
            piece
                .name
                .readings
                .iter()
                .find_map(|&piece| self.view.position().unit_at(piece))
        };
        let is_own = unit(other)?.power == unit(written.piece.as_ref()?)?.power;
        if !is_own
            || other.nation.is_some()
            || other
                .name
                .readings
                .iter()
                .any(|space| ordered.contains(space))
            || written.is_marked()
        {
            return None;
        }
        let (mut first, mut second) = (written.clone(), written.clone());
        first.span.end = self.sheet.text[..at].trim_end().len();
        let message = "the order does not say which unit it helps";
        first.fault = Some(Problem::error(first.span.clone(), message));
        first.action = Action::Unclear;
        (second.span.start, second.piece) = (at, Some(other.clone()));
        second.action = own_order(&written.action);
        Some([first, second])
    }

    /// Splits `F Lon S Eng A Yor-Wal` into two orders, if only that makes sense of the position.
    fn support_of_a_space(&self, written: &Written) -> Option<[Written; 2]> {
        let space = written.or_support_of.clone()?;
        let mut other = written.action.other()?.clone();
        let nation = other.nation.take();
        let position = self.view.position();
        let mut units = other
            .name
            .readings
            .iter()
            .filter_map(|&it| position.unit_at(it));
        let own = units.find(|unit| Some(unit.power) == written.power)?;
        let mut support = written.clone();
        support.span.end = space.name.span.end;
        support.action = Action::SupportHold(space);
        let mut next = written.clone();
        next.span.start = support.span.end;
        next.action = own_order(&written.action);
        next.piece = Some(other);
        support.claims.clear();
        let is_legal = |written: &Written| {
            let command = self.of(written.clone()).1;
            command.is_some_and(|command| self.view.check(Order::new(own.power, command)).is_ok())
        };
        // Nobody gives the nationality of their own unit across a line break.
        let broken = self.sheet.text[next.span.clone()]
            .trim_start_matches(' ')
            .starts_with('\n');
        let as_written = nation == Some(own.power) && is_legal(written) && !broken;
        (is_legal(&support) && !as_written).then_some([support, next])
    }
}

/// What a unit does that is supported or convoyed by `action`.
fn own_order(action: &Action) -> Action {
    let to = action.destination().cloned();
    to.map_or(Action::Hold, |to| Action::Move {
        to,
        via_convoy: false,
    })
}

/// Whether a unit that is named alone in Winter is to be built: none is there, and one may be.
pub(crate) fn is_plain_build(view: View, written: &Written) -> bool {
    let situation = view.situation();
    let powers = view.variant().board().powers();
    let builders = powers.filter(|&it| written.author().is_none_or(|own| own == it));
    let mut sites = builders.flat_map(|power| situation.build_sites(power));
    let spaces = written
        .piece
        .as_ref()
        .map_or(&[][..], |piece| &piece.name.readings);
    view.phase().kind() == PhaseKind::Adjustment && sites.any(|space| spaces.contains(&space))
}
