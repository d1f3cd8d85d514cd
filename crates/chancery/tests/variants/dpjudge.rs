use std::sync::Arc;

use chancery_game::judge::{BuildRule, Terrain, UnitKind};
use chancery_game::{ImportError, Variant, import_dpjudge};
use serde_json::json;

use crate::Match;

const BASE: &str = "\
# A cape, with a bay on each side
BEGIN SPRING 1850 MOVEMENT
Cape (north coast) = cap/nc cap(nc)
Cape = cap the+cape kap?
North Bay = nba
South Bay = sba
Hill Town = hil
Isle = isl
Peak = pea
COAST CAP/NC ABUTS NBA HIL
COAST CAP/SC ABUTS SBA
COAST cap    ABUTS NBA SBA HIL
COAST\tHIL\tABUTS CAP/NC NBA PEA Isl
WATER NBA ABUTS CAP/NC HIL ISL
WATER SBA ABUTS CAP/SC ISL
PORT  ISL ABUTS NBA SBA Hil
SHUT  PEA ABUTS HIL
LOW-LANDS (LOW+LAND:W) CAP
F CAP/SC
HIGHLANDS (HIGHLAND) HIL
A HIL
UNOWNED ISL
";

fn import(map: &str) -> Result<Variant, ImportError> {
    let file = import_dpjudge("my_cape", |name| match name {
        "my_cape" => Ok(format!("USE base.map\r\n{map}")),
        "base.map" => Ok(BASE.to_owned()),
        _ => Err("no such file".to_owned()),
    })?;
    Ok(Variant::from_toml(&file).unwrap())
}

fn moves(variant: &Variant, kind: UnitKind, from: &str) -> String {
    let moves = variant.board().moves(kind, variant.location(from).unwrap());
    moves
        .iter()
        .map(|&it| variant.location_code(it))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_map_becomes_a_variant() {
    let variant = import("").unwrap();
    assert_eq!(
        (variant.name(), variant.title(), variant.victory_count()),
        ("my-cape", "My Cape", 2)
    );
    assert_eq!(moves(&variant, UnitKind::Army, "HIL"), "CAP");
    assert_eq!(moves(&variant, UnitKind::Fleet, "HIL"), "CAP/NC ISL NBA");
    assert_eq!(
        variant.board().terrain(variant.space("ISL").unwrap()),
        Terrain::Port
    );
    let mut play = Match::on(Arc::new(variant), json!({}));
    play.play("Low Lands: F Kap/sc - South Bay\nH: A Hill Town - Cape");
    assert_eq!(
        [
            play.phase(),
            play.units("LOW-LANDS"),
            play.units("HIGHLANDS")
        ],
        ["F1850M", "F SBA", "A CAP"]
    );
}

#[test]
fn later_lines_override_earlier_ones() {
    let variant = import(
        "AMEND HIL ABUTS -Isl isl\nAMEND ISL ABUTS hil\nDROP PEA\nNBA -> Firth = fir\n\
         VICTORY 3\nRULE BUILD_ANY\nDUMMY LOW-LANDS",
    );
    let variant = variant.unwrap();
    assert_eq!(moves(&variant, UnitKind::Army, "HIL"), "CAP ISL");
    assert_eq!(moves(&variant, UnitKind::Fleet, "HIL"), "CAP/NC FIR");
    assert_eq!((variant.space("PEA"), variant.victory_count()), (None, 3));
    assert_eq!(
        (variant.board().build_rule(), variant.seat_plan().players()),
        (BuildRule::Owned, 1)
    );
    let duel = import("UNPLAYED HIGHLANDS").unwrap();
    assert_eq!(
        (duel.start().units().count(), duel.board().centers().count()),
        (1, 3)
    );
}

#[test]
fn what_cannot_be_imported_is_refused_by_name() {
    for (line, cause) in [
        ("FLOW SPRING:MOVEMENT,RETREATS", "FLOW changes play"),
        ("IN S1851M: UNOWNED HIL", "IN changes play"),
        ("AMEND NBA ABUTS ~SBA", "the mark `~`"),
        ("AMEND NBA ABUTS SBA*", "the mark `*`"),
        ("HIGHLANDS (HIGHLAND) &SC", "the mark `&`"),
        ("RULE BLIND", "the rule BLIND"),
        ("VICTORY 3 2", "a VICTORY for each year"),
        (
            "TELEPORT EVERYWHERE",
            "`TELEPORT` is neither a directive nor a power",
        ),
        ("AMEND NBA ABUTS XYZ", "no line with ABUTS describes XYZ"),
        ("USE other", "no such file"),
    ] {
        let ImportError { file, error, .. } = import(line).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert!(file == "my_cape" && error.span.start >= "USE base.map\r\n".len());
    }
}
