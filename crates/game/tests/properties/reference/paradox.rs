//! Finds which convoying fleets are lost, by trying every possibility.

use std::collections::{BTreeMap, BTreeSet};

use chancery_judge::{Position, Space};

use super::movement::Supposition;
use super::muster::{Muster, Way};
use super::routes::Seas;

/// The next position, and the armies that a paradox leaves ashore.
pub fn settle(muster: &Muster) -> (Position, BTreeSet<Space>) {
    let attacked = |&&sea: &&Space| muster.moves_into(sea).next().is_some();
    let mut inquiry = Inquiry {
        muster,
        open: muster.convoys.keys().filter(attacked).copied().collect(),
        lost: Seas::new(),
        paradoxical: BTreeSet::new(),
    };
    while let Some(knot) = inquiry.smallest_knot() {
        let consistent = subsets(&knot).filter(|lost| inquiry.is_consistent(&knot, lost));
        if let [lost] = &consistent.collect::<Vec<_>>()[..] {
            inquiry.lost.extend(lost);
            inquiry.open = &inquiry.open - &knot;
        } else {
            let armies = knot.iter().map(|sea| muster.convoys[sea]);
            inquiry.paradoxical.extend(armies);
        }
    }
    let next = inquiry.suppose(&Seas::new()).next_position();
    let mut stranded = inquiry.paradoxical;
    stranded.retain(|&army| muster.move_from(army).unwrap().way == Way::Sea);
    (next, stranded)
}

struct Inquiry<'a> {
    muster: &'a Muster<'a>,
    /// The fleets whose fate is not known yet.
    open: Seas,
    lost: Seas,
    paradoxical: BTreeSet<Space>,
}

impl Inquiry<'_> {
    fn suppose(&self, also_lost: &Seas) -> Supposition<'_> {
        Supposition::new(self.muster, &self.lost | also_lost, &self.paradoxical)
    }

    fn falls(&self, fleet: Space, also_lost: &Seas) -> bool {
        self.suppose(also_lost).winner_in(fleet).is_some()
    }

    fn is_consistent(&self, knot: &Seas, lost: &Seas) -> bool {
        knot.iter()
            .all(|&it| self.falls(it, lost) == lost.contains(&it))
    }

    /// The smallest set of open fleets whose fates depend on no open fleet outside it.
    fn smallest_knot(&self) -> Option<Seas> {
        let open = self.open.iter();
        let causes: BTreeMap<_, _> = open.map(|&it| (it, self.causes(it))).collect();
        let knot_of = |&fleet: &Space| {
            let (mut knot, mut frontier) = (Seas::new(), vec![fleet]);
            while let Some(fleet) = frontier.pop() {
                if knot.insert(fleet) {
                    frontier.extend(&causes[&fleet]);
                }
            }
            knot
        };
        self.open.iter().map(knot_of).min_by_key(Seas::len)
    }

    /// The open fleets whose loss, in some event, changes the fate of `fleet`.
    fn causes(&self, fleet: Space) -> Seas {
        let suspects = self.suspects(fleet);
        let matters = |&suspect: &Space| {
            let alone = Seas::from([suspect]);
            subsets(&(&suspects - &alone))
                .any(|lost| self.falls(fleet, &lost) != self.falls(fleet, &(&lost | &alone)))
        };
        suspects.iter().copied().filter(matters).collect()
    }

    /// The open fleets that are ever looked at in deciding the fate of `fleet`.
    fn suspects(&self, fleet: Space) -> Seas {
        let mut suspects = Seas::new();
        loop {
            let known = suspects.clone();
            for lost in subsets(&known) {
                let supposition = self.suppose(&lost);
                supposition.winner_in(fleet);
                suspects.extend(&supposition.consulted.take() & &self.open);
            }
            if suspects == known {
                return suspects;
            }
        }
    }
}

fn subsets(seas: &Seas) -> impl Iterator<Item = Seas> {
    (0..1_u32 << seas.len()).map(move |mask| {
        let chosen = seas
            .iter()
            .enumerate()
            .filter(|(bit, _)| mask >> bit & 1 == 1);
        chosen.map(|(_, &sea)| sea).collect()
    })
}
