//! A position in words, which [`Sheet::position`](crate::Sheet::position) reads back.

use chancery_game::View;

use super::paragraph::Paragraph;
use super::{chart, list};
use crate::Notation;

impl Notation {
    /// Each power's units and centres, and where its dislodged units may go.
    pub fn position(&self, view: View) -> String {
        let (variant, position) = (view.variant(), view.position());
        let mut lines = vec![variant.calendar().title(view.phase())];
        for power in variant.board().powers() {
            let units: Vec<_> = position.units_of(power).map(|it| self.unit(it)).collect();
            let centers: Vec<_> = position
                .centers_of(power)
                .map(|it| self.place(it.into()))
                .collect();
            let dislodged: Vec<_> = position
                .dislodged()
                .filter(|it| it.power == power)
                .collect();
            if view.is_fogged() && units.len() + centers.len() + dislodged.len() == 0 {
                continue;
            }
            let mut line = Paragraph::new(&format!("{}:", variant.power_names(power).name), "  ");
            if !units.is_empty() {
                line.list(units);
                line.close();
            }
            for unit in dislodged {
                let open = list(
                    position
                        .retreats_from(unit.space())
                        .map(|it| self.place(it)),
                    "or",
                );
                line.word(&format!("{} can retreat to {open}.", self.unit(unit)));
            }
            line.word("Owns:");
            let total = centers.len();
            chart::centers(&mut line, centers, total);
            lines.push(line.finish());
        }
        lines.join("\n") + "\n"
    }
}
