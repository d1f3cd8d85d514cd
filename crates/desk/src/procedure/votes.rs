//! Proposals, and the votes that end a game. Each seat has one vote, and goes by the name of its first public power.

use chancery_game::Seat;
use chancery_judge::Power;

use super::{Done, Procedure, require};
use crate::event::{Ending, Event, Motion, News};
use crate::name::prose;
use crate::settings::{Draws, Vote};
use crate::state::Proposal;
use crate::{Actor, Desk, DeskError};

impl Desk {
    pub(crate) fn seat_of(&self, power: Power) -> Done<&Seat> {
        let seat = self
            .game
            .full_view()
            .seats()
            .iter()
            .find(|seat| seat.runs(power));
        seat.ok_or_else(|| DeskError::Unplayed(self.power_name(power).to_owned()))
    }

    /// The seats that have a centre.
    pub(crate) fn survivors(&self) -> Vec<Power> {
        let view = self.game.full_view();
        let survives = |seat: &&Seat| {
            seat.powers()
                .any(|power| view.position().centers_of(power).next().is_some())
        };
        view.seats()
            .iter()
            .filter(survives)
            .map(|seat| seat.public()[0])
            .collect()
    }

    pub(super) fn voter(&self, by: &Actor, power: Power) -> Done<Power> {
        let seat = self.seat_of(power)?.public()[0];
        // Somebody who stands in for a secret power has no vote, and must not learn whose it is.
        let votes = self
            .own_assignment(by, seat)
            .is_ok_and(|assignment| !assignment.is_empty())
            // A deserted game may have only players in disorder to resume it.
            && if self.players_may_resume() { self.survivors() } else { self.voters() }.contains(&seat);
        require(votes, DeskError::NoVote).map(|()| seat)
    }

    /// All extensions count as one, since everybody is told of each.
    pub(super) fn is_proposed(&self, motion: &Motion) -> bool {
        let mut open = self.state.proposals.iter().map(|proposal| &proposal.motion);
        open.any(|open| {
            open == motion || matches!((open, motion), (Motion::Extend(_), Motion::Extend(_)))
        })
    }

    fn voters(&self) -> Vec<Power> {
        let mut voters = self.survivors();
        voters.retain(|&it| {
            self.assignment(it)
                .is_ok_and(|assignment| !assignment.disorder)
        });
        voters
    }
}

impl Procedure<'_> {
    /// Refusing a secret power, or a seat that lives only through one, would give it away.
    fn named_seat(&self, power: Power) -> Done<Power> {
        let desk = &self.desk;
        require(
            !desk.assignment(power)?.secret,
            DeskError::NotInThisGame("known player of that power"),
        )?;
        let seat = desk.seat_of(power)?.public()[0];
        let may_survive = desk.survivors().contains(&seat) || desk.variant().has_secrets();
        require(
            may_survive,
            DeskError::Eliminated(desk.power_name(power).to_owned()),
        )
        .map(|()| seat)
    }

    /// `motion` as it would stand among the proposals.
    fn checked_motion(&self, motion: Motion) -> Done<Motion> {
        Ok(match motion {
            Motion::Pause | Motion::Resume | Motion::Extend(_) => {
                self.desk.check_clock_motion(&motion).map(|()| motion)?
            }
            Motion::Concession(to) => Motion::Concession(self.named_seat(to)?),
            Motion::Draw(named) => {
                let mut seats = named
                    .iter()
                    .map(|&it| self.named_seat(it))
                    .collect::<Done<Vec<_>>>()?;
                seats.sort_unstable();
                seats.dedup();
                require(seats.len() != 1, DeskError::LoneDraw)?;
                let all = seats.is_empty()
                    || (seats == self.desk.survivors() && !self.desk.variant().has_secrets());
                require(
                    all || self.desk.settings().draws == Draws::Named,
                    DeskError::DrawIncludesAll,
                )?;
                Motion::Draw(if all { Vec::new() } else { seats })
            }
        })
    }

    pub(super) fn support(&mut self, power: Power, motion: Motion) -> Done {
        let checked = self.checked_motion(motion.clone())?;
        let mut proposals = self.desk.state.proposals.iter();
        match proposals.find(|proposal| proposal.motion == checked) {
            Some(open) => self.vote(power, open.number, true),
            None => self.propose(power, motion),
        }
    }

    pub(super) fn propose(&mut self, power: Power, motion: Motion) -> Done {
        let (motion, state) = (self.checked_motion(motion)?, &self.desk.state);
        require(!self.desk.is_proposed(&motion), DeskError::AlreadyProposed)?;
        let number = state.proposed + 1;
        self.record(Event::News(News::Proposed { number, motion }))?;
        self.vote(power, number, true)
    }

    /// A vote that everybody has said yes to is not kept waiting. Any other runs its full time, so
    /// that its timing tells nothing.
    pub(super) fn vote(&mut self, power: Power, number: u32, yes: bool) -> Done {
        let power = self.desk.voter(&self.by, power)?;
        let open = |desk: &Desk| {
            desk.state
                .proposals
                .iter()
                .find(|proposal| proposal.number == number)
                .cloned()
        };
        open(&self.desk).ok_or(DeskError::NoSuchProposal(number))?;
        self.record(Event::Voted { power, number, yes })?;
        match open(&self.desk) {
            Some(proposal) if !proposal.motion.ends_the_game() => self.count_clock_vote(&proposal),
            Some(proposal) if self.outcome(&proposal, Vote::No).is_some() => {
                self.close(&proposal)?;
                self.publish(self.desk.state.press.clone())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn withdraw_proposal(&mut self, power: Power, number: u32) -> Done {
        let seat = self.desk.voter(&self.by, power)?;
        let open = self
            .desk
            .state
            .proposals
            .iter()
            .find(|proposal| proposal.number == number);
        let Proposal {
            motion, proposer, ..
        } = open.ok_or(DeskError::NoSuchProposal(number))?.clone();
        require(proposer == Some(seat), DeskError::NotProposer)?;
        self.record(Event::News(News::ProposalWithdrawn { number, motion }))
    }

    pub(super) fn count_votes(&mut self) -> Done {
        for proposal in self.desk.state.proposals.clone() {
            if proposal.published && !self.desk.is_over() {
                self.close(&proposal)?;
            }
        }
        Ok(())
    }

    fn outcome(&self, proposal: &Proposal, missing: Vote) -> Option<Ending> {
        let (voters, mut survivors) = (self.desk.voters(), self.desk.survivors());
        let agrees = |voter| {
            proposal
                .votes
                .get(voter)
                .copied()
                .or_else(|| self.desk.vote_of_computer(*voter, &proposal.motion))
                .unwrap_or(missing == Vote::Yes)
        };
        let passes = !voters.is_empty() && voters.iter().all(agrees);
        match &proposal.motion {
            Motion::Pause | Motion::Resume | Motion::Extend(_) => None,
            Motion::Concession(to) => {
                (passes && survivors.contains(to)).then_some(Ending::Concession(*to))
            }
            Motion::Draw(named) => {
                let all_survive = named.iter().all(|power| survivors.contains(power));
                survivors.retain(|power| named.is_empty() || named.contains(power));
                (passes && all_survive).then_some(Ending::Draw(survivors))
            }
        }
    }

    fn close(&mut self, proposal: &Proposal) -> Done {
        let ending = self.outcome(proposal, self.desk.settings().missing_vote);
        self.settle(proposal, ending.is_some())?;
        ending.map_or(Ok(()), |ending| self.record(Event::Ended(ending)))
    }

    pub(super) fn cancel(&mut self, reason: &str) -> Done {
        self.record(Event::Ended(Ending::Cancelled(prose(reason)?)))?;
        self.publish(self.desk.state.press.clone())
    }
}
