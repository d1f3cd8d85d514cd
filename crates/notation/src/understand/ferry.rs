//! Finds the army that an order about a fleet's passenger means.

use chancery_judge::{Space, Terrain, UnitKind};

use super::meaning::Meaning;
use crate::read::written::{Action, Piece, Written};

impl Meaning<'_> {
    /// Whether `piece` is written as an army, and can only be one that is aboard a fleet.
    pub(super) fn is_passenger(&self, piece: &Piece) -> bool {
        let position = self.view.position();
        let readings = || piece.name.readings.iter().copied();
        let is_ashore = |space| {
            position
                .unit_at(space)
                .is_some_and(|unit| unit.kind == UnitKind::Army)
        };
        piece.kind == Some(UnitKind::Army)
            && readings().any(|space| position.passenger_at(space).is_some())
            && !readings().any(is_ashore)
    }

    /// A landing may name its army by its fleet, or by where that sails. The judge knows it by
    /// where it begins.
    pub(super) fn name_landers(&self, orders: &mut [Written]) {
        let is_landing = |written: &Written| matches!(written.action, Action::Land(_));
        for index in 0..orders.len().min(MAX_SEARCHED) {
            let piece = orders[index]
                .piece
                .as_ref()
                .filter(|_| is_landing(&orders[index]));
            let Some(piece) = piece else { continue };
            let near = &orders[..orders.len().min(MAX_SEARCHED)];
            let named = piece.name.readings.iter();
            let mut armies: Vec<_> = named.flat_map(|&it| self.landers(near, it)).collect();
            if armies.is_empty() && piece.kind != Some(UnitKind::Army) {
                let own = near[..index]
                    .iter()
                    .filter(|written| written.power == near[index].power);
                armies.extend(own.rev().find_map(boarder).into_iter().flatten());
            }
            if let Some(piece) = orders[index].piece.as_mut().filter(|_| !armies.is_empty()) {
                armies.sort_unstable();
                armies.dedup();
                (piece.name.readings, piece.kind) = (armies, Some(UnitKind::Army));
            }
        }
    }

    fn landers(&self, orders: &[Written], space: Space) -> Vec<Space> {
        let position = self.view.position();
        if self.view.variant().board().terrain(space) != Terrain::Sea {
            let army = position
                .unit_at(space)
                .filter(|unit| unit.kind == UnitKind::Army);
            return Vec::from_iter(army.map(|unit| unit.space()));
        }
        let aboard = self.aboard(orders, space);
        if !aboard.is_empty() {
            return aboard;
        }
        let sails_there = |written: &&Written| match &written.action {
            Action::Move { to, .. } => to.readings.contains(&space),
            _ => false,
        };
        let fleets = orders
            .iter()
            .filter(sails_there)
            .flat_map(|written| &written.piece);
        let seas = fleets.flat_map(|piece| &piece.name.readings);
        seas.flat_map(|&it| self.aboard(orders, it)).collect()
    }

    /// The army that is aboard the fleet in `sea`, or those that are ordered to board it.
    fn aboard(&self, orders: &[Written], sea: Space) -> Vec<Space> {
        if self.view.position().passenger_at(sea).is_some() {
            return vec![sea];
        }
        let boards_it = |written: &&Written| {
            (written.action.other()).is_some_and(|piece| piece.name.readings.contains(&sea))
        };
        let boarders = orders.iter().filter(boards_it).filter_map(boarder);
        boarders.flatten().copied().collect()
    }
}

/// No season has more orders. The bound keeps reading linear.
pub(super) const MAX_SEARCHED: usize = 1000;

/// The readings of the army that boards before the moves, if that is the order.
fn boarder(written: &Written) -> Option<&[Space]> {
    let boards = matches!(written.action, Action::Embark { late: false, .. });
    Some(&written.piece.as_ref().filter(|_| boards)?.name.readings)
}
