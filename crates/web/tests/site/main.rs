//! The site, as its visitors meet it: through requests alone, on a clock that the tests turn.

mod access;
mod api;
mod club;
mod desk;
mod intruders;
mod orders;
mod records;
mod sandbox;
mod secrets;
mod walk;
mod zine;
