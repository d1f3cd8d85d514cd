//! A whole game year, on a Discord that fails one request in every few.

use std::collections::BTreeSet;

use chancery_office::{Action, Caller, Command, LetterFilter, Link, OrderKind, Via};
use chancery_testkit::Operator;

use crate::*;

const PLAYERS: [(&str, &str); 6] = [
    ("Adder", "Austria"),
    ("Egret", "England"),
    ("Finch", "France"),
    ("Grebe", "Germany"),
    ("Ibis", "Italy"),
    ("Raven", "Russia"),
];
const SPRING: [&str; 6] = [
    "F Tri - Alb\nA Bud - Ser",
    "F Lon - Nth",
    "Hi!\nA Par - Bur\nA Mar - Spa\nthanks",
    "A Mun - Ruh",
    "A Ven - Tri",
    "F Sev - Bla",
];
const FALL: [&str; 6] = [
    "A Vie - Tri, A Ser S A Vie - Tri",
    "F Nth - Nwy",
    "A Bur - Bel, A Spa H",
    "A Ruh - Hol",
    "A Tri H",
    "F Bla - Rum",
];

#[test]
fn seven_players_on_discord_and_the_site_play_a_year() {
    let club = Club::new();
    club.discord
        .world()
        .mishaps
        .push_back(("POST /channels", Mishap::Unanswered));
    let public = club.open(json!({}));
    let welcome = club.hears(public, 0, "Press Join");
    for name in ["austria", "turkey", "gamesmaster"] {
        club.channel(OWNER, name);
    }

    let tern = club.office.account("Tern", club.now());
    let invitation = club
        .office
        .act(GAME, Action::MakeLink(Link::Invitation), club.now())
        .unwrap()
        .link
        .map(|link| link.reveal().to_owned());
    let power = |name| club.desk().variant().power_named(name).unwrap();
    let on_the_site = |action: Action| {
        drop(
            club.office
                .execute(&Caller::Account(tern.clone()), GAME, action, club.now())
                .unwrap(),
        );
    };
    on_the_site(Action::SignUp {
        preferences: vec![vec![power("Turkey")]],
        as_standby: false,
        invitation,
    });
    let wren = club.user("Wren");
    says(
        club.discord.press(wren, public, &welcome, "Join"),
        "on the waiting list",
    );
    says(
        club.discord.press(wren, public, &welcome, "Leave"),
        "off the list",
    );
    let seats = club.fill(public, PLAYERS);
    club.discord.world().mishap_every = Some(11);
    assert!(club.hears(public, 0, "France: Finch").file.is_some());

    let turkey = |text: &str| {
        on_the_site(
            Command::Submit {
                power: Some(power("Turkey")),
                order_kind: OrderKind::Orders,
                text: text.to_owned(),
                via: Via::Site,
                replace: false,
            }
            .into(),
        );
        on_the_site(
            Command::Ready {
                power: power("Turkey"),
                ready: true,
            }
            .into(),
        );
    };
    let play = |seat: Seat, orders: &str| {
        let (_, receipt) = club.order(seat, orders);
        assert!(
            receipt
                .file
                .as_ref()
                .is_some_and(|file| file.starts_with(b"\x89PNG"))
        );
        says(
            club.discord
                .press(seat.user, seat.channel, &receipt, "Ready"),
            "is ready",
        );
    };
    let [austria, england, france, germany, italy, russia] = seats;

    says(
        club.command(
            france.user,
            france.channel,
            "press",
            json!({ "to": "Turkey, Italy" }),
        ),
        "Write in your thread",
    );
    let thread = club.channel(france.user, "To Italy and Turkey");
    club.discord
        .write(france.user, thread, "Shall we three be friends?");
    let theirs = club.channel(italy.user, "To France and Turkey");
    assert_eq!(
        club.hears(theirs, 0, "Shall we three").notified,
        [italy.user]
    );
    let to = vec![power("France"), power("Italy")];
    on_the_site(
        Command::Letter {
            from: power("Turkey"),
            to,
            text: "For ever.".to_owned(),
            plan: String::new(),
        }
        .into(),
    );
    club.hears(thread, 0, "For ever");
    let letters = club
        .office
        .game(&Caller::Account(tern.clone()), GAME, club.now())
        .unwrap()
        .letters(&LetterFilter::default())
        .unwrap();
    assert_eq!(
        Vec::from_iter(letters.iter().map(|letter| letter.id.to_string())),
        ["FRANCE+ITALY+TURKEY:2", "FRANCE+ITALY+TURKEY:1"]
    );

    seats
        .into_iter()
        .zip(SPRING)
        .for_each(|(seat, orders)| play(seat, orders));
    turkey("A Con - Bul");
    let results = club.hears(public, 0, "Orders are now due for Fall 1901");
    assert!(
        results.file.is_some()
            && results.content.contains(&format!(
                "<t:{}:R>",
                club.desk().deadline().unwrap().as_second()
            ))
    );

    club.discord.world().drop_connection(false);
    seats
        .into_iter()
        .zip(FALL)
        .for_each(|(seat, orders)| play(seat, orders));
    turkey("A Bul H");
    club.reaches("Fall 1901 Retreats");
    assert_eq!(
        club.hears(italy.channel, 0, "A Tri must retreat").notified,
        [italy.user]
    );
    play(italy, "A Tri - Ven");
    club.reaches("Winter 1901");
    for (seat, orders) in [
        (austria, "Build A Bud"),
        (england, "Build F Lon"),
        (france, "Build A Par, build F Mar"),
        (germany, "Build A Mun"),
        (russia, "Build A Sev"),
    ] {
        play(seat, orders);
    }
    turkey("Build A Con");
    club.hears(public, 0, "Orders are now due for Spring 1902");
    club.settle();
    assert_eq!(
        club.desk()
            .view(&Default::default())
            .position()
            .units()
            .count(),
        29
    );

    let world = club.discord.world();
    let names = Vec::from_iter(world.channels.values().map(|channel| &*channel.name));
    assert_eq!(
        (names.len(), BTreeSet::from_iter(&names).len()),
        (13, 13),
        "{names:?}"
    );
    for channel in world.channels.values() {
        let own = Vec::from_iter(
            channel
                .messages
                .iter()
                .filter_map(|message| message.nonce.as_ref()),
        );
        assert_eq!(
            BTreeSet::from_iter(&own).len(),
            own.len(),
            "#{} has a message twice",
            channel.name
        );
    }
    assert_eq!(
        words(&world.channels[&thread].messages)
            .matches("Shall we three")
            .count(),
        1
    );
    assert!(
        world
            .seen_by(germany.user)
            .iter()
            .all(|message| !message.content.contains("Shall we")
                && !message.content.contains("orders of France"))
    );
    assert_eq!(
        world.roles[&world.users[&france.user].1[0]].0,
        "France in Vienna"
    );
    assert_eq!(world.roles.len(), 3 + 7);
}
