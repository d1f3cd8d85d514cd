//! Outcomes, sorted into the few kinds that reports have marks for, and put into words.

use chancery_judge::{Command, Illegal, Outcome, PhaseKind, Source, Space};

use super::{Line, Report};

/// The kinds of failure that some style tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Bounced,
    Cut,
    NotSoOrdered,
    OrderedToMove,
    NoConvoy,
    Disrupted,
    Unused,
    Dislodged,
    NoSuchUnit,
    Unclear,
    Illegal,
    Ignored,
    Undisclosed,
    Thwarted,
}

impl Failure {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn of(outcome: Outcome) -> Option<Self> {
        Some(match outcome {
            Outcome::Succeeded => return None,
            Outcome::Illegal(Illegal::NoUnit | Illegal::ForeignUnit) => Self::NoSuchUnit,
            Outcome::Illegal(Illegal::Unclear) => Self::Unclear,
            Outcome::Illegal(_) => Self::Illegal,
            Outcome::Superseded => Self::Ignored,
            Outcome::Standoff { .. }
            | Outcome::Outmatched { .. }
            | Outcome::Repelled { .. }
            | Outcome::HeadToHead { .. }
            | Outcome::OwnUnit => Self::Bounced,
            Outcome::NoConvoy => Self::NoConvoy,
            Outcome::Disrupted { .. } | Outcome::Paradox => Self::Disrupted,
            Outcome::ConvoyUnused => Self::Unused,
            Outcome::Cut { .. } => Self::Cut,
            Outcome::NotSoOrdered => Self::NotSoOrdered,
            Outcome::OrderedToMove => Self::OrderedToMove,
            Outcome::Dislodged { .. } => Self::Dislodged,
            Outcome::Undisclosed => Self::Undisclosed,
            Outcome::Mishap(_) => Self::Thwarted,
            _ => Self::Ignored,
        })
    }

    /// The plain word for it, which the reader knows.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bounced => "bounces",
            Self::Cut => "cut",
            Self::NotSoOrdered | Self::OrderedToMove => "void",
            Self::NoConvoy => "no convoy",
            Self::Disrupted => "disrupted",
            Self::Unused => "unused",
            Self::Dislodged => "dislodged",
            Self::NoSuchUnit => "no such unit",
            Self::Unclear => "unclear",
            Self::Illegal => "illegal",
            Self::Ignored => "ignored",
            Self::Undisclosed | Self::Thwarted => "fails",
        }
    }
}

impl Report<'_> {
    /// `A Par`, or only the space if it is empty.
    pub(super) fn who(self, space: Space) -> String {
        match self.unit_in(space) {
            Some(unit) => self.notation.unit_in(self.turn.before(), unit),
            None => self.notation.place(space.into()),
        }
    }

    /// The reason for an outcome, in a few words that follow [`Failure::word`].
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn reason(self, line: &Line) -> Option<String> {
        let helped = line
            .command
            .beneficiary()
            .map(|space| self.who(space))
            .unwrap_or_default();
        Some(match line.verdict.outcome {
            Outcome::Succeeded => return self.origin(line).map(str::to_owned),
            Outcome::Illegal(Illegal::NoUnit) | Outcome::Undisclosed => return None,
            Outcome::Illegal(Illegal::Unclear) => "the order could not be read".into(),
            Outcome::Illegal(why) => why.to_string(),
            Outcome::Superseded => "an earlier order counts".into(),
            Outcome::Standoff { with } if self.kind() == PhaseKind::Retreat => {
                format!("{} retreats there too, so both are lost", self.who(with))
            }
            Outcome::Standoff { with } => format!("standoff with {}", self.who(with)),
            Outcome::Outmatched { by } => format!("{} is stronger", self.who(by)),
            Outcome::Repelled { by } => format!("cannot dislodge {}", self.who(by)),
            Outcome::HeadToHead { with } => format!("head to head with {}", self.who(with)),
            Outcome::OwnUnit => "a power cannot dislodge its own unit".into(),
            Outcome::NoConvoy => "no whole chain of fleets is ordered".into(),
            Outcome::Disrupted { fleet } => format!("{} is dislodged", self.who(fleet)),
            Outcome::Paradox => "the convoy is part of a paradox".into(),
            Outcome::ConvoyUnused => format!("{helped} does not go this way"),
            Outcome::Cut { by } | Outcome::Dislodged { by } => format!("by {}", self.who(by)),
            Outcome::NotSoOrdered => format!("{helped} is not so ordered"),
            Outcome::OrderedToMove => format!("{helped} is ordered to move"),
            Outcome::Mishap(why) => why.to_string(),
            other => format!("{other:?}"),
        })
    }

    fn origin(self, line: &Line) -> Option<&'static str> {
        match (line.verdict.source, line.command) {
            (Source::Implied, _) => Some("implied by a support or convoy"),
            (Source::Default, Command::Retreat { .. }) => Some("the only place open"),
            (Source::Default, Command::Build { .. }) => Some("too few units were placed"),
            (Source::Default, Command::Disband { .. } | Command::Ferry(_)) => {
                Some(match self.kind() {
                    PhaseKind::Adjustment => "too few removals were ordered",
                    _ => "no legal retreat was ordered",
                })
            }
            _ => None,
        }
    }
}
