//! `chancery replay`

mod case;
mod check;

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use self::case::{Answer, Player};
use crate::{Format, Status, files};

/// The longest line. A game of a hundred years takes about a fortieth of it.
const MAX_CASE_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The cases, one a line; standard input if absent or `-`
    file: Option<PathBuf>,

    /// Compare each step with its `expect`, and list the cases that differ
    #[arg(long)]
    check: bool,

    /// The variant of each case that names none
    #[arg(long, value_name = "NAME|FILE", default_value = "standard")]
    variant: String,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let (name, input) = files::open(args.file.as_deref())?;
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut input = BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(input));
    let mut output = BufWriter::new(io::stdout().lock());
    let style = ProgressStyle::with_template("{spinner} {human_pos} cases played")?;
    let progress = ProgressBar::new_spinner().with_style(style);
    let mut player = Player::new(args.check, &args.variant)?;
    let (mut line, mut number, mut failed) = (Vec::new(), 0, 0);
    while let Some(whole) =
        next_line(&mut input, &mut line).with_context(|| format!("cannot read {name}"))?
    {
        number += 1;
        if line.contains(&0) {
            bail!("cannot read {name}: it is a binary file, not JSON Lines");
        }
        if progress.position() == 0 && matches!(line.trim_ascii(), b"{" | [b'[', ..]) {
            bail!("cannot read {name}: each case must be one JSON object, on one line of its own");
        }
        let answer = match whole {
            true if line.trim_ascii().is_empty() => continue,
            true => player.play(&String::from_utf8_lossy(&line), number),
            false => Answer::too_long(number, MAX_CASE_BYTES),
        };
        failed += u64::from(answer.fault().is_some());
        if !args.check || format == Format::Json {
            serde_json::to_writer(&mut output, &answer).map_err(io::Error::from)?;
            output.write_all(b"\n")?;
        } else if let Some(fault) = answer.fault() {
            writeln!(output, "{}: {fault}", answer.name(number))?;
        }
        // A program that sends one case at a time is waiting for this answer.
        if input.buffer().is_empty() {
            progress.suspend(|| output.flush())?;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    if progress.position() == 0 {
        bail!("cannot read {name}: it is empty");
    }
    if args.check && format == Format::Text {
        writeln!(
            output,
            "{} passed, {failed} failed",
            progress.position() - failed
        )?;
    }
    output.flush()?;
    Ok(Status::failed_if(failed > 0))
}

/// Reads a line into `line`, and tells whether all of it fitted.
fn next_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Option<bool>> {
    line.clear();
    if input.take(MAX_CASE_BYTES as u64).read_until(b'\n', line)? == 0 {
        return Ok(None);
    }
    let whole = line.len() < MAX_CASE_BYTES || line.ends_with(b"\n");
    if !whole && !line.contains(&0) {
        input.skip_until(b'\n')?;
    }
    Ok(Some(whole))
}
