//! `chancery account`

use anyhow::Result;
use chancery_office::{Name, Purpose};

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
}

pub fn run(command: &Command, data: &Data, format: Format) -> Result<Status> {
    let (Command::Link { name, public }, office) = (command, data.open()?);
    let account = office.account_named(name)?;
    let address = public.address(USUAL_SOCKET)?;
    let link = address.entrance(&office.renew(&account, Purpose::Personal, data.now())?);
    match format {
        Format::Json => print_json(&serde_json::json!({ "link": link }))?,
        Format::Text => print(&format!("{link}\n"))?,
    }
    Ok(Status::Done)
}
