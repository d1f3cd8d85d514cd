//! Both camps' orders for one season, to be looked up by unit.

use chancery_judge::{Board, Command, Order, Space};

#[derive(Clone)]
pub(super) struct Given {
    orders: Vec<Order>,
    commands: Vec<Option<Command>>,
}

impl Given {
    pub fn new(board: &Board) -> Self {
        Self {
            orders: Vec::new(),
            commands: vec![None; board.spaces().len()],
        }
    }

    pub fn replace(&mut self, own: &[Order], other: &[Order]) {
        for unit in self
            .orders
            .drain(..)
            .filter_map(|order| order.command.subject())
        {
            self.commands[unit.index()] = None;
        }
        for &order in own.iter().chain(other) {
            self.orders.push(order);
            if let Some(unit) = order.command.subject() {
                self.commands[unit.index()] = Some(order.command);
            }
        }
    }

    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub fn to(&self, unit: Space) -> Option<Command> {
        self.commands[unit.index()]
    }
}
