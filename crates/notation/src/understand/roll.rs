//! The units that a text names, for when there is no position to judge it against.

use std::collections::HashMap;

use chancery_judge::{Board, Passenger, Position, Power, Space, Terrain, Unit, UnitKind};

use super::ferry::MAX_SEARCHED;
use super::meaning::prefer;
use crate::read::written::{Action, Assertion, Count, Piece, Section, Sign, Standing, Written};
use crate::write::list;
use crate::{Problem, Sheet, Span};

/// A unit, and the text that names it.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub unit: Unit,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roll {
    /// The units that are given orders, or listed.
    pub units: Vec<Sighting>,
    /// The units that are named only in others' supports and convoys.
    pub mentioned: Vec<Sighting>,
    /// The armies that are written as at sea.
    pub aboard: Vec<Sighting>,
    /// The powers with a unit that could not be placed.
    pub unsure: Vec<Power>,
    pub problems: Vec<Problem>,
}

impl Roll {
    /// `expected` settles what the text leaves open, such as a missing letter or coast.
    pub fn call(sheet: &Sheet, section: &Section, expected: Option<&Position>) -> Self {
        let board = sheet.notation.variant.board();
        let mut roll = Self::default();
        let mut doubtful = Vec::new();
        let mut seen: HashMap<Space, Vec<Unit>> = HashMap::new();
        // An order under a name that is no power's shows no unit of the power above it.
        let is_expected = |written: &&Written| {
            let spaces = written.piece.iter().flat_map(|piece| &piece.name.readings);
            let mut units = spaces.filter_map(|&space| expected?.unit_at(space));
            !matches!(written.standing, Standing::Signed(_))
                || units.any(|unit| Some(unit.power) == written.power)
        };
        for written in section
            .orders
            .iter()
            .filter(|written| names_a_unit(written))
            .filter(is_expected)
        {
            let (Some(piece), Some(power)) = (&written.piece, written.author()) else {
                continue;
            };
            let is_ferry = matches!(written.action, Action::Embark { .. } | Action::Land(_));
            let power = piece.nation.filter(|_| is_ferry).unwrap_or(power);
            if sheet.notation.variant.has_army_fleets()
                && roll.note_aboard(
                    board,
                    section,
                    written,
                    Piece {
                        nation: Some(power),
                        ..piece.clone()
                    },
                )
            {
                continue;
            }
            let mut units = candidates(board, piece, power);
            prefer(&mut units, |&unit| {
                expected.is_some_and(|position| position.unit_at(unit.space()) == Some(unit))
            });
            prefer(&mut units, |&unit| could_obey(board, unit, &written.action));
            match units[..] {
                [unit] => roll.note(&mut seen, unit, written.span.clone()),
                _ => doubtful.push((written, power, units)),
            }
        }
        for (written, power, mut units) in doubtful {
            let there = |unit: &Unit| seen.get(&unit.space());
            prefer(&mut units, |unit| {
                there(unit).is_some_and(|it| it.contains(unit))
            });
            prefer(&mut units, |unit| {
                there(unit).is_none_or(|it| it.contains(unit))
            });
            let owned = charted(sheet, power);
            prefer(&mut units, |unit| owned.contains(&unit.space()));
            match units[..] {
                [unit] => roll.note(&mut seen, unit, written.span.clone()),
                _ => roll.give_up(sheet, written, power, &units),
            }
        }
        // The fleet that is boarded late may not be there yet.
        let is_late =
            |written: &&Written| matches!(written.action, Action::Embark { late: true, .. });
        for written in section
            .orders
            .iter()
            .filter(|written| !is_late(written) && written.standing.is_given())
        {
            let Some(piece) = written.action.other().filter(|piece| piece.kind.is_some()) else {
                continue;
            };
            let is_new = piece
                .name
                .readings
                .iter()
                .all(|space| !seen.contains_key(space));
            let power = piece.nation.or(written.author()).filter(|_| is_new);
            let units = power
                .map(|power| candidates(board, piece, power))
                .unwrap_or_default();
            if let [unit] = units[..]
                && board.admits(unit.kind, unit.location)
            {
                seen.insert(unit.space(), vec![unit]);
                let span = piece.name.span.clone();
                roll.mentioned.push(Sighting { unit, span });
            }
        }
        roll
    }

    /// Tells whether the piece is only an army at sea, and no fleet.
    fn note_aboard(
        &mut self,
        board: &Board,
        section: &Section,
        written: &Written,
        piece: Piece,
    ) -> bool {
        let is_sea = |space: &Space| board.terrain(*space) == Terrain::Sea;
        let is_army = piece.kind == Some(UnitKind::Army) && piece.name.readings.iter().all(is_sea);
        let is_boarded = |sea: &Space| {
            let mut orders = section.orders.iter().take(MAX_SEARCHED);
            orders.any(|written| matches!(&written.action, Action::Embark { fleet, late: false } if fleet.name.readings.contains(sea)))
        };
        let is_landing = matches!(written.action, Action::Land(_));
        let sea = piece.name.readings.iter().copied().find(is_sea);
        let sea = sea.filter(|space| (is_army || piece.laden) && !is_boarded(space));
        if let Some((sea, power)) = sea.zip(piece.nation) {
            // `A Nth` tells whose the army is, and `A/F Nth` only suggests it.
            let at = if is_army { 0 } else { self.aboard.len() };
            let (unit, span) = (Unit::army(power, sea), written.span.clone());
            self.aboard.insert(at, Sighting { unit, span });
        }
        is_army || (is_landing && piece.kind == Some(UnitKind::Fleet) && !piece.laden)
    }

    fn note(&mut self, seen: &mut HashMap<Space, Vec<Unit>>, unit: Unit, span: Span) {
        let there = seen.entry(unit.space()).or_default();
        // A second order to the same power's unit may well have the wrong letter.
        if there.iter().all(|other| other.power != unit.power) {
            there.push(unit);
            self.units.push(Sighting { unit, span });
        }
    }

    fn give_up(&mut self, sheet: &Sheet, written: &Written, power: Power, units: &[Unit]) {
        if !self.unsure.contains(&power) {
            self.unsure.push(power);
        }
        // A name that could be two spaces is reported with its order.
        if !units.is_empty() && units.iter().all(|unit| unit.space() == units[0].space()) {
            let readings = units.iter().map(|&it| sheet.notation.unit_in_full(it));
            let message = format!(
                "this unit was left off the board: it could be {}",
                list(readings, "or")
            );
            let help = "give its letter and coast, or give a position".to_owned();
            let problem = Problem::error(written.span.clone(), message);
            self.problems.push(problem.with_help(help));
        }
    }

    /// The units on the board, with the variant's opening centres; or why they cannot all be.
    pub fn position(&self, sheet: &Sheet) -> Result<Position, Vec<Problem>> {
        match self.best_position(sheet) {
            (position, clashes) if clashes.is_empty() => Ok(position),
            (_, clashes) => Err(clashes),
        }
    }

    /// As many of the units as can stand together, and why each other one cannot.
    pub fn best_position(&self, sheet: &Sheet) -> (Position, Vec<Problem>) {
        let variant = &sheet.notation.variant;
        let mut position = variant.start().clone();
        for unit in variant.start().units() {
            position.remove(unit.space());
        }
        let mut clashes = Vec::new();
        for Sighting { unit, span } in self.units.iter().chain(&self.mentioned) {
            if let Err(error) = position.place(variant.board(), *unit) {
                let message = format!("this position is impossible: {}", variant.explain(error));
                clashes.push(Problem::error(span.clone(), message));
            }
        }
        for Sighting { unit, span } in &self.aboard {
            let passenger = Passenger::new(unit.power, unit.space());
            if position.passenger_at(unit.space()).is_none()
                && let Err(error) = position.embark(variant.board(), passenger)
            {
                let message = format!("this position is impossible: {}", variant.explain(error));
                clashes.push(Problem::error(span.clone(), message));
            }
        }
        (position, clashes)
    }
}

/// The centres that the sheet's charts name as `power`'s. A writer who calls Liverpool `Liv` in
/// the chart means the same by it in the orders.
fn charted(sheet: &Sheet, power: Power) -> Vec<Space> {
    let tallies = sheet.sections.iter().flat_map(|section| &section.tallies);
    let lists = tallies.filter_map(|tally| match &tally.count {
        Count::List { others, .. } if tally.power == Some(power) => Some((tally, others)),
        _ => None,
    });
    lists
        .flat_map(|(tally, names)| sheet.notation.listed(tally, false, names))
        .collect()
}

fn names_a_unit(written: &Written) -> bool {
    let gone = written.sign == Some(Sign::Removed)
        || written.claims(|assertion| matches!(assertion, Assertion::NoSuchUnit));
    let is_meant = written.standing.is_given() || matches!(written.standing, Standing::Doubted(_));
    is_meant
        && !gone
        && !written.afterthought
        && !matches!(written.action, Action::Remark | Action::Build)
}

/// Each unit that `piece` could describe. One that can stand nowhere is given as written.
fn candidates(board: &Board, piece: &Piece, power: Power) -> Vec<Unit> {
    let kinds = piece
        .kind
        .map_or(vec![UnitKind::Army, UnitKind::Fleet], |kind| vec![kind]);
    let mut units = Vec::new();
    for &space in &piece.name.readings {
        for &kind in &kinds {
            units.extend(
                board
                    .footholds(kind, space)
                    .map(|at| Unit::new(power, kind, at)),
            );
        }
    }
    if let (true, Some(&space)) = (units.is_empty(), piece.name.readings.first()) {
        units.push(Unit::new(power, kinds[0], space));
    }
    let coast = piece.name.coast;
    prefer(&mut units, |unit| {
        coast.is_some() && unit.location.coast == coast
    });
    units
}

/// Whether the board alone would let `unit` do `action`.
fn could_obey(board: &Board, unit: Unit, action: &Action) -> bool {
    let target = action
        .destination()
        .or(action.other().map(|piece| &piece.name));
    let moves = board.moves(unit.kind, unit.location);
    match (action, target) {
        (Action::Embark { .. } | Action::Land(_), _) => unit.kind == UnitKind::Army,
        (Action::Convoy(..), _) => board.terrain(unit.space()).carries_convoys(),
        (
            Action::Move {
                via_convoy: true, ..
            },
            _,
        ) => unit.kind == UnitKind::Army,
        (_, Some(name)) => moves.iter().any(|to| name.readings.contains(&to.space)),
        (_, None) => true,
    }
}
