//! A power to a line, with the space where each unit ends in capitals.

use chancery_judge::{Command, Location, PhaseKind, Space};

use super::names::{capitalize, letter, via};
use super::{Failure, Line, Part, Report, chart, plain};
use crate::mechanics::BLAST;

pub(super) fn parts(report: Report) -> Vec<Part> {
    let mut powers = Vec::new();
    for (power, lines) in report.powers() {
        let mut paragraph = report.paragraph(power, "  ");
        let missed = lines.iter().all(Line::unordered);
        if missed {
            paragraph.word("NMR!");
        }
        let joins = |one: &Line, other: &Line| {
            let plain = |line: &Line| {
                line.command.beneficiary().is_some() && marks(report, line).is_empty()
            };
            plain(one) && plain(other) && predicate(report, one) == predicate(report, other)
        };
        let groups = lines.chunk_by(joins);
        paragraph.clauses(groups.map(|group| clause(report, group, missed)));
        powers.push(paragraph.finish());
    }
    let dislodged = report.turn.dislodgements().iter();
    let dislodged = dislodged
        .map(|dislodged| Part::sentence(&plain::retreats(report, dislodged), 72, "", "  "));
    vec![
        Part::heading(report.zine_title()),
        Part::lines(powers),
        Part::lines(dislodged),
        chart(report),
    ]
}

/// A space that is not in capitals has only one, so that `MAO` can be told from `Mao`.
fn cased(name: &str, capitals: bool) -> String {
    if capitals {
        name.to_uppercase()
    } else {
        capitalize(&name.to_lowercase())
    }
}

fn unit(report: Report, space: Space) -> String {
    let left = report.moved(space) || report.turn.dislodgement_at(space).is_some();
    report.zine_unit(space, |name| {
        cased(name, !left && report.kind() == PhaseKind::Movement)
    })
}

fn clause(report: Report, group: &[Line], missed: bool) -> Vec<String> {
    let actor = |line: &Line| {
        line.command
            .subject()
            .map(|space| unit(report, space))
            .unwrap_or_default()
    };
    let Some((last, others)) = group.split_last() else {
        return Vec::new();
    };
    let order = match last.command {
        Command::Hold { .. } if missed => actor(last),
        Command::Disband { .. } if report.kind() == PhaseKind::Adjustment => {
            format!("Remove {}", actor(last))
        }
        Command::Build { kind, at } => {
            let place = cased(&report.notation.zine_place(at), last.failure.is_none());
            format!("Build {} {place}", letter(kind))
        }
        Command::Ferry(ferry) => report.zine_ferry(last, ferry, |space, name| {
            cased(name, (space == ferry.army()) == last.failure.is_some())
        }),
        _ => actor(last) + &predicate(report, last),
    };
    let others = others.iter().map(|line| actor(line) + " &");
    others.chain([order + marks(report, last)]).collect()
}

fn predicate(report: Report, line: &Line) -> String {
    let place = |to: Location, capitals| cased(&report.notation.zine_place(to), capitals);
    let other = |space| report.nationality(space, line.verdict.order.power) + &unit(report, space);
    let journey = |from, to| {
        let arrived =
            report.moved(from) && line.counted() && line.failure != Some(Failure::NotSoOrdered);
        let mover = report.lander(from, to).unwrap_or_else(|| other(from));
        format!("{mover}-{}", place(to, arrived))
    };
    let done = line.failure.is_none();
    match line.command {
        Command::Hold { .. } if line.unordered() => " (unordered)".to_owned(),
        Command::Hold { .. } => " H".to_owned(),
        Command::Move { to, .. } => {
            format!(
                "-{}{}",
                place(to, done),
                via(report.variant().board(), line.command)
            )
        }
        Command::SupportHold { holder, .. } => format!(" S {}", other(holder)),
        Command::SupportMove { from, to, .. } => format!(" S {}", journey(from, to)),
        Command::Convoy { from, to, .. } => format!(" C {}", journey(from, to.into())),
        Command::Retreat { to, .. } => format!(" R to {}", place(to, done)),
        Command::Disband { .. } => " disbands".to_owned(),
        Command::Ferry(_) => String::new(),
        Command::Waive => "Waive".to_owned(),
        Command::Unclear { .. } => " (unclear)".to_owned(),
        Command::Build { .. } => " B".to_owned(),
    }
}

fn marks(report: Report, line: &Line) -> &'static str {
    match line.failure {
        None if line.blew_up => BLAST,
        Some(Failure::Undisclosed) if line.command.beneficiary().is_some() => " (fails)",
        Some(Failure::Thwarted) => " (fails)",
        Some(Failure::NotSoOrdered | Failure::OrderedToMove) => " (NSO)",
        Some(Failure::NoSuchUnit) => " (NSU)",
        Some(Failure::Cut) => " (cut)",
        Some(Failure::Illegal) => " (illegal)",
        Some(Failure::Ignored) => " (ignored)",
        _ if line.by_default() && report.kind() != PhaseKind::Movement => " by GM",
        _ => "",
    }
}

/// `home` stands for a full set of home centres, and gains are in capitals.
pub(super) fn chart(report: Report) -> Part {
    let Some(chart) = report.view.chart() else {
        return Part::default();
    };
    let mut lines = vec![Part::heading(chart::title(chart).to_uppercase())];
    for holding in &chart.holdings {
        let homes: Vec<_> = report.variant().board().homes(holding.power).collect();
        let kept = |space| holding.centers.contains(space) && !holding.gained.contains(space);
        let at_home = !homes.is_empty() && homes.iter().all(kept);
        let mut others: Vec<_> = holding.centers.iter().collect();
        others.retain(|center| !(at_home && homes.contains(center)));
        others.sort_by_key(|center| holding.gained.contains(center));
        let name = |center: &Space| {
            let name = report.notation.zine_place((*center).into());
            if holding.gained.contains(center) {
                name.to_uppercase()
            } else {
                name.to_lowercase()
            }
        };
        let names = at_home.then(|| "home".to_owned()).into_iter();
        let names = names.chain(others.into_iter().map(name)).collect();
        let mut line = report.paragraph(holding.power, "  ");
        if holding.centers.is_empty() {
            line.word("owns");
        }
        chart::centers(&mut line, names, holding.centers.len());
        line.words(chart::adjustment(chart, holding, "Remove"));
        lines.push(line.finish());
    }
    Part::lines(lines)
}
