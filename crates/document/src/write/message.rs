//! Writes a [`Document`] for a terminal, a chat or a forum, so that users' text stays text there.

use crate::{Document, Piece, wrap};

const WIDTH: usize = 78;
/// Discord counts UTF-16 units.
pub const DISCORD_LIMIT: usize = 2000;
/// No line for Discord is longer, so that with its escapes it fits a message.
const DISCORD_LINE: usize = 450;
/// It cannot be seen, and breaks up what would be a tag, a mention or a fence.
const JOINT: char = '\u{200b}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Text,
    Markdown,
    Discord,
    Bbcode,
}

impl Document {
    /// One message, or for Discord as many as it takes.
    pub fn render(&self, markup: Markup) -> Vec<String> {
        let title = Piece::Heading(self.title.clone());
        let pieces = [title].into_iter().chain(self.pieces()).enumerate();
        let pieces = pieces.map(|(index, piece)| match markup {
            Markup::Text => vec![plain(&piece, index == 0)],
            Markup::Markdown => vec![markdown(&piece, index == 0)],
            Markup::Bbcode => vec![bbcode(&piece)],
            Markup::Discord if index == 0 && self.title.is_empty() => Vec::new(),
            Markup::Discord => discord(&piece),
        });
        let limit = if markup == Markup::Discord {
            DISCORD_LIMIT
        } else {
            usize::MAX
        };
        pack(pieces.flatten(), "\n\n", limit)
    }

    pub fn plain(&self) -> String {
        self.render(Markup::Text).concat() + "\n"
    }
}

/// Joins `parts` into as few texts as keep within `limit`.
fn pack(parts: impl Iterator<Item = String>, gap: &str, limit: usize) -> Vec<String> {
    let (mut packed, mut length) = (Vec::<String>::new(), 0);
    for part in parts {
        let added = part.encode_utf16().count();
        match packed
            .last_mut()
            .filter(|_| length + gap.len() + added <= limit)
        {
            Some(last) => {
                last.extend([gap, &part]);
                length += gap.len() + added;
            }
            None => {
                packed.push(part);
                length = added;
            }
        }
    }
    packed
}

fn each_line(text: &str, change: impl Fn(&str) -> String, gap: &str) -> String {
    Vec::from_iter(text.lines().map(change)).join(gap)
}

fn plain(piece: &Piece, is_title: bool) -> String {
    match piece {
        Piece::Heading(text) if is_title => format!("{text}\n{}", "=".repeat(text.chars().count())),
        Piece::Heading(text) => text.to_uppercase(),
        Piece::Text(text) => wrap(text, WIDTH, "", ""),
        Piece::List(items) => {
            Vec::from_iter(items.iter().map(|item| wrap(item, WIDTH, "- ", "  "))).join("\n")
        }
        Piece::Verbatim(text) => text.clone(),
        // Indented, so that none of it can pass for the gamesmaster's.
        Piece::Quote { head, text } => format!("{head}\n{}", wrap(text, WIDTH, "    ", "    ")),
    }
}

/// Puts a backslash before all that CommonMark or Discord could take for markup.
fn escaped(line: &str) -> String {
    let (line, mut text) = (line.trim_start(), String::new());
    let number = line.len()
        - line
            .trim_start_matches(|letter: char| letter.is_ascii_digit())
            .len();
    for (at, letter) in line.char_indices() {
        let begins_block = (at == 0 && "-+=".contains(letter))
            || (at == number && at > 0 && ".)".contains(letter));
        if begins_block || "\\`*_~|[]<>#&".contains(letter) {
            text.push('\\');
        }
        text.push(letter);
        // Chats and forums make a link of a bare address.
        let is_in_address = (letter == ':' && line[at..].starts_with("://"))
            || (letter == '.'
                && line[at + 1..].starts_with(char::is_alphabetic)
                && is_site(&line[..at]));
        text.extend((letter == '@' || is_in_address).then_some(JOINT));
    }
    text
}

/// Whether `text` ends in a word that is taken for a site's name with no `https://` before it.
fn is_site(text: &str) -> bool {
    let word = text.rsplit(|letter: char| !letter.is_alphanumeric()).next();
    word.is_some_and(|word| {
        ["www", "discord"]
            .iter()
            .any(|text| word.eq_ignore_ascii_case(text))
    })
}

fn markdown(piece: &Piece, is_title: bool) -> String {
    let lines = |text: &str, gap| each_line(text, escaped, gap);
    match piece {
        Piece::Heading(text) => {
            format!("{} {}", if is_title { "##" } else { "###" }, escaped(text))
        }
        Piece::Text(text) => lines(text, "  \n"),
        Piece::List(items) => Vec::from_iter(
            items
                .iter()
                .map(|item| format!("- {}", lines(item, "  \n  "))),
        )
        .join("\n"),
        Piece::Verbatim(text) => {
            let longest = text
                .split(|letter| letter != '`')
                .map(str::len)
                .max()
                .unwrap_or_default();
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}\n{text}\n{fence}")
        }
        Piece::Quote { head, text } => {
            format!("**{}**\n\n> {}", escaped(head), lines(text, "  \n> "))
        }
    }
}

fn bbcode(piece: &Piece) -> String {
    let safe = |text: &str| {
        ["[", "://", "www."]
            .iter()
            .fold(text.to_owned(), |text, it| {
                text.replace(it, &format!("{}{JOINT}{}", &it[..1], &it[1..]))
            })
    };
    match piece {
        Piece::Heading(text) => format!("[b]{}[/b]", safe(text)),
        Piece::Text(text) => safe(text),
        Piece::List(items) => {
            let items: String = items
                .iter()
                .map(|item| format!("[*]{}\n", safe(item)))
                .collect();
            format!("[list]\n{items}[/list]")
        }
        Piece::Verbatim(text) => format!("[code]\n{}\n[/code]", safe(text)),
        Piece::Quote { head, text } => {
            format!("[b]{}[/b]\n[quote]{}[/quote]", safe(head), safe(text))
        }
    }
}

/// The lines of `text`, with long ones broken between words if they have any.
fn short_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut line in text.lines() {
        while let Some((end, _)) = line.char_indices().nth(DISCORD_LINE) {
            let (head, rest) =
                line.split_at(line[..end].rfind(' ').filter(|&it| it > 0).unwrap_or(end));
            lines.push(head);
            line = rest.trim_start();
        }
        lines.push(line);
    }
    lines
}

/// Pieces that each fit a message, and each close what they open.
fn discord(piece: &Piece) -> Vec<String> {
    let marked = |text: &str, mark: &str| {
        Vec::from_iter(
            short_lines(text)
                .into_iter()
                .map(|short_line| format!("{mark}{}", escaped(short_line))),
        )
    };
    let lines = match piece {
        Piece::Heading(text) => vec![format!("**{}**", escaped(text))],
        Piece::Text(text) => marked(text, ""),
        Piece::List(items) => items.iter().flat_map(|item| marked(item, "- ")).collect(),
        Piece::Quote { head, text } => {
            [vec![format!("**{}**", escaped(head))], marked(text, "> ")].concat()
        }
        Piece::Verbatim(text) => {
            let room = DISCORD_LIMIT - "```\n\n```".len();
            let safe = |line: &str| {
                line.replace('`', &format!("`{JOINT}"))
                    .replace('@', &format!("@{JOINT}"))
            };
            // A power's orders stay in one message where they can.
            let paragraphs = text
                .split("\n\n")
                .flat_map(|part| pack(short_lines(part).into_iter().map(safe), "\n", room));
            let pieces = pack(paragraphs, "\n\n", room - 200).into_iter();
            return pieces.map(|piece| format!("```\n{piece}\n```")).collect();
        }
    };
    pack(lines.into_iter(), "\n", DISCORD_LIMIT)
}
