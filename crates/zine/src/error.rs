use chancery_desk::{DeskError, Name, SettingsError};
use chancery_records::sheet::SheetError;

/// Why something was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ZineError {
    #[error(transparent)]
    Text(#[from] DeskError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("a zine may have at most {0} {1}")]
    TooMany(usize, &'static str),
    #[error("issue {0} is published, so the draft needs a higher number")]
    NumberUsed(u32),
    #[error("the draft is issue {draft}, not {asked}")]
    NotTheDraft { draft: u32, asked: u32 },
    #[error("`{0}` is not in this zine")]
    NotCarried(String),
    #[error("the draft has no {0} numbered {1}")]
    NoSuchPiece(&'static str, u32),
    #[error("issue {0} has no article called “{1}”, or has several")]
    NoSuchArticle(u32, String),
    #[error("the issue is not fit to publish: {}", .0.join("; "))]
    Unfit(Vec<String>),

    #[error("`{name}` {cause}")]
    BadPicture { name: String, cause: String },
    #[error("the PDF could not be made: {0}")]
    Typesetting(String),
    #[error("this Chancery was built without its `pdf` feature")]
    NoPrinter,
    #[error("there are labels only for an issue that somebody takes on paper")]
    NoLabels,

    #[error("nobody called {0} is on the list of subscribers")]
    NoSuchSubscriber(Name),
    #[error("{0} is already on the list of subscribers")]
    SubscriberTaken(Name),
    #[error("in `{field}`: {cause}")]
    BadField { field: String, cause: String },
    #[error("{0} still has a balance or a deposit; settle it first")]
    Unsettled(Name),
    #[error("an entry of the kind `{0}` needs {1}")]
    Lacking(String, &'static str),
    #[error("an entry of the kind `{0}` does not take a number of issues")]
    StrayIssues(String),
    #[error("that account has no entry numbered {0} that could be reversed")]
    NoSuchEntry(usize),
    #[error("the amount must be more than zero")]
    NoAmount,
    #[error("a subscription or an extension is for 1 to {0} issues")]
    BadIssues(u32),
    #[error("{person} has only {balance} to be refunded")]
    Overdrawn { person: Name, balance: String },
    #[error("{0} has no deposit for {1}")]
    NoDeposit(Name, String),
}
