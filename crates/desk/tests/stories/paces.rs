//! Games whose deadlines count from the results. Each story opens at noon on 4 January.

use jiff::SignedDuration;

use crate::*;

fn tick_at(story: &mut Story, time: &str) {
    story.now = story.moment(&format!("2027-01-04 {time}"));
    story.tick();
}

#[test]
fn a_live_deadline_counts_from_the_results_to_the_second() {
    let mut story = Story::new("live");
    story.assert_deadline("2027-01-04 12:10");
    story.all_hold_but("");
    tick_at(&mut story, "12:10:01");
    assert_eq!(story.phase(), "F1901M");
    story.assert_deadline("2027-01-04 12:20:01");

    story.all_hold_but("France");
    story.order("France", "A Mar - Spa");
    story.now = story.moment("2027-01-04 12:13:37") + SignedDuration::from_millis(250);
    story.judge();
    assert_eq!(story.phase(), "W1901A");
    story.assert_deadline("2027-01-04 12:16:37");
}

#[test]
fn a_weekly_games_reminder_last_call_and_grace_shrink_to_a_fast_pace() {
    let fast = "weekly moves=20 minutes after the results; retreats=none; adjustments=none; first-season-waits=no";
    let mut story = Story::new(fast);
    story.all_hold_but("France");
    assert_eq!(story.desk.due(), Some(story.moment("2027-01-04 12:15")));
    story.wait_until("2027-01-04 12:24");
    assert_eq!(
        story.desk.last_call(),
        Some(story.moment("2027-01-04 12:25"))
    );
    story.wait_until("2027-01-04 12:25");
    story.assert_deadline("2027-01-04 12:45");

    tick_at(&mut story, "12:51");
    assert_eq!(story.phase(), "F1901M");
    story.assert_deadline("2027-01-04 13:11");
    check(
        &flat(&story.desk.procedure()),
        &[
            "Moves are due 20 minutes after the results.",
            "and 5 minutes more",
            "over 5 minutes late is put off by 20 minutes",
        ],
    );
}

#[test]
fn a_daily_game_goes_on_without_an_absent_player_and_keeps_off_a_holiday() {
    let mut story = Story::new("daily");
    story.all_hold_but("France");
    story.wait_until("2027-01-05 14:00");
    story.assert_deadline("2027-01-06 14:00");
    let (power, from, to) = (
        story.power("Italy"),
        story.moment("2027-01-06"),
        story.moment("2027-01-08 09:00"),
    );
    story.by("Ivo", Command::BookAbsence { power, from, to });
    story.assert_deadline("2027-01-08 09:00");
}

#[test]
fn gunboat_names_nobody_and_has_no_talk() {
    let story = Story::new("gunboat");
    story.assert_deadline("2027-01-05 12:00");
    assert!(story.desk.is_anonymous() && !story.desk.allows_letters());
    assert_eq!(story.desk.settings().press, Color::None);
}

#[test]
fn results_that_are_a_moment_late_do_not_cost_a_turn_of_the_schedule() {
    for (judged, next) in [("12:10:01", "12:20"), ("12:12", "12:30")] {
        let mut story =
            Story::new("by-hand moves=every 10 minutes; minimum=10 minutes; judging=at-deadline");
        story.all_hold_but("");
        tick_at(&mut story, judged);
        story.assert_deadline(&format!("2027-01-04 {next}"));
    }
}

#[test]
fn settings_that_would_stall_a_fast_game_are_refused_together() {
    let mut story = Story::new("weekly");
    let refusal = story.try_as(
        "GM",
        Command::Configure(Box::new(settings("weekly moves=every 10 minutes"))),
    );
    check(
        &refusal.unwrap_err().to_string(),
        &[
            "`minimum` is 3 days",
            "`insurance` is 6 hours",
            "`retreats` is every day",
            "`adjustments` is every day",
        ],
    );
    story.by("GM", Command::Configure(Box::new(settings("live"))));
    story.assert_deadline("2027-01-04 12:10");
    assert!("10 minutes after lunch".parse::<Timing>().is_err());
}

#[test]
fn the_deadlines_that_are_foretold_are_those_that_come() {
    for (name, _) in Settings::sets().filter(|set| !["by-hand", "practice"].contains(&set.0)) {
        let mut story = Story::new(name);
        for deadline in Vec::from_iter(story.desk.settings().deadlines_from(story.now).take(3)) {
            assert_eq!(story.desk.deadline(), Some(deadline), "{name}");
            story.all_hold_but("");
            story.now = deadline;
            story.judge();
        }
        assert_eq!(story.phase(), "F1902M", "{name}");
    }
}
