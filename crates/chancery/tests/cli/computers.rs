//! `chancery advise`, `chancery arena` and `chancery game computer`

use serde_json::json;

use crate::{Desk, Run, chancery};

fn run(words: &str, input: &str) -> Run {
    chancery(&Vec::from_iter(words.split_whitespace()), input)
}

#[test]
fn advice_is_spelt_as_in_saved_games_in_every_phase() {
    for (position, orders) in [
        (
            json!({ "phase": "F1901M", "units": { "FRANCE": ["A GAS"] } }),
            json!(["A GAS - SPA"]),
        ),
        (
            json!({ "phase": "F1901R", "units": { "ITALY": ["A BUR"] }, "retreats": { "FRANCE": { "A BUR": ["BEL", "RUH"] } } }),
            json!(["A BUR R BEL"]),
        ),
        (
            json!({ "phase": "W1901A", "units": {}, "centers": { "FRANCE": ["PAR"] } }),
            json!(["A PAR B"]),
        ),
        (
            json!({ "phase": "W1901A", "units": { "FRANCE": ["A PAR"] }, "centers": { "ITALY": ["ROM"] } }),
            json!(["A PAR D"]),
        ),
        (
            json!({ "phase": "S1902M", "units": { "ITALY": ["A ROM"] } }),
            json!([]),
        ),
    ] {
        let advice = run(
            "advise --position - --power france --format json",
            &position.to_string(),
        );
        assert_eq!(advice.json(), json!({ "orders": { "FRANCE": orders } }));
    }
}

#[test]
fn advice_in_words_can_be_judged() {
    let advice = run("advise --power Russia --level easy --seed 4", "").stdout;
    let judged = run("adjudicate", &advice);
    assert_eq!(
        (advice.lines().count(), judged.code, judged.stderr.as_str()),
        (5, 0, "")
    );
}

#[test]
fn bad_questions_are_refused() {
    run("advise --power Prussia", "").assert_refused(1, "Prussia");
    run("advise --power France --level expert", "").assert_refused(2, "choose `easy` or `strong`");
    run("advise --power Blue --variant para-time", "")
        .assert_refused(1, "cannot play a variant with levels");
    run("arena --last-year 1850", "").assert_refused(1, "the games begin in 1901");
    run("arena stronk --games 1", "").assert_refused(1, "it is not `easy` or `strong`");
}

#[test]
fn an_outside_program_plays_as_the_computer_inside_it_does() {
    let program = format!(
        "'{}' advise --position - --power {{power}} --seed {{seed}} --level easy --format json",
        env!("CARGO_BIN_EXE_chancery")
    );
    let [inside, outside] = ["easy", &program].map(|player| {
        let mut score = chancery(
            &[
                "arena",
                player,
                "--variant",
                "france-vs-austria",
                "--last-year",
                "1904",
                "--format",
                "json",
            ],
            "",
        )
        .json();
        score["seats"].take()
    });
    assert_eq!((inside.as_array().unwrap().len(), &inside), (2, &outside));
}

#[test]
fn a_gamesmaster_seats_computers_and_the_log_is_sound() {
    let desk = Desk::new();
    desk.game(
        "new Trial --variant france-vs-austria --player France=Fay",
        "",
    );
    assert!(
        desk.game("computer Trial", "")
            .contains("Austria is played by a computer (strong)")
    );
    desk.game("submit Trial France", "A Par - Bur");
    assert!(!desk.game("judge Trial", "").contains("NMR"));
    assert_ne!(
        desk.json("show Trial")["units"]["AUSTRIA"],
        json!(["A BUD", "F TRI", "A VIE"])
    );
    desk.try_game("computer Trial", "")
        .assert_refused(1, "every seat has a named player");
    assert_eq!(desk.run(&["verify"], "").code, 0);
}
