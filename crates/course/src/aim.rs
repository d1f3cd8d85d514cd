//! What must be so after a lesson's phase, or a diagram's.

use std::collections::BTreeMap;

use chancery_game::View;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Aim {
    /// By a power's key: each is a space that it stands in, or one of its units, spelt as in saved games.
    /// The key `NOBODY` lists spaces that have no unit of any power but those that are named.
    places: BTreeMap<String, Vec<String>>,
}

impl Aim {
    pub fn is_met(&self, view: View) -> bool {
        let variant = view.variant();
        let holder = |place: &String| {
            let mut units = view.position().units();
            let unit = units.find(|&unit| {
                variant.unit_code(unit) == *place
                    || variant.space_names(unit.space()).code == *place
            });
            unit.map(|unit| &variant.power_names(unit.power).key)
        };
        self.places
            .iter()
            .all(|(power, places)| match power.as_str() {
                "NOBODY" => places
                    .iter()
                    .filter_map(holder)
                    .all(|holder| self.places.contains_key(holder)),
                _ => places.iter().all(|place| holder(place) == Some(power)),
            })
    }
}
