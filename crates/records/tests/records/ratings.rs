//! Every worked figure, and what must hold of any game.

use chancery_records::{Rated, Registry, Replacements, System, Terms, rate};

use crate::{HEAD, registry, rows};

const POWERS: [&str; 7] = [
    "Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey",
];
const EXAMPLE: &str = "12 draw;8 draw;8 draw;4 draw;2 draw;0 eliminated 1907;0 eliminated 1904";
const SOLO: &str = "18 win;9 survived;7 survived;0 eliminated 1909;0 eliminated 1907;0 eliminated 1907;0 eliminated 1903";

/// The players are P0 to P6.
fn game(name: &str, ended: &str, finishes: &str) -> String {
    let row = |(seat, finish): (usize, &str)| {
        let cells: Vec<_> = finish.split(' ').chain([""]).take(3).collect();
        format!(
            "\n{name},{},P{seat},{},{ended}",
            POWERS[seat],
            cells.join(",")
        )
    };
    finishes.split(';').enumerate().map(row).collect()
}

fn games(rows: &[String]) -> Registry {
    registry(&format!("{HEAD}{}", rows.concat()))
}

fn rating(registry: &Registry, terms: &Terms, name: &str) -> f64 {
    let found = rate(registry, terms)
        .into_iter()
        .find(|rating| rating.name == name);
    (found.unwrap().rating * 100.0).round() / 100.0
}

fn scores(system: &str, registry: &Registry) -> [f64; 7] {
    let terms = Terms {
        by: Some(Rated::Player),
        ..Terms::new(system.parse().unwrap())
    };
    std::array::from_fn(|it| rating(registry, &terms, &format!("P{it}")))
}

#[test]
fn the_example_and_the_solo_of_each_scoring_system() {
    let (example, solo) = (
        games(&[game("A", "", EXAMPLE)]),
        games(&[game("A", "", SOLO)]),
    );
    for (system, won, expected) in [
        ("draw-size", 100.0, [20.0, 20.0, 20.0, 20.0, 20.0, 0.0, 0.0]),
        (
            "sum-of-squares",
            100.0,
            [49.32, 21.92, 21.92, 5.48, 1.37, 0.0, 0.0],
        ),
        ("tribute", 100.0, [49.2, 15.2, 15.2, 11.2, 9.2, 0.0, 0.0]),
        (
            "open-tribute",
            340.0,
            [120.0, 54.0, 54.0, 38.0, 30.0, 0.0, 0.0],
        ),
        (
            "carnage",
            28034.0,
            [7012.0, 5508.0, 5508.0, 4004.0, 3002.0, 2000.0, 1000.0],
        ),
        ("c-diplo", 100.0, [51.0, 19.5, 19.5, 5.0, 3.0, 1.0, 1.0]),
        ("calhamer", 1.0, [0.2, 0.2, 0.2, 0.2, 0.2, 0.0, 0.0]),
    ] {
        assert_eq!(scores(system, &example), expected, "{system}");
        assert_eq!(
            scores(system, &solo),
            [won, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            "{system}"
        );
    }
    assert_eq!(
        scores("brobdingnag", &solo),
        [6.0, 4.0, 2.0, 0.0, -3.0, -3.0, -6.0]
    );
    assert_eq!(
        scores("brobdingnag", &example),
        [2.0, 2.0, 2.0, 2.0, 2.0, -4.0, -6.0]
    );
    assert_eq!(
        scores("overall", &solo),
        [10.0, 6.0, 5.0, 2.0, 0.5, 0.5, -1.0]
    );
}

#[test]
fn leaders_who_tie_share_the_tribute() {
    let tie = games(&[game(
        "A",
        "",
        "13 draw;13 draw;5 draw;3 draw;0 e 1905;0 e 1905;0 e 1903",
    )]);
    assert_eq!(
        scores("tribute", &tie),
        [36.5, 36.5, 14.5, 12.5, 0.0, 0.0, 0.0]
    );
    assert_eq!(
        scores("open-tribute", &tie),
        [87.0, 87.0, 41.0, 33.0, 0.0, 0.0, 0.0]
    );
    assert_eq!(
        scores("c-diplo", &tie),
        [40.0, 40.0, 13.0, 4.0, 1.0, 1.0, 1.0]
    );
}

/// A game in which the power in seat `own` has the `nth` of the 18 finishes that Overall scores.
fn with_finish(own: usize, nth: usize) -> String {
    let (drawers, survivors, place) = match nth {
        0 => (1, 7, 0),
        1..=6 => (nth + 1, 7, 0),
        7..=12 => (1, 7, nth - 6),
        _ => (1, 2, nth - 11),
    };
    let finish = |it: usize| match it {
        0 if drawers == 1 => "18 win".to_owned(),
        _ if it < drawers => "4 draw".to_owned(),
        _ if it < survivors => format!("{} survived", 7 - it),
        _ => format!("0 eliminated {}", 1912 - it),
    };
    let mut finishes: Vec<_> = (0..7).map(finish).collect();
    finishes.swap(own, place);
    finishes.join(";")
}

#[test]
fn the_two_totals_that_were_printed_in_1982() {
    let russia = [
        74, 25, 29, 22, 11, 2, 1, 47, 52, 56, 30, 6, 0, 6, 34, 76, 84, 73,
    ];
    let france = [
        55, 31, 44, 35, 14, 3, 1, 63, 99, 60, 20, 2, 0, 7, 25, 62, 55, 52,
    ];
    for (seat, counts, total) in [(5, russia, 2248.0), (2, france, 2588.0)] {
        let finishes = (0..18).flat_map(|nth| vec![with_finish(seat, nth); counts[nth]]);
        let registry = games(&Vec::from_iter(
            finishes
                .enumerate()
                .map(|it| game(&format!("G{}", it.0), "", &it.1)),
        ));
        assert_eq!(registry.records.len(), 628);
        assert_eq!(
            rating(&registry, &Terms::new(System::Overall), POWERS[seat]),
            total
        );
    }
}

#[test]
fn odd_takes_games_by_their_ends_and_never_pays_the_loser() {
    let draw = "5 s;12 draw;12 draw;2 s;1 s;1 s;1 s";
    let registry = games(&[
        game("Second", "1972-01-01", draw),
        game("First", "1971-01-01", SOLO),
    ]);
    // P0 leaves the first game on 900, and all others on 550. Each drawer takes 85/2 and 4 of 50/2.
    assert_eq!(
        scores("odd", &registry),
        [815.0, 692.5, 692.5, 500.0, 500.0, 500.0, 500.0]
    );
    assert_eq!(
        rows(&registry.trace(&Terms::new(System::Odd), "p0").unwrap()),
        [
            "First 1971-01-01 Austria won 18 300.00 900.00",
            "Second 1972-01-01 Austria survived 5 -85.00 815.00"
        ]
    );
    let mut careers = registry.records[1].powers.clone();
    careers.truncate(3);
    assert_eq!(
        System::Odd.score(&careers, &[1200.0, 600.0, 1000.0]),
        [30.0, 0.0, -30.0]
    );
}

#[test]
fn brobdingnag_and_odd_sum_to_zero_in_every_game() {
    let registry = registry(&chancery_testkit::results(400, 7));
    for (index, record) in registry.records.iter().enumerate() {
        let ratings: Vec<_> = (0..7)
            .map(|it| ((index * 131 + it * 389) % 1400) as f64)
            .collect();
        for system in [System::Brobdingnag, System::Odd] {
            let sum: f64 = system.score(&record.powers, &ratings).iter().sum();
            assert!(sum.abs() < 1e-9, "{system:?} in {}: {sum}", record.name);
        }
    }
    for (replacements, ..) in Replacements::ALL {
        for (system, start) in [(System::Brobdingnag, 0.0), (System::Odd, 600.0)] {
            let ratings = rate(
                &registry,
                &Terms {
                    replacements,
                    ..Terms::new(system)
                },
            );
            let sum: f64 = ratings.iter().map(|rating| rating.rating - start).sum();
            assert!(sum.abs() < 1e-3, "{system:?}, {replacements:?}: {sum}");
        }
    }
}

#[test]
fn a_power_that_changed_hands_is_credited_as_chosen() {
    let rows = "A,Italy,Late,18,win,,,S1907,F1908\nA,Italy,Early,,,,,,F1902\nA,Italy,Long,,resigned,,,S1903,\nA,France,Other,16,s";
    let registry = registry(&format!("{HEAD}\n{rows}"));
    for (choice, expected) in [
        ("last", "Late 1"),
        ("first", "Early 1"),
        ("longest", "Long 1"),
        ("shared", "Long 0.5, Early 0.25, Late 0.25"),
    ] {
        let terms = Terms {
            replacements: choice.parse().unwrap(),
            ..Terms::new(System::Calhamer)
        };
        let ratings = rate(&registry, &terms)
            .into_iter()
            .map(|rating| format!("{} {}", rating.name, rating.rating));
        assert_eq!(
            Vec::from_iter(ratings).join(", "),
            format!("{expected}, Other 0")
        );
    }
}

#[test]
fn only_the_games_that_are_asked_for_count() {
    let file = "game,power,player,centers,result,ended,zine,variant,irregular
1965A,Italy,Ann,18,win,1967,Graustark,,
1968B,Italy,A. N. Other,18,win,,Erehwon,Standard,
1969Hcd,Italy,ann,18,win,1971,erehwon,Blowup,
1970C,Italy,Ann,18,win,1971,,,yes
1970D,Italy,Ann,5,cancelled,,,,
1970E,Italy,Ann,5,survived,,,,
1970E,France,Bo,4,survived,,,,";
    let mut registry = registry(file);
    registry.people.join("Ann", "a. n. other").unwrap();
    let ann = |change: fn(&mut Terms)| {
        let mut terms = Terms::new(System::Calhamer);
        change(&mut terms);
        rating(
            &registry,
            &terms,
            if terms.filter.from_year == Some(1969) {
                "ann"
            } else {
                "Ann"
            },
        )
    };
    assert_eq!(ann(|_| {}), 3.0);
    assert_eq!(
        ann(|terms| terms.filter.zine = Some("EREHWON".to_owned())),
        2.0
    );
    assert_eq!(
        ann(|terms| terms.filter.variant = Some("standard".to_owned())),
        2.0
    );
    assert_eq!(ann(|terms| terms.filter.to_year = Some(1967)), 1.0);
    assert_eq!(ann(|terms| terms.filter.from_year = Some(1969)), 1.0);
    assert_eq!(ann(|terms| terms.system = System::Brobdingnag), 1.0);
}

#[test]
fn players_who_tie_are_listed_as_a_reader_would_look_for_them() {
    let names = [("P0", "Uwe"), ("P1", "Ádám"), ("P2", "de Vries")];
    let named = |rows: String, (old, new)| rows.replace(old, new);
    let rows = names.into_iter().fold(game("a", "", EXAMPLE), named);
    let ratings = rate(&games(&[rows]), &Terms::new("calhamer".parse().unwrap()));
    let listed = Vec::from_iter(ratings.iter().map(|rating| rating.name.as_str()));
    assert_eq!(listed[..5], ["Ádám", "de Vries", "P3", "P4", "Uwe"]);
}
