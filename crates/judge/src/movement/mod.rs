//! The movement phase.
//!
//! Every table is indexed by space, and a unit is known by the space where it began.
//!
//! 1. `muster` gives each unit its one order, and links it to the units it helps or attacks.
//!    Where armies ride on fleets, `boarding` takes them aboard and makes moves of their landings.
//! 2. `convoy` picks each army's way and the fleets that count.
//! 3. `combat` decides whatever no longer waits on anything else, until nothing more can be.
//!    `weak` tells it which moves have half strength.
//! 4. If a convoy is still in doubt, `paradox` tries every outcome and step 3 goes on. Whatever
//!    is left after that is a ring of moves, and succeeds.
//! 5. `aftermath` and `voyages` write the next position, and `reasons` says why, if anybody asks.

mod aftermath;
mod boarding;
mod by_space;
mod combat;
mod convoy;
#[allow(missing_docs)]
pub(crate) mod grounds;
mod muster;
mod paradox;
mod reasons;
mod voyages;
mod weak;

use self::by_space::{BySpace, Link, Spaces};
use self::weak::Vigor;
use crate::routes::Routes;
use crate::{Castaway, Command, Location, Mishap, Order, Power, Situation, Space, Unit};

/// How a unit came by its command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Standing {
    #[default]
    Unordered,
    /// It has only illegal orders, so it holds.
    Confused,
    /// It has an impossible move, for which the rules deny it support.
    Forfeit,
    Ordered,
    Implied,
}

impl Standing {
    fn has_command(self) -> bool {
        matches!(self, Self::Ordered | Self::Implied)
    }
}

/// How a move is to be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Way {
    #[default]
    Overland,
    /// It must go by sea, but no whole chain of fleets is ordered.
    Unconvoyed,
    Sea,
    /// By sea if the convoy holds, and otherwise on foot.
    SeaOrOverland,
    /// From the hold of a fleet, if the fleet's own order succeeds.
    Landing,
}

/// What the combat needs to know of a unit's command.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Post {
    /// Where it is to move.
    goal: Option<Location>,
    /// Whose it is. Nobody asks this of a unit with no command.
    power: Power,
    standing: Standing,
    way: Way,
    convoys: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            goal: None,
            power: Power(0),
            standing: Standing::Unordered,
            way: Way::Overland,
            convoys: false,
        }
    }
}

/// The order that a support or convoy is meant for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(8))]
struct Backing {
    unit: Space,
    /// Where that unit is to move, unless it is to stay.
    to: Option<Location>,
}

impl Default for Backing {
    fn default() -> Self {
        Self::staying(Space(0))
    }
}

impl Backing {
    fn staying(unit: Space) -> Self {
        Self { unit, to: None }
    }

    fn moving(unit: Space, to: Location) -> Self {
        Self { unit, to: Some(to) }
    }

    fn of(command: Command) -> Option<Self> {
        match command {
            Command::SupportHold { holder, .. } => Some(Self::staying(holder)),
            Command::SupportMove { from, to, .. } => Some(Self::moving(from, to)),
            Command::Convoy { from, to, .. } => Some(Self::moving(from, to.into())),
            _ => None,
        }
    }

    /// The space into which the help is given.
    fn target(self) -> Space {
        self.to.map_or(self.unit, |to| to.space)
    }

    /// Help that names no coast fits a move to any.
    fn fits(self, goal: Option<Location>) -> bool {
        self.to == goal || self.to == goal.map(|location| location.space.into())
    }
}

/// Two linked lists that begin in a space, and its unit's place in those of others.
#[derive(Clone, Copy, Debug, Default)]
struct Ties {
    /// The units ordered into this space.
    first_attacker: Link,
    next_attacker: Link,
    /// The units whose support or convoy matches this unit's order.
    first_helper: Link,
    next_helper: Link,
}

/// A unit's part in carrying armies by sea.
#[derive(Clone, Copy, Debug, Default)]
struct Transport {
    /// Of an army: it asks for a convoy, or is offered one.
    is_voyager: bool,
    /// Of a convoyed army: the sea in which all its ordered routes end, if the rules care.
    last_sea: Link,
    /// Of a convoyed army: the paradox rule forbids it to cut the support that it lands on.
    spares_support: bool,
    /// Of a convoyed army: its convoy was found to be part of a paradox.
    in_paradox: bool,
    /// Of a fleet: it lies on a route that counts.
    carries: bool,
    /// Of an army: it boarded a fleet before the moves, and so is not here.
    embarked: bool,
    /// Of an army: it boarded a fleet after the moves, and so was not dislodged.
    escaped: bool,
}

/// How a move reached its destination, or why it did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Passage {
    Overland,
    Sea { last_sea: Link },
    Unconvoyed,
    Disrupted,
    Paradox,
    Unlanded,
}

impl Passage {
    fn arrives(self) -> bool {
        matches!(self, Self::Overland | Self::Sea { .. })
    }
}

/// What has been decided about a unit. `None` is not yet known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
struct Fate {
    /// Whether its move gets in, its support is given, or its convoying fleet stays afloat.
    succeeds: Option<bool>,
    passage: Option<Passage>,
    /// Of a convoyed army: it meets head to head a fleet that sails out against its last sea.
    bars_sortie: Option<bool>,
    /// Of a mover: all that remains to ask is whether the unit ahead of it gets away.
    follows: bool,
    vigor: Vigor,
}

/// Working memory, kept from phase to phase so that resolving allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// How much of each table is in use.
    size: usize,
    posts: BySpace<Post>,
    /// Never cleared: a unit's [`Standing`] tells whether it has a command in this phase.
    commands: BySpace<Option<Command>>,
    /// Never cleared, and only asked of helpers.
    backings: BySpace<Backing>,
    ties: BySpace<Ties>,
    transports: BySpace<Transport>,
    fates: BySpace<Fate>,
    routes: Routes,
    movers: Spaces,
    /// The units that support or convoy, whether or not that matches anything.
    helpers: Spaces,
    undecided: Spaces,
    /// The movers that got in.
    arrivals: Spaces,
    /// The armies that ask for a convoy, or are offered one.
    voyagers: Vec<Space>,
    /// Each unit that was driven out, with its attacker.
    dislodged: Vec<(Unit, Space)>,
    trial: paradox::Trial,
    /// The fleets that an army can get to, while its strength is being found.
    reached: Vec<Space>,
    /// The legal orders to board or land, with the consents of other powers' fleets.
    ferries: Vec<Order>,
    crossings: Vec<boarding::Crossing>,
    /// The fleets that hold instead, because of their armies.
    countermands: Vec<(Space, Mishap)>,
    /// Each army that was to board late, with its sea and what came of it.
    latecomers: Vec<(Space, Space, Result<(), Mishap>)>,
    castaways: Vec<Castaway>,
}

/// One movement phase, being resolved or resolved.
pub(crate) struct Season<'a> {
    situation: Situation<'a>,
    scratch: &'a mut Scratch,
}

pub(crate) fn resolve<'a>(
    situation: Situation<'a>,
    orders: &[Order],
    scratch: &'a mut Scratch,
) -> Season<'a> {
    let mut season = Season { situation, scratch };
    season.muster(orders);
    season.chart_convoys();
    season.begin_combat();
    loop {
        season.settle();
        if season.scratch.undecided.is_empty()
            || !(season.untie_convoys() || season.untie_weak_attacks())
        {
            break;
        }
    }
    season.close_rings();
    season
}

impl Season<'_> {
    fn post(&self, space: Space) -> &Post {
        &self.scratch.posts[space]
    }

    fn ties(&self, space: Space) -> &Ties {
        &self.scratch.ties[space]
    }

    fn transport(&self, unit: Space) -> &Transport {
        &self.scratch.transports[unit]
    }

    fn command(&self, unit: Space) -> Option<Command> {
        self.scratch.commands[unit].filter(|_| self.post(unit).standing.has_command())
    }

    fn fate(&self, unit: Space) -> &Fate {
        &self.scratch.fates[unit]
    }

    /// The unit in a space that has a command.
    fn unit(&self, space: Space) -> Unit {
        let unit = match self.situation.position.units.get(space) {
            Some(&unit) => unit,
            None => self.passenger_in(space),
        };
        unit.expect("only units are given commands")
    }

    /// The unit that is in `space` when the moves begin.
    fn occupant(&self, space: Space) -> Option<Unit> {
        let unit = self.situation.position.unit_at(space);
        unit.filter(|_| !self.transport(space).embarked)
    }

    fn has_army_fleets(&self) -> bool {
        self.situation.army_fleets.is_some()
    }

    fn destination(&self, unit: Space) -> Option<Location> {
        self.post(unit).goal
    }

    fn is_convoying(&self, unit: Space) -> bool {
        self.post(unit).convoys
    }

    fn attackers(&self, space: Space) -> impl Iterator<Item = Space> {
        (self.ties(space).first_attacker).follow(|space| self.ties(space).next_attacker)
    }

    fn helpers(&self, unit: Space) -> impl Iterator<Item = Space> {
        (self.ties(unit).first_helper).follow(|space| self.ties(space).next_helper)
    }

    fn supporters(&self, unit: Space) -> impl Iterator<Item = Space> {
        self.helpers(unit).filter(|&it| !self.is_convoying(it))
    }

    fn carriers(&self, army: Space) -> impl Iterator<Item = Space> {
        self.helpers(army).filter(|&it| self.transport(it).carries)
    }

    fn is_attacked(&self, space: Space) -> bool {
        self.ties(space).first_attacker != Link::NONE
    }

    fn succeeded(&self, unit: Space) -> bool {
        self.fate(unit).succeeds == Some(true)
    }

    fn moved(&self, unit: Space) -> bool {
        self.destination(unit).is_some() && self.succeeded(unit)
    }

    /// The unit that got into `space`.
    fn victor(&self, space: Space) -> Option<Space> {
        self.attackers(space).find(|&it| self.succeeded(it))
    }
}
