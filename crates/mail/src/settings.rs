//! Which servers to use, and how.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use chancery_office::MailAddress;
use lettre::message::Mailbox;

use crate::sources::{KEYS, Sources};
use crate::{Done, MailError};

/// In the data folder.
pub use chancery_office::MAIL_SETTINGS as SETTINGS_FILE;
/// How long a server may take over one step.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Security {
    Tls,
    StartTls,
    None,
}

#[derive(Clone)]
pub struct Server {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) security: Security,
    /// The user and the password.
    pub(crate) login: Option<(String, String)>,
    /// As PEM, to trust besides the public authorities.
    pub(crate) certificate: Option<Vec<u8>>,
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

impl Server {
    /// A server may repeat what it was sent.
    pub(crate) fn without_password(&self, cause: impl fmt::Display) -> String {
        let cause = Vec::from_iter(cause.to_string().split_whitespace()).join(" ");
        match &self.login {
            Some((_, password)) if !password.is_empty() => cause.replace(password, "…"),
            _ => cause,
        }
    }

    pub(crate) fn failure(&self, step: &'static str, cause: impl fmt::Display) -> MailError {
        MailError::Server {
            server: self.to_string(),
            step,
            cause: self.without_password(cause),
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    pub(crate) from: Mailbox,
    pub address: MailAddress,
    /// Where the site is, if mail is to link to it.
    pub url: Option<String>,
    /// The program lends it, for an issue whose PDF must be set again.
    pub printer: Option<chancery_zine::Printer>,
    /// The judge's name in the subjects of njudge's results.
    pub(crate) code: String,
    pub smtp: Option<Server>,
    pub imap: Option<Server>,
    pub(crate) folder: String,
    /// Between two readings of the mailbox.
    pub(crate) interval: Duration,
}

impl Server {
    /// `ports` are the usual one, and the one on which TLS is spoken from the start.
    fn read(sources: &Sources, protocol: &str, ports: (u16, u16)) -> Done<Option<Self>> {
        let key = |name| format!("{protocol}.{name}");
        let Some(host) = sources.text(&key("host"))? else {
            let stray = KEYS
                .iter()
                .find(|key| key.starts_with(protocol) && sources.has(key));
            return stray.map_or(Ok(None), |key| {
                Err(sources.wrong(key, format!("needs `{protocol}.host`")))
            });
        };
        let is_local = host == "localhost"
            || host
                .parse()
                .is_ok_and(|address: IpAddr| address.is_loopback());
        let port = sources.number(&key("port"))?;
        let wrong = |cause| Err(sources.wrong(&key("security"), cause));
        let security = match sources
            .text(&key("security"))?
            .map(|name| name.to_lowercase())
            .as_deref()
        {
            None if port.unwrap_or(ports.0) == ports.1 => Security::Tls,
            None | Some("starttls") => Security::StartTls,
            Some("tls" | "ssl") => Security::Tls,
            Some("none") if is_local => Security::None,
            Some("none") => return wrong("may be `none` only for a server on this machine"),
            Some(_) => return wrong("must be `tls`, `starttls` or `none`"),
        };
        let login = match (sources.text(&key("user"))?, sources.text(&key("password"))?) {
            (None, None) if protocol == "smtp" => None,
            (Some(user), Some(password)) => Some((user, password)),
            _ => {
                return Err(
                    sources.lack(format!("`{protocol}` needs both a `user` and a `password`"))
                );
            }
        };
        let usual = match security {
            Security::Tls => ports.1,
            _ if ports.0 == ports.1 => 143,
            _ => ports.0,
        };
        Ok(Some(Self {
            host,
            port: port.unwrap_or(usual),
            security,
            login,
            certificate: sources.file_named_by("certificate")?,
        }))
    }
}

impl Settings {
    /// Nothing, if neither the file in `folder` nor the environment sets up any mail.
    pub fn load(folder: &Path, environment: impl Fn(&str) -> Option<String>) -> Done<Option<Self>> {
        let sources = Sources::read(folder.join(SETTINGS_FILE), environment)?;
        let Some(from) = sources.text("from")? else {
            return match KEYS.iter().any(|&key| key != "url" && sources.has(key)) {
                true => Err(sources.lack("`from` must give the address that mail comes from")),
                false => Ok(None),
            };
        };
        let malformed = || sources.wrong("from", "is written like `Chancery <name@example.org>`");
        let mailbox: Mailbox = from.trim().parse().map_err(|_| malformed())?;
        Ok(Some(Self {
            address: mailbox.email.to_string().parse().map_err(|_| malformed())?,
            from: mailbox,
            printer: None,
            url: sources
                .text("url")?
                .map(|url| url.trim_end_matches('/').to_owned()),
            code: sources.text("code")?.unwrap_or("CHAN".to_owned()),
            smtp: Server::read(&sources, "smtp", (587, 465))?,
            imap: Server::read(&sources, "imap", (993, 993))?,
            folder: sources.text("imap.folder")?.unwrap_or("INBOX".to_owned()),
            interval: Duration::from_secs(sources.number("imap.seconds")?.unwrap_or(30).into()),
        }))
    }
}
