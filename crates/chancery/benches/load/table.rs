//! The table: how soon a letter reaches one of many open pages, and how a long conversation opens.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::time::Instant;

use anyhow::{Context, Result};
use chancery_office::{Caller, Command, Office};
use chancery_testkit::Operator;
use jiff::SignedDuration;

use crate::hobby::{Hobby, Seat};
use crate::server::Server;
use crate::{SAMPLES, SIZES, percentile, timed};

const OPEN_PAGES: usize = 5_000;
const CONVERSATIONS: [i64; 2] = [20, 20_000];

pub fn measure() -> Result<()> {
    rlimit::increase_nofile_limit(2 * OPEN_PAGES as u64)?;
    let hobby = Hobby::of(SIZES[0])?;
    let tables = hobby.tables(OPEN_PAGES)?;
    println!(
        "from sending a letter until its reader's page has it, in ms: median | 99th | slowest"
    );
    for pages in [tables[0].len(), OPEN_PAGES] {
        deliver(&hobby, &tables, pages)?;
    }
    conversations(&hobby, &tables)
}

/// An open page, and who has it open.
type Page<'a> = (&'a Seat, BufReader<TcpStream>);

fn wait_for(page: &mut Page, words: &str) -> Result<()> {
    let mut lines = (&mut page.1).lines().map_while(Result::ok);
    lines
        .find(|line| line.contains(words))
        .map(drop)
        .with_context(|| format!("no {words} came"))
}

fn deliver(hobby: &Hobby, tables: &[Vec<Seat>], count: usize) -> Result<()> {
    let server = Server::start(hobby, hobby.opening)?;
    let mut pages = Vec::new();
    for seat in tables.iter().flatten().take(count) {
        let mut page = (seat, server.follow(seat)?);
        wait_for(&mut page, "event: beat")?;
        pages.push(page);
    }
    let mut games = Vec::from_iter(pages.chunks_exact_mut(tables[0].len()));
    // A player may write only so many letters a minute, and the server's clock stands still.
    let (mut times, stride) = (Vec::new(), games.len());
    for sample in 0..SAMPLES.min(100 * stride) {
        let game = &mut games[sample % stride];
        let (writer, next) = (game[sample % game.len()].0, (sample + 1) % game.len());
        let reader = &mut game[next];
        // The watch on the feeds has a beat, which letters must not fall in with.
        std::thread::sleep(std::time::Duration::from_millis(sample as u64 % 50));
        let start = Instant::now();
        server.write(writer, reader.0)?;
        wait_for(reader, "\"letter\"")?;
        server.open_conversation(reader.0, writer, "&only=talk")?;
        times.push(start.elapsed());
        // Otherwise the writer's own event would later pass for news.
        wait_for(&mut game[sample % tables[0].len()], "\"letter\"")?;
    }
    let [median, high, slowest] = [50, 99, 100].map(|percent| percentile(&mut times, percent));
    println!(
        "  {count:5} open pages {median:6.1} | {high:6.1} | {slowest:6.1}   peak memory {} MB",
        server.peak_megabytes()?
    );
    Ok(())
}

fn conversations(hobby: &Hobby, tables: &[Vec<Seat>]) -> Result<()> {
    let office = Office::open(hobby.folder.path())?;
    // The other measure has not reached these games.
    let pairs = [&tables[tables.len() - 2], &tables[tables.len() - 3]];
    for (table, letters) in pairs.into_iter().zip(CONVERSATIONS) {
        let desk = office.operated(&table[0].game).desk;
        let power = |seat: &Seat| desk.variant().power_named(&seat.power);
        let (one, other) = (power(&table[0])?, power(&table[1])?);
        office.together(hobby.opening, || {
            for number in 0..letters {
                let (from, to) = if number % 2 == 0 {
                    (one, other)
                } else {
                    (other, one)
                };
                let text = format!(
                    "Letter {number}: I will move on Belgium if you leave the Channel empty."
                );
                let letter = Command::Letter {
                    from,
                    to: vec![to],
                    text,
                    plan: String::new(),
                };
                office.execute(
                    &Caller::Operator,
                    desk.name(),
                    letter,
                    hobby.opening + SignedDuration::from_millis(number),
                )?;
            }
            anyhow::Ok(())
        })?;
    }
    let server = Server::start(hobby, hobby.opening + SignedDuration::from_mins(1))?;
    println!(
        "medians, in ms: {} letters | {} letters",
        CONVERSATIONS[0], CONVERSATIONS[1]
    );
    for (name, only) in [
        ("the whole table", ""),
        ("the conversation alone", "&only=talk"),
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for sample in 0..SAMPLES {
            for side in [sample % 2, 1 - sample % 2] {
                times[side].push(timed(|| {
                    server.open_conversation(&pairs[side][0], &pairs[side][1], only)
                })?);
            }
        }
        let [one, other] = times.map(|mut time| percentile(&mut time, 50));
        println!("  {name:24} {one:6.2} | {other:6.2}   ×{:.2}", other / one);
    }
    Ok(())
}
