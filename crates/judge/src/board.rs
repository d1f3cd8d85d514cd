use crate::space::{PerSpace, Sides};
use crate::{Coast, Location, Power, Space, Unit, UnitKind};

/// What a space is made of, and so which units may stand in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Armies only.
    Land,
    /// Armies and fleets. Convoys start and end here.
    Coast,
    /// Fleets only, which may convoy from here.
    Sea,
    /// Nobody.
    Impassable,
}

#[derive(Clone, Debug)]
struct Province {
    terrain: Terrain,
    coasts: Sides,
    center: bool,
    home: Option<Power>,
    /// Its first row in [`Board::reach`]: the army's, and then one for each side a fleet may take.
    row: usize,
    /// The seas that touch it, on any coast.
    seas: Vec<Space>,
}

/// The spaces, their borders and their supply centres. Made by a [`BoardBuilder`].
#[derive(Clone, Debug)]
pub struct Board {
    provinces: PerSpace<Province>,
    powers: u8,
    /// For each row, the sides of each space that are one move away.
    reach: Vec<Sides>,
    /// The same, as lists.
    moves: Vec<Vec<Location>>,
}

impl Board {
    /// The most spaces that a board may have.
    pub const MAX_SPACES: usize = 2000;
    /// The most powers that a board may have.
    pub const MAX_POWERS: usize = 250;

    /// Every space, in the order in which they were added.
    pub fn spaces(&self) -> impl ExactSizeIterator<Item = Space> + Clone + use<> {
        (0..self.provinces.len() as u16).map(Space)
    }

    /// Every power, in the order in which they were added.
    pub fn powers(&self) -> impl ExactSizeIterator<Item = Power> + Clone + use<> {
        (0..self.powers).map(Power)
    }

    /// Every supply centre.
    pub fn centers(&self) -> impl Iterator<Item = Space> {
        self.spaces().filter(|&space| self.is_center(space))
    }

    /// The home centres of `power`.
    pub fn homes(&self, power: Power) -> impl Iterator<Item = Space> {
        let is_home = move |&space: &Space| self.home_of(space) == Some(power);
        self.spaces().filter(is_home)
    }

    /// What `space` is made of.
    pub fn terrain(&self, space: Space) -> Terrain {
        self.provinces[space].terrain
    }

    /// Whether `space` is a supply centre.
    pub fn is_center(&self, space: Space) -> bool {
        self.provinces[space].center
    }

    /// The power for which `space` is a home centre.
    pub fn home_of(&self, space: Space) -> Option<Power> {
        self.provinces[space].home
    }

    /// The coasts of `space`, if it has several.
    pub fn coasts(&self, space: Space) -> impl Iterator<Item = Coast> + use<> {
        self.provinces[space].coasts.coasts()
    }

    /// Whether a unit of this kind may stand exactly there.
    pub fn admits(&self, kind: UnitKind, location: Location) -> bool {
        let Province {
            terrain, coasts, ..
        } = self.provinces[location.space];
        match (kind, terrain) {
            (UnitKind::Army, Terrain::Land | Terrain::Coast) => location.coast.is_none(),
            (UnitKind::Fleet, Terrain::Coast | Terrain::Sea) => match location.coast {
                None => coasts.is_empty(),
                coast => coasts.contains(coast),
            },
            _ => false,
        }
    }

    /// Each place in `space` where a unit of this kind may stand.
    pub fn footholds(&self, kind: UnitKind, space: Space) -> impl Iterator<Item = Location> {
        let coasts = self.coasts(space).map(Some);
        let sides = std::iter::once(None).chain(coasts);
        sides
            .map(move |coast| Location { space, coast })
            .filter(move |&location| self.admits(kind, location))
    }

    /// Where a unit of this kind can go from `from` in one move, without a convoy.
    pub fn moves(&self, kind: UnitKind, from: Location) -> &[Location] {
        if self.admits(kind, from) {
            &self.moves[self.row(kind, from)]
        } else {
            &[]
        }
    }

    /// Every space that borders `space`, for either kind of unit. Some come more than once.
    pub fn neighbors(&self, space: Space) -> impl Iterator<Item = Space> {
        let province = &self.provinces[space];
        let rows = &self.moves[province.row..][..province.rows()];
        rows.iter().flatten().map(|location| location.space)
    }

    pub(crate) fn size(&self) -> usize {
        self.provinces.len()
    }

    pub(crate) fn is_split(&self, space: Space) -> bool {
        !self.provinces[space].coasts.is_empty()
    }

    /// The sides of `to` that `unit` can enter in one move.
    pub(crate) fn reach(&self, unit: Unit, to: Space) -> Sides {
        self.reach[self.row(unit.kind, unit.location) * self.size() + to.index()]
    }

    pub(crate) fn seas_by(&self, space: Space) -> &[Space] {
        &self.provinces[space].seas
    }

    pub(crate) fn washes(&self, sea: Space, shore: Space) -> bool {
        let row = self.row(UnitKind::Fleet, sea.into());
        !self.reach[row * self.size() + shore.index()].is_empty()
    }

    fn row(&self, kind: UnitKind, location: Location) -> usize {
        let first = self.provinces[location.space].row;
        match kind {
            UnitKind::Army => first,
            UnitKind::Fleet => first + 1 + Sides::slot(location.coast),
        }
    }

    fn connect(&mut self, kind: UnitKind, from: Location, to: Location) {
        let row = self.row(kind, from);
        let cell = row * self.size() + to.space.index();
        self.reach[cell].insert(to.coast);
        self.moves[row].push(to);
        if self.terrain(to.space) == Terrain::Sea {
            let seas = &mut self.provinces[from.space].seas;
            if !seas.contains(&to.space) {
                seas.push(to.space);
            }
        }
    }
}

impl Province {
    fn rows(&self) -> usize {
        if self.coasts.is_empty() {
            2
        } else {
            2 + Coast::ALL.len()
        }
    }
}

/// Why a board could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("a board may have at most {} spaces", Board::MAX_SPACES)]
    TooManySpaces,
    #[error("a board may have at most {} powers", Board::MAX_POWERS)]
    TooManyPowers,
    #[error("only a coastal province can have coasts")]
    CoastOfNonCoast(Space),
    #[error("a space cannot border itself")]
    BordersItself(Space),
    #[error("a border leads to a place where its kind of unit cannot stand")]
    NoFoothold(UnitKind, Location),
}

/// Collects spaces, powers and borders, and checks them.
///
/// Add the spaces in the alphabetical order of their full names: that order breaks the last tie
/// when the judge must choose a unit to remove.
#[derive(Clone, Debug, Default)]
pub struct BoardBuilder {
    provinces: PerSpace<Province>,
    powers: usize,
    borders: Vec<(UnitKind, Location, Location)>,
}

impl BoardBuilder {
    /// A board with nothing on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a space.
    pub fn space(&mut self, terrain: Terrain) -> Space {
        let space = Space(self.provinces.len() as u16);
        self.provinces.push(Province {
            terrain,
            coasts: Sides::default(),
            center: false,
            home: None,
            row: 0,
            seas: Vec::new(),
        });
        space
    }

    /// Adds a power.
    pub fn power(&mut self) -> Power {
        self.powers += 1;
        Power((self.powers - 1) as u8)
    }

    /// Gives `space` a named coast. A fleet there must then be on one of them.
    pub fn coast(&mut self, space: Space, coast: Coast) -> Location {
        self.provinces[space].coasts.insert(Some(coast));
        Location::on_coast(space, coast)
    }

    /// Makes `space` a supply centre, and a home centre of `home` if that is given.
    pub fn center(&mut self, space: Space, home: Option<Power>) -> &mut Self {
        self.provinces[space].center = true;
        self.provinces[space].home = home;
        self
    }

    /// Lets armies pass between two spaces, both ways.
    pub fn army_border(&mut self, one: Space, other: Space) -> &mut Self {
        let border = (UnitKind::Army, one.into(), other.into());
        self.borders.push(border);
        self
    }

    /// Lets fleets pass between two locations, both ways.
    pub fn fleet_border(
        &mut self,
        one: impl Into<Location>,
        other: impl Into<Location>,
    ) -> &mut Self {
        let border = (UnitKind::Fleet, one.into(), other.into());
        self.borders.push(border);
        self
    }

    /// Checks what was added, and lays it out for the judge.
    pub fn build(self) -> Result<Board, BoardError> {
        if self.provinces.len() > Board::MAX_SPACES {
            return Err(BoardError::TooManySpaces);
        }
        if self.powers > Board::MAX_POWERS {
            return Err(BoardError::TooManyPowers);
        }
        let mut board = Board {
            provinces: self.provinces,
            powers: self.powers as u8,
            reach: Vec::new(),
            moves: Vec::new(),
        };
        let mut rows = 0;
        for space in board.spaces() {
            if board.is_split(space) && board.terrain(space) != Terrain::Coast {
                return Err(BoardError::CoastOfNonCoast(space));
            }
            board.provinces[space].row = rows;
            rows += board.provinces[space].rows();
        }
        board.reach = vec![Sides::default(); rows * board.size()];
        board.moves = vec![Vec::new(); rows];
        for (kind, one, other) in self.borders {
            if one.space == other.space {
                return Err(BoardError::BordersItself(one.space));
            }
            if let Some(&end) = [one, other].iter().find(|&&end| !board.admits(kind, end)) {
                return Err(BoardError::NoFoothold(kind, end));
            }
            board.connect(kind, one, other);
            board.connect(kind, other, one);
        }
        for moves in &mut board.moves {
            moves.sort_unstable();
            moves.dedup();
        }
        Ok(board)
    }
}
