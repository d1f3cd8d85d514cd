//! The boxes in which orders are typed, and what the script needs to fill them by clicks.

use askama::Template;
use chancery_atlas::{Picture, Subject};
use chancery_game::judge::Order;
use chancery_game::{Level, Variant, View};
use chancery_office::Sheet;
use serde::Serialize;

use crate::failure::Failure;
use crate::visit::Visit;

/// One phase's box.
pub struct OrderBox<'a> {
    pub sheet: Sheet<'a>,
    pub field: String,
    pub label: String,
}

impl OrderBox<'_> {
    /// As JSON.
    fn choices(&self, level: &Option<Level>) -> String {
        serde_json::to_string(&self.sheet.editor.choices(*level)).unwrap_or_default()
    }

    /// The orders that can be drawn: those that are legal, as far as can be told.
    fn plans(&self) -> Vec<Order> {
        let Sheet { editor, text } = &self.sheet;
        let (Some(board), orders) = (editor.board(), editor.plans(text)) else {
            return Vec::new();
        };
        let board = board.full_view().supposing(&orders).0;
        let checked = orders
            .standard()
            .iter()
            .map(|&it| board.full_view().check(it));
        checked.flatten().collect()
    }
}

#[derive(Template)]
#[template(path = "parts/editor.html")]
pub struct Editor<'a> {
    pub boxes: Vec<OrderBox<'a>>,
    levels: Vec<Level>,
    /// The one that is drawn, and can be clicked.
    level: Option<Level>,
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
                    (Some(order), _) if is_clicked => sheet.editor.with(text, order),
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
        let phases = self.boxes.iter().map(|order_box| &order_box.sheet.editor);
        let titles = phases.map(|order_editor| {
            order_editor
                .known()
                .variant()
                .calendar()
                .title(order_editor.phase())
        });
        titles.map(|title| title + "\nCLEAR\n").collect()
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

    pub fn checked(&self, visit: &Visit, view: View, receipt: String) -> Result<Checked, Failure> {
        let clicked = self
            .boxes
            .iter()
            .find(|order_box| order_box.field == visit.form.text("box"));
        let geometry = visit.site.geometry(view.variant())?;
        Ok(Checked {
            text: clicked.map(|order_box| order_box.sheet.text.clone()),
            plans: self.picture().plans_alone(&geometry, view),
            receipt,
        })
    }
}
