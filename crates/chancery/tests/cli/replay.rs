use serde_json::{Value, json};

use crate::chancery;

fn lines(cases: &[Value]) -> String {
    cases.iter().map(|case| format!("{case}\n")).collect()
}

fn case(id: &str, expect: Value) -> Value {
    let step =
        json!({ "phase": "S1901M", "orders": { "FRANCE": ["A PAR - BUR"] }, "expect": expect });
    json!({ "id": id, "units": { "FRANCE": ["A PAR"] }, "steps": [step] })
}

#[test]
fn the_projects_cases_pass() {
    for (file, count) in [
        ("reported", 13),
        ("house-rules", 128),
        ("zines", 11),
        ("variants", 5),
        ("pig", 10),
    ] {
        let run = chancery(&["replay", "--check", &format!("cases/{file}.jsonl")], "");
        assert_eq!(
            (run.code, run.stdout),
            (0, format!("{count} passed, 0 failed\n"))
        );
    }
}

#[test]
fn a_case_that_cannot_be_played_stops_no_other() {
    let bad = json!({ "id": "bad", "rules": "1972", "steps": [] });
    let input = format!(
        "\u{feff}{}not json\r\n\n{}",
        lines(&[bad]),
        lines(&[case("good", json!({}))])
    );
    let run = chancery(&["replay"], input);
    let answers: Vec<Value> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!((run.code, answers.len()), (1, 3));
    assert_eq!(answers[0]["id"], "bad");
    assert!(
        answers[0]["error"]
            .as_str()
            .unwrap()
            .contains("`1972` is not a preset")
    );
    assert!(answers[1]["error"].as_str().unwrap().starts_with("line 2:"));
    assert_eq!(
        answers[2]["steps"][0]["units"],
        json!({ "FRANCE": ["A BUR"] })
    );
}

#[test]
fn phases_that_are_left_out_are_played_with_no_orders() {
    let steps = json!([
        { "phase": "S1901M", "orders": { "FRANCE": ["Army Marseilles to Spain"] } },
        { "phase": "S1901R", "orders": { "FRANCE": ["A SPA - POR"] } },
        { "phase": "W1901A", "orders": { "FRANCE": ["F MAR B"] } },
    ]);
    let answer = chancery(&["replay"], lines(&[json!({ "id": 7, "steps": steps })])).json();
    assert_eq!(answer["id"], 7);
    assert_eq!(
        answer["steps"][2]["units"]["FRANCE"],
        json!(["A PAR", "A SPA", "F BRE", "F MAR"])
    );
}

#[test]
fn a_check_names_what_differs_and_cannot_pass_by_expecting_nothing() {
    let cases = [
        case(
            "right",
            json!({ "units": { "france": ["a bur"], "ITALY": [] }, "winner": null }),
        ),
        case("wrong", json!({ "units": { "FRANCE": ["A PIC"] } })),
        case("winner", json!({ "winner": "FRANCE" })),
        case("empty", json!({})),
        case("misspelt", json!({ "unit": {} })),
    ];
    let run = chancery(&["replay", "--check"], lines(&cases));
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn an_empty_or_binary_file_is_refused() {
    chancery(&["replay"], "\n").assert_refused(1, "it is empty");
    chancery(&["replay"], "[{}]").assert_refused(1, "on one line of its own");
    chancery(&["replay"], b"\x7fELF\0\0\0").assert_refused(1, "a binary file");
}
