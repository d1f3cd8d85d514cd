//! Time per movement phase, with the `diplomacy` crate on the same phases as a baseline.
//!
//! Each sample judges every phase once, in turn, so the branch predictor cannot learn one by heart.

use std::hint::black_box;
use std::sync::LazyLock;

use chancery_game::{Game, Variant};
use chancery_judge::{
    Board, Command, Judge, Location, Order, PhaseKind, Position, Rules, Situation, Unit, UnitKind,
};
use chancery_testkit::{Dice, coherent_orders, crowded_position, large_board};
use divan::{AllocProfiler, Bencher};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const PHASES: u32 = 400;
const PHASES_A_GAME: usize = 20;

fn main() {
    divan::main();
}

struct Season {
    position: Position,
    orders: Vec<Order>,
}

struct Workload {
    board: Board,
    seasons: Vec<Season>,
}

/// The first ten years of twenty games.
static STANDARD: LazyLock<Workload> = LazyLock::new(|| {
    let (dice, judge) = (&mut Dice::new(1901), &mut Judge::new());
    let mut seasons = Vec::new();
    while seasons.len() < PHASES as usize {
        let mut game = Game::new(Variant::standard(), Rules::default());
        let end = seasons.len() + PHASES_A_GAME;
        while seasons.len() < end {
            let situation = game.view().situation();
            let orders = coherent_orders(dice, situation);
            if situation.kind == PhaseKind::Movement {
                let (position, orders) = (situation.position.clone(), orders.clone());
                seasons.push(Season { position, orders });
            }
            game.advance(judge, &orders.clone().into());
        }
    }
    let board = Variant::standard().board().clone();
    Workload { board, seasons }
});

/// 300 units on 1,000 spaces.
static LARGE: LazyLock<Workload> = LazyLock::new(|| {
    let dice = &mut Dice::new(1901);
    let (board, rules) = (large_board(dice), Rules::default());
    let season = |_| {
        let position = crowded_position(dice, &board);
        let situation = Situation::new(&board, &rules, PhaseKind::Movement, &position);
        let orders = coherent_orders(dice, situation);
        Season { position, orders }
    };
    let seasons = (0..PHASES).map(season).collect();
    Workload { board, seasons }
});

impl Workload {
    fn time(&self, bencher: Bencher, mut judge: impl FnMut(Situation, &[Order])) {
        let rules = Rules::default();
        time_each(bencher, &self.seasons, |Season { position, orders }| {
            judge(
                Situation::new(&self.board, &rules, PhaseKind::Movement, position),
                orders,
            );
        });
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

fn time_each<T>(bencher: Bencher, phases: &[T], mut judge: impl FnMut(&T)) {
    // An untimed round first, in which working memory grows to fit.
    phases.iter().for_each(&mut judge);
    let mut phases = phases.iter().cycle();
    bencher.bench_local(|| judge(black_box(phases.next().expect("it cycles"))));
}

#[divan::bench_group(sample_size = PHASES, sample_count = 100)]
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
    #[divan::bench(sample_count = 20)]
    fn diplomacy_crate(bencher: Bencher) {
        let phases: Vec<_> = STANDARD.seasons.iter().map(peer_orders).collect();
        let mut phases = phases.iter().cycle();
        // It consumes its orders, so they are copied outside the timing.
        let orders = || phases.next().expect("it cycles").clone();
        bencher.with_inputs(orders).bench_local_values(|orders| {
            let submission = Submission::with_inferred_state(standard_map(), orders);
            black_box(submission.adjudicate(Rulebook::default()));
        });
    }
}

#[divan::bench_group(sample_size = PHASES, sample_count = 20)]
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

/// An order for every unit, since the peer infers the position from them.
fn peer_orders(Season { position, orders }: &Season) -> Vec<diplomacy::judge::MappedMainOrder> {
    let standard = Variant::standard();
    let place = |location: Location| {
        let code = standard.location_code(location).to_lowercase();
        match code.split_once('/') {
            Some((space, coast)) => format!("{space}({coast})"),
            None => code,
        }
    };
    let piece = |space| {
        let unit = position.unit_at(space).expect("the orders are legal");
        let letter = if unit.kind == UnitKind::Army {
            'A'
        } else {
            'F'
        };
        format!("{letter} {}", place(unit.location))
    };
    let translate = |unit: Unit| {
        let mut commands = orders.iter().map(|order| order.command);
        let deed = match commands.find(|it| it.subject() == Some(unit.space())) {
            Some(Command::Move { to, via_convoy, .. }) => {
                let via = if via_convoy { " via convoy" } else { "" };
                format!("-> {}{via}", place(to))
            }
            Some(Command::SupportHold { holder, .. }) => format!("supports {}", piece(holder)),
            Some(Command::SupportMove { from, to, .. }) => {
                format!("supports {} -> {}", piece(from), place(to))
            }
            Some(Command::Convoy { from, to, .. }) => {
                format!("convoys {} -> {}", piece(from), place(to.into()))
            }
            _ => "holds".to_owned(),
        };
        let nation = &standard.power_names(unit.power).key[..3];
        let text = format!("{nation}: {} {deed}", piece(unit.space()));
        text.parse().expect("the peer reads its own notation")
    };
    position.units().map(translate).collect()
}
