//! The pages of one game besides its table, for its spectators and players.

pub mod bourse;
pub mod centers;
pub mod discord;
pub mod files;
pub mod forming;
pub mod history;
pub mod post;
pub mod practice;
pub mod press;
pub mod report;
pub mod rules;
pub mod screen;
pub mod seat;
pub mod sign_up;
