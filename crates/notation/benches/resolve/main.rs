//! Time per movement phase, with the `diplomacy` crate on the same phases as a baseline.
//!
//! Each sample judges many phases in turn, so the branch predictor cannot learn one by heart.
//! With `--count`, it only runs [`counted`], for callgrind.

mod peer;
mod workloads;

use std::hint::black_box;

use chancery_judge::{Judge, Order, PhaseKind, Position, Rules, Situation};
use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher};

use self::workloads::{LARGE, STANDARD, Season, Workload};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const SAMPLE: u32 = 1000;

fn main() {
    if !std::env::args().any(|arg| arg == "--count") {
        return divan::main();
    }
    let (mut judge, mut next) = (Judge::new(), Position::empty(&STANDARD.board));
    let mut round =
        || STANDARD.each(|situation, orders| judge.resolve(situation, orders, &mut next));
    round();
    counted(&mut round);
    println!("{} phases", STANDARD.seasons.len());
}

#[inline(never)]
fn counted(round: &mut dyn FnMut()) {
    black_box(round)();
}

impl Workload {
    fn judge(&self, season: &Season, judge: impl FnOnce(Situation, &[Order])) {
        let (rules, kind) = (Rules::default(), PhaseKind::Movement);
        judge(
            Situation::new(&self.board, &rules, kind, &season.position),
            &season.orders,
        );
    }

    fn each(&self, mut judge: impl FnMut(Situation, &[Order])) {
        (self.seasons.iter()).for_each(|season| self.judge(season, &mut judge));
    }

    /// The items are units.
    fn time(&self, bencher: Bencher, mut judge: impl FnMut(Situation, &[Order])) {
        // An untimed round first, in which working memory grows to fit.
        self.each(&mut judge);
        let mut seasons = self.seasons.iter().cycle();
        let bencher = bencher.counter(ItemsCount::new(self.units_a_phase()));
        bencher
            .bench_local(|| self.judge(black_box(seasons.next().expect("it cycles")), &mut judge));
    }

    fn resolve(&self, bencher: Bencher) {
        let (mut judge, mut next) = (Judge::new(), Position::empty(&self.board));
        self.time(bencher, |situation, orders| {
            judge.resolve(situation, orders, black_box(&mut next));
        });
    }

    fn adjudicate(&self, bencher: Bencher) {
        let mut judge = Judge::new();
        self.time(bencher, |situation, orders| {
            black_box(judge.adjudicate(situation, orders));
        });
    }
}

#[divan::bench_group(sample_size = SAMPLE, sample_count = 100)]
mod standard {
    use diplomacy::geo::standard_map;
    use diplomacy::judge::{Rulebook, Submission};

    use super::*;

    #[divan::bench]
    fn resolve(bencher: Bencher) {
        STANDARD.resolve(bencher);
    }

    #[divan::bench]
    fn adjudicate(bencher: Bencher) {
        STANDARD.adjudicate(bencher);
    }

    /// Checks and judges the orders, but works out no retreats and no next position.
    #[divan::bench(sample_count = 10)]
    fn diplomacy_crate(bencher: Bencher) {
        let phases: Vec<_> = STANDARD.seasons.iter().map(peer::orders).collect();
        let mut phases = phases.iter().cycle();
        // It consumes its orders, so they are copied outside the timing.
        let orders = || phases.next().expect("it cycles").clone();
        bencher.with_inputs(orders).bench_local_values(|orders| {
            let submission = Submission::with_inferred_state(standard_map(), orders);
            black_box(submission.adjudicate(Rulebook::default()));
        });
    }
}

#[divan::bench_group(sample_size = SAMPLE, sample_count = 10)]
mod large {
    use super::*;

    #[divan::bench]
    fn resolve(bencher: Bencher) {
        LARGE.resolve(bencher);
    }

    #[divan::bench]
    fn adjudicate(bencher: Bencher) {
        LARGE.adjudicate(bencher);
    }
}

#[divan::bench(args = [5, 10, 20, 40])]
fn ocean(bencher: Bencher, side: usize) {
    workloads::ocean(side).resolve(bencher);
}
