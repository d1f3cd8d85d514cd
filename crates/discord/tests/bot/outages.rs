//! Nothing is lost or doubled when the bot, or Discord, is away.

use chancery_office::{Caller, Command, OfficeError};
use chancery_testkit::Operator;

use crate::*;

fn is_still_spring(club: &Club) -> bool {
    let before = club.desk().deadline();
    (0..3).for_each(|_| club.tick());
    club.desk().reports().is_empty() && club.desk().closing_time() == before
}

#[test]
fn what_was_written_while_the_bot_was_off_is_read_before_the_deadline_passes() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    let (first, _) = club.order(france, "A Par - Pic");
    club.command(austria.user, public, "press", json!({ "to": "France" }));
    let thread = club.channel(austria.user, "To France");
    club.settle();
    club.stop();
    club.discord.edit(france.channel, first, "A Par - Bur");
    (0..120).for_each(|_| _ = club.write(austria, "Are you there"));
    club.write(austria, "F Tri - Ven");
    (1..=40).for_each(|number| {
        _ = club
            .discord
            .write(austria.user, thread, &format!("Letter {number}."));
    });
    club.wait_hours(25);
    assert!(is_still_spring(&club));
    assert!(matches!(
        club.office
            .act(GAME, Command::Judge { force: false }, club.now()),
        Err(OfficeError::DiscordUnread)
    ));

    club.start();
    let results = club.hears(public, 0, "Spring 1901**").content;
    assert!(
        results.contains("A Par - Bur") && results.contains("F Tri - Ven"),
        "{results}"
    );
    let theirs = club.channel(france.user, "To Austria");
    club.hears(theirs, 0, "Letter 40.");
    assert_eq!(club.messages(theirs).len(), 40);
}

#[test]
fn a_season_that_is_ready_waits_for_a_change_of_mind_that_has_not_been_read() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    for (seat, orders) in [(france, "A Par - Pic"), (austria, "A Vie H")] {
        club.order(seat, orders);
    }
    club.command(france.user, public, "ready", json!({}));
    club.settle();
    club.stop();
    club.write(france, "A Par - Bur");
    club.wait_hours(1);
    club.office
        .act(
            GAME,
            Command::Ready {
                power: club.desk().variant().power_named("Austria").unwrap(),
                ready: true,
            },
            club.now(),
        )
        .unwrap();
    assert!(is_still_spring(&club));
    club.start();
    assert!(
        club.hears(public, 0, "Spring 1901**")
            .content
            .contains("A Par - Bur")
    );
}

#[test]
fn a_message_whose_answer_was_lost_is_not_posted_again_however_late() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    club.settle();
    club.discord.world().mishaps.extend([
        ("POST messages", Mishap::TooManyInAll),
        ("POST messages", Mishap::Outage),
    ]);
    club.order(france, "A Par - Bur");
    club.stop();
    assert!(club.office.discord(GAME).unwrap().posts().unwrap()[0].is_in_doubt);
    club.wait_hours(1);
    club.discord.world().is_down = false;
    club.start();
    club.settle();
    assert_eq!(
        words(&club.messages(france.channel))
            .matches("orders of France")
            .count(),
        1
    );
}

#[test]
fn a_bot_that_is_shown_no_messages_does_not_take_that_for_silence() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    let trouble = || words(&club.command(austria.user, public, "status", json!({})));
    club.discord.world().has_content_intent = false;
    club.write(france, "A Par - Bur");
    club.until("the cause", || {
        trouble().contains("Message Content Intent").then_some(())
    });
    club.wait_hours(23);
    {
        let mut world = club.discord.world();
        world.has_content_intent = true;
        world.roles.get_mut(&BOT_ROLE).unwrap().1 &= !MANAGE_ROLES;
        world.change_channel(france.channel, |channel| {
            _ = channel.overwrites.insert(BOT, (VIEW, HISTORY));
        });
    }
    club.until("the cause", || {
        trouble().contains("lacks a permission").then_some(())
    });
    club.stop();
    club.wait_hours(2);
    club.start();
    assert!(trouble().contains("lacks a permission") && is_still_spring(&club));

    club.discord.world().roles.get_mut(&BOT_ROLE).unwrap().1 |= MANAGE_ROLES | ADMINISTRATOR;
    club.hears(france.channel, 0, "A Par - Bur");
}

#[test]
fn a_deleted_channel_is_made_again() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    club.order(france, "A Par - Bur");
    club.discord.world().delete_channel(france.channel);
    let france = Seat {
        channel: club.channel(france.user, "france"),
        ..france
    };
    assert!(
        club.order(france, "A Mar - Spa")
            .1
            .content
            .contains("A Par - Bur")
    );
}

#[test]
fn a_game_that_leaves_discord_or_has_no_bot_waits_for_nothing() {
    let (club, public, [france, _]) = Club::duel(json!({}));
    club.office
        .act(GAME, chancery_office::Action::LeaveDiscord, club.now())
        .unwrap();
    assert_eq!(
        club.hears(france.channel, 0, "has left Discord").notified,
        [france.user]
    );
    club.hears(public, 0, "has left Discord");
    club.until("its end there", || {
        club.office
            .discord(GAME)
            .unwrap()
            .home()
            .unwrap()
            .is_none()
            .then_some(())
    });
    assert_eq!(club.discord.world().roles.len(), 3);

    says(
        club.command(OWNER, GENERAL, "open", json!({ "name": "vienna" })),
        "Vienna is in this server",
    );
    club.stop();
    club.wait_hours(25);
    assert!(is_still_spring(&club));
    club.office
        .set_discord_token(&Caller::Operator, None)
        .unwrap();
    assert!(!is_still_spring(&club));
}

#[test]
fn an_edit_that_is_read_late_keeps_the_orders_written_before_it() {
    let (club, _, [france, _]) = Club::duel(json!({}));
    let (first, receipt) = club.order(france, "A Par - Bur, A Mar - Spa");
    club.settle();
    club.stop();
    club.write(france, "F Bre - MAO");
    club.wait_hours(1);
    club.discord.edit(france.channel, first, "A Par - Bur");
    club.start();
    club.hears(france.channel, receipt.id, "F Bre - MAO");
    assert_eq!(club.on_file("France"), ["A Par - Bur", "F Bre - MAO"]);
}

#[test]
fn a_bot_that_is_shut_out_is_waited_for_until_a_day_after_the_deadline() {
    let (club, public, [france, austria]) = Club::duel(json!({}));
    club.command(OWNER, public, "gm extend", json!({ "by": "2 days" }));
    club.discord.world().has_content_intent = false;
    club.write(france, "A Par - Bur");
    let status = || words(&club.command(austria.user, public, "status", json!({})));
    club.until("the cause", || {
        status().contains("Message Content Intent").then_some(())
    });
    let deadline = club.desk().deadline();
    club.wait_hours(80);
    club.write(france, "Hello");
    assert!(status().contains("Message Content Intent") && is_still_spring(&club));
    assert_eq!(club.desk().deadline(), deadline);
    club.wait_hours(20);
    club.write(france, "Hello");
    club.until("a grace for the late", || {
        (club.desk().deadline() > deadline).then_some(())
    });
}
