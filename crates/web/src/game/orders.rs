//! A player's orders: the form, the receipt as it is being filled in, and the sending.

use askama::Template;
use chancery_game::Phase;
use chancery_game::judge::{PhaseKind, Power};
use chancery_office::{
    Action, Command, Judging, OrderKind, Outcome, Part, Receipt, Request, Role, Seen, SentOrders,
    Sheet, Subject, Via,
};

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Editor, OrderBox, ReceiptView};
use crate::visit::{Answer, json, segment};

pub fn order_kind_named(name: Option<&str>) -> Result<OrderKind, Failure> {
    let unknown =
        |_| Failure::refused("the kinds of orders are orders, standby, sealed and perpetual");
    name.map_or(Ok(OrderKind::Orders), str::parse)
        .map_err(unknown)
}

fn order_kind_name(order_kind: &OrderKind) -> &'static str {
    order_kind.into()
}

fn link(at: &GameVisit, power: Power, more: &str) -> String {
    let key = &at.game.desk.variant().power_names(power).key;
    format!("{}?power={}{more}", at.link("orders"), segment(key))
}

/// Which set of orders a form is for.
#[derive(Clone, Copy)]
struct Target {
    power: Power,
    order_kind: OrderKind,
    phase: Phase,
}

impl Target {
    fn of(at: &GameVisit, power: Power) -> Result<Self, Failure> {
        let target = Self {
            power,
            order_kind: order_kind_named(at.form.given("tray"))?,
            phase: at.phase_in("phase")?.unwrap_or(at.game.desk.phase()),
        };
        // The boxes of a closed season would not be those that were sent.
        at.game
            .check_fresh(target.command(String::new()), &at.seen()?)?;
        Ok(target)
    }

    fn command(self, text: String) -> Command {
        Command::Submit {
            power: Some(self.power),
            order_kind: self.order_kind,
            text,
            via: Via::Site,
            replace: true,
        }
    }

    /// The form is sent to its own address, which may then be opened again.
    fn link(self, at: &GameVisit) -> String {
        let more = match self.order_kind {
            OrderKind::Orders | OrderKind::Standby if self.phase == at.game.desk.phase() => {
                String::new()
            }
            OrderKind::Orders | OrderKind::Standby => format!("&phase={}", at.code(self.phase)),
            order_kind => format!("&tray={}", order_kind_name(&order_kind)),
        };
        link(at, self.power, &more)
    }

    fn editor<'a>(self, at: &'a GameVisit) -> Result<Editor<'a>, Failure> {
        let sheets =
            (at.game.desk).order_form(&at.game.reader, self.power, self.order_kind, self.phase)?;
        let order_box = |sheet: Sheet<'a>| {
            let phase = sheet.editor.phase();
            let (field, label) = match self.order_kind {
                OrderKind::Sealed => ("text".to_owned(), "Sealed orders".to_owned()),
                OrderKind::Perpetual => ("text".to_owned(), "Perpetual orders".to_owned()),
                OrderKind::Orders | OrderKind::Standby => (
                    format!("text-{}", at.code(phase)),
                    format!("Orders for {}", at.game.desk.title(phase)),
                ),
            };
            OrderBox {
                sheet,
                field,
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

    fn execute(self, at: &GameVisit, action: impl Into<Action>) -> Result<Outcome, Failure> {
        Ok(at
            .game
            .execute(Request::having_seen(action, self.seen(at)?))?)
    }

    fn subject(self) -> Subject {
        Subject::Orders {
            power: self.power,
            order_kind: self.order_kind,
            phase: self.phase,
        }
    }
}

#[derive(Template)]
#[template(path = "game/orders.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    target: Target,
    part: &'a Part,
    parts: &'a [Part],
    editor: Editor<'a>,
    map: String,
    receipt: Receipt,
    /// Stands for the orders that were on file when the form was first shown.
    seen: String,
    /// The form has just been sent, or holds what was sent and is yet to be mended.
    is_sent: bool,
    /// The boxes have come back with another level's map, and hold what is not on file.
    is_draft: bool,
}

impl Page<'_> {
    fn key(&self, power: &Power) -> &str {
        &self.at.game.desk.variant().power_names(*power).key
    }

    fn link(&self, power: &Power, more: &str) -> String {
        link(self.at, *power, more)
    }

    fn is_seasonal(&self) -> bool {
        matches!(
            self.target.order_kind,
            OrderKind::Orders | OrderKind::Standby
        )
    }

    fn is_open(&self) -> bool {
        self.is_seasonal() && self.target.phase == self.at.game.desk.phase()
    }

    fn is_written(&self) -> bool {
        !self.editor.message().is_empty()
    }

    fn is_player(&self) -> bool {
        self.part.role == Role::Player
    }

    fn asks_ready(&self) -> bool {
        let judging = self.at.game.desk.settings().judging;
        let is_early = matches!(judging, Judging::WhenReady | Judging::WhenComplete);
        is_early && self.is_open() && self.is_player()
    }

    fn later_rounds(&self) -> Vec<Choice> {
        let choice = |round: Vec<Phase>| {
            let moves = round
                .iter()
                .find(|phase| phase.kind() == PhaseKind::Movement);
            let title = self.at.game.desk.title(*moves.unwrap_or(&round[0]));
            Choice::new(self.at.code(round[0]), title)
        };
        let rounds = self.at.game.desk.later_rounds();
        rounds.into_iter().map(choice).collect()
    }

    fn receipt_view(&self) -> ReceiptView<'_> {
        receipt_view(&self.receipt, &self.editor)
    }
}

fn receipt_view<'a>(receipt: &'a Receipt, editor: &Editor) -> ReceiptView<'a> {
    ReceiptView {
        receipt,
        with_lines: editor.boxes.len() == 1,
    }
}

#[derive(Template)]
#[template(path = "game/no_orders.html")]
struct NoOrders<'a> {
    at: &'a GameVisit<'a>,
}

pub fn page(at: &GameVisit) -> Answer {
    let parts = at.game.parts();
    let part = match at.power_if_any("power")? {
        Some(power) => parts.iter().find(|part| part.power == power),
        None => parts.iter().find(|part| part.owes).or(parts.first()),
    };
    let Some(part) = part.filter(|_| at.is_playing() && !at.game.desk.is_closed()) else {
        return at.page(NoOrders { at });
    };
    let target = Target::of(at, part.power)?;
    let editor = target.editor(at)?;
    let on_file = at.game.orders(Some(target.power))?.pop();
    let unread = at.game.desk.unread_set(
        &at.game.reader,
        target.power,
        target.order_kind,
        target.phase,
    );
    let unread = unread
        .filter(|_| !at.head.is_post)
        .map(|(_, problems)| Receipt {
            problems: problems.to_vec(),
            unchanged: !problems.iter().any(|complaint| complaint.error),
            ..on_file.clone().unwrap_or_default()
        });
    let is_after_sending = at.form.has("sent") && !at.head.is_post;
    let sent = is_after_sending
        .then(|| at.game.last_receipts(Some(target.power), false))
        .transpose()?;
    let sent = sent.and_then(|mut receipts| receipts.pop()).or(unread);
    let draft = at
        .form
        .has("look")
        .then(|| draft(at, target, &editor))
        .transpose()?;
    let parts_of =
        |receipt: &Option<Receipt>| receipt.as_ref().map(|receipt| receipt.parts.clone());
    let is_written = !editor.message().is_empty();
    let is_draft = draft.is_some() && is_written && parts_of(&draft) != parts_of(&on_file);
    at.page(Page {
        at,
        target,
        part,
        parts: &parts,
        map: at.svg(&editor.picture(), editor.boxes[0].sheet.editor.known())?,
        editor,
        seen: at.kept("seen", &at.revision_of(target.subject())?.to_string()),
        is_sent: sent.is_some(),
        is_draft,
        receipt: sent
            .or(draft.filter(|_| is_draft))
            .or(on_file)
            .unwrap_or_default(),
    })
}

/// Reads the form just as sending it would, and stores nothing.
fn draft(at: &GameVisit, target: Target, editor: &Editor) -> Result<Receipt, Failure> {
    Ok(at
        .game
        .try_orders(target.command(editor.message()), &target.seen(at)?)?
        .pop()
        .unwrap_or_default())
}

pub fn check(at: &GameVisit) -> Answer {
    let target = Target::of(at, at.power("power")?)?;
    let editor = target.editor(at)?;
    let receipt = receipt_view(&draft(at, target, &editor)?, &editor).render()?;
    json(&editor.checked(at, editor.boxes[0].sheet.editor.known(), receipt)?)
}

pub fn send(at: &GameVisit) -> Answer {
    if at.form.has("look") {
        return page(at);
    }
    let target = Target::of(at, at.power("power")?)?;
    let editor = target.editor(at)?;
    if at.form.has("clear") {
        target.execute(at, target.command(editor.clearing()))?;
        return at.done(&target.link(at), "The orders are cleared.");
    }
    // The form replaces the whole set, so a box that it lacks must not pass for an empty one.
    if editor
        .boxes
        .iter()
        .any(|order_box| at.form.sent(&order_box.field).is_none())
    {
        return Err(chancery_office::DeskError::StaleRevision.into());
    }
    let action = match at.form.has("ready") {
        true => Action::SubmitAndReady {
            power: target.power,
            text: editor.message(),
            via: Via::Site,
        },
        false => target.command(editor.message()).into(),
    };
    match target.execute(at, action)?.has_published() {
        true => at.go_to(
            "reports/latest",
            "Your orders were the last, so the season is judged.",
        ),
        false => at.done(&(target.link(at) + "&sent=yes"), ""),
    }
}

fn back(at: &GameVisit) -> String {
    format!("orders?power={}", segment(at.form.text("power")))
}

pub fn ready(at: &GameVisit) -> Answer {
    let (power, ready) = (at.power("power")?, at.form.text("ready") == "yes");
    match (
        at.execute(Command::Ready { power, ready })?.has_published(),
        ready,
    ) {
        (true, _) => at.go_to("reports/latest", "All were ready, so the season is judged."),
        (false, true) => at.go_to(&back(at), "The season may be judged early."),
        (false, false) => at.go_to(&back(at), "The season will wait for its deadline."),
    }
}

pub fn separate(at: &GameVisit) -> Answer {
    let (power, asked) = (at.power("power")?, at.form.text("asked") == "yes");
    let note = match asked {
        true => "Your request is entered, in secret.",
        false => "Your request is withdrawn.",
    };
    at.ask(Command::AskSeparation { power, asked }, &back(at), note)
}

#[derive(Template)]
#[template(path = "game/history.html")]
struct History<'a> {
    at: &'a GameVisit<'a>,
    messages: Vec<SentOrders>,
}

pub fn history(at: &GameVisit) -> Answer {
    let messages = at
        .game
        .sent_orders(at.power_if_any("power")?)?
        .collect::<Result<_, _>>()?;
    at.page(History { at, messages })
}
