//! njudge's commands.

use chancery_mail::Fate;
use chancery_office::{Command, Reader, Stage};

use crate::{PLAYERS, Post};

#[test]
fn signon_works_from_any_address_and_the_receipt_goes_to_the_one_of_record() {
    let post = Post::new(&[]);
    let password = post.mail("Finch", "welcome").password().to_owned();
    for (seat, goal) in [("fVIENNA", "Bur"), ("France Vienna", "Pic")] {
        post.write(
            "Hotel",
            &format!("Hello,\nsignon {seat} {password}\nA Par - {goal}\nsignoff\nA Mar - Spa"),
        );
        assert_eq!(post.on_file("France"), [format!("A Par - {goal}")]);
        assert_eq!(
            Vec::from_iter(post.drain().into_iter().map(|mail| mail.to)),
            ["finch@example.org"]
        );
    }
    for seat in ["Gvienna", "Mvienna", "Fostend", ""] {
        assert_eq!(
            post.write("Finch", &format!("SIGNON {seat} {password}\nA Mun H")),
            Fate::Answered
        );
    }

    let old = post.mail("Finch", "orders of France");
    post.write("Hotel", &format!("SIGNON Fvienna {password}\nSET ADDRESS"));
    post.mail("Finch", "has been changed").omits("reply code");
    post.say("Hotel", "A Par - Gas").says("A Par - Gas");
    post.reply("Finch", &old, "A Par H");
    assert_eq!(post.on_file("France"), ["A Par - Gas"]);
}

#[test]
fn a_game_fills_by_mail_and_an_observer_follows_it() {
    let post = Post::of("standard", &[], &[]);
    post.write("Finch", "SIGNON ?Vienna open-sesame");
    post.mail("Finch", "").says("by invitation only");
    post.decree(chancery_office::Action::SetOpen(true));
    post.write("Finch", "SIGNON ?Vienna abc");
    post.mail("Finch", "")
        .says("a password has 6 to 200 characters");
    post.write("Crow", "SIGNON Ovienna just-looking");
    post.say("Crow", "SET PREFERENCE F")
        .says("not on the waiting list");

    for (name, power) in PLAYERS {
        post.write(
            name,
            &format!("SIGNON ?Vienna open-sesame\nSET PREFERENCE {}", &power[..1]),
        );
        if *name == "Finch" {
            post.say(name, "set preference F[EG] Russia, Turkey*")
                .says("France, England or Germany, Russia, Turkey");
        }
    }
    assert_eq!(*post.desk().stage(), Stage::Playing);
    post.mail("Finch", "has started").says("You play France");
    // The others have not yet shown that their addresses are theirs.
    assert!(
        post.sent
            .borrow()
            .iter()
            .all(|mail| mail.to != "tern@example.org" || !mail.subject.contains("started"))
    );
    post.say("Tern", "Yes");
    post.mail("Tern", "has started")
        .says("Turkey has F Ank, A Con and A Smy");

    post.judge();
    let results = post.mail("Crow", "Spring 1901");
    assert!(
        results
            .raw
            .contains("List-Unsubscribe: <mailto:judge@example.org?subject=STOP%20chy")
    );
    post.deliver(&format!(
        "{}Subject: STOP {}\n\n",
        post.headers("Crow"),
        results.code()
    ));
    post.judge();
    assert!(
        post.drain()
            .iter()
            .all(|mail| mail.to != "crow@example.org" || !mail.subject.contains("Fall"))
    );
}

#[test]
fn later_seasons_conditions_and_clear() {
    let post = Post::new(&[]);
    let text = "A Par - Bur\nPHASE Fall 1901 Movement\nIF French A Bur\nA Bur - Bel\nELSE\nA Par - Pic\nENDIF";
    post.say("Finch", text)
        .says("FALL 1901 IF")
        .says("A Bur - Bel");
    let mixed = "PHASE Fall 1901 Movement\nIF French A Bur AND German A Mun OR German A Ruh\nA Mar - Spa\nENDIF";
    post.say("Finch", mixed).says("add brackets");
    post.say("Finch", "clear").omits("Bel");
    assert!(post.on_file("France").is_empty());
}

#[test]
fn a_seat_of_several_powers_orders_them_in_one_reply() {
    let seats = [
        ("Egret", "England+Germany+Austria"),
        ("Finch", "France+Turkey"),
        ("Raven", "Russia+Italy"),
    ];
    let post = Post::of("three-player", &seats, &[]);
    post.mail("Finch", "has started").says("Turkey has F Ank");
    post.say("Finch", "A Par - Bur\nA Con - Bul");
    assert_eq!(
        [post.on_file("France"), post.on_file("Turkey")],
        [["A Par - Bur"], ["A Con - Bul"]]
    );
    post.say("Finch", "Russia: A War - Gal")
        .says("you do not run that power");
}

#[test]
fn nowait_hurries_the_season_unless_an_order_was_not_understood() {
    let post = Post::new(&[]);
    post.say("Finch", "SET NOWAIT\nA Par - Atlantis")
        .says("the season is not hurried");
    let orders = [
        "F Tri H", "F Lon H", "A Par H", "A Mun H", "A Ven H", "A War H", "A Con H",
    ];
    for ((name, _), order) in PLAYERS.iter().zip(orders) {
        post.say(
            name,
            &format!(
                "set nowait\n{order}{}",
                if *name == "Ibis" { "\nSET WAIT" } else { "" }
            ),
        );
    }
    post.tick();
    assert!(post.desk().reports().is_empty());
    post.say("Ibis", "SET NOWAIT");
    post.tick();
    let results = post.mail("Finch", "Spring 1901");
    assert!(results.raw.contains("filename=\"S1901M.png\"") && results.raw.contains("iVBORw0KGgo"));
    let thread = |mail: &crate::Mail| {
        mail.raw
            .lines()
            .find(|line| line.starts_with("References:"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(thread(&results), thread(&post.mail("Finch", "welcome")));
}

#[test]
fn draws_concessions_and_absences() {
    let post = Post::new(&[]);
    post.say("Finch", "SET ABSENCE 8 Jan 2027 to January 9, 2027")
        .says("to Saturday 9 January 2027, 23:59");
    assert_eq!(post.desk().deadline(), "2027-01-15T18:00Z".parse().ok());
    post.say("Finch", "SET ABSENCE soon").says("is not a date");
    post.say("Finch", "SET DRAW EF")
        .says("a draw includes all the survivors");
    post.say("Finch", "SET CONCEDE T\nSET NOCONCEDE")
        .says("Your vote against it");
    post.say("Ibis", "SET DRAW AEFGIRT\nSET NODRAW")
        .says("It is proposed");
    for (name, _) in PLAYERS {
        assert!(!post.desk().is_over());
        post.say(
            name,
            if *name == "Tern" {
                "set draw aefgirt"
            } else {
                "SET DRAW"
            },
        );
    }
    post.mail("Adder", "news")
        .says("Drawn by")
        .says("France: Finch");
}

#[test]
fn letters_and_press_go_to_whom_they_name() {
    let post = Post::new(&[]);
    let heads = [
        "PRESS TO GRT",
        "press to Turkey",
        "PRESS WHITE TO England and Italy",
        "PRESS TO ALL BUT AEG",
    ];
    for head in heads {
        post.say(
            "Finch",
            &format!("{head}\nHelp\nStop\nA Par - Bur?\nENDPRESS"),
        );
    }
    post.say("Finch", "PRESS TO Turky\nHello\nENDPRESS")
        .says("neither a power nor the letters");
    post.say("Finch", "PRESS GREY TO T\nHello\nENDPRESS")
        .says("letters are always signed");
    let sent = Vec::from_iter(post.letters().map(|letter| letter.to));
    assert_eq!(
        sent,
        [
            "Germany, Russia and Turkey",
            "Turkey",
            "England and Italy",
            "Italy, Russia and Turkey"
        ]
    );

    post.say(
        "Finch",
        "POSTAL PRESS\nOpenly.\nENDPRESS\nBROADCAST GREY\nSlyly, says Finch.\nENDBROADCAST",
    );
    post.judge();
    post.mail("Tern", "Spring 1901")
        .says("Signed by France: Openly.")
        .says("Unsigned: Slyly, says [removed].");
}

#[test]
fn anybody_may_ask_and_a_command_that_is_lacking_is_named() {
    let post = Post::new(&[("visibility", "public")]);
    post.say("Finch", "A Mar - Spa");
    post.write("Crow", "help\nLIST\nlist vienna");
    post.mail("Crow", "")
        .says("SIGNON Fgame")
        .says("Vienna: Standard, Spring 1901")
        .says("Finch")
        .omits("Spa");
    post.judge();
    post.judge();
    post.say("Finch", "HISTORY")
        .says("A Mar - Spa")
        .says("FALL 1901");
    post.say("Finch", "SUMMARY").says("France 4");
    post.say("Finch", "WHOIS Ibis\nSET NOSHOW")
        .says("Not done (WHOIS): Chancery does not have")
        .says("(SET NOSHOW)");
    post.write("Crow", "REGISTER");
    post.mail("Crow", "").says("REGISTER");
}

#[test]
fn the_gamesmaster_runs_the_game_by_mail() {
    let post = Post::new(&[]);
    let sign_on = format!("SIGNON Mvienna {}", post.mail("Owl", "welcome").password());
    post.say(
        "Finch",
        "PROCESS\nPAUSE\nEJECT G\nEJECT F\nSET DEADLINE 2027-02-01\nROLLBACK now",
    )
    .says("only the gamesmaster");
    assert_eq!(post.desk().log_length(), Post::new(&[]).desk().log_length());

    post.say("Owl", "SET DEADLINE 20 January 2027 09:30\nPAUSE")
        .says("Wednesday 20 January 2027, 09:30");
    assert_eq!(post.desk().deadline(), None);
    post.write(
        "Owl",
        &format!("{sign_on}\nRESUME\nFrance: A Par - Bur\nGermany: A Mun - Bur\nPROCESS"),
    );
    post.mail("Owl", "your message").says("Judged Spring 1901");
    post.say("Owl", "ROLLBACK").says("write the reason");
    post.say("Owl", "ROLLBACK Munich was misread.\nGermany: A Mun - Ruh");
    post.mail("Finch", "Spring 1901")
        .says("Munich was misread.")
        .says("A Par - Bur succeeds");
    post.say("Owl", "EJECT Italy").says("Italy");

    post.write(
        "Tern",
        &format!(
            "SIGNON Tvienna {}\nRESIGN",
            post.mail("Tern", "welcome").password()
        ),
    );
    let players = post.desk().overview(&Reader::Spectator).powers;
    assert_eq!(
        players
            .iter()
            .filter(|standing| standing.player.is_some())
            .count(),
        5
    );
}

#[test]
fn results_in_njudges_style_have_its_subject_and_head() {
    let post = Post::new(&[("notation", "njudge")]);
    post.say("Finch", "A Mar - Spa");
    (0..3).for_each(|_| post.judge());
    let fall = post.mail("Finch", "CHAN:Vienna - F1901M Results");
    assert!(
        fall.text
            .contains(":: Judge: CHAN  Game: Vienna  Variant: Standard\n:: Deadline: F1901B "),
        "{}",
        fall.text
    );
    post.mail("Finch", "CHAN:Vienna - F1901B Results")
        .says("Adjustment orders for Winter of 1901");
}

#[test]
fn an_observer_trades_in_the_bourse_and_is_sent_its_report() {
    let post = Post::new(&[]);
    post.decree(chancery_office::Action::OpenBourse { keeps_cash: false });
    post.write("Crow", "SIGNON Ovienna just-looking");
    let order = "Sell me your secrets, and\nSELL 300 Marks\nbuy Lira";
    post.say("Crow", order)
        .says("sells 300 Marks, and buys 300 Lira");
    post.say("Crow", "Sell 900 Marks").says("at most 500 Marks");
    post.say("Finch", "Sell 5 Marks\nA Par - Bur");
    post.mail("Finch", "your message")
        .says("the Bourse is for spectators");
    post.decree(Command::Judge { force: false });
    post.drain();
    post.mail("Crow", "The Bourse of Vienna")
        .says("1.03")
        .says("sells 300 Marks");
}

#[test]
fn a_game_by_months_takes_no_date_for_its_season() {
    let post = Post::of("germany-vs-the-world", &[("Finch", "France")], &[]);
    post.say("Finch", "Paris, 4 January 2027\n\nA Pic, A Gas, F Bre")
        .says("Build A Pic");
    post.judge();
    post.say("Finch", "July 1914\nF Bre - Eng");
    post.judge();
    post.drain();
    post.say("Finch", "A Pic emb F Eng, A/F Eng-Mid")
        .says("A Pic emb F Eng");
    post.judge();
    post.mail("Finch", "August 1914").says("A/F MAO");
}

#[test]
fn para_time_is_played_by_mail() {
    let post = Post::of("para-time", &[("Finch", "Navy")], &[]);
    post.say(
        "Finch",
        "Level I\nBuild A Mun\nLevel II\nBuild F Nap\nPay 10 to Jade",
    )
    .says("That would leave 860.");
    post.judge();
    post.drain();
    post.say("Finch", "I: A Mun - Bur, Build T Ber")
        .says("I: Build T Ber");
    post.judge();
    post.mail("Finch", "Spring 1901")
        .says("The account of Navy");
}

#[test]
fn a_notice_of_retreats_names_the_dislodged_unit_to_its_owner() {
    let post = Post::new(&[]);
    post.say("Finch", "A Par - Bur");
    post.judge();
    post.say("Finch", "A Bur - Mun");
    post.say("Adder", "A Vie - Boh");
    post.judge();
    post.say("Finch", "A Bur - Mun");
    post.say("Adder", "A Boh S A Bur - Mun");
    post.judge();
    let due = "A Mun must retreat or disband.";
    post.mail("Grebe", "Spring 1902").says(due);
    post.mail("Finch", "Spring 1902").omits(due);
}

#[test]
fn a_private_game_answers_its_players_and_nobody_else() {
    let post = Post::new(&[]);
    post.write("Crow", "SIGNON Ovienna just-looking");
    post.say("Crow", "SET REMINDERS");
    let edit = chancery_office::Edit {
        key: "visibility".to_owned(),
        value: "private".to_owned(),
        was: None,
    };
    post.decree(chancery_office::Action::ChangeSettings(vec![edit]));
    post.decree(chancery_office::Action::SetOpen(true));
    post.drain();

    let answers = |text: &str| {
        post.write("Hotel", text);
        Vec::from_iter(post.drain().iter().map(crate::Mail::words))
    };
    for command in [
        "LIST {}",
        "HISTORY {}",
        "SUMMARY {}",
        "SIGNON O{} just-looking",
        "SIGNON ?{} open-sesame",
    ] {
        assert_eq!(
            answers(&command.replace("{}", "Vienna")),
            answers(&command.replace("{}", "Vianne")),
            "{command}"
        );
    }
    assert!(!answers("LIST").concat().contains("Vienna"));
    post.say("Finch", "A Par - Bur").says("A Par - Bur");
    post.say("Finch", "LIST")
        .says("Vienna: Standard, Spring 1901");
    post.judge();
    let told = Vec::from_iter(post.drain().into_iter().map(|mail| mail.to));
    assert!(
        told.contains(&"finch@example.org".to_owned())
            && !told.contains(&"crow@example.org".to_owned())
    );
}

#[test]
fn the_players_vote_by_mail_for_more_time() {
    let post = Post::new(&[]);
    let deadline = post.desk().deadline().unwrap();
    for (name, _) in PLAYERS {
        post.say(name, "set extend 2 Days");
    }
    assert_eq!(
        post.desk().deadline(),
        Some(deadline + jiff::SignedDuration::from_hours(48))
    );
    post.say("Finch", "SET RESUME").says("not paused");
}
