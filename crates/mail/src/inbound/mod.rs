//! Acts on one message: finds out whose it is, and hands its lines to a [`session`].

mod authentication;
mod bourse;
mod doubt;
mod fresh;
mod incoming;
mod orders;
mod press;
mod queries;
mod script;
mod secrets;
mod session;
mod settings;
mod sign_on;
mod words;

use chancery_document::Document;
use chancery_office::{
    Action, Caller, GameContext, MailAddress, Office, OfficeError, OwnMail, Reply,
};
use jiff::Timestamp;
use serde::Serialize;

use self::incoming::Incoming;
pub(crate) use self::secrets::without_secrets;
use self::session::Session;
use crate::{Done, MailError};

/// The most bytes of a message that are read. Attachments come after its text.
pub const MAX_MESSAGE: usize = 2 << 20;
const LACKING: &str = "Chancery does not have that command; HELP lists its own";

/// In a day, to one player: warnings of doubtful mail, and answers to mail that did nothing.
const IDLE_ANSWERS: u32 = 3;
/// In a day, from one player. Past it, two programs are probably answering each other.
const MESSAGES_OF_A_PLAYER: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// The server would not hand it over.
    Unreadable,
    /// It has nothing to do with any game.
    Ignored,
    /// A machine sent it.
    Automatic,
    Duplicate,
    /// Its sender is not known, and was at most told so.
    Answered,
    /// It waits for the gamesmaster.
    Held,
    /// Its sender is known, and is told what came of each part.
    Taken,
}

impl Fate {
    pub(crate) fn is_for_a_game(self) -> bool {
        self >= Self::Duplicate
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Unreadable => "not handed over by the server, and to be tried again",
            Self::Ignored => "not for any game",
            Self::Automatic => "automatic, and not answered",
            Self::Duplicate => "read before",
            Self::Answered => "from a stranger",
            Self::Held => "held for the gamesmaster",
            Self::Taken => "taken",
        }
    }
}

/// One message on the desk.
struct Delivery<'a> {
    office: &'a Office,
    from: MailAddress,
    /// The name that its sender's program gave.
    name: String,
    id: Option<String>,
    arrived: Timestamp,
    now: Timestamp,
}

/// Acts on a message that reached the mailbox at `arrived`. Either all its effects are
/// stored, with the fact that it has been read, or none.
pub fn receive(office: &Office, raw: &[u8], arrived: Timestamp, now: Timestamp) -> Done<Fate> {
    // Nothing in a message may stop the mailbox from being read.
    let parsed = std::panic::catch_unwind(|| Incoming::parse(&raw[..raw.len().min(MAX_MESSAGE)]));
    let Some(mail) = parsed.ok().flatten() else {
        return Ok(Fate::Ignored);
    };
    let act = || {
        let mut replies = mail
            .codes
            .iter()
            .filter_map(|code| office.reply_to(code).transpose());
        let reply = replies.next().transpose()?;
        if let (Some(cause), Some((game, reply))) = (&mail.bounce, &reply) {
            office.note_bounce(game, &reply.who, &without_secrets(cause))?;
        }
        if let Some((game, reply)) = reply
            .as_ref()
            .filter(|_| mail.is_automatic && mail.is_stop() && !mail.is_forged)
        {
            let record = office.mail_subscription(game, &reply.who)?;
            if record.is_some_and(|subscription| Some(subscription.address) == mail.from) {
                office.execute(
                    &Caller::Correspondent(reply.who.clone()),
                    game,
                    Action::ChangeOwnMail(OwnMail::Quiet(true)),
                    now,
                )?;
            }
        }
        let Some(from) = mail.from.clone().filter(|_| !mail.is_automatic) else {
            return Ok(Fate::Automatic);
        };
        if !office.is_first_sight(&mail.identity(), now)? {
            return Ok(Fate::Duplicate);
        }
        let delivery = Delivery {
            office,
            from,
            name: mail.name.clone(),
            id: mail.id.clone(),
            arrived: arrived.min(now),
            now,
        };
        delivery.sort(&mail, reply)
    };
    office.together(now, act).map_err(|error| {
        error
            .damaged_game()
            .map(str::to_owned)
            .map_or(error.into(), MailError::Damaged)
    })
}

/// The gamesmaster vouches for a message that was held.
pub fn accept(
    office: &Office,
    caller: &Caller,
    game: &str,
    id: i64,
    now: Timestamp,
) -> Result<(), OfficeError> {
    office.together(now, || {
        let claim = office
            .execute(caller, game, Action::TakeHeld(id), now)?
            .claim
            .ok_or(OfficeError::NotHeld(id))?;
        let delivery = Delivery {
            office,
            from: claim.sender.parse()?,
            name: String::new(),
            id: None,
            arrived: claim.arrived,
            now,
        };
        delivery.obey(game, claim.reply, &claim.text)
    })
}

type Stored<T = ()> = Result<T, OfficeError>;

impl Delivery<'_> {
    /// The game as anybody may see it.
    fn public(&self, game: &str) -> Stored<GameContext<'_>> {
        self.office.game(&Caller::Stranger, game, self.now)
    }

    /// Even of a private game, so nothing of it may be told to a sender who is not known there.
    fn any_game(&self, game: &str) -> Stored<GameContext<'_>> {
        Ok(self
            .office
            .game(&Caller::Operator, game, self.now)?
            .in_public())
    }

    fn sort(&self, mail: &Incoming, reply: Option<(String, Reply)>) -> Stored<Fate> {
        let text = if mail.is_stop() { "STOP" } else { &mail.text };
        let scripts = script::scripts(text);
        if script::is_excessive(&scripts) {
            return self.tell_stranger(vec![said(
                "The message has too many commands, so nothing was done.",
            )]);
        }
        if scripts[0].sign_on.is_some() {
            let fates = scripts.iter().map(|script| self.sign_on(script));
            return Ok(fates
                .collect::<Stored<Vec<_>>>()?
                .into_iter()
                .max()
                .unwrap_or(Fate::Ignored));
        }
        let Some((game, reply)) = reply else {
            return match self
                .office
                .own_address()?
                .is_some_and(|text| text.parse() == Ok(self.from.clone()))
            {
                true => Ok(Fate::Ignored),
                false => self.without_credentials(&scripts[0], &mail.subject),
            };
        };
        let record = self.office.mail_subscription(&game, &reply.who)?;
        if record.is_none_or(|subscription| subscription.address != self.from) {
            let reason = "it answers a notice that went to another address";
            return self.hold(&game, reply, text, reason);
        }
        if mail.is_forged {
            let reason = "the mail server could not confirm that it came from that address";
            return self.hold(&game, reply, text, reason);
        }
        if !self.office.tally(
            &format!("from {game} {}", reply.who),
            MESSAGES_OF_A_PLAYER,
            self.now,
        )? {
            return self.hold(
                &game,
                reply,
                text,
                "too many messages have come from this player today",
            );
        }
        self.office.confirm_address(&game, &reply.who)?;
        self.obey(&game, reply, text).map(|()| Fate::Taken)
    }

    /// Carries out `text` for a sender who has shown a code, and no password.
    fn obey(&self, game: &str, reply: Reply, text: &str) -> Stored {
        let readers = reply
            .letter_from
            .map(|from| [&[from], &reply.letter_copies[..]].concat());
        let mut session = Session::new(self, game, reply, None)?;
        match readers {
            Some(to) => session.answer_letter(to, text)?,
            None => session.run(&script::scripts(text)[0])?,
        }
        session.close()
    }
}

/// One sentence of an answer.
fn said(words: impl Into<String>) -> Document {
    let mut doc = Document::default();
    doc.text(words);
    doc
}

/// The pieces of an answer as one message. A lone page keeps its own title.
fn gathered(title: String, mut docs: Vec<Document>) -> Document {
    if docs.len() == 1 && !docs[0].title.is_empty() {
        return docs.remove(0);
    }
    let mut whole = Document::new(title);
    for doc in docs {
        if !doc.title.is_empty() {
            whole.heading(doc.title);
        }
        whole.blocks.extend(doc.blocks);
    }
    whole
}
