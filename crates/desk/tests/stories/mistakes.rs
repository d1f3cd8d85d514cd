use chancery_game::Ruling;

use crate::ending::NEARLY_WON;
use crate::seasons::before_the_attack;
use crate::*;

fn correct(story: &mut Story, correction: Correction) -> Result<String, DeskError> {
    let reason = "I misread it.".to_owned();
    story.try_as(
        "GM",
        Command::Correct(Box::new(Correction {
            reason,
            ..correction
        })),
    )?;
    Ok(story.report(&Reader::Spectator))
}

fn orders(text: &str) -> Correction {
    Correction {
        orders: Some(text.to_owned()),
        ..Correction::default()
    }
}

#[test]
fn a_ruling_before_judging_is_printed() {
    let mut story = Story::new("by-hand");
    story.order("England", "F Lon - Nor");
    let orders = Some((story.power("England"), "F Lon - Nth".to_owned()));
    story.by(
        "GM",
        Command::Rule {
            ruling: "`Nor` can only be the North Sea.".into(),
            orders,
        },
    );
    check(
        &story.judge(),
        &[
            "F Lon - Nth succeeds",
            "Ruling: `Nor` can only be the North Sea.",
        ],
    );
}

#[test]
fn a_correction_publishes_an_erratum_and_keeps_both_versions() {
    let mut story = Story::new("weekly");
    story.all_hold_but("France");
    story.order("France", "A Par - Pic, F Bre - Mao");
    story.by(
        "Fay",
        Command::Press {
            power: Some(story.power("France")),
            dateline: None,
            signed: None,
            text: "Onward!".into(),
        },
    );
    story.wait_until("2027-01-13 12:00");
    story.file("Fay", "France", OrderKind::Orders, "A Pic - Bel");
    story.by(
        "Fay",
        Command::Ready {
            power: story.power("France"),
            ready: true,
        },
    );

    let report = correct(&mut story, orders("France: A Par - Bur")).unwrap();
    check(
        &report,
        &[
            "Erratum for Spring 1901: I misread it.",
            "A Par - Bur succeeds",
            "F Bre - MAO succeeds",
            "Onward!",
        ],
    );
    check(
        &story.report_of(story.desk.reports()[0], &Reader::Spectator),
        &["have since been corrected", "A Par - Pic succeeds"],
    );
    check(
        &story.mail("Fay"),
        &[
            "(this order is illegal: there is no such unit) No order for A Bur",
            "checked again",
        ],
    );
    assert_eq!(story.standing("France").orders, Some(Attendance::Received));
    story.assert_deadline("2027-01-22 18:00");
    check(
        &correct(&mut story, orders("France: F Bre - Eng")).unwrap(),
        &["A Par - Bur succeeds", "F Bre - Eng succeeds"],
    );
}

#[test]
fn orders_that_were_overlooked_strike_the_miss() {
    let mut story = Story::new("by-hand");
    story.by("GM", Command::ListStandbys(vec![person("Sue")]));
    story.all_hold_but("France");
    story.judge();
    check(
        &correct(&mut story, orders("France: A Par H")).unwrap(),
        &["!NMR", "!Sue"],
    );
    assert_eq!(story.standing("France").standby, None);
}

#[test]
fn a_rule_or_a_position_can_be_corrected() {
    let mut story = Story::at("by-hand", "Spring 1902\nFrance: F Spa/nc, F Por.");
    story.order("France", "F Spa/nc - Por, F Por - Spa/sc");
    story.judge();
    let rulings = vec![Ruling::named("coastal-crawl", "allowed").unwrap()];
    correct(
        &mut story,
        Correction {
            rulings,
            ..Correction::default()
        },
    )
    .unwrap();
    assert_eq!(story.units("France"), "F POR, F SPA/SC");
    assert_eq!(story.desk.rulebook().changes().count(), 1);

    let mut position = story.setup();
    position
        .units
        .as_mut()
        .unwrap()
        .insert("ITALY".into(), vec!["A ROM".into()]);
    check(
        &correct(
            &mut story,
            Correction {
                position: Some(position),
                ..Correction::default()
            },
        )
        .unwrap(),
        &["Erratum for Fall 1902"],
    );
    assert_eq!(
        (story.phase(), story.units("Italy")),
        ("F1902M".into(), "A ROM".into())
    );
}

#[test]
fn a_mistake_stands_once_the_next_season_is_judged_unless_the_game_says_otherwise() {
    for (settings, stands) in [("by-hand", true), ("by-hand corrections=any", false)] {
        let mut story = Story::new(settings);
        let phase = Some(story.desk.phase());
        story.judge();
        story.order("Italy", "F Nap - Ion");
        story.judge();
        let result = correct(
            &mut story,
            Correction {
                phase,
                ..orders("France: A Par - Bur")
            },
        );
        assert_eq!(result.is_err(), stands);
        if !stands {
            assert_eq!(story.phase(), "F1901M");
            check(&story.judge(), &["F Nap - Ion succeeds", "A Bur unordered"]);
        }
    }
}

#[test]
fn a_correction_can_undo_a_retreat_or_a_win() {
    let mut story = before_the_attack("by-hand", "Spring 1902");
    story.judge();
    correct(&mut story, orders("France: A Mar H")).unwrap();
    assert_eq!(story.phase(), "F1902M");

    let mut story = Story::at("by-hand", NEARLY_WON);
    story.order("France", "A Bur - Bel");
    story.judge();
    correct(&mut story, orders("France: A Bur - Pic")).unwrap();
    assert_eq!(
        (story.desk.stage(), story.setup().winner),
        (&Stage::Playing, None)
    );
}
