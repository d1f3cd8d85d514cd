//! Explanations, and the comparison of presets.

use chancery_game::{Preset, compare_presets};
use chancery_judge::Rules;

use crate::{NOTATION, judged};

fn why(text: &str, preset: &str, space: Option<&str>) -> String {
    let game = judged(text, Preset::named(preset).unwrap().rules());
    let space = space.map(|code| NOTATION.variant().space(code).unwrap());
    let explanations = NOTATION.explain(game.view(), space);
    explanations.iter().map(ToString::to_string).collect()
}

const UNWANTED_CONVOY: &str =
    "England F NWG C A CLY-EDI; France A CLY-EDI; Russia F BAR-NWG, F NWY S F BAR-NWG";

#[test]
fn strengths_cuts_and_retreats() {
    let text = "Italy: A Ven-Tri S by A Tyo & F Adr, A Rom-Mos
        Austria: F Tri H S by A Vie, A Bud S A Vie-Gal
        Russia: A Gal-Vie, A Ser-Alb
        Turkey: A Gre-Alb";
    insta::assert_snapshot!(why(text, "modern", None));
    let trieste = why(text, "modern", Some("TRI"));
    assert!(
        trieste.contains("strength 3") && !trieste.contains("Greece"),
        "{trieste}"
    );
}

#[test]
fn support_against_ones_own_unit() {
    let text = "France: A Bur H, A Par S A Mar-Bur\nItaly: A Mar-Bur";
    insta::assert_snapshot!(why(text, "modern", Some("MAR")));
}

#[test]
fn the_paradox_rule_is_named() {
    let text = "England: A Yor-Hol C by F Nth and S by A Kie
        France: F Eng-Nth S by F Lon
        Russia: F Den-Nth S by F Hol";
    insta::assert_snapshot!(why(text, "modern", Some("YOR")));
}

#[test]
fn the_house_rule_that_decided_is_named() {
    insta::assert_snapshot!(why(UNWANTED_CONVOY, "berch-1982", Some("CLY")));
}

#[test]
fn only_berch_sinks_the_unwanted_convoy() {
    let sheet = NOTATION.read(UNWANTED_CONVOY).unwrap();
    let (game, _) = sheet.game(Rules::default()).unwrap();
    let camps = compare_presets(&game, sheet.orders(game.view()).unwrap().orders());
    let [rest, berch] = &camps[..] else {
        panic!("{} camps", camps.len())
    };
    assert_eq!(
        (rest.presets.len(), berch.presets[0].name()),
        (9, "berch-1982")
    );
    let blamed: Vec<_> = berch.dissents[0]
        .rulings
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(blamed, ["adjacent-convoy = any-fleet"]);
}
