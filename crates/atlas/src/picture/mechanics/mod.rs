//! The signs for what variants add to the standard game.

mod army_fleets;
mod choice;
mod mines;
mod para_time;

use super::Scene;
use super::svg::Svg;
use super::symbols::Pen;
use crate::plane::Point;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Token {
    Mine,
    Blast,
    Undecided,
    Castaway,
    Departure,
    Arrival,
}

impl Token {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Mine => "Mine laid",
            Self::Blast => "Blown up",
            Self::Undecided => "Army or fleet",
            Self::Castaway => "Lost at sea",
            Self::Departure => "Sent away",
            Self::Arrival => "Received",
        }
    }

    pub fn draw(self, pen: &mut Pen, at: Point) {
        match self {
            Self::Mine => pen.mine(at),
            Self::Blast => pen.blast(at),
            Self::Undecided => pen.undecided(at),
            Self::Castaway => pen.castaway(at),
            Self::Departure => pen.beam(at, false),
            Self::Arrival => pen.beam(at, true),
        }
    }
}

impl Scene<'_> {
    /// Each token on the board, with its place.
    pub(super) fn tokens(&self) -> Vec<(Token, chancery_judge::Location)> {
        let tokens = self
            .mine_tokens()
            .chain(self.choice_tokens())
            .chain(self.travel_tokens());
        let mut tokens: Vec<_> = tokens.chain(self.castaway_tokens()).collect();
        tokens.sort_unstable();
        tokens.dedup();
        tokens
    }

    pub(super) fn draw_tokens(&self, svg: &mut Svg) {
        for (token, location) in self.tokens() {
            let Some(at) = self.geometry.anchor(self.variant, location) else {
                continue;
            };
            let place = self.variant.location_name(location);
            svg.within(super::svg::tag("g").set("role", "img"), |svg| {
                svg.title(&format!("{}: {place}", token.meaning()));
                token.draw(&mut self.pen(svg), at);
            });
        }
    }
}
