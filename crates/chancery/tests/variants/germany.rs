//! Germany vs. the World, apart from its A/Fs.

use chancery_game::judge::UnitKind;
use chancery_game::{Variant, Viewer};
use serde_json::{Value, json};

use crate::Match;

const NAME: &str = "germany-vs-the-world";

fn at(phase: &str, units: Value, centers: Value) -> Match {
    Match::at(
        NAME,
        json!({"phase": phase, "units": units, "centers": centers}),
    )
}

fn neighbors(kind: UnitKind, code: &str) -> String {
    let variant = Variant::built_in(NAME).unwrap();
    let moves = variant.board().moves(kind, variant.location(code).unwrap());
    Vec::from_iter(moves.iter().map(|&it| variant.location_code(it))).join(" ")
}

#[test]
fn the_board() {
    let play = Match::new(NAME);
    let variant = play.notation.variant();
    assert_eq!(
        (
            variant.seat_plan().players(),
            variant.board().centers().count()
        ),
        (6, 37)
    );
    assert_eq!(
        play.centers("GERMANY"),
        "BER, BUD, DRE, ESS, KIE, MUN, VIE, ZAR"
    );
    assert_eq!(play.centers("ENGLAND"), "EDI, IRE, LON, LVP");
    assert_eq!(variant.board().home_of(variant.space("IRE").unwrap()), None);
    assert_eq!(neighbors(UnitKind::Fleet, "SME"), "EAS ION SYR");
    assert_eq!(neighbors(UnitKind::Army, "SIC"), "NAP");
    assert_eq!(neighbors(UnitKind::Fleet, "ARC"), "BAR NWY");
    assert_eq!(neighbors(UnitKind::Fleet, "STP"), "FIN BOT LVN");
}

#[test]
fn units_are_placed_anywhere_at_home_and_each_region_has_its_own() {
    let mut play = Match::new(NAME);
    let problems = play.play(
        "England: F Ire, F Wal, F Cly, F Yor\n\
         France: Place A Bur, A Pic, A Gas\n\
         Germany: A Swa, A Sil, A Pru, A Mun, A Tyr, F Cro\n\
         Italy: Build A Sic, Build A Tyr\n\
         Turkey: F Ank, Waive",
    );
    assert_eq!(problems.len(), 6, "{problems:?}");
    assert_eq!(play.units("ENGLAND"), "F CLY, F IRE, F WAL");
    assert_eq!(play.units("FRANCE"), "A BUR, A PIC, F BRE");
    assert_eq!(
        play.units("GERMANY"),
        "A BUD, A PRU, A SIL, A SWA, A TYR, F BER, F CRO, F KIE"
    );
    assert_eq!(play.units("ITALY"), "A ROM, A SIC, F NAP");
    assert_eq!(play.units("RUSSIA"), "A MOS, A STP, A WAR, F SEV");
    assert_eq!(play.units("TURKEY"), "A ANK, A CON, A SMY");
}

#[test]
fn a_unit_whose_usual_place_is_taken_finds_another() {
    let mut play = Match::new(NAME);
    play.play("France: A Bre");
    assert_eq!(play.units("FRANCE"), "A BRE, A MAR, F GAS");
}

#[test]
fn englands_last_fleet_appears_for_the_second_move_in_either_war() {
    for (name, year) in [(NAME, 1914), ("germany-vs-the-world-1939", 1939)] {
        let mut play = Match::new(name);
        play.play("");
        assert_eq!(play.phase(), format!("JUL{year}M"));
        assert_eq!(play.units("ENGLAND"), "F EDI, F LON, F LVP");
        play.play("");
        assert!(
            play.report(Viewer::Spectator)
                .contains("England is joined by F SMe.")
        );
        assert_eq!(play.play("England: F SMed - Syr"), [""; 0]);
        assert_eq!(play.units("ENGLAND"), "F EDI, F LON, F LVP, F SYR");
    }
}

#[test]
fn every_third_month_adjusts_and_centres_change_hands_before_it() {
    let mut play = at(
        "JUL1915M",
        json!({"FRANCE": ["A PIC"]}),
        json!({"FRANCE": ["PAR", "BRE"]}),
    );
    let mut phases = Vec::new();
    play.play("France: A Pic - Bel");
    assert_eq!(play.centers("FRANCE"), "BRE, PAR");
    for _ in 0..12 {
        phases.push(play.phase());
        play.play("");
        assert_eq!(play.centers("FRANCE"), "BEL, BRE, PAR");
    }
    assert_eq!(
        phases.join(" "),
        "AUG1915M SEP1915A OCT1915M NOV1915M DEC1915A JAN1916M FEB1916M MAR1916A APR1916M MAY1916M \
         JUN1916A JUL1916M"
    );
}

#[test]
fn a_month_heads_orders_but_the_date_of_a_letter_does_not() {
    let play = Match::new(NAME);
    let phase = |head: &str| {
        let text = format!("{head}\nFrance: A Par - Mar");
        let phase = play.notation.read(&text).unwrap().phase();
        phase.map(|phase| play.notation.variant().calendar().code(phase))
    };
    for head in [
        "May 1915",
        "MAY '15",
        "May 15",
        "MAY1915M",
        "Orders for May, 1915",
    ] {
        assert_eq!(phase(head).as_deref(), Some("MAY1915M"), "{head}");
    }
    assert_eq!(phase("Sept. 1914").as_deref(), Some("SEP1914A"));
    for head in [
        "25 December 2026",
        "December 25, 2026",
        "I am away until May 15",
        "Sent May 15",
    ] {
        assert_eq!(phase(head), None, "{head}");
    }
}

#[test]
fn ratios_bind_each_build_in_turn_but_never_losses() {
    let centers = json!({
        "ENGLAND": ["EDI", "LON", "LVP", "IRE", "NWY", "BEL"],
        "FRANCE": ["BRE", "MAR", "PAR", "SPA", "POR"],
        "GERMANY": ["BER", "KIE"],
        "RUSSIA": ["MOS", "SEV", "STP", "WAR"],
        "TURKEY": ["ANK", "CON"],
    });
    let units = json!({
        "ENGLAND": ["F NTH", "F ENG", "A NTH"],
        "FRANCE": ["F MAO", "A SPA"],
        "RUSSIA": ["F BLA", "A UKR", "A FIN"],
        "TURKEY": ["A BUL", "A ARM", "F AEG"],
    });
    let mut play = at("SEP1914A", units, centers);
    play.play(
        "England: Build A Lon, Build A Edi, Build F Lvp\n\
         France: Build F Bre, Build A Par, Build F Mar\n\
         Germany: Build F Ber, Build F Kie\nRussia: Build F Sev\nTurkey: Remove A Bul",
    );
    assert_eq!(play.units("ENGLAND"), "A LON, A NTH, F ENG, F LVP, F NTH");
    assert_eq!(play.units("FRANCE"), "A PAR, A SPA, F MAO, F MAR");
    assert_eq!(play.units("GERMANY"), "F BER, F KIE");
    assert_eq!(play.units("RUSSIA"), "A FIN, A UKR, F BLA");
    assert_eq!(play.units("TURKEY"), "A ARM, F AEG");
}

#[test]
fn archangel_builds_fleets_while_russia_owns_st_petersburg_and_ireland_nothing() {
    let built = |power: &str, centers: &[&str], order: &str| {
        let mut play = at("SEP1914A", json!({}), json!({ power: centers }));
        play.play(&format!("{power}: {order}"));
        play.units(power)
    };
    assert_eq!(built("RUSSIA", &["STP"], "Build F Arc"), "F ARC");
    assert_eq!(built("RUSSIA", &["STP"], "Build A Arc"), "");
    assert_eq!(built("RUSSIA", &["MOS"], "Build F Arc"), "");
    assert_eq!(built("GERMANY", &["STP", "BER"], "Build F Arc"), "");
    assert_eq!(built("ENGLAND", &["IRE", "LON"], "Build F Ire"), "");
}

#[test]
fn the_swiss_army_may_be_supported_and_dies_if_dislodged() {
    let units = json!({"NEUTRAL": ["A SWI"], "GERMANY": ["A MUN", "A SWA"], "ITALY": ["A PIE"]});
    let mut play = at("JUL1915M", units, json!({}));
    let attack = "Germany: A Mun - Swi S by A Swa";
    play.play(&format!("{attack}\nItaly: A Pie S A Swi"));
    assert_eq!(play.units("NEUTRAL"), "A SWI");
    let mut play = at("JUL1915M", json!(play.setup().units), json!({}));
    play.play(attack);
    assert_eq!(
        (play.units("NEUTRAL"), play.phase()),
        ("".into(), "AUG1915M".into())
    );
}

#[test]
fn fleets_crawl_along_a_coast() {
    let mut play = at(
        "JUL1915M",
        json!({"FRANCE": ["F POR", "F SPA/SC"]}),
        json!({}),
    );
    play.play("France: F Por - Spa/nc, F Spa/sc - Por");
    assert_eq!(play.units("FRANCE"), "F POR, F SPA/NC");
}

/// France and Russia, each with so many centres and an army in every one.
fn victors(phase: &str, french: usize, russian: usize, german: &[&str]) -> Match {
    let variant = Variant::built_in(NAME).unwrap();
    let codes = variant
        .board()
        .centers()
        .map(|space| variant.location_code(space.into()));
    let mut codes = codes.filter(|code| !["BER", "PAR"].contains(&code.as_str()));
    let [france, russia] = [french, russian].map(|it| Vec::from_iter(codes.by_ref().take(it)));
    let armies = |codes: &[String]| Vec::from_iter(codes.iter().map(|code| format!("A {code}")));
    let units = json!({"FRANCE": armies(&france), "RUSSIA": armies(&russia)});
    let french = [&france[..], &["PAR".to_owned()]].concat();
    at(
        phase,
        units,
        json!({"FRANCE": french, "RUSSIA": russia, "GERMANY": german}),
    )
}

#[test]
fn nineteen_units_win_and_nineteen_centres_do_not() {
    for (orders, winner) in [("", None), ("France: Build A Par", Some("FRANCE"))] {
        let mut play = victors("SEP1916A", 18, 0, &["BER"]);
        play.play(orders);
        assert_eq!(play.setup().winner.as_deref(), winner);
    }
}

#[test]
fn two_win_together_by_declaring_it_once_germany_is_out() {
    let winner = |russian, german: &[&str], orders: &str| {
        let mut play = victors("JUL1916M", 10, russian, german);
        play.play(orders);
        play.setup().winner
    };
    let both = "France: Ally with Russia\nRussia: declare an alliance with France";
    assert_eq!(winner(9, &[], both).as_deref(), Some("FRANCE+RUSSIA"));
    assert_eq!(winner(8, &[], both), None);
    assert_eq!(winner(9, &["BER"], both), None);
    assert_eq!(winner(9, &[], "France: Ally Russia"), None);
    assert_eq!(winner(9, &[], "France: Ally France"), None);
}

#[test]
fn for_five_players_turkey_or_italy_is_part_of_germany() {
    for (name, start, placed) in [
        ("germany-and-turkey", "JUN1914A", "A SYR"),
        ("germany-and-italy", "JUN1939A", "F SIC"),
    ] {
        let mut play = Match::new(name);
        assert_eq!(
            (
                play.notation.variant().seat_plan().players(),
                play.phase().as_str()
            ),
            (5, start)
        );
        assert_eq!(play.play(&format!("Germany: {placed}")), [""; 0]);
        let units = play.units("GERMANY");
        assert!(
            units.contains(placed) && units.split(", ").count() == 11,
            "{units}"
        );
    }
}

#[test]
fn mistakes_in_the_new_keys_are_named() {
    for (line, message) in [
        (
            "powers.ITALY.build-ratio = { armies = 3, fleets = 2 }",
            "must be 1",
        ),
        (
            "powers.ITALY.shipyards = { TYR = 'ROM' }",
            "a shipyard is a coast",
        ),
        (
            "powers.ITALY.shipyards = { APU = 'TUS' }",
            "not a supply centre",
        ),
        (
            "powers.ITALY.arrivals = [{ unit = 'A ION', move = 2 }]",
            "an army cannot stand",
        ),
        (
            "powers.ITALY.arrivals = [{ unit = 'F ION', move = 0 }]",
            "second move",
        ),
        (
            "powers.ITALY.regions = [['ROM', 'NAP']]",
            "none of the power's `regions`",
        ),
        (
            "powers.ITALY.regions = [['ROM', 'NAP', 'VEN', 'XYZ']]",
            "no space has the code",
        ),
        ("victory.allied-against = 'AUSTRIA'", "is not a power"),
        ("mechanics.army-fleets = 'walker'", "`pig` or `davis`"),
        ("calendar.start = 'JUL1914M'", "in adjustments"),
    ] {
        let file = format!("format = 1\nname = 'own'\ntitle = 'Own'\nextends = '{NAME}'\n{line}");
        let error = Variant::from_toml(&file).unwrap_err().to_string();
        assert!(error.contains(message), "{line}: {error}");
    }
}
