//! Which armies go by sea, on which fleets, and what the loss of a fleet does to them.

use super::{Deed, Fate, Link, Passage, Season, Way};
use crate::routes::Voyage;
use crate::{
    AdjacentConvoy, Command, ConvoyAttackFrom, ConvoyDisruption, ConvoyParadox, Space, UnitKind,
};

impl<'a> Season<'a> {
    pub(super) fn chart_convoys(&mut self) {
        for index in 0..self.scratch.voyagers.len() {
            let army = self.scratch.voyagers[index];
            if let (Some(to), deed @ (Deed::Move | Deed::MoveViaConvoy)) =
                (self.goal(army), self.post(army).deed)
            {
                self.chart(self.voyage(army, to), deed == Deed::MoveViaConvoy);
            }
        }
        if self.situation.rules.convoy_paradox != ConvoyParadox::ConvoyFails {
            let mut cursor = self.scratch.movers.cursor();
            while let Some(mover) = self.scratch.movers.advance(&mut cursor) {
                self.scratch.transports[mover].spares_support = self.spares_support(mover);
            }
        }
    }

    fn voyage(&self, from: Space, to: Space) -> Voyage<'a> {
        self.situation.voyage_between(from, to)
    }

    fn chart(&mut self, voyage: Voyage, via_convoy: bool) {
        let army = voyage.from;
        let convoyed = self.trace_ordered_routes(voyage);
        let way = self.choose_way(voyage, via_convoy, convoyed);
        self.scratch.posts[army].way = way;
        if matches!(way, Way::Overland | Way::Unconvoyed) {
            return;
        }
        self.scratch.transports[army].last_sea = self.traced_last_sea(voyage);
        let mut next = self.ties(army).first_convoy;
        while let Some(helper) = next.get() {
            self.scratch.transports[helper].carries = self.routes.include(voyage.board, helper);
            next = self.ties(helper).next;
        }
    }

    /// Leaves the routes that count in `routes`, and tells whether there are any.
    fn trace_ordered_routes(&mut self, voyage: Voyage) -> bool {
        let (scratch, army) = (&*self.scratch, voyage.from);
        if self.situation.rules.convoy_disruption == ConvoyDisruption::OwnRouteFirst {
            let is_own =
                |&fleet: &Space| scratch.posts[fleet].power() == scratch.posts[army].power();
            self.routes
                .open(voyage.board, scratch.convoys(army).filter(is_own));
            if self.routes.trace(voyage) {
                return true;
            }
        }
        self.routes.open(voyage.board, scratch.convoys(army));
        self.routes.trace(voyage)
    }

    fn traced_last_sea(&self, voyage: Voyage) -> Link {
        match self.situation.rules.convoy_attack_from {
            ConvoyAttackFrom::Origin => Link::NONE,
            _ => self.routes.last_sea(voyage).into(),
        }
    }

    fn choose_way(&self, Voyage { from, to, .. }: Voyage, via_convoy: bool, convoyed: bool) -> Way {
        let army = self.post(from).piece;
        let by_sea = if convoyed { Way::Sea } else { Way::Unconvoyed };
        if !self.situation.reaches(army, from, to) {
            return by_sea;
        }
        let own_fleet = |fleet| self.post(fleet).power() == army.power();
        let swaps = self.goal(to) == Some(from);
        match self.situation.rules.adjacent_convoy {
            AdjacentConvoy::Intent if via_convoy || self.scratch.convoys(from).any(own_fleet) => {
                by_sea
            }
            AdjacentConvoy::SwapOnly if convoyed && swaps => Way::SeaOrOverland,
            AdjacentConvoy::AnyFleet if convoyed => Way::Sea,
            _ => Way::Overland,
        }
    }

    /// Whether the paradox rule protects the support that `army` is convoyed against.
    fn spares_support(&mut self, army: Space) -> bool {
        let Some(to) = self.destination(army) else {
            return false;
        };
        if !matches!(self.post(army).way, Way::Sea | Way::Landing) {
            return false;
        }
        let (sea, attack) = match self.command(to.space) {
            Some(Command::SupportMove { to, .. }) => (to.space, true),
            Some(Command::SupportHold { holder, .. }) => (holder, false),
            _ => return false,
        };
        if let Some(crossing) = self.crossing_in(army) {
            return self.landing_spares(crossing.fleet(), sea, attack);
        }
        match self.situation.rules.convoy_paradox {
            ConvoyParadox::ConvoyFails => false,
            ConvoyParadox::SeaSupportStands => {
                self.is_convoying(sea) && self.helped_by(sea).is_some()
            }
            ConvoyParadox::AttackSupportStands => {
                let voyage = self.voyage(army, to.space);
                attack && !self.cross(voyage, Some(sea), None).arrives()
            }
        }
    }

    /// Settles how a convoyed army fares, once the fate of its fleets is known.
    #[inline(never)]
    pub(super) fn sail(&mut self, army: Space, to: Space) {
        if let Some(crossing) = self.crossing_in(army) {
            return self.settle_landing(army, self.delivers(crossing.fleet()));
        }
        let voyage = self.voyage(army, to);
        if self.fate(army).bars_sortie.is_none() {
            self.scratch.fates[army].bars_sortie = self.bars_sortie(voyage);
        }
        if self.fate(army).passage.is_none() && self.fleets_known(army, None) {
            let passage = match self.cross(voyage, None, None) {
                Passage::Disrupted => self.post(army).way.failing(Passage::Disrupted),
                passage => passage,
            };
            self.scratch.fates[army].passage = Some(passage);
            if self.has_weak_borders() {
                self.weigh(army);
            }
        }
    }

    /// The sortie is judged as if the fleet that it attacks will survive: that is what is at stake.
    fn bars_sortie(&mut self, voyage: Voyage) -> Option<bool> {
        let target = self.goal(voyage.to);
        let Some(sea) = target.filter(|&sea| self.carriers(voyage.from).any(|space| space == sea))
        else {
            return Some(false);
        };
        let last_sea = Link::to(sea);
        self.fleets_known(voyage.from, Some(sea))
            .then(|| self.cross(voyage, None, Some(sea)) == Passage::Sea { last_sea })
    }

    fn fleets_known(&self, army: Space, but: Option<Space>) -> bool {
        let known = |fleet| Some(fleet) == but || self.fate(fleet).succeeds.is_some();
        self.carriers(army).all(known)
    }

    /// How the crossing goes if only `lost` is dislodged, or else with the fleets known to be
    /// dislodged, except `saved`.
    fn cross(&mut self, voyage: Voyage, lost: Option<Space>, saved: Option<Space>) -> Passage {
        let army = voyage.from;
        let (transports, fates) = (&self.scratch.transports, &self.scratch.fates);
        let sunk = |fleet| match lost {
            Some(lost) => fleet == lost,
            None => Some(fleet) != saved && fates[fleet].succeeds == Some(false),
        };
        if !self.carriers(army).any(sunk) {
            let last_sea = transports[army].last_sea;
            return Passage::Sea { last_sea };
        }
        if self.situation.rules.convoy_disruption == ConvoyDisruption::AllRoutes {
            let afloat = self.scratch.carriers(army).filter(|&fleet| !sunk(fleet));
            self.routes.open(voyage.board, afloat);
            if self.routes.trace(voyage) {
                let last_sea = self.traced_last_sea(voyage);
                return Passage::Sea { last_sea };
            }
        }
        Passage::Disrupted
    }

    /// The army that `fleet` convoys on a route that counts.
    pub(super) fn convoyed_by(&self, fleet: Space) -> Option<Space> {
        (self.transport(fleet).carries).then(|| self.scratch.backings[fleet].unit)
    }

    /// Whether `fleet` sails from a landing place into the sea that the army there comes from.
    #[inline]
    pub(super) fn landing_met_by(&self, fleet: Space, sea: Space) -> Option<Option<Space>> {
        if self.situation.rules.convoy_attack_from != ConvoyAttackFrom::LastSea {
            return Some(None);
        }
        let army = self.convoyed_by(sea).filter(|&army| {
            self.unit(fleet).kind == UnitKind::Fleet
                && self.destination(army).is_some_and(|to| to.space == fleet)
        });
        match army {
            Some(army) => Some(self.fate(army).bars_sortie?.then_some(army)),
            None => Some(None),
        }
    }
}

impl Way {
    /// What becomes of an army when its convoy fails in the given way.
    fn failing(self, failure: Passage) -> Passage {
        match self {
            Self::SeaOrOverland => Passage::Overland,
            Self::Landing => Passage::Unlanded,
            _ => failure,
        }
    }
}

impl Fate {
    /// What is known, before any fighting, of an army that does not walk.
    pub(super) fn at_sea(way: Way, in_paradox: bool, sorties: bool) -> Self {
        let passage = match way {
            Way::Unconvoyed => Some(Passage::Unconvoyed),
            _ => in_paradox.then(|| way.failing(Passage::Paradox)),
        };
        Self {
            succeeds: None,
            passage,
            bars_sortie: (!sorties || passage.is_some()).then_some(false),
            ..Self::default()
        }
    }
}
