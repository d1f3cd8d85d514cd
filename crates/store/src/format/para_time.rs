//! Levels, money and devices.

use chancery_game::Level;
use chancery_game::mechanics::{
    Assets, Bargain, Deal, Device, Drifter, Entry, Escape, Happening, Item, LevelRules, Lot,
    Misadventure, Piece, PieceKind, RuleSet, SideEffects, Tenure, Work,
};
use chancery_judge::variations::Convention;
use chancery_judge::{Location, Power, Rules, Space, Unit};

use super::{stored_enum, stored_struct};

stored_struct! {
    LevelRules {
        "name" name: String, "rules" rules: Rules, "mines" mines: bool,
        "army_fleets" army_fleets: Option<Convention>,
    }
}

stored_enum! {
    PieceKind { "army" Army, "fleet" Fleet, "transmitter" Transmitter, "receiver" Receiver }
}

stored_struct! {
    Piece { "kind" kind: PieceKind, "space" space: Space }
}

stored_struct! {
    Device {
        "piece" piece: Piece, "power" power: Power,
    } optional {
        "guest" guest: Option<Power>,
    }
}

stored_struct! {
    Drifter { "unit" unit: Unit, "seasons" seasons: u8 }
}

stored_struct! {
    Lot { "piece" piece: Piece, "seller" seller: Power, "reserve" reserve: u32 }
}

stored_struct! {
    Assets {} optional {
        "purses" purses: Vec<i64>, "devices" devices: Vec<Device>,
        "hyperspace" hyperspace: Vec<Drifter>, "lots" lots: Vec<Lot>,
    }
}

stored_enum! {
    Work {
        "build" Build(value: Piece),
        "hold" Hold(value: Piece),
        "move" Move { "device" device: Piece, "to" to: Space },
        "travel" Travel { "unit" unit: Piece, "to" to: Level },
        "send" Send { "at" at: Space, "to" to: Option<Level> },
        "receive" Receive { "at" at: Space, "from" from: Option<Level> },
    }
}

stored_enum! {
    Deal {
        "pay" Pay { "to" to: Power, "credits" credits: u32 },
        "trade" Trade { "to" to: Power, "credits" credits: u32 },
        "salvage" Salvage(value: Piece),
        "offer" Offer(value: Bargain),
        "accept" Accept(value: Bargain),
        "auction" Auction { "piece" piece: Piece, "reserve" reserve: u32 },
        "bid" Bid { "piece" piece: Piece, "credits" credits: u32 },
    }
}

stored_struct! {
    Bargain {
        "piece" piece: Piece, "with" with: Power, "price" price: u32, "tenure" tenure: Tenure,
    }
}

stored_enum! {
    Tenure { "sale" Sale, "rental" Rental }
}

stored_struct! {
    SideEffects {} optional {
        "entries" entries: Vec<Entry>, "happenings" happenings: Vec<Happening>,
        "devices" devices: Vec<Device>,
    }
}

stored_struct! {
    Entry { "power" power: Power, "item" item: Item, "count" count: u32, "credits" credits: i64 }
}

stored_enum! {
    Item {
        "builds" Builds,
        "upkeep" Upkeep,
        "device_upkeep" DeviceUpkeep,
        "battles" Battles,
        "income" Income,
        "device_built" DeviceBuilt(value: Piece),
        "devices_worked" DevicesWorked,
        "devices_moved" DevicesMoved,
        "demobilized" Demobilized(value: Piece),
        "salvaged" Salvaged(value: Piece),
        "payment" Payment(value: Power),
        "trade" Trade(value: Power),
        "trade_bonus" TradeBonus(value: Power),
        "sale" Sale(first: Piece, second: Power),
        "rent" Rent(first: Piece, second: Power),
    }
}

stored_enum! {
    Happening {
        "nation_drawn" NationDrawn { "first" first: Power },
        "rules_chosen" RulesChosen {
            "level" level: Level, "power" power: Power, "set" set: RuleSet,
        },
        "in_debt" InDebt(value: Power),
        "stalemate" Stalemate,
        "arrived" Arrived { "unit" unit: Unit, "at" at: Location },
        "lost" Lost { "unit" unit: Unit, "why" why: Misadventure },
        "rolled" Rolled {
            "unit" unit: Unit, "receiver" receiver: Space, "die" die: u8, "escape" escape: Escape,
        },
        "vanished" Vanished(value: Unit),
        "captured" Captured { "device" device: Device, "by" by: Power },
        "auctioned" Auctioned {
            "piece" piece: Piece, "seller" seller: Power, "buyer" buyer: Power, "price" price: u32,
            "by_lot" by_lot: bool,
        },
        "unsold" Unsold { "piece" piece: Piece, "seller" seller: Power },
    }
}

stored_enum! {
    Misadventure {
        "not_received" NotReceived, "crowded" Crowded, "displaced" Displaced, "occupied" Occupied,
    }
}

stored_enum! {
    Escape { "made" Made(value: Location), "missed" Missed, "blocked" Blocked }
}
