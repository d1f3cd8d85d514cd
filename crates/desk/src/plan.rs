//! Orders that one player puts to others.

use chancery_game::{Orders, Phase};
use chancery_judge::{Order, Power};
use chancery_notation::order_set::{OrderEditor, OrderSet, Step};
use chancery_notation::{Notation, Severity};

use crate::name::check_length;
use crate::{Desk, DeskError, Reader};

/// Plain orders for any units. It binds nobody.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub phase: Phase,
    pub orders: Vec<(Power, OrderSet)>,
}

impl Plan {
    /// What can be drawn.
    pub fn standard_orders(&self) -> Vec<Order> {
        let mut orders = Orders::new();
        for (power, order_set) in &self.orders {
            order_set
                .plain_words()
                .for_each(|(act, _)| act.give(*power, &mut orders));
        }
        orders.standard().to_vec()
    }

    /// Those for `power`, as it would write them.
    pub fn orders_of(&self, power: Power) -> Vec<String> {
        let own = self.orders.iter().filter(|(owner, _)| *owner == power);
        own.flat_map(|(_, order_set)| order_set.plain_words())
            .map(|(_, words)| words.to_owned())
            .collect()
    }

    /// A line for each power: `France: A Par - Bur, A Mar S A Par - Bur`.
    pub fn text(&self, notation: &Notation) -> String {
        let line = |&(power, _): &(Power, _)| {
            format!(
                "{}: {}",
                notation.variant().power_names(power).name,
                self.orders_of(power).join(", ")
            )
        };
        Vec::from_iter(self.orders.iter().map(line)).join("\n")
    }
}

impl Desk {
    /// The phase that plans are for: the moves of this deadline, if it has any.
    pub fn planned_phase(&self) -> Phase {
        let moves = self.next_moves();
        if self.round().contains(&moves) {
            moves
        } else {
            self.phase()
        }
    }

    /// Where `reader` writes orders for all the units that they can see.
    pub fn plan_editor(&self, reader: &Reader, phase: Phase) -> OrderEditor<'_> {
        OrderEditor::new(&self.notation, self.view(reader), None, phase, vec![phase])
    }

    /// All of it must be understood, since nobody gets a receipt for a plan.
    pub fn read_plan(&self, reader: &Reader, phase: Phase, text: &str) -> Result<Plan, DeskError> {
        check_length(text)?;
        let editor = self.plan_editor(reader, phase);
        let submission = self
            .notation
            .read_submission(text, &editor)
            .map_err(DeskError::BadPlan)?;
        if let Some(problem) = submission
            .problems
            .into_iter()
            .find(|problem| problem.severity == Severity::Error)
        {
            return Err(DeskError::BadPlan(problem));
        }
        let mut orders = Vec::new();
        for part in submission.parts {
            let is_plain = part
                .order_set
                .steps()
                .iter()
                .all(|step| matches!(step, Step::Do { .. }));
            if part.phase != phase || !is_plain {
                return Err(DeskError::PlanIsPlain(self.title(phase)));
            }
            orders.push((part.power, part.order_set));
        }
        match orders.is_empty() {
            true => Err(DeskError::NoOrders),
            false => Ok(Plan { phase, orders }),
        }
    }
}
