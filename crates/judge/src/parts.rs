//! Parts of a position: what some powers have, or what lies on some of the board.

use crate::{Position, Power, Space, Unit};

impl Position {
    /// The units, retreats, centres and homes of some powers, and nothing of the others' but an
    /// army that rides on their fleet, or a fleet that carries their army.
    pub fn part_of(&self, powers: &[Power]) -> Self {
        self.seen_by(powers, |_| false)
    }

    /// [`Position::part_of`], and also the standing units and the centres in the spaces that are `in_sight`.
    pub fn seen_by(&self, powers: &[Power], in_sight: impl Fn(Space) -> bool) -> Self {
        let is_own = |unit: Unit| powers.contains(&unit.power);
        let is_seen = |unit| {
            is_own(unit)
                || self
                    .passenger_of(unit)
                    .is_some_and(|passenger| is_own(passenger.army))
        };
        let mut part = self.clone();
        (part.passengers).retain(|&it| {
            (in_sight(it.sea()) && !it.dislodged) || self.fleet_under(it).is_some_and(is_seen)
        });
        for space in self.spaces().filter(|&space| !in_sight(space)) {
            if !self.unit_at(space).is_some_and(is_seen) {
                part.lift(space);
            }
            part.put_owner(
                space,
                self.owner(space).filter(|owner| powers.contains(owner)),
            );
        }
        part.retreats.retain(|retreat| is_seen(retreat.0));
        part.named_homes
            .retain(|named_home| powers.contains(&named_home.0));
        part
    }

    /// All that is in the spaces that pass `test`, and nothing else.
    pub fn within(&self, test: impl Fn(Space) -> bool) -> Self {
        let mut part = self.clone();
        for space in self.spaces().filter(|&space| !test(space)) {
            part.lift(space);
            part.put_owner(space, None);
        }
        part.retreats.retain(|retreat| test(retreat.0.space()));
        part.named_homes.retain(|named_home| test(named_home.1));
        part.passengers.retain(|passenger| test(passenger.sea()));
        part
    }

    /// Adds a part that [`Position::within`] took from other spaces.
    pub fn absorb(&mut self, part: &Self) {
        for space in part.spaces() {
            if !self.is_occupied(space) {
                self.put_piece(space, part.piece(space));
            }
            self.put_owner(space, self.owner(space).or(part.owner(space)));
        }
        self.retreats.extend(&part.retreats);
        self.named_homes.extend(&part.named_homes);
        self.passengers.extend(&part.passengers);
        self.sort_retreats();
        self.named_homes.sort_unstable();
        self.passengers.sort_unstable();
    }
}
