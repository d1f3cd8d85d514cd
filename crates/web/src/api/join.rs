//! Signing up for a game.

use chancery_office::Action;
use serde::Deserialize;
use utoipa::ToSchema;

use super::play::power;
use super::shapes::Game;
use super::{body, games};
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct Application {
    /// The powers that the caller would like, the best first. Those in one group are liked as much.
    preferences: Vec<Vec<String>>,
    /// Go on the list of standbys instead.
    standby: bool,
    /// Take this one of the game's `open_seats` instead.
    seat: Option<String>,
}

/// Sign up for a game, or take a seat that is open.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/join",
    params(
        ("game" = String, Path),
        ("invitation" = Option<String>, Query, description = "The last part of its link, unless anybody may sign up"),
    ),
    request_body = Application,
    responses((status = OK, description = "The game", body = Game))
)]
pub fn join(at: &GameVisit) -> Answer {
    at.game.check_welcome(at.form.given("invitation"))?;
    let (sent, invitation): (Application, _) = (body(at)?, at.form.parsed("invitation")?);
    at.game.execute(match &sent.seat {
        Some(seat) => Action::TakeSeat {
            power: power(at, seat)?,
            invitation,
        },
        None => Action::SignUp {
            preferences: preferences(at, &sent.preferences)?,
            as_standby: sent.standby,
            invitation,
        },
    })?;
    games::show(&at.again()?)
}

pub(super) fn preferences(
    at: &GameVisit,
    groups: &[Vec<String>],
) -> Result<Vec<Vec<chancery_game::judge::Power>>, Failure> {
    groups
        .iter()
        .map(|group| group.iter().map(|name| power(at, name)).collect())
        .collect()
}
