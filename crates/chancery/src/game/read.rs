//! The commands that only look at a game.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chancery_document::Document;
use chancery_office::{Action, GameContext, PassedOn, Reader};
use serde_json::{Value, json};

use super::outlet::{Eyes, Paste, ReportArgs, draw};
use super::{Call, Named};
use crate::Status;
use crate::adjudicate::explained;
use crate::map::picture_file;

#[derive(clap::Args)]
pub struct Page {
    #[command(flatten)]
    game: Named,
    #[command(flatten)]
    paste: Paste,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the open season, the players and the position
    Show {
        #[command(flatten)]
        page: Page,
        #[command(flatten)]
        eyes: Eyes,
        /// Draw the position in this file, ending in .svg or .png
        #[arg(long, value_name = "FILE", value_parser = picture_file)]
        map: Option<PathBuf>,
    },
    /// Print a season's results, press and next deadline, and at the end the end-game report
    Report {
        #[command(flatten)]
        game: Named,
        /// The phase, such as F1901M; the latest, if absent
        #[arg(long)]
        phase: Option<String>,
        /// Print the version that a correction replaced
        #[arg(long)]
        original: bool,
        #[command(flatten)]
        report: ReportArgs,
    },
    /// Explain a season's results
    Why {
        #[command(flatten)]
        game: Named,
        /// Only those that touch this space
        space: Option<String>,
        /// The phase, such as F1901M; the latest, if absent
        #[arg(long)]
        phase: Option<String>,
        #[command(flatten)]
        eyes: Eyes,
    },
    /// Show the orders on file
    Orders {
        #[command(flatten)]
        page: Page,
        /// Only this power's
        power: Option<String>,
        /// Show every message as it was written, with when and how it came
        #[arg(long)]
        history: bool,
        #[command(flatten)]
        eyes: Eyes,
    },
    /// Print the deadline and who has yet to order, for all to read
    Remind(Page),
    /// Print the game's house rules
    HouseRules(Page),
    /// Print the notices that are waiting to be passed on to players
    Notices {
        #[command(flatten)]
        page: Page,
        /// Mark them as passed on
        #[arg(long)]
        done: bool,
    },
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Show { page, eyes, map } => {
            let GameContext { desk, reader, .. } =
                eyes.look(&call.data.game(&page.game.name)?, Reader::Spectator)?;
            map.map(|path| draw(desk.view(&reader), &path))
                .transpose()?;
            let doc = desk.front_page(&reader, page.paste.zone(&desk));
            page.paste
                .show(call.format, &[doc], json!(desk.overview(&reader)))
        }
        Command::Report {
            game,
            phase,
            original,
            report,
        } => {
            let game = call.open(&game.name)?;
            let mut chosen = game.desk.report(game.phase(phase.as_deref())?)?;
            if original {
                let struck = game
                    .desk
                    .reports()
                    .iter()
                    .find(|report| report.struck && report.from == chosen.from);
                chosen = *struck.context("that season has not been corrected")?;
            }
            let looking = report.eyes.look(&game, Reader::Spectator)?;
            report.show(
                &game,
                &game.desk,
                &looking.bulletin(chosen)?,
                &looking.reader,
            )
        }
        Command::Why {
            game,
            space,
            phase,
            eyes,
        } => why(call, &game, space, phase, &eyes),
        Command::Orders {
            page,
            power,
            history,
            eyes,
        } => orders(call, &page, power, history, &eyes),
        Command::Remind(page) => {
            let desk = call.data.game(&page.game.name)?.desk;
            page.paste.show(
                call.format,
                &[desk.reminder(page.paste.zone(&desk))?],
                Value::Null,
            )
        }
        Command::HouseRules(page) => page.paste.show(
            call.format,
            &[call.open(&page.game.name)?.desk.house_rules()],
            Value::Null,
        ),
        Command::Notices { page, done } => notices(call, &page, done),
    }
}

fn why(
    call: Call,
    game: &Named,
    space: Option<String>,
    phase: Option<String>,
    eyes: &Eyes,
) -> Result<Status> {
    let game = call.open(&game.name)?;
    let (desk, phase) = (&game.desk, game.phase(phase.as_deref())?);
    let looking = eyes.look(&game, Reader::Spectator)?;
    let bulletin = looking.bulletin(desk.report(phase)?)?;
    let named = bulletin
        .views()
        .find(|view| view.last_turn().map(|turn| turn.phase()) == phase);
    let view = named
        .or(bulletin.main_view())
        .context("the latest news has no results; give a --phase")?;
    let about = space
        .map(|space| desk.notation().one_space(&space))
        .transpose()?;
    let why = desk.notation().explain(view, about);
    let mut doc = Document::new(&bulletin.title);
    doc.verbatim(explained(&why, about.is_some(), view).trim_start());
    Paste::default().show(call.format, &[doc], json!({ "why": why }))
}

fn orders(
    call: Call,
    page: &Page,
    power: Option<String>,
    history: bool,
    eyes: &Eyes,
) -> Result<Status> {
    let game = call.open(&page.game.name)?;
    let (desk, power) = (
        &game.desk,
        power.map(|power| game.power(&power)).transpose()?,
    );
    let looking = eyes.look(&game, Reader::Gamesmaster)?;
    let receipts = looking.orders(power)?;
    if !history {
        let docs: Vec<_> = receipts
            .iter()
            .map(|receipt| receipt.doc(desk.name()))
            .collect();
        return page
            .paste
            .show(call.format, &docs, json!({ "receipts": receipts }));
    }
    let mut messages = looking.sent_orders(power)?.collect::<Result<Vec<_>, _>>()?;
    messages.reverse();
    let mut doc = Document::new(format!("{}: orders as they came", desk.name()));
    for message in &messages {
        let when = page.paste.zone(desk).words(message.at);
        doc.quote(
            format!(
                "{}, {when}, from {} by {}:",
                message.powers, message.by, message.via
            ),
            &message.text,
        );
    }
    page.paste
        .show(call.format, &[doc], json!({ "history": messages }))
}

fn notices(call: Call, page: &Page, done: bool) -> Result<Status> {
    let game = call.open(&page.game.name)?;
    let waiting = game.waiting_mail(page.paste.zone(&game.desk))?;
    let (mut docs, mut facts) = (Vec::new(), Vec::new());
    for notice in &waiting {
        let to = notice.queued.reader().unwrap_or_default();
        let (since, subject, text) = (notice.queued.since, &notice.doc.title, notice.doc.plain());
        facts.push(json!({ "to": to, "since": since, "subject": subject, "text": text }));
        docs.push(Document {
            title: format!("To {to}. {}", notice.doc.title),
            ..notice.doc.clone()
        });
    }
    if docs.is_empty() {
        docs.push(Document::new(format!(
            "{}: no notices are waiting",
            game.desk.name()
        )));
    }
    page.paste
        .show(call.format, &docs, json!({ "notices": facts }))?;
    if let Some(mail) = PassedOn::of(&waiting).filter(|_| done) {
        game.act(Action::MarkPassedOn(mail))?;
    }
    Ok(Status::Done)
}
