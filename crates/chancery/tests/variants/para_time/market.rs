use super::*;

fn neighbours() -> Match {
    spring(json!({
        "units": {"NAVY": ["A MUN_I"]},
        "devices": devices(&[("NAVY", "T BER_I")]),
    }))
}

#[test]
fn trade_earns_one_for_every_three_and_at_most_five() {
    for (sent, bonus) in [(2, 0), (9, 3), (15, 5), (18, 5)] {
        let mut play = spring(json!({}));
        play.season(&format!("Navy: Trade {sent} with Jade"));
        assert_eq!(
            [play.gain("NAVY"), play.gain("JADE")],
            [-sent, sent + bonus]
        );
    }
    let mut play = spring(json!({}));
    play.season("Navy: Pay 15 to Jade\nOnyx: pay 15 credits to Blue as foreign trade\nPurple: trade Blue 15");
    assert_eq!([play.gain("JADE"), play.gain("BLUE")], [15, 40]);
}

#[test]
fn trade_needs_a_route_on_a_level_for_every_three_credits() {
    let traded = |units: Value| {
        let mut play = spring(json!({
            "centers": {"NAVY": ["POR_I", "POR_II", "POR_III"], "JADE": ["BEL_I", "BEL_II"], "BLUE": ["SPA_I", "SPA_II"]},
            "units": units,
        }));
        play.season("Navy: Trade 21 with Jade");
        -play.gain("NAVY")
    };
    assert_eq!(traded(json!({})), 6);
    assert_eq!(traded(json!({"JADE": ["F MAO_I"]})), 6);
    assert_eq!(traded(json!({"BLUE": ["F MAO_I"]})), 3);
    assert_eq!(traded(json!({"BLUE": ["F MAO_I", "F MAO_II"]})), 0);
    says(
        &Match::new("para-time").season("Navy: Trade 3 with Jade"),
        &["does not belong in this phase"],
    );
}

#[test]
fn money_that_comes_in_may_go_out_and_none_is_paid_that_is_not_there() {
    let mut play = spring(json!({"purses": {"BLUE": 0}}));
    let report = play.season("Blue: Pay Jade 10, pay 1 to Onyx\nNavy: Give 10 to Blue");
    assert_eq!(
        [
            play.gain("JADE"),
            play.gain("ONYX"),
            play.setup().purses["BLUE"]
        ],
        [10, 0, 0]
    );
    says(
        &report,
        &[
            "Pay 1 to Onyx (fails: the money is not there)",
            "Payment from Navy +10",
        ],
    );
}

#[test]
fn a_piece_changes_hands_only_if_both_order_it() {
    let mut play = neighbours();
    let report = play.season(
        "Navy: Sell A Mun to Jade for 30, give T Ber to Blue\nJade: Buy A Mun from Navy for 20",
    );
    says(&report, &["both powers must order it"]);
    assert_eq!(
        (play.units("NAVY"), play.devices("NAVY")),
        ("A MUN_I".into(), "T BER_I".into())
    );

    let mut play = neighbours();
    play.season(
        "Navy: Sell A Mun to Jade for 30, give T Ber to Blue
         Jade: Buy A Mun from Navy for 30, A Mun - Bur
         Blue: Accept T Ber from Navy",
    );
    assert_eq!(
        (play.units("JADE"), play.devices("BLUE")),
        ("A BUR_I".into(), "T BER_I".into())
    );
    assert_eq!([play.gain("NAVY"), play.gain("JADE")], [30, -39]);
}

#[test]
fn salvage_pays_five_for_a_unit_and_one_for_a_device() {
    let mut play = neighbours();
    play.season("Navy: Salvage A Mun, sell T Ber to the gamesmaster");
    assert_eq!(
        (
            play.gain("NAVY"),
            play.units("NAVY") + &play.devices("NAVY")
        ),
        (6, String::new())
    );
}

#[test]
fn an_auction_is_held_in_the_season_of_retreats() {
    let mut play = neighbours();
    let report = play.season("Navy: A Mun - Bur, Auction A Mun for at least 10");
    says(
        &report,
        &["Navy will take bids of at least 10 for A Bur I."],
    );
    assert_eq!(play.phase(), "S1901R");
    let report = play.season(
        "Jade: Bid 12 for A Bur\nBlue: Bid 11 for A Bur\nOnyx: Bid 999 for A Bur\nPurple: Bid 9 for A Bur",
    );
    says(
        &report,
        &[
            "Jade has bought A Bur I from Navy at auction, for 12.",
            "below the seller's price",
        ],
    );
    assert_eq!(
        (play.units("JADE"), play.gain("JADE"), play.gain("NAVY")),
        ("A BUR_I".into(), -12, 2)
    );
}

#[test]
fn equal_bids_go_by_lot_and_an_unsold_piece_waits_until_the_next_moves() {
    let mut play = neighbours();
    play.season("Navy: Auction A Mun, auction T Ber");
    let buyers = (0..10).map(|seed| {
        let mut play = play.clone();
        says(
            &play.seeded_season("Jade: Bid 5 for A Mun\nBlue: Bid 5 for A Mun", seed),
            &["after a lot"],
        );
        play.units("JADE")
    });
    assert_eq!(std::collections::BTreeSet::from_iter(buyers).len(), 2);
    play.season("");
    says(
        &play.season("Jade: Bid 1 for T Ber"),
        &["Jade has bought T Ber I", "no buyer for A Mun I"],
    );
    assert!(play.setup().lots.is_empty());
}

#[test]
fn a_tenant_works_a_device_and_does_not_capture_it() {
    let mut play = spring(json!({
        "units": {"JADE": ["A BUR_I"]},
        "devices": devices(&[("NAVY", "T RUH_I"), ("NAVY", "R RUH_II")]),
    }));
    play.season("Navy: Rent T Ruh to Jade\nJade: A Bur - Ruh");
    assert_eq!(play.devices("NAVY"), "T RUH_I, R RUH_II");
    let before = play.gain("JADE");
    play.season(
        "Navy: Rent T Ruh to Jade for 5, R Ruh receives
         Jade: Rent T Ruh from Navy for 5, T Ruh sends, A Ruh to level II",
    );
    assert_eq!(
        (play.units("JADE"), play.devices("JADE")),
        ("A RUH_II".into(), String::new())
    );
    assert_eq!(play.gain("JADE") - before, -5 - 2 - 9 + 22 * 20);
}
