//! Compares one season's units with the next report's, and infers the phases between them.

use chancery_game::Game;
use chancery_judge::{Command, Order, Position, Unit};

use super::{Auditor, Page};
use crate::understand::Roll;
use crate::write::list;

fn printed_units(page: Option<Page>, expected: &Position) -> Vec<Unit> {
    let roll = page.map(|page| Roll::call(page.sheet, page.section, Some(expected)));
    let sightings = roll.into_iter().flat_map(|roll| roll.units);
    sightings.map(|sighting| sighting.unit).collect()
}

/// The retreats that the next report shows to have been made, besides those `ordered`.
pub(super) fn retreats(game: &Game, next_moves: Option<Page>, ordered: &[Order]) -> Vec<Order> {
    let position = game.full_view().position();
    let mut printed = printed_units(next_moves, position);
    let mut orders = Vec::new();
    for order in ordered {
        if let Command::Retreat { to, .. } = order.command {
            printed.retain(|unit| unit.space() != to.space);
        }
    }
    // The unit with the fewest choices picks first, so that no other takes its only one.
    let mut dislodged: Vec<_> = position.dislodged().collect();
    dislodged.retain(|unit| {
        ordered
            .iter()
            .all(|order| order.command.subject() != Some(unit.space()))
    });
    let choices = |unit: Unit, printed: &[Unit]| -> Vec<_> {
        let open = position.retreats_from(unit.space());
        open.filter(|&to| printed.contains(&unit.at(to))).collect()
    };
    dislodged.sort_by_key(|&unit| choices(unit, &printed).len());
    for retreater in dislodged {
        let unit = retreater.space();
        let command = match choices(retreater, &printed).first() {
            Some(&to) => {
                printed.retain(|other| other.space() != to.space);
                Command::Retreat { unit, to }
            }
            None if next_moves.is_some() => Command::Disband { unit },
            None => continue,
        };
        orders.push(Order::new(retreater.power, command));
    }
    orders
}

/// The builds and removals that the next report shows to have been made.
pub(super) fn adjustments(game: &Game, next_moves: Option<Page>) -> Vec<Order> {
    let (view, position) = (game.full_view(), game.full_view().position());
    let printed = printed_units(next_moves, position);
    let builds = printed.iter().map(|unit| {
        let (kind, at) = (unit.kind, unit.location);
        Order::new(unit.power, Command::Build { kind, at })
    });
    let gone = position.units().filter(|unit| !printed.contains(unit));
    let removals = gone.map(|gone| Order::new(gone.power, Command::Disband { unit: gone.space() }));
    builds
        .chain(removals)
        .filter(|&it| view.check(it).is_ok())
        .collect()
}

impl Auditor<'_> {
    /// Flags each unit that is not where the last season left it, and then moves it to where it
    /// is printed, so that one slip is reported once.
    pub(super) fn check_continuity(&mut self, page: Page) {
        let Some((phase, mut position)) = self.now.take() else {
            return;
        };
        let variant = self.notation.variant.clone();
        let roll = Roll::call(page.sheet, page.section, Some(&position));
        if phase == variant.calendar().start() {
            let chosen = roll.units.iter().map(|sighting| sighting.unit);
            for unit in chosen.filter(|unit| variant.choices().contains(&unit.space())) {
                let mut changed = position.clone();
                let own = changed
                    .remove(unit.space())
                    .is_some_and(|other| other.power == unit.power);
                if own && changed.place(variant.board(), unit).is_ok() {
                    position = changed;
                }
            }
        }
        // Such a unit may be sold, or leave the board, before the moves.
        let specials = page
            .section
            .specials
            .iter()
            .filter(|special| special.terms.kind.is_some_and(|kind| !kind.is_device()));
        let disposed: Vec<_> = specials
            .flat_map(|special| &special.name)
            .flat_map(|name| &name.readings)
            .collect();
        let named = |unit: &Unit| {
            let mut sightings = roll.units.iter().map(|sighting| sighting.unit);
            sightings.any(|other| (other.power, other.space()) == (unit.power, unit.space()))
                || disposed.contains(&&unit.space())
        };
        let mut unnamed: Vec<_> = position.units().filter(|unit| !named(unit)).collect();
        let mut moved = Vec::new();
        for sighting in &roll.units {
            let (unit, there) = (sighting.unit, position.unit_at(sighting.unit.space()));
            if there == Some(unit) || disposed.contains(&&unit.space()) {
                continue;
            }
            let adjective = &variant.power_names(unit.power).adjective;
            let is_near = |other: &Unit| {
                variant
                    .board()
                    .neighbors(other.space())
                    .any(|space| space == unit.space())
            };
            let own = unnamed
                .iter()
                .copied()
                .filter(|other| other.power == unit.power);
            let strayed = own.min_by_key(|other| (other.kind != unit.kind, !is_near(other)));
            let same_place = there.filter(|other| other.power == unit.power);
            let truth = match same_place.or(strayed) {
                Some(left) => format!("left {} instead", self.notation.unit(left)),
                None => "left no such unit".to_owned(),
            };
            let printed = self.notation.unit(unit);
            let message =
                format!("the report has the {adjective} {printed}, but the season before {truth}");
            self.flag(page, sighting.span.clone(), message);
            if let (None, Some(strayed)) = (same_place, strayed) {
                unnamed.retain(|&it| it != strayed);
                moved.push((strayed, unit));
            }
        }
        for (strayed, _) in &moved {
            position.remove(strayed.space());
        }
        for (strayed, unit) in moved {
            let board = variant.board();
            // If its printed space is taken, it stays where the rules left it, if that is free.
            let _ = position
                .place(board, unit)
                .or_else(|_| position.place(board, strayed));
        }
        unnamed.retain(|unit| {
            roll.mentioned
                .iter()
                .all(|sighting| sighting.unit.space() != unit.space())
        });
        self.flag_unnamed(page, &roll, unnamed);
        self.now = Some((phase, position));
    }

    /// A power whose units are listed at all should have all of them listed.
    fn flag_unnamed(&mut self, page: Page, roll: &Roll, mut unnamed: Vec<Unit>) {
        unnamed.retain(|unit| !self.missed.contains(unit) && !roll.unsure.contains(&unit.power));
        for power in self.notation.variant.board().powers() {
            let listed = roll
                .units
                .iter()
                .find(|sighting| sighting.unit.power == power);
            let own = unnamed.iter().filter(|unit| unit.power == power);
            let units = list(own.map(|&unit| self.notation.unit(unit)), "and");
            if let Some(first) = listed.filter(|_| !units.is_empty()) {
                let name = &self.notation.variant.power_names(power).name;
                let message =
                    format!("the season before left {name} with {units}, which this report lacks");
                self.flag(page, first.span.clone(), message);
            }
        }
        self.missed.extend(unnamed);
    }
}
