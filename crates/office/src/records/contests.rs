//! Tournaments and polls.

use chancery_desk::{Founding, Settings};
use chancery_game::{Rulebook, Variant};
use chancery_records::{Exhibit, Poll, Record, RecordsError, Tournament, key};
use jiff::Timestamp;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::from_json;
use crate::games::to_json;
use crate::{Account, Done, Office, Post, Rank, new_seed};

/// Something with a name and an organiser, that is stored whole.
pub trait Contest: Serialize + DeserializeOwned {
    const KIND: &str;

    fn title(&self) -> &str;
}

impl Contest for Tournament {
    const KIND: &str = "tournament";

    fn title(&self) -> &str {
        self.name()
    }
}

impl Contest for Poll {
    const KIND: &str = "poll";

    fn title(&self) -> &str {
        self.name()
    }
}

impl Office {
    pub fn create_contest<T: Contest>(&self, contest: &T, organizer: Option<&Account>) -> Done {
        let query =
            "INSERT OR IGNORE INTO contests (kind, key, organizer, contest) VALUES (?, ?, ?, ?)";
        let row = (
            T::KIND,
            key(contest.title()),
            organizer.map(|it| it.id),
            to_json(contest),
        );
        match self.db.execute(query, row)? {
            0 => Err(RecordsError::Taken(T::KIND, contest.title().to_owned()).into()),
            _ => Ok(()),
        }
    }

    pub fn contest<T: Contest>(&self, name: &str) -> Done<T> {
        let query = "SELECT contest FROM contests WHERE kind = ? AND key = ?";
        let json: Option<String> = self
            .db
            .query_row(query, (T::KIND, key(name)), |it| it.get(0))
            .optional()?;
        from_json(&json.ok_or_else(|| RecordsError::NoSuch(T::KIND, name.to_owned()))?)
    }

    /// The newest first.
    pub fn contests<T: Contest>(&self) -> Done<Vec<T>> {
        let mut query = self
            .db
            .prepare("SELECT contest FROM contests WHERE kind = ? ORDER BY id DESC")?;
        let texts = query.query_map([T::KIND], |row| row.get::<_, String>(0))?;
        texts.map(|it| from_json(&it?)).collect()
    }

    pub fn edit_contest<T: Contest>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> Result<(), RecordsError>,
    ) -> Done<T> {
        self.writing(|| {
            let mut contest = self.contest(name)?;
            change(&mut contest)?;
            let query = "UPDATE contests SET contest = ? WHERE kind = ? AND key = ?";
            self.db
                .execute(query, (to_json(&contest), T::KIND, key(name)))?;
            Ok(contest)
        })
    }

    /// The site's owner organises them all.
    pub fn organizes<T: Contest>(&self, name: &str, account: &Account) -> Done<bool> {
        let mut query = self
            .db
            .prepare("SELECT 1 FROM contests WHERE kind = ? AND key = ? AND organizer = ?")?;
        Ok(account.rank == Rank::Owner || query.exists((T::KIND, key(name), account.id))?)
    }

    pub fn vote(&self, poll: &str, voter: &str, ballot: &str, now: Timestamp) -> Done {
        let people = self.register()?;
        self.edit_contest(poll, |it: &mut Poll| it.vote(voter, ballot, &people, now))
            .map(drop)
    }

    fn board_records(&self, tournament: &Tournament) -> Done<Vec<Option<Record>>> {
        tournament
            .boards()
            .iter()
            .map(|it| self.find_record(&it.game))
            .collect()
    }

    pub(super) fn standings(&self, tournament: &Tournament) -> Done<Exhibit> {
        Ok(tournament.exhibit(&self.board_records(tournament)?))
    }

    /// Seats the next round. With `settings`, each board is also opened as a game at the desk.
    pub fn seed_round(
        &self,
        name: &str,
        settings: Option<&Settings>,
        by: Option<&Account>,
        now: Timestamp,
    ) -> Done<Tournament> {
        self.writing(|| {
            let (tournament, variant) = (
                self.edit_contest(name, Tournament::seed_round)?,
                Variant::standard(),
            );
            let boards = tournament
                .boards()
                .into_iter()
                .filter(|it| it.round == tournament.rounds());
            for (board, settings) in boards.filter_map(|it| Some((it, settings?))) {
                let mut founding = Founding::new(
                    Rulebook::new(variant.preset()),
                    settings.clone(),
                    new_seed()?,
                );
                for ((_, player), power) in board.seats.iter().zip(variant.board().played_powers())
                {
                    founding.seats.push((player.parse()?, vec![power]));
                }
                self.create(&board.game, &variant, founding, now)?;
                by.map_or(Ok(()), |it| {
                    self.appoint(&board.game, it, Post::Gamesmaster, now)
                })?;
            }
            Ok(tournament)
        })
    }

    pub fn unseed_round(&self, name: &str) -> Done<Tournament> {
        let exists = |game: &str| !matches!(self.find_record(game), Ok(None));
        self.edit_contest(name, |it: &mut Tournament| it.unseed(exists))
    }

    /// Enters, or corrects, the result of a board that was played elsewhere.
    pub fn enter_result(
        &self,
        name: &str,
        [round, board]: [usize; 2],
        text: &str,
        now: Timestamp,
    ) -> Done {
        let board = self.contest::<Tournament>(name)?.board(round, board)?;
        let record = board.result(text, chancery_desk::Zone::UTC.wall(now).date())?;
        match self.import_results(vec![record])?.kept {
            0 => Ok(()),
            _ => Err(RecordsError::KeptByDesk(board.game).into()),
        }
    }
}
