//! Issuing game numbers, and accepting those from elsewhere.

use chancery_desk::Zone;
use chancery_records::{Block, Kind, Number, Record, RecordsError};
use jiff::Timestamp;

use super::games::save;
use crate::{Done, Office, require};

/// The first in this registry's blocks that no game has ever had. A variant needs its `code`.
pub fn first_free(office: &Office, record: &Record, code: Option<&str>) -> Done<Option<Number>> {
    let code = code.filter(|_| record.kind() == Kind::Miller);
    let Some(year) = record
        .started
        .filter(|_| code.is_some() || record.kind() == Kind::Boardman)
    else {
        return Ok(None);
    };
    for number in office
        .store
        .register::<Vec<Block>>()?
        .iter()
        .flat_map(|block| block.numbers(year, code))
    {
        if !office.store.is_number_used(&number)? {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

pub fn issue(office: &Office, name: &str, code: Option<&str>, now: Timestamp) -> Done<Record> {
    let mut record = office.game_on_record(name)?;
    if record.number.is_some() {
        return Ok(record);
    }
    let desk = record
        .desk
        .as_ref()
        .map(|game| office.desk(game))
        .transpose()?;
    let code = code.or(desk.as_ref().and_then(|desk| desk.variant().miller_code()));
    let this_year = Zone::UTC.wall(now).year() as u32;
    let year = *record
        .started
        .get_or_insert(record.ended.map_or(this_year, |ended| ended.0));
    let lack = match record.kind() {
        Kind::Miller if code.is_none() => RecordsError::NoCode(record.name.clone()),
        kind => RecordsError::NoLetters(kind, year),
    };
    (record.number, record.is_local_number) =
        (Some(first_free(office, &record, code)?.ok_or(lack)?), true);
    save(office, record)
}

pub fn accept(office: &Office, name: &str, number: Number) -> Done<Record> {
    let mut record = office.game_on_record(name)?;
    let is_known = record.desk.is_some() || record.variant.is_some();
    require(
        !is_known || (number.kind() == Kind::Miller) == record.variant.is_some(),
        RecordsError::WrongKind,
    )?;
    (record.number, record.is_local_number) = (Some(number), false);
    save(office, record)
}
