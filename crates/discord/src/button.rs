//! What a button does. Discord keeps this with the message for good, so the serde names must not change.

use chancery_office::discord::Snowflake;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Join,
    StandBy,
    Leave,
    Ready {
        phase: String,
    },
    /// Files a message, as it was when its writer was asked.
    File {
        message: Snowflake,
        edited: Option<Timestamp>,
    },
    Judge {
        phase: String,
        revision: u32,
        force: bool,
    },
}

impl Button {
    /// Its label, and the id by which Discord tells of it.
    pub fn labelled(&self, label: impl Into<String>) -> (String, String) {
        (label.into(), serde_json::json!(self).to_string())
    }

    pub fn with_id(id: &str) -> Option<Self> {
        serde_json::from_str(id).ok()
    }
}
