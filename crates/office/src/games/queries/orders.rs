//! Orders on file, as they were sent, and as they would be read.

use chancery_desk::{Command, Context, Event, Reader, Receipt, SentOrders, Sheet, Via};
use chancery_judge::Power;

use crate::{Done, GameContext, Outcome, Revision, Seen, Subject};

impl GameContext<'_> {
    /// What is on file for each power whose orders the caller may see.
    pub fn orders(&self, only: Option<Power>) -> Done<Vec<Receipt>> {
        Ok(self.desk.orders(&self.reader, only)?)
    }

    /// The messages of orders as they came, the latest first. Of a run of taps, there is only the last.
    pub fn sent_orders(&self, only: Option<Power>) -> Done<impl Iterator<Item = Done<SentOrders>>> {
        let mut runs = Vec::new();
        let sent = self
            .office
            .store
            .sent_orders(&self.desk)?
            .map(move |entry| {
                let entry = entry?;
                let (
                    Some(sent),
                    Event::Submitted {
                        via, provenance, ..
                    },
                ) = (
                    self.desk.sent_orders(&entry, &self.reader, only),
                    &entry.event,
                )
                else {
                    return Ok(None);
                };
                let run = (sent.powers.clone(), sent.order_kind, provenance.phase);
                let is_outdated = *via == Via::Tap && runs.contains(&run);
                runs.retain(|(powers, ..)| *powers != sent.powers);
                runs.extend((*via == Via::Tap).then_some(run));
                Ok((!is_outdated).then_some(sent))
            });
        Ok(sent.filter_map(Result::transpose))
    }

    /// The receipts for the last message that the caller sent for this deadline, for `only` if that is given.
    pub fn last_receipts(&self, only: Option<Power>, as_gamesmaster: bool) -> Done<Vec<Receipt>> {
        let (sender, since) = (self.actor(as_gamesmaster), self.phase_began()?);
        for entry in self.office.store.sent_orders(&self.desk)? {
            let entry = entry?;
            if Some(entry.at) < since {
                break;
            }
            let is_for = |power| match &entry.event {
                Event::Submitted { filings, .. } => {
                    filings.iter().all(|filing| filing.power == power)
                }
                _ => false,
            };
            if sender.as_ref() == Some(&entry.by) && only.is_none_or(is_for) {
                return Ok(self.desk.receipts(&entry));
            }
        }
        Ok(Vec::new())
    }

    fn phase_began(&self) -> Done<Option<jiff::Timestamp>> {
        let last = self
            .desk
            .reports()
            .last()
            .map(|report| self.office.store.entry(&self.desk, report.published));
        Ok(last.transpose()?.map(|entry| entry.at))
    }

    /// The receipts that `command` would get. Nothing is stored.
    pub fn try_orders(&self, command: Command, seen: &Seen) -> Done<Vec<Receipt>> {
        let mut desk = self.desk.clone();
        let recorded = desk.handle(self.request(command, seen, false)?, Context::at(self.now))?;
        Ok(Outcome::new(
            desk,
            recorded
                .into_iter()
                .map(|recorded| recorded.entry)
                .collect(),
        )
        .receipts())
    }

    /// Refuses `command` if what its sender saw has passed.
    pub fn check_fresh(&self, command: Command, seen: &Seen) -> Done {
        Ok(self
            .desk
            .check_fresh(&self.request(command, seen, false)?)?)
    }

    /// For a form to send back as [`Seen::subject`].
    pub fn revision_of(&self, subject: Subject) -> Done<Revision> {
        Ok(Revision::of(&self.text_of(subject)?))
    }

    /// `subject` as the caller sees it.
    pub(crate) fn text_of(&self, subject: Subject) -> Done<String> {
        let desk = &self.desk;
        Ok(match subject {
            Subject::Orders {
                power,
                order_kind,
                phase,
            } => Sheet::message(
                desk.order_form(&self.reader, power, order_kind, phase)?
                    .iter(),
            ),
            Subject::Standbys => self
                .seen_by(Reader::Gamesmaster)?
                .overview()
                .standbys
                .join("\n"),
            Subject::Deadline => desk
                .deadline()
                .map(|deadline| desk.settings().time_zone.words(deadline))
                .unwrap_or_default(),
            Subject::OwnPress(power, place) => {
                let own = self
                    .pending_press()
                    .into_iter()
                    .find(|press| press.is_own && press.place == (power, place));
                own.map(|press| press.own_text).unwrap_or_default()
            }
            Subject::PendingPress(number) => {
                let pending = self
                    .pending_press()
                    .into_iter()
                    .find(|press| press.item.number == Some(number));
                pending.map(|press| press.own_text).unwrap_or_default()
            }
        })
    }
}
