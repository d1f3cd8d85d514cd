//! What has been worked out for each variant, for those that were last asked for.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use crate::site::lock;

const MOST_KEPT: usize = 200;

/// By the text of a variant's files, or anything else that stands for it.
pub struct Recent<T>(Mutex<HashMap<Vec<String>, (Instant, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Recent<T> {
    pub fn get(&self, key: &[String]) -> Option<T> {
        lock(&self.0).get_mut(key).map(|(used, value)| {
            *used = Instant::now();
            value.clone()
        })
    }

    pub fn keep(&self, key: &[String], value: T) -> T {
        let mut known = lock(&self.0);
        let oldest = known
            .values()
            .map(|it| it.0)
            .min()
            .filter(|_| known.len() >= MOST_KEPT);
        known.retain(|_, it| Some(it.0) != oldest);
        known.insert(key.to_vec(), (Instant::now(), value.clone()));
        value
    }
}
