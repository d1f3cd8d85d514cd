use chancery_judge::{Control, PhaseKind, Position, Power, Situation, Space};
use serde::{Deserialize, Serialize};

use crate::state::State;

/// Who owns what at the end of a season, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chart {
    /// Retreats are still to come, and may change it. Dislodged units count as if they survive.
    pub provisional: bool,
    /// An adjustment follows, and the centres decide its builds and removals.
    pub adjusts: bool,
    /// One for each power that has units or centres, or had centres when the season began.
    pub holdings: Vec<Holding>,
    /// The centres that nobody owns.
    pub unowned: Vec<Space>,
}

/// One power's line in a [`Chart`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holding {
    /// The power.
    pub power: Power,
    /// All its centres, gains included.
    pub centers: Vec<Space>,
    /// Those that it took this season.
    pub gained: Vec<Space>,
    /// Those that were taken from it.
    pub lost: Vec<Space>,
    /// How many units it has.
    pub units: usize,
    /// How many places it has to build in.
    pub build_sites: usize,
    /// How many more units than centres the variant lets it keep.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_units: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Holding {
    /// Builds if positive, removals if negative.
    pub fn surplus(&self) -> isize {
        (self.centers.len() + self.extra_units) as isize - self.units as isize
    }

    /// Whether it is out of the game: it has no centre left.
    pub fn is_eliminated(&self) -> bool {
        self.centers.is_empty()
    }
}

impl Chart {
    /// The chart for the phase that `state` has just judged, from the position `before`.
    pub(crate) fn new(state: &State, before: &Position) -> Self {
        let (board, rules) = (state.variant.board(), state.rules);
        let now = state.captured();
        let winter = Situation::new(board, &rules, PhaseKind::Adjustment, &now);
        let next = state.variant.calendar().after(state.phase);
        let winter = winter.varied(state.variant.variations(next));
        let holding = |power| {
            let centers: Vec<_> = now.centers_of(power).collect();
            let is_new = |&center: &Space| before.owner(center) != Some(power);
            let is_gone = |&center: &Space| now.owner(center) != Some(power);
            Holding {
                power,
                gained: centers.iter().copied().filter(is_new).collect(),
                lost: before.centers_of(power).filter(is_gone).collect(),
                units: centers.len().saturating_add_signed(-now.surplus(power)),
                build_sites: winter.build_sites(power).count(),
                extra_units: winter.surplus(power).abs_diff(now.surplus(power)),
                centers,
            }
        };
        let in_play = |holding: &Holding| {
            board.control(holding.power) != Control::Neutral
                && holding.centers.len() + holding.lost.len() + holding.units > 0
        };
        let is_unowned = |&center: &Space| now.owner(center).is_none();
        Self {
            provisional: now.dislodged().next().is_some(),
            adjusts: state.precedes_adjustment() && !state.variant.has_purse(),
            holdings: board.powers().map(holding).filter(in_play).collect(),
            unowned: board.centers().filter(is_unowned).collect(),
        }
    }
}
