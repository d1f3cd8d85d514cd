use serde::{Deserialize, Serialize};

use crate::legal_orders::Lister;
use crate::verdict::Minutes;
use crate::{
    Battle, Castaway, Dislodgement, Order, PhaseKind, Position, Situation, Space, Verdict,
    adjustment, movement, retreat,
};

/// Resolves phases. It keeps only working memory, so reuse one for speed.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    pub(crate) scratch: Box<movement::Workspace>,
    winter: adjustment::Scratch,
    minutes: Minutes,
    lister: Lister,
    /// The position that [`Judge::step`] lends.
    spare: Option<Position>,
}

/// The result of a phase, with the reasons for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The next position. Centres have not changed hands: see [`Position::capture_centers`].
    pub position: Position,
    /// One for each order given, in sequence, and then those that the rules supplied.
    pub verdicts: Vec<Verdict>,
    /// The units driven out, including those with nowhere to go.
    pub dislodgements: Vec<Dislodgement>,
    /// The contest for each space that somebody was ordered into.
    pub battles: Vec<Battle>,
    /// The armies that were lost at sea.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub castaways: Vec<Castaway>,
}

impl Judge {
    /// A judge for any board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Judges a phase, and gives the reasons.
    pub fn adjudicate(&mut self, situation: Situation, orders: &[Order]) -> Judgement {
        let mut position = Position::empty(situation.board);
        let (mut dislodgements, mut battles) = (Vec::new(), Vec::new());
        let Minutes {
            verdicts,
            castaways,
        } = match situation.kind {
            PhaseKind::Movement => {
                let mut season = movement::resolve(situation, orders, &mut self.scratch);
                season.write_position(&mut position);
                dislodgements = season.dislodgements(&position);
                battles = season.battles();
                Minutes {
                    verdicts: season.verdicts(orders),
                    castaways: season.castaways(),
                }
            }
            PhaseKind::Retreat | PhaseKind::Adjustment => {
                self.resolve(situation, orders, &mut position);
                self.minutes.clone()
            }
        };
        Judgement {
            position,
            verdicts,
            dislodgements,
            battles,
            castaways,
        }
    }

    /// Judges a phase for its result alone, which overwrites `next`.
    ///
    /// It allocates nothing once the judge and `next` have grown to fit.
    pub fn resolve(&mut self, situation: Situation, orders: &[Order], next: &mut Position) {
        match situation.kind {
            PhaseKind::Movement => {
                movement::resolve(situation, orders, &mut self.scratch).write_position(next);
            }
            PhaseKind::Retreat => retreat::resolve(situation, orders, next, &mut self.minutes),
            PhaseKind::Adjustment => {
                adjustment::resolve(situation, orders, next, &mut self.minutes, &mut self.winter);
            }
        }
    }

    /// As [`Judge::resolve`], but the judge lends the next position. Swap it with your own, and
    /// you can play on through any number of phases without allocating.
    ///
    /// ```
    /// # use chancery_judge::*;
    /// # let mut board = BoardBuilder::new();
    /// # let [belgium, paris] = [(); 2].map(|()| board.space(Terrain::Land));
    /// # let france = board.power();
    /// # board.army_border(paris, belgium).center(paris, Some(france)).center(belgium, None);
    /// # let (board, rules) = (board.build()?, Rules::default());
    /// # let mut position = Position::empty(&board);
    /// # position.place(&board, Unit::army(france, paris))?;
    /// # position.set_owner(&board, paris, Some(france))?;
    /// let mut judge = Judge::new();
    /// let mut step = |position: &mut Position, kind, orders: &[Order]| {
    ///     let next = judge.step(Situation::new(&board, &rules, kind, position), orders);
    ///     std::mem::swap(position, next);
    /// };
    /// let march = Order::new(france, Command::move_to(paris, belgium));
    /// let build = Order::new(france, Command::Build { kind: UnitKind::Army, at: paris.into() });
    ///
    /// step(&mut position, PhaseKind::Movement, &[march]);
    /// step(&mut position, PhaseKind::Retreat, &[]);
    /// position.capture_centers(&board);
    /// step(&mut position, PhaseKind::Adjustment, &[build]);
    /// assert_eq!(position.units_of(france).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&mut self, situation: Situation, orders: &[Order]) -> &mut Position {
        let mut next = self
            .spare
            .take()
            .unwrap_or_else(|| Position::empty(situation.board));
        self.resolve(situation, orders, &mut next);
        self.spare.insert(next)
    }

    /// Adds [`Situation::legal_orders`] to the end of `orders`, unsorted.
    ///
    /// It allocates nothing once the judge and `orders` have grown to fit.
    pub fn legal_orders(&mut self, situation: Situation, space: Space, orders: &mut Vec<Order>) {
        self.lister.list(situation, Some(space), orders);
    }

    /// Adds the [`Judge::legal_orders`] of each space in turn, sooner than asking for each would.
    pub fn all_legal_orders(&mut self, situation: Situation, orders: &mut Vec<Order>) {
        self.lister.list(situation, None, orders);
    }
}
