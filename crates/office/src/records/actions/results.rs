//! The results of games that were played elsewhere: from a file, or for one board of a tournament.

use chancery_desk::Zone;
use chancery_document::count;
use chancery_records::{Board, Record, RecordsError, key};
use jiff::Timestamp;
use serde::Serialize;

use super::games::save;
use crate::{Done, Office, require};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ImportedResults {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// They are played here, so the file's word is not taken for them.
    pub kept: usize,
    /// What was not changed, for want of a yes.
    pub withheld: Vec<String>,
}

impl ImportedResults {
    pub fn words(&self) -> String {
        let Self {
            added,
            changed,
            unchanged,
            kept,
            ..
        } = *self;
        let kept =
            (kept > 0).then(|| format!(" Passed over, because they are played here: {kept}."));
        format!(
            "{} added, {changed} changed, and {unchanged} as they were.{}",
            count(added, "game"),
            kept.unwrap_or_default()
        )
    }
}

pub fn import(office: &Office, records: Vec<Record>, may_change: bool) -> Done<ImportedResults> {
    let mut imported = ImportedResults::default();
    for mut record in records {
        let mut old = office.find_record(&record.name)?;
        if old.as_ref().is_some_and(|old| record.is_namesake_of(old)) {
            record.name = format!(
                "{} ({})",
                record.name,
                record.zine.as_deref().unwrap_or_default()
            );
            old = office.find_record(&record.name)?;
        }
        if let Some(old) = old.as_ref().filter(|old| old.desk.is_none()) {
            record.complete_from(old)?;
        }
        match old {
            None => save(office, record).map(|_| imported.added += 1)?,
            Some(old) if old.desk.is_some() => imported.kept += 1,
            Some(old) if old == record => imported.unchanged += 1,
            Some(old) if may_change || old.powers.is_empty() => {
                save(office, record).map(|_| imported.changed += 1)?;
            }
            Some(old) => imported.withheld.push(record.change_from(&old)),
        }
    }
    Ok(imported)
}

pub fn enter(office: &Office, board: &Board, text: &str, may_change: bool, now: Timestamp) -> Done {
    let mut record = board.result(text, Zone::UTC.wall(now).date())?;
    if let Some(old) = office
        .find_record(&board.game)?
        .filter(|old| !old.powers.is_empty())
    {
        let mut stints = old.powers.iter().flat_map(|power| &power.players);
        let is_this_board = stints.any(|stint| {
            board
                .seats
                .iter()
                .any(|(_, player)| key(player) == key(&stint.player))
        });
        require(
            is_this_board,
            RecordsError::Taken("game on record", old.name),
        )?;
        record.ended = old.ended.or(record.ended);
    }
    let mut imported = import(office, vec![record], may_change)?;
    match (imported.kept, imported.withheld.pop()) {
        (0, None) => Ok(()),
        (0, Some(change)) => Err(RecordsError::HasResult(change).into()),
        _ => Err(RecordsError::KeptByDesk(board.game.clone()).into()),
    }
}
