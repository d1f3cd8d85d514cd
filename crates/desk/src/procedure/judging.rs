//! Judges a deadline, sees to what follows from it, and publishes it.

use std::collections::BTreeMap;

use chancery_game::{Game, Phase};
use chancery_judge::{PhaseKind, Power, Situation};

use super::rounds::{answer, loses_all, moves_in};
use super::{Clerk, Done, require};
use crate::berth::Berth;
use crate::event::{Cause, Ending, Event, Hand, Hold, News, Press, Publication, Sitting, Turnover};
use crate::{Desk, DeskError, Sealed, Stage};

/// Whose orders a berth is judged by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Player,
    Sealed,
    Standby,
    Nobody,
}

impl Desk {
    fn source(&self, berth: &Berth, round: &[Phase]) -> Source {
        let files = || berth.powers.iter().map(|&it| self.file(it));
        let has_moves = moves_in(round).is_some();
        let passes = !has_moves && berth.ready == Some(true);
        let by_deputy = matches!(&self.state.clock.hold, Some(Hold::Deputies(powers)) if powers.contains(&berth.power()));
        if berth.powers.iter().any(|&it| self.has_ordered(it, round)) {
            if by_deputy {
                Source::Sealed
            } else {
                Source::Player
            }
        } else if has_moves && files().any(|it| matches!(it.sealed, Some(Sealed::Orders(_)))) {
            Source::Sealed
        } else if !passes && files().any(|it| answer(&it.standby, round)) {
            Source::Standby
        } else {
            Source::Nobody
        }
    }

    fn hand(&self, power: Power, source: Source) -> Hand {
        let file = self.file(power);
        let fallback = match file.sealed {
            Some(Sealed::Orders(sealed)) if source == Source::Sealed => sealed,
            _ => file.perpetual,
        };
        let papers = if source == Source::Standby {
            file.standby
        } else {
            file.orders
        };
        Hand { papers, fallback }
    }
}

impl Clerk<'_> {
    /// A second click must not judge the following season, even if orders for it were on file.
    pub(super) fn judge_now(&mut self, force: bool) -> Done {
        let (desk, round) = (&self.desk, self.desk.round_to_judge());
        let mut files = desk.state.files.values();
        let ordered = files.any(|it| {
            round
                .iter()
                .any(|&at| it.orders.get(at).or(it.standby.get(at)).is_some())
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
        match self.desk.carrier().is_some_and(|it| it.holds_results) {
            true => self.record(Event::Closed),
            false => self.judge_and_publish(),
        }
    }

    pub(super) fn judge_and_publish(&mut self) -> Done {
        let (desk, round) = (&self.desk, self.desk.round_to_judge());
        let berths = desk.state.berths.iter();
        let sources: Vec<_> = berths
            .map(|it| (it.clone(), desk.source(it, &round)))
            .collect();
        let mut hands = BTreeMap::new();
        for (berth, source) in &sources {
            hands.extend(berth.powers.iter().map(|&it| (it, desk.hand(it, *source))));
        }
        let separated = desk.is_separated();
        let (sitting, proxied) =
            desk.sit(desk.game.clone(), desk.state.deeds.clone(), round, hands);
        let (asked, were_moves) = self.asked_in(&sitting);

        if separated {
            self.record(Event::News(News::Separated))?;
        }
        for (berth, source) in &sources {
            self.take_attendance(berth, *source, &sitting, &asked, were_moves)?;
        }
        for (power, turnover) in proxied {
            self.announce(power, turnover)?;
        }
        self.record(Event::Judged(Box::new(sitting)))?;
        self.end_if_decided(were_moves)?;
        if *self.desk.stage() == Stage::Playing {
            self.fill_vacancies(&sources, were_moves)?;
            self.schedule(Cause::NewSeason)?;
            self.stop_if_deserted(&sources)?;
        }
        self.publish(self.desk.state.press.clone())
    }

    /// The powers whose silence is a miss, and whether that was in a season of moves.
    fn asked_in(&self, sitting: &Sitting) -> (Vec<Power>, bool) {
        let variant = self.desk.variant();
        let is_moves = |it: &&chancery_game::Snapshot| {
            it.judged()
                .is_some_and(|it| it.kind() == PhaseKind::Movement)
        };
        let moves = sitting.seasons.iter().find(is_moves);
        let games = moves
            .map_or(&sitting.seasons[..], std::slice::from_ref)
            .iter();
        let games: Vec<Game> = games
            .map(|it| it.clone().restore(variant.clone()))
            .collect();
        let rules = self.desk.game.view().rules();
        let turns = games.iter().filter_map(|it| it.full_view().last_turn());
        let turns = turns.filter(|it| sitting.round.contains(&it.phase()));
        let is_asked = |&power: &Power| {
            turns.clone().any(|it| {
                // Where money limits the builds, none is owed.
                let is_free = variant.has_purse() && it.phase().kind() == PhaseKind::Adjustment;
                let situation =
                    Situation::new(variant.board(), &rules, it.phase().kind(), it.before());
                !is_free
                    && !loses_all(variant, it.phase(), it.before(), power)
                    && situation
                        .varied(variant.variations(it.phase()))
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
        if votes_close {
            self.count_votes()?;
        }
        let phase = self.desk.phase();
        // Its adjustment would change nothing that counts.
        let year = phase.year()
            + u32::from(
                self.desk.variant().calendar().after(phase).year() > phase.year()
                    && phase.kind() == PhaseKind::Adjustment,
            );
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
            .filter(|it| it.judged == Some(it.published));
        news.extend(state.news.iter().cloned());
        let ending = match &state.stage {
            Stage::Ended(ending) => Some(ending.clone()),
            _ => None,
        };
        self.record(Event::Published(Box::new(Publication {
            judged: awaiting.and_then(|it| it.judged),
            news,
            press,
            next: self.desk.round(),
            deadline: state.clock.deadline.filter(|_| !state.clock.paused),
            ending,
        })))
    }

    fn take_attendance(
        &mut self,
        berth: &Berth,
        source: Source,
        sitting: &Sitting,
        asked: &[Power],
        were_moves: bool,
    ) -> Done {
        let asked: Vec<_> = berth
            .powers
            .iter()
            .copied()
            .filter(|it| asked.contains(it))
            .collect();
        if asked.is_empty() {
            return Ok(());
        }
        let seats = |it: &News| matches!(it, News::Of(power, Turnover::Seated(_)) if *power == berth.power());
        let is_newcomer = self.desk.state.news.iter().any(seats);
        let passes = berth.ready == Some(true) && !were_moves;
        match (source, berth.standby()) {
            (Source::Standby, Some(_)) if !were_moves && !berth.vacant => {
                return self.announce(berth.power(), Turnover::StandbyUsed);
            }
            (Source::Standby, Some(standby)) => {
                return self.hand_over(berth.power(), Turnover::StandbySeated(standby.clone()));
            }
            (Source::Nobody, _) if berth.disorder || passes || is_newcomer => {}
            (Source::Nobody | Source::Standby, _) => {
                // Each power is marked, and the seat has missed once.
                for (index, power) in asked.into_iter().enumerate() {
                    self.announce(
                        power,
                        Turnover::Missed {
                            counts: were_moves && index == 0,
                        },
                    )?;
                }
            }
            (Source::Sealed, _) => asked
                .iter()
                .try_for_each(|&it| self.announce(it, Turnover::SealedUsed))?,
            (Source::Player, _) => {
                let silent = asked
                    .into_iter()
                    .filter(|&it| !self.desk.has_ordered(it, &sitting.round));
                for power in Vec::from_iter(silent) {
                    self.announce(power, Turnover::Missed { counts: false })?;
                }
            }
        }
        let was_away = berth.disorder || (were_moves && berth.misses > 0);
        if source != Source::Nobody && was_away && !berth.vacant {
            self.announce(berth.power(), Turnover::Returned(berth.standby().cloned()))?;
        }
        Ok(())
    }
}
