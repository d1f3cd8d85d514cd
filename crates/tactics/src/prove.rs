//! Answers whether a goal can be forced.

use chancery_game::View;
use chancery_judge::{Order, PhaseKind, Terrain};

use crate::effort::{Meter, Work};
use crate::question::{check_side, obstacle, understand};
use crate::search::{Aim, Camp, Contest, Node, Solver};
use crate::{Answer, Effort, Goal, Question, Unanswerable, Verdict};

/// Answers `question` about the open phase. Both camps are taken to give legal orders.
pub fn prove(view: View, question: &Question, effort: Effort) -> Result<Answer, Unanswerable> {
    check(view, question)?;
    let is_moves = view.phase().kind() == PhaseKind::Movement;
    let proposal = match &question.proposal {
        Some(_) if !is_moves => return Err(Unanswerable::NotMoves),
        Some(orders) => Some(understand(view.situation(), &question.side, orders)?),
        None => None,
    };
    let mut refutation = None;
    let verdict = match obstacle(view, question.seasons > 1 || !is_moves) {
        Some(unknown) => Err(unknown),
        None => settle(view, question, proposal, effort, &mut refutation),
    };
    Ok(Answer {
        verdict: verdict.unwrap_or_else(Verdict::Unknown),
        refutation,
    })
}

fn check(view: View, question: &Question) -> Result<(), Unanswerable> {
    let Question { space, seasons, .. } = *question;
    check_side(view, &question.side)?;
    if !(1..=Question::MAX_SEASONS).contains(&seasons) {
        return Err(Unanswerable::Seasons(seasons));
    }
    if view.variant().board().terrain(space) == Terrain::Impassable {
        return Err(Unanswerable::Impassable(space));
    }
    match view.position().unit_at(space) {
        _ if !question.goal.hunts() => Ok(()),
        None if view.is_fogged() => Ok(()),
        None => Err(Unanswerable::NoUnit(space)),
        Some(unit) if question.side.contains(&unit.power) => Err(Unanswerable::OwnUnit(space)),
        Some(_) => Ok(()),
    }
}

fn settle(
    view: View,
    question: &Question,
    proposal: Option<Vec<Order>>,
    effort: Effort,
    refutation: &mut Option<Vec<Order>>,
) -> Work<Verdict> {
    let contest = Contest::new(view, &question.side, Aim::Goal(question.goal));
    let node = |seasons| {
        Node::new(
            view.phase(),
            view.position().clone(),
            question.space,
            seasons,
        )
    };
    let meter = Meter::new(effort);
    let (mut solver, whole) = (Solver::new(&contest, meter.clone()), node(question.seasons));
    if let Some(orders) = proposal {
        match solver.refute(&whole, &orders)? {
            Some(reply) => *refutation = Some(contest.with_holds(&whole, Camp::Enemy, reply)),
            None => return solver.set_out(&whole, orders).map(Verdict::Forced),
        }
    }
    // What is won or lost in fewer seasons is so in more, and is far easier to prove.
    for shorter in (1..question.seasons).map(node) {
        let mut solver = Solver::new(&contest, meter.clone());
        match (solver.force(&shorter)?, question.goal == Goal::Keep) {
            (Some(orders), false) => return solver.set_out(&shorter, orders).map(Verdict::Forced),
            (None, true) => return Ok(Verdict::NotForced(None)),
            _ => {}
        }
    }
    if let Some(orders) = solver.force(&whole)? {
        return solver.set_out(&whole, orders).map(Verdict::Forced);
    }
    let has_odds = question.seasons == 1 && view.phase().kind() == PhaseKind::Movement;
    let odds = (has_odds && question.wants_odds).then(|| solver.odds(&whole));
    Ok(Verdict::NotForced(odds))
}
