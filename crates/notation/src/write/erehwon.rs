//! Supports and convoys are chained after the move, and failed orders are underlined.

use chancery_game::{Chart, Holding};
use chancery_judge::{Command, PhaseKind, Space};

use super::chain::{Chain, chains};
use super::names::{letter, via};
use super::paragraph::Paragraph;
use super::{Failure, Line, Part, Report, chart, list};
use crate::mechanics::BLAST;

pub(super) fn parts(report: Report) -> Vec<Part> {
    let chart = report.view.chart();
    let mut parts = vec![Part::heading(report.zine_title().to_uppercase())];
    for power in report.variant().board().powers() {
        let lines = report.lines(power);
        let holdings = chart.iter().flat_map(|chart| &chart.holdings);
        let holding = holdings.into_iter().find(|holding| holding.power == power);
        let mut paragraph = report.paragraph(power, "");
        if !lines.is_empty() {
            paragraph.clauses(chains(&lines).iter().map(|it| chain(report, it)));
            paragraph.close();
        }
        if let Some((chart, holding)) = chart.zip(holding) {
            owns(report, &mut paragraph, chart, holding);
        }
        if !lines.is_empty() || holding.is_some() {
            parts.push(paragraph.finish());
        }
    }
    if chart.is_some_and(|chart| chart.provisional) {
        parts.push(Part::sentence(
            "The centres are counted before the retreats.",
            72,
            "",
            "",
        ));
    }
    parts
}

fn chain(report: Report, chain: &Chain) -> Vec<String> {
    let mut words = vec![marked(report, &chain.leader, order(report, &chain.leader))];
    let supported = if chain.convoys.is_empty() {
        "S by"
    } else {
        "and S by"
    };
    for (link, helpers) in [("C by", &chain.convoys), (supported, &chain.supports)] {
        for (index, helper) in helpers.iter().enumerate() {
            let unit = helper
                .command
                .subject()
                .map(|space| report.zine_unit(space, str::to_owned));
            let unit = marked(report, helper, unit.unwrap_or_default());
            words.push(format!("{} {unit}", if index == 0 { link } else { "&" }));
        }
    }
    words
}

fn order(report: Report, line: &Line) -> String {
    let place = |to| report.notation.zine_place(to);
    let unit = |space| report.zine_unit(space, str::to_owned);
    let other = |space| report.nationality(space, line.verdict.order.power) + &unit(space);
    let actor = line.command.subject().map(unit).unwrap_or_default();
    match line.command {
        Command::Hold { .. } if line.unordered() => format!("{actor} (unordered)"),
        Command::Hold { .. } => format!("{actor} H"),
        Command::Move { to, .. } => {
            format!(
                "{actor}-{}{}",
                place(to),
                via(report.variant().board(), line.command)
            )
        }
        Command::SupportHold { holder, .. } => format!("{actor} S {}", other(holder)),
        Command::SupportMove { from, to, .. } => {
            let mover = report.lander(from, to).unwrap_or_else(|| other(from));
            format!("{actor} S {mover}-{}", place(to))
        }
        Command::Convoy { from, to, .. } => {
            format!("{actor} C {}-{}", other(from), place(to.into()))
        }
        Command::Retreat { to, .. } => format!("{actor} R-{}", place(to)),
        Command::Disband { .. } if report.kind() == PhaseKind::Adjustment => format!("D {actor}"),
        Command::Disband { .. } => format!("{actor} R-D"),
        Command::Build { kind, at } => format!("B {} {}", letter(kind), place(at)),
        Command::Ferry(ferry) => report.zine_ferry(line, ferry, |_, name| name.to_owned()),
        Command::Waive => "Waive".to_owned(),
        Command::Unclear { .. } => format!("{actor} (unclear)"),
    }
}

fn marked(report: Report, line: &Line, order: String) -> String {
    let mut text = match line.failure {
        None | Some(Failure::Unclear) => order,
        Some(_) if line.unordered() => order,
        Some(_) => format!("_{order}_"),
    };
    text += match line.failure {
        None if line.blew_up => BLAST,
        Some(Failure::Disrupted) => " /cd/",
        Some(Failure::NotSoOrdered) => " /nso/",
        Some(Failure::OrderedToMove) => " /otm/",
        Some(Failure::NoSuchUnit) => " /nsu/",
        Some(Failure::Illegal) => " /imp/",
        Some(Failure::Ignored) => " (ignored)",
        _ if line.by_default() && report.kind() != PhaseKind::Movement => " by GM",
        _ => "",
    };
    if let Some(dislodged) = line.dislodgement {
        let places = dislodged
            .retreats
            .iter()
            .map(|&to| report.notation.zine_place(to));
        text += &match dislodged.retreats.is_empty() {
            true => " /d/".to_owned(),
            false => format!(" /r/ (can retreat to {})", list(places, "or")),
        };
    }
    text
}

/// Gains are underlined.
fn owns(report: Report, paragraph: &mut Paragraph, chart: &Chart, holding: &Holding) {
    let name = |&center: &Space| report.notation.zine_place(center.into());
    let marked = |center| match holding.gained.contains(center) {
        true => format!("_{}_", name(center)),
        false => name(center),
    };
    paragraph.word("Owns:");
    chart::centers(
        paragraph,
        holding.centers.iter().map(marked).collect(),
        holding.centers.len(),
    );
    if !holding.lost.is_empty() {
        paragraph.word(&format!(
            "Lost {}.",
            list(holding.lost.iter().map(name), "and")
        ));
    }
    paragraph.words(chart::adjustment(chart, holding, "Disband"));
}
