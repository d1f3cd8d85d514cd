use crate::*;

fn correction(orders: Option<&str>, position: Option<Setup>) -> Command {
    let (reason, orders) = ("A slip.".to_owned(), orders.map(str::to_owned));
    Command::Correct(Box::new(Correction {
        reason,
        orders,
        position,
        ..Correction::default()
    }))
}

#[test]
fn an_extension_outlives_a_correction_and_a_change_to_other_seasons() {
    let mut story = Story::new("weekly");
    story.all_hold_but("");
    story.judge();
    story.by("GM", Command::SetDeadline(story.moment("2027-03-01 18:00")));
    story.by("GM", correction(Some("France: A Par - Pic"), None));
    story.by(
        "GM",
        Command::Configure(Box::new(settings("weekly retreats=every 3 days"))),
    );
    story.by(
        "GM",
        Command::Configure(Box::new(settings("weekly moves=Fridays at 19:00"))),
    );
    story.assert_deadline("2027-03-01 18:00");
}

#[test]
fn a_corrected_position_changes_only_what_it_lists() {
    let mut story = Story::new("by-hand");
    let sheet = story
        .desk
        .notation()
        .read("Spring 1901\nFrance: A Pic, A Mar, F Bre. Owns: home, Mun.")
        .unwrap();
    let position = sheet
        .listed_position(story.desk.rulebook().rules())
        .unwrap();
    story.by("GM", correction(None, Some(position)));
    check(&story.units("France"), &["A PIC", "!A PAR"]);
    let counts = ["France", "Germany", "Russia"]
        .map(|text| (story.standing(text).units, story.standing(text).centers));
    assert_eq!(counts, [(3, 4), (3, 2), (4, 4)]);
}

#[test]
fn a_position_that_was_put_right_outlives_another_correction() {
    let mut story = Story::new("by-hand");
    story.order("France", "A Par - Bur");
    story.judge();
    let sheet = story
        .desk
        .notation()
        .read("Fall 1901\nGermany: A Ber, A Mun, A Kie")
        .unwrap();
    let position = sheet
        .listed_position(story.desk.rulebook().rules())
        .unwrap();
    story.by("GM", correction(None, Some(position)));
    story.by("GM", correction(Some("France: A Par - Pic"), None));
    check(
        &(story.units("Germany") + &story.units("France")),
        &["A KIE", "A PIC"],
    );
}

#[test]
fn a_corrected_build_replaces_the_wrong_one() {
    let mut story = Story::at(
        "by-hand",
        "Winter 1901\nFrance: A Spa, F Por, A Bur. Owns: home, Spa, Por.",
    );
    story.order("France", "Build A Par");
    story.judge();
    story.by("GM", correction(Some("France: Build F Bre"), None));
    check(&story.units("France"), &["F BRE", "!A PAR"]);
    story.by("GM", correction(Some("France: Build A Par, F Mar"), None));
    story.by("GM", correction(Some("France: Build A Mar"), None));
    check(&story.units("France"), &["A PAR", "A MAR", "!F BRE"]);
    let refusal = story.try_as("GM", correction(Some("France: Build F Bre"), None));
    assert_eq!(refusal, Err(DeskError::PartAdjustment("France".to_owned())));
}

#[test]
fn a_game_that_everybody_has_left_stops() {
    let mut story = Story::new("weekly first-season-waits=no");
    story.wait_until("2029-01-01");
    assert_eq!((story.phase().as_str(), story.desk.due()), ("S1902M", None));
    check(&story.mail("GM"), &["Every player has left"]);
}

#[test]
fn a_deadline_that_a_wrong_clock_set_is_set_again() {
    let mut story = Story::new("weekly");
    let (now, deadline) = (story.now, story.desk.deadline());
    story.now = utc("2028-01-04 12:00");
    story.tick();
    assert!(story.desk.deadline() > Some(story.now));
    for (moment, is_mended) in [(utc("1970-01-01"), false), (now, true)] {
        story.now = moment;
        story
            .request(Request::new(Actor::Clock, Command::MendClock))
            .unwrap();
        assert_eq!(story.desk.deadline() == deadline, is_mended);
    }
}

#[test]
fn an_orphans_past_must_be_possible_and_its_seats_known() {
    let adopt = |variant: &str, centers: &[(u32, usize)]| {
        let variant = Variant::built_in(variant).unwrap();
        let mut founding = Founding::new(
            variant.adapt(Rulebook::new(variant.preset())),
            settings("by-hand"),
            7,
        );
        let mut setup = Setup::default();
        setup.phase = Some("S1903M".to_owned());
        founding.position = Some(
            setup
                .start(variant.clone(), founding.rulebook.rules())
                .unwrap(),
        );
        let past = Past {
            centers: centers.iter().copied().collect(),
            ..Past::default()
        };
        (founding.is_orphan, founding.past) = (
            true,
            vec![(variant.power("France").unwrap(), past, String::new())],
        );
        let opened = Desk::open(
            "Test",
            Arc::new(Notation::new(variant)),
            founding,
            Context::at(utc("2027-01-04")),
        );
        opened.map_or_else(|error| error.to_string(), |_| "adopted".to_owned())
    };
    check(&adopt("standard", &[(1901, 5), (1902, 6)]), &["adopted"]);
    check(
        &adopt("standard", &[(1901, 99)]),
        &["more than the board's 34"],
    );
    check(
        &adopt("standard", &[(1903, 5)]),
        &["1903 is not a year that has been played"],
    );
    check(&adopt("woolworth-ii", &[]), &["cannot be dealt again"]);
}
