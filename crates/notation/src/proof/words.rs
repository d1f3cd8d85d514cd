//! The words that both kinds of answer use.

use chancery_document::{Block, list};
use chancery_game::{Phase, View};
use chancery_judge::{Command, Order, PhaseKind, Position, Power, Space, Unit};
use chancery_tactics::Unknown;

use crate::Notation;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub notation: &'a Notation,
    pub view: View<'a>,
    pub side: &'a [Power],
}

impl<'a> Wording<'a> {
    pub fn power(self, power: Power) -> &'a str {
        &self.view.variant().power_names(power).name
    }

    /// `Russia and Turkey`.
    pub fn side(self) -> String {
        list(self.side.iter().map(|&power| self.power(power)), "and")
    }

    pub fn space(self, space: Space) -> &'a str {
        &self.view.variant().space_names(space).name
    }

    pub fn spaces(self, spaces: &[Space], last: &str) -> String {
        list(spaces.iter().map(|&space| self.space(space)), last)
    }

    pub fn title(self, phase: Phase) -> String {
        self.view.variant().calendar().title(phase)
    }

    /// `Italian F Con`.
    pub fn unit(self, unit: Unit) -> String {
        format!(
            "{} {}",
            self.view.variant().power_names(unit.power).adjective,
            self.notation.unit(unit)
        )
    }

    /// Each order but the holds, by power.
    fn by_power(
        self,
        position: &Position,
        kind: PhaseKind,
        orders: &[Order],
    ) -> Vec<(Power, Vec<String>)> {
        let mut orders: Vec<_> = orders
            .iter()
            .filter(|order| !matches!(order.command, Command::Hold { .. }))
            .collect();
        // A move reads best before the orders that help it.
        orders.sort_by_key(|order| (order.power, order.command.beneficiary().is_some()));
        let words = |own: &[&Order]| {
            own.iter()
                .map(|&&order| self.notation.order_in(position, kind, order))
                .collect()
        };
        orders
            .chunk_by(|one, other| one.power == other.power)
            .map(|own| (own[0].power, words(own)))
            .collect()
    }

    /// `Germany's A Kie - Ber, A Mun - Sil; Italy's F Con - Ank`. The side's own name is left out, if it is one power.
    pub fn in_a_line(self, position: &Position, kind: PhaseKind, orders: &[Order]) -> String {
        let named = |(power, orders): (Power, Vec<String>)| match self.side == [power] {
            true => orders.join(", "),
            false => format!("{}'s {}", self.power(power), orders.join(", ")),
        };
        let parts: Vec<_> = self
            .by_power(position, kind, orders)
            .into_iter()
            .map(named)
            .collect();
        match (parts.is_empty(), kind) {
            (true, PhaseKind::Movement) => "a hold by every unit".to_owned(),
            (true, _) => "no orders are needed".to_owned(),
            (false, _) => parts.join("; "),
        }
    }

    /// A list of each power's orders, and what the units without one do.
    pub fn listed(self, position: &Position, kind: PhaseKind, orders: &[Order]) -> Vec<Block> {
        let powers = self.by_power(position, kind, orders);
        let named = |(power, own): &(Power, Vec<String>)| {
            let name = if self.side == [*power] {
                String::new()
            } else {
                format!("{}: ", self.power(*power))
            };
            own.iter()
                .map(|order| format!("{name}{order}"))
                .collect::<Vec<_>>()
        };
        let mut items: Vec<_> = powers.iter().flat_map(named).collect();
        match (items.len(), kind) {
            (0, PhaseKind::Movement) => items.push("Every unit holds.".to_owned()),
            (0, _) => items.push("No orders are needed.".to_owned()),
            (count, _) if count < orders.len() => items.push("Every other unit holds.".to_owned()),
            _ => {}
        }
        vec![Block::list(items)]
    }
}

/// Why there is no proof, as a clause.
pub(super) fn reason(unknown: Unknown) -> String {
    match unknown {
        Unknown::Limit(steps) => {
            format!("the search reached its limit of {} steps", grouped(steps))
        }
        Unknown::Stopped => "the search was stopped".to_owned(),
        Unknown::HiddenUnits => "some of the board is hidden from you".to_owned(),
        Unknown::Mechanics => "this variant has rules that the prover does not know".to_owned(),
        Unknown::TooManyGuesses => "the best mixture has too many guesses".to_owned(),
        Unknown::TooManyAdjustments => "a power has too many ways to build or remove".to_owned(),
        Unknown::NeedsMoves => "a line that needs moves is tested for one season only".to_owned(),
    }
}

/// `1,000,000`.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
