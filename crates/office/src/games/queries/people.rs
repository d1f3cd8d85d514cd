//! Who is in a game, and what it wants of the caller.

use chancery_desk::{CommandKind, Player, Reader, Recipient, Stage};
use chancery_judge::Power;
use chancery_store::{Reliability, Term};

use crate::{Done, GameContext};

/// Somebody with a part, as the staff see them.
#[derive(Clone, Debug)]
pub struct Member {
    pub player: Player,
    pub is_waiting: bool,
    /// How many accounts can act as them.
    pub accounts: u32,
    pub has_address: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Order,
    FinishOrders,
    Vote,
    /// The game waits for its gamesmaster.
    Run,
    /// A player has reported a letter.
    ReadReported,
}

impl GameContext<'_> {
    /// Everybody who has held a post in the game, the latest first.
    pub fn staff(&self) -> Done<Vec<Term>> {
        Ok(self.office.store.staff(self.name())?)
    }

    /// Who is in the game, and who is whose deputy, is no business of a gamesmaster who plays. They
    /// are shown only those who still need a link.
    pub fn members(&self) -> Done<Vec<Member>> {
        self.require_staff()?;
        let (office, desk, mut members) = (self.office, &self.desk, Vec::new());
        let applicants = &desk.state().applicants;
        for player in desk.people() {
            let needs_link = desk.knows(&player) && office.is_outside(self.name(), &player)?;
            if self.staff_see_all() || *desk.stage() == Stage::Forming || needs_link {
                members.push(Member {
                    is_waiting: applicants
                        .iter()
                        .any(|applicant| applicant.person == player),
                    accounts: office.store.count_members(self.name(), &player)?,
                    has_address: office
                        .mail_subscription(self.name(), &Recipient::Player(player.clone()))?
                        .is_some(),
                    player,
                });
            }
        }
        Ok(members)
    }

    /// Those on the waiting list, each with how often they miss if they have one account. None, if it is anonymous.
    pub fn applicants(&self) -> Done<Vec<(Player, Option<Reliability>)>> {
        let (store, applicants) = (&self.office.store, &self.desk.state().applicants);
        let with_figure = |player: &Player| match store.accounts_of(self.name(), player.id)?[..] {
            [account] => Ok((player.clone(), Some(store.reliability(account)?))),
            _ => Ok((player.clone(), None)),
        };
        applicants
            .iter()
            .filter(|_| !self.desk.is_anonymous())
            .map(|applicant| with_figure(&applicant.person))
            .collect()
    }

    /// Those of the game's open seats that the caller could take, once they have a name on the site.
    pub fn seats_for_caller(&self) -> Vec<Power> {
        let is_new = self
            .place
            .player
            .as_ref()
            .is_none_or(|player| self.desk.may_take_a_seat(player));
        if is_new && self.has_room_for_caller() {
            self.desk.open_seats()
        } else {
            Vec::new()
        }
    }

    /// The caller's own, if they are on the waiting list.
    pub fn preferences(&self) -> Option<&[Vec<Power>]> {
        let player = self.place.player.as_ref()?;
        self.desk
            .preferences(&Reader::Player(player.clone()), player)
    }

    pub fn stands_by(&self) -> bool {
        self.place
            .player
            .as_ref()
            .is_some_and(|player| self.desk.lists_as_standby(player))
    }

    pub fn is_listed(&self) -> bool {
        self.preferences().is_some() || self.stands_by()
    }

    /// Whether the game has a list that they could join, once they have a name on the site.
    pub fn has_room_for_caller(&self) -> bool {
        let may_play = self.place.post.is_none_or(|post| self.may_play(post));
        may_play && !self.desk.is_over() && self.own_powers().is_empty()
    }

    /// One for each seat that the caller votes for.
    pub fn voting_powers(&self) -> Vec<Power> {
        let (mut powers, parts) = (
            self.allowed_actions().powers(CommandKind::Vote),
            self.parts(),
        );
        powers.retain(|&power| parts.iter().any(|part| part.power == power && !part.secret));
        powers.dedup_by_key(|power| self.desk.seat_name(*power));
        powers
    }

    /// What is wanted of the caller now, the most pressing first.
    pub fn tasks(&self) -> Done<Vec<Task>> {
        let own = self
            .place
            .player
            .clone()
            .map(Reader::Player)
            .unwrap_or_default();
        let (parts, overview) = (self.desk.parts(&own), self.overview());
        let votes = self.place.player.is_some()
            && !overview.proposals.is_empty()
            && !self.voting_powers().is_empty();
        let waits = overview
            .waiting_for
            .is_some_and(|awaited| awaited.is_up_to_gamesmaster());
        let owes = parts.iter().any(|part| part.owes);
        let tasks = [
            (Task::Order, owes),
            (
                Task::FinishOrders,
                !owes && parts.iter().any(|part| part.has_broken_off),
            ),
            (
                Task::Vote,
                votes
                    && overview
                        .proposals
                        .iter()
                        .any(|proposal| proposal.votes.is_empty()),
            ),
            (Task::Run, waits && self.is_gamesmaster()),
            (
                Task::ReadReported,
                self.is_gamesmaster() && !self.office.store.reported(self.name())?.is_empty(),
            ),
        ];
        Ok(tasks
            .into_iter()
            .filter_map(|(task, is_due)| is_due.then_some(task))
            .collect())
    }
}
