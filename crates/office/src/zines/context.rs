//! One zine, as one caller comes to it.

use chancery_desk::Name;
use chancery_game::Variant;
use chancery_records::{Filter, Poll, Status, Subject, System, Terms, Tournament};
use chancery_store::{Post, Queued, Rank};
use chancery_zine::{Books, Extra, Money, Zine};
use jiff::Timestamp;

use super::ZineSubject;
use crate::{Caller, Done, Office, Revision};

/// What is not published needs an editor.
#[derive(Clone)]
pub struct ZineContext<'a> {
    pub(super) office: &'a Office,
    pub(super) caller: Caller,
    pub now: Timestamp,
    pub zine: Zine,
    pub is_editor: bool,
}

impl Office {
    pub fn zine_slugs(&self) -> Done<Vec<String>> {
        Ok(self.store.zine_slugs()?)
    }

    /// The games that are not over, and are in no zine.
    pub fn uncarried(&self) -> Done<Vec<String>> {
        Ok(self.store.uncarried()?)
    }

    /// By its name or its slug. The site's owner edits them all, so that one made at the command line has an editor.
    pub fn zine(&self, caller: &Caller, name: &str, now: Timestamp) -> Done<ZineContext<'_>> {
        let zine = self.store.zine(name)?;
        let is_listed = caller
            .account()
            .map(|account| self.store.is_editor(name, account))
            .transpose()?;
        let is_editor = caller.has_rank(Rank::Owner) || is_listed == Some(true);
        Ok(ZineContext {
            office: self,
            caller: caller.clone(),
            now,
            zine,
            is_editor,
        })
    }
}

impl ZineContext<'_> {
    pub fn name(&self) -> &str {
        self.zine.name()
    }

    pub fn require_editor(&self) -> Done {
        self.caller.require(self.is_editor, "this zine's editors")
    }

    pub fn editors(&self) -> Done<Vec<String>> {
        self.require_editor()?;
        Ok(self.office.store.editors(self.name())?)
    }

    pub fn books(&self) -> Done<Books> {
        self.require_editor()?;
        Ok(self.office.store.books(self.name())?)
    }

    pub fn picture_names(&self, article: u32) -> Done<Vec<String>> {
        self.require_editor()?;
        Ok(self.office.store.picture_keys(self.name(), article)?)
    }

    /// The copies that have yet to be mailed.
    pub fn unsent(&self) -> Done<Vec<Queued>> {
        self.require_editor()?;
        Ok(self.office.store.outbox_of_zine(self.name())?)
    }

    /// A zine sets its games' deadlines and sees their held results, so only a game's own gamesmaster can put it in one.
    pub(super) fn runs(&self, game: &str) -> Done<bool> {
        Ok(self.office.game(&self.caller, game, self.now)?.place.post == Some(Post::Gamesmaster))
    }

    /// The caller's own games that are in no zine.
    pub fn games_to_carry(&self) -> Done<Vec<String>> {
        let own = self
            .caller
            .account()
            .map(|account| self.office.games_of(account))
            .transpose()?;
        let is_free = |game: &String| {
            self.runs(game).unwrap_or_default()
                && matches!(self.office.store.zine_of(game), Ok(None))
        };
        Ok(own.into_iter().flatten().filter(is_free).collect())
    }

    /// What the editor may have printed in the draft.
    pub fn possible_extras(&self) -> Vec<Extra> {
        let (office, games) = (
            self.office,
            self.zine.games().iter().map(|listing| listing.game.clone()),
        );
        let bourses = games
            .clone()
            .filter(|game| office.store.has_bourse(game).unwrap_or_default());
        let mut subjects = Vec::from_iter(bourses.map(Subject::Bourse));
        let (polls, tournaments) = (
            office.contests::<Poll>().unwrap_or_default(),
            office.contests::<Tournament>().unwrap_or_default(),
        );
        subjects.extend(
            polls
                .iter()
                .map(|poll| Subject::Poll(poll.name().to_owned())),
        );
        subjects.extend(
            tournaments
                .iter()
                .map(|tournament| Subject::Tournament(tournament.name().to_owned())),
        );
        subjects.extend(System::ALL.map(|(system, ..)| Subject::Ratings(Terms::new(system))));
        let of_status = |status| {
            Subject::Games(Filter {
                status: Some(status),
                ..Filter::default()
            })
        };
        subjects.extend([
            of_status(Status::Playing),
            of_status(Status::Finished),
            Subject::Directory,
        ]);
        let played = games
            .clone()
            .filter_map(|game| Some(office.desk(&game).ok()?.variant().clone()));
        let own = played.filter(|variant| Variant::built_in(variant.name()).is_none());
        let rules = own
            .chain(Variant::all_built_in())
            .map(|variant| Extra::rules_of(&variant));
        let house_rules = games.map(|game| Extra::HouseRules { game });
        house_rules
            .chain(subjects.into_iter().map(Extra::Records))
            .chain(rules)
            .collect()
    }

    /// For a form to send back as [`ZineRequest::seen`](super::ZineRequest::seen).
    pub fn revision_of(&self, subject: ZineSubject) -> Done<Revision> {
        Ok(Revision::of(&self.text_of(subject)?))
    }

    pub(super) fn text_of(&self, subject: ZineSubject) -> Done<String> {
        let zine = &self.zine;
        let lines: Vec<String> = match subject {
            ZineSubject::Standbys => zine.standbys().iter().map(Name::to_string).collect(),
            ZineSubject::Remarks(game) => {
                let listing = zine.listed(game)?;
                listing
                    .headline
                    .iter()
                    .chain(&listing.commentary)
                    .cloned()
                    .collect()
            }
            ZineSubject::Charges(game) => {
                let listing = zine.listed(game)?;
                let sum = |sum: Option<Money>| {
                    sum.map_or("the zine's own".to_owned(), |sum| sum.to_string())
                };
                vec![
                    format!("Fee: {}", sum(listing.fee)),
                    format!("Deposit: {}", sum(listing.deposit)),
                ]
            }
            ZineSubject::Article(number) => {
                let article = zine.article(number)?;
                let credits = [&article.author, &article.sub_zine, &article.sub_editor]
                    .into_iter()
                    .flatten()
                    .cloned();
                let kind = article.is_letter.then(|| "A letter".to_owned());
                [article.title.clone()]
                    .into_iter()
                    .chain(credits)
                    .chain(kind)
                    .chain([String::new(), article.text.clone()])
                    .collect()
            }
            ZineSubject::Extras => zine.extras().iter().map(Extra::words).collect(),
            ZineSubject::Account(name) => {
                let books = self.books()?;
                let entries = books.account(name).into_iter();
                entries
                    .map(|(entry, balance)| {
                        format!("{}: {}; balance {balance}", entry.date, entry.words())
                    })
                    .collect()
            }
        };
        Ok(lines.join("\n"))
    }
}
