//! What the zine styles share: chains of orders, and the nationality of a foreign unit.

use chancery_judge::{Command, Ferry, Location, Power, Space};

use super::{Line, Report};
use crate::mechanics::army_fleets::{self, is_landing, letters};

/// A move or a hold, with the same power's convoys and supports of it. Any other order is a chain
/// by itself.
pub(super) struct Chain<'a> {
    pub leader: Line<'a>,
    pub convoys: Vec<Line<'a>>,
    pub supports: Vec<Line<'a>>,
}

pub(super) fn chains<'a>(lines: &[Line<'a>]) -> Vec<Chain<'a>> {
    let follows = |helper: &Line, leader: &Line| {
        // A chain repeats the leader's coast, which this support may not have named.
        let exact = match (helper.command, leader.command) {
            (Command::SupportMove { to, .. }, Command::Move { to: goal, .. }) => to == goal,
            (_, command) => matches!(command, Command::Move { .. } | Command::Hold { .. }),
        };
        let counted = helper.counted() && leader.counted() && !leader.unordered();
        exact && counted && helper.command.backs(leader.command)
    };
    let leads = |line: &&Line| !lines.iter().any(|leader| follows(line, leader));
    let chain = |&leader: &Line<'a>| {
        let helpers = lines.iter().filter(|helper| follows(helper, &leader));
        let (convoys, supports) =
            helpers.partition(|line| matches!(line.command, Command::Convoy { .. }));
        Chain {
            leader,
            convoys,
            supports,
        }
    };
    lines.iter().filter(leads).map(chain).collect()
}

impl Report<'_> {
    /// `F Spa(sc)`, with the space's name as `case` gives it.
    pub(super) fn zine_unit(self, space: Space, case: impl Fn(&str) -> String) -> String {
        match self.unit_in(space) {
            Some(unit) => format!(
                "{} {}",
                letters(self.turn.before(), unit),
                case(&self.notation.zine_place(unit.location))
            ),
            None => case(&self.notation.zine_place(space.into())),
        }
    }

    /// `ITALIAN `, if the unit in `space` does not belong to `power`.
    pub(super) fn nationality(self, space: Space, power: Power) -> String {
        let foreign = self.unit_in(space).filter(|unit| unit.power != power);
        let adjective = foreign.map(|unit| self.adjective(unit.power).to_uppercase() + " ");
        adjective.unwrap_or_default()
    }

    /// An order to board or land, with each space's name as `case` gives it.
    pub(super) fn zine_ferry(
        self,
        line: &Line,
        ferry: Ferry,
        case: impl Fn(Space, &str) -> String,
    ) -> String {
        let power = line.verdict.order.power;
        let nation = self
            .notation
            .army_nation(self.turn.before(), ferry.army(), power);
        let place = |at: Location| case(at.space, &self.notation.zine_place(at));
        army_fleets::words(ferry, &nation.to_uppercase(), &place)
    }

    /// `A Nth`, if a support from there to `to` is for a landing, and not for the fleet.
    pub(super) fn lander(self, from: Space, to: Location) -> Option<String> {
        let lands = is_landing(self.variant().board(), self.turn.before(), from, to);
        lands.then(|| format!("A {}", self.notation.zine_place(from.into())))
    }

    /// Whether the unit that began in `space` got to where it was ordered.
    pub(super) fn moved(self, space: Space) -> bool {
        let verdict = self
            .unit_in(space)
            .and_then(|unit| self.turn.verdict_for(unit));
        verdict.is_some_and(|verdict| {
            let leaves = matches!(
                verdict.order.command,
                Command::Move { .. } | Command::Ferry(_)
            );
            leaves && verdict.outcome.succeeded()
        })
    }
}
