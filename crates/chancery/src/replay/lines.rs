//! The lines of a case file.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail};
use chancery_notation::internal::as_utf8;

/// The longest line. A game of a hundred years takes about a fortieth of it.
pub const MAX_CASE_BYTES: usize = 16 << 20;

pub struct Line {
    pub number: usize,
    /// Absent if it is too long.
    pub text: Option<String>,
}

/// Every line that is not blank, up to the first error.
pub fn lines(input: impl Read + Send) -> impl Iterator<Item = Result<Line>> + Send {
    let mut reader = Some(Reader {
        input: BufReader::with_capacity(1 << 16, as_utf8(&[], input)),
        number: 0,
        has_begun: false,
    });
    std::iter::from_fn(move || {
        let line = reader.as_mut()?.next();
        reader.take_if(|_| line.is_err());
        line.transpose()
    })
}

struct Reader<R> {
    input: R,
    number: usize,
    has_begun: bool,
}

impl<R: BufRead> Reader<R> {
    fn next(&mut self) -> Result<Option<Line>> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() && bytes.len() < MAX_CASE_BYTES {
            bytes.clear();
            self.number += 1;
            let mut input = self.input.by_ref().take(MAX_CASE_BYTES as u64);
            match input.read_until(b'\n', &mut bytes)? {
                0 if self.has_begun => return Ok(None),
                0 => bail!("it is empty"),
                _ => {}
            }
        }
        if bytes.contains(&0) {
            bail!("it is a binary file, not JSON Lines");
        }
        if !self.has_begun && matches!(bytes.trim_ascii(), b"{" | [b'[', ..]) {
            bail!("each case must be one JSON object, on one line of its own");
        }
        self.has_begun = true;
        let is_whole = bytes.len() < MAX_CASE_BYTES || bytes.ends_with(b"\n");
        if !is_whole {
            self.input.skip_until(b'\n')?;
        }
        let (number, text) = (
            self.number,
            is_whole.then(|| String::from_utf8(bytes)).transpose()?,
        );
        Ok(Some(Line { number, text }))
    }
}
