//! What a player has booked, proposed or sent in is shown, and can be taken back.

use crate::club::{Club, Fields, Reply, Visitor};

fn act(visitor: &Visitor, power: &str, page: &str, fields: Fields) -> Reply {
    visitor.post(
        &format!("/games/Vienna/{page}"),
        &[&[("power", power)], fields].concat(),
    )
}

#[test]
fn a_concession_asks_first_is_a_task_and_is_withdrawn_only_by_its_proposer() {
    let club = Club::vienna(&[]);
    let (finch, ibis) = (club.visitor("Finch"), club.visitor("Ibis"));
    let ask = || {
        act(&finch, "FRANCE", "propose", &[("to", "TURKEY")]).says("Concede the game to Turkey?")
    };
    assert!(!club.is_changed_by(|| drop(ask())));
    act(
        &finch,
        "FRANCE",
        "propose",
        &[("to", "TURKEY"), ("sure", "yes")],
    )
    .is(303);
    let task = "A vote is open, and waits for you";
    ibis.get("/games/Vienna").says(task);
    assert!(ibis.get("/mine").body.contains("/games/Vienna/standings"));
    finch.get("/games/Vienna").omits(task);

    act(&ibis, "ITALY", "propose/withdraw", &[("number", "1")]).is(403);
    act(&finch, "FRANCE", "propose/withdraw", &[("number", "1")]).is(303);
    ibis.get("/games/Vienna").omits(task);
    assert!(act(&ibis, "ITALY", "vote", &[("number", "1"), ("vote", "yes")]).status >= 400);
}

#[test]
fn an_absence_a_deputy_and_a_substitute_are_shown_and_cancelled() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let send = |page, fields: Fields| finch.follow(act(&finch, "FRANCE", page, fields));
    let page = send(
        "absence",
        &[("from", "2027-01-14"), ("until", "2027-01-17")],
    );
    let start = page
        .says("France is away from Thursday 14 January to Sunday 17 January")
        .field("booked");
    send("absence/cancel", &[("booked", &start)]).omits("is away");
    send("deputy", &[("deputy", "Dove"), ("text", "Hold Paris.")])
        .says("Dove is the deputy for France");
    send("deputy/dismiss", &[]).omits("Dove");
    send("substitute", &[("substitute", "Wren")]).says("Wren plays France as substitute");
    send("substitute", &[]).omits("Wren");

    club.wait(4);
    club.play("Vienna", "France: A Par H");
    finch.get("/mine").says("Friday 15 January");
}

#[test]
fn a_gamesmaster_who_plays_cannot_tell_who_has_press_by_trying_to_change_it() {
    let club = Club::vienna(&[("gamesmaster-plays", "yes")]);
    act(
        &club.visitor("Finch"),
        "FRANCE",
        "press",
        &[("text", "Guess who.")],
    )
    .is(303);
    let refusal = |power| {
        act(
            &club.visitor("Owl"),
            power,
            "press/revise",
            &[("place", "0"), ("text", "Cut.")],
        )
        .is(403)
        .words()
    };
    assert_eq!(refusal("FRANCE"), refusal("ITALY"));
}

#[test]
fn a_players_press_is_their_powers_unless_they_choose_otherwise() {
    let club = Club::vienna(&[("spectator-press", "yes")]);
    assert_eq!(
        club.visitor("Finch")
            .get("/games/Vienna/press")
            .field("power"),
        "FRANCE"
    );
}

#[test]
fn press_is_changed_or_withdrawn_by_its_writer_until_it_appears() {
    let club = Club::vienna(&[]);
    let (finch, ibis) = (club.visitor("Finch"), club.visitor("Ibis"));
    act(&ibis, "ITALY", "press", &[("text", "Rome is calm.")]).is(303);
    for text in ["A frist draft.", "A rash word."] {
        act(&finch, "FRANCE", "press", &[("text", text)]).is(303);
    }
    let seen = finch.get("/games/Vienna/press").field("seen");
    let revise = |fields: Fields| act(&finch, "FRANCE", "press/revise", fields);
    revise(&[("place", "0"), ("seen", &seen), ("text", "A first draft.")]).is(303);
    revise(&[("place", "0"), ("seen", &seen), ("withdraw", "yes")]).is(409);
    revise(&[("place", "1"), ("withdraw", "yes")]).is(303);
    club.play("Vienna", "France: A Par H");
    assert!(revise(&[("place", "0"), ("text", "Too late.")]).status >= 400);
    club.stranger()
        .get("/games/Vienna/press")
        .says("Rome is calm.")
        .says("A first draft.")
        .omits("rash");
}
