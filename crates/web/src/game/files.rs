//! A game's maps and exports.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use chancery_atlas::{Picture, Theme};
use chancery_desk::Reader;

use super::report;
use crate::failure::Failure;
use crate::table::Table;
use crate::visit::{Answer, download, json};

const SVG: &str = "image/svg+xml";
const PNG_WIDTH: u32 = 1600;

/// The visitor's own, unless they ask to see less: as a spectator, or, for staff, as one power. What
/// is fetched for posting is a spectator's, unless they ask for more.
pub fn reader(at: &Table) -> Result<Reader, Failure> {
    let is_picture = at.head.uri.path().ends_with(".png");
    let is_for_posting = at.form.has("for") || (is_picture && at.reader == Reader::Gamesmaster);
    match at.form.given("as") {
        None if is_for_posting => Ok(Reader::Spectator),
        None | Some("me") => Ok(at.reader.clone()),
        Some("gamesmaster") if at.reader == Reader::Gamesmaster => Ok(Reader::Gamesmaster),
        Some("spectator") => Ok(Reader::Spectator),
        Some(_) if at.desk.sees_all(&at.reader) => Ok(Reader::Power(at.power("as")?)),
        Some(_) => Err(Failure::forbidden("you may not look as that power")),
    }
}

/// The orders of the report that the request names, or else the position now.
fn drawing(at: &Table) -> Result<String, Failure> {
    let (reader, mut picture) = (reader(at)?, Picture::default());
    if at.form.text("theme") == "print" {
        picture.theme = Theme::Print;
    }
    let index = at.form.given("report").map(|it| report::find(at, it));
    let bulletin = index
        .map(|it| report::bulletin(at, it?, &reader))
        .transpose()?;
    let season = bulletin.as_ref().and_then(|it| report::season(at, it));
    at.svg(&picture, season.unwrap_or(at.desk.view(&reader)))
}

pub fn svg(at: &Table) -> Answer {
    Ok(([(CONTENT_TYPE, SVG)], drawing(at)?).into_response())
}

pub fn png(at: &Table) -> Answer {
    let png = chancery_atlas::png(&drawing(at)?, PNG_WIDTH).map_err(Failure::refused)?;
    Ok(([(CONTENT_TYPE, "image/png")], png).into_response())
}

/// The same for everybody, so it may be kept. Links to it name the revision.
pub fn cover(at: &Table) -> Answer {
    let svg = at.svg(&Picture::default(), at.desk.view(&Reader::Spectator))?;
    let headers = [
        (CONTENT_TYPE, SVG),
        (CACHE_CONTROL, "public, max-age=86400"),
    ];
    Ok((headers, svg).into_response())
}

pub fn saved_game(at: &Table) -> Answer {
    let (desk, log) = at.office.history(at.desk.name())?;
    let name = format!("{}-saved-game.json", desk.name());
    download(&name, json(&desk.saved_game(&log, &reader(at)?)?)?)
}

pub fn export(at: &Table) -> Answer {
    let name = format!("{}-{}.json", at.desk.name(), at.open_code());
    download(&name, json(&at.office.export(at.desk.name())?)?)
}
