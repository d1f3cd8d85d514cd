//! What a power would want to hear before it is too late. Nothing here rests on another power's
//! orders, so it gives none of them away.

use chancery_game::View;
use chancery_game::mechanics::SpecialVerdict;
use chancery_judge::{Command, Illegal, Outcome, PhaseKind, Power, Source, Verdict};

use super::{Entry, Reading, suggest};
use crate::read::written::{Action, Assertion, Section};
use crate::write::{count, list};
use crate::{Problem, Sheet, Span};

pub(crate) const ILLEGAL: &str = "this order is illegal";

pub(super) fn add(sheet: &Sheet, section: &Section, view: View, reading: &mut Reading) {
    let (turn, supposed) = (
        view.rehearse(&reading.orders),
        view.supposing(&reading.orders).0,
    );
    let (view, orders, verdicts) = (
        supposed.full_view(),
        reading.orders.standard(),
        turn.verdicts(),
    );
    for verdict in turn.specials() {
        let written = reading
            .specials
            .iter()
            .find(|special| special.0 == verdict.order);
        let warning = about_special(sheet, verdict, written.map(|it| it.1.clone()));
        reading.problems.extend(warning);
    }
    let mut warned = vec![false; orders.len()];
    for entry in &reading.entries {
        let Some(index) = entry.order else { continue };
        // A report that prints the failure already knows of it.
        let known = entry.written.claims(|assertion| {
            matches!(
                assertion,
                Assertion::Void | Assertion::Illegal | Assertion::NoSuchUnit
            )
        });
        if !std::mem::replace(&mut warned[index], true) && !known {
            let suggests = reading.problems.len() < suggest::MAX_SUGGESTIONS;
            let warning = about(sheet, view, entry, &verdicts[index], suggests);
            reading.problems.extend(warning);
        }
    }
    for power in view.variant().board().powers() {
        if !section.absent.contains(&power) {
            let warning = forgotten(sheet, view, power, verdicts, reading);
            reading.problems.extend(warning);
        }
    }
}

fn about_special(sheet: &Sheet, verdict: &SpecialVerdict, span: Option<Span>) -> Option<Problem> {
    let message = match verdict.refusal {
        Some(why) if why.is_failure() => return None,
        Some(why) => format!("{ILLEGAL}: {why}"),
        None if verdict.by_default => {
            let name = &sheet.notation.variant.power_names(verdict.order.power).name;
            let order = sheet.notation.special(verdict.order.special);
            format!("{name} has ordered too little, so the rules supply `{order}`")
        }
        None => return None,
    };
    Some(Problem::warning(span, message))
}

fn about(
    sheet: &Sheet,
    view: View,
    entry: &Entry,
    verdict: &Verdict,
    suggests: bool,
) -> Option<Problem> {
    if matches!(verdict.order.command, Command::Unclear { .. }) {
        return None;
    }
    let warning = Problem::warning(
        entry.written.span.clone(),
        super::trouble(sheet.notation, view, verdict)?.words,
    );
    let is_slip = match verdict.outcome {
        Outcome::Illegal(Illegal::NoBuildDue | Illegal::NoRemovalDue) => false,
        Outcome::Illegal(Illegal::CannotPay | Illegal::InDebt | Illegal::OtherwiseOrdered) => false,
        outcome => matches!(outcome, Outcome::Illegal(_)),
    };
    let help = (suggests && is_slip).then(|| suggest::nearest(sheet, view, entry));
    Some(warning.with_help(help.flatten()))
}

/// How many builds or removals `power` has to order, and which they are.
pub(crate) fn adjustments(view: View, power: Power) -> (usize, &'static str) {
    let is_free = view.variant().has_purse();
    let due = if is_free {
        0
    } else {
        view.situation().adjustments_due(power)
    };
    (
        due.unsigned_abs(),
        if due > 0 { "build" } else { "removal" },
    )
}

/// The units that `power` left without an order, and the builds that it left unmade.
fn forgotten(
    sheet: &Sheet,
    view: View,
    power: Power,
    verdicts: &[Verdict],
    reading: &Reading,
) -> Option<Problem> {
    let name = &view.variant().power_names(power).name;
    let own = || {
        verdicts
            .iter()
            .filter(|verdict| verdict.order.power == power)
    };
    let entries = || {
        reading
            .entries
            .iter()
            .filter(|entry| entry.power == Some(power))
    };
    let is_silent = entries().next().is_none()
        && reading
            .specials
            .iter()
            .all(|special| special.0.power != power);
    let message = match view.phase().kind() {
        _ if !view.situation().awaits(power) => return None,
        _ if is_silent => format!("{name} has no orders"),
        PhaseKind::Adjustment => {
            let (due, what) = adjustments(view, power);
            let made = |verdict: &&Verdict| {
                verdict.outcome.succeeded() && verdict.source != Source::Default
            };
            let made = own().filter(made).count();
            (made < due)
                .then(|| format!("{name} has ordered {made} of its {}", count(due, what)))?
        }
        PhaseKind::Movement | PhaseKind::Retreat => {
            let noted: Vec<_> = entries()
                .filter(|entry| matches!(entry.written.action, Action::Unordered))
                .collect();
            let defaults = own().filter(|verdict| verdict.source == Source::Default);
            let spaces = defaults.filter_map(|verdict| verdict.order.command.subject());
            let spaces =
                spaces.filter(|&space| noted.iter().all(|entry| entry.unit != Some(space)));
            let units = spaces.filter_map(|space| view.situation().actor_at(space));
            let units: Vec<_> = units
                .map(|unit| sheet.notation.unit_in(view.position(), unit))
                .collect();
            (!units.is_empty()).then(|| format!("{name} has no order for {}", list(units, "or")))?
        }
    };
    Some(Problem::warning(None, message))
}
