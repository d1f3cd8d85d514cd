//! The provinces that each power holds under fog of war.

use std::collections::BTreeMap;

use chancery_judge::{Power, Space};

use super::{ByPower, SetupError, impossible, power};
use crate::{Variant, View};

pub(super) fn written(view: View) -> Option<ByPower<Vec<String>>> {
    let (variant, mut lists) = (view.variant(), ByPower::<Vec<String>>::new());
    for &(space, power) in view.provinces() {
        let list = lists
            .entry(variant.power_names(power).key.clone())
            .or_default();
        list.push(variant.location_code(space.into()));
    }
    lists.values_mut().for_each(|list| list.sort());
    variant.mechanics().fog.then_some(lists)
}

pub(super) fn read(
    variant: &Variant,
    lists: &ByPower<Vec<String>>,
) -> Result<Vec<(Space, Power)>, SetupError> {
    if !variant.mechanics().fog {
        return Err(SetupError::NotInVariant("provinces"));
    }
    let mut provinces = BTreeMap::new();
    for (name, codes) in lists {
        let power = power(variant, name)?;
        for code in codes {
            let at = variant
                .location(code)
                .map_err(impossible("provinces", name, code))?;
            provinces.insert(at.space, power);
        }
    }
    provinces.retain(|&space, _| !variant.board().is_center(space));
    Ok(Vec::from_iter(provinces))
}
