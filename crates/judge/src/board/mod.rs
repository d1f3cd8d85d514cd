mod builder;

pub use self::builder::{BoardBuilder, BoardError};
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
    /// Its first row in [`Board::reach`]: the army's, and then one for each side a fleet may take.
    row: usize,
    /// The seas and ports that touch it, on any coast.
    seas: Vec<Space>,
}

/// The spaces, their borders and their supply centres. Made by a [`BoardBuilder`].
#[derive(Clone, Debug)]
pub struct Board {
    provinces: PerSpace<Province>,
    powers: Vec<Control>,
    builds: BuildRule,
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
        (0..self.powers.len() as u8).map(Power)
    }

    /// The powers that players run.
    pub fn played_powers(&self) -> impl Iterator<Item = Power> + Clone {
        self.powers().filter(|&power| self.is_played(power))
    }

    /// Who runs `power`.
    pub fn control(&self, power: Power) -> Control {
        self.powers[power.index()]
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
        if kind == UnitKind::Fleet && self.terrain(to.space).carries_convoys() {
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
