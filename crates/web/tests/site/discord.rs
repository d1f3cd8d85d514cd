//! The site's part in Discord: a webhook's address, the bot's token, and what a link shows.

use chancery_office::discord::{Findings, Trouble};
use chancery_office::{Action, Rank};

use crate::club::Club;
use crate::walk::pages;

#[test]
fn a_webhooks_address_and_the_bots_token_are_never_shown_again() {
    let club = Club::vienna(&[]);
    let owl = club.ranked("Owl", Rank::Owner);
    let set = |address| owl.post("/games/Vienna/discord/webhook", &[("webhook", address)]);
    set("https://example.org/api/webhooks/1/hush")
        .is(422)
        .says("not the address of a Discord webhook")
        .omits("hush");
    owl.follow(set("https://discord.com/api/webhooks/1/hush"))
        .says("This game has a webhook");
    owl.get("/site/discord").says("New Application");
    owl.post("/site/discord", &[("token", "hush")])
        .is(422)
        .says("not a bot's token")
        .omits("hush");
    owl.follow(owl.post("/site/discord", &[("token", "hush.hush.hush")]))
        .says("Discord is being asked");
    club.office
        .set_discord_findings(Some(&Findings::Failed(Trouble::Token)))
        .unwrap();
    owl.get("/site/discord").says("does not accept the token");
    owl.get("/site/health").says("The Discord bot is not ready");
    club.stranger().get("/health").is(503);
    club.visitor("Finch").get("/site/health").is(403);
    for (path, reply) in pages(&owl, "Vienna", "FRANCE") {
        assert!(!reply.body.contains("hush"), "{path}");
    }
    club.visitor("Finch")
        .get("/games/Vienna/discord")
        .is(200)
        .omits("webhook");
    owl.follow(owl.post("/games/Vienna/discord/stop", &[]))
        .says("Copy Webhook URL");
}

#[test]
fn the_founder_of_a_game_with_no_gamesmaster_sets_its_webhook() {
    let club = Club::new();
    club.among_friends("Vienna", &[]);
    let set = |name| {
        club.visitor(name).post(
            "/games/Vienna/discord/webhook",
            &[("webhook", "https://discord.com/api/webhooks/1/a")],
        )
    };
    set("Finch").is(403);
    set("Adder").is(303);
}

#[test]
fn the_desk_says_when_the_bot_has_fallen_behind() {
    let club = Club::vienna(&[]);
    let owl = club.ranked("Owl", Rank::Owner);
    owl.post("/site/discord", &[("token", "a.b.c")]).is(303);
    club.decree("Vienna", Action::JoinDiscord(1));
    owl.get("/games/Vienna/desk").omits("Orders on Discord");
    club.wait(1);
    owl.get("/games/Vienna/desk")
        .says("Orders on Discord have been read only up to");
    owl.post("/games/Vienna/desk/judge", &[]).is(409);
    owl.post("/games/Vienna/discord/take-off", &[]).is(303);
    owl.get("/games/Vienna/desk").omits("Orders on Discord");
}

#[test]
fn a_link_to_a_game_shows_its_map_unless_it_is_private() {
    let club = Club::at(Some("https://example.org"));
    club.open("Open Door", "standard", &[], 1);
    let page = club.stranger().get("/games/Open%20Door").body;
    let (_, image) = page
        .split_once(r#"property="og:image" content="https://example.org"#)
        .unwrap();
    let map = club
        .stranger()
        .get(&crate::club::unescaped(image.split('"').next().unwrap()));
    assert_eq!(map.is(200).headers["content-type"], "image/png");

    let club = Club::new();
    let invitation = club
        .visitor("Adder")
        .found("Vienna", &[("visibility", "private")]);
    assert!(
        !club
            .stranger()
            .get(&invitation)
            .is(200)
            .body
            .contains("og:")
    );
}
