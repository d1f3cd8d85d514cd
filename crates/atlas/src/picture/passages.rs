//! The ways between spaces that a plain border does not show: canals, crossings, weak borders and boxes.

use super::Scene;
use super::svg::{Svg, path, rectangle, stroke};

impl Scene<'_> {
    pub(super) fn draw_passages(&self, svg: &mut Svg) {
        let (geometry, palette) = (self.geometry, self.palette);
        self.draw_canal(svg, &self.visible(&geometry.canals));
        self.draw_weak_border(svg, &self.visible(&geometry.weak_borders));
        for bounds in &geometry.boxes {
            for (color, width) in [(palette.ink, 7.0), (palette.paper, 4.6)] {
                svg.add(
                    rectangle(bounds.min, bounds.size())
                        .set("rx", 3)
                        .fill("none")
                        .stroke(color, width),
                );
            }
        }
        for is_for_fleets in [true, false] {
            let crossings = geometry
                .crossings
                .iter()
                .filter(|crossing| crossing.is_for_fleets == is_for_fleets);
            self.draw_crossing(
                svg,
                &path(crossings.map(|crossing| &crossing.line)),
                is_for_fleets,
            );
        }
    }

    pub(super) fn draw_canal(&self, svg: &mut Svg, data: &str) {
        svg.add(stroke(data, self.palette.faint_ink, 3.4));
        svg.add(stroke(data, self.palette.sea, 2.2));
    }

    pub(super) fn draw_weak_border(&self, svg: &mut Svg, data: &str) {
        if !data.is_empty() {
            svg.add(stroke(data, self.palette.ink, 4.5).dashed("0 8"));
        }
    }

    pub(super) fn draw_crossing(&self, svg: &mut Svg, data: &str, is_for_fleets: bool) {
        let palette = self.palette;
        let (edge, deck) = if is_for_fleets {
            (palette.sea_ink, palette.sea)
        } else {
            (palette.ink, palette.paper)
        };
        if !data.is_empty() {
            svg.add(stroke(data, edge, 5.0).set("stroke-linecap", "butt"));
            svg.add(stroke(data, deck, 3.0));
        }
    }
}
