//! Letter case is the result: the space where a unit ends is in capitals.

use chancery_judge::{Command, Location, PhaseKind, Space};

use super::chain::{Chain, chains};
use super::names::{letter, via};
use super::paragraph::Paragraph;
use super::{Failure, Line, Part, Report, manifest};
use crate::mechanics::BLAST;

pub(super) fn parts(report: Report) -> Vec<Part> {
    let mut lines = Vec::new();
    for (power, orders) in report.powers() {
        let mut paragraph = Paragraph::new(None, " ", "  ");
        paragraph.clauses(chains(&orders).iter().map(|it| chain(report, it)));
        lines.push(Part::under(report.power_name(power), [paragraph.finish()]));
    }
    vec![
        Part::heading(report.zine_title().to_lowercase()),
        Part::lines(lines),
        manifest::chart(report),
    ]
}

fn cased(text: &str, capitals: bool) -> String {
    if capitals {
        text.to_uppercase()
    } else {
        text.to_lowercase()
    }
}

/// A unit, in capitals if it ends the phase where it began.
fn unit(report: Report, space: Space) -> String {
    let left = report.moved(space) || report.turn.dislodgement_at(space).is_some();
    let left = left || report.kind() != PhaseKind::Movement;
    cased(&report.zine_unit(space, str::to_owned), !left)
}

fn place(report: Report, location: Location, capitals: bool) -> String {
    cased(&report.notation.zine_place(location), capitals)
}

fn chain(report: Report, chain: &Chain) -> Vec<String> {
    let mut words = vec![order(report, &chain.leader) + &marks(report, &chain.leader)];
    for (link, helpers) in [("(CB)", &chain.convoys), ("WITH", &chain.supports)] {
        for (index, helper) in helpers.iter().enumerate() {
            let and = if index == 0 { "" } else { "& " };
            let link = cased(link, helper.failure.is_none());
            let unit = helper
                .command
                .subject()
                .map(|space| unit(report, space))
                .unwrap_or_default();
            words.push(format!("{and}{link} {unit}{}", marks(report, helper)));
        }
    }
    words
}

fn order(report: Report, line: &Line) -> String {
    let done = line.failure.is_none();
    let verb = |verb| cased(verb, done);
    let other = |space| report.nationality(space, line.verdict.order.power) + &unit(report, space);
    let journey = |from, to: Location| {
        let arrived = report.moved(from) && line.failure != Some(Failure::NotSoOrdered);
        format!(
            "{}-{}",
            report.lander(from, to).unwrap_or_else(|| other(from)),
            place(report, to, arrived && line.counted())
        )
    };
    let actor = line
        .command
        .subject()
        .map(|space| unit(report, space))
        .unwrap_or_default();
    match line.command {
        Command::Hold { .. } if line.unordered() => format!("{actor} /U/"),
        Command::Hold { .. } => format!("{actor} {}", verb("(H)")),
        Command::Move { to, .. } => {
            let via = via(report.variant().board(), line.command);
            format!("{actor}-{}{via}", place(report, to, done))
        }
        Command::SupportHold { holder, .. } => format!("{actor} {} {}", verb("(S)"), other(holder)),
        Command::SupportMove { from, to, .. } => {
            format!("{actor} {} {}", verb("(S)"), journey(from, to))
        }
        Command::Convoy { from, to, .. } => {
            format!("{actor} {} {}", verb("(C)"), journey(from, to.into()))
        }
        Command::Retreat { to, .. } => format!("{actor} /R/ {}", place(report, to, done)),
        Command::Disband { .. } if report.kind() == PhaseKind::Adjustment => format!("*R* {actor}"),
        Command::Disband { .. } => format!("{actor} disbands"),
        Command::Build { kind, at } => {
            format!(
                "*B* {} {}",
                cased(letter(kind), done),
                place(report, at, done)
            )
        }
        Command::Ferry(ferry) => report.zine_ferry(line, ferry, |space, name| {
            cased(name, (space == ferry.army()) != done)
        }),
        Command::Waive => "Waive".to_owned(),
        Command::Unclear { .. } => format!("{actor} (unclear)"),
    }
}

fn marks(report: Report, line: &Line) -> String {
    let mark = match line.failure {
        None if line.blew_up => BLAST,
        Some(Failure::NotSoOrdered | Failure::OrderedToMove) => " NSO",
        Some(Failure::Thwarted) => " (fails)",
        Some(Failure::NoSuchUnit) => " NSP",
        Some(Failure::Illegal) => " (illegal)",
        Some(Failure::Ignored) => " (ignored)",
        Some(Failure::Bounced) if report.kind() == PhaseKind::Retreat => " /A/",
        _ if line.by_default() && report.kind() != PhaseKind::Movement => " by GM",
        _ => "",
    };
    let Some(dislodged) = line.dislodgement else {
        return mark.to_owned();
    };
    let open: Vec<_> = dislodged
        .retreats
        .iter()
        .map(|&to| place(report, to, false))
        .collect();
    match open.is_empty() {
        true => format!("{mark} /A/"),
        false => format!("{mark} /D/ {} or /A/", open.join(", ")),
    }
}
