//! `chancery completions` and `man-pages`: what a package puts beside the program.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Format, Status, print};

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell that is to read the script
    shell: Shell,
}

#[derive(clap::Args)]
pub struct ManPagesArgs {
    /// The folder for them, such as ~/.local/share/man/man1
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
}

pub fn completions(args: &CompletionsArgs) -> Result<Status> {
    // Not straight to standard output, where a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "chancery", &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Status::Done)
}

pub fn man_pages(ManPagesArgs { out }: &ManPagesArgs, format: Format) -> Result<Status> {
    std::fs::create_dir_all(out)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), out))
        .with_context(|| format!("cannot write to {}", out.display()))?;
    format.say(format!("The pages are in {}.", out.display()))
}
