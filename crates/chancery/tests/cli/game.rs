//! Stored games.

use serde_json::{Value, json};

use crate::{Desk, Run, chancery};

impl Desk {
    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        chancery(&[&["--data", &self.path("data")], args].concat(), input)
    }

    /// Runs `chancery game` with the words of `command`, and gives what it prints.
    #[track_caller]
    pub fn game(&self, command: &str, input: &str) -> String {
        let run = self.try_game(command, input);
        assert_eq!(run.code, 0, "{command}: {}{}", run.stderr, run.stdout);
        run.stdout
    }

    pub fn try_game(&self, command: &str, input: &str) -> Run {
        self.run(
            &Vec::from_iter(["game"].into_iter().chain(command.split(' '))),
            input,
        )
    }

    pub fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.game(&format!("{command} --format json"), "")).unwrap()
    }

    fn position(&self, name: &str) -> Value {
        let shown = self.json(&format!("show {name}"));
        Value::from_iter(
            ["phase", "units", "retreats", "centers", "winner"]
                .map(|key| (key, shown[key].clone())),
        )
    }

    pub fn sql(&self, statement: &str) {
        rusqlite::Connection::open(self.path("data/chancery.db"))
            .unwrap()
            .execute_batch(statement)
            .unwrap();
    }
}

/// A game with one unit waiting to retreat.
fn skirmish(name: &str) -> Desk {
    let desk = Desk::new();
    desk.game(&format!("new {name} --player France=Fay"), "");
    desk.game(
        &format!("submit {name} all"),
        "Germany: A Mun - Bur\nFrance: A Par - Pic",
    );
    desk.game(&format!("judge {name}"), "");
    desk.game(
        &format!("submit {name} France"),
        "A Pic - Bur S by A Mar, F Bre - Eng",
    );
    desk.game(&format!("judge {name}"), "");
    desk
}

/// Plays a case through the commands, moving it to another gamesmaster half way.
fn play(case: &Value) -> usize {
    let (mut desk, steps, mut played) = (Desk::new(), case["steps"].as_array().unwrap(), 0);
    let mut start =
        json!({ "phase": steps[0]["phase"], "variant": case["variant"], "rules": case["rules"] });
    (start["units"], start["centers"]) = (case["units"].clone(), case["centers"].clone());
    desk.game(
        &format!(
            "new g --position {}",
            desk.file("start.json", &start.to_string())
        ),
        "",
    );
    for (index, step) in steps.iter().enumerate() {
        let (phase, shown) = (step["phase"].as_str().unwrap(), desk.position("g"));
        if shown["phase"] != phase || !shown["winner"].is_null() {
            continue;
        }
        for (power, orders) in step["orders"].as_object().unwrap() {
            let orders: Vec<_> = orders
                .as_array()
                .unwrap()
                .iter()
                .map(|value| value.as_str().unwrap())
                .collect();
            if !orders.is_empty() {
                desk.game(
                    &format!("submit g {power} --phase {phase}"),
                    &orders.join("\n"),
                );
            }
        }
        if index == steps.len() / 2 {
            let (export, heir) = (desk.game("export g", ""), Desk::new());
            heir.game("import", &export);
            assert_eq!(heir.game("export g", ""), export);
            desk = heir;
        }
        desk.game(&format!("judge g --force --phase {phase}"), "");
        let shown = desk.position("g");
        for (key, expected) in step["expect"].as_object().unwrap() {
            assert_eq!(
                sorted(&shown[key]),
                sorted(expected),
                "{} {phase} {key}",
                case["id"]
            );
        }
        played += 1;
    }
    assert_eq!(desk.run(&["verify"], "").code, 0);
    played
}

fn sorted(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let mut items = items.clone();
            items.sort_by_key(Value::to_string);
            items.into()
        }
        Value::Object(entries) => {
            let full = entries.iter().filter(|entry| *entry.1 != json!([]));
            full.map(|full| (full.0.clone(), sorted(full.1))).collect()
        }
        other => other.clone(),
    }
}

fn play_all(path: &std::path::Path) -> usize {
    let cases = std::fs::read_to_string(path).unwrap();
    cases
        .lines()
        .map(|line| play(&serde_json::from_str(line).unwrap()))
        .sum()
}

#[test]
fn the_printed_turns_reach_their_recorded_positions() {
    assert!(play_all(&crate::root().join("cases/zines.jsonl")) >= 17);
}

#[test]
#[ignore = "needs CHANCERY_GAMES, the path of a case file of real games"]
fn real_games_reach_their_recorded_positions() {
    let phases = play_all(std::env::var("CHANCERY_GAMES").unwrap().as_ref());
    assert!(phases > 0);
    println!("{phases} phases");
}

#[test]
fn every_variant_runs_on_default_settings() {
    let desk = Desk::new();
    for variant in chancery_game::Variant::built_in_names() {
        desk.game(&format!("new {variant} --variant {variant}"), "");
        let before = desk.position(variant);
        desk.try_game(&format!("judge {variant}"), "")
            .assert_refused(1, "nobody has ordered");
        desk.game(&format!("judge {variant} --force"), "");
        assert_ne!(desk.position(variant)["phase"], before["phase"]);
    }
    assert_eq!(desk.json("list").as_array().unwrap().len(), 35);
}

#[test]
fn a_game_keeps_its_variant_as_it_was() {
    let desk = Desk::new();
    let file = desk.file(
        "v.toml",
        &std::fs::read_to_string(crate::root().join("examples/islands.toml")).unwrap(),
    );
    desk.game(&format!("new g --variant {file}"), "");
    std::fs::remove_file(file).unwrap();
    assert!(
        desk.game("submit g Ireland", "F Erin - Irish Sea")
            .contains("F Ire - Iri")
    );
}

#[test]
fn a_preview_changes_nothing_and_a_stale_phase_is_refused() {
    let desk = skirmish("g");
    desk.game("submit g Germany", "A Bur - Bel");
    let before = desk.game("export g", "");
    assert!(desk.game("judge g --preview", "").contains("A Bur R Bel"));
    desk.try_game("judge g --phase F1901M", "")
        .assert_refused(1, "the game is at Fall 1901 Retreats");
    desk.try_game("submit g France --phase F1901M", "A Par H")
        .assert_refused(1, "this is for Fall 1901");
    desk.try_game("judge g --as Nobody", "")
        .assert_refused(1, "no such player");
    assert_eq!(desk.game("export g", ""), before);
}

#[test]
fn of_many_clicks_at_once_only_one_judges() {
    let desk = Desk::new();
    std::thread::scope(|scope| {
        let opened =
            Vec::from_iter((0..4).map(|_| scope.spawn(|| desk.try_game("new g", "").code)));
        assert_eq!(
            opened
                .into_iter()
                .map(|thread| thread.join().unwrap())
                .sum::<i32>(),
            3
        );
    });
    desk.game("submit g France", "A Par - Bur\nFall 1901\nA Bur - Bel");
    std::thread::scope(|scope| {
        (0..6).for_each(|_| drop(scope.spawn(|| desk.try_game("judge g", ""))));
    });
    assert_eq!(desk.position("g")["phase"], "F1901M");
}

#[test]
fn a_report_for_a_chat_comes_with_its_map() {
    let desk = skirmish("g");
    desk.game("press add g France", &"@everyone *look* ".repeat(300));
    desk.game("judge g --force", "");
    let report = desk.json("report g --for discord");
    let messages = report["messages"].as_array().unwrap();
    assert!(
        messages.len() > 2
            && messages
                .iter()
                .all(|value| !value.as_str().unwrap().contains("@everyone"))
    );
    assert!(
        std::fs::read(report["map"].as_str().unwrap())
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    assert!(
        desk.game("report g --phase S1901M --for bbcode", "")
            .contains("[code]\nSpring 1901")
    );
}

#[test]
fn a_broken_game_is_set_aside_and_the_others_go_on() {
    let desk = Desk::new();
    for name in ["a", "b"] {
        desk.game(&format!("new {name} --settings weekly --set start=at-once --set first-season-waits=no --set insurance=none"), "");
    }
    desk.sql("UPDATE games SET state = '{' WHERE name = 'a'");
    let tick = || desk.try_game("tick --now 2027-01-08T18:01:00Z", "");
    let first = tick();
    assert!(
        first.code == 1
            && first.stderr.contains("`a` is damaged")
            && first.stdout.contains("b: Judged Spring 1901.")
    );
    assert!(tick().stderr.is_empty() && desk.game("list", "").contains("SET ASIDE"));
    assert_eq!(
        [
            desk.run(&["verify"], "").code,
            desk.run(&["verify", "--repair"], "").code
        ],
        [1, 0]
    );
    assert!(tick().stdout.contains("a: Judged Spring 1901."));
}

#[test]
fn verify_finds_a_state_or_a_history_that_has_changed() {
    for (damage, cause) in [
        (
            "UPDATE games SET state = json_set(state, '$.revision', 99)",
            "not the one that its history leads to",
        ),
        (
            "DELETE FROM outbox; DELETE FROM entries WHERE number = 3",
            "an entry is missing",
        ),
        (
            "UPDATE entries SET entry = '[]' WHERE number = 2",
            "its history is damaged",
        ),
    ] {
        let desk = skirmish("g");
        desk.sql(damage);
        let run = desk.run(&["verify"], "");
        assert!(
            run.code == 1 && run.stdout.contains(cause),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn a_backup_restores_elsewhere_and_never_overwrites() {
    let (desk, other) = (skirmish("g"), Desk::new());
    let copy = other.path("data/chancery.db");
    assert_eq!(desk.run(&["backup", &copy], "").code, 0);
    assert_eq!(other.game("export g", ""), desk.game("export g", ""));
    desk.run(&["backup", &copy], "")
        .assert_refused(1, "already exists");
    Desk::new()
        .run(&["backup"], "")
        .assert_refused(1, "there are no games in");
}

#[test]
fn only_a_whole_backup_is_restored_and_never_over_games() {
    let (desk, other) = (skirmish("g"), Desk::new());
    let backup = desk.path("backup.db");
    assert_eq!(desk.run(&["backup", &backup], "").code, 0);
    desk.run(&["restore", &backup], "")
        .assert_refused(1, "already has a database");

    let (whole, bad) = (std::fs::read(&backup).unwrap(), other.path("bad.db"));
    other
        .run(&["restore", &bad], "")
        .assert_refused(1, "bad.db");
    for bytes in [&whole[..whole.len() / 2], b"", b"A Par - Bur"] {
        std::fs::write(&bad, bytes).unwrap();
        other
            .run(&["restore", &bad], "")
            .assert_refused(1, "not a whole backup");
    }
    assert!(
        other
            .run(&["restore", &backup], "")
            .stdout
            .contains("1 game: no faults")
    );
    assert_eq!(other.game("export g", ""), desk.game("export g", ""));
}

#[test]
fn a_database_that_is_newer_or_not_ours_is_left_alone() {
    for (change, cause) in [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 7", "not a Chancery database"),
    ] {
        let desk = skirmish("g");
        desk.sql(change);
        let before = std::fs::read(desk.path("data/chancery.db")).unwrap();
        desk.try_game("new h", "").assert_refused(1, cause);
        let restore = ["restore", &desk.path("data/chancery.db")];
        Desk::new().run(&restore, "").assert_refused(1, cause);
        assert_eq!(
            std::fs::read(desk.path("data/chancery.db")).unwrap(),
            before
        );
    }
}

#[test]
fn a_bad_import_says_why_and_stores_nothing() {
    let desk = skirmish("g");
    let export = desk.game("export g", "");
    for (text, cause) in [
        (export.clone(), "already a game called `g`"),
        (export.replace("Fay", "Eve"), "changed or damaged"),
        (
            export.replace("\"chancery_game\":2", "\"chancery_game\":3"),
            "newer version",
        ),
        (export[..export.len() / 2].to_owned(), "not whole JSON"),
        ("[1]".to_owned(), "neither an export nor a saved game"),
        (
            r#"{"id": "x", "map": "modern", "phases": []}"#.to_owned(),
            "give its file with --variant",
        ),
    ] {
        desk.try_game("import", &text).assert_refused(1, cause);
    }
    assert_eq!(desk.json("list").as_array().unwrap().len(), 1);
    let reformatted =
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(&export).unwrap()).unwrap();
    desk.game(
        "import --name h",
        &format!("\u{feff}{}", reformatted.replace('\n', "\r\n")),
    );
    assert_eq!(desk.position("h"), desk.position("g"));
}

#[test]
fn a_saved_game_goes_out_and_comes_back() {
    let desk = skirmish("g");
    desk.game("import --name h", &desk.game("export g --saved-game", ""));
    assert_eq!(desk.position("h"), desk.position("g"));
    assert!(
        desk.game("report h --phase S1901M", "")
            .contains("A Mun - Bur")
    );
}

#[test]
#[ignore = "needs PyPI's diplomacy on PYTHONPATH"]
fn python_loads_our_saved_game_and_we_load_its() {
    let desk = skirmish("g");
    let script = [
        "import json, sys",
        "from diplomacy.utils.export import from_saved_game_format, to_saved_game_format",
        "game = from_saved_game_format(json.load(open(sys.argv[1])))",
        "game.set_orders('GERMANY', ['A BUR R BEL'])",
        "game.process()",
        "print(json.dumps(to_saved_game_format(game)))",
    ];
    let ours = desk.file("ours.json", &desk.game("export g --saved-game", ""));
    let python = std::process::Command::new("python3")
        .args(["-c", &script.join("\n"), &ours])
        .output()
        .unwrap();
    assert!(
        python.status.success(),
        "{}",
        String::from_utf8_lossy(&python.stderr)
    );
    let imported = desk.try_game(
        "import --name h",
        &String::from_utf8(python.stdout).unwrap(),
    );
    assert_eq!((imported.code, imported.stderr.as_str()), (0, ""));
    desk.game("submit g Germany", "A Bur R Bel");
    desk.game("judge g", "");
    assert_eq!(desk.position("h"), desk.position("g"));
}

#[test]
fn an_orphan_is_adopted_from_reports_or_from_what_show_prints() {
    let desk = Desk::new();
    desk.game("adopt a examples/winter-1906.txt examples/spring-1906.txt examples/fall-1906.txt --past examples/past.toml", "");
    let adopted = desk.json("show a");
    assert_eq!(
        (&adopted["phase"], &adopted["powers"][2]["player"]),
        (&json!("S1907M"), &json!("Fay"))
    );
    assert!(desk.game("orders a France", "").contains("SPRING 1907"));
    desk.try_game("adopt b examples/spring-1906.txt", "")
        .assert_refused(1, "no report shows who owns");

    for (desk, name) in [(desk, "a"), (skirmish("g"), "g")] {
        desk.game(
            "adopt typed",
            desk.game(&format!("show {name}"), "")
                .rsplit("\n\n")
                .next()
                .unwrap(),
        );
        assert_eq!(desk.position("typed"), desk.position(name));
    }
    for (typed, cause) in [
        ("Fall 1905\nFrance: A Par\nItaly: A Par", "two units"),
        ("France: A Par", "must name its season"),
        ("Fall 1905\nFrance: A Par, A Xyz", "Xyz"),
    ] {
        Desk::new()
            .try_game("adopt x", typed)
            .assert_refused(1, cause);
    }
}

#[test]
fn an_orphan_is_not_adopted_with_a_unit_left_off() {
    let report = |centers: &str| {
        format!(
            "Fall 1906\nGermany: A Ber H, F Liv H\nFrance: A Par H\n\n\
             Supply centers\nGermany: {centers} (2)\nFrance: Par (1)\n"
        )
    };
    let desk = Desk::new();
    desk.try_game("adopt x", &report("Ber, Kie"))
        .assert_refused(1, "a unit of Germany could not be placed");
    desk.game("adopt x", &report("Ber, Liv"));
    assert_eq!(
        desk.json("show x")["units"]["GERMANY"],
        json!(["A BER", "F LVP"])
    );
}

#[test]
fn a_gamesmaster_who_plays_gets_no_preview_export_or_mail() {
    let desk = Desk::new();
    desk.game("new g --set gamesmaster-plays=yes --player France=Fay", "");
    desk.game("submit g France", "A Par - Bur");
    for command in ["judge g --preview", "export g", "orders g"] {
        desk.try_game(command, "").assert_refused(1, "withheld");
    }
    assert_eq!(desk.json("notices g")["notices"], json!([]));
}
