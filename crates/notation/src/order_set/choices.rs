//! The legal orders as a tree, in which each click is one step.

use chancery_game::mechanics::{Deal, Piece, PieceKind, Special, SpecialOrder, Work};
use chancery_game::{Level, Orders, View};
use chancery_judge::{Command, Ferry, Location, Order, Power, Space, Unit, UnitKind};
use serde::Serialize;

use crate::Notation;
use crate::mechanics::army_fleets::letters;
use crate::write::via;

const BY_CONVOY: &str = "Go by convoy";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub label: String,
    /// The code of the space that stands for it on the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<String>,
    /// A click on one of its own choices may skip it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub usual: bool,
    /// The whole order, once nothing is left to choose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// How that order is drawn, through the spaces of the choices that lead to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Arrow,
    Support,
    Convoy,
    Ring,
    Army,
    Fleet,
    Removal,
}

impl Mark {
    fn of(command: Command) -> Self {
        match command {
            Command::Move { .. } | Command::Retreat { .. } => Self::Arrow,
            Command::Ferry(ferry) if ferry.goal().is_some() => Self::Arrow,
            Command::SupportHold { .. } | Command::SupportMove { .. } => Self::Support,
            Command::Convoy { .. } => Self::Convoy,
            Command::Build {
                kind: UnitKind::Army,
                ..
            } => Self::Army,
            Command::Build { .. } => Self::Fleet,
            Command::Disband { .. } => Self::Removal,
            Command::Hold { .. } | Command::Ferry(_) | Command::Waive | Command::Unclear { .. } => {
                Self::Ring
            }
        }
    }

    fn of_special(special: Special) -> Self {
        match special {
            Special::Work(Work::Move { .. }) => Self::Arrow,
            Special::Demobilize(_) => Self::Removal,
            _ => Self::Ring,
        }
    }
}

impl Choice {
    fn word(label: impl Into<String>) -> Self {
        let label = label.into();
        Self {
            label,
            ..Self::default()
        }
    }

    fn usual(label: &str) -> Self {
        let usual = true;
        Self {
            usual,
            ..Self::word(label)
        }
    }

    fn add(&mut self, path: Vec<Self>, order: String, mark: Mark) {
        let mut node = self;
        for step in path {
            let known = node
                .next
                .iter()
                .position(|choice| choice.label == step.label);
            let index = known.unwrap_or(node.next.len());
            node.next.extend(known.is_none().then_some(step));
            node = &mut node.next[index];
        }
        (node.order, node.mark) = (Some(order), Some(mark));
    }

    /// Every order that it leads to.
    pub fn orders(&self) -> Vec<&str> {
        let below = self.next.iter().flat_map(Self::orders);
        self.order.as_deref().into_iter().chain(below).collect()
    }
}

struct Chooser<'a> {
    notation: &'a Notation,
    view: View<'a>,
}

impl Chooser<'_> {
    fn at(&self, space: Space, label: impl Into<String>) -> Choice {
        Choice {
            space: Some(self.view.variant().space_names(space).code.clone()),
            ..Choice::word(label)
        }
    }

    fn place(&self, at: impl Into<Location>) -> Choice {
        let at = at.into();
        self.at(at.space, self.view.variant().location_name(at))
    }

    fn unit(&self, space: Space) -> Choice {
        let unit = self.view.situation().actor_at(space);
        unit.map_or_else(|| self.place(space), |unit| self.named(unit))
    }

    fn named(&self, unit: Unit) -> Choice {
        let name = self.view.variant().location_name(unit.location);
        self.at(
            unit.space(),
            format!("{} {name}", letters(self.view.position(), unit)),
        )
    }

    fn noun(&self, kind: UnitKind, at: Location) -> String {
        match (kind, at.coast) {
            (UnitKind::Army, _) => "an army".to_owned(),
            (UnitKind::Fleet, None) => "a fleet".to_owned(),
            (UnitKind::Fleet, Some(_)) => {
                format!("a fleet in {}", self.view.variant().location_name(at))
            }
        }
    }

    /// The steps that follow the choice of a unit.
    fn path(&self, command: Command) -> Vec<Choice> {
        let word = Choice::word;
        match command {
            Command::Hold { unit } => vec![self.at(unit, "Hold")],
            Command::Move { to, .. } if !via(self.view.variant().board(), command).is_empty() => {
                vec![word(BY_CONVOY), self.place(to)]
            }
            Command::Move { to, .. } => vec![Choice::usual("Move"), self.place(to)],
            Command::SupportHold { holder, .. } => {
                let stays = self.at(holder, "To hold");
                vec![word("Support"), self.unit(holder), stays]
            }
            Command::SupportMove { from, to, .. } => {
                vec![word("Support"), self.unit(from), self.place(to)]
            }
            Command::Convoy { from, to, .. } => {
                vec![word("Convoy"), self.unit(from), self.place(to)]
            }
            Command::Retreat { to, .. } => vec![Choice::usual("Retreat"), self.place(to)],
            Command::Disband { .. } => vec![word("Disband")],
            Command::Build { kind, at } => {
                vec![Choice::word(format!("Build {}", self.noun(kind, at)))]
            }
            Command::Ferry(ferry) => {
                let verb = match ferry {
                    Ferry::Embark { .. } => "Board",
                    Ferry::EmbarkLate { .. } => "Board late",
                    Ferry::Land { .. } => "Land",
                    Ferry::Stay { .. } => "Keep the army aboard",
                    Ferry::Disband { .. } => "Disband the army",
                };
                let goal = ferry.goal().map(|space| self.place(space));
                [word(verb)].into_iter().chain(goal).collect()
            }
            Command::Waive => vec![word("Waive a build")],
            Command::Unclear { .. } => Vec::new(),
        }
    }

    fn add_all(&self, root: &mut Choice, power: Power, level: Option<Level>) {
        let view = self.view;
        let is_here = |&space: &Space| level.is_none() || view.variant().level_of(space) == level;
        let spaces = view.variant().board().spaces().filter(is_here);
        for space in spaces.filter(|space| !view.undecided().contains(space)) {
            self.add_orders(root, &[self.unit(space)], power, space);
        }
        let waive = Order::new(power, Command::Waive);
        if view.check(waive).is_ok() && !root.next.is_empty() {
            root.add(
                self.path(Command::Waive),
                self.notation.order(view, waive),
                Mark::Ring,
            );
        }
        let specials = view.legal_specials(power).into_iter();
        for special in specials.filter(|order| order.special.space().as_ref().is_none_or(is_here)) {
            self.add_special(root, special);
        }
    }

    fn add_orders(&self, root: &mut Choice, lead: &[Choice], power: Power, space: Space) {
        let orders = self.view.legal_orders(space).into_iter();
        for order in orders.filter(|order| order.power == power) {
            for path in [self.path(order.command)]
                .into_iter()
                .chain(self.sea_path(order.command))
            {
                root.add(
                    [lead, &path].concat(),
                    self.notation.order(self.view, order),
                    Mark::of(order.command),
                );
            }
        }
    }

    /// A move overseas is an ordinary one, but players look for it under convoys too.
    fn sea_path(&self, command: Command) -> Option<Vec<Choice>> {
        let Command::Move { unit, to, .. } = command else {
            return None;
        };
        let army = self
            .view
            .position()
            .unit_at(unit)
            .filter(|unit| unit.kind == UnitKind::Army)?;
        let walks = self
            .view
            .variant()
            .board()
            .moves(army.kind, army.location)
            .contains(&to);
        (!walks).then(|| vec![Choice::word(BY_CONVOY), self.place(to)])
    }

    /// The steps of an order that begins with a piece on the board.
    fn piece_path(&self, special: Special) -> Option<Vec<Choice>> {
        let (word, Piece { kind, space }) = (Choice::word, special.piece()?);
        let steps = match special {
            Special::Demobilize(_) if kind.is_device() => vec![word("Dismantle")],
            Special::Demobilize(_) => vec![word("Demobilise")],
            Special::Work(Work::Hold(_)) => vec![self.at(space, "Hold")],
            Special::Work(Work::Move { to, .. }) => vec![Choice::usual("Move"), self.place(to)],
            Special::Work(Work::Travel { to, .. }) => {
                vec![Choice::word(format!("Go to level {to}"))]
            }
            Special::Work(Work::Send { .. }) => vec![word("Send")],
            Special::Work(Work::Receive { .. }) => vec![word("Receive")],
            Special::Deal(Deal::Salvage(_)) => vec![word("Sell"), word("For salvage")],
            Special::Deal(Deal::Auction { .. }) => vec![word("Sell"), word("By auction")],
            _ => return None,
        };
        let name = self.view.variant().location_name(space.into());
        let piece = match self.view.position().unit_at(space) {
            Some(unit) if !kind.is_device() => self.named(unit),
            _ => self.at(space, format!("{} {name}", kind.letter())),
        };
        Some([vec![piece], steps].concat())
    }

    fn add_special(&self, root: &mut Choice, order: SpecialOrder) {
        let (notation, special, mark) = (
            self.notation,
            order.special,
            Mark::of_special(order.special),
        );
        if let Some(path) = self.piece_path(special) {
            return root.add(path, notation.special(special), mark);
        }
        let mut add = |verb, object| {
            root.add(
                vec![Choice::word(verb), object],
                notation.special(special),
                mark,
            );
        };
        match special {
            Special::Choose { kind, at } => {
                let mut orders = Orders::new();
                orders.push_special(order);
                let chosen = self.view.supposing(&orders).0;
                let (view, kind) = (chosen.full_view(), self.noun(kind, at));
                let lead = [self.place(at.space), Choice::word(format!("As {kind}"))];
                Chooser { notation, view }.add_orders(root, &lead, order.power, at.space);
            }
            Special::Mine(space) => add("Mine", self.place(space)),
            Special::Disarm(space) => add("Disarm", self.place(space)),
            Special::Home(space) => add("Home", self.place(space)),
            Special::Ally(ally) => add(
                "Win with",
                Choice::word(&self.view.variant().power_names(ally).name),
            ),
            Special::Propose(set) => add("Propose rules", Choice::word(set.name())),
            Special::Work(Work::Build(Piece { kind, space })) => match kind {
                PieceKind::Transmitter => add("Build a transmitter", self.place(space)),
                _ => add("Build a receiver", self.place(space)),
            },
            Special::Demobilize(_) | Special::Work(_) | Special::Deal(_) => {}
        }
    }
}

impl Notation {
    /// All that `power` might legally order in the open phase of `view`.
    #[doc(hidden)]
    pub fn choices(&self, view: View, power: Power) -> Vec<Choice> {
        self.choices_on([view], power, None)
    }

    /// What is legal in any of `views`.
    pub(super) fn choices_on<'v>(
        &self,
        views: impl IntoIterator<Item = View<'v>>,
        power: Power,
        level: Option<Level>,
    ) -> Vec<Choice> {
        let mut root = Choice::default();
        for view in views {
            Chooser {
                notation: self,
                view,
            }
            .add_all(&mut root, power, level);
        }
        root.next
    }
}
