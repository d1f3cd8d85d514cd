//! Turns the judge's openings into the legal orders that one camp could add.

use chancery_judge::internal::Opening;
use chancery_judge::{Command, Location, Order, Power, Situation, Space, Unit, UnitKind};

use super::footprint::{Footprint, Need};
use super::given::Given;
use super::{Camp, Contest, Node};

pub(super) struct Candidates<'a> {
    contest: &'a Contest<'a>,
    situation: Situation<'a>,
    camp: Camp,
    given: &'a Given,
    /// It gains each space where another unit would have made another candidate.
    footprint: &'a mut Footprint,
    found: Vec<Order>,
}

impl<'a> Candidates<'a> {
    pub fn new(
        contest: &'a Contest,
        node: &'a Node,
        camp: Camp,
        given: &'a Given,
        footprint: &'a mut Footprint,
    ) -> Self {
        Self {
            contest,
            situation: contest.situation(node),
            camp,
            given,
            footprint,
            found: Vec::new(),
        }
    }

    /// Some may come more than once.
    pub fn for_openings(mut self, openings: &[Opening]) -> Vec<Order> {
        for (index, &opening) in openings.iter().enumerate() {
            match opening {
                _ if openings[..index].contains(&opening) => {}
                Opening::MoveTo {
                    space,
                    supports,
                    against,
                } => self.moves_to(space, supports, against),
                Opening::MoveFrom(unit) => self.moves_by(unit, None),
                Opening::Move { unit, to } => self.moves_by(unit, Some(to)),
                Opening::Support { unit, supports } => self.supports_for(unit, supports),
                // An army that its own power convoys might as well ask for it, which is a move that is tried too.
                Opening::Convoy { by: Some(_), .. } => {}
                Opening::Convoy { army, by: None } => self.convoys_of(army),
                Opening::ConvoyBy(fleet) => self.convoys_by(fleet),
            }
        }
        // Finishing an attack that is begun is likelier to work than beginning another.
        self.found
            .sort_by_key(|order| order.command.beneficiary().is_none());
        self.found
    }

    fn offer(&mut self, unit: Unit, command: Command) {
        self.found
            .extend(self.situation.check(Order::new(unit.power, command)));
    }

    /// The camp's unit in `space`, if it has no order yet.
    fn free(&self, space: Space) -> Option<Unit> {
        let unit = self.situation.position.unit_at(space)?;
        (self.contest.commands(self.camp, unit) && self.given.to(space).is_none()).then_some(unit)
    }

    fn free_beside(&mut self, space: Space) -> Vec<Unit> {
        let contest = self.contest;
        contest
            .neighbors(space)
            .for_each(|next| self.footprint.add(next, Need::NoNewcomer));
        let free = contest.neighbors(space).filter_map(|next| self.free(next));
        free.filter(|&unit| contest.borders(unit, space)).collect()
    }

    fn is_shore(&self, space: Space) -> bool {
        self.contest.board.terrain(space).is_shore()
    }

    /// The chains of `usable` fleets that begin beside `shore`.
    fn fleets_off(
        &mut self,
        shore: Space,
        need: Need,
        usable: impl Fn(&Self, Space) -> bool,
    ) -> Vec<Space> {
        let (contest, mut fleets, mut done) = (self.contest, Vec::new(), 0);
        let mut from = Some(shore);
        while let Some(space) = from {
            for sea in contest
                .neighbors(space)
                .filter(|&sea| contest.board.terrain(sea).carries_convoys())
            {
                self.footprint.add(sea, need);
                let has_fleet = self
                    .situation
                    .position
                    .unit_at(sea)
                    .is_some_and(|unit| unit.kind == UnitKind::Fleet);
                if has_fleet && !fleets.contains(&sea) && usable(self, sea) {
                    fleets.push(sea);
                }
            }
            from = fleets.get(done).copied();
            done += 1;
        }
        fleets
    }

    fn shores_of(&mut self, fleets: &[Space], need: Need) -> Vec<Space> {
        let near = fleets
            .iter()
            .flat_map(|&fleet| self.contest.neighbors(fleet));
        let mut shores: Vec<_> = near.filter(|&space| self.is_shore(space)).collect();
        shores.sort_unstable();
        shores.dedup();
        shores
            .iter()
            .for_each(|&shore| self.footprint.add(shore, need));
        shores
    }

    /// Whether the fleet in `sea` is free, or has a convoy order that `suits`.
    fn might_convoy(&self, sea: Space, suits: impl Fn(Space, Space) -> bool) -> bool {
        match self.given.to(sea) {
            Some(Command::Convoy { from, to, .. }) => suits(from, to),
            _ => self.free(sea).is_some(),
        }
    }

    fn moves_to(&mut self, space: Space, supports: u16, against: Option<Power>) {
        let (mut beside, given) = (self.free_beside(space), self.given.orders());
        beside.retain(|unit| Some(unit.power) != against);
        let backed = || {
            given.iter().filter_map(|order| match order.command {
                Command::SupportMove { from, to, .. } if to.space == space => Some(from),
                _ => None,
            })
        };
        let could_be_supported = |mover: Unit| {
            let free = beside.iter().filter(|&&other| other != mover).count();
            Some(mover.power) != against
                && free + backed().filter(|&from| from == mover.space()).count() >= supports.into()
        };
        for &unit in beside.iter().filter(|&&unit| could_be_supported(unit)) {
            self.walks(unit, Some(space));
        }
        if self.is_shore(space) && beside.len() + backed().count() >= supports.into() {
            let fleets = self.fleets_off(space, Need::NoNewcomer, |this, sea| {
                this.might_convoy(sea, |_, to| to == space)
            });
            for shore in self.shores_of(&fleets, Need::NoNewcomer) {
                if let Some(army) = self.free(shore).filter(|&army| could_be_supported(army)) {
                    self.sail(army, space);
                }
            }
        }
    }

    fn moves_by(&mut self, space: Space, only_to: Option<Space>) {
        let Some(unit) = self.free(space) else {
            return;
        };
        self.walks(unit, only_to);
        if unit.kind != UnitKind::Army || !self.is_shore(space) {
            return;
        }
        // A move that nobody can convoy is as good as a hold, unless the other camp supports that hold.
        let is_held = |order: &Order| {
            matches!(order.command, Command::SupportHold { holder, .. } if holder == space)
                && self.contest.camp(order.power) != self.camp
        };
        let fleets = match self.is_convoyed(space) || self.given.orders().iter().any(is_held) {
            true => self.fleets_off(space, Need::Exact, |_, _| true),
            false => self.fleets_off(space, Need::NoNewcomer, |this, sea| {
                this.free(sea).is_some()
            }),
        };
        for shore in self.shores_of(&fleets, Need::Nothing) {
            if only_to.is_none_or(|to| to == shore) {
                self.sail(unit, shore);
            }
        }
    }

    fn walks(&mut self, unit: Unit, only_to: Option<Space>) {
        let moves = self.contest.board.moves(unit.kind, unit.location).iter();
        let moves = moves.filter(|to| only_to.is_none_or(|only| only == to.space));
        (self.found)
            .extend(moves.map(|&to| Order::new(unit.power, Command::move_to(unit.space(), to))));
    }

    fn sail(&mut self, army: Unit, to: Space) {
        if army.kind == UnitKind::Army {
            let (unit, to, via_convoy) = (army.space(), to.into(), true);
            self.offer(
                army,
                Command::Move {
                    unit,
                    to,
                    via_convoy,
                },
            );
        }
    }

    fn supports_for(&mut self, helped: Space, supports: u16) {
        let goal = match self.given.to(helped) {
            Some(Command::Move { to, .. }) => Some(to),
            _ => None,
        };
        let beside = self.free_beside(goal.map_or(helped, |to| to.space));
        if beside.len() < usize::from(supports) {
            return;
        }
        let is_foreign = |unit: Unit| self.contest.camp(unit.power) != self.camp;
        // A support that names a coast leaves the other camp's fleet unsupported on the other.
        let coast = goal.filter(|to| {
            to.coast.is_some()
                && self
                    .situation
                    .position
                    .unit_at(helped)
                    .is_some_and(is_foreign)
        });
        for supporter in beside {
            let (unit, from) = (supporter.space(), helped);
            if goal.is_none() {
                self.offer(
                    supporter,
                    Command::SupportHold {
                        unit,
                        holder: helped,
                    },
                );
            }
            for to in goal
                .map(|to| Location::from(to.space))
                .into_iter()
                .chain(coast)
            {
                self.offer(supporter, Command::SupportMove { unit, from, to });
            }
        }
    }

    fn convoys_of(&mut self, from: Space) {
        let Some(Command::Move { to, via_convoy, .. }) = self.given.to(from) else {
            return;
        };
        let (to, contest) = (to.space, self.contest);
        let lands = |fleets: &[Space]| {
            fleets
                .iter()
                .any(|&fleet| contest.neighbors(fleet).any(|shore| shore == to))
        };
        let is_ordered =
            |this: &Self, unit| this.given.to(unit) == Some(Command::Convoy { unit, from, to });
        let fleets = self.fleets_off(from, Need::NoNewcomer, |this, sea| {
            is_ordered(this, sea) || this.free(sea).is_some()
        });
        for &unit in fleets.iter().filter(|_| lands(&fleets)) {
            if let Some(fleet) = self.free(unit) {
                self.offer(fleet, Command::Convoy { unit, from, to });
            }
        }
        // Fleets with other orders may be what makes the other camp's move or convoy legal.
        let is_foreign = self
            .situation
            .position
            .unit_at(from)
            .is_some_and(|army| contest.camp(army.power) != self.camp);
        let borrows_fleets = is_foreign
            && match via_convoy {
                true => !lands(&self.fleets_off(from, Need::Nothing, is_ordered)),
                false => self.is_convoyed(from),
            };
        if borrows_fleets {
            self.fleets_off(from, Need::Exact, |_, _| true);
        }
    }

    fn is_convoyed(&self, army: Space) -> bool {
        let mut commands = self.given.orders().iter().map(|order| order.command);
        commands.any(|command| matches!(command, Command::Convoy { from, .. } if from == army))
    }

    fn convoys_by(&mut self, unit: Space) {
        let is_at_sea = self.contest.board.terrain(unit).carries_convoys();
        let Some(fleet) = self.free(unit).filter(|_| is_at_sea) else {
            return;
        };
        let mut fleets = self.fleets_off(unit, Need::Exact, |_, _| true);
        fleets.push(unit);
        self.shores_of(&fleets, Need::Exact);
        let orders = self.situation.legal_orders(fleet.space()).into_iter();
        self.found
            .extend(orders.filter(|order| matches!(order.command, Command::Convoy { .. })));
    }
}
