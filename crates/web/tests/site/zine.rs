//! A zine on the site.

use chancery_office::{Caller, Rank, ZineAction};
use chancery_testkit::Operator;
use chancery_web::routes;

use crate::club::Club;
use crate::walk::{cast, path_of};

const DESK: &str = "/zines/courier/desk";
const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

/// Puts Vienna in the Courier, which `editor` edits, and publishes its first issue.
pub fn publish_vienna(club: &Club, editor: &str) {
    let (office, now) = (&club.office, club.now());
    office
        .create_zine(&Caller::Operator, "Courier", Default::default())
        .unwrap();
    let same_id = "UPDATE zines SET zine = json_set(zine, '$.id', 1)";
    club.database().execute(same_id, []).unwrap();
    let actions = [
        ZineAction::SetEditor {
            name: club.account(editor).name,
            edits: true,
        },
        ZineAction::Carry {
            game: "Vienna".to_owned(),
            fee: None,
            deposit: None,
        },
        ZineAction::Publish {
            number: None,
            printer: Some(crate::club::print),
        },
    ];
    for action in actions {
        office.edited("Courier", now).execute(action).unwrap();
    }
}

#[test]
fn only_its_editors_reach_the_desk_of_a_zine() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let is_private = |path: &str| path.contains("{zine}/desk") || path.contains("{zine}/draft");
    let (routes, cast) = (routes(), cast(&club));
    let routes: Vec<_> = routes
        .iter()
        .filter(|route| is_private(route.path))
        .collect();
    assert!(routes.len() > 30);
    for route in routes {
        let path = path_of(route, "Vienna");
        for visitor in cast
            .iter()
            .filter(|visitor| !["Owl", "Owner"].contains(&&*visitor.name))
        {
            let reply = match route.method == "POST" {
                true => visitor.post(&path, &[("draft", "2"), ("game", "Vienna")]),
                false => visitor.get(&path),
            };
            assert!(
                [401, 403].contains(&reply.status),
                "{path} by {}",
                visitor.name
            );
        }
    }
}

#[test]
fn an_editor_cannot_carry_the_game_of_another() {
    let club = Club::vienna(&[]);
    let rival = club.ranked("Rival", Rank::Host);
    rival.post("/zines", &[("name", "Courier")]).is(303);
    rival
        .post(&format!("{DESK}/carry"), &[("game", "Vienna")])
        .is(403)
        .says("only for that game's gamesmaster");
}

#[test]
fn an_editor_puts_out_an_issue() {
    let club = Club::vienna(&[]);
    let (owl, reader) = (club.ranked("Owl", Rank::Host), club.stranger());
    let post = |action: &str, fields: &[(&str, &str)]| {
        owl.follow(owl.post(&format!("{DESK}/{action}"), fields))
    };
    owl.post("/zines", &[("name", "Courier"), ("number", "12")])
        .is(303);
    post("carry", &[("game", "Vienna")]);
    post(
        "settings",
        &[
            ("hold-results", "yes"),
            ("deadline", "2027-03-05"),
            ("price", "0,50"),
        ],
    )
    .says("saved");
    let list = [(
        "file",
        "list.csv",
        &b"name;email;address;balance\nAnn;ann@example.org;;2,00\nBo;;1 Elm St;\n"[..],
    )];
    owl.follow(owl.upload(&format!("{DESK}/import"), &[], &list))
        .says("2 added");
    let payment = [
        ("name", "Bo"),
        ("kind", "payment"),
        ("amount", "3"),
        (
            "seen",
            &owl.get(&format!("{DESK}/subscriber?name=Bo")).field("seen"),
        ),
    ];
    post("enter", &payment).says("Their balance is 3.00");
    owl.post(&format!("{DESK}/enter"), &payment)
        .is(409)
        .says("balance 3.00");
    let (article, picture) = (
        [("text", "# Hello\n\nWelcome.")],
        [("pictures", "My dot.gif", GIF)],
    );
    owl.follow(owl.upload(&format!("{DESK}/article"), &article, &picture))
        .says("Hello");
    post(
        "remarks",
        &[
            ("game", "Vienna"),
            ("draft", "12"),
            ("text-headline", "War"),
            ("text", "At last."),
        ],
    );
    post("include", &[("extra", "The rules of Blowup")]).says("The rules of Blowup");

    club.play("Vienna", "France: A Par - Bur");
    club.visitor("Finch")
        .get("/games/Vienna/orders")
        .says("Spring 1901 is closed");
    reader
        .get("/games/Vienna")
        .says("closed, until the zine comes out")
        .omits("Fall 1901");
    let preview = owl
        .get("/zines/courier/draft/index.html")
        .says("War")
        .says("At last.")
        .says("Welcome.");
    assert!(preview.body.contains("data:image/png"));
    reader.get("/zines/courier/12/index.html").is(404);

    post("publish", &[("draft", "12")])
        .says("1 by e-mail, and 1 to be posted")
        .says("Your balance is 1.50");
    post("publish", &[("draft", "12")]).says("already published");
    reader.get("/games/Vienna").says("Fall 1901");
    reader
        .get("/zines/courier")
        .says("Number 12")
        .omits("Subscribers");
    reader
        .get("/zines/courier/12/issue.txt")
        .says("A Par-Bur")
        .omits("example.org");
    reader.get("/zines/courier/feed.xml").says("Courier 12");
    owl.get(&format!("{DESK}/labels.pdf")).says("1 Elm St");
    assert!(
        owl.get(&format!("{DESK}/site.zip"))
            .body
            .contains("12/issue.pdf")
    );
    let late = [
        ("game", "Vienna"),
        ("draft", "12"),
        ("text", "Not to be lost."),
    ];
    owl.post(&format!("{DESK}/remarks"), &late)
        .is(409)
        .says("Not to be lost.");
}

#[test]
fn a_second_picture_of_one_name_joins_the_first() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let (owl, picture) = (club.visitor("Owl"), ("pictures", "image.gif", GIF));
    owl.upload(
        "/zines/courier/desk/article",
        &[("title", "Snaps"), ("text", "Look.")],
        &[picture, picture],
    )
    .is(303);
    let text = club.office.edited("Courier", club.now()).zine.articles()[0]
        .text
        .clone();
    owl.upload(
        "/zines/courier/desk/article",
        &[("number", "1"), ("title", "Snaps"), ("text", &text)],
        &[picture],
    )
    .is(303);
    assert_eq!(
        club.office
            .edited("Courier", club.now())
            .picture_names(1)
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn an_import_asks_before_it_changes_a_subscriber() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let owl = club.visitor("Owl");
    let import = |fields, sheet: &str| {
        owl.upload(
            "/zines/courier/desk/import",
            fields,
            &[("file", "list.csv", sheet.as_bytes())],
        )
    };
    let code = || {
        club.office
            .edited("Courier", club.now())
            .books()
            .unwrap()
            .subscribers()[0]
            .code
            .to_string()
    };
    import(&[], "name,code\nAnn,S-9").is(303);
    import(&[], "name,code\nAnn,S-3").says("code “S-9” becomes “S-3”");
    assert_eq!(code(), "S-9");
    import(&[("yes", "yes")], "name,code\nAnn,S-3").is(303);
    assert_eq!(code(), "S-3");
}
