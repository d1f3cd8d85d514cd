//! Gives each unit its one command, and links it to the units that it helps or attacks.

use std::hint::cold_path;

use super::{Backing, Deed, Link, Post, Scratch, Season, Standing, Way};
use crate::legality::Checked;
use crate::piece::Piece;
use crate::routes::Routes;
use crate::{
    Board, Command, ImpliedOrders, ImpossibleMove, Location, Order, PhaseKind, Position, Situation,
    Space,
};

impl Scratch {
    fn reset(&mut self, size: usize) {
        let former = std::mem::replace(&mut self.size, size);
        self.posts.reset(size);
        self.ties.reset(size);
        // Only convoys and armies aboard leave a mark there.
        if !(self.voyagers.is_empty() && self.ferries.is_empty()) {
            self.transports.reset(former);
        }
        self.movers.clear();
        self.helpers.clear();
        self.voyagers.clear();
        self.ferries.clear();
        self.crossings.clear();
        self.countermands.clear();
        self.latecomers.clear();
        self.castaways.clear();
    }

    fn note_voyager(&mut self, army: Space) {
        if !std::mem::replace(&mut self.transports[army].is_voyager, true) {
            self.voyagers.push(army);
        }
    }

    /// [`Scratch::enlist`], compiled for the usual case. With no variations, convoys or coasts, the
    /// loop is small enough to keep the board and the position in registers.
    #[inline(never)]
    fn enlist_plain(
        &mut self,
        board: &Board,
        position: &Position,
        situation: &Situation,
        orders: &[Order],
        routes: &mut Routes,
    ) {
        let plain = Situation::new(board, situation.rules, PhaseKind::Movement, position);
        for order in orders {
            if self.enlist(&plain, order, None).is_err() {
                cold_path();
                self.enlist_any(situation, order, routes);
            }
        }
    }

    #[inline(never)]
    fn enlist_any(&mut self, situation: &Situation, order: &Order, routes: &mut Routes) {
        if self.enlist(situation, order, Some(routes)).is_err() {
            self.note_illegal(situation, order);
        }
    }

    #[inline(always)]
    fn enlist(
        &mut self,
        situation: &Situation,
        order: &Order,
        routes: Option<&mut Routes>,
    ) -> Checked<()> {
        situation.obey_movement(
            order,
            routes,
            #[inline(always)]
            |piece, command| match command {
                Command::Ferry(ferry) => self.note_ferry(order.power, piece, ferry),
                command => self.assign(piece, command, Standing::Ordered),
            },
        )
    }

    /// Of several legal orders to one unit, the first counts.
    #[inline(always)]
    pub(super) fn assign(&mut self, piece: Piece, command: Command, standing: Standing) {
        let Some(unit) = command.subject() else {
            return;
        };
        if self.posts[unit].standing.has_command() {
            return;
        }
        let post = |deed| Post {
            goal: Link::NONE,
            piece,
            standing,
            way: Way::Overland,
            deed,
        };
        match command {
            Command::Move { to, via_convoy, .. } => {
                self.posts[unit] = Post {
                    goal: Link::to(to.space),
                    ..post(if via_convoy {
                        Deed::MoveViaConvoy
                    } else {
                        Deed::Move
                    })
                };
                self.ties[unit].next = self.ties[to.space].first_attacker.push(unit);
                self.movers.push(unit);
                if via_convoy {
                    self.note_voyager(unit);
                }
            }
            Command::SupportHold { holder, .. } => {
                self.assign_help(unit, post(Deed::Support), Backing::staying(holder));
            }
            Command::SupportMove { from, to, .. } => {
                self.assign_help(unit, post(Deed::Support), Backing::moving(from, to));
            }
            Command::Convoy { from, to, .. } => {
                self.assign_help(unit, post(Deed::Convoy), Backing::moving(from, to.into()));
            }
            Command::Ferry(_) => self.posts[unit] = post(Deed::Board),
            _ => self.posts[unit] = post(Deed::Hold),
        }
    }

    #[inline(always)]
    fn assign_help(&mut self, helper: Space, post: Post, backing: Backing) {
        (self.posts[helper], self.backings[helper]) = (post, backing);
        self.helpers.push(helper);
    }

    #[inline(always)]
    fn link_helpers(&mut self) {
        let mut cursor = self.helpers.cursor();
        while let Some(helper) = self.helpers.advance(&mut cursor) {
            self.link(helper, self.backed_by(helper));
        }
    }

    /// As [`Season::helped_by`], where no army is aboard a fleet.
    #[inline(always)]
    fn backed_by(&self, helper: Space) -> Option<Space> {
        let backing = &self.backings[helper];
        let post = &self.posts[backing.unit];
        (backing.fits(post) && post.standing != Standing::Forfeit).then_some(backing.unit)
    }

    #[inline(always)]
    fn link(&mut self, helper: Space, helped: Option<Space>) {
        match helped {
            Some(army) if self.posts[helper].deed == Deed::Convoy => {
                self.ties[helper].next = self.ties[army].first_convoy.push(helper);
                self.note_voyager(army);
            }
            Some(unit) => self.ties[helper].next = self.ties[unit].first_supporter.push(helper),
            None => {}
        }
    }

    #[cold]
    fn note_illegal(&mut self, situation: &Situation, &Order { power, command }: &Order) {
        let unit = command
            .subject()
            .and_then(|space| situation.position.unit_at(space));
        let Some(unit) = unit.filter(|unit| unit.power == power) else {
            return;
        };
        let forfeits = matches!(command, Command::Move { .. })
            && situation.rules.impossible_move == ImpossibleMove::ForfeitsSupport;
        let standing = &mut self.posts[unit.space()].standing;
        match *standing {
            Standing::Unordered | Standing::Confused if forfeits => *standing = Standing::Forfeit,
            Standing::Unordered => *standing = Standing::Confused,
            _ => {}
        }
    }
}

impl Season<'_> {
    pub(super) fn muster(&mut self, orders: &[Order]) {
        let halves = 1 + usize::from(self.has_army_fleets());
        self.scratch.reset(self.situation.board.size() * halves);
        self.routes.forget();
        let situation @ Situation {
            board, position, ..
        } = &self.situation;
        if self.is_varied() {
            orders
                .iter()
                .for_each(|order| self.scratch.enlist_any(situation, order, self.routes));
        } else {
            self.scratch
                .enlist_plain(board, position, situation, orders, self.routes);
        }
        if self.situation.rules.implied_orders == ImpliedOrders::Accepted {
            self.imply_moves();
        }
        if self.has_army_fleets() {
            self.embark();
            let mut cursor = self.scratch.helpers.cursor();
            while let Some(helper) = self.scratch.helpers.advance(&mut cursor) {
                self.scratch.link(helper, self.helped_by(helper));
            }
        } else {
            self.scratch.link_helpers();
        }
    }

    #[cold]
    fn imply_moves(&mut self) {
        let mut cursor = self.scratch.helpers.cursor();
        while let Some(helper) = self.scratch.helpers.advance(&mut cursor) {
            let Some((mover, _)) = self.move_named_by(helper) else {
                continue;
            };
            if self.post(mover).standing != Standing::Unordered {
                continue;
            }
            let (unit, goal) = (self.unit(mover), self.agreed_goal(mover));
            let implied = goal.map(|to| Order::new(unit.power, Command::move_to(mover, to)));
            let assign = |piece, command| self.scratch.assign(piece, command, Standing::Implied);
            let obeyed =
                implied.map(|it| self.situation.obey_movement(&it, Some(self.routes), assign));
            if obeyed != Some(Ok(())) {
                self.scratch.posts[mover].standing = Standing::Confused;
            }
        }
    }

    /// The move of one of its own power's units that `helper` supports or convoys.
    fn move_named_by(&self, helper: Space) -> Option<(Space, Location)> {
        let (from, to) = match self.command(helper)? {
            Command::SupportMove { from, to, .. } => (from, to),
            Command::Convoy { from, to, .. } => (from, to.into()),
            _ => return None,
        };
        (self.unit(from).power == self.unit(helper).power).then_some((from, to))
    }

    /// Where its own side expects `mover` to go, unless they disagree.
    fn agreed_goal(&self, mover: Space) -> Option<Location> {
        let goals = || {
            let helpers = self.scratch.helpers.iter();
            let named = helpers.filter_map(|helper| self.move_named_by(helper));
            named.filter(|named| named.0 == mover).map(|named| named.1)
        };
        let exact = goals().max()?;
        let agree = goals().all(|goal| goal == exact || goal == exact.space.into());
        agree.then_some(exact)
    }

    /// The unit whose order matches the support or convoy of `helper`.
    pub(super) fn helped_by(&self, helper: Space) -> Option<Space> {
        if self.has_army_fleets() {
            let landing = self.landing_backed_by(self.command(helper)?);
            if landing.is_some() || self.transport(self.scratch.backings[helper].unit).embarked {
                return landing;
            }
        }
        self.scratch.backed_by(helper)
    }
}
