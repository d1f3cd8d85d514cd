//! Explains results as a patient gamesmaster would.

mod battles;

use std::fmt;

use chancery_game::View;
use chancery_judge::{
    Battle, Command, Dislodgement, Ferry, Force, Illegal, Mishap, Outcome, PhaseKind, RemovalOrder,
    Role, Source, Space, Terrain, UnitKind, Verdict,
};
use serde::Serialize;

use super::names::capitalize;
use super::{Line, Report, list, plain, wrap};
use crate::mechanics::army_fleets::army_in;
use crate::{Notation, rules_page};

/// Why one battle, or one order, came out as it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The code of the space that it is about.
    pub space: String,
    /// The space's name, or the order.
    pub title: String,
    /// The steps of the reasoning, a sentence or two each.
    pub points: Vec<String>,
    /// The house rules that decided something here, as `key = value`.
    pub rules: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        let mut points = self.points.iter();
        points.try_for_each(|point| writeln!(f, "{}", wrap(point, 78, "  - ", "    ")))
    }
}

impl Notation {
    /// Explains the last turn in `view`: all that touches `about`, or else every contested space
    /// and every order that failed.
    pub fn explain(&self, view: View, about: Option<Space>) -> Vec<Explanation> {
        if self.variant.has_levels() && view.level().is_none() {
            let own = about.and_then(|space| self.variant.level_of(space));
            let levels = self
                .variant
                .levels()
                .filter(|&it| own.is_none_or(|own| own == it));
            return levels
                .flat_map(|level| self.explain(view.on_level(level).full_view(), about))
                .collect();
        }
        let Some(report) = Report::new(self, view) else {
            return Vec::new();
        };
        let lines: Vec<_> = report.powers().flat_map(|(_, lines)| lines).collect();
        let why = Why {
            report,
            lines: &lines,
        };
        let battles = report.turn.battles().iter();
        let battles: Vec<_> = battles
            .filter(|battle| why.is_wanted(battle, about))
            .collect();
        let told = |line: &Line| battles.iter().any(|battle| takes_part(line, battle));
        let wanted = |line: &&Line| match about {
            Some(space) => line.command.subject() == Some(space) || retreats_to(line, space),
            None if matches!(line.verdict.outcome, Outcome::Mishap(_)) => true,
            None => {
                let supplied = line.by_default() && !line.unordered();
                (line.failure.is_some() || supplied || line.blew_up) && !told(line)
            }
        };
        let orders = lines
            .iter()
            .filter(wanted)
            .map(|line| why.order(line, told(line)));
        let (mut orders, mut battles): (Vec<_>, Vec<_>) = (
            orders.collect(),
            battles.iter().map(|battle| why.battle(battle)).collect(),
        );
        match about {
            Some(_) => orders.append(&mut battles),
            None => drop(orders.splice(0..0, battles)),
        }
        orders
    }
}

fn retreats_to(line: &Line, space: Space) -> bool {
    matches!(line.command, Command::Retreat { to, .. } if to.space == space)
}

/// The space that an order is trying to win or keep.
fn objective(command: Command) -> Option<Space> {
    match command {
        Command::Move { to, .. } | Command::SupportMove { to, .. } => Some(to.space),
        Command::Convoy { to, .. } | Command::Ferry(Ferry::Land { to, .. }) => Some(to),
        Command::SupportHold { holder, .. } => Some(holder),
        Command::Hold { unit } => Some(unit),
        _ => None,
    }
}

fn takes_part(line: &Line, battle: &Battle) -> bool {
    let is_convoy = matches!(line.command, Command::Convoy { .. });
    line.counted() && !is_convoy && objective(line.command) == Some(battle.space)
}

#[derive(Clone, Copy)]
struct Why<'a> {
    report: Report<'a>,
    lines: &'a [Line<'a>],
}

impl Why<'_> {
    fn name(self, space: Space) -> String {
        self.report.variant().location_name(space.into())
    }

    /// `the French army in Paris`.
    fn unit(self, space: Space) -> String {
        let Some(unit) = self.report.unit_in(space) else {
            return self.name(space);
        };
        let noun = match unit.kind {
            UnitKind::Army => "army",
            _ if self.report.turn.before().passenger_of(unit).is_some() => "A/F",
            UnitKind::Fleet => "fleet",
        };
        format!(
            "the {} {noun} in {}",
            self.report.adjective(unit.power),
            self.name(space)
        )
    }

    fn verdict(self, space: Space) -> Option<Verdict> {
        self.report
            .turn
            .verdict_for(self.report.unit_in(space)?)
            .copied()
    }

    /// The landing that the army which began in `army` was to make in the space of `battle`.
    fn landing(self, army: Space, battle: &Battle) -> Option<Verdict> {
        let landing = Command::Ferry(Ferry::Land {
            army,
            to: battle.space,
        });
        let line = self
            .lines
            .iter()
            .find(|line| line.command == landing && line.counted());
        line.map(|line| *line.verdict)
    }

    /// As [`Why::unit`], for one that takes part in `battle`.
    fn fighter(self, space: Space, battle: &Battle) -> String {
        let army = self
            .landing(space, battle)
            .and(army_in(self.report.turn.before(), space));
        army.map_or_else(
            || self.unit(space),
            |army| {
                let (adjective, from) = (self.report.adjective(army.power), self.name(space));
                format!("the {adjective} army that comes by sea from {from}")
            },
        )
    }

    fn is_wanted(self, battle: &Battle, about: Option<Space>) -> bool {
        let Some(space) = about else {
            let present = battle
                .forces
                .iter()
                .filter(|force| force.role != Role::Left);
            let ruled = |force: &Force| {
                self.report
                    .turn
                    .otherwise(force.unit.space())
                    .next()
                    .is_some()
            };
            return present.count() > 1
                || battle.winner.is_none()
                || battle.forces.iter().any(ruled);
        };
        let verdict = self
            .verdict(space)
            .filter(|verdict| verdict.outcome.counted());
        battle.space == space
            || self.landing(space, battle).is_some()
            || verdict.and_then(|verdict| objective(verdict.order.command)) == Some(battle.space)
    }

    fn order(self, line: &Line, in_battle: bool) -> Explanation {
        let report = self.report;
        let subject = line.command.subject();
        let power = report.power_name(line.verdict.order.power);
        let mut explanation = Explanation {
            space: subject
                .map(|space| report.variant().location_code(space.into()))
                .unwrap_or_default(),
            title: format!("{power}: {}", plain::order(report, line)),
            points: vec![capitalize(&plain::result(report, line)) + "."],
            rules: Vec::new(),
        };
        let told = in_battle && line.verdict.outcome == Outcome::Paradox;
        let lesson = self.lesson(line).filter(|_| !told);
        explanation.points.extend(lesson.map(str::to_owned));
        if !in_battle {
            self.cite_rules(subject, &mut explanation);
        }
        explanation
    }

    /// The rule behind a result that players often question.
    fn lesson(self, line: &Line) -> Option<&'static str> {
        let removal =
            line.verdict.source == Source::Default && self.report.kind() == PhaseKind::Adjustment;
        Some(match line.verdict.outcome {
            Outcome::Illegal(_) if self.report.kind() == PhaseKind::Movement => {
                "An illegal order is not obeyed. A unit with no other order stays where it is."
            }
            Outcome::NotSoOrdered => "A support or convoy must name exactly the move that is made.",
            Outcome::OrderedToMove => {
                "A unit that is ordered to move cannot be supported in place, even if its move fails."
            }
            Outcome::Paradox => PARADOX,
            Outcome::Mishap(Mishap::FleetFailed) => {
                "A landing needs its fleet's own order to succeed. Otherwise the army stays aboard, \
                 and has no effect on the shore."
            }
            Outcome::Mishap(Mishap::Paradox) => {
                "Whether the fleet's order succeeds depends on whether the army lands, so the orders \
                 have no consistent result, or more than one. The landing fails, as a convoy would."
            }
            Outcome::Mishap(Mishap::TurnedBack) => {
                "A landing that fails undoes its fleet's move, if the sea that the fleet left is empty."
            }
            Outcome::Mishap(Mishap::Laden) => "An A/F stays at sea, and convoys nobody.",
            Outcome::Illegal(Illegal::BelowRatio) => {
                "The ratio is tested before each build, in the order in which they are written."
            }
            Outcome::Undisclosed if self.report.variant().mechanics().fog => {
                "What stopped it could not be seen through the fog."
            }
            Outcome::Undisclosed => "In this variant, a power is not told why an order failed.",
            _ if line.blew_up => MINE,
            _ if matches!(line.command, Command::Build { .. }) => return None,
            _ if removal
                && self.report.view.rules().removal_order == RemovalOrder::OwnedCenters =>
            {
                "It is the farthest from the centres that its power owns. Of units equally far, \
                 fleets go first, and then the alphabet decides."
            }
            _ if removal => {
                "It is the farthest from its power's home centres. Of units equally far, fleets go \
                 first, and then the alphabet decides."
            }
            _ => return None,
        })
    }

    fn retreats(self, dislodged: &Dislodgement) -> String {
        let (report, unit) = (self.report, dislodged.unit);
        let mut closed = [const { Vec::new() }; 5];
        let aboard = report.turn.after().passenger_of(unit).is_some()
            || (report.turn.castaways().iter())
                .any(|castaway| castaway.army.space() == unit.space() && !castaway.overdue);
        for &to in report.variant().board().moves(unit.kind, unit.location) {
            let contested = report
                .turn
                .battles()
                .iter()
                .any(|battle| battle.space == to.space);
            let reason = if dislodged.retreats.contains(&to) {
                continue;
            } else if aboard && report.variant().board().terrain(to.space) != Terrain::Sea {
                4
            } else if report.turn.after().unit_at(to.space).is_some() {
                0
            } else if Some(to.space) == dislodged.by {
                1
            } else if report
                .turn
                .blasts()
                .iter()
                .any(|unit| unit.space() == to.space)
            {
                3
            } else if contested {
                2
            } else {
                continue;
            };
            closed[reason].push(report.variant().location_name(to));
        }
        let open = dislodged
            .retreats
            .iter()
            .map(|&to| report.variant().location_name(to));
        let mut text = match dislodged.retreats.is_empty() {
            true => "The defender has no retreat, and is destroyed.".to_owned(),
            false => format!("The defender can retreat to {}.", list(open, "or")),
        };
        let reasons = [
            "Occupied",
            "Where the attack came from",
            "Left empty by a standoff",
            "Emptied by a mine",
            "Closed to a fleet with an army aboard",
        ];
        for (reason, names) in reasons.iter().zip(closed).filter(|it| !it.1.is_empty()) {
            text += &format!(" {reason}: {}.", names.join(", "));
        }
        text
    }

    /// Names each house rule under another value of which one of `units` would fare differently.
    fn cite_rules(self, units: impl IntoIterator<Item = Space>, explanation: &mut Explanation) {
        let turn = self.report.turn;
        let others: Vec<_> = units
            .into_iter()
            .flat_map(|space| turn.otherwise(space))
            .collect();
        for rule in chancery_game::HouseRule::all() {
            let values = rule.rulings().filter(|ruling| others.contains(ruling));
            let values: Vec<_> = values
                .map(|ruling| format!("`{}`", ruling.value()))
                .collect();
            if !values.is_empty() {
                let ruling = rule.ruling_in(self.report.view.rules());
                let (meaning, values) = (rules_page::meaning(ruling), list(values, "or"));
                let point = format!(
                    "The house rule `{ruling}` matters here. {meaning} Under {values} it would go otherwise."
                );
                explanation.points.push(point);
                explanation.rules.push(ruling.to_string());
            }
        }
    }
}

const MINE: &str =
    "The space was mined. The unit that enters it is annihilated, and takes nothing.";
const PARADOX: &str = "Whether the convoy survives depends on whether the army arrives, so the \
    orders have no consistent result, or more than one. The convoys in such a paradox fail.";
