//! The API of a running site, as programs in other languages meet it.

use std::path::Path;
use std::process::{Command, Stdio};

use chancery_office::{Action, Caller, KeyScope, Link, Office, Post};
use chancery_testkit::Operator;
use chancery_testkit::discord::eventually;
use jiff::Timestamp;

use crate::serve::Server;
use crate::{Desk, chancery_in, root};

const NOW: &str = "2027-01-04T12:00:00Z";

fn key_of(office: &Office, name: &str) -> String {
    let now: Timestamp = NOW.parse().unwrap();
    office
        .make_api_key(&office.account(name, now), &KeyScope::default(), now)
        .unwrap()
        .reveal()
        .to_owned()
}

#[test]
fn the_manual_has_the_bot_of_the_examples() {
    let [page, bot] = ["docs/api.md", "examples/bot.py"].map(|path| {
        std::fs::read_to_string(root().join(path))
            .unwrap()
            .replace("\r\n", "\n")
    });
    assert!(page.contains(&format!("```python\n{bot}```")) && bot.lines().count() <= 30);
}

#[test]
#[ignore = "it needs Python"]
fn two_of_the_manuals_python_bots_play_a_game_to_its_end() {
    let desk = Desk::new();
    desk.game(
        "new Duel --variant france-vs-austria --settings daily --set last-year=1903",
        "",
    );
    let (server, office) = (
        Server::start(&desk, NOW),
        Office::open(Path::new(&desk.path("data"))).unwrap(),
    );
    let invitation = office
        .act(
            "Duel",
            Action::MakeLink(Link::Invitation),
            NOW.parse().unwrap(),
        )
        .unwrap()
        .link
        .unwrap();
    let bots = ["Robot", "Golem"].map(|name| {
        let mut bot = Command::new("python3");
        bot.arg(root().join("examples/bot.py")).args([
            &server.url("/api/v1/games/Duel"),
            &key_of(&office, name),
            invitation.reveal(),
        ]);
        bot.env("no_proxy", "*")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    });
    for mut bot in bots {
        eventually("the bot's end", || bot.try_wait().unwrap());
        let output = bot.wait_with_output().unwrap();
        assert!(
            output.status.success()
                && String::from_utf8(output.stdout)
                    .unwrap()
                    .starts_with("Drawn after its last year")
        );
    }
}

#[test]
#[ignore = "it needs schemathesis"]
fn schemathesis_finds_the_description_true() {
    let desk = Desk::new();
    assert_eq!(chancery_in(desk.0.path(), &["demo"], b"").code, 0);
    let (server, office, now) = (
        Server::start(&desk, NOW),
        Office::open(Path::new(&desk.path("data"))).unwrap(),
        NOW.parse().unwrap(),
    );
    let (key, tester) = (key_of(&office, "Tester"), office.account("Tester", now));
    office
        .follow(
            &office.host_link(&Caller::Operator, now).unwrap(),
            &tester,
            now,
        )
        .unwrap();
    office.game_names().unwrap().iter().for_each(|game| {
        office
            .appoint(game, &tester, Post::Gamesmaster, now)
            .unwrap();
    });
    let mut run = Command::new("schemathesis");
    run.current_dir(desk.0.path())
        .arg("--config-file")
        .arg(root().join("crates/chancery/tests/cli/schemathesis.toml"));
    run.args([
        "run",
        &server.url("/api/v1/openapi.json"),
        "--header",
        &format!("Authorization: Bearer {key}"),
    ]);
    run.env("no_proxy", "*").env(
        "SCHEMATHESIS_HOOKS",
        root().join("crates/chancery/tests/cli/schemathesis_hooks.py"),
    );
    assert!(
        run.status().unwrap().success(),
        "{}",
        std::fs::read_to_string(desk.path("log")).unwrap()
    );
}
