//! A game in play, and the turn that led to it.

use std::sync::Arc;

use chancery_game::internal::{SnapshotParts, TurnParts, Win, chart, holding};
use chancery_game::mechanics::{
    Assets, Deal, LevelRules, Mine, Piece, Refusal, RuleSet, SideEffects, Special, SpecialOrder,
    SpecialVerdict, Work,
};
use chancery_game::{Chart, Holding, Phase, Ruling, Seat, Turn};
use chancery_judge::{Judgement, Location, Order, Position, Power, Rules, Space, Unit, UnitKind};

use super::{stored_enum, stored_struct};

stored_struct! {
    SnapshotParts {
        "rules" rules: Rules, "phase" phase: Phase, "position" position: Position,
        "seats" seats: Arc<[Seat]>,
    } optional {
        "win" win: Option<Win>, "concluded" concluded: bool, "last_turn" last_turn: Option<Turn>,
        "undecided" undecided: Vec<Space>, "mines" mines: Vec<Mine>,
        "levels" levels: Vec<Option<LevelRules>>, "assets" assets: Assets,
        "stalemate" stalemate: bool, "provinces" provinces: Vec<(Space, Power)>,
    }
}

stored_struct! {
    TurnParts {
        "phase" phase: Phase, "before" before: Position, "given" given: Vec<Order>,
        "judgement" judgement: Judgement, "otherwise" otherwise: Vec<(Space, Ruling)>,
        "specials" specials: Vec<SpecialVerdict>, "blasts" blasts: Vec<Unit>,
        "chart" chart: Option<Chart>,
    } optional {
        "arrivals" arrivals: Vec<Unit>, "minutes" side_effects: SideEffects,
    }
}

stored_struct! {
    Win { "powers" powers: Vec<Power>, "phase" phase: Phase }
}

stored_struct! {
    Chart = chart {
        "provisional" provisional: bool, "adjusts" adjusts: bool,
        "holdings" holdings: Vec<Holding>, "unowned" unowned: Vec<Space>,
    }
}

stored_struct! {
    Holding = holding {
        "power" power: Power, "centers" centers: Vec<Space>, "gained" gained: Vec<Space>,
        "lost" lost: Vec<Space>, "units" units: usize, "build_sites" build_sites: usize,
    } optional {
        "extra_units" extra_units: usize,
    }
}

stored_struct! {
    Mine { "space" space: Space, "power" power: Power, "spent" spent: bool }
}

stored_enum! {
    Special {
        "mine" Mine(value: Space),
        "disarm" Disarm(value: Space),
        "choose" Choose { "kind" kind: UnitKind, "at" at: Location },
        "home" Home(value: Space),
        "ally" Ally(value: Power),
        "propose" Propose(value: RuleSet),
        "demobilize" Demobilize(value: Piece),
        "work" Work(value: Work),
        "deal" Deal(value: Deal),
    }
}

stored_struct! {
    SpecialOrder { "power" power: Power, "special" special: Special }
}

stored_struct! {
    SpecialVerdict {
        "order" order: SpecialOrder, "refusal" refusal: Option<Refusal>,
        "by_default" by_default: bool,
    }
}

stored_enum! {
    Refusal {
        "not_in_variant" NotInVariant, "wrong_phase" WrongPhase, "out_of_play" OutOfPlay,
        "home_center" HomeCenter, "occupied" Occupied, "impassable" Impassable,
        "one_mine_a_year" OneMineAYear, "no_choice" NoChoice, "no_home_due" NoHomeDue,
        "not_owned" NotOwned, "foe_survives" FoeSurvives, "one_ally" OneAlly, "own_power" OwnPower,
        "no_mines_here" NoMinesHere, "superseded" Superseded, "no_such_piece" NoSuchPiece,
        "foreign_piece" ForeignPiece, "laden" Laden, "not_at_home" NotAtHome, "in_debt" InDebt,
        "not_a_device" NotADevice, "not_land" NotLand, "not_adjacent" NotAdjacent,
        "not_controlled" NotControlled, "foreign_unit_there" ForeignUnitThere,
        "no_transmitter" NoTransmitter, "same_level" SameLevel, "not_for_sale" NotForSale,
        "own_lot" OwnLot, "below_reserve" BelowReserve, "attacked" Attacked,
        "foreign_unit_came" ForeignUnitCame, "device_there" DeviceThere, "rented" Rented,
        "not_sent" NotSent, "nobody_came" NobodyCame, "lost" Lost, "cannot_pay" CannotPay,
        "not_agreed" NotAgreed, "no_route" NoRoute, "outbid" Outbid, "gone" Gone,
    }
}
