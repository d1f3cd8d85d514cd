//! Play in which each power sees only its own units, its own centres and its own results.

use chancery_judge::{Outcome, Power, Source, Verdict};

use crate::Turn;
use crate::state::State;

impl State {
    pub(super) fn blindfold(&mut self, own: &[Power]) {
        self.position = self.position.part_of(own);
        self.fogged = true;
        let position = &self.position;
        self.undecided.retain(|&it| position.unit_at(it).is_some());
        self.last_turn = self.last_turn.take().map(|turn| self.own_part(turn, own));
    }

    fn own_part(&self, mut turn: Turn, own: &[Power]) -> Turn {
        let is_own = |power: Power| own.contains(&power);
        turn.before = turn.before.part_of(own);
        let then = Self {
            phase: turn.phase(),
            position: turn.before.clone(),
            ..self.clone()
        };
        let judgement = &mut turn.judgement;
        judgement.position = judgement.position.part_of(own);
        judgement.battles.clear();
        judgement
            .dislodgements
            .retain(|dislodgement| is_own(dislodgement.unit.power));
        for dislodgement in &mut judgement.dislodgements {
            dislodgement.by = None;
        }
        judgement
            .verdicts
            .retain(|verdict| is_own(verdict.order.power));
        for (nth, verdict) in judgement.verdicts.iter_mut().enumerate() {
            // Its number would count other powers' orders, and its reading rests on their units.
            if let Source::Given(index) = verdict.source {
                (verdict.source, verdict.order) = (Source::Given(nth), turn.given[index]);
            }
            then.obscure(verdict);
        }
        turn.given.retain(|order| is_own(order.power));
        turn.otherwise.clear();
        turn.specials.retain(|verdict| is_own(verdict.order.power));
        turn.judgement
            .castaways
            .retain(|castaway| is_own(castaway.army.power));
        turn.arrivals.retain(|unit| is_own(unit.power));
        turn.blasts.retain(|unit| is_own(unit.power));
        // A provisional chart would tell of others' retreats. The final one comes with them.
        turn.chart.take_if(|chart| chart.provisional);
        if let Some(chart) = &mut turn.chart {
            chart.holdings.retain(|holding| is_own(holding.power));
            chart.unowned.clear();
        }
        turn
    }

    /// Keeps the reason for a failure only if the power could have seen it coming.
    fn obscure(&self, verdict: &mut Verdict) {
        verdict.outcome = match (verdict.outcome, self.check(verdict.order)) {
            (outcome @ (Outcome::Succeeded | Outcome::Superseded), checked) => {
                verdict.order = checked.unwrap_or(verdict.order);
                outcome
            }
            (Outcome::Illegal(_), Err(why)) => Outcome::Illegal(why),
            _ => Outcome::Undisclosed,
        };
    }
}
