//! Judges a deadline, sees to what follows from it, and publishes it.

use std::collections::BTreeMap;

use chancery_game::{Game, Phase};
use chancery_judge::{PhaseKind, Power, Situation};

use super::rounds::{answer, loses_all, moves_in};
use super::thinking::Computers;
use super::{Done, Procedure, require};
use crate::assignment::Assignment;
use crate::event::{
    Adjudication, Cause, Ending, Event, Hold, News, OrdersUsed, Press, Publication, SeatNews,
};
use crate::{Desk, DeskError, Sealed, Stage};

/// Whose orders an assignment is judged by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Player,
    Sealed,
    Standby,
    Nobody,
}

impl Desk {
    fn source(&self, assignment: &Assignment, round: &[Phase]) -> Source {
        let files = || assignment.powers.iter().map(|&it| self.file(it));
        let has_moves = moves_in(round).is_some();
        let passes = !has_moves && assignment.ready == Some(true);
        let by_deputy = matches!(&self.state.clock.hold, Some(Hold::Deputies(powers)) if powers.contains(&assignment.power()));
        if assignment
            .powers
            .iter()
            .any(|&it| self.has_ordered(it, round))
        {
            if by_deputy {
                Source::Sealed
            } else {
                Source::Player
            }
        } else if has_moves && files().any(|file| matches!(file.sealed, Some(Sealed::Orders(_)))) {
            Source::Sealed
        } else if !passes && files().any(|file| answer(&file.standby, round)) {
            Source::Standby
        } else {
            Source::Nobody
        }
    }

    fn orders_used(&self, power: Power, source: Source) -> OrdersUsed {
        let file = self.file(power);
        let fallback = match file.sealed {
            Some(Sealed::Orders(sealed)) if source == Source::Sealed => sealed,
            _ => file.perpetual,
        };
        let order_sets = if source == Source::Standby {
            file.standby
        } else {
            file.orders
        };
        OrdersUsed {
            order_sets,
            fallback,
        }
    }
}

impl<'a> Procedure<'a> {
    /// A second click must not judge the following season, even if orders for it were on file.
    pub(super) fn judge_now(&mut self, force: bool) -> Done {
        let (desk, round) = (&self.desk, self.desk.round_to_judge());
        let mut files = desk.state.files.values();
        let ordered = files.any(|file| {
            round
                .iter()
                .any(|&at| file.orders.get(at).or(file.standby.get(at)).is_some())
        });
        let title = desk.title(desk.phase());
        require(force || ordered, DeskError::NobodyOrdered(title.clone()))?;
        require(
            force || self.aim.is_some() || desk.state.heard_anew || desk.reports().is_empty(),
            DeskError::NothingNew(title),
        )?;
        self.judge()
    }

    pub(super) fn judge(&mut self) -> Done {
        match self
            .desk
            .carrier()
            .is_some_and(|carrier| carrier.holds_results)
        {
            true => self.record(Event::Closed),
            false => self.judge_and_publish(),
        }
    }

    pub(super) fn judge_and_publish(&mut self) -> Done {
        let (desk, round) = (&self.desk, self.desk.round_to_judge());
        let assignments = desk.state.assignments.iter();
        let sources: Vec<_> = assignments
            .map(|assignment| (assignment.clone(), desk.source(assignment, &round)))
            .collect();
        let mut orders_by_power = BTreeMap::new();
        for (assignment, source) in &sources {
            orders_by_power.extend(
                assignment
                    .powers
                    .iter()
                    .map(|&it| (it, desk.orders_used(it, *source))),
            );
        }
        let separated = desk.is_separated();
        let computers = self.computers(&sources)?;
        let (adjudication, proxied) = desk.adjudicate(
            desk.game.clone(),
            desk.state.incidents.clone(),
            round,
            orders_by_power,
            computers,
        );
        let (asked, were_moves) = self.asked_in(&adjudication);

        self.drop_clock_motions()?;
        if separated {
            self.record(Event::News(News::Separated))?;
        }
        for (assignment, source) in &sources {
            self.take_attendance(assignment, *source, &adjudication, &asked, were_moves)?;
        }
        for (power, seat_news) in proxied {
            self.announce(power, seat_news)?;
        }
        self.record(Event::Judged(Box::new(adjudication)))?;
        self.end_if_decided(were_moves)?;
        if *self.desk.stage() == Stage::Playing {
            self.fill_vacancies(&sources, were_moves)?;
            self.schedule(Cause::NewSeason)?;
            self.stop_if_deserted(&sources)?;
        }
        self.publish(self.desk.state.press.clone())
    }

    /// A minder steps aside for a player who is back.
    fn computers(&self, sources: &[(Assignment, Source)]) -> Done<Computers<'a>> {
        let mut skills = BTreeMap::new();
        for (assignment, source) in sources
            .iter()
            .filter(|(assignment, _)| self.desk.is_in_play(assignment))
        {
            let skill = self
                .desk
                .computer(assignment)
                .filter(|_| !assignment.disorder || *source == Source::Nobody);
            skills.extend(
                assignment
                    .powers
                    .iter()
                    .filter_map(|&power| Some((power, skill?))),
            );
        }
        let after_moves = match skills.is_empty() {
            true => None,
            false => self.desk.after_moves(self.context.log)?,
        };
        Ok(Computers {
            skills,
            after_moves,
            thoughts: self.context.thoughts,
        })
    }

    /// The powers whose silence is a miss, and whether that was in a season of moves.
    fn asked_in(&self, adjudication: &Adjudication) -> (Vec<Power>, bool) {
        let variant = self.desk.variant();
        let is_moves = |snapshot: &&chancery_game::Snapshot| {
            snapshot
                .judged()
                .is_some_and(|phase| phase.kind() == PhaseKind::Movement)
        };
        let moves = adjudication.seasons.iter().find(is_moves);
        let games = moves
            .map_or(&adjudication.seasons[..], std::slice::from_ref)
            .iter();
        let games: Vec<Game> = games
            .map(|snapshot| snapshot.clone().restore(variant.clone()))
            .collect();
        let rules = self.desk.game.view().rules();
        let turns = games.iter().filter_map(|game| game.full_view().last_turn());
        let turns = turns.filter(|turn| adjudication.round.contains(&turn.phase()));
        let is_asked = |&power: &Power| {
            turns.clone().any(|turn| {
                // Where money limits the builds, none is owed.
                let is_free = variant.has_purse() && turn.phase().kind() == PhaseKind::Adjustment;
                let situation =
                    Situation::new(variant.board(), &rules, turn.phase().kind(), turn.before());
                !is_free
                    && !loses_all(variant, turn.phase(), turn.before(), power)
                    && situation
                        .varied(variant.variations(turn.phase()))
                        .awaits(power)
            })
        };
        (
            variant.board().powers().filter(is_asked).collect(),
            moves.is_some(),
        )
    }

    /// Ends the game on a win, on a vote that has run its time, or after its last year.
    pub(super) fn end_if_decided(&mut self, votes_close: bool) -> Done {
        let winners = self.desk.game.full_view().winners().to_vec();
        if !winners.is_empty() {
            return self.record(Event::Ended(Ending::Win(winners)));
        }
        if self.desk.game.full_view().is_stalemate() {
            return self.record(Event::Ended(Ending::Stalemate(self.desk.survivors())));
        }
        if self.desk.has_only_computers_left() {
            return self.record(Event::Ended(Ending::OnlyComputers));
        }
        if votes_close {
            self.count_votes()?;
        }
        let phase = self.desk.phase();
        // Its adjustment would change nothing that counts.
        let year = match phase.kind() {
            PhaseKind::Adjustment => self.desk.variant().calendar().after(phase).year(),
            _ => phase.year(),
        };
        if !self.desk.is_over()
            && self
                .desk
                .settings()
                .last_year
                .is_some_and(|last| year > last)
        {
            self.record(Event::Ended(Ending::LastYear(self.desk.survivors())))?;
        }
        Ok(())
    }

    /// Sends out the news with `press`, and the results if a judging awaits that.
    pub(super) fn publish(&mut self, press: Vec<Press>) -> Done {
        self.publish_after(Vec::new(), press)
    }

    pub(super) fn publish_after(&mut self, mut news: Vec<News>, press: Vec<Press>) -> Done {
        let state = &self.desk.state;
        let awaiting = state
            .reports
            .last()
            .filter(|report| report.judged == Some(report.published));
        news.extend(state.news.iter().cloned());
        let ending = match &state.stage {
            Stage::Ended(ending) => Some(ending.clone()),
            _ => None,
        };
        self.record(Event::Published(Box::new(Publication {
            judged: awaiting.and_then(|report| report.judged),
            news,
            press,
            next: self.desk.round(),
            deadline: state.clock.deadline.filter(|_| !state.clock.paused),
            ending,
        })))
    }

    fn take_attendance(
        &mut self,
        assignment: &Assignment,
        source: Source,
        adjudication: &Adjudication,
        asked: &[Power],
        were_moves: bool,
    ) -> Done {
        let asked: Vec<_> = assignment
            .powers
            .iter()
            .copied()
            .filter(|power| asked.contains(power))
            .collect();
        if asked.is_empty() || self.desk.seated_computer(assignment).is_some() {
            return Ok(());
        }
        let seats = |news: &News| matches!(news, News::Of(power, SeatNews::Seated(_)) if *power == assignment.power());
        let is_newcomer = self.desk.state.news.iter().any(seats);
        let passes = assignment.ready == Some(true) && !were_moves;
        match (source, assignment.standby()) {
            (Source::Standby, Some(_)) if !were_moves && !assignment.vacant => {
                return self.announce(assignment.power(), SeatNews::StandbyUsed);
            }
            (Source::Standby, Some(standby)) => {
                return self
                    .hand_over(assignment.power(), SeatNews::StandbySeated(standby.clone()));
            }
            (Source::Nobody, _) if assignment.disorder || passes || is_newcomer => {}
            (Source::Nobody | Source::Standby, _) => {
                // Each power is marked, and the seat has missed once.
                for (index, power) in asked.into_iter().enumerate() {
                    self.announce(
                        power,
                        SeatNews::Missed {
                            counts: were_moves && index == 0,
                        },
                    )?;
                }
            }
            (Source::Sealed, _) => asked
                .iter()
                .try_for_each(|&it| self.announce(it, SeatNews::SealedUsed))?,
            (Source::Player, _) => {
                let silent = asked
                    .into_iter()
                    .filter(|&it| !self.desk.has_ordered(it, &adjudication.round));
                for power in Vec::from_iter(silent) {
                    self.announce(power, SeatNews::Missed { counts: false })?;
                }
            }
        }
        let was_away = assignment.disorder || (were_moves && assignment.misses > 0);
        if source != Source::Nobody && was_away && !assignment.vacant {
            self.announce(
                assignment.power(),
                SeatNews::Returned(assignment.standby().cloned()),
            )?;
        }
        Ok(())
    }
}
