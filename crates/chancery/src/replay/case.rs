//! One case: a position, and phases of orders to play from it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use chancery_game::judge::Judge;
use chancery_game::{Game, Orders, Phase, Setup, SetupError};
use chancery_notation::Notation;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::check;
use super::steps::Steps;
use crate::position_file::Terms;

type ByPower<T> = BTreeMap<String, T>;

// Not flattened from `Terms` and `Setup`: serde would then hold each case twice.
#[derive(Deserialize)]
#[serde(expecting = "a case")]
struct Case<'a, Expectation> {
    #[serde(default)]
    id: Value,
    variant: Option<String>,
    rules: Option<String>,
    options: Option<BTreeMap<String, String>>,
    units: Option<ByPower<Vec<String>>>,
    centers: Option<ByPower<Vec<String>>>,
    retreats: Option<ByPower<BTreeMap<String, Vec<String>>>>,
    seats: Option<Vec<Vec<String>>>,
    #[serde(borrow)]
    steps: Vec<Step<'a, Expectation>>,
}

#[derive(Deserialize)]
struct Step<'a, Expectation> {
    phase: String,
    #[serde(borrow)]
    orders: Option<BTreeMap<Text<'a>, Option<Vec<Text<'a>>>>>,
    expect: Option<Expectation>,
}

/// A string that stays in its line, unless it has an escape. Serde would copy a bare `Cow` in a list.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Default, Serialize)]
pub struct Answer {
    id: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The orders that could not be read, and so were not given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unread: Vec<String>,
    /// How the result differs from what the case expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<String>,
}

impl Answer {
    pub fn too_long(line: usize, limit: usize) -> Self {
        Self {
            error: Some(format!(
                "line {line} is longer than the limit of {} MiB",
                limit >> 20
            )),
            ..Self::default()
        }
    }

    pub fn fault(&self) -> Option<&str> {
        self.error.as_deref().or(self.difference.as_deref())
    }

    pub fn name(&self, line: usize) -> String {
        match &self.id {
            Value::Null => format!("line {line}"),
            Value::String(id) => id.clone(),
            id => id.to_string(),
        }
    }
}

/// Plays one case after another, with the same working memory.
#[derive(Clone)]
pub struct Player {
    checks: bool,
    judge: Judge,
    /// The variant of cases that name none.
    usual: String,
    /// The name or file of the variant that `notation` knows.
    loaded: String,
    notation: Arc<Notation>,
    orders: Orders,
}

impl Player {
    pub fn new(checks: bool, variant: &str) -> Result<Self> {
        Ok(Self {
            checks,
            judge: Judge::new(),
            usual: variant.to_owned(),
            loaded: variant.to_owned(),
            notation: Notation::new(crate::variant::load(variant)?).into(),
            orders: Orders::new(),
        })
    }

    pub fn play(&mut self, line: &str, number: usize) -> Answer {
        let mut answer = Answer::default();
        let played = match self.checks {
            true => self.play_case::<Value>(line, &mut answer).map(|expected| {
                let steps = answer.steps.as_ref();
                let unread = answer.unread.first().cloned();
                answer.difference =
                    unread.or_else(|| check::difference(&expected, &steps?.setups()));
            }),
            false => self
                .play_case::<serde::de::IgnoredAny>(line, &mut answer)
                .map(drop),
        };
        if let Err(error) = played {
            let cause = format!("{error:#}").replace(" at line 1 column", " at column");
            answer.error = Some(format!("line {number}: {cause}"));
        }
        answer
    }

    /// Gives back what each step expects.
    fn play_case<E>(&mut self, line: &str, answer: &mut Answer) -> Result<Vec<Option<E>>>
    where
        E: serde::de::DeserializeOwned,
    {
        let case: Case<E> = serde_json::from_str(line.trim_end()).inspect_err(|_| {
            let whole: Value = serde_json::from_str(line).unwrap_or_default();
            answer.id = whole.get("id").cloned().unwrap_or_default();
        })?;
        answer.id = case.id;
        let terms = Terms {
            variant: case.variant,
            rules: case.rules,
            options: case.options.unwrap_or_default(),
        };
        let wanted = terms.variant.as_ref().unwrap_or(&self.usual);
        if *wanted != self.loaded {
            self.notation = Notation::new(crate::variant::load(wanted)?).into();
            self.loaded = wanted.clone();
        }
        let variant = self.notation.variant().clone();
        let mut setup = Setup::default();
        setup.phase = case.steps.first().map(|step| step.phase.clone());
        (setup.units, setup.centers) = (case.units, case.centers);
        setup.seats = case.seats.unwrap_or_default();
        setup.retreats = case.retreats.unwrap_or_default();
        let mut game = setup.start(variant.clone(), terms.rulebook(&variant)?.rules())?;

        let (mut results, mut last) = (Steps::default(), None);
        for step in &case.steps {
            let phase = variant.calendar().phase(&step.phase);
            let phase = phase.ok_or_else(|| SetupError::UnknownPhase(step.phase.clone()))?;
            if last.replace(phase) >= Some(phase) {
                bail!("{} does not come after the step before it", step.phase);
            }
            let played = self.step(&mut game, phase, step, &mut answer.unread);
            played.with_context(|| step.phase.clone())?;
            results.push(phase, &game);
        }
        answer.steps = Some(results);
        Ok(case.steps.into_iter().map(|step| step.expect).collect())
    }

    fn step<E>(
        &mut self,
        game: &mut Game,
        phase: Phase,
        step: &Step<E>,
        unread: &mut Vec<String>,
    ) -> Result<()> {
        while game.full_view().phase() < phase {
            game.advance(&mut self.judge, &Orders::new());
        }
        let (view, variant) = (game.full_view(), self.notation.variant());
        // The game has passed over any phase with nothing to decide.
        let is_open = view.phase() == phase;
        self.orders.clear();
        for (Text(name), texts) in step.orders.iter().flatten() {
            let power = variant.power(name);
            let power = power.ok_or_else(|| SetupError::unknown_power(variant, name))?;
            for Text(text) in texts.iter().flatten().filter(|_| is_open) {
                if let Err(problem) = self
                    .notation
                    .read_entry(view, power, text, &mut self.orders)
                {
                    unread.push(format!("{}: `{text}`: {problem}", step.phase));
                }
            }
        }
        if is_open {
            game.advance(&mut self.judge, &self.orders);
        }
        Ok(())
    }
}
