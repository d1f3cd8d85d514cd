//! A game that starts by itself. Each story opens at noon on 4 January.

use crate::*;

fn forming(changes: &str) -> Story {
    Story::found("standard", changes, |_, _| {})
}

fn arrive(story: &mut Story, names: &[&str]) {
    for name in names {
        story.by(
            name,
            Command::Join {
                person: person(name),
                preferences: Vec::new(),
            },
        );
    }
}

fn awaited(story: &Story) -> String {
    story
        .desk
        .overview(&Reader::Spectator)
        .waiting
        .unwrap_or_default()
}

#[test]
fn a_live_game_waits_until_a_full_table_is_present() {
    let mut story = forming("live gamesmaster=no");
    arrive(&mut story, &PLAYERS[..2]);
    story.wait_until("2027-01-04 19:00");
    arrive(&mut story, &PLAYERS[2..]);
    assert_eq!(awaited(&story), "2 more players to be present");
    assert!(
        story.desk.awaits_presence_of(&story.player("Ada"))
            && !story.desk.awaits_presence_of(&story.player("Tom"))
    );

    arrive(&mut story, &["Tom", "Eve", "Zed"]);
    assert_eq!(
        ["Ada", "Tom"].map(|name| story.mail(name).matches("the table is full").count()),
        [1, 0]
    );
    story.assert_deadline("2027-01-04 19:10");
    assert_eq!(story.desk.overview(&Reader::Spectator).standbys, ["Ada"]);
    assert_eq!(story.replayed().state(), story.desk.state());
}

#[test]
fn a_set_time_starts_a_full_game_and_nothing_starts_it_sooner() {
    let mut story = forming("live gamesmaster=no; start-time=2027-01-05 19:00");
    arrive(&mut story, &PLAYERS);
    check(&awaited(&story), &["its start, on Tuesday 5 January"]);
    story.wait_until("2027-01-05 18:50");
    arrive(&mut story, &["Zed"]);
    story.wait_until("2027-01-05 19:00");
    story.assert_deadline("2027-01-05 19:10");
    assert_eq!(story.desk.overview(&Reader::Spectator).standbys, ["Zed"]);
}

#[test]
fn a_game_that_misses_its_time_waits_for_all_to_be_present() {
    for is_outage in [false, true] {
        let mut story = forming("live gamesmaster=no; start-time=2027-01-05 19:00");
        arrive(&mut story, &PLAYERS[..6 + usize::from(is_outage)]);
        if is_outage {
            story.now = story.moment("2027-01-06 03:00");
            story.tick();
        }
        story.wait_until("2027-01-06 04:00");
        arrive(&mut story, &["Tom"]);
        assert_eq!(awaited(&story), "6 more players to be present");
        arrive(&mut story, &PLAYERS[..6]);
        story.assert_deadline("2027-01-06 04:10");
    }
}

#[test]
fn settings_that_would_wait_for_a_gamesmaster_need_one() {
    for change in [
        "moves=none",
        "judging=gamesmaster",
        "start=gamesmaster",
        "start=at-once",
        "first-season-waits=yes",
    ] {
        let refusal = settings(&format!("daily gamesmaster=no; {change}"))
            .check()
            .unwrap_err();
        check(
            &refusal.to_string(),
            &["has none", change.split('=').next().unwrap()],
        );
    }
    let mut story = Story::new("daily gamesmaster=no");
    assert!(!story.desk.sees_all(&Reader::Gamesmaster));
    assert_eq!(
        story.try_as("GM", Command::Configure(Box::new(settings("daily")))),
        Err(DeskError::GamesmasterStays)
    );
}

#[test]
fn a_gamesmaster_who_enters_a_name_again_changes_nothing() {
    let mut story = forming("weekly");
    let preferences = vec![vec![story.power("Italy")]];
    story.by(
        "Ann",
        Command::Join {
            person: person("Ann"),
            preferences: preferences.clone(),
        },
    );
    story.by(
        "GM",
        Command::Join {
            person: person("ann"),
            preferences: Vec::new(),
        },
    );
    assert_eq!(story.desk.overview(&Reader::Spectator).applicants, ["Ann"]);
    assert_eq!(
        story
            .desk
            .preferences(&Reader::Gamesmaster, &story.player("Ann")),
        Some(&preferences[..])
    );
}
