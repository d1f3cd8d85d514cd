//! Bytes to text, however the file was saved.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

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

/// Reads UTF-8, UTF-16 with its byte-order mark, or an old code page, as a browser would. Every
/// line then ends in `\n`.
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
    if let Some((_, kind)) = SIGNATURES
        .iter()
        .find(|signature| bytes.starts_with(signature.0))
    {
        return Err(DecodeError::NotText(kind));
    }
    let mut text = String::new();
    let read = as_utf8(bytes, bytes).read_to_string(&mut text);
    // DOS ends a file with ^Z, and some editors pad one with zeros.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if read.is_err() || text.contains('\0') || (text.is_empty() && bytes.contains(&0)) {
        return Err(DecodeError::NotText(
            "a binary file, or UTF-16 with no byte-order mark",
        ));
    }
    if text.trim().is_empty() {
        return Err(DecodeError::Empty);
    }
    let line_ends = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    Ok(text.replace("\r\n", "\n").replace(line_ends, "\n"))
}

/// `input` as UTF-8. Its byte-order mark tells how it was saved, or else `sample` does. A stream
/// that gives no sample is taken to be UTF-8.
pub fn as_utf8<R: Read>(sample: &[u8], input: R) -> impl Read + use<R> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    DecodeReaderBytesBuilder::new()
        .encoding(Some(detector.guess(None, Utf8Detection::Allow)))
        .bom_override(true)
        .build(input)
}
