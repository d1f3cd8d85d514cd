//! The phases that are judged.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chancery_game::{Game, Orders, Setup, Variant};
use chancery_judge::{
    Board, BoardBuilder, Command, Judge, Order, PhaseKind, Position, Rules, Situation, Terrain,
    Unit,
};
use chancery_notation::Notation;
use chancery_testkit::{Dice, coherent_orders, crowded_position, large_board};
use serde::Deserialize;

const PHASES: usize = 400;
const PHASES_A_GAME: usize = 20;

pub struct Season {
    pub position: Position,
    pub orders: Vec<Order>,
}

pub struct Workload {
    pub board: Board,
    pub kind: PhaseKind,
    pub seasons: Vec<Season>,
}

impl Workload {
    pub fn units_a_phase(&self) -> usize {
        let units = self
            .seasons
            .iter()
            .map(|season| season.position.units().count());
        units.sum::<usize>() / self.seasons.len()
    }
}

/// A game, and the orders that were given in its open phase.
pub struct Step {
    pub game: Game,
    pub orders: Orders,
}

/// The standard games of the case file that `CHANCERY_CASES` names, or else seeded ones.
pub static STEPS: LazyLock<Vec<Step>> = LazyLock::new(|| {
    std::env::var("CHANCERY_CASES").map_or_else(|_| seeded(), |text| recorded(&text))
});

pub static MOVES: LazyLock<Workload> = LazyLock::new(|| standard(PhaseKind::Movement));
pub static RETREATS: LazyLock<Workload> = LazyLock::new(|| standard(PhaseKind::Retreat));
pub static WINTERS: LazyLock<Workload> = LazyLock::new(|| standard(PhaseKind::Adjustment));

fn standard(kind: PhaseKind) -> Workload {
    let steps = STEPS
        .iter()
        .filter(|step| step.game.view().phase().kind() == kind);
    let season = |Step { game, orders }: &Step| Season {
        position: game.view().position().clone(),
        orders: orders.standard().to_vec(),
    };
    let (board, seasons) = (
        Variant::standard().board().clone(),
        Vec::from_iter(steps.map(season)),
    );
    assert!(
        !seasons.is_empty(),
        "no standard game has a phase of the kind {kind:?}"
    );
    Workload {
        board,
        kind,
        seasons,
    }
}

/// The first ten years of twenty games.
fn seeded() -> Vec<Step> {
    let (dice, judge) = (&mut Dice::new(1901), &mut Judge::new());
    let mut steps = Vec::new();
    for _ in 0..PHASES / PHASES_A_GAME {
        let (mut game, mut moves) = (Game::new(Variant::standard(), Rules::default()), 0);
        while moves < PHASES_A_GAME {
            moves += usize::from(game.view().phase().kind() == PhaseKind::Movement);
            let orders = coherent_orders(dice, game.view().situation()).into();
            steps.push(play(&mut game, judge, orders));
        }
    }
    steps
}

fn play(game: &mut Game, judge: &mut Judge, orders: Orders) -> Step {
    let before = game.clone();
    game.advance(judge, &orders);
    Step {
        game: before,
        orders,
    }
}

#[derive(Deserialize)]
struct Case {
    variant: Option<String>,
    #[serde(flatten)]
    setup: Setup,
    steps: Vec<WrittenStep>,
}

#[derive(Deserialize)]
struct WrittenStep {
    phase: String,
    #[serde(default)]
    orders: BTreeMap<String, Option<Vec<String>>>,
}

fn recorded(path: &str) -> Vec<Step> {
    let text =
        std::fs::read_to_string(path).expect("CHANCERY_CASES names a file, by its full path");
    let (standard, judge, mut played) = (Variant::standard(), &mut Judge::new(), Vec::new());
    let notation = Notation::new(standard.clone());
    for case in serde_json::Deserializer::from_str(&text).into_iter::<Case>() {
        let Case {
            variant,
            mut setup,
            steps,
        } = case.expect("each line is a case");
        if variant.is_some_and(|variant| variant != "standard") {
            continue;
        }
        setup.phase = steps.first().map(|step| step.phase.clone());
        let mut game = (setup.start(standard.clone(), Rules::default())).expect("it is a position");
        for step in steps {
            let phase = standard.phase_named(&step.phase).expect("it is a phase");
            while game.view().phase() < phase {
                game.advance(judge, &Orders::new());
            }
            let mut orders = Orders::new();
            for (name, texts) in &step.orders {
                let power = standard.power_named(name).expect("it is a power");
                for text in texts.iter().flatten() {
                    // What cannot be read is left as an unclear order.
                    let _ = notation.read_entry(game.view(), power, text, &mut orders);
                }
            }
            if game.view().phase() == phase {
                played.push(play(&mut game, judge, orders));
            }
        }
    }
    played
}

/// 300 units on 1,000 spaces.
pub static LARGE: LazyLock<Workload> = LazyLock::new(|| {
    let dice = &mut Dice::new(1901);
    let (board, rules) = (large_board(dice), Rules::default());
    let season = |_| {
        let position = crowded_position(dice, &board);
        let situation = Situation::new(&board, &rules, PhaseKind::Movement, &position);
        let orders = coherent_orders(dice, situation);
        Season { position, orders }
    };
    let seasons = (0..PHASES).map(season).collect();
    Workload {
        board,
        kind: PhaseKind::Movement,
        seasons,
    }
});

/// One army, and a square of seas in which every fleet convoys it. The routes are past counting.
pub fn ocean(side: usize) -> Workload {
    let mut board = BoardBuilder::new();
    let [from, to] = [(); 2].map(|()| board.space(Terrain::Coast));
    let seas: Vec<_> = (0..side * side)
        .map(|_| board.space(Terrain::Sea))
        .collect();
    for (index, &sea) in seas.iter().enumerate() {
        let west = if index % side == 0 {
            from
        } else {
            seas[index - 1]
        };
        let north = index.checked_sub(side).map(|it| seas[it]);
        let east = (index % side == side - 1).then_some(to);
        for other in [west].into_iter().chain(north).chain(east) {
            board.fleet_border(sea, other);
        }
    }
    let power = board.power();
    let board = board.build().expect("it is a board");
    let mut position = Position::empty(&board);
    let fleets = seas.iter().map(|&it| Unit::fleet(power, it));
    for unit in fleets.chain([Unit::army(power, from)]) {
        position.place(&board, unit).expect("it has room");
    }
    let convoys = seas.iter().map(|&unit| Command::Convoy { unit, from, to });
    let commands = convoys.chain([Command::move_to(from, to)]);
    let orders = commands.map(|command| Order::new(power, command)).collect();
    let seasons = vec![Season { position, orders }];
    Workload {
        board,
        kind: PhaseKind::Movement,
        seasons,
    }
}
