//! Holds, moves, supports and convoys.

use super::{Checked, Illegal, require};
use crate::piece::Piece;
use crate::routes::{Routes, Voyage};
use crate::variations::Convention;
use crate::{AdjacentConvoy, Coast, Command, Location, Order, Situation, Space};

/// A move that could be supported, as far as can be told without knowing by whom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub from: Space,
    pub to: Location,
    pub means: Means,
}

/// How the supported unit would get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Means {
    Step,
    Convoy,
    Landing,
}

impl Situation<'_> {
    /// Hands a legal order to `obey`, with the piece that it names. Each arm does so itself, so that
    /// the compiler sees which kind of command is obeyed, and the resolver need not ask again.
    ///
    /// Without `routes` it refuses, rightly or not, every order that would take a search to check.
    #[inline(always)]
    pub(crate) fn obey_movement<T>(
        &self,
        order: &Order,
        mut routes: Option<&mut Routes>,
        obey: impl FnOnce(Piece, Command) -> T,
    ) -> Checked<T> {
        let own = |space| self.own_unit(order.power, space);
        match order.command {
            Command::Hold { unit } => Ok(obey(own(unit)?, Command::Hold { unit })),
            Command::Move {
                unit,
                to,
                via_convoy,
            } => {
                let mover = own(unit)?;
                require(to.space != unit, Illegal::OwnSpace)?;
                if !mover.is_army() {
                    let coast = self.check_sailing(mover, unit, to)?;
                    let to = Location { coast, ..to };
                    return Ok(obey(mover, Command::move_to(unit, to)));
                }
                let via_convoy = self.check_march(mover, unit, to.space, via_convoy, routes)?;
                let command = Command::Move {
                    unit,
                    to: to.space.into(),
                    via_convoy,
                };
                Ok(obey(mover, command))
            }
            Command::SupportHold { unit, holder } => {
                let supporter = own(unit)?;
                self.check_supporter(supporter, unit, holder)?;
                self.check_helped(holder)?;
                Ok(obey(supporter, Command::SupportHold { unit, holder }))
            }
            Command::SupportMove { unit, from, to } => {
                let supporter = own(unit)?;
                self.check_supporter(supporter, unit, to.space)?;
                let mover = self.check_helped(from)?;
                let has_fleets = || self.has_fleets(from, to.space, None, routes.as_deref_mut());
                let approach = self.approach(mover, from, to, has_fleets);
                let Some(approach @ Approach { to, .. }) = approach else {
                    return Err(Illegal::SupportsImpossibleMove);
                };
                self.check_aid(unit, approach, routes)?;
                Ok(obey(supporter, Command::SupportMove { unit, from, to }))
            }
            Command::Convoy { unit, from, to } => {
                let fleet = own(unit)?;
                self.check_convoy(fleet, unit, from, to, routes.ok_or(Illegal::NoFleets)?)?;
                Ok(obey(fleet, Command::Convoy { unit, from, to }))
            }
            Command::Ferry(ferry) => {
                let convention = self.convention().ok_or(Illegal::NoArmyFleets)?;
                self.check_ferry(convention, order.power, ferry)?;
                let piece = self.position.piece(ferry.army());
                Ok(obey(piece, Command::Ferry(ferry)))
            }
            Command::Unclear { unit } => own(unit).and(Err(Illegal::Unclear)),
            Command::Retreat { .. }
            | Command::Disband { .. }
            | Command::Build { .. }
            | Command::Waive => Err(Illegal::WrongPhase),
        }
    }

    #[inline(always)]
    pub(crate) fn check_sailing(
        &self,
        fleet: Piece,
        from: Space,
        to: Location,
    ) -> Checked<Option<Coast>> {
        let is_free = !self.is_laden(from) || self.is_sea(to.space);
        require(is_free, Illegal::Laden)?;
        self.landfall(fleet, from, to)
    }

    /// Whether the army asks for a convoy.
    #[inline(always)]
    fn check_march(
        &self,
        army: Piece,
        from: Space,
        to: Space,
        via_convoy: bool,
        routes: Option<&mut Routes>,
    ) -> Checked<bool> {
        let walks = self.reaches(army, from, to);
        if walks && !via_convoy {
            return Ok(false);
        }
        let routes = routes.ok_or(Illegal::NoFleets)?;
        let insists = self.rules.adjacent_convoy == AdjacentConvoy::Intent;
        match self.check_fleets(from, to, None, routes) {
            Err(_) if walks => require(!insists, Illegal::NoFleets).map(|()| false),
            checked => checked.map(|()| true),
        }
    }

    /// Whether fleets, other than the one in `without`, are in place to carry an army.
    #[cold]
    fn check_fleets(
        &self,
        from: Space,
        to: Space,
        without: Option<Space>,
        routes: &mut Routes,
    ) -> Checked<()> {
        let voyage = self.voyage(from, to).ok_or(Illegal::OutOfReach)?;
        self.check_crossing(voyage)?;
        require(
            self.in_place(routes).exist(voyage, without),
            Illegal::NoFleets,
        )
    }

    #[inline(always)]
    fn has_fleets(
        &self,
        from: Space,
        to: Space,
        without: Option<Space>,
        routes: Option<&mut Routes>,
    ) -> bool {
        routes.is_some_and(|routes| self.check_fleets(from, to, without, routes).is_ok())
    }

    /// As [`Situation::check_fleets`], and leaves in `routes` the fleets that may convoy the army.
    #[inline(always)]
    pub(crate) fn trace_fleets(&self, from: Space, to: Space, routes: &mut Routes) -> bool {
        let voyage = self.voyage(from, to);
        voyage.is_some_and(|it| self.check_crossing(it).is_ok() && self.in_place(routes).trace(it))
    }

    #[inline(always)]
    fn check_crossing(&self, Voyage { from, to, .. }: Voyage) -> Checked<()> {
        let seas = || self.board.seas_by(from).iter();
        match self.convention() {
            None => Ok(()),
            Some(Convention::Pig) => Err(Illegal::NoConvoys),
            Some(Convention::Davis) => require(
                seas().any(|&it| self.board.washes(it, to)),
                Illegal::OneSeaOnly,
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn check_supporter(
        &self,
        supporter: Piece,
        from: Space,
        target: Space,
    ) -> Checked<()> {
        require(target != from, Illegal::OwnSpace)?;
        require(self.reaches(supporter, from, target), Illegal::OutOfReach)?;
        require(!self.variations.is_weak(from, target), Illegal::WeakBorder)
    }

    #[inline(always)]
    pub(crate) fn check_helped(&self, unit: Space) -> Checked<Piece> {
        let piece = self.position.piece(unit);
        require(piece.exists(), Illegal::NobodyThere).map(|()| piece)
    }

    /// `has_fleets` tells whether any are in place to carry an army that cannot walk.
    #[inline(always)]
    pub(crate) fn approach(
        &self,
        mover: Piece,
        from: Space,
        to: Location,
        has_fleets: impl FnOnce() -> bool,
    ) -> Option<Approach> {
        let by = |means, coast| {
            Some(Approach {
                from,
                to: Location { coast, ..to },
                means,
            })
        };
        if self.might_land(from, to.space) {
            return by(Means::Landing, None);
        }
        match self.landfall(mover, from, to) {
            Ok(coast) => by(Means::Step, coast),
            Err(Illegal::CoastNeeded) => by(Means::Step, None),
            Err(_) if mover.is_army() && has_fleets() => by(Means::Convoy, None),
            Err(_) => None,
        }
    }

    /// Whether the move can be made while `supporter` gives it support.
    #[inline(always)]
    pub(crate) fn check_aid(
        &self,
        supporter: Space,
        Approach { from, to, means }: Approach,
        routes: Option<&mut Routes>,
    ) -> Checked<()> {
        if self.board.terrain(supporter).carries_convoys() && means == Means::Convoy {
            let is_spare = self.has_fleets(from, to.space, Some(supporter), routes);
            require(is_spare, Illegal::SupporterMustCarry)?;
        }
        require(
            (from != supporter) | (means == Means::Landing),
            Illegal::SupportsImpossibleMove,
        )
    }

    #[cold]
    fn check_convoy(
        &self,
        fleet: Piece,
        sea: Space,
        from: Space,
        to: Space,
        routes: &mut Routes,
    ) -> Checked<()> {
        let at_sea = !fleet.is_army() && self.board.terrain(sea).carries_convoys();
        require(at_sea, Illegal::NotAtSea)?;
        require(self.check_helped(from)?.is_army(), Illegal::NotAnArmy)?;
        let voyage = self.voyage(from, to).ok_or(Illegal::OffRoute)?;
        self.check_crossing(voyage)?;
        require(!self.is_laden(sea), Illegal::Laden)?;
        if self.board.washes(sea, from) && self.board.washes(sea, to) {
            return Ok(());
        }
        require(self.trace_fleets(from, to, routes), Illegal::NoFleets)?;
        require(routes.include(self.board, sea), Illegal::OffRoute)
    }
}
