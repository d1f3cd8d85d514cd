//! The rules, the lessons and the puzzles.

use chancery_course::{LESSONS, PUZZLES};

use crate::club::Club;

#[test]
fn each_exercise_can_be_opened_failed_and_solved_with_no_account_and_no_script() {
    let club = Club::new();
    let guest = club.stranger();
    for exercise in LESSONS.iter().chain(&*PUZZLES) {
        let path = &format!("/learn/{}", exercise.key);
        let send = |orders: &str| {
            guest
                .follow(guest.post(path, &[("text-orders", orders)]))
                .is(200)
        };
        send("").says("Not yet.").says("Show the answer");
        send(
            &guest
                .get(&format!("{path}?answer=1"))
                .says(&exercise.task)
                .field("text-orders"),
        )
        .says("Well done.");
    }
    guest.get("/learn/castling").is(404);
}

#[test]
fn a_try_that_cannot_be_read_comes_back_with_its_fault() {
    let club = Club::new();
    let (guest, text) = (club.stranger(), "A Par - Bur\nA Mar - Xyzzy");
    let page = guest
        .follow(guest.post("/learn/moves", &[("text-orders", text)]))
        .says("Not understood, line 2")
        .omits("Not yet");
    assert_eq!(page.field("text-orders"), text);
}

#[test]
fn each_diagram_of_the_rules_is_drawn() {
    let club = Club::vienna(&[]);
    assert!(
        club.stranger()
            .get("/games/Vienna/rules")
            .body
            .contains("href=\"/learn/rules\"")
    );
    let page = club.stranger().get("/learn/rules").body;
    let paths = Vec::from_iter(
        page.split("<img src=\"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next()),
    );
    let pictures = std::collections::BTreeSet::from_iter(
        paths
            .iter()
            .map(|path| club.stranger().get(path).is(200).body),
    );
    assert_eq!((paths.len(), pictures.len()), (10, 10));
}
