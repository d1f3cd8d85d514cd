//! Whatever an editor can do to a zine.

use chancery_desk::Name;
use chancery_zine::{Article, Extra, Imported, Money, Picture, Posting, Printer, Zine};

use super::Publishing;
use crate::{Edit, Revision};

#[derive(Clone, Debug)]
pub enum ZineAction {
    /// Changes its settings, and with a `name` renames it.
    Configure {
        edits: Vec<Edit>,
        name: Option<String>,
    },
    SetEditor {
        name: Name,
        edits: bool,
    },
    /// Puts a game in the zine, or changes what it costs. A sum that is absent is the zine's own.
    Carry {
        game: String,
        fee: Option<Money>,
        deposit: Option<Money>,
    },
    DropGame(String),
    ListStandbys(Vec<Name>),
    /// What is absent stays as it is, and what is blank is taken out.
    Remark {
        game: String,
        headline: Option<String>,
        commentary: Option<String>,
    },
    /// Saves an article. `pictures` go by the names that its text gives them, and `uploads` are put at its end.
    WriteArticle {
        article: Article,
        pictures: Vec<(String, Picture)>,
        uploads: Vec<(String, Picture)>,
    },
    MoveArticle {
        number: u32,
        place: usize,
    },
    RemoveArticle(u32),
    /// Takes the section at `place` out of a published issue, with its pictures.
    WithdrawArticle {
        issue: u32,
        place: usize,
    },
    Include(Extra),
    /// By its place among the extras, from 1.
    Exclude(u32),
    /// The draft must be issue `number`. With none, a draft that has nothing new is taken for a second try at the last.
    Publish {
        number: Option<u32>,
        printer: Option<Printer>,
    },
    /// Adds somebody, who must be new.
    AddSubscriber {
        name: Name,
        edits: Vec<Edit>,
    },
    /// Changes somebody's details, and with a `new_name` their name. Somebody new is added.
    EditSubscriber {
        name: Name,
        new_name: Option<Name>,
        edits: Vec<Edit>,
    },
    RemoveSubscriber(Name),
    /// Takes their addresses out of every issue, past and to come.
    WithdrawAddress(Name),
    ImportSubscribers {
        file: Vec<u8>,
        may_change: bool,
    },
    Enter {
        name: Name,
        posting: Posting,
    },
    Reverse {
        name: Name,
        entry: usize,
    },
    RetryMail,
    /// The copies up to this id have been passed on by hand.
    MarkPassedOn(i64),
}

/// A thing that an action replaces or counts on, and that may change while a page stays open.
#[derive(Clone, Copy, Debug)]
pub enum ZineSubject<'a> {
    Standbys,
    /// A game's headline and commentary.
    Remarks(&'a str),
    /// Its fee and its deposit.
    Charges(&'a str),
    Article(u32),
    Extras,
    /// A subscriber's entries in the ledger.
    Account(&'a Name),
}

#[derive(Clone, Debug)]
pub struct ZineRequest {
    pub action: ZineAction,
    /// The number of the draft that its sender saw.
    pub draft: Option<u32>,
    /// That of the action's [`ZineSubject`].
    pub seen: Option<Revision>,
}

impl From<ZineAction> for ZineRequest {
    fn from(action: ZineAction) -> Self {
        Self {
            action,
            draft: None,
            seen: None,
        }
    }
}

/// What came of an action.
#[derive(Debug)]
pub struct ZineOutcome {
    /// As it stands now.
    pub zine: Zine,
    /// The number of the article that was saved.
    pub article: u32,
    /// How many issues were amended, or how many messages will be tried again.
    pub count: usize,
    pub imported: Option<Imported>,
    pub publishing: Option<Publishing>,
}
