//! One page's stream of events. Nothing is sent but its reader's own events, and a beat whose time
//! depends on none.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use chancery_office::{Audience, Cursor, Office};
use futures_util::future::select_all;
use futures_util::{StreamExt, stream};
use tokio::sync::watch::Receiver;
use tokio::time::{Instant, sleep_until};

use super::followers::{Feed, Place};
use crate::Site;
use crate::api::follow;
use crate::failure::Failure;
use crate::form::Form;
use crate::game_visit::GameVisit;
use crate::limits::Load;
use crate::visit::{Answer, Head, Visit};

/// It keeps proxies from closing the stream, and lets the page notice a dead one.
const BEAT: Duration = Duration::from_secs(25);
const BATCH: u32 = 100;
/// How many of an account's games its list follows.
const MAX_GAMES: usize = 50;

/// Each game that is followed, and how far its events have been sent.
type Progress = Vec<(String, Cursor)>;

/// The cursors of `games` as one, for a page to go on from.
pub fn cursor_of(games: impl Iterator<Item = Cursor>) -> String {
    Vec::from_iter(games.map(|cursor| cursor.to_string())).join("-")
}

/// The games that *My games* follows: those that are not over, each where its feed ends.
pub fn own_games(at: &Visit) -> Result<Progress, Failure> {
    let names = at.office.games_of(at.own_account()?)?;
    let games = names
        .iter()
        .filter_map(|name| GameVisit::open(at, name).ok())
        .filter(|at| !at.game.desk.is_over());
    games
        .take(MAX_GAMES)
        .map(|at| Ok((at.game.name().to_owned(), at.game.feed_end()?)))
        .collect()
}

pub fn of_game(at: &GameVisit) -> Answer {
    open(
        at,
        vec![(at.game.name().to_owned(), at.game.feed_end()?)],
        at.form.has("wait"),
        None,
    )
}

/// Like the API's list of events, it begins with the game's first.
pub fn for_program(at: &GameVisit) -> Answer {
    open(
        at,
        vec![(at.game.name().to_owned(), at.game.feed_end()?)],
        true,
        Some(&Cursor::default().to_string()),
    )
}

pub fn of_account(at: &Visit) -> Answer {
    open(at, own_games(at)?, at.form.has("wait"), None)
}

/// Unless it `waits`, it ends once it has caught up. `start` is the cursor to begin at, if the request names none.
fn open(at: &Visit, mut games: Progress, waits: bool, start: Option<&str>) -> Answer {
    let site = at
        .site
        .itself
        .upgrade()
        .ok_or_else(|| Failure::fault("the site has stopped"))?;
    let mut first = vec![beat(&site)];
    if let Some(after) = at
        .head
        .header("last-event-id")
        .or(at.form.given("after"))
        .or(start)
    {
        let cursors = after
            .split('-')
            .map(str::parse)
            .collect::<Result<Vec<Cursor>, _>>()
            .map_err(Failure::refused)?;
        match cursors.len() == games.len()
            && !cursors
                .iter()
                .zip(&games)
                .any(|(cursor, (_, end))| cursor.is_beyond(*end))
        {
            true => games
                .iter_mut()
                .zip(cursors)
                .for_each(|(game, cursor)| game.1 = cursor),
            // The page is of other games, or of a database that has since been restored.
            false => first.push(event(&games).data(r#"{"kind":"reset"}"#)),
        }
    }
    let follower = Follower {
        place: waits
            .then(|| site.followers.admit(at.head.visitor))
            .flatten(),
        head: Arc::new(at.head.credentials()),
        next_beat: Instant::now() + BEAT,
        is_behind: true,
        feeds: Vec::new(),
        wakers: Vec::new(),
        readings: 0,
        site,
        games,
    };
    let later = stream::unfold(follower, async |mut follower| {
        Some((follower.next().await?, follower))
    });
    let events = stream::iter(first)
        .chain(later.flat_map(stream::iter))
        .map(Ok::<_, Infallible>);
    Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
}

fn beat(site: &Site) -> Event {
    Event::default()
        .event("beat")
        .data((site.clock)().to_string())
}

fn event(games: &Progress) -> Event {
    Event::default().id(cursor_of(games.iter().map(|(_, cursor)| *cursor)))
}

struct Follower {
    site: Arc<Site>,
    head: Arc<Head>,
    games: Progress,
    place: Option<Place>,
    is_behind: bool,
    next_beat: Instant,
    feeds: Vec<Feed>,
    wakers: Vec<Receiver<u64>>,
    /// The sum of the wakers' values when the page was last told.
    readings: u64,
}

impl Follower {
    /// Nothing, once the stream is to end.
    async fn next(&mut self) -> Option<Vec<Event>> {
        if !self.is_behind {
            self.place.as_ref().filter(|_| !self.wakers.is_empty())?;
            let changes = select_all(
                self.wakers
                    .iter_mut()
                    .map(|waker| Box::pin(waker.changed())),
            );
            tokio::select! {
                (changed, ..) = changes => changed.ok()?,
                () = sleep_until(self.next_beat) => {
                    self.next_beat += BEAT;
                    return Some(vec![beat(&self.site)]);
                }
            }
        }
        let (head, games) = (self.head.clone(), std::mem::take(&mut self.games));
        let reading = self.site.work(Load::Following, move |site, office| {
            read(site, office, &head, games)
        });
        let Reading {
            games,
            mut events,
            feeds,
            is_cut_short,
        } = reading.await.ok()?.ok()?;
        // What came between that reading and the following of a new feed would wake nobody.
        (self.games, self.is_behind) = (
            games,
            is_cut_short || (self.place.is_some() && feeds != self.feeds),
        );
        if self.place.is_some() && feeds != self.feeds {
            self.wakers = feeds
                .iter()
                .map(|feed| self.site.followers.follow(feed))
                .collect();
            self.feeds = feeds;
        }
        let readings = self.wakers.iter().map(|waker| *waker.borrow()).sum();
        if std::mem::replace(&mut self.readings, readings) != readings {
            events.push(event(&self.games).data(r#"{"kind":"read"}"#));
        }
        Some(events)
    }
}

struct Reading {
    games: Progress,
    events: Vec<Event>,
    feeds: Vec<Feed>,
    is_cut_short: bool,
}

/// The visitor is identified afresh each time, so one who has been signed out gets a spectator's events.
fn read(
    site: &Site,
    office: &Office,
    head: &Head,
    mut games: Progress,
) -> Result<Reading, Failure> {
    let visit = Visit::new(site, office, head, Form::default())?;
    let (mut events, mut feeds, mut is_cut_short) = (Vec::new(), Vec::new(), false);
    for index in 0..games.len() {
        let at = GameVisit::open(&visit, &games[index].0)?;
        let audiences = [Audience::Everybody].into_iter().chain(at.game.audience());
        feeds.extend(audiences.map(|audience| (at.game.name().to_owned(), audience)));
        let items = at.game.feed(games[index].1, BATCH)?;
        is_cut_short |= items.len() == BATCH as usize;
        for item in items {
            games[index].1 = item.cursor;
            events.push(event(&games).data(
                serde_json::to_string(&follow::Event::of(&at, item)).map_err(Failure::fault)?,
            ));
        }
    }
    Ok(Reading {
        games,
        events,
        feeds,
        is_cut_short,
    })
}
