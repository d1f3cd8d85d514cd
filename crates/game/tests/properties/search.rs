//! What a search uses, which reuses its memory, agrees with the plain way of asking.

use std::hash::{BuildHasher, RandomState};

use chancery_game::{Game, Setup, Variant};
use chancery_judge::{Judge, Position};
use chancery_testkit::{Dice, coherent_orders};

use crate::trials::for_one_seed_in;

#[test]
fn every_way_of_listing_gives_the_same_orders() {
    let mut judge = Judge::new();
    for_one_seed_in(20, |trial| {
        let (situation, mut all, mut each) = (trial.situation, Vec::new(), Vec::new());
        judge.all_legal_orders(situation, &mut all);
        for space in situation.board.spaces() {
            let start = each.len();
            judge.legal_orders(situation, space, &mut each);
            let mut own = each[start..].to_vec();
            own.sort_unstable();
            assert_eq!(own, situation.legal_orders(space));
        }
        assert_eq!(all, each);
    });
}

#[test]
fn a_step_and_a_copy_keep_nothing_of_earlier_positions() {
    let (mut judge, hasher) = (Judge::new(), RandomState::new());
    let mut copy = Position::empty(Variant::standard().board());
    for_one_seed_in(4, |trial| {
        let expected = &trial.judgement.position;
        copy.clone_from(judge.step(trial.situation, trial.orders));
        assert_eq!(&copy, expected);
        assert_eq!(hasher.hash_one(&copy), hasher.hash_one(expected));
    });
}

#[test]
fn a_copied_game_and_an_updated_setup_keep_nothing_of_earlier_ones() {
    let (dice, judge) = (&mut Dice::new(1901), &mut Judge::new());
    let mut copy = Game::new(Variant::standard(), Variant::standard().rules());
    for variant in Variant::all_built_in() {
        let mut game = Game::new(variant.clone(), variant.rules());
        let mut setup = Setup::of(game.full_view());
        for _ in 0..12 {
            let before = game.full_view().position().clone();
            let orders = coherent_orders(dice, game.full_view().situation()).into();
            copy.clone_from(&game);
            copy.advance(judge, &orders);
            game.advance(judge, &orders);
            setup = setup.updated(&before, game.full_view());
            assert_eq!(setup, Setup::of(copy.full_view()));
            assert_eq!(Setup::of(game.view()), Setup::of(copy.view()));
        }
    }
}
