use chancery_judge::Location;

use super::Token;
use crate::picture::Scene;
use crate::picture::svg::{circle, tag};
use crate::picture::symbols::{Pen, star};
use crate::plane::Point;

impl Scene<'_> {
    pub(super) fn mine_tokens(&self) -> impl Iterator<Item = (Token, Location)> {
        let blasts = self.turn.map_or(&[][..], |turn| turn.blasts());
        // Its owner is never told that a mine is gone, but can see when a unit stands there.
        let may_lie = |space| {
            self.view.position().unit_at(space).is_none()
                && self.position.unit_at(space).is_none()
                && blasts.iter().all(|unit| unit.space() != space)
        };
        let mines = self.view.mines().iter();
        let mines = mines.filter(move |mine| !mine.spent && may_lie(mine.space));
        let mines = mines.map(|mine| (Token::Mine, mine.space.into()));
        mines.chain(blasts.iter().map(|unit| (Token::Blast, unit.location)))
    }
}

impl Pen<'_> {
    pub(super) fn mine(&mut self, at: Point) {
        let (ink, paper) = (self.palette.ink, self.palette.paper);
        let horns = tag("path").set("d", star(at, 8, 12.5, 5.0));
        self.svg.add(horns.fill(ink).stroke(paper, 1.0));
        self.svg.add(circle(at, 7.8).fill(ink));
        self.svg.add(circle(at - Point(2.6, 2.6), 1.9).fill(paper));
    }

    pub(super) fn blast(&mut self, at: Point) {
        let burst = |outer, inner| tag("path").set("d", star(at, 11, outer, inner));
        let (alarm, paper) = (self.palette.alarm, self.palette.paper);
        self.svg
            .add(burst(17.0, 9.5).fill(alarm).stroke(paper, 1.2));
        self.svg.add(burst(9.5, 5.0).fill(paper));
    }
}
