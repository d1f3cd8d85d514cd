//! Sets up a position one space at a time.

use chancery_game::judge::{Position, Unit, UnitKind};
use chancery_game::{Game, Setup};

use super::trial::Sandbox;
use crate::failure::Failure;
use crate::form::Form;

pub const PIECES: [(&str, &str); 5] = [
    ("army", "Put an army"),
    ("fleet", "Put a fleet"),
    ("none", "Take the unit off"),
    ("center", "Give the centre"),
    ("neutral", "Make the centre neutral"),
];

/// The game, with `position` in place of its own. Its mines and its season stay.
fn with_position(sandbox: &Sandbox, position: &Position) -> Result<Game, Failure> {
    let variant = sandbox.notation.variant();
    let (mut setup, pieces) = (
        Setup::of(sandbox.game.full_view()),
        Setup::of_position(variant, position),
    );
    (setup.units, setup.centers, setup.retreats) = (pieces.units, pieces.centers, pieces.retreats);
    setup.undecided.clear();
    Ok(setup.start(variant.clone(), sandbox.rulebook.rules())?)
}

pub fn cleared(sandbox: &Sandbox) -> Result<Game, Failure> {
    let (board, now) = (
        sandbox.notation.variant().board(),
        sandbox.game.full_view().position(),
    );
    let mut position = Position::empty(board);
    for center in board.centers() {
        (position.set_owner(board, center, now.owner(center))).map_err(Failure::refused)?;
    }
    with_position(sandbox, &position)
}

/// A fleet that is put where one stands goes to the next coast.
pub fn changed(sandbox: &Sandbox, form: &Form) -> Result<Game, Failure> {
    let variant = sandbox.notation.variant();
    let (board, mut position) = (variant.board(), sandbox.game.full_view().position().clone());
    let space = variant.space(form.text("space"));
    let space = space.ok_or_else(|| Failure::refused("choose a space"))?;
    let power = variant.power_named(form.text("owner"))?;
    let mut put = |kind| {
        let last = position.remove(space).filter(|unit| unit.kind == kind);
        let places: Vec<_> = board.footholds(kind, space).collect();
        let next = places
            .iter()
            .position(|&it| Some(it) == last.map(|unit| unit.location));
        let at = next
            .and_then(|next| places.get(next + 1))
            .or(places.first());
        position.place(
            board,
            Unit::new(power, kind, at.copied().unwrap_or(space.into())),
        )
    };
    let done = match form.text("piece") {
        "army" => put(UnitKind::Army),
        "fleet" => put(UnitKind::Fleet),
        "center" => position.set_owner(board, space, Some(power)),
        "neutral" => position.set_owner(board, space, None),
        _ => {
            position.remove(space);
            Ok(())
        }
    };
    done.map_err(|error| Failure::refused(variant.explain(error)))?;
    with_position(sandbox, &position)
}
