//! What can be clicked for a phase that is not yet open. Nobody knows its position, so the choices
//! are those of a few positions that might come about.

use chancery_game::Game;
use chancery_judge::{Board, Command, PhaseKind, Position, Power, Unit};

use super::OrderEditor;

impl OrderEditor<'_> {
    /// An order may be chosen if it is legal in any of these.
    pub(super) fn boards(&self) -> Vec<Game> {
        let view = self.known();
        let positions = match (self.phase().kind(), self.power) {
            _ if self.phase() == view.phase() => return vec![view.to_game()],
            (PhaseKind::Movement, _) => vec![self.expected()],
            (PhaseKind::Retreat, Some(power)) => self.dislodgements(power),
            (PhaseKind::Adjustment, Some(power)) => self.adjustments(power),
            (_, None) => Vec::new(),
        };
        let game = |position| view.with_position(self.phase(), position);
        positions.into_iter().map(game).collect()
    }

    fn ground(&self) -> &Board {
        self.notation.variant().board()
    }

    /// Today's units, after the earlier orders of this deadline have all succeeded.
    fn expected(&self) -> Position {
        let (board, now) = (self.ground(), self.known().position());
        let (mut units, mut arrivals) = (Vec::from_iter(now.units()), Vec::new());
        for order in &self.earlier {
            let mut take = |space| {
                let index = units
                    .iter()
                    .position(|unit| unit.space() == space && unit.power == order.power);
                index.map(|index| units.remove(index))
            };
            let moved = |unit: Unit, to| Unit::new(unit.power, unit.kind, to);
            arrivals.extend(match order.command {
                Command::Move { unit, to, .. } => take(unit).map(|unit| moved(unit, to)),
                Command::Retreat { unit, to } => now.dislodged_at(unit).map(|unit| moved(unit, to)),
                Command::Build { kind, at } => Some(Unit::new(order.power, kind, at)),
                // It may be meant only for if the unit is dislodged.
                Command::Disband { .. } if self.is_after_moves() => None,
                Command::Disband { unit } => take(unit).and(None),
                _ => None,
            });
        }
        // A unit that cannot be placed is left out.
        let mut position = Position::empty(board);
        for unit in arrivals.into_iter().chain(units) {
            let _ = position.place(board, unit);
        }
        for passenger in now.passengers().filter(|passenger| !passenger.dislodged) {
            let _ = position.embark(board, passenger);
        }
        position
    }

    /// Whether moves are still to be judged before this phase, and so anything may happen.
    fn is_after_moves(&self) -> bool {
        let (open, calendar) = (self.known().phase(), self.notation.variant().calendar());
        let phases = std::iter::successors(Some(open), |&phase| Some(calendar.after(phase)));
        phases
            .take_while(|&phase| phase < self.phase())
            .any(|phase| phase.kind() == PhaseKind::Movement)
    }

    /// Each unit is driven out of where it stands today, and may go anywhere.
    fn dislodgements(&self, power: Power) -> Vec<Position> {
        let (board, mut position) = (self.ground(), Position::empty(self.ground()));
        for unit in self.known().position().units_of(power) {
            let _ = position.place_dislodged(board, unit, board.moves(unit.kind, unit.location));
        }
        vec![position]
    }

    /// One position for the builds, and for the removals one with the units as they stand and one as they are sent.
    fn adjustments(&self, power: Power) -> Vec<Position> {
        let (board, now) = (self.ground(), self.known().position());
        let mut captured = now.clone();
        captured.capture_centers(board);
        let (own, foreign): (Vec<_>, Vec<_>) =
            now.dislodged().partition(|unit| unit.power == power);
        let threats = foreign.iter().filter(|unit| {
            now.retreats_from(unit.space())
                .any(|to| captured.owner(to.space) == Some(power))
        });
        // Each own retreat may end in a centre or off the board, and each foreign one may take a centre.
        let standing =
            captured.centers_of(power).count() as isize - captured.units_of(power).count() as isize;
        let variations = self.known().situation().variations;
        let emergency = variations
            .emergencies
            .iter()
            .find(|emergency| emergency.power == power);
        let extra = emergency.map_or(0, |emergency| isize::from(emergency.units));
        let (most, least) = match self.is_after_moves() {
            true => (1, -1),
            false => (
                standing + extra,
                standing - (own.len() + threats.count()) as isize,
            ),
        };
        let mut building = Position::empty(board);
        for center in board.centers() {
            let may_be_own = self.is_after_moves() && now.is_home(board, power, center);
            let is_own = captured.owner(center) == Some(power)
                && (self.is_after_moves() || now.unit_at(center).is_none());
            let _ = building.set_owner(board, center, (is_own || may_be_own).then_some(power));
        }
        for home in now.named_homes(power) {
            let _ = building.name_home(board, power, home);
        }
        let removing = |units: &Position| {
            let mut position = Position::empty(board);
            units
                .units_of(power)
                .for_each(|unit| _ = position.place(board, unit));
            position
        };
        let removals = [removing(now), removing(&self.expected())]
            .into_iter()
            .filter(|_| least < 0);
        // With only one home left, the power may also build where its emergency allows.
        let beset = emergency.and(board.homes(power).next()).map(|home| {
            let mut position = Position::empty(board);
            let _ = position.set_owner(board, home, Some(power));
            position
        });
        let builds = [building].into_iter().chain(beset).filter(|_| most > 0);
        builds.chain(removals).collect()
    }
}
