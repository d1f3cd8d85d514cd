//! The adjustment in which powers place their first units, anywhere in their own regions.

use crate::legality::{Checked, require};
use crate::variations::Levy;
use crate::{Command, Illegal, Position, Power, Situation, Space, Unit, UnitKind, Verdict};

impl Levy {
    /// How many of this kind it still lacks in `position`.
    fn lacks(&self, kind: UnitKind, position: &Position) -> usize {
        let placed = self.region.iter().filter_map(|&it| position.unit_at(it));
        let placed = placed.filter(|unit| unit.power == self.power && unit.kind == kind);
        let due = self.usual.iter().filter(|unit| unit.kind == kind);
        due.count().saturating_sub(placed.count())
    }
}

impl<'a> Situation<'a> {
    /// Whether the builds of this phase are the placing of the first units.
    pub fn is_placement(self) -> bool {
        !self.variations.levies.is_empty()
    }

    pub(crate) fn levies(self, power: Power) -> impl Iterator<Item = &'a Levy> {
        let levies = self.variations.levies.iter();
        levies.filter(move |levy| levy.power == power)
    }

    /// Checks a unit's kind and space against the units already in `position`.
    pub(crate) fn check_placing(
        self,
        power: Power,
        kind: UnitKind,
        site: Space,
        position: &Position,
    ) -> Checked<()> {
        let levy = self.levies(power).find(|levy| levy.region.contains(&site));
        let levy = levy.ok_or(Illegal::NotHomeCountry)?;
        require(position.unit_at(site).is_none(), Illegal::Occupied)?;
        require(levy.lacks(kind, position) > 0, Illegal::NoBuildDue)
    }

    /// Puts each unit that was not ordered in its usual place, or else in the first that is free.
    pub(crate) fn place_the_rest(self, next: &mut Position, verdicts: &mut Vec<Verdict>) {
        for levy in &self.variations.levies {
            for kind in [UnitKind::Fleet, UnitKind::Army] {
                let usual = levy.usual.iter().filter(|unit| unit.kind == kind);
                let anywhere = levy.region.iter();
                let anywhere = anywhere.flat_map(|&it| self.board.footholds(kind, it));
                for at in usual.map(|unit| unit.location).chain(anywhere) {
                    if self.check_placing(levy.power, kind, at.space, next).is_ok() {
                        next.put(Unit::new(levy.power, kind, at));
                        verdicts.push(Verdict::by_default(levy.power, Command::Build { kind, at }));
                    }
                }
            }
        }
    }
}
