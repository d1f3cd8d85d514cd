//! Finds the words that the sender wrote, among quotations and signatures.

use std::sync::LazyLock;

use regex::Regex;

use super::secrets::codes_in;
use crate::outbound::MASTHEAD;

/// The most blank lines between an attribution and what it introduces.
const MAX_INTRODUCTION: usize = 6;

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests use every pattern")
}

/// Where some phones glue a quotation to the end of a line.
static GLUED: LazyLock<Regex> = LazyLock::new(|| pattern(r"([^\s>-])(-{5,} ?\p{L})"));
/// The end of the line that says who is quoted. It is only tidied away.
static WROTE: LazyLock<Regex> = LazyLock::new(|| {
    let verbs =
        "wrote|writes|schrieb|écrit|escribió|scritto|schreef|skrev|escreveu|napisał|kirjoitti";
    pattern(&format!(r"(?i)(\b({verbs})\b.*|\S@\S.*):$"))
});
/// How that line begins, where it has been broken in two.
static ON: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(On|Am|Le|El|Il|Op|Den|Em) .*\d.*\d"));
static PHONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(sent (from|with|via|using) |get \[?outlook for|von meinem .* gesendet|envoyé de mon |enviado desde mi ).{0,60}$",
    )
});

/// Joins the lines of `format=flowed` text (RFC 3676).
pub fn unflowed(text: &str, deletes_space: bool) -> String {
    let (mut whole, mut open) = (String::new(), None);
    for line in text.lines() {
        let rest = line.trim_start_matches('>');
        let (depth, rest) = (
            line.len() - rest.len(),
            rest.strip_prefix(' ').unwrap_or(rest),
        );
        let is_flowed = rest.ends_with(' ') && rest != "-- ";
        if open != Some(depth) || rest == "-- " {
            whole.extend(["\n", &">".repeat(depth)]);
        }
        whole += if is_flowed && deletes_space {
            &rest[..rest.len() - 1]
        } else {
            rest
        };
        open = is_flowed.then_some(depth);
    }
    whole
}

fn is_marked(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

/// Whether an unmarked quotation begins with the first of `lines`.
fn begins_quotation(lines: &[&str]) -> bool {
    let near = lines.iter().skip(1).take(MAX_INTRODUCTION);
    let mut below = near.filter(|near| !near.trim().is_empty());
    // The address of an attribution may be on a line of its own.
    let is_marked_below = below.next().is_some_and(|first| {
        is_marked(first)
            || (first.trim_end().ends_with(':') && below.next().is_some_and(|text| is_marked(text)))
    });
    lines[0].trim().trim_matches('*').starts_with(MASTHEAD)
        || (!is_marked_below && chancery_notation::internal::begins_quotation(lines))
}

/// How many messages are introduced in `lines`.
fn messages_in(lines: &[&str]) -> usize {
    let written = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty());
    let begins = Vec::from_iter(
        written.map(|at| chancery_notation::internal::begins_quotation(&lines[at..])),
    );
    begins.chunk_by(bool::eq).filter(|it| it[0]).count()
}

/// Takes off the end of `kept` what only led up to a quotation.
fn drop_attribution(kept: &mut Vec<&str>) {
    let is_rule = |text: &str| text.starts_with("---") && text.ends_with("---");
    let is_filler =
        |text: &mut &str| is_rule(text) || text.trim().chars().all(|letter| "_─".contains(letter));
    while kept.pop_if(is_filler).is_some() {}
    let introduces = |text: &str| {
        WROTE.is_match(text.trim()) || chancery_notation::internal::begins_quotation(&[text])
    };
    if let Some(last) = kept.pop_if(|text| introduces(text))
        && !ON.is_match(last.trim())
    {
        kept.pop_if(|text| ON.is_match(text.trim()));
    }
}

pub fn fresh(text: &str) -> String {
    let text = GLUED.replace_all(text, "$1\n$2");
    let lines: Vec<_> = text.lines().collect();
    let (mut kept, mut at, mut is_signature) = (Vec::new(), 0, false);
    while let Some(&line) = lines.get(at) {
        if is_marked(line) {
            if at == 0 || !is_marked(lines[at - 1]) {
                drop_attribution(&mut kept);
            }
        } else if begins_quotation(&lines[at..]) {
            drop_attribution(&mut kept);
            // Our messages end with their code, and what follows the only one is a reply from
            // below. In a longer thread it would be somebody's older words.
            let mut ends = (at..lines.len()).filter(|&it| !codes_in(lines[it]).is_empty());
            match (ends.next(), ends.next()) {
                (Some(end), None) if messages_in(&lines[at..end]) <= 1 => {
                    (at, is_signature) = (end, false);
                }
                _ => break,
            }
        } else if line == "-- " || line == "--\u{a0}" {
            is_signature = true;
        } else if !is_signature && !PHONE.is_match(line.trim()) {
            kept.push(line.trim_end());
        }
        at += 1;
    }
    kept.join("\n").replace('\u{a0}', " ").trim().to_owned()
}
