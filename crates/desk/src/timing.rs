//! When a game's own deadlines fall, and the shorter times that scale with them.

use std::fmt;
use std::str::FromStr;

use jiff::{SignedDuration, Timestamp, Unit};
use serde::{Deserialize, Serialize};

use crate::{DeskError, Length, Pace, Settings};

/// A deadline that is first noticed later than this has fallen in an outage.
const OUTAGE: Length = Length::hours(1);
/// Results that come this soon after a moment of the schedule count as coming on it.
const PROMPT: SignedDuration = SignedDuration::from_mins(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Timing {
    Schedule(Pace),
    /// `10 minutes after the results`
    AfterResults(Length),
}

impl Timing {
    /// How long a season usually lasts.
    pub(crate) fn period(self) -> Length {
        match self {
            Self::Schedule(pace) => pace.period(),
            Self::AfterResults(length) => length,
        }
    }

    /// The least time from results to the deadline.
    pub(crate) fn least(self, minimum: Option<Length>) -> Length {
        match self {
            Self::Schedule(pace) => minimum.unwrap_or(pace.half()),
            Self::AfterResults(length) => length,
        }
    }

    /// At most one of so many `parts` of a season that counts from the results.
    fn scaled(self, length: Length, parts: i64) -> Length {
        match self {
            Self::Schedule(_) => length,
            Self::AfterResults(whole) => length.min(whole.part(parts)),
        }
    }

    pub(crate) fn reminder(self, lead: Length) -> Length {
        self.scaled(lead, 4).min(self.period().part(2))
    }

    pub(crate) fn last_call(self, insurance: Length) -> Length {
        self.scaled(insurance, 4)
    }

    pub(crate) fn grace(self, grace: Length) -> Length {
        self.scaled(grace, 1)
    }

    pub(crate) fn outage(timing: Option<Self>) -> Length {
        timing.map_or(OUTAGE, |timing| timing.scaled(OUTAGE, 4))
    }
}

impl Settings {
    /// The first moment from `earliest` on at which a deadline of `timing` may fall, in a game that has `started`.
    pub(crate) fn slot(
        &self,
        timing: Timing,
        started: Timestamp,
        earliest: Timestamp,
    ) -> Option<Timestamp> {
        let Timing::Schedule(pace) = timing else {
            return earliest.round(Unit::Second).ok();
        };
        let started = self
            .time_zone
            .wall(started)
            .with()
            .second(0)
            .subsec_nanosecond(0)
            .build()
            .ok()?;
        let epoch = self.first_deadline.unwrap_or(started);
        let moves = match self.moves {
            Some(Timing::Schedule(moves)) => moves,
            _ => pace,
        };
        Some(pace.next(&self.time_zone, pace.anchor(moves.anchor(epoch)), earliest))
    }

    /// What the least time counts from. Otherwise results that are a second late could cost a whole turn of the schedule.
    pub(crate) fn results_time(
        &self,
        timing: Timing,
        least: Length,
        started: Timestamp,
        now: Timestamp,
    ) -> Timestamp {
        let slack = PROMPT.min(least.duration() / 10);
        let recent = now
            .checked_sub(slack)
            .ok()
            .filter(|_| matches!(timing, Timing::Schedule(_)));
        recent
            .and_then(|recent| self.slot(timing, started, recent))
            .map_or(now, |slot| slot.min(now))
    }

    /// With `length` for moves, counted from the results, and no more than that for the other seasons.
    pub fn with_moves_in(self, length: Length) -> Self {
        let short = |timing: Option<Timing>| {
            timing.map(|timing| Timing::AfterResults(timing.period().min(length)))
        };
        let (retreats, adjustments) = (short(self.retreats), short(self.adjustments));
        Self {
            moves: Some(Timing::AfterResults(length)),
            retreats,
            adjustments,
            ..self
        }
    }

    pub fn start_moment(&self) -> Option<Timestamp> {
        self.start_time.map(|time| self.time_zone.moment(time))
    }

    /// When moves are due in a game that starts as early as it may, if each season is judged at its deadline and none
    /// comes between.
    pub fn deadlines_from(&self, now: Timestamp) -> impl Iterator<Item = Timestamp> {
        let now = self.start_moment().map_or(now, |start| start.max(now));
        let next = move |&results: &Timestamp| {
            let moves = self.moves?;
            self.slot(moves, now, moves.least(self.minimum).after(results))
        };
        let named = self
            .first_deadline
            .map(|time| self.time_zone.moment(time))
            .filter(|&time| time > now);
        std::iter::successors(named.or_else(|| next(&now)), next)
    }

    /// Refuses what would keep a game with more than one season of moves a day from that pace.
    pub(crate) fn check_pace(&self) -> Result<(), DeskError> {
        let Some(moves) = self.moves.filter(|moves| moves.period() < Length::days(1)) else {
            return Ok(());
        };
        let seasons = [
            ("moves", Some(moves), ("minimum", self.minimum)),
            (
                "retreats",
                self.retreats,
                ("short-minimum", self.short_minimum),
            ),
            (
                "adjustments",
                self.adjustments,
                ("short-minimum", self.short_minimum),
            ),
        ];
        let mut clashes = Vec::new();
        for (key, timing, minimum) in seasons {
            match timing {
                Some(timing) if timing.period() > moves.period() => {
                    clashes.push(format!("`{key}` is {timing}"));
                }
                Some(Timing::Schedule(pace)) => {
                    for (key, length) in [minimum, ("insurance", self.insurance)] {
                        let length = length.filter(|&length| length > pace.period());
                        clashes.extend(length.map(|length| format!("`{key}` is {length}")));
                    }
                }
                _ => {}
            }
        }
        clashes.sort();
        clashes.dedup();
        match clashes.is_empty() {
            true => Ok(()),
            false => Err(DeskError::Clash(format!(
                "moves cannot be due {moves} while {}",
                chancery_document::list(clashes, "and")
            ))),
        }
    }
}

impl FromStr for Timing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split_once(" after ") {
            Some((length, event)) if matches!(event.trim(), "results" | "the results") => {
                length.parse().map(Self::AfterResults)
            }
            Some(_) => Err(format!(
                "`{text}` must count from the results; write it like `10 minutes after the results`"
            )),
            None => text.parse().map(Self::Schedule),
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Schedule(pace) => pace.fmt(f),
            Self::AfterResults(length) => write!(f, "{length} after the results"),
        }
    }
}
