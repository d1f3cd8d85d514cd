//! What has been published, and what would be.

use chancery_desk::{Actor, Bulletin, Command, Report, Request};
use chancery_game::Phase;
use chancery_notation::SavedGame;
use jiff::Timestamp;

use crate::{Done, GameContext, OfficeError, Outcome, Seen};

impl GameContext<'_> {
    pub fn bulletin(&self, report: Report) -> Done<Bulletin<'_>> {
        Ok(self
            .desk
            .bulletin_of(&self.office.store.log(&self.desk), report, &self.reader)?)
    }

    /// The report that `key` names, with its number: that number from 1, a phase in it, or `latest`.
    pub fn find_report(&self, key: &str) -> Done<(usize, Report)> {
        let reports = self.desk.reports();
        let report = match (key, key.parse::<usize>()) {
            (_, Ok(number)) => *reports
                .get(number.wrapping_sub(1))
                .ok_or(OfficeError::NoSuchReport)?,
            ("latest", _) => self.desk.report(None)?,
            _ => self.desk.report(Some(
                self.desk
                    .variant()
                    .phase_named(key)
                    .map_err(|_| OfficeError::NoSuchReport)?,
            ))?,
        };
        Ok((
            reports.iter().take_while(|&&other| other != report).count() + 1,
            report,
        ))
    }

    /// The standing results of every season, in the format that other programs read.
    pub fn saved_game(&self) -> Done<SavedGame> {
        Ok(self
            .desk
            .saved_game(&self.office.store.log(&self.desk), &self.reader)?)
    }

    /// How many seasons of moves have been judged.
    pub fn moves_played(&self) -> usize {
        let standing = self.desk.reports().iter().filter(|report| !report.struck);
        standing
            .filter_map(|report| self.desk.moves_in(report))
            .count()
    }

    /// The phase that was open at `moment`.
    pub fn phase_at(&self, moment: Timestamp) -> Done<Phase> {
        let mut phase = self.desk.phase();
        for report in self
            .desk
            .reports()
            .iter()
            .rev()
            .filter(|report| report.judged.is_some() && !report.struck)
        {
            if self.office.store.entry(&self.desk, report.published)?.at <= moment {
                break;
            }
            phase = report.from;
        }
        Ok(phase)
    }

    /// What a judging or a correction would publish, even if a zine would hold it. It shows others'
    /// orders, so a gamesmaster who plays has none.
    pub fn preview(&self, command: Command, seen: &Seen) -> Done<Outcome> {
        self.require_staff()?;
        self.desk.check_gamesmaster_sees_all()?;
        let (mut desk, mut entries) = (self.desk.clone(), Vec::new());
        let is_needless = desk.is_closed() && matches!(command, Command::Judge { .. });
        let asked = Request {
            by: Actor::Gamesmaster,
            phase: seen.phase,
            revision: seen.position,
            command,
        };
        let release = Request::new(Actor::Gamesmaster, Command::Release);
        for request in (!is_needless).then_some(asked).into_iter().chain([release]) {
            let recorded = self.office.decide(&mut desk, request, None, self.now)?;
            entries.extend(recorded.into_iter().map(|recorded| recorded.entry));
        }
        let outcome = Outcome::new(desk, entries);
        crate::require(outcome.has_published(), OfficeError::NothingPublished).map(|()| outcome)
    }
}
