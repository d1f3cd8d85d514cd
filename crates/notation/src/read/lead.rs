//! What the words before an order say of it.
//!
//! Words that lead straight into an order must all be known to be harmless. Those set off by a
//! comma or a colon, or on the line above, matter only if they are known not to be.

use super::cues::*;
use super::leftover::{Term, has, has_pair, is_of_another_time, phrases, span_of};
use super::token::Kind;
use super::vocabulary::{BUILD, DISBAND, LABELS, REMOVE, RETREAT, Words};
use super::written::Standing;

/// Words with which a line breaks off before the order that completes it.
const UNFINISHED: Words =
    Words::new("play playing order ordering do doing go be that to with of was were");
/// Words that vouch for what follows, whatever else the label says of old orders.
const AFFIRMING: Words = Words::new(
    "new revised updated final corrected replace replaces replacing supersede supersedes \
     instead actual real use",
);

/// What one sentence says of the order that it leads up to. With `after_order`, an order stands
/// earlier in the sentence.
pub(super) fn of_sentence(terms: &[Term], after_order: bool) -> Option<Standing> {
    let turns = |term: &Term| term.word == "but" || (after_order && term.word == "and");
    let turn = terms.iter().rposition(turns);
    let contrast = turn
        .filter(|&at| terms[at].word == "but")
        .map(|at| Standing::Amends {
            cue: terms[at].span.clone(),
            undoes: false,
        });
    let terms = &terms[turn.map_or(0, |at| at + 1)..];
    if let Some(cross) = terms.iter().find(|term| term.kind == Kind::Cross) {
        return Some(Standing::Denied(cross.span.clone()));
    }
    let (set_off, direct) = terms.split_at(
        terms
            .iter()
            .rposition(Term::is_sign)
            .map_or(0, |index| index + 1),
    );
    match (
        of_direct(direct, after_order),
        of_label(set_off, after_order),
    ) {
        (Some(Standing::Mentioned), Some(label)) if !label.is_given() => Some(label),
        (Some(Standing::Amends { .. }), Some(label @ Standing::Amends { undoes: true, .. })) => {
            Some(label)
        }
        (direct, label) => direct.or(label).or(contrast),
    }
}

/// Whether `phrase` may lead into an order that counts.
pub(super) fn is_harmless(phrase: &[Term]) -> bool {
    of_direct(phrase, false).is_none_or(|standing| standing.is_given())
}

fn of_direct(phrase: &[Term], after_order: bool) -> Option<Standing> {
    let cue = span_of(phrase);
    let words = Vec::from_iter(phrase.iter().map(|term| term.word));
    let is_wish = words.windows(2).any(|pair| pair == ["would", "like"]);
    let is_known = |term: &Term| {
        matches!(term.kind, Kind::Number(_))
            || term.is_any(&[ORDERING, AMENDING, UNDOING, ADDING])
            || (is_wish && term.word == "would")
    };
    Some(match words[..] {
        [] => return None,
        [.., "instead", "of"] | [.., "rather", "than"] | [.., "place", "of"] => {
            Standing::Denied(cue)
        }
        ["no"] if !after_order => Standing::Denied(cue),
        // `Change A Par - Pic to A Par - Bur`
        ["to" | "with" | "becomes"] if after_order => Standing::Amends { cue, undoes: true },
        // `I'd play` is no order, as `I'd like` is.
        [.., "d", "play" | "do" | "go" | "order" | "try"] => Standing::Mentioned,
        _ if phrase.iter().all(is_known) => return amendment(phrase),
        _ if has(phrase, REPORTING) => Standing::Disowned(cue),
        _ if has(phrase, CONDITIONAL) || has(phrase, HEDGING) => Standing::Doubted(cue),
        _ if phrase
            .iter()
            .any(|term| term.is_any(&[DENYING, RETRACTING, REPLACING])) =>
        {
            Standing::Denied(cue)
        }
        _ if is_past(phrase) || is_of_another_time(phrase) => Standing::Disowned(cue),
        _ => Standing::Mentioned,
    })
}

/// `I was going to` may lead to a change of mind, or to the order after all.
fn is_past(phrase: &[Term]) -> bool {
    has(phrase, PAST) && !has(phrase, AMENDING) && !has(phrase, UNDOING)
}

fn amendment(terms: &[Term]) -> Option<Standing> {
    let undoes = has(terms, UNDOING);
    let amends = (undoes || has(terms, AMENDING)) && !has(terms, ADDING);
    let cue = span_of(terms);
    amends.then_some(Standing::Amends { cue, undoes })
}

/// Words that are set off from the order: `Old orders:`, `Sorry for the delay,`.
fn of_label(terms: &[Term], after_order: bool) -> Option<Standing> {
    let last = phrases(terms).next_back()?;
    let has_colon = terms.iter().any(|term| term.kind == Kind::Colon);
    // What stands between two orders is a remark on the first, unless it is brief or a label.
    let terms = if after_order && !has_colon {
        last
    } else {
        terms
    };
    let is_brief = |phrase: &[Term]| has_colon || phrase.len() <= 3;
    let disowns = |phrase: &&[Term]| {
        let is_dated = is_past(phrase) || is_of_another_time(phrase) || has(phrase, RETRACTING);
        let is_dated = is_dated && !has(phrase, AMENDING);
        let is_reported = has(phrase, REPORTING) && !after_order;
        is_reported || ((is_dated || has(phrase, REPORTING)) && is_brief(phrase))
    };
    let doubts = |phrase: &&[Term]| {
        let is_second_plan = has_pair(phrase, "plan", Words::new("b c"));
        phrase[0].is(CONDITIONAL) || is_second_plan || (has(phrase, HEDGING) && is_brief(phrase))
    };
    let is_ordinary = |term: &Term| term.is_any(&[ORDERING, LABELS]) || term.kind != Kind::Word;
    let names_orders = has(last, Words::new("orders moves")) && last.iter().all(is_ordinary);
    // `Scratch that, A Par - Pic` takes back what came before it.
    let points_back = has(last, RETRACTING) && has(last, Words::new("that it above"));
    let cue = span_of(terms);
    // A wish for the retreats, or a plan for the Fall, says nothing against today's move.
    let is_season =
        |it: &[Term]| it[0].is_among(&["in", "for"]) && it[1].word == "the" && it[2].is(SEASON);
    let is_for_later = has(terms, Words::new("dislodged")) || last.windows(3).any(is_season);
    if has_colon && has(terms, Words::new("retreats")) && has(terms, CONDITIONAL) {
        return Some(Standing::Disowned(cue));
    }
    if let Some(phrase) = phrases(terms).find(doubts).filter(|_| !names_orders) {
        let standing = if is_for_later {
            Standing::Disowned
        } else {
            Standing::Doubted
        };
        return Some(standing(span_of(phrase)));
    }
    if has_colon && last.windows(3).any(is_season) && !has(last, Words::new("orders moves")) {
        return Some(Standing::Disowned(cue));
    }
    if has_colon
        && has(last, DENYING)
        && last.iter().all(|term| is_ordinary(term) || is_denial(term))
    {
        return Some(Standing::Denied(span_of(last)));
    }
    // `Revised orders (ignore my last email):`
    let is_aside = terms.iter().any(|term| term.kind == Kind::Open);
    if has(if is_aside { terms } else { last }, AFFIRMING) || points_back {
        let undoes = has(terms, UNDOING);
        return Some(Standing::Amends { cue, undoes });
    }
    if let Some(phrase) = phrases(terms).find(disowns).filter(|_| !names_orders) {
        return Some(Standing::Disowned(span_of(phrase)));
    }
    let is_ordinary = |term: &Term| is_ordinary(term) || term.is(ADDING);
    let corrections = phrases(terms)
        .filter(|phrase| phrase.len() <= 4)
        .filter_map(amendment);
    let undoes = |standing: &Standing| matches!(standing, Standing::Amends { undoes: true, .. });
    let is_label = !terms.iter().all(is_ordinary) && (has_colon || !after_order);
    (corrections.max_by_key(undoes)).or_else(|| is_label.then_some(Standing::Labelled(cue)))
}

fn is_denial(term: &Term) -> bool {
    term.is(DENYING) || ["don", "won"].contains(&term.word)
}

/// What a line with no order says of the orders below it.
pub(super) fn of_line_above(sentence: &[Term]) -> Option<Standing> {
    let last = sentence.last()?;
    let is_title = sentence.iter().all(|term| {
        let cues = [
            AMENDING, UNDOING, PAST, LATER, TURN, HEDGING, ORDERING, LABELS,
        ];
        let kinds = [BUILD, REMOVE, DISBAND, RETREAT];
        term.kind != Kind::Word || term.word == "last" || term.is_any(&cues) || term.is_any(&kinds)
    });
    let is_brief = sentence.len() <= 4 && !sentence.iter().any(Term::is_sign);
    let is_title = is_title || (is_brief && sentence[0].starts_line);
    let is_unfinished =
        last.is(UNFINISHED) || (sentence[0].is(CONDITIONAL) && last.kind != Kind::Stop);
    if last.kind == Kind::Colon {
        return of_label(sentence, false);
    }
    let said = match phrases(sentence).next_back() {
        Some(phrase) if is_unfinished && !sentence[0].is(CONDITIONAL) => of_direct(phrase, false),
        _ if is_unfinished || is_title => of_label(sentence, false),
        _ => None,
    };
    // A greeting or an apology is no label, and a finished sentence heads nothing.
    said.filter(|standing| match standing {
        Standing::Labelled(_) | Standing::Mentioned => false,
        Standing::Amends { .. } => true,
        _ => last.kind != Kind::Stop,
    })
}
