//! What each post says, at the moment that it goes.

use chancery_document::Document;
use chancery_office::discord::{Content, Destination, Post, Seat};
use chancery_office::{Event, Illustration, Notice, Reader, Recipient, Role, Stage};

use super::Round;
use crate::Done;
use crate::button::Button;
use crate::draft::Draft;
use crate::orders::Writer;

const HOW_TO_ORDER: [&str; 4] = [
    "Write your orders here as you would to a person. You get a receipt and a map.",
    "To correct them, edit your message or write again. A later order for a unit replaces its earlier one.",
    "Other talk is left alone. If a message might be either, you are asked.",
    "/orders shows what is on file.",
];
const FAREWELL: &str = "This game has left Discord. Nothing that is written here is read any more. Its gamesmaster can \
    give you a link to the site.";
const WAS_OPEN: &str =
    "Somebody else had been let into this channel, and may have read it. They are shut out again.";
const IS_OPEN: &str = "Somebody else can read this channel and its threads, and the bot cannot shut them out. Write no secrets here. \
    Receipts and letters are held back until that is mended. Meanwhile use /orders, whose answers only you can see, or the site.";

impl Round<'_> {
    /// `is_first` tells that nothing has been posted in its channel yet.
    pub(super) fn draft(&self, post: &Post, is_first: bool) -> Done<Draft> {
        let writer = post
            .destination
            .seat()
            .and_then(|seat| Writer::of(&self.game.desk, seat));
        let users = match &writer {
            Some(writer) => self
                .office
                .discord_users_of(self.game.name(), &writer.player)?,
            None => self
                .wanted
                .readers(&post.destination)
                .unwrap_or_default()
                .to_vec(),
        };
        Ok(match (&post.content, &post.destination) {
            (Content::Entry(number), Destination::Webhook | Destination::Public) => {
                self.announcement(*number, &post.destination)?
            }
            (Content::Entry(number), destination) => {
                let (draft, calls_reader) = self.notice(*number, writer)?;
                match destination {
                    // A mention also puts a thread in its reader's list.
                    Destination::Letters(seat, conversation) if is_first => draft
                        .and_text(self.thread_hint(seat, conversation))
                        .calling(&users),
                    _ if calls_reader => draft.calling(&users),
                    _ => draft,
                }
            }
            (Content::Welcome, Destination::Letters(seat, conversation)) => {
                Draft::saying(self.thread_hint(seat, conversation)).calling(&users)
            }
            (Content::Welcome, Destination::Orders(_)) => writer
                .map(|writer| self.players_welcome(&writer))
                .unwrap_or_default()
                .calling(&users),
            (Content::Welcome, Destination::Gamesmaster) => Draft::saying(
                "You are told here when the game waits for you. Type /gm to start it, judge it, move its deadline, \
                    correct it or replace a player.",
            ),
            (Content::Welcome, destination) => self.public_welcome(destination),
            (Content::Farewell, _) => Draft::saying(FAREWELL).calling(&users),
            (Content::WasOpen, _) => Draft::saying(WAS_OPEN).calling(&users),
            (Content::IsOpen, _) => Draft::saying(IS_OPEN).calling(&users),
            (
                Content::Answer {
                    messages,
                    to,
                    button,
                },
                _,
            ) => Draft::marked_up(messages.clone())
                .in_reply_to(*to)
                .calling(&users)
                .with_buttons(button.clone()),
        })
    }

    fn announcement(&self, number: usize, destination: &Destination) -> Done<Draft> {
        let (entry, judged) = self.office.noticed_entry(&self.game.desk, number)?;
        let draft = self
            .game
            .desk
            .announcement(number, &entry, judged.as_ref())?
            .map(|post| Draft::default().and_post(&post))
            .unwrap_or_default();
        let has_open_seat =
            matches!(entry.event, Event::Published(_)) && !self.game.desk.open_seats().is_empty();
        Ok(draft.with_buttons(match entry.event {
            _ if *destination == Destination::Webhook => None,
            Event::Summoned(_) => Some(Button::Join.labelled("I am here")),
            Event::Joined(_) | Event::Left(_) => Some(Button::Join.labelled("Join")),
            _ => has_open_seat.then(|| Button::Join.labelled("Take the open seat")),
        }))
    }

    /// With no `writer`, it is the gamesmaster's. Also says whether its reader is to be called.
    fn notice(&self, number: usize, writer: Option<Writer>) -> Done<(Draft, bool)> {
        let (desk, power) = (&self.game.desk, writer.as_ref().map(|writer| writer.power));
        let notice = Notice {
            to: writer.map_or(Recipient::Gamesmaster, |writer| {
                Recipient::Player(writer.player)
            }),
            power,
        };
        let (entry, judged) = self.office.noticed_entry(desk, number)?;
        let Some(post) = desk.chat_notice(&notice, number, &entry, judged.as_ref())? else {
            return Ok(Default::default());
        };
        let own = desk
            .parts(&notice.to.reader())
            .into_iter()
            .find(|part| Some(part.power) == power && part.role == Role::Player);
        let is_receipt = matches!(post.illustration, Some(Illustration::Position(_, Some(_))));
        let may_be_ready = is_receipt
            && desk.heeds_readiness()
            && own.is_some_and(|part| part.is_due && part.ready != Some(true));
        let ready = may_be_ready.then(|| {
            Button::Ready {
                phase: desk.variant().calendar().code(desk.phase()),
            }
            .labelled("Ready")
        });
        Ok((
            Draft::default().and_post(&post).with_buttons(ready),
            post.calls_reader,
        ))
    }

    fn thread_hint(&self, seat: &Seat, conversation: &str) -> String {
        format!(
            "What you write in this thread goes to {}, from {}.",
            self.addressees(seat, conversation),
            self.power_name(&seat.power)
        )
    }

    fn players_welcome(&self, Writer { player, power }: &Writer) -> Draft {
        let (desk, who) = (&self.game.desk, Recipient::Player(player.clone()));
        let (name, role) = (
            desk.power_name(*power),
            desk.parts(&who.reader())
                .into_iter()
                .find(|part| part.power == *power)
                .map(|part| part.role),
        );
        let mut doc = Document::new(match role {
            Some(Role::Standby) => format!("You stand by for {name} in {}", desk.name()),
            Some(Role::Deputy { .. }) => format!("You are the deputy of {name} in {}", desk.name()),
            _ => format!("You play {name} in {}", desk.name()),
        });
        let is_overseen = role != Some(Role::Standby) && desk.sees_all(&Reader::Gamesmaster);
        doc.text(format!(
            "No other player can read this channel. The {}server's administrators can.",
            if is_overseen {
                "gamesmaster and the "
            } else {
                ""
            }
        ));
        let letters = (desk.allows_letters() && role == Some(Role::Player))
            .then_some("/press starts a thread of letters with any other powers.");
        doc.list(
            None,
            HOW_TO_ORDER
                .into_iter()
                .chain(letters)
                .map(str::to_owned)
                .collect(),
        );
        let mut call = desk.call_for_orders(&who, *power).unwrap_or_default();
        call.illustration = desk
            .variant()
            .has_secrets()
            .then(|| Illustration::Position(desk.view(&who.reader()), None));
        Draft::default().and_doc(&doc).and_post(&call)
    }

    fn public_welcome(&self, destination: &Destination) -> Draft {
        let (desk, is_bot) = (&self.game.desk, *destination == Destination::Public);
        let mut doc = Document::new(format!(
            "{}: a game of Diplomacy ({})",
            desk.name(),
            desk.variant().title()
        ));
        doc.text(desk.terms_in_brief());
        doc.text(match is_bot {
            true => "Each player gets a private channel for orders. Anybody may use /status, /map and /why.",
            false => "Its results, reminders and new deadlines will appear here.",
        });
        let draft = Draft::default().and_doc(&doc);
        match desk.stage() {
            Stage::Forming if is_bot => draft
                .and_text("Press Join to play, or use /join to say which powers you would like.")
                .with_buttons([
                    Button::Join.labelled("Join"),
                    Button::StandBy.labelled("Be a standby"),
                    Button::Leave.labelled("Leave the list"),
                ]),
            Stage::Forming => draft,
            _ => draft
                .and_post(&desk.chat_status(&Reader::Spectator))
                .with_buttons(is_bot.then(|| Button::StandBy.labelled("Be a standby"))),
        }
    }
}
