use chancery_game::Viewer;
use chancery_notation::Style;
use serde_json::{Value, json};

use crate::Match;

fn winter(units: Value) -> Match {
    Match::at("blowup", json!({ "phase": "W1901A", "units": units }))
}

fn armed(play: &Match) -> Vec<String> {
    let mines = play.setup().mines.into_iter().filter(|mine| !mine.spent);
    mines
        .map(|mine| format!("{} {}", mine.power, mine.space))
        .collect()
}

#[test]
fn play_starts_with_free_builds_at_home() {
    let mut play = Match::new("blowup");
    assert_eq!(
        (play.phase(), play.units("FRANCE")),
        ("W1900A".into(), "".into())
    );
    play.play("France: Build F Mar, Build A Bre, Build A Bur");
    assert_eq!(play.units("FRANCE"), "A BRE, F MAR");
}

#[test]
fn every_winter_is_played() {
    let mut play = Match::at(
        "blowup",
        json!({ "phase": "F1901M", "units": {}, "centers": { "ITALY": ["TUN"] } }),
    );
    play.play("");
    assert_eq!(play.phase(), "W1901A");
}

#[test]
fn one_mine_or_disarm_a_year_and_none_is_saved_up() {
    let mut play = Match::new("blowup");
    play.skip_to("W1901A");
    let problems = play.play("France: Mine Bur\nMine Pic\nItaly: Disarm Alb, mine Tus");
    assert_eq!(armed(&play), ["FRANCE BUR"]);
    assert_eq!(
        problems,
        ["this order is illegal: a power may lay or disarm only one mine a year"; 2]
    );
}

#[test]
fn mines_are_laid_only_in_winter() {
    let mut play = Match::at("blowup", json!({ "phase": "S1901M" }));
    assert!(play.play("France: Mine Bur")[0].contains("does not belong in this phase"));
    assert_eq!(armed(&play), [""; 0]);
}

#[test]
fn homes_and_occupied_spaces_cannot_be_mined_but_seas_and_neutral_centers_can() {
    let mut play = winter(json!({ "FRANCE": ["A BUR"] }));
    play.play("England: Mine Mun, Mine Nth\nGermany: Mine Bur\nItaly: Mine Tun\nRussia: Mine Swi");
    assert_eq!(armed(&play), ["ENGLAND NTH", "ITALY TUN"]);
}

#[test]
fn occupation_is_judged_at_the_start_of_the_winter() {
    let mut play = winter(json!({ "FRANCE": ["A BUR", "A PIC", "A GAS", "A BEL"] }));
    play.play("France: Remove A Bur\nGermany: Mine Bur");
    assert_eq!(
        (play.units("FRANCE"), armed(&play).len()),
        ("A BEL, A GAS, A PIC".into(), 0)
    );
}

#[test]
fn mines_stack_and_a_blast_takes_the_oldest() {
    let mut play = winter(json!({ "FRANCE": ["A PAR", "A MAR", "A GAS"] }));
    play.play("Italy: Mine Bur");
    play.skip_to("W1902A");
    play.play("England: Mine Bur");
    play.play("France: A Par - Bur");
    assert_eq!(armed(&play), ["ENGLAND BUR"]);
    play.play("France: A Mar - Bur");
    play.skip_to("S1904M");
    play.play("France: A Gas - Bur");
    assert_eq!(play.units("FRANCE"), "A BUR");
}

#[test]
fn a_disarm_takes_the_oldest_and_acts_after_that_winters_mines() {
    let mut play = winter(json!({}));
    play.play("Austria: Disarm Ruh\nItaly: Mine Bur\nTurkey: Mine Ruh");
    assert_eq!(armed(&play), ["ITALY BUR"]);
    play.skip_to("W1902A");
    play.play("England: Mine Bur\nFrance: Disarm Bur");
    assert_eq!(armed(&play), ["ENGLAND BUR"]);
}

#[test]
fn a_blast_takes_its_owners_unit_too_and_every_style_marks_it() {
    let mut play = winter(json!({ "FRANCE": ["A PAR"] }));
    play.play("France: Mine Bur");
    play.play("France: A Par - Bur");
    assert_eq!(play.units("FRANCE"), "");
    for &style in Style::ALL {
        let mark = if style == Style::Njudge {
            "(*destroyed*)"
        } else {
            "/A/"
        };
        assert!(play.notation.report(play.game.view(), style).contains(mark));
    }
}

#[test]
fn a_standoff_harms_nobody() {
    let mut play = winter(json!({ "FRANCE": ["A PAR"], "GERMANY": ["A MUN"] }));
    play.play("Italy: Mine Bur");
    play.play("France: A Par - Bur\nGermany: A Mun - Bur");
    assert_eq!(
        [play.units("FRANCE"), play.units("GERMANY")],
        ["A PAR", "A MUN"]
    );
    assert_eq!(armed(&play), ["ITALY BUR"]);
}

#[test]
fn a_blast_closes_its_space_to_retreats_and_a_retreat_sets_off_a_mine() {
    let mut play = winter(json!({ "ITALY": ["A PIC"], "FRANCE": ["A PAR", "A BRE", "A GAS"] }));
    play.play("England: Mine Bur\nGermany: Mine Bel");
    play.play("France: A Par - Pic S by A Bre, A Gas - Bur");
    assert_eq!(play.setup().retreats["ITALY"]["A PIC"], ["BEL"]);
    play.play("Italy: A Pic R Bel");
    assert_eq!((play.units("ITALY"), armed(&play).len()), ("".into(), 0));
}

#[test]
fn a_convoyed_landing_blows_up_and_captures_nothing() {
    let mut play = winter(json!({ "ENGLAND": ["A YOR", "F NTH"] }));
    play.play("Russia: Mine Nwy");
    play.play("");
    play.play("England: A Yor - Nwy, F Nth C A Yor - Nwy");
    assert_eq!(
        [play.units("ENGLAND"), play.centers("ENGLAND")],
        ["F NTH", "EDI, LON, LVP"]
    );
}

#[test]
fn builds_are_public_and_a_player_sees_only_its_own_mines() {
    let mut play = Match::new("blowup");
    play.play("France: Build A Par, lay a mine in Burgundy.\nItaly: Mine Albania");
    let sees = |viewer| {
        ["Build A Par", "Mine Bur", "Mine Alb"].map(|text| play.report(viewer).contains(text))
    };
    assert_eq!(sees(Viewer::Spectator), [true, false, false]);
    assert_eq!(sees(play.seat("FRANCE")), [true, true, false]);
    assert_eq!(sees(Viewer::Gamesmaster), [true; 3]);
}

#[test]
fn a_doubtful_mine_is_never_guessed_at() {
    for (orders, problem) in [
        ("Mine Tyr", "this could mean Tyrolia or Tyrrhenian Sea"),
        ("Mine Xyz", "`Xyz` is not a space on this board"),
        (
            "Mine Bur and Pic",
            "this order names one space, and no more",
        ),
        (
            "Do not mine Bur",
            "this is in doubt, so it is not taken as an order",
        ),
        (
            "They say we mine Bur every year",
            "this is inside a sentence, so it is not taken as an order",
        ),
    ] {
        let mut play = Match::new("blowup");
        assert_eq!(play.play(&format!("France:\n{orders}")), [problem]);
        assert_eq!(armed(&play), [""; 0]);
    }
    let mut play = Match::new("blowup");
    assert_eq!(play.play("France:\nBelgium is mine\nPar B"), [""; 0]);
    assert_eq!(
        (play.units("FRANCE"), armed(&play).len()),
        ("A PAR".into(), 0)
    );
}
