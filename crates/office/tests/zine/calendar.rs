//! One deadline for all games, and results that wait for the issue.

use chancery_desk::{Command, Length, Reader, Zone};
use chancery_office::{Caller, ZineAction};
use chancery_testkit::Operator;

use crate::{PLAYERS, SPRING, Shop, ZINE, check, submission, utc};

const HELD: &str = "hold-results=yes;deadline=2027-01-15;schedule=every 4 weeks;minimum=20 days";
const TIMELY: &str = "judging=at-deadline;first-season-waits=no";

/// Spring 1901 has just been closed.
fn closed(game_settings: &str) -> Shop {
    let shop = Shop::with_vienna(HELD, &format!("{TIMELY};{game_settings}"));
    shop.try_as("Fay", submission("France: A Par - Bur"))
        .unwrap();
    shop.wait_until("2027-01-16");
    assert!(shop.desk().is_closed());
    shop
}

#[test]
fn all_games_share_the_deadline_and_follow_the_schedule() {
    let shop = Shop::with_vienna("", TIMELY);
    shop.open("Geneva", "standard", "moves=every 2 days", &PLAYERS);
    shop.set("time-zone=Europe/Paris;deadline=2027-01-15 20:00;schedule=every 4 weeks");
    for game in ["Vienna", "Geneva"] {
        assert_eq!(
            shop.office.operated(game).desk.deadline(),
            Some(utc("2027-01-15 19:00"))
        );
    }
    check(
        &shop.draft(),
        &["Next deadline", "Friday 15 January 2027, 20:00 CET"],
    );
    check(
        &shop.desk().procedure().plain(),
        &["by the deadline of The Courier: every 4 weeks"],
    );
    shop.wait_until("2027-01-16");
    assert_eq!(shop.desk().deadline(), Some(utc("2027-02-12 19:00")));
}

#[test]
fn a_change_that_is_not_of_the_calendar_leaves_an_extension_standing() {
    let shop = Shop::with_vienna("deadline=2027-01-15", "");
    shop.decree(Command::ExtendBy(Length::days(2)));
    shop.set("motto=Soon;hold-results=yes");
    assert_eq!(shop.desk().deadline(), Some(utc("2027-01-17 18:00")));
}

#[test]
fn held_results_are_in_the_draft_and_nowhere_else() {
    let shop = closed("");
    check(&shop.draft(), &["A Par-Bur", "Next: Fall 1901"]);
    let desk = shop.desk();
    assert_eq!(
        (desk.reports(), desk.title(desk.phase())),
        (&[][..], "Spring 1901".to_owned())
    );
    let page = desk.front_page(&Reader::Spectator, &Zone::UTC).plain();
    check(
        &page,
        &["waiting for the next issue of The Courier", "!Bur"],
    );
    let mail = shop
        .office
        .operated("Vienna")
        .waiting_mail(&Zone::UTC)
        .unwrap();
    assert!(
        mail.iter()
            .all(|waiting| !waiting.doc.plain().contains("NMR"))
    );

    check(&shop.publish(), &["A Par-Bur"]);
    let mail = shop
        .office
        .operated("Vienna")
        .waiting_mail(&Zone::UTC)
        .unwrap();
    assert!(
        mail.iter()
            .any(|waiting| waiting.doc.plain().contains("NMR"))
    );
    assert_eq!(shop.office.verify(false).unwrap().faults, []);
}

#[test]
fn the_minimum_runs_from_publication() {
    for (published, deadline) in [
        ("2027-01-23", "2027-02-12 18:00"),
        ("2027-01-24", "2027-03-12 18:00"),
    ] {
        let shop = closed("");
        shop.wait_until(published);
        shop.publish();
        assert_eq!(shop.desk().deadline(), Some(utc(deadline)));
    }
    let shop = closed("");
    shop.set("schedule=none;deadline=2027-01-30");
    let refusal = shop.try_publishing(None).unwrap_err().to_string();
    check(&refusal, &["would leave Vienna less than 20 days"]);
    assert!(shop.desk().is_closed());
}

#[test]
fn only_a_gamesmaster_who_does_not_play_can_change_a_closed_season() {
    let (shop, order) = (closed(""), || submission("France: A Par - Pic"));
    let power = shop.desk().variant().power("France").unwrap();
    for command in [
        order(),
        Command::Resign { power },
        Command::AskSeparation { power, asked: true },
    ] {
        let refusal = shop.try_as("Fay", command).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "Spring 1901 is closed, and its results will come out in The Courier"
        );
    }
    assert!(
        shop.office
            .act(
                "Vienna",
                Command::SetDeadline(utc("2027-02-01")),
                shop.now()
            )
            .is_err()
    );
    shop.decree(order());
    let (game, judge) = (
        shop.office
            .game(&Caller::Operator, "Vienna", shop.now())
            .unwrap(),
        Command::Judge { force: true },
    );
    assert!(
        game.preview(judge, &Default::default())
            .unwrap()
            .has_published()
    );
    check(&shop.publish(), &["A Par-Pic"]);

    assert!(
        closed("gamesmaster-plays=yes")
            .office
            .act("Vienna", order(), shop.now())
            .is_err()
    );
}

#[test]
fn results_go_out_when_the_hold_is_lifted_or_the_game_leaves() {
    let (lifted, dropped, exported) = (closed(""), closed(""), closed(""));
    lifted.set("hold-results=no");
    dropped.edit(ZineAction::DropGame("Vienna".to_owned()));
    let copy = exported
        .office
        .copy("Vienna", "Copy", exported.now())
        .unwrap();
    for desk in [lifted.desk(), dropped.desk(), copy] {
        assert_eq!(desk.title(desk.phase()), "Fall 1901");
    }
    assert_eq!(dropped.office.uncarried().unwrap(), ["Vienna"]);
}

#[test]
fn a_game_is_in_one_zine_only() {
    let shop = Shop::with_vienna("", "");
    shop.play(SPRING);
    shop.office
        .create_zine(&Caller::Operator, "Rival", Default::default())
        .unwrap();
    let refusal = shop
        .office
        .edited("Rival", shop.now())
        .execute(crate::carry("vienna"))
        .unwrap_err();
    assert_eq!(refusal.to_string(), format!("Vienna is already in {ZINE}"));
}
