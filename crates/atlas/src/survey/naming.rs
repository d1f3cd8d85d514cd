//! Finds room for names, the tags of coasts, and signposts to neighbours that lie far off.

use chancery_judge::{Space, Terrain};

use super::layout::{Layout, around, best};
use super::plan::LabelPlan;
use crate::geometry::{Label, Province, UNIT_RADIUS};
use crate::lettering::Strip;
use crate::plane::{Bounds, Point};

const LABEL_SIZES: [f64; 7] = [20.0, 17.0, 15.0, 13.0, 11.0, 10.0, 8.5];
/// A space is labelled with its code only if that is so much clearer than its name.
const CODE_HANDICAP: f64 = 14.0;
/// What it costs a name to lie nearer to the unit of another space than to its own.
const MISLEADING: f64 = 5.0;

struct Obstacles {
    frame: Bounds,
    discs: Vec<(Point, f64)>,
    strips: Vec<Strip>,
}

impl Obstacles {
    fn has_unit_nearer(&self, at: Point, own: Point) -> bool {
        self.discs
            .iter()
            .any(|&(other, radius)| radius == UNIT_RADIUS && other.distance(at) < own.distance(at))
    }

    fn spare(&self, strips: &[Strip], shift: Point) -> bool {
        strips.iter().map(|strip| strip.moved(shift)).all(|strip| {
            self.discs
                .iter()
                .all(|&(at, radius)| strip.distance(at) > radius + 0.2)
                && !self.strips.iter().any(|&other| strip.overlaps(other))
                && strip.samples().all(|point| self.frame.holds(point))
        })
    }
}

impl Layout<'_> {
    pub(super) fn name(&mut self, space: Space, province: &mut Province) {
        let parts = self.parts(space);
        if province.labels.is_empty() {
            for &part in &parts {
                let name = self.label(space, 0.0, Point::default());
                let code = Label {
                    lines: vec![self.code(space).to_owned()],
                    ..name.clone()
                };
                let names = LABEL_SIZES
                    .into_iter()
                    .flat_map(|size| {
                        shapes_of(Label {
                            size,
                            ..name.clone()
                        })
                    })
                    .map(|label| (label.size, label));
                let codes = [13.0, 11.0, 8.5].map(|size| {
                    (
                        size - CODE_HANDICAP,
                        Label {
                            size,
                            ..code.clone()
                        },
                    )
                });
                let near = province.unit.filter(|&at| part.holds(at));
                province
                    .labels
                    .extend(self.fit(space, part, near, names.chain(codes)));
            }
        }
        for (coast, &anchor) in &province.coasts {
            province.labels.extend(self.tag(space, coast, anchor));
        }
        if let Some((sign, &part)) = self.signpost(space).zip(parts.first()) {
            let shapes = [13.0, 11.0, 9.5].into_iter().flat_map(|size| {
                shapes_of(Label {
                    size,
                    ..sign.clone()
                })
            });
            let level = shapes
                .filter(|label| label.angle == 0.0)
                .map(|label| (label.size, label));
            province
                .labels
                .extend(self.fit(space, part, province.unit, level));
        }
    }

    pub(super) fn label_as_wished(&mut self, space: Space, wish: &LabelPlan) -> Label {
        let mut label = self.label(space, wish.size.0, self.point(wish.at));
        label.angle = wish.angle.into();
        label.lines = wish.lines.clone().unwrap_or(label.lines);
        self.nudge(label)
    }

    /// `to Egypt, Hejaz`, if `space` has neighbours that it is not joined to.
    fn signpost(&self, space: Space) -> Option<Label> {
        let across = |[one, other]: &[String; 2]| {
            let ends = [self.variant.space(one)?, self.variant.space(other)?];
            ends.contains(&space)
                .then(|| ends[usize::from(ends[0] == space)])
        };
        let others: Vec<_> = self.shapes.signposts.iter().filter_map(across).collect();
        let names = Vec::from_iter(
            others
                .iter()
                .map(|&other| self.variant.space_names(other).name.as_str()),
        )
        .join(", ");
        let codes = Vec::from_iter(others.iter().map(|&other| self.code(other))).join(", ");
        let is_weak = others
            .iter()
            .all(|&other| self.variant.is_weak_border(space, other));
        let text = format!(
            "to {}{}",
            if names.len() > 16 { codes } else { names },
            if is_weak { " (weak)" } else { "" }
        );
        (!others.is_empty()).then(|| Label {
            lines: vec![text],
            italic: true,
            ..self.label(space, 0.0, Point::default())
        })
    }

    fn label(&self, space: Space, size: f64, at: Point) -> Label {
        Label {
            lines: vec![self.variant.space_names(space).name.clone()],
            at: at.rounded(),
            size,
            angle: 0.0,
            italic: self.variant.board().terrain(space) == Terrain::Sea,
        }
    }

    /// What a label within `bounds` might cover.
    fn obstacles(&self, bounds: Bounds) -> Obstacles {
        let near = bounds.grown(160.0);
        Obstacles {
            frame: self.shapes.bounds().grown(-2.0),
            discs: self
                .discs
                .iter()
                .copied()
                .filter(|disc| near.holds(disc.0))
                .collect(),
            strips: self
                .strips
                .iter()
                .copied()
                .filter(|strip| strip.samples().any(|it| near.holds(it)))
                .collect(),
        }
    }

    fn keep(&mut self, mut label: Label, shift: Point) -> Label {
        label.at = (label.at + shift).rounded();
        self.strips.extend(label.strips());
        label
    }

    /// Moves a label the least that clears it of everything else.
    fn nudge(&mut self, label: Label) -> Label {
        let (strips, obstacles) = (
            label.strips(),
            self.obstacles(Bounds {
                min: label.at,
                max: label.at,
            }),
        );
        let mut shifts = around(Point::default(), (0..=14).map(f64::from)).map(Point::rounded);
        let shift = shifts.find(|&shift| obstacles.spare(&strips, shift));
        self.keep(label, shift.unwrap_or_default())
    }

    /// What it costs a label of `space` to cover `point`. Over a neighbour of its own kind, it could be taken for that one's.
    fn straying(&self, space: Space, point: Point) -> f64 {
        let is_sea = self.variant.board().terrain(space) == Terrain::Sea;
        match self.ground.at(point) {
            _ if self.is_in(space, point) => 0.0,
            Some(surface) if surface.code.is_some() && (surface.wet == is_sea || !surface.wet) => {
                60.0
            }
            _ => 28.0,
        }
    }

    /// Of some labels, each with its merit, the best that lies in `part` of its space or strays least.
    fn fit(
        &mut self,
        space: Space,
        part: Bounds,
        unit: Option<Point>,
        labels: impl Iterator<Item = (f64, Label)>,
    ) -> Option<Label> {
        let (spots, obstacles) = (self.spots(space, part), self.obstacles(part));
        let heart = best(spots.iter(), |it| {
            it.1.min(45.0) - unit.map_or(0.0, |unit| unit.distance(it.0) / 12.0)
        })?
        .0;
        let mut places: Vec<_> = spots.iter().map(|spot| spot.0).collect();
        places.extend(
            around(unit.unwrap_or(heart), [18.0, 24.0, 32.0, 42.0].into_iter()).map(Point::rounded),
        );
        places.sort_by(|one, other| one.distance(heart).total_cmp(&other.distance(heart)));
        let mut found: Option<(f64, Label, Point)> = None;
        for (merit, label) in labels {
            let strips = label.strips();
            let samples: Vec<_> = strips.iter().flat_map(|strip| strip.samples()).collect();
            for &at in &places {
                let most = merit - label.angle.abs() / 15.0 - at.distance(heart) / 25.0;
                if found.as_ref().is_some_and(|found| found.0 >= most) {
                    break;
                }
                if obstacles.spare(&strips, at) {
                    let score =
                        most - if unit.is_some_and(|unit| obstacles.has_unit_nearer(at, unit)) {
                            MISLEADING
                        } else {
                            0.0
                        } - samples
                            .iter()
                            .map(|&it| self.straying(space, it + at))
                            .sum::<f64>()
                            / samples.len() as f64;
                    if found.as_ref().is_none_or(|found| found.0 < score) {
                        found = Some((score, label.clone(), at));
                    }
                }
            }
        }
        let (_, label, at) =
            found.unwrap_or((0.0, self.label(space, 8.5, heart), Point::default()));
        Some(self.keep(label, at))
    }

    fn tag(&mut self, space: Space, coast: &str, anchor: Point) -> Option<Label> {
        let mut label = self.label(space, 11.0, Point::default());
        label.lines = vec![
            coast
                .to_lowercase()
                .chars()
                .flat_map(|letter| [letter, '.'])
                .collect(),
        ];
        label.italic = true;
        let (strips, obstacles) = (
            label.strips(),
            self.obstacles(Bounds {
                min: anchor,
                max: anchor,
            }),
        );
        let places = around(anchor, [18.0, 22.0, 26.0].into_iter()).map(Point::rounded);
        let at = best(places.filter(|&at| obstacles.spare(&strips, at)), |&at| {
            let inside = strips[0].samples().filter(|&it| self.is_in(space, it + at));
            inside.count() as f64 - at.distance(anchor) / 10.0
        })?;
        Some(self.keep(label, at))
    }
}

/// A name on one line or two, level or slanted.
fn shapes_of(label: Label) -> Vec<Label> {
    let name = label.lines.concat();
    let gaps = name.match_indices(' ').map(|it| it.0);
    let gap = gaps.min_by_key(|&gap| gap.abs_diff(name.len() / 2));
    let broken = gap.map(|gap| Label {
        lines: vec![name[..gap].to_owned(), name[gap + 1..].to_owned()],
        ..label.clone()
    });
    let slanted = [0.0, 40.0, -40.0].map(|angle| Label {
        angle,
        ..label.clone()
    });
    slanted.into_iter().chain(broken).collect()
}
