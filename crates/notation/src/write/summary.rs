//! What a turn changed, in a few short sentences.

use chancery_game::View;
use chancery_judge::{Command, Ferry, PhaseKind};

use super::names::letter;
use super::{Line, Report, list};
use crate::Notation;

impl Notation {
    /// One sentence for each thing that the last turn changed: moves, dislodgements, builds,
    /// removals, captures and a win. Two results are the same if their sentences are.
    pub fn summary(&self, view: View) -> Vec<String> {
        let Some(report) = Report::new(self, view) else {
            return Vec::new();
        };
        let lines = report.powers().flat_map(|(_, lines)| lines);
        let mut sentences: Vec<_> = lines.filter_map(|line| change(report, &line)).collect();
        // Two powers may have ordered one boarding or landing.
        let mut said = std::collections::HashSet::new();
        sentences.retain(|sentence| said.insert(sentence.clone()));
        if sentences.is_empty() && report.kind() == PhaseKind::Movement {
            sentences.push("No unit moves.".to_owned());
        }
        for dislodged in report.turn.dislodgements() {
            let open = list(dislodged.retreats.iter().map(|&to| self.place(to)), "or");
            sentences.push(match (self.unit(dislodged.unit), open.is_empty()) {
                (unit, true) => format!("{unit} is destroyed."),
                (unit, false) => format!("{unit} is dislodged, and can retreat to {open}."),
            });
        }
        for center in self.variant.board().centers() {
            let owner = view.position().owner(center);
            if let Some(power) = owner.filter(|_| owner != report.turn.before().owner(center)) {
                let (power, center) = (report.power_name(power), self.place(center.into()));
                sentences.push(format!("{power} takes {center}."));
            }
        }
        for &unit in report.turn.blasts() {
            sentences.push(format!("A mine annihilates {}.", self.unit(unit)));
        }
        sentences.extend(report.gains_and_losses());
        sentences.extend(report.happenings());
        match view.winners() {
            [] => {}
            [_] => sentences.push(format!("{} wins.", report.winners())),
            _ => sentences.push(format!("{} win.", report.winners())),
        }
        sentences
    }
}

fn change(report: Report, line: &Line) -> Option<String> {
    let place = |to| report.notation.place(to);
    let who = report.who(line.command.subject()?);
    Some(match (line.command, line.failure.is_none()) {
        (Command::Move { to, .. }, true) => format!("{who} moves to {}.", place(to)),
        (Command::Retreat { to, .. }, true) => format!("{who} retreats to {}.", place(to)),
        (Command::Retreat { .. }, false) if line.counted() => format!("{who} is disbanded."),
        (Command::Disband { .. }, true) => format!("{who} is disbanded."),
        (Command::Build { kind, at }, true) => format!("{} {} is built.", letter(kind), place(at)),
        (Command::Ferry(ferry), true) => {
            let army = format!("A {}", place(ferry.army().into()));
            match ferry {
                Ferry::Embark { fleet: sea, .. } | Ferry::EmbarkLate { sea, .. } => {
                    format!("{army} boards F {}.", place(sea.into()))
                }
                Ferry::Land { to, .. } => format!("{army} lands in {}.", place(to.into())),
                Ferry::Disband { .. } => format!("{army} is disbanded."),
                Ferry::Stay { .. } => return None,
            }
        }
        _ => return None,
    })
}
