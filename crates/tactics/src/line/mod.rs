//! Stalemate lines: orders that, given for ever, lose no unit's place and no centre.

mod front;
mod reach;

use std::cmp::Reverse;

use chancery_game::View;
use chancery_judge::{
    Command, Location, Order, PhaseKind, Position, Power, Situation, Space, Unit, UnitKind,
};

use self::front::{Front, Supports};
use self::reach::{Origin, Reach, real_units, sites};
use crate::effort::{Meter, Work};
use crate::question::{check_side, obstacle, understand};
use crate::search::{Aim, Camp, Contest, Node, Solver};
use crate::{Effort, Goal, Unanswerable, Unknown};

/// Does `side` have a line that any number of enemy units cannot break?
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineQuestion {
    /// The powers that hold it.
    pub side: Vec<Power>,
    /// The orders to test. With none, some are looked for.
    pub orders: Option<Vec<Order>>,
    /// The sites where the enemy is taken never to build a fleet.
    pub no_fleets_from: Vec<Space>,
}

/// The answer to a [`LineQuestion`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct LineAnswer {
    pub verdict: LineVerdict,
    /// One for each of the side's units: those given, those found, or the best that were found.
    pub orders: Vec<Order>,
    /// The spaces where the enemy was taken to build fleets, besides those that it has.
    pub fleets_from: Vec<Space>,
    /// The side's powers that have more units than centres, and so cannot keep them all.
    pub overextended: Vec<Power>,
}

/// Whether a line holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LineVerdict {
    Holds,
    Breaks(Breach),
    Unknown(Unknown),
}

/// How a line is broken: the enemy's units stand as in `position`, and are given `orders`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Breach {
    pub kind: BreachKind,
    pub position: Position,
    pub orders: Vec<Order>,
}

/// What a [`Breach`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BreachKind {
    /// A unit walks to a centre by these spaces, and an army is convoyed across the seas among them.
    /// The position has a unit at each step.
    Gap(UnitKind, Vec<Location>),
    /// Units that the enemy could bring up dislodge the one in this space.
    Attack(Space),
    /// The enemy's real units dislodge a unit or enter a centre at once.
    RealAttack,
}

/// Answers `question` about the units that stand on the board.
pub fn prove_line(
    view: View,
    question: &LineQuestion,
    effort: Effort,
) -> Result<LineAnswer, Unanswerable> {
    let side = &question.side;
    check_side(view, side)?;
    let line = Line::new(view, question, effort);
    let mut moves = view.situation();
    moves.kind = PhaseKind::Movement;
    let given = question
        .orders
        .as_ref()
        .map(|orders| understand(moves, side, orders))
        .transpose()?;
    let mut orders = given.clone().unwrap_or_default();
    let verdict = match (obstacle(view, true), given) {
        (Some(unknown), _) => Err(unknown),
        (None, Some(given)) => line.test(&given),
        (None, None) => line.find(&mut orders),
    };
    let is_built = |origin: &&Origin| origin.0 == UnitKind::Fleet;
    let mut fleets_from: Vec<_> = sites(view, side, &question.no_fleets_from)
        .iter()
        .filter(is_built)
        .map(|site| site.1.space)
        .collect();
    fleets_from.dedup();
    let mut settled = view.position().clone();
    settled.capture_centers(view.variant().board());
    Ok(LineAnswer {
        verdict: verdict.unwrap_or_else(LineVerdict::Unknown),
        orders: line
            .contest
            .with_holds(&line.node(view.position().clone()), Camp::Side, orders),
        fleets_from,
        overextended: side
            .iter()
            .copied()
            .filter(|&power| view.variant().surplus(&settled, power) < 0)
            .collect(),
    })
}

struct Line<'a> {
    view: View<'a>,
    side: &'a [Power],
    meter: Meter<'a>,
    contest: Contest<'a>,
    /// The side's units and centres, and nobody else's.
    defenders: Position,
    origins: Vec<Origin>,
    /// The power to which supposed units belong.
    enemy: Power,
}

impl<'a> Line<'a> {
    fn new(view: View<'a>, question: &'a LineQuestion, effort: Effort<'a>) -> Self {
        let (side, board) = (&question.side[..], view.variant().board());
        let enemies = board.played_powers().filter(|power| !side.contains(power));
        let strongest =
            enemies.min_by_key(|&power| Reverse(view.position().units_of(power).count()));
        let mut defenders = view.position().part_of(side);
        board
            .spaces()
            .for_each(|space| defenders.close_retreats_to(space));
        Self {
            view,
            side,
            meter: Meter::new(effort),
            contest: Contest::new(view, side, Aim::LoseNothing),
            defenders,
            origins: [
                real_units(view, side),
                sites(view, side, &question.no_fleets_from),
            ]
            .concat(),
            enemy: strongest.expect("the side was checked"),
        }
    }

    fn node(&self, position: Position) -> Node {
        let calendar = self.view.variant().calendar();
        let phase = calendar
            .moves_from(self.view.phase())
            .next()
            .expect("every year has moves");
        let any_space = self
            .view
            .variant()
            .board()
            .spaces()
            .next()
            .expect("a board has spaces");
        Node::new(phase, position, any_space, 1)
    }

    fn situation(&self) -> Situation<'_> {
        let mut situation = self.view.situation();
        (situation.kind, situation.position) = (PhaseKind::Movement, &self.defenders);
        situation
    }

    fn reach(&self, origins: &[Origin]) -> Reach {
        Reach::new(self.view.variant().board(), &self.defenders, origins)
    }

    fn test(&self, orders: &[Order]) -> Work<LineVerdict> {
        let mut supports = Supports::new();
        for order in orders {
            match order.command {
                Command::Hold { .. } => {}
                Command::SupportHold { unit, holder }
                    if self.defenders.unit_at(holder).is_some() =>
                {
                    supports.entry(holder).or_default().push(unit);
                }
                // Help for a move of the side's that is not ordered, while nothing else moves, is a hold.
                Command::SupportMove { from, .. } | Command::Convoy { from, .. }
                    if self.defenders.unit_at(from).is_some() => {}
                _ => return self.test_against_real_units(orders),
            }
        }
        Ok(self
            .breach(&self.reach(&self.origins), &supports)
            .map_or(LineVerdict::Holds, LineVerdict::Breaks))
    }

    fn test_against_real_units(&self, orders: &[Order]) -> Work<LineVerdict> {
        let node = self.node(self.view.position().clone());
        let reply = Solver::new(&self.contest, self.meter.clone())
            .refute(&node, orders)?
            .ok_or(Unknown::NeedsMoves)?;
        let orders = self.contest.with_holds(&node, Camp::Enemy, reply);
        Ok(LineVerdict::Breaks(Breach {
            kind: BreachKind::RealAttack,
            position: node.position,
            orders,
        }))
    }

    fn find(&self, orders: &mut Vec<Order>) -> Work<LineVerdict> {
        let reach = self.reach(&self.origins);
        let supports =
            Front::new(self.situation(), &reach).find_supports(&mut self.meter.clone())?;
        for (&holder, supporters) in &supports {
            let supporters = supporters
                .iter()
                .filter_map(|&unit| self.defenders.unit_at(unit));
            orders.extend(supporters.map(|unit| {
                Order::new(
                    unit.power,
                    Command::SupportHold {
                        unit: unit.space(),
                        holder,
                    },
                )
            }));
        }
        match self.breach(&reach, &supports) {
            None => Ok(LineVerdict::Holds),
            Some(_) if self.might_hold_with_moves()? => Err(Unknown::NeedsMoves),
            Some(breach) => Ok(LineVerdict::Breaks(breach)),
        }
    }

    fn breach(&self, reach: &Reach, supports: &Supports) -> Option<Breach> {
        let in_centers = reach
            .places()
            .filter(|place| self.defenders.owner(place.1.space).is_some());
        let gap = in_centers
            .map(|place| reach.way_to(place))
            .min_by_key(|way| way.places().len());
        let (kind, units) = match gap {
            Some(way) => (
                BreachKind::Gap(way.kind, way.places()),
                way.column(self.enemy),
            ),
            None => {
                let (space, attack) =
                    Front::new(self.situation(), reach).attack(supports, self.enemy)?;
                (BreachKind::Attack(space), attack)
            }
        };
        let mut position = self.defenders.clone();
        // A fleet's way may touch both coasts of a province, which has room for one.
        let placed = units
            .into_iter()
            .filter(|&(unit, _)| position.place(self.view.variant().board(), unit).is_ok());
        let orders = placed
            .map(|(unit, command)| Order::new(unit.power, command))
            .collect();
        Some(Breach {
            kind,
            position,
            orders,
        })
    }

    /// Whether any orders, moves included, last one season against an enemy in every place that it can reach.
    fn might_hold_with_moves(&self) -> Work<bool> {
        let board = self.view.variant().board();
        let mut node = self.node(self.siege());
        // One centre by itself is much quicker to settle.
        let keeping = Contest::new(self.view, self.side, Aim::Goal(Goal::Keep));
        for center in board
            .centers()
            .filter(|&center| self.defenders.owner(center).is_some())
        {
            node.space = center;
            if Solver::new(&keeping, self.meter.clone())
                .force(&node)?
                .is_none()
            {
                return Ok(false);
            }
        }
        Ok(Solver::new(&self.contest, self.meter.clone())
            .force(&node)?
            .is_some())
    }

    /// The line, with an enemy unit wherever one can surely get to outside it.
    fn siege(&self) -> Position {
        let board = self.view.variant().board();
        // Two units that bounce in each space round an origin could keep the enemy from leaving it.
        let is_unguarded = |space| {
            let borders = |unit: &Unit| {
                board
                    .moves(unit.kind, unit.location)
                    .iter()
                    .any(|to| to.space == space)
            };
            self.defenders.unit_at(space).is_none()
                && self.defenders.units().filter(borders).count() < 2
        };
        let is_open = |&(kind, at): &Origin| {
            board
                .moves(kind, at)
                .iter()
                .chain([&at])
                .any(|to| is_unguarded(to.space))
        };
        let origins: Vec<_> = self.origins.iter().copied().filter(is_open).collect();
        let is_held = |space| {
            self.defenders.owner(space).is_some() || self.defenders.unit_at(space).is_some()
        };
        let mut places: Vec<_> = self
            .reach(&origins)
            .places()
            .filter(|place| !is_held(place.1.space))
            .collect();
        places.sort_by_key(|&(kind, at)| {
            Reverse(
                board
                    .moves(kind, at)
                    .iter()
                    .filter(|to| is_held(to.space))
                    .count(),
            )
        });
        let mut position = self.defenders.clone();
        for (kind, at) in places {
            // A space that is taken already has the kind of unit that threatens more.
            let _ = position.place(board, Unit::new(self.enemy, kind, at));
        }
        position
    }
}
