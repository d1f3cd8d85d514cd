//! Tournaments and polls.

use std::collections::HashSet;

use chancery_desk::Zone;
use chancery_records::{People, Poll, PollKind, System, Tournament, Voter};
use jiff::Timestamp;

use crate::rows;

fn seeded(players: usize, rounds: usize, seed: u64) -> Tournament {
    let mut tournament = Tournament::new("Open", System::CDiplo, seed).unwrap();
    (0..players).for_each(|it| tournament.enter(&format!("P{it}")).unwrap());
    (0..rounds).for_each(|_| tournament.seed_round().unwrap());
    tournament
}

/// How often two meet again, and how often somebody has a power again.
fn repeats(tournament: &Tournament) -> (usize, usize) {
    let (mut pairs, mut seats, mut again) = (HashSet::new(), HashSet::new(), (0, 0));
    for board in tournament.boards() {
        for seat in &board.seats {
            let others = board.seats.iter().filter(|it| it.1 < seat.1);
            again.0 += others
                .filter(|other| !pairs.insert((seat.1.clone(), other.1.clone())))
                .count();
            again.1 += usize::from(!seats.insert(seat.clone()));
        }
    }
    again
}

#[test]
fn with_49_players_and_3_rounds_nobody_meets_twice_or_repeats_a_power() {
    for seed in 0..12 {
        let tournament = seeded(49, 3, seed);
        assert_eq!(
            (tournament.boards().len(), repeats(&tournament)),
            (21, (0, 0)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_small_field_does_as_well_as_it_can() {
    assert_eq!(repeats(&seeded(7, 7, 1)).1, 0);
    // Each new board has at best four from one old board and three from the other.
    assert_eq!(repeats(&seeded(14, 2, 1)), (2 * (6 + 3), 0));
    let players = seeded(8, 8, 1)
        .boards()
        .into_iter()
        .flat_map(|board| board.seats)
        .map(|it| it.1);
    let players: Vec<_> = players.collect();
    assert!(
        players
            .iter()
            .all(|one| players.iter().filter(|player| *player == one).count() == 7)
    );
}

#[test]
fn standings_sum_the_boards() {
    let (tournament, day) = (seeded(7, 2, 1), jiff::civil::date(2027, 1, 8));
    let (boards, text) = (
        tournament.boards(),
        "A 12, England 8, F=8; Germany 4, Italy 2, Russia 0 1907, Turkey 0/04",
    );
    let results = [text, "A 3, E 18, F 13, G 0, I 0, R 0, T 0"];
    let records: Vec<_> = boards
        .iter()
        .zip(results)
        .map(|it| Some(it.0.result(it.1, day).unwrap()))
        .collect();
    let (winner, standings) = (&boards[1].seats[1].1, rows(&tournament.document(&records)));
    let first = [51.0, 19.5, 19.5, 5.0, 3.0, 1.0, 1.0][boards[0]
        .seats
        .iter()
        .position(|seat| seat.1 == *winner)
        .unwrap()];
    assert_eq!(
        standings[0],
        format!("1 {winner} {first:.2} 100.00 {:.2}", first + 100.0)
    );
    for (text, cause) in [
        ("A 12, E 8", "each of the seven powers"),
        ("A 9, E 9, F 9, G 9, I 0, R 0, T 0", "add up to 36"),
        (
            "A 9 win, E 9 win, F 9, G 7, I 0, R 0, T 0",
            "more than one winner",
        ),
        ("A 9, E 9, F 9, G 5, I 0, R 0, T 0", "add `neutral 2`"),
        (
            "A 9, E 9, F 9, G 7, I 0 1807, R 0, T 0",
            "cannot have gone out in 1807",
        ),
        ("Atlantis 3", "write `Atlantis 3` like"),
    ] {
        assert!(
            boards[0]
                .result(text, day)
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

const OPEN: Timestamp = Timestamp::UNIX_EPOCH;
const CLOSED: Timestamp = Timestamp::constant(1000, 0);

fn poll(kind: PollKind, candidates: &[&str], ballots: &[&str]) -> Poll {
    let mut poll = Poll::new("Poll", kind, candidates, CLOSED, Zone::UTC, OPEN).unwrap();
    for (voter, ballot) in ballots.iter().enumerate() {
        poll.vote(
            Voter::ByPost(&format!("V{voter}")),
            ballot,
            &People::default(),
            OPEN,
        )
        .unwrap();
    }
    poll
}

#[test]
fn each_kind_of_poll_is_counted() {
    let mut people = People::default();
    people.join("Ann", "Annie").unwrap();
    let count = |kind, candidates: &[&str], ballots: &[&str]| {
        rows(&poll(kind, candidates, ballots).document(&people, CLOSED))
    };
    let fourteen = Vec::from_iter((1..=14).map(|it| format!("{it}. No{it}"))).join("\n");
    let ranked = count(
        PollKind::named("ranked", None).unwrap(),
        &[],
        &[&fourteen, "Annie\nno14", "ann"],
    );
    assert_eq!(
        ranked[..4],
        ["1 Ann 2 28", "2 No1 1 14", "2 No14 2 14", "4 No2 1 13"]
    );
    let marks = [
        "Erehwon: 7,5\nDolchstoß 10",
        "erehwon 8/10\nCatch 22 - 0",
        "Catch 22 3",
    ];
    assert_eq!(
        count(PollKind::Marks { least: 2 }, &[], &marks),
        ["1 Erehwon 2 7.75", "2 Catch 22 2 1.50"]
    );
    assert_eq!(
        count(PollKind::Approval, &["Ann", "Bo", "Cy"], &["Bo\nAnn", "bo"]),
        ["1 Bo 2 100", "2 Ann 1 50", "3 Cy 0 0"]
    );
}

#[test]
fn a_ballot_is_secret_and_there_is_one_a_voter() {
    let (kind, people) = (PollKind::Ranked { length: 2 }, People::default());
    let (mut one, mut other) = (
        poll(kind, &["Ann", "Bo", "Cy"], &["Ann", "Bo"]),
        poll(kind, &["Ann", "Bo", "Cy"], &["Bo", "Ann"]),
    );
    one.vote(Voter::InPerson("V0"), "Ann", &people, OPEN)
        .unwrap();
    assert_eq!(one.ballot_of(Voter::ByPost("V0"), &people), None);
    assert_eq!(
        one.document(&people, OPEN),
        poll(kind, &["Ann", "Bo", "Cy"], &["Cy", "Cy"]).document(&people, OPEN)
    );
    for (voter, ballot, now, cause) in [
        ("v0", "Cy", OPEN, "v0 has already voted"),
        ("Di", "Cy", CLOSED, "this poll is closed"),
        ("Di", "Cy\n\nEd", OPEN, "line 3: `Ed` is not a candidate"),
        ("Di", "Cy\ncy", OPEN, "line 2: Cy is named twice"),
        (
            "Di",
            "Cy\nBo\nAnn",
            OPEN,
            "line 3: the list may have only 2",
        ),
    ] {
        assert!(
            one.vote(Voter::ByPost(voter), ballot, &people, now)
                .unwrap_err()
                .to_string()
                .starts_with(cause),
            "{cause}"
        );
    }
    one.close(CLOSED);
    other.close(CLOSED);
    assert_eq!(one, other);
}

#[test]
fn a_ballot_is_read_back_and_can_be_changed() {
    let (people, voter) = (People::default(), Voter::InPerson("Di"));
    let mut ranked = poll(PollKind::Ranked { length: 3 }, &[], &[]);
    for ballot in [
        "1 Heron\n2 Otter",
        "1.Heron\n2)Otter",
        "Heron, Otter",
        "1.Heron 2.Otter",
        "1 Heron, 2 Otter.",
        "#1 Heron\n(2) Otter",
        "Heron, and Otter",
        "2. Otter\n1st Heron",
        "* Heron\n- Otter;",
    ] {
        ranked.vote(voter, ballot, &people, OPEN).unwrap();
        assert_eq!(
            ranked.ballot_of(voter, &people).unwrap(),
            ["1. Heron", "2. Otter"],
            "{ballot}"
        );
    }
    ranked
        .vote(voter, "1901 and All That", &people, OPEN)
        .unwrap();
    assert_eq!(
        rows(&ranked.document(&people, CLOSED)),
        ["1 1901 and All That 1 3"]
    );
    ranked.vote(voter, "1. Grey, Heron", &people, OPEN).unwrap();
    assert_eq!(
        ranked.ballot_of(voter, &people).unwrap(),
        ["1. Grey, Heron"]
    );
    let mut named = poll(PollKind::Approval, &["Grey, Heron", "20 Years On"], &[]);
    named
        .vote(voter, "grey, heron\n20 years on", &people, OPEN)
        .unwrap();
    assert_eq!(
        named.ballot_of(voter, &people).unwrap(),
        ["Grey, Heron", "20 Years On"]
    );
}

#[test]
fn carnage_needs_the_year_of_each_elimination() {
    let mut tournament = Tournament::new("Open", System::Carnage, 1).unwrap();
    (0..8).for_each(|it| tournament.enter(&format!("P{it}")).unwrap());
    tournament.withdraw("P0").unwrap();
    tournament.seed_round().unwrap();
    assert_eq!(rows(&tournament.document(&[None])).len(), 7);
    let result = |text| tournament.boards()[0].result(text, jiff::civil::date(2027, 1, 8));
    let refusal = result("A 12, E 8, F 8, G 4, I 2, R 0 1907, T 0").unwrap_err();
    assert!(refusal.to_string().contains("in which Turkey went out"));
    assert!(result("A 12, E 8, F 8, G 4, I 1, R 0 1907, T 0 1905, neutral 1").is_ok());
}
