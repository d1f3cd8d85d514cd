use chancery_judge::Location;

use super::Token;
use crate::picture::Scene;
use crate::picture::svg::circle;
use crate::picture::symbols::{Pen, RING};
use crate::plane::Point;

impl Scene<'_> {
    pub(super) fn choice_tokens(&self) -> impl Iterator<Item = (Token, Location)> {
        let units = self.view.undecided().iter();
        let units = units.filter_map(|&it| self.position.unit_at(it));
        units.map(|unit| (Token::Undecided, unit.location))
    }
}

impl Pen<'_> {
    pub(super) fn undecided(&mut self, at: Point) {
        let ring = circle(at, RING).fill("none").stroke(self.palette.ink, 1.4);
        self.svg.add(ring.dashed("3 4"));
    }
}
