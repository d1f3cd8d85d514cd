//! The site, as its visitors meet it: through requests alone, on a clock that the tests turn.

mod access;
mod api;
mod club;
mod designs;
mod desk;
mod feed;
mod forms;
mod founding;
mod getting_in;
mod intruders;
mod live;
mod notices;
mod open_seats;
mod orders;
mod privacy;
mod records;
mod repeats;
mod reply;
mod sandbox;
mod seats;
mod secrets;
mod stale;
mod talk;
mod taps;
mod walk;
mod zine;
