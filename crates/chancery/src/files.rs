//! Reading users' files, and writing theirs without ever leaving half of one.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chancery_notation::{MAX_TEXT_BYTES, decode, internal::decode_any_size};
use chancery_office::{DATABASE, MAIL_SETTINGS};

use crate::{Format, Status};

/// A text file's contents, and what to call it.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }
}

/// Opens `path`, or standard input if that is `-` or absent.
pub fn open(path: Option<&Path>) -> Result<(String, Box<dyn Read + Send>)> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            eprintln!("Reading from the keyboard. End with Ctrl-D (on Windows, Ctrl-Z and Enter).");
        }
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    };
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok((name, Box::new(file)))
}

/// Whether `name` is meant as a file's, and not as the name of something built in.
pub fn looks_like_path(name: &str) -> bool {
    let path = Path::new(name);
    path.is_file() || path.extension().is_some() || path.components().count() > 1
}

/// Gives the file's name, and enough of it to tell whether it is over `limit`.
pub fn read_bytes(path: Option<&Path>, limit: usize) -> Result<(String, Vec<u8>)> {
    let (name, input) = open(path)?;
    let mut bytes = Vec::new();
    let read = input.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
}

pub fn read(path: Option<&Path>) -> Result<Source> {
    let (name, bytes) = read_bytes(path, MAX_TEXT_BYTES)?;
    let text = decode(&bytes).with_context(|| format!("cannot read {name}"))?;
    Ok(Source { name, text })
}

/// Reads JSON that may be larger than any text.
pub fn read_json(path: Option<&Path>, limit: usize) -> Result<Source> {
    let (name, bytes) = read_bytes(path, limit)?;
    ensure!(
        bytes.len() <= limit,
        "cannot read {name}: it is larger than the limit of {} MiB",
        limit >> 20
    );
    let text = decode_any_size(&bytes).with_context(|| format!("cannot read {name}"))?;
    Ok(Source { name, text })
}

/// The old file stays whole until the new one is, so a game may be saved over its last position.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents, false).with_context(|| format!("cannot write {}", path.display()))
}

/// The same, for secrets or people's addresses. Only its owner can read the file.
pub fn write_private(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents, true).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to a private file at `path`, or to standard output if that is `-` or absent.
pub fn deliver(path: Option<&Path>, contents: &[u8], format: Format) -> Result<Status> {
    match path.filter(|&it| it != Path::new("-")) {
        Some(path) => write_private(path, contents)
            .and_then(|()| format.say(format!("It is in {}.", path.display()))),
        None => Ok(io::stdout().write_all(contents).map(|()| Status::Done)?),
    }
}

/// Whether `path` is a database or a backup, or one of the files that go with a database.
fn holds_games(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_companion = name == MAIL_SETTINGS || name.starts_with(&format!("{DATABASE}-"));
    let mut start = [0; 16];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    name == DATABASE
        || (is_companion && path.with_file_name(DATABASE).exists())
        || (read.is_ok() && start == *b"SQLite format 3\0")
}

fn replace(path: &Path, contents: &[u8], is_private: bool) -> io::Result<()> {
    let old = std::fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, contents);
    }
    let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("."));
    if holds_games(&path) {
        return Err(io::Error::other(
            "it holds stored games, or their settings; choose another name",
        ));
    }
    let mut file = match is_private {
        true => tempfile::NamedTempFile::new_in(folder)?,
        // Opened plainly, so that it gets the user's usual permissions.
        false => tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?,
    };
    file.write_all(contents)?;
    if let Some(old) = old.filter(|_| !is_private) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_private(
        path,
        (serde_json::to_string_pretty(value)? + "\n").as_bytes(),
    )
}
