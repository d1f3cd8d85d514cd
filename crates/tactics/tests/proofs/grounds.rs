//! On crowded boards, orders that the judge does not call openings change nothing that was asked about.

use chancery_game::Variant;
use chancery_judge::internal::{Grounds, Opening};
use chancery_judge::variations::Variations;
use chancery_judge::{
    Command, ImpliedOrders, Judge, Order, PhaseKind, Position, Situation, Space, UnorderedUnit,
};
use chancery_testkit::{Dice, coherent_orders, crowded_position};

use crate::positions::{any_rules, small_variant};
use crate::seeds;

#[test]
fn only_an_opening_changes_a_result() {
    let (mut judge, mut grounds, mut kept) = (Judge::new(), Grounds::default(), 0);
    for seed in seeds(1500) {
        let dice = &mut Dice::new(seed);
        let variant = if seed % 3 == 0 {
            small_variant(dice)
        } else {
            Variant::standard()
        };
        let (board, mut rules, mut variations) =
            (variant.board(), any_rules(dice), Variations::default());
        (rules.implied_orders, rules.unordered_unit) =
            (ImpliedOrders::Refused, UnorderedUnit::MayRetreat);
        for space in board.spaces().filter(|_| seed % 4 == 0) {
            variations.weak_borders.extend(
                dice.pick(board.neighbors(space))
                    .map(|other| [space, other]),
            );
        }
        let position = crowded_position(dice, board);
        let situation =
            Situation::new(board, &rules, PhaseKind::Movement, &position).varied(&variations);
        let all = coherent_orders(dice, situation)
            .into_iter()
            .filter_map(|order| situation.check(order).ok());
        let (first, rest): (Vec<_>, Vec<_>) = all
            .collect::<Vec<_>>()
            .into_iter()
            .partition(|_| dice.percent(70));
        let (mut before, mut after) = (position.clone(), position.clone());
        for space in board.spaces() {
            let mut season = judge.resolve_moves(situation, &first, &mut before, &mut grounds);
            let asks_retreats = season.is_dislodged(space) && dice.percent(50);
            season.rest_on_occupant(space);
            let unit = position.unit_at(space).filter(|_| asks_retreats);
            for to in unit
                .iter()
                .flat_map(|unit| board.moves(unit.kind, unit.location))
            {
                season.rest_on_retreat(space, to.space);
            }
            let victor = season.victor(space);

            let mut orders = first.clone();
            for order in dice.shuffled(rest.clone()) {
                orders.push(order);
                if grounds
                    .openings
                    .iter()
                    .any(|&opening| is_taken(opening, &orders[first.len()..], &orders))
                {
                    orders.pop();
                }
            }
            kept += orders.len() - first.len();
            let changed = judge
                .resolve_moves(situation, &orders, &mut after, &mut grounds)
                .victor(space);
            let facts = |position: &Position| {
                (
                    position.unit_at(space),
                    Vec::from_iter(position.retreats_from(space).filter(|_| asks_retreats)),
                )
            };
            assert_eq!(
                (victor, facts(&before)),
                (changed, facts(&after)),
                "seed {seed}, {}",
                variant.location_code(space.into())
            );
        }
    }
    assert!(kept > 100_000, "only {kept} orders were added");
}

fn is_taken(opening: Opening, added: &[Order], all: &[Order]) -> bool {
    let command_of = |unit: Space| {
        all.iter()
            .map(|order| order.command)
            .find(|command| command.subject() == Some(unit))
    };
    let backers = |orders: &[Order], command: Command| {
        let supports = orders
            .iter()
            .filter(|order| !matches!(order.command, Command::Convoy { .. }));
        supports
            .filter(|order| order.command.backs(command))
            .count()
    };
    added.iter().any(|order| match (opening, order.command) {
        (
            Opening::MoveTo {
                space,
                supports,
                against,
            },
            Command::Move { to, .. },
        ) => {
            to.space == space
                && Some(order.power) != against
                && backers(all, order.command) >= supports.into()
        }
        (Opening::MoveFrom(from), Command::Move { unit, .. })
        | (Opening::ConvoyBy(from), Command::Convoy { unit, .. }) => unit == from,
        (
            Opening::Move {
                unit: from,
                to: goal,
            },
            Command::Move { unit, to, .. },
        ) => (unit, to.space) == (from, goal),
        (Opening::Support { unit, supports }, _) => {
            backers(added, command_of(unit).unwrap_or(Command::Hold { unit })) >= supports.into()
        }
        (Opening::Convoy { army, by }, Command::Convoy { from, .. }) => {
            from == army && by.is_none_or(|power| power == order.power)
        }
        _ => false,
    })
}
