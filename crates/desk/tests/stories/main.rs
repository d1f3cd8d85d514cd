//! Games by correspondence, each told as a story on a simulated clock.

mod chance;
mod clock_votes;
mod computers;
mod conditions;
mod deadlines;
mod disruption;
mod edits;
mod ending;
mod markup;
mod misses;
mod mistakes;
mod money;
mod months;
mod orders;
mod paces;
mod presence;
mod press;
mod readiness;
mod seasons;
mod seats;
mod starting;
mod taps;

use std::sync::Arc;

use chancery_desk::*;
use chancery_document::*;
use chancery_game::{Rulebook, Setup, Variant};
use chancery_judge::Power;
use chancery_notation::Notation;
use jiff::Timestamp;
use jiff::civil::Time;

const PLAYERS: [&str; 7] = ["Ada", "Eve", "Fay", "Gus", "Ivo", "Ray", "Tom"];

struct Story {
    desk: Desk,
    log: Vec<Entry>,
    now: Timestamp,
    /// Each notice, with the number of its entry.
    outbox: Vec<(usize, Notice)>,
    pool: Vec<Name>,
}

fn person(name: &str) -> Name {
    name.parse().unwrap()
}

/// `SET key=value; key=value`.
fn settings(changes: &str) -> Settings {
    let (set, changes) = changes.split_once(' ').unwrap_or((changes, ""));
    let changes = changes.split(';').filter_map(|part| part.split_once('='));
    changes.fold(Settings::named(set).unwrap(), |settings, (key, value)| {
        settings.with(key, value).unwrap()
    })
}

fn utc(text: &str) -> Timestamp {
    Zone::UTC.parse(text, Time::MIN).unwrap()
}

impl Story {
    /// A standard game with the seven [`PLAYERS`], opened on Monday 4 January 2027.
    fn new(settings: &str) -> Self {
        Self::at(settings, "")
    }

    /// The same, from a typed position.
    fn at(settings: &str, position: &str) -> Self {
        Self::on("standard", settings, position)
    }

    fn on(variant: &str, settings: &str, position: &str) -> Self {
        Self::found(variant, settings, |notation, founding| {
            let powers = notation.variant().board().played_powers();
            founding.seats = PLAYERS
                .map(person)
                .into_iter()
                .zip(powers.map(|power| vec![power]))
                .collect();
            founding.position = (!position.is_empty()).then(|| {
                notation
                    .read(position)
                    .unwrap()
                    .position(founding.rulebook.rules())
                    .unwrap()
            });
        })
    }

    fn found(variant: &str, changes: &str, prepare: impl FnOnce(&Notation, &mut Founding)) -> Self {
        let variant = Variant::built_in(variant).unwrap();
        let mut founding = Founding::new(
            variant.adapt(Rulebook::new(variant.preset())),
            settings(changes),
            7,
        );
        let (notation, now) = (Arc::new(Notation::new(variant)), utc("2027-01-04 12:00"));
        prepare(&notation, &mut founding);
        let (desk, recorded) = Desk::open("Test", notation, founding, Context::at(now)).unwrap();
        let mut story = Self {
            desk,
            log: Vec::new(),
            now,
            outbox: Vec::new(),
            pool: Vec::new(),
        };
        story.keep(recorded);
        story
    }

    fn keep(&mut self, recorded: Vec<Recorded>) {
        for Recorded { entry, notices } in recorded {
            self.outbox
                .extend(notices.into_iter().map(|notice| (self.log.len(), notice)));
            self.log.push(entry);
        }
    }

    fn request(&mut self, request: Request) -> Result<(), DeskError> {
        let context = Context {
            log: &self.log,
            pool: &self.pool,
            ..Context::at(self.now)
        };
        let recorded = self.desk.handle(request, context)?;
        self.keep(recorded);
        Ok(())
    }

    fn try_as(&mut self, name: &str, command: Command) -> Result<(), DeskError> {
        let by = if name == "GM" {
            Actor::Gamesmaster
        } else {
            Actor::Player(self.desk.enroll(&person(name)))
        };
        self.request(Request::new(by, command))
    }

    #[track_caller]
    fn by(&mut self, name: &str, command: Command) {
        self.try_as(name, command).unwrap();
    }

    /// Somebody whom the game has yet to meet gets the id that would be theirs.
    fn player(&self, name: &str) -> Player {
        self.desk.roster().candidate(&person(name))
    }

    fn reader(&self, name: &str) -> Reader {
        Reader::Player(self.player(name))
    }

    fn sent_orders(&self, reader: &Reader) -> Vec<SentOrders> {
        self.log
            .iter()
            .filter_map(|entry| self.desk.sent_orders(entry, reader, None))
            .collect()
    }

    fn letters(&self, reader: &Reader) -> Vec<Letter> {
        self.log
            .iter()
            .filter_map(|entry| self.desk.letter(entry, reader))
            .collect()
    }

    fn replayed(&self) -> Desk {
        Desk::replay(
            "Test",
            Arc::new(self.desk.notation().clone()),
            self.desk.roster().clone(),
            &self.log,
        )
        .unwrap()
    }

    fn power(&self, name: &str) -> Power {
        self.desk.variant().power(name).unwrap()
    }

    fn submission(&self, power: &str, order_kind: OrderKind, text: &str) -> Command {
        let (power, text, via) = (
            self.desk.variant().power(power),
            text.to_owned(),
            Via::Other("post".to_owned()),
        );
        Command::Submit {
            power,
            order_kind,
            text,
            via,
            replace: false,
        }
    }

    /// Those of the latest orders.
    fn receipts(&self) -> Vec<Receipt> {
        let filing = self
            .log
            .iter()
            .rfind(|entry| matches!(entry.event, Event::Submitted { .. }));
        self.desk.receipts(filing.unwrap())
    }

    /// Gives the receipt.
    #[track_caller]
    fn file(&mut self, name: &str, power: &str, order_kind: OrderKind, text: &str) -> String {
        self.by(name, self.submission(power, order_kind, text));
        let receipts = self.receipts();
        receipts
            .iter()
            .map(|receipt| flat(&receipt.doc("Test")))
            .collect()
    }

    #[track_caller]
    fn order(&mut self, power: &str, text: &str) -> String {
        self.file("GM", power, OrderKind::Orders, text)
    }

    /// Every power but those named in `absent` orders one unit to hold in the coming moves.
    fn all_hold_but(&mut self, absent: &str) {
        for (power, units) in self.setup().units.unwrap() {
            if !absent.to_uppercase().contains(&power) {
                self.order(&power, &format!("{} H", units[0]));
            }
        }
    }

    /// Gives the public report.
    #[track_caller]
    fn judge(&mut self) -> String {
        self.by("GM", Command::Judge { force: true });
        self.report(&Reader::Spectator)
    }

    fn report_of(&self, report: Report, reader: &Reader) -> String {
        let bulletin = self.desk.bulletin(
            &self.log[report.published],
            report.judged.map(|it| &self.log[it]),
            reader,
        );
        flat(&bulletin.unwrap().doc(
            self.desk.settings().notation,
            &self.desk.settings().time_zone,
        ))
    }

    fn report(&self, reader: &Reader) -> String {
        self.report_of(self.desk.report(None).unwrap(), reader)
    }

    /// Lets time pass, with a scheduler that is never late.
    fn wait_until(&mut self, moment: &str) {
        let end = self.moment(moment);
        while let Some(due) = self.desk.due().filter(|&it| it <= end) {
            let length = self.log.len();
            self.now = self.now.max(due);
            self.tick();
            assert!(
                self.log.len() > length,
                "the clock was due, and did nothing"
            );
        }
        self.now = end;
    }

    fn tick(&mut self) {
        self.request(Request::new(Actor::Clock, Command::Tick))
            .unwrap();
    }

    fn moment(&self, text: &str) -> Timestamp {
        self.desk
            .settings()
            .time_zone
            .parse(text, Time::MIN)
            .unwrap()
    }

    #[track_caller]
    fn assert_deadline(&self, wall: &str) {
        assert_eq!(self.desk.deadline(), Some(self.moment(wall)));
    }

    fn setup(&self) -> Setup {
        Setup::of(self.desk.view(&Reader::Gamesmaster))
    }

    fn phase(&self) -> String {
        self.setup().phase.unwrap()
    }

    fn units(&self, power: &str) -> String {
        self.setup()
            .units
            .unwrap()
            .remove(&power.to_uppercase())
            .unwrap_or_default()
            .join(", ")
    }

    fn standing(&self, power: &str) -> Standing {
        self.desk
            .overview(&Reader::Gamesmaster)
            .powers
            .into_iter()
            .find(|standing| standing.name == power)
            .unwrap()
    }

    fn words(&self, (number, notice): &(usize, Notice)) -> String {
        let judged = match &self.log[*number].event {
            Event::Published(publication) => publication.judged.map(|it| &self.log[it]),
            _ => None,
        };
        flat(
            &self
                .desk
                .notice(
                    notice,
                    &self.log[*number],
                    judged,
                    &self.desk.settings().time_zone,
                )
                .unwrap(),
        )
    }

    /// All the notices for one person so far.
    fn mail(&self, name: &str) -> String {
        let to = if name == "GM" {
            Recipient::Gamesmaster
        } else {
            Recipient::Player(self.player(name))
        };
        self.outbox
            .iter()
            .filter(|it| it.1.to == to)
            .map(|it| self.words(it))
            .collect()
    }
}

/// Its words on one line, so that a test need not know where lines break.
fn flat(doc: &Document) -> String {
    Vec::from_iter(doc.plain().split_whitespace()).join(" ") + "\n"
}

/// Asserts that `text` has each of `wanted`, and none of those that begin with `!`.
#[track_caller]
fn check(text: &str, wanted: &[&str]) {
    for part in wanted {
        match part.strip_prefix('!') {
            Some(unwanted) => assert!(!text.contains(unwanted), "`{unwanted}` is in: {text}"),
            None => assert!(text.contains(part), "`{part}` is not in: {text}"),
        }
    }
}
