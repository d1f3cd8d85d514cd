//! A game of Diplomacy in play: its variant, calendar, house rules and victory.
//!
//! ```
//! use chancery_game::judge::{Command, Judge, Order};
//! use chancery_game::{Game, Variant};
//!
//! let standard = Variant::standard();
//! let france = standard.power("FRANCE").unwrap();
//! let [paris, burgundy] = ["PAR", "BUR"].map(|code| standard.space(code).unwrap());
//!
//! let mut game = Game::new(standard.clone(), standard.rules());
//! let orders = vec![Order::new(france, Command::move_to(paris, burgundy))];
//! game.play(&mut Judge::new(), &orders.into());
//!
//! let view = game.view();
//! assert_eq!(standard.calendar().title(view.phase()), "Fall 1901");
//! assert!(view.position().unit_at(burgundy).is_some());
//! ```
//!
//! To read orders as people write them, and to print reports, see `chancery-notation`.
//!
//! What these pages show keeps working in every later release. What is hidden from them serves
//! Chancery's own crates, and may change.

mod calendar;
mod chart;
mod compare;
mod dpjudge;
mod file_error;
mod game;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod mechanics;
mod orders;
mod rulebook;
mod screening;
mod seats;
mod setup;
mod snapshot;
mod state;
mod turn;
mod variant;
mod victory;
mod view;

pub use chancery_judge as judge;

pub use calendar::{Calendar, Phase, Season};
pub use chart::{Chart, Holding};
pub use compare::{Camp, Dissent, compare_presets};
pub use dpjudge::{ImportError, import_dpjudge};
pub use file_error::FileError;
pub use game::Game;
pub use mechanics::para_time::levels::Level;
pub use orders::Orders;
pub use rulebook::{HouseRule, Preset, Rulebook, RulesError, Ruling};
pub use seats::{Seat, SeatPlan, SeatingError};
pub use setup::{
    DeviceSetup, DrifterSetup, LotSetup, MineSetup, PassengerSetup, Setup, SetupError,
};
pub use snapshot::Snapshot;
pub use turn::Turn;
pub use variant::{CodeError, PowerNames, SpaceNames, Variant, VariantError};
pub use view::{View, Viewer};
