//! The keeper enters, changes and removes games.

use chancery_records::{Record, RecordsError};

use crate::stale::changes;
use crate::{Done, Edit, Office, require};

/// No two games have one number.
pub fn save(office: &Office, record: Record) -> Done<Record> {
    if let Some(number) = &record.number {
        let is_free = office
            .store
            .record_in_slot(number)?
            .is_none_or(|holder| holder.key() == record.key());
        require(is_free, RecordsError::NumberUsed(number.clone()))?;
    }
    office.store.save_record(&record)?;
    Ok(record)
}

fn set(office: &Office, mut record: Record, fields: &[(String, String)]) -> Done<Record> {
    fields
        .iter()
        .try_for_each(|(field, value)| record.set(field, value))?;
    save(office, record)
}

pub fn add(office: &Office, name: &str, fields: &[(String, String)]) -> Done<Record> {
    require(
        office.find_record(name)?.is_none(),
        RecordsError::Taken("game on record", name.to_owned()),
    )?;
    set(office, Record::new(name)?, fields)
}

pub fn edit(office: &Office, name: &str, edits: Vec<Edit>) -> Done<Record> {
    let record = office.game_on_record(name)?;
    let changes = changes(edits, &record.fields())?;
    set(office, record, &changes)
}

pub fn remove(office: &Office, name: &str) -> Done {
    let record = office.game_on_record(name)?;
    require(
        record.desk.is_none(),
        RecordsError::KeptByDesk(record.name.clone()),
    )?;
    Ok(office.store.delete_record(&record)?)
}
