//! The variants that members are designing.

use crate::{Account, Done, Store};

/// How many steps can be undone.
const STEPS_KEPT: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Design {
    pub id: i64,
    pub title: String,
    pub source: String,
    /// How often it has been changed.
    #[serde(skip)]
    pub changes: u32,
    #[serde(skip)]
    pub can_undo: bool,
}

impl Store {
    /// The newest first.
    pub fn designs(&self, account: &Account) -> Done<Vec<Design>> {
        let rows = self.rows(
            "SELECT id, title, source, changes, count(*) > 1, max(step) FROM designs JOIN design_steps ON design = id
             WHERE account = ? GROUP BY id ORDER BY id DESC",
            [account.id],
        )?;
        let design = |(id, title, source, changes, can_undo, _): (_, _, _, _, _, u32)| Design {
            id,
            title,
            source,
            changes,
            can_undo,
        };
        Ok(rows.into_iter().map(design).collect())
    }

    pub fn insert_design(&self, account: &Account) -> Done<i64> {
        self.run(
            "INSERT INTO designs (account, changes) VALUES (?, 0)",
            [account.id],
        )?;
        Ok(self.db.last_insert_rowid())
    }

    pub fn add_design_step(&self, id: i64, title: &str, source: &str) -> Done {
        self.run(
            "UPDATE designs SET changes = changes + 1 WHERE id = ?",
            [id],
        )?;
        self.run(
            "INSERT INTO design_steps SELECT id, changes, ?, ? FROM designs WHERE id = ?",
            (title, source, id),
        )?;
        self.run(
            "DELETE FROM design_steps WHERE design = ?1
             AND step NOT IN (SELECT step FROM design_steps WHERE design = ?1 ORDER BY step DESC LIMIT ?2)",
            (id, STEPS_KEPT + 1),
        )
    }

    pub fn drop_design_step(&self, id: i64) -> Done {
        self.run(
            "UPDATE designs SET changes = changes + 1 WHERE id = ?",
            [id],
        )?;
        self.run("DELETE FROM design_steps WHERE design = ?1 AND step = (SELECT max(step) FROM design_steps WHERE design = ?1)", [id])
    }

    pub fn delete_design(&self, id: i64) -> Done {
        self.run("DELETE FROM designs WHERE id = ?", [id])
    }
}
