//! One order a line, with the result in words.

use chancery_game::View;
use chancery_judge::{Dislodgement, Outcome, Verdict};

use super::{Failure, Line, Part, Report, chart, fog, list};
use crate::Notation;
use crate::mechanics::BLAST;

const WIDTH: usize = 78;

pub(super) fn parts(report: Report) -> Vec<Part> {
    let powers: Vec<_> = report.powers().collect();
    let lines = powers.iter().flat_map(|(_, lines)| lines);
    let width = lines.map(|line| order(report, line).chars().count()).max();
    let mut parts = vec![Part::heading(
        report.variant().calendar().title(report.turn.phase()),
    )];
    for (power, lines) in &powers {
        let rows = lines
            .iter()
            .map(|line| vec![order(report, line), result(report, line)]);
        parts.push(Part::verdicts(
            report.power_name(*power),
            rows.collect(),
            width.unwrap_or_default(),
        ));
    }
    let dislodged = report
        .turn
        .dislodgements()
        .iter()
        .map(|dislodged| Part::sentence(&retreats(report, dislodged), WIDTH, "  ", "    "));
    parts.extend([
        Part::under("Dislodged units", dislodged),
        chart::plain(report),
    ]);
    parts
}

pub(super) fn order(report: Report, line: &Line) -> String {
    match (line.unordered(), line.command.subject()) {
        (true, Some(unit)) => report.who(unit),
        _ => (report.notation).order_in(report.turn.before(), report.kind(), line.verdict.order),
    }
}

pub(super) fn result(report: Report, line: &Line) -> String {
    let word = match line.failure {
        _ if line.unordered() => "unordered",
        None if line.by_default() => "by default",
        None => "succeeds",
        Some(failure) => failure.word(),
    };
    let mut result = match report.reason(line).filter(|_| !line.unordered()) {
        Some(reason) => format!("{word} ({reason})"),
        None => word.to_owned(),
    };
    let said = line.failure == Some(Failure::Dislodged) && !line.unordered();
    if let Some(dislodged) = line.dislodgement.filter(|_| !said) {
        result = match dislodged.by {
            Some(by) if line.verdict.outcome == (Outcome::Cut { by }) => {
                format!("cut, dislodged (by {})", report.who(by))
            }
            Some(by) => format!("{result}, dislodged (by {})", report.who(by)),
            None => format!("{result}, dislodged"),
        };
    }
    if line.blew_up {
        result += &format!("{BLAST} (annihilated by a mine)");
    }
    result
}

pub(super) fn retreats(report: Report, dislodged: &Dislodgement) -> String {
    let unit = dislodged.unit;
    let who = format!(
        "The {} {}",
        report.adjective(unit.power),
        report.notation.unit_in(report.turn.before(), unit)
    );
    let places = dislodged
        .retreats
        .iter()
        .map(|&to| report.notation.place(to));
    match dislodged.retreats.is_empty() {
        true => format!("{who} has no retreat and is destroyed."),
        false => format!("{who} can retreat to {}.", list(places, "or")),
    }
}

/// What came of one order, as the plain report words it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordedVerdict<'a> {
    /// The verdict itself.
    pub verdict: &'a Verdict,
    /// `A Par - Bur`.
    pub order: String,
    /// `bounces (standoff with A Mun)`.
    pub result: String,
    /// Its unit was dislodged, whatever came of the order.
    pub is_dislodged: bool,
    /// It was given and it succeeded, and there is no more to say.
    pub is_routine: bool,
}

impl Notation {
    /// What the last turn's report says besides its orders and its chart, a sentence each.
    pub fn aftermath(&self, view: View) -> Vec<String> {
        let Some(report) = Report::new(self, view) else {
            return Vec::new();
        };
        let dislodged = report.turn.dislodgements().iter();
        let mut sentences: Vec<_> = dislodged
            .map(|dislodgement| retreats(report, dislodgement))
            .collect();
        sentences.extend(report.special_lines(|_| true));
        sentences.extend(report.news_items());
        sentences.extend(fog(view).map(str::to_owned));
        sentences
    }

    /// What came of each order of the last turn in `view`, power by power.
    pub fn results<'a>(&'a self, view: View<'a>) -> Vec<WordedVerdict<'a>> {
        let Some(report) = Report::new(self, view) else {
            return Vec::new();
        };
        let word = |line: Line<'a>| WordedVerdict {
            verdict: line.verdict,
            order: order(report, &line),
            result: result(report, &line),
            is_routine: line.failure.is_none()
                && !(line.by_default() || line.blew_up || line.dislodgement.is_some())
                && report.reason(&line).is_none(),
            is_dislodged: line.dislodgement.is_some(),
        };
        report
            .powers()
            .flat_map(|(_, lines)| lines)
            .map(word)
            .collect()
    }
}
