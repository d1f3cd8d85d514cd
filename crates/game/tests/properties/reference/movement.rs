//! The DATC's equations of strength, given which convoying fleets are lost.
//!
//! With that given, the only circle left among the decisions is a ring of moves.

use std::cell::RefCell;
use std::collections::BTreeSet;

use chancery_judge::{
    ArmyFleetSwap, CoastalCrawl, ConvoyAttackFrom, ConvoyDisruption, ConvoyParadox, ConvoySwap,
    DislodgedAttack, DislodgedSupport, DisruptedConvoy, Location, Position, Power, RetreatBarrier,
    Rules, Space, Unit, UnitKind, UnorderedUnit,
};

use super::legality::only;
use super::muster::{Move, Muster, Support, Way};
use super::position_of;
use super::routes::{Seas, on_route, touches};

pub struct Supposition<'a> {
    muster: &'a Muster<'a>,
    rules: &'a Rules,
    /// The convoying fleets supposed to be dislodged.
    lost: Seas,
    /// The armies whose convoys have failed in a paradox.
    paradoxical: &'a BTreeSet<Space>,
    /// The fleets whose supposed fate has been looked at.
    pub consulted: RefCell<Seas>,
}

impl<'a> Supposition<'a> {
    pub fn new(muster: &'a Muster, lost: Seas, paradoxical: &'a BTreeSet<Space>) -> Self {
        let (rules, consulted) = (muster.situation.rules, RefCell::default());
        Self {
            muster,
            rules,
            lost,
            paradoxical,
            consulted,
        }
    }

    /// The fleets that carry `army` if those in `lost` are dislodged: none, if that disrupts it.
    fn routes_without(&self, army: &Move, lost: &Seas) -> Seas {
        let fragile = self.rules.convoy_disruption != ConvoyDisruption::AllRoutes;
        if fragile && !army.fleets.is_disjoint(lost) {
            return Seas::new();
        }
        let board = self.muster.situation.board;
        on_route(
            board,
            army.unit.space(),
            army.to.space,
            &(&army.fleets - lost),
        )
    }

    /// The fleets that carry `army`, with the one in `spared` taken to survive.
    fn routes(&self, army: &Move, spared: Option<Space>) -> Seas {
        if army.way == Way::Direct || self.paradoxical.contains(&army.unit.space()) {
            return Seas::new();
        }
        self.consulted.borrow_mut().extend(&army.fleets);
        let lost = self.lost.iter().filter(|&&sea| Some(sea) != spared);
        self.routes_without(army, &lost.copied().collect())
    }

    fn sails(&self, mover: &Move) -> bool {
        !self.routes(mover, None).is_empty()
    }

    fn arrives(&self, mover: &Move) -> bool {
        mover.way != Way::Sea || self.sails(mover)
    }

    fn last_sea(&self, army: &Move, routes: Seas) -> Option<Space> {
        let board = self.muster.situation.board;
        only(
            routes
                .into_iter()
                .filter(|&sea| touches(board, sea, army.to.space)),
        )
    }

    fn is_given(&self, support: &Support) -> bool {
        let mut attacks = self.muster.moves_into(support.unit.space());
        !attacks.any(|movement| {
            movement.unit.power != support.unit.power && self.cuts(movement, support)
        })
    }

    fn cuts(&self, attack: &Move, support: &Support) -> bool {
        let mut comes_from = attack.unit.space();
        let mut routes = self.routes(attack, None);
        if !self.arrives(attack) {
            if self.rules.disrupted_convoy == DisruptedConvoy::NoEffect || attack.fleets.is_empty()
            {
                return false;
            }
            routes.clone_from(&attack.fleets);
        }
        if !routes.is_empty() {
            if self.is_protected(support, attack) {
                return false;
            }
            if self.rules.convoy_attack_from != ConvoyAttackFrom::Origin {
                comes_from = self.last_sea(attack, routes).unwrap_or(comes_from);
            }
        }
        comes_from != support.into
            || (self.rules.dislodged_support == DislodgedSupport::Cut && self.succeeds(attack))
    }

    fn is_protected(&self, support: &Support, army: &Move) -> bool {
        match self.rules.convoy_paradox {
            ConvoyParadox::ConvoyFails => false,
            ConvoyParadox::AttackSupportStands => {
                let vital = self.routes_without(army, &[support.into].into()).is_empty();
                vital && support.friend != support.into
            }
            ConvoyParadox::SeaSupportStands => self.muster.convoys.contains_key(&support.into),
            other => unimplemented!("{other:?}"),
        }
    }

    /// The unit in `space` and its supporters, less any of the power `unwilling`.
    fn strength(&self, space: Space, unwilling: Option<Power>) -> usize {
        let supports = self.muster.supports.iter();
        let offered = supports
            .filter(|support| support.friend == space && Some(support.unit.power) != unwilling);
        1 + offered.filter(|support| self.is_given(support)).count()
    }

    /// The move from `mover`'s destination, if it meets `mover` head to head.
    fn oncoming(&self, mover: &Move) -> Option<&'a Move> {
        let other = self.muster.move_from(mover.to.space)?;
        let meets = if other.to.space == mover.unit.space() {
            self.arrives(mover) && self.arrives(other) && !self.pass(mover, other)
        } else {
            self.rules.convoy_attack_from == ConvoyAttackFrom::LastSea
                && self.last_sea(mover, self.routes(mover, None)) == Some(other.to.space)
        };
        meets.then_some(other)
    }

    /// The army that `sortie` meets head to head by sailing into the last sea of its route.
    fn landing_met_by(&self, sortie: &Move) -> Option<&'a Move> {
        let sea = sortie.to.space;
        let army = self.muster.move_from(*self.muster.convoys.get(&sea)?)?;
        let meets = self.rules.convoy_attack_from == ConvoyAttackFrom::LastSea
            && army.to.space == sortie.unit.space()
            && self.last_sea(army, self.routes(army, Some(sea))) == Some(sea);
        meets.then_some(army)
    }

    fn pass(&self, one: &Move, other: &Move) -> bool {
        let fleets = [one.unit.kind, other.unit.kind] == [UnitKind::Fleet; 2];
        let crawls = fleets && (one.to != other.unit.location || other.to != one.unit.location);
        let mixed = one.unit.kind != other.unit.kind;
        let convoyed = self.sails(one) || self.sails(other);
        (crawls && self.rules.coastal_crawl == CoastalCrawl::Allowed)
            || (mixed && self.rules.army_fleet_swap == ArmyFleetSwap::Allowed)
            || (convoyed && self.rules.convoy_swap == ConvoySwap::Allowed)
    }

    fn prevent_strength(&self, mover: &Move) -> usize {
        let beaten = || {
            let foe = self
                .oncoming(mover)
                .filter(|movement| movement.to.space == mover.unit.space());
            let foe = foe.or_else(|| self.landing_met_by(mover));
            foe.is_some_and(|movement| self.succeeds(movement))
        };
        let koning = self.rules.dislodged_attack == DislodgedAttack::NoEffect;
        if !self.arrives(mover) || (koning && beaten()) {
            return 0;
        }
        self.strength(mover.unit.space(), None)
    }

    fn succeeds(&self, mover: &Move) -> bool {
        self.advances(mover, &[])
    }

    /// `file` holds the units waiting for this one to move. Coming round to one closes a ring.
    fn advances(&self, mover: &Move, file: &[Space]) -> bool {
        let (from, target) = (mover.unit.space(), mover.to.space);
        if file.contains(&from) {
            return true;
        }
        if !self.arrives(mover) {
            return false;
        }
        let (occupant, its_move) = (self.unit_at(target), self.muster.move_from(target));
        let (defender, resistance) = match its_move {
            _ if occupant.is_none() => (None, 0),
            Some(_) if self.oncoming(mover).is_none() => {
                let file = [file, &[from]].concat();
                let leaves = its_move.is_some_and(|movement| self.advances(movement, &file));
                if leaves { (None, 0) } else { (occupant, 1) }
            }
            _ => (occupant, self.strength(target, None)),
        };
        let defender = defender.map(|unit| unit.power);
        if defender == Some(mover.unit.power) {
            return false;
        }
        let attack = self.strength(from, defender);
        let landing = self.landing_met_by(mover);
        let mut rivals = self.muster.moves_into(target).filter(|&it| it != mover);
        attack > resistance
            && landing.is_none_or(|army| attack > self.strength(army.unit.space(), None))
            && rivals.all(|rival| attack > self.prevent_strength(rival))
    }

    fn unit_at(&self, space: Space) -> Option<Unit> {
        self.muster.situation.position.unit_at(space)
    }

    pub fn winner_in(&self, space: Space) -> Option<&'a Move> {
        self.muster
            .moves_into(space)
            .find(|movement| self.succeeds(movement))
    }

    pub fn next_position(&self) -> Position {
        let situation = self.muster.situation;
        let (mut standing, mut dislodged) = (Vec::new(), Vec::new());
        for unit in situation.position.units() {
            let own_move = self.muster.move_from(unit.space());
            if let Some(made) = own_move.filter(|movement| self.succeeds(movement)) {
                standing.push(unit.at(made.to));
            } else if let Some(attack) = self.winner_in(unit.space()) {
                dislodged.push((unit, attack));
            } else {
                standing.push(unit);
            }
        }
        let mut next = position_of(situation, standing);
        for (unit, attack) in dislodged {
            let forgotten = !self.muster.ordered.contains(&unit.space());
            if forgotten && self.rules.unordered_unit == UnorderedUnit::Destroyed {
                continue;
            }
            let mut open = situation.board.moves(unit.kind, unit.location).to_vec();
            open.retain(|&to| next.unit_at(to.space).is_none() && !self.is_barred(to, attack));
            next.place_dislodged(situation.board, unit, &open).unwrap();
        }
        next
    }

    fn is_barred(&self, retreat: Location, attack: &Move) -> bool {
        let closes = |place: Location| {
            let other_coast = place.coast.zip(retreat.coast).is_some_and(|(a, b)| a != b);
            place.space == retreat.space
                && !(other_coast && self.rules.retreat_barrier == RetreatBarrier::Coast)
        };
        let mut stood_off = self.muster.moves_into(retreat.space);
        (closes(attack.unit.location) && !self.sails(attack))
            || stood_off.any(|movement| closes(movement.to) && self.prevent_strength(movement) > 0)
    }
}
