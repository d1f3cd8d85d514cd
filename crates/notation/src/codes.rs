//! Orders in the fixed spelling of saved games and case files: `A LON - BEL VIA`.

use chancery_game::mechanics::SpecialOrder;
use chancery_game::{Orders, View};
use chancery_judge::{Command, Ferry, Order, PhaseKind, Position, Power, Space};

use crate::mechanics::{self, Terms, army_fleets, choice};
use crate::understand::{self, Purpose};
use crate::{Notation, Problem, Severity};

impl Notation {
    /// Adds one entry of a saved game's order list to `orders`. A code there means only itself, so `TYR` is
    /// never the Tyrrhenian Sea. Any other spelling is read as [`Notation::read`] would.
    ///
    /// With an error, a [`Command::Unclear`] is added for the unit, if that much could be read.
    pub fn read_entry(
        &self,
        view: View,
        power: Power,
        text: &str,
        orders: &mut Orders,
    ) -> Result<(), Problem> {
        if let Some(command) = self.coded_command(view, power, text) {
            orders.push(Order::new(power, command));
            if let Some(choice) = self.coded_choice(view, power, text) {
                orders.push_special(choice);
            }
            return Ok(());
        }
        if let Some(special) = self.coded_special(power, text) {
            orders.push_special(special);
            return Ok(());
        }
        let mut sheet = self.read(text)?;
        let mut section = sheet.sections.swap_remove(0);
        for written in &mut section.orders {
            written.power = Some(power);
        }
        for written in &mut section.specials {
            written.power = Some(power);
        }
        let reading = understand::section(&sheet, &section, view, Purpose::Orders);
        orders.append(&reading.orders);
        let mut problems = reading.problems.into_iter();
        match problems.find(|problem| problem.severity == Severity::Error) {
            Some(error) => Err(error),
            None if reading.orders.is_empty() => Err(Problem::error(None, "this is not an order")),
            None => Ok(()),
        }
    }

    fn coded_choice(&self, view: View, power: Power, text: &str) -> Option<SpecialOrder> {
        view.undecided().first()?;
        let words: Vec<_> = text.split_ascii_whitespace().take(2).collect();
        let unit = self.variant.unit(power, &words.join(" ")).ok()?;
        choice::made_by(view, power, Some(unit.kind), unit.location)
    }

    fn coded_special(&self, power: Power, text: &str) -> Option<SpecialOrder> {
        let (word, code) = text.split_once(' ')?;
        let phrase = format!("{word} SPACE");
        let is_it = |text: &&str| text.trim_end_matches('S').eq_ignore_ascii_case(&phrase);
        let form = mechanics::forms(&self.variant).find(|form| form.phrases.iter().any(is_it))?;
        let space = Some(self.variant.space(code)?);
        let special = (form.order)(Terms {
            space,
            ..Terms::default()
        })?;
        Some(SpecialOrder { power, special })
    }

    fn coded_command(&self, view: View, power: Power, text: &str) -> Option<Command> {
        let mut words = [""; 9];
        for (index, word) in text.split_ascii_whitespace().enumerate() {
            *words.get_mut(index)? = word;
        }
        let place = |code| self.variant.location(code).ok();
        let space = |code| place(code).map(|location| location.space);
        let [letter @ ("A" | "F"), at, ref rest @ ..] = words else {
            return (text == "WAIVE").then_some(Command::Waive);
        };
        let unit = space(at)?;
        // An army at sea is for the reader to make sense of.
        if letter == "A" && view.position().passenger_at(unit).is_some() {
            return None;
        }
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
            Command::Ferry(Ferry::Disband { army }) => format!("A {} D", place(army.into())),
            Command::Ferry(ferry) => army_fleets::words(ferry, "", &place).to_ascii_uppercase(),
            Command::Waive => "WAIVE".to_owned(),
            Command::Unclear { .. } => format!("{actor} (unclear)"),
        }
    }
}
