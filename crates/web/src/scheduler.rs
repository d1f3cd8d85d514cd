//! Keeps the deadlines, and lets the computers think, while the site runs.

use std::sync::Arc;
use std::time::Duration;

use chancery_office::Office;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::Site;
use crate::failure::Failure;
use crate::limits::Load;

/// The fault is in the log. It may last, as a full disk does.
const AFTER_A_FAULT: Duration = Duration::from_secs(30);

pub async fn run(site: Arc<Site>) {
    let mut seconds = interval(Duration::from_secs(1));
    seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        seconds.tick().await;
        site.limits.forget_the_idle();
        site.followers.forget_the_idle();
        let ticked = site.work(Load::Writing, tick).await;
        if !matches!(ticked, Ok(Ok(()))) {
            sleep(AFTER_A_FAULT).await;
        }
    }
}

/// For one seat at a time.
pub async fn think(site: Arc<Site>) {
    loop {
        let thought = site
            .work(Load::Thinking, |_, office| {
                office.think().map_err(Failure::from)
            })
            .await;
        match thought.flatten() {
            Ok(true) => {}
            Ok(false) => sleep(Duration::from_millis(200)).await,
            Err(_) => sleep(AFTER_A_FAULT).await,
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
