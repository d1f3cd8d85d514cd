//! A subscriber's copy of a zine.

use std::error::Error;

use chancery_document::wrap;
use chancery_office::{IssueCopy, ZineContext};
use lettre::Message;
use lettre::message::header::ContentType;
use lettre::message::{Attachment, Mailbox, MultiPart, SinglePart};

use super::envelope::{Draft, header};
use crate::{Done, MailError, Settings};

/// What is known of an issue at the moment that it goes.
struct Posting {
    title: String,
    text: String,
    /// A file's name, and its contents.
    pdf: Option<(String, Vec<u8>)>,
    editor: Option<String>,
}

/// The issue as text, under its reader's statement, with the PDF attached.
pub fn message(
    context: &ZineContext,
    settings: &Settings,
    draft: &Draft,
    copy: &IssueCopy,
) -> Done<Message> {
    let (zine, number) = (&context.zine, copy.number);
    let (issue, slug) = (context.issue(number)?, zine.slug());
    let editor = zine.settings().email.as_ref().map(ToString::to_string);
    let mut statement = vec![wrap(&copy.statement, 72, "", "")];
    statement.extend(
        settings
            .url
            .as_ref()
            .map(|url| format!("{url}/zines/{slug}/{number}/index.html")),
    );
    statement.push(match editor {
        Some(_) => "A reply goes to the editor, who can also stop your copies.".to_owned(),
        None => "To stop your copies, tell the editor.".to_owned(),
    });
    let pdf = context.pdf(number, settings.printer)?;
    let posting = Posting {
        title: issue.title(),
        text: format!("{}\n\n{}", statement.join("\n"), issue.text()),
        pdf: pdf.map(|pdf| (format!("{slug}-{number}.pdf"), pdf)),
        editor,
    };
    posting
        .message(draft)
        .map_err(|error| MailError::Unsendable(error.to_string()))
}

impl Posting {
    fn message(self, draft: &Draft) -> Result<Message, Box<dyn Error>> {
        let mut builder = draft.addressed()?.subject(self.title);
        if let Some(editor) = self.editor {
            let link = format!("<mailto:{editor}?subject=Unsubscribe>");
            builder = builder.reply_to(Mailbox::new(None, editor.parse()?));
            builder = builder.raw_header(header("List-Unsubscribe", link));
        }
        let mut body = MultiPart::mixed().singlepart(SinglePart::plain(self.text));
        if let Some((name, pdf)) = self.pdf {
            let kind = ContentType::parse("application/pdf")?;
            body = body.singlepart(Attachment::new(name).body(pdf, kind));
        }
        Ok(builder.multipart(body)?)
    }
}
