//! Traces a smooth line round the land and the water of each owner.

use std::collections::BTreeMap;

use super::field::{Field, NOBODY, Owner, SCENERY};
use super::mesh::{Cell, Mesh};
use super::shore::Shore;
use crate::geometry::Line;
use crate::plane::Point;

/// An owner, and whether this is its water.
pub(super) type Surface = (Owner, bool);
const OUTSIDE: Surface = (SCENERY, false);

struct Tracer<'a> {
    mesh: Mesh,
    surfaces: Vec<Surface>,
    shore: Option<&'a Shore>,
}

/// A step along an outline, which has `cell` on its right and that cell's neighbour in `direction` on its left.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    cell: Cell,
    direction: usize,
}

pub(super) fn trace(field: &Field, shore: Option<&Shore>) -> BTreeMap<Surface, Vec<Line>> {
    let mesh = field.mesh.unwrapped();
    let surface = |cell| {
        let cell = field.mesh.cell(mesh.point(cell));
        let is_named =
            field.owner[cell] == NOBODY && field.is_closed(cell) && field.natural[cell] != SCENERY;
        (
            if is_named {
                field.natural[cell]
            } else {
                field.owner[cell]
            },
            field.is_water(cell),
        )
    };
    let surfaces = (0..mesh.outside()).map(surface).chain([OUTSIDE]).collect();
    let tracer = Tracer {
        mesh,
        surfaces,
        shore,
    };
    let mut traced = tracer.mesh.table([false; 6]);
    let mut outlines = BTreeMap::<_, Vec<_>>::new();
    for cell in 0..tracer.mesh.outside() {
        for direction in 0..6 {
            let first = Step { cell, direction };
            if tracer.across(first) != tracer.surfaces[cell] && !traced[cell][direction] {
                let ring: Vec<_> = std::iter::successors(Some(first), |&step| {
                    Some(tracer.after(step)).filter(|&next| next != first)
                })
                .collect();
                ring.iter()
                    .for_each(|step| traced[step.cell][step.direction] = true);
                outlines
                    .entry(tracer.surfaces[cell])
                    .or_default()
                    .push(tracer.outline(ring));
            }
        }
    }
    outlines
}

impl Tracer<'_> {
    fn across(&self, step: Step) -> Surface {
        self.surfaces[self.mesh.step(step.cell, step.direction)]
    }

    fn after(&self, Step { cell, direction }: Step) -> Step {
        let ahead = Step {
            cell,
            direction: (direction + 1) % 6,
        };
        match self.across(ahead) == self.surfaces[cell] {
            true => Step {
                cell: self.mesh.step(cell, ahead.direction),
                direction: (direction + 5) % 6,
            },
            false => ahead,
        }
    }

    /// The middles of the cells on each side of `step`.
    fn sides(&self, step: Step) -> [Point; 2] {
        let own = self.mesh.point(step.cell);
        [
            own,
            own + Point::heading(-60.0 * step.direction as f64) * self.mesh.pitch,
        ]
    }

    /// Where `step` passes between its two cells: half way, unless the real coast passes there.
    fn crossing(&self, step: Step) -> Point {
        let [own, other] = self.sides(step);
        let is_coast =
            self.surfaces[step.cell].1 != self.across(step).1 && self.across(step) != OUTSIDE;
        let heights = self
            .shore
            .filter(|_| is_coast)
            .map(|shore| [own, other].map(|it| shore.land_at(it) - 0.5));
        let share = heights
            .filter(|[own, other]| own * other < 0.0)
            .map(|[own, other]| own / (own - other));
        own.toward(other, share.unwrap_or(0.5).clamp(0.25, 0.75))
    }

    /// Where `step` ends, between three cells.
    fn junction(&self, step: Step) -> Point {
        let [own, other] = self.sides(step);
        (own + other
            + self.sides(Step {
                direction: step.direction + 1,
                ..step
            })[1])
            * (1.0 / 3.0)
    }

    /// In pixels, how far `step` can be moved without meeting a third surface.
    fn leeway(&self, step: Step) -> f64 {
        let pair = [self.surfaces[step.cell], self.across(step)];
        let clear = |(from, direction): (Cell, usize)| {
            let ray =
                std::iter::successors(Some(from), |&cell| Some(self.mesh.step(cell, direction)));
            ray.take(9)
                .take_while(|&cell| pair.contains(&self.surfaces[cell]))
                .count()
        };
        let cells = [step.cell, self.mesh.step(step.cell, step.direction)];
        let rays = cells
            .into_iter()
            .flat_map(|cell| (0..6).map(move |direction| (cell, direction)));
        rays.map(clear).min().unwrap_or_default() as f64 * self.mesh.pitch * 0.33
    }

    /// Each stretch is smoothed from junction to junction, and alike from both its sides.
    fn outline(&self, mut ring: Vec<Step>) -> Line {
        let turn = (0..ring.len())
            .find(|&it| self.across(ring[it]) != self.across(ring[(it + 1) % ring.len()]));
        let mut outline = Line::new();
        match turn {
            None => outline = self.smooth(&ring, None),
            Some(turn) => {
                let mut start = self.junction(ring[turn]);
                ring.rotate_left(turn + 1);
                for stretch in ring.chunk_by(|&one, &other| self.across(one) == self.across(other))
                {
                    let end = self.junction(stretch[stretch.len() - 1]);
                    outline.push(start);
                    outline.extend(self.smooth(stretch, Some([start, end])));
                    start = end;
                }
            }
        }
        outline.push(outline[0]);
        outline
    }

    fn smooth(&self, stretch: &[Step], ends: Option<[Point; 2]>) -> Line {
        let rough: Line = stretch.iter().map(|&step| self.crossing(step)).collect();
        let (own, other) = (self.surfaces[stretch[0].cell], self.across(stretch[0]));
        let (passes, most) = match (own.1, other.1) {
            _ if other == OUTSIDE => return rough,
            (true, true) => (160, f64::MAX),
            (one, other) if one != other && self.shore.is_some() => (2, self.mesh.pitch / 4.0),
            _ => (14, self.mesh.pitch / 2.0),
        };
        let leeways: Vec<_> = stretch
            .iter()
            .map(|&step| self.leeway(step).min(most))
            .collect();
        let mut line = rough.clone();
        for _ in 0..passes {
            let [before, after] = ends.unwrap_or([line[line.len() - 1], line[0]]);
            let padded: Line = [before]
                .into_iter()
                .chain(line.iter().copied())
                .chain([after])
                .collect();
            for (index, three) in padded.windows(3).enumerate() {
                let shift = three[1].toward(three[0].toward(three[2], 0.5), 0.5) - rough[index];
                line[index] =
                    rough[index] + shift * (leeways[index] / shift.length().max(1e-9)).min(1.0);
            }
        }
        line
    }
}
