use chancery_game::mechanics::Special;
use chancery_judge::PhaseKind;

use super::Form;

/// What follows the order of a unit that a mine destroyed.
pub(crate) const BLAST: &str = " /A/";

pub(super) const MINE: Form = Form {
    phrases: &[
        "mine SPACE",
        "mines SPACE",
        "lay mine SPACE",
        "lay a mine SPACE",
        "lays a mine SPACE",
        "place mine SPACE",
        "place a mine SPACE",
        "plant a mine SPACE",
        "put a mine SPACE",
    ],
    season: Some(PhaseKind::Adjustment),
    order: |terms| Some(Special::Mine(terms.space?)),
};

pub(super) const DISARM: Form = Form {
    phrases: &[
        "disarm the mine SPACE",
        "disarm a mine SPACE",
        "disarm mine SPACE",
        "disarm SPACE",
        "disarms SPACE",
        "defuse the mine SPACE",
        "defuse SPACE",
    ],
    season: Some(PhaseKind::Adjustment),
    order: |terms| Some(Special::Disarm(terms.space?)),
};
