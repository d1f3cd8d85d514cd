//! What one message is: who sent it, whether a machine did, and its words.

use chancery_office::MailAddress;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::authentication::has_failed;
use super::fresh::{fresh, unflowed};
use super::secrets::codes_in;

/// The most bytes of text that are looked at. A long thread is mostly quotation, at its end.
const MAX_TEXT: usize = 256 << 10;
/// Wide enough that no line of HTML is broken.
const NO_WRAPPING: usize = 5000;
/// The most tags, and texts, that are looked at. Nested tags take time by their square.
const MAX_TAGS: usize = 2000;
const MAX_TEXTS: usize = 6;

#[derive(Debug)]
pub struct Incoming {
    pub from: Option<MailAddress>,
    /// On one line.
    pub name: String,
    pub subject: String,
    pub id: Option<String>,
    date: Option<i64>,
    /// The reply codes that it carries, the likeliest first.
    pub codes: Vec<String>,
    /// What its sender wrote, without what is quoted.
    pub text: String,
    pub is_automatic: bool,
    /// The receiving server says that it did not come from `from`.
    pub is_forged: bool,
    /// Why a message of ours could not be delivered, if this says so.
    pub bounce: Option<String>,
}

fn one_line(text: &str, most: usize) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    words
        .chars()
        .take(most)
        .collect::<String>()
        .trim()
        .to_owned()
}

fn text_of(part: &MessagePart) -> String {
    let cut = |text: &'_ str| text[..text.floor_char_boundary(MAX_TEXT)].replace("\r\n", "\n");
    let has = |name, value: &str| {
        let found = part
            .content_type()
            .and_then(|content_type| content_type.attribute(name));
        found.is_some_and(|text| text.eq_ignore_ascii_case(value))
    };
    match &part.body {
        PartType::Html(html) => {
            let end = html.match_indices('<').nth(MAX_TAGS);
            let html = end.map_or(&**html, |end| &html[..end.0]);
            let reader = html2text::config::plain_no_decorate()
                .raw_mode(true)
                .no_table_borders();
            let text = reader
                .allow_width_overflow()
                .string_from_read(cut(html).as_bytes(), NO_WRAPPING);
            // HTML has lost the space that marks a signature.
            text.unwrap_or_default().replace("\n--\n", "\n-- \n")
        }
        PartType::Text(text) if has("format", "flowed") => {
            unflowed(&cut(text), has("delsp", "yes"))
        }
        PartType::Text(text) => cut(text),
        _ => String::new(),
    }
}

/// RFC 3834, and what programs that do not keep to it send instead.
fn is_automatic(message: &Message, from: Option<&MailAddress>) -> bool {
    let header = |name| {
        message
            .header_raw(name)
            .map(|text| text.trim().to_lowercase())
    };
    let robots = [
        "mailer-daemon",
        "postmaster",
        "noreply",
        "no-reply",
        "do-not-reply",
        "donotreply",
    ];
    let user = from.and_then(|address| Some(address.as_str().split_once('@')?.0.to_lowercase()));
    let is_robot = |user: String| {
        robots.contains(&&*user) || user.starts_with("owner-") || user.ends_with("-request")
    };
    let subject = message.subject().unwrap_or_default().to_lowercase();
    header("Auto-Submitted").is_some_and(|value| !value.starts_with("no"))
        || header("Precedence")
            .is_some_and(|value| ["bulk", "list", "junk", "auto_reply"].contains(&&*value))
        || ["List-Id", "List-Post", "X-Autoreply", "X-Autorespond"]
            .iter()
            .any(|text| header(text).is_some())
        || header("X-Apple-Action").is_some_and(|value| value == "vacation")
        || header("X-Failed-Recipients").is_some()
        || header("Return-Path").is_some_and(|value| value == "<>")
        || message
            .content_type()
            .is_some_and(|content_type| content_type.subtype() == Some("report"))
        || [
            "automatic reply",
            "out of office",
            "auto:",
            "autoreply",
            "auto reply",
            "auto-reply",
        ]
        .iter()
        .any(|text| subject.starts_with(text))
        || user.is_some_and(is_robot)
}

/// The cause in a delivery status notification (RFC 3464) that reports a failure.
fn bounce(raw: &str) -> Option<String> {
    let field = |name: &str| {
        let mut fields = raw.lines().filter_map(|line| line.split_once(':'));
        fields
            .find(|field| field.0.eq_ignore_ascii_case(name))
            .map(|field| field.1.trim())
    };
    actions(raw).find(|action| action.eq_ignore_ascii_case("failed"))?;
    Some(one_line(
        field("Diagnostic-Code")
            .or(field("Status"))
            .unwrap_or("no cause was given"),
        200,
    ))
}

fn actions(raw: &str) -> impl Iterator<Item = &str> {
    let fields = raw.lines().filter_map(|line| line.split_once(':'));
    fields
        .filter(|field| field.0.eq_ignore_ascii_case("Action"))
        .map(|field| field.1.trim())
}

/// The cause in a failure that a server reports in its own words, as qmail and Exim do.
fn plain_bounce(message: &Message, from: Option<&MailAddress>, raw: &str) -> Option<String> {
    let sender = from.map_or(String::new(), |address| address.as_str().to_lowercase());
    let is_server = ["mailer-daemon@", "postmaster@"]
        .iter()
        .any(|text| sender.starts_with(text))
        || (from.is_none() && !raw.is_empty())
        || message.header_raw("X-Failed-Recipients").is_some();
    let subject = message.subject().unwrap_or("no cause was given");
    let is_warning = ["delay", "warning"]
        .iter()
        .any(|text| subject.to_lowercase().contains(text));
    (is_server && !is_warning && actions(raw).next().is_none()).then_some(())?;
    let is_code = |word: &str| {
        word.parse()
            .is_ok_and(|number: u16| (550..=554).contains(&number))
    };
    let text = message.body_text(0).unwrap_or_default();
    let refusal = text
        .lines()
        .find(|line| line.split([' ', '-']).any(is_code));
    Some(one_line(refusal.unwrap_or(subject), 200))
}

impl Incoming {
    /// Nothing, if it is no message at all.
    pub fn parse(raw: &[u8]) -> Option<Self> {
        let message = MessageParser::default().parse(raw)?;
        let sender = message.from().and_then(|address| address.first());
        let from = sender.and_then(|address| address.address()?.parse().ok());
        let parts = message.text_bodies().take(MAX_TEXTS).map(text_of);
        let body = Vec::from_iter(parts).join("\n");
        let (subject, is_automatic) = (
            message.subject().unwrap_or_default(),
            is_automatic(&message, from.as_ref()),
        );

        let header = |name| codes_in(message.header_raw(name).unwrap_or_default());
        let mut codes = header("In-Reply-To");
        codes.extend(codes_in(subject));
        codes.extend(header("References").into_iter().rev());
        codes.extend(codes_in(&body));
        let whole = if is_automatic {
            String::from_utf8_lossy(raw)
        } else {
            Default::default()
        };
        codes.extend(codes_in(&whole));
        codes.truncate(20);

        let findings = (message.headers_raw())
            .filter(|it| it.0.eq_ignore_ascii_case("Authentication-Results"));
        let is_plain = |id: &&str| {
            id.len() < 200
                && id
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
        };
        Some(Self {
            name: one_line(
                sender
                    .and_then(|address| address.name())
                    .unwrap_or_default(),
                60,
            ),
            subject: one_line(subject, 200),
            id: message.message_id().filter(is_plain).map(str::to_owned),
            date: message.date().map(mail_parser::DateTime::to_timestamp),
            text: fresh(&body),
            bounce: bounce(&whole).or_else(|| plain_bounce(&message, from.as_ref(), &whole)),
            is_forged: has_failed(findings.map(|finding| finding.1)),
            from,
            codes,
            is_automatic,
        })
    }

    /// Whether it is what a mail program sends for its unsubscribe button.
    pub fn is_stop(&self) -> bool {
        self.subject.starts_with("STOP ") && !codes_in(&self.subject).is_empty()
    }

    /// The same for each copy of one message, whatever way it came. A Message-ID alone can be
    /// forged.
    pub fn identity(&self) -> String {
        let (from, text) = (self.from.as_ref(), super::without_secrets(&self.text));
        let facts = [
            self.id.clone(),
            self.date.map(|date| date.to_string()),
            from.map(ToString::to_string),
        ];
        let facts = facts.map(Option::unwrap_or_default).join("\n");
        format!(
            "{facts}\n{}\n{}\n{text}",
            self.codes.join(" "),
            self.subject
        )
    }
}
