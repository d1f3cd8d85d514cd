//! Finds the words that the sender wrote, among quotations and signatures.

use std::sync::LazyLock;

use regex::Regex;

use super::secrets::codes_in;
use crate::outbound::MASTHEAD;

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests use every pattern")
}

/// Below such a line, a message is quoted with no mark on its lines.
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    let titles =
        "original|forwarded|ursprüngliche|origine|oorspronkelijk|reenviado|weitergeleitete";
    pattern(&format!(
        r"(?i)^(-{{2,}}[^-]*({titles})[^-]*-{{2,}}|begin forwarded message:)$"
    ))
});
static FROM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\**(from|von|de|da|van|fra|från|od)\s?:"));
static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^\**(sent|date|subject|gesendet|betreff|envoyé|objet|enviado|asunto|oggetto|onderwerp|ämne)\s?:",
    )
});
/// The end of the line that says who is quoted.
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
    let line = lines[0].trim();
    let mut following = lines[1..]
        .iter()
        .map(|it| it.trim())
        .filter(|it| !it.is_empty());
    let is_attribution = ON.is_match(line) && WROTE.is_match(line);
    SEPARATOR.is_match(line)
        || line.trim_matches('*').starts_with(MASTHEAD)
        || (FROM.is_match(line) && following.clone().take(4).any(|it| HEADER.is_match(it)))
        || (is_attribution && following.next().is_some_and(|it| !is_marked(it)))
}

/// Takes off the end of `kept` what only led up to a quotation.
fn drop_attribution(kept: &mut Vec<&str>) {
    let is_filler = |it: &mut &str| it.trim().chars().all(|it| "_─".contains(it));
    while kept.pop_if(is_filler).is_some() {}
    if let Some(last) = kept.pop_if(|it| WROTE.is_match(it.trim()))
        && !ON.is_match(last.trim())
    {
        kept.pop_if(|it| ON.is_match(it.trim()));
    }
}

pub fn fresh(text: &str) -> String {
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
            let is_nested = |end: usize| {
                (at..end)
                    .filter(|&it| FROM.is_match(lines[it].trim()))
                    .count()
                    > 1
            };
            match (ends.next(), ends.next()) {
                (Some(end), None) if !is_nested(end) => (at, is_signature) = (end, false),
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
