//! What is published comes from the stored history, and never from judging again.

use chancery_office::Export;

use crate::Desk;

#[test]
fn a_published_result_comes_from_the_log_and_not_from_the_judge() {
    let desk = Desk::new();
    desk.game("new g --player France=Fay", "");
    desk.game("submit g all", "France: A Par - Bur\nGermany: A Mun - Bur");
    assert!(!desk.game("judge g", "").contains("A Mun is stronger"));
    // As if an older judge had given another reason.
    let export = desk
        .game("export g", "")
        .replace(r#"{"standoff":{"with""#, r#"{"outmatched":{"by""#);
    let export = Export::read(&export).unwrap().unwrap().signed().unwrap();
    desk.game(
        "import --name older",
        &serde_json::to_string(&export).unwrap(),
    );
    assert!(desk.game("report older", "").contains("A Mun is stronger"));
}
