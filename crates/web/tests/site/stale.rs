//! A page that was opened earlier undoes nothing that has been done since.

use chancery_office::Keyed;
use chancery_testkit::Operator;
use serde_json::json;

use crate::club::Club;
use crate::zine::publish_vienna;

#[test]
fn orders_from_an_older_page_are_shown_beside_the_newer_ones() {
    let club = Club::vienna(&[]);
    let (phone, desktop, page) = (
        club.visitor("Finch"),
        club.visitor("Finch"),
        "/games/Vienna/orders",
    );
    let old = phone
        .form(page, "Send orders")
        .with("text-S1901M", "A Par - Bur");
    desktop
        .submit(
            &desktop
                .form(page, "Send orders")
                .with("text-S1901M", "A Par - Gas"),
        )
        .is(303);
    phone.submit(&old.clone().with("clear", "yes")).is(409);
    let refusal = phone
        .submit(&old)
        .is(409)
        .says("A Par - Gas")
        .says("A Par - Bur");
    assert_eq!(desktop.get(page).field("text-S1901M").trim(), "A Par - Gas");
    phone.submit(&old.offered_by(&refusal)).is(303);
    assert_eq!(desktop.get(page).field("text-S1901M").trim(), "A Par - Bur");
}

#[test]
fn another_powers_orders_do_not_make_a_page_stale() {
    let club = Club::vienna(&[]);
    let (finch, egret, page) = (
        club.visitor("Finch"),
        club.visitor("Egret"),
        "/games/Vienna/orders",
    );
    let form = finch
        .form(page, "Send orders")
        .with("text-S1901M", "A Par - Bur");
    egret
        .submit(
            &egret
                .form(page, "Send orders")
                .with("text-S1901M", "F Lon - Nth"),
        )
        .is(303);
    finch.submit(&form).is(303);
}

#[test]
fn a_program_may_name_the_orders_that_it_saw() {
    let club = Club::vienna(&[]);
    let (finch, path) = (club.visitor("Finch"), "/api/v1/games/Vienna/orders");
    let seen = finch.get(path).json()[0]["orders_revision"].clone();
    let send = |orders| {
        finch.call(path, json!({ "power": "FRANCE", "phase": "S1901M", "orders": orders, "orders_revision": seen }))
    };
    assert_ne!(
        send("A Par - Gas").is(200).json()[0]["orders_revision"],
        seen
    );
    assert!(
        send("A Par - Bur").is(409).json()["newer"]
            .as_str()
            .unwrap()
            .contains("A Par - Gas")
    );
}

#[test]
fn saving_the_standby_list_drops_nobody_who_has_volunteered_since() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let form = owl
        .form("/games/Vienna/desk/players", "Save the list")
        .with("text", "Crow");
    club.volunteer("Vienna", "Wren");
    owl.submit(&form).is(409).says("Wren").says("Crow");
    assert_eq!(club.office.operated("Vienna").overview().standbys, ["Wren"]);
}

#[test]
fn two_tabs_may_change_different_settings_and_must_choose_where_they_differ() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let [first, second, third] =
        [(); 3].map(|()| owl.form("/games/Vienna/desk/settings", "Save the settings"));
    let value = |key: &str| {
        club.desk("Vienna")
            .settings()
            .entries()
            .into_iter()
            .find(|entry| entry.0 == key)
            .unwrap()
            .1
    };
    owl.submit(&first.with("press", "none")).is(303);
    owl.submit(&second.with("last-year", "1910")).is(303);
    assert_eq!([value("press"), value("last-year")], ["none", "1910"]);

    let third = third.with("last-year", "1905").with("notation", "erehwon");
    let refusal = owl
        .submit(&third)
        .is(409)
        .says("The last year changed")
        .says("1910")
        .says("1905");
    owl.submit(&third.offered_by(&refusal).with("last-year", "1910"))
        .is(303);
    assert_eq!(
        [value("press"), value("last-year"), value("notation")],
        ["none", "1910", "erehwon"]
    );
}

#[test]
fn changing_an_address_does_not_undo_a_paid_renewal() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let (owl, page) = (
        club.visitor("Owl"),
        "/zines/courier/desk/subscriber?name=Ann",
    );
    owl.submit(
        &owl.form("/zines/courier/desk/subscriber", "Save")
            .with("new-name", "Ann")
            .with("code", "S-3"),
    )
    .is(303);
    let details = owl
        .form(page, "Postal address")
        .with("address", "1 New Road");
    let renewal = || {
        owl.form(page, "A new entry")
            .with("kind", "subscription")
            .with("issues", "10")
            .with("amount", "6")
            .with("paid", "yes")
    };
    let other_tab = renewal();
    owl.submit(&renewal()).is(303);
    owl.submit(&other_tab).is(409);
    owl.submit(&details).is(303);
    let books = club.office.edited("Courier", club.now()).books().unwrap();
    assert_eq!(
        ["code", "address"].map(|field| books.subscribers()[0].get(field)),
        ["S-13", "1 New Road"]
    );
}

#[test]
fn one_editor_does_not_write_over_anothers_article() {
    let club = Club::vienna(&[]);
    publish_vienna(&club, "Owl");
    let (owl, page) = (club.visitor("Owl"), "/zines/courier/desk/article?number=1");
    owl.submit(
        &owl.form("/zines/courier/desk/article", "Save it")
            .with("title", "Openings")
            .with("text", "Go east."),
    )
    .is(303);
    let [mine, theirs] =
        ["Go west.", "Go north."].map(|text| owl.form(page, "Save it").with("text", text));
    owl.submit(&theirs).is(303);
    let refusal = owl.submit(&mine).is(409).says("Go north.").says("Go west.");
    assert_eq!(owl.get(page).field("text"), "Go north.");
    owl.submit(&mine.offered_by(&refusal)).is(303);
    assert_eq!(owl.get(page).field("text"), "Go west.");
}

#[test]
fn a_refusal_names_a_field_as_its_page_does() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let ruling = owl
        .form("/games/Vienna/desk/orders", "Enter the ruling")
        .with("text-ruling", "It holds.")
        .with("text-order", "A Par H");
    owl.submit(&ruling)
        .is(422)
        .says("Please fill in “Whose order”");
    owl.submit(
        &owl.form("/games/Vienna/desk", "Extend it by")
            .with("length", "a bit"),
    )
    .is(422)
    .says("In “Extend it by”");
}
