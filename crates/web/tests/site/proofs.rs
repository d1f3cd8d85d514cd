//! The prover, in the sandbox and the API.

use serde_json::json;

use crate::club::{Club, Fields, Reply};

fn ask(club: &Club, fields: Fields) -> Reply {
    let stranger = club.stranger();
    stranger.follow(stranger.post("/sandbox", &[fields, &[("do", "prove")]].concat()))
}

#[test]
fn an_answer_has_a_link_of_its_own_and_stores_nothing() {
    let club = Club::new();
    let changed = club.is_changed_by(|| {
        let question = [("ask", "take"), ("about", "BUR"), ("side", "FRANCE")];
        let link = ask(&club, &question)
            .says("France can take Burgundy in Spring 1901")
            .handout();
        club.stranger().get(&link).says("Forced");
        ask(
            &club,
            &[&question[..], &[("text-orders", "France: A Par - Bur")]].concat(),
        )
        .says("can be beaten. The reply is Germany's A Mun - Bur");
    });
    assert!(!changed);
}

#[test]
fn a_question_that_cannot_be_asked_keeps_the_orders() {
    let club = Club::new();
    let orders = ("text-orders", "France: A Par - Bxr");
    ask(&club, &[("ask", "line"), ("side", "FRANCE"), orders])
        .says("In the orders, line 1")
        .says("A Par - Bxr");
    ask(&club, &[("ask", "keep"), ("about", "PAR")]).says("Name the side");
}

#[test]
fn a_copy_of_a_hidden_board_says_what_was_not_counted() {
    let question = [
        ("variant", "fog-of-war"),
        ("ask", "take"),
        ("about", "BUR"),
        ("side", "FRANCE"),
    ];
    ask(&Club::new(), &question).says("Any that are hidden from you could change the answer");
}

#[test]
fn the_api_answers_as_the_command_does() {
    let club = Club::new();
    let prove = |question| club.stranger().call("/api/v1/prove", question);
    let position = json!({"phase": "S1910M", "units": {"ENGLAND": ["F MAO", "F POR", "F NAO"]}, "centers": {"ENGLAND": ["POR"]}});
    let answer = prove(json!({"ask": "line", "side": ["ENGLAND"], "position": position}))
        .is(200)
        .json();
    assert_eq!(
        (&answer["verdict"], &answer["breach"]["kind"]),
        (&json!("breaks"), &json!("attack"))
    );

    let answer = prove(json!({"ask": "take", "space": "Spain", "side": ["France"]})).json();
    assert_eq!(
        answer["orders"],
        json!({"FRANCE": ["F BRE H", "A MAR - SPA", "A PAR H"]})
    );
    prove(json!({"ask": "win", "side": ["FRANCE"]}))
        .is(422)
        .says("is not a question");
}
