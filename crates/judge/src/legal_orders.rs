//! Lists legal orders. It only proposes: the check in `legality` has the last word.

use crate::routes::Routes;
use crate::{Command, Location, Order, PhaseKind, Situation, Space, Terrain, Unit, UnitKind};

impl Situation<'_> {
    /// Every legal order for the unit in `space` and any army aboard it, or every legal build there,
    /// in the form that [`Situation::check`] gives. A waive belongs to no space, so it is never
    /// listed. Another power's consent to a boarding or a landing is listed with the army's orders.
    pub fn legal_orders(self, space: Space) -> Vec<Order> {
        let own = match (self.kind, self.actor_at(space)) {
            (PhaseKind::Movement, Some(unit)) => Some((unit.power, self.maneuvers(unit))),
            (_, Some(unit)) => Some((unit.power, self.withdrawals(space))),
            (_, None) => None,
        };
        let anyones = match (self.kind, &own) {
            (PhaseKind::Adjustment, None) => self.builds(space),
            _ => Vec::from_iter(self.ferries(space).into_iter().map(Command::Ferry)),
        };
        let anyones = self.board.powers().map(|power| (power, anyones.clone()));
        let (mut routes, mut orders) = (Routes::default(), Vec::new());
        for (power, commands) in own.into_iter().chain(anyones) {
            let understood = |command| {
                self.understand(Order::new(power, command), &mut routes)
                    .ok()
            };
            let legal = commands.into_iter().filter_map(understood);
            orders.extend(legal.map(|command| Order::new(power, command)));
        }
        orders.sort_unstable();
        orders.dedup();
        orders
    }

    fn maneuvers(self, actor: Unit) -> Vec<Command> {
        let unit = actor.space();
        let moves = self.board.moves(actor.kind, actor.location);
        let mut commands = vec![Command::Hold { unit }];
        commands.extend(moves.iter().map(|&to| Command::move_to(unit, to)));
        let shores = self.shores_linked_to(unit);
        if actor.is_army() {
            commands.extend(shores.iter().map(|&shore| Command::Move {
                unit,
                to: shore.into(),
                via_convoy: true,
            }));
        } else if self.board.terrain(unit).carries_convoys() {
            for &from in shores.iter().filter(|&&shore| self.holds_army(shore)) {
                commands.extend(shores.iter().map(|&to| Command::Convoy { unit, from, to }));
            }
        }
        for &Location { space: target, .. } in moves {
            let holder = target;
            commands.push(Command::SupportHold { unit, holder });
            let linked = self.shores_linked_to(target);
            let units = self.position.units().map(Unit::space);
            let landers = units.filter(|&it| self.might_land(it, target));
            for from in self.board.neighbors(target).chain(linked).chain(landers) {
                let coasts = self.board.footholds(UnitKind::Fleet, target);
                let goals = coasts.chain([target.into()]);
                commands.extend(goals.map(|to| Command::SupportMove { unit, from, to }));
            }
        }
        commands
    }

    fn withdrawals(self, unit: Space) -> Vec<Command> {
        let retreats = self.position.retreats_from(unit);
        let retreats = retreats.map(|to| Command::Retreat { unit, to });
        retreats.chain([Command::Disband { unit }]).collect()
    }

    fn builds(self, site: Space) -> Vec<Command> {
        let of_kind = |kind| {
            let footholds = self.board.footholds(kind, site);
            footholds.map(move |at| Command::Build { kind, at })
        };
        let builds = of_kind(UnitKind::Army).chain(of_kind(UnitKind::Fleet));
        builds.collect()
    }

    fn holds_army(self, space: Space) -> bool {
        self.position.unit_at(space).is_some_and(Unit::is_army)
    }

    /// The provinces that touch `start`, or a chain of fleets at sea that begins beside it.
    fn shores_linked_to(self, start: Space) -> Vec<Space> {
        let mut seen = vec![false; self.board.size()];
        let mut shores = Vec::new();
        let mut stack = vec![start];
        seen[start.index()] = true;
        while let Some(space) = stack.pop() {
            for next in self.board.neighbors(space) {
                if std::mem::replace(&mut seen[next.index()], true) {
                    continue;
                }
                let terrain = self.board.terrain(next);
                if terrain != Terrain::Sea {
                    shores.push(next);
                }
                if terrain.carries_convoys() && self.holds_fleet(next) {
                    stack.push(next);
                }
            }
        }
        shores
    }
}
