//! The sequence in which different units' orders are listed changes nothing.

use std::collections::BTreeMap;

use chancery_judge::{Judge, PhaseKind, Source};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::trials::{Trial, for_every_trial};

#[test]
fn the_sequence_of_orders_changes_nothing() {
    let mut judge = Judge::new();
    for_every_trial(|trial| {
        let sequence = reshuffle(trial);
        let orders: Vec<_> = sequence.iter().map(|&it| trial.orders[it]).collect();
        let mut judgement = judge.adjudicate(trial.situation, &orders);

        let shuffled = judgement.verdicts.clone();
        for (mut verdict, index) in shuffled.into_iter().zip(sequence) {
            verdict.source = Source::Given(index);
            judgement.verdicts[index] = verdict;
        }
        for (verdict, expected) in judgement.verdicts.iter().zip(&trial.judgement.verdicts) {
            assert_eq!(verdict, expected);
        }
        assert_eq!(&judgement, trial.judgement);
    });
}

/// The orders' indices, shuffled but for those among which the first counts: one unit's orders,
/// and the adjustments of a power that orders too many or names a space twice.
fn reshuffle(trial: &Trial) -> Vec<usize> {
    let queue_of = |index: usize| {
        let order = trial.orders[index];
        let mut verdicts = trial.orders.iter().zip(&trial.judgement.verdicts);
        let competing = trial.situation.kind == PhaseKind::Adjustment
            && verdicts.any(|(&given, verdict)| {
                given.power == order.power
                    && !verdict.outcome.counted()
                    && trial.situation.check(given).is_ok()
            });
        (order.power, order.command.subject().filter(|_| !competing))
    };
    let mut slots: Vec<_> = (0..trial.orders.len()).map(queue_of).collect();
    let mut queues = BTreeMap::<_, Vec<_>>::new();
    for (index, &queue) in slots.iter().enumerate().rev() {
        queues.entry(queue).or_default().push(index);
    }
    slots.shuffle(&mut ChaCha8Rng::seed_from_u64(trial.seed));
    let next_in = |queue| queues.get_mut(queue).and_then(Vec::pop).unwrap();
    slots.iter().map(next_in).collect()
}
