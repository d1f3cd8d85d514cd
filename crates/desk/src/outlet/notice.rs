//! Who is told of each event, and in what words. The words are made only when they are sent.

use std::fmt;

use chancery_document::{Document, list};
use chancery_judge::Power;

use super::{Reader, Role};
use crate::assignment::Assignment;
use crate::event::{Cause, Filing, News, SeatNews};
use crate::{
    Actor, Desk, DeskError, Entry, Event, Hold, OrderKind, Player, Sealed, Stage, Via, Zone,
};

pub(super) const SUMMONS: &str =
    "The game starts when all are present. Open it, and say that you are here.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipient {
    Player(Player),
    Gamesmaster,
}

impl Recipient {
    pub fn person(&self) -> Option<&Player> {
        match self {
            Self::Player(person) => Some(person),
            Self::Gamesmaster => None,
        }
    }

    pub fn reader(&self) -> Reader {
        self.person()
            .cloned()
            .map_or(Reader::Gamesmaster, Reader::Player)
    }

    pub fn actor(&self) -> Actor {
        self.person()
            .cloned()
            .map_or(Actor::Gamesmaster, Actor::Player)
    }
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(
            self.person()
                .map_or("the gamesmaster", |player| player.name.as_str()),
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub to: Recipient,
    /// The power that it concerns. Each of a player's secret powers has notices of its own.
    pub power: Option<Power>,
}

fn to(person: &Player, power: Option<Power>) -> Notice {
    let to = Recipient::Player(person.clone());
    Notice { to, power }
}

fn to_players(assignment: &Assignment) -> impl Iterator<Item = Notice> {
    assignment
        .players()
        .map(|player| to(player, Some(assignment.power())))
}

impl Desk {
    /// One notice for each person in the game, about no secret power.
    fn to_everybody(&self) -> Vec<Notice> {
        let (mut assignments, mut notices) = (
            Vec::from_iter(&self.state.assignments),
            Vec::<Notice>::new(),
        );
        assignments.sort_by_key(|assignment| assignment.secret);
        for assignment in assignments {
            for person in assignment.players().chain(assignment.standby()) {
                let notice = to(person, (!assignment.secret).then(|| assignment.power()));
                if notices.iter().all(|other| other.to != notice.to) {
                    notices.push(notice);
                }
            }
        }
        notices
    }

    /// Results get forwarded, so each secret power is asked for its orders in a notice of its own.
    fn to_secret_powers(&self) -> Vec<Notice> {
        let is_due = |assignment: &&Assignment| {
            assignment.secret && !self.is_over() && self.is_due(assignment.power(), &self.round())
        };
        let assignments = self.state.assignments.iter().filter(is_due);
        let people = assignments.flat_map(|assignment| {
            let people = assignment.players().chain(assignment.standby());
            people.map(|player| to(player, Some(assignment.power())))
        });
        people.collect()
    }

    fn is_for_secret_power(&self, notice: &Notice) -> bool {
        let assignment = notice.power.and_then(|power| self.assignment(power).ok());
        assignment.is_some_and(|assignment| assignment.secret)
    }

    /// Whose results a publication's notice carries, unless it is a secret power's call for orders.
    /// They name no secret power of their reader.
    pub fn reader_of_results(&self, notice: &Notice) -> Option<Reader> {
        let has_secret_powers = self.variant().seat_plan().secret_powers() > 0;
        let is_shared = has_secret_powers || notice.to == Recipient::Gamesmaster;
        let reader = if is_shared {
            Reader::Spectator
        } else {
            notice.to.reader()
        };
        (!self.is_for_secret_power(notice)).then_some(reader)
    }

    /// What somebody is told when their address is entered. It names none of their powers.
    pub fn invitation(&self, to: &Recipient, zone: &Zone) -> Document {
        let mut doc = Document::new(format!("{}: welcome", self.name));
        let part = to
            .person()
            .map_or("as its gamesmaster".to_owned(), |player| {
                format!("as {player}")
            });
        let variant = self.variant().title();
        doc.text(format!(
            "You are in the Diplomacy game {} ({variant}), {part}.",
            self.name
        ));
        doc.text(match self.stage() {
            Stage::Forming => "You will hear when it starts.".to_owned(),
            Stage::Playing => self.deadline_words(&self.round(), self.deadline(), zone),
            Stage::Ended(_) => "It is over.".to_owned(),
        });
        doc
    }

    pub(crate) fn notices_of(&self, event: &Event) -> Vec<Notice> {
        let assignments = |powers: &[Power]| {
            Vec::from_iter(powers.iter().filter_map(|&it| self.assignment(it).ok()))
        };
        let to_author = |filing: &Filing| {
            filing
                .author
                .as_ref()
                .map(|player| to(player, Some(filing.power)))
        };
        let gamesmaster = Notice {
            to: Recipient::Gamesmaster,
            power: None,
        };
        match event {
            Event::Started { .. } => self.state.assignments.iter().flat_map(to_players).collect(),
            Event::Summoned(people) => people.iter().map(|person| to(person, None)).collect(),
            // The screen is the receipt for a tap.
            Event::Submitted { via: Via::Tap, .. } => Vec::new(),
            Event::Submitted { filings, .. } => filings.iter().filter_map(to_author).collect(),
            Event::Rechecked(filing) => to_author(filing).into_iter().collect(),
            Event::Scheduled {
                cause: Cause::NewSeason,
                ..
            } => Vec::new(),
            Event::Published(_) => [self.to_everybody(), self.to_secret_powers()].concat(),
            Event::Scheduled { .. }
            | Event::Paused
            | Event::PausedByVote
            | Event::News(News::Proposed { .. } | News::ProposalWithdrawn { .. }) => {
                self.to_everybody()
            }
            Event::Restored => [self.to_everybody(), vec![gamesmaster]].concat(),
            Event::News(News::Deserted) => vec![gamesmaster],
            Event::Reminded { powers } | Event::LastCall { powers, .. } => {
                let called = |assignment: &Assignment| {
                    assignment
                        .standby()
                        .map(|player| to(player, Some(assignment.power())))
                };
                assignments(powers)
                    .into_iter()
                    .flat_map(|assignment| to_players(assignment).chain(called(assignment)))
                    .collect()
            }
            Event::Held(Hold::Deputies(powers)) => {
                let deputy = |&power: &Power| {
                    self.file(power)
                        .deputy()
                        .map(|player| to(player, Some(power)))
                };
                powers
                    .iter()
                    .filter_map(deputy)
                    .chain([gamesmaster])
                    .collect()
            }
            Event::Held(Hold::FullSet) => self
                .missing()
                .flat_map(to_players)
                .chain([gamesmaster])
                .collect(),
            Event::Held(Hold::Gamesmaster) => vec![gamesmaster],
            Event::LetterSent { to: powers, .. } => {
                let readers = |&power: &Power| {
                    assignments(&[power])
                        .into_iter()
                        .flat_map(Assignment::players)
                        .map(move |player| to(player, Some(power)))
                };
                powers.iter().flat_map(readers).collect()
            }
            Event::News(News::Of(power, seat_news)) => match seat_news {
                SeatNews::StandbyCalled(Some(person))
                | SeatNews::StandbyFound(person)
                | SeatNews::Returned(Some(person))
                | SeatNews::StandbySeated(person)
                | SeatNews::Seated(person)
                | SeatNews::Substitute(Some(person)) => vec![to(person, Some(*power))],
                SeatNews::Missed { counts: true } | SeatNews::SealedUsed | SeatNews::Disorder => {
                    assignments(&[*power])
                        .into_iter()
                        .flat_map(to_players)
                        .collect()
                }
                _ => Vec::new(),
            },
            Event::Opened(_)
            | Event::Configured(_)
            | Event::Joined(_)
            | Event::Left(_)
            | Event::StartPassed
            | Event::Departed(_)
            | Event::PastRecorded { .. }
            | Event::Repositioned(_)
            | Event::StandbysListed(_)
            | Event::Readied { .. }
            | Event::OrdersDropped { .. }
            | Event::SeparationAsked { .. }
            | Event::Judged(_)
            | Event::AbsenceBooked { .. }
            | Event::AbsenceCancelled { .. }
            | Event::PressRevised { .. }
            | Event::StandingsChanged
            | Event::Carried(_)
            | Event::Closed
            | Event::PressSent(_)
            | Event::PressCut { .. }
            | Event::PressWithdrawn { .. }
            | Event::ContactOffered(_)
            | Event::Voted { .. }
            | Event::VotesDropped { .. }
            | Event::Ended(_)
            | Event::Revealed { .. }
            | Event::News(_) => Vec::new(),
        }
    }

    /// A standby's orders are for nobody else, and a gamesmaster who plays reads only their own.
    pub fn gamesmaster_may_read(&self, notice: &Notice, entry: &Entry) -> bool {
        let is_standbys = matches!(
            entry.event,
            Event::Submitted {
                order_kind: OrderKind::Standby,
                ..
            }
        );
        notice.to == Recipient::Gamesmaster || (self.sees_all(&Reader::Gamesmaster) && !is_standbys)
    }

    /// The words of `notice`, which came of `entry`. `judged` is the entry that it points at, if
    /// it is a publication. With no `zone`, they leave the deadline out.
    pub fn notice<'z>(
        &self,
        notice: &Notice,
        entry: &Entry,
        judged: Option<&Entry>,
        zone: impl Into<Option<&'z Zone>>,
    ) -> Result<Document, DeskError> {
        let (reader, zone) = (notice.to.reader(), zone.into());
        let power = notice
            .power
            .map(|power| self.seat_name(power))
            .unwrap_or_default();
        let due = self.deadline_words(&self.round(), self.deadline(), zone);
        let (subject, text) = match &entry.event {
            Event::Published(_) => match self.reader_of_results(notice) {
                Some(reader) => {
                    let bulletin = self.bulletin(entry, judged, &reader)?;
                    let mut docs = bulletin.docs(self.settings().notation, zone).into_iter();
                    let mut doc = docs.next().unwrap_or_default();
                    doc.blocks.extend(docs.flat_map(|end_game| end_game.blocks));
                    return Ok(doc);
                }
                None => (
                    "your secret power",
                    format!("This notice is for the orders of {power}. {due}"),
                ),
            },
            Event::Submitted { filings, .. } => {
                let own = filings
                    .iter()
                    .find(|filing| Some(filing.power) == notice.power);
                return Ok(own
                    .map(|filing| filing.receipt.doc(&self.name))
                    .unwrap_or_default());
            }
            Event::Rechecked(filing) => {
                let mut doc = filing.receipt.doc(&self.name);
                doc.text("The position has been corrected, so these orders were checked again.");
                return Ok(doc);
            }
            Event::LetterSent { .. } => {
                let letter = self.letter(entry, &reader).ok_or(DeskError::NotYours)?;
                let mut doc =
                    Document::new(format!("{}: a letter from {}", self.name, letter.from));
                doc.quote(
                    format!("{} to {}:", letter.from, letter.to),
                    &letter.in_full(self),
                );
                return Ok(doc);
            }
            Event::Started { .. } => ("the game has started", format!("You play {power}. {due}")),
            Event::Reminded { .. }
                if notice
                    .power
                    .is_some_and(|power| self.has_ordered(power, &self.round())) =>
            {
                (
                    "reminder",
                    format!("Some orders of {power} are still missing. {due}"),
                )
            }
            Event::Reminded { .. } => (
                "reminder",
                format!("No orders have come for {power}. {due}"),
            ),
            Event::LastCall { until, .. } => (
                "last call",
                format!(
                    "The deadline has passed with no orders for {power}. You can still send them{}.",
                    zone.map(|zone| format!(" until {}", zone.words(*until)))
                        .unwrap_or_default()
                ),
            ),
            Event::Held(hold) => ("the deadline has passed", self.hold_words(hold, notice)),
            Event::News(News::Of(_, seat_news)) => seat_news_notice(seat_news, &power, &due),
            event => self.public_words(event, zone).ok_or(DeskError::Damaged(
                "a notice is about an event that has none",
            ))?,
        };
        let mut doc = Document::new(format!("{}: {subject}", self.name));
        doc.text(text);
        Ok(doc)
    }

    /// The subject and the text of a notice that is the same for all who get it.
    pub(super) fn public_words(
        &self,
        event: &Event,
        zone: Option<&Zone>,
    ) -> Option<(&'static str, String)> {
        Some(match event {
            Event::Summoned(_) => ("the table is full", SUMMONS.to_owned()),
            Event::Paused | Event::PausedByVote => (
                "paused",
                "The game is paused, and has no deadline for now.".to_owned(),
            ),
            Event::Restored => ("restored from a backup", self.restoration_words()),
            Event::Scheduled { cause, deadline } => {
                let due = self.deadline_words(&self.round(), *deadline, zone);
                ("a new deadline", format!("{} {due}", cause_words(*cause)))
            }
            Event::News(news) => {
                let subject = if *news == News::Deserted {
                    "every player has left"
                } else {
                    "a proposal"
                };
                (subject, self.news_words(news, &Reader::Spectator)?)
            }
            _ => return None,
        })
    }

    /// What `who` has to order for `power`, and for the other powers that share a notice with it.
    pub fn units_words(&self, who: &Recipient, power: Power) -> Vec<String> {
        let (parts, view, mut sentences) = (
            self.parts(&who.reader()),
            self.view(&Reader::Power(power)),
            Vec::new(),
        );
        let is_secret = parts.iter().any(|part| part.power == power && part.secret);
        let own = parts
            .iter()
            .filter(|part| part.power == power || !(is_secret || part.secret));
        for part in own.filter(|part| !matches!(part.role, Role::Deputy { .. })) {
            let units = list(self.notation.units_of(view.position(), part.power), "and");
            sentences.extend(
                (!units.is_empty())
                    .then(|| format!("{} has {units}.", self.power_name(part.power))),
            );
            let dislodged = view
                .position()
                .dislodged()
                .filter(|unit| unit.power == part.power);
            let dislodged = list(dislodged.map(|unit| self.notation.unit(unit)), "and");
            sentences.extend(
                (!dislodged.is_empty()).then(|| format!("{dislodged} must retreat or disband.")),
            );
        }
        sentences
    }

    fn hold_words(&self, hold: &Hold, notice: &Notice) -> String {
        let season = self.titles(&self.round());
        let Some(power) = notice.power else {
            let awaited = self.overview(&Reader::Gamesmaster).waiting;
            return format!(
                "{season} is waiting for {}.",
                awaited.as_deref().unwrap_or("nothing now")
            );
        };
        let name = self.power_name(power);
        match (hold, self.file(power).sealed) {
            (Hold::Deputies(_), Some(Sealed::Deputy { person, guidance }))
                if notice.to == Recipient::Player(person.clone()) =>
            {
                format!(
                    "{name} has sent no orders for {season}, and named you to send them. The guidance is: {guidance}"
                )
            }
            _ => format!("{season} is waiting for the orders of {name}."),
        }
    }
}

fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::NewSeason | Cause::Gamesmaster => "The gamesmaster has moved the deadline.",
        Cause::Zine => "The zine has set its deadline.",
        Cause::Resumed => "The game goes on.",
        Cause::Newcomer => "A new player has taken a seat, and has time to order.",
        Cause::WrongClock => "The site's clock was wrong, so the deadline is set again.",
        Cause::Vote => "The players have voted for more time.",
        Cause::Absence => "A player will be away.",
        Cause::Grace => {
            "The season could not be judged on time, so nobody has missed the turn yet."
        }
    }
}

fn seat_news_notice(seat_news: &SeatNews, power: &str, due: &str) -> (&'static str, String) {
    match seat_news {
        SeatNews::StandbyCalled(_) | SeatNews::StandbyFound(_) => (
            "standby orders wanted",
            format!(
                "Please send orders for {power}. They are used only if its player sends none, \
                and if your moves are used, you take over the power. {due}"
            ),
        ),
        SeatNews::Returned(_) => (
            "standby orders not needed",
            format!("The player of {power} is back. Thank you for standing by."),
        ),
        SeatNews::Missed { .. } => (
            "a missed turn",
            format!("No orders came for {power}. Send the next ones to keep the seat. {due}"),
        ),
        SeatNews::SealedUsed => (
            "sealed orders used",
            format!("The sealed orders of {power} were used. You may leave new ones."),
        ),
        SeatNews::Disorder => (
            "civil disorder",
            format!("{power} is in civil disorder. Send orders to take control of it again."),
        ),
        _ => ("your power", format!("You now play {power}. {due}")),
    }
}
