//! Keeps the deadlines while the site runs.

use std::sync::Arc;
use std::time::Duration;

use chancery_office::Office;
use tokio::time::{MissedTickBehavior, interval};

use crate::Site;
use crate::failure::Failure;
use crate::limits::Load;

pub async fn run(site: Arc<Site>) {
    let mut seconds = interval(Duration::from_secs(1));
    seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        seconds.tick().await;
        site.limits.forget_the_idle();
        site.followers.forget_the_idle();
        let ticked = site.work(Load::Writing, tick).await;
        // The fault is in the log. It may last, as a full disk does.
        if !matches!(ticked, Ok(Ok(()))) {
            tokio::time::sleep(Duration::from_secs(30)).await;
        }
    }
}

/// The log names no more than every spectator can see.
fn tick(site: &Site, office: &Office) -> Result<(), Failure> {
    let mut result = Ok(());
    office.tick((site.clock)(), |game, outcome| match outcome {
        Ok(outcome) if outcome.has_published() => {
            let desk = outcome.desk;
            tracing::info!("{game} is judged, and is at {}", desk.title(desk.phase()));
        }
        Ok(_) => {}
        Err(error) => result = Err(error.into()),
    })?;
    result
}
