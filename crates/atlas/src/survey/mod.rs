//! From a variant's file to a finished map.
//!
//! `territory` gives each space its shape, from the `coastline` and the Voronoi `cells` of its
//! sites. `layout` finds room for what stands on it, and `check` compares the result with the rules.

mod cells;
mod check;
#[cfg(test)]
mod cities;
mod coastline;
mod ground;
mod layout;
mod plan;
mod projection;
mod roads;
mod territory;

use std::collections::BTreeMap;

use chancery_game::{FileError, Variant};
use chancery_judge::{Power, Space};

pub(crate) use self::check::disagreements;
use self::ground::{Border, Ground};
use self::layout::Layout;
use self::plan::Plan;
use self::projection::rings;
use self::territory::{Plot, Territory};
use crate::diagram::diagram;
use crate::geometry::{Geometry, Line, Province};
use crate::plane::tidy;

/// Makes the map that the file of `variant` describes or inherits, or else a diagram.
pub fn survey(variant: &Variant) -> Result<Geometry, FileError> {
    Ok(match Territory::of(variant)? {
        Some(territory) => finish(variant, &territory).with_twin(variant),
        None => diagram(variant),
    })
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
    let wishes = plots.filter_map(|(code, plot)| Some((variant.space(code)?, &plot.wishes)));
    let layout = Layout {
        variant,
        projection: territory.projection,
        shapes: &shapes,
        ground: &ground,
        borders: &borders,
        discs: Vec::new(),
        strips: Vec::new(),
    };
    let provinces = layout.arrange(&wishes.collect());

    let country = |code: &str| {
        let home = variant.board().home_of(variant.space(code)?);
        home.or_else(|| variant.power(territory.countries.get(code)?))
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
    let projection = territory.projection;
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
        size: projection.bounds().max,
        legend: territory.legend,
        min_border: projection.pixels(territory.min_border_km).floor(),
        provinces: territory
            .plots
            .iter()
            .map(|(code, plot)| (code.clone(), province(plot)))
            .collect(),
        scenery: territory.scenery.values().flat_map(rings).collect(),
        graticule: projection.graticule(),
        crossings: territory.crossings.clone(),
        canals: territory.canals.clone(),
        ..Geometry::default()
    }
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
