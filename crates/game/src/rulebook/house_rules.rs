//! The key of each house rule and the name of each of its values, as files and flags spell them.

use chancery_judge::*;

use super::HouseRule;

/// The first value of each is the modern one.
pub(super) static HOUSE_RULES: [HouseRule; 18] = [
    HouseRule {
        key: "dislodged-attack",
        values: &["no-effect", "still-contests"],
        set: |rules, value| {
            use DislodgedAttack::*;
            rules.dislodged_attack = [NoEffect, StillContests][value];
        },
    },
    HouseRule {
        key: "dislodged-support",
        values: &["cut", "stands"],
        set: |rules, value| {
            use DislodgedSupport::*;
            rules.dislodged_support = [Cut, Stands][value];
        },
    },
    HouseRule {
        key: "coastal-crawl",
        values: &["forbidden", "allowed"],
        set: |rules, value| {
            use CoastalCrawl::*;
            rules.coastal_crawl = [Forbidden, Allowed][value];
        },
    },
    HouseRule {
        key: "army-fleet-swap",
        values: &["forbidden", "allowed"],
        set: |rules, value| {
            use ArmyFleetSwap::*;
            rules.army_fleet_swap = [Forbidden, Allowed][value];
        },
    },
    HouseRule {
        key: "convoy-swap",
        values: &["allowed", "forbidden"],
        set: |rules, value| {
            use ConvoySwap::*;
            rules.convoy_swap = [Allowed, Forbidden][value];
        },
    },
    HouseRule {
        key: "retreat-barrier",
        values: &["province", "coast"],
        set: |rules, value| {
            use RetreatBarrier::*;
            rules.retreat_barrier = [Province, Coast][value];
        },
    },
    HouseRule {
        key: "adjacent-convoy",
        values: &["intent", "swap-only", "any-fleet"],
        set: |rules, value| {
            use AdjacentConvoy::*;
            rules.adjacent_convoy = [Intent, SwapOnly, AnyFleet][value];
        },
    },
    HouseRule {
        key: "convoy-disruption",
        values: &["all-routes", "any-route", "own-route-first"],
        set: |rules, value| {
            use ConvoyDisruption::*;
            rules.convoy_disruption = [AllRoutes, AnyRoute, OwnRouteFirst][value];
        },
    },
    HouseRule {
        key: "convoy-attack-from",
        values: &["origin", "last-sea-for-support", "last-sea"],
        set: |rules, value| {
            use ConvoyAttackFrom::*;
            rules.convoy_attack_from = [Origin, LastSeaForSupport, LastSea][value];
        },
    },
    HouseRule {
        key: "disrupted-convoy",
        values: &["no-effect", "cuts-support"],
        set: |rules, value| {
            use DisruptedConvoy::*;
            rules.disrupted_convoy = [NoEffect, CutsSupport][value];
        },
    },
    HouseRule {
        key: "convoy-paradox",
        values: &[
            "convoy-fails",
            "attack-support-stands",
            "sea-support-stands",
        ],
        set: |rules, value| {
            use ConvoyParadox::*;
            rules.convoy_paradox = [ConvoyFails, AttackSupportStands, SeaSupportStands][value];
        },
    },
    HouseRule {
        key: "unordered-unit",
        values: &["may-retreat", "destroyed"],
        set: |rules, value| {
            use UnorderedUnit::*;
            rules.unordered_unit = [MayRetreat, Destroyed][value];
        },
    },
    HouseRule {
        key: "missing-retreat",
        values: &["disband", "only-space"],
        set: |rules, value| {
            use MissingRetreat::*;
            rules.missing_retreat = [Disband, OnlySpace][value];
        },
    },
    HouseRule {
        key: "center-capture",
        values: &["fall", "every-season"],
        set: |rules, value| {
            use CenterCapture::*;
            rules.center_capture = [Fall, EverySeason][value];
        },
    },
    HouseRule {
        key: "victory",
        values: &["centers", "units", "unit-majority"],
        set: |rules, value| {
            use Victory::*;
            rules.victory = [Centers, Units, UnitMajority][value];
        },
    },
    HouseRule {
        key: "removal-order",
        values: &["owned-centers", "home-centers"],
        set: |rules, value| {
            use RemovalOrder::*;
            rules.removal_order = [OwnedCenters, HomeCenters][value];
        },
    },
    HouseRule {
        key: "impossible-move",
        values: &["ignored", "forfeits-support"],
        set: |rules, value| {
            use ImpossibleMove::*;
            rules.impossible_move = [Ignored, ForfeitsSupport][value];
        },
    },
    HouseRule {
        key: "implied-orders",
        values: &["refused", "accepted"],
        set: |rules, value| {
            use ImpliedOrders::*;
            rules.implied_orders = [Refused, Accepted][value];
        },
    },
];
