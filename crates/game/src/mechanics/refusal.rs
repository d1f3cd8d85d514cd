use serde::{Deserialize, Serialize};

/// Why a special order is not obeyed, or comes to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("this variant has no such order")]
    NotInVariant,
    #[error("that kind of order does not belong in this phase")]
    WrongPhase,
    #[error("the power is not in play")]
    OutOfPlay,
    #[error("a home centre cannot be mined")]
    HomeCenter,
    #[error("an occupied space cannot be mined")]
    Occupied,
    #[error("no unit can enter that space")]
    Impassable,
    #[error("a power may lay or disarm only one mine a year")]
    OneMineAYear,
    #[error("the power has no such choice of unit")]
    NoChoice,
    #[error("the power has no home left to name")]
    NoHomeDue,
    #[error("the power does not own that centre")]
    NotOwned,
    #[error("no two powers can win together until their common foe is out")]
    FoeSurvives,
    #[error("a power can declare for only one ally")]
    OneAlly,
    #[error("it must name another power")]
    OwnPower,
    #[error("that level has no mines")]
    NoMinesHere,
    #[error("an earlier order of this kind counts instead")]
    Superseded,
    #[error("there is no such piece")]
    NoSuchPiece,
    #[error("the piece is not that power's to order")]
    ForeignPiece,
    #[error("the fleet has an army aboard")]
    Laden,
    #[error("the piece is not in its owner's home country")]
    NotAtHome,
    #[error("the power is in debt")]
    InDebt,
    #[error("that is only for a T or an R")]
    NotADevice,
    #[error("a T or an R stands only on land")]
    NotLand,
    #[error("a T or an R moves only to adjacent land")]
    NotAdjacent,
    #[error("the power does not control that space")]
    NotControlled,
    #[error("a foreign unit is there")]
    ForeignUnitThere,
    #[error("there is no T in that space")]
    NoTransmitter,
    #[error("it must name another level")]
    SameLevel,
    #[error("the piece is not up for auction")]
    NotForSale,
    #[error("a power cannot bid for its own piece")]
    OwnLot,
    #[error("the bid is below the seller's price")]
    BelowReserve,
    #[error("the space is attacked")]
    Attacked,
    #[error("a foreign unit has come there")]
    ForeignUnitCame,
    #[error("another T or R is there, or is moving there")]
    DeviceThere,
    #[error("it is rented out")]
    Rented,
    #[error("no T sends it to that level")]
    NotSent,
    #[error("no unit passes through")]
    NobodyCame,
    #[error("it is lost in hyperspace")]
    Lost,
    #[error("the money is not there")]
    CannotPay,
    #[error("both powers must order it, at the same price")]
    NotAgreed,
    #[error("no route is open on any level")]
    NoRoute,
    #[error("another bid wins")]
    Outbid,
    #[error("the piece is no longer there")]
    Gone,
}

impl Refusal {
    /// Whether the order was legal, and other orders brought it to nothing.
    pub fn is_failure(self) -> bool {
        use Refusal::*;
        let in_the_field = [
            Attacked,
            ForeignUnitCame,
            DeviceThere,
            Rented,
            NotSent,
            NobodyCame,
            Lost,
        ];
        let at_market = [CannotPay, NotAgreed, NoRoute, Outbid, Gone];
        in_the_field.contains(&self) || at_market.contains(&self)
    }
}

pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
