//! Who runs each power, and what lies on file for it.

use chancery_game::Phase;
use chancery_judge::Power;
use chancery_notation::paper::Paper;
use serde::{Deserialize, Serialize};

use crate::Person;
use crate::event::Turnover;
use crate::{Actor, Complaint, Tray};

/// The powers that change hands together: a seat's, or each one alone where some are secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Berth {
    pub powers: Vec<Power>,
    pub secret: bool,
    pub tenures: Vec<Tenure>,
    /// Its player has left. One who was never named has not.
    pub vacant: bool,
    pub substitute: Option<(Person, Phase)>,
    /// The move seasons that it has missed running.
    pub misses: u32,
    pub call: Option<Call>,
    pub disorder: bool,
    pub ready: Option<bool>,
    pub asks_separation: bool,
    /// Its player lets the end-game report say whose secret power it was.
    pub revealed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tenure {
    pub person: Person,
    pub from: Phase,
    /// The first phase that was no longer theirs.
    pub to: Option<Phase>,
}

/// A search for a standby.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// Who was asked in each season of asking, if anybody was.
    pub asked: Vec<Option<Person>>,
}

impl Berth {
    pub fn power(&self) -> Power {
        self.powers[0]
    }

    /// Its player of record.
    pub fn holder(&self) -> Option<&Person> {
        let current = self.tenures.last().filter(|it| it.to.is_none());
        current.map(|it| &it.person)
    }

    /// Its player, and any substitute.
    pub fn players(&self) -> impl Iterator<Item = &Person> {
        self.holder()
            .into_iter()
            .chain(self.substitute.iter().map(|it| &it.0))
    }

    pub fn is_run_by(&self, person: &Person) -> bool {
        self.players().any(|it| it == person)
    }

    /// Nobody would read a letter to it.
    pub fn is_empty(&self) -> bool {
        self.vacant && self.substitute.is_none()
    }

    pub fn standby(&self) -> Option<&Person> {
        self.call.as_ref()?.asked.last()?.as_ref()
    }

    /// A player with no name cannot be replaced, so that player's misses lead to nothing.
    pub fn is_named(&self) -> bool {
        self.vacant || self.holder().is_some()
    }

    pub fn apply(&mut self, turnover: &Turnover, phase: Phase) {
        match turnover {
            Turnover::Missed { counts } => self.misses += u32::from(*counts),
            Turnover::MissStruck => {
                self.misses = self.misses.saturating_sub(1);
                self.disorder &= self.vacant;
                if let Some(call) = self.call.as_mut().filter(|_| !self.vacant) {
                    call.asked.pop();
                }
                self.call.take_if(|it| it.asked.is_empty());
            }
            Turnover::SealedUsed | Turnover::StandbyUsed | Turnover::Proxied { .. } => {}
            Turnover::StandbyFound(standby) => {
                let asked = &mut self.call.get_or_insert_default().asked;
                asked.pop();
                asked.push(Some(standby.clone()));
            }
            Turnover::StandbyCalled(standby) => {
                self.call
                    .get_or_insert_default()
                    .asked
                    .push(standby.clone());
            }
            Turnover::Returned(_) => (self.misses, self.call, self.disorder) = (0, None, false),
            Turnover::StandbySeated(person)
            | Turnover::Seated(person)
            | Turnover::SubstituteSeated(person) => {
                self.hand_over(Some(person), phase);
            }
            Turnover::Resigned => self.hand_over(None, phase),
            Turnover::Substitute(person) => self.substitute = person.clone().map(|it| (it, phase)),
            Turnover::Disorder => (self.call, self.disorder) = (None, true),
        }
    }

    fn hand_over(&mut self, person: Option<&Person>, phase: Phase) {
        // Somebody who never had a turn did not play.
        self.tenures
            .pop_if(|it| it.to.is_none() && it.from == phase);
        if let Some(current) = self.tenures.last_mut() {
            current.to.get_or_insert(phase);
        }
        self.tenures.extend(person.map(|person| Tenure {
            person: person.clone(),
            from: phase,
            to: None,
        }));
        (self.vacant, self.substitute, self.ready) = (person.is_none(), None, None);
        if person.is_some() {
            (self.misses, self.call, self.disorder) = (0, None, false);
        }
    }
}

/// One power's papers for several phases, the earliest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Papers(Vec<(Phase, Paper)>);

impl Papers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Phase, &Paper)> {
        self.0.iter().map(|it| (it.0, &it.1))
    }

    pub fn get(&self, phase: Phase) -> Option<&Paper> {
        self.iter().find(|it| it.0 == phase).map(|it| it.1)
    }

    pub fn get_mut(&mut self, phase: Phase) -> Option<&mut Paper> {
        self.0
            .iter_mut()
            .find(|it| it.0 == phase)
            .map(|it| &mut it.1)
    }

    pub fn retain(&mut self, wanted: impl Fn(Phase) -> bool) {
        self.0.retain(|it| wanted(it.0));
    }

    /// Puts what `change` makes of the paper for `phase` in its place.
    pub fn change(&mut self, phase: Phase, change: impl FnOnce(Paper) -> Paper) {
        let paper = change(self.get(phase).cloned().unwrap_or_default());
        self.retain(|it| it != phase);
        self.0.extend((!paper.is_empty()).then_some((phase, paper)));
        self.0.sort_by_key(|it| it.0);
    }

    pub fn amend(&mut self, phase: Phase, later: Paper) {
        self.change(phase, |mut paper| {
            paper.amend(later, phase.kind());
            paper
        });
    }
}

/// All that lies on file for one power.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    #[serde(skip_serializing_if = "Papers::is_empty")]
    pub orders: Papers,
    #[serde(skip_serializing_if = "Papers::is_empty")]
    pub standby: Papers,
    #[serde(skip_serializing_if = "Paper::is_empty")]
    pub perpetual: Paper,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sealed: Option<Sealed>,
    /// The last message to each tray, if it was not wholly read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

/// A message that its sender has yet to mend. It is forgotten when its season has been judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub by: Actor,
    pub tray: Tray,
    /// The phase that was open.
    pub open: Phase,
    /// The first phase of its deadline, and its text, if it was a whole set.
    pub set: Option<(Phase, String)>,
    pub problems: Vec<Complaint>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sealed {
    Orders(Paper),
    Deputy { person: Person, guidance: String },
}

impl File {
    pub fn unread(&self, tray: Tray, open: Phase) -> Option<&Unread> {
        self.unread
            .iter()
            .find(|it| it.tray == tray && it.open == open)
    }

    pub fn deputy(&self) -> Option<&Person> {
        match &self.sealed {
            Some(Sealed::Deputy { person, .. }) => Some(person),
            _ => None,
        }
    }

    pub fn apply(&mut self, turnover: &Turnover) {
        match turnover {
            Turnover::SealedUsed => self.sealed = None,
            Turnover::StandbyCalled(_)
            | Turnover::StandbyFound(_)
            | Turnover::Returned(_)
            | Turnover::MissStruck
            | Turnover::Disorder => {
                self.standby = Papers::default();
            }
            Turnover::StandbySeated(_) => {
                *self = Self {
                    orders: std::mem::take(&mut self.standby),
                    ..Self::default()
                };
            }
            Turnover::Resigned => {
                *self = Self {
                    standby: std::mem::take(&mut self.standby),
                    ..Self::default()
                };
            }
            Turnover::Seated(_) => self.standby = Papers::default(),
            Turnover::Missed { .. }
            | Turnover::StandbyUsed
            | Turnover::Proxied { .. }
            | Turnover::Substitute(_)
            | Turnover::SubstituteSeated(_) => {}
        }
    }
}
