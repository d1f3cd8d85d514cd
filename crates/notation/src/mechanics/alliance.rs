use chancery_game::mechanics::Special;
use chancery_judge::PhaseKind;

use super::Form;

pub(super) const ALLY: Form = Form {
    phrases: &[
        "ally POWER",
        "allies POWER",
        "alliance POWER",
        "declare alliance POWER",
        "declare an alliance POWER",
        "declare victory POWER",
        "win POWER",
    ],
    season: Some(PhaseKind::Movement),
    order: |terms| Some(Special::Ally(terms.power?)),
};
