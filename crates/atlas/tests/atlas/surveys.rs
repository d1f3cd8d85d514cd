use chancery_atlas::{Geometry, survey};
use chancery_game::Variant;
use serde_json::Value;

pub fn faults_of(geometry: &Geometry, variant: &Variant) -> Vec<String> {
    geometry
        .disagreements(variant)
        .into_iter()
        .map(|fault| fault.message)
        .collect()
}

pub fn faults(file: &str) -> Vec<String> {
    let variant = Variant::from_toml(file).unwrap();
    faults_of(&survey(&variant).unwrap(), &variant)
}

pub fn changed(file: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(file.to_owned(), |file, (old, new)| {
        assert!(file.contains(old), "{old}");
        file.replacen(old, new, 1)
    })
}

pub fn standard_rules() -> String {
    let standard = Variant::standard();
    standard.source().split_once("[map]").unwrap().0.to_owned()
}

#[test]
fn every_built_in_map_agrees_with_its_rules() {
    for variant in Variant::all_built_in() {
        let geometry =
            Geometry::ready_made(&variant).unwrap_or_else(|| panic!("{}", variant.name()));
        assert_eq!(
            faults_of(&geometry, &variant),
            [""; 0],
            "{}",
            variant.name()
        );
        assert!(geometry.has_geography());
    }
}

/// The mean of all the points in `value`, which a last digit of rounding cannot move far.
fn middle(value: &Value) -> [f64; 2] {
    fn gather(value: &Value, points: &mut Vec<[f64; 2]>) {
        match (serde_json::from_value(value.clone()), value) {
            (Ok(point), _) => points.push(point),
            (_, Value::Array(items)) => items.iter().for_each(|value| gather(value, points)),
            (_, Value::Object(items)) => items.values().for_each(|value| gather(value, points)),
            _ => {}
        }
    }
    let mut points = Vec::new();
    gather(value, &mut points);
    [0, 1].map(|axis| {
        points.iter().map(|point| point[axis]).sum::<f64>() / points.len().max(1) as f64
    })
}

#[test]
fn each_kept_map_is_the_one_that_its_sites_make() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap() {
        let path = file.unwrap().path();
        assert_is_fresh(&Variant::built_in(path.file_stem().unwrap().to_str().unwrap()).unwrap());
    }
}

fn assert_is_fresh(variant: &Variant) {
    let kept = serde_json::to_value(&*Geometry::of(variant).unwrap()).unwrap();
    let fresh = serde_json::to_value(survey(variant).unwrap()).unwrap();
    for (code, province) in fresh["provinces"].as_object().unwrap() {
        for (part, value) in province.as_object().unwrap() {
            let ([x, y], [kept_x, kept_y]) =
                (middle(value), middle(&kept["provinces"][code][part]));
            assert!(
                (x - kept_x).hypot(y - kept_y) < 1.0,
                "the {part} of {code} in {} is out of date",
                variant.name()
            );
        }
    }
}

#[test]
fn each_kind_of_disagreement_is_found() {
    let changes = [
        // Paris loses Brest and gains Marseilles, in the rules alone.
        (
            r#"army = ["BRE", "BUR", "GAS", "PIC"]"#,
            r#"army = ["MAR", "BUR", "GAS", "PIC"]"#,
        ),
        (
            r#"army = ["GAS", "PAR", "PIC"]"#,
            r#"army = ["GAS", "PIC"]"#,
        ),
        (
            r#"army = ["BUR", "GAS", "PIE", "SPA"]"#,
            r#"army = ["BUR", "GAS", "PAR", "PIE", "SPA"]"#,
        ),
        ("[map]\n", "[map]\nfit = false\n"),
        ("center = [12.0, 55.5]", "center = [14.0, 56.5]"),
        (
            "NC = [-5.6, 43.05], SC = [-2.6, 37.3]",
            "SC = [-5.6, 43.05], NC = [-2.6, 37.3]",
        ),
        (
            "at = [-3.65, 39.48], size = 20",
            "at = [-3.65, 39.48], size = 120",
        ),
        (
            "[map.spaces.UKR]\nsites = [",
            "[map.spaces.UKR]\nsites = [[20.9, 52.0], ",
        ),
    ];
    let faults = faults(&changed(Variant::standard().source(), &changes));
    let expected = [
        "Marseilles and Paris are adjacent, but share no border on the map",
        "Brest and Paris share a border on the map, but are not adjacent",
        "the centre of Denmark lies in Sweden",
        "a fleet in Spain (north coast) stands nearer to another coast",
        "the label of Spain overlaps the centre of Spain",
        "Ukraine has a stray piece beside Warsaw",
    ];
    for fault in expected {
        assert!(faults.iter().any(|it| it == fault), "{fault}: {faults:#?}");
    }
}

const NEW_SPACES: &str = r#"
[spaces.MOR]
name = "Morocco"
kind = "coast"
center = true
army = ["NAF"]
fleet = ["MAO", "NAF", "WES"]

[spaces.ICE]
name = "Iceland"
kind = "coast"
center = true
fleet = ["NAO", "NWG"]

[map]
extends = "standard"
islands = { Iceland = "ICE" }
cuts = [{ space = "NAF", line = [[-1.2, 31], [-2.2, 35.3]], left = "MOR", right = "NAF" }]
"#;

fn with_morocco_and_iceland() -> String {
    let changes = [
        (
            "army = [\"TUN\"]\nfleet = [\"MAO\",",
            "army = [\"MOR\", \"TUN\"]\nfleet = [\"MOR\",",
        ),
        (r#""IRI", "NAF", "NAO""#, r#""IRI", "MOR", "NAO""#),
        (
            r#""MAO", "NAF", "SPA/SC""#,
            r#""MAO", "MOR", "NAF", "SPA/SC""#,
        ),
        (
            r#"["BAR", "CLY", "EDI","#,
            r#"["ICE", "BAR", "CLY", "EDI","#,
        ),
        (
            r#"["CLY", "IRI", "LVP","#,
            r#"["ICE", "CLY", "IRI", "LVP","#,
        ),
    ];
    changed(&standard_rules(), &changes) + NEW_SPACES
}

#[test]
fn a_map_may_cut_a_space_and_promote_an_island() {
    assert_eq!(faults(&with_morocco_and_iceland()), [""; 0]);
    let swapped = [(
        r#"left = "MOR", right = "NAF""#,
        r#"left = "NAF", right = "MOR""#,
    )];
    let faults = faults(&changed(&with_morocco_and_iceland(), &swapped));
    assert!(
        faults
            .contains(&"Morocco and Tunis share a border on the map, but are not adjacent".into())
    );
}

#[test]
fn a_map_may_merge_spaces() {
    let merge = "[map]\nextends = 'standard'\nmerges = [{ spaces = ['POR', 'SPA'], into = 'SPA' }]";
    assert_eq!(
        faults(&(standard_rules() + merge)),
        ["Portugal is not on the map"]
    );
}

#[test]
fn sites_alone_make_a_map_with_room_for_everything() {
    assert_eq!(
        faults(include_str!("../../../../examples/islands.toml")),
        [""; 0]
    );
}

#[test]
fn a_sea_that_reaches_into_anothers_inlet_is_found() {
    let file = include_str!("../../../../examples/islands.toml");
    let file = changed(file, &[("[-2.4, 56.1], ", "")]);
    assert_eq!(faults(&file), [""; 0]);
    let faults = faults(&changed(&file, &[("\n[map]\n", "\n[map]\nfit = false\n")]));
    // Both western seas then reach into the firths of the east coast.
    let stray = |sea| format!("{sea} has a stray piece beside Scotland");
    assert_eq!(faults, ["Western Ocean", "Irish Sea"].map(stray));
}

#[test]
fn a_board_that_no_flat_map_can_show_gets_a_diagram_of_every_border() {
    let variant = Variant::from_toml(&changed(
        &standard_rules(),
        &[(
            "format = 1\n",
            "format = 1\ntwin = { code = 'T', name = 'Twin' }\n",
        )],
    ))
    .unwrap();
    let diagram = survey(&variant).unwrap();
    assert!(diagram.is_diagram());
    assert_eq!(faults_of(&diagram, &variant), [""; 0]);
    let diagram = serde_json::to_value(diagram).unwrap();
    let links = diagram["links"].as_array().unwrap();
    let count = |kind: &str| links.iter().filter(|value| value[kind] == true).count();
    assert_eq!(
        (count("army"), count("fleet")),
        (2 * 111 + 56, 2 * 141 + 64)
    );
}

#[test]
fn a_mistake_in_a_map_is_shown_at_its_place() {
    let mistakes = [
        (
            "extends = \"standard\"",
            "extends = \"moon\"",
            "\"moon\"",
            "no built-in variant",
        ),
        (
            "Iceland = \"ICE\"",
            "Atlantis = \"ICE\"",
            "Atlantis",
            "choose from: Aegean Islands",
        ),
        (
            "space = \"NAF\"",
            "space = \"XYZ\"",
            "\"XYZ\"",
            "no such space",
        ),
        (
            "[-1.2, 31], [-2.2, 35.3]",
            "[60, 31], [60, 35]",
            "\"NAF\"",
            "leaves nothing",
        ),
        (
            "[-1.2, 31]",
            "[31, 200]",
            "[31, 200]",
            "[longitude, latitude]",
        ),
        ("islands =", "isles =", "isles", "unknown field"),
    ];
    for (right, wrong, place, cause) in mistakes {
        let file = changed(&with_morocco_and_iceland(), &[(right, wrong)]);
        let error = survey(&Variant::from_toml(&file).unwrap()).unwrap_err();
        assert!(error.message.contains(cause), "{wrong}: {error}");
        assert!(
            file[error.span.clone()].contains(place),
            "{wrong}: {}",
            &file[error.span]
        );
    }
}
