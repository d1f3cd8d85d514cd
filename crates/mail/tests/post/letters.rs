//! Letters by mail: whom an answer reaches, and how few notices a burst makes.

use chancery_office::{Action, Link};

use crate::*;

fn write(post: &Post, from: &str, to: &[&str], text: &str) {
    let desk = post.desk();
    let power = |name: &str| desk.variant().power_named(name).unwrap();
    post.decree(Command::Letter {
        from: power(from),
        to: to.iter().map(|name| power(name)).collect(),
        text: text.to_owned(),
        plan: String::new(),
    });
}

/// Gives `name` an account on the site.
fn on_the_site(post: &Post, name: &str) -> Caller {
    let (office, now) = (&post.office, post.now.get());
    let link = office
        .act(
            "Vienna",
            Action::MakeLink(Link::Seat(name.parse().unwrap())),
            now,
        )
        .unwrap()
        .link;
    let account = office
        .follow(&link.unwrap(), &office.account(name, now), now)
        .unwrap();
    office
        .invite_by_mail("Vienna", Some(name), &address(name), now)
        .unwrap();
    post.drain();
    Caller::Account(account)
}

#[test]
fn a_reply_goes_to_the_whole_conversation() {
    let post = Post::new(&[]);
    write(&post, "France", &["Italy", "Turkey"], "Shall we three?");
    let letter = post.mail("Tern", "a letter from France");
    letter.says("France and Italy");
    assert_eq!(post.reply("Tern", &letter, "We shall."), Fate::Taken);
    let readers = post
        .drain()
        .into_iter()
        .filter(|mail| mail.subject.contains("a letter from Turkey"));
    assert_eq!(
        Vec::from_iter(readers.map(|mail| mail.to)),
        ["Finch", "Ibis"].map(address)
    );
    assert_eq!(post.game().conversations().unwrap().len(), 1);
}

#[test]
fn a_burst_makes_one_mail_for_somebody_on_the_site_and_none_once_it_is_read() {
    let post = Post::new(&[]);
    let egret = on_the_site(&post, "Egret");
    for text in ["One.", "Two.", "Three."] {
        write(&post, "France", &["England"], text);
        write(&post, "France", &["Italy"], "Aside.");
    }
    assert!(post.drain().iter().all(|mail| mail.to == address("Ibis")));
    assert_eq!(post.game().execute(Action::RetryMail).unwrap().retried, 0);
    post.wait(2);
    let mail = post.drain();
    assert_eq!(mail.len(), 1, "{mail:?}");
    mail[0]
        .says("One.")
        .says("Two.")
        .says("Three.")
        .omits("Aside.");

    write(&post, "France", &["England"], "Four.");
    let read = Action::MarkRead("ENGLAND+FRANCE:4".parse().unwrap());
    post.office
        .execute(&egret, "Vienna", read, post.now.get())
        .unwrap();
    post.wait(2);
    assert!(post.drain().is_empty());
}

#[test]
fn delayed_mail_does_not_tell_a_gamesmaster_who_plays_of_a_letter() {
    for (plays, troubles) in [("no", 1), ("yes", 0)] {
        let post = Post::new(&[("gamesmaster-plays", plays)]);
        let (finch, now) = (
            Caller::Correspondent(post.office.player("Vienna", "Finch")),
            post.now.get(),
        );
        let [from, to] =
            ["France", "Italy"].map(|name| post.desk().variant().power_named(name).unwrap());
        let letter = Command::Letter {
            from,
            to: vec![to],
            text: "Psst.".to_owned(),
            plan: String::new(),
        };
        post.office.execute(&finch, "Vienna", letter, now).unwrap();
        let queued = post
            .office
            .next_to_send(Channel::Mail, now)
            .unwrap()
            .unwrap();
        post.office
            .note_refusal(queued, "try later", false, now)
            .unwrap();
        assert_eq!(post.troubles().len(), troubles);
    }
}
