//! Whether a goal can be forced, in words.

use chancery_document::{Block, Document, list};
use chancery_judge::{Command, Order, PhaseKind, UnitKind};
use chancery_tactics::{
    Answer, Condition, Fraction, Goal, Guess, Odds, Question, Sequel, Strategy, Verdict,
};

use super::words::{Wording, reason};
use super::{Data, Diagram, Finding, data};

/// The most replies to later outcomes that are put in words. The data has them all.
const MOST_REPLIES: usize = 12;

pub(super) fn finding(wording: Wording, question: &Question, answer: &Answer) -> Finding {
    let (position, kind) = (wording.view.position(), wording.view.phase().kind());
    let (side, aim) = (wording.side(), wording.aim(question));
    let (mut words, mut data);
    let mut drawn: [&[Order]; 2] = [&[], &[]];
    let mut shown = Vec::from_iter(
        wording
            .view
            .variant()
            .board()
            .neighbors(question.space)
            .chain([question.space]),
    );
    match &answer.verdict {
        Verdict::Forced(strategy) => {
            (words, data) = (Document::new("Forced"), Data::new(data::Verdict::Forced));
            drawn[0] = &strategy.orders;
            let is_proposal = question.proposal.is_some() && answer.refutation.is_none();
            let means = if is_proposal {
                "Your orders do it"
            } else {
                "These orders do it"
            };
            words.text(format!(
                "{side} can {aim}, whatever the other powers do. {means}:"
            ));
            words
                .blocks
                .extend(wording.listed(position, kind, &strategy.orders));
            words.blocks.extend(wording.sequels(strategy));
            (data.orders, data.then) = (
                Some(wording.coded(position, kind, &strategy.orders)),
                wording.outcomes(strategy),
            );
        }
        Verdict::NotForced(odds) => {
            (words, data) = (
                Document::new("Not forced"),
                Data::new(data::Verdict::NotForced),
            );
            words.text(format!(
                "{side} cannot be sure to {aim}. Any orders have a reply that beats them."
            ));
            match odds {
                Some(Ok(odds)) => {
                    wording.odds(odds, &mut words);
                    data.odds = Some(wording.odds_data(odds));
                    let orders = odds
                        .guesses
                        .iter()
                        .chain(&odds.replies)
                        .flat_map(|guess| &guess.orders);
                    let active =
                        orders.filter(|order| !matches!(order.command, Command::Hold { .. }));
                    shown.extend(active.filter_map(|order| order.command.subject()));
                    drawn[0] = &if odds.chance.numerator == 0 {
                        &odds.replies
                    } else {
                        &odds.guesses
                    }[0]
                    .orders;
                }
                Some(Err(unknown)) => {
                    words.text(format!(
                        "The odds are unknown, because {}.",
                        reason(*unknown)
                    ));
                    data.explain(*unknown);
                }
                None => {}
            }
        }
        Verdict::Unknown(unknown) => {
            (words, data) = (Document::new("Unknown"), Data::new(data::Verdict::Unknown));
            words.text(format!(
                "It is not settled whether {side} can be sure to {aim}, because {}.",
                reason(*unknown)
            ));
            data.explain(*unknown);
        }
    }
    let proposal: Vec<_> = question
        .proposal
        .iter()
        .flatten()
        .filter(|order| question.side.contains(&order.power))
        .copied()
        .collect();
    if let Some(reply) = &answer.refutation {
        words.text(format!(
            "Your own orders can be beaten. The reply is {}.",
            wording.in_a_line(position, kind, reply)
        ));
        data.refutation = Some(wording.coded(position, kind, reply));
        if data.verdict != data::Verdict::Forced {
            drawn = [&proposal, reply];
        }
    }
    let diagram = Diagram::new(wording.view.to_game(), &drawn, shown);
    Finding {
        words,
        data,
        diagram,
    }
}

impl Wording<'_> {
    /// `take Berlin in Spring 1908`.
    fn aim(self, question: &Question) -> String {
        let mut moves = self.view.variant().calendar().moves_from(self.view.phase());
        let last = self.title(
            moves
                .nth(usize::from(question.seasons) - 1)
                .unwrap_or(self.view.phase()),
        );
        let space = self.space(question.space);
        let hunted = match self.view.position().unit_at(question.space) {
            Some(unit) => {
                let kind = if unit.kind == UnitKind::Army {
                    "army"
                } else {
                    "fleet"
                };
                format!(
                    "the {} {kind} in {space}",
                    self.view.variant().power_names(unit.power).adjective
                )
            }
            None => format!("a unit in {space}"),
        };
        let when = if question.seasons == 1 { "in" } else { "by" };
        match question.goal {
            Goal::Take => format!("take {space} {when} {last}"),
            Goal::Keep if question.seasons == 1 => format!("keep {space} in {last}"),
            Goal::Keep => format!("keep {space} to the end of {last}"),
            Goal::Dislodge => format!("dislodge {hunted} {when} {last}"),
            Goal::Destroy => format!("destroy {hunted} {when} {last}"),
        }
    }

    fn odds(self, odds: &Odds, words: &mut Document) {
        let guess = |guess: &Guess| {
            self.in_a_line(self.view.position(), PhaseKind::Movement, &guess.orders)
        };
        let mixture = |guesses: &[Guess]| {
            Block::list(
                guesses
                    .iter()
                    .map(|it| format!("{}: {}", chance(it.share), guess(it))),
            )
        };
        if odds.chance.numerator == 0 {
            return words.text(format!(
                "One reply beats them all, so there is no chance. It is {}.",
                guess(&odds.replies[0])
            ));
        }
        let percent = (100.0 * odds.chance.value()).round();
        words.text(format!(
            "If both sides guess as well as they can, the chance is {} ({percent}%).",
            chance(odds.chance)
        ));
        words.text(format!(
            "{} should choose at random among these, while the other units hold:",
            self.side()
        ));
        words.blocks.push(mixture(&odds.guesses));
        words.text("The other powers should choose among these:");
        words.blocks.push(mixture(&odds.replies));
    }

    /// What to do after each outcome.
    fn sequels(self, strategy: &Strategy) -> Vec<Block> {
        let item = |sequel: &Sequel| {
            let Strategy {
                phase,
                position,
                orders,
                ..
            } = &sequel.strategy;
            let (title, orders) = (
                self.title(*phase),
                self.in_a_line(position, phase.kind(), orders),
            );
            let reply = match self.conditions(sequel).as_str() {
                "" => format!("In {title}: {orders}."),
                conditions => format!("In {title}, if {conditions}: {orders}."),
            };
            [Block::text(reply)]
                .into_iter()
                .chain(self.sequels(&sequel.strategy))
                .collect()
        };
        let lead = match strategy.sequels.len() {
            0 => return Vec::new(),
            1 => "If more is needed, one reply serves for every outcome:".to_owned(),
            2..=MOST_REPLIES => {
                "If more is needed, give any reply that fits the outcome:".to_owned()
            }
            all => format!(
                "If more is needed, one of {all} replies fits the outcome. If it is none of these, ask again from there:"
            ),
        };
        let items = strategy
            .sequels
            .iter()
            .take(MOST_REPLIES)
            .map(item)
            .collect();
        vec![Block::text(lead), Block::List { start: None, items }]
    }

    pub fn conditions(self, sequel: &Sequel) -> String {
        let dislodged = sequel.strategy.position.dislodged();
        let mut clauses: Vec<_> = dislodged
            .map(|unit| format!("the {} is dislodged", self.unit(unit)))
            .collect();
        let mut clear = Vec::new();
        for &condition in &sequel.conditions {
            match condition {
                Condition::Stands(unit) => clauses.push(format!(
                    "{} has {}",
                    self.power(unit.power),
                    self.notation.unit(unit)
                )),
                Condition::Empty(space) => clauses.push(format!("{} is empty", self.space(space))),
                Condition::NoEnemy(space) => clear.push(space),
                Condition::NoEnemyBut(unit) => {
                    clauses.push(format!("no new enemy has replaced the {}", self.unit(unit)));
                }
            }
        }
        clauses.extend(
            (!clear.is_empty()).then(|| format!("no enemy is in {}", self.spaces(&clear, "or"))),
        );
        list(clauses, "and")
    }
}

/// `2 in 3`.
fn chance(fraction: Fraction) -> String {
    format!("{} in {}", fraction.numerator, fraction.denominator)
}
