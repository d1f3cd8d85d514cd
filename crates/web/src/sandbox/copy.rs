//! Opens the sandbox on a game.

use chancery_game::judge::Source;
use chancery_game::{Game, Setup, Variant, View};
use chancery_notation::Notation;
use chancery_office::Reader;

use super::trial::{self, Trial};
use super::way_back;
use crate::failure::Failure;
use crate::game::{files, report};
use crate::game_visit::GameVisit;
use crate::parts::terms;
use crate::visit::Answer;

/// The position before the last turn of `view`, and the orders that were given in it.
fn before(notation: &Notation, view: View) -> Result<Option<(Game, String)>, Failure> {
    let (variant, Some(turn)) = (notation.variant(), view.last_turn()) else {
        return Ok(None);
    };
    let mut setup = Setup::of_position(variant, turn.before());
    setup.phase = Some(variant.calendar().code(turn.phase()));
    let mut given = notation.results(view);
    given.retain(|verdict| verdict.verdict.source != Source::Default);
    let name = |power| &variant.power_names(power).name;
    let lines = given
        .iter()
        .map(|verdict| format!("{}: {}\n", name(verdict.verdict.order.power), verdict.order));
    Ok(Some((
        setup.start(variant.clone(), view.rules())?,
        lines.collect(),
    )))
}

/// Opens the sandbox on a game's position, or on one of its seasons, as the visitor knows it.
pub fn copy(at: &GameVisit) -> Answer {
    let (desk, looking) = (&at.game.desk, files::looking(at)?);
    let (notation, variant) = (desk.notation(), desk.variant());
    let bulletin = report::asked_for(at, &looking)?;
    let season = bulletin
        .as_ref()
        .and_then(|bulletin| report::season(at, bulletin));
    let past = season
        .map(|view| before(notation, view))
        .transpose()?
        .flatten();
    let (game, orders) =
        past.unwrap_or_else(|| (looking.view().to_game(), way_back::own_orders(at)));
    let has_own_orders = bulletin.is_none() && !orders.is_empty();
    let is_built_in =
        Variant::built_in(variant.name()).is_some_and(|other| other.sources() == variant.sources());
    let preset = desk.rulebook().preset();
    let usual = terms::rulebook(variant, Some(preset.name()), &[])?.rules();
    let trial = Trial {
        variant: match is_built_in {
            true => variant.name().to_owned(),
            false => format!("game:{}", desk.name()),
        },
        rules: Some(preset.name().to_owned()),
        options: trial::options(chancery_game::Ruling::differences(
            game.full_view().rules(),
            usual,
        )),
        position: terms::write_position(notation, game.full_view()),
        orders,
        game: bulletin.is_none().then(|| desk.name().to_owned()),
        past_of: (bulletin.is_some() && !desk.allows_advice()).then(|| desk.name().to_owned()),
        is_private: has_own_orders
            || desk.is_private()
            || (variant.has_secrets() && looking.reader != Reader::Spectator),
        ..Trial::default()
    };
    at.done(&trial.link(at)?, "")
}
