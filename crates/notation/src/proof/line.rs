//! Whether a stalemate line holds, in words.

use chancery_document::Document;
use chancery_judge::{Location, PhaseKind, Terrain, Unit, UnitKind};
use chancery_tactics::{Breach, BreachKind, LineAnswer, LineQuestion, LineVerdict, Unknown};

use super::words::{Wording, reason};
use super::{Data, Diagram, Finding, Verdict};

const MOVES: PhaseKind = PhaseKind::Movement;

pub(super) fn finding(wording: Wording, question: &LineQuestion, answer: &LineAnswer) -> Finding {
    let (view, side, is_given) = (wording.view, wording.side(), question.orders.is_some());
    let phase = view
        .variant()
        .calendar()
        .moves_from(view.phase())
        .next()
        .unwrap_or(view.phase());
    let own = view
        .position()
        .units()
        .filter(|unit| question.side.contains(&unit.power))
        .map(Unit::space);
    let (mut position, mut attack) = (view.position(), &[][..]);
    let (mut words, mut data);
    match &answer.verdict {
        LineVerdict::Holds => {
            (words, data) = (Document::new("The line holds"), Data::new(Verdict::Holds));
            words.text(format!("With these orders, given for ever, {side} will lose no unit and no centre to any number of enemy units:"));
            words
                .blocks
                .extend(wording.listed(position, MOVES, &answer.orders));
            data.orders = Some(wording.coded(position, MOVES, &answer.orders));
        }
        LineVerdict::Breaks(breach) => {
            (words, data) = (Document::new("The line breaks"), Data::new(Verdict::Breaks));
            if !is_given {
                words.text(format!(
                    "No orders that {side} could give for ever make a stalemate line here."
                ));
            }
            wording.breach(breach, answer, is_given, &mut words);
            (position, attack) = (&breach.position, &breach.orders);
            data.breach = Some(wording.breach_data(breach));
        }
        LineVerdict::Unknown(unknown) => {
            (words, data) = (Document::new("Unknown"), Data::new(Verdict::Unknown));
            words.text(format!(
                "It is not settled whether {side} can hold a line, because {}.",
                reason(*unknown)
            ));
            match (unknown, is_given) {
                (Unknown::NeedsMoves, true) => words
                    .text("For one season, these orders lose nothing to the enemy's real units."),
                (Unknown::NeedsMoves, false) => words.text(
                    "Holds and supports alone are not enough. Write out the orders to test them.",
                ),
                _ => {}
            }
            data.explain(*unknown);
        }
    }
    let is_supposed = match &answer.verdict {
        LineVerdict::Breaks(breach) => breach.kind != BreachKind::RealAttack,
        verdict => *verdict == LineVerdict::Holds,
    };
    if is_supposed {
        words.text(wording.assumption(question, answer));
        data.fleets_from = Some(wording.codes(&answer.fleets_from));
    }
    for &power in answer
        .overextended
        .iter()
        .filter(|_| data.verdict == Verdict::Holds)
    {
        words.text(format!(
            "{} has more units than centres, and so cannot keep them all through a Winter.",
            wording.power(power)
        ));
    }
    let diagram = Diagram::new(
        view.with_position(phase, position.clone()),
        &[&answer.orders, attack],
        own,
    );
    Finding {
        words,
        data,
        diagram,
    }
}

impl Wording<'_> {
    fn breach(self, breach: &Breach, answer: &LineAnswer, is_given: bool, words: &mut Document) {
        match &breach.kind {
            BreachKind::Gap(kind, way) => return words.text(self.gap(*kind, way)),
            BreachKind::Attack(space) => {
                if !is_given
                    && answer
                        .orders
                        .iter()
                        .any(|order| order.command.beneficiary().is_some())
                {
                    let nearest = self.in_a_line(self.view.position(), MOVES, &answer.orders);
                    words.text(format!("These come nearest: {nearest}."));
                }
                words.text(format!(
                    "The enemy can bring up units that dislodge the one in {}:",
                    self.space(*space)
                ));
            }
            BreachKind::RealAttack => {
                words.text("The enemy's real units dislodge a unit or enter a centre at once:");
            }
        }
        words
            .blocks
            .extend(self.listed(&breach.position, MOVES, &breach.orders));
    }

    fn gap(self, kind: UnitKind, way: &[Location]) -> String {
        let unit = if kind == UnitKind::Army {
            "army"
        } else {
            "fleet"
        };
        let names: Vec<_> = way
            .iter()
            .map(|&place| self.view.variant().location_name(place))
            .collect();
        let is_at_sea =
            |place: &Location| self.view.variant().board().terrain(place.space) == Terrain::Sea;
        let convoy = if kind == UnitKind::Army && way.iter().any(is_at_sea) {
            ", with a convoy"
        } else {
            ""
        };
        match &names[..] {
            [from, to] => {
                format!("There is a gap: an enemy {unit} can go from {from} straight into {to}.")
            }
            [from, between @ .., to] => {
                let between = chancery_document::list(between, "and");
                format!(
                    "There is a gap: an enemy {unit} can go from {from} into {to}, by way of {between}{convoy}."
                )
            }
            _ => format!("An enemy {unit} can be in {} already.", names.concat()),
        }
    }

    fn assumption(self, question: &LineQuestion, answer: &LineAnswer) -> String {
        let fleets = match &answer.fleets_from[..] {
            [] => "no fleets".to_owned(),
            from => format!("any number of fleets in {}", self.spaces(from, "and")),
        };
        let none = match &question.no_fleets_from[..] {
            [] => String::new(),
            barred => format!(" It builds no fleets in {}.", self.spaces(barred, "or")),
        };
        format!(
            "Besides its real units, the enemy is taken to build any number of armies outside the line, and {fleets}.{none}"
        )
    }
}
