//! The hobby's zines, and their game openings.

use chancery_desk::guide::{switch, typed};
use chancery_desk::{Keyed, Setting, fields, one_line};
use chancery_document::{Cell, Document, Table};
use serde::{Deserialize, Serialize};

use crate::{Done, RecordsError, key, require};

const MAX_ZINES: usize = 3000;

/// What the directory says of one zine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listing {
    pub editor: Option<String>,
    pub contact: Option<String>,
    pub frequency: Option<String>,
    pub rates: Option<String>,
    pub games: Option<String>,
    pub openings: Option<String>,
    pub folded: bool,
}

const FIELDS: &[Setting] = &[
    typed("editor", "Editor", ""),
    typed("contact", "Where to write", "It is public."),
    typed("frequency", "Frequency", "Such as “every 4 weeks”."),
    typed("rates", "Rates", "Such as “10 issues for $5”."),
    typed("games", "Kinds of game", ""),
    typed("openings", "Game openings", ""),
    switch("folded", "It has folded"),
];

/// The fields of a listing, for a form.
pub const DIRECTORY_GUIDE: [(&str, &[Setting]); 1] = [("Its listing", FIELDS)];

impl Keyed for Listing {
    fields! {
        editor, contact, frequency, rates, games, openings, folded,
    }

    fn checked(self) -> Result<Self, String> {
        for text in self.texts().into_iter().flatten() {
            one_line("it", text).map_err(|error| error.to_string())?;
        }
        Ok(self)
    }
}

impl Listing {
    fn texts(&self) -> [Option<&String>; 6] {
        let Self {
            editor,
            contact,
            frequency,
            rates,
            games,
            openings,
            ..
        } = self;
        [editor, contact, frequency, rates, games, openings].map(Option::as_ref)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Directory {
    /// By title.
    zines: Vec<(String, Listing)>,
}

impl Directory {
    fn search(&self, title: &str) -> Result<usize, usize> {
        self.zines
            .binary_search_by_key(&key(title), |it| key(&it.0))
    }

    pub fn listing(&self, title: &str) -> Option<&Listing> {
        Some(&self.zines[self.search(title).ok()?].1)
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.zines.iter().map(|zine| zine.0.as_str())
    }

    pub fn list(&mut self, title: &str, listing: Listing) -> Done {
        let entry = (one_line("a title", title)?, listing);
        match self.search(title) {
            Ok(place) => self.zines[place].1 = entry.1,
            Err(place) => {
                require(
                    self.zines.len() < MAX_ZINES,
                    RecordsError::TooMany(MAX_ZINES, "zines"),
                )?;
                self.zines.insert(place, entry);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, title: &str) -> Done {
        let place = self
            .search(title)
            .map_err(|_| RecordsError::NoSuch("zine", title.to_owned()))?;
        self.zines.remove(place);
        Ok(())
    }

    pub fn document(&self) -> Document {
        let mut document = Document::new("Directory of zines");
        let (folded, alive): (Vec<_>, Vec<_>) = self.zines.iter().partition(|zine| zine.1.folded);
        let open = alive.iter().filter(|it| it.1.openings.is_some());
        let opening = |(title, it): &&(String, Listing)| {
            vec![
                Cell::text(title),
                Cell::maybe(it.openings.as_ref()),
                Cell::maybe(it.contact.as_ref()),
            ]
        };
        document.add(
            Table::new(&["Zine", "Openings", "Write to"], open.map(opening)).under("Game openings"),
        );
        let row = |(title, it): &(String, Listing)| {
            let [editor, contact, frequency, rates, games, _] = it.texts();
            let details = Vec::from_iter(
                [frequency, rates, games, contact]
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
            let details = (!details.is_empty()).then(|| details.join("; "));
            vec![Cell::text(title), Cell::maybe(editor), Cell::maybe(details)]
        };
        for (caption, zines) in [("Zines", alive), ("Folded", folded)] {
            document.add(
                Table::new(&["Zine", "Editor", "Details"], zines.into_iter().map(row))
                    .under(caption),
            );
        }
        if let Some(note) = self
            .zines
            .is_empty()
            .then(|| "No zine is listed yet.".to_owned())
        {
            document.note(note);
        }
        document
    }
}
