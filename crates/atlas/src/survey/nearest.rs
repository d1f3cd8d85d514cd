//! A map from sites as they are: each space gets all that is nearer to one of its sites than to any other.

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::{FileError, Variant};
use chancery_judge::Terrain;
use geo::{BooleanOps, Contains, MultiPolygon};

use super::cells::{AT_SEA, ON_LAND, cells};
use super::coastline;
use super::plan::{Code, Plan, Site};
use super::projection::Projection;
use super::territory::{Planned, Plot, Territory, key};
use crate::plane::Point;

/// The owner of the water that belongs to no space.
const LAKE: &str = "";

impl Territory {
    pub(super) fn nearest(variant: &Variant, plan: &Plan, projection: Projection) -> Planned<Self> {
        let codes: Vec<_> = plan.spaces.keys().map(key).collect();
        let (mut ashore, mut afloat) = (Vec::new(), Vec::new());
        for (code, space) in codes.iter().zip(plan.spaces.values()) {
            let place = |&site: &Site| (code.as_str(), projection.point(site));
            let terrain = variant
                .space(code)
                .map(|space| variant.board().terrain(space));
            let sites = if terrain == Some(Terrain::Sea) {
                &mut afloat
            } else {
                &mut ashore
            };
            sites.extend(space.sites.iter().map(place));
            afloat.extend(space.water_sites.iter().map(place));
        }
        afloat.extend(plan.lakes.iter().map(|&it| (LAKE, projection.point(it))));
        let wet: Vec<_> = afloat.iter().map(|site| site.1).collect();
        let mut land = coastline::land(&projection, &plan.coastline, &wet);
        let mut scenery = BTreeMap::new();
        for (name, sites) in &plan.scenery {
            let points: Vec<geo::Coord> = sites
                .iter()
                .map(|&it| projection.point(it).into())
                .collect();
            let islands = land.0.extract_if(.., |island| {
                points.iter().any(|coord| island.contains(coord))
            });
            let islands: MultiPolygon = islands.collect();
            check_scenery(variant, name, &islands, &ashore)?;
            scenery.insert(name.get_ref().clone(), islands);
        }
        let mut plots = BTreeMap::<_, Plot>::new();
        for (code, cell) in cells(&ashore, ON_LAND, &projection) {
            plots.entry(code).or_default().land = cell.intersection(&land);
        }
        for (code, cell) in cells(&afloat, AT_SEA, &projection) {
            plots.entry(code).or_default().water = cell;
        }
        plots.remove(LAKE);
        Ok(Self {
            size: projection.bounds().max,
            projection: Some(projection),
            plots,
            scenery,
            ..Self::default()
        })
    }
}

/// Scenery takes whole islands, so a point on the mainland would erase every space there.
fn check_scenery(
    variant: &Variant,
    name: &Code,
    islands: &MultiPolygon,
    sites: &[(&str, Point)],
) -> Planned {
    let (on, off): (Vec<_>, Vec<_>) = sites
        .iter()
        .partition(|site| islands.contains(&geo::Coord::from(site.1)));
    let spared: BTreeSet<_> = off.iter().map(|site: &&(&str, Point)| site.0).collect();
    let erased = on
        .iter()
        .filter(|site| !spared.contains(site.0))
        .find_map(|site| variant.space(site.0));
    erased.map_or(Ok(()), |space| {
        let space = &variant.space_names(space).name;
        let message = format!(
            "this scenery is on the same land as {space}, and would erase it all: move its point to an island, or leave out `fit = false`"
        );
        Err(FileError::at(name, message))
    })
}
