//! The draft, as it would come out now.

use chancery_desk::{Actor, Command, Report, Request};
use chancery_document::Document;
use chancery_records::Subject;
use chancery_zine::{Carried, Listing, Material, Proof, Unprinted, compose};

use super::ZineContext;
use crate::{Done, OfficeError};

impl ZineContext<'_> {
    /// The settings of [`ZineContext::zine`] need not be the stored ones. It shows held results.
    pub fn proof(&self) -> Done<Proof> {
        self.require_editor()?;
        Ok(self.compose()?.0)
    }

    pub(super) fn release_results(&self) -> Done {
        for listing in self.zine.games() {
            self.office.run(
                &listing.game,
                Request::new(Actor::Gamesmaster, Command::Release),
                self.now,
            )?;
        }
        Ok(())
    }

    fn carried(&self, listing: &Listing) -> Done<Carried> {
        let (store, desk) = (&self.office.store, self.office.desk(&listing.game)?);
        let unprinted = |&report: &Report| {
            let judged = report
                .judged
                .map(|number| store.entry(&desk, number))
                .transpose()?;
            Ok(Unprinted {
                report,
                published: store.entry(&desk, report.published)?,
                judged,
            })
        };
        Ok(Carried {
            listing: listing.clone(),
            reports: listing
                .unprinted(&desk)
                .iter()
                .map(unprinted)
                .collect::<Done<_>>()?,
            number: store
                .record_of(&listing.game)?
                .and_then(|record| record.number_words()),
            desk,
        })
    }

    /// The inner error is one for the editor to mend.
    fn wanted_document(&self, subject: &Subject) -> Done<Result<Document, String>> {
        let document = match subject {
            Subject::Bourse(game) => self.office.bourse(game).and_then(|bourse| {
                let desk = self.office.desk(game)?;
                crate::require(
                    !desk.is_private(),
                    chancery_records::RecordsError::NoBourse(game.clone()),
                )?;
                let seasons = self
                    .zine
                    .listed(game)
                    .map_or(1, |listing| bourse.seasons_since(&desk, listing.printed()));
                Ok(bourse.document(&desk, seasons))
            }),
            _ => self.office.document(subject, self.now),
        };
        match document {
            Err(OfficeError::Records(cause)) => Ok(Err(cause.to_string())),
            other => other.map(Ok),
        }
    }

    pub(super) fn compose(&self) -> Done<(Proof, Vec<Carried>)> {
        let (office, zine) = (self.office, &self.zine);
        let gather = || {
            let games = zine
                .games()
                .iter()
                .map(|listing| self.carried(listing))
                .collect::<Done<Vec<_>>>()?;
            let documents = zine
                .subjects()
                .map(|subject| self.wanted_document(subject))
                .collect::<Done<Vec<_>>>()?;
            Ok((
                games,
                documents,
                self.books()?,
                office.store.pictures(zine.name())?,
            ))
        };
        let is_closed = |listing: &Listing| {
            office
                .desk(&listing.game)
                .is_ok_and(|desk| desk.is_closed())
        };
        // Held results also move the ratings and the Bourse, so they are really judged, and undone.
        let (games, documents, books, pictures) = match zine.games().iter().any(is_closed) {
            true => office.rehearsing(|| self.release_results().and_then(|()| gather()))?,
            false => office.reading(gather)?,
        };
        let material = Material {
            zine,
            books: &books,
            games: &games,
            documents: &documents,
            pictures: &pictures,
            now: self.now,
        };
        Ok((compose(material)?, games))
    }
}
