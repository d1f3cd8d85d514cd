use serde_json::json;

use crate::{Desk, chancery};

const PUZZLE: &str = "Spring 1901\nFrance: A Par - Bur\nGermany: A Mun - Ruh";

#[test]
fn a_puzzle_has_only_the_units_that_it_names() {
    let step = chancery(&["adjudicate", "--format", "json"], PUZZLE).json();
    assert_eq!(
        step["units"],
        json!({ "FRANCE": ["A BUR"], "GERMANY": ["A RUH"] })
    );
    assert_eq!(
        (&step["phase"], &step["next"]),
        (&json!("S1901M"), &json!("F1901M"))
    );
    assert_eq!(
        (&step["retreats"], step.get("winner")),
        (&json!({}), Some(&json!(null)))
    );
}

#[test]
fn a_year_is_run_from_one_position_file() {
    let desk = Desk::new();
    let game = desk.path("game.json");
    let mut position = "examples/spring-1906.json";
    // Each report of moves prints the retreats too, so it is given again for them.
    for season in ["spring", "spring", "fall", "fall", "winter"] {
        let orders = format!("examples/{season}-1906.txt");
        let run = chancery(
            &[
                "adjudicate",
                &orders,
                "--position",
                position,
                "--save",
                &game,
                "--strict",
            ],
            "",
        );
        assert_eq!(run.code, 0, "{}", run.stderr);
        position = &game;
    }
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(&game).unwrap()).unwrap();
    assert_eq!(
        (&saved["phase"], &saved["rules"]),
        (&json!("S1907M"), &json!("1971"))
    );
    assert_eq!(saved["units"]["ITALY"], json!(["F CON", "F TUN"]));
}

#[test]
fn an_unreadable_line_gets_a_caret_and_costs_no_other() {
    let (desk, orders) = (
        Desk::new(),
        "Spring 1901\nFrance: A Par - Bru\nA Mar - Spa\n",
    );
    let run = chancery(&["adjudicate"], orders);
    assert_eq!(run.code, 0);
    assert!(
        run.stdout.contains("A Mar - Spa  succeeds"),
        "{}",
        run.stdout
    );
    insta::assert_snapshot!(run.stderr);

    let next = desk.path("next.json");
    assert_eq!(
        chancery(&["adjudicate", "--strict", "--save", &next], orders).code,
        1
    );
    let unforced = chancery(&["adjudicate", "--save", &next], orders);
    assert_eq!(unforced.code, 1);
    assert!(unforced.stderr.contains("Nothing was saved"));
    assert!(!std::path::Path::new(&next).exists());
    assert_eq!(
        chancery(&["adjudicate", "--save", &next, "--force"], orders).code,
        0
    );
    assert!(std::path::Path::new(&next).exists());
}

#[test]
fn a_seed_is_drawn_once_and_kept_with_the_position() {
    let desk = Desk::new();
    let judged = |from: &[&str], to: &str| {
        let args = [
            "adjudicate",
            "--as=gm",
            "--format=json",
            "--save",
            &desk.path(to),
        ]
        .map(String::from);
        let args = Vec::from_iter(args.iter().map(String::as_str).chain(from.iter().copied()));
        let printed = chancery(&args, "Navy: NMR").json()["seed"].clone();
        let saved: serde_json::Value =
            serde_json::from_slice(&std::fs::read(desk.path(to)).unwrap()).unwrap();
        assert_eq!(printed, saved["seed"]);
        printed.as_u64().unwrap()
    };
    let opening = desk.file("opening.json", r#"{"variant": "para-time"}"#);
    let [one, other] =
        ["one.json", "other.json"].map(|text| judged(&["--position", &opening], text));
    assert_ne!(one, other);
    assert_eq!(
        judged(&["--position", &desk.path("one.json")], "next.json"),
        one
    );
    assert_eq!(
        judged(&["--position", &opening, "--seed", "7"], "next.json"),
        7
    );
}

#[test]
fn an_illegal_order_is_a_result_and_no_failure() {
    let run = chancery(
        &["adjudicate", "--strict"],
        "Spring 1901\nFrance: A Par - Mun",
    );
    assert_eq!(run.code, 0);
    assert!(run.stdout.contains("illegal"));
}

#[test]
fn bad_input_is_named() {
    let refusal = |input: &[u8]| chancery(&["adjudicate"], input);
    refusal(b"").assert_refused(1, "it is empty");
    refusal(b"\x7fELF\x02\x01\x01\0\0\0\x03\0>").assert_refused(1, "a binary file");
    refusal(b"Spring 1901\nPrussia: A Ber H").assert_refused(1, "`Prussia` is not a power");
    refusal(b"France: A Par H\nItaly: A Par H").assert_refused(1, "cannot both stand in Paris");
    refusal(&vec![b'x'; 2 << 20]).assert_refused(1, "limit of 1 MiB");
    chancery(&["adjudicate", "no-such.txt"], "").assert_refused(1, "cannot read no-such.txt");
    chancery(&["adjudicate", "--notation", "x"], PUZZLE).assert_refused(2, "erehwon");
    chancery(&["adjudicate", "--why", "Narnia"], PUZZLE)
        .assert_refused(1, "`Narnia` is not a space");
}

#[test]
fn an_impossible_position_is_refused_at_its_place() {
    let desk = Desk::new();
    let cases = [
        (
            r#"{"units": {"FRANCE": ["F PAR"]}}"#,
            "a fleet cannot stand in Paris",
        ),
        (
            r#"{"units": {"FRANCE": ["F SPA"]}}"#,
            "must be on one of its coasts",
        ),
        (
            r#"{"units": {"FRANCE": ["A XYZ"]}}"#,
            "no space has the code `XYZ`",
        ),
        (
            r#"{"units": {"FRANCE": ["A PAR"], "ITALY": ["A PAR"]}}"#,
            "cannot both stand",
        ),
        (r#"{"units": {"NARNIA": []}}"#, "`NARNIA` is not a power"),
        (
            r#"{"centers": {"FRANCE": ["BUR"]}}"#,
            "Burgundy is not a supply centre",
        ),
        (
            r#"{"centers": {"FRANCE": ["PAR"], "ITALY": ["PAR"]}}"#,
            "cannot have two owners",
        ),
        (
            r#"{"phase": "S1901R", "retreats": {"ITALY": {"A PAR": ["MOS"]}}}"#,
            "next door",
        ),
        (r#"{"phase": "Monday"}"#, "`Monday` is not a phase"),
        (r#"{"units": "#, "this is not a position"),
    ];
    for (position, cause) in cases {
        let run = chancery(
            &["adjudicate", "--position", &desk.file("p.json", position)],
            PUZZLE,
        );
        run.assert_refused(1, cause);
        assert!(run.stderr.contains("p.json:1:"), "{}", run.stderr);
    }
}

#[test]
fn why_takes_a_space_or_leaves_the_file_alone() {
    let file = "examples/unwanted-convoy.txt";
    let all = chancery(&["adjudicate", "--why", file], "");
    assert!(all.stdout.contains("\nNorwegian Sea\n") && all.stdout.contains("\nEdinburgh\n"));
    let one = chancery(
        &[
            "adjudicate",
            file,
            "--why",
            "Barents Sea",
            "--format",
            "json",
        ],
        "",
    )
    .json();
    let spaces: Vec<_> = one["why"]
        .as_array()
        .unwrap()
        .iter()
        .map(|value| &value["space"])
        .collect();
    assert_eq!(spaces, ["BAR", "NWG"]);
}

#[test]
fn an_audit_fails_only_with_a_discrepancy() {
    assert_eq!(chancery(&["audit", "examples/spring-1906.txt"], "").code, 0);
    let run = chancery(
        &[
            "audit",
            "--format",
            "json",
            "examples/fall-1906.txt",
            "examples/spring-1906.txt",
        ],
        "",
    );
    assert_eq!(run.code, 1);
    assert_eq!(run.json()["discrepancies"][0]["text"], "Disband 2");
    chancery(&["audit", "examples/winter-1906.txt"], "")
        .assert_refused(1, "moves before it are missing");
}
