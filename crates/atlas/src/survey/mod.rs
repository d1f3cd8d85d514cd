//! From a variant's file to a finished map.
//!
//! `origin` chooses how the `territory` of each space is found: from the `nearest` site, by
//! `reshaping` another map, or by a `fit` to the rules. `layout` and `naming` find room for what
//! stands on it, and `check` compares the result with the rules.

mod briefs;
mod cells;
mod check;
#[cfg(test)]
mod cities;
mod coastline;
mod corners;
mod fit;
mod framing;
mod ground;
mod layout;
mod lens;
mod naming;
mod nearest;
mod origin;
mod plan;
mod projection;
mod redrawing;
mod reshaping;
mod roads;
mod schematic;
mod territory;

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::{FileError, Variant};
use chancery_judge::{Power, Space, Terrain, UnitKind};

pub use self::check::Disagreement;
pub(crate) use self::check::disagreements;
pub use self::fit::{MAX_FITTED_SPACES, Neighbors};
use self::ground::Border;
pub(crate) use self::ground::Ground;
use self::layout::Layout;
use self::plan::Plan;
pub(crate) use self::plan::Site;
pub(crate) use self::projection::Projection;
use self::projection::rings;
pub(crate) use self::schematic::bearing;
use self::territory::{Plot, Territory};
use crate::diagram::diagram;
use crate::geometry::{Geometry, Line, Province};
use crate::plane::tidy;

/// Makes the map that the file of `variant` describes or inherits, or else a schematic one.
pub fn survey(variant: &Variant) -> Result<Geometry, FileError> {
    Ok(match Territory::of(variant)? {
        Some(territory) => finish(variant, &territory).with_twin(variant),
        None => diagram(variant),
    })
}

/// The borders that `variant` would have if each space were what is nearest to its site. None, if it has no geography.
pub fn natural_neighbors(variant: &Variant) -> Result<Option<Neighbors>, FileError> {
    Ok(origin::brief(variant)?.map(|brief| fit::natural_neighbors(variant, &brief)))
}

/// The variant that `variant` extends.
pub(crate) fn base_of(variant: &Variant) -> Option<Variant> {
    Variant::from_sources(variant.sources()[1..].to_vec()).ok()
}

pub(crate) fn has_own_map(variant: &Variant) -> bool {
    !matches!(Plan::read(variant.source()), Ok(None))
}

fn finish(variant: &Variant, territory: &Territory) -> Geometry {
    let shapes = shapes(variant, territory);
    let ground = Ground::new(&shapes);
    let borders = ground.borders();
    let plots = territory.plots.iter();
    let wishes = plots.filter_map(|(code, plot)| Some((variant.space(code)?, plot)));
    let layout = Layout {
        variant,
        shapes: &shapes,
        ground: &ground,
        borders: &borders,
        discs: Vec::new(),
        strips: Vec::new(),
    };
    let provinces = layout.arrange(&wishes.collect());

    let country = |code: &str| {
        let space = variant.space(code)?;
        match territory.countries.get(code) {
            _ if variant.board().home_of(space).is_some() => variant.board().home_of(space),
            Some(power) => variant.power(power),
            None if territory.is_fitted => enclosing_power(variant, space),
            None => None,
        }
    };
    let lines = |wanted: &dyn Fn(&Border) -> bool| -> Vec<Line> {
        let once = borders
            .iter()
            .filter(|border| border.codes[0] < border.codes[1] && wanted(border));
        once.map(|border| tidy(&border.line, 0.12))
            .filter(|it| it.len() > 1)
            .collect()
    };
    let mut geometry = shapes.clone();
    geometry.sea_borders = lines(&|border| border.wet == [true; 2]);
    let spaces = |border: &Border| {
        variant
            .space(border.codes[0])
            .zip(variant.space(border.codes[1]))
    };
    geometry.weak_borders = lines(&|border| {
        spaces(border).is_some_and(|(one, other)| variant.is_weak_border(one, other))
    });
    if territory.is_fitted {
        let is_inland =
            |border: &Border| border.wet == [false; 2] && !shares_a_shore(border, &borders);
        geometry.canals.extend(lines(&|border| {
            spaces(border).is_some_and(|(one, other)| sails(variant, one, other))
                && is_inland(border)
        }));
    }
    geometry.frontiers = lines(&|border| {
        let [one, other] = border.codes.map(country);
        border.wet == [false; 2] && (one != other || one.is_none())
    });
    for (&space, province) in &provinces {
        let code = &variant.space_names(space).code;
        let capital =
            country(code).and_then(|power| nearest_home(variant, &provinces, space, power));
        let follows = capital.map(|space| variant.space_names(space).code.clone());
        geometry.provinces.insert(
            code.clone(),
            Province {
                follows,
                ..province.clone()
            },
        );
    }
    geometry.bends = roads::bends(variant, &geometry, &ground, &borders);
    geometry
}

fn shapes(variant: &Variant, territory: &Territory) -> Geometry {
    let projection = territory.projection.as_ref();
    let province = |plot: &Plot| Province {
        land: rings(&plot.land),
        water: rings(&plot.water),
        ..Province::default()
    };
    Geometry {
        title: territory
            .title
            .as_deref()
            .unwrap_or(variant.title())
            .to_owned(),
        size: territory.size,
        projection: projection.cloned(),
        is_fitted: territory.is_fitted,
        closed_waters: territory.closed_waters.clone(),
        signposts: territory.signposts.clone(),
        boxes: territory.boxes.clone(),
        legend: territory.legend,
        min_border: territory.min_border,
        provinces: territory
            .plots
            .iter()
            .map(|(code, plot)| (code.clone(), province(plot)))
            .collect(),
        scenery: territory.scenery.values().flat_map(rings).collect(),
        graticule: projection.map(Projection::graticule).unwrap_or_default(),
        crossings: territory.crossings.clone(),
        canals: territory.canals.clone(),
        ..Geometry::default()
    }
}

/// The one power that has two homes beside a province that is no centre, and more than any other.
fn enclosing_power(variant: &Variant, space: Space) -> Option<Power> {
    let board = variant.board();
    let around = BTreeSet::from_iter(board.neighbors(space));
    let homes = |power| {
        board
            .homes(power)
            .filter(|home| around.contains(home))
            .count()
    };
    let best = board.powers().max_by_key(|&power| homes(power))?;
    let is_sole = board
        .powers()
        .all(|power| power == best || homes(power) < homes(best));
    (is_sole && homes(best) > 1 && !board.is_center(space) && board.terrain(space) != Terrain::Sea)
        .then_some(best)
}

fn sails(variant: &Variant, from: Space, to: Space) -> bool {
    let board = variant.board();
    board.footholds(UnitKind::Fleet, from).any(|at| {
        board
            .moves(UnitKind::Fleet, at)
            .iter()
            .any(|it| it.space == to)
    })
}

/// Whether any border between the two provinces of `border` comes down to the sea.
fn shares_a_shore(border: &Border, borders: &[Border]) -> bool {
    let ends = |it: &Border| [it.line[0], it.line[it.line.len() - 1]];
    let shores = borders
        .iter()
        .filter(|it| it.codes[0] == border.codes[0] && it.wet[1]);
    let shores: Vec<_> = shores.flat_map(ends).collect();
    let mut between = borders
        .iter()
        .filter(|it| it.codes == border.codes)
        .flat_map(ends);
    between.any(|end| shores.iter().any(|shore| shore.distance(end) < 8.0))
}

fn nearest_home(
    variant: &Variant,
    provinces: &BTreeMap<Space, Province>,
    space: Space,
    power: Power,
) -> Option<Space> {
    let here = provinces[&space]
        .unit
        .filter(|_| !variant.board().is_center(space))?;
    let distance = |home| Some((home, provinces.get(&home)?.center?.distance(here)));
    let homes = variant.board().homes(power).filter_map(distance);
    homes
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|it| it.0)
}
