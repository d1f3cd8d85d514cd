//! Transmitters and receivers, and the units that pass through them.

use chancery_game::mechanics::{Device, Escape, Happening, PieceKind, Special, Work};
use chancery_judge::{Location, Power, Space};

use crate::lettering::Font;
use crate::picture::Scene;
use crate::picture::mechanics::Token;
use crate::picture::pieces::bowed;
use crate::picture::svg::{Svg, Type, circle, path, rectangle, stroke, tag};
use crate::picture::symbols::{Ending, Pen, trimmed};
use crate::picture::theme::Livery;
use crate::plane::Point;

impl Scene<'_> {
    fn works(&self) -> impl Iterator<Item = (Power, Work, bool)> {
        let specials = self.turn.into_iter().flat_map(|turn| turn.specials());
        specials.filter_map(|verdict| match verdict.order.special {
            Special::Work(work) if verdict.refusal.is_none_or(|refusal| refusal.is_failure()) => {
                Some((verdict.order.power, work, verdict.refusal.is_none()))
            }
            _ => None,
        })
    }

    /// Those that were there when the orders were given, and those that they built.
    pub(in crate::picture) fn devices(&self) -> Vec<Device> {
        let Some(turn) = self.turn else {
            return self.view.assets().devices.clone();
        };
        let built = self.works().filter_map(|work| match work {
            (power, Work::Build(piece), true) => Some(Device {
                piece,
                power,
                guest: None,
            }),
            _ => None,
        });
        turn.side_effects()
            .devices
            .iter()
            .copied()
            .chain(built)
            .collect()
    }

    /// Where a device stands, from the place of a unit.
    pub(in crate::picture) fn beside_unit(&self, space: Space) -> Point {
        let mut positions = [self.position, self.view.position()].into_iter();
        match positions.any(|position| position.unit_at(space).is_some()) {
            true => Point(-16.0, -11.0),
            false => Point::default(),
        }
    }

    pub(in crate::picture) fn draw_devices(&self, svg: &mut Svg) {
        let place = |space| Some(self.stand(space)? + self.beside_unit(space));
        for (power, work, is_made) in self.works() {
            if let Work::Move { device, to } = work
                && let Some((from, to)) = place(device.space).zip(place(to))
            {
                let ending = if is_made {
                    Ending::Done
                } else {
                    Ending::Failed
                };
                let line = trimmed(&bowed(from, to), 8.0, 0.0);
                self.pen(svg)
                    .ferry(&line, &self.livery(power).orders, ending);
            }
        }
        for Device { piece, power, .. } in self.devices() {
            let Some(at) = place(piece.space) else {
                continue;
            };
            let (owner, space) = (
                self.variant.power_names(power),
                self.variant.space_names(piece.space),
            );
            svg.within(
                tag("g").set("id", format_args!("device-{}", space.code)),
                |svg| {
                    svg.title(&format!(
                        "{} {} {}",
                        owner.adjective,
                        piece.kind.letter(),
                        space.name
                    ));
                    self.pen(svg).device(at, piece.kind, self.livery(power));
                },
            );
        }
    }

    pub(crate) fn travel_tokens(&self) -> impl Iterator<Item = (Token, Location)> {
        let happenings = self
            .turn
            .into_iter()
            .flat_map(|turn| &turn.side_effects().happenings);
        let tokens = happenings.flat_map(|happening| match *happening {
            Happening::Arrived { unit, at } => {
                vec![(Token::Departure, unit.location), (Token::Arrival, at)]
            }
            Happening::Lost { unit, .. } => vec![(Token::Departure, unit.location)],
            Happening::Rolled {
                escape: Escape::Made(at),
                ..
            } => vec![(Token::Arrival, at)],
            _ => Vec::new(),
        });
        tokens.filter(|token| self.has(token.1.space))
    }
}

impl Pen<'_> {
    pub(in crate::picture) fn device(&mut self, at: Point, kind: PieceKind, livery: &Livery) {
        let outline = match kind {
            PieceKind::Transmitter => rectangle(at - Point(8.0, 8.0), Point(16.0, 16.0)),
            _ => circle(at, 8.8),
        };
        self.svg
            .add(outline.fill(self.palette.paper).stroke(&livery.orders, 3.0));
        let (font, size, color) = (Font::SmallCaps, 14.0, self.palette.ink);
        self.svg
            .centered(kind.letter(), at, Type { font, size, color });
    }

    /// Rays round a unit: with a ring outside them if it comes, and inside them if it goes.
    pub(crate) fn beam(&mut self, at: Point, arrives: bool) {
        let ray = |nth: u8| {
            let angle = f64::from(nth) * std::f64::consts::TAU / 12.0;
            [16.0, 22.0].map(|reach| at + Point(angle.cos(), angle.sin()) * reach)
        };
        let (rays, ink) = (path((0..12).map(ray)), self.palette.ink);
        self.svg.add(stroke(&rays, self.palette.paper, 4.2));
        self.svg.add(stroke(&rays, ink, 1.8));
        let ring = circle(at, if arrives { 22.0 } else { 16.0 });
        self.svg.add(ring.fill("none").stroke(ink, 1.4));
    }
}
