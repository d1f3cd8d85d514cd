//! A form that is sent twice happens once, and gets its first answer again.

use chancery_office::Action;
use chancery_testkit::Operator;
use serde_json::json;

use crate::club::Club;
use crate::zine::publish_vienna;

#[test]
fn reloading_a_phone_does_not_file_its_old_orders_again() {
    let club = Club::vienna(&[]);
    let (phone, desktop, page) = (
        club.visitor("Finch"),
        club.visitor("Finch"),
        "/games/Vienna/orders",
    );
    let old = phone
        .form(page, "Send orders")
        .with("text-S1901M", "A Par - Bur");
    // The answer is a page that Back and Reload can fetch again.
    phone
        .follow(phone.submit(&old))
        .says("The orders are on file");
    desktop
        .submit(
            &desktop
                .form(page, "Send orders")
                .with("text-S1901M", "A Par - Gas"),
        )
        .is(303);
    phone.follow(phone.submit(&old)).says("A Par - Gas");
    assert_eq!(desktop.get(page).field("text-S1901M").trim(), "A Par - Gas");
}

#[test]
fn a_double_tap_on_signing_up_leaves_a_session_and_a_link() {
    let club = Club::new();
    club.open("Vienna", "standard", &[], 1);
    club.decree("Vienna", Action::SetOpen(true));
    let form = club
        .stranger()
        .form("/games/Vienna", "Sign up to play")
        .with("name", "Lark");
    // The browser drops the first answer, and with it the cookie.
    let (first, browser) = (club.stranger(), club.stranger());
    let lost = first.follow(first.submit(&form));
    let link = browser.follow(browser.double_tap(&form)).handout();
    assert_eq!(link, lost.handout());
    browser.get("/mine").is(200).says("Vienna");
    club.stranger().get(&link).says("Sign in as Lark");
    assert_eq!(
        club.office.operated("Vienna").overview().applicants,
        ["Lark"]
    );

    // Whoever next uses the browser cannot go back, and be given the link.
    browser.post("/sign-out", &[]).is(303);
    assert!(!format!("{:?}", browser.submit(&form).is(409)).contains(&link["/enter/".len()..]));
    browser.get("/mine").is(401);
}

#[test]
fn the_database_holds_no_link_that_it_would_show_again() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let link = owl
        .submit(&owl.form("/games/Vienna/desk/players", "Make an invitation"))
        .handout();
    let copy = club.folder.path().join("copy.db");
    club.office.backup(&copy).unwrap();
    assert!(
        !String::from_utf8_lossy(&std::fs::read(copy).unwrap())
            .contains(link.rsplit('/').next().unwrap())
    );
}

#[test]
fn a_double_tap_sends_one_letter_and_one_item_of_press() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let letter = || {
        finch
            .form("/games/Vienna/letters?to=ENGLAND", "Your letter")
            .with("text", "Yes")
    };
    finch.double_tap(&letter()).is(303);
    finch
        .double_tap(
            &finch
                .form("/games/Vienna/press", "Send it in")
                .with("text", "Peace"),
        )
        .is(303);
    let counts = || {
        let game = club.office.operated("Vienna");
        (
            game.letters(&Default::default()).unwrap().len(),
            game.pending_press().len(),
        )
    };
    assert_eq!(counts(), (1, 1));
    // The same words from a new page are a new letter.
    finch.submit(&letter()).is(303);
    assert_eq!(counts(), (2, 1));
}

#[test]
fn a_double_tap_extends_a_deadline_once() {
    let club = Club::vienna(&[]);
    let (owl, before) = (club.visitor("Owl"), club.desk("Vienna").deadline().unwrap());
    owl.double_tap(&owl.form("/games/Vienna/desk", "Extend it by"))
        .is(303);
    assert_eq!(
        club.desk("Vienna")
            .deadline()
            .unwrap()
            .duration_since(before)
            .as_hours(),
        24
    );
}

#[test]
fn reloading_an_invitation_leaves_it_working() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let link = owl
        .double_tap(&owl.form("/games/Vienna/desk/players", "Make an invitation"))
        .handout();
    club.stranger().get(&link).is(200).says("An invitation to");
}

#[test]
fn a_double_tap_saves_one_article_and_leaves_out_one_extra() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let (owl, desk) = (club.visitor("Owl"), "/zines/courier/desk");
    owl.double_tap(
        &owl.form("/zines/courier/desk/article", "Save it")
            .with("title", "Openings")
            .with("text", "Go east."),
    )
    .is(303);
    for extra in &club.office.edited("Courier", club.now()).possible_extras()[..2] {
        owl.submit(
            &owl.form(desk, "Something more")
                .with("extra", &extra.words()),
        )
        .is(303);
    }
    let other_tab = owl.form(desk, "Leave out");
    owl.double_tap(&owl.form(desk, "Leave out")).is(303);
    owl.submit(&other_tab)
        .is(409)
        .says("changed after you last looked");
    let zine = club.office.edited("Courier", club.now()).zine;
    assert_eq!((zine.articles().len(), zine.extras().len()), (1, 1));
}

#[test]
fn a_program_may_send_a_request_again_under_its_key() {
    let club = Club::vienna(&[]);
    let send = |name: &str, from: &str, key: &str| {
        let request = club
            .visitor(name)
            .request("POST", "/api/v1/games/Vienna/letters")
            .header("idempotency-key", key);
        let letter = json!({ "from": from, "to": ["ITALY"], "text": "Well?" }).to_string();
        let twin = request.headers_ref().unwrap().iter().fold(
            axum::http::Request::post("/api/v1/games/Vienna/letters"),
            |twin, (name, value)| twin.header(name, value),
        );
        for request in [request, twin] {
            club.send(request, letter.clone()).is(200);
        }
        club.office
            .operated("Vienna")
            .letters(&Default::default())
            .unwrap()
            .len()
    };
    assert_eq!(
        [send("Finch", "FRANCE", "1"), send("Egret", "ENGLAND", "1")],
        [1, 2]
    );
}
