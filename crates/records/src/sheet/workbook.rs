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
        while let Some(cell) = sheet.next_cell().map_err(damaged)? {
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
                cells.push(text(cell.get_value()));
            }
        }
        reader.row(line, &cells);
        if reader.has_headings() {
            break;
        }
    }
    Ok(())
}
