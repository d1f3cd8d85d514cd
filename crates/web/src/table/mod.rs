//! The screen on which a game is played: its map, the visitor's orders, their talk, and where it stands.
//!
//! Each pane has an address, which gives the whole table with that pane in front. With `only`, the
//! script gets just the panes that it names.

pub mod letters;
pub mod ordering;
mod orders;
pub mod past;
pub mod plans;
mod summary;
mod talk;
pub mod target;
mod thread;

use askama::Template;
use chancery_atlas::{Picture, Subject};
use chancery_game::Level;
use chancery_office::{Reader, Task};

use self::orders::OrdersPane;
pub use self::summary::Summary;
use self::talk::TalkPane;
use crate::game::forming;
use crate::game_visit::GameVisit;
use crate::parts::task_link;
use crate::visit::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Map,
    Orders,
    Talk,
    Game,
}

impl Pane {
    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Orders => "orders",
            Self::Talk => "talk",
            Self::Game => "game",
        }
    }
}

#[derive(Template)]
#[template(path = "table/table.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    front: Pane,
    map: Option<String>,
    /// The level that the map shows, if it shows one.
    level: Option<Level>,
    orders: Option<OrdersPane<'a>>,
    /// What the orders look like, if the map is not sent.
    plans: Option<String>,
    talk: Option<TalkPane<'a>>,
    summary: Option<Summary<'a>>,
    /// But for orders, which the map asks for by itself.
    tasks: Vec<Task>,
}

impl Page<'_> {
    fn title(&self) -> &'static str {
        match self.front {
            Pane::Map | Pane::Game => "Board",
            Pane::Orders => "Orders",
            Pane::Talk => "Talk",
        }
    }

    fn standstill(&self) -> Option<String> {
        let desk = &self.at.game.desk;
        let vacancy = desk
            .open_seats()
            .first()
            .map(|&seat| format!("{} needs a new player", desk.seat_name(seat)));
        desk.is_paused()
            .then(|| "The game is paused".to_owned())
            .or(vacancy)
    }

    /// The same table, with the map on another level.
    fn level_link(&self, level: impl ToString) -> String {
        let query = self
            .orders
            .as_ref()
            .map(|orders| orders.target.query(self.at) + "&")
            .unwrap_or_default();
        format!("{}?{query}level={}", self.at.path, level.to_string())
    }
}

fn show(at: &GameVisit, front: Pane) -> Answer {
    if at.is_forming() {
        return forming::page(at);
    }
    let is_whole = !at.form.has("only");
    let wants = |pane: Pane| is_whole || at.form.all("only").any(|name| name == pane.name());
    // First, since showing a conversation changes the counts of what is unread.
    let talk = (wants(Pane::Talk) && at.has_talk_pane())
        .then(|| TalkPane::new(at, is_whole && front == Pane::Talk))
        .transpose()?;
    let orders = (wants(Pane::Orders) || wants(Pane::Map))
        .then(|| OrdersPane::new(at))
        .transpose()?
        .flatten();
    let (mut picture, view) = match &orders {
        Some(orders) => (orders.editor.picture(), orders.known()),
        None => (
            Picture {
                subject: Subject::Position,
                ..Picture::default()
            },
            at.game.view(),
        ),
    };
    picture.level = at
        .level(view.variant())
        .or(picture.level)
        .filter(|_| at.form.text("level") != "all");
    let plans = orders
        .as_ref()
        .filter(|_| !wants(Pane::Map))
        .map(|orders| orders.editor.plans_alone(at, view));
    let mut tasks = at.game.tasks()?;
    tasks.retain(|task| !matches!(task, Task::Order | Task::FinishOrders));
    let has_front = match front {
        Pane::Orders => at.has_orders_pane(),
        Pane::Talk => at.has_talk_pane(),
        Pane::Map | Pane::Game => true,
    };
    at.page(Page {
        at,
        front: if has_front { front } else { Pane::Map },
        map: wants(Pane::Map)
            .then(|| at.map(&picture, view))
            .transpose()?,
        level: picture.level,
        plans: plans.transpose()?,
        summary: wants(Pane::Game).then(|| Summary::new(at)).transpose()?,
        orders,
        talk,
        tasks,
    })
}

pub fn map(at: &GameVisit) -> Answer {
    show(at, Pane::Map)
}

pub fn orders(at: &GameVisit) -> Answer {
    show(at, Pane::Orders)
}

pub fn talk(at: &GameVisit) -> Answer {
    show(at, Pane::Talk)
}

pub fn game(at: &GameVisit) -> Answer {
    show(at, Pane::Game)
}
