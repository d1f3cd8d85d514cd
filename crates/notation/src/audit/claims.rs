//! Checks what a report prints beside each order.

use chancery_game::View;
use chancery_judge::{Command, Dislodgement, Location, Outcome, PhaseKind, Source, Verdict};

use super::{Auditor, Page};
use crate::read::written::{Assertion, Claim, Evidence, Name};
use crate::write::{Failure, list};
use crate::{Reading, WordedVerdict};

impl Auditor<'_> {
    pub(super) fn check_claims(&mut self, page: Page, reading: &Reading, view: View) {
        let Some(turn) = view.last_turn() else { return };
        let results = self.notation.results(view);
        let mut given = vec![None; reading.orders.standard().len()];
        for worded in &results {
            // Retreats that were only inferred come after those that were read.
            if let Source::Given(index) = worded.verdict.source
                && let Some(slot) = given.get_mut(index)
            {
                *slot = Some(worded);
            }
        }
        let moves = turn.phase().kind() == PhaseKind::Movement;
        let entries = reading.entries.iter();
        for entry in entries.filter(|entry| !(moves && entry.written.afterthought)) {
            // A unit that is only named answers for whatever it did.
            let unit = entry.unit.and_then(|space| turn.before().unit_at(space));
            let unit = unit.filter(|unit| entry.power.is_none_or(|power| power == unit.power));
            let own = unit
                .and_then(|unit| turn.verdict_for(unit))
                .filter(|_| moves);
            let worded = entry.order.and_then(|index| given[index]);
            let worded =
                worded.or_else(|| results.iter().find(|verdict| Some(verdict.verdict) == own));
            let Some(WordedVerdict {
                verdict,
                order,
                result,
                ..
            }) = worded
            else {
                continue;
            };
            if entry.written.fault.is_some() {
                continue;
            }
            let dislodged = entry.unit.and_then(|space| turn.dislodgement_at(space));
            let claims = &entry.written.claims;
            let is_blast =
                |claim: &Claim| matches!(claim.what, Assertion::Destroyed) && turn.blew_up(verdict);
            if let Some(claim) = claims
                .iter()
                .find(|claim| !is_blast(claim) && !holds(&claim.what, verdict, dislodged))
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
    let is = |kinds: &[Failure]| failure.is_some_and(|failure| kinds.contains(&failure));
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
        Assertion::Destroyed => {
            dislodged.is_some_and(|dislodgement| dislodgement.retreats.is_empty())
        }
        Assertion::Retreats(names) => {
            dislodged.is_some_and(|dislodgement| same_places(names, &dislodgement.retreats))
        }
    }
}

fn is_retreat(command: Command) -> bool {
    matches!(command, Command::Retreat { .. } | Command::Disband { .. })
}

/// A name with no coast stands for every coast.
fn same_places(names: &[Name], open: &[Location]) -> bool {
    let means = |name: &Name, place: &Location| {
        name.readings.contains(&place.space)
            && name.coast.is_none_or(|coast| Some(coast) == place.coast)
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
