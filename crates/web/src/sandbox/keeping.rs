//! Keeping a sandbox under a name, and sharing a private one.

use super::trial::Trial;
use crate::failure::Failure;
use crate::fields;
use crate::visit::{Answer, Visit};

pub fn keep(at: &Visit) -> Answer {
    let (mut trial, name) = (Trial::of(at)?, at.form.required(fields::SANDBOX)?);
    let replaces = trial.name.replace(name.to_string()).as_deref() == Some(name.as_str());
    let link = trial.link(at)?;
    at.office
        .keep_sandbox(at.own_account()?, &name, &link, replaces)?;
    at.done(&link, &format!("It is kept as {name}, under My games."))
}

pub fn delete(at: &Visit) -> Answer {
    at.office
        .delete_sandbox(at.own_account()?, &at.form.required(fields::SANDBOX)?)?;
    at.done("/mine", "The sandbox is deleted.")
}

pub fn share(at: &Visit) -> Answer {
    if !at.form.has("sure") {
        return Err(Failure::refused(
            "to share this sandbox, tick the box that says what it shows",
        ));
    }
    let trial = Trial {
        is_private: false,
        game: None,
        name: None,
        ..Trial::of(at)?
    };
    at.done(
        &(trial.link(at)? + "#link"),
        "Anybody can open this copy, by its link.",
    )
}
