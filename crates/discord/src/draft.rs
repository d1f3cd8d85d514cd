//! Messages on their way to Discord, each within its limit on length.

use chancery_atlas::{Geometry, Picture, Subject};
use chancery_document::{DISCORD_LIMIT, Document, Markup};
use chancery_game::View;
use chancery_office::discord::Snowflake;
use chancery_office::{ChatPost, Illustration};
use serde_json::{Value, json};
use twilight_model::http::attachment::Attachment;

const MAP_WIDTH: u32 = 1400;
const MAP_FILE: &str = "map.png";
const MAX_LABEL: usize = 80;

#[derive(Default)]
pub struct Outgoing {
    content: String,
    /// Nobody else is notified, whatever `content` holds.
    mentions: Vec<Snowflake>,
    /// Each with its label and its id.
    buttons: Vec<(String, String)>,
    reply_to: Option<Snowflake>,
    pub files: Vec<Attachment>,
}

impl Outgoing {
    /// `payload` has the fields that only one route takes.
    pub fn payload(&self, mut payload: Value) -> Vec<u8> {
        payload["content"] = json!(self.content);
        payload["allowed_mentions"] = json!({ "parse": [], "users": Vec::from_iter(self.mentions.iter().map(ToString::to_string)) });
        payload["attachments"] = self
            .files
            .iter()
            .map(|file| json!({ "id": file.id, "filename": file.filename }))
            .collect();
        if !self.buttons.is_empty() {
            // The first is blue, and the others are grey.
            let button = |(index, (label, id)): (usize, &(String, String))| {
                json!({
                    "type": 2,
                    "style": if index == 0 { 1 } else { 2 },
                    "label": shortened(label, MAX_LABEL),
                    "custom_id": id,
                })
            };
            payload["components"] = json!([{ "type": 1, "components": Vec::from_iter(self.buttons.iter().enumerate().map(button)) }]);
        }
        if let Some(message) = self.reply_to {
            payload["message_reference"] =
                json!({ "message_id": message.to_string(), "fail_if_not_exists": false });
        }
        payload.to_string().into_bytes()
    }
}

/// Discord refuses a name or a label that is too long.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

#[derive(Default)]
pub struct Draft(pub Vec<Outgoing>);

impl Draft {
    /// `messages` are already in Discord's markup.
    pub fn marked_up(messages: Vec<String>) -> Self {
        Self(
            messages
                .into_iter()
                .map(|content| Outgoing {
                    content,
                    ..Outgoing::default()
                })
                .collect(),
        )
    }

    pub fn saying(text: impl Into<String>) -> Self {
        Self::default().and_text(text)
    }

    pub fn and_text(self, text: impl Into<String>) -> Self {
        let mut doc = Document::default();
        doc.text(text);
        self.and_doc(&doc)
    }

    pub fn and_doc(self, doc: &Document) -> Self {
        doc.render(Markup::Discord)
            .iter()
            .fold(self, |draft, message| draft.joined("\n\n", message))
    }

    /// `markup` must hold nobody's words.
    pub fn and_line(self, markup: &str) -> Self {
        self.joined("\n", markup)
    }

    fn joined(mut self, gap: &str, markup: &str) -> Self {
        let fits = |last: &&mut Outgoing| {
            [&last.content, gap, markup].concat().encode_utf16().count() <= DISCORD_LIMIT
        };
        match self.0.last_mut().filter(fits) {
            Some(last) => last.content.extend([gap, markup]),
            None => self.0.push(Outgoing {
                content: markup.to_owned(),
                ..Outgoing::default()
            }),
        }
        self
    }

    fn changing_last(mut self, change: impl FnOnce(&mut Outgoing)) -> Self {
        self.0.last_mut().map(change);
        self
    }

    pub fn and_post(self, post: &ChatPost) -> Self {
        let mut draft = post.docs.iter().fold(self, Self::and_doc);
        if let Some(due) = post.due.map(|due| due.as_second()) {
            draft = draft.and_line(&format!("Deadline: <t:{due}:F>, <t:{due}:R>"));
        }
        match &post.illustration {
            Some(Illustration::Results(bulletin)) => {
                bulletin.main_view().into_iter().fold(draft, |draft, view| {
                    draft.with_map(&Picture::default(), view)
                })
            }
            Some(Illustration::Position(view, plans)) => draft.with_map(
                &Picture {
                    subject: Subject::Position,
                    plans: plans.clone(),
                    ..Picture::default()
                },
                *view,
            ),
            None => draft,
        }
    }

    /// The words go out even if no map can be drawn.
    pub fn with_map(self, picture: &Picture, view: View) -> Self {
        let png = Geometry::of(view.variant()).ok().and_then(|geometry| {
            chancery_atlas::png(&picture.svg(&geometry, view), MAP_WIDTH).ok()
        });
        self.changing_last(|last| {
            last.files =
                Vec::from_iter(png.map(|png| Attachment::from_bytes(MAP_FILE.to_owned(), png, 0)));
        })
    }

    pub fn calling(self, users: &[Snowflake]) -> Self {
        match Vec::from_iter(users.iter().map(|user| format!("<@{user}>"))).join(" ") {
            mentions if mentions.is_empty() => self,
            mentions => self
                .and_line(&mentions)
                .changing_last(|last| last.mentions = users.to_vec()),
        }
    }

    pub fn with_buttons(self, buttons: impl IntoIterator<Item = (String, String)>) -> Self {
        self.changing_last(|last| last.buttons.extend(buttons))
    }

    pub fn in_reply_to(mut self, message: Snowflake) -> Self {
        self.0
            .iter_mut()
            .take(1)
            .for_each(|first| first.reply_to = Some(message));
        self
    }

    pub fn into_texts(self) -> Vec<String> {
        self.0.into_iter().map(|message| message.content).collect()
    }
}
