use std::collections::{BTreeMap, BTreeSet, VecDeque};

use chancery_judge::{
    Battle, Board, Castaway, Command, Dislodgement, Ferry, Judge, Judgement, Location, Order,
    Position, Power, Situation, Source, Space, Unit, Verdict,
};
use serde::{Deserialize, Serialize};

use crate::mechanics::{SideEffects, SpecialVerdict};
use crate::screening::Depth;
use crate::{Chart, HouseRule, Phase, Ruling};

/// A phase that has been judged, with the reason for every result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    phase: Phase,
    pub(crate) before: Position,
    pub(crate) given: Vec<Order>,
    pub(crate) judgement: Judgement,
    /// Each unit's space, with each ruling that was not in force and would have changed its fate.
    pub(crate) otherwise: Vec<(Space, Ruling)>,
    pub(crate) specials: Vec<SpecialVerdict>,
    pub(crate) blasts: Vec<Unit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) arrivals: Vec<Unit>,
    pub(crate) chart: Option<Chart>,
    #[serde(
        default,
        rename = "minutes",
        skip_serializing_if = "SideEffects::is_empty"
    )]
    pub(crate) side_effects: SideEffects,
}

#[allow(missing_docs)]
pub struct TurnParts {
    pub phase: Phase,
    pub before: Position,
    pub given: Vec<Order>,
    pub judgement: Judgement,
    pub otherwise: Vec<(Space, Ruling)>,
    pub specials: Vec<SpecialVerdict>,
    pub blasts: Vec<Unit>,
    pub arrivals: Vec<Unit>,
    pub chart: Option<Chart>,
    pub side_effects: SideEffects,
}

impl From<TurnParts> for Turn {
    fn from(parts: TurnParts) -> Self {
        Self {
            phase: parts.phase,
            before: parts.before,
            given: parts.given,
            judgement: parts.judgement,
            otherwise: parts.otherwise,
            specials: parts.specials,
            blasts: parts.blasts,
            arrivals: parts.arrivals,
            chart: parts.chart,
            side_effects: parts.side_effects,
        }
    }
}

impl From<Turn> for TurnParts {
    fn from(turn: Turn) -> Self {
        Self {
            phase: turn.phase,
            before: turn.before,
            given: turn.given,
            judgement: turn.judgement,
            otherwise: turn.otherwise,
            specials: turn.specials,
            blasts: turn.blasts,
            arrivals: turn.arrivals,
            chart: turn.chart,
            side_effects: turn.side_effects,
        }
    }
}

impl Turn {
    pub(crate) fn judge(
        judge: &mut Judge,
        phase: Phase,
        situation: Situation,
        orders: &[Order],
        depth: Depth,
    ) -> Self {
        let judgement = judge.adjudicate(situation, orders);
        let actual = fates(&judgement);
        let mut otherwise = Vec::new();
        let house_rules = HouseRule::all().filter(|_| depth == Depth::HouseRules);
        for ruling in house_rules.flat_map(HouseRule::rulings) {
            let rules = ruling.applied_to(*situation.rules);
            let mut supposed = situation;
            supposed.rules = &rules;
            if rules == *situation.rules {
                continue;
            }
            let other = fates(&judge.adjudicate(supposed, orders));
            let units: BTreeSet<_> = actual.keys().chain(other.keys()).collect();
            let changed = units
                .into_iter()
                .filter(|space| actual.get(space) != other.get(space));
            otherwise.extend(changed.map(|&unit| (unit, ruling)));
        }
        Self {
            phase,
            before: situation.position.clone(),
            given: orders.to_vec(),
            judgement,
            otherwise,
            specials: Vec::new(),
            blasts: Vec::new(),
            arrivals: Vec::new(),
            chart: None,
            side_effects: SideEffects::default(),
        }
    }

    /// Adds what the judge made of another level.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.before.absorb(&other.before);
        self.otherwise.extend(other.otherwise);
        let (own, other) = (&mut self.judgement, other.judgement);
        own.position.absorb(&other.position);
        own.verdicts.extend(other.verdicts);
        own.dislodgements.extend(other.dislodgements);
        own.battles.extend(other.battles);
        own.castaways.extend(other.castaways);
    }

    /// The phase that was judged.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The position in which the orders were given.
    pub fn before(&self) -> &Position {
        &self.before
    }

    /// The position that they led to, before any centre changed hands.
    pub fn after(&self) -> &Position {
        &self.judgement.position
    }

    /// What came of each order given, and then of those that the rules supplied.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.judgement.verdicts
    }

    /// The verdicts on one power's orders.
    pub fn verdicts_of(&self, power: Power) -> impl Iterator<Item = &Verdict> {
        let verdicts = self.verdicts().iter();
        verdicts.filter(move |verdict| verdict.order.power == power)
    }

    /// The verdict that tells what `unit` did: on the order that counted, or else on the first
    /// of its illegal ones.
    pub fn verdict_for(&self, unit: Unit) -> Option<&Verdict> {
        let orders = self.verdicts_of(unit.power);
        let own = orders.filter(|verdict| verdict.order.command.subject() == Some(unit.space()));
        let own = own.filter(|verdict| !verdict.order.command.is_for_passenger());
        own.min_by_key(|verdict| !verdict.outcome.counted())
    }

    /// The armies that were lost at sea, otherwise than to a mine.
    pub fn castaways(&self) -> &[Castaway] {
        &self.judgement.castaways
    }

    /// The units that joined the game as the next phase opened.
    pub fn arrivals(&self) -> &[Unit] {
        &self.arrivals
    }

    /// The units that mines destroyed, each in the space that it had entered.
    pub fn blasts(&self) -> &[Unit] {
        &self.blasts
    }

    /// Whether the order was carried out, and took its unit on to a mine.
    pub fn blew_up(&self, verdict: &Verdict) -> bool {
        let entered = match verdict.order.command {
            Command::Move { to, .. } | Command::Retreat { to, .. } => to.space,
            Command::Build { at, .. } => at.space,
            Command::Ferry(Ferry::Land { to, .. }) => to,
            _ => return false,
        };
        verdict.outcome.succeeded() && self.blasts.iter().any(|unit| unit.space() == entered)
    }

    /// The units that were driven out.
    pub fn dislodgements(&self) -> &[Dislodgement] {
        &self.judgement.dislodgements
    }

    /// How the unit that began in `space` was driven out.
    pub fn dislodgement_at(&self, space: Space) -> Option<&Dislodgement> {
        let mut dislodgements = self.dislodgements().iter();
        dislodgements.find(|dislodgement| dislodgement.unit.space() == space)
    }

    /// The shortest chain of seas whose fleets were ordered to convoy the army from `from` to
    /// `to`, preferring fleets that did. Empty if there is no such chain.
    pub fn route(&self, board: &Board, from: Space, to: Space) -> Vec<Space> {
        let chain = |only_successful: bool| {
            let fleets = self.verdicts().iter().filter_map(|verdict| {
                let unit = verdict.order.command.subject()?;
                let wanted = verdict.order.command == Command::Convoy { unit, from, to };
                let outcome = verdict.outcome;
                let counts = outcome.succeeded() || (outcome.counted() && !only_successful);
                (wanted && counts).then_some(unit)
            });
            convoy_chain(board, from, to, fleets.collect())
        };
        chain(true).or_else(|| chain(false)).unwrap_or_default()
    }

    /// The contest for each space that somebody was ordered into.
    pub fn battles(&self) -> &[Battle] {
        &self.judgement.battles
    }

    /// The rulings, not in force, under any one of which the unit in `space` would have fared
    /// differently. Each shows that the ruling in force on that point decided its fate.
    pub fn otherwise(&self, space: Space) -> impl Iterator<Item = Ruling> {
        let rulings = self.otherwise.iter();
        rulings
            .filter(move |ruling| ruling.0 == space)
            .map(|ruling| ruling.1)
    }
}

/// The shortest chain of `fleets` from one shore to another.
pub fn convoy_chain(
    board: &Board,
    from: Space,
    to: Space,
    mut fleets: BTreeSet<Space>,
) -> Option<Vec<Space>> {
    let mut chains = VecDeque::from([Vec::new()]);
    while let Some(chain) = chains.pop_front() {
        for next in board.neighbors(chain.last().copied().unwrap_or(from)) {
            if next == to && !chain.is_empty() {
                return Some(chain);
            }
            if fleets.remove(&next) {
                chains.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    None
}

/// All that matters about what became of a unit.
#[derive(Default, PartialEq)]
struct Fate {
    carried_out: Option<Command>,
    landed: bool,
    retreats: Option<Vec<Location>>,
}

fn fates(judgement: &Judgement) -> BTreeMap<Space, Fate> {
    let mut fates = BTreeMap::<_, Fate>::new();
    for verdict in judgement
        .verdicts
        .iter()
        .filter(|verdict| verdict.outcome.succeeded())
    {
        let command = match verdict.order.command {
            // How an army travelled is no part of its fate, and nor is holding for want of orders.
            Command::Move { unit, to, .. } => Command::move_to(unit, to),
            Command::Hold { .. } if verdict.source == Source::Default => continue,
            Command::Convoy { .. } => continue,
            Command::Ferry(Ferry::Land { army, .. }) => {
                fates.entry(army).or_default().landed = true;
                continue;
            }
            command => command,
        };
        if let Some(unit) = command.subject() {
            fates.entry(unit).or_default().carried_out = Some(command);
        }
    }
    for dislodged in &judgement.dislodgements {
        let fate = fates.entry(dislodged.unit.space()).or_default();
        fate.retreats = Some(dislodged.retreats.clone());
    }
    fates
}

// These use the types of `mechanics`, which change with each new one.
#[doc(hidden)]
impl Turn {
    /// What became of money, devices and the units in hyperspace.
    pub fn side_effects(&self) -> &SideEffects {
        &self.side_effects
    }

    /// What came of the orders that the variant adds.
    pub fn specials(&self) -> &[SpecialVerdict] {
        &self.specials
    }
}
