//! Convoy routes, by flood fill. Routes are never listed: a crowded ocean has too many.
//!
//! Each fill is compiled twice, so that on a board with few seas a set of them is one register.

use crate::board::{MOST_WORDS, Seas, Waters};
use crate::{Board, Space};

/// An army's way across the water, from one coastal province to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Voyage<'a> {
    pub board: &'a Board,
    pub from: Space,
    pub to: Space,
    /// No chain of fleets may carry it, but only a single one.
    pub one_sea: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Arrival,
    Exhausted,
}

/// The `open` seas that are reached from `start`, without going on from one in `goal`.
#[inline(always)]
fn fill<const WORDS: usize>(
    waters: &Waters,
    [start, goal]: [Seas<WORDS>; 2],
    open: Seas<WORDS>,
    until: Until,
) -> Seas<WORDS> {
    let (mut reached, mut front) = (start & open, start & open);
    while until == Until::Exhausted || (front & goal).is_empty() {
        front = (waters.around(front - goal) & open) - reached;
        if front.is_empty() {
            break;
        }
        reached = reached | front;
    }
    reached
}

impl Voyage<'_> {
    /// Whether one open sea makes a route by itself, as it does for most convoys.
    #[inline(always)]
    pub fn has_crossing(self, is_open: impl Fn(Space) -> bool) -> bool {
        let mut seas = self.board.seas_by(self.from).iter();
        seas.any(|&sea| self.board.washes(sea, self.to) && is_open(sea))
    }

    #[inline(always)]
    fn fill<const WORDS: usize>(
        self,
        ends: [Seas<WORDS>; 2],
        open: Seas<WORDS>,
        until: Until,
    ) -> Seas<WORDS> {
        match self.one_sea {
            true => ends[0] & open,
            false => fill(self.board.waters(), ends, open, until),
        }
    }

    /// The seas that touch each end.
    #[inline(always)]
    fn ends<const WORDS: usize>(self) -> [Seas<WORDS>; 2] {
        let waters = self.board.waters();
        [waters.touching(self.from), waters.touching(self.to)]
    }

    /// A fleet in a port is no part of a route to that port.
    #[inline(always)]
    fn ports<const WORDS: usize>(self) -> Seas<WORDS> {
        let waters = self.board.waters();
        waters.only(self.from) | waters.only(self.to)
    }
}

/// The seas that may be used, and the result of the latest trace through them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    open: Seas,
    on_route: Seas,
    /// `open` was made by [`Routes::keep_open`].
    is_kept: bool,
    /// The ends of the latest trace through `open`, and its answer.
    traced: Option<([Space; 2], bool)>,
}

impl Routes {
    /// Lets routes use these seas, and no others.
    pub fn open(&mut self, board: &Board, seas: impl Iterator<Item = Space>) {
        let waters = board.waters();
        match waters.are_few() {
            true => self.open.store(waters.set_of::<1>(seas)),
            false => self.open = waters.set_of(seas),
        }
        (self.is_kept, self.traced) = (false, None);
    }

    /// As [`Routes::open`], for seas that will serve again until [`Routes::forget`].
    #[inline(always)]
    pub fn keep_open(&mut self, board: &Board, is_open: impl Fn(Space) -> bool) {
        let waters = board.waters();
        match waters.are_few() {
            true => self.open.store(waters.select::<1>(is_open)),
            false => self.open = waters.select(is_open),
        }
        (self.is_kept, self.traced) = (true, None);
    }

    pub fn are_kept(&self) -> bool {
        self.is_kept
    }

    pub fn forget(&mut self) {
        self.is_kept = false;
    }

    /// Whether the open seas, other than `without`, make a chain from one end to the other.
    #[inline(always)]
    pub fn exist(&self, voyage: Voyage, without: Option<Space>) -> bool {
        match voyage.board.waters().are_few() {
            true => self.exist_in::<1>(voyage, without),
            false => apart(|| self.exist_in::<MOST_WORDS>(voyage, without)),
        }
    }

    #[inline(always)]
    fn exist_in<const WORDS: usize>(&self, voyage: Voyage, without: Option<Space>) -> bool {
        let open = self.open.load::<WORDS>()
            - voyage.ports()
            - without.map_or(Seas::EMPTY, |it| voyage.board.waters().only(it));
        let [start, goal] = voyage.ends();
        !(goal & open).is_empty()
            && !(voyage.fill([start, goal], open, Until::Arrival) & goal).is_empty()
    }

    /// As [`Routes::exist`], and also finds the seas that lie on a route. The fleets of one convoy
    /// share one trace.
    #[inline(always)]
    pub fn trace(&mut self, voyage: Voyage) -> bool {
        let ends = [voyage.from, voyage.to];
        let exist = match self.traced {
            Some((traced, exist)) if traced == ends => exist,
            _ if voyage.board.waters().are_few() => self.trace_in::<1>(voyage),
            _ => apart(|| self.trace_in::<MOST_WORDS>(voyage)),
        };
        self.traced = Some((ends, exist));
        exist
    }

    /// A route has no short cut, so a sea on it is reached from each end without passing one that
    /// touches the other.
    #[inline(always)]
    fn trace_in<const WORDS: usize>(&mut self, voyage: Voyage) -> bool {
        let [start, goal] = voyage.ends();
        let open = self.open.load::<WORDS>() - voyage.ports();
        let reached = voyage.fill([start, goal], open, Until::Exhausted);
        let on_route = voyage.fill([goal, start], reached, Until::Exhausted);
        self.on_route.store(on_route);
        !on_route.is_empty()
    }

    /// As a trace with no end: finds every open sea that a chain links to `shore`.
    pub fn explore(&mut self, board: &Board, shore: Space) {
        self.traced = None;
        match board.waters().are_few() {
            true => self.explore_in::<1>(board.waters(), shore),
            false => apart(|| self.explore_in::<MOST_WORDS>(board.waters(), shore)),
        }
    }

    #[inline(always)]
    fn explore_in<const WORDS: usize>(&mut self, waters: &Waters, shore: Space) {
        let ends = [waters.touching::<WORDS>(shore), Seas::EMPTY];
        self.on_route
            .store(fill(waters, ends, self.open.load(), Until::Exhausted));
    }

    /// Visits the seas that the latest trace found.
    #[inline(always)]
    pub fn for_each_sea(&self, board: &Board, mut visit: impl FnMut(Space)) {
        let waters = board.waters();
        let visit = |number| visit(waters.seas()[number]);
        match waters.are_few() {
            true => self.on_route.load::<1>().for_each(visit),
            false => self.on_route.for_each(visit),
        }
    }

    /// Whether the latest trace found `sea` on a route.
    #[inline(always)]
    pub fn include(&self, board: &Board, sea: Space) -> bool {
        board.waters().is_in(sea, &self.on_route)
    }

    /// The sea in which every traced route ends, if they all end in one.
    pub fn last_sea(&self, Voyage { board, to, .. }: Voyage) -> Option<Space> {
        let shore = board.seas_by(to).iter().copied();
        let mut ends = shore.filter(|&sea| self.include(board, sea));
        ends.next().filter(|_| ends.next().is_none())
    }
}

/// Keeps a wide fill, and the stack that it needs, out of the way of the narrow one.
#[cold]
#[inline(never)]
fn apart<T>(fill: impl FnOnce() -> T) -> T {
    fill()
}
