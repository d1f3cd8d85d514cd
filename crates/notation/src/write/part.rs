//! A piece of a report, both as typed lines and as blocks for a page that breaks its own lines.

use chancery_document::{Block, Mark, Span, Table, wrap};

#[derive(Default)]
pub(super) struct Part {
    pub text: String,
    pub blocks: Vec<Block>,
}

/// In the notation, what lies between two underscores is underlined.
fn spans(text: &str) -> Vec<Span> {
    let parts = text.split('_').zip([false, true].into_iter().cycle());
    let span = |(text, is_marked): (&str, bool)| Span {
        marks: Vec::from_iter(is_marked.then_some(Mark::Underlined)),
        ..Span::plain(text)
    };
    parts.map(span).collect()
}

impl Part {
    pub fn heading(text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            blocks: vec![Block::rubric(&text)],
            text,
        }
    }

    /// `text` is how it is typed. A page shows `words`, which hang from `head`.
    pub fn entry(text: String, head: Option<&str>, words: &str) -> Self {
        Self {
            text,
            blocks: vec![Block::Entry {
                head: head.map(str::to_owned),
                spans: spans(words.trim()),
            }],
        }
    }

    pub fn sentence(words: &str, width: usize, first: &str, rest: &str) -> Self {
        Self::entry(wrap(words, width, first, rest), None, words)
    }

    /// A power's orders, each with its result. The typed orders are padded to `width`.
    pub fn verdicts(power: &str, rows: Vec<Vec<String>>, width: usize) -> Self {
        let lines = rows
            .iter()
            .map(|row| format!("\n  {:width$}  {}", row[0], row[1]));
        let text = power.to_uppercase() + &String::from_iter(lines);
        Self {
            text,
            blocks: vec![
                Block::rubric(power),
                Block::Table(Table::of_text(Vec::new(), 2, rows)),
            ],
        }
    }

    /// One below another, with no blank line between.
    pub fn lines(parts: impl IntoIterator<Item = Self>) -> Self {
        let (texts, blocks): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .map(|part| (part.text, part.blocks))
            .unzip();
        Self {
            text: texts.join("\n"),
            blocks: blocks.concat(),
        }
    }

    /// Nothing, if there are no `parts`.
    pub fn under(heading: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = parts.into_iter().peekable();
        Self::lines(
            parts
                .peek()
                .map(|_| Self::heading(heading))
                .into_iter()
                .chain(parts),
        )
    }
}
