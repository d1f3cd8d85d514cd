//! Blocks as HTML, with no styles of its own.

use askama::Template;

use crate::{Block, Figure, Mark, Span};

#[derive(Template)]
#[template(path = "span.html")]
struct Inline<'a> {
    span: &'a Span,
}

fn tag(mark: &Mark) -> &'static str {
    match mark {
        Mark::Bold => "strong",
        Mark::Italic => "em",
        Mark::Code => "code",
        Mark::Struck => "s",
        Mark::Underlined => "u",
    }
}

fn inline(span: &Span) -> Inline<'_> {
    Inline { span }
}

#[derive(Clone, Copy, Template)]
#[template(path = "blocks.html")]
pub struct Html<'a> {
    pub blocks: &'a [Block],
    /// Gives the address of a picture, which must need no escaping.
    pub source: &'a dyn Fn(&Figure) -> String,
}

impl<'a> Html<'a> {
    /// For blocks that have no pictures.
    pub fn of(blocks: &'a [Block]) -> Self {
        Self {
            blocks,
            source: &|_| String::new(),
        }
    }

    pub fn nested(&self, blocks: &'a [Block]) -> Self {
        Self { blocks, ..*self }
    }

    pub fn source(&self, figure: &Figure) -> String {
        (self.source)(figure)
    }
}
