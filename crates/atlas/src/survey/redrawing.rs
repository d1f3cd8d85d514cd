//! Covers another variant's map with sites, so that a map that is fitted to them is like it except where it must differ.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Space, Terrain};

use super::fit::Brief;
use super::ground::{Ground, Surface};
use crate::geometry::Geometry;
use crate::plane::Point;

/// In pixels: how often the other map is looked at, and how far round a new site it is not.
const SAMPLING: f64 = 9.0;
const NEW_GROUND: f64 = 34.0;
/// In pixels. A space that is moved less than this takes its shape with it.
const NUDGE: f64 = 70.0;

pub(super) struct Redrawing<'a> {
    variant: &'a Variant,
    base: &'a Geometry,
    ground: Ground<'a>,
    /// The spaces that are new or have moved, with where they now are.
    newcomers: BTreeMap<Space, Point>,
}

impl<'a> Redrawing<'a> {
    pub fn new(variant: &'a Variant, base: &'a Geometry, brief: &Brief, moved: &[Space]) -> Self {
        let is_new =
            |space: &Space| moved.contains(space) || base.province(variant, *space).is_none();
        let newcomers = brief
            .sites
            .iter()
            .rev()
            .filter_map(|site| Some((site.0.filter(is_new)?, site.1)))
            .collect();
        Self {
            variant,
            base,
            ground: Ground::new(base),
            newcomers,
        }
    }

    pub fn samples(&self) -> Vec<(Option<Space>, Point)> {
        let along = |length: f64| {
            (0..(length / SAMPLING) as u32).map(|it| (f64::from(it) + 0.5) * SAMPLING)
        };
        let points =
            along(self.base.size.0).flat_map(|x| along(self.base.size.1).map(move |y| Point(x, y)));
        points
            .filter_map(|at| Some((self.owner(at, self.ground.at(at)?)?, at)))
            .collect()
    }

    /// Whose site `at` is to be, if it is to be one.
    fn owner(&self, at: Point, was: Surface) -> Option<Option<Space>> {
        let claimants = self
            .newcomers
            .iter()
            .filter(|&(&space, &site)| self.claims(space, site, at, was));
        if let Some((&space, _)) =
            claimants.min_by(|one, other| one.1.distance(at).total_cmp(&other.1.distance(at)))
        {
            return Some(Some(space));
        }
        let clearance = self
            .newcomers
            .values()
            .map(|site| site.distance(at))
            .fold(f64::MAX, f64::min);
        match was.code {
            Some(code) => self
                .variant
                .space(code)
                .filter(|space| clearance > NEW_GROUND && !self.newcomers.contains_key(space))
                .map(Some),
            None => (clearance > 3.0 * NEW_GROUND).then_some(None),
        }
    }

    fn claims(&self, space: Space, site: Point, at: Point, was: Surface) -> bool {
        let (board, code) = (
            self.variant.board(),
            self.variant.space_names(space).code.as_str(),
        );
        let heart = |code: &str| self.base.provinces.get(code)?.site;
        let Some(old) = was
            .code
            .filter(|_| was.wet == (board.terrain(space) == Terrain::Sea))
        else {
            return false;
        };
        match heart(code)
            .map(|heart| site - heart)
            .filter(|shift| shift.length() < NUDGE)
        {
            Some(shift) => {
                let is_near = old == code
                    || board
                        .neighbors(space)
                        .any(|other| self.variant.space(old) == Some(other));
                is_near && self.ground.code_at(at - shift) == Some(code)
            }
            // It takes its share of the space in which it is put.
            None => {
                self.ground.code_at(site) == Some(old)
                    && heart(old).is_some_and(|heart| at.distance(site) < at.distance(heart))
            }
        }
    }
}
