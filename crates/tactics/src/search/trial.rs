//! Builds up one camp's orders until they pass a test.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use chancery_judge::Order;

use super::Solver;
use crate::effort::Work;

/// The steps that one thread takes before it calls in the others.
const ALONE: u64 = 200_000;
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
struct Trial {
    orders: Vec<Order>,
    /// Adding these was tried already.
    barred: Vec<Order>,
    /// The most orders.
    room: usize,
    /// Something was left untried for want of room.
    was_cramped: bool,
}

impl Solver<'_> {
    /// Orders that pass, if there are any.
    pub(super) fn search(&mut self, test: &mut impl Test) -> Work<Option<Vec<Order>>> {
        self.search_within(&ROOMS, test)
    }

    fn search_within(&mut self, rooms: &[usize], test: &mut impl Test) -> Work<Option<Vec<Order>>> {
        for &room in rooms {
            let mut trial = Trial::new(room);
            if self.extend(&mut trial, test)? {
                return Ok(Some(trial.orders));
            }
            if !trial.was_cramped {
                break;
            }
        }
        Ok(None)
    }

    fn extend(&mut self, trial: &mut Trial, test: &mut impl Test) -> Work<bool> {
        let Mark::Fail(candidates) = test.mark(self, &trial.orders)? else {
            return Ok(true);
        };
        let inherited = trial.barred.len();
        for order in candidates {
            if trial.barred.contains(&order) {
                continue;
            }
            if trial.orders.len() == trial.room {
                trial.was_cramped = true;
                break;
            }
            trial.orders.push(order);
            if self.extend(trial, test)? {
                return Ok(true);
            }
            trial.barred.extend(trial.orders.pop());
        }
        trial.barred.truncate(inherited);
        Ok(false)
    }

    /// As [`Solver::search`], but on every thread if it takes long. Each then has a copy of the test.
    pub(super) fn search_widely<T: Test + Clone + Send>(
        &mut self,
        test: &mut T,
    ) -> Work<Option<Vec<Order>>> {
        if self.meter.effort.threads <= 1 {
            return self.search(test);
        }
        if let Some(orders) = self.search_within(&ROOMS[..2], test)? {
            return Ok(Some(orders));
        }
        let (mut pending, end) = (vec![Trial::new(usize::MAX)], self.meter.own_steps() + ALONE);
        while self.meter.own_steps() < end {
            let Some(trial) = pending.pop() else {
                return Ok(None);
            };
            match test.mark(self, &trial.orders)? {
                Mark::Pass => return Ok(Some(trial.orders)),
                Mark::Fail(candidates) => {
                    pending.extend(trial.branches(candidates).into_iter().rev())
                }
            }
        }
        self.share(pending, test)
    }

    fn share<T: Test + Clone + Send>(
        &self,
        pending: Vec<Trial>,
        test: &T,
    ) -> Work<Option<Vec<Order>>> {
        let (pending, is_found) = (&Mutex::new(pending), &AtomicBool::new(false));
        let results: Vec<_> = thread::scope(|scope| {
            let start = |_| {
                let (mut solver, mut test) = (self.clone(), test.clone());
                solver.meter.is_found = Some(is_found);
                scope.spawn(move || {
                    while let Some(mut trial) = take(pending) {
                        if solver.extend(&mut trial, &mut test)? {
                            is_found.store(true, Relaxed);
                            return Ok(Some(trial.orders));
                        }
                    }
                    Ok(None)
                })
            };
            let workers: Vec<_> = (0..self.meter.effort.threads).map(start).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        // Orders that pass settle it. Otherwise every thread must have finished.
        let found = results.iter().find(|result| matches!(result, Ok(Some(_))));
        let halted = results.iter().find(|result| result.is_err());
        found.or(halted).cloned().unwrap_or(Ok(None))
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

fn take(pending: &Mutex<Vec<Trial>>) -> Option<Trial> {
    pending
        .lock()
        .expect("no thread panics while it holds the list")
        .pop()
}

impl Trial {
    fn new(room: usize) -> Self {
        Self {
            orders: Vec::new(),
            barred: Vec::new(),
            room,
            was_cramped: false,
        }
    }

    fn branches(mut self, candidates: Vec<Order>) -> Vec<Self> {
        let mut branches = Vec::new();
        for order in candidates {
            if !self.barred.contains(&order) {
                let mut branch = self.clone();
                branch.orders.push(order);
                branches.push(branch);
                self.barred.push(order);
            }
        }
        branches
    }
}
