use chancery_game::mechanics::Special;

use super::Verb;

/// What follows the order of a unit that a mine destroyed.
pub(crate) const BLAST: &str = " /A/";

pub(super) const MINE: Verb = Verb {
    word: "Mine",
    phrases: &[
        "mine",
        "mines",
        "lay mine",
        "lay a mine",
        "lays a mine",
        "place mine",
        "place a mine",
        "plant a mine",
        "put a mine",
    ],
    takes_list: false,
    order: Special::Mine,
};

pub(super) const DISARM: Verb = Verb {
    word: "Disarm",
    phrases: &[
        "disarm the mine",
        "disarm a mine",
        "disarm mine",
        "disarm",
        "disarms",
        "defuse the mine",
        "defuse",
    ],
    takes_list: false,
    order: Special::Disarm,
};
