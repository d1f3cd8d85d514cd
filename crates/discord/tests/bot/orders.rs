//! What is filed of the messages in an orders channel.

use chancery_office::Command;
use chancery_testkit::Operator;

use crate::*;

#[test]
fn talk_is_never_filed_and_a_doubt_is_asked_about() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    club.discord.write(OWNER, france.channel, "A Par - Pic");
    for talk in [
        "hello",
        "Paris is lovely in the spring",
        "Austria said he would play A Vie - Tyr",
    ] {
        club.write(france, talk);
    }
    let musing = club.write(france, "I'm thinking of:\nA Par - Bur\nA Mar - Spa");
    let question = club.hears(france.channel, musing, "Nothing is filed yet");
    let asked = club.write(france, "should I do A Par - Gas?");
    club.hears(france.channel, asked, "nothing has changed");
    assert_eq!(
        (club.on_file("France"), &question.notified[..]),
        (vec![], &[france.user][..])
    );
    assert_eq!(
        club.messages(france.channel)
            .iter()
            .filter(|message| message.author == BOT)
            .count(),
        3
    );

    says(
        club.discord.press(OWNER, france.channel, &question, "File"),
        "only for this channel's player",
    );
    says(
        club.discord
            .press(france.user, france.channel, &question, "File"),
        "It is done",
    );
    says(
        club.discord
            .press(france.user, france.channel, &question, "File"),
        "done already",
    );
    assert_eq!(club.on_file("France"), ["A Mar - Spa", "A Par - Bur"]);
}

#[test]
fn an_edit_changes_only_what_it_changes() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    let edit = |message, text: &str| {
        let before = club.latest(france.channel);
        club.discord.edit(france.channel, message, text);
        club.hears(france.channel, before, "")
    };
    let (first, receipt) = club.order(france, "A Par - Bur\nA Mar - Spa\nF Bre - MOA");
    assert!(receipt.content.contains("is not a space"));
    club.order(france, "A Par - Pic");
    edit(first, "A Par - Bur\nA Mar - Spa\nF Bre - MAO");
    assert_eq!(
        club.on_file("France"),
        ["A Mar - Spa", "A Par - Pic", "F Bre - MAO"]
    );
    edit(first, "F Bre - Eng");
    assert_eq!(club.on_file("France"), ["A Par - Pic", "F Bre - Eng"]);

    club.office
        .act(GAME, Command::Judge { force: true }, club.now())
        .unwrap();
    club.hears(france.channel, 0, "Fall 1901");
    assert!(
        edit(first, "F Eng - Bel")
            .content
            .contains("That message is from Spring 1901")
    );
    assert_eq!(club.on_file("France"), [""; 0]);
}

#[test]
fn a_deleted_message_leaves_its_orders_and_says_so() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    club.order(france, "A Mar - Spa");
    let (message, receipt) = club.order(france, "A Par - Bur");
    club.discord.delete(france.channel, message);
    let note = club.hears(france.channel, receipt.id, "still on file");
    assert_eq!(club.on_file("France"), ["A Mar - Spa", "A Par - Bur"]);
    club.discord
        .press(france.user, france.channel, &note, "Take those orders back");
    assert_eq!(club.on_file("France"), ["A Mar - Spa"]);
}

#[test]
fn a_letter_stands_and_a_file_is_not_passed_over_in_silence() {
    let (club, _, [france, austria]) = Club::duel(json!({}));
    club.command(
        france.user,
        france.channel,
        "press",
        json!({ "to": "Austria", "text": "Peace?" }),
    );
    let (own, theirs) = (
        club.channel(france.user, "To Austria"),
        club.channel(austria.user, "To France"),
    );
    club.hears(own, 0, "Peace?");
    let letter = club.discord.write(
        austria.user,
        theirs,
        &format!(
            "@everyone <@&{SERVER}> <@{}> **never** {}",
            france.user,
            "no ".repeat(900)
        ),
    );
    assert!(club.hears(own, 0, "never").content.contains("\\*\\*never"));
    club.until("the tick", || {
        club.messages(theirs)
            .into_iter()
            .find(|message| message.id == letter && message.has_reaction)
    });
    club.discord.edit(theirs, letter, "Yes.");
    club.hears(theirs, letter, "has been delivered");
    let file = Message {
        author: france.user,
        file: Some(b"A Par - Bur".to_vec()),
        ..Message::default()
    };
    let sent = club.discord.world().add_message(france.channel, file);
    club.hears(france.channel, sent, "Only text is read");
}

#[test]
fn a_late_player_is_mentioned_and_nobody_else() {
    let (club, public, [france, austria]) = Club::duel(json!({ "pace": "weekly" }));
    club.order(austria, "A Vie - Tyr, A Bud - Ser, F Tri - Ven");
    club.wait_hours(24 * 3 + 7);
    let reminder = club.hears(france.channel, 0, "No orders have come");
    assert_eq!(reminder.notified, [france.user]);
    assert!(reminder.content.contains(":R>") && !reminder.content.contains("UTC"));
    club.hears(public, 0, "Still to order: France");
    club.settle();
    assert!(!words(&club.messages(austria.channel)).contains("reminder"));
}
