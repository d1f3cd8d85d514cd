use chancery_judge::{Board, BoardBuilder, Coast, Location, Terrain};

use crate::Dice;

const COLUMNS: usize = 40;
const ROWS: usize = 25;
const POWERS: usize = 64;
const HOMES_EACH: usize = 3;
const NEUTRAL_CENTERS: usize = 108;

/// An archipelago of 1,000 hexagons, with 64 powers, 300 centres and some split coasts.
pub fn large_board(dice: &mut Dice) -> Board {
    let terrain = survey(dice);
    let mut board = BoardBuilder::new();
    let spaces: Vec<_> = terrain.iter().map(|&it| board.space(it)).collect();
    let is_sea = |hex: usize| terrain[hex] == Terrain::Sea;
    let is_dry = |hex: usize| matches!(terrain[hex], Terrain::Land | Terrain::Coast);

    let mut shores = Vec::new();
    for (hex, &space) in spaces.iter().enumerate() {
        shores.push(if terrain[hex] == Terrain::Coast && dice.percent(15) {
            Vec::from([Coast::North, Coast::South].map(|coast| board.coast(space, coast)))
        } else {
            vec![Location::from(space)]
        });
    }
    // A neighbour in the same row touches both coasts, as Portugal does Spain's.
    let facing = |hex: usize, other: usize| match (&shores[hex][..], other / COLUMNS) {
        (&[north, _], row) if row < hex / COLUMNS => vec![north],
        (&[_, south], row) if row > hex / COLUMNS => vec![south],
        (all, _) => all.to_vec(),
    };

    for hex in 0..spaces.len() {
        for other in around(hex).filter(|&other| other > hex) {
            if is_dry(hex) && is_dry(other) {
                board.army_border(spaces[hex], spaces[other]);
            }
            let on_one_sea = around(hex).any(|it| is_sea(it) && around(other).any(|o| o == it));
            let passable = [hex, other].iter().all(|&it| is_sea(it) || is_dry(it));
            if passable && (is_sea(hex) || is_sea(other) || on_one_sea) {
                for one in facing(hex, other) {
                    for two in facing(other, hex) {
                        board.fleet_border(one, two);
                    }
                }
            }
        }
    }

    let powers: Vec<_> = (0..POWERS).map(|_| board.power()).collect();
    let homes = powers.iter().flat_map(|&power| [Some(power); HOMES_EACH]);
    let sites = dice.shuffled((0..spaces.len()).filter(|&hex| is_dry(hex)));
    for (hex, home) in sites.into_iter().zip(homes.chain([None; NEUTRAL_CENTERS])) {
        board.center(spaces[hex], home);
    }
    board.build().expect("every border suits its terrain")
}

fn survey(dice: &mut Dice) -> Vec<Terrain> {
    let seas: Vec<_> = (0..COLUMNS * ROWS).map(|_| dice.percent(35)).collect();
    let terrain = |hex: usize| {
        if seas[hex] {
            Terrain::Sea
        } else if dice.percent(2) {
            Terrain::Impassable
        } else if around(hex).any(|other| seas[other]) {
            Terrain::Coast
        } else {
            Terrain::Land
        }
    };
    (0..seas.len()).map(terrain).collect()
}

fn around(hex: usize) -> impl Iterator<Item = usize> {
    let steps = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];
    steps.into_iter().filter_map(move |(down, right)| {
        let row = (hex / COLUMNS).checked_add_signed(down)?;
        let column = (hex % COLUMNS).checked_add_signed(right)?;
        (row < ROWS && column < COLUMNS).then_some(row * COLUMNS + column)
    })
}
