//! Whether one order is legal, judged from the board alone and never from other orders.

use serde::{Deserialize, Serialize};

use crate::routes::{Routes, Voyage};
use crate::variations::Convention;
use crate::{
    AdjacentConvoy, BuildRule, Command, Ferry, Location, Order, PhaseKind, Power, Situation, Space,
    Unit, UnitKind,
};

/// Why an order is not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Illegal {
    #[error("the order is unclear")]
    Unclear,
    #[error("that kind of order does not belong in this phase")]
    WrongPhase,
    #[error("there is no such unit")]
    NoUnit,
    #[error("the unit belongs to another power")]
    ForeignUnit,
    #[error("the unit was not dislodged")]
    NotDislodged,
    #[error("the unit is already there")]
    OwnSpace,
    #[error("the unit cannot reach that space")]
    OutOfReach,
    #[error("the coast must be named")]
    CoastNeeded,
    #[error("the fleet cannot reach that coast")]
    WrongCoast,
    #[error("no chain of fleets is in place to carry the army")]
    NoFleets,
    #[error("there is no unit there to support or convoy")]
    NobodyThere,
    #[error("the supported unit cannot make that move")]
    SupportsImpossibleMove,
    #[error("the fleet would have to carry the army that it supports")]
    SupporterMustCarry,
    #[error("only a fleet at sea can convoy")]
    NotAtSea,
    #[error("only an army can be convoyed")]
    NotAnArmy,
    #[error("the fleet lies on no route between those provinces")]
    OffRoute,
    #[error("that space is closed to this retreat")]
    RetreatClosed,
    #[error("the power has no build left to make")]
    NoBuildDue,
    #[error("the power has no removal left to make")]
    NoRemovalDue,
    #[error("that is not one of the power's home centres")]
    NotHome,
    #[error("the power does not own that centre")]
    NotOwned,
    #[error("that centre is occupied")]
    Occupied,
    #[error("that kind of unit cannot stand there")]
    NoFoothold,
    #[error("the power owns none of its home centres")]
    NoHomeLeft,
    #[error("nobody plays that power")]
    NotPlayed,
    #[error("armies do not ride on fleets in this game")]
    NoArmyFleets,
    #[error("there are no convoys in this game: an army boards a fleet instead")]
    NoConvoys,
    #[error("a convoy crosses only one sea in this game")]
    OneSeaOnly,
    #[error("an army can board only before the moves in this game")]
    NoLateBoarding,
    #[error("there is no such army")]
    NoArmyAshore,
    #[error("no fleet at sea is in place to take the army")]
    NoFleetThere,
    #[error("the fleet already has an army aboard")]
    FleetFull,
    #[error("a fleet with an army aboard stays at sea, and convoys nobody")]
    Laden,
    #[error("the power is below its ratio, and must build the other kind of unit")]
    BelowRatio,
    #[error("only a fleet can be built there")]
    FleetsOnly,
    #[error("that is not in the power's home country")]
    NotHomeCountry,
    #[error("every unit must be placed")]
    MustPlace,
    #[error("the power is in debt")]
    InDebt,
    #[error("the power cannot pay for it")]
    CannotPay,
    #[error("the unit has an order of another kind")]
    OtherwiseOrdered,
}

pub(crate) type Checked<T = Command> = Result<T, Illegal>;

impl<'a> Situation<'a> {
    pub(crate) fn understand(&self, order: Order, routes: &mut Routes) -> Checked {
        match self.kind {
            PhaseKind::Movement => self.obey_movement(&order, routes, |command| command),
            PhaseKind::Retreat => self.understand_retreat(order),
            PhaseKind::Adjustment => self.understand_adjustment(order),
        }
    }

    /// Hands a legal order to `obey`. Each arm does so itself, since the resolver is a third
    /// quicker where the compiler can see which kind of command is obeyed.
    #[inline(always)]
    pub(crate) fn obey_movement<T>(
        &self,
        order: &Order,
        routes: &mut Routes,
        obey: impl FnOnce(Command) -> T,
    ) -> Checked<T> {
        let own = |space| self.own_unit(order.power, space);
        match order.command {
            Command::Hold { unit } => {
                own(unit)?;
                Ok(obey(Command::Hold { unit }))
            }
            Command::Move {
                unit,
                to,
                via_convoy,
            } => {
                let mover = *own(unit)?;
                require(to.space != unit, Illegal::OwnSpace)?;
                if !mover.is_army() {
                    return Ok(obey(Command::move_to(unit, self.check_sailing(mover, to)?)));
                }
                let via_convoy = self.check_march(mover, to.space, via_convoy, routes)?;
                let to = to.space.into();
                Ok(obey(Command::Move {
                    unit,
                    to,
                    via_convoy,
                }))
            }
            Command::SupportHold { unit, holder } => {
                self.check_supporter(*own(unit)?, holder)?;
                self.position.unit_at(holder).ok_or(Illegal::NobodyThere)?;
                Ok(obey(Command::SupportHold { unit, holder }))
            }
            Command::SupportMove { unit, from, to } => {
                self.check_supporter(*own(unit)?, to.space)?;
                let to = self.check_supported_move(unit, from, to, routes)?;
                Ok(obey(Command::SupportMove { unit, from, to }))
            }
            Command::Convoy { unit, from, to } => {
                self.check_convoy(*own(unit)?, from, to, routes)?;
                Ok(obey(Command::Convoy { unit, from, to }))
            }
            Command::Ferry(ferry) => {
                self.check_ferry(order.power, ferry)?;
                Ok(obey(Command::Ferry(ferry)))
            }
            Command::Unclear { unit } => own(unit).and(Err(Illegal::Unclear)),
            Command::Retreat { .. }
            | Command::Disband { .. }
            | Command::Build { .. }
            | Command::Waive => Err(Illegal::WrongPhase),
        }
    }

    fn understand_retreat(&self, order: Order) -> Checked {
        let own = |space| match self.position.dislodged_at(space) {
            Some(unit) if unit.power == order.power => Ok(unit),
            _ if self.own_unit(order.power, space).is_ok() => Err(Illegal::NotDislodged),
            Some(_) => Err(Illegal::ForeignUnit),
            None => Err(Illegal::NoUnit),
        };
        match order.command {
            Command::Retreat { unit, to } | Command::Move { unit, to, .. } => {
                let to = self.check_retreat(own(unit)?, to)?;
                Ok(Command::Retreat { unit, to })
            }
            Command::Disband { unit } => own(unit).map(|_| order.command),
            Command::Unclear { unit } => own(unit).and(Err(Illegal::Unclear)),
            _ => Err(Illegal::WrongPhase),
        }
    }

    fn understand_adjustment(&self, Order { power, command }: Order) -> Checked {
        require(self.board.is_played(power), Illegal::NotPlayed)?;
        let surplus = self.allowance(power);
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

    #[inline(always)]
    fn own_unit(&self, power: Power, space: Space) -> Checked<&Unit> {
        let unit = self.position.units[space].as_ref().ok_or(Illegal::NoUnit)?;
        require(unit.power == power, Illegal::ForeignUnit)?;
        require(self.board.is_played(power), Illegal::NotPlayed)?;
        Ok(unit)
    }

    #[inline(always)]
    fn check_sailing(&self, fleet: Unit, to: Location) -> Checked<Location> {
        let is_free = !self.is_laden(fleet.space()) || self.is_sea(to.space);
        require(is_free, Illegal::Laden)?;
        self.landfall(fleet, to)
    }

    /// Whether the army asks for a convoy.
    #[inline(always)]
    fn check_march(
        &self,
        army: Unit,
        to: Space,
        via_convoy: bool,
        routes: &mut Routes,
    ) -> Checked<bool> {
        let walks = self.borders(army, to);
        if walks && !via_convoy {
            return Ok(false);
        }
        let insists = self.rules.adjacent_convoy == AdjacentConvoy::Intent;
        match self.check_fleets(army.space(), to, None, routes) {
            Err(_) if walks => require(!insists, Illegal::NoFleets).map(|()| false),
            checked => checked.map(|()| true),
        }
    }

    /// Where a unit ordered to a neighbouring space would stand.
    #[inline(always)]
    fn landfall(&self, unit: Unit, to: Location) -> Checked<Location> {
        let reach = self.board.reach(unit, to.space);
        require(!reach.is_empty(), Illegal::OutOfReach)?;
        if reach.contains(None) {
            return Ok(to.space.into());
        }
        if to.coast.is_some() {
            return require(reach.contains(to.coast), Illegal::WrongCoast).map(|()| to);
        }
        let mut coasts = reach.coasts();
        match (coasts.next(), coasts.next()) {
            (Some(only), None) => Ok(Location::on_coast(to.space, only)),
            _ => Err(Illegal::CoastNeeded),
        }
    }

    /// Whether fleets, other than the one in `without`, are in place to carry an army.
    fn check_fleets(
        &self,
        from: Space,
        to: Space,
        without: Option<Space>,
        routes: &mut Routes,
    ) -> Checked<()> {
        let voyage = self.voyage(from, to).ok_or(Illegal::OutOfReach)?;
        let usable = |sea| self.holds_fleet(sea) && Some(sea) != without;
        self.check_crossing(voyage)?;
        require(routes.exist(voyage, usable), Illegal::NoFleets)
    }

    fn check_crossing(&self, Voyage { from, to, .. }: Voyage) -> Checked<()> {
        let mut seas = self.board.seas_by(from).iter();
        match self.convention() {
            None => Ok(()),
            Some(Convention::Pig) => Err(Illegal::NoConvoys),
            Some(Convention::Davis) => require(
                seas.any(|&it| self.board.washes(it, to)),
                Illegal::OneSeaOnly,
            ),
        }
    }

    #[inline(always)]
    fn check_supporter(&self, supporter: Unit, target: Space) -> Checked<()> {
        require(target != supporter.space(), Illegal::OwnSpace)?;
        require(self.borders(supporter, target), Illegal::OutOfReach)
    }

    #[inline(always)]
    fn check_supported_move(
        &self,
        supporter: Space,
        from: Space,
        to: Location,
        routes: &mut Routes,
    ) -> Checked<Location> {
        let mover = *self.position.units[from]
            .as_ref()
            .ok_or(Illegal::NobodyThere)?;
        if self.might_land(from, to.space) {
            return Ok(to.space.into());
        }
        require(from != supporter, Illegal::SupportsImpossibleMove)?;
        match self.landfall(mover, to) {
            Ok(to) => Ok(to),
            Err(Illegal::CoastNeeded) => Ok(to),
            Err(_) if mover.is_army() => {
                let mut fleets = |without| self.check_fleets(from, to.space, without, routes);
                match fleets(Some(supporter)) {
                    Ok(()) => Ok(to.space.into()),
                    Err(_) if fleets(None).is_ok() => Err(Illegal::SupporterMustCarry),
                    Err(_) => Err(Illegal::SupportsImpossibleMove),
                }
            }
            Err(_) => Err(Illegal::SupportsImpossibleMove),
        }
    }

    fn check_convoy(
        &self,
        fleet: Unit,
        from: Space,
        to: Space,
        routes: &mut Routes,
    ) -> Checked<()> {
        let at_sea = !fleet.is_army() && self.board.terrain(fleet.space()).carries_convoys();
        require(at_sea, Illegal::NotAtSea)?;
        let passenger = self.position.unit_at(from).ok_or(Illegal::NobodyThere)?;
        require(passenger.is_army(), Illegal::NotAnArmy)?;
        let voyage = self.voyage(from, to).ok_or(Illegal::OffRoute)?;
        self.check_crossing(voyage)?;
        require(!self.is_laden(fleet.space()), Illegal::Laden)?;
        let in_place = routes.trace_once(voyage, |sea| self.holds_fleet(sea));
        require(in_place, Illegal::NoFleets)?;
        require(routes.include(fleet.space()), Illegal::OffRoute)
    }

    fn check_retreat(&self, unit: Unit, to: Location) -> Checked<Location> {
        let mut open = self.position.retreats_from(unit.space());
        match self.landfall(unit, to) {
            Ok(to) => require(open.any(|place| place == to), Illegal::RetreatClosed).map(|()| to),
            Err(Illegal::CoastNeeded) => {
                let mut coasts = open.filter(|place| place.space == to.space);
                let first = coasts.next().ok_or(Illegal::RetreatClosed)?;
                require(coasts.next().is_none(), Illegal::CoastNeeded).map(|()| first)
            }
            Err(illegal) => Err(illegal),
        }
    }

    pub(crate) fn check_site(&self, power: Power, kind: UnitKind, site: Space) -> Checked<()> {
        let Self {
            board, position, ..
        } = self;
        if self.is_placement() {
            return self.check_placing(power, kind, site, position);
        }
        let mut shipyards = self.variations.shipyards.iter();
        if let Some(yard) = shipyards.find(|it| it.power == power && it.site == site) {
            require(kind == UnitKind::Fleet, Illegal::FleetsOnly)?;
            require(
                position.owner(yard.center) == Some(power),
                Illegal::NotOwned,
            )?;
            return require(position.unit_at(site).is_none(), Illegal::Occupied);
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
        require(position.unit_at(site).is_none(), Illegal::Occupied)
    }

    /// Whether a fleet that is free to convoy is there.
    pub(crate) fn holds_fleet(&self, space: Space) -> bool {
        self.position.unit_at(space).is_some_and(|it| !it.is_army()) && !self.is_laden(space)
    }

    fn check_foothold(&self, kind: UnitKind, at: Location) -> Checked<Location> {
        if kind == UnitKind::Fleet && self.board.is_split(at.space) {
            require(at.coast.is_some(), Illegal::CoastNeeded)?;
            return require(self.board.admits(kind, at), Illegal::NoFoothold).map(|()| at);
        }
        let at = at.space.into();
        require(self.board.admits(kind, at), Illegal::NoFoothold).map(|()| at)
    }

    pub(crate) fn borders(&self, unit: Unit, space: Space) -> bool {
        !self.board.reach(unit, space).is_empty()
    }

    pub(crate) fn voyage(&self, from: Space, to: Space) -> Option<Voyage<'a>> {
        let coastal = |space| self.board.terrain(space).is_shore();
        (from != to && coastal(from) && coastal(to)).then(|| self.voyage_between(from, to))
    }

    pub(crate) fn voyage_between(&self, from: Space, to: Space) -> Voyage<'a> {
        Voyage {
            board: self.board,
            from,
            to,
            one_sea: self.convention().is_some(),
        }
    }
}

pub(crate) fn require(condition: bool, otherwise: Illegal) -> Checked<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}
