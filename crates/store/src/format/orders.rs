//! Orders on file, and what their senders were told.

use chancery_desk::assignment::{File, OrderSets, Unread};
use chancery_desk::{Actor, Complaint, OrderKind, Player, Receipt, ReceiptPart, Sealed};
use chancery_game::mechanics::Special;
use chancery_game::{Phase, Variant};
use chancery_judge::{Command, Location, Power, Space, Unit, UnitKind};
use chancery_notation::order_set::{
    Act, Branch, Condition, Fate, Forecast, Incident, Line, OrderSet, OrderStatus, Question,
    Review, Step, Test,
};
use serde::{Deserialize, Serialize};

use super::{Legend, Restored, Storable, stored_enum, stored_struct};

stored_enum! {
    Step { "do" Do { "act" act: Act, "words" words: String }, "if" If(value: Vec<Branch>) }
}

stored_enum! {
    Act {
        "order" Order(value: Command),
        "special" Special(value: Special),
        "proxy" Proxy { "unit" unit: Space, "to" to: Power },
    }
}

stored_struct! {
    Branch { "when" when: Option<Condition>, "then" then: OrderSet }
}

stored_enum! {
    Condition {
        "test" Test(value: Test),
        "not" Not(value: Box<Condition>),
        "all" All(value: Vec<Condition>),
        "any" Any(value: Vec<Condition>),
    }
}

stored_struct! {
    Test {
        "power" power: Option<Power>, "kind" kind: Option<UnitKind>, "at" at: Location,
        "question" question: Question,
    }
}

stored_enum! {
    Question { "stands" Stands, "owns" Owns, "met" Met(value: Fate) }
}

stored_enum! {
    Fate { "built" Built, "retreated" Retreated(value: Location), "disbanded" Disbanded }
}

stored_struct! {
    Incident { "unit" unit: Unit, "fate" fate: Fate }
}

stored_enum! {
    OrderKind { "orders" Orders, "standby" Standby, "sealed" Sealed, "perpetual" Perpetual }
}

stored_struct! {
    File {} optional {
        "orders" orders: OrderSets, "standby" standby: OrderSets, "perpetual" perpetual: OrderSet,
        "sealed" sealed: Option<Sealed>, "unread" unread: Vec<Unread>,
    }
}

stored_struct! {
    Unread {
        "by" by: Actor, "tray" order_kind: OrderKind, "open" open: Phase, "set" set: Option<(Phase, String)>,
        "problems" problems: Vec<Complaint>,
    }
}

stored_enum! {
    Sealed {
        "orders" Orders(value: OrderSet),
        "deputy" Deputy { "person" person: Player, "guidance" guidance: String },
    }
}

stored_struct! {
    Receipt = receipt {
        "power" power: String, "problems" problems: Vec<Complaint>, "unchanged" unchanged: bool,
        "parts" parts: Vec<ReceiptPart>,
    } optional {
        "owed" owed: Option<String>,
    }
}

stored_struct! {
    Complaint {
        "error" error: bool, "line" line: Option<usize>, "message" message: String,
        "help" help: Option<String>,
    }
}

stored_enum! {
    OrderStatus {
        "sound" Sound, "doubtful" Doubtful, "unreadable" Unreadable, "illegal" Illegal,
        "foreign_unit" ForeignUnit, "futile" Futile,
    }
}

stored_struct! {
    Line {
        "depth" depth: usize, "text" text: String, "remark" remark: Option<String>,
    } optional {
        "status" status: OrderStatus,
    }
}

impl Storable for OrderSet {
    type Stored = Vec<<Step as Storable>::Stored>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.0.store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        Vec::restore(stored, legend).map(Self)
    }
}

impl Storable for OrderSets {
    type Stored = <Vec<(Phase, OrderSet)> as Storable>::Stored;

    fn store(&self, variant: &Variant) -> Self::Stored {
        self.0.store(variant)
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        Vec::restore(stored, legend).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredPart {
    title: String,
    lines: Vec<<Line as Storable>::Stored>,
    missing: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    outlook: Vec<StoredForecast>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredForecast {
    Plain(String),
    Warning { warning: String },
}

fn receipt(
    power: String,
    problems: Vec<Complaint>,
    unchanged: bool,
    parts: Vec<ReceiptPart>,
    owed: Option<String>,
) -> Receipt {
    Receipt {
        power,
        owner: None,
        problems,
        unchanged,
        parts,
        owed,
    }
}

impl Storable for ReceiptPart {
    type Stored = StoredPart;

    fn store(&self, variant: &Variant) -> StoredPart {
        let forecast = |Forecast { text, is_warning }| match is_warning {
            true => StoredForecast::Warning { warning: text },
            false => StoredForecast::Plain(text),
        };
        StoredPart {
            title: self.title.clone(),
            lines: self.review.lines.store(variant),
            missing: self.review.missing.clone(),
            outlook: self.review.outlook.iter().cloned().map(forecast).collect(),
        }
    }

    fn restore(stored: StoredPart, legend: &mut Legend) -> Restored<Self> {
        let forecast = |stored| match stored {
            StoredForecast::Plain(text) => Forecast {
                text,
                is_warning: false,
            },
            StoredForecast::Warning { warning } => Forecast {
                text: warning,
                is_warning: true,
            },
        };
        let review = Review {
            lines: Vec::restore(stored.lines, legend)?,
            missing: stored.missing,
            outlook: stored.outlook.into_iter().map(forecast).collect(),
        };
        Ok(Self {
            title: stored.title,
            review,
        })
    }
}
