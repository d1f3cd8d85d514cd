//! Powers that build anywhere until they have grown, and then name their home centres for good.

use chancery_judge::{Command, PhaseKind, Power, Space};
use serde::{Deserialize, Serialize};

use super::{Refusal, Special, SpecialOrder, SpecialVerdict, require};
use crate::Orders;
use crate::state::State;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NamedHomes {
    /// How many centres a power has when it must name its homes.
    pub centers: usize,
    /// How many it names.
    pub homes: usize,
}

impl State {
    /// How many homes `power` must name in the open phase.
    pub(super) fn homes_due(&self, power: Power) -> usize {
        let is_due = |rule: &NamedHomes| {
            self.phase.kind() == PhaseKind::Adjustment
                && self.variant.board().is_played(power)
                && self.position.named_homes(power).next().is_none()
                && self.position.centers_of(power).count() >= rule.centers
        };
        let rule = self.variant.mechanics().named_homes;
        rule.filter(is_due).map_or(0, |rule| rule.homes)
    }

    pub(super) fn check_home(&self, power: Power, center: Space) -> Result<(), Refusal> {
        let switched_on = self.variant.mechanics().named_homes.is_some();
        require(switched_on, Refusal::NotInVariant)?;
        require(self.homes_due(power) > 0, Refusal::NoHomeDue)?;
        let owned = self.position.owner(center) == Some(power);
        require(owned, Refusal::NotOwned)
    }

    /// The homes count at once, so that Winter's builds must be made in them.
    pub(super) fn name_homes(&mut self, orders: &Orders) -> Vec<SpecialVerdict> {
        let (mut verdicts, mut named) = (Vec::new(), Vec::new());
        for &order in orders.special() {
            let Special::Home(center) = order.special else {
                continue;
            };
            if named.contains(&(order.power, center)) {
                continue;
            }
            let room = require(self.lacks(order.power, &named) > 0, Refusal::NoHomeDue);
            let checked = self.check_special(order).and(room);
            named.extend(checked.ok().map(|()| (order.power, center)));
            verdicts.push(SpecialVerdict::given(order, checked));
        }
        for power in self.variant.board().powers() {
            for _ in 0..self.lacks(power, &named) {
                let mut likely = self.likely_homes(power, orders);
                let Some(center) = likely.find(|&it| !named.contains(&(power, it))) else {
                    break;
                };
                named.push((power, center));
                let special = Special::Home(center);
                verdicts.push(SpecialVerdict {
                    by_default: true,
                    ..SpecialVerdict::given(SpecialOrder { power, special }, Ok(()))
                });
            }
        }
        for (power, center) in named {
            let named = self.position.name_home(self.variant.board(), power, center);
            debug_assert!(named.is_ok(), "only centres are owned");
        }
        verdicts
    }

    fn lacks(&self, power: Power, named: &[(Power, Space)]) -> usize {
        self.homes_due(power) - named.iter().filter(|it| it.0 == power).count()
    }

    /// Where it ordered builds, then its first home, and then the alphabet.
    fn likely_homes(&self, power: Power, orders: &Orders) -> impl Iterator<Item = Space> {
        let own = orders
            .standard()
            .iter()
            .filter(move |order| order.power == power);
        let sites = own.filter_map(|order| match order.command {
            Command::Build { at, .. } => Some(at.space),
            _ => None,
        });
        let first = self.variant.board().homes(power);
        let centers = sites.chain(first).chain(self.position.centers_of(power));
        centers.filter(move |&it| self.position.owner(it) == Some(power))
    }
}
