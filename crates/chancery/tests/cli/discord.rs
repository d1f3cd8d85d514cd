//! `chancery discord`, and the bot and the webhook under `chancery serve`.

use chancery_testkit::discord::*;
use serde_json::json;

use crate::Desk;
use crate::serve::Server;

#[test]
fn the_bot_is_set_up_checked_and_run_and_no_secret_is_logged() {
    let (desk, discord) = (Desk::new(), StandIn::start(jiff::Timestamp::now));
    let port = discord.port.to_string();
    let check = || desk.run(&["discord", "check", "--discord-stand-in", &port], "");
    let first = check();
    assert!(
        first.code == 1
            && first.stdout.contains("New Application")
            && first.stdout.contains("chancery discord token")
    );
    desk.run(&["discord", "token"], "1234\n")
        .assert_refused(1, "not a bot's token");
    assert_eq!(
        desk.run(&["discord", "token"], format!("{TOKEN}\r\n")).code,
        0
    );
    discord.world().has_content_intent = false;
    assert!(
        check()
            .stdout
            .contains("TO DO  On its Bot page, turn on Message Content Intent")
    );
    discord.world().has_content_intent = true;
    assert_eq!(check().code, 0);

    desk.game("new Rome", "");
    let address = discord.world().add_webhook(GENERAL);
    desk.run(&["discord", "webhook", "Rome"], "https://example.org/")
        .assert_refused(1, "not the address of a Discord webhook");
    assert_eq!(desk.run(&["discord", "webhook", "Rome"], &address).code, 0);
    discord.world().mishaps.extend([
        ("webhooks secret", Mishap::TooMany),
        ("webhooks secret", Mishap::Lost),
    ]);
    let _server = Server::start_with(&desk, &["--discord-stand-in", &port]);
    eventually("the webhook's welcome", || {
        discord.world().channels[&GENERAL]
            .messages
            .first()
            .map(drop)
    });
    assert!(
        discord.command(OWNER, GENERAL, "open", json!({ "name": "Vienna" }))[0]
            .content
            .contains("Vienna is open")
    );
    eventually("its channels", || {
        discord.world().find(OWNER, "turkey").pop()
    });
    let log = std::fs::read_to_string(desk.path("log")).unwrap();
    assert!(
        log.contains("Rome is held up on Discord")
            && !log.contains("secret-")
            && !log.contains(TOKEN),
        "{log}"
    );
}
