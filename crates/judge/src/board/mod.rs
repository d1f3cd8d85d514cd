mod builder;
mod waters;

pub use self::builder::{BoardBuilder, BoardError};
pub(crate) use self::waters::{MOST_WORDS, Seas, Waters};
use crate::piece::Stance;
use crate::space::{PerSpace, Sides};
use crate::unit::PerPower;
use crate::{Coast, Location, Power, Space, UnitKind};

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
    /// A coast from which fleets may also convoy.
    Port,
    /// Nobody.
    Impassable,
}

impl Terrain {
    /// Whether a convoy may start or end here.
    pub fn is_shore(self) -> bool {
        matches!(self, Self::Coast | Self::Port)
    }

    /// Whether a fleet here may convoy.
    pub fn carries_convoys(self) -> bool {
        matches!(self, Self::Sea | Self::Port)
    }
}

/// Where a power may build. The centre must always be its own, and empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuildRule {
    /// In its home centres.
    #[default]
    Homes,
    /// In any centre.
    Owned,
    /// In any centre, for as long as it owns one of its home centres.
    OwnedWhileHome,
}

/// Who runs a power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A player.
    #[default]
    Played,
    /// Nobody. Its units hold, may be supported, and are destroyed if they are dislodged.
    Unplayed,
    /// As `Unplayed`, but its units take no centres and need none.
    Neutral,
}

#[derive(Clone, Debug)]
struct Province {
    terrain: Terrain,
    coasts: Sides,
    center: bool,
    home: Option<Power>,
    /// Its first row in [`Board::moves`], which has one for each [`Stance`].
    row: usize,
    /// The seas and ports that touch it, on any coast.
    seas: Vec<Space>,
    /// The spaces that border it, for either kind of unit, in order.
    adjacent: Vec<Space>,
    /// The coasts and ports that a fleet can reach from it.
    shores: Vec<Space>,
}

/// Who can go from one space to another in one move: a bit for each [`Stance`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Border {
    open: u8,
    /// Those who neither leave a named coast nor arrive on one.
    plain: u8,
}

impl Border {
    const FORKS: u8 = 1 << 7;

    pub fn exists(self) -> bool {
        self.open != 0
    }

    pub fn admits(self, stance: Stance) -> bool {
        self.open & stance.bit() != 0
    }

    /// Whether it admits `stance`, with no coast to think of on either side.
    pub fn is_plain_for(self, stance: Stance) -> bool {
        self.plain & stance.bit() != 0
    }

    /// Whether a fleet that crosses it arrives on one of several coasts.
    pub fn forks(self) -> bool {
        self.open & Self::FORKS != 0
    }

    fn open_to(&mut self, stance: Stance, arrival: Option<Coast>) {
        self.open |= stance.bit() | arrival.map_or(0, |_| Self::FORKS);
        if stance.coast().or(arrival).is_none() {
            self.plain |= stance.bit();
        }
    }
}

/// The spaces, their borders and their supply centres. Made by a [`BoardBuilder`].
#[derive(Clone, Debug)]
pub struct Board {
    provinces: PerSpace<Province>,
    powers: u8,
    /// Any power that the board lacks is neutral.
    controls: PerPower<Control>,
    builds: BuildRule,
    centers: Vec<Space>,
    /// From each space to each.
    borders: Vec<Border>,
    /// For each row, the places that are one move away.
    moves: Vec<Vec<Location>>,
    waters: Waters,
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

    /// The powers that players run.
    pub fn played_powers(&self) -> impl Iterator<Item = Power> + Clone {
        self.powers().filter(|&power| self.is_played(power))
    }

    /// Who runs `power`.
    pub fn control(&self, power: Power) -> Control {
        self.controls[power]
    }

    /// Whether a player runs `power`.
    pub fn is_played(&self, power: Power) -> bool {
        self.control(power) == Control::Played
    }

    /// Where powers may build.
    pub fn build_rule(&self) -> BuildRule {
        self.builds
    }

    /// Every supply centre.
    pub fn centers(&self) -> impl Iterator<Item = Space> {
        self.centers.iter().copied()
    }

    /// The home centres of `power`.
    pub fn homes(&self, power: Power) -> impl Iterator<Item = Space> {
        let is_home = move |&space: &Space| self.home_of(space) == Some(power);
        self.centers().filter(is_home)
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
            (UnitKind::Army, Terrain::Land | Terrain::Coast | Terrain::Port) => {
                location.coast.is_none()
            }
            (UnitKind::Fleet, Terrain::Coast | Terrain::Port | Terrain::Sea) => {
                match location.coast {
                    None => coasts.is_empty(),
                    coast => coasts.contains(coast),
                }
            }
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
            self.exits(from.space, Stance::new(kind, from.coast))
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

    pub(crate) fn border(&self, from: Space, to: Space) -> Border {
        self.borders[from.index() * self.size() + to.index()]
    }

    /// As [`Board::moves`], for a unit that is known to stand there.
    pub(crate) fn exits(&self, from: Space, stance: Stance) -> &[Location] {
        &self.moves[self.provinces[from].row + stance.index()]
    }

    /// As [`Board::neighbors`], but each comes once.
    pub(crate) fn adjacent(&self, space: Space) -> &[Space] {
        &self.provinces[space].adjacent
    }

    pub(crate) fn waters(&self) -> &Waters {
        &self.waters
    }

    pub(crate) fn shores_by(&self, sea: Space) -> &[Space] {
        &self.provinces[sea].shores
    }

    pub(crate) fn seas_by(&self, space: Space) -> &[Space] {
        &self.provinces[space].seas
    }

    pub(crate) fn washes(&self, sea: Space, shore: Space) -> bool {
        self.border(sea, shore).admits(Stance::FLEET)
    }

    fn connect(&mut self, kind: UnitKind, from: Location, to: Location) {
        let stance = Stance::new(kind, from.coast);
        let cell = from.space.index() * self.size() + to.space.index();
        self.borders[cell].open_to(stance, to.coast);
        let terrain = self.terrain(to.space);
        let province = &mut self.provinces[from.space];
        self.moves[province.row + stance.index()].push(to);
        let note = |spaces: &mut Vec<Space>| {
            if let Err(index) = spaces.binary_search(&to.space) {
                spaces.insert(index, to.space);
            }
        };
        note(&mut province.adjacent);
        if kind == UnitKind::Fleet && terrain.carries_convoys() {
            note(&mut province.seas);
        }
        if kind == UnitKind::Fleet && terrain.is_shore() {
            note(&mut province.shores);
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
