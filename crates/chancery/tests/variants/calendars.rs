//! Years that are not 1901, or that do not come one after another.

use chancery_game::{Variant, Viewer};
use serde_json::json;

use crate::Match;

/// The phase that a heading names, if it is read as one.
fn heading(variant: &str, words: &str) -> Option<String> {
    let play = Match::new(variant);
    let (variant, start) = (play.notation.variant(), play.notation.variant().start());
    let unit = start.units().next()?;
    let text = format!(
        "{words}\n{}: {} H",
        variant.power_names(unit.power).name,
        variant.unit_code(unit)
    );
    let sheet = play.notation.read(&text).ok()?;
    Some(play.notation.variant().calendar().code(sheet.phase()?))
}

#[test]
fn hundred_goes_five_years_at_a_time_and_adjusts_every_ten() {
    let mut play = Match::new("hundred");
    play.play("England: A Nmd - Brt");
    assert_eq!(
        [play.phase(), play.centers("ENGLAND")],
        ["S1430M", "CAL, DEV, GUY, LON, NMD"]
    );
    play.play("");
    assert_eq!(
        [play.phase(), play.centers("ENGLAND")],
        ["W1430A", "BRT, CAL, DEV, GUY, LON, NMD"]
    );
    play.play("England: Build F Nmd\nFrance: Remove A Pro");
    assert_eq!(play.phase(), "S1435M");
    let calendar = play.notation.variant().calendar();
    assert_eq!(
        ["S1426M", "W1435A", "F1430M"].map(|code| calendar.phase(code)),
        [None; 3]
    );
    assert_eq!(
        Vec::from_iter(calendar.years_of_capture().take(2)),
        [1430, 1440]
    );
}

#[test]
fn each_calendars_years_are_read_as_its_players_write_them() {
    for (variant, words, code) in [
        ("ancient-mediterranean", "Spring 1 AD", "S1M"),
        ("ancient-mediterranean", "Fall AD 2", "F2M"),
        ("ancient-mediterranean", "Winter 12", "W12A"),
        ("ancient-mediterranean", "S0003M", "S3M"),
        ("cold-war", "Fall '61", "F1961M"),
        ("modern-ii", "S99", "S1999M"),
        ("modern-ii", "Spring 01", "S2001M"),
        ("1900", "F00", "F1900M"),
        ("hundred", "Spring 1435", "S1435M"),
    ] {
        assert_eq!(heading(variant, words).as_deref(), Some(code), "{words}");
    }
    let mut play = Match::new("ancient-mediterranean");
    play.play("Rome: A Rom - Etr");
    assert!(play.report(Viewer::Spectator).contains("Next: Fall 1 AD."));
}

#[test]
fn a_fleet_in_baleares_convoys() {
    let mut play = Match::at(
        "ancient-mediterranean",
        json!({ "units": { "ROME": ["F BAL", "A SAG"] } }),
    );
    play.play("Rome: A Sag - Tar via convoy, F Bal C A Sag - Tar");
    assert!(
        play.game
            .view()
            .last_turn()
            .unwrap()
            .verdicts()
            .iter()
            .all(|verdict| verdict.outcome.succeeded())
    );
}

#[test]
fn a_calendar_that_could_never_come_round_is_refused() {
    let head = "format = 1\nname = 'x'\ntitle = 'X'\nextends = 'hundred'\n";
    for (change, words) in [
        ("calendar.year-step = 0", "from 1 to 100"),
        ("calendar.start = 'S1426M'", "divide a year"),
        ("calendar.start = 'W1425A'", "not a season"),
    ] {
        let error = Variant::from_toml(&format!("{head}{change}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{change}: {error}");
    }
}

#[test]
fn a_name_that_begins_with_the_is_read_with_or_without_it() {
    let mut play = Match::at(
        "hundred",
        json!({ "units": { "BURGUNDY": ["F HOL", "F IRI", "F NTH"] } }),
    );
    assert_eq!(
        play.play("Burgundy: F Hol - The Wash, F Irish Sea - Pale, F Nth S F Hol - Wash"),
        [""; 0]
    );
    assert_eq!(play.units("BURGUNDY"), "F NTH, F PAL, F WAS");
}
