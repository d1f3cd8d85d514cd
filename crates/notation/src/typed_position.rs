//! A position as a person types it: each power's units, centres and dislodged units.

use std::collections::BTreeMap;

use chancery_game::{Game, Setup};
use chancery_judge::{Location, Passenger, PhaseKind, Position, Rules, Space, Unit};

use crate::read::written::{Action, Assertion, Count, Name, Section, Standing, Tally, Written};
use crate::understand::Roll;
use crate::{Notation, Problem, Severity, Sheet};

fn retreats_of(written: &Written) -> Option<&[Name]> {
    written.claims.iter().find_map(|claim| match &claim.what {
        Assertion::Retreats(names) => Some(&names[..]),
        _ => None,
    })
}

impl Notation {
    /// Whether `space` is on the level of `tally`, if that has one.
    pub(crate) fn covers(&self, tally: &Tally, space: Space) -> bool {
        tally.level.is_none() || self.variant.level_of(space) == tally.level
    }

    /// The centres in one list of a chart.
    pub(crate) fn listed(&self, tally: &Tally, home: bool, names: &[Name]) -> Vec<Space> {
        let board = self.variant.board();
        let center = |name: &Name| {
            let readings = name.readings.iter().copied();
            readings.min_by_key(|&space| !board.is_center(space))
        };
        let homes = tally.power.filter(|_| home).into_iter();
        let homes = homes
            .flat_map(|power| board.homes(power))
            .filter(|&it| self.covers(tally, it));
        homes.chain(names.iter().filter_map(center)).collect()
    }
}

impl Sheet<'_> {
    /// Whether the text only lists units, and orders none of them.
    pub fn is_position(&self) -> bool {
        let mut written = self
            .sections
            .iter()
            .flat_map(|section| &section.orders)
            .peekable();
        written.peek().is_some()
            && written.all(|written| matches!(written.action, Action::Alone | Action::Remark))
    }

    /// The game that the text describes. A power with no list of centres has its opening ones.
    ///
    /// ```
    /// use chancery_game::Variant;
    /// use chancery_notation::Notation;
    ///
    /// let notation = Notation::new(Variant::standard());
    /// let sheet = notation.read(
    ///     "Fall 1903 retreats
    ///      France: A Bur, F Bel. Owns: home, Bel.
    ///      Germany: A Bur can retreat to Mun or Ruh.",
    /// )?;
    /// let game = sheet.position(notation.variant().rules())?;
    /// assert_eq!(game.view().position().dislodged().count(), 1);
    /// # Ok::<(), chancery_notation::Problem>(())
    /// ```
    pub fn position(&self, rules: Rules) -> Result<Game, Problem> {
        let [section] = &self.sections[..] else {
            return Err(Problem::error(
                None,
                "a position is of one season, and this names several",
            ));
        };
        crate::read::unknown_unit(self.notation, self.text).map_or(Ok(()), Err)?;
        let heading = section.heading.as_ref();
        let heading =
            heading.ok_or_else(|| Problem::error(None, "a position must name its season"))?;
        let (dislodged, standing): (Vec<_>, Vec<_>) = section
            .orders
            .iter()
            .cloned()
            .partition(|written| retreats_of(written).is_some());
        let mut position = self
            .roll_of(standing)?
            .position(self)
            .map_err(|mut error| error.remove(0))?;
        let mut errors = section
            .problems
            .iter()
            .filter(|problem| problem.severity == Severity::Error);
        errors.next().map_or(Ok(()), |error| Err(error.clone()))?;
        self.set_owners(section, &mut position)?;
        let phase = if dislodged.is_empty() {
            heading.phase
        } else {
            heading.phase.retreats()
        };
        for written in dislodged {
            if phase.kind() != PhaseKind::Retreat {
                return Err(Problem::error(
                    written.span,
                    "no unit retreats in an adjustment",
                ));
            }
            self.dislodge(written, &mut position)?;
        }
        Ok(Game::at(
            self.notation.variant.clone(),
            rules,
            phase,
            position,
        ))
    }

    /// The same, but only the units and the centres of the powers for which the text lists any.
    pub fn listed_position(&self, rules: Rules) -> Result<Setup, Problem> {
        let mut setup = Setup::of(self.position(rules)?.full_view());
        let variant = &self.notation.variant;
        let (orders, tallies) = (&self.sections[0].orders, &self.sections[0].tallies);
        let has_units = |key: &String| {
            orders
                .iter()
                .any(|written| written.author().or(written.power) == variant.power(key))
        };
        let has_centers = |key: &String| {
            let mut lists = tallies
                .iter()
                .filter(|tally| matches!(tally.count, Count::List { .. }));
            lists.any(|tally| tally.power == variant.power(key))
        };
        let mut listed = Setup::default();
        for power in variant.board().powers() {
            let key = &variant.power_names(power).key;
            let own = |all: &mut Option<BTreeMap<String, Vec<String>>>| {
                all.as_mut()
                    .and_then(|it| it.remove(key))
                    .unwrap_or_default()
            };
            if has_units(key) {
                listed
                    .units
                    .get_or_insert_default()
                    .insert(key.clone(), own(&mut setup.units));
            }
            if has_centers(key) {
                listed
                    .centers
                    .get_or_insert_default()
                    .insert(key.clone(), own(&mut setup.centers));
            }
        }
        (listed.phase, listed.retreats, listed.aboard) =
            (setup.phase, setup.retreats, setup.aboard);
        Ok(listed)
    }

    fn roll_of(&self, mut orders: Vec<Written>) -> Result<Roll, Problem> {
        for written in &mut orders {
            written.fault.take().map_or(Ok(()), Err)?;
            written.power = written.author().or(written.power);
            written
                .power
                .ok_or_else(|| crate::understand::whose(written.span.clone()))?;
            (written.action, written.standing) = (Action::Alone, Standing::Plain);
        }
        let section = Section {
            orders,
            ..Section::default()
        };
        let roll = Roll::call(self, &section, None);
        let placed = |written: &&Written| {
            roll.units
                .iter()
                .chain(&roll.aboard)
                .any(|unit| unit.span == written.span)
        };
        match section.orders.iter().find(|written| !placed(written)) {
            Some(lost) => Err(roll.problems.first().cloned().unwrap_or_else(|| {
                Problem::error(
                    lost.span.clone(),
                    "this is not one more unit in one known space",
                )
            })),
            None => Ok(roll),
        }
    }

    fn set_owners(&self, section: &Section, position: &mut Position) -> Result<(), Problem> {
        let (variant, mut owners) = (&self.notation.variant, Vec::new());
        for tally in &section.tallies {
            let Count::List { home, others } = &tally.count else {
                continue;
            };
            let opening = tally
                .power
                .into_iter()
                .flat_map(|power| variant.start().centers_of(power))
                .filter(|&it| self.notation.covers(tally, it));
            owners.splice(0..0, opening.map(|center| (center, None, tally)));
            let listed = self.notation.listed(tally, *home, others);
            owners.extend(
                listed
                    .into_iter()
                    .map(|center| (center, tally.power, tally)),
            );
        }
        for (index, &(center, owner, tally)) in owners.iter().enumerate() {
            let refuse = |why: String| Problem::error(tally.span.clone(), why);
            let mut earlier = owners[..index].iter();
            if earlier
                .any(|earlier| earlier.0 == center && earlier.1.is_some() && earlier.1 != owner)
            {
                let name = variant.location_name(center.into());
                return Err(refuse(format!("{name} cannot have two owners")));
            }
            let owned = position.set_owner(variant.board(), center, owner);
            owned.map_err(|error| refuse(variant.explain(error).to_string()))?;
        }
        Ok(())
    }

    fn dislodge(&self, written: Written, position: &mut Position) -> Result<(), Problem> {
        let (variant, span) = (&self.notation.variant, written.span.clone());
        let names = retreats_of(&written).unwrap_or_default().to_vec();
        let roll = self.roll_of(vec![written])?;
        let only_aboard = || {
            Problem::error(
                span.clone(),
                "an army at sea retreats with its fleet: write `A/F`",
            )
        };
        let unit: Unit = roll.units.first().ok_or_else(only_aboard)?.unit;
        let mut open: Vec<Location> = Vec::new();
        for name in names {
            let moves = variant.board().moves(unit.kind, unit.location).iter();
            let fits = |to: &&Location| {
                name.readings.contains(&to.space)
                    && name.coast.is_none_or(|coast| to.coast == Some(coast))
            };
            let before = open.len();
            open.extend(moves.filter(fits));
            if open.len() == before {
                return Err(Problem::error(
                    name.span,
                    "the unit cannot reach that space",
                ));
            }
        }
        let placed = position.place_dislodged(variant.board(), unit, &open);
        let placed = placed.and_then(|()| {
            let mut passenger = Passenger::new(unit.power, unit.space());
            passenger.dislodged = true;
            roll.aboard
                .iter()
                .try_for_each(|_| position.embark(variant.board(), passenger))
        });
        placed.map_err(|cause| Problem::error(span, variant.explain(cause).to_string()))
    }
}
