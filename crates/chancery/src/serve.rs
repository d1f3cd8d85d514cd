//! `chancery serve`

use std::io::IsTerminal;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use chancery_discord::{Service, Setting};
use chancery_office::Office;
use chancery_web::{Address, Site};
use serde_json::json;
use tokio::net::TcpListener;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::data::Data;
use crate::signal::stop_signal;
use crate::{Format, Status, demo, print, print_json};

pub const USUAL_SOCKET: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1901);

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; port 0 is any that is free
    #[arg(long, value_name = "ADDR:PORT", env = "CHANCERY_LISTEN", default_value_t = USUAL_SOCKET)]
    listen: SocketAddr,

    #[command(flatten)]
    public: Public,

    /// Serve sample games from a scratch folder, which is removed at the end
    #[arg(long)]
    demo: bool,

    #[command(flatten)]
    discord: crate::discord::StandIn,
}

#[derive(clap::Args)]
pub struct Public {
    /// Where people find the site, if that is behind a proxy, such as `https://example.org`
    #[arg(long, value_name = "URL", env = "CHANCERY_URL")]
    url: Option<Address>,
}

impl Public {
    /// What links begin with, for a site that listens on `socket`.
    pub fn address(&self, mut socket: SocketAddr) -> Result<Address> {
        if socket.ip().is_unspecified() {
            socket.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let direct = || {
            format!("http://{socket}")
                .parse()
                .map_err(anyhow::Error::msg)
        };
        self.url.clone().map_or_else(direct, Ok)
    }
}

#[tokio::main]
pub async fn run(args: &Args, data: &Data, format: Format) -> Result<Status> {
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr);
    // twilight's log names the addresses that it calls, which hold a webhook's secret.
    let targets = Targets::new()
        .with_default(LevelFilter::INFO)
        .with_target("twilight", LevelFilter::OFF);
    log.with_target(false).finish().with(targets).init();
    let stop = stop_signal()?;
    let listener = TcpListener::bind(args.listen).await;
    let listener = listener.with_context(|| {
        format!(
            "cannot listen on {}; choose another with --listen",
            args.listen
        )
    })?;
    let socket = listener.local_addr()?;
    let address = args.public.address(socket)?;

    let scratch = args.demo.then(tempfile::tempdir).transpose()?;
    let folder =
        (scratch.as_ref()).map_or_else(|| data.folder(), |folder| Ok(folder.path().to_owned()))?;
    let office = Office::open(&folder)?;
    let guests = args
        .demo
        .then(|| demo::fill(&office, data.now()))
        .transpose()?;
    let owner = office
        .owner_link(data.now())?
        .map(|secret| address.entrance(&secret));
    let site = Site::open(
        &folder,
        args.public.url.clone(),
        data.clock(),
        chancery_mail::accept,
        crate::printer::PRINTER,
    )?;
    if !args.demo
        && let Some(mut settings) = crate::mail::settings(&folder)?
    {
        settings.url = args
            .public
            .url
            .as_ref()
            .map(Address::to_string)
            .or(settings.url);
        chancery_mail::run_service(&folder, settings, data.clock())?;
    }

    let is_secure = args.public.url.as_ref().is_some_and(Address::is_secure);
    // Push services want to know whom to complain to. Without https, browsers subscribe only on this machine.
    let contact = if is_secure {
        address.to_string()
    } else {
        "https://localhost".to_owned()
    };
    chancery_push::run_service(&folder, &contact, data.clock())?;
    let setting = Setting {
        endpoint: args.discord.endpoint(),
        site: args.public.url.as_ref().map(Address::to_string),
        clock: data.clock(),
    };
    Service::start(&folder, setting)?;
    if !args.demo {
        crate::health::keep_backing_up(office, data.clock());
    }
    // Each open page holds a connection, and the usual limit is 1,024.
    if let Err(cause) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("the limit on open files cannot be raised: {cause}");
    }

    if format == Format::Json {
        let mut links = guests.map_or(json!({}), |entrances| entrances.json(&address));
        links["url"] = json!(address.to_string());
        links["owner"] = json!(owner);
        print_json(&links)?;
    } else {
        let mut text = format!("Chancery is at {address}\n");
        text.extend(guests.map(|entrances| entrances.text(&address)));
        text.extend(owner.map(|owner| {
            format!("\nTo make the owner's account, open this link. It works once:\n  {owner}\n")
        }));
        text.extend(
            std::io::stdout()
                .is_terminal()
                .then_some("\nCtrl-C stops it.\n"),
        );
        print(&text)?;
    }
    if !socket.ip().is_loopback() && !is_secure {
        tracing::warn!(
            "with no TLS proxy and no https --url, links and passwords travel unprotected"
        );
    }
    chancery_web::serve(site, listener, stop).await;
    Ok(Status::Done)
}
