//! The records on the site.

use chancery_office::Rank;

use crate::club::Club;

const RESULTS: &[u8] = b"game;power;player;centers;result;ended
1965C;Germany;<i x>Ann;18;win;1967\n1965C;Italy;Bo;16;survived;
1966A;Germany;Bob;18;win;1968\n1966A;Italy;<i x>Ann;16;survived;";

#[test]
fn the_owner_keeps_the_registry_and_anybody_traces_a_rating() {
    let club = Club::vienna(&[]);
    let (owner, reader) = (club.ranked("Owner", Rank::Owner), club.stranger());
    let import = |file| owner.upload("/records/keep/import", &[], &[("file", "r.csv", file)]);
    import(b"game,power,player,centers,result\nA,Italy,Ann,x,win")
        .is(422)
        .says("line 2: x is not a number");
    owner.follow(import(RESULTS)).says("2 games added");
    owner
        .post(
            "/records/keep/aliases",
            &[("alias", "Bob"), ("person", "Bo")],
        )
        .is(303);
    owner
        .post("/records/keep/blocks", &[("letters", "KA-LZ")])
        .is(303);
    owner
        .post(
            "/records/keep/game",
            &[("name", "Vienna"), ("action", "number")],
        )
        .is(303);
    owner
        .post(
            "/records/keep/directory",
            &[("title", "Erehwon"), ("openings", "Two places")],
        )
        .is(303);

    reader.get("/games/Vienna").says("2027KA (local)");
    reader.get("/records/directory").says("Erehwon Two places");
    reader
        .get("/records?status=finished")
        .says("won, Germany")
        .omits("Vienna");
    reader
        .get("/records/player?name=bob")
        .says("Also known as Bob")
        .says("1965C");
    let ratings = reader
        .get("/records/ratings?system=odd")
        .says("<i x>Ann")
        .omits("Bob");
    assert!(ratings.body.contains("<polyline") && ratings.body.contains("system=odd&#38;trace=Bo"));
    assert!(!ratings.body.contains("<i x"));
    reader
        .get("/records/ratings?system=odd&trace=Bo")
        .says("1965C 1967 Italy survived 16 -50.00 550.00");
    owner
        .post(
            "/records/keep/game",
            &[("name", "1965C"), ("irregular", "yes")],
        )
        .is(303);
    reader.get("/records/ratings").says("From 1 game");
}

#[test]
fn only_its_organiser_runs_a_tournament() {
    let club = Club::new();
    let (owl, rival) = (
        club.ranked("Owl", Rank::Host),
        club.ranked("Rival", Rank::Host),
    );
    owl.post(
        "/records/tournaments",
        &[("name", "Cup"), ("system", "tribute")],
    )
    .is(303);
    let change = |fields: &[(&str, &str)]| {
        owl.post(
            "/records/tournament",
            &[&[("name", "Cup")], fields].concat(),
        )
    };
    change(&[("action", "enter"), ("text-players", "A\nB\nC\nD\nE\nF\nG")]);
    let seed = [("name", "Cup"), ("action", "seed"), ("rounds", "0")];
    rival.post("/records/tournament", &seed).is(403);
    owl.follow(change(&seed)).says("Round 1");
    change(&seed).is(409).says("The tournament changed");
    owl.get("/records/tournament?name=Cup")
        .says("1 round so far");
    let result = [
        ("action", "result"),
        ("board", "Cup R1 B1"),
        ("text", "A 12, E 8, F 8, G 4, I 2, R 0, T 0"),
    ];
    owl.follow(change(&result)).says("49.20");
    change(&[("action", "seed"), ("rounds", "1"), ("venue", "weekly")]).is(303);
    owl.get("/games/Cup%20R2%20B1/desk").is(200);
}

#[test]
fn a_poll_shows_nothing_until_it_closes() {
    let club = Club::new();
    let (owl, wren) = (club.ranked("Owl", Rank::Host), club.visitor("Wren"));
    owl.post(
        "/records/polls",
        &[
            ("name", "Best"),
            ("kind", "ranked"),
            ("deadline", "2027-02-01"),
        ],
    )
    .is(303);
    let ballot = [("name", "Best"), ("text", "Calhamer")];
    wren.post("/records/poll", &[ballot[0], ballot[1], ("voter", "Other")])
        .is(403);
    wren.follow(wren.post("/records/poll", &ballot))
        .says("You have voted");
    wren.follow(wren.post("/records/poll", &ballot))
        .says("1. Calhamer")
        .says("1 ballot");
    owl.post("/records/poll", &[ballot[0], ballot[1], ("voter", "Wren")])
        .is(422);
    wren.post("/records/poll/end", &[ballot[0]]).is(403);
    owl.post(
        "/records/poll",
        &[ballot[0], ballot[1], ("voter", "By post")],
    )
    .says("1. Calhamer");
    owl.get("/records/poll?name=Best")
        .says("2 ballots")
        .omits("1 Calhamer");
    club.wait(60);
    club.stranger()
        .get("/records/poll?name=Best")
        .says("1 Calhamer 2 28");
}

#[test]
fn a_spectator_trades_and_nobody_else_sees_the_order() {
    let club = Club::vienna(&[]);
    let (owl, wren, path) = (
        club.visitor("Owl"),
        club.visitor("Wren"),
        "/games/Vienna/bourse",
    );
    wren.get(path).is(404);
    owl.post("/games/Vienna/desk/bourse", &[]).is(303);
    let order = [("text", "Sell 300 Marks, buy Lira"), ("moves", "0")];
    wren.follow(wren.post(path, &order))
        .says("Wren sells 300 Marks, and buys 300 Lira");
    for (visitor, status) in [
        (club.stranger(), 401),
        (club.visitor("Finch"), 422),
        (club.visitor("Owl"), 403),
    ] {
        visitor.post(path, &order).is(status);
        visitor.get(path).omits("Wren");
    }
    club.play("Vienna", "France: A Par H");
    wren.post(path, &order).is(409).says("Sell 300 Marks");
    assert!(
        club.stranger()
            .get(path)
            .says("Lira Italy 1.00 300 1.03")
            .body
            .contains("<polyline")
    );
}
