//! The movement phase.
//!
//! Every table is indexed by space, and a unit is known by the space where it began.
//!
//! 1. `muster` gives each unit its one order, and links it to the units it helps or attacks.
//!    Where armies ride on fleets, `boarding` takes them aboard and makes moves of their landings.
//! 2. `convoy` picks each army's way and the fleets that count.
//! 3. `combat` decides whatever no longer waits on anything else, until nothing more can be.
//!    `shortcuts` spares it the plainest cases, and `weak` tells it which moves have half strength.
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
mod shortcuts;
mod voyages;
mod weak;

use self::by_space::{BySpace, Chain, Link};
use self::weak::Vigor;
use crate::piece::Piece;
use crate::routes::Routes;
use crate::{Castaway, Coast, Command, Location, Mishap, Order, Power, Situation, Space, Unit};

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

/// The kind of a unit's command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
enum Deed {
    Hold,
    Move,
    MoveViaConvoy,
    Support,
    Convoy,
    Board,
}

/// What the combat needs to know of a unit's command.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
struct Post {
    /// Where it is to move.
    goal: Link,
    /// As it will stand if its command succeeds. Nobody asks this of a unit with no command.
    piece: Piece,
    standing: Standing,
    way: Way,
    deed: Deed,
}

impl Post {
    fn power(&self) -> Power {
        self.piece.power()
    }
}

impl Default for Post {
    fn default() -> Self {
        Self {
            goal: Link::NONE,
            piece: Piece::NONE,
            standing: Standing::Unordered,
            way: Way::Overland,
            deed: Deed::Hold,
        }
    }
}

/// The order that a support or convoy is meant for.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Backing {
    unit: Space,
    /// Where that unit is to move, unless it is to stay.
    to: Link,
    coast: Option<Coast>,
}

impl Default for Backing {
    fn default() -> Self {
        Self::staying(Space(0))
    }
}

impl Backing {
    fn staying(unit: Space) -> Self {
        let (to, coast) = (Link::NONE, None);
        Self { unit, to, coast }
    }

    fn moving(unit: Space, Location { space, coast }: Location) -> Self {
        let to = Link::to(space);
        Self { unit, to, coast }
    }

    /// The space into which the help is given.
    fn target(self) -> Space {
        self.to.get().unwrap_or(self.unit)
    }

    /// Help that names no coast fits a move to any.
    fn fits(self, post: &Post) -> bool {
        self.to == post.goal && (self.coast.is_none() || self.coast == post.piece.stance().coast())
    }
}

/// Three linked lists that begin in a space, and its unit's place in another's.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Ties {
    /// The units ordered into this space.
    first_attacker: Link,
    /// The units whose support matches this unit's order.
    first_supporter: Link,
    /// The fleets whose convoy matches this unit's order.
    first_convoy: Link,
    /// A unit has one command, and so is in one list at most.
    next: Link,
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
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// What is known, before any fighting, of a unit that is not at sea.
impl Default for Fate {
    fn default() -> Self {
        Self {
            succeeds: None,
            passage: Some(Passage::Overland),
            bars_sortie: Some(false),
            follows: false,
            vigor: Vigor::Full,
        }
    }
}

/// Working memory, kept from phase to phase so that resolving allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace {
    scratch: Scratch,
    /// Apart, because the check of an order holds it while the order is written down.
    routes: Routes,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    /// How much of each table is in use.
    size: usize,
    posts: BySpace<Post>,
    /// Never cleared, and only asked of helpers.
    backings: BySpace<Backing>,
    ties: BySpace<Ties>,
    transports: BySpace<Transport>,
    fates: BySpace<Fate>,
    movers: Chain,
    /// The units that support or convoy, whether or not that matches anything.
    helpers: Chain,
    undecided: Chain,
    /// The movers that are known to get in.
    arrivals: Chain,
    /// The armies that ask for a convoy, or are offered one.
    voyagers: Vec<Space>,
    /// The units that were driven out, in order.
    dislodged: Vec<Space>,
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

impl Scratch {
    fn list(&self, first: Link) -> impl Iterator<Item = Space> {
        first.follow(|space| self.ties[space].next)
    }

    fn convoys(&self, army: Space) -> impl Iterator<Item = Space> {
        self.list(self.ties[army].first_convoy)
    }

    fn carriers(&self, army: Space) -> impl Iterator<Item = Space> {
        self.convoys(army).filter(|&it| self.transports[it].carries)
    }
}

/// One movement phase, being resolved or resolved.
pub(crate) struct Season<'a> {
    situation: Situation<'a>,
    scratch: &'a mut Scratch,
    routes: &'a mut Routes,
}

#[inline(always)]
pub(crate) fn resolve<'a>(
    situation: Situation<'a>,
    orders: &[Order],
    Workspace { scratch, routes }: &'a mut Workspace,
) -> Season<'a> {
    let mut season = Season {
        situation,
        scratch,
        routes,
    };
    season.resolve(orders);
    season
}

impl Season<'_> {
    #[inline(never)]
    fn resolve(&mut self, orders: &[Order]) {
        self.muster(orders);
        self.chart_convoys();
        self.begin_combat();
        self.settle();
        while !self.scratch.undecided.is_empty()
            && (self.untie_convoys() || self.untie_weak_attacks())
        {
            self.settle_again();
        }
        self.close_rings();
    }

    fn post(&self, space: Space) -> &Post {
        &self.scratch.posts[space]
    }

    fn ties(&self, space: Space) -> &Ties {
        &self.scratch.ties[space]
    }

    fn transport(&self, unit: Space) -> &Transport {
        &self.scratch.transports[unit]
    }

    /// Put together again from what the tables keep of it.
    fn command(&self, unit: Space) -> Option<Command> {
        let (post, backing) = (self.post(unit), self.scratch.backings[unit]);
        let (from, coast) = (backing.unit, backing.coast);
        Some(match (post.deed, backing.to.get()) {
            _ if !post.standing.has_command() => return None,
            (Deed::Hold, _) => Command::Hold { unit },
            (Deed::Move | Deed::MoveViaConvoy, _) => Command::Move {
                unit,
                to: self.destination(unit)?,
                via_convoy: post.deed == Deed::MoveViaConvoy,
            },
            (Deed::Support, None) => Command::SupportHold { unit, holder: from },
            (Deed::Support, Some(space)) => Command::SupportMove {
                unit,
                from,
                to: Location { space, coast },
            },
            (Deed::Convoy, to) => Command::Convoy {
                unit,
                from,
                to: to?,
            },
            (Deed::Board, _) => self.boarding_order(unit)?,
        })
    }

    fn fate(&self, unit: Space) -> &Fate {
        &self.scratch.fates[unit]
    }

    /// The unit in a space that has a command.
    fn unit(&self, space: Space) -> Unit {
        let unit = match self.is_hold(space) {
            true => self.passenger_in(space),
            false => self.situation.position.unit_at(space),
        };
        unit.expect("only units are given commands")
    }

    /// The unit that is in `space` when the moves begin.
    fn occupant(&self, space: Space) -> Option<Unit> {
        self.defender(space)
            .and(self.situation.position.unit_at(space))
    }

    /// Whose [`Season::occupant`] is there.
    #[inline(always)]
    fn defender(&self, space: Space) -> Option<Power> {
        let piece = self.situation.position.piece(space);
        (piece.exists() && !self.transport(space).embarked).then_some(piece.power())
    }

    fn has_army_fleets(&self) -> bool {
        self.situation.army_fleets.is_some()
    }

    fn is_varied(&self) -> bool {
        self.has_army_fleets() || self.has_weak_borders()
    }

    fn destination(&self, unit: Space) -> Option<Location> {
        let coast = self.post(unit).piece.stance().coast();
        self.goal(unit).map(|space| Location { space, coast })
    }

    /// The space of its [`Season::destination`].
    fn goal(&self, unit: Space) -> Option<Space> {
        self.post(unit).goal.get()
    }

    fn is_convoying(&self, unit: Space) -> bool {
        self.post(unit).deed == Deed::Convoy
    }

    fn attackers(&self, space: Space) -> impl Iterator<Item = Space> {
        self.scratch.list(self.ties(space).first_attacker)
    }

    fn helpers(&self, unit: Space) -> impl Iterator<Item = Space> {
        self.supporters(unit).chain(self.scratch.convoys(unit))
    }

    fn supporters(&self, unit: Space) -> impl Iterator<Item = Space> {
        self.scratch.list(self.ties(unit).first_supporter)
    }

    fn carriers(&self, army: Space) -> impl Iterator<Item = Space> {
        self.scratch.carriers(army)
    }

    fn is_attacked(&self, space: Space) -> bool {
        self.ties(space).first_attacker != Link::NONE
    }

    fn succeeded(&self, unit: Space) -> bool {
        self.fate(unit).succeeds == Some(true)
    }

    fn moved(&self, unit: Space) -> bool {
        self.goal(unit).is_some() && self.succeeded(unit)
    }

    /// The unit that got into `space`.
    fn victor(&self, space: Space) -> Option<Space> {
        self.attackers(space).find(|&it| self.succeeded(it))
    }
}
