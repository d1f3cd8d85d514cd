//! Resolves one phase of Diplomacy on any board, under any house rules, and says why.
//!
//! ```
//! use chancery_judge::*;
//!
//! let mut board = BoardBuilder::new();
//! let [burgundy, munich, paris] = [(); 3].map(|()| board.space(Terrain::Land));
//! board.army_border(paris, burgundy).army_border(munich, burgundy);
//! let [france, germany] = [board.power(), board.power()];
//! let board = board.build()?;
//!
//! let mut position = Position::empty(&board);
//! position.place(&board, Unit::army(france, paris))?;
//! position.place(&board, Unit::army(germany, munich))?;
//!
//! let orders = [
//!     Order::new(france, Command::move_to(paris, burgundy)),
//!     Order::new(germany, Command::move_to(munich, burgundy)),
//! ];
//! let rules = Rules::default();
//! let spring = Situation::new(&board, &rules, PhaseKind::Movement, &position);
//! let judgement = Judge::new().adjudicate(spring, &orders);
//!
//! assert_eq!(judgement.verdicts[0].outcome, Outcome::Standoff { with: munich });
//! assert_eq!(judgement.position, position);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate knows no names, text or calendar: `chancery-game` adds those. A [`Space`] or a
//! [`Power`] belongs to the board that issued it, and using it with another may panic.
//!
//! What these pages show keeps working in every later release. What is hidden from them serves
//! Chancery's own crates, and may change.

mod adjustment;
mod board;
mod ferry;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal;
mod judge;
mod legal_orders;
mod legality;
mod movement;
mod order;
mod parts;
mod passengers;
mod piece;
mod placement;
mod position;
mod removals;
mod retreat;
mod routes;
mod rules;
mod situation;
mod space;
mod unit;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod variations;
mod verdict;

pub use board::{Board, BoardBuilder, BoardError, BuildRule, Control, Terrain};
pub use ferry::{Ferry, Mishap};
pub use judge::{Judge, Judgement};
pub use legality::Illegal;
pub use order::{Command, Order};
pub use passengers::{Castaway, Passenger};
pub use position::{Position, PositionError};
pub use rules::*;
pub use situation::{PhaseKind, Situation};
pub use space::{Coast, Location, Space};
pub use unit::{Power, Unit, UnitKind};
pub use verdict::{Battle, Dislodgement, Force, Outcome, Role, Source, Verdict};
