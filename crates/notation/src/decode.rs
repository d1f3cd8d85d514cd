//! Bytes to text, however the file was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The most bytes that one text may have. A season's report takes about a thousandth of it.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Why a file cannot be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DecodeError {
    #[error("it is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error("it is {0}, not plain text; save it as text, or paste its words into a text file")]
    NotText(&'static str),
}

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "a rich-text document"),
    (b"PK\x03\x04", "a word-processor document or an archive"),
    (b"\xD0\xCF\x11\xE0", "a word-processor document"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
];

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and turns every kind
/// of line end into `\n`.
///
/// ```
/// let text = chancery_notation::decode(b"A Par \x96 Bur\r\n")?;
/// assert_eq!(text, "A Par – Bur\n");
/// # Ok::<(), chancery_notation::DecodeError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(DecodeError::TooLarge);
    }
    decode_any_size(bytes)
}

/// As [`decode`], for a caller with a limit of its own.
pub fn decode_any_size(bytes: &[u8]) -> Result<String, DecodeError> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|it| bytes.starts_with(it.0)) {
        return Err(DecodeError::NotText(kind));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = match encoding == UTF_8 {
        true => utf8_or_windows(&bytes[mark..]),
        false => encoding
            .decode_without_bom_handling(&bytes[mark..])
            .0
            .into(),
    };
    // DOS ends a file with ^Z, and some editors pad one with zeros.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    let odd =
        |c: &char| (c.is_control() && !c.is_whitespace() && *c != '\u{1b}') || *c == '\u{fffd}';
    if text.contains('\0') || text.chars().filter(odd).count() > 1 + text.len() / 50 {
        return Err(DecodeError::NotText("a binary file"));
    }
    if text.trim().is_empty() {
        return Err(match bytes.first() {
            Some(0) => DecodeError::NotText("a binary file"),
            _ => DecodeError::Empty,
        });
    }
    let line_ends = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    Ok(text.replace("\r\n", "\n").replace(line_ends, "\n"))
}

/// In UTF-16, Latin text has a zero in nearly every other byte.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes.chunks_exact(2);
    let mostly = |zero: usize| {
        let latin = |pair: &&[u8]| pair[zero] == 0 && pair[1 - zero] != 0;
        pairs.clone().filter(latin).count() * 2 > pairs.len()
    };
    match (mostly(0), mostly(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// A gamesmaster's file is pasted together from many mails, so it may hold both.
fn utf8_or_windows(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}
