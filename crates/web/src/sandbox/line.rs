//! A sandbox's seasons, as a tree: other orders in an earlier season begin a branch.

use serde::{Deserialize, Serialize};

/// So that a link stays within what browsers and proxies take.
pub const MAX_SEASONS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Season {
    /// It always comes earlier in the list.
    pub parent: Option<usize>,
    /// The parent's orders that led here.
    pub via: String,
    pub title: String,
    pub position: String,
    pub orders: String,
}

/// It is empty until a first season has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub seasons: Vec<Season>,
    pub current: usize,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        self.seasons.is_empty()
    }

    pub fn is_sound(&self) -> bool {
        let mut parents = self.seasons.iter().map(|season| season.parent).enumerate();
        self.seasons.len() <= MAX_SEASONS
            && self.current < self.seasons.len().max(1)
            && parents.all(|(index, parent)| parent.is_none_or(|parent| parent < index))
    }

    fn children(&self, parent: Option<usize>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.seasons.len()).filter(move |&index| self.seasons[index].parent == parent)
    }

    fn push(&mut self, season: Season) {
        self.current = self.seasons.len();
        self.seasons.push(season);
    }

    /// Takes in the current season as it now is. A changed board must not pass for the one that later seasons came from.
    pub fn settle(&mut self, now: Season) {
        let Some(old) = self.seasons.get(self.current) else {
            return self.push(now);
        };
        let now = Season {
            parent: old.parent,
            via: old.via.clone(),
            ..now
        };
        match old.position != now.position && self.children(Some(self.current)).next().is_some() {
            true => self.push(now),
            false => self.seasons[self.current] = now,
        }
    }

    /// Goes on to the `position` that the current orders have led to.
    pub fn advance(&mut self, title: String, position: String) {
        let (parent, via) = (
            Some(self.current),
            self.seasons[self.current].orders.clone(),
        );
        let known = self.children(parent).find(|&child| {
            self.seasons[child].position == position && self.seasons[child].via == via
        });
        match known {
            Some(child) => self.current = child,
            None => self.push(Season {
                parent,
                via,
                title,
                position,
                orders: String::new(),
            }),
        }
    }

    /// Whether the current season has been played on from, but never with the orders that it has now.
    pub fn has_strayed(&self) -> bool {
        let orders = self.seasons[self.current].orders.trim();
        let mut children = self.children(Some(self.current)).peekable();
        children.peek().is_some() && children.all(|child| self.seasons[child].via.trim() != orders)
    }

    /// The seasons before `index` get back the orders that led to it.
    pub fn go(&mut self, index: usize) {
        self.current = index.min(self.seasons.len() - 1);
        for child in self.past() {
            if let Some(parent) = self.seasons[child].parent {
                self.seasons[parent].orders = self.seasons[child].via.clone();
            }
        }
    }

    /// From the current season back to the first.
    fn past(&self) -> Vec<usize> {
        std::iter::successors((!self.is_empty()).then_some(self.current), |&index| {
            self.seasons[index].parent
        })
        .collect()
    }

    fn next(&self, index: usize) -> Option<usize> {
        let follows = |&child: &usize| self.seasons[child].via == self.seasons[index].orders;
        self.children(Some(index))
            .rfind(follows)
            .or(self.children(Some(index)).next_back())
    }

    /// The branch that the current season is on, from its start to its end.
    pub fn branch(&self) -> Vec<usize> {
        let first = (!self.is_empty())
            .then(|| self.next(self.current))
            .flatten();
        self.past()
            .into_iter()
            .rev()
            .chain(std::iter::successors(first, |&index| self.next(index)))
            .collect()
    }

    /// That season, and the others that follow the same one.
    pub fn alternatives(&self, index: usize) -> Vec<usize> {
        self.children(self.seasons[index].parent).collect()
    }
}
