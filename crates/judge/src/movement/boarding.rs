//! Armies aboard fleets, up to the combat: who boards, who tries to land, and what that forbids
//! their fleets.
//!
//! An army aboard is cargo, so the tables have a second half in which each sea has its *hold*. A
//! landing is a move from there, and its fleet's own order takes the place of a convoy.

use super::{Deed, Link, Passage, Scratch, Season, Standing, Way};
use crate::piece::Piece;
use crate::variations::Convention;
use crate::{Command, ConvoyParadox, Ferry, Mishap, Order, Passenger, Power, Space, Unit};

/// An army that is aboard during the moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// Where it began the phase, by which orders name it.
    pub from: Space,
    pub passenger: Passenger,
    pub turned_back: bool,
}

impl Crossing {
    pub fn fleet(self) -> Space {
        self.passenger.sea()
    }
}

impl Scratch {
    /// `piece` stands where the army begins, and is its fleet if the army is aboard.
    #[cold]
    pub(super) fn note_ferry(&mut self, power: Power, piece: Piece, ferry: Ferry) {
        let command = Command::Ferry(ferry);
        self.ferries.push(Order::new(power, command));
        if !command.is_for_passenger() && piece.power() == power {
            self.assign(piece, command, Standing::Ordered);
        }
    }
}

impl Season<'_> {
    /// The first order to board that its own power gave to `army`.
    #[cold]
    pub(super) fn boarding_order(&self, army: Space) -> Option<Command> {
        let own = self
            .scratch
            .ferries
            .iter()
            .filter(|it| it.power == self.post(army).power());
        own.map(|order| order.command)
            .find(|it| it.subject() == Some(army) && !it.is_for_passenger())
    }

    #[cold]
    pub(super) fn embark(&mut self) {
        let crossing = |from, passenger| Crossing {
            from,
            passenger,
            turned_back: false,
        };
        let aboard = self.situation.position.passengers();
        let aboard = aboard
            .filter(|passenger| !passenger.dislodged)
            .map(|passenger| crossing(passenger.sea(), passenger));
        self.scratch.crossings.extend(aboard);
        for index in 0..self.scratch.ferries.len() {
            if let Command::Ferry(Ferry::Embark { army, fleet }) =
                self.scratch.ferries[index].command
                && !self.transport(army).embarked
                && self.boarding(army, fleet).is_ok()
            {
                let passenger = Passenger::new(self.unit(army).power, fleet);
                self.scratch.transports[army].embarked = true;
                self.scratch.crossings.push(crossing(army, passenger));
            }
        }
        for index in 0..self.scratch.crossings.len() {
            self.set_sail(self.scratch.crossings[index]);
        }
    }

    pub(super) fn boarding(&self, army: Space, fleet: Space) -> Result<(), Mishap> {
        let owner = self.unit(fleet).power;
        self.sole_boarder(army, owner, |army| Ferry::Embark { army, fleet })?;
        let is_foe = |attacker| self.unit(attacker).power != owner;
        match self.situation.convention() {
            Some(Convention::Davis) if self.attackers(fleet).any(is_foe) => {
                Err(Mishap::FleetAttacked)
            }
            _ => Ok(()),
        }
    }

    /// Checks that `army`, and no other, is to board a fleet of `owner` with the will of both.
    pub(super) fn sole_boarder(
        &self,
        army: Space,
        owner: Power,
        boards: impl Fn(Space) -> Ferry,
    ) -> Result<(), Mishap> {
        let is_agreed = |army| {
            let command = Command::Ferry(boards(army));
            self.command(army) == Some(command)
                && self.scratch.ferries.contains(&Order::new(owner, command))
        };
        let armies = self.scratch.ferries.iter();
        let mut armies = armies.filter_map(|order| order.command.subject());
        if !is_agreed(army) {
            Err(Mishap::NotAgreed)
        } else if armies.any(|other| other != army && is_agreed(other)) {
            Err(Mishap::Crowded)
        } else {
            Ok(())
        }
    }

    fn set_sail(&mut self, crossing: Crossing) {
        let fleet = crossing.fleet();
        let is_forbidden = match self.command(fleet) {
            Some(Command::Move { to, .. }) => !self.situation.is_sea(to.space),
            Some(Command::Convoy { .. }) => true,
            _ => false,
        };
        if is_forbidden {
            self.countermand(fleet, Mishap::Laden);
        }
        if self.post(fleet).standing == Standing::Unordered && crossing.from != fleet {
            self.scratch.posts[fleet].standing = Standing::Confused;
        }
        let Ok(to) = self.landing(crossing) else {
            return;
        };
        let hold = self.hold_of(fleet);
        self.scratch.assign(
            crossing.passenger.army.into(),
            Command::move_to(hold, to),
            Standing::Ordered,
        );
        self.scratch.posts[hold].way = Way::Landing;
        let command = self.command(fleet);
        if let Some(support) = command.filter(|command| command.beneficiary().is_some())
            && self.landing_backed_by(support) != Some(hold)
        {
            self.countermand(fleet, Mishap::OnlyItsLanding);
        }
        if self.post(fleet).standing == Standing::Unordered {
            self.scratch.posts[fleet].standing = Standing::Confused;
        }
    }

    /// Where the army is to land, if its fleet's order succeeds.
    pub(super) fn landing(&self, crossing: Crossing) -> Result<Space, Mishap> {
        let ordered_by = |power: Power| {
            let own = self
                .scratch
                .ferries
                .iter()
                .filter(|order| order.power == power);
            let mut own = own
                .map(|order| order.command)
                .filter(|command| command.is_for_passenger());
            match own.find(|command| command.subject() == Some(crossing.from))? {
                Command::Ferry(ferry) => ferry.goal(),
                _ => None,
            }
        };
        let fleet = crossing.fleet();
        let to = ordered_by(crossing.passenger.army.power);
        let to = to.filter(|_| to == ordered_by(self.unit(fleet).power));
        let to = to.ok_or(Mishap::NotAgreed)?;
        let sea = self
            .destination(fleet)
            .map_or(fleet, |location| location.space);
        let is_beside = self.situation.board.washes(sea, to);
        is_beside.then_some(to).ok_or(Mishap::Offshore)
    }

    /// Makes a fleet hold. Helpers are not linked yet.
    fn countermand(&mut self, fleet: Space, why: Mishap) {
        if let Some(to) = self.destination(fleet) {
            let next = self.ties(fleet).next;
            let before = |&it: &Space| self.ties(it).next == Link::to(fleet);
            let before = self.attackers(to.space).find(before);
            match before {
                Some(before) => self.scratch.ties[before].next = next,
                None => self.scratch.ties[to.space].first_attacker = next,
            }
        }
        self.scratch.movers.remove(fleet);
        self.scratch.helpers.remove(fleet);
        let post = &mut self.scratch.posts[fleet];
        (post.goal, post.deed) = (Link::NONE, Deed::Hold);
        self.scratch.countermands.push((fleet, why));
    }

    pub(super) fn hold_of(&self, fleet: Space) -> Space {
        Space(fleet.0 + self.situation.board.size() as u16)
    }

    pub(super) fn is_hold(&self, unit: Space) -> bool {
        unit.index() >= self.situation.board.size()
    }

    /// The army that `unit` stands for, if that is a hold.
    pub(super) fn crossing_in(&self, unit: Space) -> Option<Crossing> {
        let mut crossings = self.scratch.crossings.iter().copied();
        crossings.find(|crossing| self.hold_of(crossing.fleet()) == unit)
    }

    #[cold]
    pub(super) fn passenger_in(&self, hold: Space) -> Option<Unit> {
        let crossing = self.crossing_in(hold)?;
        Some(crossing.passenger.army.at(crossing.from.into()))
    }

    /// The hold of `fleet`, if an army is landing from it.
    pub(super) fn landing_from(&self, fleet: Space) -> Option<Space> {
        let hold = Some(self.hold_of(fleet)).filter(|space| space.index() < self.scratch.size)?;
        self.command(hold).map(|_| hold)
    }

    /// The support may name the army by where it began, or by its fleet.
    pub(super) fn landing_backed_by(&self, support: Command) -> Option<Space> {
        let Command::SupportMove { from, to, .. } = support else {
            return None;
        };
        let mut crossings = self.scratch.crossings.iter();
        let crossing =
            crossings.find(|crossing| crossing.from == from || crossing.fleet() == from)?;
        let hold = self.hold_of(crossing.fleet());
        (self.destination(hold)?.space == to.space).then_some(hold)
    }

    /// Whether the order of `fleet` succeeds, so that its army can land.
    pub(super) fn delivers(&self, fleet: Space) -> Option<bool> {
        let is_pig = self.situation.convention() == Some(Convention::Pig);
        match self.command(fleet) {
            Some(Command::Move { .. }) => self.fate(fleet).succeeds,
            Some(Command::SupportMove { .. }) if is_pig && !self.fate(fleet).succeeds? => {
                Some(false)
            }
            _ => self.keeps_its_space(fleet),
        }
    }

    pub(super) fn settle_landing(&mut self, hold: Space, delivered: Option<bool>) {
        self.scratch.fates[hold].passage = delivered.map(|it| match it {
            true => Passage::Sea {
                last_sea: Link::NONE,
            },
            false => Passage::Unlanded,
        });
    }

    /// Whether the paradox rule protects a support into `sea` from the army that lands from `fleet`.
    pub(super) fn landing_spares(&self, fleet: Space, sea: Space, attack: bool) -> bool {
        let is_needed = |fleet| sea == fleet || self.destination(fleet) == Some(sea.into());
        match self.situation.rules.convoy_paradox {
            ConvoyParadox::ConvoyFails => false,
            ConvoyParadox::AttackSupportStands => attack && is_needed(fleet),
            ConvoyParadox::SeaSupportStands => {
                let mut fleets = self
                    .scratch
                    .crossings
                    .iter()
                    .map(|crossing| crossing.fleet());
                fleets.any(|space| self.landing_from(space).is_some() && is_needed(space))
            }
        }
    }
}
