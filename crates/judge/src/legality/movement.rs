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
    /// Hands a legal order to `obey`, with its piece as that will stand. Each arm does so itself, so that
    /// the compiler sees which kind of command is obeyed, and the resolver need not ask again.
    ///
    /// Without `routes` it refuses, rightly or not, every order that has to do with a convoy or a named coast.
    #[inline(always)]
    pub(crate) fn obey_movement<T>(
        &self,
        order: &Order,
        routes: Option<&mut Routes>,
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
                if !via_convoy && self.is_plain_step(mover, unit, to.space) {
                    return Ok(obey(mover, Command::move_to(unit, to.space)));
                }
                let routes = routes.ok_or(Illegal::NoFleets)?;
                require(to.space != unit, Illegal::OwnSpace)?;
                if !mover.is_army() {
                    let coast = self.check_sailing(mover, unit, to)?;
                    let to = Location { coast, ..to };
                    return Ok(obey(mover.on(coast), Command::move_to(unit, to)));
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
                if self.is_plain_step(mover, from, to.space)
                    && from != unit
                    && self.army_fleets.is_none()
                {
                    let to = to.space.into();
                    return Ok(obey(supporter, Command::SupportMove { unit, from, to }));
                }
                let routes = routes.ok_or(Illegal::NoFleets)?;
                let approach = self.approach(mover, from, to, || {
                    self.has_fleets(from, to.space, None, routes)
                });
                let Some(approach @ Approach { to, .. }) = approach else {
                    return Err(Illegal::SupportsImpossibleMove);
                };
                self.check_aid(
                    unit,
                    self.board.terrain(unit).carries_convoys(),
                    approach,
                    routes,
                )?;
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

    /// Nearly every move is one.
    #[inline(always)]
    fn is_plain_step(&self, mover: Piece, from: Space, to: Space) -> bool {
        self.board.border(from, to).is_plain_for(mover.stance()) && !self.is_laden(from)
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
        routes: &mut Routes,
    ) -> Checked<bool> {
        let walks = self.reaches(army, from, to);
        if walks && !via_convoy {
            return Ok(false);
        }
        let insists = self.rules.adjacent_convoy == AdjacentConvoy::Intent;
        match self.check_fleets(from, to, None, routes) {
            Err(_) if walks => require(!insists, Illegal::NoFleets).map(|()| false),
            checked => checked.map(|()| true),
        }
    }

    /// Whether fleets, other than the one in `without`, are in place to carry an army.
    #[inline(always)]
    fn check_fleets(
        &self,
        from: Space,
        to: Space,
        without: Option<Space>,
        routes: &mut Routes,
    ) -> Checked<()> {
        let voyage = self.voyage(from, to).ok_or(Illegal::OutOfReach)?;
        self.check_crossing(voyage)?;
        let is_ferry = |sea| Some(sea) != without && self.holds_fleet(sea);
        if !routes.are_kept() && voyage.has_crossing(is_ferry) {
            return Ok(());
        }
        require(
            self.in_place(routes).exist(voyage, without),
            Illegal::NoFleets,
        )
    }

    #[inline(never)]
    fn has_fleets(
        &self,
        from: Space,
        to: Space,
        without: Option<Space>,
        routes: &mut Routes,
    ) -> bool {
        self.check_fleets(from, to, without, routes).is_ok()
    }

    /// As [`Situation::check_fleets`], and leaves in `routes` the fleets that may convoy the army.
    #[inline(always)]
    pub(crate) fn trace_fleets(&self, from: Space, to: Space, routes: &mut Routes) -> bool {
        match self.voyage(from, to) {
            Some(voyage) => {
                self.check_crossing(voyage).is_ok() && self.in_place(routes).trace(voyage)
            }
            None => false,
        }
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
    fn check_supporter(&self, supporter: Piece, from: Space, target: Space) -> Checked<()> {
        let why = if target == from {
            Illegal::OwnSpace
        } else {
            Illegal::OutOfReach
        };
        require(self.reaches(supporter, from, target), why)?;
        self.check_support_across(from, target)
    }

    /// What is left to ask of a support into a space where the supporter could move.
    #[inline(always)]
    pub(crate) fn check_support_across(&self, from: Space, target: Space) -> Checked<()> {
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
        if self
            .board
            .border(from, to.space)
            .is_plain_for(mover.stance())
        {
            return by(Means::Step, None);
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
        is_at_sea: bool,
        Approach { from, to, means }: Approach,
        routes: &mut Routes,
    ) -> Checked<()> {
        if is_at_sea && means == Means::Convoy {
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
