//! `chancery variant import`

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use chancery_game::{Variant, import_dpjudge};

use super::find;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::{Format, Status, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// The map; standard input if absent or `-`. Those that it includes are looked for beside it
    file: Option<PathBuf>,

    /// Write the variant file here, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let path = args.file.as_deref().filter(|&it| it != Path::new("-"));
    let stem = path
        .and_then(Path::file_stem)
        .map(|name| name.to_string_lossy());
    let name = stem.as_deref().unwrap_or("imported");
    let mut sources = HashMap::from([(name.to_owned(), files::read(path)?)]);
    let imported = import_dpjudge(name, |wanted| {
        if !sources.contains_key(wanted) {
            let source = included(path.unwrap_or(Path::new("")), wanted);
            sources.insert(
                wanted.to_owned(),
                source.map_err(|error| format!("{error:#}"))?,
            );
        }
        Ok(sources[wanted].text.clone())
    });
    let text = imported.map_err(|error| Diagnostic::in_file(&sources[&error.file], error.error))?;

    // It is written even with mistakes, which are easier to mend there.
    match (&args.out, format) {
        (Some(out), _) => files::write(out, text.as_bytes())?,
        (None, Format::Text) => print(&text)?,
        (None, Format::Json) => {}
    }
    if format == Format::Json {
        print_json(&serde_json::json!({ "source": text }))?;
    }
    let name = args
        .out
        .as_ref()
        .map_or("the variant file".to_owned(), |path| {
            path.display().to_string()
        });
    let source = Source { name, text };
    Variant::from_toml(&source.text).map_err(|error| find::mistakes(&source, &error))?;
    Ok(Status::Done)
}

fn included(beside: &Path, name: &str) -> Result<Source> {
    let file = Path::new(name).file_name().unwrap_or_default();
    let path = beside.with_file_name(file);
    let path = if path.is_file() {
        path
    } else {
        path.with_extension("map")
    };
    files::read(Some(&path))
}
