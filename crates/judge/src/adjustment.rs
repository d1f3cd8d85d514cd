//! The adjustment phase: builds, removals, and the removals that nobody ordered.

use crate::legality::{Checked, require};
use crate::removals::Removals;
use crate::unit::PerPower;
use crate::verdict::Minutes;
use crate::{
    Command, Control, Ferry, Illegal, Order, Outcome, Position, Power, Situation, Space, Unit,
    UnitKind, Verdict,
};

/// Working memory, kept from Winter to Winter so that resolving allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    spared: Vec<Space>,
    removals: Removals,
}

pub(crate) fn resolve(
    situation: Situation,
    orders: &[Order],
    next: &mut Position,
    minutes: &mut Minutes,
    scratch: &mut Scratch,
) {
    let Minutes {
        verdicts,
        castaways,
    } = minutes.cleared();
    next.copy_board_from(situation.position);
    scratch.spared.clear();
    let allowances = situation.allowances();
    let mut winter = Winter {
        situation,
        next,
        due: allowances.clone(),
        spared: &mut scratch.spared,
    };
    for (index, &given) in orders.iter().enumerate() {
        let checked = situation.understand_adjustment(given, allowances[given.power].into());
        let mut verdict = Verdict::checked(index, given, checked);
        if verdict.outcome.succeeded() {
            verdict.order.command = winter.army_first(verdict.order);
            verdict.outcome = winter.apply(verdict.order).unwrap_or_else(Outcome::Illegal);
        }
        verdicts.push(verdict);
    }
    for power in situation.board.powers() {
        if winter.due[power] < 0 && situation.board.control(power) != Control::Neutral {
            let ranked = scratch.removals.rank(situation, winter.next, power);
            for command in ranked.take(winter.due[power].unsigned_abs().into()) {
                let _ = winter.apply(Order::new(power, command));
                verdicts.push(Verdict::by_default(power, command));
            }
        }
    }
    situation.place_the_rest(next, verdicts);
    next.sink_passengers(castaways, |next, passenger| {
        !next.is_occupied(passenger.sea())
    });
}

struct Winter<'a> {
    situation: Situation<'a>,
    next: &'a mut Position,
    /// What each power has still to build or, if negative, to remove.
    due: PerPower<i16>,
    /// The fleets that were to be removed, and whose armies went instead.
    spared: &'a mut Vec<Space>,
}

impl Winter<'_> {
    /// Of an army and the fleet that carries it, the army goes first, whichever is named.
    fn army_first(&mut self, Order { power, command }: Order) -> Command {
        let is_aboard = |sea| {
            (self.next.passenger_at(sea)).is_some_and(|passenger| passenger.army.power == power)
        };
        match command {
            Command::Disband { unit } if is_aboard(unit) => {
                self.spared.push(unit);
                Command::Ferry(Ferry::Disband { army: unit })
            }
            Command::Ferry(Ferry::Disband { army })
                if !is_aboard(army) && self.spared.contains(&army) =>
            {
                Command::Disband { unit: army }
            }
            _ => command,
        }
    }

    /// Carries out an order that is legal by itself, if earlier ones have left room for it.
    fn apply(&mut self, Order { power, command }: Order) -> Checked<Outcome> {
        let is_done = match command {
            Command::Disband { unit } => !self.next.is_occupied(unit),
            Command::Ferry(ferry) => self.next.passenger_at(ferry.army()).is_none(),
            Command::Build { at, .. } => self.next.is_occupied(at.space),
            _ => false,
        };
        if is_done {
            return Ok(Outcome::Superseded);
        }
        let due = self.due[power];
        match command {
            Command::Disband { .. } | Command::Ferry(_) if due == 0 => {
                return Err(Illegal::NoRemovalDue);
            }
            _ if due == 0 => return Err(Illegal::NoBuildDue),
            Command::Disband { unit } => _ = self.next.lift(unit),
            Command::Ferry(ferry) => _ = self.next.remove_passenger(ferry.army()),
            Command::Build { kind, at } => {
                self.check_kind(power, kind, at.space)?;
                self.next.put(Unit::new(power, kind, at));
            }
            _ => {}
        }
        self.due[power] -= due.signum();
        Ok(Outcome::Succeeded)
    }

    fn check_kind(&self, power: Power, kind: UnitKind, site: Space) -> Checked<()> {
        if self.situation.is_placement() {
            return self.situation.check_placing(power, kind, site, self.next);
        }
        let mut ratios = self.situation.variations.ratios.iter();
        let Some(ratio) =
            ratios.find(|build_ratio| build_ratio.power == power && build_ratio.commoner != kind)
        else {
            return Ok(());
        };
        let count = |kind| {
            self.next
                .forces_of(power)
                .filter(|unit| unit.kind == kind)
                .count()
        };
        require(
            count(ratio.commoner) >= ratio.times * count(kind),
            Illegal::BelowRatio,
        )
    }
}
