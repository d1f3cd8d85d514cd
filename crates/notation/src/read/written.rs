//! Orders and claims as they were written, before any position gives them a meaning.

use chancery_game::{Level, Phase};
use chancery_judge::{Coast, Power, Space, UnitKind};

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
    /// It is a retreat printed beside the unit's move-season order.
    pub afterthought: bool,
    pub claims: Vec<Claim>,
    /// Why it could not be read.
    pub fault: Option<Problem>,
    /// The support that it is instead, if the nationality in it is really a space, as `Eng` may be.
    pub or_support_of: Option<Piece>,
}

impl Written {
    pub fn new(span: Span, piece: Option<Piece>, action: Action) -> Self {
        Self {
            span,
            power: None,
            piece,
            sign: None,
            action,
            afterthought: false,
            claims: Vec::new(),
            fault: None,
            or_support_of: None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let pieces = self.piece.iter().chain(self.action.other());
        pieces.map(|it| &it.name).chain(self.action.destination())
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
        open && !adjusts && self.claims.iter().all(|it| it.shown_by != Evidence::Mark)
    }

    pub fn is_marked_as_failing(&self) -> bool {
        let mut marks = self
            .claims
            .iter()
            .filter(|it| it.shown_by == Evidence::Mark);
        marks.any(|it| matches!(it.what, Assertion::Failed | Assertion::Void))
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
}

/// What a text holds for one phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub heading: Option<Heading>,
    /// It is one line about an earlier season, among the orders of a later one.
    pub history: bool,
    pub orders: Vec<Written>,
    pub specials: Vec<WrittenSpecial>,
    /// Where each power's heading stands.
    pub powers: Vec<(usize, Power)>,
    pub tallies: Vec<Tally>,
    /// The powers marked `NMR` or `CD`.
    pub absent: Vec<Power>,
    pub problems: Vec<Problem>,
}

impl Section {
    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty() || !self.specials.is_empty()
    }
}
