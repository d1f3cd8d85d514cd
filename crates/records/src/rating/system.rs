//! What one game is worth to each of its powers, under each system.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Career, Finish, choose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    Calhamer,
    Brobdingnag,
    Odd,
    Overall,
    DrawSize,
    SumOfSquares,
    Tribute,
    OpenTribute,
    Carnage,
    CDiplo,
}

/// Overall's points for a draw of 2 to 7, for surviving 2nd to 7th, and for going out 3rd to 7th.
const DRAWN: [f64; 6] = [8.0, 7.0, 5.0, 3.0, 2.0, 1.0];
const SURVIVED: [f64; 6] = [6.0, 5.0, 4.0, 3.0, 2.0, 1.0];
const ELIMINATED: [f64; 5] = [3.0, 2.0, 1.0, 0.0, -1.0];
/// C-Diplo's for the first three places.
const PODIUM: [f64; 3] = [38.0, 14.0, 7.0];

impl System {
    /// Each with its name and its title.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Calhamer, "calhamer", "Calhamer point count"),
        (Self::Brobdingnag, "brobdingnag", "Brobdingnag"),
        (Self::Odd, "odd", "ODD"),
        (Self::Overall, "overall", "Overall"),
        (Self::DrawSize, "draw-size", "Draw size"),
        (Self::SumOfSquares, "sum-of-squares", "Sum of squares"),
        (Self::Tribute, "tribute", "Tribute"),
        (Self::OpenTribute, "open-tribute", "OpenTribute"),
        (Self::Carnage, "carnage", "Carnage"),
        (Self::CDiplo, "c-diplo", "C-Diplo"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn title(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// Everybody's rating before their first game.
    pub(crate) fn start(self) -> f64 {
        if self == Self::Odd { 600.0 } else { 0.0 }
    }

    /// Under the systems that give a lone winner everything.
    fn solo(self) -> Option<f64> {
        match self {
            Self::Calhamer | Self::Brobdingnag | Self::Odd | Self::Overall => None,
            Self::DrawSize | Self::SumOfSquares | Self::Tribute | Self::CDiplo => Some(100.0),
            Self::OpenTribute => Some(340.0),
            Self::Carnage => Some(28034.0),
        }
    }

    /// The points of each of `powers`. Only ODD looks at `ratings`, theirs before the game.
    pub fn score(self, powers: &[Career], ratings: &[f64]) -> Vec<f64> {
        let (board, has_winner) = (
            Board(powers),
            powers.iter().any(|career| career.finish == Finish::Win),
        );
        let points = |(index, power): (usize, &Career)| match self {
            _ if has_winner && self.solo().is_some() => self
                .solo()
                .filter(|_| power.finish == Finish::Win)
                .unwrap_or_default(),
            Self::Calhamer => board.share(power, is_first),
            Self::Brobdingnag => {
                board.count(|career| standing(career) < standing(power))
                    - board.count(|career| standing(career) > standing(power))
            }
            Self::Odd => board.odd(index, ratings),
            Self::Overall => board.overall(power),
            // A game that was stopped with no vote is drawn by its survivors.
            Self::DrawSize if board.count(is_first) == 0.0 => 100.0 * board.share(power, survives),
            Self::DrawSize => 100.0 * board.share(power, is_first),
            Self::SumOfSquares => {
                100.0 * centers(power).powi(2)
                    / board.sum(|career| centers(career).powi(2)).max(1.0)
            }
            Self::Tribute => board.tribute(power),
            Self::OpenTribute => board.open_tribute(power),
            Self::Carnage => {
                centers(power)
                    + board.by_place(power, size, |place| 1000.0 * (powers.len() - place) as f64)
            }
            Self::CDiplo => {
                let bonus = |place: usize| PODIUM.get(place).copied().unwrap_or_default();
                1.0 + centers(power) + board.by_place(power, |career| career.centers, bonus)
            }
        };
        powers.iter().enumerate().map(points).collect()
    }
}

impl FromStr for System {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL)
    }
}

fn centers(power: &Career) -> f64 {
    power.centers.unwrap_or_default().into()
}

fn is_first(power: &Career) -> bool {
    matches!(power.finish, Finish::Win | Finish::Draw)
}

fn survives(power: &Career) -> bool {
    power.finish != Finish::Eliminated
}

/// The greater has more centres, or went out later.
fn size(power: &Career) -> (bool, Option<u32>) {
    match survives(power) {
        true => (true, power.centers),
        false => (false, power.eliminated),
    }
}

/// The same, but those who won or drew tie above all others.
fn standing(power: &Career) -> (bool, Option<(bool, Option<u32>)>) {
    (is_first(power), (!is_first(power)).then(|| size(power)))
}

#[derive(Clone, Copy)]
struct Board<'a>(&'a [Career]);

impl Board<'_> {
    fn sum(self, value: impl Fn(&Career) -> f64) -> f64 {
        self.0.iter().map(value).sum()
    }

    fn count(self, test: impl Fn(&Career) -> bool) -> f64 {
        self.0.iter().filter(|career| test(career)).count() as f64
    }

    /// An equal part of 1, if `power` passes `test`.
    fn share(self, power: &Career, test: fn(&Career) -> bool) -> f64 {
        if test(power) {
            1.0 / self.count(test)
        } else {
            0.0
        }
    }

    /// Places count from 0. Those who tie share the points of the places that they fill.
    fn by_place<T: Ord>(
        self,
        power: &Career,
        rank: fn(&Career) -> T,
        points: impl Fn(usize) -> f64,
    ) -> f64 {
        let above = self.count(|career| rank(career) > rank(power)) as usize;
        let level = self.count(|career| rank(career) == rank(power));
        (above..above + level as usize).map(points).sum::<f64>() / level
    }

    /// The largest count of centres, and how many have it.
    fn top(self) -> (f64, f64) {
        let top = self.0.iter().map(centers).fold(0.0, f64::max);
        (top, self.count(|career| centers(career) == top))
    }

    fn odd(self, own: usize, ratings: &[f64]) -> f64 {
        let sharing = self.count(is_first);
        let taken = |winner: usize, loser: usize| match is_first(&self.0[winner])
            && !is_first(&self.0[loser])
        {
            true => (50.0 + (ratings[loser] - ratings[winner]) / 10.0).max(0.0) / sharing,
            false => 0.0,
        };
        (0..self.0.len())
            .map(|other| taken(own, other) - taken(other, own))
            .sum()
    }

    fn overall(self, power: &Career) -> f64 {
        let from = |table: &[f64], first: usize, place: usize| {
            table[place.saturating_sub(first).min(table.len() - 1)]
        };
        match power.finish {
            Finish::Win => 10.0,
            Finish::Draw => from(&DRAWN, 2, self.count(is_first) as usize),
            Finish::Survived => self.by_place(power, standing, |it| from(&SURVIVED, 1, it)),
            Finish::Eliminated => self.by_place(power, standing, |it| from(&ELIMINATED, 2, it)),
        }
    }

    fn tribute(self, power: &Career) -> f64 {
        let (survivors, (top, leaders)) = (self.count(survives), self.top());
        let bonus = 66.0 / survivors;
        let tribute = bonus.min((top - 6.0).max(0.0));
        match centers(power) {
            _ if !survives(power) => 0.0,
            own if own == top => own + bonus + tribute * (survivors - leaders) / leaders,
            own => own + bonus - tribute,
        }
    }

    fn open_tribute(self, power: &Career) -> f64 {
        let (top, leaders) = self.top();
        match centers(power) {
            _ if !survives(power) => 0.0,
            own if own == top => {
                34.0 + 3.0 * own
                    + (self.sum(|career| top - centers(career)) / leaders.powi(2)).floor()
            }
            own => 34.0 + 3.0 * own - (top - own),
        }
    }
}
