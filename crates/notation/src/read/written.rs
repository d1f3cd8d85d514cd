//! Orders and claims as they were written, before any position gives them a meaning.

use std::ops::Range;

use chancery_game::{Level, Phase};
use chancery_judge::{Board, Coast, Power, Space, UnitKind};

use super::token::Case;
use crate::mechanics::{Form, Terms};
use crate::{Problem, Span};

/// A space's name. With no readings, it is a word that names nothing.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub span: Span,
    pub readings: Vec<Space>,
    pub coast: Option<Coast>,
    pub misspelt: bool,
    pub case: Case,
    /// Its level is written after it.
    pub has_level: bool,
}

impl Name {
    /// Whether the two could mean one space.
    pub fn meets(&self, other: &Self) -> bool {
        self.readings
            .iter()
            .any(|space| other.readings.contains(space))
    }

    /// Whether the two could mean neighbouring spaces.
    pub fn borders(&self, other: &Self, board: &Board) -> bool {
        let mut neighbors = self.readings.iter().flat_map(|&it| board.neighbors(it));
        neighbors.any(|space| other.readings.contains(&space))
    }
}

/// A unit, as far as the text describes it.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub nation: Option<Power>,
    pub kind: Option<UnitKind>,
    /// It is written `A/F`.
    pub laden: bool,
    pub name: Name,
}

impl From<Name> for Piece {
    fn from(name: Name) -> Self {
        Self {
            nation: None,
            kind: None,
            laden: false,
            name,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// The unit is only named.
    Alone,
    Hold,
    Move {
        to: Name,
        via_convoy: bool,
    },
    SupportHold(Piece),
    SupportMove(Piece, Name),
    Convoy(Piece, Name),
    Embark {
        fleet: Piece,
        late: bool,
    },
    Land(Name),
    Retreat(Name),
    Disband,
    Build,
    Waive,
    /// The report says that the unit had no order.
    Unordered,
    /// The order could not be read, or the report says so.
    Unclear,
    /// No order: something that the report says about the unit.
    Remark,
}

impl Action {
    /// The unit that is supported, convoyed or boarded.
    pub fn other(&self) -> Option<&Piece> {
        match self {
            Self::SupportHold(it) | Self::SupportMove(it, _) | Self::Convoy(it, _) => Some(it),
            Self::Embark { fleet, .. } => Some(fleet),
            _ => None,
        }
    }

    /// The names of the other unit and of the destination.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        let names = match self {
            Self::SupportHold(it) | Self::Embark { fleet: it, .. } => [Some(&mut it.name), None],
            Self::SupportMove(it, to) | Self::Convoy(it, to) => [Some(&mut it.name), Some(to)],
            Self::Move { to, .. } | Self::Land(to) | Self::Retreat(to) => [None, Some(to)],
            _ => [None, None],
        };
        names.into_iter().flatten()
    }

    pub fn destination(&self) -> Option<&Name> {
        match self {
            Self::Move { to, .. }
            | Self::SupportMove(_, to)
            | Self::Convoy(_, to)
            | Self::Land(to)
            | Self::Retreat(to) => Some(to),
            _ => None,
        }
    }
}

/// What stands before a unit. Its meaning depends on the phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// `+` or `*B*`: a build in Winter, and otherwise a bullet or news of last Winter.
    Plus,
    /// `-`: a removal in Winter, and otherwise a bullet.
    Minus,
    /// `*R*`: a removal in Winter, and otherwise news of one.
    Removed,
}

/// What the words around an order say of it. A span is of the words that say so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Plain,
    /// It follows a label that says nothing of it, such as `Wren:`.
    Labelled(Span),
    /// The label is shaped like a power's name, so the order may be another's.
    Signed(Span),
    /// It corrects something above it. `I meant` also `undoes` the order just before.
    Amends {
        cue: Span,
        undoes: bool,
    },
    /// It is inside a sentence, which may or may not give it as an order.
    Mentioned,
    /// It has only the rough shape of an order.
    Hinted,
    /// It is an old order, a later one, or somebody else's.
    Disowned(Span),
    /// It is what the unit is not to do.
    Denied(Span),
    /// Words that were not read may change it.
    Doubted(Span),
}

impl Standing {
    /// Whether its writer seems to be giving it.
    pub fn is_given(&self) -> bool {
        matches!(
            self,
            Self::Plain | Self::Labelled(_) | Self::Signed(_) | Self::Amends { .. }
        )
    }
}

/// One order as written.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub span: Span,
    /// The power under whose heading it stands.
    pub power: Option<Power>,
    /// Only a waive has none.
    pub piece: Option<Piece>,
    pub sign: Option<Sign>,
    pub action: Action,
    pub standing: Standing,
    /// Words such as `I would like` lead into it.
    pub is_introduced: bool,
    /// It is a retreat printed beside the unit's move-season order.
    pub afterthought: bool,
    pub claims: Vec<Claim>,
    /// A report says that it did not count, so it takes the place of no other.
    pub was_void: bool,
    /// Why it could not be read.
    pub fault: Option<Problem>,
    /// The support that it is instead, if the nationality in it is really a space, as `Eng` may be.
    pub or_support_of: Option<Piece>,
    /// Where the unit that it helps begins, if that is on the next line and so may be an order
    /// of its own.
    pub wraps_at: Option<usize>,
}

impl Written {
    pub fn new(span: Span, piece: Option<Piece>, action: Action) -> Self {
        Self {
            span,
            power: None,
            piece,
            sign: None,
            action,
            standing: Standing::Plain,
            is_introduced: false,
            afterthought: false,
            claims: Vec::new(),
            was_void: false,
            fault: None,
            or_support_of: None,
            wraps_at: None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let pieces = self.piece.iter().chain(self.action.other());
        pieces
            .map(|piece| &piece.name)
            .chain(self.action.destination())
    }

    /// Whether `name` only repeats one of its own.
    pub fn has_name(&self, name: &Name) -> bool {
        let is_alike =
            |own: &Name| own.meets(name) && name.coast.is_none_or(|coast| own.coast == Some(coast));
        self.names().any(is_alike)
    }

    /// Whose order it is, if the text says.
    pub fn author(&self) -> Option<Power> {
        let nation = self.piece.as_ref().and_then(|piece| piece.nation);
        match self.action {
            Action::Remark => nation,
            _ => self.power.or(nation),
        }
    }

    /// Whether one more name would make it another order, as `A Par` may be half of a move.
    pub fn could_go_on(&self) -> bool {
        let open = matches!(self.action, Action::Alone | Action::SupportHold(_));
        let adjusts = matches!(self.sign, Some(Sign::Plus | Sign::Removed));
        open && !adjusts && !self.is_marked()
    }

    /// Whether a result is printed beside it.
    pub fn is_marked(&self) -> bool {
        self.claims
            .iter()
            .any(|claim| claim.shown_by == Evidence::Mark)
    }

    /// Leaves it out, unless it is out already.
    pub fn doubt(&mut self, words: Span) {
        if self.standing.is_given() {
            self.standing = Standing::Doubted(words);
        }
    }

    pub fn is_marked_as_failing(&self) -> bool {
        let mut marks = self
            .claims
            .iter()
            .filter(|claim| claim.shown_by == Evidence::Mark);
        marks.any(|claim| matches!(claim.what, Assertion::Failed | Assertion::Void))
    }

    pub fn claims(&self, wanted: impl Fn(&Assertion) -> bool) -> bool {
        self.claims.iter().any(|claim| wanted(&claim.what))
    }
}

/// An order that a variant adds, as written.
#[derive(Clone, Debug)]
pub(crate) struct WrittenSpecial {
    pub span: Span,
    pub power: Option<Power>,
    pub form: &'static Form,
    pub terms: Terms,
    /// The space that it is about.
    pub name: Option<Name>,
    /// Where it moves something to.
    pub goal: Option<Name>,
    pub standing: Standing,
    /// A report says that it did not count.
    pub is_marked_illegal: bool,
}

/// A result that a report prints. It is checked by the audit, and never given to the judge.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub span: Span,
    pub what: Assertion,
    pub shown_by: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    Mark,
    /// Which end of a move is in capitals.
    NameCase,
    /// Whether a verb is in capitals.
    VerbCase,
}

#[derive(Clone, Debug)]
pub(crate) enum Assertion {
    Succeeded,
    Failed,
    Cut,
    /// The support was not cut, the convoy not broken, the holder not dislodged.
    Undisturbed,
    Void,
    Illegal,
    NoSuchUnit,
    Dislodged,
    Destroyed,
    Retreats(Vec<Name>),
}

/// One statement in a centre chart.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub span: Span,
    /// With none, it is about the centres that nobody owns.
    pub power: Option<Power>,
    pub count: Count,
    /// The level under whose heading it stands.
    pub level: Option<Level>,
}

#[derive(Clone, Debug)]
pub(crate) enum Count {
    List {
        home: bool,
        others: Vec<Name>,
    },
    Centers(usize),
    Units(usize),
    /// Builds if positive, removals if negative.
    Surplus(isize),
}

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub span: Span,
    pub phase: Phase,
    /// It says whether it is for moves or for retreats. `Spring 1901` may be either.
    pub exact: bool,
    /// No other title is on its line, so it may label orders that stand above it.
    pub is_alone: bool,
}

/// A power's name over its orders.
#[derive(Clone, Debug)]
pub(crate) struct PowerHeading {
    pub span: Span,
    pub power: Power,
    /// Other words stand with it, so it may be only a remark: `Russia first`.
    pub is_loose: bool,
}

/// What a text holds for one phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub heading: Option<Heading>,
    /// It is one line about an earlier season, among the orders of a later one.
    pub history: bool,
    pub orders: Vec<Written>,
    pub specials: Vec<WrittenSpecial>,
    /// Moves that may be meant by sentences which were not read.
    pub hints: Vec<Written>,
    pub powers: Vec<PowerHeading>,
    pub tallies: Vec<Tally>,
    /// The powers marked `NMR` or `CD`.
    pub absent: Vec<Power>,
    pub problems: Vec<Problem>,
    /// Where each clause lies, until the words around it have been weighed.
    pub stretches: Vec<Stretch>,
}

/// The tokens of one clause, and the places of its orders in their section.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub tokens: Range<usize>,
    pub orders: Range<usize>,
    pub specials: Range<usize>,
}

impl Section {
    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty() || !self.specials.is_empty()
    }

    /// Whether it holds orders of its own season.
    pub fn is_ordered(&self) -> bool {
        !self.history && self.has_orders()
    }

    /// Orders above a heading are not under it, unless it has none below and so can only label them.
    pub fn split_at_heading(&self) -> Vec<Self> {
        let (mut above, mut below) = (Self::default(), self.clone());
        let start = self
            .heading
            .as_ref()
            .map_or(0, |heading| heading.span.start);
        above.orders.extend(
            below
                .orders
                .extract_if(.., |written| written.span.start < start),
        );
        above.specials.extend(
            below
                .specials
                .extract_if(.., |special| special.span.start < start),
        );
        let is_label = !below.has_orders()
            && self
                .heading
                .as_ref()
                .is_some_and(|heading| heading.is_alone);
        if !above.has_orders() || is_label {
            return vec![self.clone()];
        }
        above.powers.extend(
            below
                .powers
                .extract_if(.., |heading| heading.span.start < start),
        );
        above.absent.clone_from(&self.absent);
        above.problems = std::mem::take(&mut below.problems);
        vec![above, below]
    }

    pub fn joined(parts: impl Iterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.heading = whole.heading.or(part.heading);
            whole.orders.extend(part.orders);
            whole.specials.extend(part.specials);
            whole.hints.extend(part.hints);
            whole.powers.extend(part.powers);
            whole.tallies.extend(part.tallies);
            whole.absent.extend(part.absent);
            whole.problems.extend(part.problems);
        }
        whole
    }
}
