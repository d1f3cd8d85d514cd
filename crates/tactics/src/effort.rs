//! How much work a proof may take. Work is counted in steps: a step judges one phase once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::Unknown;

/// How many steps a thread takes between its reports.
const BATCH: u64 = 256;

/// What a proof may spend.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// The most steps for the verdict. Setting out a strategy may take as many again.
    pub steps: u64,
    /// The most threads. Short work uses one, and so always gives the same orders.
    pub threads: usize,
    /// Where it reports, and is told to stop.
    pub progress: &'a Progress,
}

impl<'a> Effort<'a> {
    /// So many steps, on one thread.
    pub fn new(steps: u64, progress: &'a Progress) -> Self {
        Self {
            steps,
            threads: 1,
            progress,
        }
    }
}

/// Lets another thread watch one proof, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    steps: AtomicU64,
    is_stopped: AtomicBool,
}

impl Progress {
    /// The steps taken so far, to within a few hundred.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Makes the proof end soon, as unknown.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

pub(crate) type Work<T> = Result<T, Unknown>;

/// One thread's count of steps.
#[derive(Clone, Debug)]
pub(crate) struct Meter<'a> {
    pub effort: Effort<'a>,
    /// The count of all threads at which work ends.
    end: u64,
    own: u64,
    /// Set once any thread has found what all are looking for.
    pub is_found: Option<&'a AtomicBool>,
}

impl<'a> Meter<'a> {
    pub fn new(effort: Effort<'a>) -> Self {
        Self {
            effort,
            end: effort.progress.steps().saturating_add(effort.steps),
            own: 0,
            is_found: None,
        }
    }

    /// Allows as many steps again.
    pub fn renew(&mut self) {
        *self = Self::new(self.effort);
    }

    pub fn own_steps(&self) -> u64 {
        self.own
    }

    pub fn step(&mut self) -> Work<()> {
        self.own += 1;
        if !self.own.is_multiple_of(BATCH) {
            return Ok(());
        }
        let progress = self.effort.progress;
        let is_found = self.is_found.is_some_and(|is_found| is_found.load(Relaxed));
        match progress.steps.fetch_add(BATCH, Relaxed) + BATCH {
            _ if is_found || progress.is_stopped.load(Relaxed) => Err(Unknown::Stopped),
            steps if steps >= self.end => Err(Unknown::Limit(self.effort.steps)),
            _ => Ok(()),
        }
    }
}
