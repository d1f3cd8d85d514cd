//! An issue as plain text, for mail.

use chancery_document::typescript::{WIDTH, blocks, centered, fill};

use crate::issue::Rank;
use crate::{Issue, Section};

fn section(section: &Section) -> String {
    let title = section.full_title();
    let head = match section.rank {
        Rank::Banner => format!("{0}\n{1}\n{0}", "#".repeat(WIDTH), centered(&title)),
        Rank::Main | Rank::Under => {
            let lines = Vec::from_iter(section.kicker.iter().cloned().chain([title]));
            format!(
                "{0}\n{1}\n{0}",
                "=".repeat(WIDTH),
                fill(&lines.join("\n"), WIDTH, "", "")
            )
        }
    };
    let headline = section.headline.as_deref().map(centered);
    let parts = [Some(head), headline, Some(blocks(&section.blocks, WIDTH))];
    Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join("\n\n")
}

impl Issue {
    /// No line is wider than 72 columns.
    pub fn text(&self) -> String {
        let rule = "#".repeat(WIDTH);
        let number = format!("Number {}, {}", self.number, self.date_words());
        let lines = [Some(&self.zine), self.motto.as_ref(), Some(&number)];
        let masthead = Vec::from_iter(lines.into_iter().flatten().map(|line| centered(line)));
        let mut parts = vec![format!("{rule}\n{}\n{rule}", masthead.join("\n"))];
        if !self.sections.is_empty() {
            let line = |section: &Section| {
                let indent = if section.rank == Rank::Under {
                    "    "
                } else {
                    "  "
                };
                fill(&section.full_title(), WIDTH, indent, "      ")
            };
            let contents = Vec::from_iter(self.sections.iter().map(line));
            parts.push(format!("Contents\n--------\n{}", contents.join("\n")));
        }
        parts.push(blocks(&self.front, WIDTH));
        parts.extend(self.sections.iter().map(|it| format!("\n{}", section(it))));
        let text = parts.join("\n\n");
        text.lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }
}
