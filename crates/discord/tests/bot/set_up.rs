//! What is missing from the bot's set-up, and who may open a game.

use chancery_discord::{Endpoint, check};
use chancery_office::discord::Step;
use chancery_office::{Caller, Secret};

use crate::*;

fn to_do(club: &Club, token: &str) -> Vec<String> {
    let findings = check(Endpoint::StandIn(club.discord.port), Secret::of(token)).unwrap();
    Step::all(Some(&findings))
        .into_iter()
        .filter(|step| !step.is_done)
        .map(|step| step.text)
        .collect()
}

#[test]
fn the_check_says_what_is_missing() {
    let club = Club::without_bot();
    assert_eq!(to_do(&club, TOKEN), [""; 0]);
    assert!(to_do(&club, "an.old.token")[0].contains("does not accept the token"));
    club.discord.world().has_content_intent = false;
    club.discord.world().roles.get_mut(&BOT_ROLE).unwrap().1 &= !(MANAGE_ROLES | ATTACH);
    assert_eq!(
        to_do(&club, TOKEN),
        [
            "On its Bot page, turn on Message Content Intent, and save.",
            "In The Club it lacks Manage Roles and Attach Files. Add it to that server again."
        ]
    );

    club.office
        .set_discord_token(&Caller::Operator, Some(&format!(" Bot {TOKEN}\n")))
        .unwrap();
    eventually("the findings", || club.office.discord_findings().unwrap());
    club.discord.world().has_content_intent = true;
    club.discord.await_bot();
    says(
        club.command(OWNER, GENERAL, "open", json!({ "name": GAME })),
        "lacks Manage Roles and Attach Files",
    );
    assert_eq!(club.office.game_names().unwrap(), [""; 0]);
}

#[test]
fn a_game_is_opened_only_by_who_may_do_so_both_there_and_on_the_site() {
    let club = Club::new();
    let open = |user, options| club.command(user, GENERAL, "open", options);
    says(
        open(club.user("Passer-by"), json!({ "name": GAME })),
        "manage this server's channels",
    );
    says(
        open(OWNER, json!({ "name": "@everyone" })),
        "A game's name has",
    );
    says(
        open(OWNER, json!({ "name": GAME, "variant": "none" })),
        "no variant called",
    );
    says(
        club.command(OWNER, GENERAL, "status", json!({})),
        "one of a game's own channels",
    );
    club.office
        .set_games_per_member(&Caller::Operator, 0)
        .unwrap();
    says(open(OWNER, json!({ "name": GAME })), "link your account");
    club.office
        .set_games_per_member(&Caller::Operator, 1)
        .unwrap();
    club.open(json!({}));
    assert!(club.desk().is_private());
    says(open(OWNER, json!({ "name": "Second" })), "may have 1 game");
}
