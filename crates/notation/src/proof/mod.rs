//! Questions for the prover as people put them, and its answers as words, data and a diagram.

mod data;
mod forcing;
mod line;
mod words;

use std::str::FromStr;

use chancery_document::{Document, list};
use chancery_game::{Game, View};
use chancery_judge::{Command, Order, Power, Space};
pub use chancery_tactics::{Effort, Goal, Progress};
use chancery_tactics::{LineQuestion, Question, Unanswerable, prove, prove_line};

pub use self::data::{Data, Verdict};
use self::words::Wording;
use crate::Notation;

pub const MAX_SEASONS: u8 = Question::MAX_SEASONS;

/// Which question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Goal(Goal),
    Line,
}

impl Ask {
    pub const ALL: [(&str, Self); 5] = [
        ("take", Self::Goal(Goal::Take)),
        ("keep", Self::Goal(Goal::Keep)),
        ("dislodge", Self::Goal(Goal::Dislodge)),
        ("destroy", Self::Goal(Goal::Destroy)),
        ("line", Self::Line),
    ];
}

impl FromStr for Ask {
    type Err = BadQuestion;

    fn from_str(word: &str) -> Result<Self, BadQuestion> {
        let found = Self::ALL
            .iter()
            .find(|ask| ask.0.eq_ignore_ascii_case(word));
        let words = || list(Self::ALL.map(|ask| ask.0), "or");
        found
            .map(|ask| ask.1)
            .ok_or_else(|| BadQuestion(format!("`{word}` is not a question; ask {}", words())))
    }
}

/// A question, with spaces and powers by any of their names.
#[derive(Clone, Debug)]
pub struct Inquiry {
    pub ask: Ask,
    /// A line has none.
    pub space: Option<String>,
    pub side: Vec<String>,
    pub seasons: u8,
    /// The side's orders among these are tested.
    pub orders: Vec<Order>,
    pub no_fleets_from: Vec<String>,
}

impl Inquiry {
    /// About this season, with no space and no orders.
    pub fn new(ask: Ask, side: Vec<String>) -> Self {
        Self {
            ask,
            space: None,
            side,
            seasons: 1,
            orders: Vec::new(),
            no_fleets_from: Vec::new(),
        }
    }
}

/// Why a question cannot be asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadQuestion(String);

/// An answer, for every front.
#[derive(Clone, Debug)]
pub struct Finding {
    pub words: Document,
    pub data: Data,
    pub diagram: Diagram,
}

/// The orders that an answer turns on, and the position in which they are given.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub game: Game,
    /// Holds are left out.
    pub orders: Vec<Order>,
    /// The spaces that a map of it must show.
    pub spaces: Vec<Space>,
}

impl Diagram {
    fn new(game: Game, orders: &[&[Order]], focus: impl IntoIterator<Item = Space>) -> Self {
        let mut orders = orders.concat();
        orders.retain(|order| !matches!(order.command, Command::Hold { .. }));
        let named = orders
            .iter()
            .flat_map(|order| crate::understand::spaces(order.command));
        let spaces = named.chain(focus).collect();
        Self {
            game,
            orders,
            spaces,
        }
    }
}

impl Notation {
    /// Puts `inquiry` to the prover, which knows only what `view` holds.
    #[doc(hidden)]
    pub fn prove(
        &self,
        view: View,
        inquiry: &Inquiry,
        effort: Effort,
    ) -> Result<Finding, BadQuestion> {
        let side = self.side(&inquiry.side)?;
        let wording = Wording {
            notation: self,
            view,
            side: &side,
        };
        let has_orders = inquiry
            .orders
            .iter()
            .any(|order| side.contains(&order.power));
        let orders = has_orders.then(|| inquiry.orders.clone());
        let refused = |why| BadQuestion(wording.refusal(why));
        let mut finding = match inquiry.ask {
            Ask::Goal(goal) => {
                let space = inquiry
                    .space
                    .as_deref()
                    .ok_or_else(|| BadQuestion("name the space to ask about".to_owned()))?;
                let question = Question {
                    seasons: inquiry.seasons,
                    proposal: orders,
                    ..Question::new(side.clone(), goal, self.one_space(space)?)
                };
                forcing::finding(
                    wording,
                    &question,
                    &prove(view, &question, effort).map_err(refused)?,
                )
            }
            Ask::Line => {
                let no_fleets_from = inquiry
                    .no_fleets_from
                    .iter()
                    .map(|name| self.one_space(name));
                let question = LineQuestion {
                    side: side.clone(),
                    orders,
                    no_fleets_from: no_fleets_from.collect::<Result<_, _>>()?,
                };
                line::finding(
                    wording,
                    &question,
                    &prove_line(view, &question, effort).map_err(refused)?,
                )
            }
        };
        if view.variant().hides_board() && !view.is_fogged() {
            finding.words.text("Only the units on this board are counted. Any that are hidden from you could change the answer.");
        }
        finding.data.text = finding.words.plain();
        Ok(finding)
    }

    /// The one space that `name` means.
    #[doc(hidden)]
    pub fn one_space(&self, name: &str) -> Result<Space, BadQuestion> {
        let spaces = self.spaces_named(name);
        let names = spaces
            .iter()
            .map(|&space| self.variant.location_name(space.into()));
        match spaces[..] {
            [space] => Ok(space),
            [] => Err(BadQuestion(format!(
                "`{name}` is not a space on this board"
            ))),
            _ => Err(BadQuestion(format!(
                "`{name}` could be {}",
                Vec::from_iter(names).join(" or ")
            ))),
        }
    }

    fn side(&self, names: &[String]) -> Result<Vec<Power>, BadQuestion> {
        let mut side = Vec::new();
        for name in names {
            let power = self
                .variant
                .power_named(name.trim())
                .map_err(|error| BadQuestion(error.to_string()))?;
            side.extend((!side.contains(&power)).then_some(power));
        }
        Ok(side)
    }
}

impl Wording<'_> {
    fn refusal(self, why: Unanswerable) -> String {
        let order = |order| self.notation.order(self.view, order);
        match why {
            Unanswerable::NoSide => {
                "name the side: one power, or several that work together".to_owned()
            }
            Unanswerable::NoEnemy => "the side has every power, so nobody is against it".to_owned(),
            Unanswerable::NotPlayed(power) => format!(
                "nobody plays {}, so it cannot be on a side",
                self.power(power)
            ),
            Unanswerable::Seasons(seasons) => {
                format!("a question may span 1 to {MAX_SEASONS} seasons, not {seasons}")
            }
            Unanswerable::Impassable(space) => format!("no unit may enter {}", self.space(space)),
            Unanswerable::NoUnit(space) => format!("there is no unit in {}", self.space(space)),
            Unanswerable::OwnUnit(space) => {
                format!("the unit in {} is the side's own", self.space(space))
            }
            Unanswerable::NotMoves => format!(
                "only orders for moves can be tested, and this is {}",
                self.title(self.view.phase())
            ),
            Unanswerable::IllegalOrder(given, why) => {
                format!("`{}` cannot be tested: {why}", order(given))
            }
            Unanswerable::SecondOrder(given) => {
                format!("`{}` is a second order for that unit", order(given))
            }
        }
    }
}
