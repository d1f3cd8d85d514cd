//! Puts a position into the words of a [`Setup`].

use chancery_judge::{Position, Power, Space, Unit};

use super::{ByPower, MineSetup, Setup, aboard, provinces};
use crate::mechanics::Mine;
use crate::{Variant, View};

impl Setup {
    /// The open phase and the position of `view`.
    pub fn of(view: View) -> Self {
        Self::default().updated(&Position::empty(view.variant().board()), view)
    }

    /// As [`Setup::of`], given the setup of `before`: only the units and centres that differ are
    /// written anew.
    #[doc(hidden)]
    pub fn updated(self, before: &Position, view: View) -> Self {
        let variant = view.variant();
        let key = |power| variant.power_names(power).key.clone();
        let code = |space: Space| variant.location_code(space.into());
        let winners: Vec<_> = view.winners().iter().copied().map(key).collect();
        let dealt = view.seats() != &*variant.seat_plan().before_dealing();
        let seats = view.seats().iter().filter(|_| dealt);
        let mine = |mine: &Mine| MineSetup {
            space: code(mine.space),
            power: key(mine.power),
            spent: mine.spent,
        };
        Self {
            phase: Some(variant.calendar().code(view.phase())),
            winner: (!winners.is_empty()).then(|| winners.join("+")),
            seats: seats.map(|seat| seat.powers().map(key).collect()).collect(),
            undecided: sorted(view.undecided().iter().copied().map(code)),
            mines: view.mines().iter().map(mine).collect(),
            provinces: provinces::written(view),
            ..self
                .moved_on(variant, before, view.position())
                .with_assets(view)
        }
    }

    /// The units, retreats and centres of `position`.
    pub fn of_position(variant: &Variant, position: &Position) -> Self {
        Self::default().moved_on(variant, &Position::empty(variant.board()), position)
    }

    /// [`Setup::of_position`], made from the setup of `before`.
    fn moved_on(self, variant: &Variant, before: &Position, position: &Position) -> Self {
        let key = |power| &variant.power_names(power).key;
        let code = |space: Space| variant.location_code(space.into());
        let unit_entry = |unit: Unit| (key(unit.power), variant.unit_code(unit));
        let (mut units, mut centers) = (
            self.units.unwrap_or_default(),
            self.centers.unwrap_or_default(),
        );
        for space in position.differences(before) {
            let both = [before, position];
            let center_entry = |owner: Power| (key(owner), code(space));
            amend(&mut units, both.map(|it| it.unit_at(space)), unit_entry);
            amend(&mut centers, both.map(|it| it.owner(space)), center_entry);
        }
        armies_afloat(before).for_each(|army| strike(&mut units, unit_entry(army)));
        armies_afloat(position).for_each(|army| enter(&mut units, unit_entry(army)));

        let mut setup = Self {
            units: Some(units),
            centers: Some(centers),
            aboard: aboard::passengers(variant, position),
            ..Self::default()
        };
        for power in variant.board().powers() {
            (position.named_homes(power))
                .for_each(|home| enter(&mut setup.homes, (key(power), code(home))));
        }
        for unit in position.dislodged() {
            let open = position.retreats_from(unit.space());
            let open = sorted(open.map(|to| variant.location_code(to)));
            let own = setup.retreats.entry(key(unit.power).clone()).or_default();
            own.insert(variant.unit_code(unit), open);
        }
        setup
    }
}

fn armies_afloat(position: &Position) -> impl Iterator<Item = Unit> {
    let afloat = position.passengers().filter(|it| !it.dislodged);
    afloat.map(|passenger| passenger.army)
}

/// Each power's codes, sorted. A power that has none has no list.
type Lists = ByPower<Vec<String>>;

/// A power's key, and a code in its list.
type Entry<'a> = (&'a String, String);

fn amend<'a, T: PartialEq>(
    lists: &mut Lists,
    [old, new]: [Option<T>; 2],
    entry: impl Fn(T) -> Entry<'a>,
) {
    if old == new {
        return;
    }
    if let Some(old) = old {
        strike(lists, entry(old));
    }
    if let Some(new) = new {
        enter(lists, entry(new));
    }
}

fn enter(lists: &mut Lists, (power, code): Entry) {
    match lists.get_mut(power) {
        Some(list) => list.insert(list.partition_point(|other| *other < code), code),
        None => _ = lists.insert(power.clone(), vec![code]),
    }
}

fn strike(lists: &mut Lists, (power, code): Entry) {
    if let Some(list) = lists.get_mut(power)
        && let Ok(index) = list.binary_search(&code)
    {
        list.remove(index);
        if list.is_empty() {
            lists.remove(power);
        }
    }
}

fn sorted(codes: impl Iterator<Item = String>) -> Vec<String> {
    let mut codes: Vec<_> = codes.collect();
    codes.sort_unstable();
    codes
}
