//! Undoes an entry in the ledger, with all that it did.

use chancery_desk::Name;
use jiff::civil::Date;

use super::{Books, Entry, Reason, Transaction};
use crate::{Done, ZineError, require};

impl Books {
    /// `number` counts from 1 in the account of `person`. A charge and the payment that came with it
    /// go together.
    pub fn reverse(&mut self, person: &Name, number: usize, date: Date) -> Done {
        let mut own = (0..self.ledger.len()).filter(|&it| self.ledger[it].person == *person);
        let place = number.checked_sub(1).and_then(|it| own.nth(it));
        let place = place
            .filter(|&it| !self.ledger[it].is_undone())
            .ok_or(ZineError::NoSuchEntry(number))?;
        let first = place - usize::from(place > 0 && self.ledger[place - 1].pays_next);
        let last = first + usize::from(self.ledger[first].pays_next);
        (first..=last).rev().try_for_each(|it| self.undo(it, date))
    }

    fn undo(&mut self, place: usize, date: Date) -> Done {
        let entry = self.ledger[place].clone();
        let reader = self.place_of(&entry.person)?;
        match &entry.transaction {
            Transaction::Deposit { game, .. } => {
                let is_held = self.statement(&entry.person).deposits.contains_key(game);
                require(
                    is_held,
                    ZineError::NoDeposit(entry.person.clone(), game.clone()),
                )?;
            }
            Transaction::Subscription { issues, .. } | Transaction::Extension { issues } => {
                let mut later = self.ledger[place + 1..]
                    .iter()
                    .filter(|other| other.person == entry.person && !other.is_undone());
                let old_code = entry
                    .old_code
                    .filter(|_| later.all(|entry| entry.old_code.is_none()));
                let code = &mut self.subscribers[reader].code;
                if let Reason::Subscribes(Some(through)) = code.reason {
                    *code = old_code.unwrap_or(
                        Reason::Subscribes(Some(through.saturating_sub(*issues))).into(),
                    );
                }
                // What was bought later began from a code that no longer holds.
                let later = self.ledger[place + 1..]
                    .iter_mut()
                    .filter(|other| other.person == entry.person);
                later.for_each(|entry| entry.old_code = None);
            }
            _ => {}
        }
        self.ledger[place].is_reversed = true;
        let (of, amount) = (entry.words(), -entry.transaction.change());
        self.ledger.push(Entry::new(
            date,
            &entry.person,
            Transaction::Reversal { of, amount },
            None,
        ));
        Ok(())
    }
}
