//! A design is changed a step at a time, and is a variant file after each.

use chancery_atlas::Geometry;
use chancery_design::{Board, Change, Details, Draft, Kind, Marks, Nation, REGIONS};
use chancery_game::Variant;
use chancery_judge::UnitKind;
use chancery_testkit::Dice;

fn empty(region: &str) -> Draft {
    Draft::empty(
        REGIONS.iter().find(|it| it.key == region).unwrap(),
        "My Board",
        "Finch",
    )
    .unwrap()
}

fn marks(name: &str, kind: Kind, power: Option<&str>) -> Marks {
    let unit = power.map(|_| (UnitKind::Fleet, None));
    Marks {
        name: name.to_owned(),
        kind,
        is_center: power.is_some(),
        power: power.map(str::to_owned),
        unit,
    }
}

fn add(name: &str, kind: Kind, power: Option<&str>, site: [f64; 2]) -> Change {
    Change::Add {
        marks: marks(name, kind, power),
        site: Some(site),
        follows: true,
    }
}

fn changed(draft: Draft, changes: impl IntoIterator<Item = Change>) -> Draft {
    changes
        .into_iter()
        .fold(draft, |draft, change| draft.changed(change).unwrap())
}

fn neighbors(draft: &Draft, space: &str) -> String {
    Vec::from_iter(draft.board().unwrap().neighbors(space)).join(" ")
}

fn assert_agrees(draft: &Draft) {
    assert_eq!(
        Geometry::of(draft.variant())
            .unwrap()
            .disagreements(draft.variant()),
        []
    );
}

fn britain() -> Draft {
    changed(
        empty("britain"),
        [
            add("England", Kind::Land, Some("RED"), [-1.0, 52.0]),
            add("Scotland", Kind::Land, Some("BLUE"), [-4.0, 57.0]),
            add("North Sea", Kind::Sea, None, [1.0, 55.5]),
            add("Irish Sea", Kind::Sea, None, [-5.0, 53.7]),
        ],
    )
}

#[test]
fn spaces_take_their_borders_from_the_picture() {
    let draft = britain();
    assert_eq!(neighbors(&draft, "ENG"), "ISE NSE SCO");
    assert_eq!(draft.playable().unwrap().victory_count(), 2);
    let parted = changed(draft, [add("Cumbria", Kind::Land, None, [-2.4, 54.6])]);
    assert_eq!(neighbors(&parted, "ENG"), "CUM ISE NSE");
    assert_eq!(
        parted.board().unwrap().coasts("CUM"),
        ["EC".to_owned(), "WC".to_owned()].into()
    );
    assert_agrees(&parted);
    let removed = changed(
        parted,
        [Change::Remove {
            space: "CUM".to_owned(),
            follows: true,
        }],
    );
    assert_eq!(neighbors(&removed, "ENG"), "ISE NSE SCO");
}

#[test]
fn a_border_that_is_set_by_hand_stays_and_the_map_follows_it() {
    let toggle = || Change::ToggleBorder(["ENG".to_owned(), "ISE".to_owned()]);
    let draft = changed(
        britain(),
        [
            toggle(),
            Change::Move {
                space: "SCO".to_owned(),
                site: [-3.5, 56.5],
                follows: true,
            },
        ],
    );
    assert_eq!(neighbors(&draft, "ENG"), "NSE SCO");
    assert_agrees(&draft);
    assert_eq!(
        neighbors(&changed(draft.clone(), [toggle()]), "ENG"),
        "ISE NSE SCO"
    );
    assert_eq!(
        neighbors(&changed(draft, [Change::TakeBordersFromPicture]), "ENG"),
        "ISE NSE SCO"
    );
}

#[test]
fn a_change_to_a_built_in_variant_writes_only_what_differs() {
    let draft = changed(
        Draft::after(&Variant::standard(), "Free Ireland", "Finch").unwrap(),
        [add("Ireland", Kind::Land, None, [-8.0, 53.3])],
    );
    assert!(neighbors(&draft, "IRE").contains("IRI") && neighbors(&draft, "IRE").contains("NAO"));
    let (board, standard) = (draft.board().unwrap(), Board::of(&Variant::standard()));
    assert!(board.army == standard.army && board.fleet.is_superset(&standard.fleet));
    assert!(
        draft.variant().source().len() < 700
            && draft.variant().designer().starts_with("Finch, after Allan"),
        "{}",
        draft.variant().source()
    );
    assert_agrees(&draft);
    let smaller = changed(
        draft,
        [
            Change::RemovePower("ITALY".to_owned()),
            Change::Remove {
                space: "STP".to_owned(),
                follows: false,
            },
        ],
    );
    assert_eq!(
        (
            smaller.playable().unwrap().start().units().count(),
            smaller.details().victory
        ),
        (18, 17)
    );
}

#[test]
fn what_the_designer_wrote_is_kept() {
    let draft = Draft::read(include_str!("../../../examples/south-america.toml")).unwrap();
    let details = Details {
        title: "Cono Sur".to_owned(),
        miller: Some("sa".to_owned()),
        first_year: 1810,
        ..draft.details()
    };
    let draft = changed(
        draft,
        [
            Change::ToggleBorder(["CAR".to_owned(), "BOG".to_owned()]),
            Change::SetDetails(details.clone()),
        ],
    );
    assert_eq!(
        (
            neighbors(&draft, "CAR").as_str(),
            draft.variant().name(),
            draft.details()
        ),
        ("AMA CRB GUI", "cono-sur", details)
    );
    assert!(
        draft
            .variant()
            .source()
            .contains("# Each border is listed from one side.")
    );
}

#[test]
fn a_renamed_power_keeps_its_homes_and_units() {
    let nation = Nation {
        name: "Picts".to_owned(),
        ..britain().board().unwrap().powers["BLUE"].clone()
    };
    let variant = changed(
        britain(),
        [Change::SetPower {
            key: Some("BLUE".to_owned()),
            nation,
        }],
    )
    .playable()
    .unwrap();
    let picts = variant.power("PICTS").unwrap();
    assert_eq!(
        [
            &variant.power_names(picts).adjective,
            &variant.power_names(picts).letter
        ],
        ["Picts", "P"]
    );
    assert_eq!(
        (
            variant.board().homes(picts).count(),
            variant.start().units_of(picts).count()
        ),
        (1, 1)
    );
}

#[test]
fn every_empty_region_can_be_drawn() {
    for region in &REGIONS {
        let draft = Draft::empty(region, "Empty", "Finch").unwrap();
        assert_eq!(
            Geometry::of(draft.variant()).unwrap().has_geography(),
            region.key != "invented"
        );
        assert!(draft.playable().is_err());
    }
}

#[test]
fn any_run_of_changes_leaves_a_file_that_says_what_was_meant() {
    for (seed, start) in (0..).zip([
        empty("invented"),
        Draft::after(&Variant::built_in("1900").unwrap(), "X", "Finch").unwrap(),
    ]) {
        let (dice, mut draft, mut made) = (&mut Dice::new(seed), start, 0);
        for step in 0..120 {
            let board = draft.board().unwrap();
            let [space, other] =
                [0; 2].map(|_| dice.pick(board.spaces.keys()).cloned().unwrap_or_default());
            let kind = dice
                .pick([
                    Kind::Land,
                    Kind::Land,
                    Kind::Sea,
                    Kind::Port,
                    Kind::Impassable,
                ])
                .unwrap();
            let marks = marks(
                &format!("Ré \"{step}\""),
                kind,
                dice.pick(board.powers.keys()).map(String::as_str),
            );
            let change = match dice.below(8) {
                0 | 1 => Change::Add {
                    marks,
                    site: None,
                    follows: false,
                },
                2 => Change::Remove {
                    space: space.clone(),
                    follows: false,
                },
                3 => Change::Describe {
                    borders: board.crossings(&space),
                    marks: Marks {
                        kind: board.spaces.get(&space).map_or(kind, |it| it.kind),
                        ..marks
                    },
                    space: space.clone(),
                },
                _ => Change::ToggleBorder([space.clone(), other.clone()]),
            };
            let is_parting = matches!(change, Change::ToggleBorder(_))
                && board.neighbors(&space).contains(&other);
            if let Ok(next) = draft.changed(change) {
                assert!(!is_parting || !next.board().unwrap().neighbors(&space).contains(&other));
                (draft, made) = (next, made + 1);
            }
        }
        assert!(made > 100, "{made}");
    }
}

#[test]
fn a_renamed_power_keeps_its_own_rules() {
    let built_in = Variant::built_in("1900").unwrap();
    for draft in [
        Draft::after(&built_in, "X", "Finch").unwrap(),
        Draft::read(built_in.source()).unwrap(),
    ] {
        let nation = Nation {
            name: "Soviet Union".to_owned(),
            ..draft.board().unwrap().powers["RUSSIA"].clone()
        };
        let variant = changed(
            draft,
            [Change::SetPower {
                key: Some("RUSSIA".to_owned()),
                nation,
            }],
        )
        .playable()
        .unwrap();
        let emergencies = &variant.variations(variant.calendar().start()).emergencies;
        assert_eq!(
            variant.power_names(emergencies[0].power).name,
            "Soviet Union"
        );
    }
}

#[test]
fn a_new_space_takes_its_share_of_the_one_that_it_is_put_in() {
    let draft = Draft::after(&Variant::built_in("hundred").unwrap(), "X", "Finch").unwrap();
    let draft = changed(draft, [add("Portugal", Kind::Land, None, [-8.1, 39.8])]);
    assert_eq!(neighbors(&draft, "POR"), "ATL CAS MED");
    assert_agrees(&draft);
}
