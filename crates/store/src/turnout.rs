//! How often each account has missed its moves.

use chancery_desk::{Desk, Turnout};

use crate::{Done, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Reliability {
    /// Seasons of moves.
    pub seasons: u32,
    pub missed: u32,
}

impl Reliability {
    /// The share that was sent. A newcomer has missed nothing.
    pub fn percent(self) -> u32 {
        (100 * (self.seasons - self.missed))
            .checked_div(self.seasons)
            .unwrap_or(100)
    }
}

impl Store {
    pub fn add_turnout(&self, desk: &Desk, turnout: &Turnout) -> Done {
        let game = self.game_id(desk.name())?;
        match turnout {
            Turnout::Sent(player, phase) | Turnout::Missed(player, phase) => {
                let row = (
                    game,
                    player.id.0,
                    desk.variant().calendar().code(*phase),
                    matches!(turnout, Turnout::Missed(..)),
                );
                self.run("INSERT OR REPLACE INTO turnout VALUES (?, ?, ?, ?)", row)
            }
            Turnout::Excused(player) => {
                let query = "DELETE FROM turnout WHERE rowid = (SELECT max(rowid) FROM turnout WHERE game = ? AND player = ? AND missed)";
                self.run(query, (game, player.id.0))
            }
        }
    }

    pub fn reliability(&self, account: i64) -> Done<Reliability> {
        let query = "SELECT count(*), coalesce(sum(missed), 0) FROM members JOIN turnout USING (game, player) JOIN games ON id = game
                     WHERE account = ? AND shows_turnout";
        let (seasons, missed) = self.row(query, [account])?.unwrap_or_default();
        Ok(Reliability { seasons, missed })
    }
}
