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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Arrival,
    Exhausted,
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
        self.set_out(voyage, usable, Until::Arrival)
    }

    /// As [`Routes::exist`], and also finds the seas that lie on a route. A route has no short
    /// cut, so such a sea is reached from each end without passing one that touches the other.
    pub fn trace(&mut self, voyage: Voyage, usable: impl Fn(Space) -> bool) -> bool {
        let back = Voyage {
            from: voyage.to,
            to: voyage.from,
            ..voyage
        };
        let was_reached = |_, marks| marks == FROM_START;
        self.set_out(voyage, usable, Until::Exhausted)
            && self.fill(back, FROM_GOAL, was_reached, Until::Exhausted)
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

    #[inline(always)]
    fn set_out(&mut self, voyage: Voyage, usable: impl Fn(Space) -> bool, until: Until) -> bool {
        self.clear(voyage.board);
        // A fleet in a port is no part of a route to that port.
        let is_port = |sea| (sea == voyage.from) | (sea == voyage.to);
        let is_open = |sea, marks| (marks == 0) & !is_port(sea) & usable(sea);
        self.fill(voyage, FROM_START, is_open, until)
    }

    /// Puts `mark` on the seas that are reached. `is_open` is given a sea and its marks so far.
    #[inline(always)]
    fn fill(
        &mut self,
        voyage: Voyage,
        mark: u8,
        is_open: impl Fn(Space, u8) -> bool,
        until: Until,
    ) -> bool {
        let mut arrived = false;
        let mut next = self.reached.len();
        self.spread(voyage.board.seas_by(voyage.from), mark, &is_open);
        while let Some(&sea) = self.reached.get(next) {
            next += 1;
            if voyage.board.washes(sea, voyage.to) {
                arrived = true;
                if until == Until::Arrival {
                    break;
                }
            } else if !voyage.one_sea {
                self.spread(voyage.board.seas_by(sea), mark, &is_open);
            }
        }
        arrived
    }

    /// It does not branch, since no processor can guess where the fleets are.
    #[inline(always)]
    fn spread(&mut self, seas: &[Space], mark: u8, is_open: impl Fn(Space, u8) -> bool) {
        for &sea in seas {
            let (enters, before) = (is_open(sea, self.marks[sea]), self.reached.len());
            self.marks[sea] |= mark * u8::from(enters);
            self.reached.push(sea);
            self.reached.truncate(before + usize::from(enters));
        }
    }
}
