//! The Bourse of each game that has one.

use chancery_desk::{Desk, Doc, Person, Recipient};
use chancery_records::{Bourse, RecordsError};
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use crate::games::{from_json, to_json};
use crate::{Answer, Done, Office, Parcel};

impl Office {
    /// It holds the traders' secret orders.
    pub fn bourse(&self, game: &str) -> Done<Option<Bourse>> {
        let mut query = self
            .db
            .prepare_cached("SELECT bourse FROM bourses WHERE game = ?")?;
        let json: Option<String> = query
            .query_row([self.game_id(game)?], |row| row.get(0))
            .optional()?;
        json.map(|it| from_json(game, &it)).transpose()
    }

    pub fn has_bourse(&self, game: &str) -> Done<bool> {
        let mut query = self
            .db
            .prepare_cached("SELECT 1 FROM bourses WHERE game = ?")?;
        Ok(query.exists([self.game_id(game)?])?)
    }

    pub fn needed_bourse(&self, game: &str) -> Done<Bourse> {
        Ok(self
            .bourse(game)?
            .ok_or_else(|| RecordsError::NoBourse(game.to_owned()))?)
    }

    pub(crate) fn store_bourse(&self, game: &str, bourse: &Bourse) -> Done {
        let row = (self.game_id(game)?, to_json(bourse));
        self.db
            .execute("INSERT OR REPLACE INTO bourses VALUES (?, ?)", row)?;
        Ok(())
    }

    pub fn open_bourse(&self, game: &str, keeps_cash: bool) -> Done {
        self.writing(|| match self.has_bourse(game)? {
            true => Err(RecordsError::Taken("Bourse for the game", game.to_owned()).into()),
            false => self.store_bourse(game, &Bourse::open(&self.desk(game)?, keeps_cash)?),
        })
    }

    /// Files an order, and gives its receipt.
    pub fn trade(&self, game: &str, trader: &Person, order: &str) -> Done<String> {
        self.writing(|| {
            let mut bourse = self.needed_bourse(game)?;
            let receipt = bourse.submit(&self.desk(game)?, trader, order)?;
            self.store_bourse(game, &bourse).map(|()| receipt)
        })
    }

    /// After results: trades, and mails the report to the traders who have addresses.
    pub(crate) fn run_bourse(&self, desk: &Desk, now: Timestamp) -> Done {
        let Some(mut bourse) = self.bourse(desk.name())? else {
            return Ok(());
        };
        let has_news = bourse.follow(desk) || desk.is_over();
        self.store_bourse(desk.name(), &bourse)?;
        let doc: Doc = bourse.exhibit(desk, 1).doc();
        for trader in bourse.traders().filter(|_| has_news) {
            let to = Recipient::Person(trader.clone());
            if self
                .correspondent(desk.name(), &to)?
                .is_some_and(|it| it.confirmed && !it.quiet)
            {
                let report = Answer {
                    doc: doc.clone(),
                    ..Answer::default()
                };
                self.queue(desk, &to, &Parcel::Answer(report), now)?;
            }
        }
        Ok(())
    }
}
