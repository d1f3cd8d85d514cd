//! Para-Time: several levels of one board, money and a market, and travel through hyperspace.

pub mod auction;
pub mod devices;
pub mod economy;
pub mod focus;
pub mod hyperspace;
pub mod level_rules;
pub mod levels;
pub mod market;
pub mod pieces;
pub mod purse;
pub mod setup;
pub mod side_effects;
pub mod stack;
pub mod trade;
