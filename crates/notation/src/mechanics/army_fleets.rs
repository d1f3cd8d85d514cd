//! The words for armies that ride on fleets.

use chancery_game::{Phase, View};
use chancery_judge::{Board, Ferry, Location, Passenger, Position, Power, Space, Terrain, Unit};

use crate::Notation;
use crate::write::letter;

/// `A`, `F`, or `A/F` for a fleet with an army aboard.
pub(crate) fn letters(position: &Position, unit: Unit) -> &'static str {
    match position.passenger_of(unit) {
        Some(_) => "A/F",
        None => letter(unit.kind),
    }
}

/// The army that an order to board or land names by `space`.
pub(crate) fn army_in(position: &Position, space: Space) -> Option<Unit> {
    let aboard = position.passenger_at(space).map(|passenger| passenger.army);
    aboard.or(position.unit_at(space))
}

/// Whether a move from `from` to `to` could only be the landing of an army that is aboard.
pub(crate) fn is_landing(board: &Board, position: &Position, from: Space, to: Location) -> bool {
    position.passenger_at(from).is_some() && board.terrain(to.space) != Terrain::Sea
}

/// The last moves in which `passenger` can land, counting from the phase `next`.
pub(crate) fn last_chance(view: View, passenger: Passenger, next: Phase) -> Option<Phase> {
    let limit = view
        .situation_at(passenger.sea())
        .army_fleets?
        .moves_at_sea?;
    let left = limit.checked_sub(passenger.moves)?.checked_sub(1)?;
    view.variant().calendar().moves_from(next).nth(left.into())
}

/// `A Yor emb F Nth`, `A Nth deb Nwy`.
pub(crate) fn words(ferry: Ferry, nation: &str, place: &dyn Fn(Location) -> String) -> String {
    let place = |space: Space| place(space.into());
    let army = format!("{nation}A {}", place(ferry.army()));
    match ferry {
        Ferry::Embark { fleet, .. } => format!("{army} emb F {}", place(fleet)),
        Ferry::EmbarkLate { sea, .. } => format!("{army} emb F {} late", place(sea)),
        Ferry::Land { to, .. } => format!("{army} deb {}", place(to)),
        Ferry::Stay { .. } => format!("{army} H"),
        Ferry::Disband { .. } => format!("Remove {army}"),
    }
}

impl Notation {
    /// `English `, if the army in `space` does not belong to `power`.
    pub(crate) fn army_nation(&self, position: &Position, space: Space, power: Power) -> String {
        let foreign = army_in(position, space).filter(|unit| unit.power != power);
        let adjective = foreign.map(|unit| self.variant.power_names(unit.power).adjective.clone());
        adjective
            .map(|adjective| adjective + " ")
            .unwrap_or_default()
    }

    /// `A/F Nth`, or as [`Notation::unit`].
    pub(crate) fn unit_in(&self, position: &Position, unit: Unit) -> String {
        format!("{} {}", letters(position, unit), self.place(unit.location))
    }
}
