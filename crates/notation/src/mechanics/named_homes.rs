use chancery_game::mechanics::Special;

use super::Verb;

pub(super) const HOME: Verb = Verb {
    word: "Home",
    phrases: &[
        "home centres",
        "home centers",
        "my homes are",
        "name homes",
        "homes",
        "home",
    ],
    takes_list: true,
    order: Special::Home,
};
