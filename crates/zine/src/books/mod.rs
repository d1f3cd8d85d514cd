//! The subscribers and the ledger. Their serde names are part of the stored format.

mod ledger;
mod mailing;
mod posting;
mod reversal;
mod spreadsheet;
mod subscriber;

use chancery_desk::Name;
use serde::{Deserialize, Serialize};

pub use self::ledger::{Entry, Statement, Totals, Transaction};
pub use self::mailing::Dispatch;
pub use self::posting::{POSTINGS, Posting};
pub use self::spreadsheet::{Imported, MAX_IMPORT};
pub use self::subscriber::{Code, FIELDS, Reason, Subscriber};
use crate::{Done, Money, ZineError, require};

const MAX_SUBSCRIBERS: usize = 5000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Books {
    /// In the order of their keys.
    subscribers: Vec<Subscriber>,
    /// Entries are only ever added.
    ledger: Vec<Entry>,
}

impl Books {
    pub fn subscribers(&self) -> &[Subscriber] {
        &self.subscribers
    }

    fn search(&self, person: &Name) -> Result<usize, usize> {
        (self.subscribers).binary_search_by_key(&person.key(), |subscriber| subscriber.name.key())
    }

    fn place_of(&self, person: &Name) -> Done<usize> {
        let place = self.search(person);
        place.map_err(|_| ZineError::NoSuchSubscriber(person.clone()))
    }

    pub fn subscriber(&self, person: &Name) -> Done<&Subscriber> {
        Ok(&self.subscribers[self.place_of(person)?])
    }

    /// Adds `person`, or changes them. `fields` are from [`FIELDS`], and a blank value clears one.
    pub fn enrol(&mut self, person: &Name, fields: &[(&str, &str)]) -> Done<&Subscriber> {
        let known = self.subscriber(person).ok();
        let mut subscriber = known.cloned().unwrap_or(Subscriber::new(person.clone()));
        for (field, value) in fields {
            subscriber.set(field, value)?;
        }
        if let Some(known) = known {
            subscriber.note_any_move_from(known);
        }
        match self.search(person) {
            Ok(place) => self.subscribers[place] = subscriber,
            Err(place) => {
                let too_many = ZineError::TooMany(MAX_SUBSCRIBERS, "subscribers");
                require(self.subscribers.len() < MAX_SUBSCRIBERS, too_many)?;
                self.subscribers.insert(place, subscriber);
            }
        }
        self.subscriber(person)
    }

    pub fn rename(&mut self, person: &Name, name: &Name) -> Done {
        let place = self.place_of(person)?;
        let is_free = name == person || self.search(name).is_err();
        require(is_free, ZineError::SubscriberTaken(name.clone()))?;
        self.subscribers[place].name = name.clone();
        self.subscribers
            .sort_by_cached_key(|subscriber| subscriber.name.key());
        for entry in self
            .ledger
            .iter_mut()
            .filter(|entry| entry.person == *person)
        {
            entry.person = name.clone();
        }
        Ok(())
    }

    /// Forgets their addresses. Their entries stay in the ledger.
    pub fn remove(&mut self, person: &Name) -> Done {
        let (place, statement) = (self.place_of(person)?, self.statement(person));
        let is_settled = statement.balance == Money::ZERO && statement.deposits.is_empty();
        require(is_settled, ZineError::Unsettled(person.clone()))?;
        self.subscribers.remove(place);
        Ok(())
    }
}
