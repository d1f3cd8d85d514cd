//! Time per phase, with the `diplomacy` crate on the same phases as a baseline.
//!
//! Each sample judges many phases in turn, so the branch predictor cannot learn one by heart.
//! With `--count` and one of `moves`, `retreats`, `winters`, `step` and `legal-orders`, it only runs
//! [`counted`], for callgrind.

mod peer;
mod workloads;

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use chancery_judge::{Judge, Order, Position, Rules, Situation};
use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher};

use self::workloads::{LARGE, MOVES, RETREATS, STEPS, Season, Step, WINTERS, Workload};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const SAMPLE: u32 = 1000;

fn main() {
    let mut args = std::env::args().skip_while(|arg| arg != "--count");
    if args.next().is_none() {
        return divan::main();
    }
    match args.next().as_deref() {
        None | Some("moves") => MOVES.count(MOVES.resolver()),
        Some("retreats") => RETREATS.count(RETREATS.resolver()),
        Some("winters") => WINTERS.count(WINTERS.resolver()),
        Some("legal-orders") => MOVES.count(lister()),
        Some("step") => {
            let mut step = stepper();
            count(STEPS.len(), &mut || STEPS.iter().for_each(&mut step));
        }
        Some(other) => panic!("`{other}` cannot be counted"),
    }
}

fn count(phases: usize, round: &mut dyn FnMut()) {
    round();
    counted(round);
    println!("{phases} phases");
}

#[inline(never)]
fn counted(round: &mut dyn FnMut()) {
    black_box(round)();
}

fn lister() -> impl FnMut(Situation, &[Order]) {
    let (mut judge, mut legal) = (Judge::new(), Vec::new());
    move |situation, _| {
        legal.clear();
        judge.all_legal_orders(situation, black_box(&mut legal));
    }
}

/// Goes back to a game, and on to its next phase: through captures, and the check for a win.
fn stepper() -> impl FnMut(&Step) {
    let (mut judge, mut game) = (Judge::new(), STEPS[0].game.clone());
    move |step| {
        game.clone_from(&step.game);
        black_box(&mut game).advance(&mut judge, &step.orders);
    }
}

/// Times `work` on each item in turn, after a round in which working memory grows to fit.
fn time_each<T>(bencher: Bencher, items: &[T], mut work: impl FnMut(&T)) {
    items.iter().for_each(&mut work);
    let mut items = items.iter().cycle();
    bencher.bench_local(|| work(black_box(items.next().expect("it cycles"))));
}

impl Workload {
    fn judge(&self, season: &Season, judge: impl FnOnce(Situation, &[Order])) {
        let (rules, kind) = (Rules::default(), self.kind);
        judge(
            Situation::new(&self.board, &rules, kind, &season.position),
            &season.orders,
        );
    }

    fn count(&self, mut judge: impl FnMut(Situation, &[Order])) {
        let mut round = || (self.seasons.iter()).for_each(|season| self.judge(season, &mut judge));
        count(self.seasons.len(), &mut round);
    }

    /// The items are units.
    fn time(&self, bencher: Bencher, mut judge: impl FnMut(Situation, &[Order])) {
        let bencher = bencher.counter(ItemsCount::new(self.units_a_phase()));
        time_each(bencher, &self.seasons, |season| {
            self.judge(season, &mut judge);
        });
    }

    fn resolver(&self) -> impl FnMut(Situation, &[Order]) {
        let (mut judge, mut next) = (Judge::new(), Position::empty(&self.board));
        move |situation, orders| judge.resolve(situation, orders, black_box(&mut next))
    }

    fn resolve(&self, bencher: Bencher) {
        self.time(bencher, self.resolver());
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
        MOVES.resolve(bencher);
    }

    #[divan::bench]
    fn adjudicate(bencher: Bencher) {
        MOVES.adjudicate(bencher);
    }

    #[divan::bench]
    fn resolve_retreats(bencher: Bencher) {
        RETREATS.resolve(bencher);
    }

    #[divan::bench]
    fn resolve_winter(bencher: Bencher) {
        WINTERS.resolve(bencher);
    }

    #[divan::bench]
    fn step(bencher: Bencher) {
        time_each(bencher, &STEPS, stepper());
    }

    /// Checks and judges the orders, but works out no retreats and no next position.
    #[divan::bench(sample_count = 10)]
    fn diplomacy_crate(bencher: Bencher) {
        let phases: Vec<_> = MOVES.seasons.iter().map(peer::orders).collect();
        let mut phases = phases.iter().cycle();
        // It consumes its orders, so they are copied outside the timing.
        let orders = || phases.next().expect("it cycles").clone();
        bencher.with_inputs(orders).bench_local_values(|orders| {
            let submission = Submission::with_inferred_state(standard_map(), orders);
            black_box(submission.adjudicate(Rulebook::default()));
        });
    }
}

#[divan::bench_group(sample_size = SAMPLE, sample_count = 100)]
mod legal_orders {
    use super::*;

    #[divan::bench]
    fn moves(bencher: Bencher) {
        MOVES.time(bencher, lister());
    }

    #[divan::bench]
    fn retreats(bencher: Bencher) {
        RETREATS.time(bencher, lister());
    }

    #[divan::bench]
    fn winters(bencher: Bencher) {
        WINTERS.time(bencher, lister());
    }
}

#[divan::bench_group(sample_size = SAMPLE, sample_count = 100)]
mod position {
    use super::*;

    #[divan::bench]
    fn copy(bencher: Bencher) {
        let mut copy = Position::empty(&MOVES.board);
        time_each(bencher, &MOVES.seasons, |it| {
            black_box(&mut copy).clone_from(&it.position);
        });
    }

    /// Equal positions, which take longest.
    #[divan::bench]
    fn compare(bencher: Bencher) {
        let pairs = MOVES
            .seasons
            .iter()
            .map(|it| [(); 2].map(|()| it.position.clone()));
        time_each(bencher, &Vec::from_iter(pairs), |[one, other]| {
            black_box(one == other);
        });
    }

    /// With the standard library's hasher.
    #[divan::bench]
    fn hash(bencher: Bencher) {
        let hasher = RandomState::new();
        time_each(bencher, &MOVES.seasons, |it| {
            black_box(hasher.hash_one(&it.position));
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
