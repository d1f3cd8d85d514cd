//! What only Chancery's other crates may use. The functions put stored results together again.

pub use crate::movement::grounds::*;
pub use crate::position::Listed;
use crate::{
    Battle, Castaway, Dislodgement, Force, Judgement, Location, Order, Outcome, Passenger,
    Position, Role, Source, Space, Unit, Verdict,
};

pub fn passenger(army: Unit, dislodged: bool, moves: u8) -> Passenger {
    Passenger {
        army,
        dislodged,
        moves,
    }
}

pub fn castaway(army: Unit, overdue: bool) -> Castaway {
    Castaway { army, overdue }
}

pub fn verdict(order: Order, source: Source, outcome: Outcome) -> Verdict {
    Verdict {
        order,
        source,
        outcome,
    }
}

pub fn dislodgement(unit: Unit, by: Option<Space>, retreats: Vec<Location>) -> Dislodgement {
    Dislodgement { unit, by, retreats }
}

pub fn battle(space: Space, forces: Vec<Force>, winner: Option<Space>) -> Battle {
    Battle {
        space,
        forces,
        winner,
    }
}

pub fn force(
    unit: Unit,
    role: Role,
    supporters: Vec<Space>,
    reluctant: Vec<Space>,
    is_weak: bool,
) -> Force {
    Force {
        unit,
        role,
        supporters,
        reluctant,
        is_weak,
    }
}

pub fn judgement(
    position: Position,
    verdicts: Vec<Verdict>,
    dislodgements: Vec<Dislodgement>,
    battles: Vec<Battle>,
    castaways: Vec<Castaway>,
) -> Judgement {
    Judgement {
        position,
        verdicts,
        dislodgements,
        battles,
        castaways,
    }
}
