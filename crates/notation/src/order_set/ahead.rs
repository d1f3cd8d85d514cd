//! Orders for a later phase are read against the position that they themselves take for granted.

use chancery_game::{Game, Phase, View};
use chancery_judge::{Passenger, PhaseKind, Position, Power, Unit};

use crate::Sheet;
use crate::read::written::{Action, Section};
use crate::understand::Roll;

/// A game at `phase` in which `power` has the units that `section` orders.
pub(super) fn supposed(
    sheet: &Sheet,
    section: &Section,
    view: View,
    power: Power,
    phase: Phase,
) -> Game {
    let (variant, now) = (&sheet.notation.variant, view.position());
    let board = variant.board();
    let mut named = section.clone();
    for written in &mut named.orders {
        if matches!(written.action, Action::Build) {
            written.piece = None;
        }
    }
    let roll = Roll::call(sheet, &named, Some(now));
    let ordered = roll.units.iter().map(|sighting| sighting.unit);
    // A unit that cannot be placed is left out, and its order is then read without it.
    let mut position = Position::empty(board);
    match phase.kind() {
        PhaseKind::Movement => {
            let mentioned = roll.mentioned.iter().map(|sighting| sighting.unit);
            let mentioned = mentioned.map(|unit| {
                now.unit_at(unit.space())
                    .filter(|own| own.kind == unit.kind)
                    .unwrap_or(unit)
            });
            for unit in ordered.chain(mentioned).chain(now.units()) {
                let _ = position.place(board, unit);
            }
        }
        PhaseKind::Retreat => {
            for unit in ordered {
                let _ =
                    position.place_dislodged(board, unit, board.moves(unit.kind, unit.location));
            }
        }
        PhaseKind::Adjustment => {
            for unit in ordered {
                let _ = position.place(board, unit);
            }
            for center in board.centers() {
                let _ = position.set_owner(board, center, Some(power));
            }
            for home in now.named_homes(power) {
                let _ = position.name_home(board, power, home);
            }
        }
    }
    let named = roll.aboard.iter().map(|sighting| sighting.unit);
    for army in now
        .passengers()
        .map(|passenger| passenger.army)
        .chain(named)
    {
        let _ = position.place(board, Unit::fleet(army.power, army.location));
        let _ = position.embark(board, Passenger::new(army.power, army.space()));
    }
    view.with_position(phase, position)
}
