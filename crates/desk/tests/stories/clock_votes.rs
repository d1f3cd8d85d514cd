//! The players pause, resume and extend. Each story opens at noon on 4 January.

use crate::*;

fn support(story: &mut Story, seats: std::ops::Range<usize>, motion: &Motion) {
    for seat in seats {
        let power = story
            .desk
            .variant()
            .board()
            .played_powers()
            .nth(seat)
            .unwrap();
        story.by(
            PLAYERS[seat],
            Command::Support {
                power,
                motion: motion.clone(),
            },
        );
    }
}

fn refusal(story: &mut Story, motion: Motion) -> DeskError {
    story
        .try_as(
            "Ada",
            Command::Support {
                power: story.power("Austria"),
                motion,
            },
        )
        .unwrap_err()
}

#[test]
fn a_pause_needs_everybody_and_half_can_end_it() {
    let mut story = Story::new("daily missing-vote=yes");
    support(&mut story, 0..6, &Motion::Pause);
    assert!(!story.desk.is_paused());
    support(&mut story, 6..7, &Motion::Pause);
    story.wait_until("2027-01-10 12:00");
    assert_eq!(
        (story.phase(), refusal(&mut story, Motion::Pause)),
        ("S1901M".to_owned(), DeskError::Paused)
    );

    support(&mut story, 0..3, &Motion::Resume);
    assert!(story.desk.is_paused());
    support(&mut story, 3..4, &Motion::Resume);
    story.assert_deadline("2027-01-11 12:00");
    check(
        &story.mail("Tom"),
        &[
            "Proposal 1 is a pause",
            "The game is paused",
            "The game goes on",
        ],
    );
    assert_eq!(story.replayed().state(), story.desk.state());
}

#[test]
fn a_pause_that_was_voted_for_ends_by_itself_and_the_gamesmasters_does_not() {
    let mut story = Story::new("daily");
    support(&mut story, 0..7, &Motion::Pause);
    story.wait_until("2027-01-25 12:00");
    story.assert_deadline("2027-01-26 12:00");

    support(&mut story, 0..7, &Motion::Pause);
    story.by("GM", Command::Pause);
    assert_eq!(
        (story.desk.due(), refusal(&mut story, Motion::Resume)),
        (None, DeskError::GamesmastersPause)
    );
}

#[test]
fn an_extension_lapses_with_its_season_and_does_not_wait_for_the_missing() {
    let (mut story, day) = (
        Story::new("daily missing-vote=yes"),
        Motion::Extend(Length::days(1)),
    );
    assert!(matches!(
        refusal(&mut story, Motion::Extend(Length::days(30))),
        DeskError::LongExtension(_)
    ));
    support(&mut story, 0..6, &day);
    assert_eq!(
        refusal(&mut story, Motion::Extend(Length::days(2))),
        DeskError::AlreadyProposed
    );
    story.all_hold_but("Turkey");
    check(&story.judge(), &["an extension of 1 day, has failed"]);
    story.assert_deadline("2027-01-05 12:00");

    support(&mut story, 0..6, &day);
    story.assert_deadline("2027-01-06 12:00");
    assert!(story.desk.overview(&Reader::Spectator).proposals.is_empty());
}

#[test]
fn one_player_who_comes_back_resumes_a_deserted_game_with_no_gamesmaster() {
    let mut story = Story::new("live gamesmaster=no");
    story.wait_until("2027-01-05 12:00");
    assert!(story.desk.is_paused());
    support(&mut story, 2..3, &Motion::Resume);
    story.assert_deadline("2027-01-05 12:10");
    story.wait_until("2027-01-06 12:00");
    assert_eq!(story.standing("France").orders, Some(Attendance::Disorder));
    support(&mut story, 2..3, &Motion::Resume);
    story.assert_deadline("2027-01-06 12:10");
}

#[test]
fn one_vote_against_ends_a_proposal_for_more_time_and_nobody_gets_time_alone() {
    let mut story = Story::new("live gamesmaster=no");
    support(&mut story, 0..2, &Motion::Pause);
    let power = story.power("Turkey");
    story.by(
        "Tom",
        Command::Vote {
            power,
            number: 1,
            yes: false,
        },
    );
    assert_eq!(
        story.desk.last_clock_vote().unwrap(),
        "Proposal 1, a pause, has failed."
    );
    let (from, to) = (story.now, story.moment("2027-01-10 12:00"));
    assert!(
        story
            .try_as("Tom", Command::BookAbsence { power, from, to })
            .is_err()
    );

    let take = |story: &mut Story, name| {
        story.try_as(
            name,
            Command::TakeSeat {
                power,
                person: person(name),
            },
        )
    };
    story.wait_until("2027-01-04 12:09");
    story.by("Tom", Command::Resign { power });
    assert_eq!(
        take(&mut story, "Tom"),
        Err(DeskError::HasSeat(person("Tom")))
    );
    take(&mut story, "Una").unwrap();
    story.wait_until("2027-01-04 12:18");
    story.by("Una", Command::Resign { power });
    take(&mut story, "Val").unwrap();
    story.assert_deadline("2027-01-04 12:19");
}

#[test]
fn a_player_who_comes_back_from_disorder_is_not_turned_out() {
    let mut story = Story::new("live gamesmaster=no");
    let power = story.power("Turkey");
    story.by("GM", Command::DeclareDisorder { power });
    assert_eq!(story.desk.open_seats(), [power]);
    story.file("Tom", "Turkey", OrderKind::Orders, "A Con - Bul");
    assert_eq!(story.desk.open_seats(), []);
}
