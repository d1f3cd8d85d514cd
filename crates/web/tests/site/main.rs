//! The site, as its visitors meet it: through requests alone, on a clock that the tests turn.

mod access;
mod api;
mod club;
mod desk;
mod feed;
mod forms;
mod intruders;
mod orders;
mod records;
mod repeats;
mod sandbox;
mod secrets;
mod stale;
mod walk;
mod zine;
