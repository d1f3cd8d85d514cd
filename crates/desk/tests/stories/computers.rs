//! Computers in seats, and minding powers.

use chancery_desk::*;

use crate::{Story, check, person};

const DAILY: &str = "daily first-season-waits=no";
const OTHERS: [&str; 6] = ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"];

impl Story {
    fn seat_computers(&mut self, powers: &[&str], skill: Skill) {
        for power in powers {
            self.by(
                "GM",
                Command::SeatComputer {
                    power: Some(self.power(power)),
                    skill,
                },
            );
        }
    }

    /// Only France has a person.
    fn against_computers(skill: Skill) -> Self {
        let mut story = Self::new(DAILY);
        story.seat_computers(&OTHERS, skill);
        story
    }

    fn say_ready(&mut self, orders: &str) {
        self.file("Fay", "France", OrderKind::Orders, orders);
        self.by(
            "Fay",
            Command::Ready {
                power: self.power("France"),
                ready: true,
            },
        );
        self.tick();
    }

    /// What each power but France was judged to have ordered last.
    fn computers_orders(&self) -> String {
        let judged = self.log.iter().rev().find_map(|entry| match &entry.event {
            Event::Judged(adjudication) => Some(adjudication.orders_by_power.clone()),
            _ => None,
        });
        let mut orders = judged.unwrap();
        orders.remove(&self.power("France"));
        assert_eq!(orders.len(), 6);
        format!("{orders:?}")
    }
}

#[test]
fn nobody_waits_for_a_computer_and_it_misses_no_turn() {
    let mut story = Story::against_computers(Skill::Strong);
    assert_eq!(
        story.standing("Germany").who().unwrap(),
        "a computer (strong)"
    );
    let before = story.units("Turkey");
    story.say_ready("A Par - Pic, A Mar - Spa, F Bre - MAO");
    assert_eq!(story.phase(), "F1901M");
    assert_ne!(story.units("Turkey"), before);
    check(
        &story.report(&Reader::Spectator),
        &[
            "Germany is played by a computer (strong)",
            "!NMR",
            "!missed",
        ],
    );
    assert_eq!(story.replayed().state(), story.desk.state());
}

#[test]
fn orders_on_file_and_letters_change_nothing_that_a_computer_does() {
    for skill in [Skill::Easy, Skill::Strong] {
        let [one, other] = ["A Par - Bur, A Mar - Pie", "A Par - Gas, F Bre - Eng"].map(|orders| {
            let mut story = Story::new(DAILY);
            let (from, to) = (story.power("France"), vec![story.power("Germany")]);
            story.by(
                "Fay",
                Command::Letter {
                    from,
                    to,
                    text: orders.to_owned(),
                    plan: orders.to_owned(),
                },
            );
            story.seat_computers(&OTHERS, skill);
            story.say_ready(orders);
            story.computers_orders()
        });
        assert_eq!(one, other);
    }
}

#[test]
fn what_was_thought_beforehand_is_what_is_played() {
    let mut story = Story::against_computers(Skill::Strong);
    let austria = story.power("Austria");
    let thoughts = story
        .desk
        .next_thinking(&[], &story.log)
        .unwrap()
        .unwrap()
        .orders();
    assert!(thoughts.len() == 3 && thoughts.iter().all(|order| order.power == austria));
    let hold = |order: &chancery_judge::Order| chancery_judge::Command::Hold {
        unit: order.command.subject().unwrap(),
    };
    let holds = Vec::from_iter(
        thoughts
            .iter()
            .map(|order| chancery_judge::Order::new(austria, hold(order))),
    );
    let (before, context) = (
        story.units("Austria"),
        Context {
            thoughts: &holds,
            log: &story.log,
            ..Context::at(story.now)
        },
    );
    story
        .desk
        .handle(
            Request::new(Actor::Gamesmaster, Command::Judge { force: true }),
            context,
        )
        .unwrap();
    assert_eq!(
        (story.phase(), story.units("Austria")),
        ("F1901M".to_owned(), before)
    );
}

#[test]
fn a_letter_to_a_computer_is_refused_with_the_reason() {
    let mut story = Story::against_computers(Skill::Easy);
    let letter = Command::Letter {
        from: story.power("France"),
        to: vec![story.power("Italy")],
        text: "Peace?".to_owned(),
        plan: String::new(),
    };
    assert_eq!(
        story.try_as("Fay", letter).unwrap_err().to_string(),
        "Italy is played by a computer, which does not read letters"
    );
}

#[test]
fn a_minder_plays_a_power_in_disorder_until_a_person_takes_it() {
    for (settings, is_minded) in [
        (DAILY, true),
        ("gunboat", true),
        ("live", true),
        ("weekly", false),
    ] {
        let mut story = Story::new(settings);
        story.by(
            "GM",
            Command::DeclareDisorder {
                power: story.power("Turkey"),
            },
        );
        let before = story.units("Turkey");
        story.all_hold_but("Turkey");
        let report = if story.phase() == "S1901M" {
            story.judge()
        } else {
            story.report(&Reader::Spectator)
        };
        assert_eq!(
            (
                story.units("Turkey") != before,
                report.contains("minds Turkey")
            ),
            (is_minded, is_minded),
            "{settings}"
        );
        assert_eq!(story.desk.has_had_computers(), is_minded);

        story.by(
            "GM",
            Command::Seat {
                power: story.power("Turkey"),
                person: person("Sam"),
            },
        );
        let before = story.units("Turkey");
        story.judge();
        assert_eq!(
            (story.standing("Turkey").computer, story.units("Turkey")),
            (None, before)
        );
    }
}

#[test]
fn a_computer_that_is_growing_refuses_a_draw_and_a_beaten_one_takes_it() {
    let beaten = "Spring 1908\nFrance: A Par. Owns: home, Spa, Por, Bel, Hol, Ber, Kie, Lon, Edi, Lvp.\nGermany: A Mun. Owns: Mun.";
    for (position, is_drawn) in [("", false), (beaten, true)] {
        let mut story = Story::at(DAILY, position);
        let (france, survivors) = (
            story.power("France"),
            story.desk.overview(&Reader::Spectator).powers,
        );
        let others = survivors
            .iter()
            .filter(|it| it.centers > 0 && it.name != "France")
            .map(|it| it.name.as_str());
        story.seat_computers(&Vec::from_iter(others), Skill::Easy);
        story.by(
            "Fay",
            Command::Propose {
                power: france,
                motion: Motion::Draw(Vec::new()),
            },
        );
        assert_eq!(story.desk.is_over(), is_drawn, "{position}");
    }
}

#[test]
fn a_correction_keeps_the_computers_moves() {
    let mut story = Story::against_computers(Skill::Strong);
    story.say_ready("A Par - Gas");
    let before = story.computers_orders();
    let correction = Correction {
        reason: "Misread.".to_owned(),
        orders: Some("France: A Par - Bur".to_owned()),
        ..Correction::default()
    };
    story.by("GM", Command::Correct(Box::new(correction)));
    assert_eq!(story.computers_orders(), before);
}

#[test]
fn a_variant_that_is_beyond_them_has_no_computers() {
    let mut story = Story::found("para-time", "daily", |_, _| {});
    let refusal = story
        .try_as(
            "GM",
            Command::SeatComputer {
                power: None,
                skill: Skill::Easy,
            },
        )
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "the computers cannot play a variant with levels"
    );
}

#[test]
fn a_correction_does_not_take_a_minders_orders_for_its_players() {
    let mut story = Story::new("daily first-season-waits=no; corrections=any; judging=gamesmaster");
    story.by(
        "GM",
        Command::DeclareDisorder {
            power: story.power("Turkey"),
        },
    );
    story.judge();
    story.judge();
    let (phase, orders) = (
        story.desk.variant().phase_named("S1901M").ok(),
        Some("France: A Par - Bur".to_owned()),
    );
    story.by(
        "GM",
        Command::Correct(Box::new(Correction {
            phase,
            orders,
            reason: "Misread.".to_owned(),
            ..Correction::default()
        })),
    );
    check(&story.judge(), &["Fall 1901", "!is back"]);
    assert_eq!(story.standing("Turkey").computer, Some(Skill::Strong));
}

#[test]
fn a_computers_seat_takes_no_persons_commands_and_its_time_there_is_told() {
    let mut story = Story::against_computers(Skill::Easy);
    let power = story.power("Germany");
    for command in [
        Command::Resign { power },
        Command::DeclareDisorder { power },
        Command::Propose {
            power,
            motion: Motion::Draw(Vec::new()),
        },
    ] {
        assert_eq!(
            story.try_as("GM", command),
            Err(DeskError::PlayedByComputer("Germany".to_owned()))
        );
    }
    story.say_ready("A Par H");
    story.by(
        "GM",
        Command::Seat {
            power,
            person: person("Sam"),
        },
    );
    story.judge();
    story.by(
        "GM",
        Command::Cancel {
            reason: "Rain.".to_owned(),
        },
    );
    let players = &story.desk.end_game(&Reader::Spectator).unwrap().powers[power.index()].players;
    assert_eq!(
        players,
        &[
            "a computer, first in Spring 1901 and last in Spring 1901",
            "Sam, from Fall 1901"
        ]
    );
}
