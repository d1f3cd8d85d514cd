//! 1900: the way round the Cape, and Russia's emergency.

use std::sync::Arc;

use chancery_game::{Variant, Viewer};
use serde_json::{Value, json};

use crate::Match;

/// Where Britain's and France's units stand after `orders`. Each unit starts where its order says.
fn after(britain: &str, france: &str) -> [String; 2] {
    let units =
        |orders: &str| Value::from_iter(orders.split(", ").map(|order| order[..5].to_uppercase()));
    let mut play = Match::at(
        "1900",
        json!({ "units": { "BRITAIN": units(britain), "FRANCE": units(france) } }),
    );
    play.play(&format!("Britain: {britain}\nFrance: {france}"));
    [play.units("BRITAIN"), play.units("FRANCE")]
}

#[test]
fn a_move_round_the_cape_has_half_strength() {
    assert_eq!(after("F Egy - Mao", "F Bre H"), ["F MAO", "F BRE"]);
    assert_eq!(after("F Egy - Mao", "F Bre - Mao"), ["F EGY", "F MAO"]);
    assert_eq!(after("F Egy - Mao", "F Hej - Mao"), ["F EGY", "F HEJ"]);
    assert_eq!(
        after("F Egy - Mao, F Por S F Egy - Mao", "F Mao H"),
        ["F MAO, F POR", ""]
    );
    assert_eq!(
        after(
            "F Egy - Mao, F Por S F Egy - Mao",
            "F Bre - Mao, F Gas S F Bre - Mao"
        ),
        ["F EGY, F POR", "F GAS, F MAO"]
    );
    assert_eq!(after("F Egy - Mao", "F Mao - Egy"), ["F EGY", "F MAO"]);
    // Once it has failed, it defends its own space in full.
    assert_eq!(
        after("F Egy - Mao", "F Mao H, A Cyr - Egy"),
        ["F EGY", "A CYR, F MAO"]
    );
}

#[test]
fn no_support_goes_round_the_cape_and_none_is_cut_but_by_dislodging() {
    assert_eq!(
        after("F Egy S F Por - Mao, F Por - Mao", "F Mao H"),
        ["F EGY, F POR", "F MAO"]
    );
    assert_eq!(
        after("F Egy - Mao, F Eng H", "F Mao S F Bre - Eng, F Bre - Eng"),
        ["F EGY", "F ENG, F MAO"]
    );
    assert_eq!(
        after(
            "F Egy - Mao, F Por S F Egy - Mao, F Eng H",
            "F Mao S F Bre - Eng, F Bre - Eng"
        ),
        ["F ENG, F MAO, F POR", "F BRE"]
    );
}

#[test]
fn an_army_lands_round_the_cape_at_half_strength_and_leaves_at_full() {
    assert_eq!(
        after("A Por - Egy, F Mao C A Por - Egy", "A Cyr - Egy"),
        ["A POR, F MAO", "A EGY"]
    );
    assert_eq!(
        after("A Egy - Por, F Mao C A Egy - Por", "A Spa - Por"),
        ["A EGY, F MAO", "A SPA"]
    );
    let both_ways = "A Mor - Egy, F Mao C A Mor - Egy, F Wes C A Mor - Egy, F Tys C A Mor - Egy, F Ion C A Mor - Egy, F Eas C A Mor - Egy";
    assert_eq!(after(both_ways, "A Cyr - Egy")[1], "A CYR");
    assert_eq!(
        after(both_ways, "A Cyr - Egy, F Adr - Ion, F Nap S F Adr - Ion")[1],
        "A EGY, F ION, F NAP"
    );
}

#[test]
fn a_fleet_in_gibraltar_convoys() {
    assert_eq!(
        after(
            "A Bre - Tun, F Mao C A Bre - Tun, F Gib C A Bre - Tun, F Wes C A Bre - Tun",
            "A Par H"
        )[1],
        "A PAR"
    );
    assert_eq!(
        after(
            "A Bre - Alg, F Mao C A Bre - Alg, F Gib C A Bre - Alg, F Wes C A Bre - Alg",
            "A Par H"
        )[0],
        "A ALG, F GIB, F MAO, F WES"
    );
}

#[test]
fn a_retreat_round_the_cape_gives_way() {
    for (france, stays) in [("F BRE", "F MAO"), ("F HEJ", "")] {
        let retreats = json!({ "BRITAIN": { "F EGY": ["MAO"] }, "FRANCE": { france: ["MAO"] } });
        let mut play = Match::at(
            "1900",
            json!({ "phase": "S1900R", "units": {}, "retreats": retreats }),
        );
        play.play(&format!("Britain: F Egy - Mao\nFrance: {france} - Mao"));
        assert_eq!([play.units("BRITAIN"), play.units("FRANCE")], ["", stays]);
    }
}

#[test]
fn the_reasons_count_in_halves() {
    let mut play = Match::at(
        "1900",
        json!({ "units": { "BRITAIN": ["F EGY", "F POR"], "FRANCE": ["F MAO"] } }),
    );
    play.play("Britain: F Egy - Mao, F Por S F Egy - Mao");
    let why = format!("{:?}", play.notation.explain(play.game.view(), None));
    assert!(
        why.contains("across a weak border") && why.contains("strength 1½"),
        "{why}"
    );
}

#[test]
fn weak_attacks_that_wait_on_each_other_cut_their_supports() {
    let file = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\nweak-borders = [['PAR', 'BUR'], ['BER', 'MUN']]";
    let position =
        json!({ "units": { "FRANCE": ["A PAR", "A MUN"], "GERMANY": ["A BER", "A BUR"] } });
    let mut play = Match::on(Arc::new(Variant::from_toml(file).unwrap()), position);
    play.play(
        "France: A Par - Bur, A Mun S A Par - Bur\nGermany: A Ber - Mun, A Bur S A Ber - Mun",
    );
    assert_eq!(
        [play.units("FRANCE"), play.units("GERMANY")],
        ["A MUN, A PAR", "A BER, A BUR"]
    );
    assert_eq!(play.report(Viewer::Spectator).matches("cut").count(), 2);
}

#[test]
fn russia_keeps_a_unit_more_while_it_has_lost_some_homes() {
    let winter = |centers: Value, orders: &str| {
        let mut play = Match::at(
            "1900",
            json!({ "phase": "F1901M", "units": { "RUSSIA": ["A UKR", "A LVN"] }, "centers": { "RUSSIA": centers } }),
        );
        play.play("");
        let report = play.report(Viewer::Spectator);
        if play.phase() == "W1901A" {
            play.play(orders);
        }
        (play.units("RUSSIA"), report)
    };
    let (units, report) = winter(json!(["MOS", "SEV"]), "Russia: Build A Sib, Build A Mos");
    assert_eq!(units, "A LVN, A SIB, A UKR");
    assert!(report.contains("Build 1."), "{report}");
    assert_eq!(winter(json!(["MOS"]), "").0, "A LVN, A UKR");
    assert_eq!(winter(json!(["RUM"]), "Russia: Remove A Lvn").0, "A UKR");
    assert_eq!(
        winter(
            json!(["MOS", "SEV", "STP", "WAR"]),
            "Russia: Build A Sib, Build A Mos, Build A War, Build A Sev"
        )
        .0,
        "A LVN, A MOS, A UKR, A WAR"
    );
}

#[test]
fn britain_owns_egypt_but_does_not_build_there() {
    let mut play = Match::at("1900", json!({ "phase": "W1900A", "units": {} }));
    play.play("Britain: Build F Egy, Build F Lvp");
    assert_eq!(
        [play.centers("BRITAIN"), play.units("BRITAIN")],
        ["EDI, EGY, LON, LVP", "F LVP"]
    );
}

#[test]
fn weak_attacks_that_cannot_win_cut_nothing() {
    let file = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'standard'\nweak-borders = [['PAR', 'BUR'], ['BER', 'MUN']]";
    let position =
        json!({ "units": { "FRANCE": ["A PAR", "A BER"], "GERMANY": ["A MUN", "A BUR"] } });
    let mut play = Match::on(Arc::new(Variant::from_toml(file).unwrap()), position);
    play.play("France: A Par - Bur, A Ber - Mun\nGermany: A Mun S A Bur, A Bur S A Mun");
    assert!(
        play.game
            .view()
            .last_turn()
            .unwrap()
            .verdicts_of(play.power("GERMANY"))
            .all(|verdict| verdict.outcome.succeeded())
    );
}
