//! Draws a doubled board as two maps, side by side.

use chancery_game::Variant;

use crate::geometry::{Crossing, Geometry, Label, Line, Province};
use crate::plane::{Bounds, Point};

/// The paper between the two.
pub(crate) const SEAM: f64 = 16.0;

fn shifted(lines: &[Line], by: Point) -> Vec<Line> {
    let shift = |line: &Line| line.iter().map(|&it| it + by).collect();
    lines.iter().map(shift).collect()
}

impl Geometry {
    /// Adds the twin of every space, if `variant` has twins and they are not here yet.
    pub(crate) fn with_twin(mut self, variant: &Variant) -> Self {
        let Some(prefix) = variant.twin_prefix().filter(|_| self.seam.is_none()) else {
            return self;
        };
        self.trim();
        let by = Point(self.size.0 + SEAM, 0.0);
        let twin = |code: &str| format!("{prefix}{code}");
        for (code, province) in self.provinces.clone() {
            let follows = province.follows.as_deref().map(twin);
            let copy = Province {
                follows,
                ..province.shifted(by)
            };
            self.provinces.insert(twin(&code), copy);
        }
        for (key, bend) in self.bends.clone() {
            let ends: Vec<_> = key.split(' ').map(twin).collect();
            self.bends.insert(ends.join(" "), bend + by);
        }
        for Crossing {
            between,
            line,
            is_for_fleets,
        } in self.crossings.clone()
        {
            self.crossings.push(Crossing {
                between: between.map(|between| twin(&between)),
                line: shifted(&[line], by).concat(),
                is_for_fleets,
            });
        }
        let signposts = self.signposts.clone().into_iter();
        self.signposts
            .extend(signposts.map(|between| between.map(|code| twin(&code))));
        let boxes = self.boxes.clone().into_iter();
        self.boxes.extend(boxes.map(|it| Bounds {
            min: it.min + by,
            max: it.max + by,
        }));
        for lines in [
            &mut self.scenery,
            &mut self.graticule,
            &mut self.sea_borders,
            &mut self.frontiers,
            &mut self.canals,
            &mut self.closed_waters,
            &mut self.weak_borders,
        ] {
            lines.extend(shifted(lines, by));
        }
        self.seam = Some(self.size.0);
        self.size = self.size + by;
        self
    }

    /// Outlines run a little past the frame, where they would reach the other board.
    fn trim(&mut self) {
        let frame = self.bounds().grown(SEAM / 4.0);
        let provinces = self.provinces.values_mut();
        let outlines =
            provinces.flat_map(|province| province.land.iter_mut().chain(&mut province.water));
        let others = [
            &mut self.graticule,
            &mut self.sea_borders,
            &mut self.frontiers,
        ];
        for point in outlines.chain(others.into_iter().flatten()).flatten() {
            *point = frame.clamp(*point);
        }
    }
}

impl Province {
    fn shifted(self, by: Point) -> Self {
        let shift = |point: Point| point + by;
        let label = |label: Label| Label {
            at: shift(label.at),
            ..label
        };
        Self {
            land: shifted(&self.land, by),
            water: shifted(&self.water, by),
            unit: self.unit.map(shift),
            site: self.site.map(shift),
            coasts: self
                .coasts
                .into_iter()
                .map(|coast| (coast.0, shift(coast.1)))
                .collect(),
            refuge: self.refuge.map(shift),
            center: self.center.map(shift),
            labels: self.labels.into_iter().map(label).collect(),
            follows: self.follows,
        }
    }
}
