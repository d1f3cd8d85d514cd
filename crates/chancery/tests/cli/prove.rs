//! `chancery prove`

use serde_json::{Value, json};

use crate::{Desk, Run, chancery, root};

fn prove(words: &str, input: &str) -> Run {
    let words = ["prove"].into_iter().chain(words.split_whitespace());
    chancery(&Vec::from_iter(words), input)
}

#[test]
fn the_cases_get_their_verdicts() {
    let desk = Desk::new();
    let cases = std::fs::read_to_string(root().join("cases/proofs/forced.jsonl")).unwrap();
    for case in cases
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let position = desk.file("position.json", &case["position"].to_string());
        let [goal, space, side] = ["goal", "space", "side"].map(|key| case[key].as_str().unwrap());
        let answer = chancery(
            &[
                "prove",
                goal,
                space,
                "--side",
                side,
                "--position",
                &position,
                "--format",
                "json",
            ],
            "",
        )
        .json();
        assert_eq!(answer["verdict"], case["verdict"], "{}", case["id"]);
        assert_eq!(answer["orders"].is_object(), case["verdict"] == "forced");
        assert_eq!(answer["odds"].is_object(), case["verdict"] == "not-forced");
    }
}

#[test]
fn a_guess_comes_with_its_odds_and_a_proposal_with_its_refutation() {
    let orders = "Fall 1905\nFrance: A Bur - Mun\nGermany: A Ruh H";
    let answer = prove("take Munich - --side france --format json", orders).json();
    assert_eq!(answer["verdict"], "not-forced");
    assert_eq!(answer["refutation"], json!({"GERMANY": ["A RUH - MUN"]}));
    assert_eq!(answer["odds"]["fraction"], json!([0, 1]));
}

#[test]
fn the_house_rules_decide() {
    // Under the rules of 1971, one lost fleet stops a convoy that has two routes.
    let orders =
        "England: A Lon - Bel, F Nth C A Lon - Bel, F Eng C A Lon - Bel\nFrance: F Iri H, F MAO H";
    let refutation = |rules| {
        prove(
            &format!("take Bel - --side England --rules {rules} --format json"),
            orders,
        )
        .json()["refutation"]
            .take()
    };
    assert_eq!(refutation("modern"), Value::Null);
    assert!(refutation("1971").is_object());
}

#[test]
fn each_later_reply_says_when_it_fits() {
    let desk = Desk::new();
    let units =
        json!({"RUSSIA": ["A TYR", "A SIL", "A UKR", "A WAR"], "AUSTRIA": ["A MUN", "A BOH"]});
    let position = desk.file(
        "position.json",
        &json!({"phase": "S1905M", "units": units}).to_string(),
    );
    let run = chancery(
        &[
            "prove",
            "take",
            "Bud",
            "--side",
            "Russia",
            "--seasons",
            "2",
            "--position",
            &position,
        ],
        "",
    );
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn the_limit_is_named() {
    let answer = prove(
        "take Mun --side Austria --seasons 4 --steps 2000 --format json",
        "",
    )
    .json();
    assert_eq!(
        (&answer["verdict"], &answer["limit"]),
        (&json!("unknown"), &json!(2000))
    );
    assert_eq!(
        answer["reason"],
        "the search reached its limit of 2,000 steps"
    );
}

#[test]
fn it_knows_only_what_the_asker_may_see() {
    let verdict = |viewer| {
        prove(
            &format!("take Bur --side France --variant blind --as {viewer} --format json"),
            "",
        )
        .json()["verdict"]
            .take()
    };
    assert_eq!(
        [verdict("France"), verdict("gamesmaster")],
        ["unknown", "forced"]
    );
}

#[test]
fn a_bad_question_is_named() {
    for (words, input, cause) in [
        (
            "take Atlantis --side France",
            "",
            "`Atlantis` is not a space",
        ),
        ("take Bur --side Prussia", "", "Prussia"),
        (
            "destroy Bur --side France",
            "",
            "there is no unit in Burgundy",
        ),
        ("take Bur --side France --seasons 9", "", "1 to 4 seasons"),
        (
            "take Bur - --side France",
            "France: A Par - Mos",
            "`A Par - Mos` cannot be tested",
        ),
        (
            "take Bur - --side France",
            "France: A Par - Bxr",
            "an order could not be read",
        ),
        (
            "line - --side France",
            "Germany: A Mun H",
            "none of the orders is the side's",
        ),
        (
            "line --side France --no-fleets-from Oz",
            "",
            "`Oz` is not a space",
        ),
    ] {
        prove(words, input).assert_refused(1, cause);
    }
}
