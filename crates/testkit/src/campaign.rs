//! Plans a season's moves as one hand playing every power, to set up the hard cases.

use std::collections::BTreeMap;

use chancery_judge::{Command, Location, Order, Situation, Space, Terrain, Unit, UnitKind};

use crate::Dice;

pub(crate) fn plan(dice: &mut Dice, situation: Situation) -> Vec<Order> {
    let units = dice.shuffled(situation.position.units());
    let zeal_for_convoys = dice.one_of(&[15, 40, 80]);
    let mut campaign = Campaign {
        dice,
        situation,
        orders: BTreeMap::new(),
    };

    // Convoys go first, while their fleets are free and before anybody falls on them.
    let mut landings = Vec::new();
    for &unit in &units {
        if unit.kind == UnitKind::Army
            && campaign.dice.percent(zeal_for_convoys)
            && let Some(landing) = campaign.embark(unit.space())
        {
            if campaign.dice.percent(60) {
                landings.extend(campaign.entangle(&landing));
            }
            landings.push(landing);
        }
    }
    for landing in &landings {
        campaign.oppose(landing);
    }
    for &unit in &units {
        if campaign.is_free(unit.space()) {
            campaign.employ(unit);
        }
    }
    campaign.orders.into_values().collect()
}

struct Campaign<'a> {
    dice: &'a mut Dice,
    situation: Situation<'a>,
    orders: BTreeMap<Space, Order>,
}

struct Landing {
    from: Space,
    to: Space,
    fleets: Vec<Space>,
}

impl Campaign<'_> {
    /// Gives the order if it is legal and its unit has none yet.
    fn order(&mut self, command: Command) -> Option<()> {
        let space = command.subject().filter(|&space| self.is_free(space))?;
        let order = Order::new(self.situation.position.unit_at(space)?.power, command);
        self.orders.insert(space, self.situation.check(order).ok()?);
        Some(())
    }

    fn is_free(&self, space: Space) -> bool {
        self.situation.position.unit_at(space).is_some() && !self.orders.contains_key(&space)
    }

    /// The free units next to `space`, in random sequence.
    fn free_around(&mut self, space: Space) -> Vec<Space> {
        let neighbors = self.situation.board.neighbors(space);
        let mut free: Vec<_> = neighbors.filter(|&it| self.is_free(it)).collect();
        free.sort_unstable();
        free.dedup();
        self.dice.shuffled(free)
    }

    fn free_fleets_at_sea(&mut self, around: Space) -> Vec<Space> {
        let mut fleets = self.free_around(around);
        fleets.retain(|&it| self.situation.board.terrain(it) == Terrain::Sea);
        fleets
    }

    /// A place in `to` that the unit in `from` can reach by itself.
    fn way(&mut self, from: Space, to: Space) -> Option<Location> {
        let unit = self.situation.position.unit_at(from)?;
        let moves = self.situation.board.moves(unit.kind, unit.location);
        self.dice.pick(
            moves
                .iter()
                .copied()
                .filter(|location| location.space == to),
        )
    }

    fn march(&mut self, from: Space, to: Space) -> Option<()> {
        let to = self.way(from, to)?;
        self.order(Command::move_to(from, to))
    }

    /// Sends any free neighbour into `target`, and tells which.
    fn attack(&mut self, target: Space) -> Option<Space> {
        let mut neighbors = self.free_around(target).into_iter();
        neighbors.find(|&from| self.march(from, target).is_some())
    }

    /// Orders `unit` to support whatever the unit in `friend` is doing.
    fn support(&mut self, unit: Space, friend: Space) -> Option<()> {
        let command = match self.orders.get(&friend).map(|order| order.command) {
            Some(Command::Move { to, .. }) => {
                let to = self.dice.one_of(&[to, to.space.into()]);
                Command::SupportMove {
                    unit,
                    from: friend,
                    to,
                }
            }
            _ => Command::SupportHold {
                unit,
                holder: friend,
            },
        };
        self.order(command)
    }

    /// Finds the unit in `friend` some supporters, and has a few of them attacked.
    fn rally(&mut self, friend: Space, chance: usize) {
        let scene = self.destination(friend).unwrap_or(friend);
        for unit in self.free_around(scene) {
            let supports = self.dice.percent(chance) && self.support(unit, friend).is_some();
            if supports && self.dice.percent(25) {
                let from_the_scene = self.march(scene, unit).map(|()| scene);
                if let Some(attacker) = from_the_scene.or_else(|| self.attack(unit)) {
                    self.rally(attacker, chance);
                }
            }
        }
    }

    fn destination(&self, unit: Space) -> Option<Space> {
        match self.orders.get(&unit)?.command {
            Command::Move { to, .. } => Some(to.space),
            _ => None,
        }
    }

    fn embark(&mut self, from: Space) -> Option<Landing> {
        let board = self.situation.board;
        let mut fleets = vec![*self.free_fleets_at_sea(from).first()?];
        while self.dice.percent(40) {
            let onward = self.free_fleets_at_sea(fleets[fleets.len() - 1]);
            fleets.extend(onward.first());
        }
        let shores = board.neighbors(fleets[fleets.len() - 1]);
        let shores = shores.filter(|&it| it != from && board.terrain(it) == Terrain::Coast);
        let to = self.dice.pick(shores)?;

        // Now and then the army forgets its order, or a fleet does.
        if self.dice.percent(94) {
            let via_convoy = self.dice.percent(50);
            self.order(Command::Move {
                unit: from,
                to: to.into(),
                via_convoy,
            })?;
        }
        if self.dice.percent(50) {
            fleets.extend(self.free_fleets_at_sea(from));
            fleets.extend(self.free_fleets_at_sea(to));
        }
        fleets.retain(|&unit| {
            self.dice.percent(96) && self.order(Command::Convoy { unit, from, to }).is_some()
        });
        Some(Landing { from, to, fleets })
    }

    fn oppose(&mut self, landing: &Landing) -> Option<()> {
        let &Landing { from, to, .. } = landing;
        let fleet = *self.dice.pick(&landing.fleets)?;
        match self.dice.below(10) {
            0..5 => self.court_paradox(to),
            5 | 6 => self.march(to, fleet).map(|()| self.rally(to, 50)),
            7 => self.march(to, from).or_else(|| self.sail_back(landing)),
            _ => None,
        };
        if self.dice.percent(35) {
            self.rally(from, 50);
        }
        if self.dice.percent(35) {
            let raider = self.attack(fleet)?;
            self.rally(raider, 60);
        }
        Some(())
    }

    /// Has the unit at a landing place take sides in a fight over some convoying fleet.
    fn court_paradox(&mut self, shore: Space) -> Option<()> {
        let orders = &self.orders;
        let convoys = |sea: &Space| {
            let command = orders.get(sea).map(|order| order.command);
            matches!(command, Some(Command::Convoy { .. }))
        };
        let seas = self.situation.board.neighbors(shore).filter(convoys);
        let fleet = self.dice.pick(seas)?;
        self.take_sides(shore, fleet)
    }

    /// Has `fleet` attacked, so that its fate is likely to turn on a support from `shore`.
    fn take_sides(&mut self, shore: Space, fleet: Space) -> Option<()> {
        self.way(shore, fleet)?;
        let mut others = self.free_around(fleet).into_iter();
        let raider = others.find(|&it| it != shore && self.march(it, fleet).is_some())?;
        if self.dice.percent(60) {
            self.support(shore, raider)
        } else {
            self.support(shore, fleet)?;
            self.rally(raider, 60);
            Some(())
        }
    }

    /// Adds a second convoy, so that each lands on a support that bears on the other's fleet.
    fn entangle(&mut self, first: &Landing) -> Option<Landing> {
        let fleet = *first.fleets.last()?;
        for to in self.free_around(fleet) {
            for unit in self.free_fleets_at_sea(to) {
                if to == first.to
                    || self.way(to, fleet).is_none()
                    || self.way(first.to, unit).is_none()
                {
                    continue;
                }
                for from in self.free_around(unit) {
                    if from != first.to && self.order(Command::Convoy { unit, from, to }).is_some()
                    {
                        self.order(Command::move_to(from, to))?;
                        self.take_sides(first.to, unit);
                        self.take_sides(to, fleet);
                        let fleets = vec![unit];
                        return Some(Landing { from, to, fleets });
                    }
                }
            }
        }
        None
    }

    fn sail_back(&mut self, landing: &Landing) -> Option<()> {
        let (from, to) = (landing.to, landing.from);
        self.order(Command::move_to(from, to))?;
        for shore in [from, to] {
            for unit in self.free_fleets_at_sea(shore) {
                self.order(Command::Convoy { unit, from, to });
            }
        }
        Some(())
    }

    fn employ(&mut self, unit: Unit) -> Option<()> {
        let here = unit.space();
        let to = *self
            .dice
            .pick(self.situation.board.moves(unit.kind, unit.location))?;
        match self.dice.below(20) {
            0 => return None,
            1 | 2 => return self.stand_siege(here),
            3 => return self.support(here, to.space),
            // A support for a move that may never be ordered.
            4 => {
                let from = self.dice.pick(self.situation.board.neighbors(to.space))?;
                return self.order(Command::SupportMove {
                    unit: here,
                    from,
                    to,
                });
            }
            5..8 => return self.close_ring(&mut vec![here]),
            8..11 => {
                self.order(Command::move_to(here, to))?;
                self.march(to.space, here)?;
                self.rally(to.space, 30);
            }
            _ => self.order(Command::move_to(here, to))?,
        }
        self.rally(here, 40);
        Some(())
    }

    fn stand_siege(&mut self, unit: Space) -> Option<()> {
        self.order(Command::Hold { unit })?;
        self.rally(unit, 40);
        let besieger = self.attack(unit)?;
        self.rally(besieger, 70);
        Some(())
    }

    /// Extends a file of free units until its head can follow its tail, and sends them round.
    fn close_ring(&mut self, ring: &mut Vec<Space>) -> Option<()> {
        let head = ring[ring.len() - 1];
        if ring.len() >= 3 && self.way(head, ring[0]).is_some() {
            let mut steps = ring.iter().zip(ring.iter().cycle().skip(1));
            return steps.try_for_each(|(&from, &to)| self.march(from, to));
        }
        for next in self.free_around(head) {
            if ring.len() < 5 && !ring.contains(&next) && self.way(head, next).is_some() {
                ring.push(next);
                if self.close_ring(ring).is_some() {
                    return Some(());
                }
                ring.pop();
            }
        }
        None
    }
}
