//! Armies aboard fleets, and their ways on and off.

use chancery_judge::{Command, Ferry, Location, Space, Terrain, UnitKind};

use super::Token;
use crate::geometry::{Line, UNIT_RADIUS};
use crate::picture::Scene;
use crate::picture::pieces::bowed;
use crate::picture::svg::{Svg, placed, tag};
use crate::picture::symbols::{Ending, Pen, trimmed};
use crate::picture::theme::Livery;
use crate::plane::Point;

/// Where an army stands on its fleet.
const DECK: Point = Point(-12.0, -9.5);

impl Scene<'_> {
    pub(super) fn castaway_tokens(&self) -> impl Iterator<Item = (Token, Location)> {
        let castaways = self.turn.into_iter().flat_map(|turn| turn.castaways());
        let overdue = castaways.filter(|castaway| castaway.overdue);
        overdue.map(|castaway| (Token::Castaway, castaway.army.location))
    }

    /// The orders that are drawn.
    fn commands(&self) -> impl Iterator<Item = Command> {
        let verdicts = self.turn.into_iter().flat_map(|turn| turn.verdicts());
        let judged = verdicts
            .filter(|verdict| verdict.outcome.counted())
            .map(|verdict| verdict.order);
        judged
            .chain(self.plans.iter().copied())
            .map(|order| order.command)
    }

    /// The way ashore of the army that begins in `army`, if it is aboard or ordered aboard.
    pub(in crate::picture) fn landing_road(&self, army: Space, to: Space) -> Option<Line> {
        let is_sea = |space| self.variant.board().terrain(space) == Terrain::Sea;
        let boards = |command| match command {
            Command::Ferry(Ferry::Embark { army: own, fleet }) if own == army => Some(fleet),
            _ => None,
        };
        let aboard = self
            .position
            .passenger_at(army)
            .map(|passenger| passenger.sea());
        let fleet = aboard.or_else(|| self.commands().find_map(boards));
        let fleet = fleet.filter(|_| !is_sea(to))?;
        let sails = |command| match command {
            Command::Move { unit, to, .. } if unit == fleet && is_sea(to.space) => Some(to.space),
            _ => None,
        };
        let sea = self.commands().find_map(sails).unwrap_or(fleet);
        let clearance = self.position.unit_at(to).map_or(0.0, |_| UNIT_RADIUS + 2.0);
        self.road_by(sea, Vec::new(), to.into(), clearance)
    }

    pub(in crate::picture) fn draw_ferry(
        &self,
        svg: &mut Svg,
        ferry: Ferry,
        ending: Ending,
    ) -> Option<()> {
        let aboard = self
            .position
            .passenger_at(ferry.army())
            .map(|passenger| passenger.army);
        let army = aboard.or(self.position.unit_at(ferry.army()))?;
        let (color, mut pen) = (&*self.livery(army.power).orders, self.pen(svg));
        match ferry {
            Ferry::Embark { army, fleet: sea } | Ferry::EmbarkLate { army, sea } => {
                let line = bowed(self.stand(army)?, self.stand(sea)?);
                pen.ferry(
                    &trimmed(&line, UNIT_RADIUS - 2.0, UNIT_RADIUS + 3.0),
                    color,
                    ending,
                );
            }
            Ferry::Land { army, to } => pen.ferry(&self.landing_road(army, to)?, color, ending),
            Ferry::Disband { army } if ending == Ending::Done => {
                pen.cross(self.stand(army)? + DECK, 7.0);
            }
            Ferry::Disband { .. } | Ferry::Stay { .. } => {}
        }
        Some(())
    }
}

impl Pen<'_> {
    /// A small army on the fleet that stands `at`.
    pub(in crate::picture) fn passenger(&mut self, at: Point, livery: &Livery) {
        let (palette, small) = (self.palette, tag("g").set("transform", "scale(0.78)"));
        self.svg.within(placed(at + DECK), |svg| {
            svg.within(small, |svg| {
                Pen { svg, palette }.unit(Point::default(), UnitKind::Army, livery);
            });
        });
    }

    /// An army, struck out.
    pub(super) fn castaway(&mut self, at: Point) {
        let grey = Livery::nobody(self.palette);
        self.passenger(at, &grey);
        self.cross(at + DECK, 6.0);
    }
}
