//! Spaces, units and single orders, in words.

use chancery_game::View;
use chancery_judge::{Board, Command, Location, Order, PhaseKind, Position, Space, Unit, UnitKind};

use super::unit_in;
use crate::lexicon::fold;
use crate::mechanics::army_fleets::{self, is_landing, letters};
use crate::{Notation, read};

pub(crate) fn letter(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Army => "A",
        UnitKind::Fleet => "F",
    }
}

/// For each space, the first of its code, its aliases and its name that can mean nothing else.
pub(crate) fn abbreviations(notation: &Notation) -> Vec<String> {
    let variant = notation.variant.ground();
    let abbreviate = |space| {
        let names = variant.space_names(space);
        let is_sure = |text: &String| {
            let is_word = text.chars().all(char::is_alphabetic) && !read::is_reserved(&fold(text));
            let mut readings = read::space_name(notation, text);
            readings.retain(|&text| notation.variant.ground_space(text) == text);
            is_word && readings == [space]
        };
        let code = capitalize_like(&names.code, &names.name);
        let mut forms = [code].into_iter().chain(names.aliases.iter().cloned());
        forms.find(is_sure).unwrap_or_else(|| names.name.clone())
    };
    variant.board().spaces().map(abbreviate).collect()
}

/// Gives a capital to each letter of `code` that begins a word of `name`: `Par`, `StP`, `MAO`.
fn capitalize_like(code: &str, name: &str) -> String {
    let code = code.to_ascii_lowercase();
    let (mut rest, mut result) = (code.as_str(), String::new());
    for word in name.split([' ', '-']).map(fold) {
        let shared = rest
            .bytes()
            .zip(word.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        result += &capitalize(&rest[..shared]);
        rest = &rest[shared..];
    }
    if rest.is_empty() {
        result
    } else {
        capitalize(&code)
    }
}

pub(super) fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

impl Notation {
    /// `Spa/sc`.
    pub fn place(&self, location: Location) -> String {
        self.place_with(
            location,
            self.coast(location).map(|text| format!("/{text}")),
        )
    }

    /// `Spa(sc)`.
    pub(super) fn zine_place(&self, location: Location) -> String {
        self.place_with(
            location,
            self.coast(location).map(|text| format!("({text})")),
        )
    }

    /// `Spain (south coast)`.
    pub(super) fn full_place(&self, location: Location) -> String {
        let space = self.variant.ground_space(location.space);
        match self.names_levels {
            true => self.variant.location_name(location),
            false => (self.variant.ground()).location_name(Location { space, ..location }),
        }
    }

    fn place_with(&self, Location { space, .. }: Location, coast: Option<String>) -> String {
        let name = &self.abbreviations[self.variant.ground_space(space).index()];
        let level = self.variant.level_of(space).filter(|_| self.names_levels);
        let level = level.map(|level| format!(" {level}"));
        format!(
            "{name}{}{}",
            coast.unwrap_or_default(),
            level.unwrap_or_default()
        )
    }

    fn coast(&self, location: Location) -> Option<String> {
        let code = self.variant.location_code(location);
        code.split_once('/').map(|it| it.1.to_ascii_lowercase())
    }

    /// `F Spa/sc`.
    pub fn unit(&self, unit: Unit) -> String {
        format!("{} {}", letter(unit.kind), self.place(unit.location))
    }

    /// `F Spain (south coast)`.
    pub(crate) fn unit_in_full(&self, unit: Unit) -> String {
        format!(
            "{} {}",
            letter(unit.kind),
            self.variant.location_name(unit.location)
        )
    }

    /// An order for the phase that is open in `view`: `A Mar S A Par - Bur`.
    pub fn order(&self, view: View, order: Order) -> String {
        self.order_in(view.position(), view.phase().kind(), order)
    }

    pub(crate) fn order_in(&self, position: &Position, kind: PhaseKind, order: Order) -> String {
        let words =
            |own: &Self| phrase(own, position, kind, order, &|location| own.place(location));
        self.prefixed(crate::understand::spaces(order.command), words)
    }

    /// As [`Notation::order`], with each name in full.
    pub(crate) fn order_in_full(&self, view: View, order: Order) -> String {
        let place = |location| self.variant.location_name(location);
        phrase(self, view.position(), view.phase().kind(), order, &place)
    }
}

/// ` via convoy`, where that is not obvious because the army could walk.
pub(crate) fn via(board: &Board, command: Command) -> &'static str {
    let Command::Move {
        unit,
        to,
        via_convoy: true,
    } = command
    else {
        return "";
    };
    let walks = board
        .moves(UnitKind::Army, unit.into())
        .contains(&to.space.into());
    if walks { " via convoy" } else { "" }
}

fn phrase(
    notation: &Notation,
    position: &Position,
    kind: PhaseKind,
    Order { power, command, .. }: Order,
    place: &dyn Fn(Location) -> String,
) -> String {
    let board = notation.variant.board();
    let unit = |space: Space| match unit_in(position, kind, space) {
        Some(unit) => format!("{} {}", letters(position, unit), place(unit.location)),
        None => place(space.into()),
    };
    let actor = command.subject().map(unit).unwrap_or_default();
    match command {
        Command::Hold { .. } => format!("{actor} H"),
        Command::Move { to, .. } => format!("{actor} - {}{}", place(to), via(board, command)),
        Command::SupportHold { holder, .. } => format!("{actor} S {}", unit(holder)),
        Command::SupportMove { from, to, .. } if is_landing(board, position, from, to) => {
            format!("{actor} S A {} - {}", place(from.into()), place(to))
        }
        Command::SupportMove { from, to, .. } => {
            format!("{actor} S {} - {}", unit(from), place(to))
        }
        Command::Convoy { from, to, .. } => {
            format!("{actor} C {} - {}", unit(from), place(to.into()))
        }
        Command::Retreat { to, .. } => format!("{actor} R {}", place(to)),
        Command::Disband { .. } if kind == PhaseKind::Adjustment => format!("Remove {actor}"),
        Command::Disband { .. } => format!("{actor} D"),
        Command::Build { kind, at } => format!("Build {} {}", letter(kind), place(at)),
        Command::Ferry(ferry) => army_fleets::words(
            ferry,
            &notation.army_nation(position, ferry.army(), power),
            place,
        ),
        Command::Waive => "Waive".to_owned(),
        Command::Unclear { .. } => actor,
    }
}
