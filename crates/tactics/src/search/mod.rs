//! The search for orders that work against every reply.
//!
//! Every unit begins by holding. The judge resolves the season and says what the result rests on
//! (`season`), and only orders that could change it are tried (`candidates`), one more at a time
//! (`trial`). The side's search runs the enemy's for each of its trials (`moves`). Nothing is left out
//! on a guess, so a search that ends empty-handed is a proof.
//!
//! A proof also records which spaces it depends on (`footprint`). That lets one proof serve many
//! positions (`precedent`), and tells the season before which of its orders matter. Retreats and
//! builds lie `between`.

mod between;
mod candidates;
mod footprint;
mod given;
mod moves;
mod odds;
mod precedent;
mod season;
mod strategy;
mod threads;
mod trial;
mod winter;

use std::collections::BTreeMap;
use std::sync::Arc;

use chancery_game::{Phase, Variant, View};
use chancery_judge::{
    Board, Command, ImpliedOrders, Order, PhaseKind, Position, Power, Rules, Situation, Space,
    Unit, UnorderedUnit,
};

use self::footprint::Footprint;
use self::precedent::{Memory, Precedent};
use self::season::Umpire;
use self::threads::Team;
use crate::Goal;
use crate::effort::{Meter, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Camp {
    Side,
    Enemy,
}

impl Camp {
    fn other(self) -> Self {
        match self {
            Self::Side => Self::Enemy,
            Self::Enemy => Self::Side,
        }
    }
}

/// What the side wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Goal(Goal),
    /// None of its units is dislodged, and no enemy ends the moves in one of its centres.
    LoseNothing,
}

/// What stays the same throughout one question.
pub(crate) struct Contest<'a> {
    variant: &'a Variant,
    board: &'a Board,
    rules: Rules,
    aim: Aim,
    camps: Vec<Camp>,
    /// For each space, those that border it, once each.
    neighbors: Vec<Vec<Space>>,
}

impl<'a> Contest<'a> {
    pub fn new(view: View<'a>, side: &[Power], aim: Aim) -> Self {
        let (variant, mut rules) = (view.variant(), view.rules());
        // The search leaves out the order of a unit that holds.
        rules.unordered_unit = UnorderedUnit::MayRetreat;
        rules.implied_orders = ImpliedOrders::Refused;
        let board = variant.board();
        let camp = |power| {
            if side.contains(&power) {
                Camp::Side
            } else {
                Camp::Enemy
            }
        };
        let neighbors = |space| {
            let mut neighbors: Vec<_> = board.neighbors(space).collect();
            neighbors.sort_unstable();
            neighbors.dedup();
            neighbors
        };
        Self {
            variant,
            board,
            rules,
            aim,
            camps: board.powers().map(camp).collect(),
            neighbors: board.spaces().map(neighbors).collect(),
        }
    }

    /// `orders`, and a hold for each other unit that `camp` orders, by power and space.
    pub fn with_holds(&self, node: &Node, camp: Camp, mut orders: Vec<Order>) -> Vec<Order> {
        for unit in node
            .position
            .units()
            .filter(|&unit| self.commands(camp, unit))
        {
            if orders
                .iter()
                .all(|order| order.command.subject() != Some(unit.space()))
            {
                orders.push(Order::new(unit.power, Command::Hold { unit: unit.space() }));
            }
        }
        orders.sort_by_key(|order| (order.power, order.command.subject()));
        orders
    }

    fn camp(&self, power: Power) -> Camp {
        self.camps[power.index()]
    }

    fn commands(&self, camp: Camp, unit: Unit) -> bool {
        self.camp(unit.power) == camp && self.board.is_played(unit.power)
    }

    fn hunts(&self) -> bool {
        matches!(self.aim, Aim::Goal(goal) if goal.hunts())
    }

    fn neighbors(&self, space: Space) -> impl Iterator<Item = Space> + use<'_> {
        self.neighbors[space.index()].iter().copied()
    }

    fn borders(&self, unit: Unit, space: Space) -> bool {
        let moves = self.board.moves(unit.kind, unit.location);
        moves.iter().any(|to| to.space == space)
    }

    fn situation<'b>(&'b self, node: &'b Node) -> Situation<'b> {
        Situation::new(self.board, &self.rules, node.phase.kind(), &node.position)
            .varied(self.variant.variations(node.phase))
    }
}

/// A phase that is open, and what is still wanted.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub phase: Phase,
    pub position: Position,
    /// The goal's space, or where the hunted unit now is.
    pub space: Space,
    /// The seasons of moves that are left.
    pub seasons: u8,
    /// The hunted unit is the one that must retreat from `space`, not the one that stands there.
    is_dislodged: bool,
}

impl Node {
    pub fn new(phase: Phase, position: Position, space: Space, seasons: u8) -> Self {
        Self {
            phase,
            position,
            space,
            seasons,
            is_dislodged: false,
        }
    }
}

/// Who gets their way at a node.
#[derive(Clone, Debug)]
struct Proof {
    winner: Camp,
    /// The side's, if it wins.
    orders: Vec<Order>,
    footprint: Footprint,
}

/// One thread's search, and what it has learnt.
#[derive(Clone)]
pub(crate) struct Solver<'a> {
    contest: &'a Contest<'a>,
    meter: Meter<'a>,
    umpire: Umpire,
    memories: BTreeMap<Phase, Memory>,
    team: Option<Team<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(contest: &'a Contest<'a>, meter: Meter<'a>) -> Self {
        Self {
            contest,
            meter,
            umpire: Umpire::new(contest.board),
            memories: BTreeMap::new(),
            team: None,
        }
    }

    /// The side's orders for the open phase, if any are sure to work.
    pub fn force(&mut self, node: &Node) -> Work<Option<Vec<Order>>> {
        let proof = match node.phase.kind() {
            PhaseKind::Movement => return self.force_moves(node),
            PhaseKind::Retreat => self.solve_retreats(node)?,
            PhaseKind::Adjustment => self.solve_winter(node)?,
        };
        Ok((proof.winner == Camp::Side).then_some(proof.orders))
    }

    fn solve(&mut self, node: &Node) -> Work<Proof> {
        if node.phase.kind() == PhaseKind::Retreat {
            return self.solve_retreats(node);
        }
        let contest = self.contest;
        for precedent in self.team.map(Team::news).unwrap_or_default() {
            self.memory(&precedent.node).record(precedent);
        }
        if let Some(proof) = self.memory(node).recall(contest, node) {
            return self.meter.step().map(|()| proof);
        }
        let proof = match node.phase.kind() {
            PhaseKind::Movement => self.solve_moves(node)?,
            _ => self.solve_winter(node)?,
        };
        let precedent = Arc::new(Precedent::new(contest, node, &proof));
        self.team.inspect(|team| team.tell(&precedent));
        self.memory(node).record(precedent);
        Ok(proof)
    }

    fn memory(&mut self, node: &Node) -> &mut Memory {
        self.memories.entry(node.phase).or_default()
    }

    fn blank(&self) -> Footprint {
        Footprint::new(self.contest.board)
    }
}
