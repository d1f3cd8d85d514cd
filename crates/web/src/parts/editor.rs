//! The boxes in which orders are typed, and what the script needs to fill them by clicks.

use super::ReceiptView;
use askama::Template;
use chancery_atlas::{Picture, Subject};
use chancery_game::judge::Order;
use chancery_game::{Level, Variant, View};
use chancery_office::{Receipt, Sheet};
use serde::Serialize;

use crate::failure::Failure;
use crate::visit::Visit;

/// One phase's box.
pub struct OrderBox<'a> {
    pub sheet: Sheet<'a>,
    pub field: String,
    /// Such as `Spring 1901`.
    pub title: String,
    pub label: String,
}

impl OrderBox<'_> {
    /// As JSON.
    fn choices(&self, level: &Option<Level>) -> String {
        serde_json::to_string(&self.sheet.editor.choices(*level)).unwrap_or_default()
    }

    fn plans(&self) -> Vec<Order> {
        self.sheet.editor.legal_plans(&self.sheet.text)
    }

    fn phase_code(&self) -> String {
        self.sheet
            .editor
            .known()
            .variant()
            .calendar()
            .code(self.sheet.editor.phase())
    }

    /// The codes of the spaces whose units have an order.
    fn ordered(&self) -> String {
        let (variant, spaces) = (
            self.sheet.editor.known().variant(),
            self.plans()
                .into_iter()
                .filter_map(|order| order.command.subject()),
        );
        Vec::from_iter(spaces.map(|space| &*variant.space_names(space).code)).join(" ")
    }
}

#[derive(Template)]
#[template(path = "parts/editor.html")]
pub struct Editor<'a> {
    pub boxes: Vec<OrderBox<'a>>,
    levels: Vec<Level>,
    /// The one that is drawn, and can be clicked.
    pub level: Option<Level>,
}

impl Visit<'_> {
    /// The level that the request names: by a button, or else by a field.
    pub fn level(&self, variant: &Variant) -> Option<Level> {
        variant.level(self.form.given("look").or(self.form.given("level"))?)
    }
}

/// What the script is told after each change.
#[derive(Serialize)]
pub struct Checked {
    /// The new text of the box that was clicked into.
    text: Option<String>,
    receipt: String,
    plans: String,
}

impl<'a> Editor<'a> {
    /// The boxes hold what the form sent, if it sent them, with the click that it names.
    pub fn new(visit: &Visit, mut boxes: Vec<OrderBox<'a>>) -> Self {
        let form = &visit.form;
        for OrderBox { sheet, field, .. } in &mut boxes {
            if let Some(text) = form.sent(field).filter(|_| visit.head.is_post) {
                let is_clicked = form.text("box") == field;
                sheet.text = match (form.given("add"), form.given("erase")) {
                    (Some(order), _) if is_clicked => sheet.editor.with_convoys(text, order),
                    (_, Some(order)) if is_clicked => sheet.editor.without(text, order),
                    _ => text.to_owned(),
                };
            }
        }
        let variant = boxes
            .first()
            .map(|order_box| order_box.sheet.editor.known().variant());
        let levels: Vec<_> = variant.into_iter().flat_map(Variant::levels).collect();
        let level = variant
            .and_then(|variant| visit.level(variant))
            .or(levels.first().copied());
        Self {
            boxes,
            levels,
            level,
        }
    }

    /// The message that drops the orders of these boxes, and no others.
    pub fn clearing(&self) -> String {
        Sheet::clearing(self.boxes.iter().map(|order_box| &order_box.sheet))
    }

    /// The whole set, as one message.
    pub fn message(&self) -> String {
        Sheet::message(self.boxes.iter().map(|order_box| &order_box.sheet))
    }

    pub fn picture(&self) -> Picture {
        Picture {
            subject: Subject::Position,
            plans: Some(self.boxes.iter().flat_map(OrderBox::plans).collect()),
            level: self.level,
            ..Picture::default()
        }
    }

    pub fn receipt_view<'r>(&self, receipt: &'r Receipt) -> ReceiptView<'r> {
        ReceiptView {
            receipt,
            with_lines: self.boxes.len() == 1,
        }
    }

    /// For the script to put on the map that it has.
    pub fn plans_alone(&self, visit: &Visit, view: View) -> Result<String, Failure> {
        match visit.site.geometry(view.variant()) {
            // An order must never wait for a map to be made.
            Err(failure) if failure.undrawn.is_some() => Ok(String::new()),
            geometry => Ok(self.picture().plans_alone(&*geometry?, view)),
        }
    }

    pub fn checked(&self, visit: &Visit, view: View, receipt: String) -> Result<Checked, Failure> {
        let clicked = self
            .boxes
            .iter()
            .find(|order_box| order_box.field == visit.form.text("box"));
        Ok(Checked {
            text: clicked.map(|order_box| order_box.sheet.text.clone()),
            plans: self.plans_alone(visit, view)?,
            receipt,
        })
    }
}
