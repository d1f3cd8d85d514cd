//! The bot and the webhook, against a stand-in for Discord.

mod commands;
mod orders;
mod outages;
mod secrets;
mod set_up;
mod webhook;
mod year;

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use chancery_discord::{Endpoint, Service, Setting};
use chancery_office::{Caller, Desk, Office};
use chancery_testkit::Operator;
use chancery_testkit::discord::*;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tempfile::TempDir;

const GAME: &str = "Vienna";

/// A Chancery, and a server that has its bot.
struct Club {
    office: Office,
    discord: StandIn,
    service: RefCell<Option<Service>>,
    folder: TempDir,
    clock: Arc<Mutex<Timestamp>>,
}

/// One user, and their orders channel.
#[derive(Clone, Copy)]
struct Seat {
    user: Id,
    channel: Id,
}

fn words(messages: &[Message]) -> String {
    Vec::from_iter(messages.iter().map(|message| &*message.content)).join("\n")
}

#[track_caller]
fn says(messages: Vec<Message>, wanted: &str) -> Vec<Message> {
    assert!(
        words(&messages).contains(wanted),
        "`{wanted}` is not in: {}",
        words(&messages)
    );
    messages
}

impl Club {
    fn without_bot() -> Self {
        _ = tracing_subscriber::fmt().with_test_writer().try_init();
        let (folder, clock) = (
            tempfile::tempdir().unwrap(),
            Arc::new(Mutex::new("2027-01-04T12:00Z".parse().unwrap())),
        );
        let club = Self {
            office: Office::open(folder.path()).unwrap(),
            discord: StandIn::start(ticking(&clock)),
            service: RefCell::default(),
            folder,
            clock,
        };
        club.start();
        club
    }

    fn new() -> Self {
        let club = Self::without_bot();
        club.office
            .set_discord_token(&Caller::Operator, Some(TOKEN))
            .unwrap();
        club.discord.await_bot();
        club
    }

    fn start(&self) {
        let setting = Setting {
            endpoint: Endpoint::StandIn(self.discord.port),
            site: Some("https://example.org".to_owned()),
            clock: Box::new(ticking(&self.clock)),
        };
        self.service
            .replace(Some(Service::start(self.folder.path(), setting).unwrap()));
    }

    fn stop(&self) {
        self.service.take().into_iter().for_each(Service::stop);
        self.discord.world().drop_connection(true);
    }

    fn now(&self) -> Timestamp {
        ticking(&self.clock)()
    }

    fn wait_hours(&self, hours: i64) {
        *self.clock.lock().unwrap() += SignedDuration::from_hours(hours);
    }

    /// What the site's scheduler does every second.
    fn tick(&self) {
        self.office
            .tick(self.now(), |_, outcome| drop(outcome.unwrap()))
            .unwrap();
    }

    #[track_caller]
    fn until<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        eventually(what, || {
            self.tick();
            found()
        })
    }

    fn desk(&self) -> Desk {
        self.office.operated(GAME).desk
    }

    #[track_caller]
    fn reaches(&self, season: &str) {
        self.until(season, || {
            Some(self.desk()).filter(|desk| desk.title(desk.phase()) == season)
        });
    }

    /// Waits until nothing is left to post.
    #[track_caller]
    fn settle(&self) {
        eventually("an empty queue", || {
            self.office
                .discord(GAME)
                .unwrap()
                .posts()
                .unwrap()
                .is_empty()
                .then_some(())
        });
    }

    fn user(&self, name: &str) -> Id {
        self.discord.world().add_user(name)
    }

    #[track_caller]
    fn channel(&self, user: Id, name: &str) -> Id {
        eventually(name, || self.discord.world().find(user, name).pop())
    }

    fn messages(&self, channel: Id) -> Vec<Message> {
        self.discord.world().channels[&channel].messages.clone()
    }

    /// Waits for a message that holds `wanted`, after the message `after`, from anybody but a person.
    #[track_caller]
    fn hears(&self, channel: Id, after: Id, wanted: &str) -> Message {
        let is_posted = |message: &Message| {
            message.author == BOT || !self.discord.world().users.contains_key(&message.author)
        };
        self.until(wanted, || {
            self.messages(channel).into_iter().find(|message| {
                message.id > after && is_posted(message) && message.content.contains(wanted)
            })
        })
    }

    #[track_caller]
    fn command(&self, user: Id, channel: Id, name: &str, options: Value) -> Vec<Message> {
        self.discord.command(user, channel, name, options)
    }

    /// The server's owner opens the game, and gives its public channel.
    #[track_caller]
    fn open(&self, mut options: Value) -> Id {
        options["name"] = json!(GAME);
        says(
            self.command(OWNER, GENERAL, "open", options),
            "Vienna is open",
        );
        let public = self.channel(OWNER, "vienna");
        self.hears(public, 0, "Press Join");
        public
    }

    /// Each joins with that power as their wish, and so gets it.
    #[track_caller]
    fn fill<const N: usize>(&self, public: Id, players: [(&str, &str); N]) -> [Seat; N] {
        let users = players.map(|(name, power)| {
            let user = self.user(name);
            self.command(user, public, "join", json!({ "powers": power }));
            (user, power)
        });
        users.map(|(user, power)| Seat {
            user,
            channel: self.channel(
                user,
                &if self.desk().names_its_players() {
                    power.to_lowercase()
                } else {
                    "orders".to_owned()
                },
            ),
        })
    }

    /// France against Austria, with its public channel.
    #[track_caller]
    fn duel(mut options: Value) -> (Self, Id, [Seat; 2]) {
        let club = Self::new();
        options["variant"] = json!("france-vs-austria");
        let public = club.open(options);
        let seats = club.fill(public, [("Finch", "France"), ("Adder", "Austria")]);
        seats
            .iter()
            .for_each(|seat| drop(club.hears(seat.channel, 0, "You play")));
        (club, public, seats)
    }

    fn write(&self, seat: Seat, text: &str) -> Id {
        self.discord.write(seat.user, seat.channel, text)
    }

    /// Writes, and waits for the receipt.
    #[track_caller]
    fn order(&self, seat: Seat, text: &str) -> (Id, Message) {
        let message = self.write(seat, text);
        (message, self.hears(seat.channel, message, ": orders of"))
    }

    fn latest(&self, channel: Id) -> Id {
        self.messages(channel)
            .last()
            .map_or(0, |message| message.id)
    }

    fn on_file(&self, power: &str) -> Vec<String> {
        let game = self.office.operated(GAME);
        let receipts = game
            .orders(game.desk.variant().power_named(power).ok())
            .unwrap();
        let mut lines = Vec::from_iter(
            receipts
                .iter()
                .flat_map(|receipt| &receipt.parts)
                .flat_map(|part| &part.review.lines)
                .map(|line| line.text.clone()),
        );
        lines.sort();
        lines
    }
}

/// Each reading is a moment later than the last, and whole seconds pass too.
fn ticking(clock: &Arc<Mutex<Timestamp>>) -> impl Fn() -> Timestamp + Send + Sync + use<> {
    let clock = clock.clone();
    move || {
        let mut now = clock.lock().unwrap();
        *now += SignedDuration::from_millis(20);
        *now
    }
}

impl Drop for Club {
    fn drop(&mut self) {
        self.stop();
        let world = self.discord.world();
        if std::thread::panicking() {
            for channel in world.channels.values() {
                eprintln!("#{}\n{}\n", channel.name, words(&channel.messages));
            }
            eprintln!(
                "{:#?}\n{:?}",
                world.offences,
                &world.requests[world.requests.len().saturating_sub(20)..]
            );
            return;
        }
        assert_eq!(world.offences, [""; 0]);
        assert!(
            world
                .seen_by(OWNER)
                .iter()
                .all(|message| !message.notified.contains(&SERVER))
        );
    }
}
