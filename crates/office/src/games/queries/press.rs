//! Press that has appeared, and press that is to.

use chancery_desk::{PendingPress, PressItem, Reader};

use crate::{Done, GameContext};

impl GameContext<'_> {
    /// Even a gamesmaster who plays may withdraw press that has appeared, and so needs its numbers.
    fn press_reader(&self) -> Reader {
        if self.is_gamesmaster() && !matches!(self.caller, crate::Caller::Operator) {
            Reader::Gamesmaster
        } else {
            self.reader.clone()
        }
    }

    /// The caller's own, or all of it for staff who see all.
    pub fn pending_press(&self) -> Vec<PendingPress> {
        let mut pending = self.desk.pending_press(&self.press_reader());
        if self.press_reader() != self.reader {
            pending.extend(self.desk.pending_press(&self.reader));
        }
        pending
    }

    /// With the number of each report that has any, the latest first.
    pub fn published_press(&self) -> Done<Vec<(usize, Vec<PressItem>)>> {
        let (desk, mut published) = (&self.desk, Vec::new());
        for (index, report) in desk
            .reports()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, report)| !report.struck)
        {
            let press = desk
                .bulletin(
                    &self.office.store.entry(desk, report.published)?,
                    None,
                    &self.press_reader(),
                )?
                .press;
            published.extend((!press.is_empty()).then_some((index + 1, press)));
        }
        Ok(published)
    }

    /// The press that has come since the game ended.
    pub fn statements(&self) -> Vec<PressItem> {
        self.desk
            .statements(&self.press_reader())
            .into_iter()
            .map(|(_, item)| item)
            .collect()
    }
}
