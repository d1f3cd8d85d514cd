//! The saved-game JSON of the Python `diplomacy` package, which other tools read too.

use std::collections::BTreeMap;

use chancery_game::{Game, Orders, Phase, Setup, SetupError, Turn, View};
use chancery_judge::{BuildRule, Command, Judge, Outcome, PhaseKind, Position, Rules, Source};
use serde::{Deserialize, Serialize};

use crate::Notation;

type ByPower<T> = BTreeMap<String, T>;

/// A game's history, to be read or written with `serde_json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(default)]
    id: String,
    map: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    phases: Vec<SavedPhase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedPhase {
    name: String,
    state: State,
    #[serde(default)]
    orders: ByPower<Option<Vec<String>>>,
    #[serde(skip_deserializing)]
    results: BTreeMap<String, Vec<&'static str>>,
    #[serde(skip_deserializing)]
    messages: [String; 0],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct State {
    #[serde(default)]
    name: String,
    /// A dislodged unit has a `*` before it.
    units: ByPower<Vec<String>>,
    #[serde(default)]
    retreats: ByPower<BTreeMap<String, Vec<String>>>,
    centers: ByPower<Vec<String>>,
    #[serde(default)]
    homes: ByPower<Vec<String>>,
}

/// Why a [`SavedGame`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SavedGameError {
    #[error("the saved game has no phase")]
    Empty,
    #[error("in {0}: {1}")]
    Position(String, SetupError),
    #[error("{0} does not come after the phase before it")]
    OutOfOrder(String),
    #[error("the saved game has the rule {0}, which its variant lacks")]
    Rule(String),
}

/// The name of the last phase of a finished game.
const COMPLETED: &str = "COMPLETED";

impl SavedGame {
    /// The history of a game, from a view after each judged phase and a view of it now.
    pub fn of<'a>(
        notation: &Notation,
        id: &str,
        seasons: impl IntoIterator<Item = View<'a>>,
        now: View,
    ) -> Self {
        let mut saved = Self::new(notation, id);
        for turn in seasons.into_iter().filter_map(View::last_turn) {
            saved.push(notation, turn.phase(), turn.before(), Some(turn));
        }
        saved.push(notation, now.phase(), now.position(), None);
        saved
    }

    /// The game's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of its variant.
    pub fn variant(&self) -> &str {
        self.map.as_deref().unwrap_or("standard")
    }

    /// Gives the game after each phase but the last, judged from the recorded position and orders,
    /// and then the game at the last recorded position. `doubts` gains a sentence for each order
    /// that cannot be read, and each result that differs from the record.
    pub fn replay(
        &self,
        notation: &Notation,
        rules: Rules,
        doubts: &mut Vec<String>,
    ) -> Result<(Vec<Game>, Game), SavedGameError> {
        let builds_anywhere = notation.variant.board().build_rule() != BuildRule::Homes;
        if let Some(rule) = self
            .rules
            .iter()
            .find(|it| *it == "BUILD_ANY" && !builds_anywhere)
        {
            return Err(SavedGameError::Rule(rule.clone()));
        }
        let (mut seasons, mut judge) = (Vec::<Game>::new(), Judge::new());
        for (index, saved) in self.phases.iter().enumerate() {
            let last = seasons.last().map(Game::full_view);
            let mut game = saved.start(notation, rules, last)?;
            let view = game.full_view();
            if last
                .and_then(View::last_turn)
                .is_some_and(|it| it.phase() >= view.phase())
            {
                return Err(SavedGameError::OutOfOrder(saved.name.clone()));
            }
            let agrees =
                |last: View| last.phase() != view.phase() || last.position() == view.position();
            if !last.is_none_or(agrees) {
                let name = &saved.name;
                doubts.push(format!(
                    "the position of {name} is kept, though the rules give another"
                ));
            }
            if index + 1 == self.phases.len() {
                return Ok((seasons, game));
            }
            let orders = saved.orders(notation, view, doubts)?;
            game.play(&mut judge, &orders);
            seasons.push(game);
        }
        Err(SavedGameError::Empty)
    }

    pub(crate) fn new(notation: &Notation, id: &str) -> Self {
        Self {
            id: id.to_owned(),
            map: Some(notation.variant.name().to_owned()),
            rules: Vec::new(),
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
            orders: state
                .units
                .keys()
                .map(|it| (it.clone(), Some(vec![])))
                .collect(),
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
    /// What the format cannot hold, such as mines and a win, carries over from the `last` phase.
    fn start(
        &self,
        notation: &Notation,
        rules: Rules,
        last: Option<View>,
    ) -> Result<Game, SavedGameError> {
        let mut setup = last.map(Setup::of).unwrap_or_default();
        if self.name != COMPLETED {
            setup.phase = Some(self.name.clone());
        }
        let mut units = self.state.units.clone();
        units
            .values_mut()
            .for_each(|it| it.retain(|unit| !unit.starts_with('*')));
        setup.units = Some(units);
        setup.centers = Some(self.state.centers.clone());
        setup.retreats = self.state.retreats.clone();
        let game = setup.start(notation.variant.clone(), rules);
        game.map_err(|error| SavedGameError::Position(self.name.clone(), error))
    }

    fn orders(
        &self,
        notation: &Notation,
        view: View,
        doubts: &mut Vec<String>,
    ) -> Result<Orders, SavedGameError> {
        let (mut orders, variant) = (Orders::new(), view.variant());
        for (name, texts) in &self.orders {
            let unknown = || {
                SavedGameError::Position(
                    self.name.clone(),
                    SetupError::unknown_power(variant, name),
                )
            };
            let power = variant.power(name).ok_or_else(unknown)?;
            for text in texts.iter().flatten() {
                if let Err(problem) = notation.read_entry(view, power, text, &mut orders) {
                    doubts.push(format!(
                        "in {}, `{text}` was left out: {problem}",
                        self.name
                    ));
                }
            }
        }
        Ok(orders)
    }

    fn add_order(&mut self, power: &str, code: String) {
        let orders = self.orders.entry(power.to_owned()).or_default();
        orders.get_or_insert_default().push(code);
    }

    fn record(&mut self, notation: &Notation, turn: &Turn) {
        let (variant, kind) = (&notation.variant, turn.phase().kind());
        for verdict in turn.verdicts().iter().filter(|it| it.outcome.counted()) {
            let code = notation.order_code(turn.before(), kind, verdict.order);
            let unit: Vec<_> = code.split(' ').take(2).collect();
            let results = self.results.entry(unit.join(" ")).or_default();
            results.extend(result(verdict.outcome));
            let command = verdict.order.command;
            let subject = command.subject().filter(|_| !command.is_for_passenger());
            if subject.and_then(|it| turn.dislodgement_at(it)).is_some() {
                results.push("dislodged");
            }
            let disbands = matches!(verdict.order.command, Command::Disband { .. });
            if kind == PhaseKind::Retreat && (disbands || !verdict.outcome.succeeded()) {
                results.push("disband");
            }
            if verdict.source != Source::Default || kind != PhaseKind::Movement {
                let power = &variant.power_names(verdict.order.power).key;
                self.add_order(power, code);
            }
        }
        for verdict in turn.specials().iter().filter(|it| it.refusal.is_none()) {
            let power = &variant.power_names(verdict.order.power).key;
            let code = notation.special_code(verdict.order.special);
            self.add_order(power, code);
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
