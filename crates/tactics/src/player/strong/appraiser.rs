//! Plays orders to the end of their season, and says what the result is worth to each side.

use chancery_judge::{Command, Judge, Location, Order, PhaseKind, Position, Unit};

use super::Weights;
use super::distances::Distances;
use super::forecast::Forecast;
use crate::player::easy::Easy;
use crate::player::scene::{OWN, Scene};

/// What a side at the winning count costs each of the others, as a part of that count. It falls away fast below that.
const THREAT: f32 = 0.5;
/// What a centre of a friend's is worth, beside one's own.
const FRIENDSHIP: f32 = 0.6;

pub(super) struct Appraiser<'a> {
    scene: &'a Scene<'a>,
    easy: &'a [Easy<'a>],
    forecast: Forecast<'a>,
    /// By side and place. The forecast sees too few years ahead to bring a unit up from the rear.
    lures: Vec<Vec<f32>>,
    judge: Judge,
    next: Position,
    retreats: Vec<Order>,
    captures: bool,
    in_hand: f32,
    victory: f32,
    worths: Vec<f32>,
    /// The phases judged so far.
    pub steps: u64,
}

impl<'a> Appraiser<'a> {
    pub fn new(scene: &'a Scene, easy: &'a [Easy], weights: &Weights) -> Self {
        let (variant, phase) = (scene.view.variant(), scene.view.phase());
        let calendar = variant.calendar();
        let next_moves = calendar.moves_from(calendar.after(phase)).next();
        let season = weights.before(
            next_moves.is_some_and(|moves| calendar.captures(moves, scene.situation.rules)),
        );
        let distances = Distances::new(scene.board(), &scene.places);
        let mut forecast = Forecast::new(scene.board(), &scene.places, &distances, season);
        forecast.run(scene.position(), &scene.sides);
        let lure = |side| {
            let wanted = || forecast.shares(side).iter().map(|share| 1.0 - share);
            (0..scene.places.all().len())
                .map(|place| {
                    weights.lure * distances.nearness(place, wanted(), weights.lure_fading)
                })
                .collect()
        };
        Self {
            lures: (0..scene.sides.count()).map(lure).collect(),
            scene,
            easy,
            forecast,
            judge: Judge::new(),
            next: scene.position().clone(),
            retreats: Vec::new(),
            captures: scene.captures(),
            victory: variant.victory_count() as f32,
            in_hand: weights.in_hand,
            worths: Vec::new(),
            steps: 0,
        }
    }

    /// For everybody's moves, or retreats.
    pub fn play(&mut self, orders: &[Order]) -> &[f32] {
        self.steps += 1;
        self.judge
            .resolve(self.scene.situation, orders, &mut self.next);
        if self.next.dislodged().next().is_some() {
            let mut retreats = std::mem::take(&mut self.retreats);
            self.likely_retreats(&self.next, &mut retreats);
            let mut situation = self.scene.situation;
            (situation.kind, situation.position) = (PhaseKind::Retreat, &self.next);
            let after = self.judge.step(situation, &retreats);
            std::mem::swap(&mut self.next, after);
            self.retreats = retreats;
        }
        if self.captures {
            self.next.capture_centers(self.scene.board());
        }
        self.appraise()
    }

    /// The worth to its own side of some builds or removals, with any others still to be made.
    pub fn adjusted<'o>(&mut self, orders: impl Iterator<Item = &'o Order>) -> f32 {
        self.next.clone_from(self.scene.position());
        for order in orders {
            match order.command {
                Command::Build { kind, at } => {
                    _ = self
                        .next
                        .place(self.scene.board(), Unit::new(order.power, kind, at));
                }
                Command::Disband { unit } => _ = self.next.remove(unit),
                _ => {}
            }
        }
        self.appraise()[OWN]
    }

    /// One for each dislodged unit: to another's centre, to its own, or where `easy` would go.
    pub fn likely_retreats(&self, position: &Position, orders: &mut Vec<Order>) {
        orders.clear();
        for dislodged in position.dislodged() {
            let (side, unit) = (self.scene.sides.of(dislodged.power), dislodged.space());
            let is_taken = |to: &Location| {
                let mut own = orders.iter().filter(|order| order.power == dislodged.power);
                own.any(|order| matches!(order.command, Command::Retreat { to: other, .. } if other.space == to.space))
            };
            let appeal = |&to: &Location| {
                let gains = self.scene.board().is_center(to.space)
                    && position.owner(to.space) != Some(dislodged.power);
                (gains, self.easy[side].value(dislodged, to))
            };
            let to = position
                .retreats_from(unit)
                .filter(|to| !is_taken(to))
                .max_by_key(appeal);
            orders.push(Order::new(
                dislodged.power,
                to.map_or(Command::Disband { unit }, |to| Command::Retreat {
                    unit,
                    to,
                }),
            ));
        }
    }

    /// A side's worth is the centres that it can expect, and how near it is to a win, less how near the others are.
    fn appraise(&mut self) -> &[f32] {
        self.forecast.run(&self.next, &self.scene.sides);
        self.worths.clear();
        let (mut threats, mut friendship) = (0.0, 0.0);
        for side in 0..self.scene.sides.count() {
            let owned = self.forecast.count(side).centers;
            let centers = match self.forecast.expected(side) {
                _ if self.captures && owned >= self.victory => self.victory * 1.25,
                expected => (expected + self.in_hand * (owned - expected)).min(self.victory * 1.15),
            };
            let near = centers / self.victory;
            let threat = THREAT * self.victory * (near * near * near) * (near * near * near);
            self.worths.push(centers + 2.0 * threat);
            threats += threat;
            if self.scene.friends.contains(&side) {
                friendship += FRIENDSHIP * centers;
            }
        }
        self.worths.iter_mut().for_each(|worth| *worth -= threats);
        for (side, place, part) in self.forecast.units() {
            self.worths[side] += part * self.lures[side][place];
        }
        self.worths[OWN] += friendship;
        &self.worths
    }
}
