//! What can be decided without counting strength, which is most of a season. `combat` would come to
//! the same, more slowly.

use super::{Link, Scratch, Way};
use crate::{Position, Space};

/// What is plain about a move.
enum Prospect {
    Arrives,
    Fails,
    /// It gets in if the unit ahead of it gets away.
    Follows,
    Unclear,
}

impl Scratch {
    #[inline(always)]
    pub(super) fn decide_safe_helpers(&mut self) {
        for helper in self.helpers.iter() {
            match self.ties[helper].first_attacker {
                Link::NONE => self.fates[helper].succeeds = Some(true),
                _ => self.undecided.push(helper),
            }
        }
    }

    /// For a season with no weak borders and no armies aboard fleets.
    #[inline(never)]
    pub(super) fn decide_plain_moves(&mut self, position: &Position) {
        let (posts, ties) = (&self.posts, &self.ties);
        let prospect = |mover: Space| {
            let (post, own) = (&posts[mover], &ties[mover]);
            let (Some(to), Way::Overland) = (post.goal.get(), post.way) else {
                return Prospect::Unclear;
            };
            let rival = match ties[to].first_attacker {
                first if first == Link::to(mover) => own.next,
                first => first,
            };
            if rival == Link::NONE && !position.is_occupied(to) {
                return Prospect::Arrives;
            }
            if own.first_supporter != Link::NONE {
                return Prospect::Unclear;
            }
            match rival.get() {
                // A rival that walks, and that nobody can dislodge, keeps its whole strength.
                Some(rival)
                    if posts[rival].way == Way::Overland
                        && ties[rival].first_attacker == Link::NONE =>
                {
                    Prospect::Fails
                }
                Some(_) => Prospect::Unclear,
                None if posts[to].goal == Link::NONE => Prospect::Fails,
                None if posts[to].goal == Link::to(mover) => Prospect::Unclear,
                None => Prospect::Follows,
            }
        };
        for mover in self.movers.iter() {
            let fate = &mut self.fates[mover];
            match prospect(mover) {
                Prospect::Arrives => {
                    fate.succeeds = Some(true);
                    self.arrivals.push(mover);
                }
                Prospect::Fails => fate.succeeds = Some(false),
                Prospect::Follows => {
                    fate.follows = true;
                    self.undecided.push(mover);
                }
                Prospect::Unclear => self.undecided.push(mover),
            }
        }
    }
}
