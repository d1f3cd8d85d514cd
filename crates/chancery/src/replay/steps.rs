//! The results of a case, which are put into words only as they are written.

use chancery_game::judge::Position;
use chancery_game::{Game, Phase, Setup, View};
use serde::ser::{Serialize, SerializeSeq, Serializer};

/// Each phase that was played, with the game after it.
#[derive(Default)]
pub struct Steps(Vec<(Phase, Game)>);

impl Steps {
    pub fn push(&mut self, phase: Phase, game: &Game) {
        self.0.push((phase, game.clone()));
    }

    pub fn setups(&self) -> Vec<Setup> {
        let setup = |(phase, game): &(Phase, Game)| {
            as_of(*phase, game.full_view(), Setup::of(game.full_view()))
        };
        self.0.iter().map(setup).collect()
    }
}

/// As [`Steps::setups`], but each is made from the one before, since little changes in a phase.
impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        let mut latest: Option<(Setup, &Position)> = None;
        for (phase, game) in &self.0 {
            let view = game.full_view();
            let setup = match latest {
                Some((setup, before)) => setup.updated(before, view),
                None => Setup::of(view),
            };
            let setup = as_of(*phase, view, setup);
            list.serialize_element(&setup)?;
            latest = Some((setup, view.position()));
        }
        list.end()
    }
}

/// The `setup` of `view`, as the result of `phase`.
fn as_of(phase: Phase, view: View, mut setup: Setup) -> Setup {
    setup.mines.clear();
    setup.phase = Some(view.variant().calendar().code(phase));
    // A win by units belongs to Winter, even if that had nothing to decide.
    let won = view.won_in().is_some_and(|it| it <= phase.retreats());
    setup.winner = setup.winner.filter(|_| won);
    setup
}
