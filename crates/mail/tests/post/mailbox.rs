//! What arrives: from a mailbox on loopback that misbehaves, from forgers, and from machines.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use chancery_mail::Fate;
use chancery_office::Command;
use chancery_testkit::Operator;

use crate::{PLAYERS, Post, settings};

/// A message that is absent is one that the server will not hand over. It refuses every `STORE`.
fn converse(mut stream: TcpStream, messages: &Mutex<Vec<Option<String>>>) -> std::io::Result<()> {
    stream.write_all(b"* OK ready\r\n")?;
    for line in BufReader::new(stream.try_clone()?).lines() {
        let (line, messages) = (line?, messages.lock().unwrap());
        let words = Vec::from_iter(line.split(' '));
        let listed = |uid| {
            format!("* {uid} FETCH (UID {uid} INTERNALDATE \"04-Jan-2027 12:00:00 +0000\")\r\n")
        };
        let facts = match words[1..] {
            ["SELECT", ..] => Some(format!(
                "* {} EXISTS\r\n* OK [UIDVALIDITY 1] ok\r\n",
                messages.len()
            )),
            ["UID", "SEARCH", ..] => Some("* SEARCH 1\r\n".to_owned()),
            ["UID", "STORE", ..] => None,
            ["UID", "FETCH", uid, items] if items.starts_with("BODY") => {
                let message = messages[uid.parse::<usize>().unwrap() - 1].as_ref();
                message.map(|message| {
                    format!(
                        "* {uid} FETCH (UID {uid} BODY[]<0> {{{}}}\r\n{message})\r\n",
                        message.len()
                    )
                })
            }
            ["UID", "FETCH", ..] => Some((1..=messages.len()).map(listed).collect()),
            _ => Some(String::new()),
        };
        let status = if facts.is_some() { "OK" } else { "NO" };
        write!(
            stream,
            "{}{} {status} done\r\n",
            facts.unwrap_or_default(),
            words[0]
        )?;
    }
    Ok(())
}

#[test]
fn a_message_that_cannot_be_read_or_marked_stops_no_other() {
    let (mut post, listener) = (Post::new(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port().to_string();
    let imap = [
        ("CHANCERY_IMAP_HOST", "127.0.0.1"),
        ("CHANCERY_IMAP_PORT", &port),
        ("CHANCERY_IMAP_SECURITY", "none"),
        ("CHANCERY_IMAP_USER", "judge"),
        ("CHANCERY_IMAP_PASSWORD", "hunter22"),
    ];
    post.settings = settings(&post.folder, &imap);
    let draft = |name, text| Some(post.draft(name, &post.mail(name, ""), text));
    let messages = Arc::new(Mutex::new(vec![None, draft("Finch", "A Par - Bur")]));
    let shared = messages.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let shared = shared.clone();
            std::thread::spawn(move || converse(stream, &shared));
        }
    });
    let fetch = || chancery_mail::fetch(&post.office, &post.settings, &|| post.now.get()).unwrap();
    assert_eq!(fetch(), [Fate::Unreadable, Fate::Taken]);
    post.wait(5);
    assert_eq!(
        (fetch(), post.office.heard_until().unwrap()),
        (vec![Fate::Unreadable], Some(post.now.get()))
    );
    messages.lock().unwrap()[0] = draft("Ibis", "A Ven - Tyr");
    assert_eq!([fetch(), fetch()], [vec![Fate::Taken], vec![]]);
    assert_eq!(
        [post.on_file("France").len(), post.on_file("Italy").len()],
        [1, 1]
    );
}

#[test]
fn a_season_that_all_are_ready_for_waits_for_the_mailbox() {
    let post = Post::new(&[("judging", "when-ready")]);
    post.office.attach_mailbox(post.now.get()).unwrap();
    post.wait(10);
    post.paste("Austria: Vie H. England: Lon H. France: Par H. Germany: Ber H. Italy: Rom H. Russia: Mos H. Turkey: Con H.", false);
    let opening = post.desk().phase();
    for (_, power) in PLAYERS {
        let power = post.desk().variant().power(power).unwrap();
        post.decree(Command::Ready { power, ready: true });
    }
    post.tick();
    assert_eq!(post.desk().phase(), opening);
    assert!(post.troubles()[0].starts_with("All are ready"));
    post.office.mark_heard(post.now.get()).unwrap();
    post.tick();
    assert!(post.desk().phase() > opening);
}

#[test]
fn a_forged_sender_and_a_holiday_reply_order_nothing() {
    let post = Post::new(&[]);
    let reply = |header: &str| {
        post.deliver(&format!(
            "{header}\n{}",
            post.draft("Finch", &post.mail("Finch", ""), "A Par - Bur")
        ))
    };
    assert_eq!(
        reply("Authentication-Results: mx.example.org;\n dmarc=fail header.from=example.org"),
        Fate::Held
    );
    assert_eq!(reply("X-Apple-Action: VACATION"), Fate::Automatic);
    assert_eq!(post.on_file("France"), [""; 0]);
    assert_eq!(
        reply("Authentication-Results: mx.example.org; dmarc=pass"),
        Fate::Taken
    );
}

#[test]
fn a_bounce_in_a_servers_own_words_is_shown_and_a_warning_is_not() {
    let post = Post::new(&[]);
    let trouble = |subject: &str| {
        let original = post.mail("Finch", "").raw;
        post.deliver(&format!("From: MAILER-DAEMON@example.org\nSubject: {subject}\n\nRemote host said: 550 no such user\n\n{original}"));
        post.office
            .mail_subscription("Vienna", &post.office.player("Vienna", "Finch"))
            .unwrap()
            .unwrap()
            .trouble
    };
    assert_eq!(trouble("Warning: message delayed"), None);
    assert_eq!(
        trouble("failure notice").unwrap(),
        "Remote host said: 550 no such user"
    );
}

#[test]
fn notices_for_somebody_with_no_address_do_not_pile_up() {
    let post = Post::new(&[]);
    post.decree(chancery_office::Action::RemoveAddress {
        name: "Finch".parse().ok(),
    });
    (0..70).for_each(|_| post.paste("France: A Par H", false));
    assert_eq!(
        post.game()
            .waiting_mail(&chancery_office::Zone::UTC)
            .unwrap()
            .len(),
        50
    );
}
