//! A message in a thread, which is a letter.

use chancery_office::discord::{Content, Destination, DiscordState, KnownMessage};
use chancery_office::{Command, Event, GameContext, Request};
use jiff::Timestamp;

use crate::Done;
use crate::orders::{Answer, Writer};

pub fn stands() -> Answer {
    Answer::saying(
        "That letter has been delivered, and its readers keep it as it was. To change your words, write again.",
    )
}

pub struct Thread<'a> {
    pub state: DiscordState<'a>,
    pub destination: &'a Destination,
    pub conversation: &'a str,
}

impl Thread<'_> {
    pub fn take(
        &self,
        game: &GameContext,
        writer: &Writer,
        known: &mut KnownMessage,
        text: &str,
        arrived: Timestamp,
    ) -> Done<Option<Answer>> {
        if known.is_letter {
            return Ok(Some(stands()));
        }
        let to = game.powers_in(self.conversation).unwrap_or_default();
        let letter = Command::Letter {
            from: writer.power,
            to,
            text: text.to_owned(),
            plan: String::new(),
        };
        let outcome = match game.execute(Request {
            arrived: Some(arrived),
            ..letter.into()
        }) {
            Ok(outcome) => outcome,
            Err(error) => return Answer::refusing("It was not sent", error).map(Some),
        };
        known.is_letter = true;
        // Its writer's own thread has it already.
        let first = outcome.desk.log_length() - outcome.entries.len();
        for (number, _) in (first..)
            .zip(&outcome.entries)
            .filter(|(_, entry)| matches!(entry.event, Event::LetterSent { .. }))
        {
            self.state
                .unqueue(self.destination, &Content::Entry(number))?;
        }
        Ok(None)
    }
}
