//! A player's orders: the form, the receipt as it is being filled in, and the sending.

use askama::Template;
use chancery_desk::{
    Command, Context, Judging, Message, Part, Receipt, Request, Role, Sheet, Tray,
};
use chancery_game::Phase;
use chancery_judge::{PhaseKind, Power};

use crate::failure::Failure;
use crate::parts::{Choice, Editor, Leaf, Slip};
use crate::table::Table;
use crate::visit::{Answer, json, segment};

pub const TRAYS: [(Tray, &str); 4] = [
    (Tray::Orders, "orders"),
    (Tray::Standby, "standby"),
    (Tray::Sealed, "sealed"),
    (Tray::Perpetual, "perpetual"),
];

pub fn tray_named(name: Option<&str>) -> Result<Tray, Failure> {
    let found = TRAYS.iter().find(|it| it.1 == name.unwrap_or("orders"));
    let unknown = || Failure::refused("the trays are orders, standby, sealed and perpetual");
    found.map(|it| it.0).ok_or_else(unknown)
}

fn tray_name(tray: &Tray) -> &'static str {
    TRAYS.iter().find(|it| it.0 == *tray).map_or("", |it| it.1)
}

fn link(at: &Table, power: Power, more: &str) -> String {
    let key = &at.desk.variant().power_names(power).key;
    format!("{}?power={}{more}", at.link("orders"), segment(key))
}

/// Which set of orders a form is for.
#[derive(Clone, Copy)]
struct Aim {
    power: Power,
    tray: Tray,
    phase: Phase,
}

impl Aim {
    fn of(at: &Table, power: Power) -> Result<Self, Failure> {
        let aim = Self {
            power,
            tray: tray_named(at.form.given("tray"))?,
            phase: at.phase_in("phase")?.unwrap_or(at.desk.phase()),
        };
        // The boxes of a closed season would not be those that were sent.
        let freshness = at.request(at.actor()?, aim.command(String::new()))?;
        at.desk.check_fresh(&freshness)?;
        Ok(aim)
    }

    fn command(self, text: String) -> Command {
        Command::Submit {
            power: Some(self.power),
            tray: self.tray,
            text,
            via: "the site".to_owned(),
            replace: true,
        }
    }

    /// The form is sent to its own address, which may then be opened again.
    fn link(self, at: &Table) -> String {
        let more = match self.tray {
            Tray::Orders | Tray::Standby if self.phase == at.desk.phase() => String::new(),
            Tray::Orders | Tray::Standby => format!("&phase={}", at.code(self.phase)),
            tray => format!("&tray={}", tray_name(&tray)),
        };
        link(at, self.power, &more)
    }

    fn editor<'a>(self, at: &'a Table) -> Result<Editor<'a>, Failure> {
        let sheets = (at.desk).order_form(&at.reader, self.power, self.tray, self.phase)?;
        let leaf = |sheet: Sheet<'a>| {
            let phase = sheet.pad.phase();
            let (field, label) = match self.tray {
                Tray::Sealed => ("text".to_owned(), "Sealed orders".to_owned()),
                Tray::Perpetual => ("text".to_owned(), "Perpetual orders".to_owned()),
                Tray::Orders | Tray::Standby => (
                    format!("text-{}", at.code(phase)),
                    format!("Orders for {}", at.desk.title(phase)),
                ),
            };
            Leaf {
                sheet,
                field,
                label,
            }
        };
        Ok(Editor::new(at, sheets.into_iter().map(leaf).collect()))
    }

    fn request(self, at: &Table, text: String) -> Result<Request, Failure> {
        let mut request = at.request(at.actor()?, self.command(text))?;
        request.phase = Some(self.phase);
        Ok(request)
    }
}

#[derive(Template)]
#[template(path = "game/orders.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    aim: Aim,
    part: &'a Part,
    parts: &'a [Part],
    editor: Editor<'a>,
    map: String,
    receipt: Receipt,
    /// The form has just been sent, or holds what was sent and is yet to be mended.
    is_sent: bool,
    /// The boxes have come back with another level's map, and hold what is not on file.
    is_draft: bool,
}

impl Page<'_> {
    fn key(&self, power: &Power) -> &str {
        &self.at.desk.variant().power_names(*power).key
    }

    fn link(&self, power: &Power, more: &str) -> String {
        link(self.at, *power, more)
    }

    fn is_seasonal(&self) -> bool {
        matches!(self.aim.tray, Tray::Orders | Tray::Standby)
    }

    fn is_open(&self) -> bool {
        self.is_seasonal() && self.aim.phase == self.at.desk.phase()
    }

    fn is_written(&self) -> bool {
        !self.editor.message().is_empty()
    }

    fn is_player(&self) -> bool {
        self.part.role == Role::Player
    }

    fn asks_ready(&self) -> bool {
        let judging = self.at.desk.settings().judging;
        let is_early = matches!(judging, Judging::WhenReady | Judging::WhenComplete);
        is_early && self.is_open() && self.is_player()
    }

    fn later_rounds(&self) -> Vec<Choice> {
        let choice = |round: Vec<Phase>| {
            let moves = round.iter().find(|it| it.kind() == PhaseKind::Movement);
            let title = self.at.desk.title(*moves.unwrap_or(&round[0]));
            Choice::new(self.at.code(round[0]), title)
        };
        let rounds = self.at.desk.later_rounds();
        rounds.into_iter().map(choice).collect()
    }

    fn slip(&self) -> Slip<'_> {
        slip(&self.receipt, &self.editor)
    }
}

fn slip<'a>(receipt: &'a Receipt, editor: &Editor) -> Slip<'a> {
    Slip {
        receipt,
        with_lines: editor.leaves.len() == 1,
    }
}

#[derive(Template)]
#[template(path = "game/no_orders.html")]
struct NoOrders<'a> {
    at: &'a Table<'a>,
}

/// With `sent`, the form has just been filed, and this is its receipt.
fn show(at: &Table, sent: Option<Receipt>) -> Answer {
    let parts = at.parts();
    let part = match at.power_if_any("power")? {
        Some(power) => parts.iter().find(|it| it.power == power),
        None => parts.iter().find(|it| it.owes).or(parts.first()),
    };
    let Some(part) = part.filter(|_| at.is_playing() && !at.desk.is_closed()) else {
        return at.page(NoOrders { at });
    };
    let aim = Aim::of(at, part.power)?;
    let editor = aim.editor(at)?;
    let on_file = at.desk.orders(&at.reader, Some(aim.power))?.pop();
    let unread = at
        .desk
        .unread_set(&at.reader, aim.power, aim.tray, aim.phase);
    let unread = unread
        .filter(|_| !at.head.is_post)
        .map(|(_, problems)| Receipt {
            problems: problems.to_vec(),
            unchanged: !problems.iter().any(|it| it.error),
            ..on_file.clone().unwrap_or_default()
        });
    let sent = sent.or(unread);
    let draft = at
        .form
        .has("look")
        .then(|| draft(at, aim, &editor))
        .transpose()?;
    let parts_of = |receipt: &Option<Receipt>| receipt.as_ref().map(|it| it.parts.clone());
    let is_written = !editor.message().is_empty();
    let is_draft = draft.is_some() && is_written && parts_of(&draft) != parts_of(&on_file);
    at.page(Page {
        at,
        aim,
        part,
        parts: &parts,
        map: at.svg(&editor.picture(), editor.leaves[0].sheet.pad.known())?,
        editor,
        is_sent: sent.is_some(),
        is_draft,
        receipt: sent
            .or(draft.filter(|_| is_draft))
            .or(on_file)
            .unwrap_or_default(),
    })
}

pub fn page(at: &Table) -> Answer {
    show(at, None)
}

fn own_receipt(desk: &chancery_desk::Desk, entry: Option<&chancery_desk::Entry>) -> Receipt {
    entry
        .and_then(|it| desk.receipts(it).pop())
        .unwrap_or_default()
}

/// Reads the form just as sending it would, and stores nothing.
fn draft(at: &Table, aim: Aim, editor: &Editor) -> Result<Receipt, Failure> {
    let mut desk = at.desk.clone();
    let recorded = desk.handle(aim.request(at, editor.message())?, Context::at(at.now))?;
    Ok(own_receipt(&desk, recorded.first().map(|it| &it.entry)))
}

pub fn check(at: &Table) -> Answer {
    let aim = Aim::of(at, at.power("power")?)?;
    let editor = aim.editor(at)?;
    let receipt = slip(&draft(at, aim, &editor)?, &editor).render()?;
    json(&editor.checked(at, editor.leaves[0].sheet.pad.known(), receipt)?)
}

pub fn send(at: &Table) -> Answer {
    if at.form.has("look") {
        return show(at, None);
    }
    let aim = Aim::of(at, at.power("power")?)?;
    let editor = aim.editor(at)?;
    if at.form.has("clear") {
        at.carry_out(aim.request(at, editor.clearing())?)?;
        return at.done(&aim.link(at), "The orders are cleared.");
    }
    // The form replaces the whole set, so a box that it lacks must not pass for an empty one.
    if editor
        .leaves
        .iter()
        .any(|it| at.form.sent(&it.field).is_none())
    {
        return Err(chancery_desk::DeskError::StaleRevision.into());
    }
    let outcome = at.carry_out(aim.request(at, editor.message())?)?;
    let receipt = own_receipt(&outcome.desk, outcome.entries.first());
    let mut now = at.again()?;
    if at.form.has("ready") && receipt.is_as_sent() && now.desk.revision() == at.desk.revision() {
        let (power, ready) = (aim.power, true);
        at.carry_out(at.request(at.actor()?, Command::Ready { power, ready })?)?;
        now = at.again()?;
    }
    match now.desk.revision() == at.desk.revision() {
        true => show(&now, Some(receipt)),
        false => at.go_to(
            "reports/latest",
            "Your orders were the last, so the season is judged.",
        ),
    }
}

fn back(at: &Table) -> String {
    format!("orders?power={}", segment(at.form.text("power")))
}

pub fn ready(at: &Table) -> Answer {
    let (power, ready) = (at.power("power")?, at.form.text("ready") == "yes");
    at.carry_out(at.request(at.actor()?, Command::Ready { power, ready })?)?;
    match (at.again()?.desk.revision() == at.desk.revision(), ready) {
        (false, _) => at.go_to("reports/latest", "All were ready, so the season is judged."),
        (true, true) => at.go_to(&back(at), "The season may be judged early."),
        (true, false) => at.go_to(&back(at), "The season will wait for its deadline."),
    }
}

pub fn separate(at: &Table) -> Answer {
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
    at: &'a Table<'a>,
    messages: Vec<Message>,
}

pub fn history(at: &Table) -> Answer {
    let (desk, log) = at.office.history(at.desk.name())?;
    let mut messages = desk.messages(&log, &at.reader, at.power_if_any("power")?);
    messages.reverse();
    at.page(History { at, messages })
}
