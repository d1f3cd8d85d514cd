use serde_json::json;

use crate::{Desk, chancery};

const HEAD: &str = "format = 1\nname = 'mine'\ntitle = 'Mine'\n";

#[test]
fn every_listed_variant_can_be_shown() {
    let list = chancery(&["variant", "list", "--format", "json"], "").json();
    let variants = list["variants"].as_array().unwrap();
    assert_eq!(
        variants.len(),
        chancery_game::Variant::built_in_names().count()
    );
    for variant in variants {
        let page = chancery(&["variant", "show", variant["name"].as_str().unwrap()], "");
        assert!(
            page.stdout
                .starts_with(&format!("# {}\n", variant["title"].as_str().unwrap()))
        );
    }
    chancery(&["variant", "show", "blowpu"], "").assert_refused(1, "choose from: standard,");
}

#[test]
fn check_points_at_every_mistake() {
    let file =
        format!("{HEAD}extends = 'standard'\nvictory.count = 40\nspaces.PAR.army = ['XYZ']\n");
    let run = chancery(&["variant", "check"], &file);
    run.assert_refused(1, "standard input:5:17");
    run.assert_refused(1, "standard input:6:20");
    let json = chancery(&["variant", "check", "--format", "json"], &file).json();
    assert_eq!(
        (&json["ok"], &json["problems"][1]["line"]),
        (&json!(false), &json!(6))
    );
}

#[test]
fn check_warns_of_likely_slips() {
    let file = format!("{HEAD}extends = 'standard'\nspaces.SWI.kind = 'land'\n");
    let run = chancery(&["variant", "check"], file);
    assert_eq!(run.code, 0);
    assert!(run.stderr.contains("no unit can ever reach Switzerland"));
}

#[test]
fn a_file_may_extend_another_but_not_itself() {
    let desk = Desk::new();
    desk.file(
        "base.toml",
        &format!("{HEAD}extends = 'blowup'\nvictory.count = 20"),
    );
    let child = desk.file("child.toml", &format!("{HEAD}extends = 'base.toml'"));
    let facts = chancery(&["variant", "show", &child, "--format", "json"], "").json();
    assert_eq!(
        (&facts["victory"], &facts["start"]["phase"]),
        (&json!(20), &json!("W1900A"))
    );
    let circle = desk.file("circle.toml", &format!("{HEAD}extends = 'circle.toml'"));
    chancery(&["variant", "check", &circle], "").assert_refused(1, "in a circle");
}

#[test]
fn an_imported_map_is_played() {
    let desk = Desk::new();
    desk.file(
        "land.map",
        "Alpha = alp\nBeta = bet\nLAND ALP ABUTS BET\nLAND BET ABUTS ALP\n",
    );
    let map = desk.file(
        "duel.map",
        "USE land\nNORTH (NORTHERN) ALP\nA ALP\nUNOWNED BET\n",
    );
    let out = desk.path("duel.toml");
    assert_eq!(
        chancery(&["variant", "import", &map, "--out", &out], "").code,
        0
    );
    let run = chancery(
        &["adjudicate", "--variant", &out],
        "Fall 1901\nNorth: A Alpha - Beta",
    );
    assert!(
        run.stdout.contains("North has won with 2 centres"),
        "{}",
        run.stderr
    );
    let bad = desk.file("bad.map", "USE land\nFLOW SPRING:MOVEMENT\n");
    chancery(&["variant", "import", &bad], "").assert_refused(1, "bad.map:2:1");
}

#[test]
fn secrets_are_saved_but_shown_only_when_asked_for() {
    let desk = Desk::new();
    let (game, orders) = (
        desk.path("game.json"),
        "France: Build A Par\nGermany: Mine Bur, Mine Pic",
    );
    let winter = |args: &[&str]| {
        let run = chancery(
            &[
                &["adjudicate", "--variant", "blowup", "--save", &game],
                args,
            ]
            .concat(),
            orders,
        );
        ["bur", "pic"].map(|text| run.stdout.to_lowercase().contains(text))
    };
    assert_eq!(winter(&[]), [false; 2]);
    assert_eq!(winter(&["--format", "json", "--as", "France"]), [false; 2]);
    assert_eq!(winter(&["--as", "germany"]), [true; 2]);
    let map = |args: &[&str]| chancery(&[&["map", "--position", &game], args].concat(), "").stdout;
    assert!(
        !map(&[]).contains("Mine laid")
            && map(&["--as", "gamesmaster"]).contains("Mine laid: Burgundy")
    );
    let spring = chancery(&["adjudicate", "--position", &game], "France: A Par - Bur");
    assert!(spring.stdout.contains("/A/"));
}

#[test]
fn every_command_counts_the_same_spaces() {
    for command in ["check", "show"] {
        let run = chancery(&["variant", command, "standard"], "");
        assert!(run.stdout.contains("75 spaces"), "{command}");
    }
    let facts = chancery(&["variant", "show", "standard", "--format", "json"], "").json();
    assert_eq!(facts["spaces"], 75);
}
