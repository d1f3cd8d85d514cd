//! Holds, moves, supports and convoys.

use super::{Checked, Illegal, require};
use crate::routes::{Routes, Voyage};
use crate::variations::Convention;
use crate::{AdjacentConvoy, Command, Location, Order, Situation, Space, Unit};

impl Situation<'_> {
    /// Hands a legal order to `obey`. Each arm does so itself, so that the compiler sees which
    /// kind of command is obeyed, and the resolver need not ask again.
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
        require(self.borders(supporter, target), Illegal::OutOfReach)?;
        require(
            !self.variations.is_weak(supporter.space(), target),
            Illegal::WeakBorder,
        )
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
        if self.board.washes(fleet.space(), from) && self.board.washes(fleet.space(), to) {
            return Ok(());
        }
        let in_place = routes.trace_once(voyage, |sea| self.holds_fleet(sea));
        require(in_place, Illegal::NoFleets)?;
        require(routes.include(fleet.space()), Illegal::OffRoute)
    }
}
