//! Variant files, and the mistakes in them.

use std::sync::Arc;

use chancery_game::Variant;
use serde_json::json;

use crate::Match;

const ISLANDS: &str = include_str!("../../../../examples/islands.toml");
const HEAD: &str = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\n";

/// Each mistake, after the text that it points at.
fn mistakes(file: &str) -> Vec<String> {
    let error = Variant::from_toml(file).unwrap_err();
    let mistakes = error.mistakes().iter();
    mistakes
        .map(|error| format!("{}: {error}", &file[error.span.clone()]))
        .collect()
}

fn extended(changes: &str) -> Arc<Variant> {
    Arc::new(Variant::from_toml(&format!("{HEAD}{changes}")).unwrap())
}

#[test]
fn each_mistake_is_pointed_at() {
    for (old, new, mistake) in [
        (
            r#"["IRI", "ATL"]"#,
            r#"["IRI", "ATL", "MAN"]"#,
            r#""MAN": no space has the code `MAN`"#,
        ),
        (
            r#""F IRE""#,
            r#""A IRI""#,
            r#""A IRI": an army cannot stand in Irish Sea"#,
        ),
        (
            "count = 3",
            "count = 5",
            "5: the victory count is out of reach",
        ),
        (
            "adjective = \"Irish\"",
            "ajective = \"Irish\"",
            "ajective: unknown field `ajective`",
        ),
        ("letter = \"I\"", "letter = \"e\"", "the letter `"),
        (
            "homes = [\"IRE\"]",
            "homes = [\"IRI\"]",
            r#""IRI": a home must be a supply centre"#,
        ),
        (
            "homes = [\"IRE\"]",
            "homes = [\"ENG\"]",
            r#""ENG": this centre is already a home"#,
        ),
        (
            "S1901M",
            "S1901R",
            "this is not a season of moves or adjustments",
        ),
        (
            ", adjustments = true",
            "",
            "a year needs a season of moves, and one with",
        ),
        (
            "format = 1",
            "format = 2\nnew-key = 1",
            "2: this version of Chancery reads",
        ),
        ("format = 1", "", "a variant file begins with `format = 1`"),
    ] {
        assert!(ISLANDS.contains(old), "{old}");
        let found = mistakes(&ISLANDS.replacen(old, new, 1));
        assert!(
            matches!(&found[..], [only] if only.contains(mistake)),
            "{found:?}"
        );
    }
}

#[test]
fn mistakes_in_changes_are_all_found() {
    let changes =
        "victory.count = 0\nstart = 'built'\nseats.powers = 2\nhouse-rules.victory = 'most'\n";
    assert_eq!(mistakes(&format!("{HEAD}{changes}")).len(), 4);
    for (changes, mistake) in [
        (
            "remove-spaces = ['PAR']",
            "'standard': \"PAR\" is inherited, but no space has the code `PAR`",
        ),
        (
            "remove-powers = ['SPAIN']",
            "'SPAIN': this is none of the powers",
        ),
        (
            "seats.groups = [['ITALY', 'Italy']]",
            "'Italy': this power already has a seat",
        ),
        ("seats.secret = 1", "a seat needs a public power"),
        ("powers.ITALY.choices = ['TUS']", "'TUS': list in `units`"),
        ("spaces.POR.fleet = ['SPA']", "SPA has several coasts"),
        (
            "spaces.PAR.kind = 'impassable'",
            "cannot be a supply centre",
        ),
        ("mechanics.mine = true", "mine: unknown field"),
    ] {
        let found = mistakes(&format!("{HEAD}{changes}"));
        assert!(found.iter().any(|text| text.contains(mistake)), "{found:?}");
    }
}

#[test]
fn a_changed_list_of_borders_has_the_last_word() {
    let mut play = Match::on(extended("spaces.par.army = ['BRE', 'MUN']"), json!({}));
    play.play("France: A Par - Bur");
    play.play("France: A Par - Bre, F Bre - Mao\nGermany: A Mun - Par");
    assert_eq!(play.units("GERMANY"), "A BER, A PAR, F KIE");
}

#[test]
fn a_variant_is_made_again_from_its_sources() {
    let child = "format = 1\nname = 'y'\ntitle = 'Y'\nextends = 'x.toml'\nbuilds = 'owned'";
    let variant = Variant::extending(child, &extended("victory.count = 20")).unwrap();
    let mut sources = variant.sources().to_vec();
    sources[2] = sources[2].replace("\"Paris\"", "\"Lutetia\"");
    let again = Variant::from_sources(sources).unwrap();
    let paris = again.location_name(again.location("PAR").unwrap());
    assert_eq!((again.victory_count(), paris.as_str()), (20, "Lutetia"));
}

#[test]
fn a_neutral_unit_holds_takes_no_center_and_is_never_removed() {
    let variant = extended("neutral-units = ['A BEL']\npowers.FRANCE.units = ['A PIC', 'A BUR']");
    let mut play = Match::on(variant, json!({}));
    play.play("France: A Pic - Bel");
    play.skip_to("S1902M");
    assert_eq!(
        [play.units("NEUTRAL"), play.centers("NEUTRAL")],
        ["A BEL", ""]
    );
    play.play("France: A Pic - Bel S by A Bur");
    assert_eq!(
        (play.units("NEUTRAL"), play.phase()),
        ("".into(), "F1902M".into())
    );
}

#[test]
fn a_fleet_convoys_from_a_port() {
    let units = json!({ "ENGLAND": ["A YOR", "F NTH", "F DEN"] });
    let orders = "England: A Yor - Swe, F Nth C A Yor - Swe, F Den C A Yor - Swe";
    for (kind, army) in [("port", "A SWE"), ("coast", "A YOR")] {
        let variant = extended(&format!("spaces.DEN.kind = '{kind}'"));
        let mut play = Match::on(variant, json!({ "units": units }));
        play.play(orders);
        assert!(play.units("ENGLAND").starts_with(army));
    }
}

#[test]
fn no_cut_or_garbled_file_panics() {
    let dice = &mut chancery_testkit::Dice::new(6);
    let (mut loaded, sources) = (0, ["woolworth-ii-d", "twin-earths", "anarchy", "five-man"]);
    let sources = sources.map(|source| Variant::built_in(source).unwrap().source().to_owned());
    for source in sources
        .iter()
        .map(String::as_str)
        .chain([ISLANDS])
        .cycle()
        .take(400)
    {
        let mut words: Vec<_> = source.split('"').collect();
        let [one, other] = [0; 2].map(|_| dice.below(words.len() / 2) * 2 + 1);
        words[one] = if dice.percent(20) { "" } else { words[other] };
        match Variant::from_toml(&words.join("\"")) {
            Ok(variant) => loaded += Match::on(Arc::new(variant), json!({})).play("").len() + 1,
            Err(error) => assert!(
                error
                    .mistakes()
                    .iter()
                    .all(|error| words.join("\"").get(error.span.clone()).is_some())
            ),
        }
    }
    assert!((20..380).contains(&loaded), "{loaded}");
}

#[test]
fn one_side_of_a_border_is_enough() {
    let file = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/islands.toml"
    ))
    .unwrap();
    let variant =
        Variant::from_toml(&file.replace(r#"army = ["SCO", "WAL"]"#, r#"army = ["SCO"]"#)).unwrap();
    let [england, wales] = ["ENG", "WAL"].map(|code| variant.space(code).unwrap());
    assert!(
        variant
            .board()
            .moves(chancery_game::judge::UnitKind::Army, england.into())
            .contains(&wales.into())
    );
}
