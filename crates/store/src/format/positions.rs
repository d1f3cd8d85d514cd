//! What must also make sense as a whole: positions, turns and games.

use chancery_game::internal::{SnapshotParts, TurnParts};
use chancery_game::{Seat, Snapshot, Turn, Variant};
use chancery_judge::internal::Listed;
use chancery_judge::{Location, Passenger, Position, Power, Space, Unit};

use super::{Damage, Legend, Restored, Storable, stored_struct};

pub struct Pieces {
    units: Vec<Unit>,
    owners: Vec<(Space, Power)>,
    retreats: Vec<(Unit, Location)>,
    named_homes: Vec<(Power, Space)>,
    passengers: Vec<Passenger>,
}

stored_struct! {
    Pieces {
        "units" units: Vec<Unit>, "owners" owners: Vec<(Space, Power)>,
    } optional {
        "retreats" retreats: Vec<(Unit, Location)>, "named_homes" named_homes: Vec<(Power, Space)>,
        "passengers" passengers: Vec<Passenger>,
    }
}

impl Storable for Position {
    type Stored = <Pieces as Storable>::Stored;

    fn store(&self, variant: &Variant) -> Self::Stored {
        let Listed {
            units,
            owners,
            retreats,
            named_homes,
            passengers,
            ..
        } = self.clone().into();
        Pieces {
            units,
            owners,
            retreats,
            named_homes,
            passengers,
        }
        .store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        let Pieces {
            units,
            owners,
            retreats,
            named_homes,
            passengers,
        } = Pieces::restore(stored, legend)?;
        let board = legend.variant.board();
        let retreating = retreats.iter().flat_map(|&(unit, to)| [unit, unit.at(to)]);
        if !units
            .iter()
            .copied()
            .chain(retreating)
            .all(|unit| board.admits(unit.kind, unit.location))
        {
            return Err(Damage::new("it has a unit where none can stand"));
        }
        let spaces = board.spaces().len();
        Self::try_from(Listed {
            spaces,
            units,
            owners,
            retreats,
            named_homes,
            passengers,
        })
        .map_err(Damage::new)
    }
}

pub struct SeatPowers {
    public: Vec<Power>,
    secret: Vec<Power>,
}

stored_struct! {
    SeatPowers { "public" public: Vec<Power>, "secret" secret: Vec<Power> }
}

impl Storable for Seat {
    type Stored = <SeatPowers as Storable>::Stored;

    fn store(&self, variant: &Variant) -> Self::Stored {
        let (public, secret) = (self.public().to_vec(), self.secret().to_vec());
        SeatPowers { public, secret }.store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        let SeatPowers { public, secret } = SeatPowers::restore(stored, legend)?;
        match public.is_empty() {
            true => Err(Damage::new("it has a seat with no power")),
            false => Ok(Self::new(public, secret)),
        }
    }
}

impl Storable for Turn {
    type Stored = <TurnParts as Storable>::Stored;

    fn store(&self, variant: &Variant) -> Self::Stored {
        TurnParts::from(self.clone()).store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        TurnParts::restore(stored, legend).map(Self::from)
    }
}

impl Storable for Snapshot {
    type Stored = <SnapshotParts as Storable>::Stored;

    fn store(&self, variant: &Variant) -> Self::Stored {
        SnapshotParts::from(self.clone()).store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        let parts = SnapshotParts::restore(stored, legend)?;
        parts.check(legend.variant).map_err(Damage::new)?;
        Ok(parts.into())
    }
}
