//! What a message does to the orders on file.

use chancery_game::Phase;
use chancery_judge::{PhaseKind, Power};
use chancery_notation::paper::{Act, Paper, Submission};

use super::{Done, require};
use crate::berth::{File, Papers, Unread};
use crate::{Actor, Desk, DeskError, Receipt, Sealed, Tray};

/// The most orders of one power for one phase, in all their branches.
const MAX_ORDERS: usize = 1000;

/// A message that has been read.
pub(super) struct Message {
    pub submission: Submission,
    /// The phases for which it is the whole set.
    pub replaces: Vec<Phase>,
    pub tray: Tray,
}

impl Desk {
    pub(super) fn filed(&self, mut file: File, power: Power, message: &Message) -> Done<File> {
        let Message {
            submission,
            replaces,
            tray,
        } = message;
        let parts = submission.parts.iter().filter(|it| it.power == power);
        let cleared = !submission.clears.is_empty();
        for part in parts.clone() {
            let proxies = part
                .paper
                .acts()
                .iter()
                .any(|it| matches!(it, Act::Proxy { .. }));
            require(
                !proxies || self.settings().proxies,
                DeskError::NotInThisGame("proxies"),
            )?;
        }
        let standing = |mut paper: Paper| {
            if cleared {
                paper = Paper::default();
            }
            if let Some(&phase) = replaces.first() {
                paper = submission.spared(power, phase, paper);
            }
            parts
                .clone()
                .for_each(|it| paper.amend(it.paper.clone(), PhaseKind::Movement));
            paper
        };
        let amend = |papers: &mut Papers| {
            let view = self.game.view_for(self.viewer_of(power));
            if parts.clone().any(|it| it.phase == view.phase()) {
                papers
                    .get_mut(view.phase())
                    .into_iter()
                    .for_each(|it| it.drop_strays(view, power));
            }
            papers.retain(|phase| {
                submission
                    .clears
                    .iter()
                    .all(|it| it.is_some_and(|it| it != phase))
            });
            for &phase in replaces {
                papers.change(phase, |it| submission.spared(power, phase, it));
            }
            parts
                .clone()
                .for_each(|it| papers.amend(it.phase, it.paper.clone()));
        };
        match tray {
            Tray::Orders => amend(&mut file.orders),
            Tray::Standby => amend(&mut file.standby),
            Tray::Perpetual => file.perpetual = standing(file.perpetual),
            // A new sealed set is a whole one.
            Tray::Sealed if cleared || parts.clone().next().is_some() => {
                let old = match file.sealed {
                    Some(Sealed::Orders(old)) => submission.spared(power, self.next_moves(), old),
                    _ => Paper::default(),
                };
                let paper = standing(old);
                file.sealed = (!paper.is_empty()).then_some(Sealed::Orders(paper));
            }
            Tray::Sealed => {}
        }
        let papers = file.orders.iter().chain(file.standby.iter()).map(|it| it.1);
        let longest = papers
            .chain(parts.map(|it| &it.paper))
            .map(|it| it.acts().len())
            .max();
        require(
            longest <= Some(MAX_ORDERS),
            DeskError::TooManyOrders(MAX_ORDERS),
        )?;
        Ok(file)
    }
}

impl File {
    /// Keeps a message that was not wholly read, in place of the last. `set` is its deadline and
    /// its text, if it was a whole set.
    pub(super) fn note_unread(
        &mut self,
        receipt: &Receipt,
        by: Actor,
        tray: Tray,
        open: Phase,
        set: Option<(Phase, String)>,
    ) {
        let is_unread = receipt.has_errors() || (receipt.unchanged && set.is_some());
        // A greeting mends nothing.
        if is_unread || !receipt.unchanged {
            self.unread.retain(|it| it.tray != tray && it.open == open);
        }
        let problems = receipt.problems.clone();
        self.unread.extend(is_unread.then_some(Unread {
            by,
            tray,
            open,
            set,
            problems,
        }));
    }
}
