//! Two powers that win together, by declaring it once a third is out.

use chancery_judge::{PhaseKind, Power};

use super::{Refusal, Special, SpecialOrder, SpecialVerdict, require};
use crate::Orders;
use crate::state::State;
use crate::victory::{self, Win};

impl State {
    pub(super) fn check_ally(&self, power: Power, ally: Power) -> Result<(), Refusal> {
        let foe = self.variant.common_foe().ok_or(Refusal::NotInVariant)?;
        require(
            self.phase.kind() == PhaseKind::Movement,
            Refusal::WrongPhase,
        )?;
        let survives = |power| self.position.centers_of(power).next().is_some();
        require(!survives(foe), Refusal::FoeSurvives)?;
        let plays = |power| self.variant.board().is_played(power) && survives(power);
        require(plays(power) && plays(ally), Refusal::OutOfPlay)?;
        require(power != ally, Refusal::OwnPower)
    }

    /// Each power's first legal declaration counts.
    pub(super) fn hear_declarations(&self, orders: &Orders) -> Vec<SpecialVerdict> {
        let (mut verdicts, mut declared) = (Vec::new(), Vec::new());
        for &order in orders.special() {
            if let Special::Ally(_) = order.special {
                let first = require(!declared.contains(&order.power), Refusal::OneAlly);
                let checked = self.check_special(order).and(first);
                declared.extend(checked.ok().map(|()| order.power));
                verdicts.push(SpecialVerdict::given(order, checked));
            }
        }
        verdicts
    }

    /// The pair that named each other, and has enough between them once the moves are made.
    pub(crate) fn allied_win(&self, verdicts: &[SpecialVerdict]) -> Option<Win> {
        let heard = || verdicts.iter().filter(|verdict| verdict.refusal.is_none());
        let pairs = heard().filter_map(|verdict| {
            let Special::Ally(ally) = verdict.order.special else {
                return None;
            };
            let power = verdict.order.power;
            let reply = SpecialOrder {
                power: ally,
                special: Special::Ally(power),
            };
            (power < ally && heard().any(|verdict| verdict.order == reply)).then_some([power, ally])
        });
        let total = |pair: &[Power; 2]| pair.iter().map(|&it| victory::score(self, it)).sum();
        let enough = |total: usize| total >= self.variant.victory_count();
        let powers = victory::sole_best(pairs.filter(|pair| enough(total(pair))), total)?;
        Some(Win {
            powers: powers.to_vec(),
            phase: self.phase,
        })
    }
}
