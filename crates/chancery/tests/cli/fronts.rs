//! One text is understood in one way, whichever front it comes by.

use std::collections::BTreeSet;
use std::path::Path;

use chancery_game::Variant;
use chancery_office::{Action, Caller, Office, OwnMail, Purpose};
use chancery_testkit::{Dice, Operator};
use serde_json::{Value, json};

use crate::Desk;
use crate::serve::{Server, Visitor};

const NOW: &str = "2027-01-04T12:00:00Z";
const TEXTS: u64 = 24;

/// What a text is put together from. `X` and `Y` stand for orders.
const LINES: [&str; 14] = [
    "X",
    "X, Y",
    "a) X\nb) Y",
    "EDIT: X",
    "X to get a build",
    "X, no, Pic",
    "X?",
    "X instead of Y",
    "I told England X",
    "> X",
    "Old orders:\nX\n",
    "See you in Fall 1901!",
    "Germany first!",
    "IF I own Par\nX\nENDIF",
];
const ORDERS: [&str; 7] = [
    "A Par - Bur",
    "Army Paris, move to Gascony",
    "A Mar à Spa",
    "A Mar SA Par-Bur",
    "F Bre - EC",
    "the Brest ship to MAO",
    "F Bre - Qqq",
];

fn text(dice: &mut Dice) -> String {
    let mut line = || {
        let [line, x, y] = [&LINES[..], &ORDERS, &ORDERS].map(|it| *dice.pick(it).unwrap());
        line.replace('X', x).replace('Y', y)
    };
    [line(), line(), line(), line()].join("\n")
}

/// The orders that do more than hold.
fn deeds<'a>(orders: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let moving = orders.filter(|order| order.split(' ').count() > 3);
    moving.map(str::to_owned).collect()
}

fn column(rows: &Value, key: &str) -> BTreeSet<String> {
    let rows = rows.as_array().into_iter().flatten();
    deeds(rows.filter_map(|value| value[key].as_str()))
}

fn between<'a>(page: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    let pieces = page.split(start).skip(1);
    pieces.filter_map(move |piece| Some(piece.split_once(end)?.0))
}

/// A game in which Finch plays France, with a way in by each front.
struct Fronts {
    desk: Desk,
    server: Server,
    finch: Visitor,
}

impl Fronts {
    fn new() -> Self {
        let (desk, now) = (Desk::new(), NOW.parse().unwrap());
        desk.game("new Ghent --set start=gamesmaster", "");
        let office = Office::open(Path::new(&desk.path("data"))).unwrap();
        let account = office.account("Finch", now);
        let act = |action| {
            office
                .execute(&Caller::Account(account.clone()), "Ghent", action, now)
                .unwrap()
        };
        let preferences = vec![vec![Variant::standard().power("FRANCE").unwrap()]];
        desk.game("open Ghent", "");
        act(Action::SignUp {
            preferences,
            as_standby: false,
            invitation: None,
        });
        desk.game("start Ghent", "");
        desk.game("address Ghent Finch finch@example.org", "");
        act(Action::ChangeOwnMail(OwnMail::Password(
            "open-sesame".to_owned(),
        )));
        let session = office.open_session(&account, now).unwrap();
        let key = office.renew(&account, Purpose::Api, now).unwrap();
        Self {
            server: Server::start(&desk, NOW),
            finch: Visitor::new(&session, &key),
            desk,
        }
    }

    fn post(&self, path: &str, fields: &[(&str, &str)]) -> String {
        self.finch.post(&self.server, path, fields)
    }

    fn call(&self, path: &str, body: Value) -> Value {
        self.finch.call(&self.server, path, body)
    }

    /// What `send` leaves on an empty file.
    fn filed<T>(&self, send: impl FnOnce() -> T) -> BTreeSet<String> {
        self.desk.game("submit Ghent France", "CLEAR");
        send();
        let receipts = self.desk.json("orders Ghent France");
        column(&receipts["receipts"][0]["parts"][0]["lines"], "text")
    }

    fn readings(&self, text: &str) -> [(&'static str, BTreeSet<String>); 7] {
        let (desk, headed) = (&self.desk, format!("Spring 1901\nFrance:\n{text}"));
        let opening = desk.file("opening.json", "{}");
        let judged = desk.run(
            &["adjudicate", "--position", &opening, "--format", "json"],
            &headed,
        );
        let position = "Spring 1901\nFrance: A Par, A Mar, F Bre.";
        let trial = [
            ("text-position", position),
            ("text-orders", &headed),
            ("do", "judge"),
        ];
        let trial = self.post("/sandbox", &trial);
        let stateless = self.call("/api/v1/adjudicate", json!({ "orders": headed }));
        let form = [("power", "FRANCE"), ("text-S1901M", text)];
        let sent = json!({ "power": "FRANCE", "phase": "S1901M", "orders": text });
        let mail = format!(
            "From: finch@example.org\nContent-Type: text/plain; charset=utf-8\n\n\
             SIGNON FGhent open-sesame\n{text}\n"
        );
        [
            ("adjudicate", column(&judged.json()["results"], "order")),
            (
                "sandbox",
                deeds(between(&trial, r#"<span class="order">"#, '<')),
            ),
            (
                "API, stateless",
                column(&stateless["season"]["results"], "order"),
            ),
            (
                "game submit",
                self.filed(|| desk.try_game("submit Ghent France", text)),
            ),
            (
                "site",
                self.filed(|| self.post("/games/Ghent/orders", &form)),
            ),
            (
                "API",
                self.filed(|| self.call("/api/v1/games/Ghent/orders", sent)),
            ),
            ("mail", self.filed(|| desk.run(&["mail", "receive"], mail))),
        ]
    }
}

#[test]
fn every_front_reads_a_text_alike() {
    let (fronts, mut seen) = (Fronts::new(), BTreeSet::new());
    for seed in 0..TEXTS {
        let text = text(&mut Dice::new(seed));
        let [(_, first), others @ ..] = fronts.readings(&text);
        for (front, orders) in others {
            assert_eq!(orders, first, "{front}, with seed {seed}:\n{text}");
        }
        seen.extend(first);
    }
    assert_eq!(seen.len(), ORDERS.len() - 1, "{seen:?}");
}
