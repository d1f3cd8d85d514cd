//! What players have written: letters, messages of orders, and press that has not yet appeared.

use chancery_game::Phase;
use chancery_judge::Power;
use jiff::Timestamp;
use serde::Serialize;

use super::{PressItem, Reader};
use crate::event::{Author, Filing, Press};
use crate::{Actor, Desk, Entry, Event, OrderKind, Plan};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Letter {
    pub at: Timestamp,
    pub from: String,
    pub to: String,
    pub text: String,
    #[serde(skip)]
    pub plan: Option<Plan>,
    /// The plan's orders, a line for each power.
    #[serde(rename = "plan")]
    pub plan_text: Option<String>,
    #[serde(skip)]
    pub sender: Power,
    #[serde(skip)]
    pub recipients: Vec<Power>,
}

impl Letter {
    /// Its text, and under it its plan.
    pub fn in_full(&self, desk: &Desk) -> String {
        match self.plan.as_ref().zip(self.plan_text.as_ref()) {
            Some((plan, orders)) => format!(
                "{}\n\nA plan for {}:\n{orders}",
                self.text,
                desk.title(plan.phase)
            )
            .trim_start()
            .to_owned(),
            None => self.text.clone(),
        }
    }
}

/// A message of orders, exactly as it came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SentOrders {
    pub at: Timestamp,
    pub powers: String,
    #[serde(rename = "tray")]
    pub order_kind: OrderKind,
    pub by: String,
    pub via: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PendingPress {
    #[serde(flatten)]
    pub item: PressItem,
    pub author: Option<String>,
    /// Without the mark of a cut.
    #[serde(skip)]
    pub own_text: String,
    /// Its writer's power, and its place among that writer's items.
    #[serde(skip)]
    pub place: (Option<Power>, usize),
    /// The reader wrote it, and so may change it.
    #[serde(skip)]
    pub is_own: bool,
}

impl Desk {
    /// Nothing, unless `entry` is a letter that `reader` may read.
    pub fn letter(&self, entry: &Entry, reader: &Reader) -> Option<Letter> {
        let Event::LetterSent {
            from,
            to,
            people,
            text,
            plan,
        } = &entry.event
        else {
            return None;
        };
        let is_party = match reader {
            Reader::Spectator => false,
            Reader::Player(person) => people.contains(person),
            Reader::Power(power) => {
                let holder = self.assignment(*power).ok()?.holder();
                (power == from || to.contains(power))
                    && holder.is_none_or(|player| people.contains(player))
            }
            Reader::Gamesmaster => self.sees_all(reader),
        };
        is_party.then(|| Letter {
            at: entry.at,
            from: self.power_name(*from).to_owned(),
            to: self.power_names(to),
            text: text.clone(),
            plan: plan.as_deref().cloned(),
            plan_text: plan.as_ref().map(|plan| plan.text(&self.notation)),
            sender: *from,
            recipients: to.clone(),
        })
    }

    /// The phase that was open when the entry with this number was made.
    pub fn phase_of_entry(&self, number: usize) -> Phase {
        let reports = self.reports();
        match reports.iter().rfind(|report| report.published < number) {
            Some(report) => report.to,
            None => reports.first().map_or(self.phase(), |first| first.from),
        }
    }

    /// A standby's orders are nobody else's to read, and a paste of several powers' is only the
    /// gamesmaster's.
    pub fn sent_orders(
        &self,
        entry: &Entry,
        reader: &Reader,
        only: Option<Power>,
    ) -> Option<SentOrders> {
        let is_own = |filing: &Filing, order_kind| match reader {
            Reader::Player(person) => filing.author.as_ref() == Some(person),
            Reader::Power(power) => {
                let holder = self
                    .assignment(*power)
                    .ok()
                    .and_then(|assignment| assignment.holder());
                filing.power == *power
                    && order_kind != OrderKind::Standby
                    && filing
                        .author
                        .as_ref()
                        .is_none_or(|player| Some(player) == holder)
            }
            _ => order_kind != OrderKind::Standby && self.sees_all(reader),
        };
        let Event::Submitted {
            text,
            via,
            order_kind,
            filings,
            pasted,
            provenance,
        } = &entry.event
        else {
            return None;
        };
        let powers: Vec<_> = filings.iter().map(|filing| filing.power).collect();
        let may_read = filings.iter().all(|filing| is_own(filing, *order_kind))
            && (!pasted || provenance.seat.is_some() || self.sees_all(reader));
        (may_read && only.is_none_or(|power| powers.contains(&power))).then(|| SentOrders {
            at: provenance.arrived.unwrap_or(entry.at),
            powers: self.power_names(&powers),
            order_kind: *order_kind,
            by: match &entry.by {
                Actor::Player(person) => person.to_string(),
                _ => "the gamesmaster".to_owned(),
            },
            via: via.to_string(),
            text: text.clone(),
        })
    }

    /// The reader's own, or all of it for a gamesmaster who does not play.
    pub fn pending_press(&self, reader: &Reader) -> Vec<PendingPress> {
        let is_own = |author: &Author| match (author, reader) {
            (Author::Power(power), _) => self
                .assignment(*power)
                .is_ok_and(|assignment| self.is_privy(reader, assignment)),
            (Author::Spectator(person), Reader::Player(own)) => person == own,
            (Author::Gamesmaster, Reader::Gamesmaster) => true,
            _ => self.sees_all(reader),
        };
        let visible = self
            .state
            .press
            .iter()
            .filter(|_| !self.is_over())
            .filter(|press| is_own(&press.author));
        let place = |press: &Press| {
            let earlier = self
                .state
                .press
                .iter()
                .filter(|other| other.author == press.author && other.number < press.number);
            match press.author {
                Author::Power(power) => (Some(power), earlier.count()),
                _ => (None, earlier.count()),
            }
        };
        let pending = visible.map(|press| PendingPress {
            place: place(press),
            is_own: *reader != Reader::Gamesmaster || press.author == Author::Gamesmaster,
            item: self.press_item(press, reader),
            author: Some(self.author_words(&press.author)),
            own_text: press.text.clone(),
        });
        pending.collect()
    }
}
