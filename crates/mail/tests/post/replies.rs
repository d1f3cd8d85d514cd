//! The replies in `cases/replies`, and others like them. Each comes when France has a full set.

use chancery_testkit::Operator;

use crate::{Mail, Post};

const OLD: [&str; 3] = ["A Par - Bur", "A Mar - Spa", "F Bre - MAO"];
const CHANGED: [&str; 3] = ["A Mar - Spa", "F Bre - MAO", "A Par - Pic"];

/// The game after the message that `raw` makes of a reply code, and the mail that it led to.
fn after(raw: impl Fn(&Post, &Mail) -> String) -> (Post, Vec<Mail>) {
    let post = Post::new(&[]);
    let receipt = post.say("Finch", &OLD.join("\n"));
    post.deliver(&raw(&post, &receipt));
    let sent = post.drain();
    (post, sent)
}

fn after_case(name: &str) -> (Post, Vec<Mail>) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../cases/replies");
    let raw = std::fs::read_to_string(format!("{folder}/{name}.eml")).unwrap();
    let raw = raw.replace("\r\n", "\n").replace("ann@", "finch@");
    after(|_, to| raw.replace("{CODE}", to.code()))
}

fn after_text(text: &str) -> (Post, Vec<Mail>) {
    after(|post, to| {
        format!(
            "{}In-Reply-To: <{}>\n\n{text}\n",
            post.headers("Finch"),
            to.id
        )
    })
}

#[test]
fn a_quotation_with_no_marks_is_not_read() {
    for name in ["yahoo-android", "outlook-danish-own-sent"] {
        assert_eq!(after_case(name).0.on_file("France"), CHANGED, "{name}");
    }
    for introduction in [
        "---- On Mon, 04 Jan 2027 12:05:00 +0000 Finch <finch@example.org> wrote ---",
        "Sent from my Galaxy-------- Original message --------From: Finch <finch@example.org>",
        "Lähettäjä: Finch\nLähetetty: maanantai 4. tammikuuta 2027 12.00\nVastaanottaja: Owl\nAihe: Vienna",
        "Dne 4. 1. 2027 v 12:05 Finch napsal:",
    ] {
        let (post, _) = after_text(&format!(
            "A Par - Pic\n\n{introduction}\nA Par - Gas\nA Mar H"
        ));
        assert_eq!(post.on_file("France"), CHANGED, "{introduction}");
    }
}

#[test]
fn what_a_mail_program_does_to_orders_is_undone() {
    for name in ["outlook-arrow", "samsung-glued"] {
        let orders = after_case(name).0.on_file("France");
        assert_eq!(
            orders,
            ["A Par - Pic", "A Mar - Bur", "F Bre - Eng"],
            "{name}"
        );
    }
}

#[test]
fn a_broadcast_to_one_power_is_a_letter() {
    let (post, sent) = after_case("njudge-broadcast-to");
    assert_eq!(post.on_file("France"), OLD);
    let readers = sent
        .iter()
        .filter(|mail| mail.subject.contains("a letter from"));
    let readers = Vec::from_iter(readers.map(|mail| &*mail.says("A Mar - Pie").to));
    assert_eq!(readers, ["grebe@example.org"]);
}

#[test]
fn press_with_no_clear_audience_goes_to_nobody_and_orders_nothing() {
    let openers = [
        "PRESS +g",
        "DIARY",
        "DIARY RECORD",
        "PRESS TO G FAKE BROADCAST",
        "PRES TO G",
        "BROADCAST\nto G",
    ];
    let written = openers.map(|opener| {
        after_text(&format!(
            "{opener}\nLet us both attack.\nA Par - Pic\nENDPRESS"
        ))
    });
    for (post, sent) in written.into_iter().chain([after_case("njudge-bare-press")]) {
        assert_eq!(post.on_file("France"), OLD);
        let [answer] = &sent[..] else {
            panic!("{sent:?}")
        };
        answer.says("Not done (PRESS)").says("Let us both attack");
        post.judge();
        post.mail("Egret", "Spring 1901")
            .omits("Let us both attack");
    }
}

#[test]
fn postal_press_in_one_word_is_press() {
    let (post, _) = after_text("POSTALPRESS +g\nWe march.\nA Par - Pic\nENDPRESS");
    assert_eq!(post.on_file("France"), OLD);
    post.judge();
    post.mail("Egret", "Spring 1901").says("We march.");
}

#[test]
fn an_unsubscribe_button_works_though_a_machine_sends_it() {
    let (post, sent) = after_case("apple-unsubscribe");
    let finch = post.office.player("Vienna", "Finch");
    assert!(
        post.office
            .mail_subscription("Vienna", &finch)
            .unwrap()
            .unwrap()
            .quiet
    );
    assert!(sent.is_empty());
}
