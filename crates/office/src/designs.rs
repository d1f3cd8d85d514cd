//! The variants that a member is designing. Nobody else sees them.

use chancery_design::{Change, Draft};
use chancery_store::{Account, Design, Rank};

use crate::{AccessError, Caller, Done, Office, OfficeError, require};

const MOST_DESIGNS: usize = 12;

impl Office {
    /// Whoever may open games may design variants for them.
    pub fn check_may_design(&self, account: &Account) -> Done {
        require(account.rank > Rank::Guest, AccessError::Guest)?;
        match self.games_per_member()? {
            0 => Caller::Account(account.clone()).require_host(),
            _ => Ok(()),
        }
    }

    pub fn designs(&self, account: &Account) -> Done<Vec<Design>> {
        Ok(self.store.designs(account)?)
    }

    pub fn design(&self, account: &Account, id: i64) -> Done<Design> {
        self.designs(account)?
            .into_iter()
            .find(|design| design.id == id)
            .ok_or(OfficeError::NoSuchDesign)
    }

    /// The design, if it has had just so many `changes`.
    pub(crate) fn design_as_seen(&self, account: &Account, id: i64, changes: u32) -> Done<Design> {
        let design = self.design(account, id)?;
        require(design.changes == changes, OfficeError::DesignChanged).map(|()| design)
    }

    pub fn start_design(&self, account: &Account, draft: &Draft) -> Done<i64> {
        self.writing(|| {
            self.check_may_design(account)?;
            let designs = self.designs(account)?;
            if let Some(same) = designs
                .iter()
                .find(|design| design.source == draft.variant().source())
            {
                return Ok(same.id);
            }
            let has_room = designs.len() < MOST_DESIGNS;
            require(
                has_room,
                OfficeError::EnoughDesigns(MOST_DESIGNS, "designs; delete one first"),
            )?;
            let id = self.store.insert_design(account)?;
            self.store
                .add_design_step(id, draft.variant().title(), draft.variant().source())?;
            Ok(id)
        })
    }

    /// A change may take seconds to work out, so that is done before the database is locked.
    pub fn change_design(
        &self,
        account: &Account,
        id: i64,
        seen: u32,
        change: Change,
    ) -> Done<Draft> {
        let design = self.design_as_seen(account, id, seen)?;
        let draft = match change {
            // A file that a later release cannot read can still be mended.
            Change::Rewrite(text) => Draft::read(&text)?,
            change => Draft::read(&design.source)?.changed(change)?,
        };
        let variant = draft.variant();
        if variant.source() != design.source {
            self.writing(|| {
                self.design_as_seen(account, id, seen)?;
                Ok(self
                    .store
                    .add_design_step(id, variant.title(), variant.source())?)
            })?;
        }
        Ok(draft)
    }

    pub fn undo_design(&self, account: &Account, id: i64, seen: u32) -> Done {
        self.writing(|| match self.design_as_seen(account, id, seen)?.can_undo {
            true => Ok(self.store.drop_design_step(id)?),
            false => Ok(()),
        })
    }

    pub fn delete_design(&self, account: &Account, id: i64, seen: u32) -> Done {
        self.writing(|| {
            Ok(self
                .store
                .delete_design(self.design_as_seen(account, id, seen)?.id)?)
        })
    }
}
