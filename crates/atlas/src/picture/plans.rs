//! Orders that have not been judged, each drawn as if it will succeed.

use chancery_game::internal::convoy_chain;
use chancery_judge::{Command, Location, Order, Space};

use super::Scene;
use super::pieces::support_line;
use super::svg::{Svg, circle, tag};
use super::symbols::{Ending, RING, along, length, trimmed};
use crate::geometry::{Line, UNIT_RADIUS};

impl Scene<'_> {
    pub(super) fn draw_plans(&self, svg: &mut Svg) {
        let group = tag("g").set("id", "plans").set("pointer-events", "none");
        svg.within(group, |svg| {
            let mut plans = self.plans.to_vec();
            plans.sort_by_key(|order| order.command.beneficiary().is_some());
            for order in plans {
                let unit = order
                    .command
                    .subject()
                    .map_or("", |space| &self.variant.space_names(space).code);
                svg.within(tag("g").set("data-for", unit), |svg| {
                    _ = self.draw_plan(svg, order);
                });
            }
        });
    }

    fn planned_road(&self, from: Space, to: Location) -> Option<Line> {
        let carrier = |order: &Order| {
            let (unit, to) = (order.command.subject()?, to.space);
            (order.command == Command::Convoy { unit, from, to }).then_some(unit)
        };
        let fleets = self.plans.iter().filter_map(carrier).collect();
        let route = convoy_chain(self.variant.board(), from, to.space, fleets);
        let is_held = self.position.unit_at(to.space).is_some();
        let clearance = if is_held { UNIT_RADIUS + 2.0 } else { 0.0 };
        self.road_by(from, route.unwrap_or_default(), to, clearance)
    }

    fn draw_plan(&self, svg: &mut Svg, Order { power, command, .. }: Order) -> Option<()> {
        let (livery, done) = (self.livery(power), Ending::Done);
        let (color, mut pen) = (&*livery.orders, self.pen(svg));
        match command {
            Command::Hold { unit } => {
                let ring = circle(self.stand(unit)?, RING - 1.5);
                pen.svg.add(ring.fill("none").stroke(color, 1.6));
            }
            Command::Move { unit, to, .. } => {
                pen.advance(&self.planned_road(unit, to)?, color, done);
            }
            Command::SupportHold { unit, holder } => {
                let line = self.curve(self.stand(unit)?, self.stand(holder)?);
                pen.support(&trimmed(&line, UNIT_RADIUS, RING + 1.0), color, true, done);
            }
            Command::SupportMove { unit, from, to } => {
                let landing = self.landing_road(from, to.space);
                let road = landing.or_else(|| self.planned_road(from, to))?;
                let meeting = along(&road, (length(&road) * 0.4).max(length(&road) - 45.0));
                let line = support_line(
                    self.geometry.near(meeting, self.stand(unit)?),
                    meeting,
                    &road,
                );
                pen.support(&trimmed(&line, UNIT_RADIUS, 0.0), color, false, done);
            }
            Command::Convoy { unit, .. } => pen.convoy(self.stand(unit)?, color, done),
            Command::Retreat { unit, to } => {
                // One that is ordered ahead still stands in its place.
                let from = self
                    .position
                    .dislodged_at(unit)
                    .map_or(self.stand(unit), |unit| self.refuge(unit))?;
                pen.retreat(
                    &trimmed(&self.curve(from, self.anchor(to)?), RING, 3.0),
                    done,
                );
            }
            Command::Disband { unit } => {
                let dislodged = self.position.dislodged_at(unit);
                pen.removed(dislodged.map_or(self.stand(unit), |unit| self.refuge(unit))?);
            }
            Command::Build { kind, at } => {
                let at = self.anchor(at)?;
                pen.built(at);
                pen.unit(at, kind, livery);
            }
            Command::Ferry(ferry) => self.draw_ferry(svg, ferry, done)?,
            Command::Waive | Command::Unclear { .. } => {}
        }
        Some(())
    }
}
