//! Every way of writing an order that the manual lists.

use chancery_game::Game;
use chancery_judge::Rules;
use serde_json::json;

use crate::{NOTATION, game};

pub fn spring() -> Game {
    let units = json!({
        "FRANCE": ["A PAR", "A MAR", "A GAS", "F BRE", "F MAO", "F WES", "A PIC", "F SPA/NC"],
        "ENGLAND": ["A LON", "F NTH", "F ENG", "F HOL", "A YOR", "F WAL"],
        "ITALY": ["A TYR", "F TYS", "A VEN", "F ION"],
        "RUSSIA": ["F STP/SC", "A WAR", "F BOT", "F BLA"],
        "GERMANY": ["A MUN", "F PRU"],
    });
    game(json!({ "units": units }), Rules::default())
}

fn retreats() -> Game {
    let retreats = json!({ "RUSSIA": { "A NWY": ["FIN", "SWE"] } });
    let setup =
        json!({ "phase": "S1901R", "units": { "ENGLAND": ["A NWY"] }, "retreats": retreats });
    game(setup, Rules::default())
}

pub fn winter() -> Game {
    let units = json!({ "RUSSIA": ["F BLA", "A WAR"] });
    let centers = json!({ "FRANCE": ["PAR", "BRE", "MAR"], "RUSSIA": ["WAR"] });
    game(
        json!({ "phase": "W1901A", "units": units, "centers": centers }),
        Rules::default(),
    )
}

/// The orders in `text`, as the judge understands them.
pub fn understood(game: &Game, text: &str) -> String {
    let view = game.view();
    let reading = NOTATION.read(text).and_then(|sheet| sheet.orders(view));
    let reading = reading.unwrap_or_else(|problem| panic!("{text}: {problem}"));
    assert!(!reading.has_errors(), "{text}: {:?}", reading.problems());
    let word = |&order| NOTATION.order(view, view.check(order).unwrap_or(order));
    reading
        .orders()
        .standard()
        .iter()
        .map(word)
        .collect::<Vec<_>>()
        .join("; ")
}

fn check(game: &Game, expected: &str, forms: &[&str]) {
    for form in forms {
        for text in [form.to_string(), form.to_uppercase(), form.to_lowercase()] {
            assert_eq!(understood(game, &text), expected, "{text}");
        }
    }
}

#[test]
fn units_and_moves() {
    let forms = [
        "A Par - Bur",
        "A Par-Bur.",
        "Army Paris to Burgundy",
        "A(Par) -> Bur",
        "Par – Bur",
        "Paris → Burgundy",
        "A Par m Bur",
        "A Paris moves to Burg",
        "A-PAR>BUR",
        "1) A Par to Bur.",
        "APar-Bur",
        "A. Par. - Bur.",
        "A Par -\nBur",
        "A Par\n-Bur",
        "A\nPar - Bur",
        "> > A Par - Bur",
        "* **A Par** - Bur",
        "A\u{a0}Par\u{a0}—\u{a0}Bur",
        "A París - Burgundy (*Bounce*)",
        "A Par - Bur  FAILS (Standoff with A Mun - Bur)",
        "The army at Paris move to Burgundy. (fail)",
        "A Par ➝ Bur",
        "A Par goes to Bur",
        "A Par is moving to Bur",
        "Move army from Paris to Burgundy",
        "Please move my army in Paris to Burgundy, thanks.",
    ];
    check(&spring(), "A Par - Bur", &forms);
}

#[test]
fn holds() {
    let forms = [
        "A Par H",
        "Par holds",
        "A Par stands",
        "A Par xxx",
        "A Par (H)",
        "A Paris - hold",
        "Hold A Par",
        "A Par",
    ];
    check(&spring(), "A Par H", &forms);
}

#[test]
fn names_of_spaces() {
    let game = spring();
    check(
        &game,
        "F Bre - MAO",
        &[
            "F Bre-Mid",
            "F Bre-MAT",
            "F Bre - Mid-Atlantic Ocean",
            "F Bre - Mid Atl",
        ],
    );
    check(
        &game,
        "F Nth - Nwg",
        &[
            "F Nth-Nrg",
            "F North Sea - NGW",
            "F N Sea - the Norwegian Sea",
        ],
    );
    check(
        &game,
        "F TyS - Wes",
        &[
            "F Tyn-Wes",
            "F Tyh-WMed",
            "F Tyr. Sea to Western Med.",
            "Tyr - Wes",
        ],
    );
    check(
        &game,
        "A Ven - Tyo",
        &["A Ven-Trl", "A Ven-Tyo", "A Ven-Tyr"],
    );
    check(
        &game,
        "F Wes - Lyo",
        &["F Wes-GoL", "F Wes-LIO", "F Wes - Gulf of Lyons"],
    );
    check(&game, "F Pru - Lvn", &["F Pru-LIO", "F Pru-Liv"]);
    check(&game, "F Wal - Lvp", &["F Wal-Lpl", "F Wal-Liv"]);
    check(&game, "F Wal - Iri", &["F Wal-IRE"]);
    check(
        &game,
        "F StP/sc - Bot",
        &[
            "F St.P-BOTH",
            "F St. Petersburg (south coast) - Gulf of Bothnia",
        ],
    );
    check(&game, "F Nth - Ska", &["F Nth-Skag", "F Nth - Skagerrack"]);
    check(
        &game,
        "F Nth - Hel",
        &["F Nth-Helgo", "F Nth - Heligoland Bight"],
    );
    check(&game, "F Ion - Eas", &["F Ion-EMD"]);
    check(
        &game,
        "F Bre - Eng",
        &["F Bre-ECH", "F Bre - English Channel", "F Bre - Eng Ch"],
    );
    check(&game, "A Mun - Kie", &["A Mun-kile", "A München - Kiel"]);
}

#[test]
fn coasts() {
    let forms = [
        "Spa/sc",
        "Spa(sc)",
        "SPASC",
        "spa sc",
        "Spain (south coast)",
        "Spa (s.c.)",
        "Spain south coast",
    ];
    let forms = forms.map(|coast| format!("F MAO - {coast}"));
    check(
        &spring(),
        "F MAO - Spa/sc",
        &forms.each_ref().map(String::as_str),
    );
}

#[test]
fn convoyed_moves() {
    let game = spring();
    check(
        &game,
        "A Lon - Nwy",
        &[
            "A Lon-Nth-Nwy",
            "A Lon - Norw via Nth",
            "Army London -> North Sea -> Norway.",
        ],
    );
    let adjacent = [
        "A Lon - Yor via convoy",
        "A Lon-Nth-Yor",
        "A Lon - Yor (via convoy)",
        "A Lon - Yor VIA",
    ];
    check(&game, "A Lon - Yor via convoy", &adjacent);
    let convoys = [
        "F Nth C A Yor - Nwy",
        "Nth convoys Yor to Nwy",
        "The fleet at North Sea convoy to Norway from Yorkshire.",
    ];
    check(&game, "F Nth C A Yor - Nwy", &convoys);
    let chains = [
        "A Lon-Bel C by F Nth and S by F Hol",
        "a lon-BEL (CB) F NTH WITH F HOL",
        "A Lon-Bel CB F Nth, S by Hol",
    ];
    check(
        &game,
        "A Lon - Bel; F Nth C A Lon - Bel; F Hol S A Lon - Bel",
        &chains,
    );
}

#[test]
fn supports() {
    let game = spring();
    let of_a_move = [
        "A Mar S A Par - Bur",
        "A Mar (S) a par-BUR",
        "Mar supports Par to Bur",
        "A Mar S (A Par - Bur)",
        "A Mar supports Paris's move to Burgundy",
        "A Mar supports the move from Paris to Burgundy",
        "A Mar supports the attack on Burgundy from Paris",
        "Support A Par - Bur with A Mar",
        "A Mar supp French A Par\n-Bur",
        "The army at Marseilles support move to Burgundy from Paris.",
    ];
    check(&game, "A Mar S A Par - Bur", &of_a_move);
    let foreign = [
        "A Ven S FRENCH A Mar-Pie",
        "A Ven (S) Fre a mar-PIE",
        "A Ven S French Mar - Pie",
    ];
    check(&game, "A Ven S A Mar - Pie", &foreign);
    let in_place = [
        "A Gas S A Par",
        "A Gas S A Par H",
        "The army at Gascony support hold to Paris.",
    ];
    check(&game, "A Gas S A Par", &in_place);
    check(
        &game,
        "A Gas S A Par; A Pic S A Par",
        &[
            "A Gas & A Pic S A Par",
            "A Gas + A Pic S A Par",
            "Gas and Pic support Par",
            "A Gas and A Pic both support A Par",
        ],
    );
    check(&game, "F Nth S F Eng; F Eng S F Nth", &["F Nth MS F Eng"]);
    let chains = [
        "A Par-Bur S by A Mar & A Gas & A Pic",
        "A Par-Bur S (sic) by A Mar, A Gas and A Pic",
        "a par-BUR, WITH A MAR + A GAS & with A PIC",
        "a par-BURwithAMAR & A Gas & A Pic",
    ];
    let chained = "A Par - Bur; A Mar S A Par - Bur; A Gas S A Par - Bur; A Pic S A Par - Bur";
    check(&game, chained, &chains);
    check(
        &game,
        "A Par H; A Gas S A Par",
        &["A Par WITH A Gas", "A Par H S by A Gas"],
    );
}

#[test]
fn eng_is_the_power_or_the_sea_as_the_position_allows() {
    let game = spring();
    check(
        &game,
        "F Hol S A Yor - Bel",
        &["England: F Hol S ENG A Yor-Bel"],
    );
    check(
        &game,
        "F Wal S F Eng; A Yor - Edi",
        &[
            "England: F Wal S Eng\nA Yor - Edi",
            "England: F Wal S Eng A Yor - Edi",
        ],
    );
    check(
        &game,
        "F Wal S F Eng; A Yor S A Lon",
        &["England: F Wal S Eng A Yor S A Lon"],
    );
    check(
        &game,
        "F Hol S F Eng - Bel",
        &[
            "England: F Hol S English Channel - Belgium",
            "Eng: Hol S Eng-Bel",
        ],
    );
}

#[test]
fn separators_and_headings() {
    let forms = [
        "FRANCE: A Par-Bur, A Mar H; GERMANY: A Mun-Ruh",
        "France (Robin Larkfield):\nA Par-Bur. A Mar H.\nGermany Lowry\nA Mun-Ruh",
        "France A Par-Bur A Mar H Germany A Mun-Ruh",
        "**France**\n- Par - Bur\n- Mar H\n\n[b]Germany[/b]\n• Mun - Ruh",
        "1980AY\nSpring '01 Moves:\nFrench orders:\n1. A Par-Bur\n2. A Mar H\nGer: A Mun-Ruh",
        "S1901M\nF: A Par-Bur, A Mar H\nG: A Mun-Ruh",
        "1901 Spring\nFrance\nA Par - Bur  SUCCEEDS\nA Mar H  SUCCEEDS\nGermany\nA Mun - Ruh  SUCCEEDS",
        "S01\nDeadline for Fall 1901: Friday\nFrance: A Par-Bur\nGermany is my ally.\nA Mar H\nGermany: A Mun-Ruh",
        "Hello,\n\nThis is a war of nerves. Paris is safe.\n\nFrance:\nA Par-Bur\nA Mar H\nGermany:\nA Mun-Ruh\n--\nAmos",
    ];
    for text in forms {
        let game = spring();
        let reading = NOTATION.read(text).unwrap().orders(game.view()).unwrap();
        assert!(
            reading
                .orders()
                .standard()
                .iter()
                .all(|&it| game.view().check(it).is_ok()),
            "{text}"
        );
    }
    check(&spring(), "A Par - Bur; A Mar H; A Mun - Ruh", &forms);
}

#[test]
fn a_unit_alone_yields_to_its_order_and_to_a_miss() {
    check(&spring(), "A Par - Bur", &["France: A Par, A Par - Bur"]);
    check(
        &spring(),
        "A Mun H",
        &[
            "France NMR\nA Par, A Mar\nGermany\nA Mun",
            "France: A Par /U/\nGermany: A Mun",
        ],
    );
}

#[test]
fn history_is_not_an_order() {
    let text = "Spring 1901\nFrance: A Par-Bur\nWinter 1900 Germany: Build A Ber\n*B* A Mar-Pie, *R* a bel";
    check(&spring(), "A Par - Bur; A Mar - Pie", &[text]);
}

#[test]
fn retreats_and_disbands() {
    let forms = [
        "A Nwy R Fin",
        "A Nwy R-Fin",
        "A Nwy - Fin",
        "Nwy retreats to Finland",
        "A Nwy /R/ Fin",
        "The army at Norway retreat to Finland.",
        "A Nwy-Den (A Nwy /r/, R-Fin), A Mos H",
        "A Nwy H  FAILS\n    A Nwy - Fin  SUCCEEDS",
        "A Nwy H  FAILS (Dislodged)\n    retreat to Fin",
    ];
    let forms = forms.map(|form| format!("Spring 1901\nRussia\n{form}"));
    check(
        &retreats(),
        "A Nwy R Fin",
        &forms.each_ref().map(String::as_str),
    );
    let forms = [
        "A Nwy D",
        "A Nwy disband",
        "A Nwy OTB",
        "A Nwy R-D",
        "Disband A Nwy",
        "Summer 1901\nA Nwy R OTB",
    ];
    check(&retreats(), "A Nwy D", &forms);
}

#[test]
fn adjustments() {
    let game = winter();
    let builds = [
        "Build A Par, F Bre",
        "B A Par\nB F Bre",
        "A Par B\nF Bre B",
        "+A Par +F Bre",
        "*B* A Par, *B* F Bre",
        "F1901B\nFrance builds:\n- A Par\n- F Bre",
        "France: Build 2: A Par & F Bre",
        "Build army at Paris.\nBuild fleet at Brest.",
        "France: Builds an army in Paris.\nFrance: Builds a fleet in Brest.",
        "Build Par. Build F Bre.",
    ];
    check(&game, "Build A Par; Build F Bre", &builds);
    let removals = [
        "Remove F Bla",
        "Disband Bla",
        "-F Bla",
        "*R* f bla",
        "F Bla D",
        "Destroy the unit at Black Sea.",
        "Russia: Defaults, removing the fleet in the Black Sea.",
    ];
    check(&game, "Remove F Bla", &removals);
    check(
        &game,
        "Waive; Waive",
        &[
            "France: Waive, waive",
            "France: Waive 2",
            "France: Build waived.\nBuild waived.",
        ],
    );
}

#[test]
fn coasts_in_other_words() {
    let forms = [
        "F MAO - the south coast of Spain",
        "F MAO - Spain, south coast",
        "F MAO - Spa(S)",
        "F MAO - Spa s/c",
    ];
    check(&spring(), "F MAO - Spa/sc", &forms);
    check(
        &spring(),
        "F Spa/nc S A Gas",
        &["F Spa(S) A Gas", "F Spa (S) - A Gas"],
    );
}

#[test]
fn a_fleet_in_a_route_is_not_ordered_by_it() {
    let game = spring();
    let by_sea = understood(&game, "A Lon - Bel via Nth");
    check(
        &game,
        &by_sea,
        &["A Lon - Bel via F Nth", "A Lon - Bel via F Nth & F Eng"],
    );
    check(
        &game,
        "F Nth C A Lon - Bel",
        &["Convoy A Lon - Bel with F Nth"],
    );
}

#[test]
fn a_retreat_set_off_from_its_verb_is_no_disband() {
    let forms = [
        "A Nwy R: Fin",
        "A Nwy r. Fin",
        "A Nwy R (Fin)",
        "A Nwy (R) Fin",
        "A Nwy retreats back to Finland",
        "Retreat A Nwy to Fin",
    ];
    check(&retreats(), "A Nwy R Fin", &forms);
}

#[test]
fn signed_removals_share_a_line() {
    check(&winter(), "Remove F Bla; Remove A War", &["-F Bla -A War"]);
}
