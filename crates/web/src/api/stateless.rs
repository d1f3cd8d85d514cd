//! The judge, for a position that the caller brings.

use std::collections::BTreeMap;

use chancery_game::{Ruling, Setup, Variant};
use chancery_notation::Style;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::body;
use super::shapes::{LegalOrders, Problem, Season};
use crate::failure::Failure;
use crate::parts::terms;
use crate::sandbox::trial::{Sandbox, check_length};
use crate::visit::{Answer, Visit, json};

#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
struct Listed {
    name: String,
    title: String,
    designer: String,
    players: usize,
    powers: Vec<String>,
}

/// The built-in variants, and then those in the site's bank.
#[utoipa::path(
    get,
    path = "/api/v1/variants",
    responses((status = OK, description = "The variants", body = [Listed]))
)]
pub fn variants(at: &Visit) -> Answer {
    let banked = at
        .office
        .bank()?
        .into_iter()
        .filter_map(|banked| Some(at.office.variant(&banked.key()).ok()?.0));
    let listed = Variant::all_built_in().chain(banked).map(|variant| Listed {
        name: variant.name().to_owned(),
        title: variant.title().to_owned(),
        designer: variant.designer().to_owned(),
        players: variant.seat_plan().players(),
        powers: (variant.board().played_powers())
            .map(|power| variant.power_names(power).key.clone())
            .collect(),
    });
    json(&Vec::from_iter(listed))
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// `standard`, if absent.
    variant: Option<String>,
    /// A rulebook, such as `1971`.
    rules: Option<String>,
    /// House rules, laid over the rulebook.
    options: BTreeMap<String, String>,
    position: Setup,
    /// As people write them, under each power's name.
    orders: String,
}

pub fn rulings(options: &BTreeMap<String, String>) -> Result<Vec<Ruling>, Failure> {
    let rulings = options
        .iter()
        .map(|option| Ruling::named(option.0, option.1));
    Ok(rulings.collect::<Result<_, _>>()?)
}

impl Case {
    fn lay(&self, at: &Visit) -> Result<Sandbox, Failure> {
        lay(
            at,
            self.variant.as_deref(),
            self.rules.as_deref(),
            &self.options,
            &self.position,
        )
    }
}

/// The position that a request describes.
pub(super) fn lay(
    at: &Visit,
    variant: Option<&str>,
    rules: Option<&str>,
    options: &BTreeMap<String, String>,
    position: &Setup,
) -> Result<Sandbox, Failure> {
    let notation = at.notation(variant.unwrap_or("standard"))?;
    let rulebook = terms::rulebook(notation.variant(), rules, &rulings(options)?)?;
    Ok(Sandbox {
        game: position.start(notation.variant().clone(), rulebook.rules())?,
        notation,
        rulebook,
    })
}

#[derive(Serialize, ToSchema)]
struct Adjudication {
    season: Season,
    problems: Vec<Problem>,
    /// As plain text.
    report: String,
}

/// Judge one phase. Nothing is stored.
#[utoipa::path(
    post,
    path = "/api/v1/adjudicate",
    request_body = Case,
    responses((status = OK, description = "The results", body = Adjudication))
)]
pub fn adjudicate(at: &Visit) -> Answer {
    let case: Case = body(at)?;
    check_length(&case.orders)?;
    let sandbox = case.lay(at)?;
    let (orders, problems) = sandbox.read(&case.orders);
    let game = sandbox.judged(&orders);
    json(&Adjudication {
        season: Season::of(&sandbox.notation, game.full_view()),
        problems: problems.into_iter().map(Problem::from).collect(),
        report: sandbox.notation.report(game.full_view(), Style::Plain),
    })
}

/// The legal orders in a position.
#[utoipa::path(
    post,
    path = "/api/v1/legal-orders",
    request_body = Case,
    responses((status = OK, description = "The orders", body = LegalOrders))
)]
pub fn legal_orders(at: &Visit) -> Answer {
    let sandbox = body::<Case>(at)?.lay(at)?;
    json(&LegalOrders::of(
        &sandbox.notation,
        sandbox.game.full_view(),
        None,
    ))
}
