use crate::*;

fn ready(story: &mut Story, power: &str) -> Result<(), DeskError> {
    let (power, ready) = (story.power(power), true);
    story.try_as("GM", Command::Ready { power, ready })
}

fn is_ready(story: &Story, power: &str) -> bool {
    let (parts, power) = (story.desk.parts(&Reader::Gamesmaster), story.power(power));
    parts
        .iter()
        .any(|part| part.power == power && part.ready == Some(true))
}

#[test]
fn a_change_that_is_unread_illegal_or_empty_takes_readiness_back() {
    let mut story = Story::new("weekly");
    for change in [
        "A Par - Qqq",
        "A Qqq - Pic",
        "A Par - Mun",
        "A Par - Pic?",
        "CLEAR",
    ] {
        story.order("France", "A Par - Bur");
        ready(&mut story, "France").unwrap();
        for harmless in ["Thanks!", "A Mar - Spa"] {
            story.order("France", harmless);
            assert!(is_ready(&story, "France"));
        }
        check(&story.order("France", change), &["no longer ready"]);
        assert!(!is_ready(&story, "France"), "{change}");
    }
    let refusal = ready(&mut story, "France").unwrap_err();
    assert!(refusal.to_string().contains("no orders on file"));
}

#[test]
fn a_full_set_is_not_complete_while_its_last_change_is_unread() {
    let position = "Spring 1902\nFrance: A Par.\nGermany: A Mun.";
    let mut story = Story::at("weekly judging=when-complete", position);
    story.order("France", "A Par - Bur");
    story.order("France", "A Par - Pci");
    for power in ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"] {
        story.order(power, "A Mun H");
    }
    story.tick();
    assert_eq!(story.phase(), "S1902M");
    story.order("France", "A Par - Pic");
    story.tick();
    assert_eq!(story.phase(), "F1902M");
}

#[test]
fn builds_that_follow_the_open_retreats_are_asked_for() {
    let position = "Fall 1901\nFrance: A Spa, F Por, A Bur.\nGermany: A Mun, A Ruh.\nItaly: A Tyr.";
    let mut story = Story::at("american", position);
    story.order("France", "A Bur H");
    story.order("Italy", "A Tyr H");
    story.order("Germany", "A Mun - Bur, A Ruh S A Mun - Bur");
    story.judge();
    assert_eq!(story.phase(), "F1901R");
    let owed = "Still to order for Winter 1901, as things stand:";
    check(
        &story.order("France", "A Bur R Gas"),
        &[&format!("{owed} 2 builds")],
    );
    check(
        &story.order("England", "Hello"),
        &[&format!("{owed} 3 builds")],
    );
    assert!(ready(&mut story, "England").is_err());
    check(
        &story.order("France", "Build A Par"),
        &[&format!("{owed} 1 build.")],
    );
    check(&story.order("France", "Build F Bre"), &["!Still to order"]);
}
