//! One season as the judge resolved it: whether the goal is met, and what that rests on.

use chancery_judge::internal::{Grounds, Resolved};
use chancery_judge::{Board, Command, Judge, Order, Position, Space, Unit};

use super::candidates::Candidates;
use super::footprint::{Footprint, Need};
use super::given::Given;
use super::{Aim, Camp, Contest, Node};
use crate::Goal;

/// The judge, and the memory in which it works.
#[derive(Clone)]
pub(super) struct Umpire {
    pub judge: Judge,
    grounds: Grounds,
    given: Given,
    after: Position,
}

impl Umpire {
    pub fn new(board: &Board) -> Self {
        Self {
            judge: Judge::new(),
            grounds: Grounds::default(),
            given: Given::new(board),
            after: Position::empty(board),
        }
    }

    pub fn judge<'a>(
        &'a mut self,
        contest: &'a Contest,
        node: &'a Node,
        own: &[Order],
        other: &[Order],
    ) -> Season<'a> {
        self.given.replace(own, other);
        let situation = contest.situation(node);
        Season {
            contest,
            node,
            resolved: (self.judge).resolve_moves(
                situation,
                self.given.orders(),
                &mut self.after,
                &mut self.grounds,
            ),
            given: &self.given,
            after: &self.after,
        }
    }
}

pub(super) struct Season<'a> {
    contest: &'a Contest<'a>,
    node: &'a Node,
    resolved: Resolved<'a>,
    given: &'a Given,
    after: &'a Position,
}

impl Season<'_> {
    /// Who has got their way, unless that is left to later seasons.
    pub fn winner(&self) -> Option<Camp> {
        let space = self.node.space;
        let is_decided = match self.contest.aim {
            Aim::Goal(Goal::Take) => self.camp_in(space) == Some(Camp::Side),
            Aim::Goal(Goal::Keep) => {
                self.camp_in(space) == Some(Camp::Enemy) || self.intruder().is_some()
            }
            Aim::Goal(Goal::Dislodge) => self.resolved.is_dislodged(space),
            Aim::Goal(Goal::Destroy) => {
                self.resolved.is_dislodged(space) && self.after.dislodged_at(space).is_none()
            }
            Aim::LoseNothing => self.loss().is_some(),
        };
        match is_decided {
            true => Some(self.challenger()),
            false => (self.node.seasons == 1).then(|| self.challenger().other()),
        }
    }

    /// The retreats that follow.
    pub fn next(&self) -> Node {
        let space = self.node.space;
        let fled = self
            .resolved
            .arrival(space)
            .filter(|_| self.contest.hunts());
        Node {
            phase: self.node.phase.retreats(),
            position: self.after.clone(),
            space: fled.unwrap_or(space),
            seasons: self.node.seasons - 1,
            is_dislodged: self.contest.hunts() && self.resolved.is_dislodged(space),
        }
    }

    /// The orders, of which `loser` must add one to change its loss. `later` is what the loss needs of the next position.
    pub fn candidates(
        mut self,
        loser: Camp,
        later: Option<&Footprint>,
        footprint: &mut Footprint,
    ) -> Vec<Order> {
        if later.is_none() || loser == self.challenger() {
            self.rest_on_aim(footprint);
        }
        if let Some(later) = later {
            self.rest_on_position(loser, later, footprint);
        }
        let (contest, node, grounds) = (self.contest, self.node, self.resolved.grounds());
        for &space in &grounds.seen {
            // Where the loser lacks a unit that it ordered here, this trial never comes up.
            let is_losers = node
                .position
                .unit_at(space)
                .is_some_and(|unit| contest.camp(unit.power) == loser);
            let is_ordered = is_losers && self.given.to(space).is_some();
            footprint.add(
                space,
                if is_ordered {
                    Need::NoNewcomer
                } else {
                    Need::Exact
                },
            );
        }
        Candidates::new(contest, node, loser, self.given, footprint).for_openings(&grounds.openings)
    }

    /// The camp that wins by making something happen, in any one season.
    fn challenger(&self) -> Camp {
        match self.contest.aim {
            Aim::Goal(Goal::Keep) | Aim::LoseNothing => Camp::Enemy,
            Aim::Goal(_) => Camp::Side,
        }
    }

    fn camp_in(&self, space: Space) -> Option<Camp> {
        self.after
            .unit_at(space)
            .map(|unit| self.contest.camp(unit.power))
    }

    /// An enemy that can retreat to the goal's space.
    fn intruder(&self) -> Option<Unit> {
        let can_retreat = |unit: &Unit| {
            self.after
                .retreats_from(unit.space())
                .any(|to| to.space == self.node.space)
        };
        let mut enemies = self
            .after
            .dislodged()
            .filter(|unit| self.contest.camp(unit.power) == Camp::Enemy);
        enemies.find(can_retreat)
    }

    fn is_sides_unit(&self, space: Space) -> bool {
        (self.node.position.unit_at(space))
            .is_some_and(|unit| self.contest.camp(unit.power) == Camp::Side)
    }

    fn is_ordered_away(&self, unit: Space) -> bool {
        matches!(self.given.to(unit), Some(Command::Move { .. }))
    }

    fn is_sides_center(&self, space: Space) -> bool {
        (self.node.position.owner(space))
            .is_some_and(|owner| self.contest.camp(owner) == Camp::Side)
    }

    /// A space where the side has lost a unit's place or a centre.
    fn loss(&self) -> Option<Space> {
        self.contest.board.spaces().find(|&space| {
            (self.is_sides_unit(space) && self.resolved.is_dislodged(space))
                || (self.is_sides_center(space) && self.camp_in(space) == Some(Camp::Enemy))
        })
    }

    fn rest_on_aim(&mut self, footprint: &mut Footprint) {
        let space = self.node.space;
        match self.contest.aim {
            Aim::Goal(Goal::Take) => self.resolved.rest_on_occupant(space),
            Aim::Goal(Goal::Keep) => match self.intruder() {
                Some(unit) => self.resolved.rest_on_retreat(unit.space(), space),
                // Whether the side's unit gets away can turn on a long chain of moves, and matters only to a retreat.
                None if self.is_sides_unit(space)
                    && self.camp_in(space) != Some(Camp::Enemy)
                    && self.is_ordered_away(space) =>
                {
                    self.rest_on_no_newcomer(space, Camp::Enemy);
                    self.rest_on_retreats_to(space, Camp::Enemy, footprint);
                }
                None => {
                    self.resolved.rest_on_occupant(space);
                    self.rest_on_closure(space, Camp::Enemy, footprint);
                }
            },
            Aim::Goal(Goal::Dislodge) => self.rest_on_dislodgement(space),
            Aim::Goal(Goal::Destroy) => match self.after.retreats_from(space).next() {
                Some(to) => self.resolved.rest_on_retreat(space, to.space),
                None => self.rest_on_all_retreats(space),
            },
            Aim::LoseNothing => self.rest_on_losses(),
        }
    }

    fn rest_on_losses(&mut self) {
        if let Some(space) = self.loss() {
            self.resolved.rest_on_occupant(space);
            if self.resolved.is_dislodged(space) {
                self.resolved.rest_on_fate(space);
            }
            return;
        }
        let contest = self.contest;
        for space in contest.board.spaces() {
            if self.is_sides_unit(space) {
                self.resolved.rest_on_safety(space);
            }
            if self.is_sides_center(space) {
                self.rest_on_no_newcomer(space, Camp::Enemy);
            }
        }
    }

    fn rest_on_no_newcomer(&mut self, space: Space, camp: Camp) {
        let (contest, present) = (self.contest, self.after.unit_at(space));
        (self.resolved).rest_on_no_newcomer(space, present, |power| contest.camp(power) == camp);
    }

    /// Whether `unit` is dislodged.
    fn rest_on_dislodgement(&mut self, unit: Space) {
        match self.resolved.is_dislodged(unit) {
            true => self.resolved.rest_on_fate(unit),
            false => self.resolved.rest_on_safety(unit),
        }
    }

    /// Whether the unit in `space` is dislodged, and if so where it may go.
    fn rest_on_all_retreats(&mut self, space: Space) {
        self.rest_on_dislodgement(space);
        let unit = self.node.position.unit_at(space);
        if let Some(unit) = unit.filter(|_| self.resolved.is_dislodged(space)) {
            for to in self.contest.board.moves(unit.kind, unit.location) {
                self.resolved.rest_on_retreat(space, to.space);
            }
        }
    }

    /// Who may retreat to `space`, whose occupant has been rested on.
    fn rest_on_closure(&mut self, space: Space, camp: Camp, footprint: &mut Footprint) {
        if self.after.unit_at(space).is_none() && !self.resolved.rest_on_standoff(space) {
            self.rest_on_retreats_to(space, camp, footprint);
        }
    }

    /// The retreats to `space` that are open, and that no other unit of `camp` gets one.
    fn rest_on_retreats_to(&mut self, space: Space, camp: Camp, footprint: &mut Footprint) {
        let contest = self.contest;
        for from in contest.neighbors(space) {
            footprint.add(from, Need::NoNewcomer);
            match self
                .node
                .position
                .unit_at(from)
                .filter(|&unit| contest.borders(unit, space))
            {
                Some(_) if self.resolved.is_dislodged(from) => {
                    self.resolved.rest_on_retreat(from, space);
                }
                Some(unit) if contest.commands(camp, unit) => self.resolved.rest_on_safety(from),
                _ => {}
            }
        }
    }

    /// That the next position meets the needs of `later`, retreats included.
    fn rest_on_position(&mut self, loser: Camp, later: &Footprint, footprint: &mut Footprint) {
        let contest = self.contest;
        if later.has_owners {
            // Who owns a centre after this season depends on who did before.
            footprint.add_everything();
        }
        if contest.hunts() {
            self.resolved.rest_on_fate(self.node.space);
            self.rest_on_all_retreats(self.node.space);
        }
        for space in contest
            .board
            .spaces()
            .filter(|&space| later.need(space) == Need::Exact)
        {
            self.resolved.rest_on_occupant(space);
            self.rest_on_closure(space, loser, footprint);
        }
        for space in contest
            .board
            .spaces()
            .filter(|&space| later.need(space) == Need::NoNewcomer)
        {
            self.rest_on_no_newcomer(space, loser);
            self.rest_on_retreats_to(space, loser, footprint);
        }
    }
}
