//! Connections for threads that each need one for a while.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Done, Office};

pub struct Offices {
    folder: PathBuf,
    idle: Mutex<Vec<Office>>,
}

impl Offices {
    pub fn open(folder: &Path) -> Done<Self> {
        Ok(Self {
            idle: Mutex::new(vec![Office::open(folder)?]),
            folder: folder.to_owned(),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Office>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After a panic in `work`, its connection is not used again.
    pub fn with<T>(&self, work: impl FnOnce(&Office) -> T) -> Done<T> {
        let idle = self.idle().pop();
        let office = idle.map_or_else(|| Office::open_existing(&self.folder), Ok)?;
        let result = work(&office);
        self.idle().push(office);
        Ok(result)
    }
}
