//! The site and its API. This crate is internal: its interface may change in any release.
//!
//! Every route is a line of [`routes`], which says who may use it. `dispatch` checks that right and
//! the limits, and then runs a plain function on a thread that has an office to itself.
#![allow(missing_docs)]

mod api;
mod assets;
mod desk;
mod dispatch;
mod failure;
mod fields;
mod form;
mod game;
mod game_visit;
mod install;
mod learn;
mod limits;
mod live;
mod once;
mod pages;
mod parts;
mod recent;
mod records;
mod route;
mod routes;
mod sandbox;
mod scheduler;
mod server;
mod site;
mod table;
mod variants;
mod visit;
mod zine;

pub use dispatch::router;
pub use route::{Right, Route};
pub use routes::routes;
pub use server::serve;
pub use site::{AcceptHeld, Address, Clock, Site};
