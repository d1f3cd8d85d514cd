//! The files that other programs write, in `cases/files`.

use crate::{Desk, root};

fn sample(name: &str) -> String {
    root()
        .join("cases/files")
        .join(name)
        .to_str()
        .unwrap()
        .to_owned()
}

#[test]
fn saved_games_with_loose_retreats_and_draws_are_imported() {
    let (desk, mut lines) = (Desk::new(), String::new());
    for (name, stage, phase) in [
        ("empty-retreat", "playing", "W1901A"),
        ("loose-retreats", "playing", "F1901M"),
        ("drawn", "ended", "F1901M"),
    ] {
        let file = sample(&format!("saved-{name}-1.json"));
        let run = desk.run(&["game", "import", &file, "--name", name], "");
        let game = desk.json(&format!("show {name}"));
        assert_eq!(
            (run.stderr.as_str(), &game["stage"], &game["phase"]),
            ("", &stage.into(), &phase.into())
        );
        let json: serde_json::Value =
            serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        lines += &format!("{json}\n");
    }
    assert!(
        desk.json("show drawn")["ending"]
            .as_str()
            .unwrap()
            .starts_with("Drawn by Austria, England")
    );
    desk.try_game("import --name all", &format!("{lines}{{}}"))
        .assert_refused(1, "in game 4 of the file");
    assert_eq!(
        desk.game("import --name all", &lines),
        "3 games are imported: all-1, all-2, all-3.\n"
    );
}

#[test]
fn a_saved_game_with_no_retreats_listed_takes_them_from_the_rules() {
    let text = std::fs::read(sample("saved-loose-retreats-1.json")).unwrap();
    let (desk, mut saved) = (
        Desk::new(),
        serde_json::from_slice::<serde_json::Value>(&text).unwrap(),
    );
    saved["phases"][1]["state"]
        .as_object_mut()
        .unwrap()
        .remove("retreats");
    desk.game("import --name g", &saved.to_string());
    assert!(desk.game("report g", "").contains("Sil"));
}

#[test]
fn a_saved_game_has_the_hashes_that_python_gave_it() {
    let (desk, file) = (Desk::new(), sample("saved-loose-retreats-1.json"));
    desk.says(&["game", "import", &file, "--name", "g"], "");
    let theirs: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let ours = desk.json("export g --saved-game");
    for index in 0..3 {
        let [ours, theirs] = [&ours, &theirs].map(|value| {
            value["phases"][index]["state"]["zobrist_hash"]
                .as_str()
                .unwrap()
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn other_judges_results_are_audited() {
    let desk = Desk::new();
    for name in [
        "jdip-results-1.txt",
        "backstabbr-winter-1.txt",
        "joined-verbs-1.txt",
    ] {
        desk.says(&["audit", "--strict", &sample(name)], "");
    }
    assert_eq!(
        desk.run(&["audit", &sample("unread-marks-1.txt")], "").code,
        1
    );
    for false_mark in [
        "A Par - Bur Standoff",
        "A par -> bur Bounced with mun (1 against 1).",
    ] {
        assert_eq!(
            desk.run(&["audit"], format!("Spring 1901\nFrance: {false_mark}"))
                .code,
            1
        );
    }
}

#[test]
fn a_listing_of_the_open_season_is_not_judged() {
    let (desk, opening) = (Desk::new(), root().join("examples/opening.json"));
    desk.says(
        &[
            "game",
            "adopt",
            "g",
            &sample("open-season-listing-1.txt"),
            "--position",
            opening.to_str().unwrap(),
        ],
        "",
    );
    assert_eq!(desk.json("show g")["phase"], "F1901M");
}

#[test]
fn spreadsheets_are_read_in_other_peoples_words() {
    let desk = Desk::new();
    desk.says(&["records", "import", &sample("results-words-1.csv")], "");
    let drawn = "Game,Country,Last,First,Centers,Result\nW2,Italy,Grey,Heron,17,2-way draw\nW2,France,Small,Wren,17,Draw (2)";
    desk.says(&["records", "import"], drawn);
    desk.says(&["records", "export", "all.csv"], "");
    let all = std::fs::read_to_string(desk.path("all.csv"))
        .unwrap()
        .replace('"', "");
    assert!(
        all.contains("W1,Germany,Ibis,0,eliminated") && all.contains("W2,Italy,Heron Grey,17,draw")
    );

    desk.says(&["zine", "new", "z"], "");
    for name in ["subscribers-headings-1.csv", "subscribers-headings-3.csv"] {
        desk.says(&["zine", "subscriber", "import", &sample(name)], "");
    }
    desk.says(&["zine", "subscriber", "import"], "Last,First\nBrown,Otter");
    desk.says(
        &["zine", "subscriber", "import"],
        "\"Last,First\",Email\n\"Red, Lynx\",\n\"Small, Jenny\",wren@example.org",
    );
    let list = desk
        .says(&["zine", "subscriber", "export"], "")
        .replace('"', "");
    for wanted in [
        "Heron Grey,C,heron@example.org,1 Weir Lane\nOxford OX1 1AA",
        "Wren Small,C,wren@example.org",
        "Otter Brown",
        "Lynx Red",
    ] {
        assert!(list.contains(wanted) && !list.contains("Jenny"), "{list}");
    }
}

#[test]
#[ignore = "needs PyPI's diplomacy on PYTHONPATH"]
fn python_finds_our_saved_games_valid_on_its_own_maps() {
    let desk = Desk::new();
    let python = |arguments: &[&str]| {
        let script = root().join("crates/chancery/tests/cli/peer.py");
        let run = crate::Run::from(
            std::process::Command::new("python3")
                .arg(script)
                .args(arguments)
                .output()
                .unwrap(),
        );
        assert_eq!(run.code, 0, "{arguments:?}: {}", run.stderr);
        run.stdout
    };
    let maps = python(&["maps"]);
    for map in ["standard", "standard_france_austria", "empire"] {
        desk.says(
            &[
                "variant",
                "import",
                &format!("{}/{map}.map", maps.trim()),
                "--out",
                "variant.toml",
            ],
            "",
        );
        let variant = if map == "standard" {
            map
        } else {
            "variant.toml"
        };
        desk.says(
            &["game", "import", "--name", map, "--variant", variant],
            &python(&["play", map]),
        );
        desk.says(
            &["game", "export", map, "--saved-game", "--out", "ours.json"],
            "",
        );
        python(&["check", &desk.path("ours.json")]);
        if map == "empire" {
            desk.says(
                &[
                    "game",
                    "import",
                    &sample("empire-saved-game.json"),
                    "--name",
                    "e",
                    "--variant",
                    variant,
                ],
                "",
            );
        }
    }
}
