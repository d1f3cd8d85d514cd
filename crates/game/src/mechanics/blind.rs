//! Play in which each power sees its own units, centres and results, and only what `fog` adds to those.

use chancery_judge::{Outcome, Power, Source, Verdict};

use super::fog::Sight;
use crate::Turn;
use crate::state::State;

impl State {
    pub(super) fn blindfold(&mut self, own: &[Power]) {
        let sight = self.sight_of(own);
        self.position = self.position.seen_by(own, |space| sight.sees(space));
        self.provinces.retain(|province| own.contains(&province.1));
        let position = &self.position;
        self.undecided.retain(|&it| position.unit_at(it).is_some());
        self.last_turn = self
            .last_turn
            .take()
            .map(|turn| self.seen_part(turn, &sight));
        self.sight = Some(sight);
    }

    fn seen_part(&self, mut turn: Turn, sight: &Sight) -> Turn {
        let is_own = |power: Power| sight.own.contains(&power);
        let witnessed = sight.witnessed(&turn);
        turn.before = turn.before.seen_by(&sight.own, |space| sight.saw(space));
        let then = Self {
            phase: turn.phase(),
            position: turn.before.clone(),
            sight: Some(Sight {
                now: sight.before.clone(),
                ..sight.clone()
            }),
            ..self.clone()
        };
        let judgement = &mut turn.judgement;
        judgement.position = judgement
            .position
            .seen_by(&sight.own, |space| sight.sees(space));
        judgement.battles.clear();
        judgement
            .dislodgements
            .retain(|dislodgement| is_own(dislodgement.unit.power));
        for dislodgement in &mut judgement.dislodgements {
            dislodgement.by.take_if(|by| !sight.saw(*by));
        }
        judgement
            .verdicts
            .retain(|verdict| is_own(verdict.order.power));
        for (nth, verdict) in judgement.verdicts.iter_mut().enumerate() {
            // Its number would count other powers' orders, and its reading rests on their units.
            if let Source::Given(index) = verdict.source {
                (verdict.source, verdict.order) = (Source::Given(nth), turn.given[index]);
            }
            if !sight.saw_cause_of(verdict.outcome) {
                then.obscure(verdict);
            }
        }
        turn.given.retain(|order| is_own(order.power));
        for mut verdict in witnessed {
            let index = turn.given.len();
            verdict.source = Source::Given(index);
            turn.given.push(verdict.order);
            turn.judgement.verdicts.insert(index, verdict);
        }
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
