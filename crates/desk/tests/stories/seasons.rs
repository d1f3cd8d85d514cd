use crate::*;

/// Germany's army in Burgundy is about to be dislodged, and Belgium is empty.
pub fn before_the_attack(settings: &str, season: &str) -> Story {
    let position = "France: A Par, A Mar, F Spa/sc. Owns: home.\n\
        Germany: A Bur, A Ber, F Kie. Owns: home.\n\
        Russia: A Swe, A War, A Mos, F Sev.";
    let mut story = Story::at(settings, &format!("{season}\n{position}"));
    story.order("France", "A Par - Bur S by A Mar");
    story
}

fn rounds(settings: &str) -> Vec<String> {
    let mut story = before_the_attack(settings, "Spring 1902");
    let mut rounds = Vec::new();
    while story.desk.phase().year() == 1902 {
        rounds.push(story.desk.overview(&Reader::Spectator).seasons.join(" "));
        if rounds.last().unwrap().contains("F1902M") {
            story.order("Germany", "A Mun - Bur S by A Ruh");
        }
        if rounds.last().unwrap().contains("S1902R") {
            story.order("Germany", "A Bur R Ruh");
        }
        if rounds.len() == 1 {
            story.order("Germany", "A Ber - Mun");
        }
        story.judge();
    }
    rounds
}

#[test]
fn a_year_has_five_deadlines_or_three_or_two() {
    assert_eq!(
        rounds("by-hand"),
        ["S1902M", "S1902R", "F1902M", "F1902R", "W1902A"]
    );
    assert_eq!(
        rounds("by-hand seasons=three"),
        ["S1902M", "S1902R F1902M", "F1902R W1902A"]
    );
    assert_eq!(
        rounds("by-hand seasons=two"),
        ["S1902M", "S1902R F1902M", "F1902R W1902A S1903M"]
    );
    assert_eq!(
        rounds("by-hand seasons=british"),
        ["S1902M S1902R", "F1902M F1902R W1902A"]
    );
}

#[test]
fn a_season_with_nothing_to_decide_is_skipped() {
    let mut story = Story::new("by-hand");
    story.judge();
    story.judge();
    assert_eq!(story.phase(), "S1902M");
}

#[test]
fn one_message_holds_autumn_winter_and_spring() {
    let mut story = before_the_attack("by-hand seasons=two", "Fall 1902");
    check(
        &story.judge(),
        &[
            "Supply centres, before retreats",
            "If A Bur retreats to Bel, Germany gains that centre.",
            "Orders are now due for Fall 1902 Retreats, Winter 1902 and Spring 1903.",
        ],
    );
    let receipt = story.order(
        "Germany",
        "A Bur - Bel\nBuild A Mun\nA Bel - Hol, A Mun - Ruh",
    );
    check(
        &receipt,
        &[
            "FALL 1902 RETREATS A Bur R Bel",
            "WINTER 1902 Build A Mun",
            "SPRING 1903 A Bel - Hol",
        ],
    );
    story.judge();
    assert_eq!(
        (story.phase(), story.units("Germany")),
        ("F1903M".into(), "A BER, A HOL, A RUH, F KIE".into())
    );
}

#[test]
fn three_requests_separate_winter() {
    for (requests, next) in [(2, "F1903M"), (3, "S1903M")] {
        let mut story = before_the_attack("by-hand seasons=two", "Fall 1902");
        story.judge();
        story.order(
            "France",
            "Build F Bre\nIF Russia builds F StP/nc THEN F Bre - Eng ELSE F Bre - Mao",
        );
        story.order("Russia", "Build F StP/nc");
        for (name, power) in [("Fay", "France"), ("Gus", "Germany"), ("Ray", "Russia")]
            .iter()
            .take(requests)
        {
            story.by(
                name,
                Command::AskSeparation {
                    power: story.power(power),
                    asked: true,
                },
            );
        }
        assert_eq!(story.desk.overview(&Reader::Spectator).seasons.len(), 3);
        let report = story.judge();
        assert_eq!(story.phase(), next);
        if requests == 3 {
            check(&report, &["separated by request", "!Bre - Eng"]);
            story.judge();
        }
        check(&story.units("France"), &["F ENG"]);
    }
}

#[test]
fn the_first_winter_is_separate() {
    let seasons = |settings| {
        let mut story = before_the_attack(settings, "Fall 1901");
        story.judge();
        story.desk.overview(&Reader::Spectator).seasons.join(" ")
    };
    assert_eq!(seasons("american"), "F1901R W1901A");
    assert_eq!(
        seasons("american first-winter-separate=no"),
        "F1901R W1901A S1902M"
    );
}

#[test]
fn british_retreats_and_builds_are_ranked_and_only_what_was_done_is_printed() {
    let mut story = before_the_attack("by-hand seasons=british", "Fall 1902");
    story.order(
        "France",
        "F Spa/sc H\nBuild A Mar, Build F Bre, Build A Par",
    );
    let receipt = story.order(
        "Germany",
        "A Bur H, A Ber - Mun\nA Bur R Mun, Bel or Pic\nF Kie R Hel\nBuild F Ber",
    );
    check(
        &receipt,
        &["FALL 1902 RETREATS A Bur R Mun A Bur R Bel A Bur R Pic F Kie R Hel"],
    );
    check(
        &story.judge(),
        &[
            "A Bur R Bel succeeds",
            "Build F Ber succeeds",
            "Build F Bre succeeds",
            "!illegal",
            "!Hel",
            "!Build A",
        ],
    );
    assert_eq!(story.phase(), "S1903M");
}

#[test]
fn a_british_removal_names_its_unit_by_where_it_began() {
    let mut story = Story::at(
        "by-hand seasons=british",
        "Fall 1902\nFrance: A Par, A Bre, A Mar. Owns: Par, Bre.",
    );
    story.order(
        "France",
        "A Par - Pic, A Bre - Par, A Mar - Gas\nRemove A Par",
    );
    story.judge();
    assert_eq!(story.units("France"), "A GAS, A PAR");
}
