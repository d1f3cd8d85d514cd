//! Which servers to use, from a file and the environment.

use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chancery_office::MailAddress;
use lettre::message::Mailbox;
use toml::de::{DeTable, DeValue};

use crate::{Done, MailError};

/// In the data folder.
pub use chancery_office::MAIL_SETTINGS as SETTINGS_FILE;
/// How long a server may take over one step.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

const KEYS: [&str; 16] = [
    "from",
    "url",
    "code",
    "certificate",
    "smtp.host",
    "smtp.port",
    "smtp.security",
    "smtp.user",
    "smtp.password",
    "imap.host",
    "imap.port",
    "imap.security",
    "imap.user",
    "imap.password",
    "imap.folder",
    "imap.seconds",
];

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

struct Value {
    key: String,
    text: String,
    place: String,
}

impl Value {
    fn wrong(&self, cause: impl fmt::Display) -> MailError {
        let (place, cause) = (self.place.clone(), format!("`{}` {cause}", self.key));
        MailError::Settings { place, cause }
    }
}

/// The environment's come first. No error quotes a value, since that may be a password.
struct Values {
    values: Vec<Value>,
    file: PathBuf,
}

impl Values {
    fn add_environment(&mut self, environment: impl Fn(&str) -> Option<String>) {
        for key in KEYS {
            let name = match key {
                "url" => "CHANCERY_URL".to_owned(),
                _ if key.contains('.') => {
                    format!("CHANCERY_{}", key.replace('.', "_").to_uppercase())
                }
                _ => format!("CHANCERY_MAIL_{}", key.to_uppercase()),
            };
            let (key, text) = (
                key.to_owned(),
                environment(&name).filter(|it| !it.is_empty()),
            );
            self.values.extend(text.map(|text| Value {
                key,
                text,
                place: name,
            }));
        }
    }

    fn add_table(&mut self, source: &str, prefix: &str, table: &DeTable) -> Done {
        for (key, value) in table {
            let mut found = Value {
                key: format!("{prefix}{}", key.get_ref()),
                text: String::new(),
                place: self.place(source, key.span().start),
            };
            match value.get_ref() {
                DeValue::Table(inner) => {
                    self.add_table(source, &format!("{}.", found.key), inner)?;
                }
                _ if !KEYS.contains(&&*found.key) => {
                    return Err(
                        found.wrong(format!("is not a setting; they are {}", KEYS.join(", ")))
                    );
                }
                DeValue::String(text) => found.text = text.to_string(),
                DeValue::Integer(_) => source[value.span()].clone_into(&mut found.text),
                _ => return Err(found.wrong("must be in double quotes")),
            }
            self.values
                .extend((!found.text.is_empty()).then_some(found));
        }
        Ok(())
    }

    fn place(&self, source: &str, at: usize) -> String {
        let line = 1 + source.bytes().take(at).filter(|&it| it == b'\n').count();
        format!("{}, line {line}", self.file.display())
    }

    fn lack(&self, cause: impl fmt::Display) -> MailError {
        let (place, cause) = (self.file.display().to_string(), cause.to_string());
        MailError::Settings { place, cause }
    }

    fn add_file(&mut self) -> Done {
        let bytes = match std::fs::read(&self.file) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
            read => read.map_err(|it| self.lack(it))?,
        };
        let source = match chancery_notation::decode(&bytes) {
            Err(chancery_notation::DecodeError::Empty) => return Ok(()),
            decoded => decoded.map_err(|it| self.lack(it))?,
        };
        let table = DeTable::parse(&source).map_err(|error| MailError::Settings {
            place: self.place(&source, error.span().unwrap_or_default().start),
            cause: error.message().to_owned(),
        })?;
        self.add_table(&source, "", table.get_ref())
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.values.iter().find(|it| it.key == key)
    }

    fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(|it| it.text.clone())
    }

    fn number(&self, key: &str) -> Done<Option<u16>> {
        let read = |it: &Value| {
            let number = it.text.parse().ok().filter(|&it| it > 0);
            number.ok_or_else(|| it.wrong("must be a number from 1 to 65535"))
        };
        self.get(key).map(read).transpose()
    }

    /// `ports` are the usual one, and the one on which TLS is spoken from the start.
    fn server(&self, protocol: &str, ports: (u16, u16)) -> Done<Option<Server>> {
        let key = |name| format!("{protocol}.{name}");
        let Some(host) = self.text(&key("host")) else {
            let stray = self.values.iter().find(|it| it.key.starts_with(protocol));
            return stray.map_or(Ok(None), |it| {
                Err(it.wrong(format!("needs `{protocol}.host`")))
            });
        };
        let is_local = host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback());
        let port = self.number(&key("port"))?;
        let security = match self
            .get(&key("security"))
            .map(|it| (it, it.text.to_lowercase()))
        {
            None if port.unwrap_or(ports.0) == ports.1 => Security::Tls,
            None => Security::StartTls,
            Some((value, name)) => match &*name {
                "tls" | "ssl" => Security::Tls,
                "starttls" => Security::StartTls,
                "none" if is_local => Security::None,
                "none" => {
                    return Err(value.wrong("may be `none` only for a server on this machine"));
                }
                _ => return Err(value.wrong("must be `tls`, `starttls` or `none`")),
            },
        };
        let login = match (self.text(&key("user")), self.text(&key("password"))) {
            (None, None) if protocol == "smtp" => None,
            (Some(user), Some(password)) => Some((user, password)),
            _ => {
                return Err(self.lack(format!("`{protocol}` needs both a `user` and a `password`")));
            }
        };
        let read = |it: &Value| {
            let path = self.file.with_file_name("").join(&it.text);
            std::fs::read(path).map_err(|cause| it.wrong(format!("cannot be read: {cause}")))
        };
        let usual = match security {
            Security::Tls => ports.1,
            _ if ports.0 == ports.1 => 143,
            _ => ports.0,
        };
        Ok(Some(Server {
            host,
            port: port.unwrap_or(usual),
            security,
            login,
            certificate: self.get("certificate").map(read).transpose()?,
        }))
    }
}

impl Settings {
    /// Nothing, if neither the file in `folder` nor the environment sets up any mail.
    pub fn load(folder: &Path, environment: impl Fn(&str) -> Option<String>) -> Done<Option<Self>> {
        let mut values = Values {
            values: Vec::new(),
            file: folder.join(SETTINGS_FILE),
        };
        values.add_environment(environment);
        values.add_file()?;
        if values.values.iter().all(|it| it.key == "url") {
            return Ok(None);
        }
        let from = values.get("from");
        let from =
            from.ok_or_else(|| values.lack("`from` must give the address that mail comes from"))?;
        let malformed = || from.wrong("is written like `Chancery <name@example.org>`");
        let mailbox: Mailbox = from.text.trim().parse().map_err(|_| malformed())?;
        Ok(Some(Self {
            address: mailbox.email.to_string().parse().map_err(|_| malformed())?,
            from: mailbox,
            printer: None,
            url: values
                .text("url")
                .map(|it| it.trim_end_matches('/').to_owned()),
            code: values.text("code").unwrap_or("CHAN".to_owned()),
            smtp: values.server("smtp", (587, 465))?,
            imap: values.server("imap", (993, 993))?,
            folder: values.text("imap.folder").unwrap_or("INBOX".to_owned()),
            interval: Duration::from_secs(values.number("imap.seconds")?.unwrap_or(30).into()),
        }))
    }
}
