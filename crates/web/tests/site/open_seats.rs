//! Seats that are given up, and how often an account has missed.

use chancery_office::{Command, Reader};

use crate::club::{Club, PLAYERS};

#[test]
fn a_seat_that_is_given_up_is_listed_and_goes_to_the_first_who_takes_it() {
    let club = Club::new();
    club.among_friends("Vienna", &[("visibility", "public")]);
    let (wren, crow) = (club.visitor("Wren"), club.visitor("Crow"));
    wren.get("/").omits("Seats to take");
    wren.accept("Vienna", "", &[("seat", "ITALY")]).is(422);
    club.write("Finch", &["Italy"], "For your eyes only");
    club.visitor("Ibis")
        .post(
            "/games/Vienna/resign",
            &[("power", "ITALY"), ("sure", "yes")],
        )
        .is(303);

    wren.get("/")
        .says("Seats to take")
        .says("Italy needs a player");
    wren.get("/games/Vienna").says("Play Italy");
    wren.accept("Vienna", "", &[("seat", "FRANCE")]).is(422);
    club.visitor("Finch")
        .accept("Vienna", "", &[("seat", "ITALY")])
        .is(422)
        .says("already has a seat");
    club.wait_seconds(23 * 3600);
    wren.follow(wren.accept("Vienna", "", &[("seat", "ITALY")]))
        .says("The seat is yours");
    wren.get("/games/Vienna/letters?conversation=FRANCE%2BITALY")
        .omits("your eyes");
    assert_eq!(
        club.desk("Vienna").deadline(),
        Some("2027-01-06T11:00Z".parse().unwrap())
    );
    crow.accept("Vienna", "", &[("seat", "ITALY")]).is(422);
    crow.get("/").omits("Seats to take");
}

#[test]
fn the_seat_of_a_private_game_is_shown_with_its_position_to_whoever_is_invited() {
    let club = Club::new();
    let invitation = club.among_friends("Vienna", &[("visibility", "private")]);
    assert!(!club.stranger().get(&invitation).body.contains("unit-VEN"));
    club.act(
        "Vienna",
        "Ibis",
        Command::Resign {
            power: club.power("Vienna", "Italy"),
        },
    );
    assert_eq!(
        club.visitor("Finch").get("/games/Vienna").handout(),
        invitation
    );
    club.stranger().get("/").omits("Vienna");
    assert!(
        club.stranger()
            .get(&invitation)
            .says("Play Italy")
            .body
            .contains("unit-VEN")
    );
    club.stranger()
        .accept(
            "Vienna",
            &invitation,
            &[("seat", "ITALY"), ("name", "Wren")],
        )
        .is(303);
    assert_eq!(
        club.desk("Vienna").overview(&Reader::Spectator).powers[4]
            .player
            .as_deref(),
        Some("Wren")
    );
}

#[test]
fn misses_show_on_an_account_and_a_game_may_ask_for_few() {
    let club = Club::vienna(&[]);
    club.play("Vienna", "France: A Par H. Italy: A Ven H");
    club.play("Vienna", "France: A Par H");
    club.visitor("Finch")
        .get("/account")
        .says("missed 0 of 2 moves");
    let ibis = club.visitor("Ibis");
    ibis.get("/account")
        .says("missed 1 of 2 moves, and so have sent 50%");

    let invitation = club
        .visitor("Finch")
        .found("Ghent", &[("reliability", "80")]);
    ibis.accept("Ghent", &invitation, &[])
        .is(422)
        .says("80% of their moves, and you have sent 50%");
    club.visitor("Wren")
        .accept("Ghent", &invitation, &[])
        .is(303);
    club.decree(
        "Vienna",
        Command::StrikeMiss {
            power: club.power("Vienna", "Italy"),
        },
    );
    ibis.follow(ibis.accept("Ghent", &invitation, &[]))
        .says("Ibis missed 0 of 1 move")
        .says("Wren no moves yet");
}

#[test]
fn an_anonymous_game_shows_in_nobodys_figure_until_it_ends() {
    let club = Club::vienna(&[("anonymous", "yes")]);
    let invitation = club
        .visitor("Wren")
        .found("Ghent", &[("reliability", "100")]);
    club.play("Vienna", "France: A Par H");
    for (name, _) in &PLAYERS[..5] {
        club.visitor(name)
            .get("/account")
            .says("no moves on record");
        club.visitor(name).accept("Ghent", &invitation, &[]).is(303);
    }
    club.stranger().get("/games/Ghent").omits("missed");
    club.decree(
        "Vienna",
        Command::Cancel {
            reason: "Rain.".to_owned(),
        },
    );
    club.stranger()
        .get("/games/Ghent")
        .says("Ibis missed 1 of 1 move")
        .says("Finch missed 0 of 1 move");
}
