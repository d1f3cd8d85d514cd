//! Fills lines as a zine does, without ever breaking inside an order.

use super::Part;

/// Narrow enough for mail, even when quoted.
const WIDTH: usize = 72;
const LONGEST_BOUND: usize = 20;

/// Only the units of a long order are kept whole, or it would not fit a narrow column.
fn bound(order: &str) -> String {
    let is_short = order.chars().count() <= LONGEST_BOUND;
    let bind = |word: &str| match is_short || matches!(word.trim_start_matches('_'), "A " | "F ") {
        true => word.replace(' ', "\u{a0}"),
        false => word.to_owned(),
    };
    order.split_inclusive(' ').map(bind).collect()
}

pub(super) struct Paragraph {
    text: String,
    indent: String,
    column: usize,
    power: Option<String>,
    /// The same words on one line, with the parts of each order bound by spaces that do not break.
    unbroken: String,
}

impl Paragraph {
    /// `head` is how the name of `power` is typed.
    pub fn new(power: Option<&str>, head: &str, indent: &str) -> Self {
        Self {
            text: head.to_owned(),
            indent: indent.to_owned(),
            column: head.chars().count(),
            power: power.map(str::to_owned),
            unbroken: String::new(),
        }
    }

    /// Adds text that must stay on one line.
    pub fn word(&mut self, word: &str) {
        // One column is kept for the comma or full stop that may follow.
        let width = word.chars().count();
        if self.column + 1 + width >= WIDTH && self.column > self.indent.len() {
            self.text += "\n";
            self.text += &self.indent;
            self.column = self.indent.len();
        } else {
            self.text += " ";
            self.column += 1;
        }
        self.text += word;
        self.unbroken.extend([" ", &bound(word)]);
        self.column += width;
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = String>) {
        words.into_iter().for_each(|word| self.word(&word));
    }

    pub fn list(&mut self, items: Vec<String>) {
        self.clauses(items.into_iter().map(|item| vec![item]));
    }

    /// Adds groups of words, with commas between the groups.
    pub fn clauses(&mut self, clauses: impl IntoIterator<Item = Vec<String>>) {
        for (index, clause) in clauses.into_iter().enumerate() {
            if index > 0 {
                self.punctuate(",");
            }
            self.words(clause);
        }
    }

    pub fn close(&mut self) {
        self.punctuate(".");
    }

    fn punctuate(&mut self, mark: &str) {
        self.text += mark;
        self.unbroken += mark;
        self.column += mark.len();
    }

    pub fn finish(self) -> Part {
        Part::entry(self.text, self.power.as_deref(), &self.unbroken)
    }
}
