//! The feed that open pages follow. Here each request ends once it has caught up.

use chancery_office::{Command, Length, Motion, OrderKind};
use serde_json::Value;

use crate::club::{Club, Reply, Visitor};

fn cursor_of(page: &Reply) -> String {
    let (_, rest) = page.body.split_once("data-cursor=\"").unwrap();
    rest.split_once('"').unwrap().0.to_owned()
}

/// An open page.
struct Follower<'a> {
    visitor: Visitor<'a>,
    feed: String,
    cursor: String,
}

impl<'a> Follower<'a> {
    fn of(page: &str, visitor: Visitor<'a>) -> Self {
        Self {
            cursor: cursor_of(&visitor.get(page)),
            feed: format!("{page}/feed"),
            visitor,
        }
    }

    /// The kinds of the events since it last asked.
    fn news(&mut self) -> Vec<String> {
        let reply = self
            .visitor
            .get(&format!("{}?after={}", self.feed, self.cursor))
            .is(200);
        assert_eq!(reply.headers["content-type"], "text/event-stream");
        if let Some(id) = reply
            .body
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("id: "))
        {
            self.cursor = id.to_owned();
        }
        let events = reply
            .body
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix("data: ")?).ok());
        events
            .map(|event| event["kind"].as_str().unwrap().to_owned())
            .collect()
    }
}

#[test]
fn a_page_hears_once_of_each_thing_that_changes_it() {
    let club = Club::vienna(&[]);
    let [mut egret, mut tern] =
        ["Egret", "Tern"].map(|name| Follower::of("/games/Vienna", club.visitor(name)));
    let power = club.power("Vienna", "France");
    club.write("Finch", &["England"], "Peace?");
    assert_eq!(egret.news(), ["letter"]);
    assert!(egret.news().is_empty() && tern.news().is_empty());

    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "A Par - Bur",
    );
    assert_eq!(tern.news(), ["standings"]);
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "A Par - Pic",
    );
    assert!(tern.news().is_empty(), "a change of orders is secret");

    let commands = [
        (Command::Ready { power, ready: true }, "standings"),
        (
            Command::Propose {
                power,
                motion: Motion::Draw(Vec::new()),
            },
            "proposal",
        ),
        (Command::ExtendBy(Length::days(1)), "deadline"),
        (Command::Judge { force: true }, "report"),
    ];
    for (command, kind) in commands {
        club.decree("Vienna", command);
        let news = tern.news();
        assert!(
            news.iter().any(|heard| heard == kind),
            "no {kind} in {news:?}"
        );
    }
}

#[test]
fn my_games_follows_each_game_and_starts_again_when_the_games_change() {
    let club = Club::vienna(&[]);
    let mut mine = Follower::of("/mine", club.visitor("Egret"));
    club.write("Finch", &["England"], "Peace?");
    assert_eq!(mine.news(), ["letter"]);
    club.open("Ghent", "standard", &[], 1);
    club.join("Ghent", "Egret", &[]);
    assert_eq!(mine.news(), ["reset"]);
    assert!(mine.news().is_empty());
}

#[test]
fn a_browser_that_has_signed_out_hears_what_a_spectator_does() {
    let club = Club::vienna(&[]);
    let mut page = Follower::of("/games/Vienna", club.visitor("Egret"));
    page.visitor.clone().post("/sign-out", &[]).is(303);
    club.write("Finch", &["England"], "Peace?");
    assert!(!page.news().contains(&"letter".to_owned()));
    page.visitor.get("/games/Vienna/feed?after=soon").is(422);
}
