//! Checks of what is stored.

use chancery_records::{Poll, Tournament};
use serde::Serialize;

use crate::export::replayed;
use crate::{Done, Office, OfficeError};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Verified {
    pub games: usize,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// With none, it is in the database itself.
    pub game: Option<String>,
    pub cause: String,
    pub repaired: bool,
}

impl Office {
    /// Checks the database, and that each game's log leads to its stored state. With `repair`, a
    /// state that differs is made again from the log.
    pub fn verify(&self, repair: bool) -> Done<Verified> {
        let query = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
                     UNION ALL
                     SELECT 'a row of ' || \"table\" || ' belongs to nothing' FROM pragma_foreign_key_check";
        let mut query = self.db.prepare(query)?;
        let in_database = |cause| Fault {
            game: None,
            cause,
            repaired: false,
        };
        let causes = query.query_map([], |row| row.get(0).map(in_database))?;
        let mut faults: Vec<_> = causes.collect::<Result<_, _>>()?;
        for zine in self.zine_slugs()? {
            match self.reading(|| self.check_zine(&zine)) {
                Err(damage @ OfficeError::BrokenZine(_)) => {
                    faults.push(in_database(damage.to_string()));
                }
                other => other?,
            }
        }
        let records = || {
            self.registry()
                .and(self.contests::<Tournament>())
                .and(self.contests::<Poll>())
        };
        match self.reading(records) {
            Err(damage @ OfficeError::BrokenRecords) => {
                faults.push(in_database(damage.to_string()));
            }
            other => drop(other?),
        }
        let names = self.names()?;
        for name in &names {
            let check = || self.check_game(name, repair);
            let (cause, repaired) = match if repair {
                self.writing(check)
            } else {
                self.reading(check)
            } {
                Ok(None) => continue,
                Ok(Some(cause)) => (cause.to_owned(), repair),
                Err(OfficeError::Broken { cause, .. }) => {
                    (format!("its history is damaged: {cause}"), false)
                }
                Err(other) => return Err(other),
            };
            faults.push(Fault {
                game: Some(name.clone()),
                cause,
                repaired,
            });
        }
        Ok(Verified {
            games: names.len(),
            faults,
        })
    }

    fn check_game(&self, name: &str, repair: bool) -> Done<Option<&'static str>> {
        let row = self.row(name)?;
        let (stored, log) = (self.load(&row).ok(), self.log_of(&row)?);
        // Making the state again would hide that part of the history is gone.
        if stored
            .as_ref()
            .is_some_and(|it| it.log_length() > log.len())
        {
            return Err(OfficeError::broken(name, "an entry is missing"));
        }
        let desk = replayed(name, self.notation(&row)?, &log)?;
        if stored.is_some_and(|it| it.state() == desk.state()) {
            return Ok(None);
        }
        if repair {
            self.append(row.id, &desk, &[])?;
        }
        Ok(Some(
            "its stored state is not the one that its history leads to",
        ))
    }
}
