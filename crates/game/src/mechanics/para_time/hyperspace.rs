//! Travel between levels. Units leave before the moves and arrive after them, or are lost.

use chancery_judge::{Location, Space, Unit};

use crate::mechanics::session::{Admitted, Attacks};
use crate::mechanics::{
    Drifter, Escape, Happening, Item, Misadventure, PieceKind, Refusal, Session, Work, require,
};
use crate::screening::Screening;
use crate::{Level, Turn};

/// A unit on its way, and the space that it is bound for.
pub(crate) type Passage = Admitted<(Unit, Space)>;

/// A receiver that is working, and the level that it listens to.
type Beacon = Admitted<(Space, Option<Level>)>;

impl Session<'_> {
    /// Runs a device, unless its space is attacked.
    fn operate<T>(&mut self, order: &Admitted<T>, at: Space, attacks: &Attacks) -> bool {
        let works = self.settle(order, attacks.spare(at, order.power));
        let price = self.state.paratime_rules().map_or(0, |rules| rules.operate);
        self.spend(order.power, Item::DevicesWorked, works.into(), price);
        works
    }

    pub(crate) fn transmit(
        &mut self,
        works: &[Admitted<Work>],
        attacks: &Attacks,
        screening: &mut Screening,
    ) -> Vec<Passage> {
        let mut beams = Vec::new();
        for work in works {
            if let Work::Send { at, to } = work.order
                && self.operate(work, at, attacks)
            {
                self.settle(work, Err(Refusal::NobodyCame));
                beams.push(work.with((at, to)));
            }
        }
        let mut passages = Vec::new();
        for work in works {
            let Work::Travel { unit, to } = work.order else {
                continue;
            };
            let from = unit.space;
            let carries = |(at, level): (Space, Option<Level>)| {
                at == from && level.is_none_or(|level| level == to)
            };
            let beam = beams.iter().find(|admitted| carries(admitted.order));
            self.settle(work, require(beam.is_some(), Refusal::NotSent));
            if let Some(beam) = beam {
                self.settle(beam, Ok(()));
                screening.withdraw(from);
                let goal = self.state.variant.counterpart(from, to);
                passages.extend(
                    self.state
                        .position
                        .remove(from)
                        .map(|unit| work.with((unit, goal))),
                );
            }
        }
        passages.sort_by_key(|admitted| admitted.order);
        passages
    }

    pub(crate) fn receive(
        &mut self,
        passages: Vec<Passage>,
        works: &[Admitted<Work>],
        attacks: &Attacks,
        turn: &mut Turn,
    ) {
        if !self.is_moves() {
            return;
        }
        let mut beacons = Vec::new();
        for work in works {
            if let Work::Receive { at, from } = work.order
                && self.operate(work, at, attacks)
            {
                self.settle(work, Err(Refusal::NobodyCame));
                beacons.push(work.with((at, from)));
            }
        }
        beacons.sort_by_key(|admitted| admitted.order);
        let seized = self.search_hyperspace(&beacons, turn);

        let mut unheard = passages;
        for beacon in &beacons {
            let (variant, (at, from)) = (&self.state.variant, beacon.order);
            let is_heard = |admitted: &mut Passage| {
                admitted.order.1 == at
                    && (from.is_none() || from == variant.level_of(admitted.order.0.space()))
            };
            let mut heard: Vec<_> = unheard.extract_if(.., is_heard).collect();
            if heard.is_empty() {
                continue;
            }
            let chosen = heard.remove(self.dice.draw(heard.len()));
            heard
                .iter()
                .for_each(|admitted| self.lose(admitted, Misadventure::Crowded));
            let unit = chosen.order.0;
            match self.materialize(unit, beacon, turn) {
                Some(at) => self.note(Happening::Arrived { unit, at }),
                None if seized.contains(&at) => self.lose(&chosen, Misadventure::Displaced),
                None => self.lose(&chosen, Misadventure::Occupied),
            }
        }
        (unheard.iter()).for_each(|admitted| self.lose(admitted, Misadventure::NotReceived));
        turn.blasts.extend(self.state.detonate());
    }

    /// Gives each lost unit its chance, and returns the receivers through which one got out.
    fn search_hyperspace(&mut self, beacons: &[Beacon], turn: &mut Turn) -> Vec<Space> {
        let escapes = self
            .state
            .paratime_rules()
            .map(|rules| rules.escapes.clone());
        let (escapes, mut free, mut seized) =
            (escapes.unwrap_or_default(), beacons.to_vec(), Vec::new());
        for Drifter { unit, seasons } in std::mem::take(&mut self.state.assets.hyperspace) {
            let throws = escapes
                .get(usize::from(seasons))
                .filter(|_| !free.is_empty());
            if let Some(throws) = throws {
                let (lot, die) = (self.dice.draw(free.len()), self.dice.roll());
                let receiver = free[lot].order.0;
                let escape = match throws.contains(&die) {
                    true => (self.materialize(unit, &free[lot], turn))
                        .map_or(Escape::Blocked, Escape::Made),
                    false => Escape::Missed,
                };
                self.note(Happening::Rolled {
                    unit,
                    receiver,
                    die,
                    escape,
                });
                if let Escape::Made(_) = escape {
                    seized.push(free.remove(lot).order.0);
                    continue;
                }
            }
            let seasons = seasons.saturating_add(1);
            match usize::from(seasons) < escapes.len() {
                true => self.state.assets.hyperspace.push(Drifter { unit, seasons }),
                false => self.note(Happening::Vanished(unit)),
            }
        }
        seized
    }

    /// Puts `unit` down at a receiver, if it can stand there. Nobody may then retreat there.
    fn materialize(&mut self, unit: Unit, beacon: &Beacon, turn: &mut Turn) -> Option<Location> {
        let (space, state) = (beacon.order.0, &mut *self.state);
        let board = state.variant.board();
        let places = board.footholds(unit.kind, space);
        let at = places.min_by_key(|location| location.coast != unit.location.coast)?;
        if state.position.unit_at(space).is_some() {
            return None;
        }
        state.position.close_retreats_to(space);
        state.position.place(board, unit.at(at)).ok()?;
        for dislodged in &mut turn.judgement.dislodgements {
            dislodged
                .retreats
                .retain(|location| location.space != space);
        }
        state.invite(PieceKind::Receiver.at(space), unit.power);
        self.settle(beacon, Ok(()));
        Some(at)
    }

    fn lose(&mut self, passage: &Passage, why: Misadventure) {
        let (unit, seasons) = (passage.order.0, 0);
        self.settle(passage, Err(Refusal::Lost));
        self.note(Happening::Lost { unit, why });
        self.state.assets.hyperspace.push(Drifter { unit, seasons });
    }
}
