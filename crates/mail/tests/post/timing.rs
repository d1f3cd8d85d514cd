//! When mail arrived counts, and not when it was read.

use chancery_office::{Command, OfficeError};
use chancery_testkit::Operator;

use crate::Post;

const DAY: i64 = 24 * 60;

#[test]
fn no_deadline_is_due_until_the_mailbox_has_been_read_up_to_it() {
    let post = Post::new(&[
        ("first-season-waits", "no"),
        ("insurance", "none"),
        ("reminder", "none"),
    ]);
    post.office.attach_mailbox(post.now.get()).unwrap();
    post.paste("Italy: A Ven H", false);
    let raw = post.draft("Finch", &post.mail("Finch", "has started"), "A Par - Bur");
    post.wait(4 * DAY + 359);
    let arrived = post.now.get();
    post.wait(10);
    post.tick();
    let judge = Command::Judge { force: false };
    assert!(matches!(
        post.office.act("Vienna", judge, post.now.get()),
        Err(OfficeError::MailUnread)
    ));
    assert!(post.troubles()[0].contains("so the season waits"));

    post.deliver_late(raw.as_bytes(), arrived);
    post.office.mark_heard(post.now.get()).unwrap();
    post.tick();
    post.mail("Ibis", "Spring 1901")
        .says("A Par - Bur succeeds");
}

#[test]
fn what_was_sent_later_stands_whichever_is_read_first() {
    for (is_whole_set, wanted) in [
        (false, &["A Mar - Spa", "A Par - Pic"][..]),
        (true, &["A Par - Pic"]),
    ] {
        let post = Post::new(&[]);
        let (notice, arrived) = (post.mail("Finch", "has started"), post.now.get());
        // Its date is false.
        let raw = format!(
            "Date: Thu, 7 Jan 2027 12:00:00 +0000\n{}",
            post.draft("Finch", &notice, "A Par - Bur\nA Mar - Spa")
        );
        post.wait(1);
        post.paste("France: A Par - Pic", is_whole_set);
        post.wait(1);
        post.deliver_late(raw.as_bytes(), arrived);
        assert_eq!(post.on_file("France"), wanted);
        post.mail("Finch", "orders of France")
            .says("other orders came after this message");
        assert_eq!(post.office.verify(false).unwrap().faults, []);
    }
}

#[test]
fn signed_orders_that_are_read_after_the_judging_go_to_no_other_season() {
    let post = Post::new(&[]);
    let password = post.mail("Finch", "welcome").password().to_owned();
    let (raw, arrived) = (
        format!(
            "{}\nSIGNON Fvienna {password}\nA Par - Bur",
            post.headers("Finch")
        ),
        post.now.get(),
    );
    post.wait(1);
    post.judge();
    post.deliver_late(raw.as_bytes(), arrived);
    assert!(post.on_file("France").is_empty());
    post.mail("Finch", "your message")
        .says("this is for Spring 1901");
}

#[test]
fn reminders_can_be_stopped_and_last_calls_and_standby_calls_cannot() {
    let post = Post::new(&[("first-season-waits", "no")]);
    post.decree(Command::ListStandbys(vec!["Wren".parse().unwrap()]));
    post.office
        .invite_by_mail("Vienna", Some("Wren"), "wren@example.org", post.now.get())
        .unwrap();
    post.say("Adder", "STOP");
    post.wait(3 * DAY + 361);
    post.tick();
    let reminded = Vec::from_iter(post.drain().into_iter().map(|mail| mail.to));
    assert!(reminded.len() == 6 && !reminded.contains(&crate::address("Adder")));
    post.wait(DAY);
    post.tick();
    post.mail("Adder", "last call")
        .says("Austria has A Bud, F Tri and A Vie");
    post.wait(361);
    post.tick();

    post.reply(
        "Wren",
        &post.mail("Wren", "standby orders wanted"),
        "A Vie - Gal\nSET DRAW",
    );
    assert!(
        post.game()
            .waiting_mail(&chancery_office::Zone::UTC)
            .unwrap()
            .is_empty()
    );
    post.mail("Wren", "orders of Austria")
        .says("AS STANDBY A Vie - Gal");
    assert!(post.on_file("Austria").is_empty());
}

#[test]
fn a_new_address_gets_no_flood_of_old_notices() {
    let post = Post::new(&[]);
    post.decree(chancery_office::Action::RemoveAddress {
        name: "Finch".parse().ok(),
    });
    post.paste("France: A Par H", false);
    post.judge();
    post.paste("France: A Par H", false);
    post.judge();
    post.drain();
    post.office
        .invite_by_mail("Vienna", Some("Finch"), "finch@example.org", post.now.get())
        .unwrap();
    assert_eq!(
        Vec::from_iter(post.drain().into_iter().map(|mail| mail.subject)),
        ["Vienna: Fall 1901", "Vienna: welcome"]
    );
}

#[test]
fn a_message_for_a_damaged_game_is_still_new_once_that_is_repaired() {
    let post = Post::new(&[]);
    let raw = post.draft("Finch", &post.mail("Finch", "has started"), "A Par - Bur");
    let db = rusqlite::Connection::open(post.folder.path().join(chancery_office::DATABASE));
    db.unwrap()
        .execute("UPDATE games SET state = ''", [])
        .unwrap();
    let now = post.now.get();
    let refusal = chancery_mail::receive(&post.office, raw.as_bytes(), now, now).unwrap_err();
    assert!(refusal.to_string().contains("`Vienna` is damaged"));
    post.office.verify(true).unwrap();
    post.deliver(&raw);
    assert_eq!(post.on_file("France"), ["A Par - Bur"]);
}
