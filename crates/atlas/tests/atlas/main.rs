//! Maps agree with their rules, and pictures show what happened.

mod fitting;
mod pictures;
mod surveys;
