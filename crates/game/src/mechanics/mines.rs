//! Secret mines, which are laid and disarmed in Winter and destroy the next unit to arrive.

use chancery_judge::{PhaseKind, Power, Space, Terrain, Unit};
use serde::{Deserialize, Serialize};

use super::{Concern, Refusal, Special, SpecialVerdict, require};
use crate::Orders;
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mine {
    pub space: Space,
    /// Who laid it.
    pub power: Power,
    /// It went off, or was disarmed. Only the gamesmaster is ever told so.
    pub spent: bool,
}

impl State {
    /// Whether `power` may lay or disarm a mine now.
    pub(super) fn check_sapper(&self, power: Power) -> Result<(), Refusal> {
        require(self.has_mines(None), Refusal::NotInVariant)?;
        let winter = self.phase.kind() == PhaseKind::Adjustment;
        require(winter, Refusal::WrongPhase)?;
        require(self.is_in_play(power), Refusal::OutOfPlay)
    }

    pub(super) fn check_mine(&self, power: Power, space: Space) -> Result<(), Refusal> {
        self.check_sapper(power)?;
        require(self.has_mines(Some(space)), Refusal::NoMinesHere)?;
        let board = self.variant.board();
        let passable = board.terrain(space) != Terrain::Impassable;
        require(passable, Refusal::Impassable)?;
        require(board.home_of(space).is_none(), Refusal::HomeCenter)?;
        require(self.position.unit_at(space).is_none(), Refusal::Occupied)
    }

    /// Each power's first legal order counts, and the mines are laid before the disarms act.
    pub(super) fn work_mines(&mut self, orders: &Orders) -> Vec<SpecialVerdict> {
        let (mut verdicts, mut acted, mut swept) = (Vec::new(), Vec::new(), Vec::new());
        for &order in orders.special() {
            let (Special::Mine(space) | Special::Disarm(space)) = order.special else {
                continue;
            };
            let power = order.power;
            let first = require(!acted.contains(&power), Refusal::OneMineAYear);
            let checked = self.check_special(order).and(first);
            verdicts.push(SpecialVerdict::given(order, checked));
            if checked.is_err() {
                continue;
            }
            acted.push(power);
            if order.special == Special::Disarm(space) {
                swept.push(space);
            } else {
                let spent = false;
                self.mines.push(Mine {
                    space,
                    power,
                    spent,
                });
            }
        }
        for space in swept {
            let mut mines = self.mines.iter_mut();
            if let Some(oldest) = mines.find(|mine| mine.space == space && !mine.spent) {
                oldest.spent = true;
            }
        }
        verdicts
    }

    /// Takes off each unit that stands on a mine, and spends the oldest mine there.
    ///
    /// The retreats were listed while the unit stood there, so its space stays closed to them.
    pub(crate) fn detonate(&mut self) -> Vec<Unit> {
        let mut lost = Vec::new();
        for mine in self.mines.iter_mut().filter(|mine| !mine.spent) {
            let passenger = self.position.passenger_at(mine.space);
            let victim = self.position.remove(mine.space);
            mine.spent = victim.is_some();
            lost.extend(
                victim
                    .into_iter()
                    .chain(passenger.map(|passenger| passenger.army)),
            );
        }
        // In the order of the mines, they would tell which was laid first.
        lost.sort_unstable();
        lost
    }

    pub(super) fn hide_mines(&mut self, own: &[Power]) {
        self.mines.retain(|mine| own.contains(&mine.power));
        self.mines.iter_mut().for_each(|mine| mine.spent = false);
        if let Some(turn) = &mut self.last_turn {
            turn.specials.retain(|verdict| {
                verdict.order.special.concern() != Concern::Mines
                    || own.contains(&verdict.order.power)
            });
        }
    }
}
