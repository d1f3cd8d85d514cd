//! The legal orders of a movement phase.
//!
//! Every support and convoy is for a move. So the moves are found first, each once, and filed where
//! the units that could help with them will look.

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
    approaches: PerSpace<Vec<Approach>>,
    /// For each unit, its moves and its convoys.
    travels: PerSpace<Vec<Order>>,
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
        self.approaches.clear_each(board.size());
        self.travels.clear_each(board.size());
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

    #[inline(never)]
    fn survey_steps(&mut self, situation: &Situation, piece: Piece, from: Space) {
        let exits = situation.board.exits(from, piece.stance());
        let step = |&to: &Location| Order::new(piece.power(), Command::move_to(from, to));
        let travels = &mut self.travels[from];
        match situation.is_laden(from) {
            true => travels.extend(
                exits
                    .iter()
                    .filter(|&&to| {
                        piece.is_army() || situation.check_sailing(piece, from, to).is_ok()
                    })
                    .map(step),
            ),
            false => travels.extend(exits.iter().map(step)),
        }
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
        let (board, position) = (situation.board, situation.position);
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
                let voyage = Command::Move {
                    unit: from,
                    to: to.into(),
                    via_convoy: true,
                };
                self.travels[from].push(Order::new(piece.power(), voyage));
                self.routes.for_each_sea(board, |unit| {
                    let convoy = Order::new(
                        position.piece(unit).power(),
                        Command::Convoy { unit, from, to },
                    );
                    self.travels[unit].push(convoy);
                });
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
            self.approaches[to.space].push(approach);
        }
    }

    #[inline(always)]
    pub fn list(&mut self, situation: &Situation, unit: Space, orders: &mut Vec<Order>) {
        let power = situation.position.piece(unit).power();
        if let Ok(piece) = situation.own_unit(power, unit) {
            orders.push(Order::new(power, Command::Hold { unit }));
            orders.extend_from_slice(&self.travels[unit]);
            match situation.board.terrain(unit).carries_convoys() {
                true => self.list_supports::<true>(situation, piece, unit, orders),
                false => self.list_supports::<false>(situation, piece, unit, orders),
            }
        }
        if situation.army_fleets.is_some() {
            self.list_ferries(situation, unit, orders);
        }
    }

    /// Only a fleet at sea may be needed to carry the army that it would support.
    #[inline(never)]
    fn list_supports<const IS_AT_SEA: bool>(
        &mut self,
        situation: &Situation,
        piece: Piece,
        unit: Space,
        orders: &mut Vec<Order>,
    ) {
        // It does not branch, since no processor can guess which will stand.
        let mut add_if = |is_legal: bool, command| {
            let before = orders.len();
            orders.push(Order::new(piece.power(), command));
            orders.truncate(before + usize::from(is_legal));
        };
        let mut latest = unit;
        for &Location { space: holder, .. } in situation.board.exits(unit, piece.stance()) {
            let is_other_coast = std::mem::replace(&mut latest, holder) == holder;
            if is_other_coast || situation.check_support_across(unit, holder).is_err() {
                continue;
            }
            add_if(
                situation.check_helped(holder).is_ok(),
                Command::SupportHold { unit, holder },
            );
            for &approach @ Approach { from, to, .. } in &self.approaches[holder] {
                let aid = situation.check_aid(unit, IS_AT_SEA, approach, &mut self.routes);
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
