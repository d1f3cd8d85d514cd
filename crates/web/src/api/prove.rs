//! The prover, for a position that the caller brings.

use std::collections::BTreeMap;

use chancery_game::Setup;
use chancery_notation::proof::{Data, Inquiry};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{body, stateless};
use crate::failure::Failure;
use crate::sandbox::trial::check_length;
use crate::visit::{Answer, Visit, json};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Question {
    /// `take`, `keep`, `dislodge`, `destroy` or `line`.
    ask: String,
    /// Needed for all but `line`.
    space: Option<String>,
    /// The powers that work together against all the others.
    side: Vec<String>,
    /// How many seasons of moves it may take: 1, if absent.
    seasons: Option<u8>,
    /// For `line`: the centres where the enemy is taken never to build a fleet.
    #[serde(default)]
    no_fleets_from: Vec<String>,
    /// The side's orders to be tested, as people write them, under each power's name.
    #[serde(default)]
    orders: String,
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

/// Settle whether a side can force something, or holds a stalemate line. Nothing is stored.
#[utoipa::path(
    post,
    path = "/api/v1/prove",
    request_body = Question,
    responses((status = OK, description = "The answer", body = Data))
)]
pub fn prove(at: &Visit) -> Answer {
    let question: Question = body(at)?;
    check_length(&question.orders)?;
    let (variant, rules) = (question.variant.as_deref(), question.rules.as_deref());
    let sandbox = stateless::lay(at, variant, rules, &question.options, &question.position)?;
    let inquiry = Inquiry {
        space: question.space,
        seasons: question.seasons.unwrap_or(1),
        no_fleets_from: question.no_fleets_from,
        ..Inquiry::new(
            question.ask.parse().map_err(Failure::refused)?,
            question.side,
        )
    };
    json(&sandbox.prove(inquiry, &question.orders)?.data)
}
