use super::{Board, Border, BuildRule, Control, Province, Terrain, Waters};
use crate::space::{PerSpace, Sides};
use crate::unit::PerPower;
use crate::{Coast, Location, Power, Space, UnitKind};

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
    powers: Vec<Control>,
    builds: BuildRule,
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
            adjacent: Vec::new(),
            shores: Vec::new(),
        });
        space
    }

    /// Adds a power that a player runs.
    pub fn power(&mut self) -> Power {
        self.power_under(Control::Played)
    }

    /// Adds a power of any kind.
    pub fn power_under(&mut self, control: Control) -> Power {
        self.powers.push(control);
        Power((self.powers.len() - 1) as u8)
    }

    /// Says where powers may build.
    pub fn build_rule(&mut self, rule: BuildRule) -> &mut Self {
        self.builds = rule;
        self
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
        if self.powers.len() > Board::MAX_POWERS {
            return Err(BoardError::TooManyPowers);
        }
        let size = self.provinces.len();
        let centers = self
            .provinces
            .iter()
            .filter(|(_, province)| province.center);
        let mut board = Board {
            centers: centers.map(|(space, _)| space).collect(),
            provinces: self.provinces,
            powers: self.powers.len() as u8,
            controls: PerPower::filled(Control::Neutral),
            builds: self.builds,
            borders: vec![Border::default(); size * size],
            moves: Vec::new(),
            waters: Waters::default(),
        };
        for (power, control) in board.powers().zip(self.powers) {
            board.controls[power] = control;
        }
        let mut rows = 0;
        for space in board.spaces() {
            if board.is_split(space) && board.terrain(space) != Terrain::Coast {
                return Err(BoardError::CoastOfNonCoast(space));
            }
            board.provinces[space].row = rows;
            rows += board.provinces[space].rows();
        }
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
        board.waters = Waters::of(&board);
        Ok(board)
    }
}
