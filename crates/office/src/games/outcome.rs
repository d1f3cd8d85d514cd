use chancery_desk::{Bulletin, Desk, DeskError, Entry, Player, Reader, Receipt};
use chancery_store::Claim;

use crate::Secret;

/// What came of an action.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The game as it stands now.
    pub desk: Desk,
    /// What was added to the log, with any judging that followed at once.
    pub entries: Vec<Entry>,
    /// The action left no orders to wait for, and so the season is judged.
    pub was_judged_early: bool,
    /// The link that was made.
    pub link: Option<Secret>,
    /// Who has signed up.
    pub player: Option<Player>,
    /// The message that was taken from among the held ones.
    pub claim: Option<Claim>,
    /// The receipt for an order on the Bourse.
    pub trade: Option<String>,
    /// How many messages will be tried again.
    pub retried: usize,
}

impl Outcome {
    pub(crate) fn new(desk: Desk, entries: Vec<Entry>) -> Self {
        Self {
            desk,
            entries,
            was_judged_early: false,
            link: None,
            player: None,
            claim: None,
            trade: None,
            retried: 0,
        }
    }

    pub(super) fn extend(&mut self, later: Option<Self>) {
        if let Some(later) = later {
            self.was_judged_early = later.has_published();
            self.desk = later.desk;
            self.entries.extend(later.entries);
        }
    }

    /// One for each power whose orders were filed.
    pub fn receipts(&self) -> Vec<Receipt> {
        self.entries
            .iter()
            .flat_map(|entry| self.desk.receipts(entry))
            .collect()
    }

    /// What it led to, a sentence each, for the gamesmaster.
    pub fn headlines(&self) -> Vec<String> {
        self.entries
            .iter()
            .filter_map(|entry| self.desk.headline(entry))
            .collect()
    }

    fn entry(&self, number: usize) -> Option<&Entry> {
        self.entries
            .get(number.checked_sub(self.desk.log_length() - self.entries.len())?)
    }

    /// Whether a report went out.
    pub fn has_published(&self) -> bool {
        self.desk
            .reports()
            .last()
            .is_some_and(|report| self.entry(report.published).is_some())
    }

    /// That report.
    pub fn bulletin(&self, reader: &Reader) -> Result<Option<Bulletin<'_>>, DeskError> {
        let report = self.desk.reports().last();
        let entries = report.and_then(|report| {
            Some((
                self.entry(report.published)?,
                report.judged.and_then(|number| self.entry(number)),
            ))
        });
        entries
            .map(|(published, judged)| self.desk.bulletin(published, judged, reader))
            .transpose()
    }
}
