//! CSV, in and out.

use chancery_notation::internal::decode_any_size;

use super::{Layout, MAX_TITLES, Reader, SheetError, is_blank};

/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// No text has this row. It is put after the last, where only an open quotation mark can hide it.
const LAST_ROW: &str = "\0";

/// Each row, with the place in `text` where it begins.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    let reader = builder.delimiter(separator).from_reader(text.as_bytes());
    reader.into_records().flatten().map(|record| {
        let start = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let blank_lines = text[start..].bytes().take_while(|&it| it == b'\n');
        let cells = record.iter().map(str::to_owned).collect();
        (start + blank_lines.count(), cells)
    })
}

/// The one that makes the most sense of the headings.
fn separator(text: &str, layout: &Layout) -> u8 {
    let known = |&separator: &u8| {
        let filled = rows(text, separator).filter(|row| !is_blank(&row.1));
        let headings = filled
            .take(MAX_TITLES + 1)
            .find_map(|it| layout.headings(&it.1));
        headings.map(|heading| (heading.iter().flatten().count(), heading.len()))
    };
    // Of equals the last wins. With one column, a comma is more likely to be part of a name.
    let separators = [b'|', b',', b';', b'\t'].into_iter();
    separators.max_by_key(known).unwrap_or(b',')
}

pub fn read(bytes: &[u8], reader: &mut Reader) -> Result<(), SheetError> {
    let text = format!("{}\n{LAST_ROW}", decode_any_size(bytes)?);
    let (mut line, mut counted) = (1, 0);
    for (start, cells) in rows(&text, separator(&text, reader.layout)) {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let beyond = cells.get(reader.columns.len()..).unwrap_or_default();
        if cells == [LAST_ROW] || reader.has_given_up() {
            break;
        } else if cells.last().is_some_and(|cell| cell.ends_with(LAST_ROW)) {
            reader.bad.add(line, "a quotation mark is never closed");
        } else if reader.has_headings() && !is_blank(beyond) {
            let cause =
                "it has more cells than there are headings; a cell may need quotation marks";
            reader.bad.add(line, cause);
        } else {
            reader.row(line, &cells);
        }
    }
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Text(String),
    /// It may begin with a minus sign.
    Number(String),
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    /// An apostrophe keeps a spreadsheet from running text as a formula.
    fn guarded(self) -> String {
        match self {
            Self::Text(text) if looks_like_a_formula(&text) => format!("'{text}"),
            Self::Text(text) | Self::Number(text) => text,
        }
    }
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_SIGNS)
}

pub fn unguarded(text: &str) -> &str {
    let bare = text.strip_prefix('\'');
    bare.filter(|text| looks_like_a_formula(text))
        .unwrap_or(text)
}

/// UTF-8 with its mark, without which Excel garbles accents. All text is quoted, so that it stays
/// in its cell even where a spreadsheet splits at semicolons too.
pub fn write(headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let headings = headings.iter().map(Cell::text).collect();
    for row in [headings].into_iter().chain(rows) {
        let written = writer.write_record(row.into_iter().map(Cell::guarded));
        written.expect("every row has a cell for each heading");
    }
    writer.into_inner().expect("memory takes any write")
}
