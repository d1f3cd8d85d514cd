//! One of the computers, or an outside program.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, ensure};
use chancery_game::judge::Order;
use chancery_game::{Orders, View};
use chancery_tactics::{Briefing, Computer, Skill};
use serde::Deserialize;

use crate::position_file::PositionFile;
use crate::season::Setting;

#[derive(Clone)]
pub enum Entrant {
    Computer(Skill),
    Program { name: String, args: Vec<String> },
}

#[derive(Deserialize)]
struct Reply {
    orders: BTreeMap<String, Vec<String>>,
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(skill) = text.parse() {
            return Ok(Self::Computer(skill));
        }
        let mut words = shlex::split(text)
            .context("a quotation mark is not closed")?
            .into_iter();
        Ok(Self::Program {
            name: words
                .next()
                .context("name `easy`, `strong`, or a program")?,
            args: words.collect(),
        })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(skill) => skill.fmt(f),
            Self::Program { name, .. } => name.fmt(f),
        }
    }
}

impl Entrant {
    pub fn orders(&self, setting: &Setting, briefing: Briefing, seed: u64) -> Result<Vec<Order>> {
        let (name, args) = match self {
            Self::Computer(skill) => return Ok(Computer::new(*skill, seed).orders(briefing)?),
            Self::Program { name, args } => (name, args),
        };
        // Unlike a pipe, a file cannot block a program that writes before it reads.
        let mut position = tempfile::tempfile()?;
        position.write_all(&serde_json::to_vec(&PositionFile::of(
            briefing.view,
            setting,
        ))?)?;
        position.rewind()?;
        let power = &briefing.view.variant().power_names(briefing.power).key;
        let args = args.iter().map(|arg| {
            arg.replace("{power}", power)
                .replace("{seed}", &seed.to_string())
        });
        let output = Command::new(name)
            .args(args)
            .stdin(position)
            .stderr(Stdio::inherit())
            .output();
        let output =
            output.context("it is not `easy` or `strong`, and cannot be run as a program")?;
        ensure!(output.status.success(), "it ended with {}", output.status);
        let reply: Reply = serde_json::from_slice(&output.stdout)
            .context("it did not print JSON with `orders` by power")?;
        reply.read(setting, briefing.view)
    }
}

impl Reply {
    /// An illegal order is the judge's to refuse.
    fn read(&self, setting: &Setting, view: View) -> Result<Vec<Order>> {
        let mut orders = Orders::new();
        for (power, entries) in &self.orders {
            let power = view.variant().power_named(power)?;
            for entry in entries {
                let read = setting.notation.read_entry(view, power, entry, &mut orders);
                read.map_err(|problem| anyhow!("`{entry}` cannot be read: {}", problem.message))?;
            }
        }
        Ok(orders.standard().to_vec())
    }
}
