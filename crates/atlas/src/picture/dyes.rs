//! Which colour and hatching each power has: its own, its usual one, or one unlike its neighbours'.

use std::collections::VecDeque;
use std::fmt;

use chancery_game::Variant;
use chancery_judge::{Control, Power};

pub(super) const HATCHING_COUNT: usize = 7;
/// Colours that are nearer than this are easily taken for each other.
const ALIKE: f64 = 110.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rgb(u32);

const PAPER: Rgb = Rgb(0xf7efda);

#[derive(Clone, Copy)]
pub(super) struct Dye {
    pub unit: Rgb,
    pub land: Rgb,
    pub hatching: usize,
}

/// The colours of units and of land that go well together. The first seven are the usual ones of [`USUAL`].
const CHOSEN: [[u32; 2]; 12] = [
    [0xc0401e, 0xdea78b],
    [0x2c3b95, 0xaeadd3],
    [0x6dbbe8, 0xb8d2ea],
    [0x33302e, 0xb4ada0],
    [0x12876a, 0xbdcfa8],
    [0x95599a, 0xd6bfc7],
    [0xf0c22e, 0xecd896],
    [0xec8f3c, 0xf2c9a0],
    [0x9ccb7a, 0xd3e2ae],
    [0xf0a3b8, 0xf3d2d2],
    [0x74492b, 0xcbb191],
    [0x1f6f86, 0xa5c7c4],
];
const USUAL: [[&str; 2]; HATCHING_COUNT] = [
    ["AUSTRIA", "CRIMSON"],
    ["ENGLAND", "NAVY"],
    ["FRANCE", "BLUE"],
    ["GERMANY", "ONYX"],
    ["ITALY", "JADE"],
    ["RUSSIA", "PURPLE"],
    ["TURKEY", "YELLOW"],
];
const NEUTRAL: Rgb = Rgb(0xd9d2c0);

impl Rgb {
    fn new([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    fn channels(self) -> [f64; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue].map(f64::from)
    }

    /// Whether dark lettering reads better on it than white.
    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.channels();
        0.299 * red + 0.587 * green + 0.114 * blue > 145.0
    }

    /// About as the eye judges it.
    fn distance(self, other: Self) -> f64 {
        let (own, other) = (self.channels(), other.channels());
        [2.5, 4.0, 2.5]
            .into_iter()
            .enumerate()
            .map(|(it, weight)| weight * (own[it] - other[it]).powi(2))
            .sum::<f64>()
            .sqrt()
    }

    fn as_land(self) -> Self {
        let (own, paper) = (self.channels(), PAPER.channels());
        let mixed = Self::new([0, 1, 2].map(|it| (0.38 * own[it] + 0.62 * paper[it]) as u8));
        CHOSEN
            .iter()
            .find(|chosen| chosen[0] == self.0)
            .map_or(mixed, |chosen| Self(chosen[1]))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

pub(super) fn dyes(variant: &Variant) -> Vec<Dye> {
    let board = variant.board();
    let own = |power| match board.control(power) {
        Control::Neutral => Some(NEUTRAL),
        _ => variant.power_names(power).color.map(Rgb::new),
    };
    let set: Vec<_> = board.powers().filter_map(own).collect();
    let usual = |power| {
        let index = USUAL
            .iter()
            .position(|keys| keys.contains(&variant.power_names(power).key.as_str()))?;
        Some(Rgb(CHOSEN[index][0])).filter(|&usual| set.iter().all(|it| it.distance(usual) > ALIKE))
    };
    let mut units: Vec<_> = board
        .powers()
        .map(|power| own(power).or_else(|| usual(power)))
        .collect();
    let usual_hatching = |unit: &Option<Rgb>| {
        CHOSEN[..HATCHING_COUNT]
            .iter()
            .position(|chosen| Some(Rgb(chosen[0])) == *unit)
    };
    let mut hatchings: Vec<_> = units.iter().map(usual_hatching).collect();
    for power in board.powers() {
        if hatchings[power.index()].is_none() {
            let apart = steps_to_others(variant, power);
            units[power.index()] = units[power.index()].or_else(|| most_unlike(&units, &apart));
            let nearest_alike = |&hatching: &usize| {
                hatchings
                    .iter()
                    .zip(&apart)
                    .filter(|it| *it.0 == Some(hatching))
                    .map(|it| *it.1)
                    .min()
            };
            hatchings[power.index()] = (0..HATCHING_COUNT)
                .max_by_key(|hatching| nearest_alike(hatching).unwrap_or(u32::MAX));
        }
    }
    let dye = |(unit, hatching): (Option<Rgb>, Option<usize>)| {
        let unit = unit.unwrap_or(NEUTRAL);
        Dye {
            unit,
            land: unit.as_land(),
            hatching: hatching.unwrap_or_default(),
        }
    };
    units.into_iter().zip(hatchings).map(dye).collect()
}

/// The free colour that is hardest to take for another power's, a near power counting most.
fn most_unlike(taken: &[Option<Rgb>], apart: &[u32]) -> Option<Rgb> {
    let is_free = |color: &Rgb| !taken.contains(&Some(*color));
    let clarity = |color: Rgb| {
        let others = taken.iter().zip(apart).filter_map(|(other, &steps)| {
            Some(other.as_ref()?.distance(color) * f64::from(steps.min(6) + 1))
        });
        others.fold(f64::MAX, f64::min)
    };
    let mut colors: Vec<_> = CHOSEN
        .iter()
        .map(|chosen| Rgb(chosen[0]))
        .filter(is_free)
        .collect();
    if colors.is_empty() {
        let levels = [0x30, 0x68, 0xa0, 0xd8];
        let lattice = (0..64)
            .map(|it: usize| Rgb::new([it / 16, it / 4 % 4, it % 4].map(|level| levels[level])));
        colors.extend(lattice.filter(|color| color.distance(PAPER) > ALIKE));
    }
    colors
        .into_iter()
        .rev()
        .max_by(|&one, &other| clarity(one).total_cmp(&clarity(other)))
}

/// For each power, the fewest borders between one of its homes and one of those of `power`.
fn steps_to_others(variant: &Variant, power: Power) -> Vec<u32> {
    let board = variant.board();
    let mut steps = vec![None; board.spaces().len()];
    let mut queue: VecDeque<_> = board.homes(power).map(|home| (home, 0)).collect();
    while let Some((space, distance)) = queue.pop_front() {
        if steps[space.index()].is_none() {
            steps[space.index()] = Some(distance);
            queue.extend(board.neighbors(space).map(|next| (next, distance + 1)));
        }
    }
    let far = board.spaces().len() as u32;
    board
        .powers()
        .map(|other| {
            board
                .homes(other)
                .filter_map(|home| steps[home.index()])
                .min()
                .unwrap_or(far)
        })
        .collect()
}
