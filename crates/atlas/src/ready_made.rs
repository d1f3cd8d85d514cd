//! Finds a variant's map without surveying it, where that has been done already.

use std::sync::{Arc, OnceLock};

use chancery_game::{FileError, Variant};
use chancery_judge::Space;

use crate::Geometry;
use crate::survey::{base_of, has_own_map, survey};

const MAPS: [(&str, &str); 9] = [
    ("standard", include_str!("../maps/standard.json")),
    ("five-man", include_str!("../maps/five-man.json")),
    ("woolworth-ii", include_str!("../maps/woolworth-ii.json")),
    (
        "woolworth-ii-d",
        include_str!("../maps/woolworth-ii-d.json"),
    ),
    ("aberration-v", include_str!("../maps/aberration-v.json")),
    ("anarchy", include_str!("../maps/anarchy.json")),
    (
        "germany-vs-the-world",
        include_str!("../maps/germany-vs-the-world.json"),
    ),
    (
        "germany-and-turkey",
        include_str!("../maps/germany-and-turkey.json"),
    ),
    (
        "germany-and-italy",
        include_str!("../maps/germany-and-italy.json"),
    ),
];

static LOADED: [OnceLock<Arc<Geometry>>; MAPS.len()] = [const { OnceLock::new() }; MAPS.len()];

fn kept(variant: &Variant) -> Option<Arc<Geometry>> {
    let index = MAPS.iter().position(|map| map.0 == variant.name())?;
    let built_in = Variant::built_in(variant.name())?;
    let read = || serde_json::from_str(MAPS[index].1).expect("the tests draw every built-in map");
    let same = built_in.sources() == variant.sources();
    same.then(|| LOADED[index].get_or_init(|| Arc::new(read())).clone())
}

impl Geometry {
    /// The map of `variant`: ready-made if its board is built in, and otherwise surveyed now.
    pub fn of(variant: &Variant) -> Result<Arc<Self>, FileError> {
        let variant = variant.ground();
        if let Some(geometry) = kept(variant) {
            return Ok(geometry);
        }
        let is_like = |base: &Variant| !has_own_map(variant) && same_ground(base.ground(), variant);
        let base = base_of(variant).filter(|variant| is_like(variant));
        let inherited = base.and_then(|base| Self::of(&base).ok());
        Ok(Arc::new(
            match inherited.filter(|geometry| !geometry.is_diagram) {
                Some(geometry) => Self {
                    title: variant.title().to_owned(),
                    ..Self::clone(&geometry)
                }
                .with_twin(variant),
                None => survey(variant)?,
            },
        ))
    }
}

/// Whether the two have the same spaces, twins apart, and the same centres and homes.
fn same_ground(base: &Variant, variant: &Variant) -> bool {
    fn facts(variant: &Variant, space: Space) -> impl PartialEq + use<> {
        let board = variant.board();
        let home = board
            .home_of(space)
            .map(|power| &variant.power_names(power).key);
        let names = &variant.space_names(space).name;
        let coasts = Vec::from_iter(board.coasts(space));
        (
            names.clone(),
            board.terrain(space),
            board.is_center(space),
            home.cloned(),
            coasts,
        )
    }
    let kept = |space| {
        let same = variant.space(&base.space_names(space).code);
        same.is_some_and(|other| facts(base, space) == facts(variant, other))
    };
    let copies = if variant.twin_prefix() == base.twin_prefix() {
        1
    } else {
        2
    };
    let spaces = base.board().spaces();
    variant.board().spaces().len() == copies * spaces.len() && spaces.clone().all(kept)
}
