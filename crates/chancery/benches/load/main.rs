//! Real servers on loopback, with 1,000 and with 10,000 running games.
//!
//! Things that are compared take turns, so that a change in the machine's speed touches both.

mod hobby;
mod server;
mod table;

use std::time::{Duration, Instant};

use anyhow::Result;
use chancery_game::Variant;
use chancery_office::{Caller, NewPractice, Office, Skill};
use chancery_records::Results;
use chancery_testkit::Operator;

use self::hobby::{Hobby, Seat};
use self::server::Server;

const SIZES: [usize; 2] = [1_000, 10_000];
const SAMPLES: usize = 600;

type Errand = fn(&Server, &Seat) -> Result<()>;

const ERRANDS: [(&str, Errand); 5] = [
    ("view a game", Server::view),
    ("send orders by the form", Server::send_form),
    ("send orders by the API", Server::send_json),
    ("save a tap", Server::tap),
    ("list the games", Server::list),
];

fn main() -> Result<()> {
    let named = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    match named.as_deref() {
        None => sizes()
            .and_then(|()| crowded())
            .and_then(|()| computers())
            .and_then(|()| table::measure()),
        Some("sizes") => sizes(),
        Some("crowded") => crowded(),
        Some("computers") => computers(),
        Some("table") => table::measure(),
        Some(other) => anyhow::bail!("{other} is none of sizes, crowded, computers and table"),
    }
}

fn sizes() -> Result<()> {
    let hobbies = [Hobby::of(SIZES[0])?, Hobby::of(SIZES[1])?];
    let [small, large] = &hobbies;
    let servers = [
        Server::start(small, small.opening)?,
        Server::start(large, large.opening)?,
    ];
    println!("medians, in ms: 1,000 games | 10,000 games");
    compare([(&servers[0], &small.crowd), (&servers[1], &large.crowd)])?;
    println!("medians, in ms: 1902 | 1920");
    compare([(&servers[1], &large.young), (&servers[1], &large.old)])?;
    println!(
        "peak memory: {} | {} MB",
        servers[0].peak_megabytes()?,
        servers[1].peak_megabytes()?
    );
    drop(servers);

    let ratio = deadline(small)?.recip() * deadline(large)?;
    println!("ten times the games took {ratio:.1} times as long");
    Ok(())
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
}

fn compare(sides: [(&Server, &Vec<Seat>); 2]) -> Result<()> {
    for (name, errand) in ERRANDS {
        let mut times = [Vec::new(), Vec::new()];
        for sample in 0..SAMPLES {
            for side in [sample % 2, 1 - sample % 2] {
                let (server, seats) = sides[side];
                times[side].push(timed(|| errand(server, &seats[sample % seats.len()]))?);
            }
        }
        let [one, other] = times.map(|mut time| percentile(&mut time, 50));
        println!("  {name:24} {one:6.2} | {other:6.2}   ×{:.2}", other / one);
    }
    Ok(())
}

/// A player's errands on a site with 10,000 results, alone and while others keep asking for one page.
fn crowded() -> Result<()> {
    let hobby = Hobby::of(SIZES[0])?;
    let results = Results::read(chancery_testkit::results(10_000, 1).as_ref(), None)?.records;
    let player = results[0].powers[0].players[0].player.replace(' ', "+");
    Office::open(hobby.folder.path())?.keep(
        chancery_office::RecordsAction::ImportResults {
            records: results,
            may_change: false,
        },
        hobby.opening,
    )?;
    let (server, seat) = (Server::start(&hobby, hobby.opening)?, &hobby.young[0]);
    let errands: [(&str, Errand); 2] = [("the live receipt", Server::check), ERRANDS[2]];
    let pages = [
        (30, format!("/records/player?name={player}")),
        (30, "/records/ratings".to_owned()),
        (50, format!("/games/{}", seat.game)),
        // It takes all of the site's budget.
        (
            3,
            "/sandbox/prove?ask=keep&about=LVP&side=ENGLAND&seasons=4".to_owned(),
        ),
    ];
    for (readers, page) in pages {
        println!("medians, in ms: alone | while {readers} ask for {page}");
        for (name, errand) in errands {
            let median = || {
                let times = (0..SAMPLES / 6).map(|_| timed(|| errand(&server, seat)));
                anyhow::Ok(percentile(&mut times.collect::<Result<Vec<_>>>()?, 50))
            };
            let (one, other) = (median()?, server.beside_readers(readers, &page, median)?);
            println!("  {name:24} {one:6.2} | {other:6.2}   ×{:.2}", other / one);
        }
    }
    Ok(())
}

/// A player's errands, alone and while the strong computers of 100 games think without a pause.
fn computers() -> Result<()> {
    let hobby = Hobby::of(SIZES[0])?;
    let (office, server) = (
        Office::open(hobby.folder.path())?,
        Server::start(&hobby, hobby.opening)?,
    );
    let errands = [ERRANDS[0], ERRANDS[1], ERRANDS[3], ERRANDS[4]];
    let mut times = errands.map(|_| [Vec::new(), Vec::new()]);
    for turn in 0..6 {
        let is_busy = turn % 2 == 1;
        let begin = |number| {
            let new = NewPractice {
                variant: Variant::standard(),
                skill: Skill::Strong,
                power: None,
            };
            office.begin_practice(None, &format!("{turn} {number}"), new, hobby.opening)
        };
        let games = (0..if is_busy { 100 } else { 0 })
            .map(begin)
            .collect::<Result<Vec<_>, _>>()?;
        std::thread::sleep(Duration::from_secs(1));
        for sample in 0..SAMPLES / 3 {
            for ((_, errand), times) in errands.iter().zip(&mut times) {
                times[usize::from(is_busy)].push(timed(|| {
                    errand(&server, &hobby.crowd[sample % hobby.crowd.len()])
                })?);
            }
        }
        let database =
            rusqlite::Connection::open(hobby.folder.path().join(chancery_office::DATABASE))?;
        let query = "SELECT count(*) FILTER (WHERE orders != '[]') > 0 AND count(*) FILTER (WHERE is_due) > 0 FROM thoughts";
        anyhow::ensure!(
            is_busy == database.query_row(query, [], |row| row.get::<_, bool>(0))?,
            "the computers did not think throughout"
        );
        for (account, desk) in games {
            office
                .game(&Caller::Account(account), desk.name(), hobby.opening)?
                .delete_practice()?;
        }
    }
    println!("medians, in ms: alone | while 100 games of computers think");
    for ((name, _), times) in errands.into_iter().zip(times) {
        let [one, other] = times.map(|mut time| percentile(&mut time, 50));
        println!("  {name:24} {one:6.2} | {other:6.2}   ×{:.2}", other / one);
    }
    Ok(())
}

/// The seconds that the whole crowd takes to be judged, while another game's player is busy.
fn deadline(hobby: &Hobby) -> Result<f64> {
    let (server, start) = (Server::start(hobby, hobby.deadline)?, Instant::now());
    let (mut views, mut orders) = (Vec::new(), Vec::new());
    for seat in hobby.young.iter().cycle() {
        views.push(timed(|| server.view(seat))?);
        orders.push(timed(|| server.send_form(seat))?);
        if server.judged() >= hobby.size {
            break;
        }
        anyhow::ensure!(
            start.elapsed().as_secs() < 600,
            "some games were never judged"
        );
    }
    let (seconds, memory) = (start.elapsed().as_secs_f64(), server.peak_megabytes()?);
    println!(
        "{} games on one deadline: {seconds:.1} s, {memory} MB. Meanwhile:",
        hobby.size
    );
    for (name, mut times) in [("views", views), ("orders", orders)] {
        let [median, slowest] = [50, 100].map(|it| percentile(&mut times, it));
        println!(
            "  {} {name}: median {median:.1} ms, slowest {slowest:.1} ms",
            times.len()
        );
    }
    Ok(seconds)
}
