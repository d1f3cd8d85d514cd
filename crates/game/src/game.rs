use std::sync::{Arc, OnceLock};

use chancery_judge::{Judge, Position, Rules};

use crate::screening::Depth;
use crate::state::State;
use crate::{Orders, Phase, Seat, SeatingError, Variant, View, Viewer};

/// A game in play, secrets and all. It is looked at only through a [`View`].
///
/// A search can go back to a game with [`Clone::clone_from`], and on with [`Game::advance`]. In a
/// standard game neither allocates, until somebody wins.
#[derive(Debug)]
pub struct Game {
    state: State,
    /// What each viewer knows, made when first asked for. Empty if the variant has no secrets.
    known: Vec<OnceLock<Box<State>>>,
}

// Not derived, because the derived `clone_from` would allocate.
impl Clone for Game {
    fn clone(&self) -> Self {
        let (state, known) = (self.state.clone(), self.known.clone());
        Self { state, known }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.copy_from(&source.state);
        self.known.clear();
        self.known.resize_with(source.known.len(), OnceLock::new);
    }
}

impl Game {
    /// A game at its start.
    pub fn new(variant: Arc<Variant>, rules: Rules) -> Self {
        let (phase, position) = (variant.calendar().start(), variant.start().clone());
        let undecided = variant.choices().to_vec();
        Self::from_state(State {
            undecided,
            ..State::new(variant, rules, phase, position)
        })
    }

    /// A game in mid-play. The position must be one on the variant's board.
    pub fn at(variant: Arc<Variant>, rules: Rules, phase: Phase, position: Position) -> Self {
        Self::from_state(State::new(variant, rules, phase, position))
    }

    pub(crate) fn from_state(state: State) -> Self {
        let viewers = match state.variant.has_secrets() {
            true => 1 + 2 * state.variant.board().powers().len(),
            false => 0,
        };
        let known = vec![OnceLock::new(); viewers];
        Self { state, known }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    fn state_mut(&mut self) -> &mut State {
        self.known.fill_with(OnceLock::new);
        &mut self.state
    }

    /// What anybody may see of the game.
    pub fn view(&self) -> View<'_> {
        self.view_for(Viewer::Spectator)
    }

    /// What the gamesmaster may see of the game: everything.
    pub fn full_view(&self) -> View<'_> {
        View::new(&self.state)
    }

    /// What `viewer` may see of the game.
    pub fn view_for(&self, viewer: Viewer) -> View<'_> {
        let slot = match viewer {
            Viewer::Gamesmaster => None,
            Viewer::Spectator => self.known.first(),
            Viewer::Seat(power) => self.known.get(1 + 2 * power.index()),
            Viewer::Power(power) => self.known.get(2 + 2 * power.index()),
        };
        View::new(match slot {
            Some(slot) => slot.get_or_init(|| Box::new(self.state.known_to(viewer))),
            None => &self.state,
        })
    }

    /// Says which powers share a player, where the variant deals them out. Until then each of
    /// those powers counts as a seat by itself.
    pub fn seat(&mut self, seats: Vec<Seat>) -> Result<(), SeatingError> {
        self.state_mut().seats = self.state.variant.seat_plan().check(seats)?;
        Ok(())
    }

    /// Judges the open phase, and opens the next in which anybody has something to decide.
    /// A view then tells what came of each order.
    ///
    /// A win does not stop play: that is for whoever runs the game.
    pub fn play(&mut self, judge: &mut Judge, orders: &Orders) {
        let state = self.state_mut();
        state.last_turn = Some(state.play(judge, orders, Depth::HouseRules));
    }

    /// As [`Game::play`], but much faster, because it keeps no reasons.
    pub fn advance(&mut self, judge: &mut Judge, orders: &Orders) {
        self.state_mut().advance(judge, orders);
    }

    /// Ends the game without a win, as a draw does. A hidden board is then shown to all.
    pub fn conclude(&mut self) {
        self.state_mut().concluded = true;
    }
}
