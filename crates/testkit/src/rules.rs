use chancery_judge::*;

use crate::Dice;

/// Rules with every option drawn at random.
pub fn random_rules(dice: &mut Dice) -> Rules {
    let mut rules = Rules::default();
    rules.dislodged_attack =
        dice.one_of(&[DislodgedAttack::NoEffect, DislodgedAttack::StillContests]);
    rules.dislodged_support = dice.one_of(&[DislodgedSupport::Cut, DislodgedSupport::Stands]);
    rules.coastal_crawl = dice.one_of(&[CoastalCrawl::Forbidden, CoastalCrawl::Allowed]);
    rules.army_fleet_swap = dice.one_of(&[ArmyFleetSwap::Forbidden, ArmyFleetSwap::Allowed]);
    rules.convoy_swap = dice.one_of(&[ConvoySwap::Allowed, ConvoySwap::Forbidden]);
    rules.retreat_barrier = dice.one_of(&[RetreatBarrier::Province, RetreatBarrier::Coast]);
    rules.adjacent_convoy = dice.one_of(&[
        AdjacentConvoy::Intent,
        AdjacentConvoy::SwapOnly,
        AdjacentConvoy::AnyFleet,
    ]);
    rules.convoy_disruption = dice.one_of(&[
        ConvoyDisruption::AllRoutes,
        ConvoyDisruption::AnyRoute,
        ConvoyDisruption::OwnRouteFirst,
    ]);
    rules.convoy_attack_from = dice.one_of(&[
        ConvoyAttackFrom::Origin,
        ConvoyAttackFrom::LastSeaForSupport,
        ConvoyAttackFrom::LastSea,
    ]);
    rules.disrupted_convoy =
        dice.one_of(&[DisruptedConvoy::NoEffect, DisruptedConvoy::CutsSupport]);
    rules.convoy_paradox = dice.one_of(&[
        ConvoyParadox::ConvoyFails,
        ConvoyParadox::AttackSupportStands,
        ConvoyParadox::SeaSupportStands,
    ]);
    rules.unordered_unit = dice.one_of(&[UnorderedUnit::MayRetreat, UnorderedUnit::Destroyed]);
    rules.missing_retreat = dice.one_of(&[MissingRetreat::Disband, MissingRetreat::OnlySpace]);
    rules.center_capture = dice.one_of(&[CenterCapture::Fall, CenterCapture::EverySeason]);
    rules.victory = dice.one_of(&[Victory::Centers, Victory::Units, Victory::UnitMajority]);
    rules.removal_order = dice.one_of(&[RemovalOrder::OwnedCenters, RemovalOrder::HomeCenters]);
    rules.impossible_move =
        dice.one_of(&[ImpossibleMove::Ignored, ImpossibleMove::ForfeitsSupport]);
    rules.implied_orders = dice.one_of(&[ImpliedOrders::Refused, ImpliedOrders::Accepted]);
    rules
}
