//! The centre chart, in the styles that give each power a line of it.

use chancery_game::{Chart, Holding};
use chancery_judge::Space;

use super::paragraph::Paragraph;
use super::{Part, Report, list};

pub(super) fn title(chart: &Chart) -> &'static str {
    match chart.provisional {
        true => "Supply centres, before retreats",
        false => "Supply centres",
    }
}

/// `Build 2.`, with a word of warning if there is no room for them.
pub(super) fn adjustment(chart: &Chart, holding: &Holding, remove: &str) -> Vec<String> {
    let mut words = match holding.surplus() {
        _ if !chart.adjusts => return Vec::new(),
        0 => vec!["No change.".to_owned()],
        due @ ..0 => vec![format!("{remove} {}.", -due)],
        due if holding.build_sites < due.unsigned_abs() => {
            vec![format!("Build {due} (room for {}).", holding.build_sites)]
        }
        due => vec![format!("Build {due}.")],
    };
    if holding.is_eliminated() && !chart.provisional {
        words.push("Eliminated.".to_owned());
    }
    words
}

/// `Edi, Lon, Nwy (3).`
pub(super) fn centers(paragraph: &mut Paragraph, names: Vec<String>, total: usize) {
    if names.is_empty() {
        paragraph.word("nothing");
    }
    paragraph.list(names);
    paragraph.word(&format!("({total})."));
}

pub(super) fn plain(report: Report) -> Part {
    let Some(chart) = report.view.chart() else {
        return Part::default();
    };
    let name = |&center: &Space| report.notation.place(center.into());
    let names = chart
        .holdings
        .iter()
        .map(|holding| report.power_name(holding.power).chars().count());
    let width = names.max().unwrap_or_default().max("Unowned".len()) + 1;
    let indent = " ".repeat(width + 3);
    let mut lines = vec![Part::heading(title(chart))];
    for holding in &chart.holdings {
        let head = format!("{}:", report.power_name(holding.power));
        let mut line = Paragraph::new(
            Some(report.power_name(holding.power)),
            &format!("  {head:width$}"),
            &indent,
        );
        if holding.centers.is_empty() {
            line.word("owns");
        }
        centers(
            &mut line,
            holding.centers.iter().map(name).collect(),
            holding.centers.len(),
        );
        for (verb, centers) in [("Gains", &holding.gained), ("Loses", &holding.lost)] {
            if !centers.is_empty() {
                line.word(&format!(
                    "{verb} {}.",
                    list(centers.iter().map(name), "and")
                ));
            }
        }
        line.words(adjustment(chart, holding, "Remove"));
        lines.push(line.finish());
    }
    if !chart.unowned.is_empty() {
        let mut line = Paragraph::new(
            Some("Unowned"),
            &format!("  {:width$}", "Unowned:"),
            &indent,
        );
        line.list(chart.unowned.iter().map(name).collect());
        line.close();
        lines.push(line.finish());
    }
    Part::lines(lines)
}
