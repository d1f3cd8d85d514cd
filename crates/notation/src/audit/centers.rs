//! Checks a centre chart, and learns from the first one who owns what.

use chancery_judge::{PhaseKind, Position, Power, Situation, Space};

use super::{Auditor, Page};
use crate::read::written::{Count, Tally};
use crate::write::{count, list};

impl Auditor<'_> {
    /// A chart printed with the moves may be from before the retreats, as in `provisional`.
    pub(super) fn check_chart(&mut self, page: Page, provisional: Option<Position>) {
        let (variant, tallies) = (&self.notation.variant, &page.section.tallies);
        let Some((phase, _)) = self.now.as_ref().filter(|_| !tallies.is_empty()) else {
            return;
        };
        let captures = variant.calendar().precedes_adjustment(page.phase)
            || self.rules.center_capture == chancery_judge::CenterCapture::EverySeason;
        let pending = phase.kind() == PhaseKind::Retreat;
        let mut provisional = provisional;
        if let Some(position) = provisional.as_mut().filter(|_| captures) {
            position.capture_centers(variant.board());
            self.unknown
                .retain(|&it| !pending || position.unit_at(it).is_none());
        }
        self.learn_owners(tallies, provisional.as_mut());
        let settled = self
            .now
            .as_ref()
            .map(|now| now.1.clone())
            .filter(|_| !pending);
        let positions: Vec<_> = settled.into_iter().chain(provisional).collect();
        for tally in tallies {
            let faults = positions.iter().map(|position| self.fault(tally, position));
            if let Some(message) = faults
                .collect::<Option<Vec<_>>>()
                .and_then(|it| it.into_iter().next())
            {
                self.flag(page, tally.span.clone(), message);
            }
        }
    }

    fn learn_owners(&mut self, tallies: &[Tally], provisional: Option<&mut Position>) {
        let board = self.notation.variant.board();
        let mut owners = Vec::new();
        let mut charted = Vec::new();
        for tally @ Tally { power, count, .. } in tallies {
            if let Count::List { home, others } = count {
                let centers = self.notation.listed(tally, *home, others);
                owners.extend(centers.into_iter().map(|center| (center, *power)));
                charted.extend(*power);
            }
        }
        let Some((_, now)) = &mut self.now else {
            return;
        };
        if !charted.is_empty() && now.units().all(|unit| charted.contains(&unit.power)) {
            owners.extend(self.unknown.iter().map(|&center| (center, None)));
        }
        let earlier = self
            .audit
            .stages
            .iter_mut()
            .map(|stage| &mut stage.position);
        let mut positions: Vec<_> = earlier.chain([now]).chain(provisional).collect();
        for (center, owner) in owners {
            if let Some(index) = self.unknown.iter().position(|&it| it == center) {
                self.unknown.swap_remove(index);
                for position in &mut positions {
                    // Only centres are ever unknown, so this cannot fail.
                    let _ = position.set_owner(board, center, owner);
                }
            }
        }
    }

    fn fault(&self, tally: &Tally, position: &Position) -> Option<String> {
        let position = &position.within(|space| self.notation.covers(tally, space));
        let truth = match tally.power {
            Some(power) => self.truth_of_power(tally, power, position),
            None => self.truth_of_unowned(tally, position),
        };
        Some(format!("the chart is wrong: by the rules {}", truth?))
    }

    fn truth_of_unowned(&self, tally: &Tally, position: &Position) -> Option<String> {
        let variant = &self.notation.variant;
        let name = |center: Space| variant.location_name(center.into());
        let is_free =
            |space: &Space| position.owner(*space).is_none() && !self.unknown.contains(space);
        let free: Vec<_> = variant
            .board()
            .centers()
            .filter(|&it| is_free(&it) && self.notation.covers(tally, it))
            .collect();
        match tally.count {
            Count::List { ref others, .. } => {
                let listed = self.notation.listed(tally, false, others);
                let taken = listed.iter().filter(|space| !free.contains(space));
                let taken = taken.map(|&it| match position.owner(it) {
                    Some(owner) => format!("{} owns {}", variant.power_names(owner).name, name(it)),
                    None => format!("{} is no centre", name(it)),
                });
                let missed = free.iter().filter(|space| !listed.contains(space));
                let missed = missed.map(|&it| format!("{} is unowned too", name(it)));
                Some(list(taken.chain(missed), "and")).filter(|text| !text.is_empty())
            }
            Count::Centers(printed) if self.unknown.is_empty() && printed != free.len() => Some(
                format!("the board has {}", count(free.len(), "unowned centre")),
            ),
            _ => None,
        }
    }

    fn truth_of_power(&self, tally: &Tally, power: Power, position: &Position) -> Option<String> {
        let variant = &self.notation.variant;
        let name = &variant.power_names(power).name;
        let owned: Vec<_> = position
            .centers_of(power)
            .filter(|space| !self.unknown.contains(space))
            .collect();
        let units = position
            .centers_of(power)
            .count()
            .saturating_add_signed(-position.surplus(power));
        let (all_known, sure) = (self.unknown.is_empty(), !self.unsure.contains(&power));
        let truth = match tally.count {
            Count::List { home, ref others } => {
                let listed = self.notation.listed(tally, home, others);
                let lacking = |these: &[Space], those: &[Space], verb: &str| {
                    let lacking = these.iter().filter(|space| !those.contains(space));
                    let names = lacking.map(|&it| variant.location_name(it.into()));
                    Some(list(names, "and"))
                        .filter(|text| !text.is_empty())
                        .map(|text| format!("{verb} {text}"))
                };
                let faults = [
                    lacking(&listed, &owned, "does not own"),
                    lacking(&owned, &listed, "also owns"),
                ];
                Some(list(faults.into_iter().flatten(), "and")).filter(|text| !text.is_empty())?
            }
            Count::Centers(printed) if all_known && printed != owned.len() => {
                format!("has {}", count(owned.len(), "centre"))
            }
            Count::Units(printed) if sure && printed != units => {
                format!("has {}", count(units, "unit"))
            }
            Count::Surplus(printed) if all_known && sure => {
                let surplus = variant.surplus(position, power);
                let winter = Situation::new(
                    variant.board(),
                    &self.rules,
                    PhaseKind::Adjustment,
                    position,
                )
                .varied(variant.variations(variant.calendar().after(variant.calendar().start())));
                // Some zines print only the builds that there is room for.
                if [
                    surplus,
                    surplus.min(winter.build_sites(power).count() as isize),
                ]
                .contains(&printed)
                {
                    return None;
                }
                let due = match surplus {
                    0 => "it stays even".to_owned(),
                    ..0 => format!("it removes {}", -surplus),
                    _ => format!("it may build {surplus}"),
                };
                format!(
                    "has {} and {}, so {due}",
                    count(owned.len(), "centre"),
                    count(units, "unit")
                )
            }
            _ => return None,
        };
        Some(format!("{name} {truth}"))
    }
}
