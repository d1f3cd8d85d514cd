//! A whole game as one file, for another gamesmaster.

use chancery_desk::{Desk, Reader, Recorded};
use chancery_store::{Export, ExportError, ExportedGame};
use jiff::Timestamp;

use super::GameContext;
use super::create::checked_name;
use crate::{Caller, Done, Office};

impl GameContext<'_> {
    /// It holds every secret of the game.
    pub fn export(&self) -> Done<Export> {
        self.require_staff()?;
        self.office.reading(|| {
            let desk = self.office.desk(self.name())?;
            desk.check_gamesmaster_sees_all()?;
            Ok(self.office.store.export(&desk)?)
        })
    }
}

impl Office {
    /// Takes the game in under `name`, or else its own. Nobody is told again of its past.
    /// It leaves any zine that carried it.
    pub fn import_game(
        &self,
        caller: &Caller,
        export: Export,
        name: Option<&str>,
        now: Timestamp,
    ) -> Done<Desk> {
        caller.require_host()?;
        let name = checked_name(name.unwrap_or(export.name()))?.to_owned();
        let ExportedGame {
            mut desk,
            log,
            bourse,
        } = export.unpack(&name)?;
        let unfit = |cause: &dyn ToString| ExportError::NotAnExport(cause.to_string());
        for &report in desk.reports() {
            desk.bulletin_of(&log, report, &Reader::Spectator)
                .map_err(|cause| unfit(&cause))?;
        }
        if let Some(bourse) = &bourse {
            bourse.check(&desk).map_err(|cause| unfit(&cause))?;
            bourse.traders().for_each(|name| drop(desk.enroll(name)));
        }
        let recorded = Vec::from_iter(log.into_iter().map(|entry| Recorded {
            entry,
            notices: Vec::new(),
        }));
        self.writing(|| {
            self.add_game(caller, &desk, &recorded, now)?;
            bourse.map_or(Ok(()), |bourse| self.store.save_bourse(&name, &bourse))?;
            self.set_carrier(&name, None, now)?;
            self.desk(&name)
        })
    }
}
