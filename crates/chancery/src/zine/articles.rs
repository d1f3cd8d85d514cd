//! `chancery zine article`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chancery_office::ZineAction;
use chancery_zine::{Article, MAX_PICTURE, Picture, ZineError, picture_key, pictures_in};

use super::Open;
use crate::diagnostic::Diagnostic;
use crate::{Format, Status, files, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add one, with the pictures that it shows from its own folder
    Add(Add),
    /// Print one's Markdown
    Show { number: u32 },
    /// Give one another place, counting from 1
    Move { number: u32, place: usize },
    /// Take one out of the draft
    Remove { number: u32 },
    /// Take one out of a published issue, for good
    Withdraw {
        issue: u32,

        /// Its title, or as the contents have it: "Openings, by Ann"
        title: String,
    },
}

#[derive(clap::Args)]
pub struct Add {
    /// In Markdown; standard input if absent or `-`
    file: Option<PathBuf>,

    /// Its title, if that is not the heading on its first line
    #[arg(long)]
    title: Option<String>,

    #[arg(long, value_name = "NAME")]
    author: Option<String>,

    /// Put it in the letter column
    #[arg(long)]
    letter: bool,

    /// Put it in this sub-zine
    #[arg(long, value_name = "TITLE")]
    sub_zine: Option<String>,

    /// The sub-zine's own editor
    #[arg(long, value_name = "NAME", requires = "sub_zine")]
    sub_editor: Option<String>,

    /// Put it in place of this article, and keep that one's title, author and place
    #[arg(long, value_name = "NUMBER")]
    replace: Option<u32>,
}

/// An article may come from a stranger, so it reaches only the pictures in its own folder.
fn picture(folder: &Path, name: &str) -> Result<Picture> {
    ensure!(
        !name.contains("://"),
        "the picture `{name}` must be a file beside the article"
    );
    let path = folder.join(name).canonicalize();
    let path = path.with_context(|| format!("cannot read the picture `{name}`"))?;
    let is_own = path.starts_with(folder.canonicalize()?) && path.is_file();
    ensure!(
        is_own,
        "the picture `{name}` is not in the article's folder"
    );
    Ok(Picture::new(
        name,
        &files::read_bytes(Some(&path), MAX_PICTURE)?.1,
    )?)
}

fn pictures(text: &str, file: Option<&Path>) -> Result<Vec<(String, Picture)>> {
    let folder = Path::new(".").join(file.and_then(Path::parent).unwrap_or(Path::new("")));
    let mut pictures = Vec::<(String, Picture)>::new();
    for name in pictures_in(text) {
        match pictures
            .iter()
            .find(|picture| picture_key(&picture.0) == picture_key(&name))
        {
            Some((other, _)) => ensure!(
                *other == name,
                "`{other}` and `{name}` need different names"
            ),
            None => {
                let picture = picture(&folder, &name)?;
                pictures.push((name, picture));
            }
        }
    }
    Ok(pictures)
}

fn add(args: &Add, open: &Open) -> Result<Status> {
    let file = args.file.as_deref().filter(|&it| it != Path::new("-"));
    let text = files::read(file)?.text;
    let old = args
        .replace
        .map(|replace| open.zine.article(replace).cloned());
    let old = old.transpose()?.unwrap_or_default();
    let stem = file
        .and_then(Path::file_stem)
        .map(|name| name.to_string_lossy().into_owned());
    let own_title = Article::heading_of(&text).map(str::to_owned);
    let old_title = args.replace.map(|_| old.title);
    let title = args.title.clone().or(own_title).or(old_title).or(stem);
    let pictures = pictures(&text, file)?;
    let article = Article {
        number: old.number,
        title: title.context("it has no title; give one with --title")?,
        author: args.author.clone().or(old.author),
        is_letter: args.letter || old.is_letter,
        sub_zine: args.sub_zine.clone().or(old.sub_zine),
        sub_editor: args.sub_editor.clone().or(old.sub_editor),
        text,
    };
    let outcome = open.execute(ZineAction::WriteArticle {
        article,
        pictures,
        uploads: Vec::new(),
    })?;
    let (number, mut context) = (outcome.article, open.context.clone());
    context.zine = outcome.zine;
    let [before, after] = [&open.context, &context]
        .map(|zine| zine.proof().map(|proof| proof.faults).unwrap_or_default());
    for fault in after.iter().filter(|fault| !before.contains(fault)) {
        Diagnostic::warning(fault).show();
    }
    let title = &context.zine.article(number)?.title;
    open.say(format!("“{title}” is article {number}."))
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match *command {
        Command::Add(ref args) => add(args, open),
        Command::Show { number } => {
            let article = open.zine.article(number)?;
            match open.format {
                Format::Text => print(&format!("{}\n", article.text))?,
                Format::Json => print_json(article)?,
            }
            Ok(Status::Done)
        }
        Command::Move { number, place } => {
            open.tell(ZineAction::MoveArticle { number, place }, "It is moved.")
        }
        Command::Withdraw { issue, ref title } => {
            let published = open.issue(issue)?;
            let is_it = |text: &str| text.to_lowercase() == title.trim().to_lowercase();
            let found = published
                .articles()
                .filter(|article| is_it(&article.1.title) || is_it(&article.1.full_title()));
            let [(place, _)] = Vec::from_iter(found)[..] else {
                return Err(ZineError::NoSuchArticle(issue, title.clone()).into());
            };
            open.tell(
                ZineAction::WithdrawArticle { issue, place },
                "It is withdrawn.",
            )
        }
        Command::Remove { number } => {
            open.tell(ZineAction::RemoveArticle(number), "It is taken out.")
        }
    }
}
