//! Votes to pause, resume or extend.
//!
//! A delay needs everybody, so that no alliance can stall a leader. Ending one does not.

use jiff::Timestamp;

use super::{Done, Procedure, require};
use crate::assignment::Assignment;
use crate::event::{Cause, Event, Motion, News};
use crate::state::Proposal;
use crate::{Desk, DeskError, Length};

impl Desk {
    pub(crate) fn players_may_resume(&self) -> bool {
        let clock = &self.state.clock;
        clock.paused && (clock.paused_by_vote.is_some() || !self.settings().gamesmaster)
    }

    /// A pause that was voted for ends by itself, or its players could refuse to lose.
    pub fn end_of_pause(&self) -> Option<Timestamp> {
        self.state
            .clock
            .paused_by_vote
            .map(|since| self.settings().longest_absence.after(since))
    }

    pub(super) fn check_clock_motion(&self, motion: &Motion) -> Done {
        require(
            self.timekeeper().is_none(),
            DeskError::NotInThisGame("deadlines of its own"),
        )?;
        if *motion == Motion::Resume {
            require(self.is_paused(), DeskError::NotPaused)?;
            return require(self.players_may_resume(), DeskError::GamesmastersPause);
        }
        require(!self.is_paused(), DeskError::Paused)?;
        require(
            self.state.clock.deadline.is_some(),
            DeskError::NotInThisGame("deadline at present"),
        )?;
        let longest = self.settings().longest_absence;
        require(
            !matches!(motion, Motion::Extend(length) if *length > longest),
            DeskError::LongExtension(longest),
        )
    }

    /// A day, or less in a faster game.
    pub fn usual_extension(&self) -> Length {
        self.timing().map_or(Length::days(1), |timing| {
            timing.period().min(Length::days(1))
        })
    }

    /// Those that could be proposed now. The extension is by the usual time of a season, or by half of it.
    pub fn clock_motions(&self) -> Vec<Motion> {
        let periods = self
            .timing()
            .map(|timing| [timing.period().part(2), timing.period()]);
        let extensions = periods.into_iter().flatten().map(Motion::Extend);
        let mut motions = Vec::from_iter(
            [Motion::Pause, Motion::Resume]
                .into_iter()
                .chain(extensions),
        );
        motions.dedup();
        motions
            .retain(|motion| self.check_clock_motion(motion).is_ok() && !self.is_proposed(motion));
        motions
    }

    /// A player who has missed the last moves is not waited for, and may still vote.
    fn carries(&self, proposal: &Proposal) -> bool {
        let attends = |assignment: &Assignment| {
            !assignment.is_empty() && !self.is_unattended(assignment) && assignment.misses == 0
        };
        let votes = self.survivors().into_iter().filter_map(|seat| {
            let silence = self.assignment(seat).is_ok_and(attends).then_some(false);
            proposal.votes.get(&seat).copied().or(silence)
        });
        let (ayes, others): (Vec<bool>, Vec<bool>) = votes.partition(|&yes| yes);
        let most_others = if proposal.motion == Motion::Resume {
            ayes.len()
        } else {
            0
        };
        !ayes.is_empty() && others.len() <= most_others
    }
}

impl Procedure<'_> {
    pub(super) fn count_clock_vote(&mut self, proposal: &Proposal) -> Done {
        if proposal.motion != Motion::Resume && proposal.votes.values().any(|&yes| !yes) {
            return self.settle(proposal, false);
        }
        if !self.desk.carries(proposal) {
            return Ok(());
        }
        self.desk.check_clock_motion(&proposal.motion)?;
        self.settle(proposal, true)?;
        match proposal.motion {
            Motion::Extend(length) => self.extend(length, Cause::Vote),
            Motion::Resume => self.resume(),
            _ => {
                self.record(Event::PausedByVote)?;
                self.drop_clock_motions()
            }
        }
    }

    /// They were made for a deadline that has gone.
    pub(super) fn drop_clock_motions(&mut self) -> Done {
        let mut open = self.desk.state.proposals.clone();
        open.retain(|proposal| !proposal.motion.ends_the_game());
        open.iter()
            .try_for_each(|proposal| self.settle(proposal, false))
    }

    pub(super) fn settle(&mut self, proposal: &Proposal, passed: bool) -> Done {
        self.record(Event::News(News::VoteCounted {
            number: proposal.number,
            motion: proposal.motion.clone(),
            passed,
        }))
    }
}
