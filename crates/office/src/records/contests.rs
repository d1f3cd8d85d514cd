//! Tournaments and polls.

use chancery_desk::{Entry, Event, Founding, Settings};
use chancery_game::{Rulebook, Variant};
use chancery_records::{Board, Exhibit, Poll, Record, RecordsError, Tournament, Voter, key};
use jiff::Timestamp;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::from_json;
use crate::games::to_json;
use crate::{Account, Done, Office, Post, Rank, new_seed};

/// When the next poll that has ballots closes.
const SEAL: &str = "seal";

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

    pub fn delete_contest<T: Contest>(&self, name: &str) -> Done {
        match self.db.execute(
            "DELETE FROM contests WHERE kind = ? AND key = ?",
            (T::KIND, key(name)),
        )? {
            0 => Err(RecordsError::NoSuch(T::KIND, name.to_owned()).into()),
            _ => Ok(()),
        }
    }

    /// Gives the ballot as it was read.
    pub fn vote(
        &self,
        name: &str,
        voter: Voter,
        ballot: &str,
        now: Timestamp,
    ) -> Done<Vec<String>> {
        self.writing(|| {
            let people = self.register()?;
            let poll =
                self.edit_contest(name, |it: &mut Poll| it.vote(voter, ballot, &people, now))?;
            let deadline = poll.deadline().as_second();
            self.set_fact(
                SEAL,
                self.fact::<i64>(SEAL)?
                    .map_or(deadline, |it| it.min(deadline)),
            )?;
            Ok(poll.ballot_of(voter, &people).unwrap_or_default())
        })
    }

    pub fn close_poll(&self, name: &str, now: Timestamp) -> Done {
        self.edit_contest(name, |it: &mut Poll| {
            it.close(now);
            Ok(())
        })
        .map(drop)
    }

    /// Forgets whose each ballot is, in the polls whose time is up.
    pub(crate) fn seal_polls(&self, now: Timestamp) -> Done {
        if self
            .fact::<i64>(SEAL)?
            .is_none_or(|it| it > now.as_second())
        {
            return Ok(());
        }
        self.writing(|| {
            let (open, over): (Vec<_>, Vec<_>) = self
                .contests::<Poll>()?
                .into_iter()
                .partition(|it| it.is_open(now));
            over.iter()
                .try_for_each(|it| self.close_poll(it.name(), now))?;
            self.set_fact(
                SEAL,
                open.iter()
                    .map(|it| it.deadline().as_second())
                    .min()
                    .unwrap_or(i64::MAX),
            )
        })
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
            let boards = tournament.last_boards();
            for board in &boards {
                if self.find_record(&board.game)?.is_some() {
                    return Err(RecordsError::Taken("game on record", board.game.clone()).into());
                }
            }
            for (board, settings) in boards.iter().filter_map(|it| Some((it, settings?))) {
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

    /// Takes back the last round, with any games that were opened for it, if nobody has begun to play.
    pub fn unseed_round(&self, name: &str) -> Done<Tournament> {
        self.writing(|| {
            for board in self.contest::<Tournament>(name)?.last_boards() {
                let Some(record) = self.find_record(&board.game)? else {
                    continue;
                };
                if !record
                    .desk
                    .map_or(Ok(false), |it| self.delete_if_unplayed(&it))?
                {
                    return Err(RecordsError::RoundStands.into());
                }
            }
            self.edit_contest(name, |it: &mut Tournament| {
                it.unseed();
                Ok(())
            })
        })
    }

    fn delete_if_unplayed(&self, game: &str) -> Done<bool> {
        let (_, log) = self.history(game)?;
        let is_play = |it: &Entry| {
            matches!(
                it.event,
                Event::Submitted { .. }
                    | Event::Judged(_)
                    | Event::LetterSent { .. }
                    | Event::PressSent(_)
            )
        };
        if log.iter().any(is_play) || self.zine_of(game)?.is_some() {
            return Ok(false);
        }
        let id = self.game_id(game)?;
        for table in [
            "outbox",
            "addresses",
            "held",
            "members",
            "tokens",
            "staff",
            "records",
            "bourses",
            "entries",
        ] {
            self.db
                .execute(&format!("DELETE FROM {table} WHERE game = ?"), [id])?;
        }
        Ok(self.db.execute("DELETE FROM games WHERE id = ?", [id])? == 1)
    }

    /// The boards that have no result yet.
    pub fn open_boards(&self, tournament: &Tournament) -> Done<Vec<Board>> {
        let boards = tournament
            .boards()
            .into_iter()
            .zip(self.board_records(tournament)?);
        Ok(boards.filter(|it| it.1.is_none()).map(|it| it.0).collect())
    }

    /// Enters the result of a board that was played elsewhere, or if it `may_change` corrects it.
    pub fn enter_result(
        &self,
        name: &str,
        [round, board]: [usize; 2],
        text: &str,
        may_change: bool,
        now: Timestamp,
    ) -> Done {
        let board = self.contest::<Tournament>(name)?.board(round, board)?;
        let mut record = board.result(text, chancery_desk::Zone::UTC.wall(now).date())?;
        self.writing(|| {
            if let Some(old) = self
                .find_record(&board.game)?
                .filter(|it| !it.powers.is_empty())
            {
                let mut players = old.powers.iter().flat_map(|it| &it.players);
                if !players.any(|it| {
                    board
                        .seats
                        .iter()
                        .any(|seat| key(&seat.1) == key(&it.player))
                }) {
                    return Err(RecordsError::Taken("game on record", old.name).into());
                }
                record.ended = old.ended.or(record.ended);
            }
            let mut imported = self.import_results(vec![record], may_change)?;
            match (imported.kept, imported.withheld.pop()) {
                (0, None) => Ok(()),
                (0, Some(change)) => Err(RecordsError::HasResult(change).into()),
                _ => Err(RecordsError::KeptByDesk(board.game.clone()).into()),
            }
        })
    }
}
