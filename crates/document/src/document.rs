use crate::{Block, Plot, Table, wrap};

/// A page, a message, or a part of either.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            blocks: Vec::new(),
        }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::text(text));
    }

    pub fn verbatim(&mut self, text: &str) {
        self.blocks.push(Block::Verbatim {
            text: text.trim_end().to_owned(),
        });
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::heading(text));
    }

    pub fn quote(&mut self, head: impl Into<String>, text: &str) {
        self.blocks.push(Block::Cited {
            head: head.into(),
            text: text.to_owned(),
        });
    }

    /// Adds nothing if there are no items.
    pub fn list(&mut self, heading: Option<&str>, items: Vec<String>) {
        if !items.is_empty() {
            self.blocks.extend(
                heading
                    .map(Block::heading)
                    .into_iter()
                    .chain([Block::list(items)]),
            );
        }
    }

    /// A table of words, with no head.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        self.add(Table::of_text(Vec::new(), usize::MAX, rows.to_vec()));
    }

    /// Adds nothing if it has no rows.
    pub fn add(&mut self, table: Table) {
        self.blocks
            .extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    /// A paragraph that goes before every table.
    pub fn note(&mut self, note: impl Into<String>) {
        let place = self
            .blocks
            .iter()
            .take_while(|block| !matches!(block, Block::Table(_)))
            .count();
        self.blocks.insert(place, Block::text(note));
    }

    /// The words of each paragraph.
    pub fn paragraphs(&self) -> impl Iterator<Item = String> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Paragraph { spans } => {
                Some(spans.iter().map(|span| span.text.as_str()).collect())
            }
            _ => None,
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }

    pub fn plot(&self) -> Option<&Plot> {
        self.blocks.iter().find_map(|block| match block {
            Block::Plot(plot) => Some(plot),
            _ => None,
        })
    }

    /// Its title, and indented below that its paragraphs and then its tables.
    pub fn indented(&self) -> String {
        let paragraphs = self
            .paragraphs()
            .map(|words| wrap(&words, 72, "  ", "    "));
        let tables = self
            .tables()
            .map(|table| format!("  {}", table.columns().replace('\n', "\n  ")));
        Vec::from_iter(
            [self.title.clone()]
                .into_iter()
                .chain(paragraphs)
                .chain(tables),
        )
        .join("\n")
    }

    /// Keeps only these rows of each table, and says how many the longest had.
    pub fn keep_rows(&mut self, first: usize, count: usize) -> usize {
        let longest = self.tables().map(|table| table.rows.len()).max();
        self.blocks.retain_mut(|block| {
            let Block::Table(table) = block else {
                return true;
            };
            table.rows.drain(..first.min(table.rows.len()));
            table.rows.truncate(count);
            !table.rows.is_empty()
        });
        longest.unwrap_or_default()
    }
}
