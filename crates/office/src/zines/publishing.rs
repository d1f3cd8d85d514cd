//! The proof of a draft, and its publishing.

use std::collections::BTreeMap;

use chancery_desk::{Actor, Command, Context, Issue, Request};
use chancery_zine::{
    Carried, Cover, Dispatch, Listing, Material, Picture, Printer, Proof, Report, Zine, ZineError,
    compose, typeset,
};
use jiff::Timestamp;

use crate::games::to_json;
use crate::{Done, Office, OfficeError};

/// How often to start again when a draft changes while it is being typeset.
const MAX_TRIES: usize = 3;

#[derive(Clone, Debug)]
pub enum Publishing {
    Done {
        number: u32,
        dispatches: Vec<Dispatch>,
        warnings: Vec<String>,
    },
    /// Nothing was sent or charged.
    Already(u32),
}

impl Publishing {
    pub fn number(&self) -> u32 {
        match *self {
            Self::Done { number, .. } | Self::Already(number) => number,
        }
    }

    pub fn words(&self) -> String {
        let (number, Self::Done { dispatches, .. }) = (self.number(), self) else {
            let number = self.number();
            return format!("Issue {number} is already published. Nothing was sent or charged.");
        };
        let mailed = dispatches.iter().filter(|it| it.email.is_some()).count();
        let posted = dispatches.iter().filter(|it| it.address.is_some()).count();
        format!("Issue {number} is published: {mailed} by e-mail, and {posted} to be posted.")
    }
}

fn release() -> Request {
    Request::new(Actor::Gamesmaster, Command::Release)
}

impl Office {
    /// A closed season is judged here, and is not stored.
    fn carried(&self, listing: &Listing, now: Timestamp) -> Done<Carried> {
        let (desk, recorded) =
            self.decide(&self.row(&listing.game)?, release(), Context::at(now))?;
        let stored = desk.log_length() - recorded.len();
        let entry = |number: usize| match number.checked_sub(stored) {
            Some(fresh) => Ok(recorded[fresh].entry.clone()),
            None => self.entry(&desk, number),
        };
        let report = |&issue: &Issue| {
            Ok(Report {
                issue,
                published: entry(issue.published)?,
                judged: issue.judged.map(entry).transpose()?,
            })
        };
        let reports = listing.unprinted(&desk).iter().map(report);
        Ok(Carried {
            listing: listing.clone(),
            reports: reports.collect::<Done<_>>()?,
            desk,
        })
    }

    fn pictures(&self, zine: &str) -> Done<BTreeMap<(u32, String), Picture>> {
        let mut query = self
            .db
            .prepare("SELECT article, key, bytes FROM pictures WHERE zine = ?")?;
        let pictures = query.query_map([self.zine_id(zine)?], |row| {
            let (article, key, bytes) = row.try_into()?;
            Ok(((article, key), Picture::stored(bytes)))
        })?;
        Ok(pictures.collect::<Result<_, _>>()?)
    }

    fn compose(&self, zine: &Zine, now: Timestamp) -> Done<(Proof, Vec<Carried>)> {
        let (games, books, pictures) = self.reading(|| {
            let games = zine.games().iter().map(|it| self.carried(it, now));
            let games = games.collect::<Done<Vec<_>>>()?;
            Ok((games, self.books(zine.name())?, self.pictures(zine.name())?))
        })?;
        let material = Material {
            zine,
            books: &books,
            games: &games,
            pictures: &pictures,
            now,
        };
        Ok((compose(material)?, games))
    }

    /// The draft of `zine`, whose settings need not be the stored ones. It shows held results.
    pub fn proof(&self, zine: &Zine, now: Timestamp) -> Done<Proof> {
        Ok(self.compose(zine, now)?.0)
    }

    /// Publishes the draft, which must be issue `number`. With no number, a draft that has nothing
    /// new is taken for a second try at the last issue.
    pub fn publish(
        &self,
        name: &str,
        number: Option<u32>,
        printer: Option<Printer>,
        now: Timestamp,
    ) -> Done<Publishing> {
        let tries = (0..MAX_TRIES).map(|_| self.try_publishing(name, number, printer, now));
        let mut settled = tries.filter(|it| !matches!(it, Err(OfficeError::DraftChanged)));
        settled.next().unwrap_or(Err(OfficeError::DraftChanged))
    }

    /// Typesetting takes seconds, so it is done before the write lock is taken.
    fn try_publishing(
        &self,
        name: &str,
        number: Option<u32>,
        printer: Option<Printer>,
        now: Timestamp,
    ) -> Done<Publishing> {
        let zine = self.zine(name)?;
        if let Some(asked) = number.filter(|&it| it != zine.number()) {
            let draft = zine.number();
            return match self.covers(name)?.iter().any(|it| it.number == asked) {
                true => Ok(Publishing::Already(asked)),
                false => Err(ZineError::NotTheDraft { draft, asked }.into()),
            };
        }
        let mut proof = self.proof(&zine, now)?;
        if let Some(last) = zine
            .last_published()
            .filter(|_| number.is_none() && !proof.has_news)
        {
            return Ok(Publishing::Already(last));
        } else if !proof.faults.is_empty() {
            return Err(ZineError::Unfit(proof.faults).into());
        }
        let pdf = match typeset(&proof.edition.manuscript(), printer) {
            Ok(mut printed) => {
                proof.warnings.append(&mut printed.warnings);
                Some(printed.pdf)
            }
            Err(ZineError::NoPrinter) => {
                proof
                    .warnings
                    .push(format!("it has no PDF, since {}", ZineError::NoPrinter));
                None
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Publishing::Done {
            number: zine.number(),
            dispatches: self.writing(|| self.go_to_press(name, &proof, pdf, now))?,
            warnings: proof.warnings,
        })
    }

    fn go_to_press(
        &self,
        name: &str,
        proof: &Proof,
        pdf: Option<Vec<u8>>,
        now: Timestamp,
    ) -> Done<Vec<Dispatch>> {
        let (zine, issue) = (self.zine(name)?, &proof.edition.issue);
        for listing in zine.games() {
            self.act(&listing.game, release(), now)?;
        }
        let (again, games) = self.compose(&zine, now)?;
        if again.edition != proof.edition {
            return Err(OfficeError::DraftChanged);
        }
        self.store_issue(name, &proof.edition, &Cover::of(issue, now), pdf)?;
        let dispatches = self.edit_books(name, now, |books, zine, date| {
            books.mail(zine.settings(), &games, date)
        })?;
        self.edit_zine(name, now, |zine| {
            zine.begin_next_issue(&games);
            Ok(())
        })?;
        let (id, query) = (
            self.zine_id(name)?,
            "UPDATE zines SET mailing = ? WHERE id = ?",
        );
        self.db.execute(query, (to_json(&dispatches), id))?;
        for dispatch in &dispatches {
            self.queue_issue(id, issue, dispatch, now)?;
        }
        Ok(dispatches)
    }

    /// Who got the last issue.
    pub fn mailing(&self, zine: &str) -> Done<Vec<Dispatch>> {
        self.zine_column(zine, "mailing")
    }
}
