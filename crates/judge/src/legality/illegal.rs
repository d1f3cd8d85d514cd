use serde::{Deserialize, Serialize};

/// Why an order is not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Illegal {
    #[error("the order is unclear")]
    Unclear,
    #[error("that kind of order does not belong in this phase")]
    WrongPhase,
    #[error("there is no such unit")]
    NoUnit,
    #[error("the unit belongs to another power")]
    ForeignUnit,
    #[error("the unit was not dislodged")]
    NotDislodged,
    #[error("the unit is already there")]
    OwnSpace,
    #[error("the unit cannot reach that space")]
    OutOfReach,
    #[error("the coast must be named")]
    CoastNeeded,
    #[error("the fleet cannot reach that coast")]
    WrongCoast,
    #[error("no chain of fleets is in place to carry the army")]
    NoFleets,
    #[error("there is no unit there to support or convoy")]
    NobodyThere,
    #[error("the supported unit cannot make that move")]
    SupportsImpossibleMove,
    #[error("the fleet would have to carry the army that it supports")]
    SupporterMustCarry,
    #[error("only a fleet at sea can convoy")]
    NotAtSea,
    #[error("only an army can be convoyed")]
    NotAnArmy,
    #[error("the fleet lies on no route between those provinces")]
    OffRoute,
    #[error("that space is closed to this retreat")]
    RetreatClosed,
    #[error("the power has no build left to make")]
    NoBuildDue,
    #[error("the power has no removal left to make")]
    NoRemovalDue,
    #[error("that is not one of the power's home centres")]
    NotHome,
    #[error("the power does not own that centre")]
    NotOwned,
    #[error("that centre is occupied")]
    Occupied,
    #[error("that kind of unit cannot stand there")]
    NoFoothold,
    #[error("the power owns none of its home centres")]
    NoHomeLeft,
    #[error("nobody plays that power")]
    NotPlayed,
    #[error("armies do not ride on fleets in this game")]
    NoArmyFleets,
    #[error("there are no convoys in this game: an army boards a fleet instead")]
    NoConvoys,
    #[error("a convoy crosses only one sea in this game")]
    OneSeaOnly,
    #[error("an army can board only before the moves in this game")]
    NoLateBoarding,
    #[error("there is no such army")]
    NoArmyAshore,
    #[error("no fleet at sea is in place to take the army")]
    NoFleetThere,
    #[error("the fleet already has an army aboard")]
    FleetFull,
    #[error("a fleet with an army aboard stays at sea, and convoys nobody")]
    Laden,
    #[error("the power is below its ratio, and must build the other kind of unit")]
    BelowRatio,
    #[error("only a fleet can be built there")]
    FleetsOnly,
    #[error("that is not in the power's home country")]
    NotHomeCountry,
    #[error("every unit must be placed")]
    MustPlace,
    #[error("the power is in debt")]
    InDebt,
    #[error("the power cannot pay for it")]
    CannotPay,
    #[error("the unit has an order of another kind")]
    OtherwiseOrdered,
    #[error("no support is given across a weak border")]
    WeakBorder,
}
