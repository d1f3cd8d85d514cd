//! Para-Time at the desk.

use super::*;

fn opened(settings: &str) -> Story {
    let mut story = Story::on("para-time", settings, "");
    let receipt = story.order("Navy", "Build A Mun, A Ber, F Nap, A Rom");
    check(
        &receipt,
        &[
            "I: Build A Mun",
            "II: Build F Nap",
            "Raising 4 units at 22: -88. That would leave 826.",
            "!Still to order",
        ],
    );
    story
}

#[test]
fn the_receipt_projects_the_costs_and_warns_of_debt() {
    let mut story = opened("weekly seasons=five");
    check(&story.judge(), &["Level II", "The account of Navy", "!NMR"]);
    let receipt = story.order("Navy", "I: A Mun - Bur, Build T Ber\nPay 800 to Jade");
    check(
        &receipt,
        &[
            "No order for A Ber I, F Nap II or A Rom II.",
            "Upkeep of 4 units at 9: -36.",
            "you would be 15 in debt",
        ],
    );
    check(&story.judge(), &["In debt -15"]);
    check(
        &story.order("Navy", "A Bur - Bel"),
        &["you are in debt", "will not be obeyed"],
    );
    let receipt = story.order(
        "Navy",
        "Salvage F Nap, Salvage A Rom, Sell T Ber to Jade for 5",
    );
    check(
        &receipt,
        &["Jade must order this too", "Income of 23 centres", "!debt"],
    );
    check(
        &story.judge(),
        &["Navy is in debt, so its pieces stand unordered."],
    );
}

#[test]
fn a_later_order_of_either_kind_replaces_an_earlier_one_for_the_same_piece() {
    let mut story = opened("weekly seasons=two");
    story.judge();
    story.order(
        "Navy",
        "A Mun - Bur, Demobilise A Ber, I: Build T Mun\nII: Build R Rom",
    );
    let receipt = story.order("Navy", "Demobilise A Mun, A Ber - Kie");
    check(
        &receipt,
        &[
            "I: Demobilise A Mun",
            "I: A Ber - Kie",
            "II: Build R Rom",
            "!- Bur",
            "!T Mun",
            "!Demobilise A Ber",
        ],
    );
}

#[test]
fn a_game_in_which_all_are_in_debt_ends() {
    let mut story = Story::found("para-time", "weekly", |notation, founding| {
        let mut setup = chancery_game::Setup::default();
        let powers = notation.variant().board().powers();
        let purses = powers.map(|power| (notation.variant().power_names(power).key.clone(), -1));
        (setup.phase, setup.purses) = (Some("S1905M".to_owned()), purses.collect());
        let game = setup.start(notation.variant().clone(), founding.rulebook.rules());
        (founding.position, founding.is_orphan) = (Some(game.unwrap()), true);
    });
    check(
        &story.judge(),
        &["The game is over. Every player was in debt"],
    );
}

#[test]
fn orders_that_will_not_be_obeyed_do_not_hurry_the_season() {
    let mut story = opened("weekly seasons=five; judging=when-complete");
    story.judge();
    story.order("Navy", "I: A Mun - Bur, Build T Ber\nPay 800 to Jade");
    story.judge();
    let all = "A Bur - Bel, A Ber H, F Nap H, A Rom H";
    check(&story.order("Navy", all), &["will not be obeyed"]);
    assert!(!story.receipts()[0].is_as_sent());
}
