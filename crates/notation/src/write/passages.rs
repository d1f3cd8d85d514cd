//! A report in pieces, for a page that sets its own type and breaks its own lines.

use chancery_game::View;
use serde::{Deserialize, Serialize};

use super::{Report, Style};
use crate::Notation;

/// In any `text`, what lies between two underscores is underlined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Passage {
    Heading {
        text: String,
    },
    /// A paragraph, which may open with the name of its power.
    Entry {
        head: Option<String>,
        text: String,
    },
    Verdict {
        order: String,
        result: String,
    },
}

impl Notation {
    /// [`Notation::results_of`], without the title or the annexes. With levels, `view` has one.
    #[doc(hidden)]
    pub fn passages(&self, view: View, style: Style) -> Vec<Passage> {
        let notation = self.suited_to(view);
        let Some(mut report) = Report::new(&notation, view) else {
            return Vec::new();
        };
        report.is_endless = true;
        let text = report.text(style);
        let lines = text.lines().skip(1).filter(|it| !it.is_empty());
        lines.map(|it| report.passage(it, style)).collect()
    }
}

impl Report<'_> {
    /// A power's name in its usual letters, if that is what `text` is.
    fn as_power(self, text: &str) -> Option<String> {
        let names = self
            .variant()
            .board()
            .powers()
            .map(|it| self.power_name(it));
        let mut names = names.chain(["Unowned"]);
        let found = names.find(|it| it.to_uppercase() == text.to_uppercase());
        found.map(str::to_owned)
    }

    fn passage(self, line: &str, style: Style) -> Passage {
        let text = line.trim().to_owned();
        let headed = text.split_once(':');
        if let Some((head, rest)) = headed.and_then(|it| Some((self.as_power(it.0)?, it.1))) {
            let (head, text) = (Some(head), rest.trim().to_owned());
            return Passage::Entry { head, text };
        }
        match text.split_once("  ").filter(|_| style == Style::Plain) {
            Some((order, result)) => Passage::Verdict {
                order: order.to_owned(),
                result: result.trim().to_owned(),
            },
            None if line.starts_with(' ') || text.ends_with('.') => {
                Passage::Entry { head: None, text }
            }
            None => Passage::Heading {
                text: self.as_power(&text).unwrap_or(text),
            },
        }
    }
}
