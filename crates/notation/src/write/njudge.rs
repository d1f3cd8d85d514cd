//! The result mail of the e-mail judges, which other programs import.

use chancery_game::Chart;
use chancery_judge::{
    Command, Dislodgement, Ferry, Location, PhaseKind, Power, Space, Terrain, UnitKind,
};

use super::names::{capitalize, via};
use super::{Failure, Line, Part, Report, wrap};

const WIDTH: usize = 78;

pub(super) fn parts(report: Report) -> Vec<Part> {
    let phase = report.turn.phase();
    let season = &report.variant().calendar().season(phase).name;
    let title = match phase.kind() {
        PhaseKind::Movement => "Movement results",
        PhaseKind::Retreat => "Retreat orders",
        PhaseKind::Adjustment => "Adjustment orders",
    };
    let mut parts = vec![Part::heading(format!(
        "{title} for {season} of {}.",
        phase.year()
    ))];
    for (power, lines) in report.powers() {
        // jDip reads no wrapped order, and no adjustment that has only one space after the colon.
        let head = match (phase.kind(), format!("{}:", report.power_name(power))) {
            (PhaseKind::Adjustment, head) => format!("{head:9} "),
            (_, head) => head,
        };
        let entry = |line| {
            let words = format!("{}.{}", order(report, line), marks(report, line));
            Part::entry(
                format!("{head} {words}"),
                Some(report.power_name(power)),
                &words,
            )
        };
        parts.push(Part::lines(lines.iter().map(entry)));
    }
    if !report.turn.dislodgements().is_empty() {
        let dislodged = report.turn.dislodgements().iter();
        parts.push(Part::heading("The following units were dislodged:"));
        parts.push(Part::lines(dislodged.map(|dislodged| {
            Part::sentence(&retreats(report, dislodged), WIDTH, "", "")
        })));
    }
    // The judges print no chart until the retreats are over.
    if let Some(chart) = report.view.chart().filter(|chart| !chart.provisional) {
        parts.push(Part::heading("Ownership of supply centers:"));
        parts.extend(ownership(report, chart));
    }
    parts
}

fn noun(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Army => "army",
        UnitKind::Fleet => "fleet",
    }
}

/// `in Paris`, `in the North Sea`.
fn within(report: Report, location: Location) -> String {
    let at_sea = report.variant().board().terrain(location.space) == Terrain::Sea;
    format!(
        "in {}{}",
        if at_sea { "the " } else { "" },
        report.notation.full_place(location)
    )
}

fn order(report: Report, line: &Line) -> String {
    let place = |to| report.notation.full_place(to);
    let unit = |space: Space| match report.unit_in(space) {
        Some(unit) if report.turn.before().passenger_of(unit).is_some() => {
            format!("Army/Fleet {}", place(unit.location))
        }
        Some(unit) => format!("{} {}", capitalize(noun(unit.kind)), place(unit.location)),
        None => place(space.into()),
    };
    let other = |space| match report.unit_in(space).map(|unit| unit.power) {
        Some(power) if power != line.verdict.order.power => {
            format!("{} {}", report.adjective(power), unit(space))
        }
        _ => unit(space),
    };
    let actor = line.command.subject().map(unit).unwrap_or_default();
    match line.command {
        Command::Hold { .. } if line.unordered() => format!("{actor}, No Order Processed"),
        Command::Hold { .. } => format!("{actor} HOLD"),
        Command::Move {
            unit,
            to,
            via_convoy,
        } => {
            let board = report.variant().board();
            let route = if via_convoy {
                report.turn.route(board, unit, to.space)
            } else {
                Vec::new()
            };
            let via = if route.is_empty() {
                via(board, line.command)
            } else {
                ""
            };
            let stops = route.into_iter().map(Location::from).chain([to]).map(place);
            format!("{actor} -> {}{via}", stops.collect::<Vec<_>>().join(" -> "))
        }
        Command::SupportHold { holder, .. } => format!("{actor} SUPPORT {}", other(holder)),
        Command::SupportMove { from, to, .. } => {
            format!("{actor} SUPPORT {} -> {}", other(from), place(to))
        }
        Command::Convoy { from, to, .. } => {
            format!("{actor} CONVOY {} -> {}", other(from), place(to.into()))
        }
        Command::Retreat { to, .. } => format!("{actor} -> {}", place(to)),
        Command::Disband { unit } if report.kind() == PhaseKind::Adjustment => {
            let verb = if line.by_default() {
                "Defaults, removing"
            } else {
                "Removes"
            };
            match report.unit_in(unit) {
                Some(unit) => format!(
                    "{verb} the {} {}",
                    noun(unit.kind),
                    within(report, unit.location)
                ),
                None => format!("{verb} the unit {}", within(report, unit.into())),
            }
        }
        Command::Disband { .. } => format!("{actor} DISBAND"),
        Command::Build { kind, at } => {
            let article = if kind == UnitKind::Army { "an" } else { "a" };
            format!("Builds {article} {} {}", noun(kind), within(report, at))
        }
        Command::Ferry(it) => ferry(report, line.verdict.order.power, it),
        Command::Waive => "Build waived".to_owned(),
        Command::Unclear { .. } => format!("{actor} (unclear)"),
    }
}

fn ferry(report: Report, power: Power, ferry: Ferry) -> String {
    let place = |space: Space| report.notation.full_place(space.into());
    let nation = report
        .notation
        .army_nation(report.turn.before(), ferry.army(), power);
    let army = format!("{nation}Army {}", place(ferry.army()));
    match ferry {
        Ferry::Embark { fleet, .. } => format!("{army} EMBARK Fleet {}", place(fleet)),
        Ferry::EmbarkLate { sea, .. } => format!("{army} EMBARK Fleet {} LATE", place(sea)),
        Ferry::Land { to, .. } => format!("{army} DEBARK {}", place(to)),
        Ferry::Stay { .. } => format!("{army} HOLD"),
        Ferry::Disband { army } => format!("Removes the army {}", within(report, army.into())),
    }
}

fn marks(report: Report, line: &Line) -> String {
    let result = line.failure.and_then(|failure| match failure {
        Failure::Bounced if report.kind() == PhaseKind::Retreat => Some("destroyed"),
        Failure::Bounced => Some("bounce"),
        Failure::Cut => Some("cut"),
        Failure::Undisclosed | Failure::Thwarted => Some("fails"),
        Failure::NoConvoy | Failure::Disrupted => Some("no convoy"),
        Failure::NoSuchUnit => Some("no such unit"),
        Failure::Dislodged | Failure::Unclear => None,
        _ => Some("void"),
    });
    let marks: Vec<_> = result
        .into_iter()
        .chain(line.dislodgement.map(|_| "dislodged"))
        .chain(line.blew_up.then_some("destroyed"))
        .collect();
    match marks.is_empty() {
        true => String::new(),
        false => format!("  (*{}*)", marks.join(", ")),
    }
}

fn retreats(report: Report, dislodged: &Dislodgement) -> String {
    let unit = dislodged.unit;
    let (adjective, noun) = (report.adjective(unit.power), capitalize(noun(unit.kind)));
    let who = format!("The {adjective} {noun} {}", within(report, unit.location));
    let open = dislodged.retreats.iter();
    let open: Vec<_> = open.map(|&to| report.notation.full_place(to)).collect();
    match open.is_empty() {
        true => format!("{who} with no valid retreats was destroyed."),
        false => format!("{who} can retreat to {}.", open.join(" or ")),
    }
}

fn ownership(report: Report, chart: &Chart) -> [Part; 2] {
    let head = |owner: &str| format!("{:10} ", format!("{owner}:"));
    let centers = |owner: &str, centers: &[Space]| {
        let names = centers
            .iter()
            .map(|&it| report.notation.full_place(it.into()));
        let names = names.collect::<Vec<_>>().join(", ") + ".";
        let typed = wrap(&names, WIDTH, &head(owner), &" ".repeat(head(owner).len()));
        (!centers.is_empty()).then(|| Part::entry(typed, Some(owner), &names))
    };
    let owned = chart
        .holdings
        .iter()
        .filter_map(|holding| centers(report.power_name(holding.power), &holding.centers));
    let lists: Vec<_> = owned.chain(centers("Unowned", &chart.unowned)).collect();
    let plural = |number: usize, end: &str| match number {
        1 => format!("{end} "),
        _ => format!("s{end}"),
    };
    let counts = chart
        .holdings
        .iter()
        .filter(|_| chart.adjusts)
        .map(|holding| {
            let (centers, units) = (holding.centers.len(), holding.units);
            let verb = match holding.surplus() {
                ..0 => "Removes",
                0.. => "Builds ",
            };
            let due = holding.surplus().unsigned_abs();
            let centers = format!("{centers:2} Supply center{}", plural(centers, ","));
            let units = format!("{units:2} Unit{}", plural(units, ":"));
            let due = format!("{verb} {due:2} unit{}", plural(due, ".").trim_end());
            let (owner, words) = (
                report.power_name(holding.power),
                format!("{centers} {units}  {due}"),
            );
            Part::entry(head(owner) + &words, Some(owner), &words)
        });
    [Part::lines(lists), Part::lines(counts)]
}
