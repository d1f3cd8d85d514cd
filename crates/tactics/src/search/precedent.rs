//! What was learnt of one phase in earlier positions.

use std::sync::Arc;

use chancery_judge::{Order, PhaseKind, Position, Space};

use super::footprint::Need;
use super::{Contest, Node, Proof};

/// Looking through more than this many would cost more than proving again.
pub(super) const MOST_PRECEDENTS: usize = 4096;

/// A proof, with the position in which it was made.
pub(super) struct Precedent {
    pub node: Node,
    needs: Vec<(Space, Need)>,
    pub proof: Proof,
}

impl Precedent {
    pub fn new(contest: &Contest, node: &Node, proof: &Proof) -> Self {
        let spaces = contest
            .board
            .spaces()
            .filter(|&space| proof.footprint.touches(space));
        let mut needs: Vec<_> = spaces
            .map(|space| (space, proof.footprint.need(space)))
            .collect();
        // A unit that must be in place is what another position is likeliest to lack.
        needs.sort_by_key(|&(space, need)| {
            (need != Need::Exact, node.position.unit_at(space).is_none())
        });
        Self {
            node: node.clone(),
            needs,
            proof: proof.clone(),
        }
    }

    /// Whether the proof holds at `node` too.
    pub fn covers(&self, contest: &Contest, node: &Node) -> bool {
        let (then, now) = (&self.node.position, &node.position);
        (node.phase, node.space, node.is_dislodged)
            == (self.node.phase, self.node.space, self.node.is_dislodged)
            && self.unmet_needs(contest, now).next().is_none()
            && (node.phase.kind() != PhaseKind::Retreat || retreats(then).eq(retreats(now)))
    }

    /// The spaces in which `now` is not as the proof needs.
    pub fn unmet_needs(&self, contest: &Contest, now: &Position) -> impl Iterator<Item = Space> {
        let then = &self.node.position;
        let is_met = move |space, need| match now.unit_at(space) {
            unit if unit != then.unit_at(space) => {
                need != Need::Exact
                    && unit.is_none_or(|unit| contest.camp(unit.power) == self.proof.winner)
            }
            _ => {
                !self.proof.footprint.has_owners
                    || need != Need::Exact
                    || now.owner(space) == then.owner(space)
            }
        };
        self.needs
            .iter()
            .filter(move |&&(space, need)| !is_met(space, need))
            .map(|need| need.0)
    }
}

fn retreats(position: &Position) -> impl Iterator<Item = impl PartialEq + use<>> {
    (position.dislodged()).flat_map(|unit| {
        position
            .retreats_from(unit.space())
            .map(move |to| (unit, to))
    })
}

#[derive(Clone, Default)]
pub(super) struct Memory {
    /// Those that served most lately tend to come first.
    precedents: Vec<Arc<Precedent>>,
    /// The side's orders that worked, the latest first.
    pub plans: Vec<Vec<Order>>,
    /// The enemy's orders that worked, the latest first.
    pub refutations: Vec<Vec<Order>>,
}

impl Memory {
    pub fn recall(&mut self, contest: &Contest, node: &Node) -> Option<Proof> {
        let index = self
            .precedents
            .iter()
            .position(|precedent| precedent.covers(contest, node))?;
        self.precedents.swap(index, index / 4);
        Some(self.precedents[index / 4].proof.clone())
    }

    pub fn record(&mut self, precedent: Arc<Precedent>) {
        self.precedents.truncate(MOST_PRECEDENTS - 1);
        self.precedents.push(precedent);
        let last = self.precedents.len() - 1;
        self.precedents.swap(last, last / 4);
    }
}

#[cfg(test)]
mod tests {
    use chancery_game::{Game, Variant};
    use chancery_judge::{Board, Unit, UnitKind};
    use chancery_testkit::{Dice, crowded_position, random_rules};
    use strum::VariantArray;

    use super::super::{Aim, Solver};
    use super::*;
    use crate::effort::Meter;
    use crate::{Effort, Goal, Progress};

    /// Takes the unit off one space, and often puts another there.
    fn disturb(dice: &mut Dice, board: &Board, position: &mut Position) -> Option<()> {
        let (space, kind) = (
            dice.pick(board.spaces())?,
            dice.pick([UnitKind::Army, UnitKind::Fleet])?,
        );
        position.remove(space);
        let unit = Unit::new(
            dice.pick(board.powers().take(4))?,
            kind,
            dice.pick(board.footholds(kind, space))?,
        );
        dice.percent(70)
            .then(|| position.place(board, unit).unwrap())
    }

    #[test]
    fn on_a_full_board_a_proof_holds_wherever_it_is_said_to() {
        let rounds = std::env::var("CHANCERY_ROUNDS").map_or(1, |text| text.parse().unwrap());
        let (variant, mut compared) = (Variant::standard(), 0);
        let board = variant.board();
        for seed in 0..600 * rounds {
            let dice = &mut Dice::new(seed);
            let mut position = crowded_position(dice, board);
            let thinning = 30 + dice.below(50);
            for space in board.spaces().filter(|_| dice.percent(thinning)) {
                position.remove(space);
            }
            let (phase, seasons) =
                [("S1901M", 1), ("S1901M", 1), ("S1901M", 2), ("F1901M", 1)][seed as usize % 4];
            let game = Game::at(
                variant.clone(),
                random_rules(dice),
                variant.calendar().phase(phase).unwrap(),
                position.clone(),
            );
            let (goal, unit) = (
                *dice.pick(Goal::VARIANTS).unwrap(),
                dice.pick(position.units()).unwrap(),
            );
            let mut side: Vec<_> = board
                .powers()
                .filter(|&power| power != unit.power && dice.percent(50))
                .collect();
            side.extend((goal == Goal::Keep).then_some(unit.power));
            let contest = Contest::new(game.view(), &side, Aim::Goal(goal));
            let solve = |node: &Node| {
                Solver::new(
                    &contest,
                    Meter::new(Effort::new(3_000, &Progress::default())),
                )
                .solve(node)
            };

            let mut node = Node::new(game.view().phase(), position, unit.space(), seasons);
            let Ok(proof) = solve(&node) else { continue };
            let precedent = Precedent::new(&contest, &node, &proof);
            for _ in 0..150 {
                let mut other = node.clone();
                disturb(dice, board, &mut other.position);
                if precedent.covers(&contest, &other) {
                    node = other;
                }
            }
            if let Ok(again) = solve(&node) {
                assert_eq!(again.winner, proof.winner, "seed {seed}");
                compared += 1;
            }
        }
        assert!(compared > 400, "only {compared} were settled twice");
    }
}
