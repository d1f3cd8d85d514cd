//! A game's house rules.

use askama::Template;
use chancery_desk::Doc;
use chancery_game::HouseRule;
use chancery_notation::{describe_preset, describe_rule, describe_ruling, rules_page};

use crate::parts::Prose;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/rules.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    procedure: Doc,
    preset: &'static str,
    /// Each rule's subject, its ruling, and whether that is the gamesmaster's own.
    rulings: Vec<(&'static str, &'static str, bool)>,
    with_examples: String,
}

impl Page<'_> {
    fn procedure(&self) -> Prose<'_> {
        let doc = &self.procedure;
        Prose { doc }
    }
}

pub fn page(at: &Table) -> Answer {
    let rulebook = at.desk.rulebook();
    let ruling = |rule: &'static HouseRule| {
        let ruling = rule.ruling_in(rulebook.rules());
        let is_own = rulebook.changes().any(|it| it == ruling);
        (describe_rule(rule), describe_ruling(ruling), is_own)
    };
    at.page(Page {
        at,
        procedure: at.desk.procedure(),
        preset: describe_preset(rulebook.preset()),
        rulings: HouseRule::all().map(ruling).collect(),
        with_examples: rules_page(&rulebook),
    })
}
