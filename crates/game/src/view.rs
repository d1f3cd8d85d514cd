use chancery_judge::{Illegal, Order, Position, Power, Rules, Situation, Space};

use crate::mechanics::fog::Sight;
use crate::mechanics::{Assets, LevelRules, Mine, Refusal, SpecialOrder, SpecialVerdict};
use crate::state::State;
use crate::{Chart, Game, Level, Orders, Phase, Seat, Turn, Variant};

/// Who is looking at a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Viewer {
    /// Anybody at all.
    #[default]
    Spectator,
    /// The player who runs this power, with any others that the same player runs.
    Seat(Power),
    /// Somebody who stands in for this one power, and is not told whose it is.
    Power(Power),
    /// The one who sees everything.
    Gamesmaster,
}

/// What one [`Viewer`] may see of a game. Every report, list of orders and map is made from a view.
///
/// It holds no secret that its viewer lacks, so nothing made from it can give one away.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    state: &'a State,
}

impl<'a> View<'a> {
    pub(crate) fn new(state: &'a State) -> Self {
        Self { state }
    }

    /// The variant in play.
    pub fn variant(self) -> &'a Variant {
        &self.state.variant
    }

    /// The rules in force. A level may have its own: see [`View::on_level`].
    pub fn rules(self) -> Rules {
        *self.state.rules_on(self.state.focus)
    }

    /// The game with only one of its levels in sight. Its full view shows no more than this one
    /// does, and gives that level's report and map.
    pub fn on_level(self, level: Level) -> Game {
        Game::from_state(self.state.focused(level))
    }

    /// The one level that is in sight, if the others have been left out.
    pub fn level(self) -> Option<Level> {
        self.state.focus
    }

    /// The credits of `power`, if the variant has money. A debt is negative.
    pub fn credits(self, power: Power) -> Option<i64> {
        self.state.assets.credits(power)
    }

    /// Whether the game has ended because every player was in debt.
    pub fn is_stalemate(self) -> bool {
        self.state.stalemate
    }

    /// The open phase, under the rules of the level that `space` is on.
    pub fn situation_at(self, space: Space) -> Situation<'a> {
        self.state.situation_at(&self.state.position, Some(space))
    }

    /// What `orders` would come to, by themselves.
    pub fn rehearse(self, orders: &Orders) -> Turn {
        self.state.clone().rehearse(orders)
    }

    /// Another phase and position, with the same rules, seats, money and devices.
    pub fn with_position(self, phase: Phase, position: Position) -> Game {
        let State {
            variant,
            rules,
            levels,
            assets,
            ..
        } = self.state;
        Game::from_state(State {
            levels: levels.clone(),
            assets: assets.clone(),
            seats: self.state.seats.clone(),
            ..State::new(variant.clone(), *rules, phase, position)
        })
    }

    /// The phase that is open for orders.
    pub fn phase(self) -> Phase {
        self.state.phase
    }

    /// The position at the start of the open phase.
    pub fn position(self) -> &'a Position {
        &self.state.position
    }

    /// Whether other powers' units and centres are left out of the position.
    pub fn is_fogged(self) -> bool {
        self.state.sight.is_some()
    }

    /// Whether every unit and centre of `power` is in the position.
    pub fn sees_all_of(self, power: Power) -> bool {
        self.state
            .sight
            .as_ref()
            .is_none_or(|sight| sight.own.contains(&power))
    }

    /// Whether fog of war lies on `space`.
    pub fn is_in_fog(self, space: Space) -> bool {
        self.fog().is_some_and(|sight| !sight.sees(space))
    }

    /// Whether it lay there when the last turn's orders were given.
    pub fn was_in_fog(self, space: Space) -> bool {
        self.fog().is_some_and(|sight| !sight.saw(space))
    }

    fn fog(self) -> Option<&'a Sight> {
        self.state
            .sight
            .as_ref()
            .filter(|_| self.variant().mechanics().fog)
    }

    /// Under fog of war, each province that is no centre, with the power that holds it.
    pub fn provinces(self) -> &'a [(Space, Power)] {
        &self.state.provinces
    }

    /// The starting units whose kind and coast their owners choose with this phase's orders. The
    /// position has the unit that each will be if nothing is chosen.
    pub fn undecided(self) -> &'a [Space] {
        &self.state.undecided
    }

    /// The open phase, as the judge would see it.
    pub fn situation(self) -> Situation<'a> {
        self.state.situation()
    }

    /// The seats, in the order of their public powers.
    pub fn seats(self) -> &'a [Seat] {
        &self.state.seats
    }

    /// Whether `power` has anything to order in the open phase.
    pub fn awaits(self, power: Power) -> bool {
        self.state.awaits(power)
    }

    /// Whether nobody in sight has anything to order in the open phase.
    pub fn is_idle(self) -> bool {
        self.state.is_idle()
    }

    /// The order as the judge would understand it, or why it would not be obeyed.
    ///
    /// Where that rests on something unknown, an order that might be legal comes back unchanged.
    pub fn check(self, order: Order) -> Result<Order, Illegal> {
        self.state.check(order)
    }

    /// Every order for the unit in `space`, or every build there, that might be legal.
    pub fn legal_orders(self, space: Space) -> Vec<Order> {
        self.state.legal_orders(space)
    }

    /// The phase that [`Game::play`] judged last.
    pub fn last_turn(self) -> Option<&'a Turn> {
        self.state.last_turn.as_ref()
    }

    /// The centre chart, if centres change hands in the season of the last turn.
    pub fn chart(self) -> Option<&'a Chart> {
        self.last_turn()?.chart.as_ref()
    }

    /// The power that has won, or the first of [`View::winners`].
    pub fn winner(self) -> Option<Power> {
        self.winners().first().copied()
    }

    /// The winning seat's public powers, and then any secret ones that the win needed.
    pub fn winners(self) -> &'a [Power] {
        self.state.win.as_ref().map_or(&[], |win| &win.powers)
    }

    /// The phase at whose close the game was won.
    pub fn won_in(self) -> Option<Phase> {
        self.state.win.as_ref().map(|win| win.phase)
    }

    /// The game as this viewer knows it. Its full view shows no more than this one does.
    pub fn to_game(self) -> Game {
        Game::from_state(self.state.clone())
    }
}

// These use the types of `mechanics`, which change with each new one.
#[doc(hidden)]
impl<'a> View<'a> {
    pub fn assets(self) -> &'a Assets {
        &self.state.assets
    }

    pub fn level_rules(self, level: Level) -> Option<&'a LevelRules> {
        self.state.level_rules(Some(level))
    }

    /// The mines that were laid: all of them, or those of the viewer's own powers.
    pub fn mines(self) -> &'a [Mine] {
        &self.state.mines
    }

    pub fn check_special(self, order: SpecialOrder) -> Result<(), Refusal> {
        self.state.check_special(order)
    }

    pub fn legal_specials(self, power: Power) -> Vec<SpecialOrder> {
        self.state.legal_specials(power)
    }

    /// The game as this viewer knows it, once `orders` have chosen their units and named their
    /// homes. Its full view shows no more than this one does.
    pub fn supposing(self, orders: &Orders) -> (Game, Vec<SpecialVerdict>) {
        let mut state = self.state.clone();
        let verdicts = state.obey_specials(orders);
        (Game::from_state(state), verdicts)
    }
}
