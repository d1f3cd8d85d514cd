//! A message of orders that is edited after it was filed.

use chancery_desk::{
    Actor, Command, Context, Desk, Edited, Founding, OrderKind, Reader, Request, Settings, Via,
};
use chancery_game::{Rulebook, Setup, Variant};
use chancery_notation::Notation;

/// What France has on file in Winter, once `old` has been filed and edited to `new`. Nothing, if it cannot be told.
fn after_edit(settings: &str, old: &str, new: &str) -> Option<Vec<String>> {
    after_later_edit(settings, &[old], new)
}

/// The first of the messages is the one that is edited.
fn after_later_edit(settings: &str, messages: &[&str], new: &str) -> Option<Vec<String>> {
    let (variant, mut setup) = (Variant::standard(), Setup::default());
    setup.phase = Some("W1902A".to_owned());
    setup.units = Some([("FRANCE".to_owned(), vec!["A BUR".to_owned()])].into());
    let (france, context) = (
        variant.power("FRANCE").unwrap(),
        Context::at("2027-01-04T12:00Z".parse().unwrap()),
    );
    let mut founding = Founding::new(
        Rulebook::new(variant.preset()),
        Settings::named(settings).unwrap(),
        1,
    );
    (founding.position, founding.seats) = (
        setup.start(variant.clone(), variant.rules()).ok(),
        vec![("Finch".parse().unwrap(), vec![france])],
    );
    let (mut desk, _) =
        Desk::open("Vienna", Notation::new(variant).into(), founding, context).unwrap();
    for &text in messages {
        let submit = Command::Submit {
            power: Some(france),
            order_kind: OrderKind::Orders,
            text: text.to_owned(),
            via: Via::Discord,
            replace: false,
        };
        desk.handle(Request::new(Actor::Gamesmaster, submit), context)
            .unwrap();
    }
    match desk
        .edit_of_orders(
            &Reader::Gamesmaster,
            france,
            [messages[0], new],
            Via::Discord,
        )
        .unwrap()
    {
        Edited::Intricate => return None,
        Edited::Alike => {}
        Edited::By(command) => drop(
            desk.handle(Request::new(Actor::Gamesmaster, command), context)
                .unwrap(),
        ),
    }
    let parts = desk
        .orders(&Reader::Gamesmaster, Some(france))
        .unwrap()
        .remove(0)
        .parts;
    let mut lines = Vec::from_iter(
        parts
            .into_iter()
            .flat_map(|part| part.review.lines)
            .map(|line| line.text),
    );
    lines.sort();
    Some(lines)
}

#[test]
fn an_order_that_is_edited_away_is_taken_back() {
    let edit = |old, new| after_edit("by-hand", old, new).unwrap();
    assert_eq!(
        edit("Build A Par, build A Mar", "Build F Bre, build A Mar"),
        ["Build A Mar", "Build F Bre"]
    );
    assert_eq!(
        edit("Build A Par, build A Mar", "Build A Par, build F Mar"),
        ["Build A Par", "Build F Mar"]
    );
    assert_eq!(
        edit("Build A Par\nBuild A Mar", "~~Build A Par~~\nBuild A Mar"),
        ["Build A Mar"]
    );
    assert_eq!(
        edit("Build A Par, Waive", "Build A Par, ~~Waive~~"),
        ["Build A Par"]
    );
    assert_eq!(edit("Build A Par", "never mind"), [""; 0]);
    assert_eq!(edit("Build A Par", "Hello! Build A Par"), ["Build A Par"]);
}

#[test]
fn each_season_of_a_deadline_keeps_its_own_orders() {
    let lines = after_edit(
        "american",
        "Build A Par\nBuild A Mar\nA Bur - Mun",
        "Build A Par\nA Bur - Bel",
    );
    assert_eq!(lines.unwrap(), ["A Bur - Bel", "Build A Par"]);
}

#[test]
fn conditions_and_later_seasons_are_not_taken_apart() {
    assert_eq!(after_edit("by-hand", "Build A Par", "CLEAR"), None);
    assert_eq!(after_edit("by-hand", "Spring 1903\nA Bur - Mun", ""), None);
    assert_eq!(
        after_edit(
            "american",
            "A Bur - Mun",
            "IF Germany builds A Mun THEN A Bur H ENDIF"
        ),
        None
    );
}

#[test]
fn an_edit_undoes_no_later_message() {
    let edit = |old, new| after_later_edit("american", &[old, "A Bur - Bel"], new).unwrap();
    assert_eq!(edit("A Bur - Mun", "~~A Bur - Mun~~"), ["A Bur - Bel"]);
    assert_eq!(
        edit("Build A Par\nA Bur - Xyzzy", "Build A Mar\nA Bur - Xyzzy"),
        ["A Bur - Bel", "Build A Mar"]
    );
}
