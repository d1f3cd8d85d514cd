//! Maps agree with their rules, and pictures show what happened.

mod pictures;
mod surveys;
