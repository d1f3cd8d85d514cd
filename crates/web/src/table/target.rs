//! Which set of orders a form is for.

use chancery_game::Phase;
use chancery_game::judge::Power;
use chancery_office::{
    Action, Command, OrderKind, Outcome, Receipt, Request, Seen, Sheet, Subject, Via,
};

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Editor, OrderBox};
use crate::visit::segment;

pub fn order_kind_named(name: Option<&str>) -> Result<OrderKind, Failure> {
    let unknown =
        |_| Failure::refused("the kinds of orders are orders, standby, sealed and perpetual");
    name.map_or(Ok(OrderKind::Orders), str::parse)
        .map_err(unknown)
}

pub fn order_kind_name(order_kind: &OrderKind) -> &'static str {
    order_kind.into()
}

#[derive(Clone, Copy)]
pub struct Target {
    pub power: Power,
    pub order_kind: OrderKind,
    pub phase: Phase,
}

impl Target {
    /// That of the open deadline's orders.
    pub fn usual(at: &GameVisit, power: Power) -> Self {
        Self {
            power,
            order_kind: OrderKind::Orders,
            phase: at.game.desk.phase(),
        }
    }

    /// As the request names it. It is refused if its season has passed.
    pub fn of(at: &GameVisit, power: Power) -> Result<Self, Failure> {
        let target = Self {
            power,
            order_kind: order_kind_named(at.form.given("tray"))?,
            phase: at.phase_in("phase")?.unwrap_or(at.game.desk.phase()),
        };
        at.game
            .check_fresh(target.command(String::new()), &at.seen()?)?;
        Ok(target)
    }

    pub fn is_seasonal(self) -> bool {
        matches!(self.order_kind, OrderKind::Orders | OrderKind::Standby)
    }

    pub fn is_open(self, at: &GameVisit) -> bool {
        self.is_seasonal() && at.game.desk.round().contains(&self.phase)
    }

    pub fn command(self, text: String) -> Command {
        Command::Submit {
            power: Some(self.power),
            order_kind: self.order_kind,
            text,
            via: Via::Site,
            replace: true,
        }
    }

    /// What an address needs in order to show these orders.
    pub fn query(self, at: &GameVisit) -> String {
        let more = match self.is_seasonal() {
            true if self.is_open(at) => String::new(),
            true => format!("&phase={}", at.code(self.phase)),
            false => format!("&tray={}", order_kind_name(&self.order_kind)),
        };
        format!("power={}{more}", segment(&at.key(self.power)))
    }

    /// Within the game's own address.
    pub fn page(self, at: &GameVisit) -> String {
        let level = at
            .level(at.game.desk.variant())
            .map(|level| format!("&level={level}"));
        format!("orders?{}{}", self.query(at), level.unwrap_or_default())
    }

    pub fn editor<'a>(self, at: &'a GameVisit) -> Result<Editor<'a>, Failure> {
        let sheets =
            (at.game.desk).order_form(&at.game.reader, self.power, self.order_kind, self.phase)?;
        let order_box = |sheet: Sheet<'a>| {
            let (phase, title) = (
                sheet.editor.phase(),
                at.game.desk.title(sheet.editor.phase()),
            );
            let (field, label) = match self.order_kind {
                OrderKind::Sealed => ("text".to_owned(), "Sealed orders".to_owned()),
                OrderKind::Perpetual => ("text".to_owned(), "Perpetual orders".to_owned()),
                OrderKind::Orders | OrderKind::Standby => (
                    format!("text-{}", at.code(phase)),
                    format!("Orders for {title}"),
                ),
            };
            OrderBox {
                sheet,
                field,
                title,
                label,
            }
        };
        Ok(Editor::new(at, sheets.into_iter().map(order_box).collect()))
    }

    fn seen(self, at: &GameVisit) -> Result<Seen, Failure> {
        Ok(Seen {
            phase: Some(self.phase),
            ..at.seen()?
        })
    }

    pub fn execute(self, at: &GameVisit, action: impl Into<Action>) -> Result<Outcome, Failure> {
        Ok(at
            .game
            .execute(Request::having_seen(action, self.seen(at)?))?)
    }

    /// Reads the boxes just as sending them would, and stores nothing.
    pub fn try_out(self, at: &GameVisit, editor: &Editor) -> Result<Receipt, Failure> {
        Ok(at
            .game
            .try_orders(self.command(editor.message()), &self.seen(at)?)?
            .pop()
            .unwrap_or_default())
    }

    pub fn subject(self) -> Subject {
        Subject::Orders {
            power: self.power,
            order_kind: self.order_kind,
            phase: self.phase,
        }
    }
}
