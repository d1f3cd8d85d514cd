//! Compares the steps that were played with what a case expects.

use std::collections::BTreeSet;

use chancery_game::Setup;
use serde_json::Value;

const COMPARED: [&str; 4] = ["units", "retreats", "centers", "winner"];

/// The first thing that differs. A case that expects nothing cannot pass.
pub fn difference(expected: &[Option<Value>], steps: &[Setup]) -> Option<String> {
    let mut compared = false;
    for (expected, step) in expected.iter().zip(steps) {
        let Some(expected) = expected else { continue };
        let phase = step.phase.as_deref().unwrap_or_default();
        let Some(expected) = expected.as_object() else {
            return Some(format!("{phase}: `expect` must be an object"));
        };
        let actual = serde_json::to_value(step).unwrap_or_default();
        for (key, wanted) in expected {
            if !COMPARED.contains(&key.as_str()) {
                let keys = COMPARED.join(", ");
                return Some(format!(
                    "{phase}: `{key}` cannot be expected; choose from: {keys}"
                ));
            }
            compared = true;
            let (wanted, found) = (facts(wanted, ""), facts(&actual[key], ""));
            if wanted != found {
                let (wanted, found) = (only_in(&wanted, &found), only_in(&found, &wanted));
                return Some(format!(
                    "{phase}: {key}: expected {wanted}, but got {found}"
                ));
            }
        }
    }
    (!compared).then(|| "no step has anything in `expect`".to_owned())
}

/// Each leaf with the keys above it, so that order, letter case and empty lists do not matter.
fn facts(value: &Value, path: &str) -> BTreeSet<String> {
    match value {
        Value::Null => BTreeSet::new(),
        Value::Array(items) => items.iter().flat_map(|item| facts(item, path)).collect(),
        Value::Object(entries) => {
            let within = |(key, value)| facts(value, &format!("{path}{key}: "));
            entries.iter().flat_map(within).collect()
        }
        Value::String(order_box) => [format!("{path}{order_box}").to_uppercase()].into(),
        order_box => [format!("{path}{order_box}")].into(),
    }
}

fn only_in(these: &BTreeSet<String>, those: &BTreeSet<String>) -> String {
    let facts: Vec<_> = these.difference(those).map(String::as_str).collect();
    match facts.is_empty() {
        true => "nothing else".to_owned(),
        false => format!("[{}]", facts.join(", ")),
    }
}
