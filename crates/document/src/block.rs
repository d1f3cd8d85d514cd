//! Published issues are stored as these, so their serde names are for good.

use serde::{Deserialize, Serialize};

use crate::{Plot, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub file: String,
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Heading {
        text: String,
    },
    /// A lesser heading.
    Rubric {
        text: String,
    },
    Paragraph {
        spans: Vec<Span>,
    },
    /// A paragraph that hangs from its first words.
    Entry {
        head: Option<String>,
        spans: Vec<Span>,
    },
    SmallPrint {
        text: String,
    },
    /// It is numbered if it has a `start`.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote {
        blocks: Vec<Block>,
    },
    /// Somebody's own words, under a line that says whose.
    Cited {
        head: String,
        text: String,
    },
    /// Its lines and columns must stay as they are.
    Verbatim {
        text: String,
    },
    Rule,
    Table(Table),
    /// Only the site draws it.
    #[serde(skip)]
    Plot(Plot),
    Figure(Figure),
    /// It is set in a box.
    Notice {
        title: String,
        lines: Vec<String>,
    },
    /// One phase's report: as the notation writes it, and in pieces for a typesetter.
    Results {
        text: String,
        blocks: Vec<Block>,
    },
    Press(Press),
    Address {
        person: String,
        text: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    /// The outermost first.
    pub marks: Vec<Mark>,
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Bold,
    Italic,
    Code,
    Struck,
    Underlined,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    /// These two find it again if it is withdrawn, and are never shown.
    pub game: String,
    pub number: u32,
    pub dateline: Option<String>,
    pub signature: Option<String>,
    pub text: String,
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading { text: text.into() }
    }

    pub fn rubric(text: impl Into<String>) -> Self {
        Self::Rubric { text: text.into() }
    }

    pub fn text(text: impl Into<String>) -> Self {
        let spans = vec![Span::plain(text)];
        Self::Paragraph { spans }
    }

    pub fn entry(head: impl Into<String>, text: impl Into<String>) -> Self {
        let (head, spans) = (Some(head.into()), vec![Span::plain(text)]);
        Self::Entry { head, spans }
    }

    pub fn list(items: impl IntoIterator<Item = String>) -> Self {
        let items = items
            .into_iter()
            .map(|item| vec![Self::text(item)])
            .collect();
        Self::List { start: None, items }
    }
}

/// `Paris, signed by France:`
pub fn byline(dateline: Option<&str>, signature: Option<&str>) -> String {
    match (dateline, signature) {
        (Some(dateline), Some(signature)) => format!("{dateline}, signed by {signature}:"),
        (Some(dateline), None) => format!("{dateline}, unsigned:"),
        (None, Some(signature)) => format!("Signed by {signature}:"),
        (None, None) => "Unsigned:".to_owned(),
    }
}

impl Press {
    pub fn byline(&self) -> String {
        byline(self.dateline.as_deref(), self.signature.as_deref())
    }
}
