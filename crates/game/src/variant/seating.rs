//! The `[seats]` table of a variant file.

use std::collections::HashSet;

use chancery_judge::Board;
use toml::Spanned;

use super::Variant;
use super::file::{Text, VariantFile};
use super::mistakes::Mistakes;
use crate::{Seat, SeatPlan};

/// A seat for each played power.
pub(super) fn one_each(board: &Board) -> SeatPlan {
    let seat = |power| Seat::new(vec![power], Vec::new());
    SeatPlan {
        lots: board.played_powers().map(seat).collect(),
        public: 1,
        secret: 0,
        anonymous: false,
        letters: true,
    }
}

pub(super) fn plan(variant: &Variant, file: &VariantFile, mistakes: &mut Mistakes) -> SeatPlan {
    let entry = &file.seats;
    let mut plan = SeatPlan {
        anonymous: entry.anonymous,
        letters: entry.letters.unwrap_or(true),
        ..one_each(variant.board())
    };
    let played = plan.lots.len();
    if played == 0 {
        mistakes.add(&file.name, "a variant needs a power that is played");
    }
    if let Some(groups) = &entry.groups {
        plan.lots = fixed_seats(variant, groups, mistakes).into();
    }
    match &entry.powers {
        Some(powers) if entry.groups.is_some() => {
            mistakes.add(
                powers,
                "seats have either fixed `groups` or dealt `powers`, not both",
            );
        }
        Some(powers) if played.checked_rem(*powers.get_ref()) != Some(0) => {
            mistakes.add(
                powers,
                format!("{played} played powers cannot be dealt so many to a seat"),
            );
        }
        Some(powers) => plan.public = *powers.get_ref(),
        None => {}
    }
    match &entry.secret {
        Some(secret) if *secret.get_ref() >= plan.public => {
            mistakes.add(
                secret,
                "a seat needs a public power, so `secret` must be less than `powers`",
            );
        }
        Some(secret) => {
            plan.secret = *secret.get_ref();
            plan.public -= plan.secret;
        }
        None => {}
    }
    plan
}

fn fixed_seats(
    variant: &Variant,
    groups: &Spanned<Vec<Vec<Text>>>,
    mistakes: &mut Mistakes,
) -> Vec<Seat> {
    let (board, mut seated, mut seats) = (variant.board(), HashSet::new(), Vec::new());
    for group in groups.get_ref().iter().filter(|it| !it.is_empty()) {
        let mut powers = Vec::new();
        for name in group {
            match variant
                .power(name.get_ref())
                .filter(|&it| board.is_played(it))
            {
                Some(power) if seated.insert(power) => powers.push(power),
                Some(_) => mistakes.add(name, "this power already has a seat"),
                None => mistakes.add(name, "this is not a played power"),
            }
        }
        powers.sort_unstable();
        seats.push(Seat::new(powers, Vec::new()));
    }
    for power in board
        .played_powers()
        .filter(|power| !seated.contains(power))
    {
        mistakes.add(
            groups,
            format!("{} has no seat", variant.power_names(power).name),
        );
    }
    seats.sort_unstable();
    seats
}
