//! The Bourse, on its game's deadlines.

use chancery_desk::{Command, Correction};
use chancery_office::{Action, ZineAction};
use chancery_records::Subject;
use chancery_testkit::Operator;
use chancery_zine::Extra;

use crate::{SPRING, Shop, check, person};

fn market(zine: &str, keeps_cash: bool) -> Shop {
    let shop = Shop::with_vienna(zine, "");
    shop.office
        .act("Vienna", Action::OpenBourse { keeps_cash }, shop.now())
        .unwrap();
    shop
}

impl Shop {
    fn trade(&self, trader: &str, order: &str) -> String {
        let trade = Action::Trade {
            trader: Some(person(trader)),
            order: order.to_owned(),
            moves: None,
        };
        self.office
            .act("Vienna", trade, self.now())
            .map_or_else(|error| error.to_string(), |outcome| outcome.trade.unwrap())
    }

    /// Judges the next moves, and any phases before them.
    fn next_moves(&self) {
        loop {
            let is_moves = self.desk().phase().kind() == chancery_judge::PhaseKind::Movement;
            self.decree(Command::Judge { force: true });
            if is_moves {
                break;
            }
        }
    }

    fn market(&self) -> String {
        self.show(Subject::Bourse("Vienna".to_owned()))
    }
}

#[test]
fn a_hundred_lira_at_110_buy_115_marks_at_95() {
    for (keeps_cash, left) in [
        (false, "$0.75 is left over, and lost."),
        (true, "$0.75 is kept as cash."),
    ] {
        let shop = market("", keeps_cash);
        shop.trade("Ann", "Sell 500 Marks and 99 Pounds. Buy Lira.");
        shop.trade("Bo", "sell 450 french francs\nbuy 1,000 lire");
        shop.next_moves();
        check(
            &shop.market(),
            &[
                "Lira Italy 1.00 1049 1.10",
                "Marks Germany 1.00 -500 0.95",
                "Pounds England 1.00 -99 1.00",
            ],
        );
        let receipt = shop.trade("Cy", "Sell 100 Lira, buy Marks");
        assert_eq!(
            receipt,
            format!("With the next moves, Cy sells 100 Lira, and buys 115 Marks. {left}")
        );
        shop.next_moves();
        let cash = if keeps_cash { " 0.75" } else { "" };
        // Ten blocks of each currency at 3 centres, or at 4 for Russia, but 11 of Marks and 9 of Lira.
        check(
            &shop.market(),
            &[&format!("Cy 1000 1000 1000 1115 900 1000 1000{cash} 220")],
        );
    }
}

#[test]
fn net_buying_of_999_moves_a_price_9_and_none_falls_below_a_cent() {
    let shop = market("", false);
    shop.trade("Ann", "Sell 500 Marks, sell 499 Francs, buy 999 Crowns");
    (0..21).for_each(|it| drop(shop.trade(&format!("Bear {it}"), "Sell 500 Piastres")));
    shop.next_moves();
    check(
        &shop.market(),
        &[
            "Crowns Austria 1.00 999 1.09",
            "Piastres Turkey 1.00 -10500 0.01",
        ],
    );
}

#[test]
fn a_bad_order_is_refused_and_the_last_good_one_stands() {
    let shop = market("", false);
    shop.trade("Ann", "Sell 300 Marks");
    shop.trade(
        "ann",
        "Sell 500 Marks, buy 100 Lira and Crowns with the rest",
    );
    for (order, cause) in [
        (
            "Sell 501 Marks",
            "line 1: at most 500 Marks may be sold in a season",
        ),
        (
            "Sell 300 Marks\nSell 300 Marks",
            "line 2: the order names Marks twice",
        ),
        (
            "Sell 300 Marks, buy Marks",
            "line 1: the order names Marks twice",
        ),
        ("Sell -5 Marks", "line 1: `-5` is not a currency"),
        ("Sell 5 Euros", "line 1: `Euros` is not a currency"),
        ("Sell Marks", "line 1: say how many Marks to sell"),
        (
            "Buy 500",
            "line 1: say what 500 is of, as in `Sell 500 Marks`",
        ),
    ] {
        assert_eq!(shop.trade("Ann", order), cause);
    }
    assert_eq!(
        shop.trade("Fay", "Sell 5 Marks"),
        "the Bourse is for spectators, and Fay plays in this game"
    );
    check(&shop.market(), &["!Ann"]);
    for _ in 0..2 {
        shop.next_moves();
        shop.trade("Ann", "Sell 500 Marks");
    }
    check(
        &shop.market(),
        &["Ann sells 500 Marks, and buys 400 Crowns and 100 Lira"],
    );
    assert_eq!(
        shop.trade("Ann", "Sell 1 Mark"),
        "line 1: there are only 0 Marks to sell"
    );
}

#[test]
fn a_correction_trades_nothing_again_and_an_eliminated_currency_is_worthless() {
    let shop = market("", false);
    shop.trade("Ann", "Sell 200 Marks, buy Piastres");
    shop.play(SPRING);
    shop.trade("Ann", "Sell 100 Francs, buy Crowns");
    let mut position = chancery_game::Setup::of(shop.desk().view(&Default::default()));
    position.phase = None;
    position
        .centers
        .as_mut()
        .unwrap()
        .insert("TURKEY".into(), Vec::new());
    position
        .units
        .as_mut()
        .unwrap()
        .insert("TURKEY".into(), Vec::new());
    let (reason, position) = ("No Turkey.".to_owned(), Some(position));
    shop.decree(Command::Correct(Box::new(Correction {
        reason,
        position,
        ..Correction::default()
    })));
    check(
        &shop.market(),
        &["Piastres Turkey 1.00 200 1.02", "!sells 100 Francs"],
    );
    shop.next_moves();
    check(
        &shop.market(),
        &["Piastres Turkey 1.02 0 0.00", "sells 100 Francs"],
    );
    assert_eq!(
        shop.trade("Ann", "Sell 5 Piastres"),
        "line 1: Piastres are worthless"
    );

    shop.office.copy("Vienna", "Copy", shop.now()).unwrap();
    let [copy, original] = ["Copy", "Vienna"]
        .map(|game| serde_json::to_value(shop.office.operated(game).export().unwrap()).unwrap());
    assert!(copy["bourse"].is_object() && copy["bourse"] == original["bourse"]);
}

#[test]
fn it_closes_with_a_held_season_and_is_printed_with_its_results() {
    let shop = market("hold-results=yes", false);
    shop.trade("Ann", "Sell 200 Marks, buy Lira");
    shop.edit(ZineAction::Include(Extra::Records(Subject::Bourse(
        "Vienna".to_owned(),
    ))));
    shop.play(SPRING);
    check(&shop.trade("Bo", "Sell 1 Lira"), &["Spring 1901 is closed"]);
    check(&shop.draft(), &["Ann sells 200 Marks"]);
    check(&shop.market(), &["!Ann"]);
    let issue = shop.publish();
    check(
        &issue,
        &["Trades of Spring 1901", "Lira Italy 1.00 200 1.02"],
    );
    assert!(issue.lines().all(|line| line.chars().count() <= 72));
}
