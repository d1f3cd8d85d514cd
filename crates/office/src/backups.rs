//! A backup each day, of which fewer are kept as they grow old.

use chancery_desk::Zone;
use chancery_store::{DailyBackup, Fact, StoreError};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::{Done, Office, OfficeError};

/// Dates with the same numbers are in one period.
type Period = fn(Date) -> (i16, i16);

/// The last backup of so many days, weeks and months is kept. Only those that have a backup count, so neither a wrong clock nor
/// a year in a drawer loses them all.
const KEPT: [(usize, Period); 3] = [
    (7, |date| (date.year(), date.day_of_year())),
    (4, |date| {
        (
            date.iso_week_date().year(),
            date.iso_week_date().week().into(),
        )
    }),
    (12, |date| (date.year(), date.month().into())),
];

/// `backups` has the newest first.
fn spare(backups: &[DailyBackup]) -> Vec<DailyBackup> {
    let kept = Vec::from_iter(KEPT.iter().flat_map(|&(count, period)| {
        backups
            .chunk_by(move |one, other| period(one.date) == period(other.date))
            .take(count)
            .map(|alike| alike[0])
    }));
    backups
        .iter()
        .copied()
        .filter(|backup| !kept.contains(backup))
        .collect()
}

pub(crate) fn day_of(now: Timestamp) -> Date {
    Zone::UTC.wall(now).date()
}

impl Office {
    /// Makes today's backup, unless there is one. [`Office::health`] tells of a failure.
    pub fn back_up_daily(&self, now: Timestamp) -> Done {
        let made = self.make_daily(day_of(now));
        match &made {
            Err(cause) => self
                .store
                .set_text(Fact::BackupFailure, &cause.to_string())?,
            Ok(()) if self.store.text(Fact::BackupFailure)?.is_some() => {
                self.store.forget(Fact::BackupFailure)?;
            }
            Ok(()) => {}
        }
        made
    }

    fn make_daily(&self, date: Date) -> Done {
        if self
            .store
            .daily_backups()?
            .iter()
            .all(|backup| backup.date != date)
        {
            match self.backup(&self.store.path_of_daily(DailyBackup {
                date,
                is_damaged: false,
            })) {
                // The copy's name says so.
                Err(OfficeError::Store(StoreError::DamagedBackup(_))) => {}
                made => made?,
            }
        }
        // They are thinned apart, so that no damaged copy takes the place of a sound one.
        let (damaged, sound): (Vec<_>, Vec<_>) = self
            .store
            .daily_backups()?
            .into_iter()
            .partition(|backup| backup.is_damaged);
        for backup in [spare(&damaged), spare(&sound)].concat() {
            self.store.delete_daily(backup)?;
        }
        Ok(())
    }
}
