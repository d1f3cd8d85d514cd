//! The shape of each space, before anything stands on it.

use std::collections::BTreeMap;

use chancery_game::{FileError, Variant};
use chancery_judge::Terrain;
use geo::MultiPolygon;

use super::fit::{Brief, fit};
use super::plan::{Code, Plan, SpacePlan};
use super::projection::{Projection, polygon};
use crate::geometry::{Corner, Crossing, Line};
use crate::plane::{Bounds, Point};

/// In `countries`, the key for provinces that lie in none.
const NO_COUNTRY: &str = "NEUTRAL";

#[derive(Clone)]
pub(super) struct Plot {
    pub land: MultiPolygon,
    pub water: MultiPolygon,
    /// Where the designer wants things.
    pub wishes: SpacePlan,
    /// The rough point that it was fitted from.
    pub heart: Option<Point>,
}

impl Default for Plot {
    fn default() -> Self {
        Self {
            land: MultiPolygon::empty(),
            water: MultiPolygon::empty(),
            wishes: SpacePlan::default(),
            heart: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Territory {
    pub title: Option<String>,
    pub size: Point,
    /// Nothing, for a board with no geography.
    pub projection: Option<Projection>,
    pub is_fitted: bool,
    pub min_border: f64,
    pub legend: Option<Corner>,
    pub plots: BTreeMap<String, Plot>,
    pub scenery: BTreeMap<String, MultiPolygon>,
    pub closed_waters: Vec<Line>,
    /// The power in whose country each province lies.
    pub countries: BTreeMap<String, String>,
    pub crossings: Vec<Crossing>,
    pub signposts: Vec<[String; 2]>,
    pub boxes: Vec<Bounds>,
    pub canals: Vec<Line>,
}

pub(super) type Planned<T = ()> = Result<T, FileError>;

pub(super) fn key(code: &Code) -> String {
    code.get_ref().to_ascii_uppercase()
}

impl Territory {
    pub fn fitted(variant: &Variant, brief: &Brief, projection: Option<Projection>) -> Self {
        let (fitted, code) = (fit(variant, brief), |space| {
            variant.space_names(space).code.clone()
        });
        let mut territory = Self {
            size: brief.size,
            projection,
            is_fitted: true,
            boxes: fitted.boxes,
            ..Self::default()
        };
        let has_seas = variant
            .board()
            .spaces()
            .any(|space| variant.board().terrain(space) == Terrain::Sea);
        for ((space, is_water), rings) in fitted.shapes {
            let shape = || {
                rings
                    .iter()
                    .flat_map(|ring| polygon(ring.iter().copied()))
                    .collect()
            };
            match (space, is_water) {
                (Some(space), false) => {
                    territory.plots.entry(code(space)).or_default().land = shape();
                }
                (Some(space), true) => {
                    territory.plots.entry(code(space)).or_default().water = shape();
                }
                (None, false) => drop(territory.scenery.insert("Scenery".to_owned(), shape())),
                (None, true) if !has_seas => {}
                (None, true) => territory.closed_waters = super::projection::rings(&shape()),
            }
        }
        for &(space, point) in brief.sites.iter().rev() {
            if let Some(plot) = space.and_then(|space| territory.plots.get_mut(&code(space))) {
                plot.heart = Some(point.rounded());
            }
        }
        for gap in fitted.gaps {
            let between = gap.between.map(code);
            match gap.line {
                Some(line) => territory.crossings.push(Crossing {
                    between,
                    line: line.to_vec(),
                    is_for_fleets: !gap.is_for_armies,
                }),
                None => territory.signposts.push(between),
            }
        }
        territory
    }

    /// Whether it has every space of `variant`, and no other.
    pub fn fits(&self, variant: &Variant) -> bool {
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

    /// Takes in all that does not change a shape.
    pub fn furnish(&mut self, variant: &Variant, plan: &Plan, projection: &Projection) -> Planned {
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
            projection
                .line(track)
                .into_iter()
                .map(Point::rounded)
                .collect()
        };
        self.canals
            .extend(plan.canals.iter().map(|canal| line(&canal.line)));
        let is_planned = |between: &[String; 2]| {
            plan.crossings.iter().any(|planned| {
                between.iter().all(|code| {
                    planned
                        .between
                        .iter()
                        .any(|it| it.eq_ignore_ascii_case(code))
                })
            })
        };
        self.crossings
            .retain(|crossing| !is_planned(&crossing.between));
        self.signposts.retain(|between| !is_planned(between));
        self.crossings.extend(plan.crossings.iter().map(|crossing| {
            Crossing {
                between: crossing
                    .between
                    .each_ref()
                    .map(|text| text.to_ascii_uppercase()),
                line: line(&crossing.line),
                is_for_fleets: false,
            }
        }));
        self.title = plan.title.clone().or(self.title.take());
        self.legend = plan.legend.or(self.legend);
        // Fitting makes each border as long as it can, at any scale.
        let shortest = plan.min_border_km.filter(|_| !self.is_fitted);
        self.min_border =
            shortest.map_or(self.min_border, |size| projection.pixels(size.0).floor());
        Ok(())
    }
}
