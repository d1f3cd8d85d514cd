//! Every route, as every kind of visitor: nobody acts without the right, and text stays text.

use std::collections::BTreeSet;

use chancery_office::{Action, Command, Motion, OrderKind, OwnMail, Post, Rank};
use chancery_testkit::Operator;
use chancery_web::{Route, routes};
use serde_json::json;

use crate::club::{Club, PLAYERS, Reply, Visitor};

/// Everybody, whatever the game. Owl runs it, Judge is its ombudsman, and Wren stands by.
pub fn cast(club: &Club) -> Vec<Visitor<'_>> {
    let others = ["Spectator", "Wren", "Judge"].into_iter();
    let named = others
        .chain(PLAYERS.map(|player| player.0))
        .map(|other| club.visitor(other));
    let ranked = [
        ("Owl", Rank::Host),
        ("Rival", Rank::Host),
        ("Owner", Rank::Owner),
    ];
    let ranked = ranked.into_iter().map(|it| club.ranked(it.0, it.1));
    named.chain(ranked).chain([club.stranger()]).collect()
}

pub fn appoint_ombudsman(club: &Club, game: &str) {
    (club
        .office
        .appoint(game, &club.account("Judge"), Post::Ombudsman, club.now()))
    .unwrap();
}

pub fn path_of(route: &Route, game: &str) -> String {
    let path = route.path.replace("{game}", game);
    path.replace("{zine}", "courier")
        .replace("{number}", "1")
        .replace("{variant}", "standard")
        .replace("{exercise}", "moves")
        .replace("{file}", "index.html")
        .replace("{report}", "latest")
        .replace("{secret}", "guessed")
}

/// Every page of `game`, also with the queries that could pry something out about `power`.
pub fn pages(visitor: &Visitor, game: &str, power: &str) -> Vec<(String, Reply)> {
    let queries = [
        format!("?power={power}&report=latest"),
        format!("?as={power}&power={power}&tray=standby&mine=true"),
        format!("?power={power}&tray=sealed"),
        "?conversation=FRANCE%2BITALY&only=talk&letter=FRANCE%2BITALY:1&words=on&after=0"
            .to_owned(),
    ];
    let mut pages = Vec::new();
    for route in routes().iter().filter(|route| route.method == "GET") {
        // A PNG is slow to paint, and is made from `map.svg`, which everybody is shown.
        if route.path.ends_with(".png") && visitor.key.is_some() {
            continue;
        }
        let is_plain = route.path.ends_with(".png") || !route.path.contains("game");
        let queries = queries.iter().map(String::as_str).filter(|_| !is_plain);
        for query in queries.chain([""]) {
            let path = path_of(route, game) + query;
            let reply = visitor.get(&path);
            // That is how a monitor is told of a fault elsewhere.
            let is_alarm = (&*path, reply.status, &*reply.body) == ("/health", 503, "stuck\n");
            assert!(reply.status < 500 || is_alarm, "{path}: {}", reply.words());
            pages.push((path, reply));
        }
    }
    pages
}

const SPRING: &str = "Austria: F Tri H. England: F Lon - Nth. France: A Par - Bur. Germany: A Mun H. \
    Italy: A Ven H. Russia: A War H. Turkey: A Con - Bul.";

/// One from Finch's address, with nothing to show that it is Finch's.
pub fn hold_a_message(club: &Club, orders: &str) {
    let (address, now) = ("finch@example.org", club.now());
    club.act(
        "Vienna",
        "Finch",
        Action::ChangeOwnMail(OwnMail::Move(address.parse().unwrap())),
    );
    club.office
        .confirm_address("Vienna", &club.office.player("Vienna", "Finch"))
        .unwrap();
    let message = format!("From: {address}\r\n\r\n{orders}");
    let fate = chancery_mail::receive(&club.office, message.as_bytes(), now, now);
    assert_eq!(fate.unwrap(), chancery_mail::Fate::Held);
}

/// Vienna at the point where the action of `path` can be done.
fn ready_for(path: &str) -> Club {
    let action = path.rsplit('/').next().unwrap();
    if ["end", "delete"].contains(&action) {
        let club = Club::new();
        crate::computers::practise(&club, "Finch", "Vienna");
        return club;
    }
    if ["call-off", "invitation"].contains(&action) || path.ends_with("}/computers") {
        let club = Club::new();
        let invitation = club.visitor("Finch").found("Vienna", &[]);
        club.visitor("Ibis")
            .accept("Vienna", &invitation, &[])
            .is(303);
        return club;
    }
    if ["join", "leave", "add", "remove", "start", "computers"].contains(&action) {
        let club = Club::new();
        club.open("Vienna", "standard", &[], 1);
        club.join("Vienna", "Finch", &[]);
        appoint_ombudsman(&club, "Vienna");
        return club;
    }
    let club = Club::vienna(&[("seasons", "two"), ("first-winter-separate", "no")]);
    appoint_ombudsman(&club, "Vienna");
    club.volunteer("Vienna", "Wren");
    club.play("Vienna", SPRING);
    let proposer = if path.ends_with("propose/withdraw") {
        "France"
    } else {
        "Italy"
    };
    let (power, motion) = (club.power("Vienna", proposer), Motion::Draw(Vec::new()));
    club.decree("Vienna", Command::Propose { power, motion });
    let press = Command::Press {
        power: Some(power),
        dateline: None,
        signed: None,
        text: "News.".to_owned(),
    };
    club.decree("Vienna", press);
    let finch = |page: &str| {
        club.visitor("Finch")
            .post(&format!("/games/Vienna/{page}"), FORM)
            .is(303)
    };
    club.write("Ibis", &["France"], "Peace?");
    match action {
        "revise" => drop(finch("press")),
        "reported" => drop(finch("letters/report")),
        "cancel" if path.contains("absence") => drop(finch("absence")),
        "accept" | "discard" => hold_a_message(&club, "A Bur H"),
        "ready" => club.file("Vienna", "Finch", "France", OrderKind::Orders, "F Bre H"),
        "leave-zine" => crate::zine::publish_vienna(&club, "Rival"),
        "take-off" => club.decree("Vienna", Action::JoinDiscord(1)),
        "resume" => club.decree("Vienna", Command::Pause),
        "reveal" => club.decree(
            "Vienna",
            Command::Cancel {
                reason: "Rain.".to_owned(),
            },
        ),
        "separate" => club.play("Vienna", "Turkey: A Bul H"),
        _ => {}
    }
    club
}

/// One form that suits every action, in the name of France.
const FORM: &[(&str, &str)] = &[
    ("power", "FRANCE"),
    ("person", "Finch"),
    ("text", "A Bur H"),
    ("text-F1901M", "A Bur H"),
    ("text-ruling", "It holds."),
    ("text-reason", "Misread."),
    ("text-orders", "France: A Par - Pic"),
    ("text-details", "Poste restante"),
    ("to", "ITALY"),
    ("with", "ITALY"),
    ("number", "1"),
    ("newest", "1"),
    ("queued", "2027-01-04T12:00Z"),
    ("count", "1"),
    ("place", "0"),
    ("booked", "2027-02-01T00:00Z"),
    ("letter", "FRANCE+ITALY:1"),
    ("from", "2027-02-01"),
    ("until", "2027-02-02"),
    ("deadline", "2027-03-01 12:00"),
    ("length", "2 days"),
    ("substitute", "Stand-in"),
    ("deputy", "Stand-in"),
    ("change", "disorder"),
    ("open", "yes"),
    ("sure", "yes"),
    ("force", "yes"),
    ("letters", "no"),
    ("address", "finch@example.org"),
    ("webhook", "https://discord.com/api/webhooks/1/a"),
];

fn attempt(visitor: &Visitor, route: &Route) -> Reply {
    let path = path_of(route, "Vienna");
    let body = match path.rsplit('/').next().unwrap() {
        _ if !route.is_api() => return visitor.post(&path, FORM),
        "join" => json!({}),
        "actions" => json!({ "action": "resign", "power": "FRANCE" }),
        "orders" | "check" => json!({ "power": "FRANCE", "phase": "F1901M", "orders": "A Bur H" }),
        "ready" => json!({ "power": "FRANCE", "phase": "F1901M", "ready": true }),
        "press" => json!({ "power": "FRANCE", "text": "News." }),
        "letters" => json!({ "from": "FRANCE", "to": ["ITALY"], "text": "Peace?" }),
        "vote" => json!({ "power": "FRANCE", "number": 1, "yes": true }),
        _ => json!({ "phase": "F1901M", "force": true }),
    };
    visitor.call(&path, body)
}

/// Who may do it. This is written apart from the routes' own rights, to check them.
fn entitled(path: &str) -> &'static [&'static str] {
    match path {
        _ if path.ends_with("/hand-over") => &["Owl", "Owner"],
        _ if ["/desk/", "/staff/", "/discord/", "/judge"]
            .iter()
            .any(|text| path.contains(text)) =>
        {
            &["Owl"]
        }
        _ if [
            "/join",
            "/leave",
            "/call-off",
            "/invitation",
            "/computers",
            "/end",
            "/delete",
        ]
        .iter()
        .any(|end| path.ends_with(end)) =>
        {
            &["Finch"]
        }
        _ => &["Finch", "Owl"],
    }
}

#[test]
fn nobody_acts_in_a_game_without_the_right() {
    let is_action = |route: &Route| route.method == "POST" && route.path.contains("{game}");
    // Anybody in the game may set their own address, read marks and mutes, or report a letter of their own, and
    // those forms name nobody. Any spectator may trade, or have a plan drawn.
    for route in routes().into_iter().filter(|route| {
        is_action(route)
            && ![
                "}/mail",
                "/read",
                "/mute",
                "/report",
                "}/bourse",
                "/plan/check",
            ]
            .iter()
            .any(|end| route.path.ends_with(end))
    }) {
        let (club, entitled) = (ready_for(route.path), entitled(route.path));
        let (may, may_not): (Vec<_>, Vec<_>) = cast(&club)
            .into_iter()
            .partition(|visitor| entitled.contains(&&*visitor.name));
        for visitor in may_not {
            let mut status = 0;
            let changed = club.is_changed_by(|| status = attempt(&visitor, &route).status);
            // To an outsider, there is no such thing as a private game.
            let refusals = if club.desk("Vienna").is_private() {
                404..=404
            } else {
                401..=403
            };
            assert!(
                !changed && refusals.contains(&status),
                "{} by {}: {status}",
                route.path,
                visitor.name
            );
        }
        // The same form works for whoever has the right, so it was not refused for being wrong.
        let reply = attempt(&may[0], &route);
        assert!(reply.status < 400, "{}: {}", route.path, reply.words());
    }
}

#[test]
fn nobody_acts_on_the_site_without_the_right() {
    let club = Club::new();
    let (cast, mut walked) = (cast(&club), BTreeSet::new());
    let form = [
        ("name", "Fresh"),
        ("purpose", "calendar"),
        ("password", "a long password"),
    ];
    for route in routes()
        .iter()
        .filter(|route| !route.path.contains("{game}") && !route.path.contains("{zine}"))
    {
        let is_post = route.method == "POST";
        let has_right = |visitor: &Visitor| match route.path.split('/').nth(1).unwrap() {
            "site" => visitor.name == "Owner",
            "new" | "import" => ["Owl", "Rival", "Owner"].contains(&&*visitor.name),
            "records" if route.path.contains("/keep") => visitor.name == "Owner",
            "records" if is_post && route.path.ends_with("/poll") => visitor.key.is_some(),
            "zines" | "records" if is_post => ["Owl", "Rival", "Owner"].contains(&&*visitor.name),
            "api" if is_post && route.path.ends_with("/games") => {
                ["Owl", "Rival", "Owner"].contains(&&*visitor.name)
            }
            "sandbox"
                if ![
                    "/sandbox",
                    "/sandbox/check",
                    "/sandbox/prove",
                    "/sandbox/suggest",
                ]
                .contains(&route.path) =>
            {
                visitor.key.is_some()
            }
            "account" | "mine" | "play" | "sign-out" | "designs" => visitor.key.is_some(),
            "variants" if is_post => visitor.key.is_some(),
            _ => true,
        };
        for visitor in cast.iter().filter(|visitor| !has_right(visitor)) {
            let changed = club.is_changed_by(|| {
                let reply = match (is_post, route.is_api()) {
                    (false, _) => visitor.get(route.path),
                    (true, true) => visitor.call(route.path, json!({ "name": "Fresh" })),
                    (true, false) => visitor.post(route.path, &form),
                };
                assert!(
                    [401, 403].contains(&reply.status),
                    "{} by {}",
                    route.path,
                    visitor.name
                );
            });
            assert!(!changed, "{} by {}", route.path, visitor.name);
            walked.insert(route.path);
        }
    }
    assert!(walked.contains("/site/invite") && walked.contains("/api/v1/games"));
}

#[test]
fn no_page_changes_anything() {
    let club = ready_for("");
    crate::zine::publish_vienna(&club, "Owl");
    for visitor in [club.visitor("Owl"), club.visitor("Finch")] {
        assert!(!club.is_changed_by(|| drop(pages(&visitor, "Vienna", "FRANCE"))));
    }
}

#[test]
fn markup_in_a_name_or_in_press_stays_text() {
    const BAIT: &str = "\"'><i x=1></textarea><script>bait()</script>";
    let club = Club::new();
    club.open("Vienna", "standard", &[("press", "black")], 1);
    let name = |role: &str| format!("{role}{BAIT}");
    let (host, player, standby) = (name("G"), name("P"), name("S"));
    club.office
        .appoint(
            "Vienna",
            &club.account(&host),
            Post::Gamesmaster,
            club.now(),
        )
        .unwrap();
    club.seat("Vienna", &[(&player, &["France"]), ("Ibis", &["Italy"])]);
    club.volunteer("Vienna", &standby);
    let (by, france) = (&player, club.power("Vienna", "France"));
    let write = || {
        let press = Command::Press {
            power: Some(france),
            dateline: Some(BAIT.to_owned()),
            signed: None,
            text: BAIT.to_owned(),
        };
        club.act("Vienna", by, press);
        club.file(
            "Vienna",
            &player,
            "France",
            OrderKind::Orders,
            &format!("A Par H\nA Mar - {BAIT}"),
        );
    };
    write();
    let (ruling, orders) = (BAIT.to_owned(), None);
    club.decree("Vienna", Command::Rule { ruling, orders });
    club.decree("Vienna", Command::Judge { force: true });
    write();
    let (to, text) = (vec![club.power("Vienna", "Italy")], BAIT.to_owned());
    club.act(
        "Vienna",
        by,
        Command::Letter {
            plan: String::new(),
            from: france,
            to,
            text,
        },
    );

    crate::zine::publish_vienna(&club, &host);
    let mut shown = 0;
    for visitor in [club.ranked(&host, Rank::Owner), club.visitor(&player)] {
        let mut replies = pages(&visitor, "Vienna", "FRANCE");
        let bait: Vec<_> = FORM
            .iter()
            .map(|it| (it.0, BAIT))
            .chain(["name", "new-name", "title", "author", "motto"].map(|text| (text, BAIT)))
            .collect();
        for route in routes()
            .iter()
            .filter(|route| route.method == "POST" && !route.path.contains("sign-out"))
        {
            let path = path_of(route, "Vienna");
            replies.push((path.clone(), visitor.post(&path, &bait)));
        }
        for (path, reply) in replies {
            assert!(reply.status < 500, "{path}");
            let kind = reply
                .headers
                .get("content-type")
                .map_or("", |value| value.to_str().unwrap());
            if kind.contains("html") || kind.contains("svg") {
                assert!(
                    !reply.body.contains("<i x") && !reply.body.contains("<script>"),
                    "{path}"
                );
                shown += usize::from(reply.words().contains("<script>bait()"));
            }
        }
    }
    assert!(shown > 50, "the bait was on only {shown} pages");
}
