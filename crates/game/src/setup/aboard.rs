//! Armies aboard fleets, in a [`Setup`].

use chancery_judge::{Passenger, Position, Power, Terrain, UnitKind};
use serde::{Deserialize, Serialize};

use super::{Setup, SetupError, impossible, power};
use crate::{CodeError, Variant};

/// What a [`Setup`]'s `units` cannot say of an army aboard a fleet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Passenger))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PassengerSetup {
    /// Where its fleet is.
    pub space: String,
    /// Whose army it is.
    pub power: String,
    /// The moves since the one in which it boarded.
    #[serde(default)]
    pub moves: u8,
    /// Its fleet is waiting to retreat, so it is not among the `units`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dislodged: bool,
}

pub(super) fn passengers(variant: &Variant, position: &Position) -> Vec<PassengerSetup> {
    let notable = position.passengers();
    let notable = notable.filter(|passenger| passenger.dislodged || passenger.moves > 0);
    let describe = |passenger: Passenger| PassengerSetup {
        space: variant.location_code(passenger.army.location),
        power: variant.power_names(passenger.army.power).key.clone(),
        moves: passenger.moves,
        dislodged: passenger.dislodged,
    };
    notable.map(describe).collect()
}

/// The army that `code` puts at sea, if the variant lets it be there.
pub(super) fn passenger(variant: &Variant, power: Power, code: &str) -> Option<Passenger> {
    variant.has_army_fleets().then_some(())?;
    let unit = variant.unit(power, code).ok()?;
    let at_sea = variant.board().terrain(unit.space()) == Terrain::Sea;
    (at_sea && unit.kind == UnitKind::Army).then(|| Passenger::new(power, unit.space()))
}

pub(super) fn embark(
    variant: &Variant,
    position: &mut Position,
    passenger: Passenger,
) -> Result<(), CodeError> {
    let embarked = position.embark(variant.board(), passenger);
    embarked.map_err(|error| variant.explain(error))
}

impl Setup {
    pub(super) fn place_aboard(
        &self,
        variant: &Variant,
        position: &mut Position,
    ) -> Result<(), SetupError> {
        for entry in &self.aboard {
            let rule = variant.has_army_fleets().then_some(());
            rule.ok_or(SetupError::NotInVariant("aboard"))?;
            let refuse = || impossible("aboard", &entry.power, &entry.space);
            let sea = variant.location(&entry.space).map_err(refuse())?.space;
            let mut passenger = Passenger::new(power(variant, &entry.power)?, sea);
            (passenger.moves, passenger.dislodged) = (entry.moves, entry.dislodged);
            let is_listed = |other: Passenger| other.army == passenger.army && !entry.dislodged;
            if position.passenger_at(sea).is_some_and(is_listed) {
                position.remove_passenger(sea);
            }
            embark(variant, position, passenger).map_err(refuse())?;
        }
        Ok(())
    }
}
