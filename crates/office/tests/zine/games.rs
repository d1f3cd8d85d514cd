//! What an issue says of its games.

use chancery_desk::{Command, Correction, Motion};
use chancery_game::Variant;
use chancery_notation::Style;
use chancery_office::ZineAction;
use chancery_testkit::Operator;
use chancery_zine::{Extra, Links};

use crate::{PLAYERS, SPRING, Shop, check, person};

#[test]
fn an_issue_has_a_start_a_report_a_standby_call_and_the_notices() {
    let shop = Shop::with_vienna(
        "deadline=2027-02-05;phone-deadline=1 day;game-fee=2;currency=$",
        "",
    );
    shop.import("name,code,email,print-email,insured\nAda,P,ada@example.org,yes,yes\nEve,P,eve@example.org,no,");
    shop.edit(ZineAction::ListStandbys(vec![
        person("Ada"),
        person("Wren"),
    ]));
    check(
        &shop.publish(),
        &["Game start", "Turkey Tom", "Ada: ada@example.org", "!eve@"],
    );

    shop.open("Lisbon", "five-man", "start=when-full", &[]);
    shop.press(Some("Paris"), "All is calm.");
    shop.play(SPRING);
    shop.decree(crate::submission("France: A Par H"));
    let [headline, commentary] = ["Turkey sleeps", "A *bounce*."].map(|text| Some(text.to_owned()));
    shop.edit(ZineAction::Remark {
        game: "vienna".to_owned(),
        headline,
        commentary: None,
    });
    shop.edit(ZineAction::Remark {
        game: "Vienna".to_owned(),
        headline: None,
        commentary,
    });
    insta::assert_snapshot!(shop.publish());
    check(
        &shop.draft(),
        &["Number 3", "!Turkey sleeps", "!All is calm", "!SPRING 1901"],
    );
}

#[test]
fn a_standby_from_the_pool_is_invited_at_the_address_that_the_zine_has() {
    let shop = Shop::with_vienna("", "");
    shop.import("name,email\nWren,wren@example.org");
    shop.edit(ZineAction::ListStandbys(vec![person("Wren")]));
    shop.play(SPRING);
    let wren = shop
        .office
        .mail_subscription("Vienna", &shop.office.player("Vienna", "Wren"));
    assert_eq!(wren.unwrap().unwrap().address.as_str(), "wren@example.org");
}

#[test]
fn an_anonymous_game_names_nobody_and_leaves_the_printed_pool_alone() {
    let shop = Shop::with_vienna("game-fee=2", "anonymous=yes");
    shop.import("name,code,email,print-email\nAda,S-0,ada@example.org,yes");
    shop.edit(ZineAction::ListStandbys(vec![person("Wren")]));
    shop.play(SPRING);
    let issue = shop.publish();
    check(&issue, &["Turkey: no standby has been found"]);
    assert!(
        PLAYERS.iter().all(|player| !issue.contains(player)),
        "{issue}"
    );
    // A charge or a free copy would tell the editor who plays.
    assert_eq!(shop.zine().books().unwrap().ledger(), []);
    assert_eq!(shop.zine().mailing().unwrap(), []);
}

#[test]
fn a_correction_is_printed_once_and_its_press_is_not_repeated() {
    let shop = Shop::with_vienna("", "");
    shop.press(None, "Printed once.");
    shop.play(SPRING);
    check(&shop.publish(), &["_A Par-Bur_", "Printed once."]);
    shop.decree(Command::Correct(Box::new(Correction {
        reason: "Misread.".to_owned(),
        orders: Some("France: A Par - Pic".to_owned()),
        ..Correction::default()
    })));
    check(
        &shop.publish(),
        &[
            "Erratum for Spring 1901: Misread.",
            "A Par-Pic",
            "!Printed once.",
        ],
    );
    check(&shop.draft(), &["!Misread"]);
}

#[test]
fn the_end_game_report_is_followed_by_statements_as_they_come() {
    let shop = Shop::with_vienna("", "");
    shop.play(SPRING);
    shop.play("France: A Mar - Spa");
    let (power, motion) = (
        Variant::standard().power("France").unwrap(),
        Motion::Draw(Vec::new()),
    );
    shop.decree(Command::Propose { power, motion });
    for power in Variant::standard().board().played_powers() {
        shop.decree(Command::Vote {
            power,
            number: 1,
            yes: true,
        });
    }
    let wanted = [
        "End-game report",
        "has passed",
        "France 4",
        "France: Fay, from Spring 1901.",
    ];
    check(&shop.publish(), &wanted);
    assert!(!shop.proof().has_news);

    let statement = |signed| Command::Press {
        power: Some(power),
        dateline: None,
        signed: Some(signed),
        text: "I regret nothing.".to_owned(),
    };
    // Whoever asked not to be named must not be printed as signing it.
    assert!(shop.try_as("Fay", statement(false)).is_err());
    shop.try_as("Fay", statement(true)).unwrap();
    check(
        &shop.publish(),
        &["Signed by France: I regret nothing.", "!End-game report"],
    );
    assert!(!shop.proof().has_news);
}

#[test]
fn every_variant_is_printed_in_every_notation_within_72_columns() {
    for (variant, style) in Variant::all_built_in().zip(Style::ALL.iter().cycle()) {
        let shop = Shop::new(&format!("notation={}", style.name()));
        shop.open("Vienna", variant.name(), "", &[]);
        shop.edit(ZineAction::Include(Extra::rules_of(&variant)));
        shop.edit(ZineAction::Include(Extra::HouseRules {
            game: "vienna".to_owned(),
        }));
        let start = shop.proof();
        (0..3).for_each(|_| shop.decree(Command::Judge { force: true }));
        for proof in [start, shop.proof()] {
            let text = proof.edition.issue.text();
            assert_eq!(proof.faults, [""; 0]);
            assert!(
                text.lines().all(|line| line.chars().count() <= 72),
                "{text}"
            );
            check(
                &text,
                &[
                    "Game start",
                    "Variant rules",
                    "House rules, as played in Vienna",
                ],
            );
            assert!(
                proof
                    .edition
                    .html(&Links::default())
                    .contains("data:image/svg+xml")
            );
        }
    }
}
