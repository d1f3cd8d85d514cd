//! A channel that gets a game's news with no bot.

use chancery_game::{Rulebook, Variant};
use chancery_office::discord::Trouble;
use chancery_office::{Action, Command, Founding, OfficeError, OrderKind, Secret, Settings, Via};
use chancery_testkit::Operator;

use crate::*;

fn posting(variant: &str) -> Club {
    let (club, variant) = (Club::without_bot(), Variant::built_in(variant).unwrap());
    let mut founding = Founding::new(
        Rulebook::new(variant.preset()),
        Settings::named("weekly").unwrap(),
        1,
    );
    founding.seats = ["France", "Turkey"]
        .map(|power| {
            (
                format!("{power}'s player").parse().unwrap(),
                vec![variant.power_named(power).unwrap()],
            )
        })
        .into();
    club.office
        .create(GAME, &variant, founding, club.now())
        .unwrap();
    let address = club.discord.world().add_webhook(GENERAL);
    act(&club, Action::SetWebhook(Some(Secret::of(&address))));
    assert!(club.hears(GENERAL, 0, "will appear here").file.is_some());
    club
}

fn act(club: &Club, action: impl Into<Action>) {
    club.office.act(GAME, action, club.now()).unwrap();
}

fn play(club: &Club, text: &str) {
    act(
        club,
        Command::Submit {
            power: None,
            order_kind: OrderKind::Orders,
            text: text.to_owned(),
            via: Via::Site,
            replace: false,
        },
    );
    act(club, Command::Judge { force: true });
}

#[test]
fn results_reminders_and_new_deadlines_are_posted() {
    let club = posting("standard");
    club.discord.world().mishaps.extend([
        ("webhooks", Mishap::TooMany),
        ("webhooks", Mishap::Lost),
        ("webhooks", Mishap::BadGateway),
    ]);
    club.wait_hours(24 * 3 + 7);
    club.hears(GENERAL, 0, "Still to order");
    act(&club, Command::ExtendBy("1 day".parse().unwrap()));
    club.hears(
        GENERAL,
        0,
        &format!("<t:{}:F>", club.desk().deadline().unwrap().as_second()),
    );
    let text = "@everyone ".repeat(400);
    act(
        &club,
        Command::Press {
            power: club.desk().variant().power_named("France").ok(),
            dateline: None,
            signed: None,
            text,
        },
    );
    play(&club, "France: A Par - Bur");
    assert!(club.hears(GENERAL, 0, "Fall 1901").file.is_some());
    let all = words(&club.messages(GENERAL));
    assert_eq!(
        (
            all.matches("A Par - Bur").count(),
            all.matches("everyone").count()
        ),
        (1, 400)
    );
}

#[test]
fn it_gets_a_spectators_view() {
    let club = posting("fog-of-war");
    play(&club, "Turkey: A Smy - Syr");
    let map = club.hears(GENERAL, 0, "Fall 1901").file;
    assert!(!words(&club.messages(GENERAL)).contains("Syr"));
    let twin = posting("fog-of-war");
    play(&twin, "Turkey: A Smy - Arm");
    assert!(twin.hears(GENERAL, 0, "Fall 1901").file == map);
}

#[test]
fn a_deleted_webhook_is_called_no_more() {
    let club = posting("standard");
    club.settle();
    club.discord.world().webhooks.clear();
    act(&club, Command::Pause);
    club.settle();
    assert_eq!(
        club.office
            .operated(GAME)
            .discord_standing()
            .unwrap()
            .webhook,
        Some(Some(Trouble::Gone))
    );
    act(&club, Command::Resume);
    assert!(
        club.office
            .discord(GAME)
            .unwrap()
            .posts()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn only_discords_own_addresses_are_taken() {
    let club = posting("standard");
    club.stop();
    let set = |address: &str| {
        club.office.act(
            GAME,
            Action::SetWebhook(Some(Secret::of(address))),
            club.now(),
        )
    };
    for address in [
        " https://discord.com/api/webhooks/1/a-B_9/\n",
        "https://canary.discord.com/api/v10/webhooks/1/a?thread_id=2",
        "https://DiscordApp.com/api/webhooks/1/a",
    ] {
        set(address).unwrap();
    }
    for address in [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://notdiscord.com/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://example.org@discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/..",
        "https://discord.com/api/webhooks/1/a/github",
        "https://discord.com/api/webhooks/0/a",
        "https://discord.com/api/webhooks/1/a?thread_id=x",
        "https://discord.com/channels/1/2",
        "",
    ] {
        assert!(
            matches!(set(address), Err(OfficeError::BadWebhook)),
            "{address}"
        );
    }
    assert!(
        club.office
            .discord(GAME)
            .unwrap()
            .webhook()
            .unwrap()
            .is_some()
    );
}
