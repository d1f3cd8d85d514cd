//! Shares a long search among threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use chancery_judge::Order;

use super::Solver;
use super::precedent::{MOST_PRECEDENTS, Precedent};
use super::trial::{Found, Mark, Test, Trial, in_rounds};
use crate::effort::Work;

/// The steps that one thread takes before it calls in the others.
const ALONE: u64 = 20_000;

/// One thread's link to the others, so that none proves again what another has.
#[derive(Clone, Copy)]
pub(super) struct Team<'a> {
    /// For each thread, the proofs that it has yet to hear of.
    inboxes: &'a [Mutex<Vec<Arc<Precedent>>>],
    own: usize,
}

impl Team<'_> {
    pub fn tell(self, precedent: &Arc<Precedent>) {
        for (_, inbox) in self
            .inboxes
            .iter()
            .enumerate()
            .filter(|inbox| inbox.0 != self.own)
        {
            let mut inbox = lock(inbox);
            if inbox.len() < MOST_PRECEDENTS {
                inbox.push(precedent.clone());
            }
        }
    }

    pub fn news(self) -> Vec<Arc<Precedent>> {
        std::mem::take(&mut lock(&self.inboxes[self.own]))
    }
}

impl Solver<'_> {
    /// As [`Solver::search`], but on every thread if it takes long. Each then has a copy of the test.
    pub(super) fn search_widely<T: Test + Clone + Send>(
        &mut self,
        test: &mut T,
    ) -> Work<Option<Vec<Order>>> {
        match self.meter.effort.threads {
            0 | 1 => self.search(test),
            _ => in_rounds(|trial| self.begin_alone(trial, test)),
        }
    }

    fn begin_alone<T: Test + Clone + Send>(&mut self, first: Trial, test: &mut T) -> Work<Found> {
        let (mut pending, mut found, end) =
            (vec![first], Found::Nothing, self.meter.own_steps() + ALONE);
        while self.meter.own_steps() < end {
            let Some(trial) = pending.pop() else {
                return Ok(found);
            };
            let Mark::Fail(candidates) = test.mark(self, &trial.orders)? else {
                return Ok(Found::Orders(trial.orders));
            };
            let is_full = trial.orders.len() == trial.room;
            match branches(trial, candidates) {
                more if is_full && !more.is_empty() => found = Found::NoRoom,
                more => pending.extend(more.into_iter().rev()),
            }
        }
        Ok(found.max(self.share(pending, test)?))
    }

    fn share<T: Test + Clone + Send>(&mut self, pending: Vec<Trial>, test: &T) -> Work<Found> {
        let (pending, is_found) = (&Mutex::new(pending), &AtomicBool::new(false));
        let inboxes: &Vec<_> = &(0..self.meter.effort.threads)
            .map(|_| Mutex::default())
            .collect();
        let (results, mut memories): (Vec<_>, Vec<_>) = thread::scope(|scope| {
            let start = |own| {
                let (mut solver, mut test) = (self.clone(), test.clone());
                (solver.meter.is_found, solver.meter.effort.threads) = (Some(is_found), 1);
                solver.team = Some(Team { inboxes, own });
                scope.spawn(move || {
                    (
                        solver.work_through(pending, &mut test, is_found),
                        solver.memories,
                    )
                })
            };
            let workers: Vec<_> = (0..inboxes.len()).map(start).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .unzip()
        });
        self.memories = memories.swap_remove(0);
        // Orders that pass settle it. Otherwise every thread must have finished.
        match results.iter().flatten().max() {
            Some(orders @ Found::Orders(_)) => Ok(orders.clone()),
            _ => results
                .into_iter()
                .try_fold(Found::Nothing, |found, result| Ok(found.max(result?))),
        }
    }

    fn work_through(
        &mut self,
        pending: &Mutex<Vec<Trial>>,
        test: &mut impl Test,
        is_found: &AtomicBool,
    ) -> Work<Found> {
        let mut found = Found::Nothing;
        for mut trial in
            std::iter::from_fn(|| lock(pending).pop()).take_while(|_| !is_found.load(Relaxed))
        {
            found = found.max(self.extend(&mut trial, test)?);
            is_found.fetch_or(matches!(found, Found::Orders(_)), Relaxed);
        }
        Ok(found)
    }
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().expect("no thread panics while it holds a list")
}

/// The trials that add one of `candidates` to `trial`. No two have a set of orders in common.
fn branches(mut trial: Trial, candidates: Vec<Order>) -> Vec<Trial> {
    let mut branches = Vec::new();
    for order in candidates {
        if !trial.barred.contains(&order) {
            let mut branch = trial.clone();
            branch.orders.push(order);
            branches.push(branch);
            trial.barred.push(order);
        }
    }
    branches
}
