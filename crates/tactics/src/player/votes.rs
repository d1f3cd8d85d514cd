//! How a computer votes on the end of a game.

use chancery_judge::Power;

use super::Briefing;
use super::scene::{OWN, Sides, fill_in};

/// With no more centres than this, it does not stand in the others' way.
const HOPELESS: usize = 2;

/// Whether it agrees that `victors` share the game. `is_growing` tells that it has lately gained centres.
pub fn accepts_ending(briefing: Briefing, victors: &[Power], is_growing: bool) -> bool {
    let (position, victory) = (fill_in(briefing), briefing.view.variant().victory_count());
    let sides = Sides::new(briefing.view, &position, briefing.power);
    let centers = |power| position.centers_of(power).count();
    let size = |side| {
        sides
            .powers(side)
            .iter()
            .copied()
            .map(centers)
            .sum::<usize>()
    };
    let (own, rival) = (
        size(OWN),
        (OWN + 1..sides.count()).map(size).max().unwrap_or(0),
    );
    if !victors.iter().any(|&power| sides.of(power) == OWN) {
        return own <= HOPELESS
            || victors
                .iter()
                .any(|&power| centers(power) + 1 >= victory && centers(power) > own);
    }
    let is_contender = own > rival || (4 * own >= 3 * rival && 5 * rival < 4 * victory);
    victors.len() == 1 || !(is_growing && is_contender)
}
