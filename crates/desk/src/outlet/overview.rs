//! A game at a glance.

use chancery_game::Setup;
use chancery_judge::{PhaseKind, Power};
use jiff::Timestamp;
use serde::Serialize;

use super::Reader;
use crate::assignment::Assignment;
use crate::event::Applicant;
use crate::settings::Judging;
use crate::{Desk, Hold, Motion, Player, Skill, Stage};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Overview {
    pub name: String,
    pub variant: String,
    pub rules: String,
    /// `forming`, `playing` or `ended`.
    pub stage: &'static str,
    #[serde(flatten)]
    pub position: Setup,
    /// The codes of the phases that share the open deadline.
    pub seasons: Vec<String>,
    pub revision: u32,
    pub deadline: Option<Timestamp>,
    pub paused: bool,
    /// What the game is waiting for, where that is more than its deadline.
    pub waiting: Option<String>,
    #[serde(skip)]
    pub waiting_for: Option<WaitingFor>,
    pub ending: Option<String>,
    pub powers: Vec<Standing>,
    pub applicants: Vec<String>,
    pub standbys: Vec<String>,
    pub proposals: Vec<OpenProposal>,
    /// The details that other players have shared with the reader.
    pub contacts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WaitingFor {
    /// So many more.
    Players(usize),
    /// So many more, to say that they are here.
    Presence(usize),
    StartTime(Timestamp),
    Start,
    /// The game is paused, and its players may resume it.
    Vote,
    Zine(String),
    Resumption {
        after_restore: bool,
    },
    Judging,
    Deputies(Vec<Power>),
    FullSet,
    LastCall(Timestamp),
}

impl WaitingFor {
    pub fn is_up_to_gamesmaster(&self) -> bool {
        matches!(
            self,
            Self::Start | Self::Resumption { .. } | Self::Judging | Self::Deputies(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    pub power: String,
    pub name: String,
    pub secret: bool,
    pub player: Option<String>,
    /// It has the seat, or minds it. That is told in an anonymous game too, but never of a secret power.
    pub computer: Option<Skill>,
    pub substitute: Option<String>,
    pub standby: Option<String>,
    pub centers: usize,
    pub units: usize,
    /// Absent if the reader may not know.
    pub orders: Option<Attendance>,
}

impl Standing {
    /// Its player, or its computer, or both.
    pub fn who(&self) -> Option<String> {
        match (&self.player, self.computer) {
            (Some(player), Some(skill)) => {
                Some(format!("{player}, minded by a computer ({skill})"))
            }
            (None, Some(skill)) => Some(format!("a computer ({skill})")),
            (player, None) => player.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    NotNeeded,
    Missing,
    Received,
    Ready,
    Disorder,
}

impl Attendance {
    pub fn words(self) -> &'static str {
        match self {
            Self::NotNeeded => "none needed",
            Self::Missing => "not yet",
            Self::Received => "received",
            Self::Ready => "ready",
            Self::Disorder => "civil disorder",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OpenProposal {
    pub number: u32,
    pub motion: String,
    #[serde(skip)]
    pub terms: Motion,
    /// The votes that the reader may know of, by power.
    pub votes: Vec<(String, bool)>,
    /// The seat that proposed it, if the reader may know.
    #[serde(skip)]
    pub proposer: Option<Power>,
}

impl Desk {
    pub fn overview(&self, reader: &Reader) -> Overview {
        let (state, variant) = (&self.state, self.variant());
        let is_gamesmaster = *reader == Reader::Gamesmaster;
        let is_known = |person: &&Player| {
            is_gamesmaster || !self.is_anonymous() || *reader == Reader::Player((*person).clone())
        };
        let applicant = |applicant: &Applicant| {
            Some(&applicant.person)
                .filter(is_known)
                .map_or("(unnamed)".to_owned(), ToString::to_string)
        };
        let proposals = state.proposals.iter().map(|proposal| {
            let is_known = |&seat: &Power| {
                self.assignment(seat)
                    .is_ok_and(|assignment| self.is_privy(reader, assignment))
            };
            let known = proposal.votes.iter().filter(|vote| is_known(vote.0));
            OpenProposal {
                number: proposal.number,
                motion: self.motion_words(&proposal.motion),
                terms: proposal.motion.clone(),
                proposer: proposal.proposer.filter(is_known),
                votes: known
                    .map(|(&power, &yes)| (self.seat_name(power), yes))
                    .collect(),
            }
        });
        // One standby may cover several secret powers.
        let has_taken_a_seat = |person: &Player| {
            let mut tenures = state
                .assignments
                .iter()
                .flat_map(|assignment| &assignment.tenures);
            !variant.has_secrets() && tenures.any(|tenure| tenure.person == *person)
        };
        Overview {
            name: self.name.clone(),
            variant: variant.name().to_owned(),
            rules: state.preset.clone(),
            stage: state.stage.name(),
            position: Setup::of(self.view(reader)),
            seasons: self
                .round()
                .iter()
                .map(|&it| variant.calendar().code(it))
                .collect(),
            revision: state.revision,
            deadline: self.deadline(),
            paused: state.clock.paused,
            waiting: self
                .waiting_for(reader)
                .map(|awaited| self.waiting_words(&awaited)),
            waiting_for: self.waiting_for(reader),
            ending: match &state.stage {
                Stage::Ended(ending) => Some(self.ending_words(ending)),
                _ => None,
            },
            powers: self.standings(reader),
            applicants: state.applicants.iter().map(applicant).collect(),
            standbys: state
                .standbys
                .iter()
                .filter(|player| is_gamesmaster || (is_known(player) && !variant.has_secrets()))
                .filter(|player| !has_taken_a_seat(player))
                .map(ToString::to_string)
                .collect(),
            proposals: proposals.collect(),
            contacts: self.contacts(reader),
        }
    }

    fn standings(&self, reader: &Reader) -> Vec<Standing> {
        let mut standings = Vec::new();
        for assignment in &self.state.assignments {
            standings.extend(
                assignment
                    .powers
                    .iter()
                    .map(|&power| self.standing(power, assignment, reader)),
            );
        }
        standings
    }

    /// All that a spectator can see change between two reports, but for deadlines and proposals.
    pub(crate) fn public_standings(&self) -> (Vec<Standing>, usize, Option<WaitingFor>) {
        (
            self.standings(&Reader::Spectator),
            self.state.applicants.len(),
            self.waiting_for(&Reader::Spectator),
        )
    }

    /// Whether others may know that the assignment is late, or has anything to order at all.
    pub(super) fn attends_in_public(&self, assignment: &Assignment) -> bool {
        let variant = self.variant();
        let shows_nothing =
            self.phase().kind() == PhaseKind::Movement || !variant.mechanics().mines;
        !assignment.secret && !variant.hides_board() && shows_nothing
    }

    fn standing(&self, power: Power, assignment: &Assignment, reader: &Reader) -> Standing {
        let (view, names) = (self.view(reader), self.variant().power_names(power));
        // A count of only what is in sight would pass for the whole.
        let whole = |count| if view.sees_all_of(power) { count } else { 0 };
        let named = |person: Option<&Player>| {
            person
                .filter(|_| self.may_name(reader, assignment))
                .map(ToString::to_string)
        };
        let round = self.round();
        let orders = if assignment.disorder {
            Attendance::Disorder
        } else if !self.is_due(power, &round) {
            Attendance::NotNeeded
        } else if self.is_late(assignment) && !self.has_ordered(power, &round) {
            Attendance::Missing
        } else if assignment.ready == Some(true) || assignment.computer.is_some() {
            Attendance::Ready
        } else {
            Attendance::Received
        };
        let is_shown = !self.is_over()
            && (self.is_privy(reader, assignment) || self.attends_in_public(assignment));
        Standing {
            power: names.key.clone(),
            name: names.name.clone(),
            secret: assignment.secret,
            player: named(assignment.holder()),
            computer: self
                .computer(assignment)
                .filter(|_| !assignment.secret || self.sees_all(reader)),
            substitute: named(
                assignment
                    .substitute
                    .as_ref()
                    .map(|substitute| &substitute.0),
            ),
            standby: named(assignment.standby()),
            centers: whole(view.position().centers_of(power).count()),
            units: whole(view.position().forces_of(power).count()),
            orders: is_shown.then_some(orders),
        }
    }

    fn waiting_for(&self, reader: &Reader) -> Option<WaitingFor> {
        let state = &self.state;
        Some(match (&state.stage, &state.clock.hold) {
            (Stage::Ended(_), _) => return None,
            (Stage::Forming, _) => self.awaited_to_start(),
            _ if self.is_closed() => WaitingFor::Zine(self.carrier()?.zine.clone()),
            _ if self.players_may_resume() => WaitingFor::Vote,
            _ if state.clock.paused => WaitingFor::Resumption {
                after_restore: state.clock.restored,
            },
            (_, Some(Hold::Gamesmaster)) => WaitingFor::Judging,
            (_, Some(Hold::Deputies(powers))) if self.sees_all(reader) => {
                WaitingFor::Deputies(powers.clone())
            }
            (_, Some(Hold::Deputies(_) | Hold::FullSet)) => WaitingFor::FullSet,
            (_, None) if self.sees_all(reader) && self.is_left_to_gamesmaster() => {
                WaitingFor::Judging
            }
            (_, None) => WaitingFor::LastCall(state.clock.last_call?),
        })
    }

    fn waiting_words(&self, awaited: &WaitingFor) -> String {
        match awaited {
            WaitingFor::Players(more) => chancery_document::count(*more, "more player"),
            WaitingFor::Presence(1) => "1 more player to be present".to_owned(),
            WaitingFor::Presence(more) => format!("{more} more players to be present"),
            WaitingFor::StartTime(time) => {
                format!("its start, on {}", self.settings().time_zone.words(*time))
            }
            WaitingFor::Vote => "its players, to vote for an end to the pause".to_owned(),
            WaitingFor::Start => "the gamesmaster, to start it".to_owned(),
            WaitingFor::Zine(zine) => format!("the next issue of {zine}"),
            WaitingFor::Resumption {
                after_restore: true,
            } => "the gamesmaster, to resume it, since it was restored from a backup".to_owned(),
            WaitingFor::Resumption { .. } => "the gamesmaster, to resume it".to_owned(),
            WaitingFor::Judging => "the gamesmaster, to judge it".to_owned(),
            WaitingFor::Deputies(powers) => format!(
                "the deputy of {}, or the gamesmaster",
                self.power_names(powers)
            ),
            WaitingFor::FullSet => "a full set of orders".to_owned(),
            WaitingFor::LastCall(until) => format!(
                "a last call, until {}",
                self.settings().time_zone.words(*until)
            ),
        }
    }

    fn is_left_to_gamesmaster(&self) -> bool {
        let by_hand = self.settings().judging == Judging::Gamesmaster;
        by_hand
            && !self
                .state
                .assignments
                .iter()
                .any(|assignment| self.is_late(assignment))
    }

    fn contacts(&self, reader: &Reader) -> Vec<String> {
        let person = match reader {
            Reader::Player(person) => Some(person),
            Reader::Power(power) => self
                .assignment(*power)
                .ok()
                .filter(|assignment| !assignment.secret)
                .and_then(Assignment::holder),
            _ => None,
        };
        let all = &self.state.contacts;
        let theirs = all.iter().filter(|contact| Some(&contact.to) == person);
        let agreed = theirs.filter(|contact| {
            all.iter()
                .any(|own| own.from == contact.to && own.to == contact.from)
        });
        agreed
            .map(|contact| format!("{}: {}", contact.from, contact.details))
            .collect()
    }
}
