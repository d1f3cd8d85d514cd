//! Builds up one camp's orders until they pass a test.

use chancery_judge::Order;

use super::Solver;
use crate::effort::Work;

/// The most orders in each round of a search. Most answers have few, and a deep search could wander past them.
const ROOMS: [usize; 3] = [2, 4, usize::MAX];

pub(super) enum Mark {
    Pass,
    /// No orders that include those tested can pass, unless they also include one of these.
    Fail(Vec<Order>),
}

pub(super) trait Test {
    fn mark(&mut self, solver: &mut Solver, orders: &[Order]) -> Work<Mark>;
}

/// Some orders, and all that can be made by adding to them.
#[derive(Clone)]
pub(super) struct Trial {
    pub orders: Vec<Order>,
    /// Adding these was tried already.
    pub barred: Vec<Order>,
    /// The most orders.
    pub room: usize,
}

impl Trial {
    pub fn new(room: usize) -> Self {
        Self {
            orders: Vec::new(),
            barred: Vec::new(),
            room,
        }
    }
}

/// What came of a trial. Of several, the greatest counts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Found {
    Nothing,
    /// Nothing, but something was left untried for want of room.
    NoRoom,
    Orders(Vec<Order>),
}

/// Makes a round with more and more room, until one settles it.
pub(super) fn in_rounds(mut round: impl FnMut(Trial) -> Work<Found>) -> Work<Option<Vec<Order>>> {
    for room in ROOMS {
        match round(Trial::new(room))? {
            Found::Nothing => break,
            Found::NoRoom => {}
            Found::Orders(orders) => return Ok(Some(orders)),
        }
    }
    Ok(None)
}

impl Solver<'_> {
    /// Orders that pass, if there are any.
    pub(super) fn search(&mut self, test: &mut impl Test) -> Work<Option<Vec<Order>>> {
        in_rounds(|mut trial| self.extend(&mut trial, test))
    }

    pub(super) fn extend(&mut self, trial: &mut Trial, test: &mut impl Test) -> Work<Found> {
        let Mark::Fail(candidates) = test.mark(self, &trial.orders)? else {
            return Ok(Found::Orders(trial.orders.clone()));
        };
        let (inherited, mut found) = (trial.barred.len(), Found::Nothing);
        for order in candidates {
            if trial.barred.contains(&order) {
                continue;
            }
            if trial.orders.len() == trial.room {
                return Ok(Found::NoRoom);
            }
            trial.orders.push(order);
            found = found.max(self.extend(trial, test)?);
            trial.barred.extend(trial.orders.pop());
            if matches!(found, Found::Orders(_)) {
                break;
            }
        }
        trial.barred.truncate(inherited);
        Ok(found)
    }

    /// `orders`, which pass, less any that they can do without. If work runs out, it is as far as that got.
    pub(super) fn trim(&mut self, mut orders: Vec<Order>, test: &mut impl Test) -> Vec<Order> {
        let mut index = orders.len();
        while let Some(last) = index.checked_sub(1) {
            let order = orders.remove(last);
            match test.mark(self, &orders) {
                Ok(Mark::Pass) => index = orders.len(),
                marked => {
                    orders.insert(last, order);
                    index = if marked.is_ok() { last } else { 0 };
                }
            }
        }
        orders
    }
}
