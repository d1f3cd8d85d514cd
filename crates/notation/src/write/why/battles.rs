//! Who fought for a space, and why it went as it did.

use chancery_judge::{Battle, Force, Outcome, Role, Space};

use super::{Explanation, MINE, PARADOX, Why, takes_part};
use crate::write::names::capitalize;
use crate::write::{Line, list};

impl Why<'_> {
    pub(super) fn battle(self, battle: &Battle) -> Explanation {
        let mut points = Vec::new();
        for force in &battle.forces {
            points.push(capitalize(&self.force(force, battle)));
            points.extend(self.reluctance(force));
        }
        let failed = |line: &&Line| line.failure.is_some() && takes_part(line, battle);
        points.extend(
            self.lines
                .iter()
                .filter(failed)
                .filter_map(|line| self.lost_support(line)),
        );
        points.push(self.conclusion(battle));
        let mut blasts = self.report.turn.blasts().iter();
        points.extend(
            blasts
                .any(|unit| unit.space() == battle.space)
                .then(|| MINE.to_owned()),
        );
        let dislodged = self.report.turn.dislodgement_at(battle.space);
        points.extend(dislodged.map(|dislodgement| self.retreats(dislodgement)));
        let mut explanation = Explanation {
            space: self.report.variant().location_code(battle.space.into()),
            title: self.name(battle.space),
            points,
            rules: Vec::new(),
        };
        let fights = |force: &&Force| force.role != Role::Left;
        let units = battle
            .forces
            .iter()
            .filter(fights)
            .map(|force| force.unit.space());
        let helpers = self.lines.iter().filter(|line| takes_part(line, battle));
        self.cite_rules(
            units.chain(helpers.filter_map(|line| line.command.subject())),
            &mut explanation,
        );
        explanation
    }

    fn force(self, force: &Force, battle: &Battle) -> String {
        let (from, here) = (force.unit.space(), self.name(battle.space));
        let who = self.fighter(from, battle);
        let strength = match force.supporters.is_empty() {
            true => format!("strength {}, unsupported", strength(force, 0)),
            false => {
                let names = force.supporters.iter().map(|&it| self.name(it));
                format!(
                    "strength {}, supported from {}",
                    strength(force, 0),
                    list(names, "and")
                )
            }
        };
        let who = match force.is_weak {
            true => format!("{who}, coming across a weak border,"),
            false => who,
        };
        match force.role {
            Role::Attacking => format!("{who} attacks with {strength}."),
            Role::Holding => format!("{who} defends with {strength}."),
            Role::Meeting => format!("{who} meets the attack head to head with {strength}."),
            Role::Returned => format!(
                "{who} fails to leave, and defends with strength 1: a unit that is ordered to \
                 move gets no support in place."
            ),
            Role::Left => format!("{who} moves away."),
            Role::Beaten => {
                format!("{who} is dislodged head to head, so it has no effect on {here}.")
            }
            _ if self.landing(from, battle).is_some() => {
                format!("{who} never lands, because its fleet's order does not carry it there.")
            }
            _ => format!("{who} never arrives: {}", self.stranding(from)),
        }
    }

    fn stranding(self, army: Space) -> String {
        match self.verdict(army).map(|verdict| verdict.outcome) {
            Some(Outcome::Disrupted { fleet }) => {
                format!(
                    "its convoy is disrupted, because {} is dislodged.",
                    self.unit(fleet)
                )
            }
            Some(Outcome::Paradox) => format!("its convoy fails by the paradox rule. {PARADOX}"),
            _ => "no whole chain of fleets is ordered to convoy it.".to_owned(),
        }
    }

    fn reluctance(self, force: &Force) -> Option<String> {
        let names = list(force.reluctant.iter().map(|&it| self.name(it)), "and");
        force.strength().checked_sub(force.reluctant.len())?;
        let against = strength(force, force.reluctant.len());
        (!force.reluctant.is_empty()).then(|| {
            format!(
                "No power helps to dislodge its own unit, so the support from {names} only keeps \
                 rivals out. To get in, the attack has strength {against}."
            )
        })
    }

    fn lost_support(self, line: &Line) -> Option<String> {
        let (from, helped) = (line.command.subject()?, line.command.beneficiary()?);
        let why = match line.verdict.outcome {
            Outcome::Cut { by }
                if self
                    .report
                    .turn
                    .dislodgement_at(from)
                    .is_some_and(|dislodgement| dislodgement.by == Some(by)) =>
            {
                format!("the supporter is dislodged by {}", self.unit(by))
            }
            Outcome::Cut { by } => format!("it is cut by the attack of {}", self.unit(by)),
            Outcome::OrderedToMove => "that unit is ordered to move".to_owned(),
            _ => "that unit is not ordered to make this move".to_owned(),
        };
        Some(format!(
            "The support from {} for {} does not count: {why}.",
            self.name(from),
            self.unit(helped)
        ))
    }

    fn conclusion(self, battle: &Battle) -> String {
        let stays = battle
            .forces
            .iter()
            .any(|force| force.unit.space() == battle.space && force.role != Role::Left);
        let outcomes = battle
            .forces
            .iter()
            .filter(|force| force.role == Role::Attacking);
        let outcomes: Vec<_> = outcomes
            .map(|force| force.unit.space())
            .filter_map(|space| Some(self.landing(space, battle).or(self.verdict(space))?.outcome))
            .collect();
        let standoff = outcomes
            .iter()
            .any(|outcome| matches!(outcome, Outcome::Standoff { .. }))
            && outcomes.iter().all(|outcome| {
                matches!(
                    outcome,
                    Outcome::Standoff { .. } | Outcome::Outmatched { .. }
                )
            });
        match battle.winner.map(|winner| self.fighter(winner, battle)) {
            Some(winner) if stays && self.report.turn.dislodgement_at(battle.space).is_none() => {
                format!("So {winner} gets in, and the defender escapes by boarding late.")
            }
            Some(winner) if stays => {
                format!("So {winner} is the strongest, and dislodges the defender.")
            }
            Some(winner) => format!("So {winner} gets in."),
            None if outcomes.is_empty() => "So nobody gets in.".to_owned(),
            None if standoff && stays => {
                "The strongest attacks are equal and stand each other off, so the defender stays."
                    .to_owned()
            }
            None if standoff => {
                "The strongest attacks are equal, so it is a standoff and nobody gets in."
                    .to_owned()
            }
            None if outcomes.contains(&Outcome::OwnUnit) => {
                "A power cannot dislodge its own unit, so nobody gets in.".to_owned()
            }
            None => {
                "An attack must be stronger than all that opposes it, so nobody gets in.".to_owned()
            }
        }
    }
}

/// `2` or `1½`: that of `force`, without so many of its supports.
fn strength(force: &Force, without: usize) -> String {
    match (force.strength().saturating_sub(without), force.is_weak) {
        (1, true) => "½".to_owned(),
        (whole @ 2.., true) => format!("{}½", whole - 1),
        (whole, _) => whole.to_string(),
    }
}
