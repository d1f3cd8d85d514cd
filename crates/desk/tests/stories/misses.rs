use crate::seasons::before_the_attack;
use crate::*;

fn with_standbys(settings: &str, position: &str) -> Story {
    let mut story = Story::at(settings, position);
    story.by(
        "GM",
        Command::ListStandbys(["Gus", "Sue", "Val"].map(person).into()),
    );
    story
}

fn france_misses(story: &mut Story) -> String {
    story.all_hold_but("France");
    story.judge()
}

#[test]
fn a_standbys_orders_are_dropped_unseen_and_then_used_on_a_second_miss() {
    let mut story = with_standbys("by-hand", "");
    check(
        &france_misses(&mut story),
        &[
            "A Par unordered",
            "France: NMR",
            "France: Sue is asked to send standby orders",
        ],
    );
    check(&story.mail("Sue"), &["Please send orders for France"]);
    story.file("Sue", "France", OrderKind::Orders, "A Par - Gas");
    check(
        &story.file("Fay", "France", OrderKind::Orders, "F Bre H"),
        &["!Gas"],
    );
    check(&france_misses(&mut story), &["the player is back", "!Gas"]);
    check(&story.mail("Sue"), &["The player of France is back"]);
    for reader in [
        Reader::Gamesmaster,
        story.reader("Fay"),
        Reader::Power(story.power("France")),
    ] {
        check(&format!("{:?}", story.sent_orders(&reader)), &["!Gas"]);
    }
    assert_eq!(
        story.try_as(
            "Sue",
            story.submission("France", OrderKind::Orders, "A Par H")
        ),
        Err(DeskError::NotYours)
    );

    france_misses(&mut story);
    story.file("Sue", "France", OrderKind::Orders, "A Par - Pic");
    check(
        &france_misses(&mut story),
        &["A Par - Pic succeeds", "Sue takes the seat"],
    );
    assert_eq!(
        story.try_as(
            "Fay",
            story.submission("France", OrderKind::Orders, "A Pic H")
        ),
        Err(DeskError::NotYours)
    );
    assert_eq!(story.desk.overview(&Reader::Spectator).standbys, ["Val"]);
}

#[test]
fn the_gamesmaster_cannot_read_a_standbys_orders_by_adding_to_them() {
    let mut story = with_standbys("by-hand", "");
    france_misses(&mut story);
    story.file("Sue", "France", OrderKind::Orders, "A Par - Gas");
    let entered = story.submission("France", OrderKind::Standby, "F Bre - Eng");
    story
        .request(Request::new(Actor::Gamesmaster, entered))
        .unwrap();
    let receipts = story.receipts();
    check(&flat(&receipts[0].doc("g")), &["F Bre - Eng", "!Gas"]);
}

#[test]
fn only_missed_moves_count() {
    let mut story = before_the_attack("by-hand", "Spring 1902");
    story.by("GM", Command::ListStandbys(vec![person("Sue")]));
    story.all_hold_but("France");
    story.judge();
    check(
        &story.judge(),
        &["A Bur D by default", "Germany: NMR", "!Sue"],
    );
}

#[test]
fn a_game_may_allow_two_misses_and_then_asks_the_pool() {
    let mut story = Story::new("by-hand misses-before-standby=2");
    story.pool = vec![person("Pat")];
    check(&france_misses(&mut story), &["!standby"]);
    check(&france_misses(&mut story), &["Pat is asked"]);
}

#[test]
fn two_seasons_of_asking_in_vain_bring_civil_disorder() {
    let mut story = with_standbys("by-hand", "");
    check(&france_misses(&mut story), &["Sue is asked"]);
    check(&france_misses(&mut story), &["Val is asked"]);
    check(&france_misses(&mut story), &["France is in civil disorder"]);
    check(&story.mail("Fay"), &["France is in civil disorder"]);
    check(&france_misses(&mut story), &["!NMR"]);
    story.file("Fay", "France", OrderKind::Orders, "A Par H");
    check(&france_misses(&mut story), &["France: the player is back."]);
}

#[test]
fn a_player_with_no_name_is_never_put_in_disorder() {
    let mut story = Story::found("standard", "by-hand", |_, _| {});
    (0..4).for_each(|_| check(&story.judge(), &["France: NMR", "!standby", "!disorder"]));
}

#[test]
fn no_standby_is_sought_for_a_very_small_or_large_power() {
    for (settings, year, sought) in [
        ("small-power=3", 1903, true),
        ("small-power=3", 1904, false),
        ("large-power=3", 1902, false),
        ("large-power=4", 1902, true),
    ] {
        let mut story = with_standbys(
            &format!("by-hand {settings}"),
            &format!("Spring {year}\nFrance: A Par."),
        );
        assert_eq!(
            story.judge().contains("Sue is asked"),
            sought,
            "{settings} {year}"
        );
    }
}

#[test]
fn the_gamesmaster_can_strike_a_miss() {
    let mut story = with_standbys("by-hand", "");
    france_misses(&mut story);
    story.by(
        "GM",
        Command::StrikeMiss {
            power: story.power("France"),
        },
    );
    assert_eq!(story.standing("France").standby, None);
    check(
        &france_misses(&mut story),
        &["has struck the last miss", "Sue is asked"],
    );
}

#[test]
fn a_resignation_calls_a_standby_at_once() {
    let mut story = with_standbys("by-hand", "");
    story.file("Fay", "France", OrderKind::Orders, "A Par - Gas");
    story.by(
        "Fay",
        Command::Resign {
            power: story.power("France"),
        },
    );
    story.file("Sue", "France", OrderKind::Orders, "A Par - Pic");
    check(
        &france_misses(&mut story),
        &[
            "has left the game",
            "A Par - Pic",
            "Sue takes the seat",
            "!Gas",
        ],
    );
}

#[test]
fn a_standby_who_is_listed_late_is_called_at_once() {
    let mut story = Story::new("by-hand");
    check(&france_misses(&mut story), &["no standby has been found"]);
    story.by(
        "Sue",
        Command::Volunteer {
            person: person("Sue"),
        },
    );
    assert_eq!(story.standing("France").standby.unwrap(), "Sue");
}

#[test]
fn a_substitute_becomes_player_of_record_after_two_years() {
    let mut story = Story::new("by-hand");
    story.by(
        "Fay",
        Command::NameSubstitute {
            power: story.power("France"),
            person: Some(person("Sid")),
        },
    );
    for _ in 0..4 {
        assert_eq!(story.standing("France").player.unwrap(), "Fay");
        story.file("Sid", "France", OrderKind::Orders, "A Par H");
        france_misses(&mut story);
    }
    assert_eq!(
        (story.phase(), story.standing("France").player.unwrap()),
        ("S1903M".into(), "Sid".into())
    );
}

pub fn woolworth(settings: &str) -> Story {
    Story::found("woolworth-ii", settings, |notation, founding| {
        let pairs = [
            "Austria Spain",
            "England Turkey",
            "France Russia",
            "Germany Balkans",
            "Italy Scandinavia",
        ];
        let powers = |pair: &str| {
            pair.split(' ')
                .map(|part| notation.variant().power(part).unwrap())
                .collect()
        };
        founding.seats = PLAYERS
            .map(person)
            .into_iter()
            .zip(pairs.map(powers))
            .collect();
    })
}

#[test]
fn secret_powers_change_hands_in_private_and_one_standby_covers_them_all() {
    let mut story = woolworth("by-hand");
    story.by(
        "GM",
        Command::ListStandbys(["Sue", "Val"].map(person).into()),
    );
    story.all_hold_but("Spain Russia");
    check(&story.judge(), &["!NMR", "!Sue", "!standby"]);
    check(
        &story.mail("Sue"),
        &[
            "orders for Spain",
            "orders for Russia",
            "!Austria has",
            "!Ada",
        ],
    );
    check(&story.mail("Ada"), &["No orders came for Spain"]);
    check(
        &flat(&story.desk.reminder(&Zone::UTC).unwrap()),
        &["Austria", "!Spain"],
    );
    story.file("Sue", "Spain", OrderKind::Orders, "A Por H");
    story.all_hold_but("Spain");
    check(&story.judge(), &["A Por H", "!Sue", "!takes the seat"]);
    assert_eq!(
        ["Spain", "Austria"].map(|text| story.standing(text).player.unwrap()),
        ["Sue", "Ada"]
    );
    let seats = story.desk.overview(&story.reader("Sue")).position.seats;
    assert!(seats.iter().all(|seat| seat.len() == 1));
}
