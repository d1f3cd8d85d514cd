//! The pane with the visitor's orders.

use askama::Template;
use chancery_game::judge::{PhaseKind, Power};
use chancery_game::{Phase, View};
use chancery_office::{OrderKind, Part, Reader, Receipt, Role, Sheet};

use super::target::{Target, order_kind_name};
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Editor, Flag, ReceiptView};

#[derive(Template)]
#[template(path = "table/orders.html")]
pub struct OrdersPane<'a> {
    at: &'a GameVisit<'a>,
    pub target: Target,
    pub part: Part,
    parts: Vec<Part>,
    pub editor: Editor<'a>,
    /// What is on file, with the problems of the last text if that is yet to be mended.
    receipt: Receipt,
    /// The same as a whole set, for an undo to put back.
    filed: String,
    /// Stands for the orders that were on file when the form was first shown.
    seen: String,
    /// The form has just been sent, or holds what was sent and is yet to be mended.
    is_sent: bool,
    /// How the boxes read, if they have come back with another level's map and hold what is not on file.
    draft: Option<Receipt>,
}

impl<'a> OrdersPane<'a> {
    /// Nothing, if no orders are wanted from the visitor.
    pub fn new(at: &'a GameVisit<'a>) -> Result<Option<Self>, Failure> {
        let (game, parts, asked) = (&at.game, at.game.parts(), at.power_if_any("power")?);
        let part = match asked {
            Some(power) => parts.iter().find(|part| part.power == power),
            // A stray tap of the gamesmaster's must not change a player's orders.
            None if game.reader == Reader::Gamesmaster => None,
            None => parts
                .iter()
                .find(|part| part.owes || part.has_broken_off)
                .or(parts.first()),
        };
        let Some(part) = part
            .filter(|_| at.is_playing() && !game.desk.is_closed())
            .cloned()
        else {
            return Ok(None);
        };
        // An address outlives the season that it names.
        let has_passed = !at.head.is_post
            && at
                .phase_in("phase")?
                .is_some_and(|phase| phase < game.desk.phase());
        let target = if has_passed {
            Target::usual(at, part.power)
        } else {
            Target::of(at, part.power)?
        };
        let (editor, on_file) = (
            target.editor(at)?,
            game.orders(Some(target.power))?.pop().unwrap_or_default(),
        );
        let unread = game
            .desk
            .unread_set(&game.reader, target.power, target.order_kind, target.phase)
            .map(|(_, problems)| Receipt {
                problems: problems.to_vec(),
                unchanged: !problems.iter().any(|complaint| complaint.error),
                ..on_file.clone()
            });
        let sent = at
            .form
            .has("sent")
            .then(|| game.last_receipts(Some(target.power), false))
            .transpose()?;
        let sent = sent.and_then(|mut receipts| receipts.pop()).or(unread);
        let draft = (at.form.has("look") && !editor.message().is_empty())
            .then(|| target.try_out(at, &editor))
            .transpose()?;
        let filed =
            game.desk
                .filed_sheets(&game.reader, target.power, target.order_kind, target.phase)?;
        Ok(Some(Self {
            at,
            target,
            part,
            parts,
            editor,
            filed: Sheet::message(filed.iter()),
            seen: at.kept("seen", &at.revision_of(target.subject())?.to_string()),
            is_sent: sent.is_some(),
            draft: draft.filter(|draft| draft.parts != on_file.parts),
            receipt: sent.unwrap_or(on_file),
        }))
    }

    /// The game as the power that is ordered knows it.
    pub fn known(&self) -> View<'_> {
        self.editor.boxes[0].sheet.editor.known()
    }

    fn link(&self, power: &Power, more: &str) -> String {
        format!(
            "{}?{}{more}",
            self.at.link("orders"),
            Target::usual(self.at, *power).query(self.at)
        )
    }

    fn is_open(&self) -> bool {
        self.target.is_open(self.at)
    }

    fn is_player(&self) -> bool {
        self.part.role == Role::Player
    }

    /// A gamesmaster is tapping in everybody's orders. With secrets, each power would need a map of its own.
    pub fn is_for_all(&self) -> bool {
        self.at.game.reader == Reader::Gamesmaster
            && self.is_open()
            && !self.at.game.desk.variant().has_secrets()
    }

    pub fn asks_ready(&self) -> bool {
        self.at.game.desk.heeds_readiness()
            && self.is_open()
            && self.is_player()
            && self.part.is_due
    }

    /// The season waits only for a standby or a deputy to finish, and those cannot say that they are ready.
    pub fn is_awaited(&self) -> bool {
        let desk = &self.at.game.desk;
        !self.is_player() && self.is_open() && !self.filed.is_empty() && desk.is_overdue()
    }

    fn color(&self) -> String {
        Flag::colors(self.at.game.desk.variant()).swap_remove(self.target.power.index())
    }

    /// What is still to be ordered for this deadline, in the receipt's words.
    pub fn lacks(&self) -> Option<String> {
        lack_of(&self.receipt).filter(|_| self.is_open() && self.part.is_due)
    }

    /// What to ask about before the seat is made ready. One that has sent nothing is refused instead.
    pub fn doubt(&self) -> Option<String> {
        let desk = &self.at.game.desk;
        let seat = Vec::from_iter(
            self.parts
                .iter()
                .filter(|part| desk.seat_name(part.power) == desk.seat_name(self.target.power)),
        );
        if !self.part.has_broken_off || seat.iter().any(|part| part.owes) {
            return None;
        }
        let lacks = seat
            .iter()
            .filter_map(|part| self.at.game.orders(Some(part.power)).ok()?.pop())
            .filter_map(|receipt| lack_of(&receipt));
        Some(Vec::from_iter(lacks).join(" ")).filter(|words| !words.is_empty())
    }

    /// The first order that has something said of it, among the faulty ones or among the others.
    fn remark(&self, is_faulty: bool) -> Option<String> {
        let lines = self
            .receipt
            .parts
            .iter()
            .flat_map(|part| &part.review.lines);
        let mut wanted =
            lines.filter(|line| line.depth == 0 && line.status.is_faulty() == is_faulty);
        wanted.find_map(|line| Some(format!("{}: {}.", line.text, line.remark.as_ref()?)))
    }

    /// What to do first, while there are no orders.
    fn prompt(&self) -> &'static str {
        let (view, power) = (self.known(), self.target.power);
        match self.editor.boxes[0].sheet.editor.phase().kind() {
            _ if self.is_open() && !self.part.is_due => "",
            PhaseKind::Retreat if view.position().dislodged().any(|unit| unit.power == power) => {
                "You must retreat"
            }
            PhaseKind::Adjustment if view.situation().adjustments_due(power) > 0 => "Tap a centre",
            _ => "Tap a unit",
        }
    }

    /// Each of the player's other powers, and whether the season still waits for it.
    pub fn other_powers(&self) -> Vec<(&str, String, bool)> {
        let is_awaited = |part: &Part| {
            part.owes
                || part.has_broken_off
                || (part.is_due && part.ready.is_none() && self.part.ready == Some(true))
        };
        let shares_map = self.at.game.reader != Reader::Gamesmaster || self.is_for_all();
        let others = self
            .parts
            .iter()
            .filter(|part| shares_map && part.power != self.target.power);
        let link = |part: &Part| {
            format!(
                "{}?{}",
                self.at.path,
                Target::usual(self.at, part.power).query(self.at)
            )
        };
        others
            .map(|part| {
                (
                    self.at.game.desk.power_name(part.power),
                    link(part),
                    is_awaited(part),
                )
            })
            .collect()
    }

    /// For the line under the map.
    pub fn progress(&self) -> String {
        let standing = match self.target.order_kind {
            OrderKind::Sealed => "These are sealed orders.".to_owned(),
            OrderKind::Perpetual => "These are perpetual orders.".to_owned(),
            _ if !self.is_open() => format!("These are for {}.", self.editor.boxes[0].title),
            _ if self.receipt.has_errors() => "Some of your text needs mending.".to_owned(),
            _ if !self.part.is_due => "Nothing to order this time.".to_owned(),
            _ => (self
                .remark(true)
                .or_else(|| self.lacks())
                .or_else(|| self.remark(false)))
            .unwrap_or_else(|| "Your orders are in.".to_owned()),
        };
        match self.parts.len() {
            1 => standing,
            _ => format!(
                "{}: {standing}",
                self.at.game.desk.power_name(self.target.power)
            ),
        }
    }

    fn later_rounds(&self) -> Vec<Choice> {
        let choice = |round: Vec<Phase>| {
            let moves = round
                .iter()
                .find(|phase| phase.kind() == PhaseKind::Movement);
            Choice::new(
                self.at.code(round[0]),
                self.at.game.desk.title(*moves.unwrap_or(&round[0])),
            )
        };
        self.at
            .game
            .desk
            .later_rounds()
            .into_iter()
            .map(choice)
            .collect()
    }

    fn view<'r>(&self, receipt: &'r Receipt) -> ReceiptView<'r> {
        self.editor.receipt_view(receipt)
    }
}

fn lack_of(receipt: &Receipt) -> Option<String> {
    receipt
        .parts
        .iter()
        .flat_map(|part| &part.review.missing)
        .chain(&receipt.owed)
        .next()
        .cloned()
}
