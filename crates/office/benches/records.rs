//! Imports and rates 10,000 and 100,000 games. Time and memory should grow in proportion.

use chancery_office::Office;
use chancery_office::RecordsAction::ImportResults;
use chancery_records::{Record, Results, System, Terms, rate};
use chancery_testkit::Operator;
use divan::{AllocProfiler, Bencher};
use jiff::Timestamp;
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const SIZES: [usize; 2] = [10_000, 100_000];

fn main() {
    divan::main();
}

fn read(file: &str) -> Vec<Record> {
    Results::read(file.as_bytes(), None).unwrap().records
}

fn empty_office() -> (Office, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Office::open(folder.path()).unwrap(), folder)
}

/// From the bytes of a CSV file to a committed database.
#[divan::bench(args = SIZES, sample_count = 3, sample_size = 1)]
fn import(bencher: Bencher, games: usize) {
    let file = chancery_testkit::results(games, 1);
    let bencher = bencher.with_inputs(empty_office);
    bencher.bench_local_refs(|(office, _)| store(office, &file));
}

/// From that database to the ratings under all ten systems.
#[divan::bench(args = SIZES, sample_count = 3, sample_size = 1)]
fn rate_all(bencher: Bencher, games: usize) {
    let (office, _folder) = empty_office();
    store(&office, &chancery_testkit::results(games, 1));
    bencher.bench_local(|| {
        let registry = office.registry().unwrap();
        System::ALL.map(|it| rate(&registry, &Terms::new(it.0)).len())
    });
}

fn store(office: &Office, file: &str) {
    office
        .keep(
            ImportResults {
                records: read(file),
                may_change: false,
            },
            Timestamp::UNIX_EPOCH,
        )
        .unwrap();
}
