//! Gives each unit its one command, and links it to the units that it helps or attacks.

use super::{Post, Season, Standing};
use crate::{Command, ImpliedOrders, ImpossibleMove, Location, Order, Space};

impl Season<'_> {
    pub(super) fn muster(&mut self, orders: &[Order]) {
        let holds = usize::from(self.has_army_fleets());
        let posts = self.situation.board.size() * (1 + holds);
        self.scratch.posts.reset(posts, Post::default());
        self.scratch.ferries.clear();
        self.scratch.crossings.clear();
        self.scratch.countermands.clear();
        self.scratch.latecomers.clear();
        self.scratch.castaways.clear();
        self.scratch.movers.clear();
        self.scratch.helpers.clear();
        for &order in orders {
            let routes = &mut self.scratch.routes;
            match self.situation.understand_movement(order, routes) {
                Ok(Command::Ferry(ferry)) => self.note_ferry(order.power, ferry),
                Ok(command) => self.assign(command, Standing::Ordered),
                Err(_) => self.note_illegal(order),
            }
        }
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
    #[inline]
    pub(super) fn assign(&mut self, command: Command, standing: Standing) {
        let Some(unit) = command.subject() else {
            return;
        };
        let posts = &mut self.scratch.posts;
        if posts[unit].command.is_some() {
            return;
        }
        posts[unit].command = Some(command);
        posts[unit].standing = standing;
        if let Command::Move { to, .. } = command {
            posts[unit].next_attacker = posts[to.space].first_attacker.replace(unit);
            self.scratch.movers.push(unit);
        } else if command.beneficiary().is_some() {
            self.scratch.helpers.push(unit);
        }
    }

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
            match goal.map(|to| self.situation.check_move(unit, to, false, routes)) {
                Some(Ok(command)) => self.assign(command, Standing::Implied),
                _ => self.scratch.posts[mover].standing = Standing::Confused,
            }
        }
    }

    /// The move of one of its own power's units that `helper` supports or convoys.
    fn move_named_by(&self, helper: Space) -> Option<(Space, Location)> {
        let (from, to) = match self.post(helper).command? {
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
            let posts = &mut self.scratch.posts;
            posts[helper].next_helper = posts[helped].first_helper.replace(helper);
        }
    }

    /// The unit whose order matches the support or convoy of `helper`.
    pub(super) fn helped_by(&self, helper: Space) -> Option<Space> {
        let help = self.post(helper).command?;
        let unit = help.beneficiary()?;
        if self.has_army_fleets() {
            let landing = self.landing_backed_by(help);
            if landing.is_some() || self.post(unit).embarked {
                return landing;
            }
        }
        let post = self.post(unit);
        let matches = help.backs(post.command.unwrap_or(Command::Hold { unit }));
        (matches && post.standing != Standing::Forfeit).then_some(unit)
    }
}
