use crate::seasons::before_the_attack;
use crate::*;

fn autumn() -> Story {
    let mut story = before_the_attack("by-hand seasons=two", "Fall 1902");
    story.judge();
    story
}

#[test]
fn spring_orders_depend_on_a_rivals_build() {
    for (build, unit) in [
        ("F StP/nc", "F ENG"),
        ("F StP/sc", "F PIC"),
        ("A StP", "F MAO"),
    ] {
        let mut story = autumn();
        let orders = "Build F Bre\nIF RUSSIA BUILDS F STP/NC\n  F Bre - Eng\n\
            ELSE IF Russia builds F StP\n  F Bre - Pic\nELSE\n  F Bre - Mao\nENDIF\nA Mar H";
        story.order("France", orders);
        insta::assert_snapshot!("branches", story.receipts()[0].doc("Test").plain());
        story.order("Russia", &format!("Build {build}"));
        check(&story.judge(), &["!IF"]);
        check(&story.units("France"), &[unit]);
    }
}

#[test]
fn each_kind_of_test() {
    for (condition, holds) in [
        ("A Bur retreats to Bel", true),
        ("German A Bur retreats to Ruh", false),
        ("Germany retreats A Bur - Bel", true),
        ("A Bur disbands", false),
        ("I own Spa", true),
        ("I don't own Bel", true),
        ("Germany owns Bel", true),
        ("German A Bel", true),
        ("French A Bel", false),
        ("German F Bel", false),
        ("NOT Germany builds A Mun", true),
        ("I own Spa AND I own Por", false),
        ("I own Por OR I own Spa", true),
        (
            "(I own Por OR I own Spa) AND NOT (Russia builds A StP AND I own Par)",
            true,
        ),
    ] {
        let mut story = autumn();
        story.order("Germany", "A Bur R Bel");
        check(
            &story.order(
                "France",
                &format!("If {condition}, A Mar - Pie; otherwise A Mar - Gas"),
            ),
            &["!NOT UNDERSTOOD", "!CHECK"],
        );
        story.judge();
        check(
            &story.units("France"),
            &[if holds { "A PIE" } else { "A GAS" }],
        );
    }
}

#[test]
fn the_first_condition_that_holds_decides_and_a_plain_order_is_the_fallback() {
    for (orders, unit) in [
        (
            "IF I own Spa:\nA Mar - Pie\nIF I own Par:\nA Mar - Gas",
            "A PIE",
        ),
        (
            "IF I own Spa THEN A Mar - Pie\nIF I own Par THEN A Mar - Gas",
            "A PIE",
        ),
        ("IF I own Spa THEN A Mar - Pie\nA Mar - Gas", "A PIE"),
        ("A Mar - Gas\nIF I own Por THEN A Mar - Pie", "A GAS"),
        (
            "IF I own Spa\nIF A Bur disbands\nA Mar - Pie\nENDIF\nELSE\nA Mar - Gas\nENDIF",
            "A PIE",
        ),
    ] {
        let mut story = autumn();
        story.order("France", orders);
        story.judge();
        check(&story.units("France"), &[unit]);
    }
}

#[test]
fn a_bad_condition_takes_no_order_under_it() {
    for (condition, cause) in [
        (
            "IF I own Spa AND I own Por OR I own Bel",
            "could be read two ways",
        ),
        (
            "IF the weather is fine",
            "not a condition that can be tested",
        ),
        ("if things go well", "not a condition that can be tested"),
        (
            "IF A Bur - Mun succeeds",
            "not a condition that can be tested",
        ),
        ("IF Russian F Nor", "this could mean"),
        ("IF I own Bur", "could never be true of Burgundy"),
        ("IF A Bur retreats to Mos", "could never be true of Moscow"),
        ("IF (I own Spa", "a `)` is missing"),
        (
            "IF NOT NOT NOT NOT NOT NOT NOT NOT NOT I own Spa",
            "at most 8 deep",
        ),
    ] {
        let receipt = autumn().order(
            "France",
            &format!("{condition}\nA Mar - Pie\nELSE\nA Mar - Gas\nENDIF\nF Spa H"),
        );
        check(&receipt, &[cause, "F Spa/sc H", "!A Mar -"]);
    }
}

#[test]
fn orders_never_depend_on_their_own_season() {
    check(
        &autumn().order("France", "IF Russia builds A StP THEN Build A Par"),
        &["nothing is built just before Winter 1902", "!Build A Par"],
    );
    check(
        &autumn().order("Germany", "IF I own Mun THEN A Bur R Mun"),
        &["cannot depend on one", "!R Mun"],
    );
}

#[test]
fn a_condition_tests_only_what_its_power_may_see() {
    let mut story = Story::on("blind", "by-hand", "");
    check(
        &story.order("France", "Fall 1901\nIF German A Ruh THEN A Par - Bur"),
        &["only what you can see"],
    );
    story.order(
        "France",
        "Fall 1901\nIF A Ruh THEN A Par - Bur ELSE A Par - Pic",
    );
    story.order("Germany", "A Mun - Ruh");
    story.judge();
    story.judge();
    check(&story.units("France"), &["A PIC"]);
}

#[test]
fn under_fog_a_condition_tests_what_is_in_sight() {
    for (condition, goal) in [
        ("German A Mun", "A PAR"),
        ("A Bur", "A PIC"),
        ("German A Bur", "A PIC"),
    ] {
        let mut story = Story::on("fog-of-war", "by-hand", "");
        story.order(
            "France",
            &format!("Fall 1901\nIF {condition} THEN A Par - Pic ELSE A Par H"),
        );
        story.order("Germany", "A Mun - Bur\nA Ber - Mun\nF Kie - Hol");
        story.judge();
        story.judge();
        check(&story.units("France"), &[goal]);
    }
}

#[test]
fn prose_with_an_if_in_it_is_no_condition() {
    let receipt = autumn().order(
        "France",
        "If you have time, please send me the map.\nA Mar - Pie",
    );
    check(&receipt, &["A Mar - Pie", "!NOT UNDERSTOOD"]);
}
