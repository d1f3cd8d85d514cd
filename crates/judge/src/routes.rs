//! Convoy routes, by flood fill. Routes are never listed: a crowded ocean has too many.

use crate::space::PerSpace;
use crate::{Board, Space};

const FROM_START: u8 = 1;
const FROM_GOAL: u8 = 2;

/// An army's way across the water, from one coastal province to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Voyage<'a> {
    pub board: &'a Board,
    pub from: Space,
    pub to: Space,
    /// No chain of fleets may carry it, but only a single one.
    pub one_sea: bool,
}

/// Working memory for the fills, and the result of the latest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    marks: PerSpace<u8>,
    reached: Vec<Space>,
    /// The ends of the latest trace and its answer, if [`Routes::trace_once`] made it.
    remembered: Option<([Space; 2], bool)>,
}

impl Routes {
    /// Whether the `usable` seas make a chain from one end to the other.
    pub fn exist(&mut self, voyage: Voyage, usable: impl Fn(Space) -> bool) -> bool {
        self.clear(voyage.board);
        self.fill(voyage, FROM_START, &usable)
    }

    /// As [`Routes::exist`], and also finds the seas that lie on a route. A route has no short
    /// cut, so such a sea is reached from each end without passing one that touches the other.
    pub fn trace(&mut self, voyage: Voyage, usable: impl Fn(Space) -> bool) -> bool {
        let back = Voyage {
            from: voyage.to,
            to: voyage.from,
            ..voyage
        };
        self.exist(voyage, &usable) && self.fill(back, FROM_GOAL, &usable)
    }

    /// As [`Routes::trace`], but the fleets of one convoy share one trace. The caller gives the
    /// same `usable` until it calls [`Routes::forget`].
    pub fn trace_once(&mut self, voyage: Voyage, usable: impl Fn(Space) -> bool) -> bool {
        let ends = [voyage.from, voyage.to];
        let known = self.remembered.filter(|it| it.0 == ends);
        let exist = known.map_or_else(|| self.trace(voyage, usable), |it| it.1);
        self.remembered = Some((ends, exist));
        exist
    }

    pub fn forget(&mut self) {
        self.remembered = None;
    }

    /// Whether the latest trace found `sea` on a route.
    pub fn include(&self, sea: Space) -> bool {
        self.marks[sea] == FROM_START | FROM_GOAL
    }

    /// The sea in which every traced route ends, if they all end in one.
    pub fn last_sea(&self, voyage: Voyage) -> Option<Space> {
        let shore = voyage.board.seas_by(voyage.to).iter().copied();
        let mut ends = shore.filter(|&sea| self.include(sea));
        ends.next().filter(|_| ends.next().is_none())
    }

    fn clear(&mut self, board: &Board) {
        self.forget();
        if self.marks.len() != board.size() {
            self.marks.reset(board.size(), 0);
            self.reached.clear();
        }
        for sea in self.reached.drain(..) {
            self.marks[sea] = 0;
        }
    }

    fn fill(&mut self, voyage: Voyage, mark: u8, usable: &impl Fn(Space) -> bool) -> bool {
        let mut arrived = false;
        let mut next = self.reached.len();
        // A fleet in a port is no part of a route to that port.
        let usable = &|sea| sea != voyage.from && sea != voyage.to && usable(sea);
        self.spread(voyage.board.seas_by(voyage.from), mark, usable);
        while let Some(&sea) = self.reached.get(next) {
            next += 1;
            if voyage.board.washes(sea, voyage.to) {
                arrived = true;
            } else if !voyage.one_sea {
                self.spread(voyage.board.seas_by(sea), mark, usable);
            }
        }
        arrived
    }

    #[inline(always)]
    fn spread(&mut self, seas: &[Space], mark: u8, usable: &impl Fn(Space) -> bool) {
        for &sea in seas {
            if self.marks[sea] & mark == 0 && usable(sea) {
                self.marks[sea] |= mark;
                self.reached.push(sea);
            }
        }
    }
}
