//! Sends and fetches while the site runs.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use chancery_office::Office;
use jiff::Timestamp;

use crate::{Done, Settings};

const LOOK_AT_THE_OUTBOX: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(300);

/// Runs `work` for ever. While it fails it rests longer each time, and the log has each cause once.
fn repeat(what: &'static str, interval: Duration, work: impl Fn() -> Done + Send + 'static) {
    thread::spawn(move || {
        let (mut rest, mut last_fault) = (interval, None);
        loop {
            let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&work));
            let fault = done.map_or(Some("it panicked".to_owned()), |it| {
                Some(it.err()?.to_string())
            });
            match &fault {
                _ if fault == last_fault => {}
                Some(cause) => tracing::error!("mail cannot be {what}: {cause}"),
                None => tracing::info!("mail is being {what} again"),
            }
            rest = match fault {
                Some(_) => (rest * 2).min(LONGEST_REST).max(interval),
                None => interval,
            };
            last_fault = fault;
            thread::sleep(rest);
        }
    });
}

/// Starts its threads, which may be cut off at any moment without harm. By the time that this
/// returns, deadlines wait for the mailbox.
pub fn run_service(
    folder: &Path,
    settings: Settings,
    clock: impl Fn() -> Timestamp + Send + Sync + 'static,
) -> Done {
    let (office, shared) = (Office::open(folder)?, Arc::new((settings, clock)));
    let (settings, clock) = &*shared;
    office.set_own_address(&settings.address)?;
    if settings.imap.is_some() {
        office.attach_mailbox(clock())?;
        let (office, shared) = (Office::open(folder)?, shared.clone());
        let fetch = move || crate::fetch(&office, &shared.0, &shared.1).map(drop);
        repeat("fetched", settings.interval, fetch);
    }
    if settings.smtp.is_some() {
        let send = move || crate::send(&office, &shared.0, &shared.1).map(drop);
        repeat("sent", LOOK_AT_THE_OUTBOX, send);
    }
    Ok(())
}
