//! `chancery account`

use anyhow::Result;
use chancery_office::{Caller, Name};

use crate::data::Data;
use crate::serve::{Public, USUAL_SOCKET};
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new personal link for somebody who cannot get in; their old link, password, keys and mail stop
    Link {
        /// The account's name on the site
        name: Name,

        #[command(flatten)]
        public: Public,
    },
    /// Set how many games of their own each member may have going; with 0, only hosts open games
    Limit { games: u32 },
}

pub fn run(command: &Command, data: &Data, format: Format) -> Result<Status> {
    let office = data.open()?;
    let (name, public) = match command {
        Command::Link { name, public } => (name, public),
        Command::Limit { games } => {
            office.set_games_per_member(&Caller::Operator, *games)?;
            match format {
                Format::Json => print_json(&serde_json::json!({ "games": games }))?,
                Format::Text => print(&format!("Each member may have {games} going.\n"))?,
            }
            return Ok(Status::Done);
        }
    };
    let address = public.address(USUAL_SOCKET)?;
    let link = address.entrance(&office.link_for(&Caller::Operator, name, data.now())?);
    match format {
        Format::Json => print_json(&serde_json::json!({ "link": link }))?,
        Format::Text => print(&format!("{link}\n"))?,
    }
    Ok(Status::Done)
}
