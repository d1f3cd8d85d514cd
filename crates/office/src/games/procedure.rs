//! Puts a request to the desk, and stores all that follows from it.

use chancery_desk::{Command, Context, Desk, DeskError, Entry, Event, Recorded, Request};
use chancery_store::StoreError;
use jiff::Timestamp;

use super::Outcome;
use crate::{Done, Office, OfficeError};

impl Office {
    /// What `request` would add to the log. `desk` is left as it would be then.
    pub(super) fn decide(
        &self,
        desk: &mut Desk,
        request: Request,
        arrived: Option<Timestamp>,
        now: Timestamp,
    ) -> Done<Vec<Recorded>> {
        let heard = self
            .heard_for(desk)?
            .into_iter()
            .chain(self.discord_heard(desk)?)
            .min();
        match request.command {
            Command::Tick if self.awaits_reading(desk, heard)? => return Ok(Vec::new()),
            Command::Judge { force: false } if self.unheard_since(desk, now)?.is_some() => {
                return Err(OfficeError::MailUnread);
            }
            Command::Judge { force: false } if self.discord_unread_since(desk, now)?.is_some() => {
                return Err(OfficeError::DiscordUnread);
            }
            _ => {}
        }
        let before = desk.clone();
        let (pool, log) = (&self.pool(desk)?, &self.store.log(&before));
        let heard_until = heard.unwrap_or(now);
        match desk.handle(
            request,
            Context {
                now,
                heard_until,
                arrived,
                pool,
                log,
                thoughts: &self.store.thoughts(&before)?,
            },
        ) {
            Err(DeskError::Damaged(cause)) => Err(StoreError::damaged(desk.name(), cause).into()),
            handled => Ok(handled?),
        }
    }

    /// Carries out `request` on `desk`, which must have been loaded under the write lock.
    pub(super) fn record(
        &self,
        desk: &mut Desk,
        request: Request,
        arrived: Option<Timestamp>,
        now: Timestamp,
    ) -> Done<Vec<Entry>> {
        let before = desk.clone();
        let recorded = self.decide(desk, request, arrived, now)?;
        if !recorded.is_empty() {
            self.save(desk, &recorded)?;
            for turnout in before.turnout(&recorded) {
                self.store.add_turnout(desk, &turnout)?;
            }
            if recorded
                .iter()
                .any(|recorded| matches!(recorded.entry.event, Event::Published(_)))
            {
                self.run_bourse(desk, now)?;
            }
            self.tell_zines(desk, &recorded)?;
        }
        Ok(recorded
            .into_iter()
            .map(|recorded| recorded.entry)
            .collect())
    }

    /// The same, for a request of the program's own.
    pub(crate) fn run(&self, game: &str, request: Request, now: Timestamp) -> Done<Outcome> {
        self.writing(|| {
            let mut desk = self.desk(game)?;
            let entries = self.record(&mut desk, request, None, now)?;
            Ok(Outcome::new(desk, entries))
        })
    }

    /// One damaged game must not stop work on all of them.
    pub(crate) fn run_unless_damaged(&self, game: &str, request: Request, now: Timestamp) -> Done {
        match self.run(game, request, now) {
            Err(error) if error.damaged_game().is_none() => Err(error),
            _ => Ok(()),
        }
    }

    fn stop_mail_to_outsiders(&self, desk: &Desk) -> Done {
        let mut subscriptions = self.store.subscriptions(desk.name())?.into_iter();
        subscriptions.try_for_each(|own| {
            match own.who.person().is_none_or(|player| desk.includes(player)) {
                true => Ok(()),
                false => self.remove_address(desk.name(), &own.who),
            }
        })
    }

    /// Stores what has led to `desk`, queues its notices, and keeps its record true.
    pub(super) fn save(&self, desk: &Desk, recorded: &[Recorded]) -> Done {
        self.store
            .save(desk, recorded.iter().map(|recorded| &recorded.entry))?;
        if desk.is_private() {
            self.stop_mail_to_outsiders(desk)?;
        }
        if let Some(last) = recorded.last().filter(|_| desk.is_practice()) {
            self.store.note_practice(desk.name(), last.entry.at)?;
        }
        for (number, recorded) in (desk.log_length() - recorded.len()..).zip(recorded) {
            self.queue_notices(desk, number, recorded)?;
            if let Event::Scheduled { .. } | Event::LastCall { .. } = recorded.entry.event {
                self.note_clock(recorded.entry.at)?;
            }
        }
        match self.enter_in_registry(desk, recorded) {
            // No game must wait for the registry to be mended.
            Err(OfficeError::Store(StoreError::DamagedRecords) | OfficeError::Records(_)) => Ok(()),
            entered => entered,
        }
    }
}
