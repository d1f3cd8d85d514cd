//! A damaged export or saved game is refused or taken in, and nothing panics.
#![no_main]

use chancery_fuzz::NOW;
use chancery_office::Office;
use chancery_testkit::import_forgery;
use tempfile::TempDir;

thread_local!(static OFFICE: (Office, TempDir) = {
    let folder = tempfile::tempdir().unwrap();
    (Office::open(folder.path()).unwrap(), folder)
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    OFFICE.with(|(office, _)| import_forgery(office, edits, NOW));
});
