//! Everything that the course says is played by the judge.

use chancery_course::{Exercise, LESSONS, PUZZLES, RULES};
use chancery_judge::Outcome;

fn solves(exercise: &Exercise, text: &str) -> bool {
    let (orders, problems) = exercise.read(text);
    assert_eq!(problems, [], "{}", exercise.key);
    exercise.attempt(&orders).is_solved
}

fn lesson(key: &str) -> &'static Exercise {
    LESSONS.iter().find(|lesson| lesson.key == key).unwrap()
}

#[test]
fn each_exercise_is_solved_by_its_answer_and_not_by_waiting() {
    assert!(LESSONS.len() >= 10 && PUZZLES.len() >= 10);
    for exercise in LESSONS.iter().chain(&*PUZZLES) {
        assert!(solves(exercise, &exercise.answer()), "{}", exercise.key);
        assert!(!solves(exercise, ""), "{}", exercise.key);
        let judged = exercise.attempt(&exercise.read(&exercise.answer()).0).game;
        let verdicts = judged.full_view().last_turn().unwrap().verdicts();
        assert!(
            verdicts
                .iter()
                .all(|verdict| !matches!(verdict.outcome, Outcome::Illegal(_))),
            "{}",
            exercise.key
        );
    }
}

#[test]
fn a_lesson_takes_any_orders_that_work_and_no_near_miss() {
    for (key, text, is_solved) in [
        ("centres", "spain to portugal, mao - spa sc, bur-bel", true),
        ("standoffs", "A Ser - Tri, A Vie S A Ser - Tri", true),
        ("support", "A Bur - Bel\nA Pic S A Bur - Bel", true),
        ("support", "A Bur - Bel\nA Pic - Bel", false),
        ("cutting", "A Ser - Rum\nA Bud S A Ser - Rum", false),
        ("convoys", "A Yor - Nwy\nF Nth C A Yor - Nwy", false),
        ("convoys", "F Nth - Nwy\nF Nwg S F Nth - Nwy", false),
        ("retreats", "A Bur - Mun", false),
        ("builds", "Build A Bre\nBuild F Mar", false),
        ("coasts", "F MAO - Spa(nc)", false),
        ("deal", "F Nth - Hol", false),
        ("promises", "F Kie - Hol\nA Ruh S F Kie - Hol", false),
    ] {
        assert_eq!(solves(lesson(key), text), is_solved, "{key}: {text}");
    }
}

#[test]
fn a_learner_cannot_order_the_other_side() {
    assert!(!solves(
        lesson("support"),
        "A Pic - Bel\nGermany: A Bel - Hol"
    ));
}

#[test]
fn each_diagram_shows_what_its_caption_says() {
    for chapter in &*RULES {
        chapter
            .diagrams
            .iter()
            .for_each(|diagram| assert!(diagram.is_true(), "{}", diagram.caption));
        assert_eq!(
            chapter.lesson.as_deref().map(|key| &*lesson(key).key),
            chapter.lesson.as_deref()
        );
    }
}
