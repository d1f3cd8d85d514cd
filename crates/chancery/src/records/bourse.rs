//! `chancery records bourse`

use anyhow::Result;
use chancery_desk::Person;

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
        trader: Person,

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
    let office = call.data.open()?;
    let show = |game: &str, seasons| {
        call.print(
            &office
                .needed_bourse(game)?
                .exhibit(&office.desk(game)?, seasons),
        )
    };
    match command {
        Command::Open { game, keep_cash } => {
            office.open_bourse(game, *keep_cash)?;
            show(game, 1)
        }
        Command::Order {
            game,
            trader,
            order,
        } => {
            let order = order
                .clone()
                .map_or_else(|| files::read(None).map(|it| it.text), Ok)?;
            call.format.say(office.trade(game, trader, &order)?)
        }
        Command::Show { game, all } => show(game, if *all { usize::MAX } else { 1 }),
    }
}
