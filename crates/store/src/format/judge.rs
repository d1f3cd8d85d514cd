//! Units, orders and their results.

use chancery_judge::internal::{
    battle, castaway, dislodgement, force, judgement, passenger, verdict,
};
use chancery_judge::variations::Convention;
use chancery_judge::{
    Battle, Castaway, Coast, Command, Dislodgement, Ferry, Force, Illegal, Judgement, Location,
    Mishap, Order, Outcome, Passenger, PhaseKind, Position, Power, Role, Source, Space, Unit,
    UnitKind, Verdict,
};

use super::{stored_enum, stored_struct};

stored_enum! {
    Coast { "north" North, "east" East, "south" South, "west" West }
}

stored_struct! {
    Location {
        "space" space: Space,
    } optional {
        "coast" coast: Option<Coast>,
    }
}

stored_enum! {
    UnitKind { "army" Army, "fleet" Fleet }
}

stored_struct! {
    Unit = Unit::new { "power" power: Power, "kind" kind: UnitKind, "location" location: Location }
}

stored_enum! {
    PhaseKind { "movement" Movement, "retreat" Retreat, "adjustment" Adjustment }
}

stored_enum! {
    Convention { "pig" Pig, "davis" Davis }
}

stored_struct! {
    Passenger = passenger { "army" army: Unit, "dislodged" dislodged: bool, "moves" moves: u8 }
}

stored_struct! {
    Castaway = castaway { "army" army: Unit, "overdue" overdue: bool }
}

stored_struct! {
    Order = Order::new { "power" power: Power, "command" command: Command }
}

stored_enum! {
    Command {
        "hold" Hold { "unit" unit: Space },
        "move" Move { "unit" unit: Space, "to" to: Location, "via_convoy" via_convoy: bool },
        "support_hold" SupportHold { "unit" unit: Space, "holder" holder: Space },
        "support_move" SupportMove { "unit" unit: Space, "from" from: Space, "to" to: Location },
        "convoy" Convoy { "unit" unit: Space, "from" from: Space, "to" to: Space },
        "retreat" Retreat { "unit" unit: Space, "to" to: Location },
        "disband" Disband { "unit" unit: Space },
        "build" Build { "kind" kind: UnitKind, "at" at: Location },
        "waive" Waive,
        "unclear" Unclear { "unit" unit: Space },
        "ferry" Ferry(value: Ferry),
    }
}

stored_enum! {
    Ferry {
        "embark" Embark { "army" army: Space, "fleet" fleet: Space },
        "embark_late" EmbarkLate { "army" army: Space, "sea" sea: Space },
        "land" Land { "army" army: Space, "to" to: Space },
        "stay" Stay { "army" army: Space },
        "disband" Disband { "army" army: Space },
    }
}

stored_enum! {
    Mishap {
        "not_agreed" NotAgreed, "crowded" Crowded, "fleet_attacked" FleetAttacked,
        "no_berth" NoBerth, "not_aboard" NotAboard, "offshore" Offshore,
        "fleet_failed" FleetFailed, "paradox" Paradox, "laden" Laden,
        "only_its_landing" OnlyItsLanding, "turned_back" TurnedBack,
    }
}

stored_enum! {
    Illegal {
        "unclear" Unclear, "wrong_phase" WrongPhase, "no_unit" NoUnit, "foreign_unit" ForeignUnit,
        "not_dislodged" NotDislodged, "own_space" OwnSpace, "out_of_reach" OutOfReach,
        "coast_needed" CoastNeeded, "wrong_coast" WrongCoast, "no_fleets" NoFleets,
        "nobody_there" NobodyThere, "supports_impossible_move" SupportsImpossibleMove,
        "supporter_must_carry" SupporterMustCarry, "not_at_sea" NotAtSea, "not_an_army" NotAnArmy,
        "off_route" OffRoute, "retreat_closed" RetreatClosed, "no_build_due" NoBuildDue,
        "no_removal_due" NoRemovalDue, "not_home" NotHome, "not_owned" NotOwned,
        "occupied" Occupied, "no_foothold" NoFoothold, "no_home_left" NoHomeLeft,
        "not_played" NotPlayed, "no_army_fleets" NoArmyFleets, "no_convoys" NoConvoys,
        "one_sea_only" OneSeaOnly, "no_late_boarding" NoLateBoarding,
        "no_army_ashore" NoArmyAshore, "no_fleet_there" NoFleetThere, "fleet_full" FleetFull,
        "laden" Laden, "below_ratio" BelowRatio, "fleets_only" FleetsOnly,
        "not_home_country" NotHomeCountry, "must_place" MustPlace, "in_debt" InDebt,
        "cannot_pay" CannotPay, "otherwise_ordered" OtherwiseOrdered,
        "weak_border" WeakBorder,
    }
}

stored_struct! {
    Verdict = verdict { "order" order: Order, "source" source: Source, "outcome" outcome: Outcome }
}

stored_enum! {
    Source { "given" Given(value: usize), "implied" Implied, "default" Default }
}

stored_enum! {
    Outcome {
        "succeeded" Succeeded,
        "illegal" Illegal(value: Illegal),
        "superseded" Superseded,
        "standoff" Standoff { "with" with: Space },
        "outmatched" Outmatched { "by" by: Space },
        "repelled" Repelled { "by" by: Space },
        "head_to_head" HeadToHead { "with" with: Space },
        "own_unit" OwnUnit,
        "no_convoy" NoConvoy,
        "disrupted" Disrupted { "fleet" fleet: Space },
        "paradox" Paradox,
        "convoy_unused" ConvoyUnused,
        "cut" Cut { "by" by: Space },
        "not_so_ordered" NotSoOrdered,
        "ordered_to_move" OrderedToMove,
        "dislodged" Dislodged { "by" by: Space },
        "mishap" Mishap(value: Mishap),
        "undisclosed" Undisclosed,
    }
}

stored_struct! {
    Dislodgement = dislodgement {
        "unit" unit: Unit, "by" by: Option<Space>, "retreats" retreats: Vec<Location>,
    }
}

stored_struct! {
    Battle = battle {
        "space" space: Space, "forces" forces: Vec<Force>, "winner" winner: Option<Space>,
    }
}

stored_struct! {
    Force = force {
        "unit" unit: Unit, "role" role: Role, "supporters" supporters: Vec<Space>,
        "reluctant" reluctant: Vec<Space>,
    } optional {
        "weak" is_weak: bool,
    }
}

stored_enum! {
    Role {
        "attacking" Attacking, "stranded" Stranded, "beaten" Beaten, "holding" Holding,
        "returned" Returned, "meeting" Meeting, "left" Left,
    }
}

stored_struct! {
    Judgement = judgement {
        "position" position: Position, "verdicts" verdicts: Vec<Verdict>,
        "dislodgements" dislodgements: Vec<Dislodgement>, "battles" battles: Vec<Battle>,
    } optional {
        "castaways" castaways: Vec<Castaway>,
    }
}
