//! The units, and the orders that they were given.

use chancery_game::Turn;
use chancery_judge::{Command, Location, Outcome, PhaseKind, Space, Unit, UnitKind, Verdict};

use super::Scene;
use super::svg::{Svg, tag};
use super::symbols::{Ending, RING, along, length, trimmed};
use crate::geometry::{Line, UNIT_RADIUS, road_key};
use crate::plane::{Point, cut_corners};

/// What is drawn round a unit.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// It stands aside, waiting to retreat.
    retreating: bool,
    dislodged: bool,
    built: bool,
    removed: bool,
    illegal: bool,
}

/// A line that bows to the right, so that two moves along one road do not hide each other.
pub(super) fn bowed(from: Point, to: Point) -> Line {
    let bend = (to - from).unit().right() * (from.distance(to) * 0.16).clamp(8.0, 22.0);
    cut_corners(&[from, from.toward(to, 0.5) + bend, to], 4, f64::MAX)
}

/// From a supporter to where it meets `road`. A fleet's support of its own landing curves aside.
pub(super) fn support_line(from: Point, meeting: Point, road: &[Point]) -> Line {
    if from.distance(along(road, 0.0)) > RING {
        return vec![from, meeting];
    }
    let aside = from.toward(meeting, 0.4) - (meeting - from).unit().right() * 24.0;
    cut_corners(&[from, aside, meeting], 4, f64::MAX)
}

fn ending(outcome: Outcome) -> Ending {
    match outcome {
        Outcome::Succeeded => Ending::Done,
        Outcome::Cut { .. } => Ending::Cut,
        _ => Ending::Failed,
    }
}

impl Scene<'_> {
    pub(super) fn anchor(&self, location: Location) -> Option<Point> {
        self.geometry.anchor(self.variant, location)
    }

    /// [`bowed`], by the shorter way round the world.
    pub(super) fn curve(&self, from: Point, to: Point) -> Line {
        bowed(from, self.geometry.near(from, to))
    }

    /// Where the unit in `space` stands, or where one would.
    pub(super) fn stand(&self, space: Space) -> Option<Point> {
        let unit = self.position.unit_at(space);
        self.anchor(unit.map_or(space.into(), |unit| unit.location))
    }

    pub(super) fn refuge(&self, unit: Unit) -> Option<Point> {
        let own = self.anchor(unit.location)?;
        let is_clear = self.stand(unit.space())?.distance(own) > 2.0 * RING;
        let aside = self.geometry.province(self.variant, unit.space())?.refuge;
        let beside = aside
            .zip(self.anchor(unit.space().into()))
            .map(|(aside, usual)| own + (aside - usual));
        if is_clear { Some(own) } else { beside }
    }

    /// Orders go beneath the units, but a retreat must show as it passes its victor.
    pub(super) fn draw_pieces(&self, svg: &mut Svg) {
        let retreats = self.position.dislodged().next().is_some();
        if let Some(turn) = self.turn.filter(|_| !retreats) {
            self.draw_orders(svg, turn);
        }
        self.draw_units(svg);
        if let Some(turn) = self.turn.filter(|_| retreats) {
            self.draw_orders(svg, turn);
        }
    }

    fn draw_units(&self, svg: &mut Svg) {
        svg.within(tag("g").set("id", "units"), |svg| {
            for unit in self.position.dislodged() {
                let standing = Standing {
                    retreating: true,
                    dislodged: true,
                    ..Standing::default()
                };
                self.draw_unit(svg, unit, self.after_orders(unit, standing));
            }
            for unit in self.position.units() {
                self.draw_unit(svg, unit, self.after_orders(unit, Standing::default()));
            }
            for verdict in self.turn.iter().flat_map(|turn| turn.verdicts()) {
                if let (Command::Build { kind, at }, true) =
                    (verdict.order.command, verdict.outcome.succeeded())
                {
                    let standing = Standing {
                        built: true,
                        ..Standing::default()
                    };
                    self.draw_unit(svg, Unit::new(verdict.order.power, kind, at), standing);
                }
            }
        });
    }

    fn after_orders(&self, unit: Unit, mut standing: Standing) -> Standing {
        let acts =
            |turn: &&Turn| standing.retreating == (turn.phase().kind() == PhaseKind::Retreat);
        let Some((turn, verdict)) = self
            .turn
            .filter(acts)
            .and_then(|turn| Some((turn, turn.verdict_for(unit)?)))
        else {
            return standing;
        };
        let dislodged = turn.dislodgement_at(unit.space());
        standing.illegal = !verdict.outcome.counted();
        standing.removed = match verdict.order.command {
            Command::Disband { .. } => verdict.outcome.succeeded(),
            Command::Retreat { .. } => verdict.outcome.counted() && !verdict.outcome.succeeded(),
            _ => dislodged.is_some_and(|dislodgement| dislodgement.retreats.is_empty()),
        };
        standing.dislodged |= dislodged.is_some();
        standing
    }

    /// Where `unit` was sent, and whether it got there. It stops short of a unit that it has dislodged.
    fn goal(&self, unit: Unit, standing: Standing) -> Option<(Point, bool)> {
        let turn = self
            .turn
            .filter(|turn| standing.retreating == (turn.phase().kind() == PhaseKind::Retreat))?;
        let verdict = turn
            .verdict_for(unit)
            .filter(|verdict| verdict.outcome.counted())?;
        let (Command::Move { to, .. } | Command::Retreat { to, .. }) = verdict.order.command else {
            return None;
        };
        let (from, goal) = (self.anchor(unit.location)?, self.anchor(to)?);
        let goal = self.geometry.near(from, goal);
        let short = if turn.dislodgement_at(to.space).is_some() {
            1.5 * RING
        } else {
            0.0
        };
        Some((
            goal - (goal - from).unit() * short,
            verdict.outcome.succeeded(),
        ))
    }

    fn draw_unit(&self, svg: &mut Svg, unit: Unit, standing: Standing) {
        let at = if standing.retreating {
            self.refuge(unit)
        } else {
            self.anchor(unit.location)
        };
        let Some(at) = at.filter(|&it| self.window.grown(RING).holds(it)) else {
            return;
        };
        let code = &self.variant.space_names(unit.space()).code;
        let id = format!(
            "{}-{code}",
            if standing.retreating {
                "dislodged"
            } else {
                "unit"
            }
        );
        let noun = if unit.kind == UnitKind::Army {
            "army"
        } else {
            "fleet"
        };
        let note = match standing {
            Standing { removed: true, .. } => ", removed",
            Standing {
                dislodged: true, ..
            } => ", dislodged",
            Standing { built: true, .. } => ", built",
            _ => "",
        };
        let (adjective, place) = (
            &self.variant.power_names(unit.power).adjective,
            self.variant.location_name(unit.location),
        );
        let passenger = self
            .position
            .passenger_of(unit)
            .map(|passenger| passenger.army.power);
        let aboard = passenger.map(|power| &self.variant.power_names(power).adjective);
        let aboard = aboard.map_or(String::new(), |text| format!(", {text} army aboard"));
        let group = tag("g")
            .set("id", id)
            .set("role", "img")
            .point("data-at", self.has_places.then_some(at));
        let group = match self.goal(unit, standing).filter(|_| self.has_places) {
            Some((goal, true)) => group.point("data-to", Some(goal)),
            goal => group.point("data-toward", goal.map(|(goal, _)| goal)),
        };
        svg.within(group, |svg| {
            svg.title(&format!("{adjective} {noun} in {place}{aboard}{note}"));
            let mut pen = self.pen(svg);
            if standing.built {
                pen.built(at);
            } else if standing.dislodged && !standing.removed {
                pen.dislodged(at);
            }
            pen.unit(at, unit.kind, self.livery(unit.power));
            if let Some(power) = passenger {
                pen.passenger(at, self.livery(power));
            }
            if standing.removed {
                pen.removed(at);
            }
            if standing.illegal {
                pen.illegal(at);
            }
        });
    }

    fn draw_orders(&self, svg: &mut Svg, turn: &Turn) {
        let group = tag("g").set("id", "orders").set("pointer-events", "none");
        svg.within(group, |svg| {
            // Supports go on top, so that the dot in which each ends shows on its move.
            let mut verdicts: Vec<_> = turn
                .verdicts()
                .iter()
                .filter(|verdict| verdict.outcome.counted())
                .collect();
            verdicts.sort_by_key(|verdict| {
                (
                    verdict.order.command.beneficiary().is_some(),
                    verdict.outcome.succeeded(),
                )
            });
            for verdict in verdicts {
                match verdict.order.command.subject().filter(|_| self.has_places) {
                    Some(unit) => {
                        let own = tag("g").set("data-of", &self.variant.space_names(unit).code);
                        svg.within(own, |svg| _ = self.draw_order(svg, turn, verdict));
                    }
                    None => _ = self.draw_order(svg, turn, verdict),
                }
            }
            for battle in turn.battles() {
                let fought = battle.forces.iter().any(|force| force.strength() > 0);
                let empty =
                    self.position.unit_at(battle.space).is_none() && battle.winner.is_none();
                if let Some(at) = self.stand(battle.space).filter(|_| fought && empty) {
                    self.pen(svg).standoff(at);
                }
            }
        });
    }

    fn draw_order(&self, svg: &mut Svg, turn: &Turn, verdict: &Verdict) -> Option<()> {
        let (color, ending) = (
            &*self.livery(verdict.order.power).orders,
            ending(verdict.outcome),
        );
        let mut pen = self.pen(svg);
        match verdict.order.command {
            Command::Move { unit, to, .. } => {
                pen.advance(&self.road(turn, unit, to)?, color, ending);
            }
            Command::SupportHold { unit, holder } => {
                let line = self.curve(self.stand(unit)?, self.stand(holder)?);
                pen.support(
                    &trimmed(&line, UNIT_RADIUS, RING + 1.0),
                    color,
                    true,
                    ending,
                );
            }
            Command::SupportMove { unit, from, to } => {
                let made = self
                    .position
                    .unit_at(from)
                    .and_then(|unit| turn.verdict_for(unit));
                let to = match made.map(|verdict| verdict.order.command) {
                    Some(Command::Move { to: goal, .. }) if goal.space == to.space => goal,
                    _ => to,
                };
                let landing = self.landing_road(from, to.space);
                let road = landing.or_else(|| self.road(turn, from, to))?;
                let meeting = along(&road, (length(&road) * 0.4).max(length(&road) - 45.0));
                let line = support_line(
                    self.geometry.near(meeting, self.stand(unit)?),
                    meeting,
                    &road,
                );
                pen.support(&trimmed(&line, UNIT_RADIUS, 0.0), color, false, ending);
            }
            Command::Convoy { unit, .. } => pen.convoy(self.stand(unit)?, color, ending),
            Command::Retreat { unit, to } => {
                let from = self.refuge(self.position.dislodged_at(unit)?)?;
                pen.retreat(
                    &trimmed(&self.curve(from, self.anchor(to)?), RING, 3.0),
                    ending,
                );
            }
            Command::Ferry(ferry) => self.draw_ferry(svg, ferry, ending)?,
            // These show on the unit itself.
            Command::Hold { .. } | Command::Disband { .. } | Command::Build { .. } => {}
            Command::Waive | Command::Unclear { .. } => {}
        }
        Some(())
    }

    /// The line of a move, by way of the fleets that were ordered to carry it.
    fn road(&self, turn: &Turn, from: Space, to: Location) -> Option<Line> {
        let is_unused = |sea: &Space| {
            let verdict = self
                .position
                .unit_at(*sea)
                .and_then(|unit| turn.verdict_for(unit));
            verdict.is_some_and(|verdict| verdict.outcome == Outcome::ConvoyUnused)
        };
        self.position.unit_at(from)?;
        let mut route = turn.route(self.variant.board(), from, to.space);
        if route.iter().any(is_unused) {
            route.clear();
        }
        let mut battles = turn.battles().iter();
        let clearance = if turn.dislodgement_at(to.space).is_some() {
            RING + 2.0
        } else if battles.any(|battle| battle.space == to.space && battle.forces.len() > 1) {
            UNIT_RADIUS + 2.0
        } else {
            0.0
        };
        self.road_by(from, route, to, clearance)
    }

    /// The line of a move over the seas of `route`, which stops `clearance` short of its goal.
    pub(super) fn road_by(
        &self,
        from: Space,
        route: Vec<Space>,
        to: Location,
        clearance: f64,
    ) -> Option<Line> {
        let origin = self
            .position
            .unit_at(from)
            .map_or(from.into(), |unit| unit.location);
        let (mut stops, mut last) = (vec![self.anchor(origin)?], origin);
        for sea in route.into_iter().map(Location::from) {
            // It passes just above each fleet, whose waves are below.
            stops.extend(self.bend(last, sea));
            stops.push(self.anchor(sea)? - Point(0.0, RING + 12.0));
            last = sea;
        }
        stops.extend(self.bend(last, to));
        stops.push(self.anchor(to)?);
        for index in 1..stops.len() {
            stops[index] = self.geometry.near(stops[index - 1], stops[index]);
        }
        let line = match stops[..] {
            [start, end] => bowed(start, end),
            _ => cut_corners(&stops, 4, 36.0),
        };
        Some(trimmed(&line, UNIT_RADIUS - 2.0, clearance))
    }

    /// A little to the right of the turn in the road, if it has one, as [`bowed`] is.
    fn bend(&self, from: Location, to: Location) -> Option<Point> {
        let bend = self.geometry.bends.get(&road_key(self.variant, from, to))?;
        Some(*bend + (self.anchor(to)? - self.anchor(from)?).unit().right() * 6.0)
    }
}
