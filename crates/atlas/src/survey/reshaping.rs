//! Changes to another map's spaces: islands that join in, cuts and merges.

use chancery_game::FileError;
use geo::{Area, BooleanOps, Contains, MultiPolygon, Polygon};

use super::cells::{AT_SEA, ON_LAND};
use super::plan::{Code, Cut, Merge, Plan, Site};
use super::projection::{Projection, polygon};
use super::territory::{Planned, Plot, Territory, key};
use crate::plane::Point;

/// In square pixels. A smaller hole is only a crack between two parts.
const CRACK: f64 = 30.0;

impl Territory {
    pub(super) fn reshape(&mut self, plan: &Plan, projection: &Projection) -> Planned {
        for (island, space) in &plan.islands {
            self.promote(island, space)?;
        }
        plan.cuts
            .iter()
            .try_for_each(|cut| self.cut(cut, projection))?;
        plan.merges.iter().try_for_each(|merge| self.merge(merge))
    }

    fn take(&mut self, code: &Code) -> Planned<Plot> {
        let plot = self.plots.remove(&key(code));
        plot.ok_or_else(|| FileError::at(code, "the map has no such space"))
    }

    /// Adds to a space, which is made if it is new.
    fn annex(&mut self, code: &Code, part: Plot) {
        let plot = self.plots.entry(key(code)).or_default();
        plot.land = joined(&plot.land, &part.land);
        plot.water = joined(&plot.water, &part.water);
        plot.wishes.center = plot.wishes.center.or(part.wishes.center);
    }

    fn promote(&mut self, island: &Code, space: &Code) -> Planned {
        let land = self.scenery.remove(island.get_ref()).ok_or_else(|| {
            let names: Vec<_> = self.scenery.keys().map(String::as_str).collect();
            FileError::at(
                island,
                format!("this is not scenery; choose from: {}", names.join(", ")),
            )
        })?;
        self.annex(
            space,
            Plot {
                land,
                ..Plot::default()
            },
        );
        Ok(())
    }

    fn cut(&mut self, cut: &Cut, projection: &Projection) -> Planned {
        let whole = self.take(&cut.space)?;
        let smoothing = if whole.land.0.is_empty() {
            AT_SEA
        } else {
            ON_LAND
        };
        let left = left_of(&smoothing.draw(&projection.line(&cut.line), projection));
        let country = self.countries.remove(&key(&cut.space));
        for (code, op) in [
            (&cut.left, geo::OpType::Intersection),
            (&cut.right, geo::OpType::Difference),
        ] {
            let mut part = Plot {
                land: whole.land.boolean_op(&left, op),
                water: whole.water.boolean_op(&left, op),
                ..Plot::default()
            };
            if part.land.unsigned_area() + part.water.unsigned_area() < 1.0 {
                return Err(FileError::at(code, "the line leaves nothing on this side"));
            }
            let inside = |&it: &Site| part.land.contains(&geo::Coord::from(projection.point(it)));
            part.wishes.center = whole.wishes.center.filter(inside);
            self.annex(code, part);
            self.countries
                .extend(country.clone().map(|power| (key(code), power)));
        }
        Ok(())
    }

    fn merge(&mut self, merge: &Merge) -> Planned {
        let parts: Planned<Vec<_>> = merge.spaces.iter().map(|code| self.take(code)).collect();
        parts?
            .into_iter()
            .for_each(|part| self.annex(&merge.into, part));
        Ok(())
    }
}

fn joined(one: &MultiPolygon, other: &MultiPolygon) -> MultiPolygon {
    let mend = |piece: Polygon| {
        let (shore, mut holes) = piece.into_inner();
        holes.retain(|line_string| {
            Polygon::new(line_string.clone(), Vec::new()).unsigned_area() > CRACK
        });
        Polygon::new(shore, holes)
    };
    one.union(other).into_iter().map(mend).collect()
}

/// All that lies to the left of a line, if its ends are carried on in its general direction.
fn left_of(line: &[Point]) -> MultiPolygon {
    let (Some(&start), Some(&end)) = (line.first(), line.last()) else {
        return MultiPolygon::empty();
    };
    let ahead = (end - start).unit() * 6000.0;
    let beyond = [
        end + ahead,
        end + ahead - ahead.right(),
        start - ahead - ahead.right(),
        start - ahead,
    ];
    polygon(line.iter().copied().chain(beyond))
}
