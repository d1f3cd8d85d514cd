//! Which accounts may edit a zine on the site.

use crate::{Account, Done, Office, Rank};

impl Office {
    /// The site's owner edits them all, so that one made at the command line has an editor.
    pub fn edits(&self, zine: &str, account: &Account) -> Done<bool> {
        let query = "SELECT count(*) > 0 FROM editors WHERE zine = ? AND account = ?";
        let key = (self.zine_id(zine)?, account.id);
        Ok(account.rank == Rank::Owner || self.db.query_row(query, key, |row| row.get(0))?)
    }

    pub fn editors(&self, zine: &str) -> Done<Vec<String>> {
        let query = "SELECT name FROM editors JOIN accounts ON account = id
                     WHERE zine = ? ORDER BY key";
        let mut query = self.db.prepare(query)?;
        let names = query.query_map([self.zine_id(zine)?], |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }

    pub fn set_editor(&self, zine: &str, account: &Account, edits: bool) -> Done {
        let query = match edits {
            true => "INSERT OR IGNORE INTO editors (zine, account) VALUES (?, ?)",
            false => "DELETE FROM editors WHERE zine = ? AND account = ?",
        };
        self.db.execute(query, (self.zine_id(zine)?, account.id))?;
        Ok(())
    }
}
