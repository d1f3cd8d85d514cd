use serde::{Deserialize, Serialize};

/// A page or a message, before it is given a [`Markup`](super::Markup). All its text is plain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doc {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Heading(String),
    Text(String),
    List(Vec<String>),
    /// Its lines and columns must stay as they are.
    Verbatim(String),
    /// Somebody's own words, under a line that says whose.
    Quote {
        head: String,
        text: String,
    },
}

impl Doc {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
        }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn verbatim(&mut self, text: &str) {
        self.blocks
            .push(Block::Verbatim(text.trim_end().to_owned()));
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn quote(&mut self, head: impl Into<String>, text: &str) {
        let (head, text) = (head.into(), text.to_owned());
        self.blocks.push(Block::Quote { head, text });
    }

    /// Adds nothing if there are no items.
    pub fn list(&mut self, heading: Option<&str>, items: Vec<String>) {
        if !items.is_empty() {
            heading.into_iter().for_each(|it| self.heading(it));
            self.blocks.push(Block::List(items));
        }
    }

    /// Columns as wide as their widest cells.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| Some(row.get(column)?.chars().count()))
                .max()
        };
        let widths: Vec<_> = (0..).map_while(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{cell:width$}"));
            Vec::from_iter(cells).join("  ").trim_end().to_owned()
        };
        self.verbatim(&Vec::from_iter(rows.iter().map(line)).join("\n"));
    }
}
