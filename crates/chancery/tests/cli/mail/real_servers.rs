//! A game year by mail alone, through Debian's dovecot and aiosmtpd on loopback, with TLS.

use std::collections::BTreeSet;
use std::io::Read;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters};
use lettre::{SmtpTransport, Transport};
use serde_json::Value;

use crate::Desk;

const NOBODY: u32 = 65534;
const POWERS: [&str; 7] = [
    "austria", "england", "france", "germany", "italy", "russia", "turkey",
];

/// It is stopped when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let patiently = |_| {
        look().or_else(|| {
            std::thread::sleep(Duration::from_millis(100));
            None
        })
    };
    (0..1800)
        .find_map(patiently)
        .unwrap_or_else(|| panic!("waited in vain for {what}"))
}

/// All mail, to the judge and to the players, lands in the one mailbox that dovecot serves.
struct Post {
    desk: Desk,
    smtp: u16,
    imap: u16,
    /// Dovecot will not read mail as root.
    user: Option<u32>,
}

impl Post {
    fn new() -> Self {
        let (desk, ports) = (
            Desk::new(),
            [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()),
        );
        let [smtp, imap] = ports
            .each_ref()
            .map(|tcp_listener| tcp_listener.local_addr().unwrap().port());
        let folder = desk.0.path().to_owned();
        std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o777)).unwrap();
        let user = (folder.metadata().unwrap().uid() == 0).then_some(NOBODY);
        let post = Self {
            desk,
            smtp,
            imap,
            user,
        };
        let make = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        assert!(
            post.command("openssl", make)
                .output()
                .unwrap()
                .status
                .success()
        );
        let id =
            |flag| String::from_utf8(post.command("id", flag).output().unwrap().stdout).unwrap();
        let fill = |text: &str| {
            let text = text.replace("{folder}", folder.to_str().unwrap());
            let text = text
                .replace("{user}", id("-un").trim())
                .replace("{group}", id("-gn").trim());
            text.replace("{smtp}", &smtp.to_string())
                .replace("{imap}", &imap.to_string())
        };
        post.desk
            .file("dovecot.conf", &fill(include_str!("dovecot.conf")));
        std::fs::create_dir(post.desk.path("data")).unwrap();
        post.desk
            .file("data/mail.toml", &fill(include_str!("mail.toml")));
        post
    }

    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(args.split_whitespace())
            .current_dir(self.desk.0.path());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    fn start(&self, program: &str, args: &str, port: u16) -> Running {
        let running = Running(self.command(program, args).spawn().expect(program));
        wait_for(program, || TcpStream::connect(("127.0.0.1", port)).ok());
        running
    }

    fn start_smtp(&self) -> Running {
        let options = "-n --tlscert cert.pem --tlskey key.pem -c aiosmtpd.handlers.Mailbox Maildir";
        self.start(
            "/usr/bin/python3",
            &format!("-m aiosmtpd -l 127.0.0.1:{} {options}", self.smtp),
            self.smtp,
        )
    }

    fn start_imap(&self) -> Running {
        self.start(
            "/usr/sbin/dovecot",
            &format!("-F -c {}", self.desk.path("dovecot.conf")),
            self.imap,
        )
    }

    /// A port that leads to dovecot, and goes dead once that has said so many bytes.
    fn cut_after(&self, bytes: u64) -> u16 {
        let (listener, imap) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.imap);
        let port = listener.local_addr().unwrap().port();
        std::thread::spawn(move || -> std::io::Result<()> {
            let (client, server) = (
                listener.accept()?.0,
                TcpStream::connect(("127.0.0.1", imap))?,
            );
            std::thread::scope(|scope| {
                scope.spawn(|| std::io::copy(&mut &client, &mut &server));
                let _ = std::io::copy(&mut (&server).take(bytes), &mut &client);
                client.shutdown(Shutdown::Both)
            })
        });
        port
    }

    fn chancery(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chancery"));
        command
            .args(args.split(' '))
            .env("CHANCERY_DATA", self.desk.path("data"));
        command
    }

    fn run(&self, args: &str) -> Value {
        let output = self
            .chancery(&format!("{args} --format json"))
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }

    fn phase(&self) -> Value {
        self.run("game show Vienna")["phase"].clone()
    }

    /// The Message-ID of each message to `power`'s player with this subject.
    fn mail(&self, power: &str, subject: &str) -> BTreeSet<String> {
        let folders =
            ["new", "cur"].map(|text| PathBuf::from(self.desk.path("Maildir")).join(text));
        let files = folders
            .iter()
            .flat_map(|path| path.read_dir().unwrap())
            .flatten();
        let id = |raw: Vec<u8>| {
            let message = mail_parser::MessageParser::default().parse_headers(&raw)?;
            let is_theirs = message.to()?.first()?.address()? == format!("{power}@example.org");
            (is_theirs && message.subject()? == subject)
                .then(|| message.message_id().unwrap().to_owned())
        };
        files
            .filter_map(|dir_entry| id(std::fs::read(dir_entry.path()).ok()?))
            .collect()
    }

    fn reply(&self, power: &str, subject: &str, text: &str) {
        let id = wait_for(subject, || self.mail(power, subject).pop_first());
        let message = lettre::Message::builder()
            .from(format!("{power}@example.org").parse().unwrap())
            .to("judge@example.org".parse().unwrap())
            .subject(format!("Re: {subject}"))
            .in_reply_to(format!("<{id}>"));
        let certificate =
            Certificate::from_pem(&std::fs::read(self.desk.path("cert.pem")).unwrap());
        let tls = TlsParameters::builder("127.0.0.1".to_owned())
            .add_root_certificate(certificate.unwrap());
        let server = SmtpTransport::builder_dangerous("127.0.0.1").port(self.smtp);
        let server = server.tls(Tls::Required(tls.build().unwrap())).build();
        server
            .send(&message.body(text.to_owned()).unwrap())
            .unwrap();
    }

    fn all_reply(&self, subject: &str, orders: [&str; 7], more: &str) {
        for (power, orders) in POWERS.iter().zip(orders).filter(|it| !it.1.is_empty()) {
            self.reply(power, subject, &format!("{orders}\n{more}"));
        }
    }

    fn wait_for_phase(&self, phase: &str) {
        wait_for(phase, || (self.phase() == phase).then_some(()));
    }
}

#[test]
#[ignore = "needs dovecot, aiosmtpd and openssl; .ci/run runs it"]
fn a_year_is_played_by_mail_though_the_servers_stop() {
    let post = Post::new();
    let players = POWERS
        .map(|power| format!("--player {power}={power}-fan"))
        .join(" ");
    let terms = "--set first-season-waits=no --set insurance=none";
    post.run(&format!(
        "game new Vienna --settings weekly {terms} {players}"
    ));
    for power in POWERS {
        post.run(&format!(
            "game address Vienna {power}-fan {power}@example.org"
        ));
    }
    assert_eq!(post.run("mail check")["imap"]["works"], false);
    let (mut smtp, mut imap) = (post.start_smtp(), post.start_imap());
    let check = post.run("mail check");
    assert_eq!(
        (&check["smtp"]["works"], &check["imap"]["works"]),
        (&true.into(), &true.into()),
        "{check}"
    );
    let wrong = post
        .chancery("mail check")
        .env("CHANCERY_IMAP_PASSWORD", "hunter22")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&wrong.stdout).contains("the user and password were not accepted")
    );
    let serve = || {
        Running(
            post.chancery("serve --listen 127.0.0.1:0")
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let mut site = serve();

    // Spring: the orders reach the mailbox in time, but it cannot be read until after the deadline.
    wait_for("the first mail", || {
        post.mail("turkey", "Vienna: welcome").pop_first()
    });
    drop(imap);
    let spring = [
        "A Bud - Ser",
        "F Lon - Nth",
        "A Mar - Spa",
        "F Kie - Den",
        "A Ven - Tyo, A Rom - Ven",
        "A War H",
        "A Con H",
    ];
    post.all_reply("Vienna: the game has started", spring, "");
    let deadline = jiff::Timestamp::now() + Duration::from_secs(5);
    post.run(&format!("game deadline Vienna {deadline}"));
    std::thread::sleep(Duration::from_secs(8));
    assert_eq!(post.phase(), "S1901M");

    // Nor can the results go out at first.
    drop(smtp);
    imap = post.start_imap();
    post.wait_for_phase("F1901M");
    smtp = post.start_smtp();

    // Fall: the mailbox is lost again and again in a pile of mail, and then Chancery itself is killed.
    wait_for("the results", || {
        post.mail("turkey", "Vienna: Spring 1901").pop_first()
    });
    drop(site);
    post.run("mail fetch");
    for number in 0..60 {
        let goal = ["Bur", "Pic", "Gas"][number % 3];
        post.reply(
            "france",
            "Vienna: Spring 1901",
            &format!("A Par - {goal}\nPRESS TO E\nNumber {number}\nENDPRESS"),
        );
    }
    let letters = || {
        post.run("game letters Vienna")["letters"]
            .as_array()
            .unwrap()
            .len()
    };
    for bytes in (1..=6).map(|it| it * 2000) {
        let mut fetch = post.chancery("mail fetch");
        let fetch = fetch.env("CHANCERY_IMAP_PORT", post.cut_after(bytes).to_string());
        assert!(!fetch.output().unwrap().status.success(), "{bytes}");
    }
    let taken = letters();
    assert!((1..60).contains(&taken), "{taken}");
    site = serve();
    wait_for("another letter", || (letters() > taken).then_some(()));
    site.0.kill().unwrap();
    drop((imap, site));
    (imap, site) = (post.start_imap(), serve());
    wait_for("the last letter", || (letters() >= 60).then_some(()));
    let fall = [
        "F Tri H",
        "F Nth H",
        "A Spa H",
        "F Den H",
        "A Tyo - Tri, A Ven S A Tyo - Tri",
        "A War H",
        "A Con H",
    ];
    post.all_reply("Vienna: Spring 1901", fall, "SET NOWAIT");

    post.reply("austria", "Vienna: Fall 1901", "F Tri - Alb\nSET NOWAIT");
    let winter = ["", "", "Build A Par", "Build F Kie", "Build A Rom", "", ""];
    post.all_reply("Vienna: Fall 1901 Retreats", winter, "SET NOWAIT");
    post.wait_for_phase("S1902M");
    // The message in hand when Chancery was killed would otherwise wait some minutes.
    wait_for("an empty outbox", || {
        post.run("mail retry Vienna");
        (post.run("mail outbox") == Value::Array(Vec::new())).then_some(())
    });

    let units = post.run("game show Vienna")["units"].to_string();
    for unit in [
        "F ALB", "A SER", "A GAS", "A PAR", "F KIE", "A TRI", "A ROM",
    ] {
        assert!(units.contains(unit), "{unit} in {units}");
    }
    let messages = post.run("game orders Vienna France --history")["history"].clone();
    assert_eq!((letters(), messages.as_array().unwrap().len()), (60, 63));
    assert_eq!(
        post.mail("england", "Vienna: a letter from France").len(),
        60
    );
    assert!(
        POWERS
            .iter()
            .all(|power| post.mail(power, "Vienna: Spring 1901").len() == 1)
    );
    drop((site, imap, smtp));
}
