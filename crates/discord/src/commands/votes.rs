//! `/vote`, whose one option is a word and what it needs, such as `yes 1` or `concede France`.

use chancery_game::judge::Power;
use chancery_office::{Command, Draws, GameContext, Motion};

use super::call::{Call, Refusal, Reply};
use crate::draft::Draft;

/// All that the caller could vote or propose now: its words, and its choice.
pub fn choices(game: &GameContext) -> Vec<(String, String)> {
    let (overview, mut choices) = (game.overview(), Vec::new());
    for proposal in &overview.proposals {
        let (number, motion) = (proposal.number, &proposal.motion);
        choices.extend([
            (format!("Yes to {motion}"), format!("yes {number}")),
            (format!("No to {motion}"), format!("no {number}")),
        ]);
        choices.extend(proposal.proposer.map(|_| {
            (
                format!("Withdraw your proposal of {motion}"),
                format!("withdraw {number}"),
            )
        }));
    }
    choices.push((
        "Propose a draw among all the survivors".to_owned(),
        "draw".to_owned(),
    ));
    choices.extend((game.desk.settings().draws == Draws::Named).then(|| {
        (
            "Or type draw, and the powers that share in it".to_owned(),
            "help".to_owned(),
        )
    }));
    choices.extend(
        game.desk
            .clock_motions()
            .into_iter()
            .map(|motion| match motion {
                Motion::Extend(length) => {
                    (format!("Propose {length} more"), format!("extend {length}"))
                }
                Motion::Resume => ("Propose to resume".to_owned(), "resume".to_owned()),
                _ => ("Propose a pause".to_owned(), "pause".to_owned()),
            }),
    );
    let winners = overview.powers.iter().filter(|standing| !standing.secret);
    choices.extend(winners.map(|standing| {
        (
            format!("Propose to concede the game to {}", standing.name),
            format!("concede {}", standing.name),
        )
    }));
    choices
}

fn command(game: &GameContext, power: Power, choice: &str) -> Reply<Command> {
    let unclear = || {
        Refusal::of(
            "choose from the list, or type such as “yes 1”, “draw”, “draw France, Italy” or “extend 1 day”",
        )
    };
    let (word, rest) = choice.split_once(' ').unwrap_or((choice, ""));
    let (number, variant) = (
        || rest.trim().parse().map_err(|_| unclear()),
        game.desk.variant(),
    );
    let named = rest
        .split(',')
        .filter(|name| !name.trim().is_empty())
        .map(|name| variant.power_named(name));
    Ok(match &*word.to_lowercase() {
        vote @ ("yes" | "no") => Command::Vote {
            power,
            number: number()?,
            yes: vote == "yes",
        },
        "withdraw" => Command::WithdrawProposal {
            power,
            number: number()?,
        },
        "draw" => Command::Support {
            power,
            motion: Motion::Draw(named.collect::<Result<_, _>>()?),
        },
        "concede" => Command::Support {
            power,
            motion: Motion::Concession(variant.power_named(rest)?),
        },
        "pause" => Command::Support {
            power,
            motion: Motion::Pause,
        },
        "resume" => Command::Support {
            power,
            motion: Motion::Resume,
        },
        "extend" => Command::Support {
            power,
            motion: Motion::Extend(rest.parse().map_err(Refusal::of)?),
        },
        _ => return Err(unclear()),
    })
}

pub fn vote(call: &Call) -> Reply {
    let game = call.game()?;
    let power = match game.voting_powers()[..] {
        [only] => only,
        _ => call.power(&game)?,
    };
    let command = command(&game, power, call.needed("choice")?)?;
    let words = match command {
        Command::Vote { .. } => "Your vote is entered, in secret.",
        Command::WithdrawProposal { .. } => "Your proposal is withdrawn.",
        _ => "It is proposed, with your vote for it.",
    };
    Ok(Draft::saying(if game.execute(command)?.desk.is_over() {
        "All have agreed, so the game is over."
    } else {
        words
    }))
}
