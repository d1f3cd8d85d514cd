//! Whatever is done to an export, it is refused or it can be played. The fuzzer tries many more.

use chancery_office::Office;
use chancery_testkit::{Dice, import_forgery};

#[test]
fn no_edit_to_an_export_makes_anything_panic() {
    let rounds = std::env::var("CHANCERY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (office, now) = (
        Office::open(folder.path()).unwrap(),
        "2027-01-04T12:00Z".parse().unwrap(),
    );
    let is_taken = |seed| {
        let dice = &mut Dice::new(seed);
        let edits = Vec::from_iter((0..6 + 5 * dice.below(2)).map(|_| dice.below(256) as u8));
        import_forgery(&office, &edits, now)
    };
    let taken = (0..100 * rounds).filter(|&seed| is_taken(seed)).count() as u64;
    assert!(
        (5 * rounds..95 * rounds).contains(&taken),
        "{taken} were taken"
    );
}
