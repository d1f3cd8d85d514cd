//! Whatever happens in any variant comes back whole from the database, and from an export.

use chancery_game::{Rulebook, Setup, Variant};
use chancery_office::{Command, Desk, Founding, Office, OrderKind, Reader, Settings, Via};
use chancery_testkit::{Dice, Operator};
use jiff::Timestamp;

use crate::random_games::{random_orders, seated};

const NOW: Timestamp = Timestamp::UNIX_EPOCH;

fn contents(desk: &Desk) -> (Setup, String) {
    let view = desk.view(&Reader::Gamesmaster);
    (Setup::of(view), format!("{:?}", view.last_turn()))
}

fn order_at_random(office: &Office, desk: &Desk, dice: &mut Dice) {
    let (view, notation) = (desk.view(&Reader::Gamesmaster), desk.notation());
    let orders = random_orders(dice, view);
    for part in desk.parts(&Reader::Gamesmaster) {
        let specials = orders
            .special()
            .iter()
            .filter(|order| order.power == part.power);
        let others = orders
            .standard()
            .iter()
            .filter(|order| order.power == part.power);
        let lines = specials
            .map(|order| notation.special(order.special))
            .chain(others.map(|&order| notation.order(view, order)));
        let text = Vec::from_iter(lines).join("\n");
        if part.owes && !text.is_empty() {
            let submit = Command::Submit {
                power: Some(part.power),
                order_kind: OrderKind::Orders,
                text,
                via: Via::Site,
                replace: false,
            };
            office.act(desk.name(), submit, NOW).unwrap();
        }
    }
}

#[test]
fn a_random_game_of_each_variant_is_stored_whole() {
    let folder = tempfile::tempdir().unwrap();
    let office = Office::open(folder.path()).unwrap();
    for (variant, seed) in Variant::all_built_in().zip(0..) {
        let (name, dice) = (variant.name(), &mut Dice::new(seed));
        let mut founding = Founding::new(
            variant.adapt(Rulebook::new(variant.preset())),
            Settings::default(),
            seed,
        );
        (founding.position, founding.is_orphan) = (Some(seated(&variant, dice)), true);
        let mut desk = office.create(name, &variant, founding, NOW).unwrap();
        for _ in 0..6 {
            if desk.is_over() {
                break;
            }
            order_at_random(&office, &desk, dice);
            desk = office
                .act(name, Command::Judge { force: true }, NOW)
                .unwrap()
                .desk;
            assert_eq!(
                contents(&office.operated(name).desk),
                contents(&desk),
                "{name}"
            );
        }
        let copy = office.copy(name, &format!("copy-{seed}"), NOW).unwrap();
        assert_eq!(contents(&copy), contents(&desk), "{name}");
    }
    assert_eq!(office.verify(false).unwrap().faults, []);
}
