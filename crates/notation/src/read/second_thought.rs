//! Words that take an order back, or put something forward in its place.

use super::cues::*;
use super::leftover::{
    Term, has, has_only, has_pair, has_words, is_of_another_time, phrases, span_of,
};
use super::tail::Tail;
use super::token::Kind;
use super::vocabulary::*;
use super::written::{Action, Name, Written};

/// How many orders back a second thought may reach.
pub(super) const MAX_REACH: usize = 64;

/// Words that could finish an order.
const DETAILS: Words = Words::new("coast nc sc ec wc via convoy convoyed sea");
/// Words that correct whatever else the sentence says, as `sorry` and `no` do not.
const CORRECTING: Words = Words::new("meant instead correction actually typo prefer");
const REFUSING: Words = Words::new("no nope not");
/// Words that may stand with those, as in `on second thoughts, no`.
const MUSING: Words = Words::new("on second");
const RULING_OUT: Words = Words::new("don instead rather than");
const BECOMING: Words = Words::new("become becomes");
/// Words with which a retraction points at every order, and those with which it points at one.
const SWEEPING: Words = Words::new("all everything these those them orders moves above");
const SINGLING: Words = Words::new("order move line one");

impl Tail<'_, '_> {
    /// Leaves out each of one power's `orders` that it is a second thought about. It `is_attached`
    /// if it ends the last one's sentence, and `is_near` if it follows that closely.
    pub fn reconsider(&self, orders: &mut [Written], is_attached: bool, is_near: bool) {
        let Some(last) = orders.last() else { return };
        let concerns_last =
            !is_attached && ((is_near && self.finishes(last)) || self.thinks_again(last, false));
        let corrects = !is_attached && self.corrects();
        let is_vague = corrects && self.rivals(last).next().is_none();
        let is_about = |order: &Written| {
            let stays = matches!(order.action, Action::Build | Action::Disband);
            phrases(self.terms).any(|phrase| denies(phrase, order))
                || (corrects && self.names_unit(order) && self.thinks_again(order, false))
                || (!stays && !is_attached && self.rewrites(order))
                || (!stays && is_vague && self.rivals(order).next().is_some())
        };
        let sweeps = |it| retracts(it) && has(it, SWEEPING) && !has(it, SINGLING);
        let (sweeps, power) = (phrases(self.terms).any(sweeps), last.power);
        let near = orders.iter_mut().rev().take(MAX_REACH);
        let own = near.take_while(|written| written.power == power);
        let (mut meant, others): (Vec<_>, Vec<_>) =
            own.partition(|written| sweeps || is_about(written));
        if meant.is_empty() && concerns_last {
            meant.extend(others.into_iter().next());
        }
        meant
            .into_iter()
            .for_each(|written| written.doubt(span_of(self.terms)));
    }

    /// Whether it takes the order back, or puts something else forward. A sentence of its own is
    /// not `attached`, and must say more to do so.
    pub fn thinks_again(&self, order: &Written, attached: bool) -> bool {
        let corrects = self.corrects();
        let may_offer = |phrase| (attached || corrects) && !self.leads_in(phrase);
        let changes =
            |phrase| denies(phrase, order) || (may_offer(phrase) && offers(phrase, order));
        phrases(self.terms).any(|phrase| retracts(phrase) || changes(phrase))
            || self.wavers(attached)
            || (corrects && self.rivals(order).next().is_some())
    }

    /// Whether it ends in `no`, `or maybe not`, or an `or` before another order.
    fn wavers(&self, attached: bool) -> bool {
        let Some(last) = phrases(self.terms).next_back() else {
            return false;
        };
        if self.leads_on {
            return attached
                && phrases(self.terms).any(|phrase| matches!(phrase, [or] if or.is(OR)));
        }
        let is_brief =
            (last.iter()).all(|term| term.is_any(&[AMENDING, HEDGING, REFUSING, MUSING]));
        let refuses =
            has(last, REFUSING) && (attached || has(self.terms, AMENDING) || has(last, HEDGING));
        let hedges = attached && has(last, HEDGING) && phrases(self.terms).count() == 1;
        is_brief && (refuses || hedges)
    }

    /// Whether it says that something was wrong.
    fn corrects(&self) -> bool {
        let terms = self.terms;
        let is_starred = |term: &Term| {
            let (before, after) = (&self.text[..term.span.start], &self.text[term.span.end..]);
            term.name.is_some() && before.ends_with('*') != after.starts_with('*')
        };
        let is_nothing_else = |phrase: &[Term]| {
            let known = [
                AMENDING, UNDOING, ORDERING, CHOOSING, HOLD, ARMY, FLEET, DETAILS,
            ];
            (has(phrase, AMENDING) || has(phrase, UNDOING)) && has_only(phrase, &known)
        };
        let errata: [&[&str]; 4] = [
            &["should", "read"],
            &["should", "say"],
            &["that", "should", "be"],
            &["should", "have", "been"],
        ];
        terms.iter().any(is_starred)
            || (has(terms, CORRECTING) && !has_words(terms, &["instead", "of"]))
            || errata.iter().any(|it| has_words(terms, it))
            || phrases(terms).any(is_nothing_else)
    }

    /// Whether it may be the rest of an order that has been cut in two.
    fn finishes(&self, order: &Written) -> bool {
        let first = self.terms.iter().find(|term| !term.is_sign());
        let goes_on = first.is_some_and(|term| term.name.is_some() || term.is_any(&[TO, MOVE, AT]));
        order.could_go_on()
            && (goes_on || matches!(order.action, Action::Alone))
            && self.rivals(order).next().is_some()
            && !is_of_another_time(self.terms)
    }

    fn names_unit(&self, order: &Written) -> bool {
        let mut names = self.terms.iter().filter_map(|term| term.name.as_ref());
        let is_unit = |name| {
            order
                .piece
                .as_ref()
                .is_some_and(|piece| piece.name.meets(name))
        };
        self.terms.len() > 2 && names.any(is_unit)
    }

    /// Whether it links a name in the order to a space where the unit could go instead:
    /// `Bur should be Pic`, `swap Burgundy for Picardy`.
    fn rewrites(&self, order: &Written) -> bool {
        let is_link = |term: &&Term| {
            let is_known = term.is_any(&[ORDERING, CHOOSING, AMENDING, MOVE, BY, BECOMING]);
            matches!(term.kind, Kind::Slash | Kind::Other)
                || (is_known && !term.is_among(&["and", "then"]))
        };
        let links = |at: usize| {
            let (own, rest) = (&self.terms[at].name, &self.terms[at + 1..]);
            let between = rest.iter().take_while(is_link).count();
            let next = rest.get(between).and_then(|term| term.name.as_ref());
            own.as_ref().is_some_and(|name| order.has_name(name))
                && between > 0
                && next.is_some_and(|name| self.is_rival(name, order))
        };
        (0..self.terms.len()).any(links) && !is_of_another_time(self.terms)
    }

    /// The spaces that it names, and does not rule out, to which the unit could be sent instead.
    fn rivals(&self, order: &Written) -> impl Iterator<Item = &Name> {
        let is_ruled_out =
            |at: usize| at > 0 && self.terms[at - 1].is_among(&["not", "of", "than"]);
        let places = (0..self.terms.len()).filter(move |&at| !is_ruled_out(at));
        let names = places.filter_map(|at| self.terms[at].name.as_ref());
        names.filter(|name| self.is_rival(name, order))
    }

    fn is_rival(&self, name: &Name, order: &Written) -> bool {
        let is_near =
            (order.piece.as_ref()).is_some_and(|piece| piece.name.borders(name, self.board));
        is_near && !order.has_name(name)
    }
}

/// Whether `phrase` is a space, a verb or a detail, with nothing that makes a remark of it.
fn offers(phrase: &[Term], order: &Written) -> bool {
    let is_purpose = phrase[0].is(TO) || phrase[0].word == "for";
    let is_offer = |term: &Term| match (&term.name, &order.action) {
        (Some(name), _) => !order.has_name(name),
        (_, Action::Build | Action::Alone) if term.is_any(&[ARMY, FLEET]) => term.word != "a",
        (_, action) if term.is(HOLD) => !is_purpose && !matches!(action, Action::Hold),
        _ => !is_purpose && term.is_any(&[SUPPORT, CONVOY, DISBAND, DETAILS]) && !term.is(ORDERING),
    };
    let is_filler = |term: &Term| {
        let lists = [
            ORDERING, AMENDING, UNDOING, HEDGING, CHOOSING, BY, ARMY, FLEET, HOLD,
        ];
        let is_direction = coast_direction(term.word).is_some();
        term.name.is_some() || is_direction || (term.is_any(&lists) && term.word != "then")
    };
    // `no support` corrects nothing, and `with support` adds nothing.
    let is_noun = |pair: &[Term]| {
        pair[0].is_among(&["no", "with", "need", "for", "the", "a"])
            && pair[1].is_any(&[SUPPORT, CONVOY])
    };
    let is_choice = |pair: &[Term]| {
        pair[0].is(OR) && (pair[1].name.is_some() || pair[1].is_any(&[HOLD, TO, ARMY, FLEET]))
    };
    let is_remark = phrase.windows(2).any(is_noun) || has_words(phrase, &["instead", "of"]);
    let is_bare = phrase.iter().all(|term| is_offer(term) || is_filler(term));
    phrase.windows(2).take(2).any(is_choice)
        || (phrase.iter().any(is_offer) && is_bare && !is_remark)
}

/// `scratch that`, `just kidding`, `never mind`.
pub(super) fn retracts(phrase: &[Term]) -> bool {
    let is_idiom =
        has_words(phrase, &["never", "mind"]) || has_words(phrase, &["take", "that", "back"]);
    let is_bare =
        (phrase.iter()).all(|term| term.is_any(&[RETRACTING, POINTING, AMENDING, UNDOING]));
    // `Ignore my last orders` is about another message.
    let is_elsewhere = has_words(phrase, &["my", "last"]) && has_pair(phrase, "last", SWEEPING);
    is_idiom || (has(phrase, RETRACTING) && is_bare && !is_elsewhere)
}

/// `not Bur` after a move to Burgundy, or `cancel the Paris move`.
fn denies(phrase: &[Term], order: &Written) -> bool {
    let is_denial = |term: &Term| term.is_any(&[DENYING, RULING_OUT]);
    let is_goal = |term: &Term| {
        let stays = matches!(
            order.action,
            Action::Build | Action::Disband | Action::Alone
        );
        let own = order
            .piece
            .as_ref()
            .filter(|_| stays)
            .map(|piece| &piece.name);
        let names = order.action.destination().or(own).zip(term.name.as_ref());
        names.is_some_and(|(goal, name)| goal.meets(name))
    };
    let is_own = |term: &Term| term.name.as_ref().is_some_and(|name| order.has_name(name));
    let rules_out = phrase
        .iter()
        .skip_while(|term| !is_denial(term))
        .any(is_goal)
        && !phrase.last().is_some_and(is_denial);
    let cancels = has(phrase, RETRACTING) && phrase.iter().any(is_own);
    let known = [
        DENYING, RULING_OUT, RETRACTING, ORDERING, AMENDING, POINTING, ARMY, FLEET, AT, FROM,
    ];
    (rules_out || cancels) && has_only(phrase, &known)
}
