//! The records follow the games that are played here: each one's entry in the registry, and its Bourse.

use chancery_desk::{Desk, Event, Recipient, Recorded};
use chancery_records::{Record, Status};
use chancery_store::Content;
use jiff::Timestamp;

use super::actions::{games, numbers};
use crate::{Done, Office};

fn is_news(recorded: &&Recorded) -> bool {
    use Event::*;
    matches!(
        recorded.entry.event,
        Started { .. } | Published(_) | News(_) | Revealed { .. } | Carried(_) | Configured(_)
    )
}

impl Office {
    /// Keeps the record of `desk` true, after `recorded`.
    pub(crate) fn enter_in_registry(&self, desk: &Desk, recorded: &[Recorded]) -> Done {
        let Some(last) = recorded.iter().rfind(is_news) else {
            return Ok(());
        };
        let ending = recorded
            .iter()
            .rfind(|recorded| matches!(recorded.entry.event, Event::Ended(_)));
        let old = self.store.record_of(desk.name())?;
        let Some(mut record) = Record::of(desk, ending.unwrap_or(last).entry.at) else {
            return Ok(old.map_or(Ok(()), |old| self.store.delete_record(&old))?);
        };
        match old {
            Some(old) => {
                record.number = None;
                record.inherit(&old);
                record.ended = record.ended.and(old.ended.or(record.ended));
            }
            None => self.admit(&mut record, desk)?,
        }
        games::save(self, record).map(drop)
    }

    /// An orphan that is adopted under its own name goes on with its record. Any other name or
    /// number that is taken stays with the game that has it.
    fn admit(&self, record: &mut Record, desk: &Desk) -> Done {
        let is_fresh =
            desk.reports().is_empty() && desk.phase() == desk.variant().calendar().start();
        let is_same_game =
            |old: &Record| !is_fresh || old.powers.is_empty() || record.number.is_some();
        match self.find_record(&record.name)? {
            Some(old)
                if old.desk.is_none() && old.status == Status::Playing && is_same_game(&old) =>
            {
                record.inherit(&old);
            }
            Some(_) => {
                let number = self.store.game_number(desk.name())?;
                (record.name, record.number) =
                    (format!("{} (no. {number} here)", record.name), None);
            }
            None => {
                let holder = record
                    .number
                    .as_ref()
                    .map(|number| self.store.record_in_slot(number))
                    .transpose()?;
                record.number.take_if(|_| holder.flatten().is_some());
            }
        }
        if record.number.is_none() && (is_fresh || desk.is_anonymous()) {
            record.number = numbers::first_free(self, record, desk.variant().miller_code())?;
            record.is_local_number = record.number.is_some();
        }
        Ok(())
    }

    /// After results: trades, and mails the report to the traders who have addresses.
    pub(crate) fn run_bourse(&self, desk: &Desk, now: Timestamp) -> Done {
        let Some(mut bourse) = self.store.bourse(desk.name())? else {
            return Ok(());
        };
        let has_news = bourse.follow(desk) || desk.is_over();
        self.store.save_bourse(desk.name(), &bourse)?;
        let report = Content::Answer(bourse.document(desk, 1).into());
        for trader in bourse
            .traders()
            .filter(|_| has_news)
            .filter_map(|name| desk.roster().named(name))
        {
            let to = Recipient::Player(trader);
            if self
                .mail_subscription(desk.name(), &to)?
                .is_some_and(|own| own.confirmed && !own.quiet)
            {
                self.notify(desk, &to, &report, now)?;
            }
        }
        Ok(())
    }
}
