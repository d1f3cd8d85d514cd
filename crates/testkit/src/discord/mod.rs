//! A stand-in for Discord on loopback, with one server. It is written from Discord's documentation, and uses none of the
//! bot's code. Its methods are what people do in Discord's own program.
#![allow(missing_docs)]

mod gateway;
mod http;
mod rest;
mod world;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub use self::world::*;

type Shared = Arc<Mutex<World>>;

fn lock(world: &Shared) -> MutexGuard<'_, World> {
    world.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for something that another thread is to bring about.
#[track_caller]
pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(
            start.elapsed() < Duration::from_secs(90),
            "this never came: {what}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct StandIn {
    pub port: u16,
    world: Shared,
    _runtime: Runtime,
}

impl StandIn {
    pub fn start(clock: impl Fn() -> Timestamp + Send + 'static) -> Self {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let [api, sockets] =
            [(); 2].map(|()| runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap());
        let [port, socket_port] =
            [&api, &sockets].map(|listener| listener.local_addr().unwrap().port());
        let world = Arc::new(Mutex::new(World::new(Box::new(clock), socket_port)));
        runtime.spawn(axum::serve(api, http::router(world.clone())).into_future());
        runtime.spawn(gateway::serve(sockets, world.clone()));
        Self {
            port,
            world,
            _runtime: runtime,
        }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        lock(&self.world)
    }

    pub fn await_bot(&self) {
        eventually("the bot's connection", || {
            self.world().socket.as_ref().map(drop)
        });
    }

    pub fn write(&self, user: Id, channel: Id, text: &str) -> Id {
        let mut world = self.world();
        assert!(
            world.may(user, channel, VIEW),
            "{user} cannot write in {channel}"
        );
        world.add_message(
            channel,
            Message {
                author: user,
                content: text.to_owned(),
                ..Message::default()
            },
        )
    }

    pub fn edit(&self, channel: Id, message: Id, text: &str) {
        let mut world = self.world();
        let now = world.now();
        let edited = world
            .channels
            .get_mut(&channel)
            .unwrap()
            .messages
            .iter_mut()
            .find(|old| old.id == message)
            .unwrap();
        (edited.content, edited.edited) = (text.to_owned(), Some(now));
        let edited = edited.clone();
        let event = world.message_json(channel, &edited);
        world.dispatch("MESSAGE_UPDATE", event);
    }

    pub fn delete(&self, channel: Id, message: Id) {
        let mut world = self.world();
        world
            .channels
            .get_mut(&channel)
            .unwrap()
            .messages
            .retain(|old| old.id != message);
        world.dispatch(
            "MESSAGE_DELETE",
            json!({ "id": message.to_string(), "channel_id": channel.to_string() }),
        );
    }

    /// `name` may have a subcommand after a space. Gives what only `user` is shown.
    #[track_caller]
    pub fn command(&self, user: Id, channel: Id, name: &str, options: Value) -> Vec<Message> {
        let data = self.world().command_json(name, &options, None);
        self.interact(user, channel, 2, data).messages
    }

    /// The values that are offered while `focused` is typed.
    #[track_caller]
    pub fn complete(
        &self,
        user: Id,
        channel: Id,
        name: &str,
        focused: &str,
        typed: &str,
    ) -> Vec<String> {
        let data = self
            .world()
            .command_json(name, &json!({ focused: typed }), Some(focused));
        self.interact(user, channel, 4, data).choices
    }

    #[track_caller]
    pub fn press(&self, user: Id, channel: Id, message: &Message, label: &str) -> Vec<Message> {
        let button = message
            .buttons
            .iter()
            .find(|button| button.0.starts_with(label));
        let (_, id) = button.unwrap_or_else(|| panic!("no button {label} in {message:?}"));
        self.interact(
            user,
            channel,
            3,
            json!({ "custom_id": id, "component_type": 2 }),
        )
        .messages
    }

    #[track_caller]
    fn interact(&self, user: Id, channel: Id, kind: u8, data: Value) -> Interaction {
        self.await_bot();
        let id = self.world().begin_interaction(user, channel, kind, data);
        eventually("an answer", || {
            Some(self.world().interactions[&id].clone())
                .filter(|interaction| interaction.is_answered)
        })
    }
}
