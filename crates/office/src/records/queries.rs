//! What may be read of the records.

use std::ops::Range;

use chancery_desk::Stage;
use chancery_document::Document;
use chancery_records::{
    Block, Board, Bourse, Directory, Filter, Listing, Number, People, Poll, Record, RecordsError,
    Registry, Subject, Tournament,
};
use chancery_store::{Contest, Rank};
use chancery_zine::Zine;
use jiff::Timestamp;

use crate::{Caller, Done, Office};

impl Office {
    /// It holds only what anybody may know.
    pub fn document(&self, subject: &Subject, now: Timestamp) -> Done<Document> {
        self.reading(|| {
            Ok(match subject {
                Subject::Games(filter) => self.registry()?.games(filter),
                Subject::Game(name) => self.game_on_record(name)?.document(),
                Subject::Player(name) => self.registry_of(name)?.player(name)?,
                Subject::Ratings(terms) => self.registry()?.ratings(terms),
                Subject::Trace(terms, name) => self.registry()?.trace(terms, name)?,
                Subject::Directory => self.whole_directory()?.document(),
                Subject::Tournament(name) => {
                    let tournament = self.contest::<Tournament>(name)?;
                    tournament.document(&self.board_records(&tournament)?)
                }
                Subject::Poll(name) => self.contest::<Poll>(name)?.document(&self.people()?, now),
                Subject::Bourse(game) => self.bourse(game)?.document(&self.desk(game)?, usize::MAX),
            })
        })
    }

    /// By its name or its number.
    pub fn find_record(&self, name: &str) -> Done<Option<Record>> {
        Ok(
            match (self.store.record_named(name)?, name.parse::<Number>()) {
                (None, Ok(number)) => self
                    .store
                    .record_in_slot(&number)?
                    .filter(|holder| holder.number == Some(number)),
                (found, _) => found,
            },
        )
    }

    pub fn game_on_record(&self, name: &str) -> Done<Record> {
        Ok(self
            .find_record(name)?
            .ok_or_else(|| RecordsError::NoSuch("game on record", name.to_owned()))?)
    }

    pub fn registry(&self) -> Done<Registry> {
        Ok(Registry {
            records: self.store.records()?,
            people: self.people()?,
        })
    }

    /// The list of games, in which only the `rows` that are to be shown have been read whole.
    pub fn games_on_record(&self, filter: &Filter, rows: Range<usize>) -> Done<Document> {
        self.reading(|| {
            let mut records = self.store.record_heads()?;
            filter.select(&mut records);
            for record in records.iter_mut().take(rows.end).skip(rows.start) {
                *record = self.game_on_record(&record.name)?;
            }
            Ok(Registry {
                records,
                people: People::default(),
            }
            .games(filter))
        })
    }

    /// Only the games that `player` has played, under any alias.
    fn registry_of(&self, player: &str) -> Done<Registry> {
        let people = self.people()?;
        let aliases = people
            .aliases()
            .flat_map(|(alias, name)| [alias, name])
            .filter(|name| people.are_one(name, player));
        let records = self
            .store
            .records_of_players(&Vec::from_iter(aliases.chain([player])))?;
        Ok(Registry { records, people })
    }

    pub fn people(&self) -> Done<People> {
        Ok(self.store.register()?)
    }

    pub fn blocks(&self) -> Done<Vec<Block>> {
        Ok(self.store.register()?)
    }

    /// The zines that the keeper has listed.
    pub fn directory(&self) -> Done<Directory> {
        Ok(self.store.register()?)
    }

    /// With them, those that are published here, which list themselves.
    fn whole_directory(&self) -> Done<Directory> {
        let mut directory = self.directory()?;
        for zine in self
            .zine_slugs()?
            .iter()
            .filter_map(|slug| self.store.zine(slug).ok())
        {
            if directory.listing(zine.name()).is_none() {
                directory.list(zine.name(), self.own_listing(&zine))?;
            }
        }
        Ok(directory)
    }

    fn own_listing(&self, zine: &Zine) -> Listing {
        let (settings, desks) = (
            zine.settings(),
            zine.games()
                .iter()
                .filter_map(|listing| self.desk(&listing.game).ok()),
        );
        let forming = desks.filter(|desk| *desk.stage() == Stage::Forming);
        let openings = Vec::from_iter(
            forming.map(|desk| format!("{} ({})", desk.name(), desk.variant().title())),
        );
        Listing {
            editor: settings.editor.clone(),
            contact: settings.email.as_ref().map(ToString::to_string),
            frequency: settings.schedule.map(String::from),
            rates: settings
                .price
                .map(|price| format!("{} an issue", settings.money(price))),
            openings: (!openings.is_empty()).then(|| openings.join(", ")),
            ..Listing::default()
        }
    }

    pub fn contest<T: Contest>(&self, name: &str) -> Done<T> {
        Ok(self
            .store
            .contest(name)?
            .ok_or_else(|| RecordsError::NoSuch(T::KIND, name.to_owned()))?)
    }

    /// The newest first.
    pub fn contests<T: Contest>(&self) -> Done<Vec<T>> {
        Ok(self.store.contests()?)
    }

    /// The site's owner organises them all.
    pub fn organizes<T: Contest>(&self, caller: &Caller, name: &str) -> Done<bool> {
        let host = caller
            .account()
            .filter(|account| account.rank >= Rank::Host);
        let is_own = host
            .map(|account| self.store.is_organizer::<T>(name, account))
            .transpose()?;
        Ok(caller.has_rank(Rank::Owner) || is_own == Some(true))
    }

    fn board_records(&self, tournament: &Tournament) -> Done<Vec<Option<Record>>> {
        tournament
            .boards()
            .iter()
            .map(|board| self.find_record(&board.game))
            .collect()
    }

    /// The boards that have no result yet.
    pub fn open_boards(&self, tournament: &Tournament) -> Done<Vec<Board>> {
        let boards = tournament
            .boards()
            .into_iter()
            .zip(self.board_records(tournament)?);
        Ok(boards
            .filter_map(|(board, record)| record.is_none().then_some(board))
            .collect())
    }

    /// It holds the traders' secret orders.
    pub(crate) fn bourse(&self, game: &str) -> Done<Bourse> {
        Ok(self
            .store
            .bourse(game)?
            .ok_or_else(|| RecordsError::NoBourse(game.to_owned()))?)
    }
}
