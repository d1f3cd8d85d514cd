//! Rates players or powers over many games.

mod documents;
mod system;

use std::collections::HashMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use self::system::System;
use crate::results::moment;
use crate::{Career, Filter, Record, Registry, Status, choose, is_better_cased, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rated {
    Player,
    Power,
}

/// Who has the credit for a power that changed hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Replacements {
    #[default]
    Last,
    First,
    Longest,
    Shared,
}

impl Rated {
    pub const ALL: [(Self, &str, &str); 2] = [
        (Self::Player, "player", "Players"),
        (Self::Power, "power", "Powers"),
    ];
}

impl Replacements {
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Last, "last", "The last player"),
        (Self::First, "first", "The first player"),
        (Self::Longest, "longest", "Whoever played longest"),
        (Self::Shared, "shared", "All, by their time"),
    ];

    /// What part of the result each of the career's players has. The parts add up to 1.
    fn shares(self, career: &Career, record: &Record) -> Vec<f64> {
        let count = career.players.len();
        let only = |chosen| Vec::from_iter((0..count).map(|it| f64::from(u8::from(it == chosen))));
        match self {
            _ if count <= 1 => vec![1.0; count],
            Self::First => only(0),
            Self::Last => only(count - 1),
            Self::Longest => {
                let times = times(career, record);
                only(
                    (0..count)
                        .max_by(|&a, &b| times[a].total_cmp(&times[b]))
                        .unwrap_or_default(),
                )
            }
            Self::Shared => {
                let times = times(career, record);
                times
                    .iter()
                    .map(|time| time / times.iter().sum::<f64>())
                    .collect()
            }
        }
    }
}

/// How long each played, in game years. They are taken to be equal unless all the dates are known.
fn times(career: &Career, record: &Record) -> Vec<f64> {
    let (stints, read) = (&career.players, |it: &Option<String>| moment(it.as_ref()?));
    let end = career.eliminated.map(|it| f64::from(it + 1));
    let end = end.or(read(&record.season).map(|it| it.end));
    let start = |index: usize| {
        let before = index
            .checked_sub(1)
            .map(|it| read(&stints[it].to).map(|it| it.end));
        read(&stints[index].from)
            .map(|it| it.start)
            .or(before.unwrap_or(Some(1901.0)))
    };
    let time = |index: usize| {
        let own_end = read(&stints[index].to).map(|it| it.end);
        let until = if index + 1 < stints.len() {
            start(index + 1).or(own_end)
        } else {
            own_end.or(end)
        };
        Some(until? - start(index)?).filter(|&it| it > 0.0)
    };
    let times: Option<Vec<_>> = (0..stints.len()).map(time).collect();
    times.unwrap_or_else(|| vec![1.0; stints.len()])
}

impl FromStr for Rated {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL)
    }
}

impl FromStr for Replacements {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub system: System,
    /// Players if absent, but powers under the Overall system.
    pub by: Option<Rated>,
    pub replacements: Replacements,
    pub filter: Filter,
    /// Those with fewer games are not listed.
    pub least_games: usize,
}

impl Terms {
    pub fn new(system: System) -> Self {
        Self {
            system,
            by: None,
            replacements: Replacements::default(),
            filter: Filter::default(),
            least_games: 1,
        }
    }

    pub fn rated(&self) -> Rated {
        let usual = if self.system == System::Overall {
            Rated::Power
        } else {
            Rated::Player
        };
        self.by.unwrap_or(usual)
    }

    pub fn counts(&self, record: &Record) -> bool {
        // Until its first year is over, a game's centres are only those that it was dealt.
        let has_begun = record.desk.is_none()
            || record
                .powers
                .iter()
                .any(|career| !career.centers_by_year.is_empty());
        let is_ripe = match record.status {
            Status::Finished => true,
            Status::Playing => self.system == System::Brobdingnag && has_begun,
            Status::Cancelled => false,
        };
        let is_known = !record.powers.is_empty()
            && record.powers.iter().all(|career| career.centers.is_some());
        is_ripe && is_known && !record.is_irregular && self.filter.admits(record)
    }

    /// By `ended`, and then as they were entered. Those with no date come last.
    fn games<'a>(&self, registry: &'a Registry) -> Vec<&'a Record> {
        let mut games: Vec<_> = registry
            .records
            .iter()
            .filter(|record| self.counts(record))
            .collect();
        games.sort_by_key(|record| (record.ended.is_none(), record.ended));
        games
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub name: String,
    pub rating: f64,
    #[serde(skip)]
    pub games: usize,
}

/// What one power in one game did to one rating.
struct Step<'a> {
    /// Of the game, among those that count.
    index: usize,
    record: &'a Record,
    career: &'a Career,
    points: f64,
    /// As it then stood.
    rating: &'a Rating,
}

/// Sums of thirds that are equal must tie, whatever their order.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

/// The best first.
pub fn rate(registry: &Registry, terms: &Terms) -> Vec<Rating> {
    rate_watching(registry, terms, |_| {})
}

fn rate_watching(registry: &Registry, terms: &Terms, mut watch: impl FnMut(Step)) -> Vec<Rating> {
    let (mut places, mut ratings) = (HashMap::new(), Vec::<Rating>::new());
    let (start, mut last_games) = (terms.system.start(), Vec::new());
    for (index, record) in terms.games(registry).into_iter().enumerate() {
        let mut place_of = |name: &str| {
            let place = *places.entry(key(name)).or_insert_with(|| {
                let (name, rating, games) = (name.to_owned(), start, 0);
                ratings.push(Rating {
                    name,
                    rating,
                    games,
                });
                ratings.len() - 1
            });
            if is_better_cased(name, &ratings[place].name) {
                ratings[place].name = name.to_owned();
            }
            place
        };
        let mut credits_of = |career: &Career| match terms.rated() {
            Rated::Power => vec![(place_of(&career.power), 1.0)],
            Rated::Player => {
                let shares = career
                    .players
                    .iter()
                    .zip(terms.replacements.shares(career, record));
                let shares = shares.filter(|share| share.1 > 0.0);
                shares
                    .map(|share| (place_of(registry.people.resolve(&share.0.player)), share.1))
                    .collect()
            }
        };
        let credits: Vec<_> = record.powers.iter().map(&mut credits_of).collect();
        let strength = |credits: &Vec<(usize, f64)>| {
            start
                + credits
                    .iter()
                    .map(|credit| (ratings[credit.0].rating - start) * credit.1)
                    .sum::<f64>()
        };
        let strengths: Vec<_> = credits.iter().map(strength).collect();
        let scores = terms.system.score(&record.powers, &strengths);
        last_games.resize(ratings.len(), None);
        for ((career, credits), score) in record.powers.iter().zip(credits).zip(scores) {
            for (place, share) in credits {
                let (rating, points) = (&mut ratings[place], score * share);
                rating.rating += points;
                rating.games += usize::from(last_games[place].replace(index) != Some(index));
                watch(Step {
                    index,
                    record,
                    career,
                    points,
                    rating,
                });
            }
        }
    }
    ratings.retain(|rating| rating.games >= terms.least_games);
    ratings
        .iter_mut()
        .for_each(|rating| rating.rating = rounded(rating.rating));
    ratings.sort_by_cached_key(|rating| chancery_desk::alphabetical(&rating.name));
    ratings.sort_by(|one, other| other.rating.total_cmp(&one.rating));
    ratings
}
