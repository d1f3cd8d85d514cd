//! Builds, publishes and exports issues.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chancery_document::{Document, count, list};
use chancery_office::{Keyed, Publishing, StaticSite, ZineAction};
use chancery_zine::{Edition, Links, Proof, Section, Zine, ZineError, typeset};
use serde_json::json;

use super::{Open, show};
use crate::diagnostic::Diagnostic;
use crate::printer::PRINTER;
use crate::{Format, Status, files, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show what the draft holds, what it lacks, and what has been published
    Show(Named),
    /// Write the draft as index.html, issue.pdf and issue.txt; nothing is changed or sent
    Build(Build),
    /// Publish the draft: release held results, charge and mail the subscribers
    Publish {
        #[command(flatten)]
        named: Named,

        /// The issue that this must be
        #[arg(long)]
        number: Option<u32>,

        /// Also write the issue and its address labels in this folder
        #[arg(long, short, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Write all the published issues as a static site, with a feed
    Export {
        #[command(flatten)]
        named: Named,

        #[arg(long, short, value_name = "DIR")]
        out: PathBuf,

        /// Where that folder will be on the web, for the links in the feed
        #[arg(long)]
        url: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Named {
    /// The zine, if there are several
    name: Option<String>,
}

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    named: Named,

    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,

    /// Write this published issue instead
    #[arg(long, conflicts_with_all = ["paper", "ink"])]
    number: Option<u32>,

    /// a4 or letter, if not the zine's
    #[arg(long)]
    paper: Option<String>,

    /// color or black, if not the zine's
    #[arg(long)]
    ink: Option<String>,
}

impl Command {
    pub fn zine(&self) -> Option<&String> {
        match self {
            Self::Show(named)
            | Self::Build(Build { named, .. })
            | Self::Publish { named, .. }
            | Self::Export { named, .. } => named.name.as_ref(),
        }
    }
}

pub fn warn(warnings: &[String]) {
    warnings
        .iter()
        .for_each(|it| Diagnostic::warning(it).show());
}

fn write_in(folder: &Path, name: &str, contents: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let made = std::fs::create_dir_all(path.parent().unwrap_or(folder));
    made.with_context(|| format!("cannot make the folder {}", folder.display()))?;
    files::write(&path, contents)
}

/// Gives the names of the files.
fn write_edition(
    folder: &Path,
    edition: &Edition,
    pdf: Option<Vec<u8>>,
) -> Result<Vec<&'static str>> {
    let html = edition.html(&Links::beside(pdf.is_some()));
    let files = [
        ("index.html", Some(html.into_bytes())),
        ("issue.pdf", pdf),
        ("issue.txt", Some(edition.issue.text().into_bytes())),
    ];
    let mut names = Vec::new();
    for (name, contents) in files {
        match contents {
            Some(contents) => names.push(write_in(folder, name, &contents).map(|()| name)?),
            None => warn(&[format!(
                "{name} is not written, since {}",
                ZineError::NoPrinter
            )]),
        }
    }
    Ok(names)
}

impl Open<'_> {
    fn proof(&self, zine: &Zine) -> Result<Proof> {
        let mut context = self.context.clone();
        context.zine = zine.clone();
        let mut proof = context.proof()?;
        let outside = self.office.uncarried()?;
        if (1..=10).contains(&outside.len()) {
            let games = list(outside, "and");
            (proof.warnings).push(format!(
                "no zine carries {games}; see `chancery zine carry`"
            ));
        }
        Ok(proof)
    }

    fn write_published(&self, number: u32, folder: &Path) -> Result<Vec<&'static str>> {
        let pdf = self.pdf(number, PRINTER)?;
        write_edition(folder, &self.edition(number)?, pdf)
    }

    fn wrote(&self, number: u32, folder: &Path, names: &[&str]) -> Result<()> {
        let files: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
        let names = list(names, "and");
        match self.format {
            Format::Json => print_json(&json!({ "number": number, "files": files })),
            Format::Text => Ok(print(&format!(
                "Issue {number} is in {}: {names}.\n",
                folder.display()
            ))?),
        }
    }
}

fn build(args: &Build, open: &Open) -> Result<Status> {
    let mut zine = open.zine.clone();
    if let Some(number) = args.number.filter(|&it| it != zine.number()) {
        let names = open.write_published(number, &args.out)?;
        return open.wrote(number, &args.out, &names).map(|()| Status::Done);
    }
    for (key, value) in [("paper", &args.paper), ("ink", &args.ink)] {
        if let Some(value) = value {
            zine.configure(zine.settings().with(key, value)?)?;
        }
    }
    let proof = open.proof(&zine)?;
    warn(&proof.warnings);
    let printed = PRINTER
        .map(|_| typeset(&proof.edition.manuscript(), PRINTER))
        .transpose()?;
    printed.iter().for_each(|printed| warn(&printed.warnings));
    let names = write_edition(
        &args.out,
        &proof.edition,
        printed.map(|printed| printed.pdf),
    )?;
    open.wrote(zine.number(), &args.out, &names)?;
    match proof.faults.is_empty() {
        true => Ok(Status::Done),
        false => Err(ZineError::Unfit(proof.faults).into()),
    }
}

fn publish(number: Option<u32>, out: Option<&Path>, open: &Open) -> Result<Status> {
    let outcome = open.execute(ZineAction::Publish {
        number,
        printer: PRINTER,
    })?;
    let publishing = outcome.publishing.context("nothing came of publishing")?;
    let mut context = open.context.clone();
    context.zine = outcome.zine;
    let open = &Open { context, ..*open };
    let (number, mut words) = (publishing.number(), publishing.words());
    let dispatches = match &publishing {
        Publishing::Done {
            warnings,
            dispatches,
            ..
        } => {
            warn(warnings);
            if dispatches.iter().any(|dispatch| dispatch.email.is_some()) {
                words +=
                    "\nThe mail goes with `chancery mail send`, or while `chancery serve` runs.";
            }
            if dispatches.iter().any(|dispatch| dispatch.address.is_some()) && out.is_none() {
                words += "\nFor the labels, run `chancery zine labels --out labels.pdf`.";
            }
            Some(dispatches)
        }
        Publishing::Already(_) => None,
    };
    match open.format {
        Format::Text => print(&(words + "\n"))?,
        Format::Json => print_json(&json!({
            "number": number,
            "already_published": dispatches.is_none(),
            "copies": dispatches.unwrap_or(&Vec::new()),
        }))?,
    }
    if let Some(folder) = out {
        let mut names = open.write_published(number, folder)?;
        let is_last = open.zine.last_published() == Some(number);
        if is_last && PRINTER.is_some() && open.labels(false).is_ok() {
            open.write_labels(&folder.join("labels.pdf"), false)?;
            names.push("labels.pdf");
        }
        if open.format == Format::Text {
            open.wrote(number, folder, &names)?;
        }
    }
    Ok(Status::Done)
}

fn overview(open: &Open) -> Result<Status> {
    let (zine, summaries) = (&open.zine, open.summaries()?);
    let Proof {
        edition,
        warnings,
        faults,
        ..
    } = open.proof(zine)?;
    let contents: Vec<_> = edition
        .issue
        .sections
        .iter()
        .map(Section::full_title)
        .collect();
    let articles = zine
        .articles()
        .iter()
        .map(|article| format!("{}. {}", article.number, article.title));
    let extras = (1..)
        .zip(zine.extras())
        .map(|it| format!("{}. {}", it.0, it.1.words()));
    let games: Vec<_> = zine
        .games()
        .iter()
        .map(|listing| listing.game.clone())
        .collect();
    let mut doc = Document::new(format!(
        "{}: the draft of issue {}",
        zine.name(),
        zine.number()
    ));
    doc.text(match games.is_empty() {
        true => "It carries no games.".to_owned(),
        false => format!("It carries {}.", list(&games, "and")),
    });
    doc.list(Some("Contents"), contents.clone());
    doc.list(Some("Articles, by number"), articles.collect());
    doc.list(Some("Included, by number"), extras.collect());
    doc.list(Some("To be mended"), faults.clone());
    doc.list(Some("To be looked at"), warnings.clone());
    let published = summaries
        .iter()
        .take(10)
        .map(|summary| format!("Issue {}, {}", summary.number, summary.date));
    doc.list(Some("Published"), published.collect());
    let facts = json!({
        "name": zine.name(),
        "draft": zine.number(),
        "games": games,
        "contents": contents,
        "articles": zine.articles(),
        "faults": faults,
        "warnings": warnings,
        "published": summaries,
    });
    show(open.format, &doc, &facts)
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::Show(_) => overview(open),
        Command::Build(args) => build(args, open),
        Command::Publish { number, out, .. } => publish(*number, out.as_deref(), open),
        Command::Export { out, url, .. } => {
            let (url, printer) = (url.as_deref().unwrap_or_default(), PRINTER);
            let site = StaticSite { url, printer };
            open.export(site, |path, contents| write_in(out, path, contents))?;
            let issues = count(open.summaries()?.len(), "issue");
            open.say(format!("The site is in {}, with {issues}.", out.display()))
        }
    }
}
