//! What waits in the outbox, what a reply may do, and what is held.

use chancery_desk::{Notice, Player, Recipient};
use chancery_document::{Document, Piece};
use chancery_game::{Phase, Variant};
use chancery_judge::Power;
use jiff::Timestamp;

use super::{Legend, Restored, Storable, stored_enum, stored_struct};
use crate::{Answer, Claim, Content, IssueCopy, Reply};

stored_enum! {
    Recipient { "person" Player(player: Player), "gamesmaster" Gamesmaster }
}

stored_struct! {
    Notice { "to" to: Recipient, "power" power: Option<Power> }
}

stored_enum! {
    Content {
        "notice" Notice { "entry" entry: usize, "notice" notice: Notice, "last" last: Option<usize> },
        "invitation" Invitation,
        "confirmation" Confirmation,
        "answer" Answer(answer: Answer),
        "issue" Issue(copy: IssueCopy),
    }
}

stored_struct! {
    Answer { "doc" doc: Document, "power" power: Option<Power>, "in_reply_to" in_reply_to: Option<String> }
}

stored_struct! {
    IssueCopy { "zine" zine: String, "number" number: u32, "slip" statement: String }
}

stored_struct! {
    Reply {
        "who" who: Recipient, "power" power: Option<Power>, "phase" phase: Option<Phase>,
        "letter_from" letter_from: Option<Power>,
    } optional {
        "letter_copies" letter_copies: Vec<Power>,
    }
}

stored_struct! {
    Claim {
        "sender" sender: String, "arrived" arrived: Timestamp, "reason" reason: String,
        "text" text: String, "reply" reply: Reply,
    }
}

stored_enum! {
    Piece {
        "heading" Heading(text: String), "text" Text(text: String), "list" List(items: Vec<String>),
        "verbatim" Verbatim(text: String), "quote" Quote { "head" head: String, "text" text: String },
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct StoredMessage {
    title: String,
    blocks: Vec<<Piece as Storable>::Stored>,
}

/// Only messages are stored so, and a message shows no more than its pieces.
impl Storable for Document {
    type Stored = StoredMessage;

    fn store(&self, variant: &Variant) -> StoredMessage {
        StoredMessage {
            title: self.title.clone(),
            blocks: self.pieces().store(variant),
        }
    }

    fn restore(stored: StoredMessage, legend: &mut Legend) -> Restored<Self> {
        let pieces = Vec::<Piece>::restore(stored.blocks, legend)?;
        Ok(Self {
            title: stored.title,
            blocks: pieces.into_iter().map(Into::into).collect(),
        })
    }
}
