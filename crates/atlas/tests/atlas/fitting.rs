//! Maps that are found from one rough point for each space, or from no point at all.

use std::collections::BTreeSet;

use chancery_atlas::{Geometry, Picture, Theme, natural_neighbors, survey};
use chancery_game::judge::{Command, Order};
use chancery_game::{Game, Setup, Variant};
use chancery_testkit::Dice;

use crate::surveys::{changed, faults, faults_of, standard_rules};

const SOUTH_AMERICA: &str = include_str!("../../../../examples/south-america.toml");

/// The map must agree with the rules. It gives the borders that need a crossing.
fn crossings(file: &str) -> Vec<String> {
    let variant = Variant::from_toml(file).unwrap();
    let geometry = survey(&variant).unwrap();
    assert_eq!(
        faults_of(&geometry, &variant),
        [""; 0],
        "{}",
        variant.name()
    );
    assert!(!geometry.is_diagram());
    let codes = |ends: [_; 2]| {
        ends.map(|end| variant.space_names(end).code.clone())
            .join("-")
    };
    geometry
        .crossings(&variant)
        .into_iter()
        .map(codes)
        .collect()
}

/// A built-in board with nothing but the first point of each space.
fn unedited(name: &str) -> String {
    let source = Variant::built_in(name).unwrap().source().to_owned();
    let (rules, map) = source.split_once("[map]\n").unwrap();
    let points = map
        .lines()
        .filter(|line| line.contains(".sites = "))
        .map(|line| line.split(']').next().unwrap().to_owned() + "]]\n");
    format!("{rules}[map.spaces]\n{}", String::from_iter(points))
}

#[test]
fn one_rough_point_for_each_space_is_enough() {
    assert_eq!(crossings(SOUTH_AMERICA), [""; 0]);
    for (name, most) in [
        ("hundred", 2),
        ("1900", 4),
        ("ancient-mediterranean", 5),
        ("cold-war", 3),
        ("modern-ii", 2),
    ] {
        let found = crossings(&unedited(name));
        assert!(found.len() <= most, "{name}: {found:?}");
    }
}

#[test]
fn the_points_may_be_rougher_still() {
    for seed in 0..4 {
        let dice = &mut Dice::new(seed);
        let mut shaken =
            |line: &str| match line.split_once("[[").filter(|_| line.contains(".sites")) {
                Some((key, point)) => {
                    let degrees = point
                        .trim_end_matches(']')
                        .split(", ")
                        .map(|it| it.parse::<i32>().unwrap() + dice.below(7) as i32 - 3);
                    format!("{key}[{:?}]\n", Vec::from_iter(degrees))
                }
                None => format!("{line}\n"),
            };
        let found = crossings(&String::from_iter(SOUTH_AMERICA.lines().map(&mut shaken)));
        assert!(found.len() <= 1, "{seed}: {found:?}");
    }
}

#[test]
fn points_that_coincide_or_lie_in_the_wrong_element_still_give_a_map() {
    let changes = [
        ("CUZ.sites = [[-72, -13]]", "CUZ.sites = [[-77, -10]]"),
        ("NAT.sites = [[-42, 4]]", "NAT.sites = [[-50, -3]]"),
        ("ASU.sites = [[-58, -24]]\n", ""),
    ];
    assert!(crossings(&changed(SOUTH_AMERICA, &changes)).len() <= 2);
}

#[test]
fn a_border_that_geography_cannot_have_is_a_crossing() {
    let far = changed(
        SOUTH_AMERICA,
        &[(
            r#"army = ["CAR", "AMA", "QUI"]"#,
            r#"army = ["CAR", "AMA", "QUI", "COR"]"#,
        )],
    );
    assert_eq!(crossings(&far), ["BOG-COR"]);
}

#[test]
fn a_board_with_no_points_gets_a_map_of_regions() {
    assert_eq!(crossings(&standard_rules()), [""; 0]);
    let rules = unedited("ancient-mediterranean")
        .split("[map.spaces]")
        .next()
        .unwrap()
        .to_owned();
    assert_eq!(
        crossings(&rules).len(),
        3,
        "it has three corners where four spaces all border each other"
    );
}

#[test]
fn a_variant_that_changes_a_board_has_its_map_drawn_again() {
    let head = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\n";
    let parted = format!(
        "{head}spaces.PAR.army = ['BUR', 'GAS', 'PIC']\nspaces.PIC.army = ['BEL', 'BRE', 'BUR', 'GAS', 'PAR']"
    );
    let added = format!(
        "{head}spaces.LUX = {{ name = 'Luxembourg', kind = 'land', army = ['BEL', 'BUR', 'RUH'] }}"
    );
    for file in [parted, added] {
        let variant = Variant::from_toml(&file).unwrap();
        let geometry = Geometry::of(&variant).unwrap();
        assert_eq!(faults_of(&geometry, &variant), [""; 0]);
        assert!(geometry.has_geography() && geometry.crossings(&variant).len() <= 1);
    }
}

#[test]
fn scenery_on_the_mainland_takes_only_its_own_part() {
    let file = changed(
        SOUTH_AMERICA,
        &[(
            "[map.spaces]",
            "[map]\nscenery = { Panama = [[-84, 10]] }\n[map.spaces]",
        )],
    );
    assert_eq!(faults(&file), [""; 0]);
    let unfitted = changed(
        Variant::standard().source(),
        &[
            ("[map]\n", "[map]\nfit = false\n"),
            ("Sicily = [[14.48, 37.53]]", "Alps = [[9, 46.5]]"),
        ],
    );
    let error = survey(&Variant::from_toml(&unfitted).unwrap()).unwrap_err();
    assert!(error.message.contains("would erase"), "{error}");
    assert_eq!(&unfitted[error.span], "Alps");
}

#[test]
fn the_borders_of_the_picture_are_those_of_the_nearest_points() {
    let variant = Variant::from_toml(SOUTH_AMERICA).unwrap();
    let neighbors = natural_neighbors(&variant).unwrap().unwrap();
    let sailings: BTreeSet<_> = neighbors
        .fleet
        .iter()
        .flat_map(|ends| {
            [[0, 1], [1, 0]]
                .map(|order| order.map(|end| variant.location_code(ends[end])).join(" "))
        })
        .collect();
    assert!(
        ["URU BUE", "RIO SAT", "SPO NPO"]
            .iter()
            .all(|it| sailings.contains(*it)),
        "{sailings:?}"
    );
    assert!(
        sailings.contains("BOG/WC NPO") || sailings.contains("BOG/SC NPO"),
        "{sailings:?}"
    );
    assert!(!sailings.iter().any(|it| it.contains("MAT")));
    assert!(
        natural_neighbors(&Variant::from_toml(&standard_rules()).unwrap())
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_point_of_the_picture_is_its_place_on_earth() {
    for (name, code, site) in [
        ("cold-war", "MOS", [38.0, 55.5]),
        ("cold-war", "BER", [-178.0, 58.0]),
        ("modern-ii", "LON", [0.1, 51.6]),
    ] {
        let variant = Variant::built_in(name).unwrap();
        let geometry = Geometry::of(&variant).unwrap();
        let found = geometry
            .site_at(
                geometry
                    .place_of(&variant, variant.space(code).unwrap())
                    .unwrap(),
            )
            .unwrap();
        assert!(
            (found[0] - site[0]).hypot(found[1] - site[1]) < 0.1,
            "{code}: {found:?}"
        );
    }
}

#[test]
fn a_move_across_the_edge_of_the_world_goes_the_short_way() {
    let variant = Variant::built_in("cold-war").unwrap();
    let mut setup = Setup::default();
    setup.units = Some([("NATO".into(), vec!["F ALA".into()])].into());
    let game = setup.start(variant.clone(), variant.rules()).unwrap();
    let [alaska, bering] = ["ALA", "BER"].map(|code| variant.space(code).unwrap());
    let plans = Some(vec![Order::new(
        variant.power("NATO").unwrap(),
        Command::move_to(alaska, bering),
    )]);
    let svg = Picture {
        plans,
        ..Picture::default()
    }
    .svg(&Geometry::of(&variant).unwrap(), game.view());
    let arrow = svg
        .split(r#"data-for="ALA""#)
        .nth(1)
        .unwrap()
        .split(r#" d="M"#)
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let steps = arrow.split_once('l').unwrap().1.replace('-', " -");
    let across: f64 = steps
        .split_whitespace()
        .step_by(2)
        .map(|step| step.parse::<f64>().unwrap())
        .sum();
    assert!((-700.0..0.0).contains(&across), "{across}");
    assert_eq!(svg.matches(r##"href="#plans""##).count(), 2);
}

#[test]
fn powers_have_their_own_colours_or_ones_unlike_the_rest() {
    let colors = |variant: &Variant| Theme::Color.colors(variant);
    let own = Variant::from_toml(
        "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\npowers.ITALY.color = '#C0401F'",
    )
    .unwrap();
    let [austria, england, italy] = [0, 1, 4].map(|index| colors(&own)[index].clone());
    assert_eq!((&*italy, &*england), ("#c0401f", "#2c3b95"));
    assert_ne!(austria, "#c0401e", "its usual red is now too like Italy's");
    for variant in Variant::all_built_in() {
        assert_eq!(
            BTreeSet::from_iter(colors(&variant)).len(),
            variant.board().powers().len(),
            "{}",
            variant.name()
        );
    }
}

#[test]
fn a_game_that_is_older_than_its_variants_map_gets_that_map() {
    let youngstown = Variant::built_in("youngstown").unwrap();
    let older =
        Variant::from_toml(youngstown.source().split("\n# The points").next().unwrap()).unwrap();
    assert!(Geometry::ready_made(&older).is_some_and(|geometry| geometry.has_geography()));
    let game = Game::new(youngstown.clone(), youngstown.rules());
    assert!(
        Picture::default()
            .svg(&Geometry::of(&youngstown).unwrap(), game.view())
            .contains("space-OBA")
    );
}

#[test]
fn land_is_land_wherever_the_far_side_of_the_earth_is() {
    let islands = include_str!("../../../../examples/islands.toml")
        .split("\n[map]\n")
        .next()
        .unwrap();
    // Opposite these are Argentina, its coast, China and Spain.
    for (center, land, sea) in [
        ([120.0, 33.0], [112.0, 32.0], [130.0, 25.0]),
        ([122.4, 38.1], [112.0, 36.0], [130.0, 25.0]),
        ([-65.0, -33.0], [-65.0, -33.0], [-80.0, -33.0]),
        ([176.0, -40.0], [175.7, -39.0], [165.0, -35.0]),
    ] {
        let map = format!(
            "[map]\ncenter = {center:?}\nframe-km = {{ west = -2000, east = 2000, south = -2000, north = 2000 }}\n\
             width = 700\n[map.spaces]\nENG.sites = [{land:?}]\nNTH.sites = [{sea:?}]"
        );
        let variant = Variant::from_toml(&format!("{islands}\n{map}")).unwrap();
        let geometry = survey(&variant).unwrap();
        let corners = [[30.0, 30.0], [690.0, 30.0], [30.0, 690.0], [690.0, 690.0]]
            .map(|at| geometry.is_water_at(at));
        assert!(
            corners[3] && corners[0] == (center[1] < 0.0),
            "{center:?}: {corners:?}"
        );
    }
}

#[test]
fn a_point_with_its_numbers_swapped_is_named() {
    let file = changed(
        SOUTH_AMERICA,
        &[("BOL.sites = [[-65, -17]]", "BOL.sites = [[-17, -65]]")],
    );
    let error = survey(&Variant::from_toml(&file).unwrap()).unwrap_err();
    assert!(
        error.message.contains("longitude first")
            && file[error.span.start..].starts_with("BOL.sites"),
        "{error}"
    );
}
