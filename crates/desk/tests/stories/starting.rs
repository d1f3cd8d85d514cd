use crate::*;

fn forming(variant: &str, settings: &str) -> Story {
    Story::found(variant, settings, |_, _| {})
}

fn join(story: &mut Story, name: &str, list: &str) -> Result<(), DeskError> {
    let tie = |names: &str| names.split('/').map(|part| story.power(part)).collect();
    let preferences = list.split_whitespace().map(tie).collect();
    story.try_as(
        name,
        Command::Join {
            person: person(name),
            preferences,
        },
    )
}

fn players(story: &Story, reader: &Reader) -> Vec<Option<String>> {
    story
        .desk
        .overview(reader)
        .powers
        .into_iter()
        .map(|standing| standing.player)
        .collect()
}

#[test]
fn a_game_starts_when_it_is_full_and_powers_go_by_preference() {
    let mut story = forming("standard", "weekly");
    let lists = [
        "France Italy",
        "France Italy",
        "Turkey",
        "England/Germany",
        "Germany/England",
        "Russia",
    ];
    for (name, list) in PLAYERS.iter().zip(lists) {
        join(&mut story, name, list).unwrap();
    }
    join(&mut story, "ADA", "France Italy").unwrap();
    assert_eq!(
        story.desk.overview(&Reader::Spectator).waiting.unwrap(),
        "1 more player"
    );
    join(&mut story, "Tom", "").unwrap();

    let who = |power| story.standing(power).player.unwrap();
    assert_eq!(
        ["Turkey", "Russia", "Austria"].map(who),
        ["Fay", "Ray", "Tom"]
    );
    assert!(["AdaEve", "EveAda"].contains(&["France", "Italy"].map(who).concat().as_str()));
    check(
        &story.mail("Fay"),
        &["You play Turkey", "Friday 8 January 2027, 18:00 UTC"],
    );
    assert_eq!(join(&mut story, "Una", ""), Err(DeskError::Started));
}

#[test]
fn lots_follow_from_the_seed_and_are_recorded() {
    let deal =
        |seed| {
            let mut story = Story::found("standard", "weekly seating=random", |_, founding| {
                founding.seed = seed;
            });
            PLAYERS
                .iter()
                .for_each(|player| join(&mut story, player, "France").unwrap());
            assert!(story.log.iter().any(
                |entry| matches!(&entry.event, Event::Started { lots, .. } if lots.len() == 6)
            ));
            players(&story, &Reader::Spectator)
        };
    assert_eq!(deal(1), deal(1));
    assert_ne!(deal(1), deal(2));
}

#[test]
fn seats_may_be_given_by_hand_and_the_spare_players_stand_by() {
    let mut story = forming("three-player", "weekly start=gamesmaster");
    for name in &PLAYERS[..4] {
        join(&mut story, name, "Turkey").unwrap();
    }
    story.by(
        "GM",
        Command::Start {
            seats: vec![(person("Gus"), vec![story.power("France")])],
        },
    );
    assert_eq!(story.standing("Turkey").player.unwrap(), "Gus");
    assert_eq!(story.desk.overview(&Reader::Gamesmaster).standbys, ["Fay"]);
}

#[test]
fn one_person_holds_one_seat_and_a_name_is_one_line() {
    let mut story = Story::new("by-hand");
    let refusal = story.try_as(
        "GM",
        Command::Seat {
            power: story.power("Italy"),
            person: person("fay"),
        },
    );
    assert_eq!(refusal, Err(DeskError::HasSeat(person("Fay"))));
    assert!("Ada\nFrance: NMR".parse::<Name>().is_err());
}

#[test]
fn an_anonymous_game_names_nobody_until_it_ends() {
    let mut story = Story::new("by-hand anonymous=yes");
    assert_eq!(
        players(&story, &story.reader("Eve"))
            .into_iter()
            .flatten()
            .collect::<Vec<_>>(),
        ["Eve"]
    );
    assert_eq!(
        story.try_as("GM", Command::Configure(Box::default())),
        Err(DeskError::StaysAnonymous)
    );
    story.by(
        "GM",
        Command::Cancel {
            reason: "No time.".into(),
        },
    );
    assert!(
        players(&story, &Reader::Spectator)
            .iter()
            .all(Option::is_some)
    );
}

#[test]
fn woolworth_deals_a_secret_power_to_each_and_allows_no_ties() {
    let mut story = forming("woolworth-ii", "weekly");
    assert_eq!(join(&mut story, "Ada", "France/Spain"), Err(DeskError::Tie));
    let lists = [
        "France Spain",
        "Italy Balkans",
        "Russia Turkey",
        "England Austria",
        "Germany",
    ];
    PLAYERS
        .iter()
        .zip(lists)
        .for_each(|(name, list)| join(&mut story, name, list).unwrap());
    let named = |reader| players(&story, &reader).into_iter().flatten().count();
    assert_eq!(
        [Reader::Spectator, story.reader("Ada"), Reader::Gamesmaster].map(named),
        [5, 6, 10]
    );
    check(&story.mail("Ada"), &["You play France.", "You play Spain."]);
}

#[test]
fn an_orphan_keeps_its_players_counts_misses_standbys_and_orders() {
    let mut story = Story::found("standard", "by-hand", |notation, founding| {
        let (variant, calendar) = (notation.variant(), notation.variant().calendar());
        let typed = "Fall 1903\nFrance: A Bur, F Eng. Owns: home, Spa.\nItaly: A Ven.";
        founding.position = Some(
            notation
                .read(typed)
                .unwrap()
                .position(variant.rules())
                .unwrap(),
        );
        let (from, then) = (calendar.start(), calendar.phase("S1903M").unwrap());
        let past = Past {
            players: vec![
                Tenure {
                    person: person("Ada"),
                    from,
                    to: Some(then),
                },
                Tenure {
                    person: person("Fay"),
                    from: then,
                    to: None,
                },
            ],
            centers: [(1901, 4), (1902, 4)].into(),
            misses: 1,
            standby: Some(person("Sue")),
        };
        founding.past = vec![
            (variant.power("France").unwrap(), past, String::new()),
            (
                variant.power("Italy").unwrap(),
                Past::default(),
                "A Ven - Tri".to_owned(),
            ),
        ];
        founding.is_orphan = true;
    });
    story.file("Sue", "France", OrderKind::Orders, "A Bur - Bel");
    check(
        &story.judge(),
        &[
            "A Ven - Tri succeeds",
            "A Bur - Bel succeeds",
            "Sue takes the seat",
        ],
    );
    story.by(
        "GM",
        Command::Cancel {
            reason: "Folded.".into(),
        },
    );
    let report = flat(&story.desk.end_game(&Reader::Spectator).unwrap().doc());
    check(
        &report,
        &[
            "France 4 4 5",
            "Ada, from Spring 1901 until Spring 1903; Fay, from Spring 1903 until Fall 1903; Sue",
        ],
    );
}

#[test]
fn the_house_rules_follow_the_settings() {
    let page = Story::new("american small-power=3; insurance=2 days; proxies=yes")
        .desk
        .house_rules()
        .plain();
    insta::assert_snapshot!(page.split("House rules: modern").next().unwrap());
    check(&page, &["(coastal-crawl = forbidden)"]);
}

#[test]
fn each_setting_reads_back_and_a_wrong_one_says_why() {
    for (set, _) in Settings::sets() {
        let named = Settings::named(set).unwrap();
        let again = named
            .entries()
            .iter()
            .fold(Settings::default(), |settings, (key, value)| {
                settings.with(key, value).unwrap()
            });
        assert_eq!(again, named);
    }
    for (key, value, cause) in [
        ("season", "two", "the nearest is `seasons`"),
        (
            "seasons",
            "four",
            "expected one of `five`, `three`, `two`, `british`",
        ),
        ("moves", "every 10 days on Friday", "whole weeks"),
        ("moves", "soon", "is not a schedule"),
        ("grace", "0 hours", "is not a length of time"),
        ("time-zone", "Mars/Olympus", "is not a time zone"),
        ("anonymous", "perhaps", "expected yes or no"),
        ("separation-requests", "0", "at least 1"),
    ] {
        check(
            &Settings::default()
                .with(key, value)
                .unwrap_err()
                .to_string(),
            &[cause],
        );
    }
}
