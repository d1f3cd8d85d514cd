//! How a variant places, builds and carries its units.

use chancery_judge::variations::{ArmyFleets, BuildRatio, Convention, Emergency, Levy, Shipyard};
use chancery_judge::{Power, Space, UnitKind};

use crate::Notation;
use crate::write::{count, list};

impl Notation {
    pub(super) fn variations(&self) -> Vec<String> {
        let (variant, calendar) = (&self.variant, self.variant.calendar());
        let variations = variant.variations(calendar.start());
        let mut facts = Vec::new();
        if !variations.levies.is_empty() {
            let levies: Vec<_> = variations
                .levies
                .iter()
                .map(|levy| self.levy(levy))
                .collect();
            facts.push(format!("{PLACEMENT} {}", levies.join(" ")));
        }
        facts.extend(variant.arrivals().iter().map(|arrival| {
            let (power, unit) = (self.name_of(arrival.unit.power), self.unit(arrival.unit));
            format!(
                "{power} is joined by {unit} as {} begins, if that space is empty.",
                calendar.title(arrival.phase)
            )
        }));
        if !variations.ratios.is_empty() {
            let ratios = variations
                .ratios
                .iter()
                .map(|build_ratio| self.ratio(build_ratio));
            facts.push(format!("{RATIOS} {}.", list(ratios, "and")));
        }
        facts.extend(
            variations
                .shipyards
                .iter()
                .map(|shipyard| self.shipyard(shipyard)),
        );
        facts.extend(
            variations
                .emergencies
                .iter()
                .map(|emergency| self.emergency(emergency)),
        );
        if !variations.weak_borders.is_empty() {
            let borders = variations
                .weak_borders
                .iter()
                .map(|ends| ends.map(|end| self.place(end.into())).join("–"));
            facts.push(format!("Weak borders: {}. {WEAK}", list(borders, "and")));
        }
        facts.extend(variations.army_fleets.into_iter().flat_map(army_fleets));
        facts
    }

    fn name_of(&self, power: Power) -> &str {
        &self.variant.power_names(power).name
    }

    fn levy(&self, levy: &Levy) -> String {
        let kinds = [(UnitKind::Army, "A"), (UnitKind::Fleet, "F")].into_iter();
        let numbers = kinds.map(|(kind, letter)| {
            (
                levy.usual.iter().filter(|unit| unit.kind == kind).count(),
                letter,
            )
        });
        let units = numbers
            .filter(|number| number.0 > 0)
            .map(|(number, letter)| format!("{number} {letter}"));
        let region = levy.region.iter().map(|&it| self.place(it.into()));
        format!(
            "{} places {} in {}.",
            self.name_of(levy.power),
            list(units, "and"),
            list(region, "or")
        )
    }

    fn ratio(&self, ratio: &BuildRatio) -> String {
        let (common, rare) = match ratio.commoner {
            UnitKind::Army => ("A", "F"),
            UnitKind::Fleet => ("F", "A"),
        };
        format!(
            "{} {} {common} to 1 {rare}",
            self.name_of(ratio.power),
            ratio.times
        )
    }

    fn emergency(&self, emergency: &Emergency) -> String {
        let sites = emergency
            .sites
            .iter()
            .map(|&site| self.variant.location_name(site.into()));
        let rights = [
            (emergency.units > 0).then(|| {
                format!(
                    "keep {} more than it has centres",
                    count(emergency.units.into(), "unit")
                )
            }),
            (!emergency.sites.is_empty()).then(|| format!("build in {}", list(sites, "or"))),
        ];
        let (power, rights) = (
            self.name_of(emergency.power),
            list(rights.into_iter().flatten(), "and"),
        );
        format!("While {power} owns some of its homes but not all, it may {rights}.")
    }

    fn shipyard(&self, yard: &Shipyard) -> String {
        let name = |space: Space| self.variant.location_name(space.into());
        let (power, site, center) = (self.name_of(yard.power), name(yard.site), name(yard.center));
        format!("{power} may build fleets in {site} while it owns {center}.")
    }
}

pub(super) fn army_fleets(rule: ArmyFleets) -> Vec<String> {
    let own = match rule.convention {
        Convention::Pig => PIG,
        Convention::Davis => DAVIS,
    };
    let limit = rule.moves_at_sea.map(|moves| {
        let moves = count(moves.into(), "move");
        format!("An army that is still aboard {moves} after the one in which it boarded is lost. Its fleet is not.")
    });
    let facts = ABOARD.iter().chain(own).map(|&it| it.to_owned());
    facts.chain(limit).collect()
}

const WEAK: &str = "A move across one has half strength, and cuts a support only by dislodging it. \
    So does a convoyed army that lands across one. No support is given across one. A retreat across \
    one gives way to any other retreat to that space.";
const PLACEMENT: &str = "Each power begins by placing its units where it likes: `A Bur, F Gas`.";
const RATIOS: &str = "While a power is below its ratio, it must build the commoner kind of unit. \
    Losses do not matter. The ratios are";
const ABOARD: &[&str] = &[
    "An army boards a fleet in an adjacent sea before the moves, and no longer defends the space \
     that it left: `A Yor emb F Nth`. It lands after the moves, beside wherever the fleet then is, \
     and fights for that space like any move: `A Nth deb Nwy`. It may do both at once, and the fleet \
     may sail between: `A Yor emb F Nth deb Nwy, F Nth - Nwg`. `on` and `off` do for `emb` and `deb`.",
    "The pair is an `A/F`. It holds, moves, supports and fights as one fleet, and neither moves nor \
     retreats to a coast. The army retreats with the fleet, and is lost with it.",
    "While its army lands, a fleet may support only that: `F Nth S A Yor - Nwy`. A landing that \
     fails leaves the army aboard.",
    "If army and fleet belong to different powers, both must order each boarding and landing. \
     Every other order is the fleet owner's.",
];
const PIG: &[&str] = &[
    "There are no convoys. A landing needs the fleet's own order to succeed: a hold that is not \
     dislodged, a move that arrives, or a support that is not cut.",
    "An army may instead board after the moves, even if it is dislodged, the fleet that is then in \
     an adjacent sea: `A Nwy emb F Nwg late`. It cannot land that season. Nobody retreats onto a fleet.",
];
const DAVIS: &[&str] = &[
    "A convoy crosses only one sea, and an A/F convoys nobody. Boarding fails if the fleet is \
     attacked, but not if it is stood off. A failed landing also undoes the fleet's move.",
    "A fleet cannot land one army and take on another in one move, nor sail first and then take \
     one on.",
];
