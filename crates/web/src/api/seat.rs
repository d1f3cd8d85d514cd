//! What a player or a spectator can look up, besides the board and the letters.

use chancery_document::Facts;
use chancery_office::{Part, Role};
use serde::Serialize;
use utoipa::ToSchema;

use super::shapes::Press;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, json};

#[derive(Serialize, ToSchema)]
struct Seat {
    /// The caller's name in this game.
    name: Option<String>,
    /// `gamesmaster` or `ombudsman`.
    post: Option<&'static str>,
    /// The powers that they may order for.
    parts: Vec<OwnPart>,
    /// Their list, while they wait for the game to start.
    preferences: Option<Vec<Vec<String>>>,
    /// The details that other players have shared with them.
    contacts: Vec<String>,
    /// Where the game's mail goes.
    address: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct OwnPart {
    power: String,
    /// `player`, `standby` or `deputy`.
    role: &'static str,
    /// What a deputy has been told to do.
    guidance: Option<String>,
    secret: bool,
    /// It has something to order at this deadline.
    due: bool,
    /// Orders are wanted from the caller, and have not come.
    owes: bool,
    ready: Option<bool>,
    asks_separation: bool,
    /// When each begins and ends.
    absences: Vec<[String; 2]>,
    deputy: Option<String>,
    substitute: Option<String>,
}

/// The caller's own part in a game.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/seat",
    params(("game" = String, Path)),
    responses((status = OK, description = "Their part", body = Seat))
)]
pub fn seat(at: &GameVisit) -> Answer {
    let own_part = |part: Part| {
        let (role, guidance) = match part.role {
            Role::Player => ("player", None),
            Role::Standby => ("standby", None),
            Role::Deputy { guidance } => ("deputy", Some(guidance)),
        };
        OwnPart {
            power: at.key(part.power),
            role,
            guidance,
            secret: part.secret,
            due: part.is_due,
            owes: part.owes,
            ready: part.ready,
            asks_separation: part.asks_separation,
            absences: part
                .absences
                .iter()
                .map(|absence| [absence.from, absence.to].map(|time| time.to_string()))
                .collect(),
            deputy: part.deputy.map(|(deputy, _)| deputy.to_string()),
            substitute: part.substitute.map(|substitute| substitute.to_string()),
        }
    };
    let game = &at.game;
    json(&Seat {
        name: game.place.player.as_ref().map(ToString::to_string),
        post: game.place.post.map(|post| post.name()),
        parts: game.parts().into_iter().map(own_part).collect(),
        preferences: game.preferences().map(|groups| {
            groups
                .iter()
                .map(|group| group.iter().map(|&power| at.key(power)).collect())
                .collect()
        }),
        contacts: game.overview().contacts,
        address: game.own_subscription()?.map(|own| own.address.to_string()),
    })
}

#[derive(Serialize, ToSchema)]
struct AllPress {
    /// What is to appear with the next results, as far as the caller may know.
    pending: Vec<PendingPress>,
    /// The latest report first.
    published: Vec<PublishedPress>,
    /// What has come since the game ended.
    statements: Vec<Press>,
}

#[derive(Serialize, ToSchema)]
struct PendingPress {
    /// Its writer's, and its place among that writer's items. `revise_press` takes these two.
    power: Option<String>,
    place: usize,
    item: Press,
}

#[derive(Serialize, ToSchema)]
struct PublishedPress {
    report: usize,
    items: Vec<Press>,
}

/// A game's press.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/press",
    params(("game" = String, Path)),
    responses((status = OK, description = "The press", body = AllPress))
)]
pub fn all_press(at: &GameVisit) -> Answer {
    let pending = at.game.pending_press().into_iter();
    let published = at.game.published_press()?.into_iter();
    json(&AllPress {
        pending: pending
            .map(|press| PendingPress {
                power: press.place.0.map(|power| at.key(power)),
                place: press.place.1,
                item: press.item.into(),
            })
            .collect(),
        published: published
            .map(|(report, items)| PublishedPress {
                report,
                items: items.into_iter().map(Press::from).collect(),
            })
            .collect(),
        statements: at.game.statements().into_iter().map(Press::from).collect(),
    })
}

#[derive(Serialize, ToSchema)]
struct Bourse {
    standings: Facts,
    /// The receipt for the caller's own order.
    order: Option<String>,
}

/// A game's Bourse.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/bourse",
    params(("game" = String, Path)),
    responses((status = OK, description = "The Bourse", body = Bourse))
)]
pub fn bourse(at: &GameVisit) -> Answer {
    let (document, order) = at.game.bourse(usize::MAX)?;
    json(&Bourse {
        standings: document.facts(),
        order,
    })
}

#[derive(Serialize, ToSchema)]
struct Term {
    name: String,
    /// `gamesmaster` or `ombudsman`.
    post: &'static str,
    #[schema(format = DateTime)]
    since: String,
    #[schema(format = DateTime)]
    until: Option<String>,
}

/// Everybody who has held a post in the game, the latest first.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/staff",
    params(("game" = String, Path)),
    responses((status = OK, description = "Their terms", body = [Term]))
)]
pub fn staff(at: &GameVisit) -> Answer {
    json(&Vec::from_iter(at.game.staff()?.into_iter().map(|term| {
        Term {
            name: term.name,
            post: term.post.name(),
            since: term.since.to_string(),
            until: term.until.map(|until| until.to_string()),
        }
    })))
}
