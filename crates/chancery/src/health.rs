//! `chancery doctor`, and the daily backups of `chancery serve`.

use std::time::Duration;

use anyhow::Result;
use chancery_office::{Caller, Finding, Office, Zone};
use jiff::Timestamp;
use serde_json::json;

use crate::data::Data;
use crate::{Format, Status, print, print_json};

const BETWEEN_TRIES: Duration = Duration::from_hours(1);

pub fn doctor(data: &Data, format: Format) -> Result<Status> {
    let (office, zone) = (data.open()?, Zone::UTC);
    let findings = office.health(&Caller::Operator, data.now())?;
    let is_stuck = findings.iter().any(Finding::is_fault);
    if format == Format::Json {
        print_json(&Vec::from_iter(findings.iter().map(
            |finding| json!({ "fault": finding.is_fault(), "text": finding.words(&zone) }),
        )))?;
    } else {
        print(if is_stuck { "" } else { "Nothing is stuck.\n" })?;
        for finding in &findings {
            let mark = if finding.is_fault() {
                "FAULT  "
            } else {
                "note   "
            };
            print(&(chancery_document::wrap(&finding.words(&zone), 78, mark, "       ") + "\n"))?;
        }
        print(&format!(
            "The data folder is {}.\n",
            office.folder().display()
        ))?;
    }
    Ok(Status::failed_if(is_stuck))
}

/// On a thread of its own, since checking every game takes time. Cut off, it leaves no half backup under a backup's name.
pub fn keep_backing_up(office: Office, clock: impl Fn() -> Timestamp + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            if let Err(cause) = office.back_up_daily(clock()) {
                tracing::error!("the daily backup failed: {cause}");
            }
            std::thread::sleep(BETWEEN_TRIES);
        }
    });
}
