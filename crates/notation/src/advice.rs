//! What the computer players suggest, before a season and after a game.

use std::collections::BTreeMap;

use chancery_document::list;
use chancery_game::{Game, Orders, Phase, Turn, View, Viewer};
use chancery_judge::{Judge, Order, PhaseKind, Position, Power, Space};
pub use chancery_tactics::{Beyond, Skill};
use chancery_tactics::{Briefing, Computer};
use serde::Serialize;

use crate::Notation;
use crate::understand::spaces;

/// How many seasons a review shows.
const TURNING_POINTS: usize = 3;
/// It shows none that cost less than this part of a centre.
const LEAST_GAIN: f32 = 0.2;
/// What the whole of a review may spend.
const REVIEW_STEPS: u64 = 600_000;

/// The same for the command line and the API.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Advice {
    /// For each power of the seat, spelt as in saved games.
    orders: BTreeMap<String, Vec<String>>,
    /// Each order as people write it, after its power's name.
    #[serde(skip)]
    pub lines: Vec<String>,
}

/// A season whose moves could have been much better.
#[derive(Clone, Debug)]
pub struct TurningPoint {
    pub phase: Phase,
    /// The game after the moves that were made, and after the better ones.
    pub played: Game,
    pub better: Game,
    /// Each order that was given, and the one to give in its place.
    pub changes: Vec<(String, String)>,
    /// What that would have done, in a sentence.
    pub gain: String,
    /// Where the two differ.
    pub spaces: Vec<Space>,
}

impl Notation {
    /// The orders of a computer that sits where `power` does, and sees only what that seat may.
    #[doc(hidden)]
    pub fn advise(
        &self,
        game: &Game,
        power: Power,
        skill: Skill,
        seed: u64,
    ) -> Result<Advice, Beyond> {
        let view = game.view_for(Viewer::Seat(power));
        let mut advice = Advice {
            orders: BTreeMap::from([(self.variant.power_names(power).key.clone(), Vec::new())]),
            lines: Vec::new(),
        };
        let orders = Computer::new(skill, seed).orders(Briefing::new(view, power))?;
        for order in orders
            .into_iter()
            .filter(|order| self.variant.board().is_played(order.power))
        {
            let (names, code) = (
                self.variant.power_names(order.power),
                self.order_code(view.position(), view.phase().kind(), order),
            );
            advice
                .orders
                .entry(names.key.clone())
                .or_default()
                .push(code);
            advice
                .lines
                .push(format!("{}: {}", names.name, self.order(view, order)));
        }
        Ok(advice)
    }

    /// The few seasons in which `power` lost most by its moves, in their order. Each of `seasons` has just been judged.
    #[doc(hidden)]
    pub fn review(&self, seasons: &[Game], power: Power) -> Result<Vec<TurningPoint>, Beyond> {
        let turns = seasons
            .iter()
            .map(Game::full_view)
            .filter_map(|view| Some((view, view.last_turn()?)));
        let turns =
            Vec::from_iter(turns.filter(|(_, turn)| turn.phase().kind() == PhaseKind::Movement));
        let steps = (REVIEW_STEPS / turns.len().max(1) as u64).min(Computer::STEPS / 2);
        let (computer, mut found) = (
            Computer {
                steps,
                ..Computer::new(Skill::Strong, 0)
            },
            Vec::new(),
        );
        for (view, turn) in turns {
            let before = view.with_position(turn.phase(), turn.before().clone());
            let hindsight =
                computer.hindsight(Briefing::new(before.full_view(), power), &counted(turn))?;
            found.extend((hindsight.gain >= LEAST_GAIN).then_some((hindsight, before, view, turn)));
        }
        found.sort_by(|one, other| other.0.gain.total_cmp(&one.0.gain));
        found.truncate(TURNING_POINTS);
        found.sort_by_key(|found| found.3.phase());
        let points = found.into_iter().map(|(hindsight, before, view, turn)| {
            self.turning_point(before, view, turn, &hindsight.better, power)
        });
        Ok(points.collect())
    }

    fn turning_point(
        &self,
        mut game: Game,
        played: View,
        turn: &Turn,
        better: &[Order],
        power: Power,
    ) -> TurningPoint {
        let (mut orders, mut changes, mut shown) = (counted(turn), Vec::new(), Vec::new());
        for order in &mut orders {
            let is_change = |other: &&Order| {
                other.command.subject() == order.command.subject() && *other != order
            };
            if let Some(&change) = better.iter().find(is_change) {
                changes.push(
                    [*order, change]
                        .map(|it| self.order(game.full_view(), it))
                        .into(),
                );
                shown.extend(spaces(order.command).chain(spaces(change.command)));
                *order = change;
            }
        }
        game.play(&mut Judge::new(), &Orders::from(orders));
        let gain = self.gain(turn, game.full_view(), power);
        TurningPoint {
            phase: turn.phase(),
            played: played.to_game(),
            better: game,
            changes,
            gain,
            spaces: shown,
        }
    }

    fn gain(&self, turn: &Turn, better: View, power: Power) -> String {
        let seat = better.seats().iter().find(|seat| seat.runs(power));
        let is_own = |other: Option<Power>| {
            other.is_some_and(|other| other == power || seat.is_some_and(|seat| seat.runs(other)))
        };
        let holds = |position: &Position, center| {
            is_own(
                position
                    .unit_at(center)
                    .map(|unit| unit.power)
                    .or(turn.before().owner(center)),
            )
        };
        let gained = self
            .variant
            .board()
            .centers()
            .filter(|&center| holds(better.position(), center) && !holds(turn.after(), center));
        let (kept, won): (Vec<_>, Vec<_>) =
            gained.partition(|&center| is_own(turn.before().owner(center)));
        let names = |centers: &[Space]| {
            list(
                centers.iter().map(|&it| &self.variant.space_names(it).name),
                "and",
            )
        };
        match (&won[..], &kept[..]) {
            ([], []) => "Your units would have stood better for the seasons to come.".to_owned(),
            (won, []) => format!("You would have ended the season in {}.", names(won)),
            ([], kept) => format!("You would have kept the others out of {}.", names(kept)),
            (won, kept) => format!(
                "You would have ended the season in {}, and kept the others out of {}.",
                names(won),
                names(kept)
            ),
        }
    }
}

/// What each unit tried to do.
fn counted(turn: &Turn) -> Vec<Order> {
    turn.before()
        .units()
        .filter_map(|unit| turn.verdict_for(unit))
        .map(|verdict| verdict.order)
        .collect()
}
