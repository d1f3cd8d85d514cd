//! What each event does to a game's state.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chancery_game::{Snapshot, Variant};
use chancery_judge::Power;
use chancery_notation::order_set::Incident;
use jiff::Timestamp;

use crate::assignment::{Assignment, Call};
use crate::event::*;
use crate::state::*;
use crate::{DeskError, OrderKind, Past, Player, Tenure, Via};

const UNKNOWN_POWER: DeskError = DeskError::Damaged("it names a power that has no seat");

impl State {
    pub(crate) fn new(opening: &Opening) -> Self {
        Self {
            length: 1,
            revision: 0,
            settings: opening.settings.clone(),
            preset: opening.preset.clone(),
            rules_title: opening.rules_title.clone(),
            seed: opening.seed,
            stage: Stage::Forming,
            game: opening.game.clone(),
            incidents: Vec::new(),
            applicants: Vec::new(),
            assignments: Vec::new(),
            standbys: Vec::new(),
            departed: Vec::new(),
            computer_spells: BTreeMap::new(),
            files: BTreeMap::new(),
            heard_anew: false,
            clock: Clock::default(),
            carrier: None,
            press: Vec::new(),
            press_sent: 0,
            withdrawn: BTreeSet::new(),
            contacts: Vec::new(),
            proposals: Vec::new(),
            proposed: 0,
            news: Vec::new(),
            reports: Vec::new(),
            counts: BTreeMap::new(),
        }
    }

    fn assignment_mut(&mut self, power: Power) -> Result<&mut Assignment, DeskError> {
        let mut assignments = self.assignments.iter_mut();
        assignments
            .find(|assignment| assignment.powers.contains(&power))
            .ok_or(UNKNOWN_POWER)
    }

    pub(crate) fn apply(&mut self, entry: &Entry, variant: &Arc<Variant>) -> Result<(), DeskError> {
        match &entry.event {
            Event::Opened(_) => return Err(DeskError::Damaged("it is opened twice")),
            Event::Configured(settings) => {
                self.clock.start_has_passed &= settings.start_time == self.settings.start_time;
                self.settings.clone_from(settings);
            }
            Event::StartPassed => self.clock.start_has_passed = true,
            Event::Joined(applicant) => {
                match self
                    .applicants
                    .iter_mut()
                    .find(|other| other.person == applicant.person)
                {
                    Some(known) => known.clone_from(applicant),
                    None => self.applicants.push(applicant.clone()),
                }
            }
            Event::Left(person) => self
                .applicants
                .retain(|applicant| applicant.person != *person),
            Event::Started { game, players, .. } => self.start(entry.at, game, players, variant)?,
            Event::PastRecorded { power, past } => self.record_past(*power, past, variant)?,
            Event::Repositioned(game) => self.reposition(Snapshot::clone(game)),
            Event::StandbysListed(people) => self.standbys.clone_from(people),
            Event::Departed(person) => self.departed.push(person.clone()),

            Event::Submitted {
                filings,
                order_kind,
                via,
                ..
            } => {
                let is_for_season = matches!(order_kind, OrderKind::Orders | OrderKind::Standby);
                for filing in filings {
                    self.file(filing)?;
                    self.heard_anew |= is_for_season && (*via != Via::Tap || filing.is_unfinished);
                    let assignment = self.assignment_mut(filing.power)?;
                    if filing.is_unfinished {
                        assignment.is_unfinished = true;
                        if filing.is_awaited {
                            assignment.awaited_tap = Some(entry.at);
                        }
                    } else if *via != Via::Tap
                        && (*order_kind == OrderKind::Orders || assignment.vacant)
                    {
                        assignment.finish_taps();
                    }
                }
            }
            Event::Rechecked(filing) => self.file(filing)?,
            Event::Readied { power, ready } => {
                let assignment = self.assignment_mut(*power)?;
                assignment.ready = Some(*ready);
                if *ready {
                    assignment.finish_taps();
                }
            }
            Event::OrdersDropped { power } => {
                self.assignment_mut(*power)?.ready = None;
                self.files.remove(power);
            }
            Event::SeparationAsked { power, asked } => {
                self.assignment_mut(*power)?.asks_separation = *asked;
            }
            Event::Judged(adjudication) => self.judged(adjudication, variant)?,
            Event::Published(publication) => self.published(publication),

            Event::Scheduled { deadline, cause } => self.clock.set(*deadline, *cause, entry.at),
            Event::Paused => (self.clock.paused, self.clock.paused_by_vote) = (true, None),
            Event::PausedByVote => {
                (self.clock.paused, self.clock.paused_by_vote) = (true, Some(entry.at));
            }
            Event::Restored => {
                (self.clock.paused, self.clock.restored) = (true, true);
                self.clock.paused_by_vote = None;
            }
            &Event::AbsenceBooked { power, from, to } => {
                self.clock.absences.push(Absence { power, from, to });
            }
            &Event::AbsenceCancelled { power, from } => {
                self.clock
                    .absences
                    .retain(|absence| (absence.power, absence.from) != (power, from));
            }
            Event::Reminded { .. } => self.clock.reminded = true,
            Event::LastCall { until, .. } => self.clock.last_call = Some(*until),
            Event::Held(hold) => self.clock.hold = Some(hold.clone()),
            Event::Carried(carrier) => self.carrier.clone_from(carrier),
            Event::Closed => self.clock.close(),

            Event::PressSent(press) => {
                self.press_sent = press.number;
                self.press.push(press.clone());
            }
            Event::PressCut { number, text } | Event::PressRevised { number, text } => {
                let is_cut = matches!(entry.event, Event::PressCut { .. });
                for press in self
                    .press
                    .iter_mut()
                    .filter(|press| press.number == *number)
                {
                    (press.text, press.cut) = (text.clone(), is_cut);
                }
            }
            Event::PressWithdrawn { number } => {
                self.press.retain(|press| press.number != *number);
                self.withdrawn.insert(*number);
            }
            Event::LetterSent { .. } | Event::StandingsChanged | Event::Summoned(_) => {}
            Event::ContactOffered(contact) => {
                self.contacts
                    .retain(|other| (&other.from, &other.to) != (&contact.from, &contact.to));
                self.contacts.push(contact.clone());
            }

            Event::Voted { power, number, yes } => {
                for proposal in self
                    .proposals
                    .iter_mut()
                    .filter(|proposal| proposal.number == *number)
                {
                    proposal.votes.insert(*power, *yes);
                    proposal.proposer.get_or_insert(*power);
                }
            }
            Event::VotesDropped { power } => {
                for proposal in &mut self.proposals {
                    proposal.votes.remove(power);
                }
            }
            Event::Ended(ending) => self.end(ending, variant),
            Event::Revealed { power } => self.assignment_mut(*power)?.revealed = true,
            Event::News(news) => self.hear(news)?,
        }
        self.length += 1;
        Ok(())
    }

    fn start(
        &mut self,
        now: Timestamp,
        game: &Snapshot,
        players: &[(Power, Player)],
        variant: &Arc<Variant>,
    ) -> Result<(), DeskError> {
        self.reposition(game.clone());
        (self.stage, self.clock.started) = (Stage::Playing, Some(now));
        let assignment = |powers, secret| Assignment {
            powers,
            secret,
            ..Assignment::default()
        };
        for seat in game.clone().restore(variant.clone()).full_view().seats() {
            self.assignments
                .push(assignment(seat.public().to_vec(), false));
            self.assignments
                .extend(seat.secret().iter().map(|&it| assignment(vec![it], true)));
        }
        // In the order of the seats, they would tell whose each secret power is.
        self.assignments
            .sort_by_key(|assignment| assignment.powers.clone());
        for (power, person) in players {
            let (person, from) = (person.clone(), game.phase());
            self.assignment_mut(*power)?.tenures = vec![Tenure {
                person,
                from,
                to: None,
            }];
        }
        let left_out = self.applicants.drain(..).map(|applicant| applicant.person);
        self.standbys
            .extend(left_out.filter(|player| players.iter().all(|seated| seated.1 != *player)));
        Ok(())
    }

    fn record_past(
        &mut self,
        power: Power,
        past: &Past,
        variant: &Variant,
    ) -> Result<(), DeskError> {
        let assignment = self.assignment_mut(power)?;
        if !past.players.is_empty() {
            assignment.tenures.clone_from(&past.players);
            assignment.vacant = assignment.holder().is_none();
        }
        assignment.misses = past.misses;
        assignment.call = past.standby.clone().map(|player| Call {
            asked: vec![Some(player)],
        });
        for (&year, &centers) in &past.centers {
            let unknown = || vec![None; variant.board().powers().len()];
            self.counts.entry(year).or_insert_with(unknown)[power.index()] = Some(centers);
        }
        Ok(())
    }

    fn reposition(&mut self, game: Snapshot) {
        self.game = game.without_results();
        self.revision += 1;
        self.clock.closed = false;
        for assignment in &mut self.assignments {
            assignment.ready = None;
            assignment.finish_taps();
        }
        let open = self.game.phase();
        for file in self.files.values_mut() {
            file.orders.retain(|phase| phase >= open);
            file.standby.retain(|phase| phase >= open);
        }
    }

    fn file(&mut self, filing: &Filing) -> Result<(), DeskError> {
        self.assignment_mut(filing.power)?
            .ready
            .take_if(|_| filing.unreadies);
        self.files.insert(filing.power, filing.file.clone());
        Ok(())
    }

    fn judged(
        &mut self,
        adjudication: &Adjudication,
        variant: &Arc<Variant>,
    ) -> Result<(), DeskError> {
        let last = adjudication.seasons.last();
        let last = last.ok_or(DeskError::Damaged("it has a judging with no results"))?;
        let from = adjudication.before.phase();
        for report in self
            .reports
            .iter_mut()
            .filter(|report| report.judged.is_some() && report.to > from)
        {
            report.struck = true;
        }
        self.counts.retain(|&year, _| year <= from.year());
        self.incidents.clone_from(&adjudication.incidents);
        for &power in adjudication.computers.keys() {
            self.computer_spells.entry(power).or_insert((from, from)).1 =
                last.judged().unwrap_or(from);
        }
        for season in &adjudication.seasons {
            let game = season.clone().restore(variant.clone());
            let view = game.full_view();
            let turn = view
                .last_turn()
                .ok_or(DeskError::Damaged("it has a season with no results"))?;
            Incident::record(&mut self.incidents, turn);
            if view.chart().is_some_and(|chart| !chart.provisional) {
                let count = |power| Some(view.position().centers_of(power).count());
                let counts = variant.board().powers().map(count).collect();
                self.counts.insert(turn.phase().year(), counts);
            }
        }
        self.reposition(last.clone());
        (self.stage, self.heard_anew) = (Stage::Playing, false);
        for assignment in &mut self.assignments {
            assignment.asks_separation = false;
        }
        self.reports.push(Report {
            published: self.length,
            judged: Some(self.length),
            from,
            to: last.phase(),
            struck: false,
        });
        Ok(())
    }

    fn published(&mut self, publication: &Publication) {
        self.news.clear();
        self.press.retain(|press| {
            publication
                .press
                .iter()
                .all(|out| out.number != press.number)
        });
        self.proposals
            .iter_mut()
            .for_each(|proposal| proposal.published = true);
        let (published, phase) = (self.length, self.game.phase());
        match self
            .reports
            .last_mut()
            .filter(|_| publication.judged.is_some())
        {
            Some(report) => report.published = published,
            None => self.reports.push(Report {
                published,
                judged: None,
                from: phase,
                to: phase,
                struck: false,
            }),
        }
    }

    fn end(&mut self, ending: &Ending, variant: &Arc<Variant>) {
        let mut game = self.game.clone().restore(variant.clone());
        game.conclude();
        (self.game, self.stage) = (game.snapshot(), Stage::Ended(ending.clone()));
        self.proposals.clear();
        (self.clock.deadline, self.clock.hold, self.clock.paused) = (None, None, false);
    }

    fn hear(&mut self, news: &News) -> Result<(), DeskError> {
        match news {
            News::Of(power, seat_news) => {
                let phase = self.game.phase();
                let assignment = self.assignment_mut(*power)?;
                assignment.apply(seat_news, phase);
                let powers = match seat_news {
                    SeatNews::SealedUsed => vec![*power],
                    _ => assignment.powers.clone(),
                };
                let files = self.files.iter_mut().filter(|file| powers.contains(file.0));
                files.for_each(|file| file.1.apply(seat_news));
            }
            News::Proposed { number, motion } => {
                self.proposed = *number;
                self.proposals.push(Proposal {
                    number: *number,
                    motion: motion.clone(),
                    published: false,
                    votes: BTreeMap::new(),
                    proposer: None,
                });
            }
            News::VoteCounted { number, .. } | News::ProposalWithdrawn { number, .. } => {
                self.proposals.retain(|proposal| proposal.number != *number);
            }
            News::Separated
            | News::Deserted
            | News::Ruling(_)
            | News::Erratum { .. }
            | News::SettingsChanged(_) => {}
        }
        self.news.push(news.clone());
        Ok(())
    }
}

impl Clock {
    fn close(&mut self) {
        (self.deadline, self.last_call, self.hold) = (None, None, None);
        self.closed = true;
    }

    fn set(&mut self, deadline: Option<Timestamp>, cause: Cause, now: Timestamp) {
        self.absences.retain(|absence| absence.to > now);
        self.paused &= cause != Cause::Resumed;
        self.restored &= self.paused;
        self.paused_by_vote.take_if(|_| !self.paused);
        self.graces = if cause == Cause::Grace {
            self.graces + 1
        } else {
            0
        };
        // The notice of a grace period is a reminder in itself.
        self.reminded = cause == Cause::Grace;
        (self.deadline, self.last_call, self.hold) = (deadline, None, None);
    }
}
