//! What an account chooses to be told, and where.

use crate::club::{Club, Reply, Visitor};

/// Those of RFC 8291's example.
const KEYS: [(&str, &str); 2] = [
    (
        "p256dh",
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    ),
    ("auth", "BTBZMqHH6r4Tts7J_aSIgg"),
];

fn subscribe(visitor: &Visitor, endpoint: &str) -> Reply {
    visitor.post(
        "/account/device",
        &[KEYS[0], KEYS[1], ("endpoint", endpoint)],
    )
}

/// The titles of those that are due in a minute. Nothing is sent.
fn pushes(club: &Club) -> Vec<String> {
    club.wait_seconds(60);
    let pushes = club
        .office
        .take_pushes(club.now(), 100)
        .unwrap()
        .unwrap_or_default();
    pushes.into_iter().map(|push| push.alert.title).collect()
}

#[test]
fn a_subscriptions_address_must_be_a_public_https_one() {
    let club = Club::new();
    let finch = club.visitor("Finch");
    let hosts = [
        "localhost",
        "a.localhost.",
        "printer.local",
        "nas",
        "127.0.0.1",
        "0x7f.1",
        "2130706433",
        "[::1]",
        "a@push.example.org",
    ];
    let others = ["http://push.example.org/1", "push.example.org", "https://"].map(str::to_owned);
    for endpoint in hosts
        .map(|host| format!("https://{host}/1"))
        .iter()
        .chain(&others)
    {
        assert!(
            !club.is_changed_by(|| drop(subscribe(&finch, endpoint).is(422).says("https"))),
            "{endpoint}"
        );
    }
    finch
        .post(
            "/account/device",
            &[
                ("endpoint", "https://push.example.org/1"),
                ("auth", "short"),
            ],
        )
        .is(422);
    subscribe(&finch, "https://push.example.org/1").is(204);
}

#[test]
fn an_account_gets_the_pushes_that_it_chooses_until_it_signs_out() {
    let club = Club::vienna(&[]);
    let egret = club.visitor("Egret");
    subscribe(&egret, "https://push.example.org/1").is(204);
    egret
        .post("/account/notices", &[("results-push", "yes")])
        .is(303);
    club.write("Finch", &["England"], "Peace?");
    club.play("Vienna", "France: A Par H");
    assert_eq!(pushes(&club), ["Vienna: the results are in"]);
    egret.post("/sign-out", &[]).is(303);
    club.play("Vienna", "France: A Par H");
    assert_eq!(pushes(&club), [""; 0]);
}

#[test]
fn one_confirmed_address_serves_the_games_of_today_and_tomorrow() {
    let club = Club::vienna(&[]);
    let egret = club.visitor("Egret");
    let change = |fields: &[(&str, &str)]| egret.post("/account/address", fields);
    change(&[("address", "egret@example.org")])
        .is(422)
        .says("sends no mail");
    club.office
        .set_own_address(&"judge@example.org".parse().unwrap())
        .unwrap();
    change(&[("address", "egret@example.org")]).is(303);
    assert!(change(&[("do", "confirm"), ("code", "GUESSED")]).status >= 400);
    egret.get("/games/Vienna/mail").omits("egret@example.org");

    let text = club.office.waiting_outside_games().unwrap()[0].doc.plain();
    let code = text
        .lines()
        .map(str::trim)
        .find(|line| line.len() == 10 && !line.contains(' '))
        .unwrap();
    change(&[("do", "confirm"), ("code", &code.to_lowercase())]).is(303);
    club.open("Ghent", "standard", &[], 1);
    club.seat("Ghent", &[("Egret", &["Italy"])]);
    let pages = || {
        ["Vienna", "Ghent"].map(|game| {
            egret
                .get(&format!("/games/{game}/mail"))
                .body
                .contains("egret@example.org")
        })
    };
    assert_eq!(pages(), [true; 2]);
    change(&[("do", "remove")]).is(303);
    assert_eq!(pages(), [false; 2]);
}
