//! Armies aboard fleets: how their orders are written, and what random play must keep true.
//! Each rule has a scenario in `notation/tests/scenarios`.

use std::collections::HashSet;
use std::sync::Arc;

use chancery_game::judge::{Judge, Outcome, PhaseKind, Position, Terrain};
use chancery_game::{Game, Orders, Setup, Variant, Viewer};
use chancery_notation::Style;
use chancery_testkit::{Dice, coherent_orders, crowded_position};
use serde_json::json;

use crate::Match;

fn yorkshire() -> Match {
    let units = json!({"ENGLAND": ["A YOR", "F NTH", "F LON"], "RUSSIA": ["A STP"]});
    Match::at("pig", json!({ "units": units }))
}

#[test]
fn the_designers_spellings_and_others_all_mean_one_voyage() {
    for orders in [
        "A Yor emb F Nth, A/F Nth-Nrg, A deb Nwy",
        "A Yor on F Nth off Nwy, F Nth - Nwg",
        "A YOR EMB F NTH DEB NWY\nF NTH - NWG",
        "F Nth-Nwg\nA Yor emb Nth\nA deb Nwy",
        "A Yor emb F Nth, A/F Nth-Nwg, F Lon H, A deb Nwy",
        "A Yor emb F Nth; A/F Nth-Nwg; A Nwg deb Nwy",
        "A Yor emb F Nth; AF Nth-Nwg; A Nth off Nwy",
        "A Yor emb. F Nth, F Nth-Nwg deb Nwy",
        "A Yor emb F Nth-Nwg deb Nwy",
        "Army Yorkshire boards the fleet in the North Sea and lands in Norway.\n\
         Army/Fleet North Sea to Norwegian Sea.",
    ] {
        let mut play = yorkshire();
        assert_eq!(
            play.play(&format!("England: {orders}")),
            [""; 0],
            "{orders}"
        );
        assert_eq!(play.units("ENGLAND"), "A NWY, F LON, F NWG", "{orders}");
    }
}

#[test]
fn an_army_at_sea_is_ordered_by_its_own_letter_or_through_its_fleet() {
    for orders in [
        "A Nth - Nwy",
        "A/F Nth deb Nwy",
        "A/F Nth H, A off Nwy",
        "A Nth lands Nwy",
    ] {
        let mut play = yorkshire();
        play.play("England: A Yor emb F Nth");
        assert_eq!(
            play.play(&format!("England: {orders}")),
            [""; 0],
            "{orders}"
        );
        assert_eq!(play.units("ENGLAND"), "A NWY, F LON, F NTH", "{orders}");
    }
}

#[test]
fn prose_with_on_and_off_orders_nothing() {
    let mut play = yorkshire();
    let problems =
        play.play("England: A Yor H\nI am counting on Norway, so hands off.\nF Lon H on Tuesday");
    assert_eq!(problems, [""; 0]);
    assert_eq!(play.units("ENGLAND"), "A YOR, F LON, F NTH");
}

#[test]
fn the_standard_game_has_no_boarding() {
    let mut play = Match::at(
        "standard",
        json!({"units": {"ENGLAND": ["A YOR", "F NTH"]}}),
    );
    assert_eq!(play.play("England: A Yor emb F Nth").len(), 1);
    assert_eq!(play.units("ENGLAND"), "A YOR, F NTH");
}

#[test]
fn reports_and_reasons() {
    let units =
        json!({"ENGLAND": ["A YOR", "F NTH", "A MAO"], "FRANCE": ["F MAO"], "RUSSIA": ["A STP"]});
    let mut play = Match::at("pig", json!({ "units": units }));
    play.play(
        "England: A Yor emb F Nth deb Nwy S by F Nth, A MAO deb Por\n\
         France: A/F MAO - Wes\nRussia: A StP - Nwy",
    );
    let (notation, view) = (&play.notation, play.game.view());
    let reports = Style::ALL.iter().map(|&it| notation.report(view, it));
    let reasons = notation
        .explain(view, None)
        .into_iter()
        .map(|explanation| explanation.to_string());
    let all = reports.chain(reasons).chain([notation.position(view)]);
    insta::assert_snapshot!(Vec::from_iter(all).join("\n"));
}

#[test]
fn a_typed_position_reads_back() {
    let units = json!({"ENGLAND": ["F NTH", "A NTH", "A MAO"], "FRANCE": ["F MAO", "F NWG"]});
    let play = Match::at(
        "pig",
        json!({"phase": "S1901R", "units": units, "retreats": {"ENGLAND": {"F NWG": ["BAR"]}},
               "aboard": [{"space": "NWG", "power": "ENGLAND", "dislodged": true}]}),
    );
    let text = play.notation.position(play.game.view());
    let read = play
        .notation
        .read(&text)
        .unwrap()
        .position(play.game.view().rules());
    assert_eq!(Setup::of(read.unwrap().view()), play.setup(), "{text}");
}

#[test]
fn an_army_at_sea_needs_a_fleet_and_a_variant_that_lets_it_ride() {
    let refusal = |variant: &str, position| {
        let variant = Variant::built_in(variant).unwrap();
        let setup: Setup = serde_json::from_value(position).unwrap();
        setup
            .start(variant.clone(), variant.rules())
            .unwrap_err()
            .to_string()
    };
    let at_sea = |units: &[&str]| json!({"units": {"ENGLAND": units}});
    assert!(refusal("pig", at_sea(&["A NTH"])).contains("no fleet at sea in North Sea"));
    assert!(refusal("pig", at_sea(&["A NTH", "F NTH", "A NTH"])).contains("two units"));
    assert!(refusal("standard", at_sea(&["A NTH", "F NTH"])).contains("an army cannot stand"));
    let beached = json!({"phase": "S1901R", "units": {}, "retreats": {"ENGLAND": {"F NTH": ["EDI"]}},
                         "aboard": [{"space": "NTH", "power": "ENGLAND", "dislodged": true}]});
    assert!(refusal("pig", beached).contains("cannot retreat to Edinburgh"));
}

fn own(base: &str, mechanics: &str) -> Arc<Variant> {
    let head = format!("format = 1\nname = 'own'\ntitle = 'Own'\nextends = '{base}'\n");
    Arc::new(Variant::from_toml(&format!("{head}mechanics = {{ {mechanics} }}")).unwrap())
}

#[test]
fn any_variant_can_switch_either_on_and_set_its_own_limit() {
    let units = json!({"ENGLAND": ["A YOR", "F NTH"]});
    let hasty = own("woolworth-ii", "army-fleets = 'davis', moves-at-sea = 1");
    let mut play = Match::on(hasty, json!({ "units": units }));
    play.play("England: A Yor emb F Nth");
    assert!(
        play.report(Viewer::Spectator)
            .contains("must land it by Fall 1901")
    );
    play.play("");
    assert_eq!(play.units("ENGLAND"), "F NTH");

    let mines = json!([{"space": "NWG", "power": "RUSSIA"}]);
    let mut play = Match::on(
        own("blowup", "army-fleets = 'pig'"),
        json!({"phase": "S1901M", "units": units, "mines": mines}),
    );
    play.play("England: A Yor emb F Nth, F Nth - Nwg");
    assert_eq!(play.units("ENGLAND"), "");
}

#[test]
fn in_a_blind_game_a_guest_sees_only_its_host() {
    let units = json!({"ENGLAND": ["A NTH"], "FRANCE": ["F NTH", "A PAR"]});
    let play = Match::on(
        own("blind", "army-fleets = 'pig'"),
        json!({ "units": units }),
    );
    let seen = |power| {
        Setup::of(play.game.view_for(play.seat(power)))
            .units
            .unwrap()
    };
    assert_eq!(
        json!(seen("ENGLAND")),
        json!({"ENGLAND": ["A NTH"], "FRANCE": ["F NTH"]})
    );
    assert!(seen("GERMANY").is_empty());
}

fn count(position: &Position) -> usize {
    position.units().count() + position.dislodged().count() + position.passengers().count()
}

fn check_invariants(game: &Game) {
    let view = game.full_view();
    let (board, position, turn) = (
        view.variant().board(),
        view.position(),
        view.last_turn().unwrap(),
    );
    let mut assignments = HashSet::new();
    for passenger in position.passengers() {
        assert!(
            position.fleet_under(passenger).is_some(),
            "an army at sea is on a fleet"
        );
        assert!(
            assignments.insert((passenger.sea(), passenger.dislodged)),
            "one to a fleet"
        );
        let retreats = position
            .retreats_from(passenger.sea())
            .filter(|_| passenger.dislodged);
        let mut places = retreats
            .map(|location| location.space)
            .chain([passenger.sea()]);
        assert!(
            places.all(|space| board.terrain(space) == Terrain::Sea),
            "an A/F is never on a coast"
        );
        assert!(passenger.moves < 3);
    }
    assert!(
        position
            .units()
            .all(|unit| board.admits(unit.kind, unit.location))
    );
    if turn.phase().kind() == PhaseKind::Movement {
        let destroyed = turn
            .dislodgements()
            .iter()
            .filter(|dislodgement| dislodgement.retreats.is_empty());
        let lost = destroyed.count() + turn.castaways().len();
        assert_eq!(
            count(turn.after()) + lost,
            count(turn.before()),
            "no unit just vanishes"
        );
    }
}

#[test]
fn random_games_keep_the_invariants_whatever_the_sequence_of_orders() {
    for (name, unique) in [
        ("pig", ["NoBerth", "Paradox"]),
        ("germany-vs-the-world", ["TurnedBack", "FleetAttacked"]),
    ] {
        let (variant, mut seen) = (Variant::built_in(name).unwrap(), HashSet::new());
        for seed in 0..60 {
            let dice = &mut Dice::new(seed);
            let calendar = variant.calendar();
            let phase = calendar.moves_from(calendar.start()).nth(2).unwrap();
            let position = crowded_position(dice, variant.board());
            let mut game = Game::at(variant.clone(), variant.rules(), phase, position);
            for _ in 0..12 {
                let orders = coherent_orders(dice, game.view().situation());
                let (mut other, is_moves) = (
                    game.clone(),
                    game.view().phase().kind() == PhaseKind::Movement,
                );
                other.advance(
                    &mut Judge::new(),
                    &Orders::from(dice.shuffled(orders.clone())),
                );
                game.play(&mut Judge::new(), &orders.into());
                check_invariants(&game);
                assert!(!is_moves || other.view().position() == game.view().position());
                for verdict in game.view().last_turn().unwrap().verdicts() {
                    if let Outcome::Mishap(mishap) = verdict.outcome {
                        seen.insert(format!("{mishap:?}"));
                    }
                }
            }
        }
        for wanted in ["NotAgreed", "Crowded", "FleetFailed", "Laden"]
            .into_iter()
            .chain(unique)
        {
            assert!(seen.contains(wanted), "{name} never came to {wanted}");
        }
    }
}
