//! Wakes the pages whose feeds have grown. Mail and the command line write to the database too, so
//! that is what is watched.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chancery_office::Audience;
use tokio::sync::watch::{Receiver, Sender};

use crate::Site;
use crate::failure::Failure;
use crate::limits::{Load, network_of};
use crate::site::lock;

const LOOK_AT_THE_FEEDS: Duration = Duration::from_millis(50);
/// The most pages that may wait for events: in all, and at one address. Others ask again and again.
const MAX_WAITING: usize = 10_000;
const MAX_AT_AN_ADDRESS: usize = 200;

/// A game's name, and whose feed of it.
pub type Feed = (String, Audience);

#[derive(Default)]
pub struct Followers {
    /// Each holds how often its reader has read letters, which is in no game's log.
    feeds: Mutex<HashMap<Feed, Sender<u64>>>,
    /// Each waiting page holds a copy of `places`, and of its address's entry here.
    addresses: Mutex<HashMap<IpAddr, Arc<()>>>,
    places: Arc<()>,
}

/// The right to wait, until it is dropped.
pub struct Place {
    _counted: [Arc<()>; 2],
}

impl Followers {
    pub fn admit(&self, visitor: IpAddr) -> Option<Place> {
        let mut addresses = lock(&self.addresses);
        let own = addresses.entry(network_of(visitor)).or_default();
        let has_room = Arc::strong_count(&self.places) <= MAX_WAITING
            && Arc::strong_count(own) <= MAX_AT_AN_ADDRESS;
        has_room.then(|| Place {
            _counted: [self.places.clone(), own.clone()],
        })
    }

    /// It changes whenever the feed grows from now on, and closes when the site stops.
    pub fn follow(&self, feed: &Feed) -> Receiver<u64> {
        lock(&self.feeds)
            .entry(feed.clone())
            .or_default()
            .subscribe()
    }

    /// So that the reader's other pages stop counting those letters.
    pub fn note_reading(&self, feed: &Feed) {
        if let Some(feed) = lock(&self.feeds).get(feed) {
            feed.send_modify(|readings| *readings += 1);
        }
    }

    pub fn dismiss(&self) {
        lock(&self.feeds).clear();
    }

    pub fn forget_the_idle(&self) {
        lock(&self.feeds).retain(|_, feed| feed.receiver_count() > 0);
        lock(&self.addresses).retain(|_, own| Arc::strong_count(own) > 1);
    }

    fn wake(&self, grown: &[Feed]) {
        let feeds = lock(&self.feeds);
        grown
            .iter()
            .filter_map(|feed| feeds.get(feed))
            .for_each(|feed| feed.send_modify(|_| {}));
    }
}

pub async fn watch(site: Arc<Site>) {
    let mut mark = None;
    loop {
        if mark.is_none() || !lock(&site.followers.feeds).is_empty() {
            let look = site.work(Load::Following, move |site, office| {
                site.followers.wake(&office.grown_feeds(&mut mark)?);
                Ok::<_, Failure>(mark)
            });
            match look.await {
                Ok(Ok(moved)) => mark = moved,
                // The fault is in the log. It may last, as a full disk does.
                _ => tokio::time::sleep(Duration::from_secs(5)).await,
            }
        }
        tokio::time::sleep(LOOK_AT_THE_FEEDS).await;
    }
}
