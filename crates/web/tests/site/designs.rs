//! The designer's page, and the variant bank.

use chancery_office::{Keyed, Rank};

use crate::club::{Club, Reply, Visitor};

const ISLANDS: &str = include_str!("../../../../examples/islands.toml");

/// Starts a design from a file, and gives its page's path.
fn upload(designer: &Visitor, file: &str) -> String {
    let reply = designer
        .upload(
            "/designs",
            &[],
            &[("variant-file", "mine.toml", file.as_bytes())],
        )
        .is(303);
    reply.headers["location"].to_str().unwrap().to_owned()
}

/// Sends a form of the page at `path`, as that now is.
fn send(designer: &Visitor, path: &str, form: &str, fields: &[(&str, &str)]) -> Reply {
    let changes = designer.get(path).field("changes");
    designer.post(
        &format!("{path}{form}"),
        &[&[("changes", changes.as_str())], fields].concat(),
    )
}

fn details<'a>(title: &'a str, victory: &'a str, miller: &'a str) -> [(&'a str, &'a str); 6] {
    [
        ("do", "details"),
        ("title", title),
        ("designer", "Finch"),
        ("victory", victory),
        ("first-year", "1901"),
        ("miller", miller),
    ]
}

#[test]
fn a_running_game_keeps_the_version_that_it_began_with() {
    let club = Club::new();
    let finch = club.visitor("Finch");
    let path = upload(&finch, ISLANDS);
    finch
        .follow(send(&finch, &path, "/save", &[]))
        .says("version 1");
    finch
        .follow(send(&finch, &path, "/save", &[]))
        .says("version 1");
    finch.found("Early", &[("variant", "islands")]);
    send(&finch, &path, "", &details("Two Islands", "4", "ti")).is(303);
    finch
        .follow(send(&finch, &path, "/save", &[]))
        .says("version 2")
        .says("wins with 4 centres");
    finch.found("Late", &[("variant", "islands")]);
    assert_eq!(
        ["Early", "Late"].map(|game| club.desk(game).variant().victory_count()),
        [3, 4]
    );

    let stranger = club.stranger();
    stranger.get("/variants").says("Two Islands");
    stranger
        .get("/sandbox?variant=islands@1")
        .is(200)
        .says("Two Islands");
    assert_eq!(stranger.get("/variants/islands@1/file.toml").body, ISLANDS);
    assert!(
        stranger
            .get("/api/v1/variants")
            .body
            .contains("Two Islands")
    );

    club.visitor("Ibis")
        .post("/variants/islands/withdraw", &[])
        .is(403);
    club.ranked("Owner", Rank::Owner)
        .post("/variants/islands/withdraw", &[])
        .is(303);
    stranger.get("/variants/islands@1").is(404);
    finch.get("/games/Early").is(200);
}

#[test]
fn a_design_is_its_designers_alone() {
    let club = Club::new();
    let path = upload(&club.visitor("Finch"), ISLANDS);
    let sandbox = format!(
        "/sandbox?variant=design:{}",
        path.rsplit('/').next().unwrap()
    );
    club.visitor("Finch")
        .get(&sandbox)
        .is(200)
        .says("Back to the design");
    for other in [club.visitor("Ibis"), club.ranked("Owner", Rank::Owner)] {
        for page in [path.clone(), format!("{path}/file.toml"), sandbox.clone()] {
            other.get(&page).is(404);
        }
        for form in ["", "/save", "/delete"] {
            assert!(!club.is_changed_by(|| {
                drop(
                    other
                        .post(
                            &format!("{path}{form}"),
                            &[("changes", "1"), ("do", "undo")],
                        )
                        .is(404),
                );
            }));
        }
    }
    assert!(
        club.visitor("Finch")
            .get("/account/data.json")
            .body
            .contains("Two Islands")
    );
}

#[test]
fn a_name_or_miller_letters_belong_to_one_variant() {
    let club = Club::new();
    let (finch, ibis) = (club.visitor("Finch"), club.visitor("Ibis"));
    let [first, second] = [&finch, &ibis].map(|designer| upload(designer, ISLANDS));
    send(&finch, &first, "", &details("Two Islands", "3", "ti")).is(303);
    send(&finch, &first, "/save", &[]).is(303);
    for (title, miller, words) in [
        ("Two Islands", "", "is called `islands`"),
        ("Standard", "", "is called `standard`"),
        ("Isles", "ti", "already has"),
        ("Isles", "TI", "lower case"),
    ] {
        send(&ibis, &second, "", &details(title, "3", miller)).is(303);
        send(&ibis, &second, "/save", &[])
            .is(422)
            .says(&words.replace('`', ""));
    }
}

#[test]
fn a_change_names_the_state_that_it_follows_and_can_be_undone() {
    let club = Club::new();
    let finch = club.visitor("Finch");
    let path = upload(&finch, ISLANDS);
    let seen = finch.get(&path).field("changes");
    let form = [
        ("changes", seen.as_str()),
        ("do", "power"),
        ("name", "<b>Gaul"),
    ];
    finch.post(&path, &form).is(303);
    finch.post(&path, &form).is(409);
    assert!(
        !finch
            .get(&path)
            .says("Gaul starts with no centre")
            .body
            .contains("<b>Gaul")
    );
    send(
        &finch,
        &path,
        "",
        &[("do", "file"), ("text-file", "format = 1\nname = 3")],
    )
    .is(422)
    .says("line 2")
    .says("name = 3");
    send(
        &finch,
        &path,
        "",
        &[
            ("do", "move"),
            ("space", "ENG"),
            ("longitude", "NaN"),
            ("latitude", "500"),
        ],
    )
    .is(422);
    send(&finch, &path, "", &[("do", "undo")]).is(303);
    assert_eq!(finch.get(&format!("{path}/file.toml")).body, ISLANDS);
    finch.post(&path, &form).is(409);
}

#[test]
fn a_map_that_disagrees_with_its_rules_is_never_taken_in_silence() {
    let club = Club::new();
    let (owl, fault) = (
        club.ranked("Owl", Rank::Host),
        "Erin and Wales are adjacent, but share no border on the map",
    );
    let file = ISLANDS
        .replace("\n[map]\n", "\n[map]\nfit = false\n")
        .replace(
            r#"army = ["ENG"], fleet = ["ENG", "IRI"]"#,
            r#"army = ["ENG", "IRE"], fleet = ["ENG", "IRI"]"#,
        );
    let path = upload(&owl, &file);
    owl.get(&path).says(fault);
    send(&owl, &path, "/save", &[]).is(422).says(fault);
    owl.follow(send(&owl, &path, "/save", &[("anyway", "yes")]))
        .says(fault);

    owl.upload(
        "/new/terms",
        &[],
        &[("variant-file", "mine.toml", file.as_bytes())],
    )
    .is(200)
    .says(fault);
    let terms = [("name", "Crooked"), ("variant-source", &file)];
    owl.post("/new", &terms).is(422).says(fault);
    owl.post("/new", &[terms[0], terms[1], ("anyway", "yes")])
        .is(303);
}

#[test]
fn a_game_whose_map_is_not_made_yet_goes_on_and_gets_it_when_asked() {
    let club = Club::new();
    let variant =
        chancery_game::Variant::from_toml(&ISLANDS.replace("Two Islands", "Two Unseen Islands"))
            .unwrap()
            .into();
    let game = chancery_office::NewGame::new(
        "Unseen",
        &variant,
        chancery_game::Rulebook::new(variant.preset()),
        chancery_office::Settings::named("weekly")
            .unwrap()
            .with("start", "gamesmaster")
            .unwrap(),
    )
    .unwrap();
    club.office
        .create_game(&chancery_office::Caller::Operator, game, club.now())
        .unwrap();
    club.seat("Unseen", &[("Finch", &["England"])]);
    club.visitor("Finch")
        .post(
            "/games/Unseen/letters",
            &[
                ("to", "IRELAND"),
                ("power", "ENGLAND"),
                ("text", "Only once."),
            ],
        )
        .is(303);
    assert_eq!(
        club.visitor("Finch")
            .get("/account/data.json")
            .body
            .matches("Only once.")
            .count(),
        1
    );
    assert!(
        club.stranger()
            .get("/games/Unseen/map.svg")
            .is(200)
            .body
            .contains("space-IRE")
    );
}
