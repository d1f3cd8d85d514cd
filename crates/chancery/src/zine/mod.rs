//! `chancery zine`

mod articles;
mod draft;
mod issues;
mod ledger;
mod mailing;
mod setup;
mod subscribers;

use std::ops::Deref;

use anyhow::{Result, bail};
use chancery_document::Document;
use chancery_office::{Caller, Office, ZineAction, ZineContext};
use serde::Serialize;

use crate::data::Data;
use crate::{Format, Status, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,

    /// Which zine, if there are several
    #[arg(
        long = "zine",
        global = true,
        env = "CHANCERY_ZINE",
        value_name = "NAME"
    )]
    which: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start a zine
    New(setup::New),
    /// List the zines
    List,
    #[command(flatten)]
    Issues(issues::Command),
    #[command(flatten)]
    Mailing(mailing::Command),
    #[command(flatten)]
    Setup(setup::Command),
    #[command(flatten)]
    Draft(draft::Command),
    /// Put articles and letters in the draft
    #[command(subcommand)]
    Article(articles::Command),
    /// Keep the list of subscribers
    #[command(subcommand)]
    Subscriber(subscribers::Command),
    #[command(flatten)]
    Ledger(ledger::Command),
}

/// One zine, as it stood when the command began.
struct Open<'a> {
    office: &'a Office,
    context: ZineContext<'a>,
    format: Format,
}

impl<'a> Deref for Open<'a> {
    type Target = ZineContext<'a>;

    fn deref(&self) -> &ZineContext<'a> {
        &self.context
    }
}

pub fn run(args: Args, data: &Data, format: Format) -> Result<Status> {
    let open = |name: Option<&String>| Open::new(name.or(args.which.as_ref()), data, format);
    match &args.command {
        Command::New(new) => setup::new(new, data, format),
        Command::List => setup::list(data, format),
        Command::Issues(command) => issues::run(command, &open(command.zine())?),
        Command::Mailing(command) => mailing::run(command, &open(None)?),
        Command::Setup(command) => setup::run(command, &open(None)?),
        Command::Draft(command) => draft::run(command, &open(None)?),
        Command::Article(command) => articles::run(command, &open(None)?),
        Command::Subscriber(command) => subscribers::run(command, &open(None)?),
        Command::Ledger(command) => ledger::run(command, &open(None)?),
    }
}

fn show(format: Format, doc: &Document, facts: &impl Serialize) -> Result<Status> {
    match format {
        Format::Text => print(&doc.plain())?,
        Format::Json => print_json(facts)?,
    }
    Ok(Status::Done)
}

/// Under its headings, if it has any rows.
fn table(doc: &mut Document, headings: &[&str], rows: Vec<Vec<String>>) {
    let headings = headings.iter().map(ToString::to_string).collect();
    if !rows.is_empty() {
        doc.table(&[vec![headings], rows].concat());
    }
}

impl<'a> Open<'a> {
    fn new(name: Option<&String>, data: &'a Data, format: Format) -> Result<Self> {
        const NONE: &str = "there is no zine yet; start one with `chancery zine new NAME`";
        let Some(office) = data.open_if_any()? else {
            bail!(NONE);
        };
        let context = match (name, &office.zine_slugs()?[..]) {
            (Some(name), _) | (None, [name]) => office.zine(&Caller::Operator, name, data.now())?,
            (None, []) => bail!(NONE),
            (None, all) => bail!("name one of the zines with --zine: {}", all.join(", ")),
        };
        Ok(Self {
            office,
            context,
            format,
        })
    }

    /// Carries out `action`, and says `message`.
    fn tell(&self, action: ZineAction, message: impl Into<String>) -> Result<Status> {
        self.execute(action)?;
        self.say(message)
    }

    fn say(&self, message: impl Into<String>) -> Result<Status> {
        self.format.say(message)
    }
}
