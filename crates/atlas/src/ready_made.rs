//! Finds a variant's map without surveying it, where that has been done already.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use chancery_game::{FileError, Variant};
use chancery_judge::{Space, UnitKind};

use crate::Geometry;
use crate::survey::{base_of, has_own_map, survey};

/// Each name, with the text of the file that has it.
macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../maps/", $name, ".json")))),*] };
}

const MAPS: &[(&str, &str)] = files![
    "standard",
    "chaos",
    "ancient-mediterranean",
    "modern-ii",
    "cold-war",
    "hundred",
    "1900",
    "five-man",
    "woolworth-ii",
    "woolworth-ii-d",
    "aberration-v",
    "youngstown",
    "germany-vs-the-world",
    "germany-and-turkey",
    "germany-and-italy",
];
/// How many other maps are remembered.
const MEMORY: usize = 64;

static LOADED: [OnceLock<Arc<Geometry>>; MAPS.len()] = [const { OnceLock::new() }; MAPS.len()];
/// A map, with the files of its variant.
type Drawn = (Vec<String>, Arc<Geometry>);
static RECENT: Mutex<VecDeque<Drawn>> = Mutex::new(VecDeque::new());

impl Geometry {
    /// The map of `variant`: ready-made if its board is built in or was drawn lately, and otherwise surveyed now.
    pub fn of(variant: &Variant) -> Result<Arc<Self>, FileError> {
        let variant = variant.ground();
        if let Some(geometry) = Self::ready_made(variant) {
            return Ok(geometry);
        }
        Ok(remember(variant, Arc::new(survey(variant)?)))
    }

    /// The same, if it needs no survey.
    pub fn ready_made(variant: &Variant) -> Option<Arc<Self>> {
        let variant = variant.ground();
        kept(variant)
            .or_else(|| remembered(variant))
            .or_else(|| Some(remember(variant, inherited(variant)?)))
    }
}

fn kept(variant: &Variant) -> Option<Arc<Geometry>> {
    let built_in = Variant::built_in(variant.name())?;
    if built_in.sources() != variant.sources() {
        // A game keeps the file that it began with, which may be older than the variant's map.
        let is_older = !has_own_map(variant) && same_ground(built_in.ground(), variant);
        return Geometry::ready_made(&built_in).filter(|_| is_older);
    }
    let index = MAPS.iter().position(|map| map.0 == variant.name())?;
    let read = || serde_json::from_str(MAPS[index].1).expect("the tests draw every built-in map");
    Some(LOADED[index].get_or_init(|| Arc::new(read())).clone())
}

fn remember(variant: &Variant, geometry: Arc<Geometry>) -> Arc<Geometry> {
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    recent.truncate(MEMORY - 1);
    recent.push_front((variant.sources().to_vec(), geometry.clone()));
    geometry
}

fn remembered(variant: &Variant) -> Option<Arc<Geometry>> {
    let recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    recent
        .iter()
        .find(|it| it.0 == variant.sources())
        .map(|it| it.1.clone())
}

fn inherited(variant: &Variant) -> Option<Arc<Geometry>> {
    let base = base_of(variant)
        .filter(|base| !has_own_map(variant) && same_ground(base.ground(), variant))?;
    let geometry = Geometry::ready_made(&base).filter(|geometry| !geometry.is_diagram)?;
    let title = variant.title().to_owned();
    Some(Arc::new(
        Geometry {
            title,
            ..Geometry::clone(&geometry)
        }
        .with_twin(variant),
    ))
}

/// Whether the two have the same spaces, borders and centres, twins apart, and `variant` no new homes.
fn same_ground(base: &Variant, variant: &Variant) -> bool {
    let facts = |of: &Variant, space: Space| {
        let board = of.board();
        let moves = [UnitKind::Army, UnitKind::Fleet]
            .into_iter()
            .flat_map(|kind| {
                board
                    .footholds(kind, space)
                    .flat_map(move |at| board.moves(kind, at))
            });
        let known = moves.filter(|to| base.space(&of.space_names(to.space).code).is_some());
        let mut borders = Vec::from_iter(
            known.map(|to| (of.location_code(*to), of.is_weak_border(space, to.space))),
        );
        borders.sort();
        (
            of.space_names(space).name.clone(),
            board.terrain(space),
            board.is_center(space),
            Vec::from_iter(board.coasts(space)),
            borders,
        )
    };
    let home = |of: &Variant, space| {
        of.board()
            .home_of(space)
            .map(|power| of.power_names(power).key.clone())
    };
    let kept = |space| {
        let same = variant.space(&base.space_names(space).code);
        same.is_some_and(|other| {
            facts(base, space) == facts(variant, other)
                && [None, home(base, space)].contains(&home(variant, other))
        })
    };
    let copies = if variant.twin_prefix() == base.twin_prefix() {
        1
    } else {
        2
    };
    let spaces = base.board().spaces();
    variant.board().spaces().len() == copies * spaces.len() && spaces.clone().all(kept)
}
