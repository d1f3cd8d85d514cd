//! The pages of one game, for its spectators and players.

pub mod bourse;
pub mod centers;
pub mod files;
pub mod front;
pub mod letters;
pub mod orders;
pub mod post;
pub mod press;
pub mod report;
pub mod rules;
pub mod seat;
pub mod sign_up;
