//! A unit's letter and coast choose it, where its owner has a choice.

use chancery_game::View;
use chancery_game::mechanics::{Special, SpecialOrder};
use chancery_judge::{Location, Power, UnitKind};

/// The choice that `power` makes by writing of its unit so, if it has one to make.
pub(crate) fn made_by(
    view: View,
    power: Power,
    letter: Option<UnitKind>,
    at: Location,
) -> Option<SpecialOrder> {
    view.undecided().iter().find(|&&it| it == at.space)?;
    let kind = letter.or(at.coast.map(|_| UnitKind::Fleet))?;
    // A coast that the space lacks is a slip, and the letter still counts.
    let forms = [at, at.space.into()].map(|at| Special::Choose { kind, at });
    let orders = forms.map(|special| SpecialOrder { power, special });
    orders
        .into_iter()
        .find(|&it| view.check_special(it).is_ok())
}
