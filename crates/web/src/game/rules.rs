//! A game's house rules.

use askama::Template;
use chancery_document::{Document, Html};
use chancery_game::HouseRule;
use chancery_notation::{describe_preset, describe_rule, describe_ruling, rules_page};

use crate::game_visit::GameVisit;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/rules.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    procedure: Document,
    preset: &'static str,
    /// Each rule's subject, its ruling, and whether that is the gamesmaster's own.
    rulings: Vec<(&'static str, &'static str, bool)>,
    with_examples: String,
}

pub fn page(at: &GameVisit) -> Answer {
    let rulebook = at.game.desk.rulebook();
    let ruling = |rule: &'static HouseRule| {
        let ruling = rule.ruling_in(rulebook.rules());
        let is_own = rulebook.changes().any(|other| other == ruling);
        (describe_rule(rule), describe_ruling(ruling), is_own)
    };
    at.page(Page {
        at,
        procedure: at.game.desk.procedure(),
        preset: describe_preset(rulebook.preset()),
        rulings: HouseRule::all().map(ruling).collect(),
        with_examples: rules_page(&rulebook),
    })
}
