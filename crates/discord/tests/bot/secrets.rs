//! Who can read what.

use chancery_office::Command;
use chancery_testkit::Operator;

use crate::*;

fn seen_by(club: &Club, user: Id) -> String {
    words(&Vec::from_iter(
        club.discord.world().seen_by(user).into_iter().cloned(),
    ))
}

#[test]
fn a_replaced_player_loses_the_channels_and_the_new_one_sees_nothing_old() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    club.command(
        austria.user,
        public,
        "press",
        json!({ "to": "France", "text": "Old secret" }),
    );
    club.hears(club.channel(france.user, "To Austria"), 0, "Old secret");
    let wren = club.user("Wren");
    says(
        club.command(
            austria.user,
            public,
            "gm replace",
            json!({ "power": "France", "player": wren }),
        ),
        "gamesmaster",
    );
    says(
        club.command(
            OWNER,
            public,
            "gm replace",
            json!({ "power": "France", "player": wren }),
        ),
        "Wren takes the seat",
    );
    let successor = Seat {
        user: wren,
        channel: club.channel(wren, "france"),
    };
    assert!(!club.discord.world().may(france.user, france.channel, VIEW));
    club.command(
        austria.user,
        public,
        "press",
        json!({ "to": "France", "text": "New secret" }),
    );
    club.order(successor, "A Par - Gas");
    club.hears(club.channel(wren, "To Austria"), 0, "New secret");
    assert!(!seen_by(&club, wren).contains("Old secret"));
    assert!(
        ["secret", "Gas"]
            .iter()
            .all(|secret| !seen_by(&club, france.user).contains(secret))
    );
    says(
        club.command(france.user, public, "orders", json!({ "power": "France" })),
        "not",
    );
    club.until("the role", || {
        Some(club.discord.world())
            .filter(|world| {
                world.users[&france.user].1.is_empty() && world.users[&wren].1.len() == 1
            })
            .map(drop)
    });
}

#[test]
fn a_channel_that_has_been_opened_is_shut_before_a_secret_goes_there() {
    let (club, _, [france, austria]) = Club::duel(json!({}));
    // With no event, as if that had been lost.
    club.discord
        .world()
        .channels
        .get_mut(&france.channel)
        .unwrap()
        .overwrites
        .insert(austria.user, (VIEW, 0));
    let submit = |text: &str| club.command(france.user, GENERAL, "orders", json!({ "text": text }));
    submit("A Par - Bur");
    club.hears(france.channel, 0, "A Par - Bur");
    assert!(!seen_by(&club, austria.user).contains("A Par - Bur"));
    let last = club.hears(france.channel, 0, "shut out again").id;

    {
        let mut world = club.discord.world();
        world.roles.get_mut(&BOT_ROLE).unwrap().1 &= !MANAGE_ROLES;
        world.change_channel(france.channel, |channel| {
            _ = channel.overwrites.remove(&SERVER);
        });
    }
    says(submit("A Mar - Pie"), "A Mar - Pie");
    club.hears(france.channel, last, "cannot shut them out");
    assert!(!seen_by(&club, austria.user).contains("A Mar - Pie"));
    club.discord.world().roles.get_mut(&BOT_ROLE).unwrap().1 |= MANAGE_ROLES;
    club.hears(france.channel, last, "A Mar - Pie");
    assert!(!seen_by(&club, austria.user).contains("A Mar - Pie"));
}

#[test]
fn an_administrator_cannot_join_and_a_player_who_becomes_one_gets_no_secret() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    let set_roles =
        |user, roles: &[Id]| club.discord.world().users.get_mut(&user).unwrap().1 = roles.to_vec();
    let rival = club.user("Rival");
    set_roles(rival, &[ADMINISTRATORS]);
    says(
        club.command(rival, public, "join", json!({})),
        "cannot play in it",
    );
    says(
        club.command(
            OWNER,
            public,
            "gm replace",
            json!({ "power": "France", "player": rival }),
        ),
        "cannot play in it",
    );
    says(
        club.command(
            OWNER,
            GENERAL,
            "open",
            json!({ "name": "Own", "play": true }),
        ),
        "cannot play in it",
    );

    set_roles(austria.user, &[ADMINISTRATORS]);
    club.wait_hours(1);
    club.command(
        france.user,
        public,
        "orders",
        json!({ "text": "A Par - Bur" }),
    );
    club.hears(france.channel, 0, "cannot shut them out");
    assert!(!seen_by(&club, austria.user).contains("A Par - Bur"));
    set_roles(austria.user, &[]);
    club.wait_hours(1);
    club.hears(france.channel, 0, "A Par - Bur");
}

#[test]
fn an_anonymous_game_names_nobody_and_gives_no_role() {
    let (club, public, [france, austria]) = Club::duel(json!({ "anonymous": true }));
    club.command(france.user, public, "press", json!({ "to": "Austria" }));
    club.discord.write(
        france.user,
        club.channel(france.user, "To Austria"),
        "Guess who",
    );
    club.hears(club.channel(austria.user, "To France"), 0, "Guess who");
    club.order(france, "A Par - Bur");
    club.office
        .act(GAME, Command::Judge { force: true }, club.now())
        .unwrap();
    club.hears(public, 0, "Fall 1901");
    club.settle();
    let seen = seen_by(&club, austria.user)
        + &words(&club.command(austria.user, public, "status", json!({})));
    assert!(
        !seen.contains("Finch") && !seen.contains(&france.user.to_string()),
        "{seen}"
    );
    let world = club.discord.world();
    assert!(
        world
            .channels
            .values()
            .all(|channel| !["france", "austria"].contains(&&*channel.name))
    );
    assert!(!world.may(france.user, france.channel, MAKE_PRIVATE_THREADS));
    assert!(
        world.roles.len() == 3
            && world
                .seen_by(austria.user)
                .iter()
                .all(|message| message.author != france.user)
    );
}

#[test]
fn under_fog_each_sees_only_their_own_results() {
    let club = Club::new();
    let public = club.open(json!({ "variant": "fog-of-war", "pace": "by-hand" }));
    let players = [
        ("A", "Austria"),
        ("E", "England"),
        ("F", "France"),
        ("G", "Germany"),
        ("I", "Italy"),
        ("R", "Russia"),
        ("T", "Turkey"),
    ];
    let [_, england, .., turkey] = club.fill(public, players);
    club.order(turkey, "A Smy - Syr");
    club.office
        .act(GAME, Command::Judge { force: true }, club.now())
        .unwrap();
    assert!(club.hears(turkey.channel, 0, "Fall 1901").file.is_some());
    club.hears(public, 0, "Fall 1901");
    club.settle();
    let asked = ["status", "why"]
        .map(|command| words(&club.command(england.user, public, command, json!({}))));
    assert!(seen_by(&club, turkey.user).matches("Syr").count() > 2);
    assert!(!(seen_by(&club, england.user) + &asked.concat()).contains("Syr"));
    assert_eq!(
        club.discord
            .complete(england.user, public, "orders", "text", "A Syr"),
        [""; 0]
    );
}

#[test]
fn a_standby_has_a_channel_that_the_player_and_the_gamesmaster_cannot_read() {
    let club = Club::new();
    let keeper = club.user("Keeper");
    club.discord.world().change_channel(GENERAL, |channel| {
        _ = channel.overwrites.insert(keeper, (MANAGE_CHANNELS, 0));
    });
    club.command(
        keeper,
        GENERAL,
        "open",
        json!({ "name": GAME, "variant": "france-vs-austria" }),
    );
    let (public, wren) = (club.channel(keeper, "vienna"), club.user("Wren"));
    club.discord.press(
        wren,
        public,
        &club.hears(public, 0, "Press Join"),
        "Be a standby",
    );
    let [france, austria] = club.fill(public, [("Finch", "France"), ("Adder", "Austria")]);
    club.order(austria, "A Vie - Tyr");
    club.office
        .act(GAME, Command::Judge { force: true }, club.now())
        .unwrap();
    let standby = Seat {
        user: wren,
        channel: club.channel(wren, "france"),
    };
    club.order(standby, "A Par - Gas");
    assert!(seen_by(&club, keeper).contains("orders of Austria"));
    assert!(
        [keeper, france.user]
            .iter()
            .all(|&user| !seen_by(&club, user).contains("Gas"))
    );
}
