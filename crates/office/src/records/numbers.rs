//! Issuing game numbers, and accepting those from elsewhere.

use chancery_records::{Block, Kind, Number, Record, RecordsError};
use jiff::Timestamp;

use crate::{Done, Office};

impl Office {
    /// Takes `block` as this registry's, or gives it back.
    pub fn hold_block(&self, block: Block, is_held: bool) -> Done {
        self.edit_register(|blocks: &mut Vec<Block>| {
            if !is_held && !blocks.contains(&block) {
                return Err(RecordsError::NoSuch("block", block.to_string()));
            }
            blocks.retain(|it| *it != block);
            blocks.extend(is_held.then_some(block));
            Ok(())
        })
    }

    /// The first in this registry's blocks that no game has ever had. A variant needs its `code`.
    pub(super) fn free_number(&self, record: &Record, code: Option<&str>) -> Done<Option<Number>> {
        let code = code.filter(|_| record.kind() == Kind::Miller);
        let Some(year) = record
            .started
            .filter(|_| code.is_some() || record.kind() == Kind::Boardman)
        else {
            return Ok(None);
        };
        let mut is_used = self
            .db
            .prepare_cached("SELECT 1 FROM numbers WHERE slot = ?")?;
        for number in self
            .register::<Vec<Block>>()?
            .iter()
            .flat_map(|it| it.numbers(year, code))
        {
            if !is_used.exists([number.slot()])? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Gives a game that is waiting a number from this registry's blocks.
    pub fn issue_number(&self, name: &str, code: Option<&str>, now: Timestamp) -> Done<Record> {
        self.writing(|| {
            let mut record = self.record(name)?;
            if record.number.is_some() {
                return Ok(record);
            }
            let desk = record.desk.as_ref().map(|it| self.desk(it)).transpose()?;
            let code = code.or(desk.as_ref().and_then(|it| it.variant().miller_code()));
            let this_year = chancery_desk::Zone::UTC.wall(now).year() as u32;
            let year = *record
                .started
                .get_or_insert(record.ended.map_or(this_year, |it| it.0));
            let lack = match record.kind() {
                Kind::Miller if code.is_none() => RecordsError::NoCode(record.name.clone()),
                kind => RecordsError::NoLetters(kind, year),
            };
            record.number = Some(self.free_number(&record, code)?.ok_or(lack)?);
            record.is_local_number = true;
            self.store_record(&record).map(|()| record)
        })
    }

    /// Enters the number that a custodian has given the game.
    pub fn accept_number(&self, name: &str, number: Number) -> Done<Record> {
        self.writing(|| {
            let mut record = self.record(name)?;
            let is_known = record.desk.is_some() || record.variant.is_some();
            if is_known && (number.kind() == Kind::Miller) != record.variant.is_some() {
                return Err(RecordsError::WrongKind.into());
            }
            (record.number, record.is_local_number) = (Some(number), false);
            self.store_record(&record).map(|()| record)
        })
    }
}
