//! Fog of war.

use std::collections::BTreeSet;

use chancery_game::judge::Judge;
use chancery_game::{Setup, Variant, Viewer};
use chancery_notation::{Notation, Style};
use chancery_testkit::Dice;
use serde_json::json;

use crate::Match;
use crate::random_games::{random_orders, seated};
use crate::secrets::Outlets;

fn seen(play: &Match, power: &str) -> String {
    let (view, variant) = (
        play.game.view_for(play.seat(power)),
        play.notation.variant(),
    );
    let spaces = variant
        .board()
        .spaces()
        .filter(|&space| !view.is_in_fog(space));
    Vec::from_iter(BTreeSet::from_iter(
        spaces.map(|space| variant.location_code(space.into())),
    ))
    .join(" ")
}

#[test]
fn units_and_centers_see_their_neighbors_and_other_provinces_themselves() {
    let position = json!({ "units": { "FRANCE": ["F NAO"], "ITALY": ["A GAS", "A MAR"] }, "centers": { "FRANCE": ["POR"] } });
    let mut play = Match::at("fog-of-war", position);
    assert_eq!(
        seen(&play, "FRANCE"),
        "BUR CLY GAS IRI LVP MAO NAO NWG PIC POR SPA"
    );
    assert_eq!(
        Setup::of(play.game.view_for(play.seat("FRANCE")))
            .units
            .unwrap()["ITALY"],
        ["A GAS"]
    );
    // Gascony is lost as the season ends, and Clyde is kept after the fleet has left it.
    play.play("France: F NAO - Cly");
    play.play("France: F Cly - Nwg");
    play.play("");
    play.play("France: F Nwg - Bar");
    assert_eq!(
        seen(&play, "FRANCE"),
        "BAR BUR CLY MAO NWG NWY PIC POR SPA STP"
    );
    assert_eq!(
        play.game.view().position().units().count(),
        0,
        "a spectator sees nothing"
    );
}

#[test]
fn only_what_was_done_in_sight_is_told() {
    let mut play = Match::new("fog-of-war");
    play.play("France: A Par - Bur, A Mar - Pie\nGermany: A Mun - Bur, A Ber - Sil\nItaly: A Ven - Tyr\nAustria: A Vie - Tyr");
    let [french, german] = ["FRANCE", "GERMANY"].map(|power| play.report(play.seat(power)));
    assert!(
        !french.contains("Mun") && !german.contains("Par"),
        "{french}{german}"
    );
    play.play("France: A Par - Bur\nGermany: A Mun - Ruh");
    play.skip_to("S1902M");
    play.play("France: A Bur - Mun\nGermany: A Ruh - Mun");
    let french = play.report(play.seat("FRANCE"));
    assert!(
        french.contains("A Ruh - Mun") && french.contains("standoff with"),
        "{french}"
    );
}

#[test]
fn games_that_differ_only_in_the_fog_look_alike() {
    let (outlets, dice) = (Outlets::new("fog-of-war"), &mut Dice::new(1));
    let mut plays = [Match::new("fog-of-war"), Match::new("fog-of-war")];
    plays[0].play("England: F Lon - Eng\nFrance: F Bre - Eng, A Par - Bur\nTurkey: A Con - Bul");
    plays[1].play(
        "England: F Lon - Eng\nFrance: A Mar - Spa, F Bre - Eng\nRussia: A War - Gal, A Mos - Mun",
    );
    let games = [&plays[0].game, &plays[1].game];
    assert!(
        outlets.alike(games, plays[0].seat("ENGLAND"), dice)
            && outlets.alike(games, Viewer::Spectator, dice)
    );
    assert!(!outlets.alike(games, plays[0].seat("GERMANY"), dice));
}

#[test]
fn no_view_of_a_random_game_holds_what_is_in_fog() {
    let variant = Variant::built_in("fog-of-war").unwrap();
    let (dice, notation, mut witnessed) = (&mut Dice::new(7), Notation::new(variant.clone()), 0);
    let mut game = seated(&variant, dice);
    for _ in 0..40 {
        let before = game.clone();
        game.play(&mut Judge::new(), &random_orders(dice, before.full_view()));
        for power in variant.board().powers() {
            let (view, earlier) = (
                game.view_for(Viewer::Seat(power)),
                before.view_for(Viewer::Seat(power)),
            );
            for space in variant.board().spaces() {
                let truth = game.full_view().position();
                let known =
                    (!view.is_in_fog(space)).then(|| (truth.unit_at(space), truth.owner(space)));
                assert_eq!(
                    (view.position().unit_at(space), view.position().owner(space)),
                    known.unwrap_or_default()
                );
                assert!(view.was_in_fog(space) || !earlier.is_in_fog(space));
            }
            let others = view
                .last_turn()
                .unwrap()
                .verdicts()
                .iter()
                .filter(|verdict| verdict.order.power != power);
            for subject in others.filter_map(|verdict| verdict.order.command.subject()) {
                assert!(!earlier.is_in_fog(subject));
                witnessed += 1;
            }
            assert!(view.position().dislodged().all(|unit| unit.power == power));
            assert!(
                Style::ALL
                    .iter()
                    .all(|&style| notation.report(view, style).contains("fog"))
            );
            notation.explain(view, None);
        }
    }
    assert!(witnessed > 100, "{witnessed}");
}

#[test]
fn a_position_as_one_player_sees_it_reads_back() {
    let play = Match::new("fog-of-war");
    let view = play.game.view_for(play.seat("AUSTRIA"));
    let text = play.notation.position(view);
    let read = play
        .notation
        .read(&text)
        .unwrap()
        .listed_position(view.rules())
        .unwrap();
    assert!(
        text.contains("Italy: A Ven") && text.contains("fog"),
        "{text}"
    );
    assert_eq!(read.units, Setup::of(view).units);
}
