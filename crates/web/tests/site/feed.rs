//! A game's events, its conversations, and what each caller may do.

use chancery_office::{Command, OrderKind};
use serde_json::{Value, json};

use crate::club::{Club, Visitor};

const GAME: &str = "/api/v1/games/Vienna";

fn column(visitor: &Visitor, path: &str, key: &str) -> Vec<Value> {
    visitor
        .get(&format!("{GAME}/{path}"))
        .is(200)
        .json()
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[test]
fn a_cursor_gives_each_event_once_and_counts_nobody_elses() {
    let club = Club::vienna(&[]);
    let (finch, egret, tern) = (
        club.visitor("Finch"),
        club.visitor("Egret"),
        club.visitor("Tern"),
    );
    let start = column(&tern, "events", "cursor").pop().unwrap();
    let later = format!("events?after={}", start.as_str().unwrap());
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Sealed,
        "A Par - Bur",
    );
    club.write("Finch", &["England"], "Peace?");
    assert_eq!(column(&finch, &later, "kind"), ["orders", "letter"]);
    assert_eq!(column(&egret, &later, "kind"), ["letter"]);
    assert_eq!(column(&tern, &later, "kind"), [""; 0]);

    club.decree("Vienna", Command::Judge { force: true });
    assert!(column(&tern, &later, "kind").contains(&json!("report")));
    assert_eq!(
        column(&tern, &later, "cursor"),
        column(&club.stranger(), &later, "cursor")
    );
    tern.get(&format!("{GAME}/events?after=soon"))
        .is(422)
        .says("is not a cursor");
}

#[test]
fn letters_have_ids_and_read_marks_and_come_a_page_at_a_time() {
    let club = Club::vienna(&[]);
    let (egret, tern) = (club.visitor("Egret"), club.visitor("Tern"));
    (1..=40).for_each(|number| {
        club.wait_seconds(5);
        club.write("Finch", &["England"], &format!("Number {number}."));
    });
    club.write("Finch", &["England", "Germany"], "All three?");
    assert_eq!(
        column(&egret, "conversations", "id"),
        ["ENGLAND+FRANCE+GERMANY", "ENGLAND+FRANCE"]
    );
    assert_eq!(column(&egret, "conversations", "unread"), [1, 40]);
    assert_eq!(
        column(&club.visitor("Finch"), "conversations", "unread"),
        [0, 0]
    );
    assert_eq!(
        column(&egret, "letters?limit=2&before=ENGLAND%2BFRANCE:10", "text"),
        ["Number 8.", "Number 9."]
    );
    assert_eq!(
        column(&tern, "letters?before=ENGLAND%2BFRANCE:10", "text"),
        [""; 0]
    );

    egret
        .call(
            &format!("{GAME}/read"),
            json!({ "letter": "ENGLAND+FRANCE:38" }),
        )
        .is(200);
    assert_eq!(column(&egret, "conversations", "unread"), [1, 2]);
    assert_eq!(
        column(&club.visitor("Grebe"), "conversations", "unread"),
        [1]
    );
}

#[test]
fn each_caller_is_offered_what_they_may_do() {
    let club = Club::vienna(&[("spectator-press", "yes")]);
    let may = |visitor: Visitor, action: &str| {
        column(&visitor, "actions", "action").contains(&json!(action))
    };
    let who =
        |action: &str| ["Finch", "Owl", "Spectator"].map(|name| may(club.visitor(name), action));
    assert_eq!(who("submit"), [true, true, false]);
    assert_eq!(who("judge"), [false, true, false]);
    assert_eq!(who("press"), [true, true, true]);
    assert!(!may(club.stranger(), "press"));
    club.decree(
        "Vienna",
        Command::Cancel {
            reason: "Enough".to_owned(),
        },
    );
    assert_eq!(who("submit"), [false; 3]);
}
