//! A game's mail, as its staff and its players may see it.

use chancery_desk::{Event, Reader, Recipient, Role, Zone};
use chancery_store::{Content, Delivery, Held, Queued, Subscription};
use jiff::Timestamp;

use crate::mail::LEASE;
use crate::{Caller, Done, GameContext, Waiting};

/// What is wrong with a game's mail. It tells nothing of what the mail says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MailTrouble {
    /// The mailbox has been read only up to this time, so the season waits.
    Unread {
        until: Timestamp,
        is_past_deadline: bool,
    },
    /// So many messages.
    Held(usize),
    Undelivered {
        to: String,
        is_given_up: bool,
        cause: String,
    },
    Bounced {
        to: String,
        cause: String,
    },
}

impl MailTrouble {
    pub fn can_be_retried(&self) -> bool {
        matches!(self, Self::Undelivered { .. })
    }

    pub fn words(&self, zone: &Zone) -> String {
        match self {
            Self::Unread {
                until,
                is_past_deadline,
            } => {
                let due = if *is_past_deadline {
                    "The deadline has passed"
                } else {
                    "All are ready"
                };
                format!(
                    "{due}, but the mailbox has been read only up to {}, so the season waits.",
                    zone.words(*until)
                )
            }
            Self::Held(count) => format!(
                "Held for you to accept or discard: {}.",
                chancery_document::count(*count, "message")
            ),
            Self::Undelivered {
                to,
                is_given_up: true,
                cause,
            } => format!("Mail to {to} was refused: {cause}"),
            Self::Undelivered { to, cause, .. } => format!("Mail to {to} is delayed: {cause}"),
            Self::Bounced { to, cause } => format!("Mail to {to} came back: {cause}"),
        }
    }
}

impl GameContext<'_> {
    /// Where the caller's own mail goes.
    pub fn own_subscription(&self) -> Done<Option<Subscription>> {
        match self.may_act() {
            true => self
                .office
                .mail_subscription(self.name(), &self.recipient()),
            false => Ok(None),
        }
    }

    /// A gamesmaster who plays sees only their own. At the command line that holds only where players are unnamed.
    pub fn subscriptions(&self) -> Done<Vec<Subscription>> {
        self.require_staff()?;
        let sees_all = self.staff_see_all()
            || (matches!(self.caller, Caller::Operator) && !self.desk.is_anonymous());
        let mut all = self.office.store.subscriptions(self.name())?;
        all.retain(|own| sees_all || own.who == Recipient::Gamesmaster);
        Ok(all)
    }

    /// A gamesmaster who plays may not read them, and the players are told instead.
    pub fn held_mail(&self) -> Done<Vec<Held>> {
        self.require_staff()?;
        self.desk.check_gamesmaster_sees_all()?;
        Ok(self.office.store.held(&self.desk)?)
    }

    fn staff_may_read(&self, queued: &Queued, content: &Content) -> Done<bool> {
        let desk = &self.desk;
        let stands_by = |player| {
            desk.parts(&Reader::Player(player))
                .iter()
                .any(|part| part.role == Role::Standby)
        };
        Ok(match (content, queued.to.clone()) {
            (Content::Notice { entry, notice, .. }, _) => {
                desk.gamesmaster_may_read(notice, &self.office.store.entry(desk, *entry)?)
            }
            (Content::Answer(_), Some(Recipient::Player(player))) => {
                self.staff_see_all() && !stands_by(player)
            }
            _ => true,
        })
    }

    /// Even that it is delayed would tell a gamesmaster who plays who has had a letter.
    fn is_secret_letter(&self, queued: &Queued) -> Done<bool> {
        Ok(match queued.content(Some(&self.desk))?.0 {
            Content::Notice { entry, .. } if !self.staff_see_all() => {
                matches!(
                    self.office.store.entry(&self.desk, entry)?.event,
                    Event::LetterSent { .. }
                )
            }
            _ => false,
        })
    }

    /// The waiting mail that the staff may read, and so pass on by hand.
    pub fn waiting_mail(&self, zone: &Zone) -> Done<Vec<Waiting>> {
        self.require_staff()?;
        let mut waiting = Vec::new();
        for queued in self.office.store.outbox_of_game(self.name())? {
            let (content, _) = queued.content(Some(&self.desk))?;
            if self.staff_may_read(&queued, &content)? {
                let who = queued.to.clone().unwrap_or(Recipient::Gamesmaster);
                waiting.push(Waiting {
                    doc: self.office.words_of(&self.desk, &who, &content, zone)?,
                    queued,
                });
            }
        }
        Ok(waiting)
    }

    pub fn mail_troubles(&self) -> Done<Vec<MailTrouble>> {
        self.require_staff()?;
        let (office, desk, mut troubles) = (self.office, &self.desk, Vec::new());
        if let Some(until) = office.unheard_since(desk, self.now)? {
            troubles.push(MailTrouble::Unread {
                until,
                is_past_deadline: true,
            });
        } else if let Some(until) = office
            .heard_until()?
            .filter(|&heard| heard + LEASE < self.now)
            && office.awaits_reading(desk, office.heard_for(desk)?)?
        {
            troubles.push(MailTrouble::Unread {
                until,
                is_past_deadline: false,
            });
        }
        for queued in office.store.outbox_of_game(self.name())? {
            if queued.refusal.is_none() || self.is_secret_letter(&queued)? {
                continue;
            }
            let (to, is_given_up) = (
                queued.reader().unwrap_or_default(),
                queued.delivery() == Delivery::Refused,
            );
            troubles.extend(queued.refusal.map(|cause| MailTrouble::Undelivered {
                to,
                is_given_up,
                cause,
            }));
        }
        for own in office.store.subscriptions(self.name())? {
            troubles.extend(own.trouble.map(|cause| MailTrouble::Bounced {
                to: own.who.to_string(),
                cause,
            }));
        }
        let held = self.held_mail().map_or(0, |held| held.len());
        troubles.extend((held > 0).then_some(MailTrouble::Held(held)));
        troubles.sort();
        troubles.dedup();
        Ok(troubles)
    }
}
