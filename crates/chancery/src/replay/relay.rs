//! Work on every core, with the results in the order of the jobs.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::thread::{self, JoinHandle};

/// How many jobs, and how many results, may wait at each worker. This bounds the memory.
const DEPTH: usize = 4;

/// Jobs are dealt round the workers, and the results are taken in the same round.
pub struct Relay<T> {
    workers: Vec<(Receiver<T>, JoinHandle<()>)>,
    turn: usize,
}

impl<T: Send + 'static> Relay<T> {
    /// Each worker gets its own copy of `work`. The jobs are read on a thread of their own, so that
    /// no result waits for the next job to come.
    pub fn start<Job: Send + 'static>(
        jobs: impl Iterator<Item = Job> + Send + 'static,
        work: impl FnMut(Job) -> T + Clone + Send + 'static,
    ) -> Self {
        let hire = |work| {
            let (deal, jobs) = sync_channel(DEPTH);
            let (hand_in, results) = sync_channel(DEPTH);
            let worker = thread::spawn(move || {
                let _ = jobs.iter().map(work).try_for_each(|it| hand_in.send(it));
            });
            (deal, (results, worker))
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let (deals, workers): (Vec<_>, _) = std::iter::repeat_n(work, cores).map(hire).unzip();
        thread::spawn(move || {
            let mut dealt = jobs.zip(deals.iter().cycle());
            let _ = dealt.try_for_each(|(job, deal)| deal.send(job));
        });
        Self { workers, turn: 0 }
    }

    /// The next result, unless all are in. Calls `idle` first if it has to wait.
    pub fn next<E>(&mut self, idle: impl FnOnce() -> Result<(), E>) -> Result<Option<T>, E> {
        let Some((results, _)) = self.workers.get(self.turn) else {
            return Ok(None);
        };
        let result = match results.try_recv() {
            Err(TryRecvError::Empty) => idle().map(|()| results.recv().ok())?,
            ready => ready.ok(),
        };
        match result {
            Some(_) => self.turn = (self.turn + 1) % self.workers.len(),
            None => self.dismiss(),
        }
        Ok(result)
    }

    /// A worker that has panicked must not pass for the end of the jobs.
    fn dismiss(&mut self) {
        let (_, last) = std::mem::take(&mut self.workers).swap_remove(self.turn);
        last.join()
            .unwrap_or_else(|it| std::panic::resume_unwind(it));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    fn next<T: Send + 'static>(relay: &mut Relay<T>) -> Option<T> {
        relay.next(|| Ok::<_, ()>(())).unwrap()
    }

    #[test]
    fn results_keep_their_order_and_jobs_are_read_only_a_little_ahead() {
        let read = Arc::new(AtomicUsize::new(0));
        let counter = read.clone();
        let jobs = (0..10_000).inspect(move |&it| counter.store(it, SeqCst));
        let mut relay = Relay::start(jobs, |it| it * 2);
        let room = relay.workers.len() * (2 * DEPTH + 2);
        for job in 0..10_000 {
            assert_eq!(next(&mut relay), Some(job * 2));
            assert!(read.load(SeqCst) <= job + room);
        }
        assert_eq!(next(&mut relay), None);
    }

    #[test]
    #[should_panic(expected = "job 7")]
    fn a_fault_is_not_taken_for_the_end() {
        let mut relay = Relay::start(0..100, |it| assert!(it != 7, "job 7"));
        while next(&mut relay).is_some() {}
    }
}
