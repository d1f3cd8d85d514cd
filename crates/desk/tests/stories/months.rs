//! Germany vs. the World, whose seasons are months.

use crate::*;

#[test]
fn from_the_placing_through_two_adjustments() {
    let mut story = Story::on("germany-vs-the-world", "weekly seasons=two", "");
    let receipt = story.order("France", "A Pic, F Bre");
    check(
        &receipt,
        &["Build A Pic", "Unless you order otherwise: Build A Mar."],
    );
    story.order("England", "F Ire, F Lon, F Edi");
    check(&story.judge(), &["June 1914", "Orders for July 1914 are"]);

    story.order("France", "F Bre - Eng, A Mar - Spa");
    check(&story.judge(), &["England is joined by F SMe."]);
    story.order("France", "A Pic emb F Eng, A/F Eng - Mid, A deb Gas");
    let receipt = story.order("France", "A Pic emb F Eng");
    check(&receipt, &["A Pic emb F Eng", "F Eng - MAO", "!deb"]);
    check(
        &story.judge(),
        &[
            "Gains Spa",
            "must land it by January 1915",
            "Orders for September 1914 are",
        ],
    );

    story.order("France", "Build A Par");
    check(&story.judge(), &["Orders for October 1914 are"]);
    story.order("France", "A MAO deb Bre");
    let receipt = story.order("France", "A/F MAO H");
    check(&receipt, &["A MAO deb Bre"]);
    check(
        &story.order("France", "A MAO H, A Spa - Por"),
        &["A MAO H", "!deb"],
    );
    story.judge();
    story.order("France", "A Por H");
    check(
        &story.judge(),
        &["Gains Por", "December 1914 and January 1915"],
    );

    story.order("France", "Build F Bre\nF Bre - Eng\nA MAO deb Mor");
    check(
        &story.judge(),
        &[
            "December 1914",
            "January 1915",
            "Orders for February 1915 are",
        ],
    );
    assert_eq!(story.units("France"), "A MOR, A PAR, A POR, F ENG, F MAO");
}

#[test]
fn the_receipt_tells_of_an_army_that_must_land_and_of_a_consent_that_is_needed() {
    let position = "July 1915\nEngland: A Yor, F Iri, A Lvp\nFrance: F Nth";
    let mut story = Story::on("germany-vs-the-world", "weekly seasons=two", position);
    let receipt = story.order("England", "A Yor emb F Nth, A Lvp emb F Iri");
    check(
        &receipt,
        &["A Yor emb F Nth (this needs the same order from both powers)"],
    );
    check(
        &story.order("France", "A Yor emb F Nth"),
        &["English A Yor emb F Nth"],
    );
    story.judge();
    assert_eq!(story.units("England"), "A IRI, A NTH, F IRI");
    while story.phase() != "NOV1915M" {
        story.all_hold_but("");
        story.judge();
    }
    let receipt = story.order("England", "A Iri deb Wal");
    check(
        &receipt,
        &["The army aboard F Nth must land now", "!F Iri must"],
    );
}
