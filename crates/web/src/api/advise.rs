//! The computer players, for a position that the caller brings.

use std::collections::BTreeMap;

use chancery_game::Setup;
use chancery_notation::advice::Advice;
use chancery_office::Skill;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{body, stateless};
use crate::failure::Failure;
use crate::visit::{Answer, Visit, json};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Consultation {
    /// The power to order for.
    power: String,
    /// `easy`, or by default `strong`.
    #[serde(default)]
    #[schema(value_type = String)]
    level: Skill,
    /// The same seed gives the same orders: 0, if absent.
    #[serde(default)]
    seed: u64,
    /// `standard`, if absent.
    variant: Option<String>,
    /// A rulebook, such as `1971`.
    rules: Option<String>,
    /// House rules, laid over the rulebook.
    #[serde(default)]
    options: BTreeMap<String, String>,
    #[serde(default)]
    position: Setup,
}

/// Ask a computer player for one power's orders. Nothing is stored.
#[utoipa::path(
    post,
    path = "/api/v1/advise",
    request_body = Consultation,
    responses((status = OK, description = "Its orders", body = Advice))
)]
pub fn advise(at: &Visit) -> Answer {
    let asked: Consultation = body(at)?;
    let sandbox = stateless::lay(
        at,
        asked.variant.as_deref(),
        asked.rules.as_deref(),
        &asked.options,
        &asked.position,
    )?;
    let power = sandbox.notation.variant().power_named(&asked.power)?;
    json(
        &sandbox
            .notation
            .advise(&sandbox.game, power, asked.level, asked.seed)
            .map_err(Failure::refused)?,
    )
}
