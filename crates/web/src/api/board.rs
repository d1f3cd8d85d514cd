//! A variant's board: its spaces, their borders, and where each lies on the map.

use std::collections::BTreeMap;

use chancery_atlas::Theme;
use chancery_game::judge::{Space, Terrain, UnitKind};
use chancery_game::{Game, Setup, Variant};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game_visit::GameVisit;
use crate::visit::{Answer, Visit, json};

#[derive(Serialize, ToSchema)]
struct Board {
    name: String,
    title: String,
    /// How many centres win.
    victory: usize,
    powers: Vec<BoardPower>,
    spaces: Vec<BoardSpace>,
    start: Setup,
    /// The width and the height of the map. Every point is measured from its top left corner.
    size: [f64; 2],
}

#[derive(Serialize, ToSchema)]
struct BoardPower {
    /// Such as `FRANCE`.
    power: String,
    name: String,
    /// Such as `#3c6db5`.
    color: String,
    /// A person can play it.
    played: bool,
}

#[derive(Serialize, ToSchema)]
struct BoardSpace {
    /// Such as `SPA`.
    code: String,
    name: String,
    aliases: Vec<String>,
    /// `land`, `coast`, `sea`, `port` or `impassable`. A port is a coast from which a fleet may convoy.
    terrain: &'static str,
    center: bool,
    /// Whose home centre it is.
    home: Option<String>,
    /// Where an army here can move to.
    army: Vec<String>,
    /// The same for a fleet, by where it stands, such as `SPA/NC`.
    fleet: BTreeMap<String, Vec<String>>,
    /// Where a unit is drawn, by where it stands.
    places: BTreeMap<String, [f64; 2]>,
    /// Closed rings, to be filled even-odd. Land is drawn over water.
    land: Vec<Vec<[f64; 2]>>,
    water: Vec<Vec<[f64; 2]>>,
}

fn board_of(at: &Visit, variant: &std::sync::Arc<Variant>) -> Answer {
    let (board, geometry) = (variant.board(), at.site.geometry(variant)?);
    let moves = |kind, from| {
        Vec::from_iter(
            board
                .moves(kind, from)
                .iter()
                .map(|&to| variant.location_code(to)),
        )
    };
    let space = |space: Space| {
        let (names, [land, water]) = (
            variant.space_names(space),
            geometry.outlines(variant, space),
        );
        let footholds = [UnitKind::Army, UnitKind::Fleet]
            .into_iter()
            .flat_map(|kind| board.footholds(kind, space));
        BoardSpace {
            code: names.code.clone(),
            name: names.name.clone(),
            aliases: names.aliases.clone(),
            terrain: match board.terrain(space) {
                Terrain::Land => "land",
                Terrain::Coast => "coast",
                Terrain::Sea => "sea",
                Terrain::Port => "port",
                _ => "impassable",
            },
            center: board.is_center(space),
            home: board
                .home_of(space)
                .map(|power| variant.power_names(power).key.clone()),
            army: board
                .footholds(UnitKind::Army, space)
                .flat_map(|from| moves(UnitKind::Army, from))
                .collect(),
            fleet: board
                .footholds(UnitKind::Fleet, space)
                .map(|from| (variant.location_code(from), moves(UnitKind::Fleet, from)))
                .collect(),
            places: footholds
                .filter_map(|location| {
                    Some((
                        variant.location_code(location),
                        geometry.unit_place(variant, location)?,
                    ))
                })
                .collect(),
            land,
            water,
        }
    };
    let powers = board
        .powers()
        .zip(Theme::Color.colors(variant))
        .map(|(power, color)| {
            let names = variant.power_names(power);
            BoardPower {
                power: names.key.clone(),
                name: names.name.clone(),
                color,
                played: board.is_played(power),
            }
        });
    json(&Board {
        name: variant.name().to_owned(),
        title: variant.title().to_owned(),
        victory: variant.victory_count(),
        powers: powers.collect(),
        spaces: board.spaces().map(space).collect(),
        start: Setup::of(Game::new(variant.clone(), variant.rules()).full_view()),
        size: geometry.extent(),
    })
}

/// The board of a built-in variant, or of one in the site's bank.
#[utoipa::path(
    get,
    path = "/api/v1/variants/{variant}/board",
    params(("variant" = String, Path)),
    responses((status = OK, description = "The board", body = Board))
)]
pub fn variant_board(at: &Visit) -> Answer {
    board_of(at, &at.office.variant(at.param("variant"))?.0)
}

/// The board that a game is played on, which may be in no list of variants.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/board",
    params(("game" = String, Path)),
    responses((status = OK, description = "The board", body = Board))
)]
pub fn game_board(at: &GameVisit) -> Answer {
    board_of(at, at.game.desk.variant())
}
