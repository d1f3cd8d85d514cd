//! Money: what things cost, what centres earn, and what becomes of a debtor.

use std::collections::{BTreeMap, BTreeSet};

use chancery_judge::{Command, Illegal, Judge, PhaseKind, Power, Role, Source, Unit};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::Turn;
use crate::mechanics::session::{Admitted, Attacks};
use crate::mechanics::{
    Entry, Happening, Item, Piece, Refusal, Session, SideEffects, Special, require,
};
use crate::screening::{Depth, Screening};
use crate::state::State;

/// The `[purse]` table of a variant file. Each sum is in credits, for one army or fleet.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PurseRules {
    pub start: u32,
    /// The powers that start with another sum.
    pub seats: BTreeMap<Spanned<String>, u32>,
    pub build: u32,
    pub upkeep: u32,
    pub battle: u32,
    /// For one centre.
    pub income: u32,
    pub demobilize: u32,
    /// The game ends if everybody is in debt.
    pub stalemate: bool,
}

impl State {
    pub(crate) fn purse_rules(&self) -> Result<&PurseRules, Refusal> {
        let rules = self.variant.economy().purse.as_ref();
        rules.ok_or(Refusal::NotInVariant)
    }

    pub(crate) fn can_pay(&self, power: Power, credits: u32) -> bool {
        let purse = self.assets.credits(power);
        credits == 0 || purse.is_none_or(|purse| purse >= credits.into())
    }

    /// Whether money keeps `power` from the builds that it has room for.
    pub(crate) fn is_too_poor_to_build(&self, power: Power) -> bool {
        self.phase.kind() == PhaseKind::Adjustment
            && (self.purse_rules()).is_ok_and(|rules| !self.can_pay(power, rules.build))
    }

    /// Enters `count` items at `each`, which is negative for a cost.
    pub(crate) fn book(
        &mut self,
        side_effects: &mut SideEffects,
        power: Power,
        item: Item,
        count: usize,
        each: i64,
    ) {
        let (count, credits) = (count as u32, count as i64 * each);
        let Some(purse) = self
            .assets
            .purses
            .get_mut(power.index())
            .filter(|_| credits != 0)
        else {
            return;
        };
        *purse = purse.saturating_add(credits);
        let is_like = |entry: &&mut Entry| {
            (entry.power, entry.item, entry.credits) == (power, item, i64::from(entry.count) * each)
        };
        match side_effects.entries.iter_mut().find(is_like) {
            Some(entry) => {
                entry.count += count;
                entry.credits += credits;
            }
            None => side_effects.entries.push(Entry {
                power,
                item,
                count,
                credits,
            }),
        }
    }

    pub(crate) fn pay_income(&mut self, side_effects: &mut SideEffects) {
        let income = self.purse_rules().map_or(0, |rules| rules.income);
        for power in Vec::from_iter(self.variant.board().played_powers()) {
            let centers = self.position.centers_of(power).count();
            self.book(side_effects, power, Item::Income, centers, income.into());
        }
    }

    pub(crate) fn check_demobilization(&self, power: Power, piece: Piece) -> Result<(), Refusal> {
        match piece.kind.is_device() {
            true => self.paratime_rules().map(drop)?,
            false => self.purse_rules().map(drop)?,
        }
        require(
            self.phase.kind() == PhaseKind::Movement,
            Refusal::WrongPhase,
        )?;
        self.check_disposable(power, piece)?;
        let mut countries = self.variant.economy().countries.iter();
        let is_home = countries
            .any(|country| country.power == power && country.spaces.contains(&piece.space));
        require(is_home, Refusal::NotAtHome)
    }
}

/// The units that attacked an occupied or contested space, were attacked, or supported either.
fn combatants(turn: &Turn) -> BTreeSet<Unit> {
    let mut units = BTreeSet::new();
    for battle in turn.battles() {
        let forces = battle.forces.iter();
        let engaged = forces.filter(|force| !matches!(force.role, Role::Stranded | Role::Left));
        if engaged.clone().count() > 1 {
            for force in engaged {
                units.insert(force.unit);
                units.extend(
                    force
                        .supporters
                        .iter()
                        .flat_map(|&it| turn.before().unit_at(it)),
                );
            }
        }
    }
    units
}

impl Session<'_> {
    pub(crate) fn earn(&mut self, power: Power, item: Item, credits: u32) {
        (self.state).book(&mut self.side_effects, power, item, 1, credits.into());
    }

    pub(crate) fn spend(&mut self, power: Power, item: Item, count: usize, each: u32) {
        (self.state).book(&mut self.side_effects, power, item, count, -i64::from(each));
    }

    /// Finds who is still in debt as the moves begin.
    pub(crate) fn call_debts(&mut self) {
        let Some(rules) = self.state.purse_rules().ok().filter(|_| self.is_moves()) else {
            return;
        };
        let powers = self.state.variant.board().powers();
        let players = powers.filter(|&it| self.state.is_in_play(it));
        let owes = |&power: &Power| self.state.assets.credits(power) < Some(0);
        let (debtors, solvent): (Vec<_>, Vec<_>) = players.partition(owes);
        let is_stalemate = rules.stalemate && solvent.is_empty() && self.state.win.is_none();
        (self.side_effects.happenings).extend(debtors.iter().copied().map(Happening::InDebt));
        if is_stalemate {
            self.state.stalemate = true;
            self.note(Happening::Stalemate);
        }
        self.debtors = debtors;
    }

    /// Bars each power's builds from the first that it cannot pay for.
    pub(crate) fn limit_builds(&mut self, judge: &mut Judge, screening: &mut Screening) {
        let is_winter = self.state.phase.kind() == PhaseKind::Adjustment;
        let Some(price) = self
            .state
            .purse_rules()
            .ok()
            .filter(|_| is_winter)
            .map(|rules| rules.build)
        else {
            return;
        };
        let mut bills = BTreeMap::<Power, u32>::new();
        for verdict in self
            .state
            .judge(judge, screening, Depth::Results)
            .verdicts()
        {
            let (power, bill) = (
                verdict.order.power,
                bills.entry(verdict.order.power).or_default(),
            );
            if let (Command::Build { .. }, Source::Given(index)) =
                (verdict.order.command, verdict.source)
            {
                *bill = bill.saturating_add(price * u32::from(verdict.outcome.succeeded()));
                if !self.state.can_pay(power, *bill) {
                    screening.bar_nth(index, Illegal::CannotPay);
                }
            }
        }
    }

    /// Takes what the phase has cost.
    pub(crate) fn charge(&mut self, turn: &Turn) {
        let variant = self.state.variant.clone();
        let Some(rules) = &variant.economy().purse else {
            return;
        };
        let device_upkeep = self.state.paratime_rules().map_or(0, |rules| rules.upkeep);
        let combatants = combatants(turn);
        for power in variant.board().played_powers() {
            let made = turn
                .verdicts_of(power)
                .filter(|verdict| verdict.outcome.succeeded());
            let builds =
                made.filter(|verdict| matches!(verdict.order.command, Command::Build { .. }));
            self.spend(power, Item::Builds, builds.count(), rules.build);
            if self.is_moves() {
                let fought = combatants.iter().filter(|unit| unit.power == power).count();
                let units = self.state.position.forces_of(power).count();
                let devices = self.state.assets.devices.iter();
                let devices = devices.filter(|device| device.power == power).count();
                self.spend(power, Item::Battles, fought, rules.battle);
                self.spend(power, Item::Upkeep, units, rules.upkeep);
                self.spend(power, Item::DeviceUpkeep, devices, device_upkeep);
            }
        }
    }

    pub(crate) fn admit_demobilizations(&mut self) -> Vec<Admitted<Piece>> {
        self.admit(|special| match special {
            Special::Demobilize(piece) => Some(piece),
            _ => None,
        })
    }

    pub(crate) fn demobilize(&mut self, orders: &[Admitted<Piece>], attacks: &Attacks) {
        for order in orders {
            let (power, piece) = (order.power, order.order);
            if self.settle(order, attacks.spare(piece.space, power)) {
                let refund = match piece.kind.is_device() {
                    true => self.state.paratime_rules().map(|rules| rules.dismantle),
                    false => self.state.purse_rules().map(|rules| rules.demobilize),
                };
                self.state.take_off(piece);
                self.earn(power, Item::Demobilized(piece), refund.unwrap_or(0));
            }
        }
    }
}
