//! Seeded random commands from everybody, with the invariants and the secrets checked after each.

use chancery_testkit::{Dice, coherent_orders};

use crate::*;

const PEOPLE: [&str; 10] = [
    "Ada", "Eve", "Fay", "Gus", "Ivo", "Ray", "Tom", "Sue", "Val", "Zed",
];

fn random_text(dice: &mut Dice, story: &Story, power: Power) -> String {
    let view = story.desk.view(&Reader::Power(power));
    let orders = coherent_orders(dice, view.situation())
        .into_iter()
        .filter(|order| order.power == power);
    let mut lines: Vec<_> = orders
        .map(|order| story.desk.notation().order(view, order))
        .collect();
    lines.extend(
        dice.pick(view.legal_specials(power))
            .map(|order| story.desk.notation().special(order.special)),
    );
    let extras = [
        "CLEAR",
        "IF I own Bel",
        "ELSE",
        "ENDIF",
        "Build A Par",
        "A Mun R Boh or Sil",
        "Fall 1902",
        "A Rom H",
        "PROXY A Vie TO Italy",
    ];
    for _ in 0..dice.below(6).saturating_sub(3) {
        lines.insert(
            dice.below(lines.len() + 1),
            dice.pick(extras).unwrap().to_owned(),
        );
    }
    lines.join("\n")
}

fn random_command(dice: &mut Dice, story: &Story, power: Power) -> Command {
    let powers = story.desk.variant().board().played_powers();
    let (other, somebody) = (
        dice.pick(powers).unwrap(),
        person(dice.pick(PEOPLE).unwrap()),
    );
    let (number, yes) = (1 + dice.below(3) as u32, dice.percent(70));
    let later = |hours| story.now + Length::hours(hours).duration();
    let submit = |dice: &mut Dice, order_kind| Command::Submit {
        power: Some(power),
        order_kind,
        text: random_text(dice, story, power),
        via: if dice.percent(25) {
            Via::Tap
        } else {
            Via::Site
        },
        replace: false,
    };
    let text = format!("secret{}", story.log.len());
    match dice.below(68) {
        0 => submit(dice, OrderKind::Sealed),
        1 => submit(dice, OrderKind::Perpetual),
        2..6 => submit(dice, OrderKind::Standby),
        6 => Command::NameDeputy {
            power,
            deputy: somebody,
            guidance: text,
        },
        7..10 => Command::Ready { power, ready: yes },
        10..13 => Command::AskSeparation { power, asked: yes },
        13..17 => Command::Judge { force: yes },
        17 => {
            let name = &story.desk.variant().power_names(power).name;
            Command::Correct(Box::new(Correction {
                reason: "Oops.".into(),
                orders: Some(format!("{name}: A Par H")),
                ..Correction::default()
            }))
        }
        18 => {
            if yes {
                Command::Resume
            } else {
                Command::Pause
            }
        }
        19 => Command::ExtendBy(Length::days(1)),
        20 => Command::BookAbsence {
            power,
            from: later(24),
            to: later(200),
        },
        21 => Command::Seat {
            power,
            person: somebody,
        },
        22 => Command::Resign { power },
        23 => Command::NameSubstitute {
            power,
            person: yes.then_some(somebody),
        },
        24 | 25 => Command::Volunteer { person: somebody },
        26 => Command::StrikeMiss { power },
        27 => Command::Press {
            power: Some(power),
            dateline: None,
            signed: Some(yes),
            text,
        },
        28 => Command::Letter {
            plan: if yes {
                String::new()
            } else {
                random_text(dice, story, power)
            },
            from: power,
            to: vec![other],
            text,
        },
        29 => Command::Propose {
            power,
            motion: if yes {
                Motion::Draw(vec![])
            } else {
                Motion::Concession(other)
            },
        },
        30 | 31 => Command::Vote { power, number, yes },
        32..40 => Command::Tick,
        40 => Command::RevisePress {
            power: Some(power),
            place: 0,
            text: yes.then_some(text),
        },
        41 => Command::WithdrawProposal { power, number },
        42 => Command::DismissDeputy { power },
        43 => {
            let parts = story.desk.parts(&Reader::Gamesmaster);
            let booked = parts
                .iter()
                .filter(|part| part.power == power)
                .flat_map(|part| &part.absences)
                .next();
            Command::CancelAbsence {
                power,
                from: booked.map_or(story.now, |absence| absence.from),
            }
        }
        _ => submit(dice, OrderKind::Orders),
    }
}

fn random_story(seed: u64) -> Story {
    let variant = [
        "standard",
        "woolworth-ii",
        "blowup",
        "blind",
        "three-player",
    ][seed as usize % 5];
    let set = ["by-hand", "weekly", "american", "british"][seed as usize % 4];
    let anonymous = if seed.is_multiple_of(3) { "yes" } else { "no" };
    let settings = format!(
        "{set} start=when-full; proxies=yes; first-season-waits=no; corrections=any; anonymous={anonymous}"
    );
    let mut story = Story::found(variant, &settings, |_, founding| founding.seed = seed);
    for name in &PLAYERS[..story.desk.variant().seat_plan().players()] {
        story.by(
            name,
            Command::Join {
                person: person(name),
                preferences: vec![],
            },
        );
    }
    story
}

/// All that one reader can get out of the desk.
fn outlets(story: &Story, reader: &Reader) -> String {
    let desk = &story.desk;
    let latest = desk
        .report(None)
        .map(|report| story.report_of(report, reader));
    let mail = match reader {
        Reader::Player(person) => story
            .outbox
            .iter()
            .filter(|it| it.1.to == Recipient::Player(person.clone()))
            .count(),
        _ => 0,
    };
    let pages = (
        desk.overview(reader),
        desk.front_page(reader, &Zone::UTC),
        desk.reminder(&Zone::UTC),
        desk.end_game(reader),
    );
    let order_sets = (
        desk.orders(reader, None),
        story.sent_orders(reader),
        story.letters(reader),
        desk.pending_press(reader),
    );
    format!("{latest:?}\n{mail}\n{pages:?}\n{order_sets:?}")
}

/// The same, less who has sent orders, which is public for the public powers.
fn outlets_but_attendance(story: &Story, reader: &Reader) -> String {
    let desk = &story.desk;
    let mut overview = desk.overview(reader);
    overview
        .powers
        .iter_mut()
        .filter(|standing| !standing.secret)
        .for_each(|standing| standing.orders = None);
    let latest = desk
        .report(None)
        .map(|report| story.report_of(report, reader));
    format!(
        "{latest:?}{overview:?}{:?}",
        (desk.orders(reader, None), story.sent_orders(reader))
    )
}

/// The people who have a part in `power`.
fn insiders(story: &Story, power: Power) -> Vec<String> {
    let view = story.desk.view(&Reader::Gamesmaster);
    let seat = view.seats().iter().find(|seat| seat.runs(power)).unwrap();
    let standings = seat
        .powers()
        .map(|power| story.standing(&view.variant().power_names(power).name));
    standings
        .flat_map(|standing| [standing.player, standing.substitute, standing.standby])
        .flatten()
        .collect()
}

fn check_invariants(story: &Story, before: &Desk, command: &Command) {
    let desk = &story.desk;
    assert_eq!(desk.log_length(), story.log.len());
    assert!(desk.phase() >= before.phase() || matches!(command, Command::Correct(_)));
    let standing: Vec<_> = desk
        .reports()
        .iter()
        .filter(|report| !report.struck && report.judged.is_some())
        .collect();
    assert!(standing.windows(2).all(|pair| pair[0].to == pair[1].from));
    assert!(
        standing
            .last()
            .is_none_or(|report| report.to == desk.phase())
    );
    if desk.revision() != before.revision() {
        assert!(desk.deadline().is_none_or(|time| time > story.now));
    }
    let view = desk.view(&Reader::Gamesmaster);
    let players = view.seats().iter().filter_map(|seat| {
        story
            .standing(&view.variant().power_names(seat.public()[0]).name)
            .player
    });
    let players: Vec<_> = players.collect();
    assert!(
        players
            .iter()
            .all(|player| players.iter().filter(|other| *other == player).count() == 1)
    );
}

#[test]
fn random_commands_keep_the_invariants_and_the_secrets() {
    let (mut judged, mut seated, mut compared) = (0, 0, 0);
    for seed in 0..20 {
        let (dice, mut story) = (&mut Dice::new(seed), random_story(seed));
        for step in 0..220 {
            story.now += Length::hours(dice.below(30) as i64).duration();
            let power = dice
                .pick(story.desk.variant().board().played_powers())
                .unwrap();
            let (command, inside) = (random_command(dice, &story, power), insiders(&story, power));
            let name = match dice.below(10) {
                0 => dice.pick(PEOPLE).unwrap().to_owned(),
                1..6 => dice.pick(inside.clone()).unwrap_or("GM".to_owned()),
                _ => "GM".to_owned(),
            };
            let outsider = dice.pick(
                PEOPLE
                    .iter()
                    .filter(|text| **text != name && !inside.contains(&text.to_string())),
            );
            let reader = outsider.map_or(Reader::Spectator, |outsider| story.reader(outsider));
            let is_hidden = story
                .standing(&story.desk.variant().power_names(power).name)
                .secret;
            // What is secret must leave no trace on what an outsider sees.
            let outlet: Option<fn(&Story, &Reader) -> String> = match &command {
                Command::Submit {
                    order_kind: OrderKind::Sealed | OrderKind::Standby,
                    ..
                }
                | Command::NameDeputy { .. }
                | Command::DismissDeputy { .. }
                | Command::RevisePress { .. }
                | Command::AskSeparation { .. }
                | Command::Press { .. } => Some(outlets),
                Command::Submit { .. } | Command::Ready { .. } | Command::StrikeMiss { .. }
                    if is_hidden =>
                {
                    Some(outlets)
                }
                Command::Submit { .. } => Some(outlets_but_attendance),
                Command::Letter { to, .. }
                    if !insiders(&story, to[0])
                        .iter()
                        .any(|insider| Some(&insider.as_str()) == outsider) =>
                {
                    Some(outlets)
                }
                Command::Vote { yes: false, .. } => Some(outlets),
                _ => None,
            };
            let (before, seen) = (
                story.desk.clone(),
                outlet.map(|outlet| outlet(&story, &reader)),
            );
            match story.try_as(&name, command.clone()) {
                Ok(()) => check_invariants(&story, &before, &command),
                Err(error) => assert!(
                    story.desk.state() == before.state() && !matches!(error, DeskError::Damaged(_))
                ),
            }
            assert_eq!(
                outlet.map(|outlet| outlet(&story, &reader)),
                seen,
                "seed {seed}, step {step}: {command:?}"
            );
            compared += usize::from(seen.is_some());
            if story.desk.settings().anonymous && *story.desk.stage() == Stage::Playing {
                let public = outlets(&story, &Reader::Spectator);
                assert!(
                    !public
                        .split(|letter: char| !letter.is_alphabetic())
                        .any(|word| PEOPLE.contains(&word)),
                    "seed {seed}: {public}"
                );
            }
        }
        story
            .outbox
            .iter()
            .for_each(|it| assert!(!story.words(it).trim().is_empty()));
        assert_eq!(story.replayed().state(), story.desk.state());
        story.desk.state().check(story.desk.variant()).unwrap();
        judged += story.desk.reports().len();
        seated += story
            .log
            .iter()
            .filter(|entry| {
                story
                    .desk
                    .headline(entry)
                    .is_some_and(|text| text.contains("orders were used"))
            })
            .count();
    }
    assert!(
        judged > 150 && seated > 3 && compared > 1500,
        "{judged} {seated} {compared}"
    );
}
