//! The same phases, for the `diplomacy` crate.

use chancery_game::Variant;
use chancery_judge::{Command, Location, PhaseKind, Situation, Unit, UnitKind};

use crate::workloads::Season;

/// An order for every unit, since the peer infers the position from them.
pub fn orders(Season { position, orders }: &Season) -> Vec<diplomacy::judge::MappedMainOrder> {
    let standard = Variant::standard();
    let rules = standard.rules();
    let situation = Situation::new(standard.board(), &rules, PhaseKind::Movement, position);
    let place = |location: Location| {
        let code = standard.location_code(location).to_lowercase();
        match code.split_once('/') {
            Some((space, coast)) => format!("{space}({coast})"),
            None => code,
        }
    };
    let piece = |space| {
        let unit = position.unit_at(space).expect("the orders are legal");
        let letter = if unit.kind == UnitKind::Army {
            'A'
        } else {
            'F'
        };
        format!("{letter} {}", place(unit.location))
    };
    let translate = |unit: Unit| {
        let legal = orders.iter().filter_map(|&it| situation.check(it).ok());
        let mut commands = legal.map(|order| order.command);
        let deed = match commands.find(|command| command.subject() == Some(unit.space())) {
            Some(Command::Move { to, via_convoy, .. }) => {
                let via = if via_convoy { " via convoy" } else { "" };
                format!("-> {}{via}", place(to))
            }
            Some(Command::SupportHold { holder, .. }) => format!("supports {}", piece(holder)),
            Some(Command::SupportMove { from, to, .. }) => {
                format!("supports {} -> {}", piece(from), place(to))
            }
            Some(Command::Convoy { from, to, .. }) => {
                format!("convoys {} -> {}", piece(from), place(to.into()))
            }
            _ => "holds".to_owned(),
        };
        let nation = &standard.power_names(unit.power).key[..3];
        let text = format!("{nation}: {} {deed}", piece(unit.space()));
        text.parse().expect("the peer reads its own notation")
    };
    position.units().map(translate).collect()
}
