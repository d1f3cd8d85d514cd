//! The commands, as Discord shows them. Its limits are 32 characters for a name, and 100 for a description.

use chancery_game::Preset;
use chancery_office::Settings;
use twilight_model::application::command::{Command, CommandType};
use twilight_model::application::interaction::InteractionContextType;
use twilight_model::guild::Permissions;
use twilight_util::builder::command::{
    BooleanBuilder, CommandBuilder, StringBuilder, SubCommandBuilder, UserBuilder,
};

use crate::draft::shortened;

pub const USUAL_PACE: &str = "daily";

fn command(name: &str, about: &str) -> CommandBuilder {
    CommandBuilder::new(name, about, CommandType::ChatInput)
        .contexts([InteractionContextType::Guild])
}

/// `complete.rs` has what is offered for it.
fn completed(name: &str, about: &str) -> StringBuilder {
    StringBuilder::new(name, about).autocomplete(true)
}

pub fn list() -> Vec<Command> {
    let power = || completed("power", "For which power, if you have several");
    let season = || completed("season", "The latest, if you name none");
    let paces = Settings::sets()
        .filter(|&(name, _)| name != "practice")
        .map(|(name, about)| (shortened(&format!("{name}: {about}"), 100), name));
    let commands = [
        command(
            "open",
            "Open a game of Diplomacy, with its channels and roles",
        )
        .default_member_permissions(Permissions::MANAGE_CHANNELS)
        .option(
            StringBuilder::new(
                "name",
                "A new name, or that of a game which you run on the site",
            )
            .required(true),
        )
        .option(StringBuilder::new("pace", "Daily, if you choose none").choices(paces))
        .option(completed(
            "variant",
            "The standard game, if you choose none",
        ))
        .option(
            StringBuilder::new("rules", "The rulebook").choices(
                Preset::all()
                    .take(25)
                    .map(|preset| (preset.name(), preset.name())),
            ),
        )
        .option(BooleanBuilder::new(
            "anonymous",
            "Nobody is told who plays what",
        ))
        .option(BooleanBuilder::new(
            "play",
            "You play, and the game runs itself with no gamesmaster",
        )),
        command("join", "Sign up for this game").option(completed(
            "powers",
            "Those that you would like, the best first",
        )),
        command(
            "orders",
            "Show your orders on file, or send some. Only you see this",
        )
        .option(completed("text", "Orders, with commas between them"))
        .option(power()),
        command("ready", "Say that the season may be judged early")
            .option(BooleanBuilder::new("wait", "Take it back"))
            .option(power()),
        command("map", "Show the position, or a season's orders")
            .option(completed("season", "The position now, if you name none")),
        command("status", "Show the deadline, and who has ordered"),
        command("why", "Explain a season's results")
            .option(completed("space", "Only what touches this space"))
            .option(season()),
        command("press", "Write to other powers, or for everybody")
            .option(
                completed(
                    "to",
                    "One power, several with commas between them, or everybody",
                )
                .required(true),
            )
            .option(StringBuilder::new(
                "text",
                "Without any, a thread is opened to write in",
            ))
            .option(power()),
        command("vote", "Vote, or propose a draw, a concession or more time")
            .option(completed("choice", "What you vote or propose").required(true)),
        command(
            "account",
            "Get a link to the site, or link the account that you have there",
        )
        .option(StringBuilder::new(
            "code",
            "From the page of your own account on the site",
        )),
        command("gm", "The gamesmaster's commands")
            .option(
                SubCommandBuilder::new("start", "Start the game now").option(BooleanBuilder::new(
                    "computers",
                    "Give the empty seats to computers",
                )),
            )
            .option(SubCommandBuilder::new("judge", "Judge the open season now"))
            .option(
                SubCommandBuilder::new("extend", "Move the deadline on")
                    .option(completed("by", "Such as 12 hours, or 2 days").required(true)),
            )
            .option(
                SubCommandBuilder::new("deadline", "Set the deadline").option(
                    StringBuilder::new("when", "Such as 2027-01-08 18:00, in the game's time zone")
                        .required(true),
                ),
            )
            .option(SubCommandBuilder::new("pause", "Stop the clock"))
            .option(SubCommandBuilder::new("resume", "Start the clock again"))
            .option(
                SubCommandBuilder::new(
                    "correct",
                    "Judge a season again, and publish the correction",
                )
                .option(
                    StringBuilder::new("reason", "It is printed with the new results")
                        .required(true),
                )
                .option(
                    StringBuilder::new(
                        "orders",
                        "As they should have been read, such as France: A Par - Bur",
                    )
                    .required(true),
                )
                .option(season()),
            )
            .option(
                SubCommandBuilder::new("replace", "Give a power to somebody else")
                    .option(
                        completed("power", "Its player loses its channels at once").required(true),
                    )
                    .option(UserBuilder::new("player", "Who takes it over").required(true)),
            )
            .option(SubCommandBuilder::new(
                "invite",
                "Make a link for players who would rather use the site or mail",
            )),
    ];
    commands.map(CommandBuilder::build).into()
}
