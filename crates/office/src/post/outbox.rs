//! What has yet to reach its reader.

use chancery_desk::{Desk, Doc, Event, Notice, Reader, Recipient, Recorded, Role, Zone};
use chancery_game::Phase;
use chancery_judge::Power;
use chancery_zine::{Dispatch, Issue};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{MailAddress, key_of};
use crate::games::{from_json, to_json};
use crate::{Done, Office};

/// How long one sender may take over a message before another tries it, in seconds.
const LEASE: i64 = 300;
/// The wait after a refusal doubles from a minute up to this many.
const LONGEST_WAIT: i64 = 240;
/// That many waits take five days.
const MAX_ATTEMPTS: u32 = 38;
/// The most messages that are kept for one person to whom none can go. The game's pages have them all.
const MAX_UNSENDABLE: u32 = 50;

/// What is to be said. But for an answer, its words are made when it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Parcel {
    Notice {
        entry: usize,
        notice: Notice,
    },
    Invitation,
    /// Asks an address whether it wants the game's mail.
    Confirmation,
    Answer(Answer),
    Issue(IssueCopy),
}

/// One subscriber's copy of a zine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IssueCopy {
    pub zine: String,
    pub number: u32,
    /// Their code, their last issue and their balance.
    pub slip: String,
}

impl IssueCopy {
    fn doc(&self) -> Doc {
        let mut doc = Doc::new(format!("{} {}", self.zine, self.number));
        doc.text(&self.slip);
        doc
    }
}

/// What a message of commands led to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub doc: Doc,
    pub power: Option<Power>,
    pub in_reply_to: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Queued {
    pub id: i64,
    pub since: Timestamp,
    /// An answer to a stranger has neither of these, and a copy of a zine has no game.
    pub game: Option<String>,
    pub to: Option<Recipient>,
    pub address: Option<MailAddress>,
    pub parcel: Parcel,
    /// The phase that was open when it was queued.
    pub phase: Option<Phase>,
    pub attempts: u32,
    /// Absent if it has no address to go to, or has been given up.
    pub next_try: Option<Timestamp>,
    pub refusal: Option<String>,
}

impl Queued {
    /// `due`, `delayed`, `refused`, `unconfirmed` or `no_address`.
    pub fn state(&self) -> &'static str {
        match (&self.address, self.next_try, &self.refusal) {
            (None, ..) => "no_address",
            (_, None, None) => "unconfirmed",
            (_, None, Some(_)) => "refused",
            (_, Some(_), None) => "due",
            (_, Some(_), Some(_)) => "delayed",
        }
    }

    pub fn is_given_up(&self) -> bool {
        self.refusal.is_some() && self.next_try.is_none()
    }
}

/// A message as the gamesmaster may read it, with no code or password.
#[derive(Clone, Debug)]
pub struct Waiting {
    pub queued: Queued,
    pub doc: Doc,
}

impl Office {
    /// It is due at once if its recipient's address may have it.
    pub fn queue(&self, desk: &Desk, to: &Recipient, parcel: &Parcel, now: Timestamp) -> Done {
        let query = "INSERT INTO outbox (game, recipient, who, entry, parcel, phase, queued, next_try)
                     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
                         (SELECT 0 FROM addresses WHERE game = ?1 AND key = ?2 AND (confirmed OR ?4 IS NULL)))";
        let entry = match parcel {
            Parcel::Notice { entry, .. } => Some(*entry as i64),
            _ => None,
        };
        let (game, phase) = (self.game_id(desk.name())?, to_json(&desk.phase()));
        let row = (
            game,
            key_of(to),
            to_json(to),
            entry,
            to_json(parcel),
            phase,
            now.as_second(),
        );
        self.db.prepare_cached(query)?.execute(row)?;
        let query = "DELETE FROM outbox WHERE id IN (
                         SELECT id FROM outbox WHERE game = ? AND recipient = ? AND next_try IS NULL
                         ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.db
            .prepare_cached(query)?
            .execute((game, key_of(to), MAX_UNSENDABLE))?;
        Ok(())
    }

    /// Queues the notices of the entry numbered `entry`, and results for the observers.
    pub(crate) fn queue_notices(&self, desk: &Desk, entry: usize, recorded: &Recorded) -> Done {
        let mut notices = recorded.notices.clone();
        if matches!(recorded.entry.event, Event::Published(_)) {
            for it in self.correspondents(desk.name())? {
                let is_told = recorded.notices.iter().any(|notice| notice.to == it.who);
                let wants_it = (it.observes && it.confirmed) || it.who == Recipient::Gamesmaster;
                let (to, power) = (it.who, None);
                notices.extend((wants_it && !is_told).then_some(Notice { to, power }));
            }
        }
        for notice in notices {
            let to = notice.to.clone();
            self.queue(
                desk,
                &to,
                &Parcel::Notice { entry, notice },
                recorded.entry.at,
            )?;
        }
        Ok(())
    }

    pub fn queue_for_stranger(
        &self,
        address: &MailAddress,
        answer: Answer,
        now: Timestamp,
    ) -> Done {
        let query = "INSERT INTO outbox (address, parcel, queued, next_try) VALUES (?, ?, ?, 0)";
        let parcel = to_json(&Parcel::Answer(answer));
        self.db
            .execute(query, (address.as_str(), parcel, now.as_second()))?;
        Ok(())
    }

    /// Its `next_try` puts it behind the games' mail, which cannot wait for a long list.
    pub(crate) fn queue_issue(
        &self,
        zine: i64,
        issue: &Issue,
        to: &Dispatch,
        now: Timestamp,
    ) -> Done {
        let Some(address) = &to.email else {
            return Ok(());
        };
        let parcel = Parcel::Issue(IssueCopy {
            zine: issue.zine.clone(),
            number: issue.number,
            slip: format!("For {} ({}). {}", to.name, to.code, to.slip),
        });
        let query = "INSERT INTO outbox (zine, who, address, parcel, queued, next_try)
                     VALUES (?, ?, ?, ?, ?, 1)";
        let who = to_json(&Recipient::Person(to.name.clone()));
        let row = (
            zine,
            who,
            address.as_str(),
            to_json(&parcel),
            now.as_second(),
        );
        self.db.prepare_cached(query)?.execute(row)?;
        Ok(())
    }

    pub(crate) fn queued_where(
        &self,
        test: &str,
        values: impl rusqlite::Params,
    ) -> Done<Vec<Queued>> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT outbox.id, queued, name, outbox.who, coalesce(outbox.address, addresses.address),
                    parcel, phase, attempts, next_try, refusal
             FROM outbox
             LEFT JOIN games ON outbox.game = games.id
             LEFT JOIN addresses ON addresses.game = outbox.game AND addresses.key = recipient
             WHERE {test}"
        ))?;
        type Text = Option<String>;
        type Row = (
            i64,
            i64,
            Text,
            Text,
            Text,
            String,
            Text,
            u32,
            Option<i64>,
            Text,
        );
        let moment = |it| Timestamp::from_second(it).unwrap_or_default();
        let read = |row: rusqlite::Result<Row>| {
            let (id, since, game, to, address, parcel, phase, attempts, next_try, refusal) = row?;
            let name = game.as_deref().unwrap_or_default();
            Ok(Queued {
                id,
                since: moment(since),
                to: to.map(|it| from_json(name, &it)).transpose()?,
                address: address.map(MailAddress::stored),
                parcel: from_json(name, &parcel)?,
                phase: phase.map(|it| from_json(name, &it)).transpose()?,
                attempts,
                next_try: next_try.map(moment),
                refusal,
                game,
            })
        };
        query
            .query_map(values, |row| row.try_into())?
            .map(read)
            .collect()
    }

    /// Takes the next message that is due. No other sender gets it for a while.
    pub fn next_to_send(&self, now: Timestamp) -> Done<Option<Queued>> {
        let test = "next_try <= ? ORDER BY next_try, outbox.id LIMIT 1";
        let next =
            || Ok::<_, crate::OfficeError>(self.queued_where(test, [now.as_second()])?.pop());
        // Mostly there is none, and then no lock is needed.
        if next()?.is_none() {
            return Ok(None);
        }
        self.writing(|| {
            let queued = next()?;
            let query = "UPDATE outbox SET next_try = ? WHERE id = ?";
            (self.db).execute(
                query,
                (now.as_second() + LEASE, queued.as_ref().map(|it| it.id)),
            )?;
            Ok(queued)
        })
    }

    /// The server could not be reached, which is no fault of the message.
    pub fn put_back(&self, queued: &Queued, cause: &str) -> Done {
        let query = "UPDATE outbox SET next_try = 0, refusal = ? WHERE id = ?";
        self.db.execute(query, (cause, queued.id))?;
        Ok(())
    }

    /// It is tried again later, unless the refusal `is_final` or has lasted too long.
    pub fn note_refusal(
        &self,
        queued: &Queued,
        cause: &str,
        is_final: bool,
        now: Timestamp,
    ) -> Done {
        let minutes = (1_i64 << queued.attempts.min(30)).min(LONGEST_WAIT);
        let has_hope = !is_final && queued.attempts + 1 < MAX_ATTEMPTS;
        let next_try = has_hope.then(|| now.as_second() + 60 * minutes);
        let query =
            "UPDATE outbox SET attempts = attempts + 1, next_try = ?, refusal = ? WHERE id = ?";
        self.db.execute(query, (next_try, cause, queued.id))?;
        Ok(())
    }

    /// Makes the game's refused and delayed mail due at once, and says how much there was.
    pub fn retry(&self, game: &str) -> Done<usize> {
        let query = "UPDATE outbox SET next_try = 0, attempts = 0, refusal = NULL
                     WHERE game = ? AND (refusal IS NOT NULL OR next_try > 0)";
        Ok(self.db.execute(query, [self.game_id(game)?])?)
    }

    pub fn mark_delivered(&self, ids: impl IntoIterator<Item = i64>) -> Done {
        self.writing(|| {
            for id in ids {
                self.db.execute("DELETE FROM outbox WHERE id = ?", [id])?;
            }
            Ok(())
        })
    }

    /// The words of `queued`, but for an invitation's password and link.
    pub fn words_of(&self, desk: &Desk, queued: &Queued, zone: &Zone) -> Done<Doc> {
        let who = queued.to.clone().unwrap_or(Recipient::Gamesmaster);
        Ok(match &queued.parcel {
            Parcel::Answer(answer) => answer.doc.clone(),
            Parcel::Issue(copy) => copy.doc(),
            Parcel::Invitation => desk.invitation(&who, zone),
            Parcel::Confirmation => {
                Doc::new(format!("{}: please confirm your address", desk.name()))
            }
            Parcel::Notice { entry, notice } => {
                let (entry, judged) = self.with_results(desk, *entry)?;
                desk.notice(notice, &entry, judged.as_ref(), zone)?
            }
        })
    }

    fn gamesmaster_may_read(&self, desk: &Desk, queued: &Queued) -> Done<bool> {
        let stands_by = |person| {
            desk.parts(&Reader::Person(person))
                .iter()
                .any(|it| it.role == Role::Standby)
        };
        Ok(match (&queued.parcel, queued.to.clone()) {
            (Parcel::Notice { entry, notice }, _) => {
                desk.gamesmaster_may_read(notice, &self.entry(desk, *entry)?)
            }
            (Parcel::Answer(_), Some(Recipient::Person(person))) => {
                desk.sees_all(&Reader::Gamesmaster) && !stands_by(person)
            }
            _ => true,
        })
    }

    /// The waiting mail that the gamesmaster may read, and so pass on by hand.
    pub fn waiting(&self, desk: &Desk, zone: &Zone) -> Done<Vec<Waiting>> {
        let (game, mut waiting) = (self.game_id(desk.name())?, Vec::new());
        for queued in self.queued_where("outbox.game = ? ORDER BY outbox.id", [game])? {
            if self.gamesmaster_may_read(desk, &queued)? {
                let doc = self.words_of(desk, &queued, zone)?;
                waiting.push(Waiting { queued, doc });
            }
        }
        Ok(waiting)
    }

    /// The answers to strangers and the copies of zines that have yet to go.
    pub fn waiting_outside_games(&self) -> Done<Vec<Waiting>> {
        let queued = self.queued_where("outbox.game IS NULL ORDER BY outbox.id", [])?;
        let waiting = |queued: Queued| match queued.parcel.clone() {
            Parcel::Answer(Answer { doc, .. }) => Some(Waiting { queued, doc }),
            Parcel::Issue(copy) => Some(Waiting {
                queued,
                doc: copy.doc(),
            }),
            _ => None,
        };
        Ok(queued.into_iter().filter_map(waiting).collect())
    }

    /// What is wrong with the game's mail, a sentence each. It tells nothing of what the mail says.
    pub fn mail_troubles(&self, desk: &Desk, now: Timestamp) -> Done<Vec<String>> {
        let (mut troubles, game) = (Vec::new(), self.game_id(desk.name())?);
        if let Some(heard) = self.unheard_since(desk, now)? {
            troubles.push(format!(
                "The deadline has passed, but the mailbox has been read only up to {}, \
                    so the season waits.",
                desk.settings().time_zone.words(heard)
            ));
        }
        let is_stale = |heard: &Timestamp| now.as_second() - heard.as_second() > LEASE;
        if let Some(heard) = self.heard_until()?.filter(is_stale)
            && troubles.is_empty()
            && self.awaits_mail(desk)?
        {
            troubles.push(format!(
                "All are ready, but the mailbox has been read only up to {}, so the season waits.",
                desk.settings().time_zone.words(heard)
            ));
        }
        for queued in self.queued_where("outbox.game = ? AND refusal IS NOT NULL", [game])? {
            let fate = if queued.is_given_up() {
                "was refused"
            } else {
                "is delayed"
            };
            let (who, cause) = (queued.to.unwrap_or(Recipient::Gamesmaster), queued.refusal);
            troubles.push(format!(
                "Mail to {who} {fate}: {}",
                cause.unwrap_or_default()
            ));
        }
        for it in self.correspondents(desk.name())? {
            troubles.extend(
                it.trouble
                    .map(|cause| format!("Mail to {} came back: {cause}", it.who)),
            );
        }
        let held = self.held(desk.name()).map_or(0, |it| it.len());
        troubles.extend((held > 0).then(|| {
            format!(
                "Held for you to accept or discard: {}.",
                chancery_notation::count(held, "message")
            )
        }));
        troubles.sort();
        troubles.dedup();
        Ok(troubles)
    }
}
