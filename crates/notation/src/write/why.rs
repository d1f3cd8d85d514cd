//! Explains results as a patient gamesmaster would.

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
            let own = about.and_then(|it| self.variant.level_of(it));
            let levels = self
                .variant
                .levels()
                .filter(|&it| own.is_none_or(|own| own == it));
            return levels
                .flat_map(|it| self.explain(view.on_level(it).full_view(), about))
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
        let battles: Vec<_> = battles.filter(|it| why.is_wanted(it, about)).collect();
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
            battles.iter().map(|it| why.battle(it)).collect(),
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
            .find(|it| it.command == landing && it.counted());
        line.map(|it| *it.verdict)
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
            let present = battle.forces.iter().filter(|it| it.role != Role::Left);
            let ruled = |it: &Force| self.report.turn.otherwise(it.unit.space()).next().is_some();
            return present.count() > 1
                || battle.winner.is_none()
                || battle.forces.iter().any(ruled);
        };
        let verdict = self.verdict(space).filter(|it| it.outcome.counted());
        battle.space == space
            || self.landing(space, battle).is_some()
            || verdict.and_then(|it| objective(it.order.command)) == Some(battle.space)
    }

    fn order(self, line: &Line, in_battle: bool) -> Explanation {
        let report = self.report;
        let subject = line.command.subject();
        let power = report.power_name(line.verdict.order.power);
        let mut explanation = Explanation {
            space: subject
                .map(|it| report.variant().location_code(it.into()))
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

    fn battle(self, battle: &Battle) -> Explanation {
        let mut points = Vec::new();
        for force in &battle.forces {
            points.push(capitalize(&self.force(force, battle)));
            points.extend(self.reluctance(force));
        }
        let failed = |it: &&Line| it.failure.is_some() && takes_part(it, battle);
        points.extend(
            self.lines
                .iter()
                .filter(failed)
                .filter_map(|it| self.lost_support(it)),
        );
        points.push(self.conclusion(battle));
        let mut blasts = self.report.turn.blasts().iter();
        points.extend(
            blasts
                .any(|it| it.space() == battle.space)
                .then(|| MINE.to_owned()),
        );
        let dislodged = self.report.turn.dislodgement_at(battle.space);
        points.extend(dislodged.map(|it| self.retreats(it)));
        let mut explanation = Explanation {
            space: self.report.variant().location_code(battle.space.into()),
            title: self.name(battle.space),
            points,
            rules: Vec::new(),
        };
        let fights = |it: &&Force| it.role != Role::Left;
        let units = battle
            .forces
            .iter()
            .filter(fights)
            .map(|it| it.unit.space());
        let helpers = self.lines.iter().filter(|it| takes_part(it, battle));
        self.cite_rules(
            units.chain(helpers.filter_map(|it| it.command.subject())),
            &mut explanation,
        );
        explanation
    }

    fn force(self, force: &Force, battle: &Battle) -> String {
        let (from, here) = (force.unit.space(), self.name(battle.space));
        let who = self.fighter(from, battle);
        let strength = match force.supporters.is_empty() {
            true => "strength 1, unsupported".to_owned(),
            false => {
                let names = force.supporters.iter().map(|&it| self.name(it));
                format!(
                    "strength {}, supported from {}",
                    force.strength(),
                    list(names, "and")
                )
            }
        };
        match force.role {
            Role::Attacking => format!("{who} attacks with {strength}."),
            Role::Holding => format!("{who} defends with {strength}."),
            Role::Meeting => format!("{who} meets the attack head to head with {strength}."),
            Role::Returned => format!(
                "{who} fails to leave, and defends with strength 1: a unit that is ordered to \
                 move gets no support in place."
            ),
            Role::Left => format!("{who} moves away."),
            Role::Beaten => {
                format!("{who} is dislodged head to head, so it has no effect on {here}.")
            }
            _ if self.landing(from, battle).is_some() => {
                format!("{who} never lands, because its fleet's order does not carry it there.")
            }
            _ => format!("{who} never arrives: {}", self.stranding(from)),
        }
    }

    fn stranding(self, army: Space) -> String {
        match self.verdict(army).map(|verdict| verdict.outcome) {
            Some(Outcome::Disrupted { fleet }) => {
                format!(
                    "its convoy is disrupted, because {} is dislodged.",
                    self.unit(fleet)
                )
            }
            Some(Outcome::Paradox) => format!("its convoy fails by the paradox rule. {PARADOX}"),
            _ => "no whole chain of fleets is ordered to convoy it.".to_owned(),
        }
    }

    fn reluctance(self, force: &Force) -> Option<String> {
        let names = list(force.reluctant.iter().map(|&it| self.name(it)), "and");
        let against = force.strength().checked_sub(force.reluctant.len())?;
        (!force.reluctant.is_empty()).then(|| {
            format!(
                "No power helps to dislodge its own unit, so the support from {names} only keeps \
                 rivals out. To get in, the attack has strength {against}."
            )
        })
    }

    fn lost_support(self, line: &Line) -> Option<String> {
        let (from, helped) = (line.command.subject()?, line.command.beneficiary()?);
        let why = match line.verdict.outcome {
            Outcome::Cut { by }
                if self
                    .report
                    .turn
                    .dislodgement_at(from)
                    .is_some_and(|it| it.by == Some(by)) =>
            {
                format!("the supporter is dislodged by {}", self.unit(by))
            }
            Outcome::Cut { by } => format!("it is cut by the attack of {}", self.unit(by)),
            Outcome::OrderedToMove => "that unit is ordered to move".to_owned(),
            _ => "that unit is not ordered to make this move".to_owned(),
        };
        Some(format!(
            "The support from {} for {} does not count: {why}.",
            self.name(from),
            self.unit(helped)
        ))
    }

    fn conclusion(self, battle: &Battle) -> String {
        let stays = battle
            .forces
            .iter()
            .any(|it| it.unit.space() == battle.space && it.role != Role::Left);
        let outcomes = battle.forces.iter().filter(|it| it.role == Role::Attacking);
        let outcomes: Vec<_> = outcomes
            .map(|it| it.unit.space())
            .filter_map(|it| Some(self.landing(it, battle).or(self.verdict(it))?.outcome))
            .collect();
        let standoff = outcomes
            .iter()
            .any(|it| matches!(it, Outcome::Standoff { .. }))
            && outcomes
                .iter()
                .all(|it| matches!(it, Outcome::Standoff { .. } | Outcome::Outmatched { .. }));
        match battle.winner.map(|winner| self.fighter(winner, battle)) {
            Some(winner) if stays && self.report.turn.dislodgement_at(battle.space).is_none() => {
                format!("So {winner} gets in, and the defender escapes by boarding late.")
            }
            Some(winner) if stays => {
                format!("So {winner} is the strongest, and dislodges the defender.")
            }
            Some(winner) => format!("So {winner} gets in."),
            None if outcomes.is_empty() => "So nobody gets in.".to_owned(),
            None if standoff && stays => {
                "The strongest attacks are equal and stand each other off, so the defender stays."
                    .to_owned()
            }
            None if standoff => {
                "The strongest attacks are equal, so it is a standoff and nobody gets in."
                    .to_owned()
            }
            None if outcomes.contains(&Outcome::OwnUnit) => {
                "A power cannot dislodge its own unit, so nobody gets in.".to_owned()
            }
            None => {
                "An attack must be stronger than all that opposes it, so nobody gets in.".to_owned()
            }
        }
    }

    fn retreats(self, dislodged: &Dislodgement) -> String {
        let (report, unit) = (self.report, dislodged.unit);
        let mut closed = [const { Vec::new() }; 5];
        let aboard = report.turn.after().passenger_of(unit).is_some()
            || (report.turn.castaways().iter())
                .any(|it| it.army.space() == unit.space() && !it.overdue);
        for &to in report.variant().board().moves(unit.kind, unit.location) {
            let contested = report.turn.battles().iter().any(|it| it.space == to.space);
            let reason = if dislodged.retreats.contains(&to) {
                continue;
            } else if aboard && report.variant().board().terrain(to.space) != Terrain::Sea {
                4
            } else if report.turn.after().unit_at(to.space).is_some() {
                0
            } else if Some(to.space) == dislodged.by {
                1
            } else if report.turn.blasts().iter().any(|it| it.space() == to.space) {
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
            .flat_map(|it| turn.otherwise(it))
            .collect();
        for rule in chancery_game::HouseRule::all() {
            let values = rule.rulings().filter(|ruling| others.contains(ruling));
            let values: Vec<_> = values.map(|it| format!("`{}`", it.value())).collect();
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
