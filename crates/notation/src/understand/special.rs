//! The orders that variants add, as understood against a position.

use chancery_game::View;
use chancery_game::mechanics::SpecialOrder;
use chancery_judge::Location;

use super::meaning::prefer;
use super::{Entry, Reading};
use crate::mechanics::{Terms, choice};
use crate::read::written::{Section, WrittenSpecial};
use crate::write::list;
use crate::{Problem, Sheet};

impl Reading {
    pub(super) fn add_specials(&mut self, sheet: &Sheet, section: &Section, view: View) {
        let choices = self.entries.iter().filter_map(|it| choice_in(it, view));
        choices.for_each(|it| self.orders.push_special(it));
        for written in &section.specials {
            match understand(written, view) {
                Ok(order) if self.specials.iter().any(|it| it.0 == order) => {}
                Ok(order) => {
                    self.orders.push_special(order);
                    self.specials.push((order, written.span.clone()));
                    self.problems.extend(misspelling(sheet, written, order));
                }
                Err(problem) => self.problems.push(problem),
            }
        }
    }
}

fn choice_in(entry: &Entry, view: View) -> Option<SpecialOrder> {
    let piece = entry.written.piece.as_ref()?;
    let (space, coast) = (entry.unit?, piece.name.coast);
    choice::made_by(view, entry.power?, piece.kind, Location { space, coast })
}

fn understand(written: &WrittenSpecial, view: View) -> Result<SpecialOrder, Problem> {
    let power = written
        .power
        .ok_or_else(|| super::whose(written.span.clone()))?;
    let order = |space| {
        let special = (written.form.order)(Terms {
            space,
            ..written.terms
        })?;
        Some(SpecialOrder { power, special })
    };
    let incomplete = || Problem::error(written.span.clone(), "this order is not complete");
    let Some(name) = &written.name else {
        return order(None).ok_or_else(incomplete);
    };
    let mut spaces = name.readings.clone();
    prefer(&mut spaces, |&it| {
        order(Some(it)).is_some_and(|it| view.check_special(it).is_ok())
    });
    if let [space] = spaces[..] {
        return order(Some(space)).ok_or_else(incomplete);
    }
    let names = spaces
        .iter()
        .take(6)
        .map(|&it| view.variant().location_name(it.into()));
    let message = format!("this could mean {}", list(names, "or"));
    let problem = Problem::error(name.span.clone(), message);
    Err(problem.with_help("write more of the name".to_owned()))
}

fn misspelling(sheet: &Sheet, written: &WrittenSpecial, order: SpecialOrder) -> Option<Problem> {
    let span = written
        .name
        .as_ref()?
        .misspelt
        .then(|| written.span.clone())?;
    let meant = sheet.notation.special(order.special);
    let message = format!("`{}` was read as `{meant}`", &sheet.text[span.clone()]);
    Some(Problem::warning(span, message))
}
