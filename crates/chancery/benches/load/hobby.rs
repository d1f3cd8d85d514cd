//! A data folder full of running games.

use anyhow::{Context, Result, ensure};
use chancery_game::judge::{Order, PhaseKind, Power};
use chancery_game::{Rulebook, Variant};
use chancery_office::{
    Account, Action, Caller, Command, Desk, Founding, Keyed, Office, OrderKind, Purpose, Reader,
    Settings, Via,
};
use chancery_testkit::{Dice, Operator, coherent_orders};
use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;

const PLAYERS: usize = 7;
/// How many games of the crowd are visited, evenly spread through it.
const VISITED: usize = 200;
/// How many games are played to each of the two years.
const VETERANS: usize = 20;

pub struct Hobby {
    pub folder: TempDir,
    pub size: usize,
    pub opening: Timestamp,
    /// That of the whole crowd, which has all its orders for Spring 1901 on file.
    pub deadline: Timestamp,
    pub crowd: Vec<Seat>,
    /// In Spring 1902 and in Spring 1920, with the same positions.
    pub young: Vec<Seat>,
    pub old: Vec<Seat>,
}

/// What one player needs in order to play.
pub struct Seat {
    pub game: String,
    pub power: String,
    pub phase: String,
    pub orders: String,
    pub session: String,
    pub api_key: String,
}

impl Hobby {
    pub fn of(size: usize) -> Result<Self> {
        eprintln!("Starting {size} games.");
        let (folder, opening) = (tempfile::tempdir()?, "2030-01-01T00:00Z".parse()?);
        let office = Office::open(folder.path())?;
        office.together(opening, || {
            let people = Vec::from_iter(
                (0..size).map(|number| office.account(&format!("Player {number}"), opening)),
            );
            let mut groups = people.chunks_exact(PLAYERS);
            let start = |name, players, now, seed| Match::start(&office, name, players, now, seed);
            let later = opening + SignedDuration::from_hours(72);
            let mut veterans = |year| -> Result<Vec<Seat>> {
                let play = |(seed, players)| {
                    start(format!("{year}-{seed}"), players, later, seed)?.until(year)
                };
                groups
                    .by_ref()
                    .take(VETERANS)
                    .enumerate()
                    .map(play)
                    .collect()
            };
            let (young, old) = (veterans(1902)?, veterans(1920)?);
            let (mut crowd, mut deadline) = (Vec::new(), None);
            for (seed, players) in (0..size).zip(groups.cycle()) {
                let mut play = start(format!("crowd-{seed}"), players, opening, seed)?;
                play.file_orders()?;
                deadline = play.desk.deadline();
                if seed % (size / VISITED) == 0 {
                    crowd.push(play.seat(crowd.len())?);
                }
            }
            let deadline = deadline.context("the games have no deadline")?;
            Ok(Self {
                folder,
                size,
                opening,
                deadline,
                crowd,
                young,
                old,
            })
        })
    }

    /// Starts games for so many more players, each with a session.
    pub fn tables(&self, players: usize) -> Result<Vec<Vec<Seat>>> {
        let (office, now) = (Office::open(self.folder.path())?, self.opening);
        let table = |number: usize| {
            let people = Vec::from_iter(
                (0..PLAYERS).map(|seat| office.account(&format!("Guest {number}-{seat}"), now)),
            );
            let mut play = Match::start(&office, format!("table-{number}"), &people, now, number)?;
            (0..PLAYERS).map(|seat| play.seat(seat)).collect()
        };
        office.together(now, || (0..players.div_ceil(PLAYERS)).map(table).collect())
    }
}

struct Match<'a> {
    office: &'a Office,
    desk: Desk,
    players: &'a [Account],
    now: Timestamp,
    dice: Dice,
}

impl<'a> Match<'a> {
    fn start(
        office: &'a Office,
        name: String,
        players: &'a [Account],
        now: Timestamp,
        seed: usize,
    ) -> Result<Self> {
        let (variant, settings) = (
            Variant::standard(),
            chancery_office::Keyed::with(&Settings::named("weekly")?, "visibility", "public")?,
        );
        let settings = settings.with("judging", "at-deadline")?;
        let founding = Founding::new(Rulebook::new(variant.preset()), settings, seed as u64);
        office.create(&name, &variant, founding, now)?;
        let mut desk = office.act(&name, Action::SetOpen(true), now)?.desk;
        for player in players {
            let sign_up = Action::SignUp {
                preferences: Vec::new(),
                as_standby: false,
                invitation: None,
            };
            desk = office
                .execute(&Caller::Account(player.clone()), &name, sign_up, now)?
                .desk;
        }
        let dice = Dice::new(seed as u64);
        Ok(Self {
            office,
            desk,
            players,
            now,
            dice,
        })
    }

    fn act(&mut self, command: Command) -> Result<()> {
        self.desk = self.office.act(self.desk.name(), command, self.now)?.desk;
        Ok(())
    }

    /// After 1901 every unit holds, so that the years change nothing but the history.
    fn orders(&mut self) -> Vec<(Power, String)> {
        let view = self.desk.view(&Reader::Gamesmaster);
        let hold = |power, unit| Order::new(power, chancery_game::judge::Command::Hold { unit });
        let holds = view
            .position()
            .units()
            .map(|unit| hold(unit.power, unit.space()));
        let mut orders = match view.phase().year() {
            1901 => coherent_orders(&mut self.dice, view.situation()),
            _ => Vec::new(),
        };
        let ordered = Vec::from_iter(orders.iter().map(|order| order.command.subject()));
        if view.phase().kind() == PhaseKind::Movement {
            orders.extend(holds.filter(|order| !ordered.contains(&order.command.subject())));
        }
        let sheet = |power| {
            let own = orders.iter().filter(|order| order.power == power);
            (
                power,
                own.map(|&it| self.desk.notation().order(view, it) + "\n")
                    .collect(),
            )
        };
        let sheets = view.variant().board().powers().map(sheet);
        sheets
            .filter(|sheet: &(_, String)| !sheet.1.is_empty())
            .collect()
    }

    fn file_orders(&mut self) -> Result<()> {
        for (power, text) in self.orders() {
            let (power, order_kind, via) = (Some(power), OrderKind::Orders, Via::Site);
            self.act(Command::Submit {
                power,
                order_kind,
                text,
                via,
                replace: true,
            })?;
        }
        Ok(())
    }

    fn until(mut self, year: u32) -> Result<Seat> {
        while self.desk.phase().year() < year {
            ensure!(!self.desk.is_over(), "{} has ended", self.desk.name());
            self.file_orders()?;
            self.act(Command::Judge { force: true })?;
        }
        self.file_orders()?;
        self.seat(0)
    }

    fn seat(&mut self, number: usize) -> Result<Seat> {
        let account = &self.players[number % PLAYERS];
        let power = self
            .office
            .game(
                &Caller::Account(account.clone()),
                self.desk.name(),
                self.now,
            )?
            .parts()[0]
            .power;
        let orders = self.orders().into_iter().find(|order| order.0 == power);
        Ok(Seat {
            game: self.desk.name().to_owned(),
            power: self.desk.power_name(power).to_owned(),
            phase: self.desk.variant().calendar().code(self.desk.phase()),
            orders: orders.context("the power has no units")?.1,
            session: self
                .office
                .open_session(account, self.now)?
                .reveal()
                .to_owned(),
            api_key: self
                .office
                .renew(account, Purpose::Api, self.now)?
                .reveal()
                .to_owned(),
        })
    }
}
