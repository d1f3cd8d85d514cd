//! A game's maps and exports.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use chancery_atlas::{Picture, Theme};
use chancery_office::{GameContext, Reader};

use super::report;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, download, json};

const SVG: &str = "image/svg+xml";
const PNG_WIDTH: u32 = 1600;

/// The game as the visitor sees it, unless they ask to see less: as a spectator, or, for staff, as one
/// power. What is fetched for posting is a spectator's, unless they ask for more.
pub fn looking<'a>(at: &GameVisit<'a>) -> Result<GameContext<'a>, Failure> {
    let is_picture = at.head.uri.path().ends_with(".png");
    let is_for_posting =
        at.form.has("for") || (is_picture && at.game.reader == Reader::Gamesmaster);
    let reader = match at.form.given("as") {
        None if is_for_posting => Reader::Spectator,
        None | Some("me") => at.game.reader.clone(),
        Some("gamesmaster") => Reader::Gamesmaster,
        Some("spectator") => Reader::Spectator,
        Some(_) => Reader::Power(at.power("as")?),
    };
    Ok(at.game.seen_by(reader)?)
}

/// The orders of the report that the request names, or else the position now.
fn drawing(at: &GameVisit) -> Result<String, Failure> {
    let (game, mut picture) = (looking(at)?, Picture::default());
    if at.form.text("theme") == "print" {
        picture.theme = Theme::Print;
    }
    let bulletin = report::asked_for(at, &game)?;
    let season = bulletin
        .as_ref()
        .and_then(|bulletin| report::season(at, bulletin));
    at.svg(&picture, season.unwrap_or(game.view()))
}

pub fn svg(at: &GameVisit) -> Answer {
    Ok(([(CONTENT_TYPE, SVG)], drawing(at)?).into_response())
}

pub fn png(at: &GameVisit) -> Answer {
    let png = chancery_atlas::png(&drawing(at)?, PNG_WIDTH).map_err(Failure::refused)?;
    Ok(([(CONTENT_TYPE, "image/png")], png).into_response())
}

/// The same for everybody, so it may be kept. Links to it name the revision.
pub fn cover(at: &GameVisit) -> Answer {
    let svg = at.svg(&Picture::default(), at.game.desk.view(&Reader::Spectator))?;
    let keep = if at.game.desk.is_private() {
        "no-store"
    } else {
        "public, max-age=86400"
    };
    Ok(([(CONTENT_TYPE, SVG), (CACHE_CONTROL, keep)], svg).into_response())
}

/// Links to it name its version, so it may be kept for good.
pub fn shapes(at: &GameVisit) -> Answer {
    let shapes = at.site.shapes(at.game.view())?;
    let keep = if at.form.text("v") == shapes.version.to_string() {
        "private, max-age=31536000, immutable"
    } else {
        "no-store"
    };
    Ok((
        [(CONTENT_TYPE, SVG), (CACHE_CONTROL, keep)],
        shapes.svg.clone(),
    )
        .into_response())
}

pub fn saved_game(at: &GameVisit) -> Answer {
    download(
        &format!("{}-saved-game.json", at.game.name()),
        json(&looking(at)?.saved_game()?)?,
    )
}

pub fn export(at: &GameVisit) -> Answer {
    let name = format!("{}-{}.json", at.game.desk.name(), at.open_code());
    download(&name, json(&at.game.export()?)?)
}
