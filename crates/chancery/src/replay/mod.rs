//! `chancery replay`

mod case;
mod check;
mod lines;
mod relay;
mod steps;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use self::case::{Answer, Player};
use self::lines::{Line, MAX_CASE_BYTES, lines};
use self::relay::Relay;
use crate::{Format, Status, files};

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

/// What is printed for one case.
struct Reply {
    text: String,
    has_failed: bool,
}

pub fn run(args: &Args, format: Format) -> Result<Status> {
    let (name, input) = files::open(args.file.as_deref())?;
    let mut player = Player::new(args.check, &args.variant)?;
    let lists_faults = args.check && format == Format::Text;
    let mut replies = Relay::start(lines(input), move |it| {
        reply(&mut player, it?, lists_faults)
    });

    let mut output = BufWriter::new(io::stdout().lock());
    let style = ProgressStyle::with_template("{spinner} {human_pos} cases played")?;
    let (progress, mut failed) = (ProgressBar::new_spinner().with_style(style), 0);
    // A program that sends one case at a time is waiting for the last answer.
    while let Some(reply) = replies.next(|| progress.suspend(|| output.flush()))? {
        let reply = reply.with_context(|| format!("cannot read {name}"))?;
        output.write_all(reply.text.as_bytes())?;
        failed += u64::from(reply.has_failed);
        progress.inc(1);
    }
    progress.finish_and_clear();
    if lists_faults {
        let passed = progress.position() - failed;
        writeln!(output, "{passed} passed, {failed} failed")?;
    }
    output.flush()?;
    Ok(Status::failed_if(failed > 0))
}

fn reply(player: &mut Player, Line { number, text }: Line, lists_faults: bool) -> Result<Reply> {
    let answer = match text {
        Some(text) => player.play(&text, number),
        None => Answer::too_long(number, MAX_CASE_BYTES),
    };
    let text = match answer.fault() {
        _ if !lists_faults => serde_json::to_string(&answer)? + "\n",
        Some(fault) => format!("{}: {fault}\n", answer.name(number)),
        None => String::new(),
    };
    let has_failed = answer.fault().is_some();
    Ok(Reply { text, has_failed })
}
