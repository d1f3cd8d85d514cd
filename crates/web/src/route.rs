//! One thing that may be asked of the site, and who may ask it.

use axum::http::{Method, StatusCode};
use chancery_office::{Place, Post, Rank};

use crate::failure::Failure;
use crate::limits::Load;
use crate::table::Table;
use crate::visit::{Answer, Visit};
use crate::zine::Bureau;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Anyone,
    Account,
    Host,
    Owner,
    /// Has a name or a post in the game.
    Insider,
    /// Has a name in the game, or runs it. The desk then checks the right to each power.
    Actor,
    /// The gamesmaster or the ombudsman.
    Staff,
    Gamesmaster,
    /// The gamesmaster or the site's owner.
    Steward,
    /// Of the zine in the path.
    Editor,
}

impl Right {
    pub(crate) fn check(self, visit: &Visit, place: &Place) -> Result<(), Failure> {
        let rank = visit.account.as_ref().map(|it| it.rank);
        let (plays, runs) = (
            place.person.is_some(),
            place.post == Some(Post::Gamesmaster),
        );
        let owns = rank == Some(Rank::Owner);
        let (has_it, whose) = match self {
            Self::Anyone => return Ok(()),
            _ if rank.is_none() => {
                let words = "you are not signed in; open your link, or sign in";
                return Err(Failure::new(StatusCode::UNAUTHORIZED, words));
            }
            Self::Account => return Ok(()),
            Self::Host => (
                rank >= Some(Rank::Host),
                "those whom the owner lets open games",
            ),
            Self::Owner => (owns, "the site's owner"),
            Self::Insider => (plays || place.post.is_some(), "those who are in this game"),
            Self::Actor => (plays || runs, "this game's players and gamesmaster"),
            Self::Staff => (
                place.post.is_some(),
                "this game's gamesmaster and ombudsman",
            ),
            Self::Gamesmaster => (runs, "this game's gamesmaster"),
            Self::Steward => (runs || owns, "this game's gamesmaster and the site's owner"),
            Self::Editor => (visit.edits(visit.param("zine"))?, "this zine's editors"),
        };
        let refusal = || Failure::forbidden(format!("that is only for {whose}"));
        has_it.then_some(()).ok_or_else(refusal)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Handler {
    Site(fn(&Visit) -> Answer),
    /// Its path has a `{game}`.
    Game(fn(&Table) -> Answer),
    /// Its path has a `{zine}`.
    Zine(fn(&Bureau) -> Answer),
}

#[derive(Clone, Debug)]
pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub right: Right,
    pub(crate) load: Load,
    pub(crate) handler: Handler,
    /// The page that shows a refused form again, as it was filled in.
    pub(crate) retry: Option<Handler>,
    pub(crate) takes_files: bool,
}

impl Route {
    pub(crate) fn get(path: &'static str, right: Right, handler: Handler) -> Self {
        Self {
            method: Method::GET,
            path,
            right,
            load: Load::Reading,
            handler,
            retry: None,
            takes_files: false,
        }
    }

    pub(crate) fn post(path: &'static str, right: Right, handler: Handler) -> Self {
        Self {
            method: Method::POST,
            load: Load::Writing,
            ..Self::get(path, right, handler)
        }
    }

    pub(crate) fn load(self, load: Load) -> Self {
        Self { load, ..self }
    }

    pub(crate) fn or_again(self, page: Handler) -> Self {
        let retry = Some(page);
        Self { retry, ..self }
    }

    pub(crate) fn with_files(self) -> Self {
        let (takes_files, load) = (true, Load::Heavy);
        Self {
            takes_files,
            load,
            ..self
        }
    }

    /// The API knows its callers by a key and never by a cookie, so no other site can call it for
    /// them.
    pub fn is_api(&self) -> bool {
        self.path.starts_with("/api/")
    }

    pub(crate) fn answer(&self, handler: Handler, visit: &Visit) -> Answer {
        match handler {
            Handler::Site(page) => {
                self.right.check(visit, &Place::default())?;
                page(visit)
            }
            Handler::Game(page) => {
                let table = Table::open(visit, visit.param("game"))?;
                self.right.check(visit, &table.place)?;
                page(&table)
            }
            Handler::Zine(page) => {
                self.right.check(visit, &Place::default())?;
                page(&Bureau::open(visit, visit.param("zine"))?)
            }
        }
    }
}
