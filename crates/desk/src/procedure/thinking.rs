//! The computers' orders.
//!
//! A season's moves take `strong` a while, so it thinks about them beforehand, outside any request, and its orders come back
//! in the [`Context`](crate::Context). No season waits for that: a computer that has not finished decides in haste.

use std::collections::BTreeMap;

use chancery_game::{Game, Viewer};
use chancery_judge::{Order, PhaseKind, Power};
use chancery_tactics::{Briefing, Computer, Skill};

use super::Done;
use crate::assignment::Assignment;
use crate::{Desk, DeskError, Event, Log, Stage};

/// What all the computers of a game may spend together on moves that they have not thought about.
const HASTY_STEPS: u64 = 12_000;

/// What the computers of one game go by, besides its position.
pub(super) struct Computers<'a> {
    pub skills: BTreeMap<Power, Skill>,
    /// The game as its latest moves left it.
    pub after_moves: Option<Game>,
    pub thoughts: &'a [Order],
}

/// One seat's moves, to be thought about.
pub struct Thinking {
    game: Game,
    after_moves: Option<Game>,
    viewer: Viewer,
    powers: Vec<Power>,
    computer: Computer<'static>,
}

impl Thinking {
    pub fn orders(&self) -> Vec<Order> {
        let last_moves = self
            .after_moves
            .as_ref()
            .and_then(|game| game.view_for(self.viewer).last_turn());
        let briefing = Briefing {
            last_moves,
            ..Briefing::new(self.game.view_for(self.viewer), self.powers[0])
        };
        let mut orders = self.computer.orders(briefing).unwrap_or_default();
        orders.retain(|order| self.powers.contains(&order.power));
        orders
    }
}

impl Desk {
    /// The seats whose open moves are worth thinking about beforehand, each by its first power.
    pub fn thinkers(&self) -> Vec<Power> {
        let view = self.game.full_view();
        let has_moves =
            *self.stage() == Stage::Playing && view.phase().kind() == PhaseKind::Movement;
        let has_units = |&power: &Power| view.position().units_of(power).next().is_some();
        let thinks = |it: &&Assignment| {
            has_moves && self.computer(it) == Some(Skill::Strong) && it.powers.iter().any(has_units)
        };
        self.state
            .assignments
            .iter()
            .filter(thinks)
            .map(Assignment::power)
            .collect()
    }

    /// The first of [`Desk::thinkers`] that has no order among `thoughts`.
    pub fn next_thinking(&self, thoughts: &[Order], log: &dyn Log) -> Done<Option<Thinking>> {
        for power in self.thinkers() {
            let assignment = self.assignment(power)?;
            if !thoughts
                .iter()
                .any(|order| assignment.powers.contains(&order.power))
            {
                let computer = Computer::new(Skill::Strong, self.state.seed);
                return Ok(Some(self.thinking(
                    assignment,
                    computer,
                    self.game.clone(),
                    self.after_moves(log)?,
                )));
            }
        }
        Ok(None)
    }

    fn thinking(
        &self,
        assignment: &Assignment,
        computer: Computer<'static>,
        game: Game,
        after_moves: Option<Game>,
    ) -> Thinking {
        Thinking {
            game,
            after_moves,
            viewer: self.viewer_of(assignment.power()),
            powers: assignment.powers.clone(),
            computer,
        }
    }

    pub(super) fn after_moves(&self, log: &dyn Log) -> Done<Option<Game>> {
        let mut standing = self.reports().iter().rev().filter(|report| !report.struck);
        let Some((judged, moves)) =
            standing.find_map(|report| report.judged.zip(self.moves_in(report)))
        else {
            return Ok(None);
        };
        let Event::Judged(adjudication) = log.entry(judged)?.event else {
            return Err(DeskError::Damaged("a report has no judging"));
        };
        let season = adjudication
            .seasons
            .into_iter()
            .find(|season| season.judged() == Some(moves));
        Ok(season.map(|season| season.restore(self.variant().clone())))
    }
}

impl Computers<'_> {
    /// For the open phase of `game`. `is_first` tells that this is still the phase which was thought about.
    pub fn orders(&self, desk: &Desk, game: &Game, is_first: bool) -> Vec<Order> {
        let thinkers = self
            .skills
            .values()
            .filter(|&&skill| skill == Skill::Strong)
            .count();
        let steps = HASTY_STEPS / thinkers.max(1) as u64;
        let decide = |assignment: &Assignment| {
            let skill = *self.skills.get(&assignment.power())?;
            let thought = self
                .thoughts
                .iter()
                .filter(|order| is_first && assignment.powers.contains(&order.power));
            let computer = Computer {
                steps,
                ..Computer::new(skill, desk.state.seed)
            };
            Some(match Vec::from_iter(thought.copied()) {
                thought if thought.is_empty() => desk
                    .thinking(assignment, computer, game.clone(), self.after_moves.clone())
                    .orders(),
                thought => thought,
            })
        };
        let is_awaited = |assignment: &&Assignment| {
            assignment
                .powers
                .iter()
                .any(|&power| game.full_view().awaits(power))
        };
        desk.state
            .assignments
            .iter()
            .filter(is_awaited)
            .filter_map(decide)
            .flatten()
            .collect()
    }
}
