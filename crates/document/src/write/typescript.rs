//! Blocks as a typewriter would set them, with boxes and ruled tables, and no line over the width.

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use crate::{Block, Mark, Press, Span, Table};

pub const WIDTH: usize = 72;
/// A table's column is never squeezed to less.
const NARROWEST: usize = 6;

/// A word that is too long for a line is broken too.
pub fn fill(text: &str, width: usize, first: &str, rest: &str) -> String {
    let options = Options::new(width)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(&text.replace('\t', "    "), options).replace('\u{a0}', " ")
}

fn indented(text: &str, first: &str, rest: &str) -> String {
    let indents = [first].into_iter().chain(std::iter::repeat(rest));
    let lines = indents.zip(text.lines()).map(|it| [it.0, it.1].concat());
    Vec::from_iter(lines).join("\n")
}

pub fn centered(text: &str) -> String {
    let center = |line: &str| " ".repeat(WIDTH.saturating_sub(display_width(line)) / 2) + line;
    Vec::from_iter(fill(text, WIDTH, "", "").lines().map(center)).join("\n")
}

/// Lines keep their shape, unless they are too long.
fn verbatim(text: &str, width: usize) -> String {
    let line = |line: &str| match display_width(line) > width {
        true => fill(line, width, "", "      "),
        false => line.to_owned(),
    };
    Vec::from_iter(text.lines().map(line)).join("\n")
}

fn inline(spans: &[Span]) -> String {
    let mut text = String::new();
    for (index, span) in spans.iter().enumerate() {
        let sign = span.marks.iter().find_map(|mark| match mark {
            Mark::Bold => Some("*"),
            Mark::Italic | Mark::Underlined => Some("_"),
            Mark::Struck => Some("~"),
            Mark::Code => None,
        });
        let sign = sign.unwrap_or_default();
        text.extend([sign, &span.text, sign]);
        let goes_on = spans
            .get(index + 1)
            .is_some_and(|other| other.link == span.link);
        let link = span
            .link
            .as_ref()
            .filter(|&it| !goes_on && *it != span.text);
        text.extend(link.map(|link| format!(" <{link}>")));
    }
    text
}

fn table(table: &Table, width: usize) -> String {
    let rows = table.lines();
    let rows = rows.iter();
    let widest = |column: usize| rows.clone().map(|row| display_width(&row[column])).max();
    let mut widths: Vec<_> = (0..table.numeric.len()).filter_map(widest).collect();
    while widths.iter().map(|width| width + 2).sum::<usize>() > width + 2 {
        match widths.iter_mut().max().filter(|width| **width > NARROWEST) {
            Some(widest) => *widest -= 1,
            None => {
                let lines = rows.map(|row| fill(&row.join(" | "), width, "", "  "));
                return Vec::from_iter(lines).join("\n");
            }
        }
    }
    let mut lines = Vec::new();
    for (number, row) in rows.enumerate() {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|it| fill(it.0, (*it.1).max(1), "", ""));
        let cells: Vec<_> = cells.collect();
        let height = cells.iter().map(|cell| cell.lines().count()).max();
        for line in 0..height.unwrap_or_default() {
            let cell = |column: usize| {
                let text = cells[column].lines().nth(line).unwrap_or_default();
                let room = " ".repeat(widths[column].saturating_sub(display_width(text)));
                match table.numeric[column] {
                    true => room + text,
                    false => text.to_owned() + &room,
                }
            };
            lines.push(Vec::from_iter((0..cells.len()).map(cell)).join("  "));
        }
        if number == 0 && !table.head.is_empty() {
            lines.push(Vec::from_iter(widths.iter().map(|&it| "-".repeat(it))).join("  "));
        }
    }
    lines.join("\n")
}

/// Indented, so that none of it can pass for the editor's.
fn press(press: &Press, width: usize) -> String {
    [
        fill(&press.byline(), width, "", ""),
        fill(&press.text, width, "    ", "    "),
    ]
    .join("\n")
}

fn notice(title: &str, lines: &[String], width: usize) -> String {
    let text = fill(&format!("{title}\n{}", lines.join("\n")), width - 4, "", "");
    let line = |text: &str| {
        format!(
            "| {text}{} |\n",
            " ".repeat((width - 4).saturating_sub(display_width(text)))
        )
    };
    let edge = format!("+{}+", "-".repeat(width - 2));
    format!(
        "{edge}\n{}{edge}",
        text.lines().map(line).collect::<String>()
    )
}

fn list(start: Option<u64>, items: &[Vec<Block>], width: usize) -> String {
    let item = |(index, item): (u64, &Vec<Block>)| {
        let bullet = start.map_or("- ".to_owned(), |it| format!("{}. ", it + index));
        let text = blocks(item, width - bullet.len());
        indented(&text, &bullet, &" ".repeat(bullet.len()))
    };
    Vec::from_iter((0..).zip(items).map(item)).join("\n")
}

fn block(block: &Block, width: usize) -> String {
    let plain = |text: &str| fill(text, width, "", "");
    match block {
        Block::Heading { text } => {
            format!(
                "{}\n{}",
                plain(text),
                "-".repeat(display_width(text).min(width))
            )
        }
        Block::Rubric { text } | Block::SmallPrint { text } => plain(text),
        Block::Paragraph { spans } => plain(&inline(spans)),
        Block::Entry { head, spans } => {
            let head = head.as_ref().map(|head| format!("{head}: "));
            fill(
                &(head.unwrap_or_default() + &inline(spans)),
                width,
                "",
                "  ",
            )
        }
        Block::Address { person, text } => fill(&format!("{person}: {text}"), width, "", "  "),
        Block::List { start, items } => list(*start, items, width),
        Block::Quote { blocks: quoted } => indented(&blocks(quoted, width - 2), "> ", "> "),
        Block::Verbatim { text } | Block::Results { text, .. } => verbatim(text, width),
        Block::Cited { head, text } => [plain(head), fill(text, width, "    ", "    ")].join("\n"),
        Block::Plot(_) => String::new(),
        Block::Rule => "* * *".to_owned(),
        Block::Table(it) => table(it, width),
        Block::Figure(figure) if figure.caption.is_empty() => "[Picture]".to_owned(),
        Block::Figure(figure) => plain(&format!("[Picture: {}]", figure.caption)),
        Block::Notice { title, lines } => notice(title, lines, width),
        Block::Press(it) => press(it, width),
    }
}

pub fn blocks(blocks: &[Block], width: usize) -> String {
    let is_entry = |block: &Block| matches!(block, Block::Entry { .. } | Block::Address { .. });
    let is_heading = |block: &Block| matches!(block, Block::Heading { .. } | Block::Rubric { .. });
    let groups = blocks.chunk_by(|one, next| is_heading(one) || (is_entry(one) && is_entry(next)));
    let group =
        |group: &[Block]| Vec::from_iter(group.iter().map(|it| block(it, width))).join("\n");
    Vec::from_iter(groups.map(group)).join("\n\n")
}
