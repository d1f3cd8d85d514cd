//! Whether one order is legal, judged from the board alone and never from other orders.

mod adjustment;
mod illegal;
mod movement;
mod retreat;

use std::hint::cold_path;

pub use self::illegal::Illegal;
pub(crate) use self::movement::{Approach, Means};
use crate::piece::Piece;
use crate::routes::{Routes, Voyage};
use crate::{Coast, Command, Location, Order, PhaseKind, Power, Situation, Space, Unit};

pub(crate) type Checked<T = Command> = Result<T, Illegal>;

impl<'a> Situation<'a> {
    pub(crate) fn understand(&self, order: Order, routes: &mut Routes) -> Checked {
        match self.kind {
            PhaseKind::Movement => self.obey_movement(&order, Some(routes), |_, command| command),
            PhaseKind::Retreat => self.understand_retreat(order),
            PhaseKind::Adjustment => self.understand_adjustment(order, self.allowance(order.power)),
        }
    }

    #[inline(always)]
    pub(crate) fn own_unit(&self, power: Power, space: Space) -> Checked<Piece> {
        let piece = self.position.piece(space);
        if piece.power() != power {
            return require(piece.exists(), Illegal::NoUnit).and(Err(Illegal::ForeignUnit));
        }
        require(self.board.is_played(power), Illegal::NotPlayed)?;
        Ok(piece)
    }

    /// The coast on which a unit ordered to a neighbouring space would stand.
    #[inline(always)]
    fn landfall(&self, piece: Piece, from: Space, to: Location) -> Checked<Option<Coast>> {
        let border = self.board.border(from, to.space);
        require(border.admits(piece.stance()), Illegal::OutOfReach)?;
        match !piece.is_army() && border.forks() {
            true => self.choose_coast(piece, from, to),
            false => Ok(None),
        }
    }

    #[inline(always)]
    fn choose_coast(&self, fleet: Piece, from: Space, to: Location) -> Checked<Option<Coast>> {
        cold_path();
        let exits = self.board.exits(from, fleet.stance());
        if to.coast.is_some() {
            return require(exits.contains(&to), Illegal::WrongCoast).map(|()| to.coast);
        }
        let mut coasts = exits.iter().filter(|exit| exit.space == to.space);
        match (coasts.next(), coasts.next()) {
            (Some(only), None) => Ok(only.coast),
            _ => Err(Illegal::CoastNeeded),
        }
    }

    /// Whether a fleet that is free to convoy is there.
    #[inline(always)]
    pub(crate) fn holds_fleet(&self, space: Space) -> bool {
        self.position.piece(space).is_fleet() && !self.is_laden(space)
    }

    /// `routes`, through the fleets that are in place.
    #[inline(always)]
    pub(crate) fn in_place<'r>(&self, routes: &'r mut Routes) -> &'r mut Routes {
        if !routes.are_kept() {
            self.open_seas(routes);
        }
        routes
    }

    #[cold]
    fn open_seas(self, routes: &mut Routes) {
        routes.keep_open(
            self.board,
            #[inline(always)]
            |sea| self.holds_fleet(sea),
        );
    }

    pub(crate) fn borders(&self, unit: Unit, space: Space) -> bool {
        self.reaches(unit.into(), unit.space(), space)
    }

    #[inline(always)]
    pub(crate) fn reaches(&self, piece: Piece, from: Space, to: Space) -> bool {
        self.board.border(from, to).admits(piece.stance())
    }

    #[inline(always)]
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
