//! `chancery records bourse`

use anyhow::Result;
use chancery_office::{Action, Name};

use super::Call;
use crate::{Status, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open one for a game
    Open {
        game: String,

        /// Let traders keep what an order leaves over
        #[arg(long)]
        keep_cash: bool,
    },
    /// File a trader's order for the game's next moves, in place of any other
    Order {
        game: String,
        trader: Name,

        /// Such as "Sell 500 Marks, buy Lira"; standard input if absent
        order: Option<String>,
    },
    /// Show the prices, the holdings and the latest trades
    Show {
        game: String,

        /// Show the trades of every season
        #[arg(long)]
        all: bool,
    },
}

pub fn run(command: &Command, call: Call) -> Result<Status> {
    let show = |game: &str, seasons| call.print(&call.data.game(game)?.bourse(seasons)?.0);
    match command {
        Command::Open { game, keep_cash } => {
            call.data.game(game)?.execute(Action::OpenBourse {
                keeps_cash: *keep_cash,
            })?;
            show(game, 1)
        }
        Command::Order {
            game,
            trader,
            order,
        } => {
            let order = order
                .clone()
                .map_or_else(|| files::read(None).map(|source| source.text), Ok)?;
            let trade = Action::Trade {
                trader: Some(trader.clone()),
                order,
                moves: None,
            };
            call.format.say(
                call.data
                    .game(game)?
                    .execute(trade)?
                    .trade
                    .unwrap_or_default(),
            )
        }
        Command::Show { game, all } => show(game, if *all { usize::MAX } else { 1 }),
    }
}
