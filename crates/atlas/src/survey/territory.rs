//! The shape of each space: grown from sites, or cut and merged from another map's.

use std::collections::BTreeMap;

use chancery_game::{FileError, Variant};
use chancery_judge::Terrain;
use geo::{Area, BooleanOps, Contains, MultiPolygon, Polygon};
use toml::Spanned;

use super::cells::{AT_SEA, ON_LAND, cells};
use super::coastline;
use super::plan::{Code, Cut, Merge, Plan, Site, SpacePlan};
use super::projection::{Projection, polygon};
use crate::geometry::{Corner, Crossing, Line};
use crate::plane::Point;

/// The owner of the water that belongs to no space.
const LAKE: &str = "";
/// In `countries`, the key for provinces that lie in none.
const NO_COUNTRY: &str = "NEUTRAL";
/// In square pixels. A smaller hole is only a crack between two parts.
const CRACK: f64 = 30.0;
/// The most sites in one map.
const MAX_SITES: usize = 20_000;

#[derive(Clone)]
pub(super) struct Plot {
    pub land: MultiPolygon,
    pub water: MultiPolygon,
    /// Where the designer wants things.
    pub wishes: SpacePlan,
}

impl Default for Plot {
    fn default() -> Self {
        Self {
            land: MultiPolygon::empty(),
            water: MultiPolygon::empty(),
            wishes: SpacePlan::default(),
        }
    }
}

pub(super) struct Territory {
    pub title: Option<String>,
    pub projection: Projection,
    pub min_border_km: f64,
    pub legend: Option<Corner>,
    pub plots: BTreeMap<String, Plot>,
    pub scenery: BTreeMap<String, MultiPolygon>,
    /// The power in whose country each province lies.
    pub countries: BTreeMap<String, String>,
    pub crossings: Vec<Crossing>,
    pub canals: Vec<Line>,
}

type Planned<T = ()> = Result<T, FileError>;

fn key(code: &Code) -> String {
    code.get_ref().to_ascii_uppercase()
}

impl Territory {
    /// Nothing, if the variant has no map and inherits none that shows all its spaces.
    pub fn of(variant: &Variant) -> Planned<Option<Self>> {
        let inherited = || match super::base_of(variant) {
            Some(base) => Self::borrowed(&base),
            None => Ok(None),
        };
        let Some(plan) = Plan::read(variant.source())? else {
            return Ok(inherited()?.filter(|territory| territory.fits(variant)));
        };
        let ground = match &plan.get_ref().extends {
            Some(name) => {
                let base = Variant::built_in(name.get_ref());
                let ground = base
                    .map(|variant| Self::borrowed(&variant))
                    .transpose()?
                    .flatten();
                let message = "no built-in variant has a map of this name";
                Some(ground.ok_or_else(|| FileError::at(name, message))?)
            }
            None if plan.get_ref().center.is_some() => None,
            None => inherited()?,
        };
        let territory = match ground {
            Some(ground) => Self::check_borrower(&plan).map(|()| ground)?,
            None => Self::grown(variant, &plan)?,
        };
        territory.changed(variant, &plan).map(Some)
    }

    fn borrowed(base: &Variant) -> Planned<Option<Self>> {
        let territory = Self::of(base).map_err(|mut error| {
            error.message = format!("in the map of {}: {error}", base.title());
            error.span = 0..0;
            error
        })?;
        Ok(territory.map(|territory| Self {
            title: None,
            ..territory
        }))
    }

    fn fits(&self, variant: &Variant) -> bool {
        let is_drawn = |space| {
            let code = &variant.space_names(space).code;
            let original = variant
                .twin_prefix()
                .and_then(|text| code.strip_prefix(text));
            [Some(code.as_str()), original]
                .into_iter()
                .flatten()
                .any(|text| self.plots.contains_key(text))
        };
        variant.board().spaces().all(is_drawn)
            && self.plots.keys().all(|code| variant.space(code).is_some())
    }

    fn changed(mut self, variant: &Variant, plan: &Spanned<Plan>) -> Planned<Self> {
        let plan = plan.get_ref();
        for (island, space) in &plan.islands {
            self.promote(island, space)?;
        }
        plan.cuts.iter().try_for_each(|cut| self.cut(cut))?;
        plan.merges.iter().try_for_each(|merge| self.merge(merge))?;
        self.furnish(variant, plan)?;
        Ok(self)
    }

    fn check_borrower(own: &Spanned<Plan>) -> Planned {
        let plan = own.get_ref();
        let sites = plan
            .spaces
            .values()
            .any(|space_plan| space_plan.sites.len() + space_plan.water_sites.len() > 0);
        let frame = plan.center.is_some() || plan.frame_km.is_some() || plan.width.is_some();
        let ground = frame || !plan.lakes.is_empty();
        if sites || ground || !plan.coastline.is_empty() || !plan.scenery.is_empty() {
            let message = "a map that extends another has no sites, centre, frame, scenery or \
                coastline of its own: it cuts and merges the other's spaces";
            return Err(match &plan.extends {
                Some(name) => FileError::at(name, message),
                None => FileError::at(own, message),
            });
        }
        Ok(())
    }

    fn grown(variant: &Variant, spanned: &Spanned<Plan>) -> Planned<Self> {
        let plan = spanned.get_ref();
        let (Some(center), Some(frame)) = (plan.center, &plan.frame_km) else {
            return Err(FileError::at(
                spanned,
                "a map needs `center` and `frame-km`, or `extends`",
            ));
        };
        let projection = Projection::new(center, *frame.get_ref(), plan.width.unwrap_or_default())
            .map_err(|error| FileError::at(frame, error))?;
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
        if ashore.len() + afloat.len() > MAX_SITES {
            return Err(FileError::at(
                spanned,
                format!("a map may have at most {MAX_SITES} sites"),
            ));
        }
        let wet: Vec<_> = afloat.iter().map(|site| site.1).collect();
        let mut land = coastline::land(projection, &plan.coastline, &wet);
        let mut scenery = BTreeMap::new();
        for (name, sites) in &plan.scenery {
            let points: Vec<geo::Coord> = sites
                .iter()
                .map(|&it| projection.point(it).into())
                .collect();
            let islands = land.0.extract_if(.., |island| {
                points.iter().any(|coord| island.contains(coord))
            });
            scenery.insert(name.clone(), islands.collect());
        }
        let mut plots = BTreeMap::<_, Plot>::new();
        for (code, cell) in cells(&ashore, ON_LAND, projection) {
            plots.entry(code).or_default().land = cell.intersection(&land);
        }
        for (code, cell) in cells(&afloat, AT_SEA, projection) {
            plots.entry(code).or_default().water = cell;
        }
        plots.remove(LAKE);
        Ok(Self {
            title: None,
            projection,
            min_border_km: 0.0,
            legend: None,
            plots,
            scenery,
            countries: BTreeMap::new(),
            crossings: Vec::new(),
            canals: Vec::new(),
        })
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

    fn cut(&mut self, cut: &Cut) -> Planned {
        let whole = self.take(&cut.space)?;
        let smoothing = if whole.land.0.is_empty() {
            AT_SEA
        } else {
            ON_LAND
        };
        let left = left_of(&smoothing.draw(&self.projection.line(&cut.line), self.projection));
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
            let inside = |&it: &Site| {
                part.land
                    .contains(&geo::Coord::from(self.projection.point(it)))
            };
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

    /// Takes in all that does not change a shape.
    fn furnish(&mut self, variant: &Variant, plan: &Plan) -> Planned {
        let known = |code: &Code| match variant.space(code.get_ref()) {
            Some(_) => Ok(key(code)),
            None => Err(FileError::at(code, "no space has this code")),
        };
        for (code, new) in &plan.spaces {
            if let Some(Plot { wishes, .. }) = self.plots.get_mut(&known(code)?) {
                wishes.unit = new.unit.or(wishes.unit);
                wishes.center = new.center.or(wishes.center);
                wishes.label = new.label.clone().or(wishes.label.take());
                wishes.coasts.extend(
                    new.coasts
                        .iter()
                        .map(|coast| (coast.0.to_ascii_uppercase(), *coast.1)),
                );
            }
        }
        for (power, provinces) in &plan.countries {
            if variant.power(power.get_ref()).is_none() && key(power) != NO_COUNTRY {
                return Err(FileError::at(power, "this is not a power"));
            }
            for code in provinces {
                self.countries.insert(known(code)?, key(power));
            }
        }
        let line = |track| {
            self.projection
                .line(track)
                .into_iter()
                .map(Point::rounded)
                .collect()
        };
        self.canals
            .extend(plan.canals.iter().map(|canal| line(&canal.line)));
        self.crossings.extend(plan.crossings.iter().map(|crossing| {
            Crossing {
                between: crossing
                    .between
                    .each_ref()
                    .map(|text| text.to_ascii_uppercase()),
                line: line(&crossing.line),
            }
        }));
        self.title = plan.title.clone().or(self.title.take());
        self.legend = plan.legend.or(self.legend);
        self.min_border_km = plan.min_border_km.map_or(self.min_border_km, |size| size.0);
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
