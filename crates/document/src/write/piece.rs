//! A message can show only five kinds of thing, so each block is first reduced to those.

use crate::{Block, Document, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Heading(String),
    Text(String),
    List(Vec<String>),
    Verbatim(String),
    Quote { head: String, text: String },
}

impl From<Piece> for Block {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Heading(text) => Self::Heading { text },
            Piece::Text(text) => Self::text(text),
            Piece::List(items) => Self::list(items),
            Piece::Verbatim(text) => Self::Verbatim { text },
            Piece::Quote { head, text } => Self::Cited { head, text },
        }
    }
}

fn words(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// All that `blocks` say, a line for each.
fn flattened(blocks: &[Block]) -> String {
    let line = |piece| match piece {
        Piece::Heading(text) | Piece::Text(text) | Piece::Verbatim(text) => text,
        Piece::List(items) => items.join("\n"),
        Piece::Quote { head, text } => format!("{head} {text}"),
    };
    Vec::from_iter(blocks.iter().flat_map(pieces).map(line)).join("\n")
}

fn pieces(block: &Block) -> Vec<Piece> {
    vec![match block {
        Block::Heading { text } | Block::Rubric { text } => Piece::Heading(text.clone()),
        Block::Paragraph { spans } | Block::Entry { head: None, spans } => {
            Piece::Text(words(spans))
        }
        Block::Entry {
            head: Some(head),
            spans,
        } => Piece::Text(format!("{head}: {}", words(spans))),
        Block::Address { person, text } => Piece::Text(format!("{person}: {text}")),
        Block::SmallPrint { text } => Piece::Text(text.clone()),
        Block::List { items, .. } => {
            Piece::List(items.iter().map(|item| flattened(item)).collect())
        }
        Block::Quote { blocks } => Piece::Quote {
            head: String::new(),
            text: flattened(blocks),
        },
        Block::Cited { head, text } => Piece::Quote {
            head: head.clone(),
            text: text.clone(),
        },
        Block::Press(press) => Piece::Quote {
            head: press.byline(),
            text: press.text.clone(),
        },
        Block::Notice { title, lines } => Piece::Quote {
            head: title.clone(),
            text: lines.join("\n"),
        },
        Block::Verbatim { text } | Block::Results { text, .. } => {
            Piece::Verbatim(text.trim_end().to_owned())
        }
        Block::Table(table) => {
            return table
                .caption
                .clone()
                .map(Piece::Heading)
                .into_iter()
                .chain([Piece::Verbatim(table.columns())])
                .collect();
        }
        Block::Rule | Block::Figure(_) | Block::Plot(_) => return Vec::new(),
    }]
}

impl Document {
    pub fn pieces(&self) -> Vec<Piece> {
        self.blocks.iter().flat_map(pieces).collect()
    }
}
