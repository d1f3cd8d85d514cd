//! Gives each game a round whenever it needs one. No game waits for another's.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle, Scope};
use std::time::{Duration, Instant};

use chancery_office::discord::{Activity, Snowflake};
use chancery_office::{Office, OfficeError, Offices};
use jiff::Timestamp;
use tokio::runtime::{Builder, Runtime};

use crate::api::{Api, Endpoint};
use crate::round::{self, Errand, Memory};
use crate::{check, gateway};

/// The site, mail and the command line write to the database too, so that is what is watched.
const LOOK_AT_THE_GAMES: Duration = Duration::from_millis(100);
/// The longest time between two rounds of one game.
const LONGEST_REST: Duration = Duration::from_secs(60);
const FIRST_REST_AFTER_A_FAULT: Duration = Duration::from_millis(500);
const ROUNDS_AT_ONCE: usize = 16;

pub struct Setting {
    pub endpoint: Endpoint,
    /// Where others find the site, if they can.
    pub site: Option<String>,
    pub clock: Box<dyn Fn() -> Timestamp + Send + Sync>,
}

pub struct Shared {
    pub setting: Setting,
    pub offices: Offices,
    signals: Sender<Signal>,
}

pub enum Signal {
    /// Something has happened in this channel.
    Changed(Snowflake),
    Connected,
    Disconnected,
    CheckAgain,
    Checked,
    /// Asks for all of a game's channels to be read, and to be told whether they were.
    Read(String, Sender<bool>),
    Finished(String, Box<Memory>),
    Stop,
}

impl Shared {
    pub fn signal(&self, signal: Signal) {
        // Nobody listens once the service has stopped.
        _ = self.signals.send(signal);
    }

    pub fn now(&self) -> Timestamp {
        (self.setting.clock)()
    }
}

/// Its threads may be cut off at any moment without harm.
pub struct Service {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

pub fn runtime() -> std::io::Result<Runtime> {
    Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()
}

impl Service {
    /// It posts by webhook, and runs the bot whenever there is a token.
    pub fn start(folder: &Path, setting: Setting) -> Result<Self, OfficeError> {
        let (signals, inbox) = channel();
        let shared = Arc::new(Shared {
            setting,
            offices: Offices::open(folder)?,
            signals,
        });
        let own = shared.clone();
        let thread = thread::spawn(move || match runtime() {
            Ok(runtime) => {
                thread::scope(|scope| Supervisor::new(&own, &runtime).run(scope, &inbox));
            }
            Err(cause) => tracing::error!("nothing can be sent to Discord: {cause}"),
        });
        Ok(Self { shared, thread })
    }

    /// Lets the rounds that have begun come to their end.
    pub fn stop(self) {
        self.shared.signal(Signal::Stop);
        _ = self.thread.join();
    }
}

/// One game's place in the supervisor.
struct Turn {
    /// Its round has it, while that runs.
    memory: Option<Box<Memory>>,
    errand: Errand,
    /// Who waits for the next round's reading.
    waiting: Vec<Sender<bool>>,
    stamp: String,
    last_round: Instant,
}

impl Default for Turn {
    fn default() -> Self {
        let errand = Errand {
            reads_all: true,
            ..Errand::default()
        };
        Self {
            memory: Some(Box::default()),
            errand,
            waiting: Vec::new(),
            stamp: String::new(),
            last_round: Instant::now(),
        }
    }
}

impl Turn {
    fn is_due(&self, activity: &Activity) -> bool {
        let Some(memory) = &self.memory else {
            return false;
        };
        let rest = match memory.faults {
            0 if activity.has_work => LOOK_AT_THE_GAMES,
            0 => LONGEST_REST,
            faults => (FIRST_REST_AFTER_A_FAULT * (1 << (faults - 1).min(10))).min(LONGEST_REST),
        };
        self.errand.reads_all
            || !self.errand.changed.is_empty()
            || self.stamp != activity.stamp
            || self.last_round.elapsed() >= rest
    }
}

struct Supervisor<'a> {
    shared: &'a Arc<Shared>,
    runtime: &'a Runtime,
    api: Arc<Api>,
    gateway: Option<tokio::task::JoinHandle<()>>,
    is_connected: bool,
    is_checking: bool,
    turns: HashMap<String, Turn>,
}

impl<'a> Supervisor<'a> {
    fn new(shared: &'a Arc<Shared>, runtime: &'a Runtime) -> Self {
        let api = Arc::new(Api::new(
            shared.setting.endpoint,
            None,
            runtime.handle().clone(),
        ));
        Self {
            shared,
            runtime,
            api,
            gateway: None,
            is_connected: false,
            is_checking: false,
            turns: HashMap::new(),
        }
    }

    fn run(mut self, scope: &'a Scope<'a, '_>, inbox: &Receiver<Signal>) {
        let (shared, mut last_fault) = (self.shared, None);
        loop {
            let signals = Vec::from_iter(
                inbox
                    .recv_timeout(LOOK_AT_THE_GAMES)
                    .into_iter()
                    .chain(inbox.try_iter()),
            );
            if signals.iter().any(|signal| matches!(signal, Signal::Stop)) {
                return self.gateway.iter().for_each(|task| task.abort());
            }
            let changed =
                Vec::from_iter(signals.into_iter().filter_map(|signal| self.take(signal)));
            let looked = shared
                .offices
                .with(|office| self.look(scope, office, changed))
                .flatten();
            let fault = looked.err().map(|fault| fault.to_string());
            if let Some(cause) = fault.as_ref().filter(|_| fault != last_fault) {
                tracing::error!("nothing can be sent to Discord: {cause}");
                self.read_everything();
            }
            last_fault = fault;
        }
    }

    fn read_everything(&mut self) {
        self.turns
            .values_mut()
            .for_each(|turn| turn.errand.reads_all = true);
    }

    /// Gives back those that need the database.
    fn take(&mut self, signal: Signal) -> Option<Signal> {
        match signal {
            Signal::Connected => {
                self.is_connected = true;
                self.read_everything();
            }
            Signal::Disconnected => self.is_connected = false,
            Signal::Checked => self.is_checking = false,
            Signal::Read(game, waiting) => {
                let turn = self.turns.entry(game).or_default();
                turn.errand.reads_all = true;
                turn.waiting.push(waiting);
            }
            Signal::Finished(game, memory) => {
                let turn = self.turns.entry(game).or_default();
                (turn.memory, turn.last_round) = (Some(memory), Instant::now());
            }
            signal => return Some(signal),
        }
        None
    }

    fn look(
        &mut self,
        scope: &'a Scope<'a, '_>,
        office: &Office,
        signals: Vec<Signal>,
    ) -> Result<(), OfficeError> {
        for signal in signals {
            match signal {
                Signal::Changed(channel) => {
                    let game = office.game_of_discord_channel(channel)?;
                    game.into_iter().for_each(|game| {
                        self.turns
                            .entry(game)
                            .or_default()
                            .errand
                            .changed
                            .push(channel);
                    });
                }
                _ => office.set_discord_findings(None)?,
            }
        }
        self.follow_token(scope, office)?;
        let activities = office.discord_activity(self.shared.now())?;
        self.turns.retain(|game, turn| {
            turn.memory.is_none() || activities.iter().any(|activity| activity.game == *game)
        });
        let mut running = self
            .turns
            .values()
            .filter(|turn| turn.memory.is_none())
            .count();
        let mut due = Vec::from_iter(activities.into_iter().filter(|activity| {
            self.turns
                .entry(activity.game.clone())
                .or_default()
                .is_due(activity)
        }));
        due.sort_by_key(|activity| self.turns[&activity.game].last_round);
        for activity in due {
            if running < ROUNDS_AT_ONCE {
                running += 1;
                self.start_round(scope, activity);
            }
        }
        Ok(())
    }

    fn follow_token(
        &mut self,
        scope: &'a Scope<'a, '_>,
        office: &Office,
    ) -> Result<(), OfficeError> {
        let token = office.discord_token()?;
        if token != self.api.token {
            self.gateway.iter().for_each(|task| task.abort());
            self.api = Arc::new(Api::new(
                self.shared.setting.endpoint,
                token,
                self.runtime.handle().clone(),
            ));
            self.gateway = Some(
                self.runtime
                    .spawn(gateway::keep(self.shared.clone(), self.api.clone())),
            );
            self.is_connected = false;
            self.read_everything();
        }
        if self.api.token.is_some() && !self.is_checking && office.discord_findings()?.is_none() {
            self.is_checking = true;
            let (shared, api) = (self.shared, self.api.clone());
            scope.spawn(move || {
                let findings = check::findings(&api);
                // The owner may have given another token meanwhile.
                let keep = |office: &Office| {
                    office.set_discord_findings(
                        Some(&findings)
                            .filter(|_| office.discord_token().is_ok_and(|now| now == api.token)),
                    )
                };
                if shared.offices.with(keep).flatten().is_err() {
                    thread::sleep(Duration::from_secs(5));
                }
                shared.signal(Signal::Checked);
            });
        }
        Ok(())
    }

    fn start_round(&mut self, scope: &'a Scope<'a, '_>, Activity { game, stamp, .. }: Activity) {
        let (shared, api) = (self.shared, self.api.clone());
        let turn = self.turns.entry(game.clone()).or_default();
        let errand = Errand {
            is_connected: self.is_connected,
            ..std::mem::take(&mut turn.errand)
        };
        let (mut memory, waiting) = (
            turn.memory.take().unwrap_or_default(),
            std::mem::take(&mut turn.waiting),
        );
        turn.stamp = stamp;
        scope.spawn(move || {
            let work = || {
                shared
                    .offices
                    .with(|office| round::run(shared, office, &api, &game, &errand, &mut memory))
            };
            if !matches!(catch_unwind(AssertUnwindSafe(work)), Ok(Ok(()))) {
                (memory.faults, memory.is_behind) = (memory.faults + 1, true);
            }
            waiting
                .iter()
                .for_each(|waiting| _ = waiting.send(!memory.is_behind));
            shared.signal(Signal::Finished(game, memory));
        });
    }
}
