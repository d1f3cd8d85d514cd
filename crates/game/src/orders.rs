use chancery_judge::Order;

use crate::mechanics::SpecialOrder;

/// The orders for one phase: those of the standard game, and any that a variant adds.
///
/// Collect it from [`Order`]s. A variant's own orders, such as `MINE BUR`, come from reading
/// text with `chancery-notation`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    standard: Vec<Order>,
    special: Vec<SpecialOrder>,
    seed: u64,
}

impl Orders {
    /// No orders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an order. Of two legal orders for one unit, the first counts.
    pub fn push(&mut self, order: Order) {
        self.standard.push(order);
    }

    /// Adds all of `others`, after these.
    pub fn append(&mut self, others: &Self) {
        self.standard.extend_from_slice(&others.standard);
        self.special.extend_from_slice(&others.special);
    }

    /// Removes every order, and keeps the memory.
    pub fn clear(&mut self) {
        self.standard.clear();
        self.special.clear();
    }

    /// Whether there is no order of any kind.
    pub fn is_empty(&self) -> bool {
        self.standard.is_empty() && self.special.is_empty()
    }

    /// The orders of the standard game.
    pub fn standard(&self) -> &[Order] {
        &self.standard
    }

    /// Says what the phase's lots and dice are drawn from, in a variant that has any. One seed
    /// serves a whole game, and its players must not know it. Until this is called, it is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }
}

impl From<Vec<Order>> for Orders {
    fn from(standard: Vec<Order>) -> Self {
        Self {
            standard,
            ..Self::default()
        }
    }
}

impl FromIterator<Order> for Orders {
    fn from_iter<I: IntoIterator<Item = Order>>(orders: I) -> Self {
        Vec::from_iter(orders).into()
    }
}

impl Extend<Order> for Orders {
    fn extend<I: IntoIterator<Item = Order>>(&mut self, orders: I) {
        self.standard.extend(orders);
    }
}

// These use the types of `mechanics`, which change with each new one.
#[doc(hidden)]
impl Orders {
    pub fn special(&self) -> &[SpecialOrder] {
        &self.special
    }

    pub fn push_special(&mut self, order: SpecialOrder) {
        self.special.push(order);
    }
}
