//! `chancery discord`

use std::io::{IsTerminal, stdin};

use anyhow::Result;
use chancery_discord::Endpoint;
use chancery_office::discord::Step;
use chancery_office::{Action, Caller, Secret};

use crate::data::Data;
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Ask Discord how the bot is set up, and say what is missing
    Check(StandIn),
    /// Keep the bot's token, which is read from standard input; `chancery serve` then runs the bot
    Token {
        /// Forget it, and so stop the bot
        #[arg(long)]
        remove: bool,
    },
    /// Post a game's results in a channel, whose webhook's address is read from standard input
    Webhook {
        game: String,
        /// Stop posting
        #[arg(long)]
        remove: bool,
    },
    /// Take a game off Discord
    Leave { game: String },
}

#[derive(clap::Args)]
pub struct StandIn {
    /// For tests: call this port of this machine in place of Discord
    #[arg(
        long = "discord-stand-in",
        env = "CHANCERY_DISCORD_STAND_IN",
        hide = true
    )]
    port: Option<u16>,
}

impl StandIn {
    pub fn endpoint(&self) -> Endpoint {
        self.port.map_or(Endpoint::Discord, Endpoint::StandIn)
    }
}

/// An argument would be left in the shell's history.
fn read_secret(what: &str) -> Result<Secret> {
    if stdin().is_terminal() {
        eprint!("Paste {what}, and press Enter: ");
    }
    let mut line = String::new();
    stdin().read_line(&mut line)?;
    Ok(Secret::of(line.trim_start_matches('\u{feff}').trim()))
}

pub fn run(command: &Command, data: &Data, format: Format) -> Result<Status> {
    match command {
        Command::Check(stand_in) => check(stand_in, data, format),
        Command::Token { remove: true } => {
            data.open()?.set_discord_token(&Caller::Operator, None)?;
            format.say("The token is forgotten.")
        }
        Command::Token { remove: false } => {
            data.create()?
                .set_discord_token(&Caller::Operator, Some(read_secret("the token")?.reveal()))?;
            format.say("The token is kept. Now run `chancery discord check`.")
        }
        Command::Webhook { game, remove } => {
            let game = data.game(game)?;
            game.execute(Action::SetWebhook(
                (!remove)
                    .then(|| read_secret("the webhook's address"))
                    .transpose()?,
            ))?;
            format.say(if *remove {
                "The webhook is forgotten."
            } else {
                "The webhook is kept. `chancery serve` posts to it."
            })
        }
        Command::Leave { game } => {
            data.game(game)?.execute(Action::LeaveDiscord)?;
            format.say("The game has left Discord.")
        }
    }
}

fn check(stand_in: &StandIn, data: &Data, format: Format) -> Result<Status> {
    let token = data
        .open_if_any()?
        .map(|office| office.discord_token())
        .transpose()?
        .flatten();
    let findings = token
        .map(|token| chancery_discord::check(stand_in.endpoint(), token))
        .transpose()?;
    let (steps, mut troubles) = (Step::all(findings.as_ref()), Vec::new());
    for game in data.games()? {
        let own = game
            .discord_standing()?
            .troubles(&game.desk.settings().time_zone);
        troubles.extend(
            own.into_iter()
                .map(|trouble| format!("{}: {trouble}", game.name())),
        );
    }
    let is_ready = steps.iter().all(|step| step.is_done);
    if format == Format::Json {
        print_json(&serde_json::json!({ "steps": steps, "troubles": troubles }))?;
    } else {
        for Step {
            is_done,
            text,
            link,
        } in &steps
        {
            print(&chancery_document::wrap(
                text,
                78,
                if *is_done { "done   " } else { "TO DO  " },
                "       ",
            ))?;
            print(
                &link
                    .as_ref()
                    .map_or("\n".to_owned(), |link| format!("\n       {link}\n")),
            )?;
        }
        troubles
            .iter()
            .try_for_each(|trouble| print(&format!("{trouble}\n")))?;
        print(match findings {
            None => "Then run `chancery discord token`, and paste it.\n",
            Some(_) if is_ready => {
                "The bot runs while `chancery serve` does. Type /open in the server to open a game.\n"
            }
            Some(_) => "",
        })?;
    }
    Ok(Status::failed_if(!is_ready || !troubles.is_empty()))
}
