//! Finds where a mail program begins to quote an earlier message without marking its lines.
//!
//! Each program does so in its user's language, so only shapes are looked at: dates, addresses,
//! rules and colons.

/// The most lines of a header block that are looked at.
const MAX_FIELDS: usize = 8;
/// No line that introduces a quotation is longer, before the quoted text is glued to it.
const MAX_WIDTH: usize = 300;

/// Whether the first of `lines` introduces a quoted message.
pub fn begins_quotation(lines: &[&str]) -> bool {
    let mut written = lines.iter().take(2 * MAX_FIELDS).map(|line| start_of(line));
    let Some(first) = written.next().filter(|text| !text.is_empty()) else {
        return false;
    };
    let below = Vec::from_iter(written.filter(|text| !text.is_empty()));
    is_attribution(first, below.first().copied())
        || is_titled_rule(first, &below)
        || is_header_block(first, &below)
}

fn start_of(line: &str) -> &str {
    line[..line.floor_char_boundary(MAX_WIDTH)].trim()
}

/// `On 4 Jan 2027 at 12:05, Ann <ann@example.org> wrote:`, which may be broken before its address.
fn is_attribution(line: &str, next: Option<&str>) -> bool {
    let introduces = |line: &str| {
        let after_address = line.split_once('@').map(|it| it.1);
        after_address.is_some_and(|after_address| {
            after_address.contains([':', '：']) && !has_time(after_address)
        })
    };
    let ends_it = |next: &str| introduces(next) && next.ends_with([':', '：']) && !has_date(next);
    let is_timed = has_time(line)
        && line
            .strip_suffix([':', '：'])
            .is_some_and(|rest| rest.trim_end().ends_with(char::is_alphabetic));
    has_date(line)
        && field(line).is_none()
        && (introduces(line) || next.is_some_and(ends_it) || is_timed)
}

/// `-----Original Message-----`, or Zoho's `---- On 4 Jan 2027 Ann <ann@example.org> wrote ---`.
fn is_titled_rule(line: &str, below: &[&str]) -> bool {
    let is_stroke = |letter: char| matches!(letter, '-' | '=' | '—');
    let title = line.trim_start_matches(is_stroke);
    let strokes = line.len() - title.len();
    let closing = ["--", "==", "—"].iter().find_map(|text| title.find(text));
    let Some((title, rest)) = closing
        .map(|closing| title.split_at(closing))
        .filter(|_| strokes >= 2)
    else {
        return false;
    };
    let rest = rest.trim_start_matches(is_stroke).trim();
    let first_field = Some(rest).filter(|text| !text.is_empty());
    let names_sender = |it: &str| field(it).is_some_and(|text| text.contains('@'));
    // Each power's name and its orders are fields too.
    let is_order =
        |text: &str| text.contains(['-', '>']) || text.split(' ').any(|part| part.len() == 1);
    let fields = below
        .iter()
        .map_while(|it| field(it).filter(|text| !is_order(text.trim())));
    (!title.trim().is_empty() && fields.count() >= 4)
        || (has_date(title) && (title.contains('@') || has_time(title)))
        || first_field
            .or(below.first().copied())
            .is_some_and(names_sender)
        || below
            .split_first()
            .is_some_and(|it| is_header_block(it.0, it.1))
}

/// `From:`, `Sent:`, `To:` and `Subject:`. The date is never the last of them, as a deadline in a
/// player's own heading may be.
fn is_header_block(first: &str, below: &[&str]) -> bool {
    let lines = std::iter::once(first).chain(below.iter().copied());
    let fields = Vec::from_iter(lines.map_while(field).take(MAX_FIELDS));
    let [_, middle @ .., _] = &fields[..] else {
        return false;
    };
    let addresses = fields.iter().filter(|field| field.contains('@')).count();
    let is_stamp = |text: &&str| has_date(text) && (has_time(text) || fields.len() > 3);
    middle.iter().any(is_stamp) || (!middle.is_empty() && addresses > 1)
}

/// What follows a label of one or two words.
fn field(line: &str) -> Option<&str> {
    let (label, value) = line.split_once([':', '：'])?;
    let words = label.trim_matches(['*', ' ', '\u{a0}']);
    let is_wordy = words
        .chars()
        .all(|letter| letter.is_alphabetic() || " -".contains(letter));
    (is_wordy && (1..=2).contains(&words.split_whitespace().count())).then_some(value)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|letter: char| !letter.is_ascii_digit())).filter(|part| !part.is_empty())
}

/// A day with a year in which there is e-mail, or `1/4/27`.
fn has_date(text: &str) -> bool {
    let is_year = |text: &str| text.len() == 4 && ("1990".."2200").contains(&text);
    let is_numeric = |word: &str| word.contains(['/', '.', '-']) && numbers(word).count() == 3;
    let is_dated = numbers(text).any(is_year) && numbers(text).any(|it| it.len() <= 2);
    is_dated || text.split_whitespace().any(is_numeric)
}

/// `12:05`
fn has_time(text: &str) -> bool {
    text.as_bytes()
        .windows(4)
        .any(|pair| pair[1] == b':' && [pair[0], pair[2], pair[3]].iter().all(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn begins(text: &str) -> bool {
        begins_quotation(&Vec::from_iter(text.lines()))
    }

    #[test]
    fn a_quotation_is_known_in_any_language() {
        for text in [
            "  On Mon, Jan 4, 2027 at 12:05, Ann<ann@example.org> wrote:   Hello",
            "Le 4 janv. 2027 à 12:05, Ann a écrit :",
            "Dne 4. 1. 2027 v 12:05 Ann <ann@example.org> napsal(a):",
            "2027年1月4日(月) 12:05 Ann <ann@example.org>:",
            "On Mon, Jan 4, 2027 at 12:00 PM The Chancery of the Club <\nann@example.org> wrote:",
            "---- On Mon, 04 Jan 2027 12:05:00 +0000 Ann <ann@example.org> wrote ---",
            "-------- Original message --------From: Ann <ann@example.org> Date: 1/4/27",
            "-----Alkuperäinen viesti-----\nLähettäjä: Ann <ann@example.org>",
            "Fra: Ann\nSendt: 4. 1. 2027 12:00\nTil: Chancery\nEmne: Ghent",
            "*Kimden:* Ann\n\n*Gönderildi:* 4 Ocak 2027 Pazartesi\n*Kime:* Bob\n*Konu:* Ghent",
            "发件人： Ann\n发送时间： 2027年1月4日 12:00\n主题： Ghent",
        ] {
            assert!(begins(text), "{text}");
        }
    }

    #[test]
    fn a_players_own_heading_is_none() {
        for text in [
            "--- Orders ---\nFrance: A Par - Bur",
            "France: A Par H\nGermany: A Mun H\nItaly: A Ven H",
            "Game: Ghent\nPlayer: ann@example.org\nDeadline: 4 Jan 2027 12:00\nA Par - Bur",
            "Revised orders, 4 Jan 2027 12:00:\nA Par - Bur",
            "From 5 Jan 2027 write to ann@example.org\nOrders:",
        ] {
            assert!(!begins(text), "{text}");
        }
    }
}
