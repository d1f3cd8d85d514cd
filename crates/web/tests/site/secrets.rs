//! Two sites that differ only in a secret must look the same to all who have no right to it.

use chancery_office::{Command, Motion, OrderKind};

use crate::club::{Club, PLAYERS, Visitor};
use crate::walk::{appoint_ombudsman, cast, hold_a_message, pages};

/// All that `visitor` can get to see, without the token that each session has to itself.
fn sight(visitor: &Visitor, game: &str, power: &str) -> Vec<(String, String)> {
    let token = format!("name=\"csrf\" value=\"{}\"", visitor.form_token());
    let pages = pages(visitor, game, power).into_iter();
    let seen = |reply: crate::club::Reply| {
        let location = reply
            .headers
            .get("location")
            .map(|link| visitor.unsealed(link.to_str().unwrap()));
        format!(
            "{} {location:?} {}",
            reply.status,
            without_keys(&reply.body.replace(&token, ""))
        )
    };
    pages.map(|(path, reply)| (path, seen(reply))).collect()
}

/// Each form has a key of its own, which is drawn at random.
fn without_keys(page: &str) -> String {
    let mut pieces = page.split("name=\"key\" value=\"");
    pieces
        .next()
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('"').unwrap().1))
        .collect()
}

/// `build` makes each site. Exactly the `entitled` must be able to tell them apart.
#[track_caller]
fn check(power: &str, entitled: &[&str], build: impl Fn(bool) -> Club) {
    let (one, other) = (build(false), build(true));
    for club in [&one, &other] {
        crate::zine::publish_vienna(club, "Rival");
    }
    for (here, there) in cast(&one).iter().zip(&cast(&other)) {
        let (seen, seen_there) = (sight(here, "Vienna", power), sight(there, "Vienna", power));
        let telling = seen.iter().zip(&seen_there).find(|it| it.0 != it.1);
        let telling = telling.map(|telling| &telling.0.0);
        let may_know = entitled.contains(&&*here.name);
        assert_eq!(telling.is_some(), may_know, "{}, at {telling:?}", here.name);
    }
}

/// France has missed the Spring, so Wren has been asked for orders.
fn with_a_standby(changes: crate::club::Fields) -> Club {
    let club = Club::vienna(changes);
    appoint_ombudsman(&club, "Vienna");
    club.volunteer("Vienna", "Wren");
    let orders = "Austria: F Tri H. England: F Lon H. Germany: A Mun H. Italy: A Ven H. Russia: A War H. Turkey: A Con H.";
    club.play("Vienna", orders);
    let (power, motion) = (club.power("Vienna", "Italy"), Motion::Draw(Vec::new()));
    club.decree("Vienna", Command::Propose { power, motion });
    club
}

fn keep_secrets(club: &Club, twist: bool) {
    let (france, goal) = (
        club.power("Vienna", "France"),
        if twist { "Pic" } else { "Bur" },
    );
    let (order, words) = (format!("A Par - {goal}"), format!("On to {goal}!"));
    for order_kind in [OrderKind::Orders, OrderKind::Sealed, OrderKind::Perpetual] {
        club.file("Vienna", "Finch", "France", order_kind, &order);
    }
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        &format!("Spring 1902\n{order}"),
    );
    hold_a_message(club, &order);
    let vote = Command::Vote {
        power: france,
        number: 1,
        yes: twist,
    };
    let letter = Command::Letter {
        plan: String::new(),
        from: france,
        to: vec![club.power("Vienna", "Italy")],
        text: words,
    };
    for command in [vote, letter] {
        club.act("Vienna", "Finch", command);
    }
}

#[test]
fn orders_votes_and_letters_reach_only_their_own() {
    check("FRANCE", &["Finch", "Ibis", "Owl", "Judge"], |twist| {
        let club = with_a_standby(&[]);
        keep_secrets(&club, twist);
        let press = Command::Press {
            power: Some(club.power("Vienna", "France")),
            dateline: None,
            signed: Some(twist),
            text: format!("Not yet printed: {twist}"),
        };
        club.act("Vienna", "Finch", press);
        club
    });
}

/// The walk includes each feed from its start, every count, and the cursor on every page.
#[test]
fn nothing_tells_a_third_party_that_two_others_are_talking() {
    for (changes, entitled) in [
        (("anonymous", "yes"), &["Finch", "Ibis", "Owl", "Judge"][..]),
        (("gamesmaster-plays", "yes"), &["Finch", "Ibis"]),
    ] {
        check("FRANCE", entitled, |twist| {
            let club = Club::vienna(&[changes]);
            appoint_ombudsman(&club, "Vienna");
            let write = |by: &str, from, to: &[&str]| {
                club.write_as(club.player("Vienna", by).name.as_str(), from, to, "On!");
            };
            write("Finch", "France", &["Italy", "Turkey"]);
            if twist {
                write("Finch", "France", &["Italy"]);
                write("Ibis", "Italy", &["France"]);
            }
            write("Ibis", "Italy", &["France", "Turkey"]);
            club.play("Vienna", "France: A Par H");
            club
        });
    }
}

#[test]
fn nobody_learns_that_they_have_been_read_or_muted() {
    check("FRANCE", &["Ibis"], |twist| {
        let club = Club::vienna(&[("gamesmaster-plays", "yes")]);
        club.write("Finch", &["Italy"], "On!");
        let form = [("letter", "FRANCE+ITALY:1"), ("mute", "FRANCE")];
        for action in ["read", "mute"].iter().filter(|_| twist) {
            club.visitor("Ibis")
                .post(&format!("/games/Vienna/letters/{action}"), &form)
                .is(303);
        }
        club.write("Finch", &["Italy"], "Well?");
        club
    });
}

#[test]
fn a_gamesmaster_who_plays_and_the_ombudsman_see_no_secret() {
    check("FRANCE", &["Finch", "Ibis"], |twist| {
        let club = with_a_standby(&[("gamesmaster-plays", "yes")]);
        keep_secrets(&club, twist);
        club
    });
}

#[test]
fn a_standbys_orders_are_kept_from_the_player() {
    // The staff have them in the preview, where they would be used, and in the export.
    check("FRANCE", &["Wren", "Owl", "Judge"], |twist| {
        let club = with_a_standby(&[]);
        let order = if twist { "A Par - Pic" } else { "A Par - Bur" };
        club.file("Vienna", "Wren", "France", OrderKind::Orders, order);
        club
    });
}

#[test]
fn an_anonymous_game_hides_who_plays_what_and_who_wrote_its_press() {
    check("FRANCE", &["Finch", "Ibis", "Owl", "Judge"], |twist| {
        let club = Club::new();
        club.open("Vienna", "standard", &[("anonymous", "yes")], 1);
        appoint_ombudsman(&club, "Vienna");
        let (one, other) = if twist {
            ("Italy", "France")
        } else {
            ("France", "Italy")
        };
        club.seat(
            "Vienna",
            &[("Finch", &[one]), ("Ibis", &[other]), ("Tern", &["Turkey"])],
        );
        let press = Command::Press {
            power: Some(club.power("Vienna", one)),
            dateline: Some("Geneva".to_owned()),
            signed: Some(false),
            text: "Guess who.".to_owned(),
        };
        club.act(
            "Vienna",
            club.player("Vienna", "Finch").name.as_str(),
            press,
        );
        club.play(
            "Vienna",
            "France: A Par H. Italy: A Ven H. Turkey: A Con H.",
        );
        club
    });
}

#[test]
fn preference_lists_and_the_seed_are_secret() {
    check("FRANCE", &["Finch", "Owl", "Judge"], |twist| {
        let club = Club::new();
        club.open("Vienna", "standard", &[], 1 + u64::from(twist));
        appoint_ombudsman(&club, "Vienna");
        club.decree("Vienna", chancery_office::Action::SetOpen(true));
        club.join(
            "Vienna",
            "Finch",
            if twist {
                &["Italy"]
            } else {
                &["France", "Turkey"]
            },
        );
        club.join("Vienna", "Ibis", &["Russia"]);
        club
    });
}

#[test]
fn nothing_tells_who_runs_a_secret_power_or_whether_it_has_ordered() {
    check("SPAIN", &["Finch", "Ibis", "Owl", "Judge"], |twist| {
        let club = Club::new();
        club.open("Vienna", "woolworth-ii", &[], 1);
        appoint_ombudsman(&club, "Vienna");
        let (one, other) = if twist {
            ("Spain", "Russia")
        } else {
            ("Russia", "Spain")
        };
        let seats: [(_, &[_]); 5] = [
            ("Finch", &["France", one]),
            ("Ibis", &["Italy", other]),
            ("Adder", &["Austria", "Turkey"]),
            ("Egret", &["England", "Balkans"]),
            ("Grebe", &["Germany", "Scandinavia"]),
        ];
        club.seat("Vienna", &seats);
        club.play("Vienna", "France: A Par H. Italy: A Ven H.");
        if twist {
            club.file("Vienna", "Ibis", "Russia", OrderKind::Orders, "A Mos H");
        }
        club
    });
}

fn variant(name: &str) -> Club {
    let club = Club::new();
    club.open("Vienna", name, &[], 1);
    appoint_ombudsman(&club, "Vienna");
    let players = PLAYERS
        .iter()
        .map(|player| (player.0, std::slice::from_ref(&player.1)));
    club.seat("Vienna", &Vec::from_iter(players));
    club
}

#[test]
fn a_blind_game_shows_each_player_only_their_own() {
    check("FRANCE", &["Finch", "Owl", "Judge"], |twist| {
        let club = variant("blind");
        club.play("Vienna", "France: A Mar - Spa, A Par - Bur");
        club.play(
            "Vienna",
            if twist {
                "France: A Bur - Bel"
            } else {
                "France: A Bur - Gas"
            },
        );
        club
    });
}

#[test]
fn a_mine_is_known_only_to_its_owner() {
    check("FRANCE", &["Finch", "Owl", "Judge"], |twist| {
        let club = variant("blowup");
        club.play("Vienna", "France: A Par H");
        club.play("Vienna", "France: A Par H");
        club.play(
            "Vienna",
            if twist {
                "France: Mine Bur"
            } else {
                "France: Mine Pie"
            },
        );
        club
    });
}

#[test]
fn each_seat_reads_its_own_words_and_no_others() {
    let club = Club::vienna(&[]);
    for (player, power) in PLAYERS {
        club.file(
            "Vienna",
            player,
            power,
            OrderKind::Orders,
            &format!("Whisper{power}"),
        );
    }
    for visitor in cast(&club) {
        let own = PLAYERS
            .iter()
            .find(|player| player.0 == visitor.name)
            .map(|player| player.1);
        let mut seen = String::new();
        for power in [own.unwrap_or("France"), "Turkey"] {
            seen.extend(
                pages(&visitor, "Vienna", power)
                    .into_iter()
                    .map(|page| page.1.body),
            );
        }
        for (_, power) in PLAYERS {
            let may_know = own == Some(power) || visitor.name == "Owl";
            assert_eq!(
                seen.contains(&format!("Whisper{power}")),
                may_know,
                "{} of {power}",
                visitor.name
            );
        }
    }
}
