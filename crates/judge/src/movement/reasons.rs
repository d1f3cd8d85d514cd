//! Says why, from what the resolver decided. Nothing here changes a result.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::weak::Vigor;
use super::{Passage, Season, Standing};
use crate::routes::Routes;
use crate::{Battle, Command, Force, Mishap, Order, Outcome, Role, Source, Space, Verdict};

impl Season<'_> {
    pub(crate) fn verdicts(&self, orders: &[Order]) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(orders.len());
        let mut routes = Routes::default();
        let mut ordered = HashSet::new();
        let mut addressed = HashSet::new();
        for (index, &given) in orders.iter().enumerate() {
            let mut verdict =
                Verdict::checked(index, given, self.situation.understand(given, &mut routes));
            let command = verdict.order.command;
            let addressee = (given.power, command.subject(), command.is_for_passenger());
            addressed.insert(addressee);
            if verdict.outcome.succeeded() {
                verdict.outcome = match ordered.insert(addressee) || self.is_consent(given) {
                    true => self.outcome(command),
                    false => Outcome::Superseded,
                };
            }
            verdicts.push(verdict);
        }
        for standing in self.situation.position.units() {
            let (power, unit) = (standing.power, standing.space());
            if addressed.contains(&(power, Some(unit), false)) {
                continue;
            }
            let post = self.post(unit);
            let command = self.command(unit).unwrap_or(Command::Hold { unit });
            verdicts.push(Verdict {
                order: Order::new(power, command),
                source: match post.standing {
                    Standing::Implied => Source::Implied,
                    _ => Source::Default,
                },
                outcome: self.outcome(command),
            });
        }
        verdicts
    }

    /// A fleet's owner may agree to several boardings by one foreign army.
    fn is_consent(&self, Order { power, command }: Order) -> bool {
        let subject = command.subject().filter(|_| !command.is_for_passenger());
        subject.is_some_and(|space| self.unit(space).power != power)
    }

    fn outcome(&self, command: Command) -> Outcome {
        let fleet = command.subject().filter(|_| !command.is_for_passenger());
        if let Some(mishap) = fleet.and_then(|space| self.hindrance(space)) {
            return Outcome::Mishap(mishap);
        }
        match command {
            Command::Ferry(ferry) => self.ferry_outcome(ferry),
            Command::Move { unit, to, .. } => self.move_outcome(unit, to.space),
            Command::SupportHold { unit, .. } => self.support_outcome(unit, Outcome::OrderedToMove),
            Command::SupportMove { unit, .. } => self.support_outcome(unit, Outcome::NotSoOrdered),
            Command::Convoy { unit, .. } => self.convoy_outcome(unit),
            _ => match command.subject().and_then(|unit| self.victor(unit)) {
                Some(by) => Outcome::Dislodged {
                    by: self.name_of(by),
                },
                None => Outcome::Succeeded,
            },
        }
    }

    pub(super) fn move_outcome(&self, mover: Space, to: Space) -> Outcome {
        if self.succeeded(mover) {
            return Outcome::Succeeded;
        }
        if let Some(failure) = self.convoy_failure(mover) {
            return failure;
        }
        if self.meets(mover, to) == Some(true) && self.moved(to) {
            return Outcome::HeadToHead { with: to };
        }
        let strength = self.strength(mover, None);
        let rivals = self.attackers(to).filter(|&rival| rival != mover);
        let strongest = rivals.map(|space| {
            (
                self.blocking_strength(space, to),
                Reverse(self.name_of(space)),
            )
        });
        match strongest.max() {
            Some((rival, Reverse(by))) if rival > strength => return Outcome::Outmatched { by },
            Some((rival, Reverse(with))) if rival == strength => return Outcome::Standoff { with },
            _ => {}
        }
        if let Some(Some(with)) = self.landing_met_by(mover, to) {
            Outcome::HeadToHead { with }
        } else if self.meets(mover, to) == Some(true) {
            Outcome::HeadToHead { with: to }
        } else if self.unit(to).power == self.unit(mover).power {
            Outcome::OwnUnit
        } else {
            Outcome::Repelled { by: to }
        }
    }

    fn convoy_failure(&self, army: Space) -> Option<Outcome> {
        match self.fate(army).passage? {
            Passage::Overland | Passage::Sea { .. } => None,
            Passage::Unconvoyed => Some(Outcome::NoConvoy),
            Passage::Paradox => Some(Outcome::Paradox),
            Passage::Unlanded if self.transport(army).in_paradox => {
                Some(Outcome::Mishap(Mishap::Paradox))
            }
            Passage::Unlanded => Some(Outcome::Mishap(Mishap::FleetFailed)),
            Passage::Disrupted => {
                let fleet = self
                    .carriers(army)
                    .filter(|&it| !self.succeeded(it))
                    .min()?;
                Some(Outcome::Disrupted { fleet })
            }
        }
    }

    fn support_outcome(&self, supporter: Space, unmatched: Outcome) -> Outcome {
        match (self.helped_by(supporter), self.cutter(supporter).flatten()) {
            (None, _) => unmatched,
            (Some(_), Some(by)) => Outcome::Cut {
                by: self.name_of(by),
            },
            (Some(_), None) => Outcome::Succeeded,
        }
    }

    fn convoy_outcome(&self, fleet: Space) -> Outcome {
        let Some(army) = self.helped_by(fleet) else {
            return Outcome::NotSoOrdered;
        };
        let walked = self.fate(army).passage == Some(Passage::Overland);
        match (self.victor(fleet), self.convoy_failure(army)) {
            (Some(by), _) => Outcome::Dislodged {
                by: self.name_of(by),
            },
            (None, Some(failure)) => failure,
            (None, None) if walked || !self.transport(fleet).carries => Outcome::ConvoyUnused,
            (None, None) => Outcome::Succeeded,
        }
    }

    pub(crate) fn battles(&self) -> Vec<Battle> {
        let spaces = self.situation.board.spaces();
        let contested = spaces.filter(|&space| self.is_attacked(space));
        contested.map(|space| self.battle(space)).collect()
    }

    fn battle(&self, space: Space) -> Battle {
        let mut attackers: Vec<_> = self.attackers(space).collect();
        attackers.sort_unstable();
        let defender = self.occupant(space);
        let defender = defender.map(|_| self.force(space, self.defending_role(space)));
        let staying = defender.as_ref().filter(|_| !self.moved(space));
        let flag = staying.map(|force| force.unit.power);
        let mut forces = Vec::new();
        for attacker in attackers {
            let mut force = self.force(attacker, self.attacking_role(attacker, space));
            force.reluctant.clone_from(&force.supporters);
            force
                .reluctant
                .retain(|&it| Some(self.unit(it).power) == flag);
            forces.push(force);
            if let Some(Some(army)) = self.landing_met_by(attacker, space) {
                forces.push(self.force(army, Role::Meeting));
            }
        }
        forces.extend(defender);
        Battle {
            space,
            forces,
            winner: self.victor(space).map(|space| self.name_of(space)),
        }
    }

    fn attacking_role(&self, attacker: Space, space: Space) -> Role {
        if self.convoy_failure(attacker).is_some() {
            Role::Stranded
        } else if self.beaten_head_to_head(attacker, space) == Some(true) {
            Role::Beaten
        } else {
            Role::Attacking
        }
    }

    fn defending_role(&self, space: Space) -> Role {
        let meets = |attacker| self.meets(attacker, space) == Some(true);
        if self.destination(space).is_none() {
            Role::Holding
        } else if self.moved(space) {
            Role::Left
        } else if self.attackers(space).any(meets) {
            Role::Meeting
        } else {
            Role::Returned
        }
    }

    fn force(&self, unit: Space, role: Role) -> Force {
        let counts = |&supporter: &Space| role != Role::Returned && self.succeeded(supporter);
        let mut supporters: Vec<_> = self.supporters(unit).filter(counts).collect();
        supporters.sort_unstable();
        Force {
            unit: self.unit(unit),
            role,
            supporters,
            reluctant: Vec::new(),
            is_weak: role != Role::Returned && self.fate(unit).vigor != Vigor::Full,
        }
    }
}
