//! Who runs each power, and what lies on file for it.

use chancery_game::Phase;
use chancery_judge::Power;
use chancery_notation::order_set::OrderSet;
use chancery_tactics::Skill;
use jiff::Timestamp;

use crate::event::SeatNews;
use crate::{Actor, Complaint, OrderKind, Player};

/// The powers that change hands together: a seat's, or each one alone where some are secret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    pub powers: Vec<Power>,
    pub secret: bool,
    pub tenures: Vec<Tenure>,
    /// Its player has left. One who was never named has not.
    pub vacant: bool,
    /// A computer has the seat, which is not the same as minding it.
    pub computer: Option<Skill>,
    pub substitute: Option<(Player, Phase)>,
    /// The move seasons that it has missed running.
    pub misses: u32,
    pub call: Option<Call>,
    pub disorder: bool,
    pub ready: Option<bool>,
    /// It has ordered by taps, and has not since said that it is ready or sent a message of orders.
    pub is_unfinished: bool,
    /// When it began those taps, if the season was then overdue and waiting for it.
    pub awaited_tap: Option<Timestamp>,
    pub asks_separation: bool,
    /// Its player lets the end-game report say whose secret power it was.
    pub revealed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tenure<P = Player> {
    pub person: P,
    pub from: Phase,
    /// The first phase that was no longer theirs.
    pub to: Option<Phase>,
}

/// A search for a standby.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// Who was asked in each season of asking, if anybody was.
    pub asked: Vec<Option<Player>>,
}

impl Assignment {
    pub(crate) fn finish_taps(&mut self) {
        (self.is_unfinished, self.awaited_tap) = (false, None);
    }

    pub fn power(&self) -> Power {
        self.powers[0]
    }

    /// Its player of record.
    pub fn holder(&self) -> Option<&Player> {
        let current = self.tenures.last().filter(|tenure| tenure.to.is_none());
        current.map(|tenure| &tenure.person)
    }

    /// Its player, and any substitute.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.holder()
            .into_iter()
            .chain(self.substitute.iter().map(|it| &it.0))
    }

    pub fn is_run_by(&self, person: &Player) -> bool {
        self.players().any(|player| player == person)
    }

    /// Nobody would read a letter to it.
    pub fn is_empty(&self) -> bool {
        self.vacant && self.substitute.is_none()
    }

    pub fn standby(&self) -> Option<&Player> {
        self.call.as_ref()?.asked.last()?.as_ref()
    }

    /// A player with no name cannot be replaced, so that player's misses lead to nothing.
    pub fn is_named(&self) -> bool {
        self.vacant || self.holder().is_some()
    }

    pub fn apply(&mut self, seat_news: &SeatNews, phase: Phase) {
        match seat_news {
            SeatNews::Missed { counts } => self.misses += u32::from(*counts),
            SeatNews::MissStruck => {
                self.misses = self.misses.saturating_sub(1);
                self.disorder &= self.vacant;
                if let Some(call) = self.call.as_mut().filter(|_| !self.vacant) {
                    call.asked.pop();
                }
                self.call.take_if(|call| call.asked.is_empty());
            }
            SeatNews::SealedUsed
            | SeatNews::StandbyUsed
            | SeatNews::Proxied { .. }
            | SeatNews::Minded(_) => {}
            SeatNews::StandbyFound(standby) => {
                let asked = &mut self.call.get_or_insert_default().asked;
                asked.pop();
                asked.push(Some(standby.clone()));
            }
            SeatNews::StandbyCalled(standby) => {
                self.call
                    .get_or_insert_default()
                    .asked
                    .push(standby.clone());
            }
            SeatNews::Returned(_) => (self.misses, self.call, self.disorder) = (0, None, false),
            SeatNews::StandbySeated(person)
            | SeatNews::Seated(person)
            | SeatNews::SubstituteSeated(person) => {
                self.hand_over(Some(person), phase);
            }
            SeatNews::Resigned => self.hand_over(None, phase),
            SeatNews::ComputerSeated(skill) => {
                self.hand_over(None, phase);
                (self.vacant, self.misses, self.call, self.disorder) = (false, 0, None, false);
                self.computer = Some(*skill);
            }
            SeatNews::Substitute(person) => {
                self.substitute = person.clone().map(|player| (player, phase));
            }
            SeatNews::Disorder => (self.call, self.disorder) = (None, true),
        }
    }

    fn hand_over(&mut self, person: Option<&Player>, phase: Phase) {
        // Somebody who never had a turn did not play.
        self.tenures
            .pop_if(|tenure| tenure.to.is_none() && tenure.from == phase);
        if let Some(current) = self.tenures.last_mut() {
            current.to.get_or_insert(phase);
        }
        self.tenures.extend(person.map(|person| Tenure {
            person: person.clone(),
            from: phase,
            to: None,
        }));
        (self.vacant, self.substitute, self.ready) = (person.is_none(), None, None);
        self.computer = None;
        self.finish_taps();
        if person.is_some() {
            (self.misses, self.call, self.disorder) = (0, None, false);
        }
    }
}

/// One power's order sets for several phases, the earliest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderSets(pub Vec<(Phase, OrderSet)>);

impl OrderSets {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Phase, &OrderSet)> {
        self.0.iter().map(|it| (it.0, &it.1))
    }

    pub fn get(&self, phase: Phase) -> Option<&OrderSet> {
        self.iter().find(|it| it.0 == phase).map(|it| it.1)
    }

    pub fn get_mut(&mut self, phase: Phase) -> Option<&mut OrderSet> {
        self.0
            .iter_mut()
            .find(|it| it.0 == phase)
            .map(|it| &mut it.1)
    }

    pub fn retain(&mut self, wanted: impl Fn(Phase) -> bool) {
        self.0.retain(|it| wanted(it.0));
    }

    /// Puts what `change` makes of the order set for `phase` in its place.
    pub fn change(&mut self, phase: Phase, change: impl FnOnce(OrderSet) -> OrderSet) {
        let order_set = change(self.get(phase).cloned().unwrap_or_default());
        self.retain(|other| other != phase);
        self.0
            .extend((!order_set.is_empty()).then_some((phase, order_set)));
        self.0.sort_by_key(|it| it.0);
    }

    pub fn amend(&mut self, phase: Phase, later: OrderSet) {
        self.change(phase, |mut order_set| {
            order_set.amend(later, phase.kind());
            order_set
        });
    }
}

/// All that lies on file for one power.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub orders: OrderSets,
    pub standby: OrderSets,
    pub perpetual: OrderSet,
    pub sealed: Option<Sealed>,
    /// The last message to each kind of orders, if it was not wholly read.
    pub unread: Vec<Unread>,
}

/// A message that its sender has yet to mend. It is forgotten when its season has been judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub by: Actor,
    pub order_kind: OrderKind,
    /// The phase that was open.
    pub open: Phase,
    /// The first phase of its deadline, and its text, if it was a whole set.
    pub set: Option<(Phase, String)>,
    pub problems: Vec<Complaint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sealed {
    Orders(OrderSet),
    Deputy { person: Player, guidance: String },
}

impl File {
    pub fn unread(&self, order_kind: OrderKind, open: Phase) -> Option<&Unread> {
        self.unread
            .iter()
            .find(|unread| unread.order_kind == order_kind && unread.open == open)
    }

    pub fn deputy(&self) -> Option<&Player> {
        match &self.sealed {
            Some(Sealed::Deputy { person, .. }) => Some(person),
            _ => None,
        }
    }

    pub fn apply(&mut self, seat_news: &SeatNews) {
        match seat_news {
            SeatNews::SealedUsed => self.sealed = None,
            SeatNews::StandbyCalled(_)
            | SeatNews::StandbyFound(_)
            | SeatNews::Returned(_)
            | SeatNews::MissStruck
            | SeatNews::Disorder => {
                self.standby = OrderSets::default();
            }
            SeatNews::StandbySeated(_) => {
                *self = Self {
                    orders: std::mem::take(&mut self.standby),
                    ..Self::default()
                };
            }
            SeatNews::Resigned => {
                *self = Self {
                    standby: std::mem::take(&mut self.standby),
                    ..Self::default()
                };
            }
            SeatNews::Seated(_) => self.standby = OrderSets::default(),
            SeatNews::ComputerSeated(_) => *self = Self::default(),
            SeatNews::Missed { .. }
            | SeatNews::StandbyUsed
            | SeatNews::Proxied { .. }
            | SeatNews::Minded(_)
            | SeatNews::Substitute(_)
            | SeatNews::SubstituteSeated(_) => {}
        }
    }
}
