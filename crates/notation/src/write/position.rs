//! A position in words, which [`Sheet::position`](crate::Sheet::position) reads back.

use chancery_game::View;
use chancery_judge::{Control, Passenger, Position, Power};

use super::paragraph::Paragraph;
use super::{chart, list};
use crate::Notation;

impl Notation {
    /// An army on another power's fleet is listed by itself, in its sea.
    pub fn units_of(&self, position: &Position, power: Power) -> Vec<String> {
        let is_own = |passenger: Passenger| passenger.army.power == power;
        let name = |unit| match position.passenger_of(unit).is_some_and(is_own) {
            true => self.unit_in(position, unit),
            false => self.unit(unit),
        };
        let is_guest = |&it: &Passenger| {
            let host = position.fleet_under(it).filter(|_| !it.dislodged);
            is_own(it) && host.is_some_and(|unit| unit.power != power)
        };
        let guests = position.passengers().filter(is_guest);
        let guests = guests.map(|passenger| self.unit(passenger.army));
        position.units_of(power).map(name).chain(guests).collect()
    }

    /// Each power's units and centres, and where its dislodged units may go.
    pub fn position(&self, view: View) -> String {
        let mut lines = vec![self.variant.calendar().title(view.phase())];
        for level in self.variant.levels() {
            lines.push(format!("\n{}", self.level_title(view, level)));
            lines.extend(
                self.within_level()
                    .power_lines(view.on_level(level).full_view()),
            );
        }
        if !self.variant.has_levels() {
            lines.extend(self.power_lines(view));
        }
        lines.extend(
            super::fog(view)
                .filter(|_| self.variant.mechanics().fog)
                .map(str::to_owned),
        );
        lines.join("\n") + "\n"
    }

    fn power_lines(&self, view: View) -> Vec<String> {
        let (variant, position, mut lines) = (view.variant(), view.position(), Vec::new());
        for power in variant.board().powers() {
            let units = self.units_of(position, power);
            let centers: Vec<_> = position
                .centers_of(power)
                .map(|space| self.place(space.into()))
                .collect();
            let dislodged: Vec<_> = position
                .dislodged()
                .filter(|unit| unit.power == power)
                .collect();
            if view.is_fogged() && units.len() + centers.len() + dislodged.len() == 0 {
                continue;
            }
            let mut line =
                Paragraph::new(None, &format!("{}:", variant.power_names(power).name), "  ");
            if !units.is_empty() {
                line.list(units);
                line.close();
            }
            for unit in dislodged {
                let open = list(
                    position
                        .retreats_from(unit.space())
                        .map(|location| self.place(location)),
                    "or",
                );
                line.word(&format!(
                    "{} can retreat to {open}.",
                    self.unit_in(position, unit)
                ));
            }
            if variant.board().control(power) != Control::Neutral {
                line.word("Owns:");
                let total = centers.len();
                chart::centers(&mut line, centers, total);
            }
            lines.push(line.finish().text);
        }
        lines
    }
}
