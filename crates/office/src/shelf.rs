//! Finds games without opening the others.

use crate::{Done, Office};

/// Which games to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shelf<'a> {
    /// `forming`, `playing` or `ended`; all, if absent.
    pub stage: Option<&'a str>,
    /// A part of the name.
    pub search: &'a str,
    pub skip: u32,
    pub limit: u32,
}

impl Office {
    /// Their names, the newest game first.
    pub fn shelf(&self, shelf: Shelf) -> Done<Vec<String>> {
        let query = match shelf.stage {
            Some(_) => {
                "SELECT name FROM games WHERE stage = ?1 AND instr(key, ?2)
                 ORDER BY id DESC LIMIT ?3 OFFSET ?4"
            }
            None => {
                "SELECT name FROM games WHERE instr(key, ?2) ORDER BY id DESC LIMIT ?3 OFFSET ?4"
            }
        };
        let search = shelf.search.trim().to_lowercase();
        let mut query = self.db.prepare_cached(query)?;
        let wanted = (shelf.stage, search, shelf.limit, shelf.skip);
        let names = query.query_map(wanted, |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }

    /// Whether anybody may sign up for the game, with no invitation.
    pub fn is_open(&self, game: &str) -> Done<bool> {
        let mut query = self
            .db
            .prepare_cached("SELECT open FROM games WHERE id = ?")?;
        Ok(query.query_row([self.game_id(game)?], |row| row.get(0))?)
    }

    pub fn set_open(&self, game: &str, open: bool) -> Done {
        let query = "UPDATE games SET open = ? WHERE id = ?";
        self.db.execute(query, (open, self.game_id(game)?))?;
        Ok(())
    }
}
