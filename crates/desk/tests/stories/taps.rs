//! Orders that are saved a tap at a time never bring a season on.

use crate::*;

const TWO_UNITS: &str = "Spring 1902\nFrance: A Par, A Mar.\nGermany: A Mun.";

/// `text` is France's whole set after the tap.
fn tap(story: &mut Story, text: &str) {
    let submit = Command::Submit {
        power: Some(story.power("France")),
        order_kind: OrderKind::Orders,
        text: text.to_owned(),
        via: Via::Tap,
        replace: true,
    };
    story.by("Fay", submit);
    story.tick();
}

fn ready(story: &mut Story, power: &str) {
    let (power, ready) = (story.power(power), true);
    story.by("GM", Command::Ready { power, ready });
    story.tick();
}

fn others_order(story: &mut Story) {
    for power in ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"] {
        story.order(power, "A Mun H");
    }
}

#[test]
fn a_tapped_set_is_not_complete_until_its_player_is_ready() {
    let mut story = Story::at("weekly judging=when-complete", TWO_UNITS);
    others_order(&mut story);
    tap(&mut story, "A Par - Bur\nA Mar - Spa");
    assert_eq!(story.phase(), "S1902M");
    ready(&mut story, "France");
    assert_eq!(story.units("France"), "A BUR, A SPA");
}

#[test]
fn a_tap_takes_readiness_back() {
    let mut story = Story::new("weekly");
    story.all_hold_but("France");
    tap(&mut story, "A Par - Bur");
    ready(&mut story, "France");
    tap(&mut story, "A Par - Pic");
    for power in ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"] {
        ready(&mut story, power);
    }
    assert_eq!(story.phase(), "S1901M");
    ready(&mut story, "France");
    check(&story.units("France"), &["A PIC"]);
}

#[test]
fn taps_count_at_the_deadline_and_get_no_receipt() {
    let mut story = Story::new("weekly");
    story.all_hold_but("France");
    let before = story.mail("Fay");
    tap(&mut story, "A Par - Bur");
    assert_eq!(story.mail("Fay"), before);
    story.wait_until("2027-01-08 18:01");
    check(&story.units("France"), &["A BUR", "A MAR"]);
}

#[test]
fn a_set_that_is_half_tapped_gets_the_reminder() {
    let is_reminded = |text: &str| {
        let mut story = Story::new("weekly");
        tap(&mut story, text);
        let before = story.mail("Fay");
        story.wait_until("2027-01-08 17:59");
        story.mail("Fay") != before
    };
    assert!(is_reminded("A Par - Bur"));
    assert!(!is_reminded("A Par - Bur\nA Mar - Spa\nF Bre - MAO"));
}

#[test]
fn a_first_tap_does_not_end_a_last_call() {
    let mut story = Story::new("weekly first-season-waits=no");
    story.all_hold_but("France");
    story.wait_until("2027-01-08 18:01");
    let until = story.desk.last_call().expect("France is late");
    tap(&mut story, "A Par - Bur");
    assert_eq!(story.desk.due(), Some(until));
    tap(&mut story, "A Par - Bur\nA Mar - Spa");
    ready(&mut story, "France");
    check(&story.units("France"), &["A BUR", "A SPA"]);
}

#[test]
fn a_season_that_is_held_for_a_player_gives_them_the_grace_once() {
    let mut story = Story::new("weekly first-season-waits=yes");
    story.all_hold_but("France");
    story.wait_until("2027-01-20 12:00");
    tap(&mut story, "A Par - Bur");
    let until = story.desk.settings().grace.after(story.now);
    story.wait_until("2027-01-20 12:05");
    tap(&mut story, "A Par - Bur\nA Mar - Spa");
    assert_eq!(story.desk.due(), Some(until));
    story.wait_until("2027-01-23 12:00");
    check(&story.units("France"), &["A BUR", "A SPA"]);
}

#[test]
fn the_taps_of_somebody_who_was_on_time_hold_nothing_up() {
    for settings in [
        "weekly first-season-waits=yes",
        "weekly first-season-waits=no",
    ] {
        let mut story = Story::new(settings);
        story.all_hold_but("France Turkey");
        tap(&mut story, "A Par - Bur");
        story.wait_until("2027-01-08 19:00");
        tap(&mut story, "A Par - Pic");
        story.order("Turkey", "A Con - Bul");
        story.tick();
        assert_eq!(story.phase(), "F1901M", "{settings}");
    }
}
