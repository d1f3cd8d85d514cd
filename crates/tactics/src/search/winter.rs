//! Builds and removals.
//!
//! How many are due depends on every centre and every unit. So a proof first tries to do without the
//! count: the winner builds nothing, and the loser builds and removes whatever it likes. Only if that
//! fails is the count made, and the proof then depends on the whole board.

use chancery_judge::{BuildRule, Command, Control, Order, Power, Space, Unit, UnitKind};

use super::between::{Choice, MOST_CHOICES};
use super::footprint::{Footprint, Need};
use super::{Camp, Node, Proof, Solver};
use crate::Unknown;
use crate::effort::Work;

impl Solver<'_> {
    pub(super) fn solve_winter(&mut self, node: &Node) -> Work<Proof> {
        if let Some(proof) = self.solve_uncounted(node)? {
            return Ok(proof);
        }
        let mut proof = self.solve_by_choices(node)?;
        proof.footprint.add_everything();
        Ok(proof)
    }

    /// The removals that the side owes, made from the units that `footprint` needs least.
    fn spare_units(&self, node: &Node, footprint: &Footprint) -> Vec<Order> {
        let (contest, situation) = (self.contest, self.contest.situation(node));
        let mut orders = Vec::new();
        for power in contest
            .board
            .played_powers()
            .filter(|&power| contest.camp(power) == Camp::Side)
        {
            let owed = situation.surplus(power).min(0).unsigned_abs();
            let mut spare: Vec<_> = node.position.units_of(power).map(Unit::space).collect();
            spare.sort_by_key(|&unit| footprint.need(unit));
            orders.extend(
                spare[..owed]
                    .iter()
                    .map(|&unit| Order::new(power, Command::Disband { unit })),
            );
        }
        orders
    }

    fn solve_uncounted(&mut self, node: &Node) -> Work<Option<Proof>> {
        let idle = self.solve_after(self.follow(node, node.position.clone(), node.space))?;
        let Proof {
            winner,
            mut footprint,
            ..
        } = idle;
        let liberties = self.liberties(node, winner.other());
        let upset = self.choose(
            node,
            &liberties,
            &mut footprint,
            |solver, orders, footprint| {
                let later = solver.solve_after(solver.take_liberties(node, orders))?;
                footprint.absorb(&later.footprint);
                Ok(later.winner != winner)
            },
        )?;
        let orders = self.spare_units(node, &footprint);
        let is_proved = upset.is_none() && self.spare_the_count(node, winner, &mut footprint);
        Ok(is_proved.then_some(Proof {
            winner,
            orders,
            footprint,
        }))
    }

    /// Widens `footprint` so that it holds whatever is due elsewhere. False if `winner` cannot keep the units that it needs.
    pub(super) fn spare_the_count(
        &self,
        node: &Node,
        winner: Camp,
        footprint: &mut Footprint,
    ) -> bool {
        let can_keep = self.can_keep_its_units(node, winner, footprint);
        // A unit that left a site would make room for a build.
        for site in self.contest.board.spaces() {
            if footprint.touches(site) && self.builders(node, site).next().is_some() {
                footprint.add(site, Need::Exact);
            }
        }
        footprint.has_owners = true;
        can_keep
    }

    /// The powers that could build in `site`, if it were empty and they had builds and the homes for them.
    fn builders(&self, node: &Node, site: Space) -> impl Iterator<Item = Power> {
        let (board, variations) = (
            self.contest.board,
            self.contest.variant.variations(node.phase),
        );
        let is_anywhere = board.build_rule() != BuildRule::Homes && board.is_center(site);
        let usual = board
            .powers()
            .filter(move |&power| is_anywhere || board.home_of(site) == Some(power));
        let yards = variations
            .shipyards
            .iter()
            .filter(move |yard| yard.site == site);
        let emergencies = variations
            .emergencies
            .iter()
            .filter(move |emergency| emergency.sites.contains(&site));
        usual
            .chain(yards.map(|yard| yard.power))
            .chain(emergencies.map(|emergency| emergency.power))
    }

    /// For each space, all that `camp` might do there if nothing were counted.
    fn liberties(&self, node: &Node, camp: Camp) -> Vec<Choice> {
        let (contest, position) = (self.contest, &node.position);
        let variations = contest.variant.variations(node.phase);
        let needs_no_owner = !variations.shipyards.is_empty() || !variations.emergencies.is_empty();
        let in_space = |space| {
            let mut orders = Vec::new();
            match position.unit_at(space) {
                Some(unit) => orders.push(Order::new(unit.power, Command::Disband { unit: space })),
                None => {
                    for power in self
                        .builders(node, space)
                        .filter(|&power| needs_no_owner || position.owner(space) == Some(power))
                    {
                        let footholds = [UnitKind::Army, UnitKind::Fleet].map(|kind| {
                            contest
                                .board
                                .footholds(kind, space)
                                .map(move |at| (kind, at))
                        });
                        orders.extend(
                            footholds
                                .into_iter()
                                .flatten()
                                .map(|(kind, at)| Order::new(power, Command::Build { kind, at })),
                        );
                    }
                }
            }
            orders.retain(|order| contest.camp(order.power) == camp);
            let nothing = std::iter::once(Vec::new());
            (!orders.is_empty()).then(|| {
                nothing
                    .chain(orders.into_iter().map(|order| vec![order]))
                    .collect()
            })
        };
        contest.board.spaces().filter_map(in_space).collect()
    }

    fn take_liberties(&self, node: &Node, orders: &[Order]) -> Option<Node> {
        let mut position = node.position.clone();
        for order in orders {
            match order.command {
                Command::Build { kind, at } => {
                    let placed =
                        position.place(self.contest.board, Unit::new(order.power, kind, at));
                    placed.expect("a build is offered only on an empty foothold");
                }
                command => drop(command.subject().map(|unit| position.remove(unit))),
            }
        }
        self.follow(node, position, node.space)
    }

    /// Whether each power of `camp` has a centre for each unit that the proof needs. Those centres join the footprint.
    fn can_keep_its_units(&self, node: &Node, camp: Camp, footprint: &mut Footprint) -> bool {
        let (contest, position) = (self.contest, &node.position);
        let mut centers = Vec::new();
        for power in contest
            .board
            .powers()
            .filter(|&power| contest.camp(power) == camp)
        {
            let is_needed = |unit: &Unit| footprint.need(unit.space()) == Need::Exact;
            let needed = position.units_of(power).filter(is_needed).count();
            match contest.board.control(power) {
                Control::Played => {}
                Control::Neutral => continue,
                _ if needed == 0 => continue,
                // It cannot choose what to remove.
                _ => return false,
            }
            let threats = |&center: &Space| {
                let near = contest
                    .neighbors(center)
                    .chain([center])
                    .filter_map(|space| position.unit_at(space));
                near.filter(|unit| contest.camp(unit.power) != camp).count()
            };
            let mut own: Vec<_> = position.centers_of(power).collect();
            own.sort_by_cached_key(|center| {
                (
                    footprint.need(*center) != Need::Exact,
                    threats(center),
                    position.unit_at(*center).is_some(),
                )
            });
            let Some(kept) = own.get(..needed) else {
                return false;
            };
            centers.extend_from_slice(kept);
        }
        centers
            .into_iter()
            .for_each(|center| footprint.add(center, Need::Exact));
        true
    }

    /// For each power of `camp`, every way to make its builds or removals.
    pub(super) fn adjustments(&mut self, node: &Node, camp: Camp) -> Work<Vec<Choice>> {
        let (contest, situation) = (self.contest, self.contest.situation(node));
        let mut choices = Vec::new();
        for power in contest
            .board
            .played_powers()
            .filter(|&power| contest.camp(power) == camp)
        {
            let due = situation.adjustments_due(power);
            let spaces: Vec<_> = match due {
                0 => continue,
                1.. => situation.build_sites(power).collect(),
                _ => node.position.units_of(power).map(Unit::space).collect(),
            };
            let mut sets = vec![Vec::new()];
            for space in spaces {
                if sets.len() > MOST_CHOICES {
                    return Err(Unknown::TooManyAdjustments);
                }
                let orders = situation.legal_orders(space);
                for index in 0..sets.len() {
                    for &order in orders.iter().filter(|order| order.power == power) {
                        self.meter.step()?;
                        let set = &sets[index];
                        sets.extend(
                            (set.len() < due.unsigned_abs()).then(|| [set, &[order][..]].concat()),
                        );
                    }
                }
            }
            sets.retain_mut(|set| match due {
                1.. => self.suits_ratio(node, power, set),
                _ => set.len() == due.unsigned_abs(),
            });
            sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
            choices.push(sets);
        }
        Ok(choices)
    }

    /// Puts `builds` in the sequence that a power's ratio of armies to fleets favours, and tells whether all are then made.
    fn suits_ratio(&mut self, node: &Node, power: Power, builds: &mut [Order]) -> bool {
        let situation = self.contest.situation(node);
        let Some(ratio) = situation
            .variations
            .ratios
            .iter()
            .find(|ratio| ratio.power == power)
        else {
            return true;
        };
        builds.sort_by_key(
            |order| !matches!(order.command, Command::Build { kind, .. } if kind == ratio.commoner),
        );
        let verdicts = self.umpire.judge.adjudicate(situation, builds).verdicts;
        verdicts[..builds.len()]
            .iter()
            .all(|verdict| verdict.outcome.succeeded())
    }
}
