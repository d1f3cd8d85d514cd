//! Seeded boards and positions that are small enough to enumerate.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use chancery_game::{Game, Preset, Variant};
use chancery_judge::{Position, Rules, Space, Terrain, Unit, UnitKind};
use chancery_testkit::{Dice, random_rules};

const SEAS: [&str; 3] = ["SEA", "BAY", "SND"];
const FLEET_PLACES: [&str; 8] = ["SEA", "BAY", "SND", "ALP", "BET", "GAM", "DEL/NC", "DEL/SC"];
const ARMY_PLACES: [&str; 5] = ["ALP", "BET", "GAM", "DEL", "INL"];

const HEAD: &str = r#"
format = 1
name = "seeded"
title = "Seeded"
designer = "The Chancery contributors"
rules = "modern"
victory.count = 5
calendar.start = "S1901M"
calendar.seasons = [
    { code = "S", name = "Spring" },
    { code = "F", name = "Fall" },
    { code = "W", name = "Winter", adjustments = true },
]
powers.RED = { name = "Red", adjective = "Reddish", letter = "R", homes = ["ALP", "INL"], units = ["A ALP"] }
powers.TAN = { name = "Tan", adjective = "Tannish", letter = "T", homes = ["BET", "DEL"], units = ["A BET"] }
powers.WHITE = { name = "White", adjective = "Whitish", letter = "W", homes = ["GAM"], units = ["A GAM"] }
"#;

/// Eight spaces with seeded borders. One has two coasts, and some boards have a port or a weak border.
pub fn small_variant(dice: &mut Dice) -> Arc<Variant> {
    let (armies, fleets) = (
        borders(dice, &ARMY_PLACES, 40),
        borders(dice, &FLEET_PLACES, 38),
    );
    let mut text = HEAD.to_owned();
    let all = fleets
        .iter()
        .chain(&armies)
        .flat_map(|(from, list)| list.iter().map(|to| [&from[..3], &to[..3]]));
    if let Some(border) = dice.pick(all).filter(|_| dice.percent(25)) {
        writeln!(text, "weak-borders = [{border:?}]").unwrap();
    }
    writeln!(
        text,
        "builds = {:?}",
        dice.pick(["homes", "homes", "owned", "owned-while-home"])
            .unwrap()
    )
    .unwrap();
    let has_port = dice.percent(20);
    for space in SEAS.into_iter().chain(ARMY_PLACES) {
        let kind = match space {
            "INL" => "land",
            "GAM" if has_port => "port",
            _ if SEAS.contains(&space) => "sea",
            _ => "coast",
        };
        writeln!(
            text,
            "[spaces.{space}]\nname = '{space}ton'\nkind = '{kind}'\ncenter = {}",
            kind != "sea"
        )
        .unwrap();
        let coast = |at| fleets.get(at).filter(|_| space == "DEL");
        let lists = [
            ("army", armies.get(space)),
            ("fleet", fleets.get(space)),
            ("coasts.NC", coast("DEL/NC")),
            ("coasts.SC", coast("DEL/SC")),
        ];
        for (key, list) in lists {
            list.inspect(|list| writeln!(text, "{key} = {list:?}").unwrap());
        }
    }
    // A few draws leave a space cut off, which no variant may.
    Variant::from_toml(&text).map_or_else(|_| small_variant(dice), Arc::new)
}

fn borders<'a>(
    dice: &mut Dice,
    places: &[&'a str],
    chance: usize,
) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut borders: BTreeMap<_, Vec<_>> =
        places.iter().map(|&place| (place, Vec::new())).collect();
    for (index, &one) in places.iter().enumerate() {
        for &other in &places[..index] {
            let is_by_sea = SEAS.contains(&one) != SEAS.contains(&other);
            if one[..3] != other[..3] && dice.percent(if is_by_sea { chance + 15 } else { chance })
            {
                borders.entry(one).or_default().push(other);
                borders.entry(other).or_default().push(one);
            }
        }
    }
    borders
}

/// A published rulebook, or every ruling drawn by itself.
pub fn any_rules(dice: &mut Dice) -> Rules {
    match dice.below(3) {
        0 => Rules::default(),
        1 => dice.pick(Preset::all()).unwrap().rules(),
        _ => random_rules(dice),
    }
}

/// So many units of the first three powers, at `focus` and near it, and centres that roughly pay for them.
pub fn skirmish(
    dice: &mut Dice,
    variant: &Arc<Variant>,
    phase: &str,
    focus: Space,
    units: usize,
) -> Game {
    let board = variant.board();
    let powers: Vec<_> = board.powers().take(3).collect();
    let mut position = Position::empty(board);
    for _ in 0..100 {
        if position.units().count() == units {
            break;
        }
        let mut space = focus;
        for _ in 0..dice.pick([0, 1, 1, 1, 2, 2, 3]).unwrap() {
            space = dice.pick(board.neighbors(space)).unwrap_or(space);
        }
        let is_fleet = board.terrain(space) == Terrain::Sea || dice.percent(35);
        let kind = if is_fleet {
            UnitKind::Fleet
        } else {
            UnitKind::Army
        };
        let power = powers[dice.pick([0, 0, 0, 1, 1, 2]).unwrap()];
        if let Some(at) = dice.pick(board.footholds(kind, space)) {
            let _ = position.place(board, Unit::new(power, kind, at));
        }
    }
    for center in board.centers() {
        let owner = board
            .home_of(center)
            .filter(|home| powers.contains(home) && dice.percent(65));
        let owner = owner.or_else(|| {
            dice.pick(powers.clone())
                .filter(|_| dice.below(board.centers().count()) < 3)
        });
        position.set_owner(board, center, owner).unwrap();
    }
    Game::at(
        variant.clone(),
        any_rules(dice),
        variant.calendar().phase(phase).unwrap(),
        position,
    )
}
