//! Tells a player how a message was read, and all that is now on file.

use std::collections::BTreeMap;

use chancery_document::Document;
use chancery_game::Phase;
use chancery_judge::{PhaseKind, Power};
use chancery_notation::order_set::{Act, Line, OrderSet, OrderStatus, Review, Submission};
use chancery_notation::{Problem, Severity};
use serde::Serialize;

use super::Reader;
use crate::assignment::{File, OrderSets};
use crate::{Desk, DeskError, Entry, Event, OrderKind, Sealed};

/// The most problems that one receipt lists.
const MAX_COMPLAINTS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Receipt {
    pub power: String,
    /// The same power, in those that [`Desk::orders`] and [`Desk::receipts`] give.
    #[serde(skip)]
    pub owner: Option<Power>,
    pub problems: Vec<Complaint>,
    /// The message held no order, so nothing has changed.
    pub unchanged: bool,
    pub parts: Vec<ReceiptPart>,
    /// The builds or removals that follow the open retreats, and are still to order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReceiptPart {
    pub title: String,
    #[serde(flatten)]
    pub review: Review,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Complaint {
    /// The text was not understood, and so does not count.
    pub error: bool,
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Complaint {
    fn warning(message: &str) -> Self {
        Self {
            error: false,
            line: None,
            message: message.to_owned(),
            help: None,
        }
    }

    pub(crate) fn overtaken() -> Self {
        Self::warning(
            "other orders came after this message; where they differ, the later ones count",
        )
    }

    pub(crate) fn no_longer_ready() -> Self {
        Self::warning("you are no longer ready; say so again when your orders are right")
    }

    pub fn of(text: &str, problem: &Problem) -> Self {
        Self {
            error: problem.severity == Severity::Error,
            line: problem
                .span
                .as_ref()
                .map(|span| 1 + text[..span.start].matches('\n').count()),
            message: match &problem.span {
                Some(span) if !problem.message.starts_with('`') && span.len() < 100 => {
                    let quoted = Vec::from_iter(text[span.clone()].split_whitespace()).join(" ");
                    format!("`{quoted}`: {}", problem.message)
                }
                _ => problem.message.clone(),
            },
            help: problem.help.clone(),
        }
    }
}

impl Receipt {
    /// Adds the problems of a message. Those of a paste would quote other powers' orders, so each
    /// power gets only the ones that lie under its own name.
    pub(crate) fn note(&mut self, text: &str, submission: &Submission, power: Power) {
        self.unchanged =
            submission.parts.iter().all(|part| part.power != power) && submission.clears.is_empty();
        let own = submission
            .problems
            .iter()
            .filter(|problem| submission.concerns(problem, power));
        let complaints = own
            .take(MAX_COMPLAINTS)
            .map(|problem| Complaint::of(text, problem));
        self.problems = complaints.collect();
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|complaint| complaint.error)
    }

    /// Whether its sender may be made ready without seeing it: all of the message was read and can
    /// be obeyed, and no older orders stand in its place.
    pub fn is_as_sent(&self) -> bool {
        let mut lines = self
            .parts
            .iter()
            .flat_map(|receipt_part| &receipt_part.review.lines);
        !self.has_errors() && !lines.any(|line| self.unchanged || line.status.is_faulty())
    }

    pub fn doc(&self, game: &str) -> Document {
        let mut doc = Document::new(format!("{game}: orders of {}", self.power));
        let problems = |error: bool| {
            let own = self
                .problems
                .iter()
                .filter(|complaint| complaint.error == error);
            let words = own.map(|complaint| {
                let line = complaint
                    .line
                    .map(|line| format!("Line {line}: "))
                    .unwrap_or_default();
                let help = complaint
                    .help
                    .as_ref()
                    .map(|help| format!("; {help}"))
                    .unwrap_or_default();
                format!("{line}{}{help}.", complaint.message)
            });
            words.collect()
        };
        doc.list(Some("Not understood"), problems(true));
        doc.list(Some("Please check"), problems(false));
        if self.unchanged {
            doc.text("The message held no order, so nothing has changed.");
        }
        self.owed.iter().for_each(|text| doc.text(text));
        for ReceiptPart { title, review } in &self.parts {
            doc.heading(title);
            let row = |line: &Line| {
                let order = "  ".repeat(line.depth) + &line.text;
                vec![
                    order,
                    line.remark
                        .as_ref()
                        .map(|remark| format!("({remark})"))
                        .unwrap_or_default(),
                ]
            };
            if !review.lines.is_empty() {
                doc.table(&Vec::from_iter(review.lines.iter().map(row)));
            }
            let outlook = review.outlook.iter().map(|forecast| &forecast.text);
            review
                .missing
                .iter()
                .chain(outlook)
                .for_each(|sentence| doc.text(sentence));
        }
        if self.parts.is_empty() {
            doc.text("Nothing is on file.");
        }
        doc
    }
}

impl Desk {
    pub(crate) fn review_open(&self, power: Power, order_sets: &OrderSets) -> Review {
        let order_set = order_sets.get(self.phase()).cloned().unwrap_or_default();
        let view = self.game.view_for(self.viewer_of(power));
        let mut review = order_set.review(&self.notation, view, power, &self.state.incidents);
        for line in review.lines.iter_mut().filter(|_| self.settings().proxies) {
            if line.status == OrderStatus::ForeignUnit {
                line.status = OrderStatus::Doubtful;
                line.remark =
                    Some("this counts only if its owner has proxied the unit to you".to_owned());
            }
        }
        review
    }

    /// The adjustments that share a deadline with the open retreats, if some are still to order.
    pub(crate) fn still_to_adjust(&self, power: Power, order_sets: &OrderSets) -> Option<String> {
        let [open, next, ..] = self.round()[..] else {
            return None;
        };
        let view = self.game.view_for(self.viewer_of(power));
        let order_set = order_sets.get(next).cloned().unwrap_or_default();
        let follows = (open.kind(), next.kind()) == (PhaseKind::Retreat, PhaseKind::Adjustment);
        let owed = follows.then(|| order_set.still_to_adjust(view, power, next))??;
        Some(format!(
            "Still to order for {}, as things stand: {owed}.",
            self.title(next)
        ))
    }

    /// What `file` holds, as far as the sender of orders of `order_kind` may see it.
    pub(crate) fn receipt(&self, power: Power, order_kind: OrderKind, file: &File) -> Receipt {
        let order_sets = if order_kind == OrderKind::Standby {
            &file.standby
        } else {
            &file.orders
        };
        let part = |title: String, review| ReceiptPart { title, review };
        let ahead = |title: &str, order_set: &OrderSet| {
            part(title.to_owned(), order_set.review_ahead(&self.notation))
        };
        let suffix = if order_kind == OrderKind::Standby {
            ", as standby"
        } else {
            ""
        };
        let open = self.review_open(power, order_sets);
        let open =
            (open != Review::default()).then(|| part(self.title(self.phase()) + suffix, open));
        let later = order_sets
            .iter()
            .filter(|order_set| order_set.0 > self.phase());
        let later = later.map(|later| (later.0, later.1.review_ahead(&self.notation)));
        let mut later = BTreeMap::from_iter(later);
        // Builds alone are a miss, where the moves ride with them.
        let round = self.round();
        let is_owed = |phase: &&Phase| {
            phase.kind() == PhaseKind::Movement && order_sets.get(**phase).is_none()
        };
        let moves = round[1..]
            .iter()
            .find(is_owed)
            .filter(|_| self.is_due(power, &round));
        let moves = moves.map(|&it| {
            (
                it,
                "No orders yet, and they are due at this deadline.".to_owned(),
            )
        });
        if let Some((phase, sentence)) = moves {
            later.entry(phase).or_default().missing.push(sentence);
        }
        let later = later
            .into_iter()
            .map(|it| part(self.title(it.0) + suffix, it.1));
        let mut parts = Vec::from_iter(open.into_iter().chain(later));
        if order_kind != OrderKind::Standby {
            let perpetual = file
                .perpetual
                .acts()
                .iter()
                .any(|act| matches!(act, Act::Order(_)));
            parts.extend(
                perpetual
                    .then(|| ahead("Perpetual, for units with no other order", &file.perpetual)),
            );
            parts.extend(file.sealed.iter().map(|sealed| match sealed {
                Sealed::Orders(order_set) => ahead("Sealed, in case of a missed turn", order_set),
                Sealed::Deputy { person, guidance } => {
                    let missing = vec![format!(
                        "{person} is to order, with this guidance: {guidance}"
                    )];
                    part(
                        "Sealed, in case of a missed turn".to_owned(),
                        Review {
                            lines: Vec::new(),
                            missing,
                            ..Review::default()
                        },
                    )
                }
            }));
        }
        Receipt {
            owner: None,
            power: self.power_name(power).to_owned(),
            parts,
            owed: self.still_to_adjust(power, order_sets),
            ..Receipt::default()
        }
    }

    /// What is on file now for each power whose orders `reader` may see.
    pub fn orders(&self, reader: &Reader, only: Option<Power>) -> Result<Vec<Receipt>, DeskError> {
        if *reader == Reader::Gamesmaster {
            self.check_gamesmaster_sees_all()?;
        }
        let mut receipts = Vec::new();
        for assignment in &self.state.assignments {
            let stands_by =
                matches!(reader, Reader::Player(person) if assignment.standby() == Some(person));
            let order_kind = if stands_by {
                OrderKind::Standby
            } else {
                OrderKind::Orders
            };
            let powers = assignment
                .powers
                .iter()
                .filter(|&&it| only.is_none_or(|only| only == it));
            let own = powers.filter(|_| stands_by || self.is_privy(reader, assignment));
            receipts.extend(own.map(|&power| Receipt {
                owner: Some(power),
                ..self.receipt(power, order_kind, &self.file(power))
            }));
        }
        Ok(receipts)
    }

    /// The receipts in `entry`, for its sender. A gamesmaster who plays is told only what was wrong.
    pub fn receipts(&self, entry: &Entry) -> Vec<Receipt> {
        let Event::Submitted { filings, .. } = &entry.event else {
            return Vec::new();
        };
        let withheld =
            entry.by == crate::Actor::Gamesmaster && !self.sees_all(&Reader::Gamesmaster);
        let mut receipts: Vec<_> = filings
            .iter()
            .map(|filing| Receipt {
                owner: Some(filing.power),
                ..filing.receipt.clone()
            })
            .collect();
        for receipt in receipts.iter_mut().filter(|_| withheld) {
            receipt.owed = None;
            let missing = vec![DeskError::Withheld.to_string()];
            let review = Review {
                lines: Vec::new(),
                missing,
                ..Review::default()
            };
            receipt.parts = vec![ReceiptPart {
                title: "On file".to_owned(),
                review,
            }];
        }
        receipts
    }
}
