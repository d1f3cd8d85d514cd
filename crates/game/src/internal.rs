//! What only Chancery's other crates may use. The functions put stored results together again.

use chancery_judge::{Power, Space};

pub use crate::snapshot::SnapshotParts;
pub use crate::turn::{TurnParts, convoy_chain};
pub use crate::victory::Win;
use crate::{Chart, Holding};

pub fn chart(
    provisional: bool,
    adjusts: bool,
    holdings: Vec<Holding>,
    unowned: Vec<Space>,
) -> Chart {
    Chart {
        provisional,
        adjusts,
        holdings,
        unowned,
    }
}

pub fn holding(
    power: Power,
    centers: Vec<Space>,
    gained: Vec<Space>,
    lost: Vec<Space>,
    units: usize,
    build_sites: usize,
    extra_units: usize,
) -> Holding {
    Holding {
        power,
        centers,
        gained,
        lost,
        units,
        build_sites,
        extra_units,
    }
}
