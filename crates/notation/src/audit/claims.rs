//! Checks what a report prints beside each order.

use chancery_game::View;
use chancery_judge::{Command, Dislodgement, Location, Outcome, PhaseKind, Verdict};

use super::{Auditor, Page};
use crate::Reading;
use crate::read::written::{Assertion, Claim, Evidence, Name};
use crate::write::{Failure, list};

impl Auditor<'_> {
    pub(super) fn check_claims(&mut self, page: Page, reading: &Reading, view: View) {
        let Some(turn) = view.last_turn() else { return };
        let results = self.notation.results(view);
        let mut worded = vec![None; reading.orders.len()];
        for (verdict, order, result) in &results {
            if let chancery_judge::Source::Given(index) = verdict.source {
                worded[index] = Some((*verdict, order, result));
            }
        }
        let moves = turn.phase().kind() == PhaseKind::Movement;
        for entry in reading
            .entries
            .iter()
            .filter(|it| !(moves && it.written.afterthought))
        {
            let unit = entry.unit.and_then(|space| turn.before().unit_at(space));
            let standing = unit
                .and_then(|unit| turn.verdict_for(unit))
                .filter(|_| moves);
            let standing = || results.iter().find(|it| Some(it.0) == standing);
            let found = entry.order.and_then(|index| worded[index]);
            let Some((verdict, order, result)) =
                found.or_else(|| standing().map(|it| (it.0, &it.1, &it.2)))
            else {
                continue;
            };
            if entry.written.fault.is_some() {
                continue;
            }
            let dislodged = entry.unit.and_then(|space| turn.dislodgement_at(space));
            let claims = &entry.written.claims;
            if let Some(claim) = claims
                .iter()
                .find(|it| !holds(&it.what, verdict, dislodged))
            {
                let truth = match (&claim.what, dislodged) {
                    (Assertion::Retreats(_) | Assertion::Destroyed, Some(it)) => self.retreats(it),
                    (Assertion::Retreats(_) | Assertion::Destroyed | Assertion::Dislodged, _) => {
                        "it is not dislodged".to_owned()
                    }
                    _ => format!("the result is: {result}"),
                };
                let message = format!("`{order}` is {}, but by the rules {truth}", printed(claim));
                self.flag(page, claim.span.clone(), message);
            } else if let (false, true, Outcome::Illegal(why)) =
                (moves, claims.is_empty(), verdict.outcome)
                && !matches!(
                    verdict.order.command,
                    Command::Unclear { .. } | Command::Waive
                )
            {
                let message = format!("`{order}` is printed as made, but it is illegal: {why}");
                self.flag(page, entry.written.span.clone(), message);
            }
        }
    }

    fn retreats(&self, dislodged: &Dislodgement) -> String {
        let open = dislodged.retreats.iter().map(|&to| self.notation.place(to));
        match dislodged.retreats.is_empty() {
            true => "it has no retreat".to_owned(),
            false => format!("it can retreat to {}", list(open, "or")),
        }
    }
}

fn holds(claim: &Assertion, verdict: &Verdict, dislodged: Option<&Dislodgement>) -> bool {
    use Failure::*;
    let failure = Failure::of(verdict.outcome);
    let is = |kinds: &[Failure]| failure.is_some_and(|it| kinds.contains(&it));
    match claim {
        Assertion::Succeeded => failure.is_none(),
        Assertion::Failed => failure.is_some(),
        // A support that was void anyway may also have been attacked.
        Assertion::Cut => is(&[Cut, NotSoOrdered, OrderedToMove]),
        Assertion::Undisturbed => !is(&[Cut, Disrupted, Dislodged]),
        Assertion::Void => failure.is_some() && !is(&[Bounced, Cut, Disrupted, Dislodged]),
        Assertion::Illegal => !verdict.outcome.counted() || is(&[NoConvoy]),
        Assertion::NoSuchUnit => !verdict.outcome.counted(),
        Assertion::Dislodged | Assertion::Destroyed if is_retreat(verdict.order.command) => {
            let disbands = matches!(verdict.order.command, Command::Disband { .. });
            matches!(claim, Assertion::Dislodged) || failure.is_some() || disbands
        }
        Assertion::Dislodged => dislodged.is_some(),
        Assertion::Destroyed => dislodged.is_some_and(|it| it.retreats.is_empty()),
        Assertion::Retreats(names) => dislodged.is_some_and(|it| same_places(names, &it.retreats)),
    }
}

fn is_retreat(command: Command) -> bool {
    matches!(command, Command::Retreat { .. } | Command::Disband { .. })
}

/// A name with no coast stands for every coast.
fn same_places(names: &[Name], open: &[Location]) -> bool {
    let means = |name: &Name, place: &Location| {
        name.readings.contains(&place.space) && name.coast.is_none_or(|it| Some(it) == place.coast)
    };
    names
        .iter()
        .all(|name| open.iter().any(|place| means(name, place)))
        && open
            .iter()
            .all(|place| names.iter().any(|name| means(name, place)))
}

fn printed(claim: &Claim) -> String {
    let what = match claim.what {
        Assertion::Succeeded => "as succeeding",
        Assertion::Failed => "as failing",
        Assertion::Cut => "as cut",
        Assertion::Undisturbed => "as uncut",
        Assertion::Void => "as void",
        Assertion::Illegal => "as illegal",
        Assertion::NoSuchUnit => "as having no such unit",
        Assertion::Dislodged => "as dislodged",
        Assertion::Destroyed => "as destroyed",
        Assertion::Retreats(_) => "with these retreats",
    };
    match claim.shown_by {
        Evidence::Mark => format!("printed {what}"),
        Evidence::NameCase | Evidence::VerbCase => format!("printed {what} (by its letter case)"),
    }
}
