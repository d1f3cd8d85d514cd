//! The variants that are only data.

use chancery_game::{Variant, Viewer};
use serde_json::json;

use crate::Match;

#[test]
fn players_powers_centers_and_victory_counts() {
    for (name, figures) in [
        ("france-vs-austria", [2, 2, 34, 18]),
        ("germany-vs-italy", [2, 2, 34, 18]),
        ("england-vs-turkey", [2, 2, 34, 18]),
        ("chaos", [34, 34, 34, 18]),
        ("ancient-mediterranean", [5, 5, 34, 18]),
        ("modern-ii", [10, 10, 64, 33]),
        ("cold-war", [2, 2, 27, 17]),
        ("hundred", [3, 3, 17, 9]),
        ("1900", [7, 7, 39, 18]),
        ("aberration-v", [9, 9, 52, 27]),
        ("youngstown", [10, 10, 72, 37]),
        ("five-man", [5, 5, 27, 14]),
        ("six-player", [6, 7, 34, 18]),
        ("five-player", [5, 7, 34, 18]),
        ("four-player", [4, 7, 34, 18]),
        ("three-player", [3, 7, 34, 18]),
        ("anarchy", [34, 34, 34, 18]),
        ("twin-earths", [7, 7, 68, 35]),
    ] {
        let variant = Variant::built_in(name).unwrap();
        let (players, board) = (variant.seat_plan().players(), variant.board());
        let found = [
            players,
            board.powers().len(),
            board.centers().count(),
            variant.victory_count(),
        ];
        assert_eq!(found, figures, "{name}");
    }
    assert!(
        Variant::all_built_in()
            .map(|variant| variant.name().to_owned())
            .eq(Variant::built_in_names())
    );
    let anonymity = Variant::built_in("anonymity").unwrap();
    assert!(anonymity.seat_plan().is_anonymous() && !anonymity.seat_plan().allows_letters());
}

#[test]
fn an_unplayed_unit_holds_may_be_supported_and_dies_if_dislodged() {
    let units = json!({ "ITALY": ["A VEN"], "AUSTRIA": ["A TRI", "A TYR"], "FRANCE": ["A PIE"] });
    let mut play = Match::at("six-player", json!({ "units": units }));
    let attack = "Austria: A Tri - Ven S by A Tyr\nItaly: A Ven - Rom";
    let problems = play.play(&format!("{attack}\nFrance: A Pie S A Ven"));
    assert_eq!(problems, ["this order is illegal: nobody plays that power"]);
    assert_eq!(play.units("ITALY"), "A VEN");
    play.play(attack);
    assert_eq!(
        (play.units("ITALY"), play.phase()),
        ("".into(), "W1901A".into())
    );
}

#[test]
fn a_seat_of_several_powers_wins_with_their_sum() {
    let centers = json!({
        "FRANCE": ["BRE", "PAR", "MAR", "SPA", "POR", "BEL", "HOL", "LON", "EDI"],
        "TURKEY": ["ANK", "CON", "SMY", "BUL", "GRE", "SER", "RUM", "SEV", "BUD"],
    });
    let winner = |variant| {
        let mut play = Match::at(
            variant,
            json!({ "phase": "F1905M", "units": {}, "centers": centers }),
        );
        play.play("");
        (play.setup().winner, play.report(Viewer::Spectator))
    };
    assert!(
        winner("three-player")
            .1
            .ends_with("France and Turkey have won with 18 centres.\n")
    );
    assert_eq!(winner("four-player").0, None);
}

#[test]
fn aberration_builds_anywhere_while_a_home_is_owned() {
    let built = |centers| {
        let position = json!({ "phase": "W1903A", "units": {}, "centers": { "SPAIN": centers } });
        let mut play = Match::at("aberration-v", position);
        play.play("Spain: Build F Por, Build A Mor");
        play.units("SPAIN")
    };
    assert_eq!(built(json!(["TOL", "POR"])), "F POR");
    assert_eq!(built(json!(["MOR", "POR"])), "");
}

fn anarchy(centers: &[&str]) -> Match {
    Match::at(
        "anarchy",
        json!({ "phase": "W1903A", "units": {}, "centers": { "PARIS": centers } }),
    )
}

#[test]
fn anarchy_builds_anywhere_until_homes_are_named() {
    let mut play = anarchy(&["BRE", "MAR", "SPA", "POR"]);
    let problems = play.play("Paris: Build F Por, Home Bre");
    assert_eq!((play.units("PARIS"), problems.len()), ("F POR".into(), 1));

    let mut play = anarchy(&["PAR", "BRE", "MAR", "SPA", "POR"]);
    play.play("Paris: Homes: Bre, Mar and Spa\nBuild A Par, Build F Bre");
    assert_eq!(play.units("PARIS"), "F BRE");
    play.skip_to("W1904A");
    play.play("Paris: Home Por, Build F Por, Build A Spa");
    assert_eq!(play.units("PARIS"), "A SPA, F BRE");
    assert_eq!(play.setup().homes["PARIS"], ["BRE", "MAR", "SPA"]);
}

#[test]
fn homes_that_are_not_named_are_supplied() {
    let mut play = anarchy(&["PAR", "BRE", "MAR", "SPA", "POR"]);
    play.play("Paris: Build F Por");
    assert_eq!(play.setup().homes["PARIS"], ["BRE", "PAR", "POR"]);
    assert!(
        play.report(Viewer::Spectator)
            .contains("Home Por (by default)")
    );
}

#[test]
fn a_space_touches_its_twin_for_moves_supports_and_convoys() {
    let units = json!({ "ENGLAND": ["A YOR", "F NTH", "F TNTH", "F TNWG", "F SPA/NC"], "FRANCE": ["A PAR", "A TBUR"], "ITALY": ["A BUR"] });
    let mut play = Match::at("twin-earths", json!({ "phase": "S1901M", "units": units }));
    let problems = play.play(
        "England: A Yor - TNwy, F Nth C A Yor - TNwy, F Twin North Sea C A Yor - Twin Norway, F Spa/nc - TSpa
         France: A Par - Bur, A TBur S A Par - Bur",
    );
    assert_eq!(problems, [""; 0]);
    assert_eq!(
        play.units("ENGLAND"),
        "A TNWY, F NTH, F TNTH, F TNWG, F TSPA/NC"
    );
    assert_eq!(play.units("FRANCE"), "A BUR, A TBUR");
}

#[test]
fn the_blind_see_only_their_own_until_the_end() {
    let mut play = Match::new("blind");
    play.play("France: A Par - Bur, F Bre S F Lon - Eng, A Mar - Mun\nGermany: A Mun - Bur");
    let report = play.report(play.seat("FRANCE"));
    insta::assert_snapshot!(report);
    assert_eq!(play.game.view().position().units().count(), 0);
    play.game.conclude();
    assert_eq!(play.game.view().position().units().count(), 22);
}

#[test]
fn the_small_changes_to_the_standard_game() {
    let duel = Match::new("england-vs-turkey");
    assert_eq!(
        [duel.units("ENGLAND"), duel.centers("ENGLAND")],
        ["A LON, F ENG, F NTH", "EDI, LON, LVP"]
    );
    assert_eq!(duel.setup().centers.unwrap().len(), 2);
    assert_eq!(
        Match::new("fleet-rome").units("ITALY"),
        "A VEN, F NAP, F ROM"
    );
    for (variant, units) in [("build-anywhere", "A BEL"), ("standard", "")] {
        let mut winter = Match::at(
            variant,
            json!({ "phase": "W1901A", "units": {}, "centers": { "FRANCE": ["BEL", "PAR"] } }),
        );
        winter.play("France: Build A Bel");
        assert_eq!(winter.units("FRANCE"), units);
    }
}

#[test]
fn chaos_starts_with_builds_and_is_won_by_centers() {
    let mut chaos = Match::new("chaos");
    assert_eq!(chaos.phase(), "W1900A");
    chaos.play("Belgium: Build F Bel\nParis: Build A Par");
    assert_eq!([chaos.phase(), chaos.units("BELGIUM")], ["S1901M", "F BEL"]);
    let centers = chaos
        .notation
        .variant()
        .board()
        .centers()
        .take(18)
        .map(|center| chaos.notation.variant().location_code(center.into()));
    let mut late = Match::at(
        "chaos",
        json!({ "phase": "F1905M", "units": {}, "centers": { "PARIS": Vec::from_iter(centers) } }),
    );
    late.play("");
    assert_eq!(late.game.view().winner(), Some(late.power("PARIS")));
}
