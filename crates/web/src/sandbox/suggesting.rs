//! Lets a computer write one power's orders in the sandbox.

use chancery_game::Variant;
use chancery_office::{Beyond, Skill};
use sha2::{Digest, Sha256};

use super::trial::Trial;
use crate::failure::Failure;
use crate::visit::{Answer, Visit, segment};

/// Refuses a variant that the computers cannot play, and a copy of a game that people are still playing.
pub fn check(at: &Visit, trial: &Trial, variant: &Variant) -> Result<(), Failure> {
    Beyond::check(variant).map_err(Failure::refused)?;
    let allows_advice = |name: &String| {
        at.office
            .game(&at.caller(), name, at.now)
            .is_ok_and(|game| game.desk.allows_advice())
    };
    match trial.game.iter().chain(&trial.past_of).all(allows_advice) {
        true => Ok(()),
        false => Err(Failure::forbidden(
            "no computer suggests orders for a game against people, until it is over",
        )),
    }
}

pub fn link(at: &Visit, trial: &Trial) -> Result<String, Failure> {
    let (field, packed) = trial.packed(at)?;
    Ok(format!(
        "/sandbox/suggest?{field}={packed}&for={}",
        segment(at.form.text("for"))
    ))
}

pub fn suggest(at: &Visit) -> Answer {
    let mut trial = Trial::of(at)?;
    let sandbox = trial.lay(at)?;
    let (notation, view, variant) = (
        &sandbox.notation,
        sandbox.game.full_view(),
        sandbox.notation.variant(),
    );
    check(at, &trial, variant)?;
    let power = variant.power_named(&at.form.needed::<String>("for")?)?;
    let names = variant.power_names(power);
    // Asking again changes the text, and so may bring another idea.
    let seed = Sha256::digest(&trial.orders)
        .iter()
        .fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    let advice = notation
        .advise(&sandbox.game, power, Skill::Strong, seed)
        .map_err(Failure::refused)?;
    let editor = sandbox.order_editor();
    for order in editor
        .legal_plans(&trial.orders)
        .into_iter()
        .filter(|order| order.power == power)
    {
        trial.orders = editor.without(
            &trial.orders,
            &format!("{}: {}", names.name, notation.order(view, order)),
        );
    }
    trial.orders = advice
        .lines
        .iter()
        .fold(trial.orders, |text, line| editor.with(&text, line));
    let note = if advice.lines.is_empty() {
        format!("{} has nothing to order in this season.", names.name)
    } else {
        String::new()
    };
    at.done(
        &format!("{}&for={}", trial.link(at)?, segment(&names.key)),
        &note,
    )
}
