//! An answer as JSON, for the command line and the API alike. Orders and units are spelt as in saved games.

use std::collections::BTreeMap;

use chancery_game::Setup;
use chancery_judge::{Order, PhaseKind, Position, Space, UnitKind};
use chancery_tactics::{Breach, BreachKind, Fraction, Guess, Odds, Sequel, Strategy, Unknown};
use serde::Serialize;

use super::words::{Wording, reason};

type ByPower = BTreeMap<String, Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Forced,
    NotForced,
    Holds,
    Breaks,
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Proof))]
pub struct Data {
    pub verdict: Verdict,
    /// With `forced` and `holds`: the side's orders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) orders: Option<BTreeMap<String, Vec<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub(super) then: Vec<Outcome>,
    /// The reply that beats the orders which were sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) refutation: Option<BTreeMap<String, Vec<String>>>,
    /// With `not-forced`, for one season.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) odds: Option<OddsData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) breach: Option<BreachData>,
    /// For a line: where the enemy was taken to build fleets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fleets_from: Option<Vec<String>>,
    /// Why the verdict, or else the odds, are unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The limit on steps, if it was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// The answer in plain words.
    pub(super) text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Sequel))]
pub(super) struct Outcome {
    /// One that it serves.
    position: Setup,
    #[serde(rename = "if")]
    conditions: String,
    orders: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(no_recursion, required = false))]
    then: Vec<Outcome>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Odds))]
pub(super) struct OddsData {
    #[serde(flatten)]
    chance: Chance,
    guesses: Vec<GuessData>,
    replies: Vec<GuessData>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Guess))]
struct GuessData {
    #[serde(flatten)]
    share: Chance,
    orders: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
struct Chance {
    chance: f64,
    fraction: [u64; 2],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Breach))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum BreachData {
    Gap {
        /// `army` or `fleet`.
        #[cfg_attr(feature = "schema", schema(value_type = String))]
        unit: UnitKind,
        way: Vec<String>,
    },
    Attack {
        units: Option<BTreeMap<String, Vec<String>>>,
        orders: BTreeMap<String, Vec<String>>,
    },
}

impl Data {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            orders: None,
            then: Vec::new(),
            refutation: None,
            odds: None,
            breach: None,
            fleets_from: None,
            reason: None,
            limit: None,
            text: String::new(),
        }
    }

    pub(super) fn explain(&mut self, unknown: Unknown) {
        self.reason = Some(reason(unknown));
        if let Unknown::Limit(steps) = unknown {
            self.limit = Some(steps);
        }
    }
}

impl From<Fraction> for Chance {
    fn from(fraction: Fraction) -> Self {
        Self {
            chance: fraction.value(),
            fraction: [fraction.numerator, fraction.denominator],
        }
    }
}

impl Wording<'_> {
    pub fn coded(self, position: &Position, kind: PhaseKind, orders: &[Order]) -> ByPower {
        let mut coded = ByPower::new();
        for &order in orders {
            let own = coded.entry(self.view.variant().power_names(order.power).key.clone());
            own.or_default()
                .push(self.notation.order_code(position, kind, order));
        }
        coded
    }

    pub fn codes(self, spaces: &[Space]) -> Vec<String> {
        spaces
            .iter()
            .map(|&space| self.view.variant().location_code(space.into()))
            .collect()
    }

    pub fn outcomes(self, strategy: &Strategy) -> Vec<Outcome> {
        let variant = self.view.variant();
        let outcome = |sequel: &Sequel| {
            let next = &sequel.strategy;
            let mut position = Setup::of_position(variant, &next.position);
            position.phase = Some(variant.calendar().code(next.phase));
            Outcome {
                position,
                conditions: self.conditions(sequel),
                orders: self.coded(&next.position, next.phase.kind(), &next.orders),
                then: self.outcomes(next),
            }
        };
        strategy.sequels.iter().map(outcome).collect()
    }

    pub fn odds_data(self, odds: &Odds) -> OddsData {
        let guess = |guess: &Guess| GuessData {
            share: guess.share.into(),
            orders: self.coded(self.view.position(), PhaseKind::Movement, &guess.orders),
        };
        OddsData {
            chance: odds.chance.into(),
            guesses: odds.guesses.iter().map(guess).collect(),
            replies: odds.replies.iter().map(guess).collect(),
        }
    }

    pub fn breach_data(self, breach: &Breach) -> BreachData {
        let variant = self.view.variant();
        match &breach.kind {
            BreachKind::Gap(unit, way) => BreachData::Gap {
                unit: *unit,
                way: way
                    .iter()
                    .map(|&place| variant.location_code(place))
                    .collect(),
            },
            BreachKind::Attack(_) | BreachKind::RealAttack => BreachData::Attack {
                units: Setup::of_position(variant, &breach.position).units,
                orders: self.coded(&breach.position, PhaseKind::Movement, &breach.orders),
            },
        }
    }
}
