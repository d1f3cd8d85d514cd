//! The legal orders of a movement phase.
//!
//! Every support and convoy is for a move. So the moves are found first, each once, and filed where
//! the units that could help with them will look.

use super::buckets::Buckets;
use crate::legality::{Approach, Means};
use crate::piece::Piece;
use crate::routes::Routes;
use crate::space::PerSpace;
use crate::{Command, Location, Order, Situation, Space};

/// Working memory, and what the latest [`Maneuvers::survey`] found.
#[derive(Clone, Debug, Default)]
pub(super) struct Maneuvers {
    routes: Routes,
    /// The moves into each space.
    approaches: Buckets<Approach>,
    /// The two ends of each voyage that a unit could make or convoy.
    voyages: Buckets<[Space; 2]>,
    /// The shores that one army might be carried to.
    shores: Vec<Space>,
    /// The latest army that had each space among its `shores`.
    visitors: PerSpace<Option<Space>>,
    ferries: Vec<Command>,
}

impl Maneuvers {
    /// Finds the moves. If `only` one unit is to be listed, it leaves out the voyages of no concern to that.
    pub fn survey(&mut self, situation: &Situation, only: Option<Space>) {
        let board = situation.board;
        self.routes.forget();
        self.approaches.reset(board.size());
        self.voyages.reset(board.size());
        self.visitors.reset(board.size(), None);
        for (from, piece) in situation.position.pieces() {
            self.survey_steps(situation, piece, from);
            if piece.is_army() && board.terrain(from).is_shore() {
                self.survey_voyages(situation, piece, from, only);
            }
            if situation.army_fleets.is_some() {
                let landings = board.spaces().filter(|&to| situation.might_land(from, to));
                landings
                    .for_each(|to| self.file(situation, piece, from, to.into(), Means::Landing));
            }
        }
    }

    fn survey_steps(&mut self, situation: &Situation, piece: Piece, from: Space) {
        let exits = situation.board.exits(from, piece.stance());
        for (index, &to) in exits.iter().enumerate() {
            self.file(situation, piece, from, to, Means::Step);
            // Of several coasts, a support need not name one.
            if to.coast.is_some()
                && exits[..index]
                    .iter()
                    .filter(|it| it.space == to.space)
                    .count()
                    == 1
            {
                self.file(situation, piece, from, to.space.into(), Means::Step);
            }
        }
    }

    #[inline(never)]
    fn survey_voyages(
        &mut self,
        situation: &Situation,
        piece: Piece,
        from: Space,
        only: Option<Space>,
    ) {
        let board = situation.board;
        self.shores.clear();
        situation.in_place(&mut self.routes).explore(board, from);
        self.routes.for_each_sea(board, |sea| {
            for &shore in board.shores_by(sea) {
                if self.visitors[shore].replace(from) != Some(from) {
                    self.shores.push(shore);
                }
            }
        });
        if let Some(unit) = only.filter(|&it| it != from && !self.routes.include(board, it)) {
            self.shores.retain(|&to| board.border(unit, to).exists());
        }
        for index in 0..self.shores.len() {
            let to = self.shores[index];
            if situation.trace_fleets(from, to, &mut self.routes) {
                self.voyages.push(from, [from, to]);
                self.routes
                    .for_each_sea(board, |sea| self.voyages.push(sea, [from, to]));
                self.file(situation, piece, from, to.into(), Means::Convoy);
            }
        }
    }

    /// A move that could be made by several means is filed only for the one that the check names.
    #[inline(always)]
    fn file(
        &mut self,
        situation: &Situation,
        piece: Piece,
        from: Space,
        to: Location,
        means: Means,
    ) {
        if let Some(approach) = situation.approach(piece, from, to, || means == Means::Convoy)
            && approach.means == means
        {
            self.approaches.push(to.space, approach);
        }
    }

    pub fn list(&mut self, situation: &Situation, unit: Space, orders: &mut Vec<Order>) {
        let power = situation.position.piece(unit).power();
        if let Ok(piece) = situation.own_unit(power, unit) {
            let mut add = |command| orders.push(Order::new(power, command));
            let exits = situation.board.exits(unit, piece.stance());
            add(Command::Hold { unit });
            for &to in exits {
                if piece.is_army() || situation.check_sailing(piece, unit, to).is_ok() {
                    add(Command::move_to(unit, to));
                }
            }
            for [from, to] in self.voyages.of(unit) {
                add(match from == unit {
                    true => Command::Move {
                        unit,
                        to: to.into(),
                        via_convoy: true,
                    },
                    false => Command::Convoy { unit, from, to },
                });
            }
            self.list_supports(situation, piece, unit, exits, orders);
        }
        if situation.army_fleets.is_some() {
            self.list_ferries(situation, unit, orders);
        }
    }

    #[inline(never)]
    fn list_supports(
        &mut self,
        situation: &Situation,
        piece: Piece,
        unit: Space,
        exits: &[Location],
        orders: &mut Vec<Order>,
    ) {
        // It does not branch, since no processor can guess which will stand.
        let mut add_if = |is_legal: bool, command| {
            let before = orders.len();
            orders.push(Order::new(piece.power(), command));
            orders.truncate(before + usize::from(is_legal));
        };
        let mut latest = unit;
        for &Location { space: holder, .. } in exits {
            let is_other_coast = std::mem::replace(&mut latest, holder) == holder;
            if is_other_coast || situation.check_supporter(piece, unit, holder).is_err() {
                continue;
            }
            add_if(
                situation.check_helped(holder).is_ok(),
                Command::SupportHold { unit, holder },
            );
            for approach @ Approach { from, to, .. } in self.approaches.of(holder) {
                let aid = situation.check_aid(unit, approach, Some(&mut self.routes));
                add_if(aid.is_ok(), Command::SupportMove { unit, from, to });
            }
        }
    }

    #[cold]
    fn list_ferries(&mut self, situation: &Situation, army: Space, orders: &mut Vec<Order>) {
        self.ferries.clear();
        self.ferries
            .extend(situation.ferries(army).map(Command::Ferry));
        self.ferries.sort_unstable();
        self.ferries.dedup();
        for power in situation.board.powers() {
            let ferries = self.ferries.iter().map(|&it| Order::new(power, it));
            orders.extend(ferries.filter(|&it| situation.understand(it, &mut self.routes).is_ok()));
        }
    }
}
