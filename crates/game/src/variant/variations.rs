//! The keys of a variant file that change how units are placed, built and carried.

use chancery_judge::variations::{ArmyFleets, BuildRatio, Emergency, Levy, Shipyard, Variations};
use chancery_judge::{Power, Space, Unit, UnitKind};
use toml::Spanned;

use super::Variant;
use super::file::{ArrivalEntry, EmergencyEntry, PowerEntry, RatioEntry, Start, Text, VariantFile};
use super::mistakes::Mistakes;
use crate::CodeError;
use crate::mechanics::{Arrival, Mechanics};

pub(super) fn read(variant: &mut Variant, file: &VariantFile, mistakes: &mut Mistakes) {
    let mut reader = Reader { variant, mistakes };
    let (mut variations, mut arrivals, mut provinces) =
        (Variations::default(), Vec::new(), Vec::new());
    variations.army_fleets = army_fleets(reader.variant.mechanics);
    variations.builds_freely = file.purse.is_some();
    (variations.weak_borders).extend(
        file.weak_borders
            .iter()
            .filter_map(|ends| reader.weak_border(ends)),
    );
    let is_placed = file.start.as_ref().map(Spanned::get_ref) == Some(&Start::Placed);
    for (power, entry) in reader.variant.board.powers().zip(file.powers.values()) {
        let ratio = entry.build_ratio.as_ref();
        (variations.ratios).extend(ratio.and_then(|ratio| reader.ratio(power, ratio)));
        (variations.emergencies).extend(
            entry
                .emergency
                .as_ref()
                .map(|it| reader.emergency(power, it)),
        );
        let country = entry
            .regions
            .iter()
            .flatten()
            .filter(|_| reader.variant.mechanics.fog);
        let country: Vec<_> = country.filter_map(|code| reader.space(code)).collect();
        provinces.extend(
            country
                .into_iter()
                .filter(|&it| !reader.variant.board.is_center(it))
                .map(|space| (space, power)),
        );
        for (site, center) in &entry.shipyards {
            (variations.shipyards).extend(reader.shipyard(power, site, center));
        }
        arrivals.extend(
            (entry.arrivals.iter())
                .filter_map(|arrival_entry| reader.arrival(power, arrival_entry)),
        );
        if is_placed && reader.variant.board.is_played(power) {
            variations.levies.extend(reader.levies(power, entry));
        }
    }
    provinces.sort_unstable();
    variant.provinces = provinces;
    variant.opening = variations.clone();
    variations.levies.clear();
    (variant.variations, variant.arrivals) = (variations, arrivals);
}

fn army_fleets(mechanics: Mechanics) -> Option<ArmyFleets> {
    let convention = mechanics.army_fleets?;
    let usual = ArmyFleets::usual(convention).moves_at_sea;
    Some(ArmyFleets {
        convention,
        moves_at_sea: mechanics.moves_at_sea.or(usual).filter(|&it| it > 0),
    })
}

struct Reader<'a> {
    variant: &'a Variant,
    mistakes: &'a mut Mistakes,
}

impl Reader<'_> {
    fn space(&mut self, code: &Text) -> Option<Space> {
        let found = self.variant.location(code.get_ref());
        self.mistakes
            .check(code, found)
            .map(|location| location.space)
    }

    fn unit(&mut self, power: Power, code: &Text) -> Option<Unit> {
        let mut empty = chancery_judge::Position::empty(&self.variant.board);
        let placed = self.variant.place(&mut empty, power, code.get_ref());
        self.mistakes.check(code, placed)?;
        empty.units().next()
    }

    fn ratio(&mut self, power: Power, entry: &Spanned<RatioEntry>) -> Option<BuildRatio> {
        let (commoner, times) = match *entry.get_ref() {
            RatioEntry { armies, fleets: 1 } if armies > 1 => (UnitKind::Army, armies),
            RatioEntry { armies: 1, fleets } if fleets > 1 => (UnitKind::Fleet, fleets),
            _ => {
                let message = "one of `armies` and `fleets` must be 1, and the other more";
                self.mistakes.add(entry, message);
                return None;
            }
        };
        Some(BuildRatio {
            power,
            commoner,
            times: times.into(),
        })
    }

    fn weak_border(&mut self, ends: &[Text; 2]) -> Option<[Space; 2]> {
        let [one, other] = [self.space(&ends[0])?, self.space(&ends[1])?];
        if !self.variant.board.neighbors(one).any(|it| it == other) {
            let message = format!(
                "this does not border {}, so the border cannot be weak",
                ends[0].get_ref()
            );
            self.mistakes.add(&ends[1], message);
        }
        Some([one, other])
    }

    fn emergency(&mut self, power: Power, entry: &EmergencyEntry) -> Emergency {
        let mut sites = Vec::new();
        for code in &entry.build_in {
            match self.space(code) {
                Some(site) if self.variant.board.is_center(site) => {
                    self.mistakes.add(code, "this must be no supply centre");
                }
                site => sites.extend(site),
            }
        }
        Emergency {
            power,
            units: entry.units,
            sites,
        }
    }

    fn shipyard(&mut self, power: Power, code: &Text, owned: &Text) -> Option<Shipyard> {
        let (site, center, board) = (self.space(code)?, self.space(owned)?, &self.variant.board);
        if !board.terrain(site).is_shore() || board.is_center(site) {
            (self.mistakes).add(code, "a shipyard is a coast that is no supply centre");
        }
        if !board.is_center(center) {
            let name = self.variant.location_name(center.into());
            self.mistakes.add(owned, CodeError::NotACenter(name));
        }
        Some(Shipyard {
            power,
            site,
            center,
        })
    }

    fn arrival(&mut self, power: Power, entry: &ArrivalEntry) -> Option<Arrival> {
        let (unit, nth) = (self.unit(power, &entry.unit)?, *entry.nth_move.get_ref());
        if nth < 2 {
            let message = "a unit arrives for the second move or later; put others in `units`";
            self.mistakes.add(&entry.nth_move, message);
        }
        let mut moves = self
            .variant
            .calendar
            .moves_from(self.variant.calendar.start());
        let phase = moves.nth(usize::from(nth).checked_sub(1)?)?;
        Some(Arrival { unit, phase })
    }

    /// With no regions, a power places its units in its home centres.
    fn levies(&mut self, power: Power, entry: &PowerEntry) -> Vec<Levy> {
        let mut levy = |codes: &Vec<Text>| Levy {
            power,
            region: codes.iter().filter_map(|code| self.space(code)).collect(),
            usual: Vec::new(),
        };
        let mut levies: Vec<_> = entry.countries().iter().map(&mut levy).collect();
        for code in &entry.units {
            let Some(unit) = self.unit(power, code) else {
                continue;
            };
            match levies
                .iter_mut()
                .find(|levy| levy.region.contains(&unit.space()))
            {
                Some(levy) => levy.usual.push(unit),
                None => (self.mistakes).add(code, "this is in none of the power's `regions`"),
            }
        }
        levies
    }
}
