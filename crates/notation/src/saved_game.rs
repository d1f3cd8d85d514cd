//! The saved-game JSON of the Python `diplomacy` package, which other tools read too.

use std::collections::BTreeMap;

use chancery_game::{Phase, Setup, Turn};
use chancery_judge::{Command, Outcome, PhaseKind, Position, Source};
use serde::Serialize;

use crate::Notation;

type ByPower<T> = BTreeMap<String, T>;

/// A game's history, to be written with `serde_json`.
#[derive(Clone, Debug, Serialize)]
pub struct SavedGame {
    id: String,
    map: String,
    rules: [String; 0],
    phases: Vec<SavedPhase>,
}

#[derive(Clone, Debug, Serialize)]
struct SavedPhase {
    name: String,
    state: State,
    orders: ByPower<Vec<String>>,
    results: BTreeMap<String, Vec<&'static str>>,
    messages: [String; 0],
}

#[derive(Clone, Debug, Default, Serialize)]
struct State {
    name: String,
    /// A dislodged unit has a `*` before it.
    units: ByPower<Vec<String>>,
    retreats: ByPower<BTreeMap<String, Vec<String>>>,
    centers: ByPower<Vec<String>>,
    homes: ByPower<Vec<String>>,
}

impl SavedGame {
    pub(crate) fn new(notation: &Notation, id: &str) -> Self {
        Self {
            id: id.to_owned(),
            map: notation.variant.name().to_owned(),
            rules: [],
            phases: Vec::new(),
        }
    }

    /// Adds a phase: its opening position and, if it has been judged, its orders and results.
    pub(crate) fn push(
        &mut self,
        notation: &Notation,
        phase: Phase,
        position: &Position,
        turn: Option<&Turn>,
    ) {
        let state = State::new(notation, phase, position);
        let mut saved = SavedPhase {
            name: state.name.clone(),
            orders: state.units.keys().map(|it| (it.clone(), vec![])).collect(),
            state,
            results: BTreeMap::new(),
            messages: [],
        };
        if let Some(turn) = turn {
            saved.record(notation, turn);
        }
        self.phases.push(saved);
    }
}

impl SavedPhase {
    fn record(&mut self, notation: &Notation, turn: &Turn) {
        let (variant, kind) = (&notation.variant, turn.phase().kind());
        for verdict in turn.verdicts().iter().filter(|it| it.outcome.counted()) {
            let code = notation.order_code(turn.before(), kind, verdict.order);
            let unit: Vec<_> = code.split(' ').take(2).collect();
            let results = self.results.entry(unit.join(" ")).or_default();
            results.extend(result(verdict.outcome));
            let subject = verdict.order.command.subject();
            if subject.and_then(|it| turn.dislodgement_at(it)).is_some() {
                results.push("dislodged");
            }
            let disbands = matches!(verdict.order.command, Command::Disband { .. });
            if kind == PhaseKind::Retreat && (disbands || !verdict.outcome.succeeded()) {
                results.push("disband");
            }
            if verdict.source != Source::Default || kind != PhaseKind::Movement {
                let power = &variant.power_names(verdict.order.power).key;
                self.orders.entry(power.clone()).or_default().push(code);
            }
        }
        for verdict in turn.specials().iter().filter(|it| it.refusal.is_none()) {
            let power = &variant.power_names(verdict.order.power).key;
            let code = notation.special_code(verdict.order.special);
            self.orders.entry(power.clone()).or_default().push(code);
        }
    }
}

fn result(outcome: Outcome) -> Option<&'static str> {
    use crate::write::Failure;
    Some(match Failure::of(outcome)? {
        Failure::Bounced => "bounce",
        Failure::Cut => "cut",
        Failure::NoConvoy | Failure::Disrupted => "no convoy",
        Failure::Dislodged => return None,
        _ => "void",
    })
}

impl State {
    fn new(notation: &Notation, phase: Phase, position: &Position) -> Self {
        let variant = &notation.variant;
        let setup = Setup::of_position(variant, position);
        let mut state = Self {
            name: variant.calendar().code(phase),
            units: setup.units.unwrap_or_default(),
            retreats: setup.retreats,
            centers: setup.centers.unwrap_or_default(),
            homes: ByPower::new(),
        };
        for power in variant.board().powers() {
            let key = &variant.power_names(power).key;
            let dislodged = state.retreats.entry(key.clone()).or_default().keys();
            let units = state.units.entry(key.clone()).or_default();
            units.extend(dislodged.map(|unit| format!("*{unit}")));
            state.centers.entry(key.clone()).or_default();
            let board = variant.board();
            let homes = board
                .centers()
                .filter(|&it| position.is_home(board, power, it));
            let homes = homes.map(|home| variant.location_code(home.into()));
            state.homes.insert(key.clone(), homes.collect());
        }
        state
    }
}
