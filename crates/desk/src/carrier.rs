//! What a game knows of the zine that carries it.

use jiff::Timestamp;
use jiff::civil::{self, DateTime};

use crate::{Desk, DeskError, Length, Pace, Zone};

/// What a schedule counts from, until the editor names a deadline. It is a Friday.
const EPOCH: DateTime = civil::datetime(2021, 1, 1, 18, 0, 0, 0);
/// The least time for orders in a zine that has no schedule.
const USUAL_MINIMUM: Length = Length::days(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carrier {
    pub zine: String,
    pub time_zone: Zone,
    /// The last that the editor named. None comes before it, and the schedule counts from it.
    pub deadline: Option<DateTime>,
    pub schedule: Option<Pace>,
    pub minimum: Option<Length>,
    pub holds_results: bool,
}

impl Carrier {
    pub fn sets_deadlines(&self) -> bool {
        self.deadline.is_some() || self.schedule.is_some()
    }

    /// The least time from results to the next deadline.
    pub fn least(&self) -> Length {
        let half = self.schedule.map(Pace::half);
        self.minimum.or(half).unwrap_or(USUAL_MINIMUM)
    }

    /// The zine's first deadline that is not before `earliest`.
    pub fn slot_from(&self, earliest: Timestamp) -> Option<Timestamp> {
        let zone = &self.time_zone;
        let named = self.deadline.map(|time| zone.moment(time));
        named.filter(|&it| it >= earliest).or_else(|| {
            let schedule = self.schedule?;
            let anchor = schedule.anchor(self.deadline.unwrap_or(EPOCH));
            Some(schedule.next(zone, anchor, earliest))
        })
    }

    pub(crate) fn sentence(&self) -> String {
        let (zine, least) = (&self.zine, self.least());
        let schedule = self
            .schedule
            .map(|pace| format!(": {pace} ({})", self.time_zone));
        format!(
            "Moves are due by the deadline of {zine}{}, and at least {least} after the last results.",
            schedule.unwrap_or_default()
        )
    }
}

impl Desk {
    pub fn carrier(&self) -> Option<&Carrier> {
        self.state.carrier.as_deref()
    }

    /// Whether its orders are final, and their results wait for the zine.
    pub fn is_closed(&self) -> bool {
        self.state.clock.closed
    }

    /// What to tell anybody who would change a closed season.
    pub fn closure(&self) -> Option<DeskError> {
        let zine = self.carrier().filter(|_| self.is_closed())?.zine.clone();
        let season = self.titles(&self.round());
        Some(DeskError::Closed { season, zine })
    }
}
