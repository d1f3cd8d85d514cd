//! One game, as it comes to an issue.

use chancery_desk::{Desk, Entry, Event, Name, Overview, Reader, Report, Stage};

use crate::Listing;

#[derive(Clone, Debug)]
pub struct Carried {
    pub listing: Listing,
    pub desk: Desk,
    /// Its Boardman or Miller number.
    pub number: Option<String>,
    /// One for each of [`Listing::unprinted`].
    pub reports: Vec<Unprinted>,
}

/// One of a game's publications, with the entries that it points at.
#[derive(Clone, Debug)]
pub struct Unprinted {
    pub report: Report,
    pub published: Entry,
    pub judged: Option<Entry>,
}

impl Unprinted {
    /// In the order of its bulletin's press.
    pub(super) fn press_numbers(&self) -> Vec<u32> {
        match &self.published.event {
            Event::Published(it) => it.press.iter().map(|press| press.number).collect(),
            _ => Vec::new(),
        }
    }
}

impl Carried {
    pub(super) fn overview(&self) -> Overview {
        self.desk.overview(&Reader::Spectator)
    }

    pub(super) fn is_playing(&self) -> bool {
        *self.desk.stage() == Stage::Playing
    }

    /// A game that was cancelled while it was forming never had a start to print.
    pub(crate) fn is_introduced_by_now(&self) -> bool {
        self.listing.is_introduced || !self.overview().powers.is_empty()
    }

    /// Whether this issue prints its start.
    pub(crate) fn is_starting(&self) -> bool {
        let desk = &self.desk;
        let first = desk
            .reports()
            .first()
            .map_or(desk.phase(), |report| report.from);
        let is_fresh = first == desk.variant().calendar().start();
        is_fresh && self.is_playing() && !self.listing.is_introduced
    }

    /// Those who are known to have a seat.
    pub(crate) fn players(&self) -> Vec<Name> {
        let names = self
            .overview()
            .powers
            .into_iter()
            .filter_map(|standing| standing.player);
        let mut players: Vec<Name> = names.filter_map(|name| name.parse().ok()).collect();
        players.sort_by_cached_key(Name::sort_key);
        players.dedup();
        players
    }

    /// Those who need this issue for the game: its players, and any standbys who have been called.
    pub(crate) fn readers(&self) -> Vec<Name> {
        if self.listing.is_summed_up && self.desk.is_over() {
            return Vec::new();
        }
        let powers = self.overview().powers.into_iter();
        let names =
            powers.flat_map(|standing| [standing.player, standing.substitute, standing.standby]);
        names.filter_map(|name| name?.parse().ok()).collect()
    }

    /// The highest number of any press, once this issue is out.
    pub(crate) fn last_press(&self) -> u32 {
        let statements = self.desk.statements(&Reader::Spectator).into_iter();
        let press = self.reports.iter().flat_map(Unprinted::press_numbers);
        let numbers = press.chain(statements.map(|statement| statement.0));
        numbers.fold(self.listing.press, u32::max)
    }
}
