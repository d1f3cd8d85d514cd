//! An exercise whose orders must beat every reply.

use chancery_document::list;
use chancery_game::View;
use chancery_judge::{Command, Order, Power, UnitKind};
use chancery_tactics::{
    Answer, Briefing, Computer, Effort, Goal, Progress, Question, Skill, Verdict, prove,
};
use serde::{Deserialize, Serialize};

use crate::exercise::{Attempt, Exercise, Kind};
use crate::{notation, position};

/// Far more than any of these small positions needs.
const STEPS: u64 = 1_000_000;

/// As the `find_puzzles` example writes it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub power: String,
    pub goal: Goal,
    pub space: String,
    pub position: String,
}

impl Puzzle {
    pub(crate) fn exercise(&self, number: usize) -> Exercise {
        let (variant, game) = (notation().variant(), position(&self.position));
        let (power, space) = variant
            .power(&self.power)
            .zip(variant.space(&self.space))
            .expect("the puzzles are tested");
        let (view, name, place) = (
            game.full_view(),
            |power| &variant.power_names(power).name,
            &variant.space_names(space).name,
        );
        let is_fleet = view
            .position()
            .unit_at(space)
            .is_some_and(|unit| unit.kind == UnitKind::Fleet);
        let unit = if is_fleet { "fleet" } else { "army" };
        let (aim, meaning) = match self.goal {
            Goal::Take => (
                format!("take {place}"),
                "A unit of yours must stand there after this season.",
            ),
            Goal::Keep => (
                format!("keep {place}"),
                "No other power may move there, or be able to retreat there.",
            ),
            Goal::Dislodge => (
                format!("dislodge the {unit} in {place}"),
                "It must be dislodged, wherever it tries to go.",
            ),
            Goal::Destroy => (
                format!("destroy the {unit} in {place}"),
                "It must be dislodged, with nowhere to retreat.",
            ),
        };
        let (title, others) = (format!("{} to {aim}", name(power)), others(view, power));
        let verb = if others.len() == 1 { "does" } else { "do" };
        Exercise {
            key: format!("puzzle-{number}"),
            task: format!(
                "{title}, whatever {} {verb}.",
                list(others.into_iter().map(name), "and")
            ),
            text: vec![format!(
                "{meaning} The others will see your orders, and give their best reply."
            )],
            kind: Kind::Puzzle(Question {
                wants_odds: false,
                ..Question::new(vec![power], self.goal, space)
            }),
            title,
            power,
            game,
        }
    }
}

fn others(view: View, own: Power) -> Vec<Power> {
    let powers = view.variant().board().powers();
    powers
        .filter(|&power| power != own && view.position().units_of(power).next().is_some())
        .collect()
}

fn ask(exercise: &Exercise, question: &Question) -> Option<Answer> {
    prove(
        exercise.game.full_view(),
        question,
        Effort::new(STEPS, &Progress::default()),
    )
    .ok()
}

pub fn attempt(exercise: &Exercise, question: &Question, own: &[Order]) -> Attempt {
    let (view, alone) = (exercise.game.full_view(), exercise.judged(own, &[]));
    let verdicts = alone
        .full_view()
        .last_turn()
        .into_iter()
        .flat_map(|turn| turn.verdicts_of(exercise.power));
    let proposal = verdicts
        .filter(|verdict| verdict.outcome.counted())
        .map(|verdict| verdict.order)
        .collect();
    let (is_solved, replies, remark) = match ask(
        exercise,
        &Question {
            proposal: Some(proposal),
            ..question.clone()
        },
    ) {
        Some(Answer {
            refutation: Some(replies),
            ..
        }) => (false, replies, "This reply beats your orders."),
        Some(Answer {
            verdict: Verdict::Forced(_),
            ..
        }) => {
            let tries = |power| {
                Computer::new(Skill::Easy, 0)
                    .orders(Briefing::new(view, power))
                    .unwrap_or_default()
            };
            (
                true,
                others(view, exercise.power)
                    .into_iter()
                    .flat_map(tries)
                    .collect(),
                "No reply beats your orders. This is one try.",
            )
        }
        _ => (false, Vec::new(), "These orders could not be tested."),
    };
    Attempt {
        game: exercise.judged(own, &replies),
        is_solved,
        remark: remark.to_owned(),
    }
}

pub fn answer(exercise: &Exercise, question: &Question) -> String {
    let Some(Answer {
        verdict: Verdict::Forced(strategy),
        ..
    }) = ask(exercise, question)
    else {
        return String::new();
    };
    let needed = strategy
        .orders
        .into_iter()
        .filter(|order| !matches!(order.command, Command::Hold { .. }));
    needed
        .map(|order| notation().order(exercise.game.full_view(), order) + "\n")
        .collect()
}
