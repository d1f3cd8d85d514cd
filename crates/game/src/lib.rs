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
//! game.play(&mut Judge::new(), &[Order::new(france, Command::move_to(paris, burgundy))]);
//!
//! let view = game.view();
//! assert_eq!(standard.calendar().title(view.phase()), "Fall 1901");
//! assert!(view.position().unit_at(burgundy).is_some());
//! ```
//!
//! To read orders as people write them, and to print reports, see `chancery-notation`.

mod calendar;
mod chart;
mod compare;
mod file_error;
mod game;
mod rulebook;
mod setup;
mod turn;
mod variant;
mod view;

pub use chancery_judge as judge;

pub use calendar::{Calendar, Phase, Season};
pub use chart::{Chart, Holding};
pub use compare::{Camp, Dissent, compare};
pub use file_error::FileError;
pub use game::Game;
pub use rulebook::{HouseRule, Preset, Rulebook, RulesError, Ruling};
pub use setup::{Setup, SetupError};
pub use turn::Turn;
pub use variant::{CodeError, PowerNames, SpaceNames, Variant};
pub use view::View;
