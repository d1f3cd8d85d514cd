//! The orders that variants add, as understood against a position.

use chancery_game::View;
use chancery_game::mechanics::{Refusal, SpecialOrder};
use chancery_judge::{Location, Space};

use super::last_word::refusal;
use super::meaning::prefer;
use super::para_time::which_level;
use super::{Entry, Purpose, Reading};
use crate::mechanics::{Terms, choice};
use crate::read::written::{Action, Name, Section, WrittenSpecial};
use crate::write::list;
use crate::{Problem, Sheet};

impl Reading {
    pub(super) fn add_specials(
        &mut self,
        sheet: &Sheet,
        section: &Section,
        view: View,
        purpose: Purpose,
    ) {
        let counted = self.entries.iter().filter(|entry| {
            entry.order.is_some() || matches!(entry.written.action, Action::Unordered)
        });
        let choices = Vec::from_iter(counted.filter_map(|entry| choice_in(entry, view)));
        choices
            .into_iter()
            .for_each(|order| self.orders.push_special(order));
        // A report with levels does not list the orders in their sequence.
        let mut specials = Vec::from_iter(&section.specials);
        specials.sort_by_key(|special| special.is_marked_illegal);
        for written in specials {
            let doubt = refusal(sheet.text, &written.span, &written.standing);
            let doubt = doubt.filter(|_| !written.standing.is_given());
            match doubt.map_or_else(|| understand(written, view), Err) {
                Ok(order) if self.specials.iter().any(|special| special.0 == order) => {}
                Ok(order) => {
                    if purpose == Purpose::Orders && !written.is_marked_illegal {
                        self.drop_rivals(order, written);
                    }
                    self.specials.push((order, written.span.clone()));
                    self.problems.extend(misspelling(sheet, written, order));
                }
                Err(problem) => self.problems.push(problem),
            }
        }
        (self.specials.iter()).for_each(|special| self.orders.push_special(special.0));
    }

    /// Of two orders that cannot stand together, the later counts.
    fn drop_rivals(&mut self, order: SpecialOrder, written: &WrittenSpecial) {
        let concern = order.special.concern();
        let is_rival = |it: &mut (SpecialOrder, _)| {
            it.0.power == order.power && it.0.special.concern() == concern
        };
        if !concern.may_repeat() && self.specials.extract_if(.., is_rival).count() > 0 {
            let message = "this replaces another order, which cannot stand beside it";
            self.problems
                .push(Problem::warning(written.span.clone(), message));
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
    let variant = view.variant();
    let mut orders = Vec::new();
    for space in readings(written.name.as_ref()) {
        let level = space.and_then(|space| variant.level_of(space));
        let level = level.filter(|_| written.goal.as_ref().is_some_and(|name| !name.has_level));
        for goal in readings(written.goal.as_ref()) {
            let goal =
                goal.map(|goal| level.map_or(goal, |level| variant.counterpart(goal, level)));
            let special = (written.form.order)(Terms {
                space,
                goal,
                ..written.terms
            });
            orders.extend(special.map(|special| SpecialOrder { power, special }));
        }
    }
    orders.sort_unstable();
    orders.dedup();
    prefer(&mut orders, |&it| view.check_special(it).is_ok());
    for absence in [
        Refusal::NoSuchPiece,
        Refusal::ForeignPiece,
        Refusal::NotForSale,
    ] {
        prefer(&mut orders, |&it| view.check_special(it) != Err(absence));
    }
    let spaces = || orders.iter().filter_map(|order| order.special.space());
    let mut levels: Vec<_> = spaces()
        .filter_map(|space| variant.level_of(space))
        .collect();
    levels.dedup();
    let mut names = written.name.iter().chain(&written.goal);
    match (&orders[..], names.rfind(|name| name.readings.len() > 1)) {
        (&[order], _) => Ok(order),
        _ if levels.len() > 1 => Err(which_level(written.span.clone(), &levels)),
        (_, Some(name)) => {
            let mut meant = name.readings.clone();
            prefer(&mut meant, |&space| spaces().any(|other| other == space));
            let meant = meant
                .iter()
                .take(6)
                .map(|&it| variant.location_name(it.into()));
            let problem = Problem::error(
                name.span.clone(),
                format!("this could mean {}", list(meant, "or")),
            );
            Err(problem.with_help("write more of the name".to_owned()))
        }
        _ => Err(Problem::error(
            written.span.clone(),
            "this order is not complete",
        )),
    }
}

/// An order with no such name has one reading, which is no space.
fn readings(name: Option<&Name>) -> Vec<Option<Space>> {
    name.map_or(vec![None], |name| {
        name.readings.iter().copied().map(Some).collect()
    })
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
