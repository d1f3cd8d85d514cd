use crate::misses::woolworth;
use crate::*;

fn write(
    story: &mut Story,
    name: &str,
    power: &str,
    dateline: Option<&str>,
    signed: Option<bool>,
) -> Result<(), DeskError> {
    let (power, dateline) = (
        story.desk.variant().power(power),
        dateline.map(str::to_owned),
    );
    story.try_as(
        name,
        Command::Press {
            power,
            dateline,
            signed,
            text: "We come in peace.".into(),
        },
    )
}

#[test]
fn each_colour_of_press() {
    for (color, dateline, signed, result) in [
        ("white", Some("Paris"), None, Ok("Paris, signed by France:")),
        ("white", None, Some(false), Err(DeskError::PressIsSigned)),
        ("grey", Some("Geneva"), None, Ok("Geneva, unsigned:")),
        ("grey", None, None, Ok("Signed by France:")),
        (
            "grey",
            Some("(berlin)"),
            None,
            Err(DeskError::ForeignDateline),
        ),
        (
            "grey",
            Some("The German court"),
            Some(true),
            Err(DeskError::ForeignDateline),
        ),
        ("black", Some("Berlin"), None, Ok("Berlin, unsigned:")),
        ("none", None, None, Err(DeskError::NotInThisGame("press"))),
    ] {
        let mut story = Story::new(&format!("by-hand press={color}"));
        assert_eq!(
            write(&mut story, "Fay", "France", dateline, signed),
            result.clone().map(drop)
        );
        assert_eq!(story.desk.pending_press(&story.reader("Gus")), []);
        let report = story.judge();
        result
            .iter()
            .for_each(|head| check(&report, &[&format!("PRESS {head} We come in peace.")]));
        check(&story.judge(), &["!peace"]);
    }
}

#[test]
fn spectators_write_only_where_they_may() {
    assert!(write(&mut Story::new("by-hand"), "Sam", "", None, None).is_err());
    let mut story = Story::new("by-hand spectator-press=yes");
    write(&mut story, "Sam", "", None, None).unwrap();
    check(&story.judge(), &["Signed by the spectator Sam:"]);
}

#[test]
fn the_gamesmaster_cuts_withholds_and_withdraws() {
    let mut story = Story::new("by-hand");
    for dateline in ["Alpha", "Beta", "Gamma"] {
        write(&mut story, "Fay", "France", Some(dateline), None).unwrap();
    }
    story.by(
        "GM",
        Command::CutPress {
            number: 1,
            text: "We come.".into(),
        },
    );
    story.by("GM", Command::WithdrawPress { number: 2 });
    check(
        &story.judge(),
        &[
            "We come. (Cut by the gamesmaster.)",
            "!Beta",
            "!withdrawn",
            "Gamma",
        ],
    );
    story.by("GM", Command::WithdrawPress { number: 3 });
    for outlet in [story.report(&Reader::Spectator), story.mail("Gus")] {
        check(&outlet, &["has withdrawn this item", "!Gamma", "!peace"]);
    }
}

fn letter(story: &mut Story, name: &str, from: &str, to: &str) -> Result<(), DeskError> {
    story.try_as(
        name,
        Command::Letter {
            plan: String::new(),
            from: story.power(from),
            to: vec![story.power(to)],
            text: "Shall we?".into(),
        },
    )
}

#[test]
fn a_letter_reaches_only_those_who_ran_its_powers_then() {
    let mut story = Story::new("by-hand");
    letter(&mut story, "Fay", "France", "Germany").unwrap();
    check(&story.mail("Gus"), &["France to Germany: Shall we?"]);
    story.by(
        "GM",
        Command::Seat {
            power: story.power("Germany"),
            person: person("Sue"),
        },
    );
    let reads = |name| story.letters(&story.reader(name)).len();
    assert_eq!(["Fay", "Gus", "Eve", "Sue"].map(reads), [1, 1, 0, 0]);
    for mut story in [
        Story::new("by-hand letters=no"),
        Story::on("anonymity", "by-hand", ""),
    ] {
        assert_eq!(
            letter(&mut story, "Fay", "France", "Germany"),
            Err(DeskError::NotInThisGame("private letters"))
        );
    }
}

#[test]
fn a_player_with_two_powers_writes_as_either() {
    let mut story = woolworth("by-hand");
    letter(&mut story, "Ada", "Spain", "England").unwrap();
    check(
        &story.mail("Eve"),
        &["Spain to England", "!Ada", "!Austria"],
    );
}

#[test]
fn contact_details_pass_only_when_both_agree() {
    let mut story = Story::new("by-hand");
    let offer = |story: &mut Story, name, from, to| {
        story.try_as(
            name,
            Command::ShareContact {
                from: story.power(from),
                to: story.power(to),
                details: format!("{name}@example.org"),
            },
        )
    };
    let contacts = |story: &Story| story.desk.overview(&story.reader("Gus")).contacts;
    offer(&mut story, "Fay", "France", "Germany").unwrap();
    assert_eq!(contacts(&story), [""; 0]);
    offer(&mut story, "Gus", "Germany", "France").unwrap();
    assert_eq!(contacts(&story), ["Fay: Fay@example.org"]);
    assert!(
        offer(
            &mut Story::new("by-hand anonymous=yes"),
            "Fay",
            "France",
            "Germany"
        )
        .is_err()
    );
}
