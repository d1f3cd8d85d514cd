use crate::seasons::before_the_attack;
use crate::*;

const PLAIN: &str = "weekly insurance=none; first-season-waits=no";

#[test]
fn a_weekly_game_moves_on_fridays_with_a_day_each_between() {
    let mut story = before_the_attack(PLAIN, "Fall 1902");
    for (deadline, then) in [
        ("2027-01-08 18:00", "F1902R"),
        ("2027-01-09 18:00", "W1902A"),
        ("2027-01-10 18:00", "S1903M"),
        ("2027-01-15 18:00", "F1903M"),
    ] {
        story.assert_deadline(deadline);
        story.wait_until(deadline);
        assert_eq!(story.phase(), then);
    }
}

#[test]
fn a_deadline_keeps_its_hour_across_daylight_saving() {
    for (moves, first, hours) in [
        ("Fridays at 18:00", "2027-03-26 18:00", 167),
        ("every 24 hours", "2027-03-27 18:00", 23),
        ("every 24 hours", "2027-10-30 18:00", 25),
    ] {
        let mut story = Story::new(&format!(
            "{PLAIN}; time-zone=Europe/London; minimum=none; moves={moves}; first-deadline={first}"
        ));
        story.assert_deadline(first);
        story.wait_until(first);
        assert_eq!(
            story
                .desk
                .deadline()
                .unwrap()
                .duration_since(story.now)
                .as_hours(),
            hours
        );
    }
}

#[test]
fn each_reader_gets_a_date_a_time_and_a_zone() {
    let story = Story::new("british");
    let in_zone = |zone: &str| {
        flat(
            &story
                .desk
                .reminder(&zone.parse::<chancery_desk::Zone>().unwrap())
                .unwrap(),
        )
    };
    check(
        &in_zone("Europe/London"),
        &["Friday 29 January 2027, 18:00 GMT (Europe/London)"],
    );
    check(
        &in_zone("Asia/Tokyo"),
        &["Saturday 30 January 2027, 03:00 JST (Asia/Tokyo)"],
    );
}

#[test]
fn early_turns_extensions_and_pauses_do_not_make_the_schedule_drift() {
    let mut story = Story::new(PLAIN);
    story.wait_until("2027-01-06 09:00");
    story.all_hold_but("");
    for (name, power) in PLAYERS.iter().zip(story.desk.variant().board().powers()) {
        assert_eq!(story.phase(), "S1901M");
        story.by(name, Command::Ready { power, ready: true });
        story.tick();
    }
    // The 8th would leave less than the minimum of three days.
    story.assert_deadline("2027-01-15 18:00");
    story.by("GM", Command::ExtendBy("2 days".parse().unwrap()));
    check(
        &story.mail("Eve"),
        &["moved the deadline. Orders for Fall 1901 are due by Sunday 17 January 2027, 18:00 UTC"],
    );
    story.wait_until("2027-01-17 18:00");
    story.assert_deadline("2027-01-22 18:00");
    story.by("GM", Command::Pause);
    story.wait_until("2027-02-10 11:11");
    assert_eq!(
        (story.phase(), story.desk.deadline()),
        ("S1902M".into(), None)
    );
    story.by("GM", Command::Resume);
    story.assert_deadline("2027-02-19 18:00");
}

#[test]
fn complete_orders_mean_ready_unless_a_player_says_wait() {
    let mut story = Story::at(
        "weekly judging=when-complete",
        "Fall 1902\nFrance: A Par, A Mar.\nItaly: A Rom.",
    );
    story.by(
        "Ivo",
        Command::Ready {
            power: story.power("Italy"),
            ready: false,
        },
    );
    for (power, order) in [
        ("Italy", "A Rom H"),
        ("France", "A Par H"),
        ("France", "A Mar - Mos"),
        ("France", "A Mar H"),
    ] {
        story.order(power, order);
        story.tick();
    }
    assert_eq!(story.phase(), "F1902M");
    story.order("France", "A Mar - Mos");
    story.by(
        "Ivo",
        Command::Ready {
            power: story.power("Italy"),
            ready: true,
        },
    );
    story.tick();
    assert_eq!(story.phase(), "F1902M");
    story.order("France", "A Mar H");
    story.tick();
    assert_eq!(story.phase(), "W1902A");
}

#[test]
fn a_game_may_wait_for_the_gamesmasters_word_and_takes_orders_meanwhile() {
    let mut story = Story::new("weekly judging=gamesmaster");
    story.wait_until("2027-02-01");
    check(
        &story.mail("GM"),
        &["Spring 1901 is waiting for the gamesmaster"],
    );
    story.order("France", "A Par - Bur");
    check(&story.judge(), &["A Par - Bur succeeds"]);
}

#[test]
fn deadlines_avoid_an_absence() {
    let mut story = Story::new(PLAIN);
    let away = |from, to| Command::BookAbsence {
        power: story.power("France"),
        from: utc(from),
        to: utc(to),
    };
    let [soon, later, long] = [
        away("2027-01-07", "2027-01-10"),
        away("2027-01-20", "2027-01-31"),
        away("2027-03-01", "2027-04-01"),
    ];
    story.by("Fay", soon);
    story.by("Fay", later);
    assert!(matches!(
        story.try_as("Fay", long),
        Err(DeskError::BadAbsence(_))
    ));
    story.assert_deadline("2027-01-15 18:00");
    story.wait_until("2027-01-16");
    story.assert_deadline("2027-02-05 18:00");
    check(&story.mail("Eve"), &["A player will be away", "!Fay will"]);
}

#[test]
fn a_weeks_outage_marks_nobody_missing() {
    let mut story = Story::new(PLAIN);
    story.all_hold_but("France");
    story.now = utc("2027-01-15 09:00");
    story.tick();
    story.tick();
    assert_eq!(story.phase(), "S1901M");
    check(
        &story.mail("Fay"),
        &[
            "nobody has missed the turn yet",
            "Saturday 16 January 2027, 09:00",
        ],
    );
    story.order("France", "A Par H");
    story.wait_until("2027-01-16 09:00");
    check(
        &story.report(&Reader::Spectator),
        &["!NMR", "Friday 22 January 2027, 18:00"],
    );
}

#[test]
fn a_clock_that_is_always_late_still_judges() {
    let mut story = Story::new(PLAIN);
    for day in [10, 12, 14] {
        assert_eq!(story.phase(), "S1901M");
        story.now = utc(&format!("2027-01-{day}"));
        story.tick();
    }
    assert_eq!(story.phase(), "F1901M");
}

#[test]
fn no_deadline_is_due_until_the_mailbox_has_been_read_past_it() {
    let mut story = Story::new(PLAIN);
    story.wait_until("2027-01-08 17:59");
    let context = Context {
        heard_until: story.now,
        ..Context::at(utc("2027-01-08 18:05"))
    };
    assert!(
        story
            .desk
            .handle(Request::new(Actor::Clock, Command::Tick), context)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn spring_1901_waits_for_a_full_set() {
    let mut story = Story::new("weekly insurance=none");
    story.all_hold_but("Turkey");
    story.wait_until("2027-01-20");
    check(
        &story.mail("Tom"),
        &["Spring 1901 is waiting for the orders of Turkey"],
    );
    story.order("Turkey", "A Con - Bul");
    story.wait_until("2027-01-20 00:01");
    assert_eq!(story.phase(), "F1901M");
}

#[test]
fn reminders_and_last_calls_go_only_to_those_with_no_orders() {
    for (answers, judged_by) in [(true, "2027-01-08 20:00"), (false, "2027-01-09 00:00")] {
        let mut story = Story::new("weekly first-season-waits=no");
        story.all_hold_but("France");
        story.wait_until("2027-01-08 20:00");
        check(
            &story.mail("Fay"),
            &[
                "reminder",
                "last call",
                "until Saturday 9 January 2027, 00:00",
            ],
        );
        check(&story.mail("Gus"), &["!reminder", "!last call"]);
        assert_eq!(story.phase(), "S1901M");
        if answers {
            story.order("France", "A Par H");
        }
        story.wait_until(judged_by);
        assert_eq!(story.report(&Reader::Spectator).contains("NMR"), !answers);
    }
}

#[test]
fn a_season_for_powers_in_disorder_alone_is_judged_without_waiting() {
    let mut story = before_the_attack("by-hand", "Spring 1902");
    story.by(
        "GM",
        Command::DeclareDisorder {
            power: story.power("Germany"),
        },
    );
    check(&story.judge(), &["A Bur D by default", "due for Fall 1902"]);
}
