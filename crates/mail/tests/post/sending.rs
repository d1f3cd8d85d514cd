//! The outbox, against a server on loopback that refuses what it is told to.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use chancery_mail::{MailError, Sent};
use chancery_office::{Action, Caller, Delivery, ZineAction};
use chancery_testkit::Operator;

use crate::{Mail, PLAYERS, Post, settings};

#[derive(Default)]
struct Server {
    /// A part of a command, and the answer to it. `END` is the end of a message.
    refusals: Vec<(&'static str, &'static str)>,
    heard: Vec<Mail>,
}

fn converse(mut stream: TcpStream, server: &Mutex<Server>) -> std::io::Result<()> {
    let mut lines = BufReader::new(stream.try_clone()?)
        .lines()
        .map_while(Result::ok);
    stream.write_all(b"220 ready\r\n")?;
    while let Some(mut line) = lines.next() {
        if line == "DATA" {
            stream.write_all(b"354 go on\r\n")?;
            let text = Vec::from_iter(lines.by_ref().take_while(|text| text != ".")).join("\r\n");
            server
                .lock()
                .unwrap()
                .heard
                .push(Mail::parse(text.as_bytes()));
            line = "END".to_owned();
        }
        let refusals = server.lock().unwrap().refusals.clone();
        let answer = match refusals.iter().find(|refusal| line.contains(refusal.0)) {
            Some((_, "")) => break,
            Some((_, refusal)) => refusal,
            None if line.starts_with("EHLO") => "250-here\r\n250 AUTH PLAIN",
            None => "250 done",
        };
        stream.write_all(format!("{answer}\r\n").as_bytes())?;
    }
    Ok(())
}

fn with_server(refusals: &[(&'static str, &'static str)]) -> (Post, Arc<Mutex<Server>>) {
    let (listener, server) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        Arc::<Mutex<Server>>::default(),
    );
    server.lock().unwrap().refusals = refusals.to_vec();
    let mut post = Post::unsent("standard", &PLAYERS[..2], &[]);
    let port = listener.local_addr().unwrap().port().to_string();
    let smtp = [
        ("CHANCERY_SMTP_HOST", "127.0.0.1"),
        ("CHANCERY_SMTP_PORT", &port),
        ("CHANCERY_SMTP_SECURITY", "none"),
        ("CHANCERY_SMTP_USER", "judge"),
        ("CHANCERY_SMTP_PASSWORD", "hunter22"),
    ];
    post.settings = settings(&post.folder, &smtp);
    let shared = server.clone();
    std::thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .for_each(|tcp_stream| drop(converse(tcp_stream, &shared)));
    });
    (post, server)
}

fn send(post: &Post) -> Result<[usize; 3], MailError> {
    let sent = chancery_mail::send(&post.office, &post.settings, &|| post.now.get());
    sent.map(
        |Sent {
             sent,
             deferred,
             refused,
         }| [sent, deferred, refused],
    )
}

fn troubles(post: &Post) -> String {
    post.troubles().join("\n")
}

#[test]
fn a_temporary_refusal_is_tried_ever_more_slowly_and_a_permanent_one_is_shown() {
    let (post, server) = with_server(&[
        ("<adder@", "451 try later"),
        ("<egret@", "550 no such user"),
    ]);
    assert_eq!(send(&post).unwrap(), [1, 2, 2]);
    assert!(
        troubles(&post).contains("Mail to Egret was refused: permanent error (550): no such user")
    );
    assert!(troubles(&post).contains("Mail to Adder is delayed"));
    let tries = (1..=15).filter(|_| {
        post.wait(1);
        send(&post).unwrap() != [0, 0, 0]
    });
    assert_eq!(Vec::from_iter(tries), [1, 3, 7, 15]);

    server.lock().unwrap().refusals.clear();
    post.wait(16);
    assert_eq!(send(&post).unwrap(), [2, 0, 0]);
    post.decree(Action::RetryMail);
    assert_eq!((send(&post).unwrap(), &*troubles(&post)), ([2, 0, 0], ""));
}

#[test]
fn a_message_whose_fate_is_unknown_goes_again_under_the_same_id() {
    let (post, server) = with_server(&[("END", "")]);
    assert_eq!(send(&post).unwrap(), [0, 5, 0]);
    server.lock().unwrap().refusals.clear();
    post.wait(1);
    assert_eq!(send(&post).unwrap(), [5, 0, 0]);
    let heard = server.lock().unwrap().heard.clone();
    let ids = Vec::from_iter(heard.iter().map(|mail| &mail.id));
    assert_eq!(ids[..5], ids[5..]);
    // Whichever copy of the invitation arrived, its password works.
    for invitation in heard
        .iter()
        .filter(|mail| mail.to.starts_with("adder") && mail.subject.contains("welcome"))
    {
        let fate = post.write(
            "Adder",
            &format!("SIGNON Avienna {}", invitation.password()),
        );
        assert_eq!(fate, chancery_mail::Fate::Taken);
    }
}

#[test]
fn wrong_settings_cost_no_message_and_show_no_password() {
    let faults = [
        (
            ("AUTH", "535 hunter22 is wrong"),
            "the user and password were not accepted",
        ),
        (
            ("MAIL FROM", "553 not your address"),
            "takes no mail from the `from` address",
        ),
    ];
    for (refusal, words) in faults {
        let (post, server) = with_server(&[refusal]);
        let error = send(&post).unwrap_err().to_string();
        assert_eq!(
            chancery_mail::check_smtp(&post.settings)
                .unwrap_err()
                .to_string(),
            error
        );
        assert!(
            error.contains(words) && troubles(&post).contains(words),
            "{error}"
        );
        assert!(!error.contains("hunter22") && !post.stored().contains("hunter22"));
        server.lock().unwrap().refusals.clear();
        assert_eq!(send(&post).unwrap(), [5, 0, 0]);
    }
}

#[test]
fn a_server_that_offers_no_tls_is_told_no_password() {
    let (mut post, server) = with_server(&[("AUTH", "")]);
    let port = post
        .settings
        .smtp
        .as_ref()
        .unwrap()
        .to_string()
        .replace("127.0.0.1:", "");
    post.settings = settings(
        &post.folder,
        &[
            ("CHANCERY_SMTP_HOST", "127.0.0.1"),
            ("CHANCERY_SMTP_PORT", &port),
        ],
    );
    assert!(send(&post).unwrap_err().to_string().contains("TLS failed"));
    assert!(server.lock().unwrap().heard.is_empty());
}

#[test]
fn a_zine_goes_to_each_subscriber_once_and_a_refusal_is_kept() {
    let (post, server) = with_server(&[("RCPT TO:<gone@", "550 no such user")]);
    let (office, now) = (&post.office, post.now.get());
    let settings = chancery_zine::Settings {
        email: "editor@example.org".parse().ok(),
        ..Default::default()
    };
    office
        .create_zine(&Caller::Operator, "Ταχυδρόμος", settings)
        .unwrap();
    let zine = office.edited("Ταχυδρόμος", now);
    let list = b"name,code,email,balance\nAnn,S-9,ann@example.org,2.50\nBo,T,gone@example.org,";
    let import = zine.execute(ZineAction::ImportSubscribers {
        file: list.to_vec(),
        may_change: false,
    });
    assert_eq!(import.unwrap().imported.unwrap().added, 2);
    let (title, text) = ("Editorial".to_owned(), "A quiet month.".to_owned());
    let article = chancery_zine::Article {
        title,
        text,
        ..Default::default()
    };
    zine.execute(ZineAction::WriteArticle {
        article,
        pictures: Vec::new(),
        uploads: Vec::new(),
    })
    .unwrap();
    for _ in 0..2 {
        let print = |_: &_| {
            let (pdf, warnings) = (b"%PDF".to_vec(), Vec::new());
            Ok(chancery_zine::Printed { pdf, warnings })
        };
        zine.execute(ZineAction::Publish {
            number: None,
            printer: Some(print),
        })
        .unwrap();
        send(&post).unwrap();
    }
    let heard = &server.lock().unwrap().heard;
    let copies: Vec<_> = heard
        .iter()
        .filter(|mail| mail.subject == "Ταχυδρόμος 1")
        .collect();
    assert_eq!(
        (copies.len(), &heard.last().unwrap().to[..]),
        (1, "ann@example.org")
    );
    copies[0]
        .says("For Ann (S-9). Your last issue is 9. Your balance is 2.50.")
        .says("Number 1");
    for header in [
        "Reply-To: editor@example.org",
        "List-Unsubscribe",
        "application/pdf",
    ] {
        assert!(copies[0].raw.contains(header), "{header}");
    }
    let unsent = zine.unsent().unwrap();
    assert_eq!(
        Vec::from_iter(unsent.iter().map(|queued| queued.delivery())),
        [Delivery::Refused]
    );
}

#[test]
fn a_daily_limit_or_a_policy_gives_up_on_no_message() {
    for refusal in [
        ("END", "550 5.4.5 Daily user sending limit exceeded"),
        ("RCPT", "554 5.7.1 Relay access denied"),
    ] {
        let (post, server) = with_server(&[refusal]);
        assert!(send(&post).map_or(true, |it| it[2] == 0));
        assert!(troubles(&post).contains("is delayed"));
        assert_eq!(
            chancery_mail::check_smtp(&post.settings).is_ok(),
            refusal.0 == "END"
        );
        server.lock().unwrap().refusals.clear();
        post.wait(24 * 60);
        assert!(matches!(send(&post).unwrap(), [sent, 0, 0] if sent >= 2));
        assert_eq!(troubles(&post), "");
    }
}
