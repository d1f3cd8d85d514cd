use crate::*;

fn letter(story: &Story, from: &str, to: &[&str]) -> Command {
    let (from, to) = (
        story.power(from),
        to.iter().map(|text| story.power(text)).collect(),
    );
    Command::Letter {
        plan: String::new(),
        from,
        to,
        text: "Peace?".to_owned(),
    }
}

#[test]
fn a_gamesmaster_who_plays_cannot_touch_a_rivals_press_or_open_her_eyes() {
    let mut story = Story::new("by-hand gamesmaster-plays=yes");
    let (power, text) = (Some(story.power("France")), "Down with Austria".to_owned());
    story.by(
        "Fay",
        Command::Press {
            power,
            dateline: None,
            signed: None,
            text: text.clone(),
        },
    );
    assert_eq!(story.desk.pending_press(&Reader::Gamesmaster), []);
    for command in [
        Command::WithdrawPress { number: 1 },
        Command::CutPress { number: 1, text },
    ] {
        assert_eq!(story.try_as("GM", command), Err(DeskError::Withheld));
    }
    let seeing = Command::Configure(Box::new(settings("by-hand")));
    assert_eq!(story.try_as("GM", seeing), Err(DeskError::StaysBlind));
    check(&story.judge(), &["Down with Austria"]);
    story.by("GM", Command::WithdrawPress { number: 1 });
    check(&story.report(&Reader::Spectator), &[WITHDRAWN_MARK]);
}

#[test]
fn a_gamesmaster_with_a_seat_is_blind_whatever_the_setting() {
    let story = Story::new("by-hand");
    let desk = story.desk.clone();
    assert!(
        desk.clone()
            .with_gamesmaster_as(&story.player("Zed"))
            .sees_all(&Reader::Gamesmaster)
    );
    assert!(
        !desk
            .with_gamesmaster_as(&story.player("Fay"))
            .sees_all(&Reader::Gamesmaster)
    );
}

#[test]
fn civil_disorder_drops_the_orders_on_file() {
    let mut story = Story::new("by-hand");
    story.order("France", "A Par - Bur");
    story.file("Fay", "France", OrderKind::Perpetual, "A Mar - Spa");
    story.by(
        "GM",
        Command::DeclareDisorder {
            power: story.power("France"),
        },
    );
    check(
        &story.judge(),
        &["A Par unordered", "A Mar unordered", "!is back"],
    );
}

#[test]
fn a_newcomer_casts_their_own_vote() {
    let mut story = Story::new("by-hand");
    let power = story.power("France");
    story.by(
        "Fay",
        Command::Propose {
            power,
            motion: Motion::Draw(Vec::new()),
        },
    );
    story.by(
        "GM",
        Command::Seat {
            power,
            person: person("Sue"),
        },
    );
    let vote = |power| Command::Vote {
        power,
        number: 1,
        yes: true,
    };
    for other in ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"] {
        story.by("GM", vote(story.power(other)));
    }
    assert!(!story.desk.is_over());
    story.by("Sue", vote(power));
    assert!(story.desk.is_over());
}

const ITALY_IS_LOST: &str = "Fall 1903
    Austria: A Ven, A Rom, F Nap. Owns: Ven, Rom, Nap.
    France: A Par. Owns: Par.
    Italy: A Apu. Owns: Ven.";

#[test]
fn a_power_that_must_remove_everything_is_not_waited_for_and_then_has_no_seat() {
    let mut story = Story::at(
        "by-hand",
        &ITALY_IS_LOST.replace("Owns: Ven, Rom", "Owns: Rom"),
    );
    story.all_hold_but("England Germany Russia Turkey");
    story.judge();
    assert_eq!(
        (story.phase().as_str(), story.standing("Italy").orders),
        ("W1903A", Some(Attendance::NotNeeded))
    );
    check(&story.judge(), &["Remove A Apu", "!Italy: NMR"]);
    let power = story.power("Italy");
    for command in [
        Command::Seat {
            power,
            person: person("Sue"),
        },
        Command::Resign { power },
        Command::DeclareDisorder { power },
    ] {
        assert_eq!(
            story.try_as("GM", command),
            Err(DeskError::Eliminated("Italy".to_owned()))
        );
    }
}

#[test]
fn a_late_replacement_gets_time_and_no_miss() {
    let mut story = Story::new("weekly first-season-waits=no");
    story.all_hold_but("France");
    let deadline = story.desk.deadline().unwrap();
    story.now = Length::hours(1).before(deadline);
    story.by(
        "GM",
        Command::Seat {
            power: story.power("France"),
            person: person("Sue"),
        },
    );
    assert_eq!(
        story.desk.deadline(),
        Some(story.desk.settings().grace.after(story.now))
    );
    check(&story.judge(), &["Sue takes the seat", "!NMR"]);
    story.all_hold_but("France");
    check(&story.judge(), &["France: NMR"]);
}

#[test]
fn each_power_of_a_seat_is_marked_as_missing() {
    let mut story = Story::found("three-player", "by-hand", |_, _| {});
    assert_eq!(story.judge().matches(": NMR").count(), 7);
}

#[test]
fn a_standbys_builds_are_used_and_do_not_win_the_seat() {
    let mut story = Story::new("by-hand");
    story.by("GM", Command::ListStandbys(vec![person("Sue")]));
    story.all_hold_but("France");
    story.order("France", "A Mar - Spa");
    story.judge();
    story.all_hold_but("France");
    story.judge();
    story.file("Sue", "France", OrderKind::Orders, "Build F Mar");
    check(
        &story.judge(),
        &[
            "Build F Mar succeeds",
            "the standby's were used",
            "!takes the seat",
        ],
    );
}

#[test]
fn a_standby_who_is_found_in_mid_season_costs_no_season() {
    let seasons_until_disorder = |is_listed_late: bool| {
        let mut story = Story::new("by-hand");
        let listing = || Command::ListStandbys(vec![person("Sue")]);
        if !is_listed_late {
            story.by("GM", listing());
        }
        (1..9).find(|_| {
            story.all_hold_but("France");
            let is_over = story.judge().contains("civil disorder");
            story.by("GM", listing());
            is_over
        })
    };
    assert_eq!(
        (seasons_until_disorder(true), seasons_until_disorder(false)),
        (Some(3), Some(3))
    );
}

#[test]
fn a_letter_to_a_vacant_seat_is_refused_and_one_to_a_group_reaches_the_rest() {
    let mut story = Story::new("by-hand");
    story.by(
        "GM",
        Command::Resign {
            power: story.power("Italy"),
        },
    );
    let refusal = story.try_as("Fay", letter(&story, "France", &["Italy"]));
    assert_eq!(refusal, Err(DeskError::Vacant("Italy".to_owned())));
    story.by(
        "Fay",
        letter(
            &story,
            "France",
            &["Austria", "England", "Germany", "Italy", "Russia", "Turkey"],
        ),
    );
    check(&story.mail("Eve"), &["Peace?"]);
    check(&story.mail("Ivo"), &["!Peace?"]);
    let (power, motion) = (story.power("Italy"), Motion::Draw(Vec::new()));
    assert_eq!(
        story.try_as("GM", Command::Propose { power, motion }),
        Err(DeskError::NoVote)
    );
}

#[test]
fn the_list_of_standbys_has_its_limit() {
    let people = (0..301).map(|it| person(&format!("S{it}"))).collect();
    assert_eq!(
        Story::new("by-hand").try_as("GM", Command::ListStandbys(people)),
        Err(DeskError::ListFull(300))
    );
}
