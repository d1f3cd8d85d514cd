use crate::misses::woolworth;
use crate::*;

const THREE: &str = "Spring 1910\nFrance: A Par. Owns: Par.\nGermany: A Mun. Owns: Mun.\nItaly: A Rom. Owns: Rom.
    Austria: Owns: nothing.\nEngland: Owns: nothing.\nRussia: Owns: nothing.\nTurkey: Owns: nothing.";

fn propose(story: &mut Story, motion: Motion) -> Result<(), DeskError> {
    story.try_as(
        "Fay",
        Command::Propose {
            power: story.power("France"),
            motion,
        },
    )
}

fn vote(story: &mut Story, name: &str, power: &str, yes: bool) -> Result<(), DeskError> {
    story.try_as(
        name,
        Command::Vote {
            power: story.power(power),
            number: 1,
            yes,
        },
    )
}

fn ending(story: &Story) -> Option<String> {
    story.desk.overview(&Reader::Spectator).ending
}

pub const NEARLY_WON: &str = "Fall 1909\nFrance: A Bur. Owns: home, Lon, Edi, Lvp, Spa, Por, Tun, Rom, Nap, Ven, Hol, Den, Nwy, Swe, Kie.";

#[test]
fn a_win_ends_the_game_with_its_report() {
    let mut story = Story::at("by-hand", NEARLY_WON);
    story.order("France", "A Bur - Bel");
    check(&story.judge(), &["The game is over. Won by France."]);
    insta::assert_snapshot!(
        story
            .desk
            .end_game(&Reader::Spectator)
            .unwrap()
            .doc()
            .plain()
    );
    assert_eq!(
        story.try_as("GM", Command::Judge { force: true }),
        Err(DeskError::Over)
    );
}

#[test]
fn a_draw_needs_every_survivor_and_ends_the_game_at_once() {
    let mut story = Story::at("by-hand", THREE);
    propose(&mut story, Motion::Draw(vec![])).unwrap();
    assert_eq!(
        vote(&mut story, "Tom", "Turkey", false),
        Err(DeskError::NoVote)
    );
    vote(&mut story, "Gus", "Germany", true).unwrap();
    assert_eq!(
        story.desk.overview(&story.reader("Ivo")).proposals[0].votes,
        []
    );
    assert_eq!(ending(&story), None);
    vote(&mut story, "Ivo", "Italy", true).unwrap();
    check(
        &story.mail("Ada"),
        &["has passed", "Drawn by France, Germany and Italy."],
    );
}

#[test]
fn a_proposal_stays_open_for_a_full_deadline_and_only_its_outcome_is_told() {
    for (missing, veto, outcome) in [
        ("no", false, "has failed"),
        ("yes", false, "has passed"),
        ("yes", true, "has failed"),
    ] {
        let mut story = Story::at(&format!("by-hand missing-vote={missing}"), THREE);
        propose(&mut story, Motion::Draw(vec![])).unwrap();
        vote(&mut story, "Gus", "Germany", !veto).unwrap();
        story.all_hold_but("");
        check(
            &story.judge(),
            &["Proposal 1 is a draw among all the survivors", "!has "],
        );
        story.all_hold_but("");
        check(&story.judge(), &[outcome, "!votes"]);
    }
}

#[test]
fn a_draw_of_a_named_few_and_a_concession() {
    let mut story = Story::at("by-hand", THREE);
    let two = Motion::Draw(vec![story.power("France"), story.power("Italy")]);
    assert_eq!(
        propose(&mut story, two.clone()),
        Err(DeskError::DrawIncludesAll)
    );
    for (motion, result) in [
        (two, "Drawn by France and Italy."),
        (
            Motion::Concession(story.power("Italy")),
            "Conceded to Italy.",
        ),
    ] {
        let mut story = Story::at("by-hand draws=named", THREE);
        story.by(
            "GM",
            Command::DeclareDisorder {
                power: story.power("Germany"),
            },
        );
        propose(&mut story, motion).unwrap();
        assert_eq!(
            vote(&mut story, "Gus", "Germany", false),
            Err(DeskError::NoVote)
        );
        vote(&mut story, "Ivo", "Italy", true).unwrap();
        assert_eq!(ending(&story).unwrap(), result);
    }
}

#[test]
fn a_game_may_end_at_a_set_year() {
    let mut story = Story::at("by-hand last-year=1910", THREE);
    story.judge();
    assert_eq!(ending(&story), None);
    story.order("France", "A Par - Bre");
    check(
        &story.judge(),
        &["Drawn after its last year by France, Germany and Italy."],
    );
}

#[test]
fn woolworth_players_have_one_vote_and_their_secret_powers_stay_secret() {
    let mut story = woolworth("by-hand");
    propose(&mut story, Motion::Draw(vec![])).unwrap();
    for (name, power) in [
        ("Ada", "Spain"),
        ("Eve", "England"),
        ("Gus", "Germany"),
        ("Ivo", "Italy"),
    ] {
        vote(&mut story, name, power, true).unwrap();
    }
    let report = |story: &Story| flat(&story.desk.end_game(&Reader::Spectator).unwrap().doc());
    check(
        &report(&story),
        &[
            "Drawn by Austria, England, France, Germany and Italy",
            "Austria: Ada",
            "!Spain: Ada",
        ],
    );
    story.by(
        "Ada",
        Command::Reveal {
            power: story.power("Spain"),
        },
    );
    check(&report(&story), &["Spain: Ada", "!Turkey: Eve"]);
}

#[test]
fn the_end_lifts_the_fog_from_every_season() {
    let mut story = Story::on("blind", "by-hand", "");
    story.order("France", "A Par - Bur");
    check(&story.judge(), &["!Bur"]);
    let spring = story.desk.report(None).unwrap();
    story.by(
        "GM",
        Command::Cancel {
            reason: "The zine has folded.".into(),
        },
    );
    check(
        &story.report(&Reader::Spectator),
        &["Cancelled: The zine has folded."],
    );
    check(
        &story.report_of(spring, &Reader::Spectator),
        &["A Par - Bur succeeds"],
    );
}
