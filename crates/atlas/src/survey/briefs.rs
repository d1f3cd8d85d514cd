//! What a map is fitted to: the coastline and a file's sites, another variant's map, or the borders alone.

use std::collections::BTreeMap;

use chancery_game::{FileError, Variant};
use chancery_judge::{Space, Terrain, UnitKind};
use toml::Spanned;

use super::fit::{Brief, MAX_FITTED_SPACES, Shore};
use super::plan::{Code, Element, Plan, Site};
use super::projection::{Globe, Projection};
use super::redrawing::Redrawing;
use super::schematic::border_count;
use super::{coastline, framing};
use crate::geometry::Geometry;
use crate::plane::Point;

const MAX_BORDERS: usize = 4 * MAX_FITTED_SPACES;
/// Provinces on a peninsula are drawn larger, but never as if less than this share were land.
const NARROWEST: f64 = 0.45;

fn real_shore(projection: &Projection) -> Shore {
    let mut shore = Shore::new(projection.bounds().max);
    shore.fill(&Vec::from_iter(coastline::shores(projection)));
    shore
}

fn space(variant: &Variant, code: &Code) -> Result<Space, FileError> {
    variant
        .space(code.get_ref())
        .ok_or_else(|| FileError::at(code, "no space has this code"))
}

/// Refuses a board that would take too long to fit.
pub(super) fn check_size(variant: &Variant) -> Result<(), String> {
    let (board, copies) = (
        variant.board(),
        1 + usize::from(variant.twin_prefix().is_some()),
    );
    match board.spaces().len() <= copies * MAX_FITTED_SPACES
        && border_count(board) <= copies * MAX_BORDERS
    {
        true => Ok(()),
        false => Err(format!(
            "a map is fitted to its rules only up to {MAX_FITTED_SPACES} spaces and {MAX_BORDERS} borders"
        )),
    }
}

/// Each site of each space. Where its unit is to stand comes first.
fn sites(variant: &Variant, plan: &Plan) -> Result<Vec<(Space, Site)>, FileError> {
    let mut sites = Vec::new();
    for (code, wishes) in plan.spaces.iter().filter(|space| !space.1.sites.is_empty()) {
        let space = space(variant, code)?;
        sites.extend(
            wishes
                .unit
                .iter()
                .chain(&wishes.sites)
                .map(|&site| (space, site)),
        );
    }
    Ok(sites)
}

/// Refuses a point that is far from all its neighbours, and would be among them with its two numbers changed over.
fn check_order(
    variant: &Variant,
    plan: &Plan,
    hearts: &BTreeMap<Space, Site>,
) -> Result<(), FileError> {
    let nearest = |space, from: Site| {
        let others = variant
            .board()
            .neighbors(space)
            .filter_map(|other| hearts.get(&other));
        others
            .map(|&other| Globe::Azimuthal(from).flatten(other).length())
            .reduce(f64::min)
    };
    let mut gaps: Vec<_> = hearts
        .iter()
        .filter_map(|(&space, &site)| nearest(space, site))
        .collect();
    gaps.sort_by(f64::total_cmp);
    let usual = gaps.get(gaps.len() / 2).copied().unwrap_or(f64::MAX);
    let is_swapped = |code: &&Code| {
        let gaps = variant.space(code.get_ref()).and_then(|space| {
            let site = hearts.get(&space)?;
            nearest(space, *site).zip(nearest(
                space,
                Site::try_from([site.latitude, site.longitude]).ok()?,
            ))
        });
        gaps.is_some_and(|(given, swapped)| {
            given > 4.0 * usual.max(swapped) && swapped < 2.0 * usual
        })
    };
    let message = "this point is far from all the space's neighbours; write its longitude first, and then its latitude";
    plan.spaces
        .keys()
        .find(is_swapped)
        .map_or(Ok(()), |code| Err(FileError::at(code, message)))
}

impl Brief {
    pub(super) fn on_earth(
        variant: &Variant,
        spanned: &Spanned<Plan>,
    ) -> Result<(Self, Projection), FileError> {
        let (plan, frame) = (spanned.get_ref(), framing::given(spanned)?);
        let sites = sites(variant, plan)?;
        let hearts: BTreeMap<_, _> = sites.iter().rev().copied().collect();
        check_size(variant).map_err(|message| FileError::at(spanned, message))?;
        if hearts.is_empty() && frame.is_none() {
            return Err(FileError::at(
                spanned,
                "a map needs `sites` for its spaces, or `extends`",
            ));
        }
        check_order(variant, plan, &hearts)?;
        let frame =
            frame.unwrap_or_else(|| framing::around(&Vec::from_iter(hearts.values().copied())));
        let plain = framing::roomy(frame, plan.width.map(|width| width.0), hearts.len());
        let shore = real_shore(&plain);
        let with_share = |(&space, &site): (&Space, &Site)| {
            let (at, is_shared) = (
                plain.point(site),
                variant.board().moves(UnitKind::Army, space.into()).len() > 1,
            );
            (
                at,
                if is_shared {
                    shore.land_round(at).max(NARROWEST)
                } else {
                    1.0
                },
            )
        };
        let projection = plain
            .clone()
            .with_room_for(&Vec::from_iter(hearts.iter().map(with_share)));
        let mut brief = Self::of_plan(variant, plan, &projection, real_shore(&projection))?;
        brief.place_the_rest(variant);
        Ok((brief, projection))
    }

    /// The spaces that `plan` gives no site keep their places on `base`.
    pub(super) fn over(
        variant: &Variant,
        plan: &Plan,
        base: &Geometry,
        projection: &Projection,
    ) -> Result<Self, FileError> {
        let mut shore = Shore::new(projection.bounds().max);
        for rings in base
            .provinces
            .values()
            .map(|province| &province.land)
            .chain([&base.scenery])
        {
            shore.fill(rings);
            // Neighbours are painted apart, which would leave a crack between them.
            rings.iter().for_each(|ring| shore.stroke(ring, 0.6, true));
        }
        // A province that lies on both sides of a strait must be grown in one piece.
        base.crossings
            .iter()
            .filter(|it| it.between[0] == it.between[1])
            .for_each(|it| shore.stroke(&it.line, 7.0, true));
        let mut brief = Self::of_plan(variant, plan, projection, shore)?;
        let moved: Vec<_> = brief.sites.iter().filter_map(|site| site.0).collect();
        let kept = |code: &str| variant.space(code).filter(|space| !moved.contains(space));
        for (code, province) in &base.provinces {
            brief.sites.extend(
                kept(code)
                    .zip(province.site)
                    .map(|(space, at)| (Some(space), at)),
            );
            let is_boxed = |at| base.boxes.iter().any(|bounds| bounds.holds(at));
            brief.boxes.extend(
                variant
                    .space(code)
                    .filter(|_| province.unit.is_some_and(is_boxed)),
            );
        }
        brief.place_the_rest(variant);
        let samples = Redrawing::new(variant, base, &brief, &moved).samples();
        brief.sites.extend(samples);
        Ok(brief)
    }

    fn of_plan(
        variant: &Variant,
        plan: &Plan,
        projection: &Projection,
        mut shore: Shore,
    ) -> Result<Self, FileError> {
        for edit in &plan.coastline {
            shore.stroke(
                &projection.line(&edit.line),
                projection.pixels(edit.width_km.0),
                matches!(edit.make, Element::Land),
            );
        }
        let spaces = sites(variant, plan)?
            .into_iter()
            .map(|(space, site)| (Some(space), site));
        let scenery = plan
            .scenery
            .values()
            .flatten()
            .chain(&plan.lakes)
            .map(|&site| (None, site));
        Ok(Self {
            size: projection.bounds().max,
            wraps: projection.wraps(),
            shore: Some(shore),
            crossings: Vec::new(),
            sites: spaces
                .chain(scenery)
                .map(|(space, site)| (space, projection.point(site)))
                .collect(),
            boxes: plan
                .boxes
                .iter()
                .map(|code| space(variant, code))
                .collect::<Result<_, _>>()?,
        })
    }

    /// A space with no site of its own goes in the midst of its neighbours.
    fn place_the_rest(&mut self, variant: &Variant) {
        let board = variant.board();
        let mut hearts: BTreeMap<_, _> = self
            .sites
            .iter()
            .rev()
            .filter_map(|site| Some((site.0?, site.1)))
            .collect();
        let code = |space| variant.space_names(space).code.as_str();
        // The twin of a board is a copy of its map.
        let is_twin = |space| {
            variant
                .twin_prefix()
                .and_then(|prefix| variant.space(code(space).strip_prefix(prefix)?))
                .is_some_and(|other| board.neighbors(space).any(|it| it == other))
        };
        let mut missing: Vec<_> = board
            .spaces()
            .filter(|&space| {
                !hearts.contains_key(&space)
                    && board.terrain(space) != Terrain::Impassable
                    && !is_twin(space)
            })
            .collect();
        let known = |hearts: &BTreeMap<Space, Point>, space| {
            Vec::from_iter(
                board
                    .neighbors(space)
                    .filter_map(|other| hearts.get(&other).copied()),
            )
        };
        while let Some(index) = missing
            .iter()
            .position(|&space| !known(&hearts, space).is_empty())
        {
            let space = missing.remove(index);
            let around = known(&hearts, space);
            let middle = around.iter().fold(Point::default(), |sum, &it| sum + it)
                * (1.0 / around.len() as f64);
            hearts.insert(space, middle);
            self.sites.push((Some(space), middle));
        }
    }
}
