use chancery_game::mechanics::Special;
use chancery_judge::PhaseKind;

use super::Form;

pub(super) const HOME: Form = Form {
    phrases: &[
        "home centres SPACES",
        "home centers SPACES",
        "my homes are SPACES",
        "name homes SPACES",
        "homes SPACES",
        "home SPACES",
    ],
    season: Some(PhaseKind::Adjustment),
    order: |terms| Some(Special::Home(terms.space?)),
};
