//! The audit finds what is wrong in a printed report, and nothing else.

use chancery_judge::Rules;
use chancery_notation::Audit;

use crate::{NOTATION, read};

const SEASONS: [&str; 6] = ["S1906M", "F1906M", "W1906A", "S1907M", "F1907M", "W1907A"];
const ITALY: &str = "Disband 2";

fn reports() -> Vec<String> {
    SEASONS
        .map(|season| read(format!("reports/dw29-1980ay.{season}.txt")))
        .into()
}

fn audit(texts: &[String]) -> Audit {
    let sheets: Vec<_> = texts
        .iter()
        .map(|text| NOTATION.read(text).unwrap())
        .collect();
    NOTATION.audit(&sheets, Rules::default(), None).unwrap()
}

/// The text of each claim that is flagged.
fn flagged(texts: &[String]) -> Vec<String> {
    let audit = audit(texts);
    let remarks = audit.discrepancies().iter();
    remarks
        .map(|remark| texts[remark.sheet][remark.problem.span.clone().unwrap()].to_owned())
        .collect()
}

#[test]
fn six_reports_in_any_order_are_one_game_with_one_slip() {
    let mut texts = reports();
    for turn in 0..12 {
        texts.rotate_left(1);
        texts.swap(0, turn % 6);
        assert_eq!(flagged(&texts), [ITALY]);
        assert_eq!(audit(&texts).gaps(), []);
        assert_eq!(audit(&texts).phases().count(), 9);
    }
    assert_eq!(flagged(&[reports().join("\n")]), [ITALY]);
}

#[test]
fn a_missing_winter_is_inferred_from_the_next_spring() {
    let mut texts = reports();
    texts.remove(2);
    assert_eq!(flagged(&texts), [ITALY]);
}

#[test]
fn a_missing_retreat_is_inferred_beside_the_printed_ones() {
    let mut texts = reports();
    texts[0] = texts[0].replace("(/r/, R-Nap)", "/r/");
    assert_eq!(flagged(&texts), [ITALY]);
}

#[test]
fn a_missing_season_of_moves_is_a_gap_and_no_slip() {
    let mut texts = reports();
    texts.remove(3);
    assert_eq!(flagged(&texts), [ITALY]);
    assert_eq!(audit(&texts).gaps().len(), 1);
}

#[test]
fn each_kind_of_change_is_caught() {
    let changes = [
        (0, "A Gas-Bur", "A Gas-Spa", "A Bur S GERMAN A Mun"),
        (0, "R-Fin", "R-StP", "A Fin"),
        (0, "R-Nap", "R-Ion", "R-Ion"),
        (0, "A Gre-Ser", "A Gre-Ser /r/", "/r/"),
        (0, "F Eas-Ion", "_F Eas-Ion_", "F Eas-Ion"),
        (0, "F Den S A Kie", "F Den S A Kie /otm/", "/otm/"),
        (2, "Build F Edi", "Build F Lon", "F Edi-Nrg"),
        (2, "Build F Edi", "Build F Nwy", "Build F Nwy"),
        (2, "Disband F Bla", "Disband F Bal", "F Bal-Den"),
        (4, "Swe (7)", "Swe (8)", "8"),
        (4, "Por, Tun", "Por", "Owns: Bre, Mar, Par, Spa, Por"),
        (4, "(4). No change", "(4). Build 1", "Build 1"),
    ];
    for (report, printed, changed, claim) in changes {
        let mut texts = reports();
        assert!(texts[report].contains(printed), "{printed}");
        texts[report] = texts[report].replacen(printed, changed, 1);
        let flagged = flagged(&texts);
        assert!(
            flagged
                .iter()
                .any(|text| text != ITALY && text.starts_with(claim)),
            "{changed}: {flagged:?}"
        );
    }
}

#[test]
fn letter_case_is_a_claim_where_a_zine_uses_it() {
    let report = read("reports/ld20-1970b.S1906M.txt");
    let found = audit(std::slice::from_ref(&report));
    let [remark] = found.discrepancies() else {
        panic!("{:?}", found.discrepancies());
    };
    assert!(
        remark
            .problem
            .message
            .starts_with("`A Ank S A Con` is printed as uncut")
    );
    assert_eq!(
        flagged(&[report.replace("a war-SIL", "A WAR-sil")]),
        ["(S)", "A WAR-sil"]
    );
    assert_eq!(
        flagged(&[report.replace("/D/ kiel", "/D/ kiel, swe")]).len(),
        2
    );
    assert!(flagged(&[report.to_uppercase()]).is_empty());
}

#[test]
fn seas_in_capitals_are_no_claim() {
    assert!(flagged(&["Spring 1901\nFrance: F Bre - ENG\nEngland: F Lon - ENG".into()]).is_empty());
}

#[test]
fn the_other_printed_reports_are_clean() {
    let liaisons = chancery_game::Preset::named("liaisons-1971")
        .unwrap()
        .rules();
    for name in [
        "ld20-1969bk.S1910M",
        "ld20-game9.S1903M",
        "ld20-game10.S1905M",
        "md2-1981aq.F1906M",
    ] {
        let text = read(format!("reports/{name}.txt"));
        let audit = NOTATION.audit(&[NOTATION.read(&text).unwrap()], liaisons, None);
        assert_eq!(audit.unwrap().discrepancies(), [], "{name}");
    }
}

#[test]
fn two_reports_of_one_season_are_refused() {
    let texts = ["arm", "bla"].map(|text| read(format!("reports/dw29-frolic-{text}.S1901M.txt")));
    let sheets = texts.each_ref().map(|text| NOTATION.read(text).unwrap());
    let refusal = NOTATION.audit(&sheets, Rules::default(), None).unwrap_err();
    assert_eq!(
        refusal.problem.message,
        "there are two reports of Spring 1901"
    );
}

#[test]
fn the_saved_game_has_the_positions_of_the_case() {
    let saved = serde_json::to_value(audit(&reports()).saved_game(&NOTATION, "1980AY")).unwrap();
    let case: serde_json::Value =
        serde_json::from_str(read("zines.jsonl").lines().next().unwrap()).unwrap();
    let last = saved["phases"].as_array().unwrap().last().unwrap();
    assert_eq!(last["name"], "S1908M");
    let expected = &case["steps"].as_array().unwrap().last().unwrap()["expect"]["units"];
    for (power, units) in expected.as_object().unwrap() {
        let mut units = units.as_array().unwrap().clone();
        units.sort_by_key(ToString::to_string);
        assert_eq!(last["state"]["units"][power].as_array(), Some(&units));
    }
    assert_eq!(saved["phases"][1]["orders"]["TURKEY"][0], "F TYS R NAP");
}

#[test]
fn the_unowned_centres_are_a_claim() {
    let faults = |line: &str| {
        let moves = "Spring 1901\nFrance: A Mar - Spa\nFall 1901\nFrance: A Spa H";
        let audit = audit(&[format!(
            "{moves}\n\nFrance: Bre, Mar, Par, Spa (4).\n{line}"
        )]);
        let charted = audit.discrepancies().iter().filter_map(|remark| {
            remark
                .problem
                .message
                .strip_prefix("the chart is wrong: by the rules ")
        });
        charted.collect::<Vec<_>>().join("; ")
    };
    let most = "Bel, Bul, Den, Gre, Hol, Nwy, Por, Rum, Ser, Swe";
    for (line, truth) in [
        (format!("Unowned: {most}, Tun (11)."), ""),
        (format!("Unowned: {most}."), "Tunis is unowned too"),
        (format!("Unowned: {most}, Tun, Spa."), "France owns Spain"),
        (
            format!("Neutral centres: {most}, Tun, Pic"),
            "Picardy is no centre",
        ),
        (
            format!("Unowned: {most}, Tun (12)."),
            "the board has 11 unowned centres",
        ),
    ] {
        assert_eq!(faults(&line), truth, "{line}");
    }
    assert!(faults("Unowned: none").contains("Belgium is unowned too"));
}
