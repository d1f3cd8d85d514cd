use chancery_judge::{Judge, Rules};

use crate::state::State;
use crate::{Game, Orders, Preset, Ruling};

/// Presets that agree on the result of a phase.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Camp {
    /// The presets, in their usual order.
    pub presets: Vec<&'static Preset>,
    /// The game after the phase, under the first of them.
    pub game: Game,
    /// Why its presets differ from the first camp. Empty in the first camp.
    pub dissents: Vec<Dissent>,
}

/// The rulings to which some presets owe a different result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dissent {
    /// The presets.
    pub presets: Vec<&'static Preset>,
    /// The fewest of their rulings that, laid over the first preset, give their result.
    pub rulings: Vec<Ruling>,
}

/// Judges the open phase of `game` under every preset, and groups those that agree on the next
/// position and the winner. The camp of `modern` comes first.
pub fn compare_presets(game: &Game, orders: &Orders) -> Vec<Camp> {
    let mut judge = Judge::new();
    let mut camps: Vec<Camp> = Vec::new();
    for preset in Preset::all() {
        let mut result = under(game, game.state().variant.rules_under(preset));
        result.play(&mut judge, orders);
        let known = camps.iter().position(|camp| agree(&camp.game, &result));
        let index = known.unwrap_or_else(|| {
            camps.push(Camp {
                presets: Vec::new(),
                game: result,
                dissents: Vec::new(),
            });
            camps.len() - 1
        });
        camps[index].presets.push(preset);
        if index > 0 {
            let baseline = camps[0].game.state().rules;
            let camp = &mut camps[index];
            let rulings = blame(
                baseline,
                game.state().variant.rules_under(preset),
                |rules| {
                    let mut trial = under(game, rules);
                    trial.advance(&mut judge, orders);
                    agree(&trial, &camp.game)
                },
            );
            match camp
                .dissents
                .iter_mut()
                .find(|dissent| dissent.rulings == rulings)
            {
                Some(dissent) => dissent.presets.push(preset),
                None => camp.dissents.push(Dissent {
                    presets: vec![preset],
                    rulings,
                }),
            }
        }
    }
    camps
}

fn under(game: &Game, rules: Rules) -> Game {
    Game::from_state(State {
        rules,
        ..game.state().clone()
    })
}

fn agree(one: &Game, other: &Game) -> bool {
    one.state().position == other.state().position && one.view().winners() == other.view().winners()
}

/// The smallest set of the rulings of `rules` that, laid over `baseline`, `suffices`.
fn blame(baseline: Rules, rules: Rules, mut suffices: impl FnMut(Rules) -> bool) -> Vec<Ruling> {
    let suspects: Vec<_> = Ruling::differences(rules, baseline).collect();
    let mut sets: Vec<u32> = (1..1 << suspects.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let members = |set: u32| -> Vec<_> {
        let chosen = (0..suspects.len()).filter(|index| set & (1 << index) != 0);
        chosen.map(|index| suspects[index]).collect()
    };
    let lay_over = |set: &[Ruling]| {
        set.iter()
            .fold(baseline, |rules, ruling| ruling.applied_to(rules))
    };
    let found = (sets.into_iter().map(members)).find(|set| suffices(lay_over(set)));
    found.unwrap_or(suspects)
}
