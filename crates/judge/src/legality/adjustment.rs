//! Builds and removals.

use super::{Checked, Illegal, require};
use crate::variations::Variations;
use crate::{BuildRule, Command, Ferry, Location, Order, Power, Situation, Space, UnitKind};

impl Situation<'_> {
    /// `surplus` is the power's [`Situation::allowance`], which the caller may know already.
    pub(crate) fn understand_adjustment(
        &self,
        Order { power, command }: Order,
        surplus: isize,
    ) -> Checked {
        require(self.board.is_played(power), Illegal::NotPlayed)?;
        match command {
            Command::Build { .. } | Command::Waive if surplus <= 0 => Err(Illegal::NoBuildDue),
            Command::Build { kind, at } => {
                self.check_site(power, kind, at.space)?;
                let at = self.check_foothold(kind, at)?;
                Ok(Command::Build { kind, at })
            }
            Command::Waive => require(!self.is_placement(), Illegal::MustPlace).map(|()| command),
            Command::Ferry(Ferry::Disband { army }) => {
                let passenger = self.position.passenger_at(army).ok_or(Illegal::NoUnit)?;
                require(passenger.army.power == power, Illegal::ForeignUnit)?;
                require(surplus < 0, Illegal::NoRemovalDue).map(|()| command)
            }
            Command::Disband { unit } => {
                self.own_unit(power, unit)?;
                require(surplus < 0, Illegal::NoRemovalDue).map(|()| command)
            }
            Command::Unclear { .. } => Err(Illegal::Unclear),
            _ => Err(Illegal::WrongPhase),
        }
    }

    /// Spares a search for sites most of its checks: only in a variant may any but the owner build.
    pub(crate) fn possible_builders(&self, site: Space) -> impl Iterator<Item = Power> + use<> {
        let Variations {
            shipyards,
            emergencies,
            levies,
            ..
        } = self.variations;
        let numbers = match self.position.owner(site) {
            _ if !(shipyards.is_empty() && emergencies.is_empty() && levies.is_empty()) => {
                0..self.board.powers().len() as u8
            }
            Some(owner) => owner.0..owner.0 + 1,
            None => 0..0,
        };
        numbers.map(Power)
    }

    pub(crate) fn check_site(&self, power: Power, kind: UnitKind, site: Space) -> Checked<()> {
        let Self {
            board, position, ..
        } = self;
        if self.is_placement() {
            return self.check_placing(power, kind, site, position);
        }
        let mut shipyards = self.variations.shipyards.iter();
        if let Some(yard) =
            shipyards.find(|shipyard| shipyard.power == power && shipyard.site == site)
        {
            require(kind == UnitKind::Fleet, Illegal::FleetsOnly)?;
            require(
                position.owner(yard.center) == Some(power),
                Illegal::NotOwned,
            )?;
            return require(!position.is_occupied(site), Illegal::Occupied);
        }
        let emergency = self.variations.emergency(board, position, power);
        if emergency.is_some_and(|emergency| emergency.sites.contains(&site)) {
            return require(!position.is_occupied(site), Illegal::Occupied);
        }
        let is_home = |space| position.is_home(board, power, space);
        let has_named = position.named_homes(power).next().is_some();
        match board.build_rule() {
            _ if is_home(site) => {}
            BuildRule::Homes => return Err(Illegal::NotHome),
            _ if has_named => return Err(Illegal::NotHome),
            BuildRule::Owned => {}
            BuildRule::OwnedWhileHome => {
                require(position.centers_of(power).any(is_home), Illegal::NoHomeLeft)?;
            }
        }
        require(position.owner(site) == Some(power), Illegal::NotOwned)?;
        require(!position.is_occupied(site), Illegal::Occupied)
    }

    fn check_foothold(&self, kind: UnitKind, at: Location) -> Checked<Location> {
        if kind == UnitKind::Fleet && self.board.is_split(at.space) {
            require(at.coast.is_some(), Illegal::CoastNeeded)?;
            return require(self.board.admits(kind, at), Illegal::NoFoothold).map(|()| at);
        }
        let at = at.space.into();
        require(self.board.admits(kind, at), Illegal::NoFoothold).map(|()| at)
    }
}
