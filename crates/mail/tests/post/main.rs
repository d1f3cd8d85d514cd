//! Play by mail, message by message, on a clock that the tests turn.

mod clients;
mod commands;
mod harm;
mod letters;
mod mailbox;
mod replies;
mod sending;
mod settings;
mod timing;

use std::cell::Cell;
use std::sync::{LazyLock, Mutex};

use chancery_game::{Rulebook, Variant};
use chancery_mail::{Fate, Maps, Settings};
use chancery_office::{
    Caller, Channel, Command, Desk, Founding, GameContext, Keyed, Office, OrderKind, Reader, Via,
    Zone,
};
use chancery_testkit::Operator;
use jiff::{SignedDuration, Timestamp};
use mail_parser::MessageParser;
use tempfile::TempDir;

static MAPS: LazyLock<Mutex<Maps>> = LazyLock::new(Mutex::default);

type Pairs<'a> = &'a [(&'a str, &'a str)];

const PLAYERS: Pairs = &[
    ("Adder", "Austria"),
    ("Egret", "England"),
    ("Finch", "France"),
    ("Grebe", "Germany"),
    ("Ibis", "Italy"),
    ("Raven", "Russia"),
    ("Tern", "Turkey"),
];

/// A message of Chancery's, as its reader sees it.
#[derive(Clone, Debug)]
struct Mail {
    to: String,
    subject: String,
    id: String,
    text: String,
    html: String,
    raw: String,
}

impl Mail {
    fn parse(raw: &[u8]) -> Self {
        let message = MessageParser::default().parse(raw).unwrap();
        Self {
            to: message
                .to()
                .unwrap()
                .first()
                .unwrap()
                .address()
                .unwrap()
                .to_owned(),
            subject: message.subject().unwrap().to_owned(),
            id: message.message_id().unwrap().to_owned(),
            text: message.body_text(0).unwrap().replace("\r\n", "\n"),
            html: message.body_html(0).unwrap().replace("\r\n", "\n"),
            raw: String::from_utf8_lossy(raw).into_owned(),
        }
    }

    fn words(&self) -> String {
        Vec::from_iter(self.text.split_whitespace()).join(" ")
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(
            self.words().contains(words),
            "no “{words}” in:\n{}",
            self.text
        );
        self
    }

    #[track_caller]
    fn omits(&self, words: &str) -> &Self {
        let is_there = [&self.words(), &self.html, &self.subject]
            .iter()
            .any(|text| text.contains(words));
        assert!(!is_there, "“{words}” is in:\n{}", self.text);
        self
    }

    fn quoted(&self) -> String {
        self.text
            .lines()
            .map(|line| format!("> {line}\n"))
            .collect()
    }

    fn code(&self) -> &str {
        self.id.split('@').next().unwrap()
    }

    /// Of an invitation.
    fn password(&self) -> &str {
        let line = self
            .text
            .lines()
            .find(|line| line.starts_with("SIGNON"))
            .unwrap();
        line.rsplit(' ').next().unwrap()
    }
}

/// The game Vienna, in which each player has an address and has been sent all their mail.
struct Post {
    office: Office,
    folder: TempDir,
    settings: Settings,
    now: Cell<Timestamp>,
    sent: std::cell::RefCell<Vec<Mail>>,
    written: Cell<u32>,
}

fn address(name: &str) -> String {
    format!("{}@example.org", name.to_lowercase())
}

fn settings(folder: &TempDir, environment: Pairs) -> Settings {
    let all = [
        environment,
        &[("CHANCERY_MAIL_FROM", "Chancery <judge@example.org>")],
    ]
    .concat();
    let lookup = |name: &str| all.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
    Settings::load(folder.path(), lookup).unwrap().unwrap()
}

impl Post {
    fn new(changes: Pairs) -> Self {
        Self::of("standard", PLAYERS, changes)
    }

    /// A seat's powers are joined by `+`.
    fn of(variant: &str, players: Pairs, changes: Pairs) -> Self {
        let post = Self::unsent(variant, players, changes);
        post.drain();
        post
    }

    fn unsent(variant: &str, players: Pairs, changes: Pairs) -> Self {
        let (folder, variant) = (
            tempfile::tempdir().unwrap(),
            Variant::built_in(variant).unwrap(),
        );
        let (office, now) = (
            Office::open(folder.path()).unwrap(),
            "2027-01-04T12:00Z".parse().unwrap(),
        );
        let weekly = chancery_office::Settings::named("weekly").unwrap();
        let terms = changes
            .iter()
            .try_fold(weekly, |settings, set| settings.with(set.0, set.1));
        let mut founding = Founding::new(Rulebook::new(variant.preset()), terms.unwrap(), 1);
        for (name, powers) in players {
            let powers = powers
                .split('+')
                .map(|part| variant.power_named(part).unwrap());
            founding
                .seats
                .push((name.parse().unwrap(), powers.collect()));
        }
        office.create("Vienna", &variant, founding, now).unwrap();
        let people = players.iter().map(|(name, _)| Some(*name));
        for name in people.chain([None]) {
            office
                .invite_by_mail("Vienna", name, &address(name.unwrap_or("Owl")), now)
                .unwrap();
        }
        Self {
            settings: settings(&folder, &[("CHANCERY_URL", "https://example.org")]),
            office,
            folder,
            now: Cell::new(now),
            sent: Default::default(),
            written: Cell::new(0),
        }
    }

    fn wait(&self, minutes: i64) {
        self.now
            .set(self.now.get() + SignedDuration::from_mins(minutes));
    }

    /// Sends all that is due, and gives it.
    fn drain(&self) -> Vec<Mail> {
        let (office, now, mut sent) = (&self.office, self.now.get(), Vec::new());
        while let Some(queued) = office.next_to_send(Channel::Mail, now).unwrap() {
            let raw = chancery_mail::compose(
                office,
                &self.settings,
                &queued,
                &mut MAPS.lock().unwrap(),
                now,
            )
            .unwrap();
            sent.extend(raw.as_deref().map(Mail::parse));
            office.mark_delivered(&queued).unwrap();
        }
        self.sent.borrow_mut().extend(sent.clone());
        sent
    }

    /// The latest to `name` whose subject has `subject` in it.
    #[track_caller]
    fn mail(&self, name: &str, subject: &str) -> Mail {
        self.drain();
        let sent = self.sent.borrow();
        let found = sent
            .iter()
            .rfind(|mail| mail.to == address(name) && mail.subject.contains(subject));
        found
            .unwrap_or_else(|| panic!("{name} has no mail about “{subject}”"))
            .clone()
    }

    /// The headers of a new message from `name`.
    fn headers(&self, name: &str) -> String {
        self.written.set(self.written.get() + 1);
        format!(
            "From: {name} <{}>\nMessage-ID: <{}@example.org>\n",
            address(name),
            self.written.get()
        )
    }

    fn deliver(&self, raw: &str) -> Fate {
        self.deliver_late(raw.replace('\n', "\r\n").as_bytes(), self.now.get())
    }

    fn deliver_late(&self, raw: &[u8], arrived: Timestamp) -> Fate {
        chancery_mail::receive(&self.office, raw, arrived, self.now.get()).unwrap()
    }

    fn write(&self, name: &str, text: &str) -> Fate {
        self.deliver(&format!("{}\n{text}\n", self.headers(name)))
    }

    fn draft(&self, name: &str, to: &Mail, text: &str) -> String {
        let attribution = "On Mon, Jan 4, 2027 at 12:00 PM Chancery <judge@example.org> wrote:";
        format!(
            "{}In-Reply-To: <{}>\n\n{text}\n\n{attribution}\n{}",
            self.headers(name),
            to.id,
            to.quoted()
        )
    }

    fn reply(&self, name: &str, to: &Mail, text: &str) -> Fate {
        self.deliver(&self.draft(name, to, text))
    }

    /// Replies to their latest mail that is no letter, and gives the last that comes back.
    #[track_caller]
    fn say(&self, name: &str, text: &str) -> Mail {
        self.drain();
        let is_notice =
            |mail: &&Mail| mail.to == address(name) && !mail.subject.contains("a letter from");
        let latest = self.sent.borrow().iter().rfind(is_notice).unwrap().clone();
        assert_eq!(self.reply(name, &latest, text), Fate::Taken);
        self.drain()
            .into_iter()
            .rfind(|mail| mail.to == address(name))
            .expect("an answer")
    }

    fn game(&self) -> GameContext<'_> {
        self.office
            .game(&Caller::Operator, "Vienna", self.now.get())
            .unwrap()
    }

    fn desk(&self) -> Desk {
        self.game().desk
    }

    fn troubles(&self) -> Vec<String> {
        self.game()
            .mail_troubles()
            .unwrap()
            .iter()
            .map(|trouble| trouble.words(&Zone::UTC))
            .collect()
    }

    /// The oldest first.
    fn letters(&self) -> impl Iterator<Item = chancery_office::LetterContent> {
        self.game()
            .letters(&Default::default())
            .unwrap()
            .into_iter()
            .rev()
            .map(|letter| letter.content)
    }

    /// For the open season.
    fn on_file(&self, power: &str) -> Vec<String> {
        let desk = self.desk();
        let power = desk.variant().power_named(power).unwrap();
        let receipt = desk
            .orders(&Reader::Power(power), Some(power))
            .unwrap()
            .remove(0);
        let lines = receipt
            .parts
            .into_iter()
            .take(1)
            .flat_map(|receipt_part| receipt_part.review.lines);
        lines.map(|line| line.text).collect()
    }

    fn decree(&self, action: impl Into<chancery_office::Action>) {
        self.game().execute(action.into()).unwrap();
    }

    fn paste(&self, text: &str, replace: bool) {
        self.decree(Command::Submit {
            power: None,
            order_kind: OrderKind::Orders,
            text: text.to_owned(),
            via: Via::Site,
            replace,
        });
    }

    fn judge(&self) {
        self.decree(Command::Judge { force: true });
    }

    fn tick(&self) {
        self.office
            .tick(self.now.get(), |_, outcome| drop(outcome.unwrap()))
            .unwrap();
    }

    /// All that the database holds.
    fn stored(&self) -> String {
        let copy = self
            .folder
            .path()
            .join(format!("copy-{}.db", self.written.get()));
        self.office.backup(&copy).unwrap();
        String::from_utf8_lossy(&std::fs::read(copy).unwrap()).into_owned()
    }
}
