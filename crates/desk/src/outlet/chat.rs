//! What a game says in a chat: in a channel that everybody reads, and in each player's own.
//!
//! A chat shows a time on each reader's own clock, so a deadline is given beside the words and not in them.

use chancery_document::{Document, list};
use chancery_game::View;
use chancery_judge::{Order, Power};
use jiff::Timestamp;

use super::{Bulletin, Notice, Reader, Recipient, Standing};
use crate::event::Cause;
use crate::{Desk, DeskError, Entry, Event, News, OrderKind, Stage};

#[derive(Clone, Debug, Default)]
pub struct ChatPost<'a> {
    pub docs: Vec<Document>,
    /// When orders close.
    pub due: Option<Timestamp>,
    pub illustration: Option<Illustration<'a>>,
    /// Its reader has something to do or to read.
    pub calls_reader: bool,
}

#[derive(Clone, Debug)]
pub enum Illustration<'a> {
    Results(Box<Bulletin<'a>>),
    /// With the orders that are on file, if any are to be drawn.
    Position(View<'a>, Option<Vec<Order>>),
}

impl Event {
    /// Whether it is told in the channel that everybody reads.
    pub fn is_announced(&self) -> bool {
        match self {
            Self::Scheduled { cause, .. } => *cause != Cause::NewSeason,
            Self::News(News::VoteCounted { motion, .. }) => !motion.ends_the_game(),
            Self::News(news) => matches!(
                news,
                News::Proposed { .. } | News::ProposalWithdrawn { .. } | News::Deserted
            ),
            Self::Joined(_)
            | Self::Left(_)
            | Self::Summoned(_)
            | Self::Started { .. }
            | Self::Published(_)
            | Self::Closed => true,
            Self::Paused
            | Self::PausedByVote
            | Self::Restored
            | Self::Reminded { .. }
            | Self::LastCall { .. } => true,
            _ => false,
        }
    }

    /// Whether its notices go to the players' own channels, since they say more than the announcement.
    pub fn is_told_privately(&self) -> bool {
        !self.is_announced()
            || matches!(
                self,
                Self::Published(_) | Self::Reminded { .. } | Self::LastCall { .. }
            )
    }
}

impl<'a> From<Document> for ChatPost<'a> {
    fn from(doc: Document) -> Self {
        Self {
            docs: vec![doc],
            ..Self::default()
        }
    }
}

impl Desk {
    /// When orders close: at the deadline, or at the end of a last call.
    pub fn closing_time(&self) -> Option<Timestamp> {
        self.last_call().or(self.deadline())
    }

    fn said(&self, subject: &str, text: impl Into<String>) -> Document {
        let mut doc = Document::new(format!("{}: {subject}", self.name));
        doc.text(text);
        doc
    }

    fn is_of_open_season(&self, number: usize) -> bool {
        !self.is_over() && self.phase_of_entry(number + 1) == self.phase()
    }

    /// The game as it stands, with its map.
    pub fn chat_status(&self, reader: &Reader) -> ChatPost<'_> {
        ChatPost {
            due: self
                .closing_time()
                .filter(|_| *self.stage() == Stage::Playing && !self.is_closed()),
            illustration: Some(Illustration::Position(self.view(reader), None)),
            ..self.front_page(reader, None).into()
        }
    }

    fn chat_results(
        &self,
        entry: &Entry,
        judged: Option<&Entry>,
        reader: &Reader,
    ) -> Result<ChatPost<'_>, DeskError> {
        let bulletin = self.bulletin(entry, judged, reader)?;
        Ok(ChatPost {
            docs: bulletin.docs(self.settings().notation, None),
            due: bulletin.deadline.filter(|_| bulletin.ending.is_none()),
            illustration: Some(Illustration::Results(Box::new(bulletin))),
            calls_reader: false,
        })
    }

    /// What a spectator is told of the entry with this `number`. Nothing, if it is out of date.
    pub fn announcement(
        &self,
        number: usize,
        entry: &Entry,
        judged: Option<&Entry>,
    ) -> Result<Option<ChatPost<'_>>, DeskError> {
        let overview = self.overview(&Reader::Spectator);
        let with_deadline = |doc: Document| ChatPost {
            due: self.closing_time(),
            ..doc.into()
        };
        Ok(match &entry.event {
            Event::Published(_) => Some(self.chat_results(entry, judged, &Reader::Spectator)?),
            _ if !self.is_of_open_season(number) => None,
            Event::Joined(_) | Event::Left(_) => overview
                .waiting
                .filter(|_| *self.stage() == Stage::Forming)
                .map(|awaited| {
                    let named = (!self.is_anonymous() && !overview.applicants.is_empty())
                        .then(|| list(&overview.applicants, "and"));
                    let listed = named
                        .map(|names| format!("Signed up: {names}. "))
                        .unwrap_or_default();
                    self.said(
                        "the waiting list",
                        format!("{listed}The game is waiting for {awaited}."),
                    )
                    .into()
                }),
            Event::Started { .. } => {
                let seat =
                    |standing: &Standing| Some(format!("{}: {}", standing.name, standing.who()?));
                let mut doc = self.said(
                    "the game has started",
                    self.deadline_words(&self.round(), None, None),
                );
                doc.list(None, overview.powers.iter().filter_map(seat).collect());
                Some(ChatPost {
                    illustration: Some(Illustration::Position(self.view(&Reader::Spectator), None)),
                    ..with_deadline(doc)
                })
            }
            // Where it is secret who is late, it must also be secret whether anybody is.
            Event::Reminded { powers } if powers.is_empty() && !self.variant().has_secrets() => {
                None
            }
            Event::Reminded { .. } => self.reminder(None).ok().map(with_deadline),
            Event::LastCall { .. } => {
                let doc = self
                    .reminder(None)
                    .ok()
                    .filter(|_| self.last_call().is_some());
                doc.map(|doc| {
                    with_deadline(Document {
                        title: format!("{}: last call", self.name),
                        ..doc
                    })
                })
            }
            Event::Closed => self
                .closure()
                .map(|closure| self.said("closed", format!("{closure}.")).into()),
            event => self
                .public_words(event, None)
                .map(|(subject, text)| ChatPost {
                    due: if let Event::Scheduled { deadline, .. } = event {
                        *deadline
                    } else {
                        None
                    },
                    ..self.said(subject, text).into()
                }),
        })
    }

    /// The orders that `reader` has on file for `power`, on the map.
    pub fn orders_illustration(&self, reader: &Reader, power: Power) -> Option<Illustration<'_>> {
        let sheets = self
            .filed_sheets(reader, power, OrderKind::Orders, self.phase())
            .ok()?;
        let sheet = sheets
            .iter()
            .find(|sheet| sheet.editor.phase() == self.phase())?;
        Some(Illustration::Position(
            self.view(reader),
            Some(sheet.editor.legal_plans(&sheet.text)),
        ))
    }

    /// What `who` has to order now for `power`. Nothing, if no orders are wanted.
    pub fn call_for_orders(&self, who: &Recipient, power: Power) -> Option<ChatPost<'_>> {
        let is_due = self.parts(&who.reader()).iter().any(|part| part.is_due);
        if !is_due || *self.stage() != Stage::Playing || self.is_closed() {
            return None;
        }
        let mut doc = Document::new(self.titles(&self.round()));
        doc.text(self.units_words(who, power).join("\n"));
        let on_file = self.orders(&who.reader(), Some(power)).unwrap_or_default();
        let adjustments = on_file
            .iter()
            .filter(|_| self.phase().kind() == chancery_judge::PhaseKind::Adjustment);
        adjustments
            .flat_map(|receipt| &receipt.parts)
            .flat_map(|part| &part.review.missing)
            .for_each(|sentence| doc.text(sentence));
        Some(ChatPost {
            due: self.closing_time(),
            calls_reader: true,
            ..doc.into()
        })
    }

    /// `notice`, for its reader's own channel. Nothing, if it is out of date or says no more than the announcement.
    pub fn chat_notice(
        &self,
        notice: &Notice,
        number: usize,
        entry: &Entry,
        judged: Option<&Entry>,
    ) -> Result<Option<ChatPost<'_>>, DeskError> {
        let (reader, is_current) = (notice.to.reader(), self.is_of_open_season(number));
        let words = || self.notice(notice, entry, judged, None).map(ChatPost::from);
        Ok(match (&entry.event, notice.power) {
            (Event::Published(_), Some(power)) => {
                let call = self
                    .call_for_orders(&notice.to, power)
                    .filter(|_| is_current && judged.is_some());
                match self
                    .reader_of_results(notice)
                    .filter(|reader| *reader != Reader::Spectator && self.variant().has_secrets())
                {
                    Some(reader) => {
                        let mut results = self.chat_results(entry, judged, &reader)?;
                        results.calls_reader = true;
                        results
                            .docs
                            .extend(call.into_iter().flat_map(|call| call.docs));
                        Some(results)
                    }
                    None => call,
                }
            }
            (Event::Reminded { .. } | Event::LastCall { .. } | Event::Held(_), _)
                if !is_current =>
            {
                None
            }
            (Event::Submitted { .. } | Event::Rechecked(_), Some(power)) => Some(ChatPost {
                illustration: self
                    .orders_illustration(&reader, power)
                    .filter(|_| is_current),
                ..words()?
            }),
            (Event::LetterSent { .. }, _) => self.letter(entry, &reader).map(|letter| {
                let mut doc = Document::default();
                doc.quote(&letter.from, &letter.in_full(self));
                ChatPost {
                    calls_reader: Some(letter.sender) != notice.power,
                    ..doc.into()
                }
            }),
            _ => Some(ChatPost {
                due: self.closing_time().filter(|_| is_current),
                calls_reader: true,
                ..words()?
            }),
        })
    }
}
