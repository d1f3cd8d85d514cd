//! What each [`RecordsAction`](super::RecordsAction) does, once its caller's right to it has been checked.

pub mod games;
pub mod lists;
pub mod numbers;
pub mod polls;
pub mod results;
pub mod tournaments;
