//! Reads the first sheet of an xlsx file that has the right headings.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader as _, Xlsx};
use zip::ZipArchive;

use super::{Reader, SheetError};

/// How many times the limit on its file a workbook may unpack to.
const MAX_GROWTH: usize = 10;
/// Cells further right are not looked at.
const MAX_COLUMNS: usize = 256;

fn damaged(cause: impl ToString) -> SheetError {
    SheetError::Damaged(cause.to_string())
}

/// An archive may lie about its size, so this unpacks it.
fn check_size(bytes: &[u8], limit: usize) -> Result<(), SheetError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(SheetError::NotATable);
    }
    let mut room = limit as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(SheetError::TooLarge(limit))?;
    }
    Ok(())
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A sum of cents is seldom exact in binary.
        DataRef::Float(number) => ((number * 1e8).round() / 1e8).to_string(),
        DataRef::Bool(answer) => answer.to_string(),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.replace("\r\n", "\n")
        }
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
    }
}

/// A whole number as a format such as `00000` or `00000-0000` shows it, as for a postcode.
fn padded(number: &str, format: &str) -> Option<String> {
    let fill = |section: &str| {
        let pattern = section.rsplit(']').next()?.replace(['\\', '"'], "");
        let pattern = if pattern.starts_with('0') {
            pattern.replace('#', "0")
        } else {
            pattern
        };
        let width = pattern.matches('0').count();
        let fits = pattern.chars().all(|letter| "0- ".contains(letter)) && width >= number.len();
        let mut digits =
            std::iter::repeat_n('0', width.saturating_sub(number.len())).chain(number.chars());
        fits.then(|| {
            pattern
                .chars()
                .map(|letter| {
                    if letter == '0' {
                        digits.next()
                    } else {
                        Some(letter)
                    }
                })
                .collect()
        })?
    };
    let is_whole = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    format.split(';').filter(|_| is_whole).find_map(fill)
}

pub fn read(bytes: &[u8], reader: &mut Reader) -> Result<(), SheetError> {
    check_size(bytes, reader.layout.limit * MAX_GROWTH)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in workbook.sheet_names() {
        // A sheet may be a chart.
        let Ok(mut sheet) = workbook.worksheet_cells_reader(&name) else {
            continue;
        };
        let (mut line, mut cells) = (0, Vec::new());
        reader.titles = 0;
        while let Some((cell, style)) = sheet.next_cell_with_style_id().map_err(damaged)? {
            let (row, column) = cell.get_position();
            if row as usize + 1 != line {
                reader.row(line, &std::mem::take(&mut cells));
                line = row as usize + 1;
            }
            if reader.has_given_up() {
                break;
            }
            if (cells.len()..MAX_COLUMNS).contains(&(column as usize)) {
                cells.resize(column as usize, String::new());
                let text = text(cell.get_value());
                let is_number = matches!(cell.get_value(), DataRef::Int(_) | DataRef::Float(_));
                let format = sheet
                    .styles()
                    .get(style)
                    .and_then(|style| style.number_format.as_ref());
                let shown = format
                    .filter(|_| is_number)
                    .and_then(|number_format| padded(&text, &number_format.format_code));
                cells.push(shown.unwrap_or(text));
            }
        }
        reader.row(line, &cells);
        if reader.has_headings() {
            break;
        }
    }
    Ok(())
}

#[test]
fn a_postcode_keeps_its_zeros() {
    let either = r"[<=99999]00000;00000\-0000";
    assert_eq!(padded("2108", "00000").unwrap(), "02108");
    assert_eq!(padded("2108", "0####").unwrap(), "02108");
    assert_eq!(padded("2108", either).unwrap(), "02108");
    assert_eq!(padded("21081234", either).unwrap(), "02108-1234");
    assert_eq!(
        (
            padded("12", "0.00"),
            padded("12", "General"),
            padded("12", "0")
        ),
        (None, None, None)
    );
}
