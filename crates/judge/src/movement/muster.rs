//! Gives each unit its one command, and links it to the units that it helps or attacks.

use super::{Backing, Post, Scratch, Season, Standing, Way};
use crate::{Command, ImpliedOrders, ImpossibleMove, Location, Order, Power, Space};

impl Scratch {
    fn reset(&mut self, size: usize) {
        self.size = size;
        self.posts.reset(size);
        self.ties.reset(size);
        self.transports.reset(size);
        self.movers.clear();
        self.helpers.clear();
        self.voyagers.clear();
        self.ferries.clear();
        self.crossings.clear();
        self.countermands.clear();
        self.latecomers.clear();
        self.castaways.clear();
    }

    #[cold]
    fn note_voyager(&mut self, army: Space) {
        if !std::mem::replace(&mut self.transports[army].is_voyager, true) {
            self.voyagers.push(army);
        }
    }
}

impl Season<'_> {
    pub(super) fn muster(&mut self, orders: &[Order]) {
        let halves = 1 + usize::from(self.has_army_fleets());
        self.scratch.reset(self.situation.board.size() * halves);
        let situation = self.situation;
        let mut routes = std::mem::take(&mut self.scratch.routes);
        routes.forget();
        for order in orders {
            let obeyed = situation.obey_movement(
                order,
                &mut routes,
                #[inline(always)]
                |command| match command {
                    Command::Ferry(ferry) => self.note_ferry(order.power, ferry),
                    command => self.assign(order.power, command, Standing::Ordered),
                },
            );
            if obeyed.is_err() {
                self.note_illegal(*order);
            }
        }
        self.scratch.routes = routes;
        if self.situation.rules.implied_orders == ImpliedOrders::Accepted {
            self.imply_moves();
        }
        if self.has_army_fleets() {
            self.embark();
        }
        for index in 0..self.scratch.helpers.len() {
            self.link_helper(self.scratch.helpers[index]);
        }
    }

    /// Of several legal orders to one unit, the first counts.
    #[inline(always)]
    pub(super) fn assign(&mut self, power: Power, command: Command, standing: Standing) {
        let Some(unit) = command.subject() else {
            return;
        };
        let scratch = &mut *self.scratch;
        if scratch.posts[unit].standing.has_command() {
            return;
        }
        scratch.commands[unit] = Some(command);
        scratch.posts[unit] = Post {
            goal: None,
            power,
            standing,
            way: Way::Overland,
            convoys: matches!(command, Command::Convoy { .. }),
        };
        if let Command::Move { to, via_convoy, .. } = command {
            scratch.posts[unit].goal = Some(to);
            scratch.ties[unit].next_attacker = scratch.ties[to.space].first_attacker.push(unit);
            scratch.movers.push(unit);
            if via_convoy {
                scratch.note_voyager(unit);
            }
        } else if let Some(backing) = Backing::of(command) {
            scratch.backings[unit] = backing;
            scratch.helpers.push(unit);
        }
    }

    #[cold]
    fn note_illegal(&mut self, Order { power, command }: Order) {
        let position = self.situation.position;
        let unit = command.subject().and_then(|space| position.unit_at(space));
        let Some(unit) = unit.filter(|unit| unit.power == power) else {
            return;
        };
        let forfeits = matches!(command, Command::Move { .. })
            && self.situation.rules.impossible_move == ImpossibleMove::ForfeitsSupport;
        let standing = &mut self.scratch.posts[unit.space()].standing;
        match *standing {
            Standing::Unordered | Standing::Confused if forfeits => *standing = Standing::Forfeit,
            Standing::Unordered => *standing = Standing::Confused,
            _ => {}
        }
    }

    #[cold]
    fn imply_moves(&mut self) {
        for index in 0..self.scratch.helpers.len() {
            let Some((mover, _)) = self.move_named_by(self.scratch.helpers[index]) else {
                continue;
            };
            if self.post(mover).standing != Standing::Unordered {
                continue;
            }
            let (unit, goal) = (self.unit(mover), self.agreed_goal(mover));
            let routes = &mut self.scratch.routes;
            let implied = goal.map(|to| Order::new(unit.power, Command::move_to(mover, to)));
            match implied.map(|order| self.situation.understand(order, routes)) {
                Some(Ok(command)) => self.assign(unit.power, command, Standing::Implied),
                _ => self.scratch.posts[mover].standing = Standing::Confused,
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
            let named = helpers.filter_map(|&helper| self.move_named_by(helper));
            named.filter(|named| named.0 == mover).map(|named| named.1)
        };
        let exact = goals().max()?;
        let agree = goals().all(|goal| goal == exact || goal == exact.space.into());
        agree.then_some(exact)
    }

    fn link_helper(&mut self, helper: Space) {
        if let Some(helped) = self.helped_by(helper) {
            let ties = &mut self.scratch.ties;
            ties[helper].next_helper = ties[helped].first_helper.push(helper);
            if self.is_convoying(helper) {
                self.scratch.note_voyager(helped);
            }
        }
    }

    /// The unit whose order matches the support or convoy of `helper`.
    #[inline(always)]
    pub(super) fn helped_by(&self, helper: Space) -> Option<Space> {
        let backing = self.scratch.backings[helper];
        if self.has_army_fleets() {
            let landing = self.landing_backed_by(self.command(helper)?);
            if landing.is_some() || self.transport(backing.unit).embarked {
                return landing;
            }
        }
        let post = self.post(backing.unit);
        (backing.fits(post.goal) && post.standing != Standing::Forfeit).then_some(backing.unit)
    }
}
