//! The gamesmaster's forms.

use chancery_office::{Keyed, Rank};

use crate::club::{Club, Fields, Reply, Visitor};

fn create(host: &Visitor, fields: Fields, files: &[(&str, &str, &[u8])]) -> Reply {
    host.upload("/new", &[fields, &[("name", "Ostend")]].concat(), files)
}

#[test]
fn a_game_is_opened_on_the_terms_that_the_form_shows() {
    let club = Club::new();
    let owl = club.ranked("Owl", Rank::Host);
    let terms = owl.upload(
        "/new/terms",
        &[("variant", "five-man"), ("set", "british")],
        &[],
    );
    assert_eq!(terms.field("moves"), "every 3 weeks on Friday at 18:00");

    let terms = [
        ("variant", "five-man"),
        ("set", "british"),
        ("rules", "1971"),
        ("last-year", "1910"),
    ];
    let refused = create(&owl, &[&terms[..], &[("moves", "whenever")]].concat(), &[]).is(422);
    let refused = refused.says("In “Moves are due”");
    assert_eq!(
        (&*refused.field("name"), &*refused.field("last-year")),
        ("Ostend", "1910")
    );
    create(&owl, &terms, &[]).is(303);
    create(&owl, &terms, &[])
        .is(422)
        .says("already a game called");
    let desk = club.desk("Ostend");
    assert_eq!(
        (desk.settings().last_year, desk.rulebook().preset().name()),
        (Some(1910), "1971")
    );

    let add = [("person", "Finch"), ("preferences", "france, e/i")];
    owl.follow(owl.post("/games/Ostend/desk/add", &add))
        .says("wants France, England/Italy");
    owl.follow(owl.post("/games/Ostend/desk/start", &[("seat-ITALY", "Finch")]))
        .says("Finch, Italy");
}

#[test]
fn saving_the_settings_as_they_are_shown_changes_nothing() {
    let club = Club::vienna(&[
        ("time-zone", "US/Eastern"),
        ("first-deadline", "2027-01-08 18:00"),
    ]);
    let (owl, entries) = (
        club.visitor("Owl"),
        club.desk("Vienna").settings().entries(),
    );
    let form = Vec::from_iter(entries.iter().map(|entry| (&*entry.0, &*entry.1)));
    owl.get("/games/Vienna/desk/settings").says("US/Eastern");
    let before = club.desk("Vienna");
    owl.post("/games/Vienna/desk/settings", &form).is(303);
    assert_eq!(club.desk("Vienna").state(), before.state());
}

#[test]
fn a_variant_file_is_checked_played_and_lent_to_the_sandbox() {
    let club = Club::new();
    let owl = club.ranked("Owl", Rank::Host);
    let file = "format = 1\nname = \"mine\"\ntitle = \"My Own\"\ndesigner = \"Owl\"\nextends = \"standard\"\n";
    let upload = |text: &str| {
        owl.upload(
            "/new/terms",
            &[],
            &[("variant-file", "mine.toml", text.as_bytes())],
        )
    };
    upload(&format!("{file}victry = 3")).is(422).says("line 6");
    let source = upload(file).says("My Own").field("variant-source");
    create(&owl, &[("variant-source", &source)], &[]).is(303);
    owl.follow(owl.get("/games/Ostend/sandbox"))
        .says("My Own, under the modern rules");
}

#[test]
fn an_orphan_is_adopted_from_its_reports_with_its_past() {
    let club = Club::vienna(&[]);
    let owl = club.ranked("Owl", Rank::Host);
    let mut reports = Vec::new();
    for orders in ["France: A Mar - Spa, A Par - Bur", "France: A Bur - Bel"] {
        club.play("Vienna", orders);
        reports.push(owl.get("/games/Vienna/desk/copy?for=text").handout());
    }
    let utf16 = Vec::from_iter(
        format!("\u{feff}{}", reports[1])
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let mut form = vec![
        ("kind", "orphan"),
        ("players-FRANCE", "Ann; Bob"),
        ("centers-ITALY", "3"),
    ];
    create(&owl, &form, &[]).is(422).says("needs its reports");
    create(&owl, &form, &[("reports", "fall.pdf", b"%PDF")])
        .is(422)
        .says("Cannot read fall.pdf");

    form.push(("text-reports", &reports[0]));
    let files = [("reports", "fall.txt", &utf16[..])];
    create(&owl, &form, &files)
        .is(422)
        .says("In the past of France");
    form[1].1 = "Ann; Bob from Fall 1901";
    create(&owl, &form, &files).is(303);
    let position = |game| {
        club.stranger()
            .get(&format!("/api/v1/games/{game}/position"))
            .json()
    };
    assert_eq!(position("Ostend"), position("Vienna"));
    club.stranger().get("/games/Ostend").says("France Bob");
}

#[test]
fn a_game_moves_to_another_site_by_its_export_or_as_a_saved_game() {
    let (here, there) = (Club::vienna(&[]), Club::new());
    here.play("Vienna", "France: A Par - Bur");
    let (owl, heir) = (here.visitor("Owl"), there.ranked("Heir", Rank::Host));
    let export = owl.get("/games/Vienna/desk/export.json").body;
    let import = |text: &str| {
        heir.upload(
            "/import",
            &[],
            &[("export", "vienna.json", text.as_bytes())],
        )
    };
    import(&export.replace("Finch", "Cuckoo"))
        .is(422)
        .says("has been changed");
    import(&export[..100]).is(422).says("not whole JSON");
    heir.follow(import(&format!("\u{feff}{export}")))
        .says("Finch, France has not come in yet");
    assert_eq!(there.desk("Vienna").state(), here.desk("Vienna").state());
    there.visitor("Finch").get("/games/Vienna/orders").is(403);

    let saved = here.stranger().get("/games/Vienna/saved-game.json").body;
    create(
        &heir,
        &[("kind", "orphan")],
        &[("reports", "saved.json", saved.as_bytes())],
    )
    .is(303);
    heir.get("/games/Ostend/reports/S1901M").says("A Par - Bur");
}

#[test]
fn a_season_is_pasted_ruled_on_previewed_judged_copied_and_corrected() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    let at = |page: &str| format!("/games/Vienna/desk/{page}");
    let paste = "France: A Par - Bur\nGermany: A Mun - Bru";
    let entered = owl
        .post(&at("paste"), &[("text", paste)])
        .says("Not understood, line 2");
    assert_eq!(entered.field("text"), paste);
    let ruling = [
        ("text-ruling", "Bru is Burgundy."),
        ("whose", "GERMANY"),
        ("text-order", "A Mun - Bur"),
    ];
    owl.follow(owl.post(&at("rule"), &ruling))
        .says("A Mun - Bur");
    owl.get("/games/Vienna/desk")
        .says("Still to order: Austria, England, Italy, Russia and Turkey");
    assert!(!club.is_changed_by(|| drop(owl.get(&at("preview")).says("bounces"))));

    let judge = || owl.post(&at("judge"), &[("phase", "S1901M")]);
    owl.follow(judge())
        .says("Bru is Burgundy.")
        .says("The French army in Paris attacks with strength 1");
    judge().is(409);
    assert!(owl.get(&at("copy?for=bbcode")).handout().contains("[code]"));

    let mut correction = vec![
        ("text-reason", "Bru is Ruhr."),
        ("text-orders", "Germany: A Mun - Ruh"),
        ("preview", "yes"),
    ];
    assert!(!club.is_changed_by(|| {
        drop(
            owl.post(&at("correct"), &correction)
                .says("Publish this correction"),
        );
    }));
    correction.pop();
    owl.follow(owl.post(&at("correct"), &correction))
        .says("Bru is Ruhr.")
        .omits("bounces");
    club.stranger()
        .get("/games/Vienna/reports/1")
        .says("have since been corrected");
    club.stranger().get("/games/Vienna/reports/3").is(404);
}

#[test]
fn what_is_copied_for_everybody_holds_no_secret() {
    let club = Club::new();
    club.open("Vienna", "blind", &[], 1);
    club.seat("Vienna", &[("Finch", &["France"])]);
    club.play("Vienna", "France: A Par - Bur");
    let copy = |query| {
        club.visitor("Owl")
            .get(&format!("/games/Vienna/desk/copy{query}"))
            .handout()
    };
    assert!(!copy("").contains("Bur") && copy("?as=FRANCE").contains("A Par - Bur"));
}

#[test]
fn the_clock_and_the_seats_are_in_the_gamesmasters_hands() {
    let club = Club::vienna(&[("time-zone", "Europe/Paris")]);
    let owl = club.visitor("Owl");
    let act = |page: &str, fields: Fields| {
        owl.follow(owl.post(&format!("/games/Vienna/desk/{page}"), fields))
    };
    act("extend", &[("length", "2 days")]).says("Sunday 10 January 2027, 18:00 CET");
    act("deadline", &[("deadline", "2027-01-20T09:30")])
        .says("Wednesday 20 January 2027, 09:30 CET");
    act("pause", &[])
        .says("Resume the game")
        .omits("20 January");
    act("resume", &[]).says("20 January");
    act("standbys", &[("text", "Wren\n\nDove\n")]).says("Dove, on the standby list");
    act("seat", &[("power", "FRANCE"), ("change", "resign")]).says("Wren, standby for France");
    act(
        "seat",
        &[("power", "ITALY"), ("change", "seat"), ("person", "Dove")],
    )
    .says("Dove, Italy");
    club.visitor("Ibis")
        .get("/games/Vienna/orders")
        .says("No orders are wanted");

    let mail = owl.get("/games/Vienna/desk/mail").says("To Wren.");
    act(
        "passed-on",
        &[
            ("queued", &mail.field("queued")),
            ("count", &mail.field("count")),
        ],
    )
    .says("None are waiting");
    act("cancel", &[("text", "Rain."), ("sure", "yes")]).says("The game is over");
}

#[test]
fn a_damaged_game_takes_no_other_page_down() {
    let club = Club::vienna(&[("visibility", "public")]);
    club.open("Ostend", "standard", &[("visibility", "public")], 1);
    let damage = "UPDATE games SET state = '{\"length\": \"A Par - Bur\"}' WHERE name = 'Vienna'";
    club.database().execute(damage, []).unwrap();
    let owl = club.visitor("Owl");
    owl.get("/games/Vienna")
        .is(500)
        .says("is damaged")
        .omits("A Par");
    for path in ["/", "/mine", "/api/v1/games"] {
        owl.get(path).is(200).says("Ostend");
    }
}

#[test]
fn a_held_message_is_accepted_and_a_player_is_invited_by_mail() {
    let club = Club::vienna(&[]);
    crate::walk::hold_a_message(&club, "A Par - Bur");
    let owl = club.visitor("Owl");
    owl.get("/games/Vienna/desk")
        .says("Held for you to accept or discard: 1 message.");
    let number = owl
        .get("/games/Vienna/desk/mail")
        .says("in the name of Finch")
        .field("number");
    owl.post("/games/Vienna/desk/accept", &[("number", &number)])
        .is(303);
    owl.get("/games/Vienna/desk/orders").says("A Par - Bur");

    let invite = |address| {
        owl.post(
            "/games/Vienna/desk/address",
            &[("person", "Ibis"), ("address", address)],
        )
    };
    invite("ibis@example.org\nBcc: all@example.org").is(422);
    owl.follow(invite("ibis@example.org"))
        .says("To Ibis. Vienna: welcome (due)")
        .omits("SIGNON I");
}

#[test]
fn the_form_for_a_new_game_shows_its_first_deadlines_or_why_it_has_none() {
    let club = Club::new();
    let owl = club.ranked("Owl", chancery_office::Rank::Host);
    owl.post("/new/terms", &[("set", "live")])
        .says("12:10 UTC")
        .says("12:30 UTC")
        .omits("12:40");
    let fast = [
        ("set", "weekly"),
        ("name", "Ghent"),
        ("moves", "every 10 minutes"),
    ];
    assert_eq!(
        owl.post("/new/terms", &fast)
            .says("is 3 days")
            .field("name"),
        "Ghent"
    );
    assert!(!club.is_changed_by(|| drop(owl.post("/new", &fast).is(422))));
}
