//! What the zine styles share: chains of orders, and the nationality of a foreign unit.

use chancery_judge::{Command, Power, Space};

use super::names::letter;
use super::{Line, Report};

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
            helpers.partition(|it| matches!(it.command, Command::Convoy { .. }));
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
                letter(unit.kind),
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

    /// Whether the unit that began in `space` got to where it was ordered.
    pub(super) fn moved(self, space: Space) -> bool {
        let verdict = self
            .unit_in(space)
            .and_then(|unit| self.turn.verdict_for(unit));
        verdict.is_some_and(|it| {
            matches!(it.order.command, Command::Move { .. }) && it.outcome.succeeded()
        })
    }
}
