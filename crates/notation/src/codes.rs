//! Orders in the fixed spelling of saved games and case files: `A LON - BEL VIA`.

use chancery_game::View;
use chancery_judge::{Command, Order, PhaseKind, Position, Power, Space};

use crate::{Notation, Problem, Reading, Severity, understand};

impl Notation {
    /// Reads one entry of a saved game's order list. A code there means only itself, so `TYR` is
    /// never the Tyrrhenian Sea. Any other spelling is read as [`Notation::read`] would.
    ///
    /// With an error comes a [`Command::Unclear`] for the unit, if that much could be read.
    pub fn read_entry(
        &self,
        view: View,
        power: Power,
        text: &str,
    ) -> Result<Vec<Order>, (Problem, Vec<Order>)> {
        if let Some(command) = self.coded_command(power, text) {
            return Ok(vec![Order::new(power, command)]);
        }
        let mut sheet = self.read(text).map_err(|problem| (problem, Vec::new()))?;
        let mut section = sheet.sections.swap_remove(0);
        for written in &mut section.orders {
            written.power = Some(power);
        }
        let Reading {
            orders, problems, ..
        } = understand::section(&sheet, &section, view);
        match problems
            .into_iter()
            .find(|it| it.severity == Severity::Error)
        {
            Some(error) => Err((error, orders)),
            None if orders.is_empty() => {
                Err((Problem::error(None, "this is not an order"), orders))
            }
            None => Ok(orders),
        }
    }

    fn coded_command(&self, power: Power, text: &str) -> Option<Command> {
        let mut words = [""; 9];
        for (index, word) in text.split_ascii_whitespace().enumerate() {
            *words.get_mut(index)? = word;
        }
        let place = |code| self.variant.location(code).ok();
        let space = |code| place(code).map(|it| it.space);
        let [letter @ ("A" | "F"), at, ref rest @ ..] = words else {
            return (text == "WAIVE").then_some(Command::Waive);
        };
        let unit = space(at)?;
        Some(match *rest {
            ["H", "", ..] => Command::Hold { unit },
            ["-", to, via @ ("" | "VIA"), "", ..] => Command::Move {
                unit,
                to: place(to)?,
                via_convoy: !via.is_empty(),
            },
            ["S", "A" | "F", holder, "" | "H", "", ..] => Command::SupportHold {
                unit,
                holder: space(holder)?,
            },
            ["S", "A" | "F", from, "-", to, "" | "VIA", ""] => Command::SupportMove {
                unit,
                from: space(from)?,
                to: place(to)?,
            },
            ["C", "A" | "F", from, "-", to, "" | "VIA", ""] => Command::Convoy {
                unit,
                from: space(from)?,
                to: space(to)?,
            },
            ["R", to, "", ..] => Command::Retreat {
                unit,
                to: place(to)?,
            },
            ["D", "", ..] => Command::Disband { unit },
            ["B", "", ..] => {
                let built = self.variant.unit(power, &[letter, at].join(" ")).ok()?;
                let (kind, at) = (built.kind, built.location);
                Command::Build { kind, at }
            }
            _ => return None,
        })
    }

    /// `order` in the spelling of saved games, given the position in which it was made.
    pub fn order_code(&self, position: &Position, kind: PhaseKind, order: Order) -> String {
        let variant = &self.variant;
        let place = |to| variant.location_code(to);
        let unit = |space: Space| match crate::write::unit_in(position, kind, space) {
            Some(unit) => variant.unit_code(unit),
            None => place(space.into()),
        };
        let actor = order.command.subject().map(unit).unwrap_or_default();
        match order.command {
            Command::Hold { .. } => format!("{actor} H"),
            Command::Move { to, via_convoy, .. } => {
                let via = if via_convoy { " VIA" } else { "" };
                format!("{actor} - {}{via}", place(to))
            }
            Command::SupportHold { holder, .. } => format!("{actor} S {}", unit(holder)),
            Command::SupportMove { from, to, .. } => {
                format!("{actor} S {} - {}", unit(from), place(to))
            }
            Command::Convoy { from, to, .. } => {
                format!("{actor} C {} - {}", unit(from), place(to.into()))
            }
            Command::Retreat { to, .. } => format!("{actor} R {}", place(to)),
            Command::Disband { .. } => format!("{actor} D"),
            Command::Build { kind, at } => {
                format!("{} {} B", crate::write::letter(kind), place(at))
            }
            Command::Waive => "WAIVE".to_owned(),
            Command::Unclear { .. } => format!("{actor} (unclear)"),
        }
    }
}
