//! The proof of a draft, and its publishing.

use std::collections::BTreeMap;

use chancery_desk::{Actor, Command, Report, Request};
use chancery_records::{Exhibit, Subject};
use chancery_zine::{
    Carried, Cover, Dispatch, Issue, Listing, Material, Picture, Printer, Proof, Unprinted, Zine,
    ZineError, compose, typeset,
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

impl Office {
    fn release_results(&self, zine: &Zine, now: Timestamp) -> Done {
        let release = || Request::new(Actor::Gamesmaster, Command::Release);
        zine.games()
            .iter()
            .try_for_each(|it| self.act(&it.game, release(), now).map(drop))
    }

    fn carried(&self, listing: &Listing) -> Done<Carried> {
        let desk = self.desk(&listing.game)?;
        let unprinted = |&report: &Report| {
            let (published, judged) = self.report(&desk, report)?;
            Ok(Unprinted {
                report,
                published,
                judged,
            })
        };
        let reports = listing.unprinted(&desk).iter().map(unprinted);
        Ok(Carried {
            listing: listing.clone(),
            reports: reports.collect::<Done<_>>()?,
            number: self
                .record_of(&listing.game)?
                .and_then(|it| it.number_words()),
            desk,
        })
    }

    /// The inner error is one for the editor to mend.
    fn wanted_exhibit(
        &self,
        zine: &Zine,
        subject: &Subject,
        now: Timestamp,
    ) -> Done<Result<Exhibit, String>> {
        let exhibit = match subject {
            Subject::Bourse(game) => self.needed_bourse(game).and_then(|bourse| {
                let desk = self.desk(game)?;
                let seasons = zine
                    .listed(game)
                    .map_or(1, |it| bourse.seasons_since(&desk, it.printed()));
                Ok(bourse.exhibit(&desk, seasons))
            }),
            _ => self.exhibit(subject, now),
        };
        match exhibit {
            Err(OfficeError::Records(cause)) => Ok(Err(cause.to_string())),
            other => other.map(Ok),
        }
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
        let gather = || {
            let games = zine.games().iter().map(|it| self.carried(it));
            let exhibits = zine.subjects().map(|it| self.wanted_exhibit(zine, it, now));
            let (games, exhibits) = (
                games.collect::<Done<Vec<_>>>()?,
                exhibits.collect::<Done<Vec<_>>>()?,
            );
            Ok((
                games,
                exhibits,
                self.books(zine.name())?,
                self.pictures(zine.name())?,
            ))
        };
        let is_closed = |it: &Listing| self.desk(&it.game).is_ok_and(|it| it.is_closed());
        // Held results also move the ratings and the Bourse, so they are really judged, and undone.
        let (games, exhibits, books, pictures) = match zine.games().iter().any(is_closed) {
            true => self.rehearsing(|| self.release_results(zine, now).and_then(|()| gather()))?,
            false => self.reading(gather)?,
        };
        let material = Material {
            zine,
            books: &books,
            games: &games,
            exhibits: &exhibits,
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
        } else if !proof.has_news && (zine.last_published().is_some() || zine.games().is_empty()) {
            // A first issue may have nothing but its games' openings.
            return Err(ZineError::Unfit(vec![
                "it has no article, report or extra yet".to_owned(),
            ])
            .into());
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
        self.release_results(&zine, now)?;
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
        let mut dispatches: Vec<_> = self.zine_column(zine, "mailing")?;
        self.books(zine)?.readdress(&mut dispatches);
        Ok(dispatches)
    }

    /// The draft, and who would get it. Nobody is charged.
    pub(super) fn draft_mailing(
        &self,
        zine: &Zine,
        now: Timestamp,
    ) -> Done<(Issue, Vec<Dispatch>)> {
        let (proof, games) = self.compose(zine, now)?;
        let dispatches =
            self.books(zine.name())?
                .mail(zine.settings(), &games, proof.edition.issue.date)?;
        Ok((proof.edition.issue, dispatches))
    }
}
